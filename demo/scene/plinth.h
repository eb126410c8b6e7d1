/* Gives the map sides, and a floor to stand on. What a void lets one see is striped. */
#ifndef DEMO_SCENE_PLINTH_H
#define DEMO_SCENE_PLINTH_H

#include "gl/loader.h"
#include "scene/land.h"

typedef struct plinth {
    GLuint program, vertex_array, buffer;
    terrain_shading *underside; /* It goes with its renderer. */
} plinth;

/* What the plinth needs to match the ground. */
typedef struct scene_stage {
    const terrain_camera *camera;
    const terrain_light *light;
    const scene_land *land;
    const double *eye;
    terrain_wait wait;
    bool linear; /* Colours are linear light, and else sRGB. */
    bool has_sea;
} scene_stage;

/* `self` starts zeroed, and makes what it needs when it first draws. */
void plinth_destroy(plinth *self);
/* Both come after the ground, and use its depth. */
bool plinth_draw(plinth *self, const scene_stage *stage, terrain_error *error);
bool plinth_draw_undersides(plinth *self, const scene_stage *stage, terrain_renderer *renderer,
                            terrain_view *view, terrain_error *error);

#endif
