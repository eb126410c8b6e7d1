/* A run of the benchmark, and its sections. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "bench/options.h"
#include "bench/program.h"
#include "bench/report.h"
#include "bench/stage.h"

typedef struct bench {
    options options;
    stage stage;
    report report;
    char *map_path;
    char *large_path; /* Of the large baked world, once a section has needed it. */
    view_list views;
} bench;

/* Whether the command line chose a back end of terrain's, and the context has it. */
bool bench_has_backend(const bench *self, const char *backend);
const char *bench_large_world(bench *self);
/* If pictures are wanted, writes one of the stage's size. */
void bench_keep_picture(const bench *self, const char *name, size_t view, const uint8_t *picture);

/* Also the sweep, which goes on from the comparison. */
void section_compare(bench *self);
void section_moving(bench *self);
void section_area(bench *self);
void section_open(bench *self);
void section_scale(bench *self);
void section_queries(bench *self);
void section_edits(bench *self);
void section_ogre(bench *self);
void section_flight(bench *self);
void section_soak(bench *self);
void section_link(bench *self);
void section_travel(bench *self);
void section_scope(bench *self);
void section_teleport(bench *self);
void section_crowd(bench *self);
/* Only in a build with Vulkan. */
void section_apis(bench *self);

#endif
