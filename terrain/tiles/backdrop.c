#include "tiles/backdrop.h"

#include "tiles/blocks.h"
#include "tiles/lattice.h"

/* Covers the rounding of samples to floats, as a share of their magnitude. */
static const float rounding = 0x1p-21F;

void trn_size_backdrop(trn_backdrop *backdrop, const trn_layer_info *layer)
{
    const int32_t last = trn_most(layer->width, layer->height) - 1;
    backdrop->shift = 1;
    while ((last >> backdrop->shift) + 2 > TRN_BACKDROP_SIDE)
        backdrop->shift++;
    backdrop->across = ((layer->width - 1) >> backdrop->shift) + 2;
    backdrop->down = ((layer->height - 1) >> backdrop->shift) + 2;
}

float trn_backdrop_height(const trn_backdrop *backdrop, int32_t column, int32_t row)
{
    const int32_t shift = backdrop->shift, step = 1 << shift;
    const float *north = &backdrop->nodes[(row >> shift) * backdrop->across + (column >> shift)];
    const float *south = north + backdrop->across;
    const double per_step = 1.0 / step;
    const double u = (column & (step - 1)) * per_step, v = (row & (step - 1)) * per_step;
    const double above = north[0] + ((double)north[1] - north[0]) * u;
    const double below = south[0] + ((double)south[1] - south[0]) * u;
    return (float)(above + (below - above) * v);
}

/* A block's samples along one side, its rim included. */
typedef struct sample_range {
    int32_t first, last;
} sample_range;

/* The range of the nodes that shape a block, or the two samples round it that smoothing reads. */
static trn_block node_range(const trn_backdrop *backdrop, sample_range x, sample_range z)
{
    const int32_t shift = backdrop->shift;
    const int32_t east = trn_least(((x.last + 2) >> shift) + 1, backdrop->across - 1);
    const int32_t south = trn_least(((z.last + 2) >> shift) + 1, backdrop->down - 1);
    trn_block range = trn_empty_summary().block;
    for (int32_t j = trn_most(z.first - 2, 0) >> shift; j <= south; j++)
        for (int32_t i = trn_most(x.first - 2, 0) >> shift; i <= east; i++) {
            range.low = trn_minf(range.low, backdrop->nodes[j * backdrop->across + i]);
            range.high = trn_maxf(range.high, backdrop->nodes[j * backdrop->across + i]);
        }
    return range;
}

static trn_block bound_block(const trn_backdrop *backdrop, int32_t level, sample_range x,
                             sample_range z)
{
    /* A bilinear patch has its extremes at its corners. */
    const int32_t step = 1 << backdrop->shift;
    trn_block block = trn_empty_summary().block;
    for (int32_t row = z.first; row < z.last + step; row += step)
        for (int32_t column = x.first; column < x.last + step; column += step) {
            const float height =
                trn_backdrop_height(backdrop, trn_least(column, x.last), trn_least(row, z.last));
            block.low = trn_minf(block.low, height);
            block.high = trn_maxf(block.high, height);
        }
    /* Triangles miss a patch by a quarter of its twist, which falls with the square of a cell's
     * size. It bends only where patches meet, by at most twice its slope. */
    const trn_block nodes = node_range(backdrop, x, z);
    const float relief = nodes.high - nodes.low;
    const float slack = relief > 0 ? rounding * trn_maxf(fabsf(nodes.low), fabsf(nodes.high)) : 0;
    block.error = ldexpf(relief, 2 * trn_least(level - backdrop->shift, 0)) + slack;
    block.bulge = ldexpf(relief, -backdrop->shift) + slack;
    return block;
}

static sample_range block_samples(int32_t tile, int32_t block, int32_t level, int32_t samples)
{
    const int32_t first = tile * TRN_TILE_CELLS + block * TRN_BLOCK_CELLS;
    return (sample_range){trn_lattice_point(first, level, samples),
                          trn_lattice_point(first + TRN_BLOCK_CELLS, level, samples)};
}

void trn_backdrop_tile(const trn_backdrop *backdrop, const trn_layer_info *layer, trn_tile_key key,
                       trn_height_tile *tile)
{
    const int32_t west = key.x * TRN_TILE_CELLS - TRN_TILE_BORDER;
    const int32_t north = key.z * TRN_TILE_CELLS - TRN_TILE_BORDER;
    for (int32_t j = 0; j < TRN_TILE_SIDE; j++)
        for (int32_t i = 0; i < TRN_TILE_SIDE; i++)
            tile->heights[j * TRN_TILE_SIDE + i] =
                trn_backdrop_height(backdrop, trn_lattice_point(west + i, key.level, layer->width),
                                    trn_lattice_point(north + j, key.level, layer->height));
    memset(tile->holes, backdrop->holes ? 0xff : 0, sizeof tile->holes);
    trn_measure_blocks(layer, key, tile);
    const terrain_rect blocks = trn_blocks_on_map(layer, key);
    for (int32_t j = 0; key.level > 0 && j < blocks.height; j++)
        for (int32_t i = 0; i < blocks.width; i++)
            tile->blocks[j * TRN_TILE_BLOCKS + i] =
                bound_block(backdrop, key.level, block_samples(key.x, i, key.level, layer->width),
                            block_samples(key.z, j, key.level, layer->height));
}
