/* Square fields of floats that wrap at their edges: the raw stuff of the generated textures. */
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

static inline size_t trn_field_index(int32_t x, int32_t y)
{
    return (size_t)((uint32_t)y % TRN_FIELD_SIDE) * TRN_FIELD_SIDE + (uint32_t)x % TRN_FIELD_SIDE;
}

/* The next number of a sequence, from -1 to 1. */
static inline float trn_field_random(uint32_t *state)
{
    *state += 0x9e3779b9u;
    uint32_t bits = (*state ^ (*state >> 16)) * 0x21f0aaadu;
    bits = (bits ^ (bits >> 15)) * 0x735a2d97u;
    return (float)(int32_t)(bits >> 8) * 0x1p-23f - 1;
}

void trn_field_fill(trn_tiling_field *field, float value);
/* Shifts and scales to a mean of 0 and a standard deviation of 1. */
void trn_field_normalise(trn_tiling_field *field);
/* Normalised fractal noise that starts from `cells` a side, a power of two. Each finer octave has
 * `gain` times the strength of the last. */
void trn_field_noise(trn_tiling_field *field, trn_tiling_field *scratch, uint32_t seed,
                     int32_t cells, float gain);
/* The mean of the square that reaches `radius` texels each way. */
void trn_field_blur(trn_tiling_field *to, const trn_tiling_field *from, trn_tiling_field *scratch,
                    int32_t radius);
/* Bilinear. */
float trn_field_sample(const trn_tiling_field *field, float x, float y);

/* Lengths and heights are in texels. */
typedef struct trn_stones {
    int32_t count;
    float radius;   /* Each is within a third of this. */
    float flatness; /* The height of a stone's top over its radius. */
    float lift;     /* Stones lie up to this far above or below 0. */
} trn_stones;

/* Scatter shapes. Where one is highest it sets the height, and its own tone from -1 to 1. */
void trn_field_stones(trn_tiling_field *height, trn_tiling_field *tone, uint32_t seed,
                      trn_stones stones);
void trn_field_blades(trn_tiling_field *height, trn_tiling_field *tone, uint32_t seed,
                      int32_t tufts);

#endif
