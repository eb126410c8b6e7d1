/* What a world is made of.
 *
 * Its locks are taken in this order: the editor's `editing`, `configuring`, the ground's
 * `drawing`, and the streamer's `querying` and `mutex`. Only `editing` is held while tiles are
 * read, and `configuring` while a density picture is. Neither views nor queries take those two. */
#ifndef TRN_WORLD_WORLD_PARTS_H
#define TRN_WORLD_WORLD_PARTS_H

#include "edit/editor.h"
#include "scatter/density_pictures.h"
#include "stream/focus_points.h"
#include "world/world_layers.h"

struct terrain_world {
    trn_live_ground ground;
    trn_editor editor;
    trn_host host;
    trn_store *store;
    const char **inputs;
    size_t input_count;

    trn_mutex configuring; /* Guards these four, and orders changes of settings. */
    trn_focus_points focus_points;
    trn_detail_picture built_in_detail, own_detail;
    trn_density_pictures density_pictures;

    trn_world_layers layers;
    trn_world_state state;   /* Changes as the ground does. */
    _Atomic int32_t pinners; /* Renderers, which share the right to pin tiles. */
};

/* Puts the edit in force if it was `staged` whole, and ends it. */
bool trn_world_finish_edit(terrain_world *world, trn_staged_edit *edit, bool staged);

static inline bool trn_world_given(const terrain_world *world, terrain_error *error)
{
    return world || TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The world is NULL.");
}

/* Fails unless there is a world, and `rect` lies inside its map. It may be empty. */
static inline bool trn_check_rect(const terrain_world *world, terrain_rect rect,
                                  terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    const terrain_rect map = trn_whole_map(&world->ground);
    return (rect.column >= 0 && rect.row >= 0 && rect.width >= 0 && rect.height >= 0 &&
            rect.width <= map.width - rect.column && rect.height <= map.height - rect.row) ||
           TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                    "The %d x %d samples from column %d, row %d are not inside the map's %d x %d.",
                    (int)rect.width, (int)rect.height, (int)rect.column, (int)rect.row,
                    (int)map.width, (int)map.height);
}

#endif
