/* Baking: writes a source as one .terrain file, which worlds stream from. */
#ifndef TERRAIN_BAKE_H
#define TERRAIN_BAKE_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct terrain_bake_desc {
    size_t size;
    const terrain_source *source;
    const char *path;                 /* Written as terrain_output does: see file.h. */
    const terrain_settings *settings; /* import.voids, import.precision. Default: the defaults. */
    const terrain_hooks *hooks;
    terrain_progress_fn progress;
    void *progress_user;

    /* For sources that decode in strips or tiles. The callback is asked for every sample of the
     * source's areas once, in unbroken rectangles that do not overlap. Those are whole multiples of
     * `block_width` by `block_height`, as far as memory allows and but for the map's rim.
     * Default: any shape. */
    int32_t block_width, block_height;
    /* Ask from one thread at a time, for whole rows, from north to south. Rows that are far from
     * all of the source's areas are skipped. */
    bool sequential;

    /* The files that the source is read from, which the bake refuses to replace. */
    const char *const *inputs;
    size_t input_count;
} terrain_bake_desc;

/* Uses every core, and memory that does not grow with the map's area. */
TERRAIN_API bool terrain_bake(const terrain_bake_desc *desc, terrain_error *error);

/* Bakes a world's pictures, and its heights as terrain_read_shaped_samples gives them. Leave the
 * descriptor's source and inputs out. An edit that is made meanwhile may be baked in part. */
TERRAIN_API bool terrain_bake_world(terrain_world *world, const terrain_bake_desc *desc,
                                    terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
