#include "lod/occlusion.h"

#include "lod/horizon.h"

/* A pass lasts for at most this many frames, and for a travel of this share of a typical occluder's
 * width. On the standard views they cost 2% more triangles than a pass in every frame. */
static const int32_t most_frames = 12;
static const float greatest_shrinkage = 0.3F;
/* How far the eye may stray from a straight line, as a share of its travel. */
static const float greatest_straying = 0.05F;
static const float greatest_turn = 0.045F; /* Radians. */

typedef struct occlusion_walk {
    trn_frustum_tester tester;
    trn_horizon horizon;
    trn_lanes least_shift[3], most_shift[3]; /* From a box to its core. */
    trn_family *families;
    uint32_t *next_entry;
    int32_t leaf_families, shifts; /* The number with a shown leaf, and the sum of their shifts. */
} occlusion_walk;

/* Raises the horizon by the core of each box: the part that stays in the way wherever the eye
 * goes, and whatever the relief does. */
static void raise_by_cores(occlusion_walk *self, const trn_family *family, unsigned needed,
                           unsigned patches)
{
    trn_family_boxes cores = trn_family_boxes_of(family, &self->tester.origin);
    trn_lanes margin = trn_lanes_all(0);
    if (needed & TRN_TEST_RELIEF)
        margin = trn_lanes_where(trn_within_relief(&self->tester, &cores),
                                 trn_lanes_all(self->tester.frustum->relief_margin));
    cores.least[1] = trn_lanes_sub(trn_lanes_add(cores.least[1], self->most_shift[1]), margin);
    for (int axis = 0; axis < 3; axis += 2) {
        cores.least[axis] =
            trn_lanes_add(trn_lanes_add(cores.least[axis], self->least_shift[axis]), margin);
        cores.most[axis] =
            trn_lanes_sub(trn_lanes_add(cores.most[axis], self->most_shift[axis]), margin);
        patches &= trn_lanes_less(cores.least[axis], cores.most[axis]);
    }
    trn_outlines outlines;
    trn_horizon_outline(&self->horizon, &cores, &outlines);
    trn_horizon_raise(&self->horizon, &outlines, patches);
}

static void examine(occlusion_walk *self, int32_t index, unsigned needed)
{
    trn_family *family = &self->families[index];
    trn_prefetch_children(self->families, family);
    trn_family_boxes boxes = trn_family_boxes_of(family, &self->tester.origin);
    uint32_t tests = 0;
    unsigned inside = family->present;
    if (needed)
        inside &= trn_frustum_test(&self->tester, needed, &boxes, &tests);
    trn_outlines outlines;
    trn_horizon_outline(&self->horizon, &boxes, &outlines);
    const unsigned shown = trn_horizon_shown(&self->horizon, &outlines, inside);
    const unsigned leaves = shown & ~(unsigned)family->split;
    family->shown = (uint8_t)shown;
    family->children_listed = (uint8_t)(shown & family->split);
    *self->next_entry = (uint32_t)index << 8 | needed;
    self->next_entry += shown != 0;
    self->leaf_families += leaves != 0;
    self->shifts += leaves ? family->shift : 0;
    if (leaves & family->holed)
        trn_horizon_pierce(&self->horizon, &outlines, leaves & family->holed);

    const int nearest = trn_nearest_patch(family, &self->tester.origin);
    for (unsigned turns = trn_turns_of(shown & ~leaves, nearest); turns; turns &= turns - 1) {
        const int patch = nearest ^ trn_first_patch(turns);
        examine(self, family->children[patch], trn_tests_of(tests, patch));
    }
    /* Last, as some of the children lie in front of their unsplit siblings. Where there are cores,
     * split patches count too: their children may be too small to have one. */
    if (self->tester.travel > 0 || needed & TRN_TEST_RELIEF)
        raise_by_cores(self, family, needed, shown);
    else
        trn_horizon_raise(&self->horizon, &outlines, leaves);
}

static float distance_between(const double a[3], const double b[3])
{
    return (float)hypot(hypot(a[0] - b[0], a[2] - b[2]), a[1] - b[1]);
}

