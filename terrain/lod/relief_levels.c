#include "lod/relief_levels.h"

/* An edge bulges from the line between its ends by up to this share of its distance. */
static const float greatest_bulge = 0.04F;

static const trn_family *find_family(const trn_relief_judge *judge, const trn_patch *patch)
{
    const int32_t shift = patch->slot_and_shift >> 11, width = shift + TRN_PATCH_SHIFT + 1;
    const trn_family *family = judge->family;
    if (family && family->shift == shift &&
        ((family->patches[0].x ^ patch->x) | (family->patches[0].z ^ patch->z)) >> width == 0)
        return family;
    family = &judge->tree->families[TRN_ROOT];
    while (family->shift > shift) {
        const int32_t bit = family->shift + TRN_PATCH_SHIFT;
        family =
            &judge->tree
                 ->families[family->children[(patch->x >> bit & 1) | (patch->z >> bit & 1) << 1]];
    }
    return family;
}

/* The finest level that shows at this distance or beyond, as relief_lattice.glsl has it. */
static int32_t level_at(const trn_relief_judge *judge, float distance)
{
    const trn_cache_plan *plan = judge->plan;
    distance = trn_maxf(distance, judge->flat_radius);
    if (distance >= plan->relief_reach)
        return plan->relief_end;
    const float onward =
        (distance - TRN_COARSENING_FROM) / (TRN_COARSENING_TO - TRN_COARSENING_FROM);
    const float coarsening = 1 + (plan->relief_coarsening - 1) * trn_minf(trn_maxf(onward, 0), 1);
    if (distance > plan->near_distance && isfinite(plan->far_distance))
        distance *= (plan->far_distance - plan->near_distance) / (plan->far_distance - distance);
    return trn_most(ilogbf(trn_maxf(distance * coarsening / plan->relief_start, 1)),
                    judge->finest_level);
}

/* Log2 of the segments that `width` bits of the lattice need at a level; 0 with no relief. */
static int32_t bits_for(const trn_relief_judge *judge, int32_t width, int32_t level)
{
    return level >= judge->plan->relief_end ? 0 : trn_clamp(width - level, 0, judge->most_bits);
}

