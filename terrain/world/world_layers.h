/* The world's material layers: their pictures' sources, and the displacement that queries read. */
#ifndef TRN_WORLD_WORLD_LAYERS_H
#define TRN_WORLD_WORLD_LAYERS_H

#include "base/thread.h"
#include "material/displacement_picture.h"
#include "material/layer_pictures.h"
#include "world/world_state.h"

typedef struct trn_world_layers {
    trn_land_survey stored_land; /* Before any edit, so that edits move no layer elsewhere. */
    /* Taken before all of the world's other locks, and held while pictures are read. `given`
     * changes under both this and `configuring`. */
    trn_mutex building;
    trn_given_pictures given[TERRAIN_MAX_LAYERS];
    uint32_t given_changes; /* A bit for each layer that the state has yet to hear of. */
    uint64_t last_revision;
    trn_displacement_picture displacements[TRN_PICTURE_COUNT]; /* Change as the ground does. */
} trn_world_layers;

/* Within a change, and before `values` replace the state's own: fits the state's materials to them.
 */
void trn_world_layers_fit(trn_world_layers *layers, const trn_map *map, const trn_values *values,
                          trn_world_state *state);
void trn_world_layers_free(trn_world_layers *layers, const trn_host *host);

#endif
