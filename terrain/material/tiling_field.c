#include "material/tiling_field.h"

#include <math.h>
#include <string.h>

enum {
    SIDE = TRN_FIELD_SIDE,
    BEVEL_REACH = 32 /* A sweep goes this far past the edge, to carry a bevel across it. */
};

trn_field_vector trn_field_random_vector(uint32_t *state, float reach_x, float reach_y)
{
    const float x = reach_x * trn_field_random(state);
    return (trn_field_vector){x, reach_y * trn_field_random(state)};
}

/* Two parabolas in place of a sine. */
static float wave(float turns)
{
    const float phase = 1 - 2 * trn_fraction(turns);
    return phase * (1 - fabsf(phase));
}

trn_field_vector trn_field_direction(float turns)
{
    const float x = wave(turns + 0.25f), y = wave(turns), length = sqrtf(x * x + y * y);
    return (trn_field_vector){x / length, y / length};
}

void trn_field_fill(trn_tiling_field *field, float value)
{
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        field->at[i] = value;
}

void trn_field_add(trn_tiling_field *to, const trn_tiling_field *from, float scale)
{
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        to->at[i] += scale * from->at[i];
}

static void shift_and_scale(trn_tiling_field *field, float zero, float scale)
{
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        field->at[i] = (field->at[i] - zero) * scale;
}

void trn_field_normalise(trn_tiling_field *field)
{
    float sums[SIDE] = {0}, squares[SIDE] = {0}, sum = 0, square = 0;
    for (size_t row = 0; row < TRN_FIELD_TEXELS; row += SIDE)
        for (size_t x = 0; x < SIDE; ++x) {
            sums[x] += field->at[row + x];
            squares[x] += field->at[row + x] * field->at[row + x];
        }
    for (size_t x = 0; x < SIDE; ++x) {
        sum += sums[x];
        square += squares[x];
    }
    const float mean = sum / TRN_FIELD_TEXELS;
    shift_and_scale(field, mean, 1 / sqrtf(square / TRN_FIELD_TEXELS - mean * mean));
}

void trn_field_temper(trn_tiling_field *field, float limit)
{
    trn_field_normalise(field);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        field->at[i] *= limit / sqrtf(limit * limit + field->at[i] * field->at[i]);
}

void trn_field_stretch(trn_tiling_field *field, float top)
{
    float lows[SIDE], highs[SIDE];
    memcpy(lows, field->at, sizeof lows);
    memcpy(highs, field->at, sizeof highs);
    for (size_t row = 0; row < TRN_FIELD_TEXELS; row += SIDE)
        for (size_t x = 0; x < SIDE; ++x) {
            lows[x] = trn_lesser(lows[x], field->at[row + x]);
            highs[x] = trn_greater(highs[x], field->at[row + x]);
        }
    for (size_t x = 1; x < SIDE; ++x) {
        lows[0] = trn_lesser(lows[0], lows[x]);
        highs[0] = trn_greater(highs[0], highs[x]);
    }
    shift_and_scale(field, lows[0], top / (highs[0] - lows[0]));
}

/* Doubles a grid by Chaikin's corner cutting, which tends to a smooth spline. */
static void subdivide(float *restrict grid, float *restrict wide, size_t side)
{
    const size_t last = side - 1, twice = 2 * side;
    for (size_t y = 0; y < side; ++y) {
        const float *row = grid + y * side;
        float *doubled = wide + y * twice;
        for (size_t x = 0; x < last; ++x) {
            doubled[2 * x + 1] = 0.75f * row[x] + 0.25f * row[x + 1];
            doubled[2 * x + 2] = 0.25f * row[x] + 0.75f * row[x + 1];
        }
        doubled[twice - 1] = 0.75f * row[last] + 0.25f * row[0];
        doubled[0] = 0.25f * row[last] + 0.75f * row[0];
    }
    for (size_t y = 0; y < twice; ++y) {
        const float *own = wide + y / 2 * twice;
        const float *other = wide + ((y / 2 + (y % 2 ? 1 : last)) & last) * twice;
        for (size_t x = 0; x < twice; ++x)
            grid[y * twice + x] = 0.75f * own[x] + 0.25f * other[x];
    }
}

void trn_field_noise(trn_tiling_field *field, trn_tiling_field *scratch, uint32_t *random,
                     trn_octaves octaves)
{
    uint32_t state = *random;
    float strength = 1;
    memset(field->at, 0, sizeof(float) * (size_t)octaves.coarsest * (size_t)octaves.coarsest);
    for (int32_t side = octaves.coarsest; side < SIDE; side *= 2) {
        if (side <= octaves.finest)
            for (int32_t i = 0; i < side * side; ++i)
                field->at[i] += strength * trn_field_random(&state);
        subdivide(field->at, scratch->at, (size_t)side);
        strength *= octaves.gain;
    }
    *random = state;
    trn_field_normalise(field);
}

