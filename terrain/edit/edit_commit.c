/* Puts an edit's new values in force. Whatever can fail comes before the first change. */
#include "edit/edit_propagation.h"
#include "edit/removed_plants.h"
#include "edit/shape_layout.h"

static bool note_page(trn_staged_edit *edit, uint64_t key, const trn_item_value *a,
                      const trn_item_value *b)
{
    static const uint32_t zeros[TRN_FINE_PAGE_WORDS] = {0};
    const uint32_t *from = a ? a->words : zeros, *to = b ? b->words : zeros;
    uint32_t columns[TRN_FINE_PAGE_SIDE] = {0};
    const trn_fine_rect page =
        trn_fine_square(trn_item_x(key), trn_item_z(key), TRN_FINE_PAGE_SHIFT);
    trn_fine_rect changed = TRN_NO_FINE_RECT;
    for (int32_t j = 0; j < TRN_FINE_PAGE_SIDE; j++) {
        uint32_t row = 0;
        for (int32_t i = 0, at = j * TRN_FINE_PAGE_SIDE; i < TRN_FINE_PAGE_SIDE; i++) {
            columns[i] |= from[at + i] ^ to[at + i];
            row |= from[at + i] ^ to[at + i];
        }
        changed.z0 = row ? trn_least(changed.z0, page.z0 + j) : changed.z0;
        changed.z1 = row ? page.z0 + j : changed.z1;
    }
    for (int32_t i = 0; i < TRN_FINE_PAGE_SIDE; i++) {
        changed.x0 = columns[i] ? trn_least(changed.x0, page.x0 + i) : changed.x0;
        changed.x1 = columns[i] ? page.x0 + i : changed.x1;
    }
    const uint32_t kinds = 1U << trn_item_kind(key);
    return trn_edit_note(edit, changed, kinds & TRN_HOLDS_PAINT ? TRN_HOLDS_PAINT : kinds);
}

/* The spans that a shape's old and new layouts do not share. */
static bool is_unshared(const trn_shape_layout *layout, int32_t i)
{
    return layout->spans[i]->holders == 1;
}

static bool note_spans(trn_staged_edit *edit, const trn_shape_layout *layout)
{
    const trn_fine_lattice *lattice = &edit->editor->ground->fine.lattice;
    for (int32_t i = 0; layout && i < layout->span_count; i++) {
        const trn_shape_span *span = layout->spans[i];
        const int32_t pieces = !is_unshared(layout, i) ? 0
                               : span->style.is_pad    ? 1
                                                       : span->piece_count;
        for (int32_t piece = 0; piece < pieces; piece++)
            if (!trn_edit_note(edit, trn_fine_points_in(lattice, trn_piece_area(span, piece)),
                               trn_span_holds(span)))
                return false;
    }
    return true;
}

static bool prepare_item(trn_staged_edit *edit, trn_item *item)
{
    const trn_editor *editor = edit->editor;
    const trn_item *present = trn_items_find(&editor->items, item->key);
    const trn_item_value *before = present ? present->value : NULL;
    if (trn_same_value(before, item->value))
        return true;
    const trn_shape_layout *layout = present ? present->layout : NULL;
    switch (trn_item_kind(item->key)) {
    case TRN_ITEM_SAMPLES:
        return trn_edit_stage_value(edit, item->key, before, item->value);
    case TRN_ITEM_PLANTS:
        return trn_note_plants(edit, before) && trn_note_plants(edit, item->value);
    case TRN_ITEM_SHAPE:
        if (item->value)
            item->layout = trn_shape_layout_create(editor->host, &editor->ground->fine.lattice,
                                                   (uint32_t)trn_item_x(item->key), item->value,
                                                   layout, edit->error);
        return (item->layout || !item->value) && note_spans(edit, layout) &&
               note_spans(edit, item->layout);
    default:
        return note_page(edit, item->key, before, item->value);
    }
}

bool trn_edit_prepare(trn_staged_edit *edit)
{
    for (int32_t i = 0; i < edit->values.count; i++)
        if (!prepare_item(edit, &edit->values.items[i]))
            return false;
    if (edit->staged.count > 0 && (!trn_edit_propagate(edit) || !trn_edit_put_squares(edit)))
        return false;
    if (edit->values.count == 0 || edit->replays)
        return true;
    edit->step = trn_history_step_create(edit->editor->host, edit->values.count, edit->error);
    return edit->step != NULL;
}

