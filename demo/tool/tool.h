/* terrain-tool's commands, and what they share. */
#ifndef DEMO_TOOL_TOOL_H
#define DEMO_TOOL_TOOL_H

#include "common/command_line.h"
#include "common/map.h"
#include "system/fail.h"

/* The values of all commands' options; NULL or false where not given. */
typedef struct tool_options {
    const char *output, *mesh, *edits, *area;
    const char *eye, *at, *path, *fov, *size, *api;
    bool json, no_cull, no_wait, bare, materials, relief;
    map_http_options http;
} tool_options;

typedef struct tool {
    tool_options options;
    map_desc map_desc;
    demo_map map; /* Closed when the command has returned. */
    terrain_error error;
    bool bad_usage;
} tool;

/* For `return TOOL_FAIL_USAGE(self, format, ...)`. */
#define TOOL_FAIL_USAGE(self, ...)                                                                 \
    ((self)->bad_usage = true, DEMO_FAIL(&(self)->error, TERRAIN_ERROR_ARGUMENT, __VA_ARGS__))

static inline bool tool_open_map(tool *self)
{
    return map_open(&self->map, &self->map_desc, &self->error);
}

bool tool_info(tool *self);
bool tool_sample(tool *self);
bool tool_raycast(tool *self);
bool tool_scatter(tool *self);
bool tool_bake(tool *self);
bool tool_export(tool *self);
bool tool_config(tool *self);
bool tool_render(tool *self);

#endif
