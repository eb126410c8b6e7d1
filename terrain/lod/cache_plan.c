#include "lod/cache_plan.h"

#include <terrain/world.h>

/* The fewest pixels that a texel spans. It spans up to twice as many. */
static const float far_texel_pixels = 1.9F, near_texel_pixels = 3.85F;
/* Metres a texel of each cache's first level, at most. */
static const double finest_far_texel = 0.4, finest_near_texel = 0.016;
/* The triangles of one level of relief all round the eye, over the square of its inner radius. */
static const float triangles_a_level = 45;

enum {
    LEAST_SIDE = TRN_CACHE_BLOCKS,
    MOST_SIDE = 2048
};

/* The last level whose texels are at most `metres` apart. */
static int32_t level_within(double metres, double unit)
{
    return metres > unit ? trn_least(ilogb(metres / unit), TRN_VERTEX_LATTICE_BITS - 1) : 0;
}

/* Blocks come and go whole, and reads reach two texels beyond their place. */
static float radius_of(int32_t side)
{
    return (float)side / 2 - (float)side / TRN_CACHE_BLOCKS - 3;
}

/* Has enough levels to reach `reach` metres. Returns whether the budget leaves it the radius. */
static bool fit_shape(trn_cache_shape *shape, float radius, double reach, double unit,
                      int32_t last_level, uint64_t texel_bytes, uint64_t budget)
{
    shape->side = LEAST_SIDE;
    while (shape->side < MOST_SIDE && radius_of(shape->side) < radius)
        shape->side *= 2;
    for (;; shape->side /= 2) {
        shape->radius = trn_minf(radius, radius_of(shape->side));
        const int32_t last = trn_most(level_within(2 * reach / shape->radius, unit), last_level);
        shape->levels = trn_clamp(last - shape->first_level + 1, 1, TRN_MOST_CACHE_LEVELS);
        if (shape->side == LEAST_SIDE || trn_cache_bytes(shape, texel_bytes) <= budget)
            return shape->radius == radius;
    }
}

/* The coarsest segments that still show something of some layer's relief. */
static float coarsest_relief(const trn_material_uniforms *materials, float pixels)
{
    float coarsest = 0;
    for (int32_t i = 0; i < materials->counts.x; i++) {
        const trn_vec4 scale = materials->scales[i];
        coarsest = trn_maxf(coarsest, trn_minf(1 / (8 * scale.x), scale.y * pixels));
        coarsest = trn_maxf(coarsest, trn_minf(1 / (10 * TRN_LEDGE_REPEATS), scale.w * pixels));
    }
    return coarsest;
}

trn_cache_plan trn_plan_caches(const trn_world_state *state, const trn_vertex_lattice *lattice,
                               const trn_eye *eye, float focal)
{
    const trn_tessellation_values *values = &state->values.tessellation;
    const double short_unit = trn_min(lattice->unit[0], lattice->unit[1]);
    const double long_unit = trn_max(lattice->unit[0], lattice->unit[1]);
    const uint64_t budget = (uint64_t)state->values.look.look.cache_mb << 20;
    trn_cache_plan plan = {.near.first_level = level_within(finest_near_texel, long_unit),
                           .far.first_level = level_within(finest_far_texel, long_unit),
                           .picture_reach = focal / (12.8F * state->materials.land.y),
                           .relief_range = state->relief_range,
                           .relief_coarsening = (float)values->relief_coarsening,
                           .near_distance = (float)values->near_distance,
                           .far_distance = (float)values->far_distance};

    /* The inner radius of each level of relief, in its own segments. */
    float segments = 0;
    if (plan.relief_range > 0) {
        const float coarsest = coarsest_relief(&state->materials, (float)values->relief_pixels *
                                                                      plan.relief_coarsening);
        const int32_t bits = lattice->fraction_bits;
        plan.relief_finest = trn_most(bits - trn_relief_halvings(ldexp(lattice->unit[0], bits),
                                                                 ldexp(lattice->unit[1], bits)),
                                      plan.near.first_level);
        plan.relief_end = trn_clamp(level_within(coarsest, long_unit) + 1, plan.relief_finest + 1,
                                    plan.near.first_level + TRN_MOST_CACHE_LEVELS);
        const float levels = (float)(plan.relief_end - plan.near.first_level);
        const float affordable = sqrtf((float)values->max_triangles / (triangles_a_level * levels));
        segments = trn_minf(focal / (float)values->relief_pixels, affordable);
        plan.binding_budgets |= segments == affordable ? TERRAIN_BUDGET_TRIANGLES : 0U;
    }
    const float radius_a_segment = 2 * (float)(long_unit / short_unit);
    fit_shape(&plan.near, trn_maxf(focal / near_texel_pixels, segments * radius_a_segment),
              plan.picture_reach, short_unit, plan.relief_end - 1, 8, budget / 2);
    if (segments * radius_a_segment > plan.near.radius) {
        segments = plan.near.radius / radius_a_segment;
        plan.binding_budgets |= TERRAIN_BUDGET_CACHE;
    }
    plan.relief_start = segments * (float)long_unit;
    const float end = ldexpf(plan.relief_start, plan.relief_end);
    plan.relief_reach =
        trn_minf(trn_maxf(end / plan.relief_coarsening, trn_minf(end, TRN_COARSENING_TO)),
                 plan.far_distance);

    const double widest = trn_max(lattice->last[0], lattice->last[1]) * short_unit;
    fit_shape(&plan.far, focal / far_texel_pixels, widest, short_unit, 0, 4,
              budget - trn_cache_bytes(&plan.near, 8));
    /* Through a long lens, or with none, each pixel works its material out for itself. */
    if (eye->flat_radius > 0 || plan.far.radius < focal / (2.2F * far_texel_pixels))
        plan.far.levels = 0;
    plan.too_blurred = plan.far.radius < eye->focal / (2.2F * far_texel_pixels);
    if (plan.too_blurred)
        plan.picture_reach *= eye->focal / focal;
    return plan;
}
