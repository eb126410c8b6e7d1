/* Chooses the pages that shading reads: by the size of their texels on screen, never by the mesh.
 * Those in view come first; the rest of the budget covers what a turn would show. */
#ifndef TRN_LOD_SHADING_PAGES_H
#define TRN_LOD_SHADING_PAGES_H

#include "lod/patch_tree.h"
#include "lod/sight.h"

typedef struct trn_shading_page {
    trn_tile_key key;
    float priority;
    bool in_view;
    int32_t slot; /* Held, or TRN_AWAITED or TRN_LOST. */
} trn_shading_page;

/* One view's pages in one pool. */
typedef struct trn_page_set {
    trn_pool pool;
    trn_shading_page *list, *heap;
    int32_t count, awaited, lost;
    float coverage;           /* The share of the wanted reach that the budget allows in view. */
    float reach, eased_reach; /* What that comes to, and what shading uses now. */
    bool fading;
} trn_page_set;

typedef struct trn_page_search {
    const trn_eye *eye;
    const trn_cone *cone;
    const trn_sight *sight;
    const trn_patch_tree *tree;
    float reach;     /* A level shows up to this many of its own texels from the eye. */
    float range;     /* Nothing shows beyond this many metres. */
    float margin;    /* Metres that the eye may move before the next search. */
    float low, high; /* Of all the ground. */
} trn_page_search;

bool trn_page_set_init(trn_page_set *pages, const trn_residency *residency, trn_pool pool,
                       terrain_error *error);
/* Zeroed pages may be freed. */
void trn_page_set_free(trn_page_set *pages, trn_residency *residency);

void trn_page_set_choose(trn_page_set *pages, trn_residency *residency,
                         const trn_page_search *search);
/* Awaits the lost pages again. */
void trn_page_set_retry(trn_page_set *pages);
/* Brings in awaited pages. Needs the world frozen. A page's slot changes how its coordinates round,
 * so `in_order` keeps the order of loading from showing in a picture. */
void trn_page_set_fetch(trn_page_set *pages, trn_residency *residency, bool in_order,
                        trn_wanted_tiles *wants);
/* Fades in new pages, so that lighting never jumps. `seconds` may be infinite. Returns whether
 * there is more to do. */
bool trn_page_set_fade(trn_page_set *pages, trn_residency *residency, float seconds);

/* As terrain_image.placement, for the heights too. */
const double *trn_layer_placement(const trn_map *map, trn_layer layer);
/* Metres across a texel of a layer's finest level. */
double trn_layer_texel(const trn_map *map, trn_layer layer);

#endif
