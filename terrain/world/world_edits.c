/* The calls of terrain/edit.h. */
#include <terrain/edit.h>

#include "edit/edit_propagation.h"
#include "edit/saved_edits.h"
#include "world/world_parts.h"

static bool commit(terrain_world *world, trn_staged_edit *edit)
{
    if (edit->staged.count == 0)
        return true;
    if (!trn_edit_propagate(edit))
        return false;
    trn_begin_change(&world->ground);
    const bool applied = trn_edit_apply(edit);
    world->state.edit_revision = world->editor.changes.edited;
    trn_end_change(&world->ground);
    return applied;
}

bool terrain_write_samples(terrain_world *world, terrain_rect rect, const float *heights,
                           const uint8_t *holes, terrain_error *error)
{
    if (!trn_check_rect(world, rect, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    const bool written = trn_edit_stage_rect(&edit, rect, heights, holes) && commit(world, &edit);
    trn_edit_end(&edit);
    return written;
}

bool terrain_poll_changes(terrain_world *world, uint64_t *revision, terrain_rect *changed)
{
    if (changed)
        *changed = (terrain_rect){0};
    if (!world || !revision)
        return false;
    const trn_change_log *changes = &world->editor.changes;
    trn_read_lock(&world->ground.streamer.querying);
    const bool any = *revision != changes->revision;
    if (any && changed) {
        *changed = trn_whole_map(&world->ground);
        if (*revision >= changes->reshaped && *revision < changes->revision)
            *changed = trn_overlap(
                trn_grow(trn_changes_edited_since(changes, *revision), TRN_SAMPLE_REACH), *changed);
    }
    *revision = changes->revision;
    trn_read_unlock(&world->ground.streamer.querying);
    return any;
}

bool terrain_save_edits(terrain_world *world, const char *path, terrain_error *error)
{
    return trn_world_given(world, error) &&
           trn_save_edits(&world->editor, path, world->inputs, world->input_count, error);
}

bool terrain_load_edits(terrain_world *world, const char *path, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    const bool loaded = trn_stage_saved_edits(&edit, path) && commit(world, &edit);
    trn_edit_end(&edit);
    return loaded;
}
