/* Turns a shape's heights and tones into pictures. */
#include "material/generated_materials.h"

#include <math.h>

#include "material/shapes/material_shapes.h"

enum {
    SIDE = TRN_FIELD_SIDE,
    MARGIN = 32 /* The farthest that a texel looks for what shades it. */
};

struct trn_workshop {
    trn_canvas canvas;
    /* The finished heights in texels. Each row goes on round its ends, for loops with no wrap. */
    float heights[SIDE][MARGIN + SIDE + MARGIN];
};

typedef struct material_recipe {
    trn_material_scale scale;
    void (*shape)(trn_canvas *canvas);
    float first[3], second[3], filler[3]; /* sRGB. */
    float contrast;                       /* The brightness gained at a tone of 1. */
    float grit;                           /* The same, at random from texel to texel. */
    float roughness, filler_roughness;
} material_recipe;

static const material_recipe recipes[TRN_MATERIAL_COUNT] = {
    [TRN_MATERIAL_OFF] = {.scale = {4, 0.1f}},
    [TRN_MATERIAL_CUSTOM] = {.scale = {4, 0.1f}},
    [TRN_MATERIAL_ROCK] = {{6.4f, 0.5f},
                           trn_shape_rock,
                           {122, 121, 120},
                           {140, 128, 112},
                           {158, 160, 138},
                           0.27f,
                           0.1f,
                           0.75f,
                           0.95f},
    [TRN_MATERIAL_SCREE] = {{3, 0.22f},
                            trn_shape_scree,
                            {140, 137, 133},
                            {150, 137, 120},
                            {118, 107, 93},
                            0.22f,
                            0.09f,
                            0.8f,
                            0.95f},
    [TRN_MATERIAL_SOIL] = {{2.5f, 0.09f},
                           trn_shape_soil,
                           {121, 112, 101},
                           {134, 112, 88},
                           {114, 96, 75},
                           0.22f,
                           0.09f,
                           0.8f,
                           0.97f},
    [TRN_MATERIAL_GRASS] = {{2, 0.08f},
                            trn_shape_grass,
                            {92, 114, 54},
                            {160, 150, 92},
                            {78, 72, 46},
                            0.3f,
                            0.04f,
                            0.8f,
                            0.97f},
    [TRN_MATERIAL_SNOW] = {{6, 0.2f},
                           trn_shape_snow,
                           {239, 241, 246},
                           {235, 239, 245},
                           {0, 0, 0},
                           0.015f,
                           0.012f,
                           0.55f,
                           0.55f},
    [TRN_MATERIAL_GRAVEL] = {{2, 0.07f},
                             trn_shape_gravel,
                             {130, 131, 132},
                             {156, 133, 108},
                             {112, 102, 88},
                             0.33f,
                             0.06f,
                             0.62f,
                             0.95f},
    [TRN_MATERIAL_MUD] = {{2.5f, 0.05f},
                          trn_shape_mud,
                          {156, 136, 112},
                          {162, 138, 108},
                          {112, 93, 74},
                          0.16f,
                          0.035f,
                          0.88f,
                          0.97f},
};

static const trn_material_scale CRAGS_SCALE = {51.2f, 3.5f};

trn_material_scale trn_scale_of_material(trn_material material)
{
    return recipes[material].scale;
}

trn_workshop *trn_workshop_create(const trn_host *host, terrain_error *error)
{
    return TRN_RESERVE(host, trn_workshop, 1, error);
}

static float relief_in_texels(trn_material_scale scale)
{
    return scale.relief / scale.size * SIDE;
}

/* One row of an RGBA picture, with each channel from 0 to 1. */
typedef struct picture_row {
    float channels[4][SIDE];
} picture_row;

static uint8_t to_byte(float value)
{
    return (uint8_t)(trn_saturate(value) * 255 + 0.5f);
}

