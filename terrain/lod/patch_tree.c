#include "lod/patch_tree.h"

#include <string.h>

void trn_patch_tree_free(trn_patch_tree *tree)
{
    if (!tree->families)
        return;
    for (int32_t slot = 0; slot < TRN_MAX_SLOTS; slot++)
        if (tree->tile_holds[slot])
            trn_atlas_slots_release(&tree->residency->pools[TRN_POOL_HEIGHTS], slot);
    trn_free(trn_world_host(tree->residency->world), tree->families);
}

bool trn_patch_tree_reserve(trn_patch_tree *tree, int32_t capacity, terrain_error *error)
{
    const trn_host *host = trn_world_host(tree->residency->world);
    trn_family *families = TRN_RESERVE(host, trn_family, (size_t)capacity + 1, error);
    if (!families)
        return false;
    if (tree->families)
        memcpy(families, tree->families, ((size_t)tree->ever_used + 1) * sizeof *families);
    else
        families[TRN_NO_FAMILY] = (trn_family){0};
    trn_free(host, tree->families);
    tree->families = families;
    tree->capacity = capacity;
    return true;
}

void trn_patch_tree_wake(trn_patch_tree *tree, int32_t index)
{
    if (index == TRN_NO_FAMILY)
        return;
    tree->families[index].awake = true;
    for (; tree->families[index].visit_at > 0; index = tree->families[index].parent)
        tree->families[index].visit_at = 0;
}

int32_t trn_patch_tree_beside(const trn_patch_tree *tree, const trn_family *family, int patch,
                              int side)
{
    const int axis = side & 1;
    if (side == trn_outer_side(patch, axis))
        family = &tree->families[family->neighbours[side]];
    return family->children[patch ^ (1 << axis)];
}

void trn_patch_tree_bounds(const trn_patch_tree *tree, float *low, float *high)
{
    const trn_family *root = &tree->families[TRN_ROOT];
    *low = root->extents[0].low;
    *high = root->extents[0].high;
    for (int patch = 1; patch < 4; patch++) {
        if (root->present >> patch & 1) {
            *low = trn_minf(*low, root->extents[patch].low);
            *high = trn_maxf(*high, root->extents[patch].high);
        }
    }
}

/* A source that estimates its coarse bounds may have guessed too tight. */
static void widen_ancestors(trn_patch_tree *tree, const trn_family *family, trn_patch_extent extent)
{
    while (family->parent != TRN_NO_FAMILY) {
        trn_family *parent = &tree->families[family->parent];
        trn_patch_extent *bound = &parent->extents[family->place];
        if (bound->low <= extent.low && bound->high >= extent.high)
            return;
        bound->low = trn_minf(bound->low, extent.low);
        bound->high = trn_maxf(bound->high, extent.high);
        parent->wish_expiry[family->place] = 0;
        trn_patch_tree_wake(tree, family->parent);
        family = parent;
    }
}

static void measure(trn_patch_tree *tree, int32_t index)
{
    trn_family *family = &tree->families[index];
    const trn_height_tile *tile = &tree->residency->heights[family->slot]->ground;
    for (int32_t j = 0; j < 3; j++)
        for (int32_t i = 0; i < 3; i++)
            family->corners[j][i] =
                trn_drawn_surface_height(&tree->surface, tile, family->x, family->z, family->shift,
                                         i * TRN_PATCH_CELLS, j * TRN_PATCH_CELLS);
    for (int patch = 0; patch < 4; patch++) {
        family->wish_expiry[patch] = 0;
        if (!(family->present >> patch & 1))
            continue;
        family->extents[patch] = trn_measure_patch(
            &tree->surface, tile, trn_patch_start(family, patch, 0),
            trn_patch_start(family, patch, 1), family->shift, &family->holes[patch]);
        widen_ancestors(tree, family, family->extents[patch]);
    }
    trn_patch_tree_wake(tree, index);
}

