/* Keeps the families' bounds and errors, and their pages of fine edits, true to the ground. */
#include "lod/fine_extent.h"
#include "lod/patch_tree.h"

enum {
    /* After fine edits. It is enough for a dab of 10 m radius; a road's drag takes some frames. */
    MEASUREMENTS_AN_UPDATE = 96
};

static void expire_wish(trn_patch_tree *tree, int32_t index, int patch)
{
    tree->families[index].wish_expiry[patch] = tree->families[index].first_expiry = 0;
    trn_patch_tree_wake(tree, index, TRN_WAKE_GOALS);
}

/* A source that estimates its coarse bounds may have guessed too tight. */
static void widen_ancestors(trn_patch_tree *tree, const trn_family *family, int patch)
{
    const float low = family->lows[patch], high = family->highs[patch];
    while (family->parent != TRN_NO_FAMILY) {
        trn_family *parent = &tree->families[family->parent];
        const int place = family->place;
        if (parent->lows[place] <= low && parent->highs[place] >= high)
            return;
        parent->lows[place] = trn_minf(parent->lows[place], low);
        parent->highs[place] = trn_maxf(parent->highs[place], high);
        expire_wish(tree, family->parent, place);
        tree->shown.maker = NULL;
        family = parent;
    }
}

void trn_patch_tree_drop_fine_page(trn_patch_tree *tree, trn_family *family)
{
    if (family->fine_slot != 0 && --tree->fine_holds[family->fine_slot - 1] == 0) {
        trn_fine_pool_release(&tree->residency->fine, family->fine_slot - 1, true);
        tree->fine_held--;
    }
    family->fine_slot = 0;
}

/* The page's slot if the tree holds it, and else TRN_NO_SLOT. */
static int32_t find_held_page(const trn_patch_tree *tree, trn_tile_key page)
{
    const int32_t slot = trn_atlas_slots_find(&tree->residency->fine.slots, page);
    return slot != TRN_NO_SLOT && tree->fine_holds[slot] ? slot : TRN_NO_SLOT;
}

bool trn_patch_tree_needs_fine_page(const trn_patch_tree *tree, const trn_family *family, int patch)
{
    const trn_fine_tree *fine = &tree->residency->fine.ground->fine;
    const trn_family_place place = {family->patches[patch].x, family->patches[patch].z,
                                    family->shift - 1};
    return trn_survey_near_family(&tree->surface.lattice, fine, place).holds & TRN_HOLDS_HEIGHTS &&
           find_held_page(tree, trn_fine_page_of_family(&tree->surface.lattice, fine, place)) ==
               TRN_NO_SLOT;
}

static void hold_fine_page(trn_patch_tree *tree, trn_family *family, trn_tile_key page)
{
    int32_t slot = find_held_page(tree, page);
    if (slot == TRN_NO_SLOT) {
        if (tree->fine_held < trn_residency_fine_share(tree->residency))
            slot = trn_fine_pool_hold(&tree->residency->fine, page, true);
        tree->lacks_fine_page |= slot == TRN_NO_SLOT;
        if (slot == TRN_NO_SLOT)
            return;
        tree->fine_held++;
    }
    tree->fine_holds[slot]++;
    family->fine_slot = (uint16_t)(slot + 1);
}

static trn_family_place place_of(const trn_family *family)
{
    return (trn_family_place){family->patches[0].x, family->patches[0].z, family->shift};
}

/* Holds the family's page if it needs one, and else lets it go. Returns the edits round it. */
static trn_fine_summary follow_fine_page(trn_patch_tree *tree, trn_family *family)
{
    const trn_fine_tree *fine = &tree->residency->fine.ground->fine;
    const trn_fine_summary edits =
        trn_survey_near_family(&tree->surface.lattice, fine, place_of(family));
    if (!(edits.holds & TRN_HOLDS_HEIGHTS))
        trn_patch_tree_drop_fine_page(tree, family);
    else if (family->fine_slot == 0)
        hold_fine_page(tree, family,
                       trn_fine_page_of_family(&tree->surface.lattice, fine, place_of(family)));
    return edits;
}

void trn_patch_tree_measure(trn_patch_tree *tree, int32_t index)
{
    trn_family *family = &tree->families[index];
    const trn_height_tile *tile = &tree->residency->heights[family->slot]->ground;
    const trn_patch *first = &family->patches[0];
    trn_drawn_surface_heights(
        &tree->surface, tile,
        (trn_vertex_grid){first->x, first->z, family->shift, 3, TRN_PATCH_CELLS},
        (float *)family->corners);
    trn_patch_extent extents[4] = {{0}};
    uint8_t holes[4] = {0};
    for (int patch = 0; patch < 4; patch++)
        if (family->present >> patch & 1)
            extents[patch] =
                trn_measure_patch(&tree->surface, tile, trn_patch_start(family, patch, 0),
                                  trn_patch_start(family, patch, 1), family->shift, &holes[patch]);
    family->holed = family->hollow = 0;
    const trn_fine_pool *pool = &tree->residency->fine;
    if (trn_fine_pool_is_open(pool) && follow_fine_page(tree, family).holds & TRN_HOLDS_SURFACE)
        family->holed = (uint8_t)trn_measure_fine_edits(&tree->surface, &pool->ground->fine, tile,
                                                        place_of(family), extents, family->corners);
    for (int patch = 0; patch < 4; patch++) {
        expire_wish(tree, index, patch);
        if (!(family->present >> patch & 1))
            continue;
        family->lows[patch] = extents[patch].low;
        family->highs[patch] = extents[patch].high;
        family->errors[patch] = extents[patch].error;
        family->holed |= (uint8_t)((holes[patch] != 0) << patch);
        family->hollow |= (uint8_t)(((holes[patch] & TRN_ALL_HOLE) != 0) << patch);
        widen_ancestors(tree, family, patch);
    }
    tree->revision++;
}

