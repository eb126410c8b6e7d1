#include "lod/edge_rule.h"

#include "lod/vertex_lattice.h"

/* An edge counts as a sphere's diameter, at the sphere's nearest point. That holds edge-on and
 * behind the eye. The floor keeps demands finite when the eye is inside, so a budget can win. */
static float nearest_point(const trn_segment_demand *demand, float distance)
{
    return trn_maxf(distance - demand->length / 2, demand->plan / 64);
}

trn_edge_rule trn_edge_rule_make(const trn_tessellation_values *values, float focal, float density,
                                 double cell, double diagonal)
{
    const bool far_is_diagonal = values->mode == TRN_MODE_DISTANCE && isinf(values->far_distance);
    return (trn_edge_rule){
        .mode = values->mode,
        .fractional = values->spacing != TRN_SPACING_INTEGER,
        .focal = focal,
        .edge_pixels = (float)values->edge_pixels,
        .max_error_pixels = (float)values->max_error_pixels,
        .near_distance = (float)values->near_distance,
        .far_distance = (float)(far_is_diagonal ? diagonal : values->far_distance),
        .min_factor = (float)fmin(values->min_factor, values->max_factor),
        .max_factor = (float)values->max_factor,
        .edge_length = (float)(isnan(values->edge_length) ? 4 * cell : values->edge_length),
        .density = density,
    };
}

/* 1 up to the near distance, falling to 0 at the far one. */
static float nearness(const trn_edge_rule *rule, float distance)
{
    if (distance <= rule->near_distance || isinf(rule->far_distance))
        return 1;
    if (distance >= rule->far_distance)
        return 0;
    return (rule->far_distance - distance) / (rule->far_distance - rule->near_distance);
}

static float segments_on_screen(const trn_edge_rule *rule, const trn_segment_demand *demand,
                                float distance)
{
    const float nearest = nearest_point(demand, distance);
    float segments = demand->length / rule->edge_pixels;
    if (rule->max_error_pixels > 0)
        segments = trn_maxf(segments, TRN_PATCH_CELLS * demand->error / rule->max_error_pixels);
    return segments * rule->focal * nearness(rule, nearest) / nearest;
}

static float segments_by_setting(const trn_edge_rule *rule, const trn_segment_demand *demand,
                                 float distance)
{
    if (rule->mode == TRN_MODE_LENGTH)
        return demand->plan / rule->edge_length;
    const float share = rule->mode == TRN_MODE_DISTANCE ? nearness(rule, distance) : 1;
    const float factor = rule->max_factor - (rule->max_factor - rule->min_factor) * (1 - share);
    return factor * demand->samples / 64;
}

static float segments_by_mode(const trn_edge_rule *rule, const trn_segment_demand *demand,
                              float distance)
{
    if (rule->mode == TRN_MODE_SCREEN)
        return segments_on_screen(rule, demand, distance) * rule->density;
    /* Counts round up to a power of two, so half of the pixels leaves each segment a whole one. */
    const float pixels = demand->plan * rule->focal / trn_maxf(distance, demand->plan / 64);
    return trn_minf(segments_by_setting(rule, demand, distance), pixels / 2) * rule->density;
}

float trn_edge_rule_segments(const trn_edge_rule *rule, const trn_segment_demand *demand,
                             float distance)
{
    const float segments = segments_by_mode(rule, demand, distance);
    const float nearest = nearest_point(demand, distance);
    if (nearest >= rule->relief_reach)
        return segments;
    return trn_maxf(segments, demand->length * rule->focal * nearness(rule, nearest) /
                                  (nearest * rule->relief_cell_pixels) * rule->density);
}

static uint8_t weight_of(const trn_edge_rule *rule, float segments)
{
    const float excess = segments / TRN_PATCH_CELLS - 1;
    if (!(excess > 1e-5F))
        return 0;
    return rule->fractional && excess < 1 ? (uint8_t)ceilf(excess * TRN_FULL) : TRN_FULL;
}

uint8_t trn_edge_rule_weight(const trn_edge_rule *rule, const trn_segment_demand *demand,
                             float distance, float *slack)
{
    const float segments = trn_edge_rule_segments(rule, demand, distance);
    const uint8_t weight = weight_of(rule, segments);
    if (weight != 0 && weight != TRN_FULL) {
        *slack = trn_minf(*slack, distance / (4 * TRN_FULL));
        return weight;
    }

    /* Guess as if segments went inversely with distance, then prove the guess. */
    const float threshold = TRN_PATCH_CELLS * (weight && rule->fractional ? 2.0F : 1.0F);
    const float nearest = nearest_point(demand, distance);
    float step = rule->mode == TRN_MODE_SCREEN ? nearest * fabsf(segments / threshold - 1) * 0.98F
                                               : (distance + demand->plan) / 2;
    step = trn_minf(step, *slack);
    for (int attempt = 0; attempt < 4; attempt++) {
        const float trial = weight ? distance + step : trn_maxf(distance - step, 0);
        if (weight_of(rule, trn_edge_rule_segments(rule, demand, trial)) == weight) {
            *slack = step;
            return weight;
        }
        step /= 4;
    }
    *slack = 0;
    return weight;
}
