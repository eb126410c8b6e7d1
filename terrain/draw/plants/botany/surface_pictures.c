#include "draw/plants/botany/surface_pictures.h"

#include "base/srgb.h"
#include "draw/plants/botany/level_builder.h"

/* Colours are mixed as sRGB, in which light and dark vary by like amounts to the eye. */
static trn_xyz coded(const float linear[3])
{
    return (trn_xyz){(float)trn_linear_to_srgb(linear[0]), (float)trn_linear_to_srgb(linear[1]),
                     (float)trn_linear_to_srgb(linear[2])};
}

static void put_texel(uint8_t texel[4], trn_xyz colour, float shade)
{
    texel[0] = trn_share_byte(colour.x * shade);
    texel[1] = trn_share_byte(colour.y * shade);
    texel[2] = trn_share_byte(colour.z * shade);
    texel[3] = 255;
}

static float field_at(const trn_tiling_field *field, int32_t x, int32_t y)
{
    return field->at[trn_field_index(x, y)];
}

void trn_paint_bark(uint8_t *atlas, const trn_bark_habit *bark, uint32_t seed,
                    trn_surface_fields *fields)
{
    static const float lichen_albedo[3] = {0.11f, 0.13f, 0.08f};
    trn_field_noise(&fields->broad, &fields->scratch, &seed, (trn_octaves){16, 64, 0.55f});
    trn_field_noise(&fields->fine, &fields->scratch, &seed, (trn_octaves){32, 256, 0.9f});
    const trn_xyz own = coded(bark->colour), lichen = coded(lichen_albedo);
    for (int32_t y = 0; y < TRN_ATLAS_HEIGHT; ++y) {
        for (int32_t column = TRN_BARK_LEFT; column < TRN_ATLAS_WIDTH; ++column) {
            /* Squeezing a whole field into the strip draws its features out along the wood. */
            const int32_t x = column * (TRN_FIELD_SIDE / TRN_BARK_COLUMNS);
            const float grain = field_at(&fields->fine, x, y);
            const float ridge =
                trn_saturate(1.5f * fabsf(field_at(&fields->broad, x, y) + 0.2f * grain));
            const float patch = field_at(&fields->broad, x / 4 * 4, 3 * y + 99);
            const float scar =
                trn_ease(2.5f * (field_at(&fields->broad, column, 4 * y) + 0.3f * grain) - 2.4f);
            const float shade = (1 + 0.07f * grain) *
                                (1 + bark->furrows * (0.62f * ridge - 0.47f)) *
                                (1 - 0.75f * bark->scars * scar);
            put_texel(&atlas[4 * (y * TRN_ATLAS_WIDTH + column)],
                      trn_xyz_mix(own, lichen, 0.5f * ridge * trn_ease(patch - 0.4f)), shade);
        }
    }
}

typedef struct stone_colours {
    float rock[3], stain[3], crust[3]; /* Linear albedos. The crust is lichen, or the like. */
    float crusted;                     /* In standard deviations: 0 covers half. */
} stone_colours;

void trn_paint_stone(uint8_t *picture, trn_climate climate, uint32_t seed,
                     trn_surface_fields *fields)
{
    static const stone_colours by_climate[] = {
        [TRN_CLIMATE_ALPINE] = {{0.148f, 0.144f, 0.128f},
                                {0.105f, 0.095f, 0.08f},
                                {0.19f, 0.21f, 0.135f},
                                -1.1f},
        [TRN_CLIMATE_TEMPERATE] = {{0.145f, 0.138f, 0.125f},
                                   {0.095f, 0.088f, 0.068f},
                                   {0.06f, 0.08f, 0.03f},
                                   -0.7f},
        [TRN_CLIMATE_ARID] = {{0.25f, 0.178f, 0.115f},
                              {0.185f, 0.118f, 0.072f},
                              {0.125f, 0.08f, 0.058f},
                              -1.4f},
        [TRN_CLIMATE_SEABED] = {
            {0.15f, 0.15f, 0.135f}, {0.085f, 0.1f, 0.065f}, {0.2f, 0.14f, 0.135f}, -0.9f}};
    const stone_colours *colours = &by_climate[climate];
    const trn_xyz rock = coded(colours->rock), stain = coded(colours->stain),
                  crust = coded(colours->crust);
    trn_field_noise(&fields->broad, &fields->scratch, &seed, (trn_octaves){4, 128, 0.62f});
    trn_field_noise(&fields->fine, &fields->scratch, &seed, (trn_octaves){16, 256, 0.9f});
    for (int32_t y = 0; y < TRN_FIELD_SIDE; ++y) {
        for (int32_t x = 0; x < TRN_FIELD_SIDE; ++x) {
            const float broad = field_at(&fields->broad, x, y),
                        grain = field_at(&fields->fine, x, y);
            const float other = field_at(&fields->broad, y + 171, x + 300);
            /* Flakes: terraces of the noise, dark under each step. Models have no normal map. */
            const float flake = trn_fraction(0.9f * other);
            const float step = trn_ease(1 - 7 * flake) * trn_ease(0.6f + broad);
            const float slope = field_at(&fields->broad, x, y + 2) - broad;
            const float shade = 1.06f + 0.06f * grain + 0.24f * slope - 0.16f * flake -
                                0.34f * step + 0.04f * other;
            const float growth = 0.75f * field_at(&fields->broad, x + 256, y + 200) +
                                 0.6f * field_at(&fields->fine, y, x) + colours->crusted;
            const trn_xyz bare = trn_xyz_mix(rock, stain, trn_ease(0.4f + 0.35f * broad));
            put_texel(&picture[4 * trn_field_index(x, y)],
                      trn_xyz_mix(bare, crust, 0.8f * trn_ease(3 * growth)), shade);
        }
    }
}
