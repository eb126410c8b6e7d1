/* The bounding boxes of a family's four patches, as culling takes them. */
#ifndef TRN_LOD_FAMILY_BOXES_H
#define TRN_LOD_FAMILY_BOXES_H

#include "base/hints.h"
#include "lod/lanes.h"
#include "lod/patch_tree.h"

/* In metres from the eye, by axis. */
typedef struct trn_family_boxes {
    trn_lanes least[3], most[3];
} trn_family_boxes;

/* The eye as a lattice point and a remainder, so that floats are exact enough on any map. */
typedef struct trn_box_origin {
    trn_lanes unit[2], remainder[2], map_end[2];
    trn_lanes height_above, height_below; /* The nearest floats on either side. */
    int32_t point[2];
} trn_box_origin;

static inline trn_box_origin trn_box_origin_at(const trn_vertex_lattice *lattice,
                                               const double eye[3])
{
    trn_box_origin origin = {.height_above = trn_lanes_all(nextafterf((float)eye[1], INFINITY)),
                             .height_below = trn_lanes_all(nextafterf((float)eye[1], -INFINITY))};
    for (int axis = 0; axis < 2; axis++) {
        const double unit = lattice->unit[axis], place = eye[2 * axis];
        origin.point[axis] = (int32_t)trn_fclamp(place / unit, 0, lattice->last[axis]);
        origin.unit[axis] = trn_lanes_all((float)unit);
        origin.remainder[axis] = trn_lanes_all((float)(place - origin.point[axis] * unit));
        origin.map_end[axis] = trn_lanes_all((float)(lattice->last[axis] * unit - place));
    }
    return origin;
}

static inline trn_family_boxes trn_family_boxes_of(const trn_family *family,
                                                   const trn_box_origin *origin)
{
    static const int32_t is_second[2][4] = {{0, -1, 0, -1}, {0, 0, -1, -1}};
    const int32_t side = TRN_PATCH_CELLS << family->shift;
    trn_family_boxes boxes;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t start = trn_patch_start(family, 0, axis) - origin->point[axis];
        const trn_lanes from = trn_lanes_stepped(start, side, is_second[axis]);
        const trn_lanes to = trn_lanes_stepped(start + side, side, is_second[axis]);
        boxes.least[2 * axis] =
            trn_lanes_sub(trn_lanes_mul(from, origin->unit[axis]), origin->remainder[axis]);
        boxes.most[2 * axis] = trn_lanes_min(
            trn_lanes_sub(trn_lanes_mul(to, origin->unit[axis]), origin->remainder[axis]),
            origin->map_end[axis]);
    }
    boxes.least[1] = trn_lanes_sub(trn_lanes_load(family->lows), origin->height_above);
    boxes.most[1] = trn_lanes_sub(trn_lanes_load(family->highs), origin->height_below);
    return boxes;
}

/* How far each box is from a place along one axis; negative if it holds the place. */
static inline trn_lanes trn_family_boxes_gap(const trn_family_boxes *boxes, int axis, float place)
{
    return trn_lanes_max(trn_lanes_sub(boxes->least[axis], trn_lanes_all(place)),
                         trn_lanes_sub(trn_lanes_all(place), boxes->most[axis]));
}

/* From front to back, patch `nearest ^ turn` comes in each turn from 0 to 3. */
static inline int trn_nearest_patch(const trn_family *family, const trn_box_origin *origin)
{
    return (family->patches[3].x <= origin->point[0]) | (family->patches[3].z <= origin->point[1])
                                                            << 1;
}

/* The set of turns in which a set of patches come. */
static inline unsigned trn_turns_of(unsigned patches, int nearest)
{
    patches = nearest & 1 ? (patches & 5) << 1 | (patches & 10) >> 1 : patches;
    return patches * 17 >> (nearest & 2) & 15;
}

static inline void trn_prefetch_children(const trn_family *families, const trn_family *family)
{
    for (int patch = 0; patch < 4; patch++) {
        TRN_PREFETCH(families[family->children[patch]].lows);
        TRN_PREFETCH(families[family->children[patch]].patches);
    }
}

#endif
