/* The edits are sampled at every half cell, and compared with the triangles. Where that is coarser
 * than the fine lattice, their summaries bound what may hide in between. Heights are as drawn. */
#include "lod/fine_extent.h"

enum {
    CELLS = 2 * TRN_PATCH_CELLS,
    POINTS = 2 * CELLS + 1
};

/* A gap seldom peaks just half way between two vertices. */
static const float between_samples = 1.2F;

static int32_t fine_shift_of(const trn_vertex_lattice *lattice, const trn_fine_tree *fine)
{
    return lattice->fraction_bits - fine->lattice.shift;
}

trn_tile_key trn_fine_page_of_family(const trn_vertex_lattice *lattice, const trn_fine_tree *fine,
                                     trn_family_place place)
{
    const int32_t finest = fine_shift_of(lattice, fine), shift = trn_most(place.shift, finest);
    return trn_height_key(shift - finest, place.x >> shift >> TRN_FINE_PAGE_SHIFT,
                          place.z >> shift >> TRN_FINE_PAGE_SHIFT);
}

/* The fine points round a square of the family's cells, from `first` up to `end` along each axis.
 */
static trn_fine_rect points_round(const trn_vertex_lattice *lattice, const trn_fine_tree *fine,
                                  trn_family_place place, const int32_t first[2], int32_t cells)
{
    const int32_t shift = fine_shift_of(lattice, fine);
    int32_t ends[2][2];
    for (int axis = 0; axis < 2; axis++)
        for (int end = 0; end < 2; end++) {
            const int64_t at = (axis ? place.z : place.x) +
                               (first[axis] + end * cells) * ((int64_t)1 << place.shift);
            const int32_t on_map = at < 0                     ? 0
                                   : at < lattice->last[axis] ? (int32_t)at
                                                              : lattice->last[axis];
            ends[axis][end] = end ? trn_level_sample(on_map, shift) : on_map >> shift;
        }
    return (trn_fine_rect){ends[0][0], ends[1][0], ends[0][1], ends[1][1]};
}

trn_fine_summary trn_survey_near_family(const trn_vertex_lattice *lattice,
                                        const trn_fine_tree *fine, trn_family_place place)
{
    const int32_t first[2] = {-TRN_TILE_BORDER, -TRN_TILE_BORDER};
    return trn_survey_fine(fine,
                           points_round(lattice, fine, place, first, CELLS + 2 * TRN_TILE_BORDER));
}

void trn_widen_by_edits(const trn_drawn_surface *surface, const trn_fine_summary *edits,
                        trn_patch_extent *extent)
{
    const float scale = surface->scale, bias = surface->bias;
    extent->low += trn_minf(-edits->lowered * scale, edits->raised * scale);
    extent->high += trn_maxf(-edits->lowered * scale, edits->raised * scale);
    if (!(edits->holds & TRN_HOLDS_SHAPE))
        return;
    const float a = (edits->shape_low - bias) * scale, b = (edits->shape_high - bias) * scale;
    extent->low = trn_minf(extent->low, trn_minf(a, b));
    extent->high = trn_maxf(extent->high, trn_maxf(a, b));
}

typedef struct family_survey {
    const trn_drawn_surface *surface;
    const trn_fine_tree *fine;
    trn_family_place place;
    int32_t step_shift; /* Half a cell is 1 << step_shift fine steps; it may be negative. */
    /* The map's vertices, with their means in between, and what the edits add to that. */
    float map[POINTS][POINTS], added[POINTS][POINTS];
    float depth; /* For trn_visit_pieces. */
} family_survey;

static void sample_map(family_survey *s, const trn_height_tile *tile)
{
    float vertices[(CELLS + 1) * (CELLS + 1)];
    trn_drawn_surface_heights(
        s->surface, tile, (trn_vertex_grid){s->place.x, s->place.z, s->place.shift, CELLS + 1, 1},
        vertices);
    for (int32_t j = 0; j < POINTS; j += 2) {
        for (int32_t i = 0; i < POINTS; i += 2)
            s->map[j][i] = vertices[j / 2 * (CELLS + 1) + i / 2];
        for (int32_t i = 1; i < POINTS; i += 2)
            s->map[j][i] = (s->map[j][i - 1] + s->map[j][i + 1]) / 2;
        for (int32_t i = 0; j > 0 && i < POINTS; i++)
            s->map[j - 1][i] = (s->map[j - 2][i] + s->map[j][i]) / 2;
    }
}

