/* The rock is a ridged multifractal of gradient noise, after Perlin and Musgrave. */
#include "stream/detail_picture.h"

#include <math.h>

enum {
    MAX_SIDE = 2048,
    ROCK_SIDE = 256,
    COARSEST_PERIOD = 3,
    FINEST_PERIOD = 65
};

static void centre_and_measure(trn_detail_picture *picture)
{
    const int32_t side = picture->side, mask = side - 1;
    float *values = picture->values;
    double sum = 0;
    for (int32_t i = 0; i < side * side; i++)
        sum += values[i];
    const float mean = (float)(sum / (side * side));
    for (int32_t i = 0; i < side * side; i++)
        values[i] -= mean;

    picture->low = picture->high = picture->steepest = 0;
    for (int32_t j = 0; j < side; j++)
        for (int32_t i = 0; i < side; i++) {
            const float value = values[j * side + i];
            const float east = fabsf(values[j * side + ((i + 1) & mask)] - value);
            const float south = fabsf(values[((j + 1) & mask) * side + i] - value);
            const float step = east > south ? east : south;
            picture->low = value < picture->low ? value : picture->low;
            picture->high = value > picture->high ? value : picture->high;
            picture->steepest = step > picture->steepest ? step : picture->steepest;
        }
}

static bool reserve(trn_detail_picture *picture, const trn_host *host, int32_t side,
                    terrain_error *error)
{
    picture->side = side;
    picture->values = TRN_RESERVE(host, float, (size_t)side *(size_t)side, error);
    return picture->values != NULL;
}

bool trn_detail_picture_copy(trn_detail_picture *picture, const trn_host *host,
                             const float *heights, int32_t side, terrain_error *error)
{
    if (side < 2 || side > MAX_SIDE || (side & (side - 1)) != 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A detail picture's side must be a power of two from 2 to %d, not %d.",
                        MAX_SIDE, (int)side);
    for (int32_t i = 0; i < side * side; i++)
        if (!(heights[i] >= 0 && heights[i] <= 1))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "The detail picture's value at column %d, row %d is not from 0 to 1.",
                            (int)(i % side), (int)(i / side));
    if (!reserve(picture, host, side, error))
        return false;
    memcpy(picture->values, heights, (size_t)side * (size_t)side * sizeof(float));
    centre_and_measure(picture);
    return true;
}

static float ease(float t)
{
    return t * t * (3 - 2 * t);
}

/* Along a row of texels, what one column of the noise's lattice gives: level + rate * offset. */
typedef struct noise_ramp {
    float level, rate;
} noise_ramp;

/* For an index below twice the period. */
static uint32_t wrap(uint32_t index, uint32_t period)
{
    return index < period ? index : index - period;
}

static float signed_byte(uint32_t bits)
{
    return (float)(bits & 255) / 127.5F - 1;
}

/* A plane at a lattice point, tilted and raised at random, and cut at `z` from it. Were it not
 * raised, there would be a crest at every lattice point, and the rock would show a grid. */
static noise_ramp tilt(uint32_t column, uint32_t row, uint32_t period, float z)
{
    uint32_t bits =
        wrap(column, period) * 0x8DA6B343U + wrap(row, period) * 0xD8163841U + period * 0xCB1AB31FU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13) * 0x297A2D39U;
    return (noise_ramp){z * signed_byte(bits >> 16) + 0.3F * signed_byte(bits >> 8),
                        signed_byte(bits >> 24)};
}

/* One row of noise that has `period` lattice cells across the picture, and so tiles. */
static void noise_row(int32_t texel_row, uint32_t period, float shift, float noise[ROCK_SIDE])
{
    const float step = (float)period / ROCK_SIDE, z = (float)texel_row * step + 1.7F * shift;
    const uint32_t row = (uint32_t)z;
    const float v = z - (float)row, blend = ease(v);
    noise_ramp ramps[FINEST_PERIOD + 2];
    for (uint32_t i = 0; i < period + 2; i++) {
        const noise_ramp a = tilt(i, row, period, v), b = tilt(i, row + 1, period, v - 1);
        ramps[i] =
            (noise_ramp){a.level + (b.level - a.level) * blend, a.rate + (b.rate - a.rate) * blend};
    }
    for (int32_t i = 0; i < ROCK_SIDE; i++) {
        const float x = (float)i * step + shift, u = x - (float)(int32_t)x;
        const noise_ramp *west = &ramps[(int32_t)x];
        const float a = west[0].level + west[0].rate * u,
                    b = west[1].level + west[1].rate * (u - 1);
        noise[i] = a + (b - a) * ease(u);
    }
}

/* Each octave is strongest on the crests of the one before, which leaves the hollows smooth. */
static void rock_row(int32_t row, float *restrict sums)
{
    float noise[ROCK_SIDE], weights[ROCK_SIDE];
    for (int32_t i = 0; i < ROCK_SIDE; i++) {
        sums[i] = 0;
        weights[i] = 1;
    }
    float amplitude = 1;
    for (uint32_t period = COARSEST_PERIOD; period <= FINEST_PERIOD; period = period * 2 - 1) {
        /* Shifted, so that the octaves' lattices do not line up. */
        noise_row(row, period, 0.9F * amplitude, noise);
        for (int32_t i = 0; i < ROCK_SIDE; i++) {
            const float crest = 1 - 1.2F * fabsf(noise[i]);
            sums[i] += amplitude * weights[i] * crest * crest;
            weights[i] = 0.35F + 0.65F * crest * crest;
        }
        amplitude *= 0.58F;
    }
}

bool trn_detail_picture_make_rock(trn_detail_picture *picture, const trn_host *host,
                                  terrain_error *error)
{
    if (!reserve(picture, host, ROCK_SIDE, error))
        return false;
    float *values = picture->values;
    float low = INFINITY, high = -INFINITY;
    for (int32_t j = 0; j < ROCK_SIDE; j++)
        rock_row(j, values + j * ROCK_SIDE);
    for (int32_t i = 0; i < ROCK_SIDE * ROCK_SIDE; i++) {
        low = values[i] < low ? values[i] : low;
        high = values[i] > high ? values[i] : high;
    }
    for (int32_t i = 0; i < ROCK_SIDE * ROCK_SIDE; i++)
        values[i] = (values[i] - low) / (high - low);
    centre_and_measure(picture);
    return true;
}
