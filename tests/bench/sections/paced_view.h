/* A view that is updated at 60 Hz, as a game would, for sections that study the updates alone. */
#ifndef BENCH_SECTIONS_PACED_VIEW_H
#define BENCH_SECTIONS_PACED_VIEW_H

#include "bench/bench.h"
#include "bench/methods/product.h"

typedef struct paced_view {
    product *drawn;
    terrain_camera camera; /* Of the last update. */
    double near_plane, next_frame_ms;
} paced_view;

/* Milliseconds of this thread's CPU time, and until the GPU has done what the update asked. */
typedef struct update_cost {
    double cpu, gpu;
} update_cost;

/* `changes` are as in product_desc. The picture is `scale` times the stage's on each side. */
paced_view paced_view_open(const bench *owner, const char *const *changes, int32_t scale);
/* Waits until the next frame is due. `flags` are terrain_update_flags. */
update_cost paced_view_update(paced_view *self, const viewpoint *place, double field_of_view,
                              uint32_t flags);

#endif
