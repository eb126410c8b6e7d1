#include "lod/fine_shading.h"

/* Points that one update shades: for edits, enough for a dab of 12 m radius, and for other pages.
 */
enum {
    EDITED_POINTS = 18000,
    OTHER_POINTS = 6000
};

/* Metres. */
static const float least_margin = 8;
/* While the budget binds, what is out of view reaches this share as far. */
static const float reach_aside = 0.4F;
static const float tile_need = 48;

typedef struct page_walk {
    trn_fine_shading *shading;
    const trn_patch_tree *tree;
    const trn_fine_tree *fine;
    trn_fine_rect within;
    bool for_edit;
} page_walk;

static void let_go(trn_fine_shading *shading, trn_fine_pool *pool, const uint16_t *slots,
                   int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        trn_fine_pool_release(pool, slots[i], false);
        shading->holds[slots[i]] = false;
    }
}

void trn_fine_shading_free(trn_fine_shading *shading, trn_fine_pool *pool)
{
    let_go(shading, pool, shading->slots, shading->count);
}

static bool is_in_reach(const page_walk *w, trn_tile_key page, trn_fine_rect points)
{
    const trn_fine_shading *shading = w->shading;
    const double *step = w->fine->lattice.step, *eye = shading->eye.position;
    const int32_t shift = page.level + TRN_FINE_PAGE_SHIFT +
                          w->tree->surface.lattice.fraction_bits - w->fine->lattice.shift;
    float low, high;
    trn_patch_tree_bounds_of(w->tree, page.x, page.z, shift, &low, &high);
    trn_box box = {{(float)(((double)points.x0 + points.x1) / 2 * step[0] - eye[0]),
                    (float)((low + high) / 2 - eye[1]),
                    (float)(((double)points.z0 + points.z1) / 2 * step[1] - eye[2])},
                   {(float)((points.x1 - points.x0) * step[0] / 2), (high - low) / 2,
                    (float)((points.z1 - points.z0) * step[1] / 2)}};
    const bool aside =
        shading->coverage < 1 && trn_cone_gap(&shading->cone, &box) > shading->margin;
    const double reach = sqrt(step[0] * step[1]) * (1 << page.level) * shading->reach;
    const float distance = trn_eye_distance(&shading->eye, &box) - shading->margin;
    for (int axis = 0; axis < 3; axis++)
        box.half[axis] += shading->margin;
    const float share = trn_sight_focal_at(&shading->sight, eye, &box) / shading->sight.focal;
    return distance < reach * trn_minf(share, aside ? reach_aside : 1);
}

/* Lists the page and those under it that are called for. False if the list is full. */
static bool list_pages(const page_walk *w, trn_tile_key page, bool is_top)
{
    trn_fine_shading *shading = w->shading;
    const int32_t *last = w->fine->lattice.last, shift = page.level + TRN_FINE_PAGE_SHIFT;
    if (!is_top && ((int64_t)page.x << shift >= last[0] || (int64_t)page.z << shift >= last[1]))
        return true;
    const trn_fine_rect points = trn_fine_page_points(&w->fine->lattice, page);
    if (!trn_fine_rects_meet(points, w->within) ||
        !(trn_survey_fine(w->fine, points).holds & (TRN_HOLDS_SURFACE | TRN_HOLDS_PAINT)) ||
        (!is_top && !is_in_reach(w, page, points)))
        return true;
    trn_fine_pool *pool = &w->tree->residency->fine;
    int32_t slot = w->for_edit ? trn_atlas_slots_find(&pool->slots, page) : TRN_NO_SLOT;
    if (slot == TRN_NO_SLOT || !shading->holds[slot]) {
        if (shading->count >= shading->share)
            return false;
        if (w->for_edit) {
            slot = trn_fine_pool_hold(pool, page, false);
            if (slot == TRN_NO_SLOT)
                return false;
            shading->slots[shading->count] = (uint16_t)slot;
            shading->pending = shading->holds[slot] = pool->states[slot].edited = true;
        }
        shading->pages[shading->count++] = page;
    }
    for (int32_t part = 0; part < 4 && page.level > 0; part++)
        if (!list_pages(
                w, trn_height_key(page.level - 1, 2 * page.x + (part & 1), 2 * page.z + part / 2),
                false))
            return false;
    return true;
}

static bool walk_pages(trn_fine_shading *shading, const trn_patch_tree *tree,
                       const trn_change *edit)
{
    const trn_live_ground *ground = tree->residency->fine.ground;
    const trn_fine_lattice *lattice = &ground->fine.lattice;
    const page_walk w = {shading, tree, &ground->fine, edit ? edit->rect : trn_fine_whole(lattice),
                         edit != NULL};
    return list_pages(&w, trn_height_key(lattice->shift + ground->streamer.top_level, 0, 0), true);
}

void trn_fine_shading_take_edit(trn_fine_shading *shading, const trn_patch_tree *tree,
                                const trn_change *change)
{
    if (shading->reach > 0 && change->kinds & (TRN_HOLDS_SURFACE | TRN_HOLDS_PAINT))
        shading->must_choose |= !walk_pages(shading, tree, change);
}