static bool make_room(trn_staged_edit *edit)
{
    trn_editor *editor = edit->editor;
    trn_fine_tree *tree = &editor->ground->fine;
    int32_t new_items = 0;
    for (int32_t at = 0; at < edit->values.count; at++) {
        const trn_item *item = &edit->values.items[at];
        new_items += !trn_items_find(&editor->items, item->key);
        if (trn_item_kind(item->key) < TRN_CHANNEL_COUNT && item->value &&
            !trn_fine_tree_room_for_page(tree, editor->host, trn_item_x(item->key),
                                         trn_item_z(item->key), edit->error))
            return false;
        for (int32_t i = 0; item->layout && i < item->layout->span_count; i++)
            if (is_unshared(item->layout, i) &&
                !trn_fine_tree_room_for_span(tree, editor->host, item->layout->spans[i],
                                             edit->error))
                return false;
    }
    return trn_items_reserve(&editor->items, editor->host, new_items, edit->error) &&
           trn_squares_reserve(&editor->edits, editor->host, edit->staged.count, edit->error);
}

static void replace_shape(trn_editor *editor, const trn_item *from, const trn_item *to)
{
    trn_fine_tree *tree = &editor->ground->fine;
    for (int32_t i = 0; from->layout && i < from->layout->span_count; i++)
        if (is_unshared(from->layout, i))
            trn_fine_tree_remove_span(tree, from->layout->spans[i]);
    for (int32_t i = 0; to->layout && i < to->layout->span_count; i++)
        if (is_unshared(to->layout, i))
            trn_fine_tree_add_span(tree, to->layout->spans[i]);
    editor->item_bytes +=
        (to->layout ? to->layout->bytes : 0) - (from->layout ? from->layout->bytes : 0);
    editor->shape_count += (uint32_t)(to->layout != NULL) - (uint32_t)(from->layout != NULL);
    if ((uint32_t)trn_item_x(to->key) > editor->last_shape_id)
        editor->last_shape_id = (uint32_t)trn_item_x(to->key);
}

/* Exchanges the staged value for the present one. Returns whether they differ. */
static bool exchange(trn_staged_edit *edit, trn_item *staged)
{
    trn_editor *editor = edit->editor;
    if (trn_same_value(staged->value, trn_items_value(&editor->items, staged->key)))
        return false;
    trn_item *item = trn_items_touch(&editor->items, staged->key);
    const trn_item former = *item;
    const int32_t kind = trn_item_kind(item->key);
    if (kind < TRN_CHANNEL_COUNT)
        trn_fine_tree_set_page(&editor->ground->fine, (trn_channel)kind, trn_item_x(item->key),
                               trn_item_z(item->key), staged->value ? staged->value->words : NULL);
    if (kind == TRN_ITEM_SHAPE)
        replace_shape(editor, item, staged);
    editor->item_bytes += (uint64_t)trn_value_bytes(staged->value) - trn_value_bytes(former.value);
    item->value = staged->value;
    item->layout = staged->layout;
    item->changed_at = editor->edit_count + 1;
    staged->value = former.value;
    staged->layout = former.layout;
    if (edit->step && item->recorded_in != editor->history.stroke) {
        item->recorded_in = editor->history.stroke;
        edit->step->entries[edit->step->count++] =
            (trn_history_entry){item->key, trn_value_hold(former.value)};
    }
    return true;
}

bool trn_edit_apply(trn_staged_edit *edit)
{
    trn_editor *editor = edit->editor;
    const bool room = make_room(edit);
    if (room) {
        bool changed = false;
        for (int32_t i = 0; i < edit->values.count; i++)
            changed |= exchange(edit, &edit->values.items[i]);
        trn_edit_apply_squares(edit);
        trn_changes_note_edit(&editor->changes, &edit->changes);
        editor->edit_count += changed;
        if (changed && edit->step) {
            trn_history_record(&editor->history, editor->host, edit->step);
            edit->step = NULL;
        }
    }
    trn_fine_tree_tidy(&editor->ground->fine, editor->host);
    return room;
}