/* Keeps a family safe to draw after a fine edit, at a fraction of the cost of measuring it: it has
 * its page, its bounds hold, and its holes are cut. Only its errors may be out of date. */
static void make_do(trn_patch_tree *tree, trn_family *family)
{
    const trn_fine_summary edits = follow_fine_page(tree, family);
    for (int patch = 0; patch < 4; patch++) {
        if (!(family->present >> patch & 1))
            continue;
        uint8_t holes;
        trn_patch_extent extent =
            trn_measure_patch(&tree->surface, &tree->residency->heights[family->slot]->ground,
                              trn_patch_start(family, patch, 0), trn_patch_start(family, patch, 1),
                              family->shift, &holes);
        trn_widen_by_edits(&tree->surface, &edits, &extent);
        family->lows[patch] = extent.low;
        family->highs[patch] = extent.high;
    }
    family->holed |= edits.holds >> TRN_CHANNEL_HOLE & 1 ? family->present : 0;
    tree->revision++;
}

/* An area of the vertices' lattice, which reaches so many of a family's own cells further. */
typedef struct outdated_area {
    int64_t low[2], high[2];
    int32_t cells;
    uint8_t reasons;
} outdated_area;

static void outdate_from(trn_patch_tree *tree, int32_t index, const outdated_area *area)
{
    trn_family *family = &tree->families[index];
    const int64_t side = (int64_t)2 * TRN_PATCH_CELLS << family->shift;
    const int64_t reach = (int64_t)area->cells << family->shift;
    const trn_patch *first = &family->patches[0];
    if (first->x - reach > area->high[0] || first->z - reach > area->high[1] ||
        first->x + side + reach < area->low[0] || first->z + side + reach < area->low[1])
        return;
    family->outdated |= area->reasons;
    for (int patch = 0; patch < 4; patch++)
        if (family->children[patch] != TRN_NO_FAMILY)
            outdate_from(tree, family->children[patch], area);
}

void trn_patch_tree_outdate(trn_patch_tree *tree, const trn_change *change)
{
    const bool samples = change->kinds & TRN_CHANGED_SAMPLES;
    if (!samples &&
        !(change->kinds & TRN_HOLDS_SURFACE && trn_fine_pool_is_open(&tree->residency->fine)))
        return;
    const trn_fine_lattice *lattice = &trn_world_ground(tree->residency->world)->fine.lattice;
    const int64_t unit = 1 << (tree->surface.lattice.fraction_bits - lattice->shift);
    const trn_fine_rect rect = trn_reach_of_change(lattice, change);
    outdate_from(tree, TRN_ROOT,
                 &(outdated_area){{rect.x0 * unit, rect.z0 * unit},
                                  {rect.x1 * unit, rect.z1 * unit},
                                  change->kinds & TRN_HOLDS_HEIGHTS ? TRN_FINE_PAGE_BORDER : 0,
                                  samples ? TRN_OUTDATED_MAP : TRN_OUTDATED_EDITS});
}

/* `*left` counts the measurements that may still be made where one can wait. */
static void remeasure_from(trn_patch_tree *tree, int32_t index, int32_t *left)
{
    trn_family *family = &tree->families[index];
    const uint8_t reasons = family->outdated;
    family->outdated = 0;
    if (reasons & TRN_OUTDATED_MAP ||
        (reasons & (TRN_OUTDATED_EDITS | TRN_OUTDATED_ERRORS) && (*left)-- > 0)) {
        trn_patch_tree_measure(tree, index);
    } else if (reasons & (TRN_OUTDATED_EDITS | TRN_OUTDATED_ERRORS)) {
        if (reasons & TRN_OUTDATED_EDITS)
            make_do(tree, family);
        family->outdated = TRN_OUTDATED_ERRORS;
    }
    /* The order changes from one update to the next, so that a long drag leaves none out. */
    const unsigned first = (tree->measuring_turn * 0x9E3779B1U) >> family->shift;
    for (unsigned turn = 0; turn < 4; turn++) {
        const int32_t below = family->children[(first + turn) & 3];
        const trn_family *child = &tree->families[below];
        if (child->outdated)
            remeasure_from(tree, below, left);
        family->outdated |= child->outdated ? TRN_OUTDATED_BELOW : 0;
        for (int part = 0; part < 4; part++)
            if (child->present >> part & 1)
                widen_ancestors(tree, child, part);
    }
}

bool trn_patch_tree_remeasure(trn_patch_tree *tree, bool all)
{
    int32_t left = all ? INT32_MAX : MEASUREMENTS_AN_UPDATE;
    if (tree->families[TRN_ROOT].outdated) {
        tree->shown.maker = NULL;
        tree->measuring_turn++;
        remeasure_from(tree, TRN_ROOT, &left);
    }
    return tree->families[TRN_ROOT].outdated != 0;
}
