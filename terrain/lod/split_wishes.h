/* Applies the edge rule to the patches of a family.
 *
 * Each verdict comes with the distance that the eye must travel before it can change, so most of
 * the tree is never visited: a kinetic data structure (Basch, Guibas and Hershberger, 1997). */
#ifndef TRN_LOD_SPLIT_WISHES_H
#define TRN_LOD_SPLIT_WISHES_H

#include "lod/patch_tree.h"
#include "lod/sight.h"

typedef struct trn_split_criteria {
    trn_edge_rule rule, surround_rule; /* For what is in the sight, and for the rest. */
    trn_sight sight;
    bool cut_unfinished; /* Ground out of view may still have the detail of the place before. */
    trn_eye eye;
    double odometer; /* Metres that the eye, and its lead, have moved in all. */
    float lead;      /* Ground counts as this much nearer, to be ready when a moving eye comes. */
    /* While a budget binds, each metre outside the cone counts as `aside` more of distance. */
    trn_cone cone;
    float aside;
    float least_distance; /* And nothing counts as nearer than this. */
} trn_split_criteria;

static inline double trn_least_of_four(const double values[4])
{
    return trn_min(trn_min(values[0], values[1]), trn_min(values[2], values[3]));
}

/* Renews the wishes that are due, and wakes the families that they concern. Returns how many. */
int32_t trn_renew_wishes(const trn_split_criteria *criteria, trn_patch_tree *tree, int32_t index);

/* These make wishes due: all of them, or those that have changed since the sight was `former`. */
void trn_expire_wishes(trn_patch_tree *tree);
void trn_expire_sighted_wishes(const trn_split_criteria *criteria, const trn_sight *former,
                               trn_patch_tree *tree);

/* As an offset from the eye. */
static inline trn_box trn_box_from_eye(const trn_split_criteria *criteria,
                                       const trn_patch_tree *tree, const trn_family *family,
                                       int patch)
{
    float lines[2][3];
    trn_family_lines(&tree->surface.lattice, family, criteria->eye.position, lines);
    return trn_patch_box(family, patch, lines[0], lines[1], criteria->eye.position[1]);
}

static inline bool trn_is_in_sight(const trn_split_criteria *criteria, const trn_box *box)
{
    return trn_sight_overlap(&criteria->sight, criteria->eye.position, box) != TRN_OUTSIDE;
}

/* An error of so many metres in that box, as the eye sees it now or would if it turned. */
float trn_error_pixels(const trn_split_criteria *criteria, const trn_box *box, float error);

#endif
