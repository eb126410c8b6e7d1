#include "scene/scenery.h"

#include <math.h>

#include "scene/scene_settings.h"

bool scenery_create(scenery *self, terrain_world *world, terrain_renderer *renderer,
                    terrain_error *error)
{
    *self = (scenery){.land.world = world, .view = terrain_view_create(renderer, error)};
    self->plants = self->view ? terrain_plants_create(renderer, error) : NULL;
    return self->plants != NULL;
}

bool scenery_configure(scenery *self, const terrain_settings *settings, terrain_error *error)
{
    terrain_world *world = self->land.world;
    return scene_models_update(&self->models, self->plants, settings, error) &&
           scene_configure_world(world, settings, error) &&
           scene_land_measure(&self->land, world, settings, error);
}

bool scenery_update(scenery *self, const scene_frame *frame, terrain_camera *camera,
                    terrain_error *error)
{
    self->near_plane = scene_land_near_plane(&self->land, frame->eye, scene_frame_wait(frame),
                                             camera->reversed_depth);
    camera->width = frame->width;
    camera->height = frame->height;
    terrain_camera_look_at(camera, frame->eye, frame->target, NULL, frame->field_of_view,
                           self->near_plane, INFINITY);
    const terrain_plants_frame growth = {
        .size = sizeof growth, .seconds = self->seconds, .flags = frame->update_flags};
    self->seconds += frame->elapsed;
    return terrain_view_update(self->view, camera, frame->elapsed, frame->update_flags, error) &&
           terrain_plants_update(self->plants, self->view, &growth, error);
}

bool scenery_draw(scenery *self, const terrain_pass *pass, terrain_error *error)
{
    return terrain_plants_draw(self->plants, self->view, pass, error) &&
           terrain_view_draw(self->view, pass, error);
}
