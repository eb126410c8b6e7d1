#include "draw/plants/plant_pool.h"

#include "base/numbers.h"

bool trn_plant_pool_create(trn_plant_pool *pool, terrain_device *device, const trn_host *host,
                           size_t most_texels, terrain_error *error)
{
    const int32_t rows =
        trn_clamp((int32_t)(most_texels / TRN_POOL_WIDTH), 1, device->max_texture_size);
    const int32_t pages = rows * (TRN_POOL_WIDTH / TRN_POOL_PAGE);
    *pool = (trn_plant_pool){.texture = {TERRAIN_TEXEL_RGBA32UI, TRN_POOL_WIDTH, .height = rows},
                             .unused = TRN_NEW(host, uint32_t, (size_t)pages, error)};
    if (!pool->unused || !device->call->make_texture(device, &pool->texture,
                                                     "the plants (see plants.memory_mb)", error)) {
        trn_plant_pool_destroy(pool, device, host);
        return false;
    }
    for (pool->page_count = pages; pool->unused_count < pages;)
        trn_plant_pool_release(pool, (uint32_t)(pages - 1 - pool->unused_count) * TRN_POOL_PAGE);
    return true;
}

void trn_plant_pool_destroy(trn_plant_pool *pool, terrain_device *device, const trn_host *host)
{
    trn_texture_free(device, &pool->texture);
    trn_free(host, pool->unused);
    *pool = (trn_plant_pool){0};
}

uint32_t trn_plant_pool_put(trn_plant_pool *pool, terrain_device *device,
                            const trn_pool_texel *texels, int32_t count)
{
    const uint32_t first = pool->unused[--pool->unused_count];
    const terrain_texture_area area = {
        .rect = {(int32_t)(first % TRN_POOL_WIDTH), (int32_t)(first / TRN_POOL_WIDTH), count, 1}};
    device->call->write_texture(device, &pool->texture, area, texels);
    return first;
}
