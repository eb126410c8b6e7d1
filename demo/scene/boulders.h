/* Boulders round the eye. Each has a fixed place on the map, and grows out of the ground while it
 * is still a few pixels across. */
#ifndef DEMO_SCENE_BOULDERS_H
#define DEMO_SCENE_BOULDERS_H

#include <terrain/mesh.h>

#include "scene/land.h"
#include "scene/scene_frame.h"

enum {
    SCENE_ROCKS = 5,
    SCENE_BOULDER_SIZES = 3,
    SCENE_PLOTS_A_SIDE = 40,
    SCENE_BOULDERS_A_ROCK = 512
};

/* A square of the map, which holds at most one boulder of one size. */
typedef struct scene_plot {
    int32_t column, row;
    bool known; /* The ground has been asked, and has answered exactly. */
    bool suits;
    float height, slope[2];
    float growth; /* Eases from 0 to 1 once the ground is known. */
} scene_plot;

/* Starts zeroed. Its meshes go with the renderer. */
typedef struct scene_boulders {
    terrain_renderer *renderer;
    const scene_land *land;
    bool wanted;
    bool growing; /* The last update changed a boulder, even if the eye stood still. */
    double sea_level;
    uint32_t frame;

    terrain_mesh_group groups[SCENE_ROCKS];
    double transforms[SCENE_ROCKS][SCENE_BOULDERS_A_ROCK][16];
    /* Those round the eye, wrapped at the edges. */
    scene_plot plots[SCENE_BOULDER_SIZES][SCENE_PLOTS_A_SIDE][SCENE_PLOTS_A_SIDE];
} scene_boulders;

/* `land` must stay in place. `sea_level` is NaN if there is no sea. */
void scene_boulders_configure(scene_boulders *boulders, terrain_renderer *renderer,
                              const scene_land *land, double sea_level, bool wanted);
/* Waits for storage only in a frame that settles. */
bool scene_boulders_update(scene_boulders *boulders, const scene_frame *frame,
                           terrain_error *error);
bool scene_boulders_draw(const scene_boulders *boulders, terrain_view *view,
                         const terrain_pass *pass, terrain_error *error);

#endif
