/* A MAP of the command line: source files, a .terrain file or its URL, or generated:SIDE[,SEED]. */
#ifndef DEMO_COMMON_MAP_H
#define DEMO_COMMON_MAP_H

#include <terrain/import.h>

#include "common/map_http.h"

typedef struct map_desc {
    const char *const *paths;
    size_t path_count;
    const terrain_settings *settings;
    const char *edits;             /* Optional: saved edits to apply. */
    const char *cache_folder;      /* Optional: where large baked maps are kept. */
    const map_http_options *http;  /* Optional. */
    terrain_import_report *report; /* Optional. */
    /* Optional: called as well as the bar on standard error is drawn. */
    terrain_progress_fn progress;
    void *progress_user;
} map_desc;

typedef struct demo_map {
    terrain_world *world;
    terrain_generator *generator; /* NULL unless the map is generated. */
    struct terrain_http *http;    /* NULL unless it is on a server. */
} demo_map;

/* Logs to standard error, and Ctrl-C cancels it. A failure leaves the map zeroed. */
bool map_open(demo_map *map, const map_desc *desc, terrain_error *error);
/* Harmless on a zeroed map. */
void map_close(demo_map *map);

/* After a bake or an export: logs which of the world's edits a grid of heights cannot hold. */
void map_warn_of_lost_edits(terrain_world *world);

bool map_is_url(const map_desc *desc);
bool map_is_generated(const map_desc *desc);
/* For a map that is: fills `source`. */
terrain_generator *map_create_generator(const map_desc *desc, terrain_source *source,
                                        terrain_error *error);

#endif
