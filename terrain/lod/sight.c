#include "lod/sight.h"

#include <string.h>

/* Tangents of the angle to the frustum's corner. At 16:9 they are fields of view of 60 degrees,
 * and of 27, below which a lens is narrow. */
static const float surround_corner = 1.17757F, narrow_corner = 0.49F;

/* Radians: the room on every side, for a turn that has yet to begin; the most that is added ahead
 * of a turn; and how far the sight may be from where it would be aimed now. */
static const float least_room = 0.012F, greatest_lead = 0.07F, tolerance = 0.005F;
static const float lead_seconds = 0.25F, smoothing_seconds = 0.1F;
static const float least_margin = 0.5F; /* Metres. */

/* Zooming in magnifies every error at once, and easing at the usual pace would take seconds. */
static const float greatest_haste = 8, haste_seconds = 1.5F;

void trn_gaze_follow(trn_gaze *gaze, const trn_eye *eye, float seconds, bool cut)
{
    if (cut || eye->flat_radius > 0)
        *gaze = (trn_gaze){.haste = 1};
    const float zoom = gaze->focal > 0 ? eye->focal / gaze->focal : 1;
    gaze->zooming = fabsf(zoom - 1) > 0.005F;
    gaze->haste_seconds = gaze->zooming && zoom > 1 ? haste_seconds : gaze->haste_seconds - seconds;
    gaze->haste = gaze->haste_seconds > 0 ? gaze->haste * trn_maxf(zoom, 1) : 1;
    gaze->haste = trn_minf(gaze->haste, greatest_haste);

    for (int side = 0; side < 4 && gaze->focal > 0 && seconds > 0; side++) {
        const float *normal = eye->sides[side];
        const float outwards = trn_dot(normal, gaze->forward) - trn_dot(normal, eye->forward);
        const float aim = trn_minf(trn_maxf(outwards / seconds * lead_seconds, 0), greatest_lead);
        gaze->leads[side] += (aim - gaze->leads[side]) * trn_minf(seconds / smoothing_seconds, 1);
    }
    memcpy(gaze->forward, eye->forward, sizeof gaze->forward);
    gaze->focal = eye->flat_radius > 0 ? 0 : eye->focal;
}

/* It has no step at the narrowest ordinary lens, and comes to that of 60 degrees by about 17. */
static float surround_focal_for(const trn_sight *sight, const trn_gaze *gaze, const trn_eye *eye)
{
    if (eye->flat_radius > 0)
        return eye->focal;
    const float corner = tanf(eye->half_angle), share = corner / narrow_corner;
    float focal =
        eye->focal * trn_minf(trn_maxf(share * share * share, corner / surround_corner), 1);
    /* Nothing is refined all round for a lens that a zoom only passes through, and the jitter of
     * temporal antialiasing changes nothing. */
    if ((gaze->zooming && focal > sight->surround_focal) ||
        (share < 1 && fabsf(focal - sight->surround_focal) < 0.02F * focal))
        focal = sight->surround_focal;
    return focal < 0.999F * eye->focal ? focal : eye->focal;
}

/* Turns a side's normal towards the axis, which opens the frustum by `angle`. */
static void open_side(const float normal[3], const float axis[3], float angle, float opened[3])
{
    const float sine = trn_dot(normal, axis), cosine = sqrtf(trn_maxf(1 - sine * sine, 1e-6F));
    angle = trn_minf(angle, cosine);
    for (int i = 0; i < 3; i++)
        opened[i] = normal[i] * cosf(angle) + (axis[i] - sine * normal[i]) / cosine * sinf(angle);
}

static bool still_suits(const trn_sight *sight, const trn_sight *aimed)
{
    float travel[3];
    for (int axis = 0; axis < 3; axis++)
        travel[axis] = (float)(aimed->apex[axis] - sight->apex[axis]);
    bool suits = !trn_lengths_differ(sight->focal, aimed->focal) &&
                 !trn_lengths_differ(sight->surround_focal, aimed->surround_focal) &&
                 4 * trn_dot(travel, travel) <= sight->margin * sight->margin &&
                 sight->margin <= 2 * aimed->margin;
    for (int side = 0; side < 4; side++) {
        const float *a = sight->planes[side], *b = aimed->planes[side];
        const float turn[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
        suits &= trn_dot(turn, turn) < tolerance * tolerance;
    }
    return suits;
}

bool trn_sight_follow(trn_sight *sight, const trn_gaze *gaze, const trn_eye *eye, float lead)
{
    trn_sight aimed = {.margin = least_margin + lead,
                       .focal = eye->focal,
                       .surround_focal = surround_focal_for(sight, gaze, eye)};
    memcpy(aimed.apex, eye->position, sizeof aimed.apex);
    if (eye->flat_radius == 0) {
        for (int side = 0; side < 4; side++)
            open_side(eye->sides[side], eye->forward, least_room + gaze->leads[side],
                      aimed.planes[side]);
        memcpy(aimed.planes[4], eye->forward, sizeof eye->forward);
    }
    if (still_suits(sight, &aimed))
        return false;
    *sight = aimed;
    return true;
}
