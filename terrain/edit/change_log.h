/* The recent changes to the ground, for views and colliders that are catching up. */
#ifndef TRN_EDIT_CHANGE_LOG_H
#define TRN_EDIT_CHANGE_LOG_H

#include "stream/fine_tree.h"

enum {
    TRN_CHANGES_KEPT = 4096,
    /* Besides the TRN_HOLDS_ flags of fine edits. */
    TRN_CHANGED_SAMPLES = TRN_HOLDS_CLEARING << 1,
    TRN_CHANGED_PLANT = TRN_HOLDS_CLEARING << 2
};

/* The points that an edit has changed in one place. */
typedef struct trn_change {
    trn_fine_rect rect;
    uint32_t kinds; /* 0 if there are none. */
    float covered;  /* How many points of the rectangle are really changed, roughly. */
} trn_change;

typedef struct trn_change_log {
    uint64_t revision;                   /* Counts changes, and those of the surface's settings. */
    uint64_t edited, reshaped;           /* The revision of the latest of each. */
    trn_change recent[TRN_CHANGES_KEPT]; /* By revision; a ring. */
    trn_change ever;
} trn_change_log;

/* One edit's changes, in which neighbours are joined. Zeroed, it is empty. */
typedef struct trn_change_list {
    trn_change *changes;
    int32_t count, capacity;
} trn_change_list;

/* An empty rectangle is left out. */
bool trn_change_list_add(trn_change_list *list, const trn_host *host,
                         const trn_fine_lattice *lattice, trn_fine_rect rect, uint32_t kinds,
                         terrain_error *error);

void trn_changes_note_edit(trn_change_log *log, const trn_change_list *list);
void trn_changes_note_reshaping(trn_change_log *log);

/* Gives the change after `*revision`, or one round all edits if that one is forgotten, and moves
 * `*revision` on. False once it has passed every edit. */
bool trn_changes_next(const trn_change_log *log, uint64_t *revision, trn_change *change);

/* The terrain_change flags for a change's kinds. */
uint32_t trn_public_changes(uint32_t kinds);
/* Round the ground that a change can have moved or painted. */
trn_fine_rect trn_reach_of_change(const trn_fine_lattice *lattice, const trn_change *change);

/* As terrain_poll_changed_areas, with a capacity of 1 or more, and no change of settings. */
size_t trn_changed_areas(const trn_change_log *log, const trn_fine_lattice *lattice,
                         uint64_t revision, uint32_t wanted, terrain_area *areas, size_t capacity);

#endif
