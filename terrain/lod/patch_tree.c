#include "lod/patch_tree.h"

#include <string.h>

void trn_patch_tree_free(trn_patch_tree *tree)
{
    if (!tree->families)
        return;
    for (int32_t slot = 0; slot < TRN_MAX_SLOTS; slot++) {
        if (tree->tile_holds[slot])
            trn_atlas_slots_release(&tree->residency->pools[TRN_POOL_HEIGHTS], slot);
        if (tree->fine_holds[slot])
            trn_fine_pool_release(&tree->residency->fine, slot, true);
    }
    trn_free(trn_world_host(tree->residency->world), tree->memory);
}

bool trn_patch_tree_reserve(trn_patch_tree *tree, int32_t capacity, terrain_error *error)
{
    const trn_host *host = trn_world_host(tree->residency->world);
    /* One more for TRN_NO_FAMILY, and one to make room for aligning them. */
    const size_t count = (size_t)capacity + 2;
    const size_t each = sizeof *tree->shown.entries + sizeof(trn_family);
    uint8_t *memory = trn_allocate(host, count, each, false, error);
    if (!memory)
        return false;
    uint8_t *after_list = memory + count * sizeof *tree->shown.entries;
    trn_family *families =
        (trn_family *)(after_list + (0 - (uintptr_t)after_list) % _Alignof(trn_family));
    if (tree->families)
        memcpy(families, tree->families, ((size_t)tree->ever_used + 1) * sizeof *families);
    else
        families[TRN_NO_FAMILY] = (trn_family){0};
    trn_free(host, tree->memory);
    tree->memory = memory;
    tree->shown = (trn_shown_list){.entries = (uint32_t *)memory, .eye_was_cut = true};
    tree->families = families;
    tree->capacity = capacity;
    return true;
}

void trn_patch_tree_wake(trn_patch_tree *tree, int32_t index, uint8_t reasons)
{
    if (index == TRN_NO_FAMILY)
        return;
    trn_family *family = &tree->families[index];
    family->awake |= reasons;
    while (family->parent != TRN_NO_FAMILY) {
        const int place = family->place;
        family = &tree->families[family->parent];
        if (family->child_due[place] == 0)
            return;
        family->child_due[place] = 0;
    }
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
    *low = root->lows[0];
    *high = root->highs[0];
    for (int patch = 1; patch < 4; patch++) {
        if (root->present >> patch & 1) {
            *low = trn_minf(*low, root->lows[patch]);
            *high = trn_maxf(*high, root->highs[patch]);
        }
    }
}

/* A family at weight 0 that starts at (x, z), linked to nothing. */
static int32_t add(trn_patch_tree *tree, int32_t x, int32_t z, int32_t shift, int32_t slot)
{
    int32_t index = tree->first_free;
    if (index == TRN_NO_FAMILY)
        index = ++tree->ever_used;
    else
        tree->first_free = tree->families[index].parent;
    trn_family *family = &tree->families[index];
    *family = (trn_family){.shift = (uint8_t)shift, .slot = (uint16_t)slot};

    const int32_t *last = tree->surface.lattice.last;
    const int32_t patch_side = TRN_PATCH_CELLS << family->shift;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t start = axis ? z : x;
        const bool at_end = start + 2 * patch_side >= last[axis];
        family->rim |= (uint8_t)((start == 0) << axis | at_end << trn_opposite(axis));
    }
    for (int patch = 0; patch < 4; patch++) {
        family->patches[patch] = (trn_patch){.x = x + (patch & 1) * patch_side,
                                             .z = z + (patch >> 1) * patch_side,
                                             .slot_and_shift = (uint16_t)(slot | shift << 11)};
        family->child_due[patch] = INFINITY;
        if (trn_patch_start(family, patch, 0) < last[0] &&
            trn_patch_start(family, patch, 1) < last[1])
            family->present |= (uint8_t)(1 << patch);
    }
    tree->count++;
    if (tree->tile_holds[family->slot]++ == 0) {
        trn_atlas_slots_hold(&tree->residency->pools[TRN_POOL_HEIGHTS], family->slot);
        tree->tiles_held++;
    }
    return index;
}

void trn_patch_tree_plant(trn_patch_tree *tree, int32_t slot)
{
    trn_family *root = &tree->families[add(tree, 0, 0, tree->surface.lattice.top_shift, slot)];
    trn_family_set_weight(root, TRN_FULL);
    for (int side = 0; side < 4; side++)
        trn_family_set_edge(root, side, TRN_FULL);
    trn_patch_tree_measure(tree, TRN_ROOT);
}

void trn_patch_tree_bounds_of(const trn_patch_tree *tree, int32_t x, int32_t z, int32_t shift,
                              float *low, float *high)
{
    trn_patch_tree_bounds(tree, low, high);
    const trn_family *family = &tree->families[TRN_ROOT];
    while (family != &tree->families[TRN_NO_FAMILY] && family->shift + TRN_PATCH_SHIFT >= shift) {
        const int32_t bit = family->shift + TRN_PATCH_SHIFT - shift;
        const int patch = (x >> bit & 1) | (z >> bit & 1) << 1;
        if (!(family->present >> patch & 1))
            return;
        *low = family->lows[patch];
        *high = family->highs[patch];
        family = &tree->families[family->children[patch]];
    }
}

