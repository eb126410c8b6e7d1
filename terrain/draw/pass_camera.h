/* The host's camera, brought into the map's axes. Doubles throughout: a far plane is the small
 * difference of two rows, and floats would lose it. */
#ifndef TRN_DRAW_PASS_CAMERA_H
#define TRN_DRAW_PASS_CAMERA_H

#include <terrain/render.h>

#include "lod/select.h"

typedef struct trn_camera {
    double eye[3];
    double clip[4][4]; /* Rows, for offsets from the eye. */
    trn_eye lod;
    int32_t width, height;
    bool zero_to_one, reversed;
    bool mirrored; /* Front faces are clockwise on screen. */
} trn_camera;

bool trn_camera_take(trn_camera *camera, const terrain_camera *given,
                     const terrain_placement *placement, terrain_error *error);
bool trn_cameras_agree(const trn_camera *a, const trn_camera *b);

/* Column-major, for offsets from `anchor`. Everything is drawn nearer the eye by `lift` pixels'
 * worth of its distance. */
void trn_camera_matrix(const trn_camera *camera, const double anchor[3], double lift,
                       float matrix[16]);

/* Leaves out the near and far planes unless `clips_depth`. */
void trn_camera_frustum(const trn_camera *camera, bool clips_depth, trn_frustum *frustum);

#endif
