#include "edit/change_log.h"

/* Changes are joined while their rectangle is at most this many times what they cover. */
static const double LOOSEST_JOIN = 1.5;

/* Widens `whole` to take in `part`. */
static void join_changes(trn_change *whole, const trn_change *part)
{
    if (part->kinds != 0)
        whole->rect = whole->kinds != 0 ? trn_fine_union(whole->rect, part->rect) : part->rect;
    whole->kinds |= part->kinds;
}

static double points_in(trn_fine_rect rect, int32_t margin)
{
    return trn_max(rect.x1 + 1.0 + margin - rect.x0, 0) *
           trn_max(rect.z1 + 1.0 + margin - rect.z0, 0);
}

bool trn_change_list_add(trn_change_list *list, const trn_host *host,
                         const trn_fine_lattice *lattice, trn_fine_rect rect, uint32_t kinds,
                         terrain_error *error)
{
    if (trn_fine_rect_is_empty(rect))
        return true;
    const int32_t margin = kinds == TRN_CHANGED_SAMPLES ? 1 << lattice->shift : TRN_FINE_PAGE_SIDE;
    trn_change change = {rect, kinds, (float)points_in(rect, margin)};
    while (list->count > 0 && list->changes[list->count - 1].kinds == kinds) {
        const trn_change *last = &list->changes[list->count - 1];
        const double shared = points_in(trn_fine_overlap(last->rect, change.rect), margin);
        const double covered = trn_max(last->covered + change.covered - shared,
                                       trn_maxf(last->covered, change.covered));
        if (points_in(trn_fine_union(last->rect, change.rect), margin) > LOOSEST_JOIN * covered)
            break;
        change = (trn_change){trn_fine_union(last->rect, change.rect), kinds, (float)covered};
        list->count--;
    }
    if (list->count == list->capacity) {
        trn_change *grown = TRN_RESERVE(host, trn_change, 2 * (size_t)list->count + 16, error);
        if (!grown)
            return false;
        for (int32_t i = 0; i < list->count; i++)
            grown[i] = list->changes[i];
        trn_free(host, list->changes);
        *list = (trn_change_list){grown, list->count, 2 * list->count + 16};
    }
    list->changes[list->count++] = change;
    return true;
}

void trn_changes_note_edit(trn_change_log *log, const trn_change_list *list)
{
    for (int32_t i = 0; i < list->count; i++) {
        log->edited = ++log->revision;
        log->recent[log->revision % TRN_CHANGES_KEPT] = list->changes[i];
        join_changes(&log->ever, &list->changes[i]);
    }
}

void trn_changes_note_reshaping(trn_change_log *log)
{
    log->reshaped = ++log->revision;
    log->recent[log->revision % TRN_CHANGES_KEPT] = (trn_change){.kinds = 0};
}

bool trn_changes_next(const trn_change_log *log, uint64_t *revision, trn_change *change)
{
    if (*revision >= log->edited)
        return false;
    const bool forgotten = log->revision - *revision > TRN_CHANGES_KEPT;
    *revision = forgotten ? log->edited : *revision + 1;
    *change = forgotten ? log->ever : log->recent[*revision % TRN_CHANGES_KEPT];
    return true;
}

uint32_t trn_public_changes(uint32_t kinds)
{
    return (kinds & (TRN_HOLDS_SURFACE | TRN_CHANGED_SAMPLES) ? TERRAIN_CHANGE_SURFACE : 0U) |
           (kinds & TRN_HOLDS_PAINT ? TERRAIN_CHANGE_PAINT : 0U) |
           (kinds & (TRN_HOLDS_PLANTS | TRN_CHANGED_PLANT) ? TERRAIN_CHANGE_PLANTS : 0U);
}

trn_fine_rect trn_reach_of_change(const trn_fine_lattice *lattice, const trn_change *change)
{
    const int32_t reach =
        change->kinds & TRN_CHANGED_SAMPLES ? TRN_SAMPLE_REACH << lattice->shift : 1;
    return trn_fine_overlap(trn_fine_grow(change->rect, reach), trn_fine_whole(lattice));
}

static terrain_area join_areas(terrain_area a, terrain_area b)
{
    return (terrain_area){trn_min(a.x0, b.x0), trn_min(a.z0, b.z0), trn_max(a.x1, b.x1),
                          trn_max(a.z1, b.z1)};
}

static double square_metres(terrain_area area)
{
    return (area.x1 - area.x0) * (area.z1 - area.z0);
}

/* The ground that joining two areas takes in needlessly, less what they share. */
static double waste_of_joining(terrain_area a, terrain_area b)
{
    return square_metres(join_areas(a, b)) - square_metres(a) - square_metres(b);
}

static size_t add_area(terrain_area *areas, size_t count, size_t capacity, terrain_area area)
{
    while (count > 0) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            if (waste_of_joining(areas[i], area) < waste_of_joining(areas[best], area))
                best = i;
        if (count < capacity && waste_of_joining(areas[best], area) > 0)
            break;
        area = join_areas(areas[best], area);
        areas[best] = areas[--count];
    }
    areas[count] = area;
    return count + 1;
}

size_t trn_changed_areas(const trn_change_log *log, const trn_fine_lattice *lattice,
                         uint64_t revision, uint32_t wanted, terrain_area *areas, size_t capacity)
{
    const double *step = lattice->step;
    size_t count = 0;
    trn_change change;
    while (trn_changes_next(log, &revision, &change))
        if (trn_public_changes(change.kinds) & wanted) {
            const trn_fine_rect rect = trn_reach_of_change(lattice, &change);
            count = add_area(areas, count, capacity,
                             (terrain_area){rect.x0 * step[0], rect.z0 * step[1], rect.x1 * step[0],
                                            rect.z1 * step[1]});
        }
    return count;
}
