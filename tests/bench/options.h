/* The command line. */
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <terrain/settings.h>

typedef struct options {
    char **arguments; /* As given, for child processes. */
    int argument_count;
    const char *map, *views, *close_views;
    const char *sections, *methods, *normals; /* Lists with commas; NULL for all. */
    const char *work, *out;
    terrain_settings *settings;
    int32_t width, height;
    int32_t rounds;                 /* 0 to suit the renderer. */
    double error, grid, quadtree;   /* Pixels; 0 to find them. */
    double ogre_error;              /* OGRE's own setting. */
    int32_t small_side, large_side; /* Of the worlds that the benchmark makes. */
    int32_t moving_frames, flight_frames, soak_frames;
    bool per_view, pictures, reuse, child;
} options;

/* Exits after --help, and with status 2 on bad usage. Destroy the settings afterwards. */
options options_parse(int count, char **arguments);
/* Whether a list of the options has `name`. */
bool options_choose(const char *list, const char *name);

#endif