static trn_fine_height mix_heights(trn_fine_height a, trn_fine_height b, float t)
{
    return (trn_fine_height){a.keep + (b.keep - a.keep) * t, a.add + (b.add - a.add) * t};
}

static void sample_edits(family_survey *s)
{
    const int32_t finest = fine_shift_of(&s->surface->lattice, s->fine),
                  below = trn_most(-s->step_shift, 0);
    const int32_t side = below ? ((POINTS - 1) >> below) + 2 : POINTS;
    trn_fine_height edits[POINTS * POINTS];
    trn_sample_fine(s->fine,
                    (trn_fine_grid){s->place.x >> finest, s->place.z >> finest,
                                    s->step_shift + below, side, side},
                    &(trn_fine_outputs){.heights = edits});
    const float step = 1.0F / (float)(1 << below), unit = 1.0F / (float)(1 << finest);
    const float west = (float)(s->place.x & ((1 << finest) - 1)) * unit;
    const float north = (float)(s->place.z & ((1 << finest) - 1)) * unit;
    const double scale = s->surface->scale, level = s->surface->bias * scale;
    for (int32_t j = 0; j < POINTS; j++)
        for (int32_t i = 0; i < POINTS; i++) {
            const float x = west + (float)i * step, z = north + (float)j * step;
            const trn_fine_height *at = &edits[(int32_t)z * side + (int32_t)x];
            const float u = x - (float)(int32_t)x, v = z - (float)(int32_t)z;
            const trn_fine_height edit =
                below ? mix_heights(mix_heights(at[0], at[1], u),
                                    mix_heights(at[side], at[side + 1], u), v)
                      : *at;
            s->added[j][i] = (float)((edit.keep - 1.0) * (s->map[j][i] + level) + edit.add * scale);
        }
}

/* The greatest gap between what is added and its triangles, whichever way the cells are cut. */
static float gap_in_patch(const family_survey *s, int32_t west, int32_t north)
{
    float gap = 0;
    for (int32_t j = north + 1; j < north + CELLS; j += 2)
        for (int32_t i = west + 1; i < west + CELLS; i += 2) {
            const float *above = &s->added[j - 1][i], *row = &s->added[j][i],
                        *under = &s->added[j + 1][i];
            const float sums[] = {
                above[-1] + above[1] - 2 * above[0], under[-1] + under[1] - 2 * under[0],
                above[-1] + under[-1] - 2 * row[-1], above[1] + under[1] - 2 * row[1],
                above[-1] + under[1] - 2 * row[0],   above[1] + under[-1] - 2 * row[0]};
            for (size_t k = 0; k < TRN_COUNT(sums); k++)
                gap = trn_maxf(gap, fabsf(sums[k]));
        }
    return gap / 2;
}

/* How far a piece's edges are from the map's triangles. */
static void sound_piece(void *user, const trn_shape_span *span, int32_t piece)
{
    family_survey *s = user;
    const trn_station *at = &span->stations[piece];
    const double *unit = s->surface->lattice.unit, per_unit = 2.0 / (1 << s->place.shift);
    for (int side = -1; side <= 1; side++) {
        const double right = side * span->style.half_width;
        const double x = ((at->x - at->heading_z * right) / unit[0] - s->place.x) * per_unit;
        const double z = ((at->z + at->heading_x * right) / unit[1] - s->place.z) * per_unit;
        const double u = trn_fclamp(x, 0, POINTS - 1.001), v = trn_fclamp(z, 0, POINTS - 1.001);
        const int32_t i = (int32_t)u, j = (int32_t)v;
        const double ground =
            trn_mix(trn_mix(s->map[j][i], s->map[j][i + 1], u - i),
                    trn_mix(s->map[j + 1][i], s->map[j + 1][i + 1], u - i), v - j);
        const double height = at->y + at->bank * right - (side ? 0 : span->style.depth);
        s->depth = trn_maxf(s->depth,
                            (float)fabs((height - s->surface->bias) * s->surface->scale - ground));
    }
}

