#include "lod/frustum.h"

/* How far a plane may come to move, where each box lies. */
static trn_lanes allowance_of(const trn_frustum_tester *tester, const trn_family_boxes *boxes)
{
    trn_lanes distance = trn_lanes_all(tester->travel);
    for (int axis = 0; axis < 3; axis++) {
        const trn_lanes behind = trn_lanes_sub(trn_lanes_all(0), boxes->least[axis]);
        distance = trn_lanes_add(distance, trn_lanes_max(boxes->most[axis], behind));
    }
    return trn_lanes_add(trn_lanes_all(tester->travel),
                         trn_lanes_mul(distance, trn_lanes_all(tester->turn)));
}

unsigned trn_frustum_test(const trn_frustum_tester *tester, unsigned needed,
                          trn_family_boxes *boxes, uint32_t *tests)
{
    const trn_frustum *frustum = tester->frustum;
    const trn_lanes zero = trn_lanes_all(0);
    if (needed & TRN_TEST_RELIEF) {
        const unsigned reached = trn_within_relief(tester, boxes);
        const trn_lanes margin = trn_lanes_where(reached, trn_lanes_all(frustum->relief_margin));
        for (int axis = 0; axis < 3; axis++) {
            boxes->least[axis] = trn_lanes_sub(boxes->least[axis], margin);
            boxes->most[axis] = trn_lanes_add(boxes->most[axis], margin);
        }
        *tests |= trn_test_for(reached, TRN_TEST_RELIEF);
    }
    const unsigned planes = needed & TRN_TEST_PLANES;
    const trn_lanes allowance = planes && tester->turn > 0 ? allowance_of(tester, boxes) : zero;
    unsigned inside = 15;
    for (int i = 0; planes >> i; i++) {
        if (!(planes >> i & 1))
            continue;
        const float *plane = frustum->planes[i];
        trn_lanes least = trn_lanes_sub(trn_lanes_all(plane[3]), allowance);
        trn_lanes most = trn_lanes_add(trn_lanes_all(plane[3]), allowance);
        for (int axis = 0; axis < 3; axis++) {
            const trn_lanes a = trn_lanes_mul(trn_lanes_all(plane[axis]), boxes->least[axis]);
            const trn_lanes b = trn_lanes_mul(trn_lanes_all(plane[axis]), boxes->most[axis]);
            least = trn_lanes_add(least, trn_lanes_min(a, b));
            most = trn_lanes_add(most, trn_lanes_max(a, b));
        }
        inside &= ~trn_lanes_less(most, zero);
        *tests |= trn_test_for(trn_lanes_less(least, zero), 1U << i);
    }
    return inside;
}
