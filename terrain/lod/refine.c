#include "lod/refine.h"

#include "base/hints.h"
#include "lod/easing_pace.h"

/* Work, as trn_refinement counts it. */
enum {
    WORK_OF_WISH = 2,
    WORK_OF_GOALS = 2,
    WORK_OF_EASING = 3,
    WORK_OF_MERGE = 5,
    WORK_OF_SPLIT = 20,
    MOST_PASSES = 512
};

/* Taken worst first, families go by rank: one for each halving of the error from 64 pixels, and
 * the last for what is out of sight. */
enum {
    RANKS = 7
};

typedef struct refine_walk {
    trn_patch_tree *tree;
    trn_refinement *job;
    int32_t put_off[RANKS]; /* Lists of the families that are due, for when their rank comes. */
    int32_t visits;
    /* By shift, the tile last found missing. Its many patches come in a row. */
    uint64_t missing[TRN_VERTEX_LATTICE_BITS];
    int32_t missing_why[TRN_VERTEX_LATTICE_BITS];
    float missing_need[TRN_VERTEX_LATTICE_BITS];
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

/* Returns whether it may have further to go. */
static bool ease(const refine_walk *self, trn_family *family)
{
    trn_patch_tree *tree = self->tree;
    bool due = family->weight != family->goal;
    for (int side = 0; side < 4 && !due; side++)
        due = owns_edge(family, side) && family->edges[side] != edge_goal(tree, family, side);
    if (!due)
        return false;

    const trn_strides strides =
        trn_strides_of(self->job->criteria, tree, family, self->job->seconds);
    if (family->eased_in == tree->refinements && strides.weight < TRN_FULL)
        return true;
    family->eased_in = tree->refinements;
    trn_family_set_weight(family, towards(family->weight, family->goal, strides.weight));
    for (int side = 0; side < 4; side++) {
        uint8_t edge = family->edges[side];
        if (owns_edge(family, side))
            edge = towards(edge, edge_goal(tree, family, side), strides.edges[side]);
        trn_family_set_edge(family, side, lesser(edge, family->weight));
        share_edge(tree, family, side);
    }
    tree->revision++;
    self->job->work_left -= WORK_OF_EASING;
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
    trn_residency *residency = tree->residency;
    int32_t slot = trn_atlas_slots_find(&residency->pools[TRN_POOL_HEIGHTS], key);
    if ((slot == TRN_NO_SLOT || !tree->tile_holds[slot]) &&
        tree->tiles_held >= self->job->tile_limit) {
        self->job->refused |= trn_residency_budget(residency, TRN_POOL_HEIGHTS);
        return TRN_AWAITED;
    }
    if (slot != TRN_NO_SLOT)
        return slot;

    const trn_split_criteria *criteria = self->job->criteria;
    const trn_box box = trn_box_from_eye(criteria, tree, family, patch);
    const bool in_sight = trn_is_in_sight(criteria, &box);
    /* Geometry goes ahead of all shading but the most blurred. */
    const float need =
        trn_need_of(32 + trn_error_pixels(criteria, &box, family->errors[patch]), in_sight);
    if (self->missing[family->shift] == trn_tile_id(key) &&
        need <= self->missing_need[family->shift])
        return self->missing_why[family->shift];
    const int32_t kept = in_sight ? 0 : self->job->uploads_kept;
    residency->uploads_left -= kept;
    slot = trn_residency_fetch(residency, TRN_POOL_HEIGHTS, key, need, self->job->wants);
    residency->uploads_left += kept;
    if (slot < 0) {
        self->missing[family->shift] = trn_tile_id(key);
        self->missing_why[family->shift] = slot;
        self->missing_need[family->shift] = need;
    }
    return slot;
}

static void follow_goals(const refine_walk *self, int32_t index)
{
    trn_refinement *job = self->job;
    trn_family *family = &self->tree->families[index];
    if (family->first_expiry <= job->criteria->odometer)
        job->work_left -=
            (int64_t)WORK_OF_WISH * trn_renew_wishes(job->criteria, self->tree, index);
    if (!(family->awake & TRN_WAKE_GOALS))
        return;
    family->awake = TRN_WAKE_WEIGHTS;
    job->work_left -= WORK_OF_GOALS;
    update_busy(self, family);
    if (index != TRN_ROOT)
        update_offers(self, family);
}

/* Out of turn, for a family that another leans on. It stays awake for its own turn. */
static void hasten(const refine_walk *self, int32_t index)
{
    if (index == TRN_NO_FAMILY)
        return;
    trn_family *family = &self->tree->families[index];
    follow_goals(self, index);
    if (index != TRN_ROOT)
        ease(self, family);
    trn_patch_tree_wake(self->tree, index, TRN_WAKE_WEIGHTS);
}

static bool split_patch(refine_walk *self, int32_t index, int patch);

/* Brings on the family across a side, and the coarser ones that it waits for in turn. They may be
 * far less urgent than the patch that they hold up. */
static void hasten_edge(refine_walk *self, trn_family *family, int side)
{
    if (family->neighbours[side] == TRN_NO_FAMILY && !(family->rim >> side & 1)) {
        const int axis = side & 1;
        const int32_t above = side == trn_outer_side(family->place, axis)
                                  ? self->tree->families[family->parent].neighbours[side]
                                  : family->parent;
        hasten(self, above);
        split_patch(self, above, family->place ^ 1 << axis);
    }
    hasten(self, family->neighbours[side]);
    ease(self, family);
}

/* Returns whether it must try again, as opposed to being woken when it can. */
static bool split_patch(refine_walk *self, int32_t index, int patch)
{
    trn_patch_tree *tree = self->tree;
    trn_refinement *job = self->job;
    trn_family *family = &tree->families[index];
    bool ready = true;
    for (int axis = 0; axis < 2; axis++) {
        const int side = trn_outer_side(patch, axis);
        if (family->edges[side] != TRN_FULL && job->worst_first)
            hasten_edge(self, family, side);
        ready &= family->edges[side] == TRN_FULL;
    }
    if (!ready)
        return job->worst_first;
    if (tree->count >= job->family_limit) {
        job->refused |= TERRAIN_BUDGET_TRIANGLES;
        return true;
    }
    if (tree->fine_held >= job->fine_limit && trn_patch_tree_needs_fine_page(tree, family, patch)) {
        job->refused |= TERRAIN_BUDGET_EDITS;
        return true;
    }
    const int32_t slot = slot_below(self, family, patch);
    if (slot < 0)
        return true;
    trn_patch_tree_split(tree, index, patch, slot);
    job->work_left -= WORK_OF_SPLIT;
    job->changed = true;
    return false;
}

/* Returns false if the family has merged. */
static bool advance(refine_walk *self, int32_t index)
{
    trn_family *family = &self->tree->families[index];
    family->awake &= (uint8_t)~TRN_WAKE_WEIGHTS;
    if (index != TRN_ROOT) {
        if (ease(self, family) && !isinf(self->job->seconds))
            family->awake |= TRN_WAKE_WEIGHTS;
        if (family->weight == 0) {
            trn_patch_tree_merge(self->tree, index);
            self->job->work_left -= WORK_OF_MERGE;
            self->job->changed = true;
            return false;
        }
    }
    for (unsigned due = family->busy & ~family->split; due; due &= due - 1)
        if (split_patch(self, index, trn_first_patch(due)))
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

/* A large patch counts as wrong however flat it is, as its edges are too long. */
static int rank_of(const refine_walk *self, const trn_family *family, int patch)
{
    const trn_split_criteria *criteria = self->job->criteria;
    const trn_box box = trn_box_from_eye(criteria, self->tree, family, patch);
    if (!trn_is_in_sight(criteria, &box))
        return RANKS - 1;
    const float pixels = trn_maxf(family->errors[patch], box.half[0] / 64) * criteria->eye.focal;
    float limit = 64 * trn_eye_distance(&criteria->eye, &box);
    int rank = 0;
    for (; rank < RANKS - 2 && pixels < limit; rank++)
        limit /= 2;
    return rank;
}

/* Returns the odometer reading at which the family, or one below it, is due again. */
static double visit(refine_walk *self, int32_t index, int rank)
{
    trn_patch_tree *tree = self->tree;
    trn_family *family = &tree->families[index];
    const double now = self->job->criteria->odometer;
    self->visits++;
    follow_goals(self, index);
    if (family->awake && !advance(self, index))
        return INFINITY;

    unsigned due = children_due(family, now);
    for (int patch = 0; patch < 4; patch++)
        prefetch_family(
            &tree->families[due >> patch & 1 ? family->children[patch] : TRN_NO_FAMILY]);
    while (due && self->job->work_left > 0) {
        const int patch = trn_first_patch(due);
        const int32_t child = family->children[patch];
        const int own = rank < RANKS - 1 ? rank_of(self, family, patch) : rank;
        if (own <= rank) {
            family->child_due[patch] = visit(self, child, rank);
        } else {
            tree->families[child].next_put_off = self->put_off[own];
            self->put_off[own] = child;
        }
        /* That child may have woken a later one. */
        due = (due | children_due(family, now)) & ~1U << patch;
    }
    return family->awake ? 0 : trn_min(family->first_expiry, trn_least_of_four(family->child_due));
}

/* The ancestors of a family that was put off stay due, and the next pass finds out if they are. */
static void make_pass(refine_walk *self)
{
    trn_family *families = self->tree->families;
    visit(self, TRN_ROOT, self->job->worst_first ? 0 : RANKS - 1);
    for (int rank = 1; rank < RANKS; rank++) {
        while (self->put_off[rank] != TRN_NO_FAMILY && self->job->work_left > 0) {
            const int32_t index = self->put_off[rank];
            const trn_family *family = &families[index];
            self->put_off[rank] = family->next_put_off;
            double *due = &families[family->parent].child_due[family->place];
            *due = visit(self, index, rank);
        }
    }
}

void trn_refine(trn_patch_tree *tree, trn_refinement *refinement)
{
    refine_walk self = {.tree = tree, .job = refinement};
    tree->refinements++;
    for (int pass = 0; pass < MOST_PASSES && refinement->work_left > 0; pass++) {
        refinement->changed = false;
        refinement->refused = 0;
        self.visits = 0;
        make_pass(&self);
        if (!refinement->changed || !isinf(refinement->seconds))
            break;
        /* Only a pass that gets on is charged, or families that wait could starve the rest. */
        refinement->work_left -= self.visits;
    }
    refinement->changed |= refinement->work_left <= 0;
}
