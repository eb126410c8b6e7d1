#include "lod/refine.h"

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

static void wake_neighbours(trn_patch_tree *tree, const trn_family *family)
{
    for (int side = 0; side < 4; side++)
        trn_patch_tree_wake(tree, family->neighbours[side]);
}

static void update_busy(const refine_walk *self, trn_family *family)
{
    trn_patch_tree *tree = self->tree;
    uint8_t busy = 0;
    for (int patch = 0; patch < 4; patch++) {
        bool wanted = family->children[patch] != TRN_NO_FAMILY || family->wish[patch] != 0;
        for (int side = 0; side < 4 && !wanted; side++)
            wanted = leans_on(&tree->families[trn_patch_tree_beside(tree, family, patch, side)],
                              trn_opposite(side));
        busy |= (uint8_t)(wanted << patch);
    }
    busy &= family->present;
    if (busy == family->busy)
        return;
    family->busy = busy;
    self->job->changed = true;
    wake_neighbours(tree, family);
    /* The unsplit patches beside this family belong to its parent and to two beside that. */
    trn_patch_tree_wake(tree, family->parent);
    for (int axis = 0; axis < 2; axis++)
        trn_patch_tree_wake(
            tree, tree->families[family->parent].neighbours[trn_outer_side(family->place, axis)]);
}

static uint8_t update_offers(const refine_walk *self, trn_family *family)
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
            trn_patch_tree_wake(tree, family->neighbours[side]);
        }
        if (leans_on(&tree->families[family->neighbours[side]], trn_opposite(side)))
            goal = TRN_FULL;
    }
    return goal;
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

/* Returns whether anything moved. */
static bool ease(const refine_walk *self, trn_family *family, uint8_t goal)
{
    trn_patch_tree *tree = self->tree;
    bool due = family->weight != goal;
    for (int side = 0; side < 4 && !due; side++)
        due = owns_edge(family, side) && family->edges[side] != edge_goal(tree, family, side);
    if (!due)
        return false;

    const int stride = stride_of(self, family);
    family->weight = towards(family->weight, goal, stride);
    for (int side = 0; side < 4; side++) {
        uint8_t edge = family->edges[side];
        if (owns_edge(family, side))
            edge = towards(edge, edge_goal(tree, family, side), stride);
        family->edges[side] = lesser(edge, family->weight);
        if (family->neighbours[side] != TRN_NO_FAMILY)
            tree->families[family->neighbours[side]].edges[trn_opposite(side)] =
                family->edges[side];
    }
    wake_neighbours(tree, family);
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
        self->job->refused = true;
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
    for (int patch = 0; patch < 4; patch++) {
        if (!(family->busy >> patch & 1) || family->children[patch] != TRN_NO_FAMILY ||
            family->edges[trn_outer_side(patch, 0)] != TRN_FULL ||
            family->edges[trn_outer_side(patch, 1)] != TRN_FULL)
            continue;
        if (tree->count >= self->job->family_limit) {
            self->job->refused = true;
            return true;
        }
        const int32_t slot = slot_below(self, family, patch);
        if (slot >= 0) {
            trn_patch_tree_split(tree, index, patch, slot);
            self->job->changed = true;
        }
        waiting |= slot == TRN_AWAITED;
    }
    return waiting;
}

/* Returns false if the family has merged. */
static bool advance(refine_walk *self, int32_t index)
{
    trn_family *family = &self->tree->families[index];
    family->awake = false;
    update_busy(self, family);
    if (index != TRN_ROOT) {
        family->awake |= ease(self, family, update_offers(self, family));
        if (family->weight == 0) {
            trn_patch_tree_merge(self->tree, index);
            self->job->changed = true;
            return false;
        }
    }
    family->awake |= split_patches(self, index);
    return true;
}

static double earlier(double a, double b)
{
    return a < b ? a : b;
}

static double next_expiry(const trn_family *family)
{
    return earlier(earlier(family->wish_expiry[0], family->wish_expiry[1]),
                   earlier(family->wish_expiry[2], family->wish_expiry[3]));
}

static void visit(refine_walk *self, int32_t index)
{
    trn_patch_tree *tree = self->tree;
    trn_family *family = &tree->families[index];
    const double now = self->job->criteria->odometer;
    const bool all = self->job->renew_all;
    if (all || next_expiry(family) <= now)
        trn_renew_wishes(self->job->criteria, tree, index, all);
    if (family->awake && !advance(self, index))
        return;

    for (int patch = 0; patch < 4; patch++) {
        const int32_t child = family->children[patch];
        if (child != TRN_NO_FAMILY && (all || tree->families[child].visit_at <= now))
            visit(self, child);
    }
    /* Only now: a later child may have woken an earlier one. */
    double next = family->awake ? 0 : next_expiry(family);
    for (int patch = 0; patch < 4; patch++)
        if (family->children[patch] != TRN_NO_FAMILY)
            next = earlier(next, tree->families[family->children[patch]].visit_at);
    family->visit_at = next;
}

void trn_refine(trn_patch_tree *tree, trn_refinement *refinement)
{
    refine_walk self = {.tree = tree, .job = refinement};
    refinement->changed = false;
    refinement->refused = false;
    visit(&self, TRN_ROOT);
}
