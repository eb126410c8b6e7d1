/* The sun's shadow maps: where each cascade lies, and when it is drawn again.
 *
 * A cascade that is out of date is still right about the ground that it holds. So its successor is
 * drawn into a spare layer, a strip in each frame, and no frame costs much more than another. */
#ifndef DEMO_SCENE_CASCADES_H
#define DEMO_SCENE_CASCADES_H

#include <terrain/edit.h>

#include "gl/loader.h"
#include "scene/land.h"

typedef struct scene_cascade {
    terrain_camera camera;
    double centre[3], radius; /* Of the disc of ground that it covers. */
    int32_t layer;
    uint32_t age; /* Frames since it was begun. */
    bool stale;   /* The mesh has changed since. */
} scene_cascade;

typedef struct scene_cascades {
    GLuint texture, framebuffer;
    int32_t count, side;
    bool light;
    scene_cascade drawn[TERRAIN_MAX_CASCADES], next;
    int32_t next_index, strips_left;
} scene_cascades;

/* What the cascades follow. */
typedef struct scene_outlook {
    const scene_land *land;
    double ground[3], clearance; /* From scene_land_below. */
    double forward[3], sun[3];   /* Unit vectors. */
    bool cut;                    /* All must be drawn again now. */
    bool changing;               /* The mesh is. */
    const terrain_area *edits;   /* Their shadows must be drawn again now. */
    size_t edit_count;
} scene_outlook;

/* Light cascades are fewer and coarser, and are drawn less often. */
bool scene_cascades_create(scene_cascades *cascades, bool light, terrain_error *error);
/* Harmless on zeroed cascades. */
void scene_cascades_destroy(scene_cascades *cascades);

/* Draws whatever casts shadows. */
typedef bool (*scene_casters_fn)(void *user, const terrain_pass *pass, terrain_error *error);
/* Once a frame. */
bool scene_cascades_update(scene_cascades *cascades, const scene_outlook *outlook,
                           scene_casters_fn draw, void *user, terrain_error *error);
terrain_shadows scene_cascades_shadows(const scene_cascades *cascades);

#endif
