#include "draw/mesh/mesh_edge_rule.h"

static const float bins_an_octave = 8;

/* The ground's patches split until their error fits. An edge of a mesh can only be cut more finely,
 * so this solves for the count: curvature's error falls with its square, and displacement's at
 * least as the shape's roughness says. */
static float segments_for_error(const trn_edge_measure *edge, trn_curve_blend blend,
                                float excess_a_metre)
{
    const float bulge = excess_a_metre * (blend.far > 0 ? blend.far * edge->phong_bulge
                                                        : blend.own * edge->pn_bulge);
    const float rough = excess_a_metre * edge->roughness[0];
    const float if_smooth = sqrtf(bulge + excess_a_metre * edge->roughness[1]);
    return trn_minf(if_smooth, (rough + sqrtf(rough * rough + 4 * bulge)) / 2);
}

float trn_mesh_segments(const trn_mesh_rule *rule, const trn_edge_measure *edge,
                        trn_curve_blend blend, float stretch, float distance)
{
    const trn_edge_rule *ground = &rule->ground;
    const float length = edge->length * stretch;
    const trn_segment_demand demand = {
        .length = length, .plan = length, .samples = length / rule->cell};
    const float segments = trn_edge_rule_segments(ground, &demand, distance);
    if (ground->mode != TRN_MODE_SCREEN || ground->max_error_pixels == 0 || segments == 0)
        return segments;
    const float pixels_a_metre = segments / ground->density * ground->edge_pixels / length;
    const float excess = stretch * pixels_a_metre / ground->max_error_pixels;
    return trn_maxf(segments, ground->density * segments_for_error(edge, blend, excess));
}

uint32_t trn_patch_triangles(trn_spacing spacing, float segments)
{
    uint32_t count = (uint32_t)ceilf(trn_maxf(trn_minf(segments, TRN_MOST_SEGMENTS), 1));
    if (spacing != TRN_SPACING_INTEGER && count % 2 != (spacing == TRN_SPACING_FRACTIONAL_ODD))
        count++;
    return 3 * count * count / 2;
}

void trn_tally_add(trn_segment_tally *tally, float segments, float patches)
{
    if (segments > 1)
        tally
            ->patches[(int)trn_minf(ceilf(bins_an_octave * log2f(segments)), TRN_TALLY_BINS - 1)] +=
            patches;
}

float trn_tally_density(const trn_segment_tally *tally, trn_spacing spacing, double triangles)
{
    double added_by_bin[TRN_TALLY_BINS];
    for (int bin = 0; bin < TRN_TALLY_BINS; bin++)
        added_by_bin[bin] = trn_patch_triangles(spacing, exp2f((float)bin / bins_an_octave)) -
                            trn_patch_triangles(spacing, 1);
    for (int steps = 0;; steps++) {
        double added = 0;
        for (int bin = steps; bin < TRN_TALLY_BINS; bin++)
            added += tally->patches[bin] * added_by_bin[bin - steps];
        if (added <= triangles)
            return exp2f((float)-steps / bins_an_octave);
    }
}
