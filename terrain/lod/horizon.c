#include "lod/horizon.h"

#include <string.h>

#include "base/hints.h"

enum {
    RUN = TRN_HORIZON_RUN,
    HALF_RUN = RUN / 2 /* What one vector instruction takes. */
};

/* A fraction of a pixel, as a slope. */
static const float rounding_slope = 1e-4F;

static bool rises_near(const trn_patch_tree *tree, const trn_family *family,
                       const trn_box_origin *origin, float clearance)
{
    const trn_family_boxes boxes = trn_family_boxes_of(family, origin);
    const trn_lanes gap = trn_lanes_max(
        trn_lanes_max(trn_family_boxes_gap(&boxes, 0, 0), trn_family_boxes_gap(&boxes, 2, 0)),
        trn_lanes_sub(trn_lanes_all(0), boxes.most[1]));
    const unsigned clear = trn_lanes_less(trn_lanes_all(clearance), gap);
    for (unsigned patches = family->present & ~clear; patches; patches &= patches - 1) {
        const int patch = trn_first_patch(patches);
        const int32_t child = family->children[patch];
        if (child == TRN_NO_FAMILY || rises_near(tree, &tree->families[child], origin, clearance))
            return true;
    }
    return false;
}

bool trn_horizon_applies(const trn_patch_tree *tree, const trn_eye *eye, float clearance)
{
    const trn_vertex_lattice *lattice = &tree->surface.lattice;
    const trn_box_origin origin = trn_box_origin_at(lattice, eye->position);
    const float level = hypotf(eye->forward[0], eye->forward[2]);
    bool usable = eye->flat_radius == 0 && level > 0.5F;
    for (int axis = 0; axis < 2; axis++)
        usable &= eye->position[2 * axis] > 0 &&
                  eye->position[2 * axis] < lattice->last[axis] * lattice->unit[axis];
    return usable && !rises_near(tree, &tree->families[TRN_ROOT], &origin, clearance);
}

void trn_horizon_begin(trn_horizon *horizon, const trn_eye *eye)
{
    const float level = hypotf(eye->forward[0], eye->forward[2]);
    const float half_width = trn_minf(tanf(eye->half_angle), 4);
    const float columns = TRN_HORIZON_COLUMNS * level / (2 * half_width);
    const float ahead[2] = {eye->forward[0] / level, eye->forward[2] / level};
    /* The 16 bits reach about twice as far as the screen does. */
    const float upwards = INT16_MAX * level / (2 * (half_width + fabsf(eye->forward[1])));
    horizon->ahead[0] = trn_lanes_all(ahead[0]);
    horizon->ahead[1] = trn_lanes_all(ahead[1]);
    horizon->across[0] = trn_lanes_all(-ahead[1] * columns);
    horizon->across[1] = trn_lanes_all(ahead[0] * columns);
    horizon->upwards = trn_lanes_all(upwards);
    /* Tops and bottoms each lose up to 1 in becoming whole numbers. */
    horizon->rounding = trn_lanes_all(2 + rounding_slope * upwards);
    horizon->pierced = false;
    for (int column = 0; column < TRN_HORIZON_COLUMNS + RUN; column++) {
        horizon->heights[column] = INT16_MIN;
        horizon->ceilings[column] = INT16_MAX;
    }
}

void trn_horizon_outline(const trn_horizon *horizon, const trn_family_boxes *boxes,
                         trn_outlines *restrict outlines)
{
    trn_lanes left, right, least, most;
    for (int corner = 0; corner < 4; corner++) {
        const trn_lanes x = corner & 1 ? boxes->most[0] : boxes->least[0];
        const trn_lanes z = corner & 2 ? boxes->most[2] : boxes->least[2];
        const trn_lanes depth =
            trn_lanes_add(trn_lanes_mul(x, horizon->ahead[0]), trn_lanes_mul(z, horizon->ahead[1]));
        const trn_lanes aside = trn_lanes_add(trn_lanes_mul(x, horizon->across[0]),
                                              trn_lanes_mul(z, horizon->across[1]));
        const trn_lanes column = trn_lanes_div(aside, depth);
        left = corner ? trn_lanes_min(left, column) : column;
        right = corner ? trn_lanes_max(right, column) : column;
        least = corner ? trn_lanes_min(least, depth) : depth;
        most = corner ? trn_lanes_max(most, depth) : depth;
    }
    const trn_lanes large = trn_lanes_div(horizon->upwards, least);
    const trn_lanes small = trn_lanes_div(horizon->upwards, most);
    const trn_lanes high = boxes->most[1], low = boxes->least[1];
    const trn_lanes top = trn_lanes_max(trn_lanes_mul(high, large), trn_lanes_mul(high, small));
    const trn_lanes bottom = trn_lanes_sub(
        trn_lanes_min(trn_lanes_mul(low, large), trn_lanes_mul(low, small)), horizon->rounding);

    const trn_lanes middle = trn_lanes_all(TRN_HORIZON_COLUMNS / 2.0F);
    const trn_lanes start = trn_lanes_all(0), end = trn_lanes_all(TRN_HORIZON_COLUMNS - 1);
    const trn_lanes lowest = trn_lanes_all(INT16_MIN), highest = trn_lanes_all(INT16_MAX);
    trn_lanes_store_whole(outlines->first,
                          trn_lanes_clamp(trn_lanes_add(left, middle), start, end));
    trn_lanes_store_whole(outlines->last,
                          trn_lanes_clamp(trn_lanes_add(right, middle), start, end));
    trn_lanes_store_whole(outlines->top, trn_lanes_clamp(top, lowest, highest));
    trn_lanes_store_whole(outlines->bottom, trn_lanes_clamp(bottom, lowest, highest));

    for (unsigned near_eye = trn_lanes_less(least, trn_lanes_all(1e-6F)); near_eye;
         near_eye &= near_eye - 1) {
        const int patch = trn_first_patch(near_eye);
        outlines->first[patch] = 0;
        outlines->last[patch] = TRN_HORIZON_COLUMNS - 1;
        outlines->top[patch] = INT16_MAX;
        outlines->bottom[patch] = INT16_MIN;
    }
}