void trn_field_soften(trn_tiling_field *field, trn_tiling_field *scratch, float share)
{
    const float own = 1 - 2 * share;
    for (int32_t y = 0; y < SIDE; ++y) {
        const float *above = field->at + trn_field_index(0, y - 1);
        const float *row = field->at + trn_field_index(0, y);
        const float *below = field->at + trn_field_index(0, y + 1);
        float *to = scratch->at + trn_field_index(0, y);
        for (size_t x = 0; x < SIDE; ++x)
            to[x] = own * row[x] + share * (above[x] + below[x]);
    }
    for (size_t start = 0; start < TRN_FIELD_TEXELS; start += SIDE) {
        const float *row = scratch->at + start;
        float *to = field->at + start;
        to[0] = own * row[0] + share * (row[SIDE - 1] + row[1]);
        for (size_t x = 1; x < SIDE - 1; ++x)
            to[x] = own * row[x] + share * (row[x - 1] + row[x + 1]);
        to[SIDE - 1] = own * row[SIDE - 1] + share * (row[SIDE - 2] + row[0]);
    }
}

void trn_field_level(trn_tiling_field *field, trn_tiling_field *scratch, int32_t radius,
                     float share)
{
    const float scale = share / (float)((2 * radius + 1) * (2 * radius + 1));
    float columns[SIDE] = {0};
    for (int32_t y = -radius; y <= radius; ++y)
        for (int32_t x = 0; x < SIDE; ++x)
            columns[x] += field->at[trn_field_index(x, y)];
    for (int32_t y = 0; y < SIDE; ++y) {
        float square = 0;
        for (int32_t x = -radius; x <= radius; ++x)
            square += columns[trn_field_index(x, 0)];
        for (int32_t x = 0; x < SIDE; ++x) {
            scratch->at[trn_field_index(x, y)] = square;
            square += columns[trn_field_index(x + radius + 1, 0)] -
                      columns[trn_field_index(x - radius, 0)];
        }
        const float *entering = field->at + trn_field_index(0, y + radius + 1);
        const float *leaving = field->at + trn_field_index(0, y - radius);
        for (size_t x = 0; x < SIDE; ++x)
            columns[x] += entering[x] - leaving[x];
    }
    trn_field_add(field, scratch, -scale);
}

void trn_field_bevel(trn_tiling_field *field, float slope)
{
    for (int32_t way = -1; way <= 1; way += 2) {
        for (int32_t step = 0; step < SIDE + BEVEL_REACH; ++step) {
            const float *before = field->at + trn_field_index(0, way * (step - 1));
            float *row = field->at + trn_field_index(0, way * step);
            for (size_t x = 0; x < SIDE; ++x)
                row[x] = trn_lesser(row[x], before[x] + slope);
        }
        /* Each texel waits for the one before, so a few rows go side by side. */
        for (float *rows = field->at; rows < field->at + TRN_FIELD_TEXELS;
             rows += 4 * (size_t)SIDE) {
            float before[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
            for (int32_t step = 0; step < SIDE + BEVEL_REACH; ++step)
                for (int32_t y = 0; y < 4; ++y) {
                    float *texel = rows + trn_field_index(way * step, y);
                    *texel = before[y] = trn_lesser(*texel, before[y] + slope);
                }
        }
    }
}

void trn_field_warp(trn_tiling_field *field, trn_tiling_field *scratch,
                    const trn_tiling_field *along, const trn_tiling_field *down)
{
    *scratch = *field;
    for (int32_t y = 0; y < SIDE; ++y) {
        const size_t row = trn_field_index(0, y);
        int32_t lefts[SIDE], tops[SIDE];
        float rightward[SIDE], downward[SIDE];
        for (int32_t x = 0; x < SIDE; ++x) {
            const float u = along->at[row + (size_t)x], v = down->at[row + (size_t)x];
            lefts[x] = x + trn_round_down(u);
            tops[x] = y + trn_round_down(v);
            rightward[x] = trn_fraction(u);
            downward[x] = trn_fraction(v);
        }
        for (size_t x = 0; x < SIDE; ++x) {
            const float *upper = scratch->at + trn_field_index(0, tops[x]);
            const float *lower = scratch->at + trn_field_index(0, tops[x] + 1);
            const size_t left = trn_field_index(lefts[x], 0), right = (left + 1) % SIDE;
            const float above = upper[left] + (upper[right] - upper[left]) * rightward[x];
            const float below = lower[left] + (lower[right] - lower[left]) * rightward[x];
            field->at[row + x] = above + (below - above) * downward[x];
        }
    }
}
