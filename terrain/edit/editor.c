#include "edit/editor.h"

static void lay_edits_on(const void *user, trn_tile_key key, trn_tile *tile)
{
    const trn_editor *editor = user;
    if (key.layer == TRN_LAYER_HEIGHTS)
        trn_squares_apply(&editor->edits, editor->ground->streamer.map, key, &tile->ground);
}

static bool is_plant_removed(const void *user, uint64_t id)
{
    const trn_editor *editor = user;
    return trn_plants_hold(trn_items_value(&editor->items, trn_plant_key(id)), id);
}

void trn_editor_init(trn_editor *editor, trn_live_ground *ground)
{
    trn_rwlock_init(&editor->editing);
    editor->ground = ground;
    editor->host = ground->streamer.host;
    trn_identify_map(&editor->identity, ground->streamer.map, ground->streamer.top);
    trn_history_init(&editor->history);
    editor->min_height = ground->streamer.map->min_height;
    editor->max_height = ground->streamer.map->max_height;
    ground->streamer.amend = lay_edits_on;
    ground->streamer.amend_user = editor;
    ground->is_plant_removed = is_plant_removed;
}

void trn_editor_free(trn_editor *editor)
{
    trn_history_set_budget(&editor->history, editor->host, 0);
    trn_items_free(&editor->items, editor->host);
    trn_squares_free(&editor->edits, editor->host);
    trn_rwlock_destroy(&editor->editing);
}

trn_staged_edit trn_edit_begin(trn_editor *editor, terrain_error *error)
{
    trn_write_lock(&editor->editing);
    return (trn_staged_edit){
        .editor = editor, .error = error, .min_height = INFINITY, .max_height = -INFINITY};
}

void trn_edit_end(trn_staged_edit *edit)
{
    const trn_host *host = edit->editor->host;
    trn_items_free(&edit->values, host);
    trn_write_unlock(&edit->editor->editing);
    trn_squares_free(&edit->staged, host);
    trn_free(host, edit->changes.changes);
    trn_free(host, edit->step);
}

trn_item_value *trn_edit_value(const trn_staged_edit *edit, uint64_t key)
{
    const trn_item *own = trn_items_find(&edit->values, key);
    return own ? own->value : trn_items_value(&edit->editor->items, key);
}

bool trn_edit_put(trn_staged_edit *edit, uint64_t key, trn_item_value *value)
{
    const trn_host *host = edit->editor->host;
    if (trn_same_value(value, trn_edit_value(edit, key))) {
        trn_value_release(host, value);
        return true;
    }
    if (!trn_items_reserve(&edit->values, host, 1, edit->error)) {
        trn_value_release(host, value);
        return false;
    }
    trn_item *item = trn_items_touch(&edit->values, key);
    trn_value_release(host, item->value);
    item->value = value;
    return true;
}

bool trn_edit_put_page(trn_staged_edit *edit, uint64_t key, trn_item_value *page)
{
    uint32_t any = 0;
    for (int32_t i = 0; i < TRN_FINE_PAGE_WORDS; i++)
        any |= page->words[i];
    if (any == 0)
        trn_value_release(edit->editor->host, page);
    return trn_edit_put(edit, key, any ? page : NULL);
}

trn_item_value *trn_edit_copy_page(const trn_staged_edit *edit, uint64_t key)
{
    const trn_item_value *present = trn_edit_value(edit, key);
    trn_item_value *page = trn_value_create(edit->editor->host, TRN_FINE_PAGE_WORDS, edit->error);
    if (page && present)
        memcpy(page->words, present->words, TRN_FINE_PAGE_WORDS * sizeof *page->words);
    else if (page)
        memset(page->words, 0, TRN_FINE_PAGE_WORDS * sizeof *page->words);
    return page;
}

bool trn_edit_note(trn_staged_edit *edit, trn_fine_rect rect, uint32_t kinds)
{
    const trn_fine_lattice *lattice = &edit->editor->ground->fine.lattice;
    return trn_change_list_add(&edit->changes, edit->editor->host, lattice,
                               trn_fine_overlap(rect, trn_fine_whole(lattice)), kinds, edit->error);
}

bool trn_edit_scaling(const trn_staged_edit *edit, double *scale, double *bias)
{
    trn_live_ground *ground = edit->editor->ground;
    trn_read_lock(&ground->streamer.querying);
    *scale = ground->surface.scale;
    *bias = ground->surface.bias;
    trn_read_unlock(&ground->streamer.querying);
    return fabs(*scale) >= 1e-9 ||
           TRN_FAIL(edit->error, TERRAIN_ERROR_SETTING,
                    "Heights cannot be shaped while surface.height_scale is 0, or nearly.");
}

bool trn_edit_replay(trn_staged_edit *edit, bool redo)
{
    edit->replays = true;
    for (const trn_history_step *step = trn_history_nearest(&edit->editor->history, redo); step;
         step = trn_history_further(step, redo))
        for (int32_t i = 0; i < step->count; i++) {
            /* Even a value that is the same goes in, as the history takes the former ones back. */
            if (!trn_items_reserve(&edit->values, edit->editor->host, 1, edit->error))
                return false;
            trn_items_touch(&edit->values, step->entries[i].key)->value =
                trn_value_hold(step->entries[i].value);
        }
    return true;
}
