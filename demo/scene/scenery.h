/* The part of the scene that the library draws: the ground and its plants. It knows no graphics
 * API. */
#ifndef DEMO_SCENE_SCENERY_H
#define DEMO_SCENE_SCENERY_H

#include "scene/kind_models.h"
#include "scene/land.h"
#include "scene/scene_frame.h"

/* The renderer owns the view and the plants, so there is nothing to destroy. */
typedef struct scenery {
    scene_land land;
    terrain_view *view;
    terrain_plants *plants;
    scene_models models;
    double near_plane, seconds; /* Of the last update, and of the next. */
} scenery;

bool scenery_create(scenery *self, terrain_world *world, terrain_renderer *renderer,
                    terrain_error *error);
bool scenery_configure(scenery *self, const terrain_settings *settings, terrain_error *error);
/* Aims the camera, whose depth convention is already set, and updates for it. */
bool scenery_update(scenery *self, const scene_frame *frame, terrain_camera *camera,
                    terrain_error *error);
bool scenery_draw(scenery *self, const terrain_pass *pass, terrain_error *error);

static inline terrain_wait scene_frame_wait(const scene_frame *frame)
{
    return frame->update_flags & TERRAIN_UPDATE_SETTLE ? TERRAIN_WAIT : TERRAIN_NO_WAIT;
}

#endif
