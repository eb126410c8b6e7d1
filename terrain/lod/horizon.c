#include "lod/horizon.h"

#include <float.h>

/* A fraction of a pixel, for rounding here and in the rasteriser. */
static const float margin = 1e-4F;

static bool rises_near(const trn_patch_tree *tree, const trn_family *family, const double eye[3],
                       float clearance)
{
    float lines[2][3];
    trn_family_lines(&tree->surface.lattice, family, eye, lines);
    for (int patch = 0; patch < 4; patch++) {
        const trn_box box = trn_patch_box(family, patch, lines[0], lines[1], eye[1]);
        if (!(family->present >> patch & 1) || box.centre[1] + box.half[1] < -clearance ||
            fabsf(box.centre[0]) - box.half[0] > clearance ||
            fabsf(box.centre[2]) - box.half[2] > clearance)
            continue;
        const int32_t child = family->children[patch];
        if (child == TRN_NO_FAMILY || rises_near(tree, &tree->families[child], eye, clearance))
            return true;
    }
    return false;
}

bool trn_horizon_begin(trn_horizon *horizon, const trn_patch_tree *tree, const trn_eye *eye,
                       float clearance)
{
    const trn_vertex_lattice *lattice = &tree->surface.lattice;
    const float level = hypotf(eye->forward[0], eye->forward[2]);
    bool usable = eye->flat_radius == 0 && level > 0.5F;
    for (int axis = 0; axis < 2; axis++)
        usable &= eye->position[2 * axis] > 0 &&
                  eye->position[2 * axis] < lattice->last[axis] * lattice->unit[axis];
    if (!usable || rises_near(tree, &tree->families[TRN_ROOT], eye->position, clearance))
        return false;

    const float columns = TRN_HORIZON_COLUMNS * level / (2 * trn_minf(tanf(eye->half_angle), 4));
    horizon->eye_low = nextafterf((float)eye->position[1], INFINITY);
    horizon->eye_high = nextafterf((float)eye->position[1], -INFINITY);
    horizon->ahead[0] = eye->forward[0] / level;
    horizon->ahead[1] = eye->forward[2] / level;
    horizon->across[0] = -horizon->ahead[1] * columns;
    horizon->across[1] = horizon->ahead[0] * columns;
    for (int column = 0; column < TRN_HORIZON_COLUMNS + TRN_HORIZON_RUN; column++) {
        horizon->heights[column] = -INFINITY;
        horizon->ceilings[column] = INFINITY;
    }
    return true;
}

static int32_t column_of(float from_middle)
{
    const float place = from_middle + TRN_HORIZON_COLUMNS / 2.0F;
    return (int32_t)trn_minf(trn_maxf(place, 0), TRN_HORIZON_COLUMNS - 1);
}

/* Written so that the four patches go through each step together. */
void trn_horizon_outline(const trn_horizon *horizon, const trn_family *family, const float *x_lines,
                         const float *z_lines, trn_outlines *restrict outlines)
{
    float left[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float right[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    float least[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    float most[4] = {0, 0, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
        const float *x = &x_lines[corner & 1];
        const float *z = &z_lines[corner >> 1];
        const float xs[4] = {x[0], x[1], x[0], x[1]};
        const float zs[4] = {z[0], z[0], z[1], z[1]};
        TRN_KEEP_LOOP
        for (int patch = 0; patch < 4; patch++) {
            const float nearness =
                1 / (xs[patch] * horizon->ahead[0] + zs[patch] * horizon->ahead[1]);
            const float column =
                (xs[patch] * horizon->across[0] + zs[patch] * horizon->across[1]) * nearness;
            left[patch] = trn_minf(left[patch], column);
            right[patch] = trn_maxf(right[patch], column);
            least[patch] = trn_minf(least[patch], nearness);
            most[patch] = trn_maxf(most[patch], nearness);
        }
    }
    const trn_patch_extent *extents = family->extents;
    const float highs[4] = {extents[0].high, extents[1].high, extents[2].high, extents[3].high};
    const float lows[4] = {extents[0].low, extents[1].low, extents[2].low, extents[3].low};
    TRN_KEEP_LOOP
    for (int patch = 0; patch < 4; patch++) {
        const float high = highs[patch] - horizon->eye_high;
        const float low = lows[patch] - horizon->eye_low;
        const float ahead = trn_minf(least[patch], 1e6F - most[patch]);
        const float spread = ahead > 0 ? 0 : FLT_MAX;
        outlines->first[patch] = column_of(trn_minf(left[patch], 1e9F) - spread);
        outlines->last[patch] = column_of(trn_maxf(right[patch], -1e9F) + spread);
        outlines->top[patch] = trn_maxf(high * least[patch], high * most[patch]);
        const float bottom = trn_minf(low * least[patch], low * most[patch]);
        outlines->bottom[patch] = trn_minf(bottom, 1e9F) - margin - spread;
    }
}

void trn_horizon_pierce(trn_horizon *horizon, const trn_outlines *outlines, int patch)
{
    for (int column = outlines->first[patch]; column <= outlines->last[patch]; column++)
        horizon->ceilings[column] = -INFINITY;
}