static int32_t add(trn_patch_tree *tree, trn_family family)
{
    const int32_t *last = tree->surface.lattice.last;
    const int32_t patch_side = TRN_PATCH_CELLS << family.shift;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t start = axis ? family.z : family.x;
        family.rim |= (uint8_t)((start == 0) << axis | (start + 2 * patch_side >= last[axis])
                                                           << trn_opposite(axis));
    }
    for (int patch = 0; patch < 4; patch++)
        if (trn_patch_start(&family, patch, 0) < last[0] &&
            trn_patch_start(&family, patch, 1) < last[1])
            family.present |= (uint8_t)(1 << patch);
    family.visit_at = INFINITY;

    int32_t index = tree->first_free;
    if (index == TRN_NO_FAMILY)
        index = ++tree->ever_used;
    else
        tree->first_free = tree->families[index].parent;
    tree->families[index] = family;
    tree->count++;
    if (tree->tile_holds[family.slot]++ == 0) {
        trn_atlas_slots_hold(&tree->residency->pools[TRN_POOL_HEIGHTS], family.slot);
        tree->tiles_held++;
    }
    measure(tree, index);
    return index;
}

void trn_patch_tree_plant(trn_patch_tree *tree, int32_t slot)
{
    add(tree, (trn_family){.shift = (uint8_t)tree->surface.lattice.top_shift,
                           .weight = TRN_FULL,
                           .edges = {TRN_FULL, TRN_FULL, TRN_FULL, TRN_FULL},
                           .slot = (uint16_t)slot});
}

static void link_neighbours(trn_patch_tree *tree, const trn_family *family, int32_t index)
{
    for (int side = 0; side < 4; side++) {
        const int32_t neighbour = family->neighbours[side];
        if (neighbour != TRN_NO_FAMILY)
            tree->families[neighbour].neighbours[trn_opposite(side)] = index;
        trn_patch_tree_wake(tree, neighbour);
    }
    tree->families[family->parent].children[family->place] = index;
}

void trn_patch_tree_split(trn_patch_tree *tree, int32_t parent, int patch, int32_t slot)
{
    const trn_family *above = &tree->families[parent];
    trn_family family = {.x = trn_patch_start(above, patch, 0),
                         .z = trn_patch_start(above, patch, 1),
                         .shift = (uint8_t)(above->shift - 1),
                         .slot = (uint16_t)slot,
                         .place = (uint8_t)patch,
                         .parent = parent};
    for (int side = 0; side < 4; side++)
        family.neighbours[side] = trn_patch_tree_beside(tree, above, patch, side);
    link_neighbours(tree, &family, add(tree, family));
}

void trn_patch_tree_merge(trn_patch_tree *tree, int32_t index)
{
    trn_family *family = &tree->families[index];
    link_neighbours(tree, family, TRN_NO_FAMILY);
    trn_patch_tree_wake(tree, family->parent);
    if (--tree->tile_holds[family->slot] == 0) {
        trn_atlas_slots_release(&tree->residency->pools[TRN_POOL_HEIGHTS], family->slot);
        tree->tiles_held--;
    }
    family->parent = tree->first_free;
    tree->first_free = index;
    tree->count--;
}

static void remeasure_from(trn_patch_tree *tree, int32_t index, const int64_t low[2],
                           const int64_t high[2])
{
    const trn_family *family = &tree->families[index];
    const int64_t side = (int64_t)2 * TRN_PATCH_CELLS << family->shift;
    if (index == TRN_NO_FAMILY || family->x > high[0] || family->z > high[1] ||
        family->x + side < low[0] || family->z + side < low[1])
        return;
    measure(tree, index);
    for (int patch = 0; patch < 4; patch++) {
        const trn_family *child = &tree->families[family->children[patch]];
        remeasure_from(tree, family->children[patch], low, high);
        for (int part = 0; part < 4; part++)
            if (child->present >> part & 1)
                widen_ancestors(tree, child, child->extents[part]);
    }
}

void trn_patch_tree_remeasure(trn_patch_tree *tree, terrain_rect rect)
{
    /* A sample bends the smoothed surface two cells away, within a block of four. */
    const int64_t reach = 2 + TRN_BLOCK_CELLS;
    const int64_t unit = 1 << tree->surface.lattice.fraction_bits;
    const int64_t low[2] = {(rect.column - reach) * unit, (rect.row - reach) * unit};
    const int64_t high[2] = {(rect.column + rect.width + reach) * unit,
                             (rect.row + rect.height + reach) * unit};
    remeasure_from(tree, TRN_ROOT, low, high);
}
