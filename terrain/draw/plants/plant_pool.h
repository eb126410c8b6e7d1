/* One texture, of a fixed size, that holds where every plant stands. It is handed out in pages, and
 * the vertex shaders read it, so that one draw call can take any list of pages. */
#ifndef TRN_DRAW_PLANTS_PLANT_POOL_H
#define TRN_DRAW_PLANTS_PLANT_POOL_H

#include "draw/device_calls.h"

#define TRN_POOL_WIDTH 2048

enum {
    TRN_POOL_PAGE = 64 /* Texels. */
};

typedef struct trn_pool_texel {
    uint32_t words[4];
} trn_pool_texel;

/* It starts zeroed. */
typedef struct trn_plant_pool {
    terrain_texture texture;
    uint32_t *unused; /* The first texels of the free pages. */
    int32_t page_count, unused_count;
} trn_plant_pool;

/* Between begin_uploads and end_uploads, as is trn_plant_pool_put. */
bool trn_plant_pool_create(trn_plant_pool *pool, terrain_device *device, const trn_host *host,
                           size_t most_texels, terrain_error *error);
void trn_plant_pool_destroy(trn_plant_pool *pool, terrain_device *device, const trn_host *host);

/* Fills a free page, of which there must be one, and returns its first texel. */
uint32_t trn_plant_pool_put(trn_plant_pool *pool, terrain_device *device,
                            const trn_pool_texel *texels, int32_t count);

static inline void trn_plant_pool_release(trn_plant_pool *pool, uint32_t first_texel)
{
    pool->unused[pool->unused_count++] = first_texel;
}

#endif