static bool last_pass_holds(const trn_occlusion *last, const trn_frustum *now)
{
    const trn_frustum *then = &last->frustum;
    const float leeway = last->saw_holes ? 0 : 1;
    bool holds = now->plane_count == then->plane_count &&
                 now->relief_margin == then->relief_margin &&
                 now->relief_reach == then->relief_reach;
    if (now->relief_margin > 0)
        holds &= distance_between(now->relief_centre, then->relief_centre) <= last->travel * leeway;
    for (int axis = 0; axis < 3; axis++) {
        const double moved = now->origin[axis] - then->origin[axis];
        holds &= moved >= last->least[axis] * leeway && moved <= last->most[axis] * leeway;
    }
    for (int i = 0; i < now->plane_count; i++) {
        const float *a = now->planes[i], *b = then->planes[i];
        const float turned[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
        /* A near or far plane may use what is left of the turn to slide. */
        const float spare = greatest_turn * leeway - sqrtf(trn_dot(turned, turned));
        holds &= spare >= 0 && 2 * fabsf(a[3] - b[3]) <= spare * fabsf(b[3]);
    }
    return holds;
}

/* Chooses the box in which the eye may move, from its step since the last frame. */
static void plan_travel(trn_occlusion *occlusion, const double step[3], bool allowed)
{
    const float length = distance_between(step, (const double[3]){0});
    const float frames =
        allowed && length > 0
            ? floorf(trn_minf(greatest_shrinkage * occlusion->occluder_size / length,
                              (float)most_frames))
            : 0;
    const float straying = greatest_straying * frames * length;
    float corner[3];
    for (int axis = 0; axis < 3; axis++) {
        const float end = frames * (float)step[axis];
        occlusion->least[axis] = trn_minf(end - straying, 0);
        occlusion->most[axis] = trn_maxf(end + straying, 0);
        corner[axis] = fabsf(end) + straying;
    }
    occlusion->travel = sqrtf(trn_dot(corner, corner));
}

static void make_list(trn_occlusion *occlusion, trn_patch_tree *tree, const trn_frustum *frustum)
{
    occlusion_walk self = {
        .tester = trn_frustum_tester_of(tree, frustum, occlusion->travel, greatest_turn),
        .families = tree->families,
        .next_entry = tree->shown.entries};
    for (int axis = 0; axis < 3; axis++) {
        self.least_shift[axis] = trn_lanes_all(-occlusion->least[axis]);
        self.most_shift[axis] = trn_lanes_all(-occlusion->most[axis]);
    }
    trn_horizon_begin(&self.horizon, &frustum->eye);
    examine(&self, TRN_ROOT, self.tester.root_tests);

    const double *unit = tree->surface.lattice.unit;
    const double mean_shift = (double)self.shifts / trn_most(self.leaf_families, 1);
    occlusion->occluder_size = (float)(TRN_PATCH_CELLS * exp2(mean_shift) * fmin(unit[0], unit[1]));
    occlusion->frustum = *frustum;
    occlusion->saw_holes = self.horizon.pierced;
    occlusion->age = 0;
    tree->shown.count = (int32_t)(self.next_entry - tree->shown.entries);
    tree->shown.revision = tree->revision;
    tree->shown.maker = occlusion;
    tree->shown.eye_was_cut = false;
}

bool trn_occlusion_update(trn_occlusion *occlusion, trn_patch_tree *tree,
                          const trn_frustum *frustum)
{
    if (!frustum->cull_hidden || !trn_horizon_applies(tree, &frustum->eye, frustum->near_reach))
        return false;
    double step[3];
    for (int axis = 0; axis < 3; axis++) {
        step[axis] = frustum->origin[axis] - occlusion->last_eye[axis];
        occlusion->last_eye[axis] = frustum->origin[axis];
    }
    occlusion->age += occlusion->travel > 0 || tree->revision != tree->shown.revision;
    if (tree->shown.maker != occlusion || occlusion->age > most_frames ||
        !last_pass_holds(occlusion, frustum)) {
        plan_travel(occlusion, step, !tree->shown.eye_was_cut && !occlusion->saw_holes);
        make_list(occlusion, tree, frustum);
    }
    return true;
}
