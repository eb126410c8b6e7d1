/* One view's material caches. Placing the layers takes a dozen octaves of noise and a walk through
 * all of them, so it is done once for each texel, and not for each pixel of each frame.
 *
 * The far cache holds the ground's colour. The near one holds the relief's height, and the two
 * pictures that show. lod/cache_plan.h gives their shapes. */
#ifndef TRN_DRAW_LOOK_MATERIAL_CACHE_H
#define TRN_DRAW_LOOK_MATERIAL_CACHE_H

#include "draw/look/built_in_look.h"
#include "draw/look/cache_window.h"
#include "draw/shader_source.h"
#include "draw/view_uniforms.h"

extern const trn_geometry_stages trn_cache_fill_stages;

typedef struct trn_material_cache {
    trn_cache_shape shape; /* It has no levels while the cache is not in use. */
    terrain_texture texture;
    /* Finer ones would hold no ground, as the eye is too far from it, or are not filled yet. */
    int32_t finest_level;
    /* After a jump: the updates that it has been catching up for, and the blocks that this one may
     * fill in the level that comes next. */
    int32_t updates_behind, blocks_ahead;
    trn_cache_window windows[TRN_MOST_CACHE_LEVELS];
} trn_material_cache;

/* It starts zeroed. */
typedef struct trn_material_caches {
    trn_material_cache near, far;
    uint64_t look_revision;
    double centre[3]; /* Of the last request. */
    terrain_buffer corners, rectangles;
} trn_material_caches;

typedef struct trn_cache_request {
    const trn_lod *lod;
    const double *centre; /* As trn_relief_judge.centre. */
    bool for_materials;   /* Else only relief needs them. */
    bool at_once;         /* Nothing that shows may be left for later updates. */
} trn_cache_request;

void trn_caches_free(trn_material_caches *caches, terrain_device *device);

/* Makes or frees their textures, moves their windows, and describes them in `uniforms`, which
 * already have the anchor. Call it outside any pass. */
bool trn_caches_place(trn_material_caches *caches, const trn_look *look,
                      const trn_cache_request *request, const double anchor[3],
                      trn_view_uniforms *uniforms, terrain_error *error);
/* A tile has been uploaded. */
void trn_caches_note_tile(trn_material_caches *caches, const trn_lod *lod, trn_tile_key key);
void trn_caches_note_fine_page(trn_material_caches *caches, const trn_lod *lod,
                               const trn_fine_arrival *page);
/* An edit must show in the next frame. */
void trn_caches_note_edit(trn_material_caches *caches, const trn_lod *lod,
                          const trn_change *change);
/* With `in_use`, levels that are only filled ahead of need do not count. */
bool trn_caches_have_work(const trn_material_caches *caches, bool in_use);
/* Within an off-screen pass, whose `bindings` have the view and the atlas. `switches` are those of
 * the surface. */
bool trn_caches_fill(trn_material_caches *caches, trn_look *look, uint32_t switches, bool at_once,
                     terrain_bindings *bindings, terrain_error *error);

void trn_caches_bind(const trn_material_caches *caches, terrain_bindings *bindings);
uint64_t trn_caches_bytes(const trn_material_caches *caches);

#endif
