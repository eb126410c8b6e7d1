#include "lod/easing_pace.h"

/* How fast easing may move the surface on screen, and how long it may take whatever the error. */
static const float pixels_a_second = 15;
static const float longest_ease = 1;

static trn_strides all_alike(uint8_t stride)
{
    return (trn_strides){stride, {stride, stride, stride, stride}};
}

static trn_box scaled(trn_box box, float factor)
{
    for (int axis = 0; axis < 3; axis++)
        box.half[axis] *= factor;
    return box;
}

static bool is_out_of_view(const trn_eye *eye, const trn_box *box)
{
    bool outside = false;
    for (int side = 0; side < 4; side++)
        outside |= trn_dot(eye->sides[side], box->centre) < -trn_box_reach(box, eye->sides[side]);
    return outside;
}

/* What the eye cannot see moves at once, where easing would be too late: ahead of a narrow lens,
 * and after a cut. An edge moves the cells on both sides, each an eighth of the family's width. */
static void hurry_unseen(const trn_eye *eye, const trn_box *box, trn_strides *strides)
{
    const trn_box with_cells = scaled(*box, 1.25F);
    if (is_out_of_view(eye, &with_cells)) {
        *strides = all_alike(TRN_FULL);
        return;
    }
    for (int side = 0; side < 4; side++) {
        const int axis = 2 * (side & 1);
        trn_box strip = with_cells;
        strip.centre[axis] += side < TRN_EAST ? -box->half[axis] : box->half[axis];
        strip.half[axis] = box->half[axis] / 4;
        if (is_out_of_view(eye, &strip))
            strides->edges[side] = TRN_FULL;
    }
}

trn_strides trn_strides_of(const trn_split_criteria *criteria, const trn_patch_tree *tree,
                           const trn_family *family, float seconds)
{
    if (isinf(seconds))
        return all_alike(TRN_FULL);
    const trn_family *parent = &tree->families[family->parent];
    const trn_box box = trn_box_from_eye(criteria, tree, parent, family->place);
    const float pixels = trn_error_pixels(criteria, &box, parent->errors[family->place]);
    const float duration = trn_minf(pixels / pixels_a_second, longest_ease);
    if (duration <= seconds)
        return all_alike(TRN_FULL);
    trn_strides strides = all_alike((uint8_t)trn_maxf(TRN_FULL * seconds / duration, 1));
    /* Patches within a few of their widths can hold up a split in the sight. */
    const trn_box surroundings = scaled(box, 3);
    if (criteria->cut_unfinished ||
        (trn_sight_is_narrow(&criteria->sight) && trn_is_in_sight(criteria, &surroundings)))
        hurry_unseen(&criteria->eye, &box, &strides);
    return strides;
}
