/* Undo and redo. The history is one list of steps, with a mark after the last that is done. A step
 * holds the values that its keys would have on the other side of it, so that undoing and redoing
 * are the same exchange. */
#ifndef TRN_EDIT_EDIT_HISTORY_H
#define TRN_EDIT_EDIT_HISTORY_H

#include "edit/edit_items.h"

typedef struct trn_history_entry {
    uint64_t key;
    trn_item_value *value; /* Held. */
} trn_history_entry;

/* What one call did. No key comes twice in the steps of a stroke. */
typedef struct trn_history_step {
    struct trn_history_step *earlier, *later;
    uint64_t stroke;
    int32_t count;
    trn_history_entry entries[];
} trn_history_step;

typedef struct trn_history {
    trn_history_step *first, *last;
    trn_history_step *done; /* NULL if nothing can be undone. */
    uint64_t bytes, budget;
    uint32_t undo_strokes, redo_strokes;

    uint32_t depth;       /* Of terrain_begin_stroke. */
    uint64_t stroke;      /* The one that edits now belong to; never 0. */
    uint64_t lost_stroke; /* The latest that has not been kept whole. */
} trn_history;

void trn_history_init(trn_history *history);
/* Forgets the oldest strokes, and then those that could be redone, until it fits. */
void trn_history_set_budget(trn_history *history, const trn_host *host, uint64_t budget);

/* With room for `count` entries, and none yet. Free it with trn_free unless it is recorded. */
trn_history_step *trn_history_step_create(const trn_host *host, int32_t count,
                                          terrain_error *error);
/* Takes over the step, as part of the present stroke. */
void trn_history_record(trn_history *history, const trn_host *host, trn_history_step *step);

/* The next stroke's step that is nearest to the mark, or NULL; and the one after that. */
trn_history_step *trn_history_nearest(const trn_history *history, bool redo);
trn_history_step *trn_history_further(const trn_history_step *step, bool redo);
/* Once a stroke has been undone or redone: takes from `former` the values that it replaced. */
void trn_history_pass(trn_history *history, const trn_host *host, bool redo,
                      const trn_item_table *former);

#endif
