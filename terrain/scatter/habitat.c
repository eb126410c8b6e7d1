#include "scatter/habitat.h"

/* Degrees over which a kind thins out towards its steepest and gentlest slope. */
static const float SLOPE_EDGE = 3;
/* Metres above the sea over which plants come in. */
static const float SHORE = 1.5f;

static float clumps_at(const trn_plant_kind *kind, double x, double z)
{
    const uint32_t seed = trn_scramble((uint32_t)(kind->pattern.seed ^ kind->pattern.seed >> 32));
    const trn_octave wide = trn_next_octave(
        (trn_octave){(trn_to_fixed_point(x) << kind->clump_shift >> 1) + seed,
                     trn_to_fixed_point(z) << kind->clump_shift >> 1, 64 + (seed >> 20), 0});
    const float noise =
        2.4f * trn_read_octave(wide).x + 1.4f * trn_read_octave(trn_next_octave(wide)).x;
    return 1 + kind->clumping * trn_minf(trn_maxf(noise, -1), 1);
}

/* The picture's edges lie on the map's. */
static float read_density_picture(const trn_bitmap *picture, double across, double down)
{
    const double x = trn_fclamp(across * picture->width - 0.5, 0, picture->width - 1);
    const double y = trn_fclamp(down * picture->height - 0.5, 0, picture->height - 1);
    const int32_t left = (int32_t)x, right = trn_least(left + 1, picture->width - 1);
    const int32_t top = (int32_t)y, bottom = trn_least(top + 1, picture->height - 1);
    const uint8_t *north = picture->pixels + top * picture->width;
    const uint8_t *south = picture->pixels + bottom * picture->width;
    return (float)(trn_mix(trn_mix(north[left], north[right], x - left),
                           trn_mix(south[left], south[right], x - left), y - top) /
                   255);
}

float trn_spread_at(const trn_plant_kind *kind, const trn_live_ground *ground, double x, double z)
{
    float spread = kind->abundance * trn_plant_density_at(ground, x, z);
    if (kind->density_picture.pixels)
        spread *= read_density_picture(&kind->density_picture, x / ground->surface.extent_x,
                                       z / ground->surface.extent_z);
    return kind->clumping > 0 && spread > 0 ? spread * clumps_at(kind, x, z) : spread;
}

static float within(float value, const float limits[2], float edge)
{
    return trn_to_unit(trn_minf(value - limits[0], limits[1] - value) / edge);
}

float trn_suit_of_ground(const trn_plant_kind *kind, const trn_material_uniforms *rules,
                         const trn_ground_site *at)
{
    /* The site's normal is smoothed across the map's cells, so that none of them shows in the
     * density. The limits also hold for the surface itself. */
    const trn_site *site = &at->site;
    const float smoothed = trn_degrees(
        sqrtf(site->normal_x * site->normal_x + site->normal_z * site->normal_z), site->normal_y);
    const float slope =
        trn_degrees((float)sqrt(at->slope.x * at->slope.x + at->slope.z * at->slope.z), 1);
    if (slope < kind->slope[0] || slope > kind->slope[1])
        return 0;
    const float slope_edge = trn_minf(SLOPE_EDGE, 0.25f * (kind->slope[1] - kind->slope[0]));
    return within(smoothed, kind->slope, slope_edge) *
           within(site->y, kind->altitude, kind->altitude_edge) *
           trn_to_unit((site->y - kind->sea_level) / SHORE) *
           trn_to_unit(1 - 4 * at->imagery * rules->imagery.x);
}

static float suit_of_woods(trn_woods_habit habit, float wooded)
{
    const float inside = trn_to_unit(wooded);
    switch (habit) {
    case TRN_WOODS_INSIDE:
        /* A few stray into the open. */
        return trn_maxf(inside, 0.004f + 0.03f * trn_to_unit(1 + wooded));
    case TRN_WOODS_EDGE:
        return trn_maxf(trn_to_unit(1.2f - fabsf(wooded - 0.2f)), 0.06f + 0.24f * inside);
    case TRN_WOODS_OUTSIDE:
        return 1 - 0.65f * inside;
    default:
        return 1;
    }
}

float trn_suit_of_cover(const trn_plant_kind *kind, const trn_material_uniforms *rules,
                        const trn_site *site, const trn_placer *placer, const trn_noises *noise)
{
    const trn_material_inputs inputs = {rules, NULL};
    float barred = 0;
    if (kind->layers != UINT32_MAX)
        for (trn_placer walk = *placer; walk.layer > 0;) {
            walk = trn_place_next(&inputs, *site, walk);
            barred += kind->layers >> walk.layer & 1 ? 0 : walk.weight;
        }
    /* It stops well before a layer that excludes it can be the one that shows. */
    return trn_to_unit((0.3f - barred) / 0.2f) *
           suit_of_woods(kind->woods, trn_wooded(&inputs, *placer, *noise));
}

float trn_conifer_share(const trn_plant_kind *kind, const trn_material_uniforms *rules,
                        const trn_site *site, const trn_noises *noise)
{
    const float height = (site->y - kind->conifer_line) * rules->land.z;
    const float stands = 0.22f * noise->large.z + 0.25f * noise->medium.x;
    return trn_maxf(trn_to_unit(kind->conifer_share + 0.025f * height + stands), 0.02f);
}
