/* One call's reading of the ground. It holds the read lock, and lets go of it to wait for a tile.
 * Whatever is a function of the place, from a height to a material, is worked out through one. */
#ifndef TRN_STREAM_GROUND_READER_H
#define TRN_STREAM_GROUND_READER_H

#include <terrain/query.h>

#include "stream/fine_reading.h"

typedef struct trn_ground_reader {
    trn_live_ground *ground;
    bool waits;
    bool resident_only;    /* It makes do with what is there, and asks for nothing. */
    bool missed;           /* The workers have something to do when the reading ends. */
    uint64_t retry_up_to;  /* Tiles that failed before the first miss get one more try. */
    terrain_answer lack;   /* Why the latest tile that was not there was not. */
    int32_t lookahead;     /* How many more tiles it may expect. */
    bool has_new_requests; /* The workers have yet to hear of tiles that it expects. */
} trn_ground_reader;

static inline trn_ground_reader trn_begin_reading(trn_live_ground *ground, terrain_wait wait)
{
    trn_read_lock(&ground->streamer.querying);
    return (trn_ground_reader){.ground = ground, .waits = wait != TERRAIN_NO_WAIT};
}

static inline void trn_end_reading(const trn_ground_reader *reader)
{
    trn_read_unlock(&reader->ground->streamer.querying);
    if (reader->missed || reader->has_new_requests)
        trn_streamer_wake(&reader->ground->streamer);
}

/* Lets loads and edits through. A long reading calls it now and then. */
static inline void trn_pause_reading(const trn_ground_reader *reader)
{
    trn_read_unlock(&reader->ground->streamer.querying);
    trn_read_lock(&reader->ground->streamer.querying);
}

/* The slot of a tile of any layer, or -1 if it is not resident. */
static inline int32_t trn_find_resident(const trn_ground_reader *reader, trn_tile_key key)
{
    const trn_tile_cache *cache = &reader->ground->streamer.cache;
    const int32_t slot = trn_tile_index_find(&cache->index, trn_tile_id(key));
    if (slot >= 0)
        trn_cache_touch(cache, slot);
    return slot;
}

/* For a tile that is not resident: loads it if the reader waits, and else asks for it. If the
 * reader waits, the ground may change meanwhile, and tiles found earlier may go. */
int32_t trn_fetch_missing(trn_ground_reader *reader, trn_tile_key key);

/* So that a waiting reader's tiles are read in parallel: before it uses a tile, it asks whether to
 * look ahead. If so, it expects that tile and those after it, until that gives false. */
bool trn_should_look_ahead(trn_ground_reader *reader, trn_tile_key key);
bool trn_expect_tile(trn_ground_reader *reader, trn_tile_key key);
/* Both in one, for a reader that is about to use the first of some points, or the tile `key` of a
 * rectangle of tiles that it goes through row by row. */
void trn_look_ahead_in_points(trn_ground_reader *reader, const double *xz, size_t count);
void trn_look_ahead_in_tiles(trn_ground_reader *reader, trn_tile_key key, terrain_rect tiles);
/* For a reader that is about to use the heights of a rectangle in metres, in any order. */
void trn_look_ahead_in_area(trn_ground_reader *reader, double x0, double z0, double x1, double z1);

/* Both in one. -1, with `lack` set, if the tile is not to be had. */
static inline int32_t trn_find_or_fetch(trn_ground_reader *reader, trn_tile_key key)
{
    const int32_t slot = trn_find_resident(reader, key);
    return slot >= 0 ? slot : trn_fetch_missing(reader, key);
}

static inline const trn_tile *trn_tile_in_slot(const trn_ground_reader *reader, int32_t slot)
{
    return &reader->ground->streamer.cache.tiles[slot];
}

/* Saves looking at a height tile's flags, which is a cache miss. */
static inline bool trn_slot_has_holes(const trn_ground_reader *reader, int32_t slot)
{
    return reader->ground->streamer.cache.slots[slot].has_holes;
}

/* For a waiting reader that cannot do without the tile. */
const trn_height_tile *trn_require_height_tile(trn_ground_reader *reader, trn_tile_key key,
                                               terrain_error *error);

/* The surface's y over the tile of level 0 in `slot`. Here and below, `slope` is optional. */
static inline terrain_answer trn_resident_ground_at(const trn_ground_reader *reader, int32_t slot,
                                                    trn_cell_point place, double *y,
                                                    trn_slope *slope)
{
    const trn_height_tile *tile = &trn_tile_in_slot(reader, slot)->ground;
    *y = trn_surface_at(&reader->ground->surface, trn_corner_of(tile, place), place, slope);
    if (trn_has_fine(reader->ground, TRN_HOLDS_SURFACE) &&
        trn_lay_fine_edits(reader->ground,
                           &(trn_cell_point){place.column, place.row, place.u, place.v}, 0, y,
                           slope))
        return TERRAIN_HOLE;
    return trn_slot_has_holes(reader, slot) && trn_in_hole(tile, place) ? TERRAIN_HOLE
                                                                        : TERRAIN_GROUND;
}

const trn_height_tile *trn_finest_resident_tile(const trn_ground_reader *reader,
                                                trn_cell_point place, int32_t *level);
/* The surface's y from the finest level that is resident. */
double trn_estimate_ground(const trn_ground_reader *reader, trn_cell_point place, trn_slope *slope);

/* The surface's y at any x and z in metres, with the answer that terrain_height_at would give. */
terrain_answer trn_ground_at(trn_ground_reader *reader, double x, double z, double *y,
                             trn_slope *slope);

#endif
