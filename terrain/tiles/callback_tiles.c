#include "tiles/callback_tiles.h"

#include "tiles/blocks.h"
#include "tiles/lattice.h"

/* How far finer samples stray from a level's triangles, against that level's own bulge. It grows,
 * since a coarse level misses more. Fitted to baked maps by tests/render/streamed.c. */
static const float error_per_bulge = 0.9F, and_per_level = 0.06F;
/* Room for the peaks and pits that the samples of a level miss. */
static const float margin_per_bulge = 4, margin_per_range = 0.1F;

trn_sample_request trn_request_for(const trn_source *source, int32_t level, terrain_rect rect)
{
    trn_sample_request request = {.width = rect.width, .height = rect.height};
    for (int32_t i = 0; i < rect.width; i++)
        request.columns[i] = trn_lattice_point(rect.column + i, level, source->given.width);
    for (int32_t j = 0; j < rect.height; j++)
        request.rows[j] = trn_lattice_point(rect.row + j, level, source->given.height);
    return request;
}

/* Returns how many differ; `places` says where each of `list` went. */
static int32_t drop_repeats(const int32_t *list, int32_t count, int32_t *distinct, int32_t *places)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        if (i == 0 || list[i] != list[i - 1])
            distinct[kept++] = list[i];
        places[i] = kept - 1;
    }
    return kept;
}

bool trn_read_request(const trn_source *source, const trn_sample_request *request, float *heights,
                      terrain_error *error)
{
    trn_sample_request distinct, places;
    const terrain_lattice lattice = {
        distinct.columns, distinct.rows,
        drop_repeats(request->columns, request->width, distinct.columns, places.columns),
        drop_repeats(request->rows, request->height, distinct.rows, places.rows)};
    if (!trn_source_call(source, &lattice, heights, error))
        return false;
    if (lattice.column_count == request->width && lattice.row_count == request->height)
        return true;
    /* Backwards, so that no height is overwritten before it has been moved. */
    for (int32_t j = request->height; j-- > 0;)
        for (int32_t i = request->width; i-- > 0;)
            heights[j * request->width + i] =
                heights[places.rows[j] * lattice.column_count + places.columns[i]];
    return true;
}

static bool states_range(const trn_source *source)
{
    return source->given.min_height != 0 || source->given.max_height != 0;
}

static float within_limit(float height)
{
    return trn_maxf(-TRN_HEIGHT_LIMIT, trn_minf(height, TRN_HEIGHT_LIMIT));
}

bool trn_callback_range(trn_source *source, const trn_host *host, terrain_error *error)
{
    if (states_range(source))
        return true;
    int32_t level = 0;
    while (trn_tile_count(trn_most(source->given.width, source->given.height), level) > 1)
        level++;
    const terrain_rect rect = {0, 0, TRN_TILE_CELLS + 1, TRN_TILE_CELLS + 1};
    const trn_sample_request request = trn_request_for(source, level, rect);
    float *heights = TRN_RESERVE(host, float, trn_area(rect), error);
    const bool read = heights && trn_read_request(source, &request, heights, error);
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; read && i < trn_area(rect); i++) {
        low = fminf(low, heights[i]);
        high = fmaxf(high, heights[i]);
    }
    trn_free(host, heights);
    if (low <= high) {
        const float margin = level > 0 ? margin_per_range * (high - low) : 0;
        source->map.min_height = within_limit(low - margin);
        source->map.max_height = within_limit(high + margin);
    }
    return read;
}

/* What the source's own statements say of the samples that a level skips. */
typedef struct stated_bounds {
    float low, high;
    float rise; /* From the nearest sample of the level; 0 if unknown. */
} stated_bounds;

static stated_bounds bounds_at(const trn_source *source, int32_t level)
{
    const trn_map *map = &source->map;
    const double rise = source->given.max_slope * ldexp(map->spacing_x + map->spacing_z, level - 1);
    stated_bounds bounds = {-TRN_HEIGHT_LIMIT, TRN_HEIGHT_LIMIT,
                            rise < TRN_HEIGHT_LIMIT ? (float)rise : 0};
    if (states_range(source)) {
        bounds.low = map->min_height;
        bounds.high = map->max_height;
    }
    return bounds;
}

static void estimate_blocks(const trn_source *source, trn_tile_key key, trn_height_tile *tile)
{
    const stated_bounds stated = bounds_at(source, key.level);
    const float error_share = error_per_bulge + and_per_level * (float)key.level;
    /* On natural ground, each finer level bulges about half as much. */
    const float bulge_share = ldexpf(1.25F, -key.level);
    for (int32_t i = 0; i < TRN_TILE_BLOCKS * TRN_TILE_BLOCKS; i++) {
        if (!trn_block_on_map(&source->map.layers[TRN_LAYER_HEIGHTS], key, i % TRN_TILE_BLOCKS,
                              i / TRN_TILE_BLOCKS))
            continue;
        trn_block *block = &tile->blocks[i];
        const float error = error_share * block->bulge;
        const float margin = stated.rise > 0 ? stated.rise : margin_per_bulge * block->bulge;
        block->low = trn_minf(block->low, trn_maxf(block->low - margin, stated.low));
        block->high = trn_maxf(block->high, trn_minf(block->high + margin, stated.high));
        block->error = trn_minf(error, block->high - block->low);
        block->bulge *= bulge_share;
        /* Ground may lie between the holes that this level sees. */
        tile->block_holes[i] &= TRN_SOME_HOLE;
    }
}

bool trn_callback_tile(const trn_source *source, trn_callback_work *work, trn_tile_key key,
                       trn_height_tile *tile, terrain_error *error)
{
    const terrain_rect rect = {key.x * TRN_TILE_CELLS - TRN_TILE_BORDER,
                               key.z * TRN_TILE_CELLS - TRN_TILE_BORDER, TRN_TILE_SIDE,
                               TRN_TILE_SIDE};
    const trn_sample_request request = trn_request_for(source, key.level, rect);
    if (!trn_read_request(source, &request, tile->heights, error))
        return false;
    memset(tile->holes, 0, sizeof tile->holes);
    bool unfilled = false;
    for (int32_t i = 0; i < TRN_TILE_SAMPLES; i++) {
        if (!isnan(tile->heights[i]))
            continue;
        if (source->voids == TRN_VOIDS_HOLE)
            tile->holes[i >> 3] |= (uint8_t)(1 << (i & 7));
        if (source->voids == TRN_VOIDS_HEIGHT)
            tile->heights[i] = source->void_height;
        else
            unfilled = true;
    }
    if (unfilled && !trn_callback_fill(source, work, key.level, rect, tile->heights, error))
        return false;
    trn_measure_blocks(&source->map.layers[TRN_LAYER_HEIGHTS], key, tile);
    if (key.level > 0)
        estimate_blocks(source, key, tile);
    return true;
}
