/* What level of detail and rendering see of a world. No call here waits for storage, but for
 * trn_stream_wait, and none allocates, but for trn_stream_open. */
#ifndef TRN_WORLD_FOR_RENDERERS_H
#define TRN_WORLD_FOR_RENDERERS_H

#include <terrain/world.h>

#include "edit/change_log.h"
#include "material/layer_pictures.h"
#include "stream/fine_reading.h"
#include "stream/wanted_tile.h"
#include "tiles/store.h"
#include "world/world_state.h"

const trn_host *trn_world_host(const terrain_world *world);
const trn_map *trn_world_map(const terrain_world *world);

/* Until the thaw, the state and the contents of tiles stay as they are. Loads and queries go on,
 * and so may other freezes. Not recursive. */
const trn_world_state *trn_world_freeze(terrain_world *world);
void trn_world_thaw(terrain_world *world);

/* While frozen: the change after `*edit_revision`, which may be of no kind. False once the revision
 * has caught up. */
bool trn_world_next_change(const terrain_world *world, uint64_t *edit_revision, trn_change *change);
/* For its surface and its fine edits. Read them only while frozen. */
const trn_live_ground *trn_world_ground(const terrain_world *world);

/* If the tile is ready, sets `*tile` and keeps it in place until it is unpinned. Edits change it
 * in place, so read it only while frozen. The top tile of the heights is always ready. */
trn_tile_state trn_world_pin(terrain_world *world, trn_tile_key key, const trn_tile **tile);
void trn_world_unpin(terrain_world *world, const trn_tile *tile);
/* Counts a renderer in (1) or out (-1). */
void trn_world_count_pinner(terrain_world *world, int32_t change);
/* How many tiles each renderer may keep pinned, while loads and queries still have room. */
int32_t trn_world_pin_limit(const terrain_world *world);

/* A tile that has failed is tried again, whether it is listed or not. This count changes whenever
 * one stops being TRN_TILE_FAILED. */
uint32_t trn_world_recoveries(const terrain_world *world);
/* Whether the cache has no room for some tiles that are wanted. */
bool trn_world_short_of_ram(terrain_world *world);

/* Fails if the hooks forbid waiting for this map, so that trn_stream_wait returns at once. */
bool trn_world_may_wait(const terrain_world *world, terrain_error *error);
/* How long an update may spend on background work, where there are no threads for it. */
double trn_world_work_seconds(const terrain_world *world);

/* These two allocate, may wait for storage, and are called thawed. `layer` counts from 0. */
bool trn_world_give_pictures(terrain_world *world, int32_t layer,
                             const terrain_layer_textures *textures, terrain_error *error);
/* Leaves a picture's pixels in the builder, and its displacement with the world's queries. */
bool trn_world_build_picture(terrain_world *world, trn_layer_builder *builder, int32_t picture,
                             bool without_own, terrain_error *error);

enum {
    TRN_MAX_WANTED = 256
};

/* One asker's list of tiles to load. */
typedef struct trn_stream trn_stream;

trn_stream *trn_stream_open(terrain_world *world, terrain_error *error);
void trn_stream_close(trn_stream *stream);
/* Replaces the list with at most TRN_MAX_WANTED tiles, in order of falling need. Loads that are on
 * no list are dropped, or if they have begun, cancelled after a moment. A listed tile is not
 * evicted for one of less need. Call it thawed, since a host may run the load at once, and in every
 * update, since it also sets retries going. */
void trn_stream_want(trn_stream *stream, const trn_wanted *wanted, int32_t count);
/* Returns when the list's first tile is ready or TRN_TILE_FAILED, loading it here if nobody else
 * is. Call it thawed. */
void trn_stream_wait(trn_stream *stream);

#endif
