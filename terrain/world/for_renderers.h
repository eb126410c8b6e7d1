/* What level of detail and rendering see of a world. No call here waits for storage, but for
 * trn_stream_wait, and none allocates, but for trn_stream_open. */
#ifndef TRN_WORLD_FOR_RENDERERS_H
#define TRN_WORLD_FOR_RENDERERS_H

#include <terrain/world.h>

#include "settings/values.h"
#include "tiles/store.h"

const trn_host *trn_world_host(const terrain_world *world);
const trn_map *trn_world_map(const terrain_world *world);

/* The surface, in metres, is y = (smooth + detail - height_bias) * height_scale, where
 *   smooth is bilinear, or Catmull-Rom along x and then along z, through level 0;
 *   detail = detail_height * gain * D(x / detail_size, z / detail_size);
 *   D is bilinear and tiling in `values`, with texel centres at (i + 0.5) / side;
 *   gain = 0.25 + 0.75 * min(|slope|, 1), and slope is bilinear in level 0's central differences,
 *   which are one-sided at the map's rim.
 * The built-in picture is made when detail_height first leaves 0; until then it is flat. */
typedef struct trn_detail {
    const float *values; /* Less their mean. */
    int32_t side;
    float low, high;
    uint64_t revision; /* Never 0; changes with the picture. */
} trn_detail;

typedef struct trn_world_state {
    trn_values values;
    uint64_t values_revision; /* Never 0; changes with the values. */
    trn_detail detail;
    uint64_t edit_revision; /* Changes with each edit. */
} trn_world_state;

/* Until the thaw, the state and the contents of tiles stay as they are. Loads and queries go on,
 * and so may other freezes. Not recursive. */
const trn_world_state *trn_world_freeze(terrain_world *world);
void trn_world_thaw(terrain_world *world);

/* While frozen: a rectangle round the samples edited since an earlier edit_revision, of width 0
 * if there are none. Blocks change up to 2 samples beyond it. */
terrain_rect trn_world_edited_since(const terrain_world *world, uint64_t edit_revision);
/* The same an edit at a time: false once `*edit_revision` has caught up. */
bool trn_world_next_edit(const terrain_world *world, uint64_t *edit_revision, terrain_rect *edited);

typedef enum trn_tile_state {
    TRN_TILE_ABSENT,
    TRN_TILE_READY,
    TRN_TILE_FAILED /* Already reported; it will not come. */
} trn_tile_state;

/* If the tile is ready, sets `*tile` and keeps it in place until it is unpinned. Edits change it
 * in place, so read it only while frozen. The top tile of the heights is always ready. */
trn_tile_state trn_world_pin(terrain_world *world, trn_tile_key key, const trn_tile **tile);
void trn_world_unpin(terrain_world *world, const trn_tile *tile);
/* Counts a renderer in (1) or out (-1). */
void trn_world_count_pinner(terrain_world *world, int32_t change);
/* How many tiles each renderer may keep pinned, while loads and queries still have room. */
int32_t trn_world_pin_limit(const terrain_world *world);

enum {
    TRN_MAX_WANTED = 256
};

typedef struct trn_wanted {
    trn_tile_key key;
    float need; /* Roughly pixels of error on screen; the greatest loads first. */
} trn_wanted;

/* One asker's list of tiles to load. */
typedef struct trn_stream trn_stream;

trn_stream *trn_stream_open(terrain_world *world, terrain_error *error);
void trn_stream_close(trn_stream *stream);
/* Replaces the list with at most TRN_MAX_WANTED tiles, in order of falling need. Loads that are on
 * no list and have not begun are dropped. A listed tile is not evicted for one of less need.
 * Call it thawed: a host may run the load at once. */
void trn_stream_want(trn_stream *stream, const trn_wanted *wanted, int32_t count);
/* Returns when the list's first tile is ready or has failed, loading it here if nobody else is.
 * Call it thawed. */
void trn_stream_wait(trn_stream *stream);

#endif