/* A run whose first `count` values are the greatest, and the rest the least. */
static const int16_t *run_mask(int count)
{
#define HALF_RUN_OF(v) v, v, v, v, v, v, v, v
    static const int16_t step[2 * RUN] = {HALF_RUN_OF(INT16_MAX), HALF_RUN_OF(INT16_MAX),
                                          HALF_RUN_OF(INT16_MIN), HALF_RUN_OF(INT16_MIN)};
#undef HALF_RUN_OF
    return &step[RUN - trn_least(count, RUN)];
}

static int16_t lower(int16_t a, int16_t b)
{
    return (int16_t)(a < b ? a : b);
}

static int16_t higher(int16_t a, int16_t b)
{
    return (int16_t)(a > b ? a : b);
}

/* Whether any of the first `count` columns of a run is no higher than `top`. */
static inline bool run_is_open(const int16_t *heights, int count, int16_t top)
{
    const int16_t *mask = run_mask(count);
    int16_t open[HALF_RUN];
    TRN_KEEP_LOOP
    for (int i = 0; i < HALF_RUN; i++)
        open[i] = (int16_t)((-(heights[i] <= top) & ~mask[i] & INT16_MIN) |
                            (-(heights[HALF_RUN + i] <= top) & ~mask[HALF_RUN + i] & INT16_MIN));
    uint64_t words[2];
    memcpy(words, open, sizeof words);
    return (words[0] | words[1]) != 0;
}

unsigned trn_horizon_shown(const trn_horizon *horizon, const trn_outlines *outlines,
                           unsigned patches)
{
    unsigned shown = 0;
    for (; patches; patches &= patches - 1) {
        const int patch = trn_first_patch(patches);
        const int end = outlines->last[patch] + 1;
        int start = outlines->first[patch];
        while (start < end &&
               !run_is_open(&horizon->heights[start], end - start, (int16_t)outlines->top[patch]))
            start += RUN;
        shown |= (unsigned)(start < end) << patch;
    }
    return shown;
}

void trn_horizon_pierce(trn_horizon *horizon, const trn_outlines *outlines, unsigned patches)
{
    for (; patches; patches &= patches - 1) {
        const int patch = trn_first_patch(patches);
        for (int column = outlines->first[patch]; column <= outlines->last[patch]; column++)
            horizon->ceilings[column] = INT16_MIN;
    }
    horizon->pierced = true;
}

static inline void raise_run(int16_t *restrict heights, const int16_t *restrict ceilings, int count,
                             int16_t bottom)
{
    const int16_t *mask = run_mask(count);
    for (int half = 0; half < RUN; half += HALF_RUN) {
        TRN_KEEP_LOOP
        for (int i = half; i < half + HALF_RUN; i++)
            heights[i] = higher(heights[i], lower(lower(bottom, mask[i]), ceilings[i]));
    }
}

void trn_horizon_raise(trn_horizon *horizon, const trn_outlines *outlines, unsigned patches)
{
    for (; patches; patches &= patches - 1) {
        const int patch = trn_first_patch(patches);
        /* It covers only part of its first and last columns. */
        int start = outlines->first[patch] + 1;
        const int end = outlines->last[patch];
        do {
            raise_run(&horizon->heights[start], &horizon->ceilings[start], trn_most(end - start, 0),
                      (int16_t)outlines->bottom[patch]);
            start += RUN;
        } while (start < end);
    }
}
