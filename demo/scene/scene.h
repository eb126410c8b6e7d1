/* The picture that the viewer and terrain-tool both draw: ground, shadows, sky, sea and plants.
 * It uses only terrain's public interface, and needs the programs' own OpenGL loader ready. */
#ifndef DEMO_SCENE_SCENE_H
#define DEMO_SCENE_SCENE_H

#include <terrain/terrain.h>

#include "scene/land.h"
#include "scene/scene_frame.h"

typedef struct scene scene;

/* The world must outlive the scene. The settings need the section of scene_settings_add. */
scene *scene_create(terrain_world *world, const terrain_settings *settings,
                    terrain_gl_loader get_proc_address, terrain_error *error);
void scene_destroy(scene *self);

/* Applies settings to the scene and to its world. Cheap if little has changed. */
bool scene_configure(scene *self, const terrain_settings *settings, terrain_error *error);
bool scene_draw(scene *self, const scene_frame *frame, terrain_error *error);

terrain_renderer *scene_renderer(const scene *self);
const scene_land *scene_get_land(const scene *self);
/* For statistics and capture. */
terrain_view *scene_view(const scene *self);
terrain_plants *scene_plants(const scene *self);
/* GPU time of the latest whole frame to have finished; after glFinish, that is the last one. */
double scene_gpu_ms(scene *self);

#endif
