/* Square fields of floats that wrap at their edges: the raw stuff of the generated textures.
 *
 * Those must have the same bits on every platform, since they move the ground. So they use only
 * arithmetic and square roots, and draw at most one random number in a statement: C leaves the
 * order of calls within one open. */
#ifndef TRN_MATERIAL_TILING_FIELD_H
#define TRN_MATERIAL_TILING_FIELD_H

#include <stddef.h>
#include <stdint.h>

enum {
    TRN_FIELD_SIDE = 512,
    TRN_FIELD_TEXELS = TRN_FIELD_SIDE * TRN_FIELD_SIDE
};

typedef struct trn_tiling_field {
    float at[TRN_FIELD_TEXELS];
} trn_tiling_field;

/* In texels: along a row, and down a column. */
typedef struct trn_field_vector {
    float x, y;
} trn_field_vector;

static inline size_t trn_field_index(int32_t x, int32_t y)
{
    return (size_t)((uint32_t)y % TRN_FIELD_SIDE) * TRN_FIELD_SIDE + (uint32_t)x % TRN_FIELD_SIDE;
}

/* The texel half a repeat down a column, where a noise is as good as another noise. */
static inline size_t trn_field_opposite(size_t index)
{
    return index ^ (TRN_FIELD_TEXELS / 2);
}

/* How many texels from `x` to before `end` lie side by side in memory. */
static inline int32_t trn_field_run(int32_t x, int32_t end)
{
    const int32_t to_edge = TRN_FIELD_SIDE - (int32_t)trn_field_index(x, 0);
    return end - x < to_edge ? end - x : to_edge;
}

/* Unlike fminf, fmaxf and floorf, these let a compiler vectorise the loops that use them. */
static inline float trn_lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float trn_greater(float a, float b)
{
    return a > b ? a : b;
}

static inline int32_t trn_round_down(float value)
{
    return (int32_t)value - ((float)(int32_t)value > value);
}

static inline float trn_fraction(float value)
{
    return value - (float)trn_round_down(value);
}

static inline float trn_saturate(float value)
{
    return trn_lesser(trn_greater(value, 0), 1);
}

/* Rises smoothly from 0 to 1 as `value` does. */
static inline float trn_ease(float value)
{
    const float share = trn_saturate(value);
    return share * share * (3 - 2 * share);
}

/* The next number of a sequence, from -1 to 1. */
static inline float trn_field_random(uint32_t *state)
{
    *state += 0x9e3779b9u;
    uint32_t bits = (*state ^ (*state >> 16)) * 0x21f0aaadu;
    bits = (bits ^ (bits >> 15)) * 0x735a2d97u;
    return (float)(int32_t)(bits >> 8) * 0x1p-23f - 1;
}

static inline float trn_field_random_in(uint32_t *state, float low, float high)
{
    return low + (high - low) * (0.5f + 0.5f * trn_field_random(state));
}

/* Each part is within its `reach` of 0. */
trn_field_vector trn_field_random_vector(uint32_t *state, float reach_x, float reach_y);
/* A unit vector, about that many whole turns from the direction of a row. */
trn_field_vector trn_field_direction(float turns);

void trn_field_fill(trn_tiling_field *field, float value);
void trn_field_add(trn_tiling_field *to, const trn_tiling_field *from, float scale);
/* Shifts and scales to a mean of 0 and a standard deviation of 1. */
void trn_field_normalise(trn_tiling_field *field);
/* Shifts and scales so that the lowest is 0 and the highest is `top`. */
void trn_field_stretch(trn_tiling_field *field, float top);
/* Normalises, then draws the few extremes smoothly in to within `limit`, so that they do not take
 * most of a picture's range. */
void trn_field_temper(trn_tiling_field *field, float limit);
/* Normalised fractal noise, with octaves from `coarsest` to `finest` cells a side. Both are powers
 * of two, and at most half the side. Each octave has `gain` times the strength of the last. */
typedef struct trn_octaves {
    int32_t coarsest, finest;
    float gain;
} trn_octaves;
void trn_field_noise(trn_tiling_field *field, trn_tiling_field *scratch, uint32_t *random,
                     trn_octaves octaves);
/* Takes `share` from each of a texel's neighbours along each axis. 0.25 is the smoothest. */
void trn_field_soften(trn_tiling_field *field, trn_tiling_field *scratch, float share);
/* Takes away `share` of what varies more slowly than over `radius` texels each way. */
void trn_field_level(trn_tiling_field *field, trn_tiling_field *scratch, int32_t radius,
                     float share);
/* Cuts the top off every step that is steeper than `slope`. */
void trn_field_bevel(trn_tiling_field *field, float slope);
/* Each texel takes the value that lies `along` and `down` from it. */
void trn_field_warp(trn_tiling_field *field, trn_tiling_field *scratch,
                    const trn_tiling_field *along, const trn_tiling_field *down);

#endif
