/* The calls of terrain/edit.h and terrain/brush.h. */
#include "edit/brush_dab.h"
#include "edit/removed_plants.h"
#include "edit/saved_edits.h"
#include "edit/staged_samples.h"
#include "world/world_parts.h"

static bool commit(terrain_world *world, trn_staged_edit *edit)
{
    if (edit->staged.count == 0 && edit->values.count == 0)
        return true;
    if (!trn_edit_prepare(edit))
        return false;
    trn_begin_change(&world->ground);
    const bool applied = trn_edit_apply(edit);
    world->state.edit_revision = world->editor.changes.edited;
    trn_end_change(&world->ground);
    return applied;
}

bool trn_world_finish_edit(terrain_world *world, trn_staged_edit *edit, bool staged)
{
    const bool done = staged && commit(world, edit);
    trn_edit_end(edit);
    return done;
}

bool terrain_write_samples(terrain_world *world, terrain_rect rect, const float *heights,
                           const uint8_t *holes, terrain_error *error)
{
    if (!trn_check_rect(world, rect, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    return trn_world_finish_edit(world, &edit, trn_edit_stage_rect(&edit, rect, heights, holes));
}

bool terrain_dab(terrain_world *world, const terrain_brush *brush, double x, double z,
                 terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    return trn_world_finish_edit(world, &edit, trn_edit_dab(&edit, brush, x, z));
}

bool terrain_remove_plant(terrain_world *world, uint64_t id, double x, double z,
                          terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    if (!isfinite(x) || !isfinite(z))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The plant's place is not finite.");
    const trn_fine_lattice *lattice = &world->ground.fine.lattice;
    uint32_t plant[TRN_PLANT_WORDS];
    trn_number_words(id, plant);
    plant[2] = (uint32_t)trn_fclamp(x / lattice->step[0] + 0.5, 0, lattice->last[0]);
    plant[3] = (uint32_t)trn_fclamp(z / lattice->step[1] + 0.5, 0, lattice->last[1]);
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    return trn_world_finish_edit(world, &edit, trn_edit_remove_plant(&edit, plant));
}

bool terrain_revert(terrain_world *world, const terrain_area *area, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    return trn_world_finish_edit(world, &edit, trn_edit_revert(&edit, area));
}

void terrain_begin_stroke(terrain_world *world)
{
    if (!world)
        return;
    trn_write_lock(&world->editor.editing);
    world->editor.history.depth++;
    trn_write_unlock(&world->editor.editing);
}

void terrain_end_stroke(terrain_world *world)
{
    if (!world)
        return;
    trn_history *history = &world->editor.history;
    trn_write_lock(&world->editor.editing);
    if (history->depth > 0 && --history->depth == 0)
        history->stroke++;
    trn_write_unlock(&world->editor.editing);
}

static bool replay(terrain_world *world, bool redo, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    const bool done = trn_edit_replay(&edit, redo) && commit(world, &edit);
    if (done && edit.values.count > 0)
        trn_history_pass(&world->editor.history, &world->host, redo, &edit.values);
    trn_edit_end(&edit);
    return done;
}

bool terrain_undo(terrain_world *world, terrain_error *error)
{
    return replay(world, false, error);
}

bool terrain_redo(terrain_world *world, terrain_error *error)
{
    return replay(world, true, error);
}

void terrain_set_history_budget(terrain_world *world, uint64_t bytes)
{
    if (!world)
        return;
    trn_write_lock(&world->editor.editing);
    trn_history_set_budget(&world->editor.history, &world->host, bytes);
    trn_write_unlock(&world->editor.editing);
}

bool terrain_get_edit_info(terrain_world *world, terrain_edit_info *info, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_editor *editor = &world->editor;
    const trn_fine_tree *fine = &world->ground.fine;
    trn_read_lock(&editor->editing);
    const size_t squares =
        (size_t)editor->edits.fine_count * trn_square_bytes(0) +
        (size_t)(editor->edits.count - editor->edits.fine_count) * trn_square_bytes(1);
    const terrain_edit_info own = {.size = sizeof own,
                                   .fine_spacing_x = fine->lattice.step[0],
                                   .fine_spacing_z = fine->lattice.step[1],
                                   .edit_count = editor->edit_count,
                                   .undo_strokes = editor->history.undo_strokes,
                                   .redo_strokes = editor->history.redo_strokes,
                                   .shapes = editor->shape_count,
                                   .fine_edits = trn_public_changes(fine->root.summary.holds),
                                   .edit_bytes =
                                       editor->item_bytes + fine->bytes + squares +
                                       (size_t)editor->items.capacity *
                                           (sizeof(trn_item) + 2 * sizeof(trn_tile_index_entry)),
                                   .history_bytes = editor->history.bytes};
    trn_read_unlock(&editor->editing);
    return TRN_GIVE(info, &own, "terrain_edit_info", error);
}

/* For a revision that the log can answer for, as opposed to the whole map. */
static bool only_edits_since(const trn_change_log *log, uint64_t revision)
{
    return revision >= log->reshaped && revision <= log->revision;
}

size_t terrain_poll_changed_areas(terrain_world *world, uint64_t *revision, uint32_t changes,
                                  terrain_area *areas, size_t capacity)
{
    if (!world || !revision || !areas || capacity == 0)
        return 0;
    const trn_change_log *log = &world->editor.changes;
    const trn_surface *surface = &world->ground.surface;
    size_t count = 1;
    trn_read_lock(&world->ground.streamer.querying);
    if (only_edits_since(log, *revision) || !(changes & TERRAIN_CHANGE_SURFACE))
        count = trn_changed_areas(log, &world->ground.fine.lattice, *revision, changes, areas,
                                  capacity);
    else
        areas[0] = (terrain_area){0, 0, surface->extent_x, surface->extent_z};
    *revision = log->revision;
    trn_read_unlock(&world->ground.streamer.querying);
    return count;
}

bool terrain_poll_changes(terrain_world *world, uint64_t *revision, terrain_rect *changed)
{
    if (changed)
        *changed = (terrain_rect){0};
    if (!world || !revision)
        return false;
    const trn_change_log *log = &world->editor.changes;
    const trn_fine_lattice *lattice = &world->ground.fine.lattice;
    trn_read_lock(&world->ground.streamer.querying);
    trn_fine_rect all =
        only_edits_since(log, *revision) ? TRN_NO_FINE_RECT : trn_fine_whole(lattice);
    trn_change change;
    while (trn_changes_next(log, revision, &change))
        if (trn_public_changes(change.kinds) & TERRAIN_CHANGE_SURFACE)
            all = trn_fine_union(all, trn_reach_of_change(lattice, &change));
    *revision = log->revision;
    trn_read_unlock(&world->ground.streamer.querying);
    if (changed && !trn_fine_rect_is_empty(all))
        *changed = trn_samples_round(lattice, all);
    return !trn_fine_rect_is_empty(all);
}

static bool load(terrain_world *world, trn_edits_source source, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    if (!source.path && !source.bytes)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The path or the bytes to load are NULL.");
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    const bool loaded = trn_stage_saved_edits(&edit, &source) && commit(world, &edit);
    if (loaded && source.manner != TRN_LOAD_ON_TOP)
        world->editor.followed = source.revision;
    trn_edit_end(&edit);
    return loaded;
}

bool terrain_save_edits(terrain_world *world, const char *path, terrain_error *error)
{
    return trn_world_given(world, error) &&
           trn_save_edits(&world->editor, path, world->inputs, world->input_count, error);
}

bool terrain_load_edits(terrain_world *world, const char *path, terrain_error *error)
{
    return load(world, (trn_edits_source){.path = path, .manner = TRN_LOAD_ON_TOP}, error);
}

bool terrain_restore_edits(terrain_world *world, const char *path, terrain_error *error)
{
    return load(world, (trn_edits_source){.path = path, .manner = TRN_LOAD_IN_PLACE}, error);
}

void terrain_free_bytes(terrain_world *world, terrain_bytes *bytes)
{
    if (!world || !bytes)
        return;
    trn_free(&world->host, bytes->data);
    *bytes = (terrain_bytes){0};
}

static bool save_to_memory(terrain_world *world, uint64_t *revision, terrain_bytes *bytes,
                           terrain_error *error)
{
    if (!bytes)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The terrain_bytes to fill is NULL.");
    *bytes = (terrain_bytes){0};
    return trn_world_given(world, error) &&
           trn_save_edits_to_memory(&world->editor, revision, bytes, error);
}

bool terrain_save_edits_to_memory(terrain_world *world, terrain_bytes *saved, terrain_error *error)
{
    return save_to_memory(world, NULL, saved, error);
}

bool terrain_load_edits_from_memory(terrain_world *world, const void *data, size_t length,
                                    terrain_error *error)
{
    return load(world, (trn_edits_source){NULL, data, length, TRN_LOAD_ON_TOP, 0}, error);
}

bool terrain_restore_edits_from_memory(terrain_world *world, const void *data, size_t length,
                                       terrain_error *error)
{
    return load(world, (trn_edits_source){NULL, data, length, TRN_LOAD_IN_PLACE, 0}, error);
}

bool terrain_encode_changes(terrain_world *world, uint64_t *revision, terrain_bytes *message,
                            terrain_error *error)
{
    return (revision || TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The revision is NULL.")) &&
           save_to_memory(world, revision, message, error);
}

bool terrain_apply_changes(terrain_world *world, const void *message, size_t length,
                           terrain_error *error)
{
    return length == 0
               ? trn_world_given(world, error)
               : load(world, (trn_edits_source){NULL, message, length, TRN_LOAD_MESSAGE, 0}, error);
}
