/* Points and directions in a generated model, whose y is up. */
#ifndef TRN_DRAW_PLANTS_BOTANY_MODEL_VECTOR_H
#define TRN_DRAW_PLANTS_BOTANY_MODEL_VECTOR_H

#include <math.h>

#include "material/tiling_field.h"

#define TRN_FULL_TURN 6.2831853f
/* Steps of this many radians spread round a circle more evenly than any others. */
#define TRN_GOLDEN_ANGLE 2.3999632f
#define TRN_XYZ_UP ((trn_xyz){0, 1, 0})

typedef struct trn_xyz {
    float x, y, z;
} trn_xyz;

static inline trn_xyz trn_xyz_of(const float parts[3])
{
    return (trn_xyz){parts[0], parts[1], parts[2]};
}

static inline void trn_xyz_store(float parts[3], trn_xyz a)
{
    parts[0] = a.x;
    parts[1] = a.y;
    parts[2] = a.z;
}

/* `from` plus `times` times `by`. */
static inline trn_xyz trn_xyz_step(trn_xyz from, trn_xyz by, float times)
{
    return (trn_xyz){from.x + by.x * times, from.y + by.y * times, from.z + by.z * times};
}

static inline trn_xyz trn_xyz_between(trn_xyz from, trn_xyz to)
{
    return trn_xyz_step(to, from, -1);
}

static inline trn_xyz trn_xyz_mix(trn_xyz from, trn_xyz to, float share)
{
    return trn_xyz_step(from, trn_xyz_between(from, to), share);
}

static inline trn_xyz trn_xyz_scale(trn_xyz a, float times)
{
    return (trn_xyz){a.x * times, a.y * times, a.z * times};
}

static inline float trn_xyz_dot(trn_xyz a, trn_xyz b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline trn_xyz trn_xyz_cross(trn_xyz a, trn_xyz b)
{
    return (trn_xyz){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float trn_xyz_length(trn_xyz a)
{
    return sqrtf(trn_xyz_dot(a, a));
}

/* Up, for a vector too short to have a direction. */
static inline trn_xyz trn_xyz_unit(trn_xyz a)
{
    const float length = trn_xyz_length(a);
    return length > 1e-9f ? trn_xyz_scale(a, 1 / length) : TRN_XYZ_UP;
}

/* The direction nearest to `a` that is at right angles to the unit vector `axis`. */
static inline trn_xyz trn_xyz_square_to(trn_xyz a, trn_xyz axis)
{
    return trn_xyz_unit(trn_xyz_step(a, axis, -trn_xyz_dot(a, axis)));
}

/* The unit vector with that bearing, in radians, and that y. */
static inline trn_xyz trn_xyz_towards(float bearing, float y)
{
    const float level = sqrtf(trn_greater(1 - y * y, 0));
    return (trn_xyz){level * cosf(bearing), y, level * sinf(bearing)};
}

/* `a`, with each part moved by up to `reach`. */
static inline trn_xyz trn_xyz_shake(trn_xyz a, float reach, uint32_t *random)
{
    a.x += reach * trn_field_random(random);
    a.y += reach * trn_field_random(random);
    a.z += reach * trn_field_random(random);
    return a;
}

#endif
