#include "lod/eye.h"

#include <string.h>

static const float cone_margin = 0.14F; /* Radians: 8 degrees. */
static const float right_angle = 1.5707963F;

bool trn_cone_follow(trn_cone *cone, const trn_eye *eye, bool always)
{
    trn_cone aimed = {{0, 0, 0}, 0, 0}; /* With no angle, nothing lies outside. */
    if (eye->flat_radius == 0) {
        const float angle = trn_minf(eye->half_angle + cone_margin, right_angle);
        memcpy(aimed.axis, eye->forward, sizeof aimed.axis);
        aimed.sine = sinf(angle);
        aimed.cosine = cosf(angle);
    }
    const float least_alignment = always ? 0.999999F : cosf(cone_margin);
    const bool turned = eye->flat_radius == 0 && trn_dot(cone->axis, aimed.axis) < least_alignment;
    /* Loose enough to pass over the jitter of temporal antialiasing. */
    if (!turned && fabsf(aimed.cosine - cone->cosine) + fabsf(aimed.sine - cone->sine) < 0.004F)
        return false;
    *cone = aimed;
    return true;
}

bool trn_eye_metric_differs(const trn_eye *a, const trn_eye *b)
{
    return trn_lengths_differ(a->flat_radius, b->flat_radius) ||
           (a->flat_radius > 0 && trn_dot(a->forward, b->forward) < 0.9999995F);
}

double trn_eye_travel(const trn_eye *from, const trn_eye *to)
{
    return hypot(hypot(to->position[0] - from->position[0], to->position[2] - from->position[2]),
                 to->position[1] - from->position[1]);
}
