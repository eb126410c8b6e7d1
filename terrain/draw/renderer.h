/* What the views of one world share in one context. */
#ifndef TRN_DRAW_RENDERER_H
#define TRN_DRAW_RENDERER_H

#include "draw/ground/atlas.h"
#include "draw/ground/detail_texture.h"
#include "draw/ground/ground_geometry.h"
#include "draw/look/built_in_look.h"

struct terrain_renderer {
    terrain_world *world;
    const trn_host *host;
    terrain_device *device;
    bool restore_state;
    terrain_placement placement;
    trn_values values;
    uint64_t values_revision, detail_revision;
    float relief_range;

    trn_atlas atlas;
    trn_residency residency;
    trn_detail_texture detail;
    trn_backend backend;
    trn_look look;
    terrain_buffer view_block;

    terrain_shading *own_shadings; /* By trn_shading_kind. */
    terrain_shading *shadings;     /* The host's, in a list. */
    terrain_view *views;

    /* Set by the first mesh, so that a game without meshes does not link them. */
    struct trn_meshes *meshes;
    void (*destroy_meshes)(terrain_renderer *renderer);
    /* The same for plants. */
    struct terrain_plants *plants;
    void (*destroy_plants)(terrain_renderer *renderer);
};

/* Takes in the world's settings and detail picture, if they have changed. Call it thawed. */
bool trn_renderer_sync(terrain_renderer *renderer, terrain_error *error);

#endif
