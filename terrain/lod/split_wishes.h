/* Applies the edge rule to the patches of a family.
 *
 * Each verdict comes with the distance that the eye must travel before it can change, so most of
 * the tree is never visited: a kinetic data structure (Basch, Guibas and Hershberger, 1997). */
#ifndef TRN_LOD_SPLIT_WISHES_H
#define TRN_LOD_SPLIT_WISHES_H

#include "lod/patch_tree.h"

typedef struct trn_split_criteria {
    trn_edge_rule rule;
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

/* Renews the wishes that are due, or all of them, and wakes the families that they concern. */
void trn_renew_wishes(const trn_split_criteria *criteria, trn_patch_tree *tree, int32_t index,
                      bool all);

/* A patch's error as the eye sees it now. */
float trn_patch_error_pixels(const trn_split_criteria *criteria, const trn_patch_tree *tree,
                             const trn_family *family, int patch);

#endif
