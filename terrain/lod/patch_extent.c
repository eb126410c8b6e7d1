#include "lod/patch_extent.h"

#include "lod/eye.h"

enum {
    SIDE = TRN_PATCH_CELLS + 1
};

/* The bound on a spline's bulge adds three maxima that seldom meet. Counting all of it doubles
 * the triangles near the eye; this much still keeps the worst case under twice the limit. */
static const float bulge_share = 0.7F;

/* The greatest gap between a texel and the mean of two that lie `reach` to either side. */
static float midpoint_gap(const trn_detail *detail, int32_t reach)
{
    const int32_t side = detail->side;
    const int32_t mask = side - 1;
    const float *values = detail->values;
    float gap = 0;
    for (int32_t j = 0; j < side; j += (reach + 1) / 2) {
        const float *north = &values[((j - reach) & mask) * side];
        const float *south = &values[((j + reach) & mask) * side];
        const float *row = &values[j * side];
        for (int32_t i = 0; i < side; i += (reach + 1) / 2) {
            const int32_t west = (i - reach) & mask;
            const int32_t east = (i + reach) & mask;
            const float sums[] = {row[west] + row[east], north[i] + south[i],
                                  north[west] + south[east], north[east] + south[west]};
            for (size_t k = 0; k < TRN_COUNT(sums); k++)
                gap = trn_maxf(gap, fabsf(row[i] - sums[k] / 2));
        }
    }
    return gap;
}

static void measure_roughness(trn_detail_roughness *roughness, const trn_detail *detail)
{
    *roughness = (trn_detail_roughness){.revision = detail->revision};
    float gap = 0;
    for (int32_t reach = 1; reach < detail->side; reach *= 2) {
        gap = trn_maxf(gap, midpoint_gap(detail, reach));
        roughness->gaps[roughness->count++] = gap;
    }
}

static float detail_gap(const trn_detail_roughness *roughness, double texels)
{
    /* Between texels the picture is bilinear, so only its creases are missed. */
    if (texels < 2)
        return roughness->gaps[0] * (float)texels / 2;
    const double place = fmin(log2(texels) - 1, roughness->count - 1);
    const float below = roughness->gaps[(int32_t)floor(place)];
    const float above = roughness->gaps[(int32_t)ceil(place)];
    return below + (above - below) * (float)(place - floor(place));
}

void trn_drawn_surface_make(trn_drawn_surface *surface, const trn_map *map,
                            const trn_world_state *state, trn_detail_roughness *roughness)
{
    const trn_surface_values *values = &state->values.surface;
    *surface = (trn_drawn_surface){.lattice = trn_vertex_lattice_of(map),
                                   .cubic = values->smoothing == TRN_SMOOTHING_CUBIC,
                                   .scale = (float)values->height_scale,
                                   .bias = (float)values->height_bias};
    const float height = (float)values->detail_height;
    if (height == 0)
        return;
    if (roughness->revision != state->detail.revision)
        measure_roughness(roughness, &state->detail);
    surface->detail_low = trn_minf(state->detail.low * height, state->detail.high * height);
    surface->detail_high = trn_maxf(state->detail.low * height, state->detail.high * height);
    const double texels_a_unit = fmax(surface->lattice.unit[0], surface->lattice.unit[1]) *
                                 state->detail.side / values->detail_size;
    for (int32_t shift = 0; shift < TRN_VERTEX_LATTICE_BITS; shift++)
        surface->detail_error[shift] =
            fabsf(height) * detail_gap(roughness, ldexp(texels_a_unit, shift));
}

static float interpolate(const float *at, int32_t stride, float t, bool cubic)
{
    const float rise = at[stride] - at[0];
    if (!cubic)
        return at[0] + rise * t;
    const float bend_here = rise - (at[0] - at[-stride]);
    const float bend_next = (at[2 * stride] - at[stride]) - rise;
    return at[0] + t * (rise - (1 - t) * (bend_here * (1 - t) + bend_next * t) / 2);
}

/* Along one axis: the sample of the tile before each vertex, and how far beyond it that lies. */
typedef struct vertex_line {
    int32_t samples[TRN_MOST_GRID_VERTICES];
    float t[TRN_MOST_GRID_VERTICES];
} vertex_line;

static void locate_line(const trn_vertex_lattice *lattice, int axis, trn_vertex_grid grid,
                        vertex_line *line)
{
    const int32_t bits = lattice->fraction_bits, held = trn_most(grid.shift, bits);
    const int32_t origin = axis ? grid.z : grid.x;
    const float unit = 1.0F / (float)(1 << bits);
    for (int32_t i = 0; i < grid.count; i++) {
        int32_t at = origin + (i * grid.stride << grid.shift);
        at = grid.shift < bits ? trn_vertex_lattice_clamp(lattice, axis, at) : at;
        line->samples[i] = (at >> held) - (origin >> held & -TRN_TILE_CELLS);
        line->t[i] = (float)(at & ((1 << bits) - 1)) * unit;
    }
}

