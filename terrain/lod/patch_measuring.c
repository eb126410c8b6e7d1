/* Keeps the families' bounds and errors, and their pages of fine edits, true to the ground. */
#include "lod/fine_extent.h"
#include "lod/patch_tree.h"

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
    return trn_fine_holds_near_family(&tree->surface.lattice, fine, place) & TRN_HOLDS_HEIGHTS &&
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

static void measure_fine_edits(trn_patch_tree *tree, trn_family *family,
                               const trn_height_tile *tile, trn_patch_extent extents[4])
{
    const trn_fine_tree *fine = &tree->residency->fine.ground->fine;
    const trn_family_place place = {family->patches[0].x, family->patches[0].z, family->shift};
    const uint32_t holds = trn_fine_holds_near_family(&tree->surface.lattice, fine, place);
    if (!(holds & TRN_HOLDS_HEIGHTS))
        trn_patch_tree_drop_fine_page(tree, family);
    else if (family->fine_slot == 0)
        hold_fine_page(tree, family, trn_fine_page_of_family(&tree->surface.lattice, fine, place));
    if (holds & TRN_HOLDS_SURFACE)
        family->holed = (uint8_t)trn_measure_fine_edits(&tree->surface, fine, tile, place, extents,
                                                        family->corners);
}

void trn_patch_tree_measure(trn_patch_tree *tree, int32_t index)
{
    trn_family *family = &tree->families[index];
    const trn_height_tile *tile = &tree->residency->heights[family->slot]->ground;
    const trn_patch *first = &family->patches[0];
    for (int32_t j = 0; j < 3; j++)
        for (int32_t i = 0; i < 3; i++)
            family->corners[j][i] =
                trn_drawn_surface_height(&tree->surface, tile, first->x, first->z, family->shift,
                                         i * TRN_PATCH_CELLS, j * TRN_PATCH_CELLS);
    trn_patch_extent extents[4] = {{0}};
    uint8_t holes[4] = {0};
    for (int patch = 0; patch < 4; patch++)
        if (family->present >> patch & 1)
            extents[patch] =
                trn_measure_patch(&tree->surface, tile, trn_patch_start(family, patch, 0),
                                  trn_patch_start(family, patch, 1), family->shift, &holes[patch]);
    family->holed = family->hollow = 0;
    if (trn_fine_pool_is_open(&tree->residency->fine))
        measure_fine_edits(tree, family, tile, extents);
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

/* An area of the vertices' lattice, which reaches so many of a family's own cells further. */
typedef struct outdated_area {
    int64_t low[2], high[2];
    int32_t cells;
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
    family->outdated = true;
    for (int patch = 0; patch < 4; patch++)
        if (family->children[patch] != TRN_NO_FAMILY)
            outdate_from(tree, family->children[patch], area);
}

void trn_patch_tree_outdate(trn_patch_tree *tree, const trn_change *change)
{
    const int32_t fine_shift = trn_world_ground(tree->residency->world)->fine.lattice.shift;
    const int64_t unit = 1 << (tree->surface.lattice.fraction_bits - fine_shift);
    /* A sample bends the smoothed surface two cells away, within a block of four. */
    const int64_t reach =
        change->kinds & TRN_CHANGED_SAMPLES ? (2 + TRN_BLOCK_CELLS + 1) << fine_shift : 1;
    const trn_fine_rect rect = change->rect;
    if (trn_public_changes(change->kinds) & TERRAIN_CHANGE_SURFACE)
        outdate_from(
            tree, TRN_ROOT,
            &(outdated_area){{(rect.x0 - reach) * unit, (rect.z0 - reach) * unit},
                             {(rect.x1 + reach) * unit, (rect.z1 + reach) * unit},
                             change->kinds & TRN_HOLDS_HEIGHTS ? TRN_FINE_PAGE_BORDER : 0});
}

void trn_patch_tree_remeasure(trn_patch_tree *tree, int32_t index)
{
    trn_family *family = &tree->families[index];
    if (!family->outdated)
        return;
    family->outdated = false;
    tree->shown.maker = NULL;
    trn_patch_tree_measure(tree, index);
    for (int patch = 0; patch < 4; patch++) {
        const trn_family *child = &tree->families[family->children[patch]];
        trn_patch_tree_remeasure(tree, family->children[patch]);
        for (int part = 0; part < 4; part++)
            if (child->present >> part & 1)
                widen_ancestors(tree, child, part);
    }
}
