/* The eye as level of detail sees it, in the map's axes. */
#ifndef TRN_LOD_EYE_H
#define TRN_LOD_EYE_H

#include <math.h>
#include <stdbool.h>

#include "base/numbers.h"

/* Holds the frustum with room to spare, so that small turns leave it as it is. */
typedef struct trn_cone {
    float axis[3];
    float sine, cosine; /* Of its half angle. */
} trn_cone;

typedef struct trn_eye {
    double position[3];
    float forward[3];
    float focal;      /* Pixels that one metre spans at a distance of one metre. */
    float half_angle; /* To the frustum's corner. */
    /* Half the diagonal of an orthographic view, in metres; 0 in perspective. Ground counts as
     * that far away, or as far as it is from the view's axis. */
    float flat_radius;
    float range;       /* To the far plane's corner, in perspective. It may be infinite. */
    float sides[4][3]; /* The inward normals of the frustum's sides, in perspective. */
} trn_eye;

/* A box, as an offset from the eye and half its size. */
typedef struct trn_box {
    float centre[3], half[3];
} trn_box;

static inline float trn_dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* How far the box reaches from its centre along a direction. */
static inline float trn_box_reach(const trn_box *box, const float direction[3])
{
    return fabsf(direction[0]) * box->half[0] + fabsf(direction[1]) * box->half[1] +
           fabsf(direction[2]) * box->half[2];
}

/* By more than the rounding in a host's matrices. */
static inline bool trn_lengths_differ(float a, float b)
{
    return fabsf(a - b) > 1e-5F * trn_maxf(a, b);
}

static inline float trn_distance_from_axis(const float axis[3], const float point[3])
{
    const float along = trn_dot(axis, point);
    const float across[3] = {point[0] - along * axis[0], point[1] - along * axis[1],
                             point[2] - along * axis[2]};
    return sqrtf(trn_dot(across, across));
}

/* To the box's nearest point. */
static inline float trn_eye_distance(const trn_eye *eye, const trn_box *box)
{
    if (eye->flat_radius > 0) {
        const float radius = sqrtf(trn_dot(box->half, box->half));
        return trn_maxf(trn_distance_from_axis(eye->forward, box->centre) - radius,
                        eye->flat_radius);
    }
    const float gap[3] = {trn_maxf(fabsf(box->centre[0]) - box->half[0], 0),
                          trn_maxf(fabsf(box->centre[1]) - box->half[1], 0),
                          trn_maxf(fabsf(box->centre[2]) - box->half[2], 0)};
    return sqrtf(trn_dot(gap, gap));
}

/* How far the box lies outside the cone at least; 0 if they may meet. */
static inline float trn_cone_gap(const trn_cone *cone, const trn_box *box)
{
    const float gap = trn_distance_from_axis(cone->axis, box->centre) * cone->cosine -
                      trn_dot(cone->axis, box->centre) * cone->sine;
    return trn_maxf(gap - sqrtf(trn_dot(box->half, box->half)), 0);
}

/* Aims the cone anew if the frustum has left it, or if `always`. True if it has changed. */
bool trn_cone_follow(trn_cone *cone, const trn_eye *eye, bool always);

/* Whether they count distances differently from the same place, as orthographic eyes may. */
bool trn_eye_metric_differs(const trn_eye *a, const trn_eye *b);
double trn_eye_travel(const trn_eye *from, const trn_eye *to);

#endif
