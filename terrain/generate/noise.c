/* Gradient noise after Perlin, "An Image Synthesizer" (1985). Stripes after Tricard and others,
 * "Procedural Phasor Noise" (2019). */
#include "generate/noise.h"

uint32_t trn_scramble(uint32_t bits)
{
    /* The finaliser of Appleby's MurmurHash3. */
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

trn_noise_row trn_noise_locate(const trn_noise_axis *axis, int32_t sample)
{
    const uint64_t place = axis->start + axis->step * (uint64_t)sample;
    const uint32_t cell = (uint32_t)(place >> 32);
    return (trn_noise_row){.before = trn_scramble(cell + axis->salt),
                           .after = trn_scramble(cell + axis->salt + 1),
                           .fraction = (float)((uint32_t)place >> 8) * 0x1p-24f};
}

typedef struct vector {
    float x, z;
} vector;

/* Where two grid lines cross, a random vector with each part from -1 to 1. */
static inline vector corner_vector(uint32_t column_hash, uint32_t row_hash)
{
    uint32_t bits = (column_hash ^ row_hash) * 0x9e3779b1u;
    bits ^= bits >> 16;
    return (vector){(float)(int32_t)(bits >> 16) * 0x1p-15f - 1.0f,
                    (float)(int32_t)(bits & 0xffffu) * 0x1p-15f - 1.0f};
}

static inline float ease(float t)
{
    return t * t * (3.0f - 2.0f * t);
}

/* With no jump in its curvature, the noise's gradient shows no crease along the grid. */
static inline float ease_gently(float t)
{
    return t * t * t * (10.0f + t * (6.0f * t - 15.0f));
}

static inline float gentle_rate(float t)
{
    return 30.0f * t * t * (1.0f - t) * (1.0f - t);
}

static inline float mix(float a, float b, float t)
{
    return a + (b - a) * t;
}

void trn_add_noise(const trn_noise_columns *restrict columns, trn_noise_row row, float amplitude,
                   float cells_per_metre, trn_noise_field *restrict sum)
{
    const float z = row.fraction, v = ease_gently(z), dv = gentle_rate(z);
    const float steepness = amplitude * cells_per_metre;
    for (int i = 0; i < TRN_LANES; i++) {
        const float x = columns->fraction[i], u = ease_gently(x), du = gentle_rate(x);
        const vector nw = corner_vector(columns->before[i], row.before);
        const vector ne = corner_vector(columns->after[i], row.before);
        const vector sw = corner_vector(columns->before[i], row.after);
        const vector se = corner_vector(columns->after[i], row.after);
        const float a = nw.x * x + nw.z * z, b = ne.x * (x - 1.0f) + ne.z * z;
        const float c = sw.x * x + sw.z * (z - 1.0f), d = se.x * (x - 1.0f) + se.z * (z - 1.0f);
        const float north = mix(a, b, u), south = mix(c, d, u);
        sum->value[i] += amplitude * mix(north, south, v);
        sum->dx[i] += steepness *
                      (mix(mix(nw.x, ne.x, u), mix(sw.x, se.x, u), v) + du * mix(b - a, d - c, v));
        sum->dz[i] +=
            steepness * (mix(mix(nw.z, ne.z, u), mix(sw.z, se.z, u), v) + dv * (south - north));
    }
}

/* cos(2 pi turns) to within 0.02, for turns above -8. */
static inline float cosine(float turns)
{
    const float shifted = turns + 8.0f;
    const float ramp = 4.0f * fabsf(shifted - (float)(int32_t)shifted - 0.5f) - 1.0f;
    return ramp * (1.5f - 0.5f * ramp * ramp);
}

/* Adds the wave of one corner, which lies at (-x, -z). Each wave has a crest through a point near
 * its corner, so that a change of direction turns it about that point and does not smear it. */
static inline vector add_wave(vector sum, vector pivot, float x, float z, vector across,
                              float phase, float weight)
{
    const float turns = (x + 0.5f * pivot.x) * across.x + (z + 0.5f * pivot.z) * across.z + phase;
    return (vector){sum.x + weight * cosine(turns), sum.z + weight * cosine(turns - 0.25f)};
}

void trn_make_stripes(const trn_noise_columns *restrict columns, trn_noise_row row,
                      const float *restrict along_x, const float *restrict along_z, float density,
                      const float *restrict shift, trn_stripes *restrict stripes)
{
    const float z = row.fraction, v = ease(z);
    for (int i = 0; i < TRN_LANES; i++) {
        const float x = columns->fraction[i], u = ease(x);
        const vector across = {-along_z[i] * density, along_x[i] * density};
        const uint32_t west = columns->before[i], east = columns->after[i];
        vector sum = {0.0f, 0.0f};
        sum = add_wave(sum, corner_vector(west, row.before), x, z, across, shift[i],
                       (1 - u) * (1 - v));
        sum =
            add_wave(sum, corner_vector(east, row.before), x - 1, z, across, shift[i], u * (1 - v));
        sum =
            add_wave(sum, corner_vector(west, row.after), x, z - 1, across, shift[i], (1 - u) * v);
        sum = add_wave(sum, corner_vector(east, row.after), x - 1, z - 1, across, shift[i], u * v);
        /* Waves out of step cancel. Restore their height, except where next to nothing is left. */
        const float gain = 1.08f / sqrtf(sum.x * sum.x + sum.z * sum.z + 0.2f);
        stripes->crest[i] = sum.x * gain;
        stripes->flank[i] = sum.z * gain;
    }
}