static bool diagonal_is_unsplit(const trn_patch_tree *tree, const trn_family *family, int corner)
{
    const int x_side = trn_outer_side(corner, 0);
    const int z_side = trn_outer_side(corner, 1);
    return tree->families[family->neighbours[x_side]].neighbours[z_side] == TRN_NO_FAMILY &&
           !(family->rim & (1 << x_side | 1 << z_side));
}

/* `index` may be TRN_NO_FAMILY. */
static void find_coarser_corners(trn_patch_tree *tree, int32_t index, unsigned patches)
{
    trn_family *family = &tree->families[index];
    for (; patches && index != TRN_NO_FAMILY; patches &= patches - 1) {
        const int patch = trn_first_patch(patches);
        unsigned beside[2];
        for (int axis = 0; axis < 2; axis++) {
            const int side = trn_outer_side(patch, axis);
            beside[axis] = family->neighbours[side] == TRN_NO_FAMILY && !(family->rim >> side & 1);
        }
        /* At the parent's own corner, the diagonal patch may be two levels coarser. */
        const unsigned outer = (beside[0] | beside[1] | diagonal_is_unsplit(tree, family, patch)) +
                               (family->place == patch &&
                                diagonal_is_unsplit(tree, &tree->families[family->parent], patch));
        family->patches[patch].corners =
            (uint8_t)(outer << 2 * patch | beside[0] << 2 * (patch ^ 2) |
                      beside[1] << 2 * (patch ^ 1));
    }
}

/* Tells all who touch a family that it has come, or with TRN_NO_FAMILY that it has gone. */
static void link_neighbours(trn_patch_tree *tree, const trn_family *family, int32_t index)
{
    trn_family *parent = &tree->families[family->parent];
    parent->children[family->place] = index;
    parent->child_due[family->place] = index == TRN_NO_FAMILY ? INFINITY : 0;
    parent->split ^= (uint8_t)(1 << family->place);
    for (int side = 0; side < 4; side++) {
        const int32_t neighbour = family->neighbours[side];
        if (neighbour != TRN_NO_FAMILY)
            tree->families[neighbour].neighbours[trn_opposite(side)] = index;
        trn_patch_tree_wake(tree, neighbour, TRN_WAKE_GOALS);
        find_coarser_corners(tree, neighbour, trn_patches_along(trn_opposite(side)));
    }
    find_coarser_corners(tree, index, 15);
    for (int corner = 0; corner < 4; corner++) {
        const trn_family *beside = &tree->families[family->neighbours[trn_outer_side(corner, 1)]];
        const int32_t diagonal = beside->neighbours[trn_outer_side(corner, 0)];
        const int facing = corner ^ 3;
        find_coarser_corners(tree, diagonal, 1U << facing);
        find_coarser_corners(tree, tree->families[diagonal].children[facing], 1U << facing);
    }
    tree->revision++;
}

void trn_patch_tree_split(trn_patch_tree *tree, int32_t parent, int patch, int32_t slot)
{
    const trn_family *above = &tree->families[parent];
    const int32_t index =
        add(tree, above->patches[patch].x, above->patches[patch].z, above->shift - 1, slot);
    trn_family *family = &tree->families[index];
    family->parent = parent;
    family->place = (uint8_t)patch;
    for (int side = 0; side < 4; side++)
        family->neighbours[side] = trn_patch_tree_beside(tree, above, patch, side);
    trn_patch_tree_measure(tree, index);
    link_neighbours(tree, family, index);
}

void trn_patch_tree_merge(trn_patch_tree *tree, int32_t index)
{
    trn_family *family = &tree->families[index];
    link_neighbours(tree, family, TRN_NO_FAMILY);
    /* Ground stays within a patch's bounds while its corners are vertices. They outlast one merge,
     * but after a second they may morph away. And a hole now belongs to a larger patch. */
    if (family->merged_at > tree->shown.revision || family->holed)
        tree->shown.maker = NULL;
    trn_family *parent = &tree->families[family->parent];
    parent->merged_at = tree->revision;
    parent->children_listed &= (uint8_t) ~(1U << family->place);
    family->shown = 0;
    trn_patch_tree_wake(tree, family->parent, TRN_WAKE_GOALS);
    if (--tree->tile_holds[family->slot] == 0) {
        trn_atlas_slots_release(&tree->residency->pools[TRN_POOL_HEIGHTS], family->slot);
        tree->tiles_held--;
    }
    trn_patch_tree_drop_fine_page(tree, family);
    family->parent = tree->first_free;
    tree->first_free = index;
    tree->count--;
}

void trn_patch_tree_merge_below(trn_patch_tree *tree, int32_t index)
{
    for (int patch = 0; patch < 4; patch++) {
        const int32_t child = tree->families[index].children[patch];
        if (child == TRN_NO_FAMILY)
            continue;
        trn_patch_tree_merge_below(tree, child);
        trn_patch_tree_merge(tree, child);
    }
    tree->shown.maker = NULL;
}
