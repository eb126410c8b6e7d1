/* Where the eye looks, and is about to look.
 *
 * Through any lens, what lies in the sight is refined and loaded first. Through a narrow one, only
 * that gets the lens's own detail, and the surround gets that of a lens of 60 degrees. */
#ifndef TRN_LOD_SIGHT_H
#define TRN_LOD_SIGHT_H

#include "lod/eye.h"

/* The frustum, widened. It stays where it is on the map until it is aimed anew. Zeroed, it holds
 * everything. */
typedef struct trn_sight {
    double apex[3];
    float planes[5][3];          /* Inward normals: the four sides, and the axis. */
    float margin;                /* Metres outside them that still count. */
    float focal, surround_focal; /* As trn_eye.focal. They are equal but for a narrow lens. */
} trn_sight;

/* How the eye has been turning and zooming. It starts zeroed. */
typedef struct trn_gaze {
    float forward[3], focal;
    float leads[4]; /* Radians by which each side of the sight runs ahead. */
    float haste;    /* How many times faster than usual the mesh eases, after zooming in. */
    float haste_seconds;
    bool zooming;
} trn_gaze;

typedef enum trn_sighting {
    TRN_OUTSIDE,
    TRN_PARTLY_INSIDE,
    TRN_INSIDE
} trn_sighting;

static inline bool trn_sight_is_narrow(const trn_sight *sight)
{
    return sight->surround_focal < sight->focal;
}

/* The box is an offset from the point `from`. It counts as larger than it is: the larger a patch,
 * the more splits it has to make before the eye arrives. */
static inline trn_sighting trn_sight_overlap(const trn_sight *sight, const double from[3],
                                             const trn_box *box)
{
    float centre[3];
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = box->centre[axis] + (float)(from[axis] - sight->apex[axis]);
    trn_sighting overlap = TRN_INSIDE;
    for (int i = 0; i < 5; i++) {
        const float depth = trn_dot(sight->planes[i], centre) + sight->margin;
        const float reach = 1.6F * trn_box_reach(box, sight->planes[i]);
        if (depth < -reach)
            return TRN_OUTSIDE;
        overlap = depth < reach ? TRN_PARTLY_INSIDE : overlap;
    }
    return overlap;
}

/* The focal length for which a box, as an offset from `from`, gets its detail. */
static inline float trn_sight_focal_at(const trn_sight *sight, const double from[3],
                                       const trn_box *box)
{
    return trn_sight_is_narrow(sight) && trn_sight_overlap(sight, from, box) == TRN_OUTSIDE
               ? sight->surround_focal
               : sight->focal;
}

/* Notes one frame's turn and zoom. After a cut, the frames before count for nothing. */
void trn_gaze_follow(trn_gaze *gaze, const trn_eye *eye, float seconds, bool cut);

/* Aims the sight anew if it no longer suits the eye, and then returns true. `lead` is the metres
 * that the eye is about to travel. A zeroed sight suits no eye. */
bool trn_sight_follow(trn_sight *sight, const trn_gaze *gaze, const trn_eye *eye, float lead);

#endif
