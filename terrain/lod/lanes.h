/* Four floats that go through each step together: one for each patch of a family. Compilers find
 * vector instructions for plain loops too, but culling then takes half as long again, so SSE2 is
 * spelled out. The plain loops serve other processors, and say what each function does. */
#ifndef TRN_LOD_LANES_H
#define TRN_LOD_LANES_H

#include "base/numbers.h"

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(TRN_PLAIN_LANES)
#define TRN_SSE2 1
#include <emmintrin.h>
typedef __m128 trn_lanes;
#define TRN_LANEWISE(sse2, plain) return sse2
#else
#define TRN_SSE2 0
typedef struct trn_lanes {
    float lane[4];
} trn_lanes;
#define TRN_LANEWISE(sse2, plain)                                                                  \
    trn_lanes result;                                                                              \
    for (int i = 0; i < 4; i++)                                                                    \
        result.lane[i] = (plain);                                                                  \
    return result
#endif

static inline trn_lanes trn_lanes_all(float value)
{
    TRN_LANEWISE(_mm_set1_ps(value), value);
}

static inline trn_lanes trn_lanes_load(const float values[4])
{
    TRN_LANEWISE(_mm_loadu_ps(values), values[i]);
}

/* `start`, plus `step` in the lanes where `is_stepped` is -1 and not 0. */
static inline trn_lanes trn_lanes_stepped(int32_t start, int32_t step, const int32_t is_stepped[4])
{
    TRN_LANEWISE(
        _mm_cvtepi32_ps(_mm_add_epi32(
            _mm_set1_epi32(start),
            _mm_and_si128(_mm_set1_epi32(step), _mm_loadu_si128((const void *)is_stepped)))),
        (float)(start + (step & is_stepped[i])));
}

static inline trn_lanes trn_lanes_add(trn_lanes a, trn_lanes b)
{
    TRN_LANEWISE(_mm_add_ps(a, b), a.lane[i] + b.lane[i]);
}

static inline trn_lanes trn_lanes_sub(trn_lanes a, trn_lanes b)
{
    TRN_LANEWISE(_mm_sub_ps(a, b), a.lane[i] - b.lane[i]);
}

static inline trn_lanes trn_lanes_mul(trn_lanes a, trn_lanes b)
{
    TRN_LANEWISE(_mm_mul_ps(a, b), a.lane[i] * b.lane[i]);
}

static inline trn_lanes trn_lanes_div(trn_lanes a, trn_lanes b)
{
    TRN_LANEWISE(_mm_div_ps(a, b), a.lane[i] / b.lane[i]);
}

static inline trn_lanes trn_lanes_min(trn_lanes a, trn_lanes b)
{
    TRN_LANEWISE(_mm_min_ps(a, b), trn_minf(a.lane[i], b.lane[i]));
}

static inline trn_lanes trn_lanes_max(trn_lanes a, trn_lanes b)
{
    TRN_LANEWISE(_mm_max_ps(a, b), trn_maxf(a.lane[i], b.lane[i]));
}

/* `value` where `chosen` has the lane's bit, and elsewhere 0. */
static inline trn_lanes trn_lanes_where(unsigned chosen, trn_lanes value)
{
    TRN_LANEWISE(_mm_and_ps(value, _mm_castsi128_ps(
                                       _mm_cmpgt_epi32(_mm_and_si128(_mm_set1_epi32((int)chosen),
                                                                     _mm_setr_epi32(1, 2, 4, 8)),
                                                       _mm_setzero_si128()))),
                 chosen >> i & 1 ? value.lane[i] : 0);
}

/* A bit for each lane in which `a` is less than `b`. */
static inline unsigned trn_lanes_less(trn_lanes a, trn_lanes b)
{
#if TRN_SSE2
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b));
#else
    unsigned bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= (unsigned)(a.lane[i] < b.lane[i]) << i;
    return bits;
#endif
}

static inline void trn_lanes_store(float values[4], trn_lanes a)
{
#if TRN_SSE2
    _mm_storeu_ps(values, a);
#else
    for (int i = 0; i < 4; i++)
        values[i] = a.lane[i];
#endif
}

/* Rounds towards 0. The lanes must be within the range of the result. */
static inline void trn_lanes_store_whole(int32_t values[4], trn_lanes a)
{
#if TRN_SSE2
    _mm_storeu_si128((void *)values, _mm_cvttps_epi32(a));
#else
    for (int i = 0; i < 4; i++)
        values[i] = (int32_t)a.lane[i];
#endif
}

/* `low` where `a` is NaN. */
static inline trn_lanes trn_lanes_clamp(trn_lanes a, trn_lanes low, trn_lanes high)
{
    return trn_lanes_min(trn_lanes_max(a, low), high);
}

#endif
