#include "material/generated_materials.h"

#include <math.h>

enum {
    SIDE = TRN_FIELD_SIDE
};

struct trn_workshop {
    trn_tiling_field broad[2], fine, grain; /* Noises, from smooth to gritty. */
    trn_tiling_field slabs,
        slab_tone;                 /* Broken stone, which rock and crags repeat at many scales. */
    trn_tiling_field height, tone; /* Of the picture in hand; heights are in texels. */
    trn_tiling_field blurred, scratch;
};

/* How a height and a tone become a material. */
typedef struct finish {
    float dark[3], light[3]; /* sRGB, at tones -1 and 1. */
    float stain[3];          /* sRGB, laid on in patches. */
    float stained;           /* The noise above which it is. */
    float grit;              /* How much the brightness varies from texel to texel. */
    float bump;              /* Scales the normals' tilt. */
    float hollows;           /* Light lost for each texel of depth below the surroundings. */
    float roughness;
} finish;

static float saturate(float value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(saturate(value) * 255 + 0.5f);
}

void trn_pack_normal(float rise_x, float rise_y, uint8_t normal[2])
{
    const float scale = 0.5f / sqrtf(1 + rise_x * rise_x + rise_y * rise_y);
    normal[0] = to_byte(0.5f - rise_x * scale);
    normal[1] = to_byte(0.5f - rise_y * scale);
}

static void pack_normal_at(const trn_tiling_field *height, int32_t x, int32_t y, float bump,
                           uint8_t normal[2])
{
    const float *at = height->at;
    trn_pack_normal(bump * (at[trn_field_index(x + 1, y)] - at[trn_field_index(x - 1, y)]) / 2,
                    bump * (at[trn_field_index(x, y + 1)] - at[trn_field_index(x, y - 1)]) / 2,
                    normal);
}

trn_workshop *trn_workshop_create(const trn_host *host, terrain_error *error)
{
    trn_workshop *shop = TRN_RESERVE(host, trn_workshop, 1, error);
    if (!shop)
        return NULL;
    trn_field_noise(&shop->broad[0], &shop->scratch, 1, 8, 0.62f);
    trn_field_noise(&shop->broad[1], &shop->scratch, 2, 8, 0.62f);
    trn_field_noise(&shop->fine, &shop->scratch, 3, 32, 0.7f);
    trn_field_noise(&shop->grain, &shop->scratch, 4, 128, 1.3f);
    trn_field_fill(&shop->slabs, 0);
    trn_field_fill(&shop->slab_tone, 0);
    trn_field_stones(&shop->slabs, &shop->slab_tone, 5, (trn_stones){120, 66, 0.5f, 4});
    return shop;
}

/* Sums three scales of slabs. Their axes are whole numbers, so that the sum still tiles. */
static void shape_broken_stone(trn_workshop *shop, float warp, float gain, float grit)
{
    static const float axes[3][4] = {{1, 0, 0, 1}, {2, 1, -1, 3}, {-4, 2, 3, 6}};
    for (int32_t y = 0; y < SIDE; ++y)
        for (int32_t x = 0; x < SIDE; ++x) {
            const size_t i = trn_field_index(x, y);
            const float u = (float)x + warp * shop->broad[0].at[i];
            const float v = (float)y + warp * shop->broad[1].at[i];
            float height = 0, tone = 0, strength = 1;
            for (int octave = 0; octave < 3; ++octave) {
                const float s = axes[octave][0] * u + axes[octave][1] * v + 16 * SIDE;
                const float t = axes[octave][2] * u + axes[octave][3] * v + 16 * SIDE;
                height += strength * trn_field_sample(&shop->slabs, s, t);
                tone += 0.3f * shop->slab_tone.at[trn_field_index((int32_t)s, (int32_t)t)];
                strength *= gain;
            }
            shop->height.at[i] = height + grit * (shop->fine.at[i] + 0.2f * shop->grain.at[i]);
            shop->tone.at[i] = tone + 0.22f * shop->fine.at[trn_field_index(y, x)];
        }
}

static finish shape_rock(trn_workshop *shop)
{
    shape_broken_stone(shop, 1.5f, 0.22f, 0.35f);
    return (finish){{104, 101, 99}, {150, 144, 135}, {140, 139, 112}, 0.9f, 0.05f, 0.9f, 0.1f,
                    0.75f};
}

