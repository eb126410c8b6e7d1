/* Fine edits on the GPU, as sparse pages that all of a renderer's views share. A page of level k is
 * 32 x 32 cells of 1 << k fine steps. Where there is none, the ground is as the map has it.
 *
 * A page has two parts. Its heights need no tile, and are made at once whenever a mesh relies on
 * them, since pages that disagreed would crack. Its shading may wait. The `fade` of its entry in
 * the table says which parts the shaders may read. */
#ifndef TRN_LOD_FINE_POOL_H
#define TRN_LOD_FINE_POOL_H

#include "lod/atlas_slots.h"
#include "world/for_renderers.h"

enum {
    TRN_FINE_PAGE_BORDER = TRN_TILE_BORDER,
    TRN_FINE_HAS_HEIGHTS = 1,
    TRN_FINE_HAS_SHADING = 2,
    TRN_MOST_FINE_ARRIVALS = 512
};

/* Writes some of a page's points, counted from its north-west one: their shading if `tile` is not
 * NULL, and else their heights. */
typedef struct trn_uploader trn_uploader;
typedef void (*trn_fine_upload_fn)(trn_uploader *uploader, int32_t slot, trn_tile_key page,
                                   trn_fine_rect part, const trn_height_tile *tile);

typedef struct trn_fine_slot {
    int32_t mesh_holds, shading_holds;
    trn_fine_rect stale_heights, stale_shading; /* Each is TRN_NO_FINE_RECT if all is current. */
    bool edited;                                /* It is an edit that its shading lacks. */
} trn_fine_slot;

/* Shading that has been written. */
typedef struct trn_fine_arrival {
    trn_fine_rect rect;
    int32_t level;
    bool edited;
} trn_fine_arrival;

/* Zeroed, it is closed, and fine edits are not drawn. */
typedef struct trn_fine_pool {
    const trn_live_ground *ground;
    trn_atlas_slots slots;
    trn_fine_slot *states;
    trn_fine_upload_fn upload;
    trn_uploader *uploader;
    uint64_t staleness; /* Grows whenever some page's shading goes out of date. */
    /* Since the count was last cleared; it may run past the list. */
    trn_fine_arrival arrivals[TRN_MOST_FINE_ARRIVALS];
    int32_t arrival_count;
} trn_fine_pool;

/* A failure leaves it closed. */
bool trn_fine_pool_open(trn_fine_pool *pool, terrain_world *world, int32_t capacity,
                        trn_fine_upload_fn upload, trn_uploader *uploader, terrain_error *error);
void trn_fine_pool_free(trn_fine_pool *pool, const trn_host *host);

static inline bool trn_fine_pool_is_open(const trn_fine_pool *pool)
{
    return pool->slots.capacity > 0;
}

/* The points that a page holds, with its border, as far as they are on the map. */
trn_fine_rect trn_fine_page_points(const trn_fine_lattice *lattice, trn_tile_key page);
/* The height tile that a page's shading is made from. */
trn_tile_key trn_tile_under_fine_page(const trn_fine_lattice *lattice, trn_tile_key page);

/* The rest needs the world frozen. */

/* Call the first for each change, and then the second. */
void trn_fine_pool_outdate(trn_fine_pool *pool, const trn_change *change);
void trn_fine_pool_renew_meshes(trn_fine_pool *pool);

/* The page's slot, or TRN_NO_SLOT if there is no room. For a mesh, its heights are made current. */
int32_t trn_fine_pool_hold(trn_fine_pool *pool, trn_tile_key page, bool for_mesh);
void trn_fine_pool_release(trn_fine_pool *pool, int32_t slot, bool for_mesh);
/* Makes a page current in both parts. */
void trn_fine_pool_shade(trn_fine_pool *pool, int32_t slot, const trn_height_tile *tile);

#endif
