/* terrain-tool: inspects, converts and draws maps, with no window. */
#include <stdio.h>

#include <terrain/file.h>

#include "common/console.h"
#include "models/model_trial.h"
#include "system/platform.h"
#include "tool/tool.h"

static const char usage[] =
    "Usage: terrain-tool COMMAND [MAP] [OPTIONS]\n"
    "\n"
    "  info MAP [--json]         Size, spacing, range of heights, voids and georeferencing\n"
    "  sample MAP                For each input line X Z: the height, hole or outside\n"
    "    --materials               Also the weight of each layer, from 1 to the highest in use\n"
    "    --relief                  X Y Z of that point once relief has moved it, in its place\n"
    "  raycast MAP               For each input line OX OY OZ DX DY DZ: X Y Z or miss\n"
    "  scatter MAP               KIND X Y Z YAW SCALE for each plant and stone, grass aside\n"
    "    --area X0,Z0,X1,Z1        Where they are rooted\n"
    "  bake MAP -o OUT.terrain   Writes the streaming file\n"
    "  export MAP -o OUT.tif     Writes the heights as a GeoTIFF\n"
    "  config                    Prints the settings in force, as a commented settings file\n"
    "  render MAP                Draws the whole map, or what these say:\n"
    "    --eye X,Y,Z --at X,Y,Z    One camera\n"
    "    --path FILE               A camera a line (eye, then target), each a frame of 1/60 s\n"
    "    --fov 60                  The vertical field of view, in degrees\n"
    "    --size 1920x1080\n"
    "    -o PNG                    Writes the picture; %d in a name is the frame's number\n"
    "    --mesh PLY                Writes the triangles that the GPU made\n"
    "    --no-cull                 Draws the whole map, at the same detail\n"
    "    --no-wait                 Does not let streaming and morphing settle first\n"
    "    --bare                    Only the library's own passes, on black\n"
    "    --api opengl|vulkan       The graphics API; Vulkan implies --bare\n"
    "    --json                    Prints a line of statistics a frame\n"
    "\n"
    "Every command takes:\n"
    "  --config FILE             Reads a settings file\n"
    "  --set SECTION.KEY=VALUE   Changes a setting, after the file; may be repeated\n"
    "  --edits FILE              Applies saved edits to the MAP first\n"
    "  --http-headers FILE       Sends its lines, each Name: value, to the MAP's server\n"
    "  --http-ca FILE            Trusts these certificate authorities, not the system's\n"
    "  --http-cache-mb 512       Keeps this much of what was fetched; 0 keeps nothing\n"
    "  --help, --version\n"
    "\n"
    "A MAP is one or more height maps (GeoTIFF, PNG, raw, .hgt) or folders of them, a .terrain\n"
    "file or its URL, or generated:SIDE[,SEED]. Positions are metres: x east, y up, z south, from\n"
    "the north-west sample. Exit status: 0, 1 for bad input, 2 for bad usage.\n";

typedef struct tool_command {
    const char *name;
    bool (*run)(tool *self);
    const char *options; /* Those that it takes, each between spaces. */
    bool takes_map, needs_output;
} tool_command;

static const tool_command commands[] = {
    {"info", tool_info, " json ", .takes_map = true},
    {"sample", tool_sample, " materials relief ", .takes_map = true},
    {"raycast", tool_raycast, "", .takes_map = true},
    {"scatter", tool_scatter, " area ", .takes_map = true},
    {"bake", tool_bake, " output ", .takes_map = true, .needs_output = true},
    {"export", tool_export, " output ", .takes_map = true, .needs_output = true},
    {"config", tool_config, "", .takes_map = false},
    {"render", tool_render, " eye at path fov size mesh no-cull no-wait bare api output json ",
     .takes_map = true},
};

static const tool_command *find_command(const char *name)
{
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++)
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    return NULL;
}

static bool check_usage(tool *self, const tool_command *chosen, const command_option *options,
                        const command_line *line)
{
    for (const command_option *option = options; option->name; option++) {
        char spaced[32];
        (void)snprintf(spaced, sizeof spaced, " %s ", option->name);
        const bool given = option->value ? *option->value != NULL : *option->flag;
        const bool for_any_map = chosen->takes_map && (option->value == &self->options.edits ||
                                                       strncmp(option->name, "http-", 5) == 0);
        if (given && !for_any_map && !strstr(chosen->options, spaced))
            return TOOL_FAIL_USAGE(self, "%s has no option --%s.", chosen->name, option->name);
    }
    if (chosen->takes_map != (line->operand_count > 1))
        return TOOL_FAIL_USAGE(self, "%s %s MAP.", chosen->name,
                               chosen->takes_map ? "needs a" : "takes no");
    return !chosen->needs_output || self->options.output ||
           TOOL_FAIL_USAGE(self, "Name the file to write with -o.");
}

static bool run(tool *self, const command_option *options, const command_line *line)
{
    if (line->help)
        return fputs(usage, stdout) >= 0 || console_flush(&self->error);
    if (line->version)
        return printf("terrain-tool %s\n", terrain_version()) >= 0 || console_flush(&self->error);
    if (line->operand_count == 0)
        return TOOL_FAIL_USAGE(self, "Give a command, such as info or render.");
    const tool_command *chosen = find_command(line->operands[0]);
    if (!chosen) {
        char shown[TERRAIN_PATH_BYTES];
        terrain_path_for_display(line->operands[0], shown);
        return TOOL_FAIL_USAGE(self, "There is no command \"%s\".", shown);
    }
    if (!check_usage(self, chosen, options, line))
        return false;
    if (!map_http_prepare(&self->options.http, line->operands[1], &self->error)) {
        self->bad_usage = self->error.code == TERRAIN_ERROR_ARGUMENT;
        return false;
    }

    terrain_settings *settings = command_line_settings(line, &self->error);
    self->map_desc = (map_desc){.paths = line->operands + 1,
                                .path_count = line->operand_count - 1,
                                .settings = settings,
                                .edits = self->options.edits,
                                .http = &self->options.http};
    const bool done = settings && chosen->run(self);
    map_close(&self->map);
    terrain_settings_destroy(settings);
    return done;
}

int main(int argc, char **argv)
{
    model_trial_serve(argc, argv);
    platform_start();
    tool self = {0};
    tool_options *given = &self.options;
    const command_option options[] = {{"output", .value = &given->output, .letter = 'o'},
                                      {"edits", .value = &given->edits, .once = true},
                                      MAP_HTTP_OPTIONS(&given->http),
                                      {"json", .flag = &given->json},
                                      {"area", .value = &given->area},
                                      {"eye", .value = &given->eye},
                                      {"at", .value = &given->at},
                                      {"path", .value = &given->path},
                                      {"fov", .value = &given->fov},
                                      {"size", .value = &given->size},
                                      {"api", .value = &given->api},
                                      {"mesh", .value = &given->mesh},
                                      {"no-cull", .flag = &given->no_cull},
                                      {"no-wait", .flag = &given->no_wait},
                                      {"bare", .flag = &given->bare},
                                      {"materials", .flag = &given->materials},
                                      {"relief", .flag = &given->relief},
                                      {0}};
    command_line line;
    self.bad_usage = !command_line_parse(&line, argc, argv, options, &self.error);
    const bool done = !self.bad_usage && run(&self, options, &line) && console_flush(&self.error);
    map_http_free(&given->http);
    command_line_free(&line);
    if (done)
        return 0;
    return self.bad_usage ? console_fail_usage("terrain-tool", &self.error)
                          : console_fail(&self.error);
}