static void lay_earth(trn_workshop *shop, float lumps)
{
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        shop->height.at[i] = lumps * shop->fine.at[i] + 0.3f * shop->grain.at[i];
        shop->tone.at[i] = 0.12f * shop->broad[0].at[i] + 0.15f * shop->fine.at[i] - 0.4f;
    }
}

static finish shape_scree(trn_workshop *shop)
{
    lay_earth(shop, 0.5f);
    trn_field_stones(&shop->height, &shop->tone, 6, (trn_stones){4200, 4.5f, 0.5f, 1});
    trn_field_stones(&shop->height, &shop->tone, 7, (trn_stones){620, 10, 0.55f, 1.5f});
    trn_field_stones(&shop->height, &shop->tone, 8, (trn_stones){55, 23, 0.55f, 2});
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        shop->height.at[i] += 0.4f * shop->fine.at[i];
    return (finish){
        {116, 111, 106}, {168, 162, 153}, {138, 124, 104}, 0.8f, 0.04f, 0.9f, 0.14f, 0.85f};
}

static finish shape_soil(trn_workshop *shop)
{
    lay_earth(shop, 1.1f);
    trn_field_stones(&shop->height, &shop->tone, 9, (trn_stones){2600, 2.6f, 0.6f, 1});
    trn_field_stones(&shop->height, &shop->tone, 10, (trn_stones){130, 7, 0.55f, 1});
    return (finish){{104, 86, 66}, {150, 135, 115}, {104, 96, 66}, 0.6f, 0.05f, 0.9f, 0.12f, 0.95f};
}

static finish shape_grass(trn_workshop *shop)
{
    trn_field_fill(&shop->height, 0);
    trn_field_fill(&shop->tone, -0.8f);
    trn_field_blades(&shop->height, &shop->tone, 11, 2300);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        shop->height.at[i] += 1.5f * shop->fine.at[i];
        shop->tone.at[i] += 0.12f * shop->fine.at[i];
    }
    return (finish){{74, 98, 44}, {140, 150, 84}, {124, 124, 72}, 0.7f, 0.03f, 0.2f, 0.11f, 0.9f};
}

static finish shape_snow(trn_workshop *shop)
{
    trn_field_blur(&shop->blurred, &shop->broad[0], &shop->scratch, 5);
    for (int32_t y = 0; y < SIDE; ++y)
        for (int32_t x = 0; x < SIDE; ++x) {
            const size_t i = trn_field_index(x, y);
            /* Wind draws the drifts out one way, and leaves them sharp crests. */
            const float drift = shop->blurred.at[trn_field_index(x + y, 2 * y - x)];
            shop->height.at[i] = 3 * shop->blurred.at[i] - 2.2f * fabsf(drift) +
                                 0.2f * shop->fine.at[i] + 0.07f * shop->grain.at[i];
            shop->tone.at[i] = 0.3f * drift;
        }
    return (finish){
        {232, 236, 243}, {244, 245, 248}, {236, 240, 246}, 1, 0.008f, 0.8f, 0.01f, 0.55f};
}

trn_material_scale trn_scale_of_material(trn_material material)
{
    static const trn_material_scale scales[TRN_MATERIAL_COUNT] = {
        [TRN_MATERIAL_OFF] = {4, 0.1f},      [TRN_MATERIAL_CUSTOM] = {4, 0.1f},
        [TRN_MATERIAL_ROCK] = {6.4f, 0.5f},  [TRN_MATERIAL_SCREE] = {3, 0.22f},
        [TRN_MATERIAL_SOIL] = {2.5f, 0.09f}, [TRN_MATERIAL_GRASS] = {2, 0.08f},
        [TRN_MATERIAL_SNOW] = {6, 0.2f},     [TRN_MATERIAL_GRAVEL] = {2, 0.07f},
        [TRN_MATERIAL_MUD] = {2.5f, 0.05f}};
    return scales[material];
}

