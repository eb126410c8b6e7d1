#include "lod/select.h"

/* How many entries of the shown list ahead to ask the memory for. */
enum {
    LOOK_AHEAD = 12
};

typedef struct select_walk {
    trn_frustum_tester tester;
    trn_lanes area; /* Sums, by place in the family. */
    const trn_family *families;
    const trn_frustum *frustum;
    trn_patch *next_solid, *last_holed;
} select_walk;

static trn_lanes dot_lanes(const trn_lanes a[3], const trn_lanes b[3])
{
    return trn_lanes_add(trn_lanes_add(trn_lanes_mul(a[0], b[0]), trn_lanes_mul(a[1], b[1])),
                         trn_lanes_mul(a[2], b[2]));
}

/* The heights of one corner of each patch. */
static trn_lanes corner_heights(const trn_family *family, int i, int j)
{
    const float(*h)[3] = &family->corners[j];
    return trn_lanes_load((const float[4]){h[0][i], h[0][i + 1], h[1][i], h[1][i + 1]});
}

/* The area on screen of the plane through each patch's corners, over the focal length squared. */
static trn_lanes apparent_areas(const select_walk *self, const trn_family *family)
{
    const trn_eye *eye = &self->frustum->eye;
    const trn_family_boxes boxes = trn_family_boxes_of(family, &self->tester.origin);
    const trn_lanes one_half = trn_lanes_all(0.5F);
    trn_lanes centre[3], half[3], forward[3];
    for (int axis = 0; axis < 3; axis++) {
        half[axis] = trn_lanes_mul(trn_lanes_sub(boxes.most[axis], boxes.least[axis]), one_half);
        centre[axis] = trn_lanes_add(boxes.least[axis], half[axis]);
        forward[axis] = trn_lanes_all(eye->forward[axis]);
    }
    const trn_lanes fall =
        trn_lanes_sub(corner_heights(family, 0, 0), corner_heights(family, 1, 1));
    const trn_lanes rise =
        trn_lanes_sub(corner_heights(family, 0, 1), corner_heights(family, 1, 0));
    const trn_lanes area[3] = {trn_lanes_mul(trn_lanes_add(fall, rise), half[2]),
                               trn_lanes_mul(trn_lanes_mul(half[0], half[2]), trn_lanes_all(4)),
                               trn_lanes_mul(trn_lanes_sub(fall, rise), half[0])};
    const trn_lanes depth =
        trn_lanes_max(dot_lanes(centre, forward), trn_lanes_add(half[0], half[2]));
    const trn_lanes facing = eye->flat_radius > 0
                                 ? trn_lanes_div(dot_lanes(area, forward),
                                                 trn_lanes_all(eye->flat_radius * eye->flat_radius))
                                 : trn_lanes_div(dot_lanes(area, centre),
                                                 trn_lanes_mul(trn_lanes_mul(depth, depth), depth));
    return trn_lanes_max(facing, trn_lanes_sub(trn_lanes_all(0), facing));
}

static void list_holed(select_walk *self, const trn_family *family, unsigned patches)
{
    if (!self->frustum->keep_holes)
        patches &= ~(unsigned)family->hollow;
    for (; patches; patches &= patches - 1)
        *--self->last_holed = family->patches[trn_first_patch(patches)];
}

/* Writes all four, and keeps those that count by stepping past them. */
static inline trn_patch *list_solid(trn_patch *next, const trn_family *family, unsigned patches)
{
    for (int patch = 0; patch < 4; patch++) {
        *next = family->patches[patch];
        next += patches >> patch & 1;
    }
    return next;
}

/* Lists the unsplit patches among `*patches`, and leaves there the split ones in the frustum.
 * Returns the tests that their children need. */
static inline uint32_t list_leaves(select_walk *self, const trn_family *family, unsigned needed,
                                   unsigned *patches)
{
    uint32_t tests = 0;
    if (needed & TRN_TEST_PLANES) {
        trn_family_boxes boxes = trn_family_boxes_of(family, &self->tester.origin);
        *patches &= trn_frustum_test(&self->tester, needed, &boxes, &tests);
    }
    const unsigned leaves = *patches & ~(unsigned)family->split;
    *patches &= family->split;
    self->next_solid = list_solid(self->next_solid, family, leaves & ~(unsigned)family->holed);
    if (leaves & family->holed)
        list_holed(self, family, leaves & family->holed);
    if (self->frustum->measure)
        self->area =
            trn_lanes_add(self->area, trn_lanes_where(leaves, apparent_areas(self, family)));
    return tests;
}

static void list_subtree(select_walk *self, const trn_family *family, unsigned needed);

static inline void list_children(select_walk *self, const trn_family *family, unsigned patches,
                                 uint32_t tests)
{
    const int nearest = trn_nearest_patch(family, &self->tester.origin);
    for (unsigned turns = trn_turns_of(patches, nearest); turns; turns &= turns - 1) {
        const int patch = nearest ^ trn_first_patch(turns);
        list_subtree(self, &self->families[family->children[patch]], trn_tests_of(tests, patch));
    }
}

static void list_subtree(select_walk *self, const trn_family *family, unsigned needed)
{
    trn_prefetch_children(self->families, family);
    unsigned patches = family->present;
    const uint32_t tests = list_leaves(self, family, needed, &patches);
    if (patches)
        list_children(self, family, patches, tests);
}

static void list_shown(select_walk *self, const trn_shown_list *list)
{
    const trn_family *families = self->families;
    const uint32_t *entries = list->entries;
    const int32_t last = list->count - 1;
    const bool measure = self->frustum->measure;
    trn_patch *next = self->next_solid;
    for (int32_t i = 0; i <= last; i++) {
        const trn_family *ahead = &families[entries[trn_least(i + LOOK_AHEAD, last)] >> 8];
        TRN_PREFETCH(ahead->lows);
        TRN_PREFETCH(ahead->patches);

        const trn_family *family = &families[entries[i] >> 8];
        unsigned patches = family->shown & ~(unsigned)family->children_listed;
        if (!((entries[i] & TRN_TEST_PLANES) | (patches & (family->split | family->holed)) |
              measure)) {
            next = list_solid(next, family, patches);
            continue;
        }
        if (measure)
            TRN_PREFETCH(ahead->corners);
        self->next_solid = next;
        const uint32_t tests = list_leaves(self, family, entries[i] & 255, &patches);
        /* These have split since the list was made. */
        if (patches)
            list_children(self, family, patches, tests);
        next = self->next_solid;
    }
    self->next_solid = next;
}

void trn_select(trn_patch_tree *tree, const trn_frustum *frustum, trn_selection *selection)
{
    trn_patch *end = selection->patches + selection->capacity;
    select_walk self = {.tester = trn_frustum_tester_of(tree, frustum, 0, 0),
                        .families = tree->families,
                        .frustum = frustum,
                        .next_solid = selection->patches,
                        .last_holed = end};
    if (trn_occlusion_update(&selection->occlusion, tree, frustum))
        list_shown(&self, &tree->shown);
    else
        list_subtree(&self, &tree->families[TRN_ROOT], self.tester.root_tests);
    selection->solid = (int32_t)(self.next_solid - selection->patches);
    selection->holed = (int32_t)(end - self.last_holed);
    float area[4];
    trn_lanes_store(area, self.area);
    selection->pixels =
        (area[0] + area[1] + area[2] + area[3]) * frustum->eye.focal * frustum->eye.focal;
}
