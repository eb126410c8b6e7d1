/* An edit under way. It works on copies of the squares that it touches, and nobody sees anything
 * of it until it is applied. */
#ifndef TRN_EDIT_STAGED_EDIT_H
#define TRN_EDIT_STAGED_EDIT_H

#include "edit/change_log.h"
#include "edit/edited_squares.h"
#include "edit/map_identity.h"
#include "stream/live_ground.h"

enum {
    TRN_MAX_SQUARES = 1 << 20 /* Of level 0, in one world. */
};

/* All that has been done to some ground. */
typedef struct trn_editor {
    trn_live_ground *ground;
    trn_map_identity identity;
    /* Written through a whole edit, and read to see none half done. It is taken before the
     * ground's locks, and alone is held while storage is read. */
    trn_rwlock editing;

    /* These change as the ground does: between trn_begin_change and trn_end_change. */
    trn_edited_squares edits;
    trn_change_log changes;
    float min_height, max_height;
} trn_editor;

/* For a zeroed editor, once the ground has started. It has the edits laid on every tile that loads,
 * so stop the ground before freeing it. */
void trn_editor_init(trn_editor *editor, trn_live_ground *ground);
void trn_editor_free(trn_editor *editor);

typedef struct trn_staged_edit {
    trn_editor *editor;
    terrain_error *error;
    trn_edited_squares staged; /* Finer levels first. */
    int32_t added;             /* Squares of level 0 that the editor did not have. */
    terrain_rect samples;
    float min_height, max_height; /* Of the samples that it leaves as ground. */
} trn_staged_edit;

/* Waits for any other edit. Always end it. */
trn_staged_edit trn_edit_begin(trn_editor *editor, terrain_error *error);
void trn_edit_end(trn_staged_edit *edit);

/* The edit's own copy of a square, made if need be. NULL on failure. */
trn_edited_square *trn_edit_square(trn_staged_edit *edit, trn_tile_key key);

/* Lays samples over the square of level 0 at (x, z). They must be on the map, and finite. */
bool trn_edit_stage(trn_staged_edit *edit, int32_t x, int32_t z, const trn_square_samples *samples);
/* The same for terrain_write_samples's arguments, with `rect` inside the map. */
bool trn_edit_stage_rect(trn_staged_edit *edit, terrain_rect rect, const float *heights,
                         const uint8_t *holes);

/* Once it has been propagated, and within a change of the ground. A failure changes nothing. */
bool trn_edit_apply(trn_staged_edit *edit);

#endif
