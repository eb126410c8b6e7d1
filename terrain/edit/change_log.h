/* The recent changes to the ground, for views and colliders that are catching up. */
#ifndef TRN_EDIT_CHANGE_LOG_H
#define TRN_EDIT_CHANGE_LOG_H

#include <terrain/core.h>

enum {
    TRN_CHANGES_KEPT = 256
};

typedef struct trn_change_log {
    uint64_t revision;                     /* Counts edits and changes of the surface's settings. */
    uint64_t edited, reshaped;             /* The revision of the latest of each. */
    terrain_rect recent[TRN_CHANGES_KEPT]; /* The samples edited, by revision; a ring. */
    terrain_rect ever;
} trn_change_log;

/* A rectangle of width 0 is empty. */
terrain_rect trn_rect_union(terrain_rect a, terrain_rect b);

void trn_changes_note_edit(trn_change_log *changes, terrain_rect samples);
void trn_changes_note_reshaping(trn_change_log *changes);

/* Gives the samples of the change after `*revision`, or of all edits if that one is forgotten,
 * and moves `*revision` on. False once it has passed every edit. */
bool trn_changes_next_edit(const trn_change_log *changes, uint64_t *revision, terrain_rect *edited);
/* Round the samples of all those. */
terrain_rect trn_changes_edited_since(const trn_change_log *changes, uint64_t revision);

#endif
