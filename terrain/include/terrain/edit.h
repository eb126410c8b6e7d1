/* Changing the ground while it is in use: samples, history, changes and save games. brush.h and
 * shape.h have the edits that are finer than the map's cells.
 *
 * Every call in the three is safe from any thread. An edit may wait for storage, and happens whole
 * or not at all; queries see it on return, and views at their next update. The map's file is never
 * written: edits live beside it, in RAM outside the tile budget, until they are saved. */
#ifndef TERRAIN_EDIT_H
#define TERRAIN_EDIT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces the samples of a rectangle inside the map, given row by row as terrain_read_samples
 * gives them. NULL for `heights` or `holes` leaves that part as it is. Heights must be finite.
 * What brushes have sculpted moves with the samples under it, and shapes stay where they are. */
TERRAIN_API bool terrain_write_samples(terrain_world *world, terrain_rect rect,
                                       const float *heights, const uint8_t *holes,
                                       terrain_error *error);

/* A rectangle in metres, with x0 <= x1 and z0 <= z1. */
typedef struct terrain_area {
    double x0, z0, x1, z1;
} terrain_area;

/* Takes back every edit in an area, or with NULL everywhere. A shape goes if all of its points are
 * in the area. */
TERRAIN_API bool terrain_revert(terrain_world *world, const terrain_area *area,
                                terrain_error *error);

/* History. A stroke is what one undo takes back. Every call that edits or loads is a stroke of its
 * own, unless it comes between these two. They nest, and count for the world, not for a thread. */
TERRAIN_API void terrain_begin_stroke(terrain_world *world);
TERRAIN_API void terrain_end_stroke(terrain_world *world);
/* Both are exact, and succeed without a change if there is no stroke left. A new edit forgets the
 * strokes that could be redone. Within an open stroke, later edits make a new one. */
TERRAIN_API bool terrain_undo(terrain_world *world, terrain_error *error);
TERRAIN_API bool terrain_redo(terrain_world *world, terrain_error *error);
/* The oldest strokes are forgotten to keep within this. Default: 64 MiB. 0 keeps no history. */
TERRAIN_API void terrain_set_history_budget(terrain_world *world, uint64_t bytes);

/* What an edit can change, as bits. */
typedef enum terrain_change {
    TERRAIN_CHANGE_SURFACE = 1, /* Heights or holes. */
    TERRAIN_CHANGE_PAINT = 2,   /* Layers, tint, or how much relief shows. */
    TERRAIN_CHANGE_PLANTS = 4,  /* Their density, or one that was removed. */
    TERRAIN_CHANGE_ANY = 7,
    TERRAIN_CHANGE_32_BITS = 0x7FFFFFFF
} terrain_change;

typedef struct terrain_edit_info {
    size_t size;
    double fine_spacing_x, fine_spacing_z; /* Metres between the points that brushes change. */
    /* Grows with every edit, undo, redo and load. Work is unsaved if it has grown since a save. */
    uint64_t edit_count;
    uint32_t undo_strokes, redo_strokes;
    uint32_t shapes;
    /* A terrain_change for each kind of edit that brushes and shapes have left. */
    uint32_t fine_edits;
    uint64_t edit_bytes, history_bytes; /* RAM. */
} terrain_edit_info;

TERRAIN_API bool terrain_get_edit_info(terrain_world *world, terrain_edit_info *info,
                                       terrain_error *error);

/* For colliders. Gives separate rectangles round what has changed since `*revision`, by an edit or
 * a setting, and brings `*revision` up to date. Start from 0. `changes` is a set of terrain_change.
 * Returns how many there are; if they would be over `capacity`, the nearest are joined. */
TERRAIN_API size_t terrain_poll_changed_areas(terrain_world *world, uint64_t *revision,
                                              uint32_t changes, terrain_area *areas,
                                              size_t capacity);
/* The same for the surface, as one rectangle of samples. False if nothing changed. */
TERRAIN_API bool terrain_poll_changes(terrain_world *world, uint64_t *revision,
                                      terrain_rect *changed);

/* Writes all that differs from the map, so an edit that was undone is not saved. The file is
 * replaced only when the new one is whole, and never if it is the map, one of the map's inputs, or
 * a file of another kind. */
TERRAIN_API bool terrain_save_edits(terrain_world *world, const char *path, terrain_error *error);
/* Applies saved edits on top of the present ones. Damaged edits, and those of another place, are
 * refused with TERRAIN_ERROR_FORMAT; a corrected map of the same place takes them. */
TERRAIN_API bool terrain_load_edits(terrain_world *world, const char *path, terrain_error *error);
/* The same, but in place of the present ones: this loads a saved game. */
TERRAIN_API bool terrain_restore_edits(terrain_world *world, const char *path,
                                       terrain_error *error);

/* Memory from the world's allocator. Free it before the world is destroyed. */
typedef struct terrain_bytes {
    uint8_t *data;
    size_t length;
} terrain_bytes;
TERRAIN_API void terrain_free_bytes(terrain_world *world, terrain_bytes *bytes);

/* The same three through memory. The bytes are those of the file. */
TERRAIN_API bool terrain_save_edits_to_memory(terrain_world *world, terrain_bytes *saved,
                                              terrain_error *error);
TERRAIN_API bool terrain_load_edits_from_memory(terrain_world *world, const void *data,
                                                size_t length, terrain_error *error);
TERRAIN_API bool terrain_restore_edits_from_memory(terrain_world *world, const void *data,
                                                   size_t length, terrain_error *error);

/* For a server. Makes a message of the edits since `*revision`, and brings that up to date. Keep
 * one revision for each client, and start from 0: that message replaces all of a client's edits.
 * If there is nothing to tell, its length is 0. */
TERRAIN_API bool terrain_encode_changes(terrain_world *world, uint64_t *revision,
                                        terrain_bytes *message, terrain_error *error);
/* For a client, which then has the same bits. A message that is out of order, or follows one that
 * was lost, is refused with TERRAIN_ERROR_FORMAT. One of length 0 does nothing. */
TERRAIN_API bool terrain_apply_changes(terrain_world *world, const void *message, size_t length,
                                       terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
