/* All that has been done to some ground, and an edit under way. An edit gathers new values and
 * copies of the squares that it touches, and nobody sees anything of it until it is applied. */
#ifndef TRN_EDIT_EDITOR_H
#define TRN_EDIT_EDITOR_H

#include "edit/change_log.h"
#include "edit/edit_history.h"
#include "edit/edited_squares.h"
#include "edit/map_identity.h"
#include "stream/live_ground.h"

typedef struct trn_editor {
    trn_live_ground *ground;
    const trn_host *host;
    trn_map_identity identity;
    /* Written through a whole edit, and read to see none half done. It is taken before the
     * ground's locks, and alone is held while storage is read. */
    trn_rwlock editing;

    /* Under `editing`. */
    trn_history history;
    uint64_t edit_count, item_bytes;
    uint64_t followed; /* The revision of another world that messages have brought this one to. */
    uint32_t shape_count, last_shape_id;

    /* These change as the ground does: between trn_begin_change and trn_end_change. */
    trn_item_table items;
    trn_edited_squares edits; /* What the items of samples come to in every level. */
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
    /* The new values. Once the edit is applied, they are the former ones. */
    trn_item_table values;
    trn_change_list changes;
    trn_history_step *step;
    bool replays; /* It is an undo or a redo. */

    trn_edited_squares staged;    /* Finer levels first. */
    int32_t added;                /* Squares of level 0 that the editor did not have. */
    float min_height, max_height; /* Of the samples that it leaves as ground. */
} trn_staged_edit;

/* Waits for any other edit. Always end it. */
trn_staged_edit trn_edit_begin(trn_editor *editor, terrain_error *error);
void trn_edit_end(trn_staged_edit *edit);

/* The value that the key will have. */
trn_item_value *trn_edit_value(const trn_staged_edit *edit, uint64_t key);
/* Takes over one hold of `value`, even if it fails. */
bool trn_edit_put(trn_staged_edit *edit, uint64_t key, trn_item_value *value);
/* The same for a page, which counts as no value if it is all zeros. */
bool trn_edit_put_page(trn_staged_edit *edit, uint64_t key, trn_item_value *page);
/* A copy of the page that the key will have, to change and put. */
trn_item_value *trn_edit_copy_page(const trn_staged_edit *edit, uint64_t key);
bool trn_edit_note(trn_staged_edit *edit, trn_fine_rect rect, uint32_t kinds);

/* Fails if heights as queries give them cannot be turned into the map's. */
bool trn_edit_scaling(const trn_staged_edit *edit, double *scale, double *bias);

/* Does the slow part, which may read storage. */
bool trn_edit_prepare(trn_staged_edit *edit);
/* After that, and within a change of the ground. A failure changes nothing. */
bool trn_edit_apply(trn_staged_edit *edit);

/* Stages the next undo or redo, if there is one. */
bool trn_edit_replay(trn_staged_edit *edit, bool redo);
/* `area` is NULL for everything. */
bool trn_edit_revert(trn_staged_edit *edit, const terrain_area *area);

#endif
