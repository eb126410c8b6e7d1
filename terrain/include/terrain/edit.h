/* Changing the ground while it is in use. Safe from any thread. The map's file is never written:
 * edits live beside it, in RAM outside the tile budget, until they are saved. */
#ifndef TERRAIN_EDIT_H
#define TERRAIN_EDIT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Replaces the samples of a rectangle inside the map, given row by row as terrain_read_samples
 * gives them. NULL for `heights` or `holes` leaves that part as it is. Heights must be finite.
 * It may wait for storage, and happens whole or not at all; queries see it on return, and views at
 * their next update. */
TERRAIN_API bool terrain_write_samples(terrain_world *world, terrain_rect rect,
                                       const float *heights, const uint8_t *holes,
                                       terrain_error *error);

/* For colliders. Gives a rectangle round all the surface that has changed since `*revision`, by an
 * edit or a setting, and brings `*revision` up to date. Start from 0. False if nothing changed. */
TERRAIN_API bool terrain_poll_changes(terrain_world *world, uint64_t *revision,
                                      terrain_rect *changed);

/* Writes every sample that differs from the map, so an edit that was undone is not saved. The file
 * is replaced only when the new one is whole, and never if it is the map, one of the map's inputs,
 * or a file of another kind. */
TERRAIN_API bool terrain_save_edits(terrain_world *world, const char *path, terrain_error *error);
/* Applies saved edits on top of the present ones, whole or not at all. Edits of another place are
 * refused with TERRAIN_ERROR_FORMAT; a corrected map of the same place takes them. */
TERRAIN_API bool terrain_load_edits(terrain_world *world, const char *path, terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
