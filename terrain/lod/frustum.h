/* What a pass can see, and the tests of a family's patches against it. */
#ifndef TRN_LOD_FRUSTUM_H
#define TRN_LOD_FRUSTUM_H

#include "lod/family_boxes.h"

/* Planes face inwards, and are in the map's axes from `origin`. */
typedef struct trn_frustum {
    double origin[3];
    float planes[6][4];
    int32_t plane_count;
    bool keep_holes; /* Also list patches that are nothing but hole. */
    bool measure;    /* Fill in the selection's pixels. */

    bool cull_hidden; /* Leave out patches behind the horizon. */
    trn_eye eye;
    float near_reach; /* From the eye to the near plane's corner. */

    /* Ground within `relief_reach` metres of `relief_centre` may be drawn up to `relief_margin`
     * metres from the smooth surface, in any direction. */
    float relief_margin, relief_reach;
    double relief_centre[3]; /* The view's eye, which a shadow pass does not share. */
} trn_frustum;

/* A walk down the tree hands each family the tests that it still needs: a bit for each plane that
 * may cut it, and one for being near enough to have relief. */
enum {
    TRN_TEST_PLANES = 63,
    TRN_TEST_RELIEF = 64
};

/* A frustum as a walk uses it. */
typedef struct trn_frustum_tester {
    trn_box_origin origin;
    const trn_frustum *frustum;
    float relief_centre[3], relief_reach; /* From the origin. */
    /* It also takes in all that a move of `travel` metres and a turn of `turn` radians could show.
     */
    float travel, turn;
    unsigned root_tests;
} trn_frustum_tester;

static inline trn_frustum_tester trn_frustum_tester_of(const trn_patch_tree *tree,
                                                       const trn_frustum *frustum, float travel,
                                                       float turn)
{
    trn_frustum_tester tester = {
        .origin = trn_box_origin_at(&tree->surface.lattice, frustum->origin),
        .frustum = frustum,
        /* Ground within reach may move over the border of a patch that is not. */
        .relief_reach = frustum->relief_reach + frustum->relief_margin + travel,
        .travel = travel,
        .turn = turn,
        .root_tests = ((1U << frustum->plane_count) - 1) |
                      (frustum->relief_margin > 0 ? TRN_TEST_RELIEF : 0U)};
    for (int axis = 0; axis < 3; axis++)
        tester.relief_centre[axis] = (float)(frustum->relief_centre[axis] - frustum->origin[axis]);
    return tester;
}

/* The tests of four patches are the bytes of one word. This gives `test` to a set of patches. */
static inline uint32_t trn_test_for(unsigned patches, unsigned test)
{
    return (patches * 0x00204081U & 0x01010101U) * test;
}

static inline unsigned trn_tests_of(uint32_t tests, int patch)
{
    return tests >> 8 * patch & 255;
}

/* The patches that relief reaches. It is measured from above, as the horizon orders them. */
static inline unsigned trn_within_relief(const trn_frustum_tester *tester,
                                         const trn_family_boxes *boxes)
{
    const trn_lanes zero = trn_lanes_all(0);
    const float *centre = tester->relief_centre;
    const trn_lanes x = trn_lanes_max(trn_family_boxes_gap(boxes, 0, centre[0]), zero);
    const trn_lanes z = trn_lanes_max(trn_family_boxes_gap(boxes, 2, centre[2]), zero);
    return trn_lanes_less(trn_lanes_add(trn_lanes_mul(x, x), trn_lanes_mul(z, z)),
                          trn_lanes_all(tester->relief_reach * tester->relief_reach));
}

/* Grows the boxes by their relief, and returns the patches that may be inside. Adds the tests that
 * each patch's children will need. */
unsigned trn_frustum_test(const trn_frustum_tester *tester, unsigned needed,
                          trn_family_boxes *boxes, uint32_t *tests);

#endif
