/* The interface's small pictures: the map from above, and the layers. Each is made when it is first
 * wanted, and again once it is out of date. */
#ifndef DEMO_VIEWER_THUMBNAILS_H
#define DEMO_VIEWER_THUMBNAILS_H

#include "gl/loader.h"
#include "scene/scene.h"

typedef struct thumbnails {
    GLuint overview, layers[TERRAIN_MAX_LAYERS];
    terrain_shading *shading; /* Goes with the scene. */
    terrain_view *view;       /* While the overview is being made. */
    int quiet_updates;        /* Of that view, since a tile last came or was awaited. */
    uint64_t overview_revision;
    uint32_t fresh_layers; /* A bit for each. */
} thumbnails;

/* Forgets them all, for another map. */
void thumbnails_clear(thumbnails *self);
/* Call it before the scene is drawn. The picture is square, whatever the map's shape. Without
 * waiting, it takes as many calls as its tiles do to arrive. */
bool thumbnails_update_overview(thumbnails *self, scene *from, terrain_wait wait,
                                terrain_error *error);
/* Makes one of the layers' pictures at most. */
void thumbnails_update_layers(thumbnails *self, terrain_world *world);

#endif
