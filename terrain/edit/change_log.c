#include "edit/change_log.h"

#include "base/numbers.h"

terrain_rect trn_rect_union(terrain_rect a, terrain_rect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width == 0 ? b : a;
    const int32_t column = trn_least(a.column, b.column), row = trn_least(a.row, b.row);
    return (terrain_rect){column, row, trn_most(a.column + a.width, b.column + b.width) - column,
                          trn_most(a.row + a.height, b.row + b.height) - row};
}

void trn_changes_note_edit(trn_change_log *changes, terrain_rect samples)
{
    changes->edited = ++changes->revision;
    changes->recent[changes->revision % TRN_CHANGES_KEPT] = samples;
    changes->ever = trn_rect_union(changes->ever, samples);
}

void trn_changes_note_reshaping(trn_change_log *changes)
{
    changes->reshaped = ++changes->revision;
    changes->recent[changes->revision % TRN_CHANGES_KEPT] = (terrain_rect){0};
}

bool trn_changes_next_edit(const trn_change_log *changes, uint64_t *revision, terrain_rect *edited)
{
    if (*revision >= changes->edited)
        return false;
    const bool forgotten = changes->revision - *revision > TRN_CHANGES_KEPT;
    *revision = forgotten ? changes->edited : *revision + 1;
    *edited = forgotten ? changes->ever : changes->recent[*revision % TRN_CHANGES_KEPT];
    return true;
}

terrain_rect trn_changes_edited_since(const trn_change_log *changes, uint64_t revision)
{
    terrain_rect all = {0}, edited;
    while (trn_changes_next_edit(changes, &revision, &edited))
        all = trn_rect_union(all, edited);
    return all;
}
