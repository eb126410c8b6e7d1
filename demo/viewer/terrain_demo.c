/* terrain-demo: its command line. */
#include "common/console.h"
#include "models/model_trial.h"
#include "system/fail.h"
#include "system/platform.h"
#include "viewer/places.h"
#include "viewer/viewer.h"

#include <SDL.h>
#include <stdio.h>

static const char usage[] =
    "Usage: terrain-demo [MAP] [OPTION]...\n"
    "Flies over a map. F1 lists the keys.\n"
    "\n"
    "MAP is one or more height maps (GeoTIFF, PNG, raw, .hgt) or folders of them, a .terrain\n"
    "file or its URL, or generated:SIDE[,SEED]. Without one, the viewer opens generated:8193.\n"
    "\n"
    "  --config FILE        Read these settings, and again whenever they are saved\n"
    "  --set NAME=VALUE     Override a setting, such as debug.wireframe=on\n"
    "  --edits FILE         Apply saved edits to the map\n"
    "  --size WxH           The size of the window\n"
    "  --frames N           Stop after N frames; no display is needed\n"
    "  --screenshot PNG     Save the last frame; without --frames, the first\n"
    "  --http-headers FILE  Send its lines, each Name: value, to the MAP's server\n"
    "  --http-ca FILE       Trust these certificate authorities, not the system's\n"
    "  --http-cache-mb N    Keep this much of what was fetched (512); 0 keeps nothing\n"
    "  --help, --version\n";

static bool read_options(viewer_desc *desc, command_line *line, int argc, char **argv,
                         terrain_error *error)
{
    const char *frames = NULL, *size = NULL;
    const command_option options[] = {
        {"frames", .value = &frames},  {"screenshot", .value = &desc->screenshot},
        {"size", .value = &size},      {"edits", .value = &desc->edits, .once = true},
        MAP_HTTP_OPTIONS(&desc->http), {0}};
    if (!command_line_parse(line, argc, argv, options, error))
        return false;
    double count = desc->screenshot ? 1 : 0;
    if (frames &&
        !(command_line_numbers(frames, &count, 1) && command_line_is_whole(count, 1, 1e15)))
        return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                         "--frames takes a whole number from 1, not \"%s\".", frames);
    desc->frames = (int64_t)count;
    return !size || command_line_size(size, &desc->size[0], &desc->size[1], error);
}

static int run(viewer_desc *desc, command_line *line)
{
    desc->line = line;
    desc->config_is_default = !line->config;
    char *default_settings = line->config ? NULL : places_default_settings();
    if (default_settings)
        line->config = default_settings;

    const bool unheard = desc->frames == 0 && platform_close_own_console();
    viewer self;
    terrain_error error;
    if (viewer_start(&self, desc, &error)) {
        while (viewer_step(&self))
            continue;
        error = self.failure;
    }
    viewer_stop(&self);
    SDL_free(default_settings);
    if (unheard && error.code != TERRAIN_OK)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "terrain", error.message, NULL);
    return error.code == TERRAIN_OK ? 0 : console_fail(&error);
}

int main(int argc, char **argv)
{
    model_trial_serve(argc, argv);
    platform_start();
    command_line line;
    viewer_desc desc = {0};
    terrain_error error;
    int status = 0;
    if (!read_options(&desc, &line, argc, argv, &error))
        status = console_fail_usage("terrain-demo", &error);
    else if (line.help)
        (void)fputs(usage, stdout);
    else if (line.version)
        (void)printf("terrain-demo %s\n", terrain_version());
    else if (!map_http_prepare(&desc.http, line.operands[0], &error))
        status = error.code == TERRAIN_ERROR_ARGUMENT ? console_fail_usage("terrain-demo", &error)
                                                      : console_fail(&error);
    else
        status = run(&desc, &line);
    map_http_free(&desc.http);
    command_line_free(&line);
    return status != 0 || console_flush(&error) ? status : console_fail(&error);
}
