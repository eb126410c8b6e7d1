#include "lod/refine.h"

#include "base/hints.h"

/* How fast easing may move the surface on screen, and how long it may take whatever the error. */
static const float pixels_a_second = 15;
static const float longest_ease = 1;

typedef struct refine_walk {
    trn_patch_tree *tree;
    trn_refinement *job;
    /* By shift, the tile last found missing. Its many patches come in a row. */
    uint64_t missing[TRN_VERTEX_LATTICE_BITS];
    int32_t missing_why[TRN_VERTEX_LATTICE_BITS];
} refine_walk;

static uint8_t greater(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

static uint8_t lesser(uint8_t a, uint8_t b)
{
    return a < b ? a : b;
}

static uint8_t towards(uint8_t from, uint8_t to, int stride)
{
    if (from < to)
        return to - from > stride ? (uint8_t)(from + stride) : to;
    return from - to > stride ? (uint8_t)(from - stride) : to;
}

/* Whether a family needs the patch across `side` split and full, for a split of its own. */
static bool leans_on(const trn_family *family, int side)
{
    return (family->busy & trn_patches_along(side)) != 0;
}

static void update_busy(const refine_walk *self, trn_family *family)
{
    trn_patch_tree *tree = self->tree;
    uint8_t busy = family->split;
    for (unsigned unsplit = family->present & ~busy; unsplit; unsplit &= unsplit - 1) {
        const int patch = trn_first_patch(unsplit);
        bool wanted = family->wish[patch] != 0;
        for (int side = 0; side < 4; side++)
            wanted |= leans_on(&tree->families[trn_patch_tree_beside(tree, family, patch, side)],
                               trn_opposite(side));
        busy |= (uint8_t)(wanted << patch);
    }
    if (busy == family->busy)
        return;
    family->busy = busy;
    self->job->changed = true;
    for (int side = 0; side < 4; side++)
        trn_patch_tree_wake(tree, family->neighbours[side], TRN_WAKE_GOALS);
    /* The unsplit patches beside this family belong to its parent and to two beside that. */
    const trn_family *parent = &tree->families[family->parent];
    trn_patch_tree_wake(tree, family->parent, TRN_WAKE_GOALS);
    for (int axis = 0; axis < 2; axis++)
        trn_patch_tree_wake(tree, parent->neighbours[trn_outer_side(family->place, axis)],
                            TRN_WAKE_GOALS);
}

static void update_offers(const refine_walk *self, trn_family *family)
{
    trn_patch_tree *tree = self->tree;
    const trn_family *parent = &tree->families[family->parent];
    uint8_t goal = family->busy ? TRN_FULL : parent->wish[family->place];
    for (int side = 0; side < 4; side++) {
        const uint8_t offer =
            leans_on(family, side) ? TRN_FULL : parent->side_wish[family->place][side];
        if (offer != family->offer[side]) {
            family->offer[side] = offer;
            self->job->changed = true;
            trn_patch_tree_wake(tree, family->neighbours[side], TRN_WAKE_WEIGHTS);
        }
        if (leans_on(&tree->families[family->neighbours[side]], trn_opposite(side)))
            goal = TRN_FULL;
    }
    family->goal = goal;
}

/* How far a weight may move in this pass. */
static int stride_of(const refine_walk *self, const trn_family *family)
{
    if (isinf(self->job->seconds))
        return TRN_FULL;
    const float pixels = trn_patch_error_pixels(
        self->job->criteria, self->tree, &self->tree->families[family->parent], family->place);
    const float duration = trn_minf(pixels / pixels_a_second, longest_ease);
    if (duration <= self->job->seconds)
        return TRN_FULL;
    return (int)trn_maxf(TRN_FULL * self->job->seconds / duration, 1);
}

/* The weight that an edge is heading for, as far as the families beside it allow. */
static uint8_t edge_goal(const trn_patch_tree *tree, const trn_family *family, int side)
{
    const trn_family *other = &tree->families[family->neighbours[side]];
    const uint8_t wish = greater(family->offer[side], other->offer[trn_opposite(side)]);
    return lesser(wish,
                  family->rim >> side & 1 ? family->weight : lesser(family->weight, other->weight));
}

/* Only one of an edge's two families eases it, or it would move twice as fast. */
static bool owns_edge(const trn_family *family, int side)
{
    return side >= TRN_EAST || family->rim >> side & 1;
}

/* Gives the family across `side` their edge's new weight, and wakes it if it has work to do. */
static void share_edge(trn_patch_tree *tree, const trn_family *family, int side)
{
    const int32_t index = family->neighbours[side];
    if (index == TRN_NO_FAMILY)
        return;
    trn_family *other = &tree->families[index];
    const uint8_t edge = family->edges[side];
    const bool just_full = edge == TRN_FULL && other->edges[trn_opposite(side)] != TRN_FULL;
    trn_family_set_edge(other, trn_opposite(side), edge);
    if (just_full || (!owns_edge(family, side) && edge != edge_goal(tree, family, side)))
        trn_patch_tree_wake(tree, index, TRN_WAKE_WEIGHTS);
}

/* Returns whether anything moved. */
static bool ease(const refine_walk *self, trn_family *family)
{
    trn_patch_tree *tree = self->tree;
    bool due = family->weight != family->goal;
    for (int side = 0; side < 4 && !due; side++)
        due = owns_edge(family, side) && family->edges[side] != edge_goal(tree, family, side);
    if (!due)
        return false;

    const int stride = stride_of(self, family);
    trn_family_set_weight(family, towards(family->weight, family->goal, stride));
    for (int side = 0; side < 4; side++) {
        uint8_t edge = family->edges[side];
        if (owns_edge(family, side))
            edge = towards(edge, edge_goal(tree, family, side), stride);
        trn_family_set_edge(family, side, lesser(edge, family->weight));
        share_edge(tree, family, side);
    }
    tree->revision++;
    self->job->changed = true;
    return true;
}

static int32_t slot_below(refine_walk *self, const trn_family *family, int patch)
{
    trn_patch_tree *tree = self->tree;
    if (family->shift <= tree->surface.lattice.fraction_bits)
        return family->slot;
    const trn_tile_key key =
        trn_vertex_lattice_tile(&tree->surface.lattice, trn_patch_start(family, patch, 0),
                                trn_patch_start(family, patch, 1), family->shift - 1);
    if (self->missing[family->shift] == trn_tile_id(key))
        return self->missing_why[family->shift];

    int32_t slot = trn_atlas_slots_find(&tree->residency->pools[TRN_POOL_HEIGHTS], key);
    if ((slot == TRN_NO_SLOT || !tree->tile_holds[slot]) &&
        tree->tiles_held >= self->job->tile_limit) {
        self->job->refused |= trn_residency_budget(tree->residency, TRN_POOL_HEIGHTS);
        slot = TRN_AWAITED;
    } else if (slot == TRN_NO_SLOT) {
        /* Geometry goes ahead of all shading but the most blurred. */
        const float need = 32 + trn_patch_error_pixels(self->job->criteria, tree, family, patch);
        slot = trn_residency_fetch(tree->residency, TRN_POOL_HEIGHTS, key, need, self->job->wants);
    }
    if (slot < 0) {
        self->missing[family->shift] = trn_tile_id(key);
        self->missing_why[family->shift] = slot;
    }
    return slot;
}

/* Returns whether a patch must try again. */
static bool split_patches(refine_walk *self, int32_t index)
{
    trn_patch_tree *tree = self->tree;
    const trn_family *family = &tree->families[index];
    bool waiting = false;
    for (unsigned due = family->busy & ~family->split; due; due &= due - 1) {
        const int patch = trn_first_patch(due);
        if (family->edges[trn_outer_side(patch, 0)] != TRN_FULL ||
            family->edges[trn_outer_side(patch, 1)] != TRN_FULL)
            continue;
        if (tree->count >= self->job->family_limit) {
            self->job->refused |= TERRAIN_BUDGET_TRIANGLES;
            return true;
        }
        if (tree->fine_held >= self->job->fine_limit &&
            trn_patch_tree_needs_fine_page(tree, family, patch)) {
            self->job->refused |= TERRAIN_BUDGET_EDITS;
            return true;
        }
        const int32_t slot = slot_below(self, family, patch);
        if (slot >= 0) {
            trn_patch_tree_split(tree, index, patch, slot);
            self->job->changed = true;
        }
        waiting |= slot < 0;
    }
    return waiting;
}

/* Returns false if the family has merged. */
static bool advance(refine_walk *self, int32_t index)
{
    trn_family *family = &self->tree->families[index];
    const bool new_goals = family->awake & TRN_WAKE_GOALS;
    family->awake = 0;
    if (new_goals)
        update_busy(self, family);
    if (index != TRN_ROOT) {
        if (new_goals)
            update_offers(self, family);
        if (ease(self, family))
            family->awake |= TRN_WAKE_WEIGHTS;
        if (family->weight == 0) {
            trn_patch_tree_merge(self->tree, index);
            self->job->changed = true;
            return false;
        }
    }
    if (split_patches(self, index))
        family->awake |= TRN_WAKE_WEIGHTS;
    return true;
}

static unsigned children_due(const trn_family *family, double now)
{
    const double *due = family->child_due;
    return (unsigned)((due[0] <= now) | (due[1] <= now) << 1 | (due[2] <= now) << 2 |
                      (due[3] <= now) << 3);
}

/* The walk spends more time waiting for memory than working. */
static inline void prefetch_family(const trn_family *family)
{
    for (size_t offset = 0; offset < sizeof *family; offset += _Alignof(trn_family))
        TRN_PREFETCH((const char *)family + offset);
}

/* Returns the odometer reading at which the family, or one below it, is due again. */
static double visit(refine_walk *self, int32_t index)
{
    trn_patch_tree *tree = self->tree;
    trn_family *family = &tree->families[index];
    const double now = self->job->criteria->odometer;
    const bool all = self->job->renew_all;
    if (all || family->first_expiry <= now)
        trn_renew_wishes(self->job->criteria, tree, index, all);
    if (family->awake && !advance(self, index))
        return INFINITY;

    unsigned due = all ? family->split : children_due(family, now);
    for (int patch = 0; patch < 4; patch++)
        prefetch_family(
            &tree->families[due >> patch & 1 ? family->children[patch] : TRN_NO_FAMILY]);
    while (due) {
        const int patch = trn_first_patch(due);
        family->child_due[patch] = visit(self, family->children[patch]);
        /* That child may have woken a later one. */
        due = (due | children_due(family, now)) & ~1U << patch;
    }
    return family->awake ? 0 : trn_min(family->first_expiry, trn_least_of_four(family->child_due));
}

void trn_refine(trn_patch_tree *tree, trn_refinement *refinement)
{
    refine_walk self = {.tree = tree, .job = refinement};
    refinement->changed = false;
    refinement->refused = 0;
    visit(&self, TRN_ROOT);
}