void trn_make_material(trn_workshop *shop, trn_material material, trn_layer_pixels pixels)
{
    static finish (*const shapes[])(trn_workshop *) = {
        [TRN_MATERIAL_ROCK] = shape_rock, [TRN_MATERIAL_SCREE] = shape_scree,
        [TRN_MATERIAL_SOIL] = shape_soil, [TRN_MATERIAL_GRASS] = shape_grass,
        [TRN_MATERIAL_SNOW] = shape_snow, [TRN_MATERIAL_GRAVEL] = shape_scree,
        [TRN_MATERIAL_MUD] = shape_soil};
    const finish look = shapes[material](shop);
    trn_field_blur(&shop->blurred, &shop->height, &shop->scratch, 7);
    shop->scratch = shop->height;
    trn_field_normalise(&shop->scratch);

    for (int32_t y = 0; y < SIDE; ++y)
        for (int32_t x = 0; x < SIDE; ++x) {
            const size_t i = trn_field_index(x, y);
            uint8_t *colour = pixels.colour + 4 * i, *surface = pixels.surface + 4 * i;
            const float openness =
                saturate(1 + look.hollows * (shop->height.at[i] - shop->blurred.at[i]));
            const float tone = saturate(0.5f + 0.5f * shop->tone.at[i]);
            const float patch = 0.6f * shop->broad[1].at[i] + 0.7f * shop->fine.at[i];
            const float stain = 0.6f * saturate(patch - look.stained);
            const float brightness =
                (1 + look.grit * shop->grain.at[i]) * (0.45f + 0.55f * openness) / 255;
            for (int c = 0; c < 3; ++c) {
                const float clean = look.dark[c] + (look.light[c] - look.dark[c]) * tone;
                colour[c] = to_byte((clean + (look.stain[c] - clean) * stain) * brightness);
            }
            colour[3] = to_byte(0.5f + 0.2f * shop->scratch.at[i]);
            pack_normal_at(&shop->height, x, y, look.bump, surface);
            surface[2] = to_byte(look.roughness - 0.08f * (tone - 0.5f) + 0.1f * stain);
            surface[3] = to_byte(openness);
        }
}

void trn_make_variation(trn_workshop *shop, uint8_t *rgba)
{
    trn_field_fill(&shop->height, 0);
    trn_field_stones(&shop->height, &shop->tone, 12, (trn_stones){4200, 5, 0.9f, 0});
    trn_field_normalise(&shop->height);
    const trn_tiling_field *channels[4] = {&shop->broad[0], &shop->broad[1], &shop->height,
                                           &shop->fine};
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        for (size_t c = 0; c < 4; ++c)
            rgba[4 * i + c] = to_byte(0.5f + channels[c]->at[i] / 6);
}

static void pack_relief(trn_workshop *shop, float bump, float depth, uint8_t *rgba)
{
    trn_field_blur(&shop->blurred, &shop->height, &shop->scratch, 16);
    for (int32_t y = 0; y < SIDE; ++y)
        for (int32_t x = 0; x < SIDE; ++x) {
            const size_t i = trn_field_index(x, y);
            pack_normal_at(&shop->height, x, y, bump, rgba + 4 * i);
            rgba[4 * i + 2] = to_byte(0.5f + (shop->height.at[i] - shop->blurred.at[i]) / depth);
            rgba[4 * i + 3] = to_byte(0.5f + 0.4f * shop->tone.at[i]);
        }
}

void trn_make_hummocks(trn_workshop *shop, uint8_t *rgba)
{
    trn_field_fill(&shop->height, 0);
    trn_field_stones(&shop->height, &shop->tone, 13, (trn_stones){2600, 3.2f, 0.55f, 0.5f});
    trn_field_stones(&shop->height, &shop->tone, 14, (trn_stones){110, 7, 0.6f, 0});
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        shop->tone.at[i] = 0.45f * shop->grain.at[i] - 0.25f * shop->height.at[i];
        shop->height.at[i] += 1.3f * shop->fine.at[i] + 0.25f * shop->grain.at[i];
    }
    pack_relief(shop, 1, 12, rgba);
}

void trn_make_crags(trn_workshop *shop, uint8_t *rgba)
{
    shape_broken_stone(shop, 2.2f, 0.2f, 0.1f);
    /* Dark cracks show the relief even where the sun strikes it square. */
    trn_field_blur(&shop->blurred, &shop->height, &shop->scratch, 2);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        shop->tone.at[i] +=
            0.12f - 1.3f * saturate(1.6f * (shop->blurred.at[i] - shop->height.at[i]) - 0.1f);
    pack_relief(shop, 0.8f, 25, rgba);
}