static void pack_row(const picture_row *restrict row, int32_t y, uint8_t *restrict rgba)
{
    uint8_t bytes[4][SIDE];
    for (size_t c = 0; c < 4; ++c)
        for (size_t x = 0; x < SIDE; ++x)
            bytes[c][x] = (uint8_t)(int32_t)(row->channels[c][x] * 255 + 0.5f);
    rgba += 4 * trn_field_index(0, y);
    for (size_t x = 0; x < SIDE; ++x)
        for (size_t c = 0; c < 4; ++c)
            rgba[4 * x + c] = bytes[c][x];
}

static trn_field_vector coded_normal(float rise_x, float rise_y)
{
    const float scale = 0.5f / sqrtf(1 + rise_x * rise_x + rise_y * rise_y);
    return (trn_field_vector){0.5f - rise_x * scale, 0.5f - rise_y * scale};
}

void trn_pack_normal(float rise_x, float rise_y, uint8_t normal[2])
{
    const trn_field_vector coded = coded_normal(rise_x, rise_y);
    normal[0] = to_byte(coded.x);
    normal[1] = to_byte(coded.y);
}

static void keep_heights(trn_workshop *shop)
{
    for (int32_t y = 0; y < SIDE; ++y) {
        const float *row = shop->canvas.height.at + trn_field_index(0, y);
        memcpy(shop->heights[y], row + SIDE - MARGIN, MARGIN * sizeof *row);
        memcpy(shop->heights[y] + MARGIN, row, SIDE * sizeof *row);
        memcpy(shop->heights[y] + MARGIN + SIDE, row, MARGIN * sizeof *row);
    }
}

/* Softening takes the stairs out of slanting edges. */
static void finish_heights(trn_workshop *shop, float relief)
{
    trn_field_soften(&shop->canvas.height, &shop->canvas.scratch, 0.17f);
    trn_field_stretch(&shop->canvas.height, relief);
    keep_heights(shop);
}

static const float *heights_from(const trn_workshop *shop, int32_t x, int32_t y)
{
    return shop->heights[(y + SIDE) % SIDE] + MARGIN + x;
}

/* Fills the first two channels. */
static void find_normals(const trn_workshop *shop, int32_t y, picture_row *restrict row)
{
    const float *left = heights_from(shop, -1, y), *right = heights_from(shop, 1, y);
    const float *above = heights_from(shop, 0, y - 1), *below = heights_from(shop, 0, y + 1);
    for (size_t x = 0; x < SIDE; ++x) {
        const trn_field_vector normal =
            coded_normal(0.5f * (right[x] - left[x]), 0.5f * (below[x] - above[x]));
        row->channels[0][x] = normal.x;
        row->channels[1][x] = normal.y;
    }
}

/* Ambient occlusion from the horizons along four lines through each texel. A horizon at slope t
 * leaves 1 / (1 + t^2) of the sky's light. The slopes of a line's two ends are added first, so that
 * a bare incline does not shade itself: its normal accounts for that. Halving their square lies
 * between what is right for a wall at one end and for walls at both. */
static void find_openness(const trn_workshop *shop, int32_t y, float *restrict openness)
{
    enum {
        LINES = 4,
        STEPS = 4
    };
    static const int32_t steps[LINES][STEPS][2] = {{{2, 0}, {5, 1}, {11, -2}, {24, 5}},
                                                   {{0, 2}, {-1, 5}, {2, 11}, {-5, 24}},
                                                   {{2, 2}, {4, 6}, {12, 9}, {18, 25}},
                                                   {{-2, 2}, {-6, 4}, {-9, 12}, {-25, 18}}};
    const float *own = heights_from(shop, 0, y);
    memset(openness, 0, SIDE * sizeof *openness);
    for (size_t line = 0; line < LINES; ++line) {
        const float *ahead[STEPS], *behind[STEPS];
        float per_distance[STEPS];
        for (size_t i = 0; i < STEPS; ++i) {
            const int32_t along = steps[line][i][0], down = steps[line][i][1];
            ahead[i] = heights_from(shop, along, y + down);
            behind[i] = heights_from(shop, -along, y - down);
            per_distance[i] = 1 / sqrtf((float)(along * along + down * down));
        }
        for (size_t x = 0; x < SIDE; ++x) {
            float slope = 0;
            for (size_t i = 0; i < STEPS; ++i)
                slope =
                    trn_greater(slope, (ahead[i][x] + behind[i][x] - 2 * own[x]) * per_distance[i]);
            openness[x] += (1.0f / LINES) / (1 + 0.5f * slope * slope);
        }
    }
}

