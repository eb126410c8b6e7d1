#include "edit/edit_history.h"

void trn_history_init(trn_history *history)
{
    *history = (trn_history){.budget = 64 << 20, .stroke = 1};
}

static uint64_t bytes_of(const trn_history_step *step)
{
    uint64_t bytes = sizeof *step + (size_t)step->count * sizeof *step->entries;
    for (int32_t i = 0; i < step->count; i++)
        bytes += trn_value_bytes(step->entries[i].value);
    return bytes;
}

static void free_step(const trn_host *host, trn_history_step *step)
{
    for (int32_t i = 0; i < step->count; i++)
        trn_value_release(host, step->entries[i].value);
    trn_free(host, step);
}

/* The first stroke, which must be done, or the last, which must not. */
static void forget_stroke(trn_history *history, const trn_host *host, bool first)
{
    trn_history_step **end = first ? &history->first : &history->last;
    const uint64_t stroke = (*end)->stroke;
    while (*end && (*end)->stroke == stroke) {
        trn_history_step *step = *end;
        *end = first ? step->later : step->earlier;
        history->done = history->done == step ? NULL : history->done;
        history->bytes -= bytes_of(step);
        free_step(host, step);
    }
    if (!*end)
        history->first = history->last = NULL;
    else if (first)
        (*end)->earlier = NULL;
    else
        (*end)->later = NULL;
    (*(first ? &history->undo_strokes : &history->redo_strokes))--;
    history->lost_stroke = stroke == history->stroke ? stroke : history->lost_stroke;
}

void trn_history_set_budget(trn_history *history, const trn_host *host, uint64_t budget)
{
    history->budget = budget;
    while (history->first && history->bytes > budget)
        forget_stroke(history, host, history->done != NULL);
}

trn_history_step *trn_history_step_create(const trn_host *host, int32_t count, terrain_error *error)
{
    trn_history_step *step =
        trn_allocate(host, 1, sizeof *step + (size_t)count * sizeof *step->entries, false, error);
    if (step)
        step->count = 0;
    return step;
}

void trn_history_record(trn_history *history, const trn_host *host, trn_history_step *step)
{
    while (history->last && history->last != history->done)
        forget_stroke(history, host, false);
    if (step->count == 0 || history->lost_stroke == history->stroke) {
        free_step(host, step);
    } else {
        history->undo_strokes += !history->last || history->last->stroke != history->stroke;
        step->stroke = history->stroke;
        step->earlier = history->last;
        step->later = NULL;
        *(history->last ? &history->last->later : &history->first) = step;
        history->last = history->done = step;
        history->bytes += bytes_of(step);
        trn_history_set_budget(history, host, history->budget);
    }
    history->stroke += history->depth == 0;
}

trn_history_step *trn_history_nearest(const trn_history *history, bool redo)
{
    return !redo ? history->done : history->done ? history->done->later : history->first;
}

trn_history_step *trn_history_further(const trn_history_step *step, bool redo)
{
    trn_history_step *next = redo ? step->later : step->earlier;
    return next && next->stroke == step->stroke ? next : NULL;
}

void trn_history_pass(trn_history *history, const trn_host *host, bool redo,
                      const trn_item_table *former)
{
    for (trn_history_step *step = trn_history_nearest(history, redo); step;
         step = trn_history_further(step, redo)) {
        history->bytes -= bytes_of(step);
        for (trn_history_entry *entry = step->entries; entry < step->entries + step->count;
             entry++) {
            trn_value_release(host, entry->value);
            entry->value = trn_value_hold(trn_items_value(former, entry->key));
        }
        history->bytes += bytes_of(step);
        history->done = redo ? step : step->earlier;
    }
    (*(redo ? &history->redo_strokes : &history->undo_strokes))--;
    (*(redo ? &history->undo_strokes : &history->redo_strokes))++;
    history->stroke++;
    trn_history_set_budget(history, host, history->budget);
}
