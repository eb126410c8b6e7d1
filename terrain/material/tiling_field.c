#include "material/tiling_field.h"

#include <math.h>

enum {
    SIDE = TRN_FIELD_SIDE,
    STONE_FACES = 7,
    BLADES_IN_A_TUFT = 9
};

static const float HALF_TURN = 3.14159265f;

void trn_field_fill(trn_tiling_field *field, float value)
{
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        field->at[i] = value;
}

void trn_field_normalise(trn_tiling_field *field)
{
    double sum = 0, squares = 0;
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        sum += field->at[i];
        squares += field->at[i] * field->at[i];
    }
    const double mean = sum / TRN_FIELD_TEXELS;
    const float scale = (float)(1 / sqrt(squares / TRN_FIELD_TEXELS - mean * mean));
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        field->at[i] = (field->at[i] - (float)mean) * scale;
}

/* Doubles a grid by Chaikin's corner cutting, which tends to a smooth spline. */
static void subdivide(float *grid, float *wide, int32_t side)
{
    const int32_t last = side - 1, twice = 2 * side;
    for (int32_t y = 0; y < side; ++y) {
        const float *row = grid + y * side;
        for (int32_t x = 0; x < side; ++x) {
            wide[y * twice + 2 * x] = 0.75f * row[x] + 0.25f * row[(x + last) & last];
            wide[y * twice + 2 * x + 1] = 0.75f * row[x] + 0.25f * row[(x + 1) & last];
        }
    }
    for (int32_t y = 0; y < twice; ++y) {
        const float *own = wide + y / 2 * twice;
        const float *other = wide + ((y / 2 + (y % 2 ? 1 : last)) & last) * twice;
        for (int32_t x = 0; x < twice; ++x)
            grid[y * twice + x] = 0.75f * own[x] + 0.25f * other[x];
    }
}

void trn_field_noise(trn_tiling_field *field, trn_tiling_field *scratch, uint32_t seed,
                     int32_t cells, float gain)
{
    uint32_t state = seed * 0x632be5abu;
    float strength = 1;
    trn_field_fill(field, 0);
    for (int32_t side = cells; side < SIDE; side *= 2) {
        for (int32_t i = 0; i < side * side; ++i)
            field->at[i] += strength * trn_field_random(&state);
        subdivide(field->at, scratch->at, side);
        strength *= gain;
    }
    trn_field_normalise(field);
}

/* Blurs down the columns and transposes, so that twice makes a square blur. */
static void blur_across(trn_tiling_field *to, const trn_tiling_field *from, int32_t radius)
{
    float sums[SIDE] = {0};
    for (int32_t y = -radius; y <= radius; ++y)
        for (int32_t x = 0; x < SIDE; ++x)
            sums[x] += from->at[trn_field_index(x, y)];
    const float scale = 1 / (float)(2 * radius + 1);
    for (int32_t y = 0; y < SIDE; ++y) {
        const float *entering = from->at + trn_field_index(0, y + radius + 1);
        const float *leaving = from->at + trn_field_index(0, y - radius);
        for (int32_t x = 0; x < SIDE; ++x) {
            to->at[x * SIDE + y] = sums[x] * scale;
            sums[x] += entering[x] - leaving[x];
        }
    }
}

void trn_field_blur(trn_tiling_field *to, const trn_tiling_field *from, trn_tiling_field *scratch,
                    int32_t radius)
{
    blur_across(scratch, from, radius);
    blur_across(to, scratch, radius);
}

float trn_field_sample(const trn_tiling_field *field, float x, float y)
{
    const int32_t left = (int32_t)x - (x < 0), top = (int32_t)y - (y < 0);
    const float across = x - (float)left, down = y - (float)top;
    const float upper = field->at[trn_field_index(left, top)] * (1 - across) +
                        field->at[trn_field_index(left + 1, top)] * across;
    const float lower = field->at[trn_field_index(left, top + 1)] * (1 - across) +
                        field->at[trn_field_index(left + 1, top + 1)] * across;
    return upper + (lower - upper) * down;
}