static float distance_to_segment(const float from[3], const float to[3])
{
    const float span[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    const float t = trn_minf(trn_maxf(-trn_dot(from, span) / (trn_dot(span, span) + 1e-20F), 0), 1);
    const float nearest[3] = {from[0] + t * span[0], from[1] + t * span[1], from[2] + t * span[2]};
    return sqrtf(trn_dot(nearest, nearest));
}

/* An edge at weight 0 is half of its family's, or of a coarser neighbour's, and takes half of what
 * that whole edge gets. */
static int32_t edge_bits(const trn_relief_judge *judge, float lines[2][3], int place, int side)
{
    const trn_family *family = judge->family;
    const uint8_t weight = family->patches[place].edges[side];
    const int along = side & 1 ? 0 : 1;
    const int32_t halved = weight == 0;
    int corner[2] = {(place & 1) + (side == TRN_EAST), (place >> 1) + (side == TRN_SOUTH)};
    corner[along] *= !halved;
    float ends[2][3];
    for (int end = 0; end < 2; end++) {
        ends[end][0] = lines[0][corner[0]];
        ends[end][1] = judge->flat_radius > 0
                           ? 0
                           : (float)(family->corners[corner[1]][corner[0]] - judge->centre[1]);
        ends[end][2] = lines[1][corner[1]];
        corner[along] += 1 + halved;
    }
    const float distance = distance_to_segment(ends[0], ends[1]) * (1 - greatest_bulge);
    const int32_t bits =
        bits_for(judge, family->shift + TRN_PATCH_SHIFT + halved, level_at(judge, distance));
    /* At the least level an easing edge slides its vertices, and would drag their relief along. */
    const bool easing = weight != 0 && weight != TRN_FULL;
    return trn_most(bits + (easing && bits == TRN_LEAST_LEVEL_BITS && family->shift > 0),
                    TRN_LEAST_LEVEL_BITS) -
           halved;
}

uint32_t trn_relief_levels(trn_relief_judge *judge, const trn_patch *patch)
{
    const trn_family *family = judge->family = find_family(judge, patch);
    const int32_t width = family->shift + TRN_PATCH_SHIFT;
    const int place = (patch->x >> width & 1) | (patch->z >> width & 1) << 1;
    float lines[2][3];
    trn_family_lines(&judge->tree->surface.lattice, family, judge->centre, lines);

    trn_box box = judge->box = trn_patch_box(family, place, lines[0], lines[1], judge->centre[1]);
    box.centre[1] *= judge->flat_radius > 0 ? 0.0F : 1.0F;
    const int32_t level = level_at(judge, trn_eye_distance(&(trn_eye){0}, &box));
    int32_t inner = bits_for(judge, width, level);
    bool touched = level < judge->plan->relief_end;
    uint32_t levels = 0;
    for (int side = 0; side < 4; side++) {
        const int32_t bits = edge_bits(judge, lines, place, side);
        levels |= (uint32_t)bits << 4 * side;
        if (bits + (patch->edges[side] == 0) > TRN_LEAST_LEVEL_BITS) {
            inner = trn_most(inner, bits);
            touched = true;
        }
    }
    const bool fans = patch->weight != TRN_FULL && inner >= TRN_LEAST_LEVEL_BITS &&
                      inner < trn_least(judge->most_bits, width);
    inner = trn_most(inner + fans, TRN_LEAST_LEVEL_BITS);
    return touched
               ? levels | (uint32_t)inner << 4 * TRN_INNER_LEVEL | (uint32_t)fans << 4 * TRN_FANS
               : 0;
}

bool trn_relief_is_outside(const trn_relief_judge *judge, const trn_relief_margin *margin,
                           const trn_frustum *frustum)
{
    const trn_box *box = &judge->box;
    const float x = fabsf(box->centre[0]) + box->half[0], z = fabsf(box->centre[2]) + box->half[2];
    if (judge->flat_radius > 0 || x > margin->radius || z > margin->radius)
        return false;
    const float half[3] = {box->half[0] + margin->level, box->half[1] + margin->upright,
                           box->half[2] + margin->level};
    float centre[3];
    for (int axis = 0; axis < 3; axis++)
        centre[axis] = (float)(judge->centre[axis] - frustum->origin[axis] + box->centre[axis]);
    for (int32_t i = 0; i < frustum->plane_count; i++) {
        const float *plane = frustum->planes[i];
        const float reach =
            fabsf(plane[0]) * half[0] + fabsf(plane[1]) * half[1] + fabsf(plane[2]) * half[2];
        if (trn_dot(plane, centre) + plane[3] < -reach)
            return true;
    }
    return false;
}

static float nearest_below(const trn_patch_tree *tree, const trn_family *family,
                           const double point[3], float nearest)
{
    float lines[2][3];
    trn_family_lines(&tree->surface.lattice, family, point, lines);
    const int first = (lines[0][1] < 0) | (lines[1][1] < 0) << 1;
    for (int turn = 0; turn < 4; turn++) {
        const int place = first ^ turn;
        if (!(family->present >> place & 1))
            continue;
        const trn_box box = trn_patch_box(family, place, lines[0], lines[1], point[1]);
        const float distance = trn_eye_distance(&(trn_eye){0}, &box);
        if (distance >= nearest)
            continue;
        /* A box that is small beside its distance is bound enough. */
        const bool rough = family->children[place] != TRN_NO_FAMILY && 4 * box.half[0] > distance;
        nearest =
            rough ? nearest_below(tree, &tree->families[family->children[place]], point, nearest)
                  : distance;
    }
    return nearest;
}

float trn_nearest_ground(const trn_patch_tree *tree, const double point[3])
{
    return nearest_below(tree, &tree->families[TRN_ROOT], point, INFINITY);
}
