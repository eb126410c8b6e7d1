#include "lod/split_wishes.h"

#include <float.h>
#include <string.h>

/* However fast the eye moves, ground counts as at least this share of its distance. */
static const float greatest_lead = 0.7F;

static float counted_distance(const trn_split_criteria *criteria, const trn_box *box)
{
    const float distance = trn_eye_distance(&criteria->eye, box);
    const float ahead = trn_maxf(trn_maxf(distance - criteria->lead, distance * greatest_lead),
                                 criteria->least_distance);
    return criteria->aside > 0 ? ahead + criteria->aside * trn_cone_gap(&criteria->cone, box)
                               : ahead;
}

static const trn_edge_rule *rule_for(const trn_split_criteria *criteria, const trn_box *box)
{
    const trn_sight *sight = &criteria->sight;
    return trn_sight_focal_at(sight, criteria->eye.position, box) < sight->focal
               ? &criteria->surround_rule
               : &criteria->rule;
}

typedef struct patch_edge {
    trn_segment_demand demand;
    trn_box middle;
} patch_edge;

static patch_edge edge_of(const trn_split_criteria *criteria, const trn_vertex_lattice *lattice,
                          const trn_family *family, const float *x, const float *z, int patch,
                          int side)
{
    const int along_x = side & 1;
    const int i = (patch & 1) + (side == TRN_EAST);
    const int j = (patch >> 1) + (side == TRN_SOUTH);
    const float from[3] = {x[i], family->corners[j][i], z[j]};
    const float to[3] = {x[i + along_x], family->corners[j + !along_x][i + along_x],
                         z[j + !along_x]};
    const float span[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    const float units = (float)(TRN_PATCH_CELLS << family->shift);
    return (patch_edge){
        .demand = {.length = sqrtf(trn_dot(span, span)),
                   .plan = units * (float)lattice->unit[!along_x],
                   .samples = units / (float)(1 << lattice->fraction_bits)},
        .middle.centre = {(from[0] + to[0]) / 2,
                          (float)((from[1] + to[1]) / 2 - criteria->eye.position[1]),
                          (from[2] + to[2]) / 2},
    };
}

/* Whether no edge of a patch in this box can want more segments. */
static bool edges_are_short(const trn_edge_rule *rule, const trn_box *box, float distance,
                            float *slack)
{
    if (rule->mode != TRN_MODE_SCREEN)
        return false;
    const float plan = trn_maxf(box->half[0], box->half[2]);
    const trn_segment_demand longest = {.plan = trn_minf(box->half[0], box->half[2]),
                                        .length =
                                            2 * sqrtf(plan * plan + box->half[1] * box->half[1])};
    float own_slack = *slack;
    if (trn_edge_rule_weight(rule, &longest, distance, &own_slack) != 0 ||
        own_slack < trn_minf(*slack, distance / 16))
        return false;
    *slack = own_slack;
    return true;
}

/* Fills in each side's wish, and returns how far the eye may move before one could change. */
static float wish_for_patch(const trn_split_criteria *criteria, const trn_vertex_lattice *lattice,
                            const trn_family *family, const float *x, const float *z, int patch,
                            uint8_t wishes[4])
{
    const trn_box box = trn_patch_box(family, patch, x, z, criteria->eye.position[1]);
    const float distance = counted_distance(criteria, &box);
    const trn_edge_rule *rule = rule_for(criteria, &box);
    float slack = FLT_MAX;
    uint8_t for_error = 0;
    if (rule->mode == TRN_MODE_SCREEN) {
        const trn_segment_demand error = {.plan = 2 * trn_minf(box.half[0], box.half[2]),
                                          .error = family->errors[patch]};
        for_error = trn_edge_rule_weight(rule, &error, distance, &slack);
    }
    memset(wishes, for_error, 4);
    if (for_error == TRN_FULL || edges_are_short(rule, &box, distance, &slack))
        return slack;

    for (int side = 0; side < 4; side++) {
        const patch_edge own = edge_of(criteria, lattice, family, x, z, patch, side);
        const uint8_t wish = trn_edge_rule_weight(rule, &own.demand,
                                                  counted_distance(criteria, &own.middle), &slack);
        wishes[side] = wish > for_error ? wish : for_error;
    }
    return slack;
}

int32_t trn_renew_wishes(const trn_split_criteria *criteria, trn_patch_tree *tree, int32_t index)
{
    int32_t renewed = 0;
    trn_family *family = &tree->families[index];
    float lines[2][3];
    trn_family_lines(&tree->surface.lattice, family, criteria->eye.position, lines);
    for (int patch = 0; patch < 4; patch++) {
        if (family->wish_expiry[patch] > criteria->odometer)
            continue;
        family->wish_expiry[patch] = INFINITY;
        if (!(family->present >> patch & 1) || family->shift == 0)
            continue;
        renewed++;
        uint8_t wishes[4];
        const float slack = wish_for_patch(criteria, &tree->surface.lattice, family, lines[0],
                                           lines[1], patch, wishes);
        /* Always ahead of the reading, so that an eye at rest renews nothing. */
        family->wish_expiry[patch] =
            criteria->odometer * (1 + 1e-15) + slack / (1 + criteria->aside) + 1e-9;
        if (memcmp(wishes, family->side_wish[patch], sizeof wishes) == 0)
            continue;
        family->wish[patch] = 0;
        for (int side = 0; side < 4; side++) {
            family->side_wish[patch][side] = wishes[side];
            if (wishes[side] > family->wish[patch])
                family->wish[patch] = wishes[side];
        }
        family->awake |= TRN_WAKE_GOALS;
        trn_patch_tree_wake(tree, family->children[patch], TRN_WAKE_GOALS);
    }
    family->first_expiry = trn_least_of_four(family->wish_expiry);
    return renewed;
}

void trn_expire_wishes(trn_patch_tree *tree)
{
    for (int32_t index = TRN_ROOT; index <= tree->ever_used; index++) {
        trn_family *family = &tree->families[index];
        family->first_expiry = 0;
        for (int patch = 0; patch < 4; patch++) {
            family->wish_expiry[patch] = 0;
            family->child_due[patch] = family->split >> patch & 1 ? 0 : INFINITY;
        }
    }
}

/* Returns whether any wish has expired, in the family or below it. */
static bool expire_sighted(const trn_split_criteria *criteria, const trn_sight *former,
                           trn_patch_tree *tree, trn_family *family)
{
    const double *eye = criteria->eye.position;
    const bool refocused = former->focal != criteria->sight.focal;
    float lines[2][3];
    trn_family_lines(&tree->surface.lattice, family, eye, lines);
    bool any = false;
    for (unsigned patches = family->present; patches; patches &= patches - 1) {
        const int patch = trn_first_patch(patches);
        const trn_box box = trn_patch_box(family, patch, lines[0], lines[1], eye[1]);
        const trn_sighting was = trn_sight_overlap(former, eye, &box);
        const trn_sighting is = trn_sight_overlap(&criteria->sight, eye, &box);
        if (was == is && (is == TRN_OUTSIDE || (is == TRN_INSIDE && !refocused)))
            continue;
        if (refocused || was == TRN_OUTSIDE || is == TRN_OUTSIDE) {
            family->wish_expiry[patch] = family->first_expiry = 0;
            any = true;
        }
        const int32_t child = family->children[patch];
        if (child != TRN_NO_FAMILY &&
            expire_sighted(criteria, former, tree, &tree->families[child])) {
            family->child_due[patch] = 0;
            any = true;
        }
    }
    return any;
}

void trn_expire_sighted_wishes(const trn_split_criteria *criteria, const trn_sight *former,
                               trn_patch_tree *tree)
{
    expire_sighted(criteria, former, tree, &tree->families[TRN_ROOT]);
}

float trn_error_pixels(const trn_split_criteria *criteria, const trn_box *box, float error)
{
    const trn_edge_rule *rule = rule_for(criteria, box);
    const float distance = trn_maxf(trn_eye_distance(&criteria->eye, box), 1e-6F);
    /* A split turns the diagonals of the relief's cells, each by up to about half its width. */
    const float twist = distance < rule->relief_reach ? rule->relief_cell_pixels / 24 : 0;
    return error * rule->focal / distance + twist;
}