static void keep_highest(trn_tiling_field *height, trn_tiling_field *tone, size_t index, float top,
                         float shade)
{
    if (top > height->at[index]) {
        height->at[index] = top;
        tone->at[index] = shade;
    }
}

/* A stone is the space under a few planes: a tilted top, and flanks that face all round. */
static void drop_stone(trn_tiling_field *height, trn_tiling_field *tone, uint32_t *state,
                       trn_stones stones)
{
    const int32_t centre_x = (int32_t)(trn_field_random(state) * SIDE);
    const int32_t centre_y = (int32_t)(trn_field_random(state) * SIDE);
    const float radius = stones.radius * (1 + trn_field_random(state) / 3);
    const float base = stones.lift * trn_field_random(state), shade = trn_field_random(state);
    const float turn = HALF_TURN * trn_field_random(state);

    float level[STONE_FACES], along_x[STONE_FACES], along_y[STONE_FACES];
    level[0] = radius * stones.flatness;
    along_x[0] = 0.35f * trn_field_random(state);
    along_y[0] = 0.35f * trn_field_random(state);
    for (int face = 1; face < STONE_FACES; ++face) {
        const float angle = turn + ((float)face + 0.35f * trn_field_random(state)) * 2 * HALF_TURN /
                                       (STONE_FACES - 1);
        const float steepness = 1.3f + 0.6f * trn_field_random(state);
        level[face] = steepness * radius * (0.8f + 0.25f * trn_field_random(state));
        along_x[face] = steepness * cosf(angle);
        along_y[face] = steepness * sinf(angle);
    }

    const int32_t reach = (int32_t)(1.35f * radius) + 1;
    for (int32_t y = -reach; y <= reach; ++y)
        for (int32_t x = -reach; x <= reach; ++x) {
            float top = INFINITY;
            for (int face = 0; face < STONE_FACES; ++face) {
                const float plane =
                    level[face] - along_y[face] * (float)y - along_x[face] * (float)x;
                top = plane < top ? plane : top;
            }
            if (top > 0)
                keep_highest(height, tone, trn_field_index(centre_x + x, centre_y + y), base + top,
                             shade);
        }
}

void trn_field_stones(trn_tiling_field *height, trn_tiling_field *tone, uint32_t seed,
                      trn_stones stones)
{
    uint32_t state = seed * 0x632be5abu;
    for (int32_t i = 0; i < stones.count; ++i)
        drop_stone(height, tone, &state, stones);
}

void trn_field_blades(trn_tiling_field *height, trn_tiling_field *tone, uint32_t seed,
                      int32_t tufts)
{
    uint32_t state = seed * 0x632be5abu;
    for (int32_t tuft = 0; tuft < tufts; ++tuft) {
        const float root_x = (2 + trn_field_random(&state)) * SIDE;
        const float root_y = (2 + trn_field_random(&state)) * SIDE;
        const float vigour = 1 + 0.5f * trn_field_random(&state);
        const float tuft_shade = trn_field_random(&state);
        for (int blade = 0; blade < BLADES_IN_A_TUFT; ++blade) {
            const float angle = HALF_TURN * trn_field_random(&state);
            const float bend = 0.04f * trn_field_random(&state);
            const float shade = 0.45f * tuft_shade + 0.55f * trn_field_random(&state);
            const int32_t length = (int32_t)(vigour * (19 + 8 * trn_field_random(&state)));
            float step_x = cosf(angle), step_y = sinf(angle);
            float x = root_x + 4 * trn_field_random(&state);
            float y = root_y + 4 * trn_field_random(&state);
            for (int32_t step = 0; step < length; ++step) {
                const float along = (float)step / (float)length;
                const float top = vigour * (2 + 9 * along * (1.7f - along));
                keep_highest(height, tone, trn_field_index((int32_t)x, (int32_t)y), top, shade);
                if (along < 0.75f)
                    keep_highest(height, tone,
                                 trn_field_index((int32_t)(x - step_y), (int32_t)(y + step_x)),
                                 0.8f * top, shade);
                step_x -= bend * step_y;
                step_y += bend * step_x;
                x += step_x;
                y += step_y;
            }
        }
    }
}
