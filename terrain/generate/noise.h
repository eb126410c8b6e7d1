/* Noise over an endless plane, for a short run of samples in one row.
 *
 * A position is split into cell and fraction in 64-bit integers, so the noise is as fine and as
 * varied at the far corner of the largest map as at its origin. All else is IEEE arithmetic with no
 * branch and no library maths but the square root: the loops vectorise, and a sample gets the same
 * bits in any lane. */
#ifndef TRN_GENERATE_NOISE_H
#define TRN_GENERATE_NOISE_H

#include <math.h>
#include <stdint.h>

enum {
    TRN_LANES = 16
};

/* How one axis of a noise's grid lies over the map's samples. */
typedef struct trn_noise_axis {
    uint64_t start, step; /* Cells, with 32 bits of fraction. */
    uint32_t salt;
} trn_noise_axis;

/* A row's place between two lines of the grid. */
typedef struct trn_noise_row {
    uint32_t before, after; /* The lines' hashes. */
    float fraction;
} trn_noise_row;

typedef struct trn_noise_columns {
    uint32_t before[TRN_LANES], after[TRN_LANES];
    float fraction[TRN_LANES];
} trn_noise_columns;

/* Values with their gradients. */
typedef struct trn_noise_field {
    float value[TRN_LANES], dx[TRN_LANES], dz[TRN_LANES];
} trn_noise_field;

/* Stripes: `crest` is 1 on a ridge and -1 in a furrow. `flank` is 0 on both, and reaches 1 or -1
 * between them, where `crest` falls or rises to the right of the direction given. */
typedef struct trn_stripes {
    float crest[TRN_LANES], flank[TRN_LANES];
} trn_stripes;

uint32_t trn_scramble(uint32_t bits);

trn_noise_row trn_noise_locate(const trn_noise_axis *axis, int32_t sample);

/* Adds gradient noise that stays within `amplitude` of 0. Gradients are by the metre. */
void trn_add_noise(const trn_noise_columns *restrict columns, trn_noise_row row, float amplitude,
                   float cells_per_metre, trn_noise_field *restrict sum);

/* Stripes that run along the unit vectors (along_x, along_z), `density` of them to a cell, moved
 * sideways by `shift` of their period, from -2 to 2. */
void trn_make_stripes(const trn_noise_columns *restrict columns, trn_noise_row row,
                      const float *restrict along_x, const float *restrict along_z, float density,
                      const float *restrict shift, trn_stripes *restrict stripes);

/* Compilers keep a comparison's branch, in case it traps; these have none. */
static inline float trn_positive_part(float x)
{
    return 0.5f * (x + fabsf(x));
}

static inline float trn_saturate(float x)
{
    return 1.0f - trn_positive_part(1.0f - trn_positive_part(x));
}

#endif