/* Along x for each row of samples, and then along z, so that the vertices share the first step. */
static void smooth_heights(const trn_drawn_surface *surface, const trn_height_tile *tile,
                           trn_vertex_grid grid, float *heights)
{
    vertex_line x, z;
    locate_line(&surface->lattice, 0, grid, &x);
    locate_line(&surface->lattice, 1, grid, &z);
    const bool on_samples = grid.shift >= surface->lattice.fraction_bits;
    const int32_t first = z.samples[0] - 1,
                  rows = on_samples ? 0 : z.samples[grid.count - 1] + 3 - first;
    for (int32_t i = 0; i < grid.count; i++) {
        const float *column = &tile->heights[trn_sample_index(x.samples[i], 0)];
        float along[TRN_PATCH_CELLS + 4] = {0};
        for (int32_t row = 0; row < rows; row++)
            along[row] =
                interpolate(column + (first + row) * TRN_TILE_SIDE, 1, x.t[i], surface->cubic);
        for (int32_t j = 0; j < grid.count; j++)
            heights[j * grid.count + i] =
                on_samples ? column[z.samples[j] * TRN_TILE_SIDE]
                           : interpolate(&along[z.samples[j] - first], 1, z.t[j], surface->cubic);
    }
}

void trn_drawn_surface_heights(const trn_drawn_surface *surface, const trn_height_tile *tile,
                               trn_vertex_grid grid, float *heights)
{
    smooth_heights(surface, tile, grid, heights);
    for (int32_t i = 0; i < grid.count * grid.count; i++)
        heights[i] = (heights[i] - surface->bias) * surface->scale;
}

/* What a patch's own vertices tell of the surface between them. */
typedef struct vertex_survey {
    float low, high;
    float twist, bend;
    float slope;
} vertex_survey;

static vertex_survey survey_vertices(const trn_drawn_surface *surface, const trn_height_tile *tile,
                                     int32_t x, int32_t z, int32_t shift)
{
    float h[SIDE][SIDE];
    smooth_heights(surface, tile, (trn_vertex_grid){x, z, shift, SIDE, 1}, (float *)h);

    vertex_survey found = {.low = h[0][0], .high = h[0][0]};
    float rise[2] = {0, 0};
    float bend[2] = {0, 0};
    for (int32_t j = 0; j < SIDE; j++) {
        for (int32_t i = 0; i < SIDE; i++) {
            found.low = trn_minf(found.low, h[j][i]);
            found.high = trn_maxf(found.high, h[j][i]);
            if (i > 0) {
                rise[0] = trn_maxf(rise[0], fabsf(h[j][i] - h[j][i - 1]));
                rise[1] = trn_maxf(rise[1], fabsf(h[i][j] - h[i - 1][j]));
            }
            if (i > 1) {
                bend[0] = trn_maxf(bend[0], fabsf(h[j][i] - 2 * h[j][i - 1] + h[j][i - 2]));
                bend[1] = trn_maxf(bend[1], fabsf(h[i][j] - 2 * h[i - 1][j] + h[i - 2][j]));
            }
            if (i > 0 && j > 0)
                found.twist = trn_maxf(
                    found.twist, fabsf(h[j][i] - h[j][i - 1] - h[j - 1][i] + h[j - 1][i - 1]));
        }
    }
    found.bend = bend[0] + bend[1];
    found.slope = (float)ldexp(
        hypot(rise[0] / surface->lattice.unit[0], rise[1] / surface->lattice.unit[1]), -shift);
    return found;
}

trn_patch_extent trn_measure_patch(const trn_drawn_surface *surface, const trn_height_tile *tile,
                                   int32_t x, int32_t z, int32_t shift, uint8_t *holes)
{
    const int32_t bits = surface->lattice.fraction_bits;
    const int32_t block_shift = (shift > bits ? shift : bits) + TRN_PATCH_SHIFT;
    const int32_t index = (z >> block_shift) % TRN_TILE_BLOCKS * TRN_TILE_BLOCKS +
                          (x >> block_shift) % TRN_TILE_BLOCKS;
    const trn_block *block = &tile->blocks[index];
    *holes = tile->block_holes[index];

    float overshoot = surface->cubic ? block->bulge : 0;
    trn_patch_extent extent = {block->low, block->high,
                               trn_maxf(block->error, bulge_share * overshoot)};
    float gain = 1;
    if (shift <= bits) {
        const vertex_survey own = survey_vertices(surface, tile, x, z, shift);
        /* A spline's curvature peaks between the vertices that measure it. */
        if (surface->cubic && shift < bits)
            overshoot = 1.25F * own.bend / 8 + own.twist / 4;
        const float bulge = shift < bits ? overshoot : bulge_share * overshoot;
        extent = (trn_patch_extent){own.low, own.high, surface->cubic ? bulge : own.twist / 4};
        gain = 0.25F + 0.75F * trn_minf(own.slope, 1);
    }

    const float a = (extent.low - overshoot + surface->detail_low - surface->bias) * surface->scale;
    const float b =
        (extent.high + overshoot + surface->detail_high - surface->bias) * surface->scale;
    const float error = extent.error + gain * surface->detail_error[shift];
    return (trn_patch_extent){trn_minf(a, b), trn_maxf(a, b), error * fabsf(surface->scale)};
}