/* For a patch in which every fine point has been sampled. */
static void bound_by_samples(const family_survey *s, int32_t west, int32_t north, float gap,
                             trn_patch_extent *extent)
{
    float map_low = INFINITY, map_high = -INFINITY, low = INFINITY, high = -INFINITY;
    for (int32_t j = north; j <= north + CELLS; j++)
        for (int32_t i = west; i <= west + CELLS; i++) {
            map_low = trn_minf(map_low, s->map[j][i]);
            map_high = trn_maxf(map_high, s->map[j][i]);
            low = trn_minf(low, s->map[j][i] + s->added[j][i]);
            high = trn_maxf(high, s->map[j][i] + s->added[j][i]);
        }
    /* The map may stray from its vertices as far anywhere as it does beyond their range. */
    const float slack = trn_maxf(trn_maxf(map_low - extent->low, extent->high - map_high), 0) +
                        extent->error + gap + 1e-6F * (fabsf(low) + fabsf(high));
    *extent = (trn_patch_extent){low - slack, high + slack, extent->error + gap};
}

static void bound_by_summary(family_survey *s, trn_fine_rect points, const trn_fine_summary *edits,
                             float gap, trn_patch_extent *extent)
{
    const float step = (float)(1 << s->step_shift);
    const float hidden = trn_minf(edits->lowered + edits->raised, edits->bend * step * step / 4);
    extent->error += trn_maxf(between_samples * gap, hidden * fabsf(s->surface->scale));
    trn_widen_by_edits(s->surface, edits, extent);
    if (!(edits->holds & TRN_HOLDS_SHAPE) ||
        2 * step * trn_max(s->fine->lattice.step[0], s->fine->lattice.step[1]) < edits->narrowest)
        return;
    s->depth = 0;
    trn_visit_pieces(s->fine, points, s->step_shift + 1, sound_piece, s);
    extent->error = trn_maxf(extent->error, s->depth);
}

unsigned trn_measure_fine_edits(const trn_drawn_surface *surface, const trn_fine_tree *fine,
                                const trn_height_tile *tile, trn_family_place place,
                                trn_patch_extent extents[4], float corners[3][3])
{
    family_survey s;
    s.surface = surface;
    s.fine = fine;
    s.place = place;
    s.step_shift = place.shift - 1 - fine_shift_of(&surface->lattice, fine);
    unsigned holed = 0;
    bool sampled = false;
    for (int patch = 0; patch < 4; patch++) {
        const int32_t first[2] = {(patch & 1) * TRN_PATCH_CELLS, (patch >> 1) * TRN_PATCH_CELLS};
        const trn_fine_rect points =
            points_round(&surface->lattice, fine, place, first, TRN_PATCH_CELLS);
        const trn_fine_summary edits = trn_survey_fine(fine, points);
        holed |= (edits.holds >> TRN_CHANNEL_HOLE & 1) << patch;
        if (!(edits.holds & TRN_HOLDS_HEIGHTS))
            continue;
        if (!sampled) {
            sample_map(&s, tile);
            sample_edits(&s);
            sampled = true;
        }
        const float gap = gap_in_patch(&s, 2 * first[0], 2 * first[1]);
        if (s.step_shift <= 0)
            bound_by_samples(&s, 2 * first[0], 2 * first[1], gap, &extents[patch]);
        else
            bound_by_summary(&s, points, &edits, gap, &extents[patch]);
    }
    for (int32_t j = 0; sampled && j < 3; j++)
        for (int32_t i = 0; i < 3; i++)
            corners[j][i] += s.added[j * CELLS][i * CELLS];
    return holed;
}