/* Fills the first three channels. */
static void mix_colours(trn_canvas *canvas, const material_recipe *recipe, int32_t y,
                        picture_row *restrict row)
{
    const size_t start = trn_field_index(0, y);
    const float *tone = canvas->tone.at + start, *tint = canvas->tint.at + start;
    const float *filler = canvas->filler.at + start;
    float brightness[SIDE];
    uint32_t random = canvas->random;
    for (size_t x = 0; x < SIDE; ++x)
        brightness[x] =
            (1 + recipe->contrast * tone[x] + recipe->grit * trn_field_random(&random)) *
            (1.0f / 255);
    canvas->random = random;
    for (size_t c = 0; c < 3; ++c)
        for (size_t x = 0; x < SIDE; ++x) {
            const float piece = recipe->first[c] + (recipe->second[c] - recipe->first[c]) * tint[x];
            row->channels[c][x] =
                trn_lesser((piece + (recipe->filler[c] - piece) * filler[x]) * brightness[x], 1);
        }
}

void trn_make_material(trn_workshop *shop, trn_material material, trn_layer_pixels pixels)
{
    const material_recipe *recipe = &recipes[material];
    const float relief = relief_in_texels(recipe->scale), per_relief = 1 / relief;
    const float rougher = recipe->filler_roughness - recipe->roughness;
    trn_canvas *canvas = &shop->canvas;
    recipe->shape(canvas);
    finish_heights(shop, relief);
    for (int32_t y = 0; y < SIDE; ++y) {
        const size_t start = trn_field_index(0, y);
        picture_row colour, surface;
        mix_colours(canvas, recipe, y, &colour);
        find_normals(shop, y, &surface);
        find_openness(shop, y, surface.channels[3]);
        for (size_t x = 0; x < SIDE; ++x) {
            colour.channels[3][x] = canvas->height.at[start + x] * per_relief;
            surface.channels[2][x] =
                trn_lesser(recipe->roughness + rougher * canvas->filler.at[start + x] +
                               0.05f * canvas->tone.at[start + x],
                           1);
        }
        pack_row(&colour, y, pixels.colour);
        pack_row(&surface, y, pixels.surface);
    }
}

/* Heights from `lowest` up, over `relief`, go from black to white. */
static void pack_relief(trn_workshop *shop, float lowest, float relief, uint8_t *rgba)
{
    trn_canvas *canvas = &shop->canvas;
    trn_field_normalise(&canvas->tone);
    for (int32_t y = 0; y < SIDE; ++y) {
        const size_t start = trn_field_index(0, y);
        picture_row row;
        find_normals(shop, y, &row);
        for (size_t x = 0; x < SIDE; ++x) {
            row.channels[2][x] = trn_saturate((canvas->height.at[start + x] - lowest) / relief);
            row.channels[3][x] = trn_saturate(0.5f + 0.205f * canvas->tone.at[start + x]);
        }
        pack_row(&row, y, rgba);
    }
}

void trn_make_hummocks(trn_workshop *shop, uint8_t *rgba)
{
    trn_shape_hummocks(&shop->canvas);
    keep_heights(shop);
    pack_relief(shop, -6, 12, rgba);
}

void trn_make_crags(trn_workshop *shop, uint8_t *rgba)
{
    trn_shape_crags(&shop->canvas);
    finish_heights(shop, relief_in_texels(CRAGS_SCALE));
    pack_relief(shop, 0, relief_in_texels(CRAGS_SCALE), rgba);
}