/* Pages that stay are held again before any new one can take their slots. */
static void hold_listed(trn_fine_shading *shading, trn_fine_pool *pool, int32_t former_count)
{
    uint16_t former[TRN_COUNT(shading->slots)];
    memcpy(former, shading->slots, (size_t)former_count * sizeof *former);
    int32_t kept = 0;
    for (int32_t i = 0; i < shading->count; i++) {
        const trn_tile_key page = shading->pages[i];
        if (trn_atlas_slots_find(&pool->slots, page) == TRN_NO_SLOT)
            continue;
        shading->pages[i] = shading->pages[kept];
        shading->pages[kept] = page;
        shading->slots[kept++] = (uint16_t)trn_fine_pool_hold(pool, page, false);
    }
    let_go(shading, pool, former, former_count);
    for (int32_t i = kept; i < shading->count; i++) {
        const int32_t slot = trn_fine_pool_hold(pool, shading->pages[i], false);
        /* Another view still has more than its share. */
        if (slot == TRN_NO_SLOT) {
            shading->count = i;
            shading->must_choose = true;
        } else {
            shading->slots[i] = (uint16_t)slot;
        }
    }
    for (int32_t i = 0; i < shading->count; i++)
        shading->holds[shading->slots[i]] = true;
}

void trn_fine_shading_choose(trn_fine_shading *shading, const trn_patch_tree *tree,
                             const trn_split_criteria *criteria, float texel_pixels)
{
    const int32_t share = trn_residency_fine_share(tree->residency);
    if (!shading->must_choose && shading->share == share &&
        trn_eye_travel(&shading->eye, &criteria->eye) < shading->margin / 2)
        return;
    const int32_t former_count = shading->count;
    shading->must_choose = false;
    shading->share = share;
    shading->eye = criteria->eye;
    shading->cone = criteria->cone;
    shading->sight = criteria->sight;
    shading->margin = least_margin + criteria->lead;
    if (former_count < share / 2)
        shading->coverage = trn_minf(shading->coverage / 0.75F, 1);
    for (;;) {
        shading->count = 0;
        shading->reach = shading->coverage * criteria->eye.focal / texel_pixels;
        if (walk_pages(shading, tree, NULL) || shading->reach < 1)
            break;
        shading->coverage *= 0.75F;
        shading->margin *= 0.75F;
    }
    hold_listed(shading, &tree->residency->fine, former_count);
    shading->pending = true;
}

static int32_t stale_points(const trn_fine_slot *state)
{
    const trn_fine_rect stale = state->stale_shading;
    return !trn_fine_rect_is_empty(stale) ? (stale.x1 - stale.x0 + 1) * (stale.z1 - stale.z0 + 1)
                                          : !trn_fine_rect_is_empty(state->stale_heights);
}

/* Returns whether it is current now. */
static bool shade_page(trn_residency *residency, int32_t slot, trn_wanted_tiles *wants)
{
    trn_fine_pool *pool = &residency->fine;
    const trn_tile_key key =
        trn_tile_under_fine_page(&pool->ground->fine.lattice, pool->slots.slots[slot].key);
    const trn_tile *tile = NULL;
    const trn_tile_state state = trn_world_pin(residency->world, key, &tile);
    if (state == TRN_TILE_READY) {
        trn_fine_pool_shade(pool, slot, &tile->ground);
        trn_world_unpin(residency->world, tile);
    } else if (state == TRN_TILE_FAILED) {
        trn_wanted_tiles_add_unreadable(wants, key);
    } else {
        trn_wanted_tiles_add(wants, key, tile_need);
    }
    return state == TRN_TILE_READY;
}

void trn_fine_shading_fetch(trn_fine_shading *shading, trn_residency *residency, bool all,
                            trn_wanted_tiles *wants)
{
    const trn_fine_pool *pool = &residency->fine;
    if (!shading->pending && shading->staleness == pool->staleness)
        return;
    shading->staleness = pool->staleness;
    shading->pending = false;
    /* Edits go first, and the finest first, as that is what the eye is near. New pages go coarsest
     * first, as each stands in for those under it. */
    uint16_t due[TRN_COUNT(shading->slots)];
    uint8_t ranks[TRN_COUNT(shading->slots)];
    uint64_t ranks_used = 0;
    int32_t count = 0;
    for (int32_t i = 0; i < shading->count; i++) {
        const trn_fine_slot *state = &pool->states[shading->slots[i]];
        if (stale_points(state) == 0)
            continue;
        due[count] = shading->slots[i];
        ranks[count] =
            (uint8_t)(state->edited ? shading->pages[i].level : 63 - shading->pages[i].level);
        ranks_used |= UINT64_C(1) << ranks[count++];
    }
    int32_t left[2] = {EDITED_POINTS, OTHER_POINTS};
    for (int rank = 0; rank < 64; rank++)
        for (int32_t i = 0; ranks_used >> rank & 1 && i < count; i++) {
            if (ranks[i] != rank)
                continue;
            const int32_t points = stale_points(&pool->states[due[i]]);
            if ((all || left[rank / 32] > 0) && shade_page(residency, due[i], wants))
                left[rank / 32] -= points;
            else
                shading->pending = true;
        }
}
