#include "lod/select.h"

#include <string.h>

#include "base/hints.h"
#include "lod/horizon.h"

enum {
    OUTSIDE = -1
};

/* Of the planes in `cutting`, those that cut the box; or OUTSIDE. */
static int cutting_planes(const trn_frustum *frustum, const trn_box *box, int cutting)
{
    for (int i = 0; cutting >> i; i++) {
        if (!(cutting >> i & 1))
            continue;
        const float *plane = frustum->planes[i];
        const float distance = trn_dot(plane, box->centre) + plane[3];
        const float reach = fabsf(plane[0]) * box->half[0] + fabsf(plane[1]) * box->half[1] +
                            fabsf(plane[2]) * box->half[2];
        if (distance < -reach)
            return OUTSIDE;
        if (distance > reach)
            cutting &= ~(1 << i);
    }
    return cutting;
}

/* A bit for each side beyond which the patch is unsplit. */
static unsigned coarser_sides(const trn_family *family)
{
    unsigned sides = 0;
    for (int side = 0; side < 4; side++)
        sides |= (unsigned)(family->neighbours[side] == TRN_NO_FAMILY) << side;
    return sides & ~(unsigned)family->rim;
}

static bool diagonal_is_unsplit(const trn_patch_tree *tree, const trn_family *family, int corner)
{
    const int x_side = trn_outer_side(corner, 0);
    const int z_side = trn_outer_side(corner, 1);
    return (tree->families[family->neighbours[x_side]].neighbours[z_side] == TRN_NO_FAMILY) &
           !(family->rim & (1 << x_side | 1 << z_side));
}

/* Written without branches, which here could not be predicted. */
static void describe(const trn_patch_tree *tree, const trn_family *family, unsigned coarser,
                     int patch, trn_patch *made)
{
    const int x_side = trn_outer_side(patch, 0);
    const int z_side = trn_outer_side(patch, 1);
    const unsigned beside_x = coarser >> x_side & 1;
    const unsigned beside_z = coarser >> z_side & 1;
    /* At the parent's own corner, the diagonal patch may be two levels coarser. */
    const unsigned outer_corner =
        (beside_x | beside_z | diagonal_is_unsplit(tree, family, patch)) +
        ((family->place == patch) & (family->parent != TRN_NO_FAMILY) &
         diagonal_is_unsplit(tree, &tree->families[family->parent], patch));
    made->x = trn_patch_start(family, patch, 0);
    made->z = trn_patch_start(family, patch, 1);
    memset(made->edges, family->weight, sizeof made->edges);
    made->edges[x_side] = family->edges[x_side];
    made->edges[z_side] = family->edges[z_side];
    made->weight = family->weight;
    made->corners = (uint8_t)(outer_corner << 2 * patch | beside_x << 2 * (patch ^ 2) |
                              beside_z << 2 * (patch ^ 1));
    made->slot_and_shift = (uint16_t)(family->slot | family->shift << 11);
}

/* The area on screen of the plane through the patch's corners, over the focal length squared. */
static float apparent_area(const trn_family *family, int patch, const trn_box *box,
                           const trn_eye *eye)
{
    const float *north = &family->corners[patch >> 1][patch & 1];
    const float *south = &family->corners[(patch >> 1) + 1][patch & 1];
    const float area[3] = {(north[0] - north[1] + south[0] - south[1]) * box->half[2],
                           4 * box->half[0] * box->half[2],
                           (north[0] + north[1] - south[0] - south[1]) * box->half[0]};
    if (eye->flat_radius > 0)
        return fabsf(trn_dot(area, eye->forward)) / (eye->flat_radius * eye->flat_radius);
    const float depth = trn_maxf(trn_dot(box->centre, eye->forward), box->half[0] + box->half[2]);
    return fabsf(trn_dot(area, box->centre)) / (depth * depth * depth);
}

typedef struct select_walk {
    const trn_patch_tree *tree;
    const trn_frustum *frustum;
    trn_horizon *horizon; /* NULL if hidden ground is drawn too. */
    trn_selection *selection;
} select_walk;

static void list_patch(const select_walk *self, const trn_family *family, unsigned coarser,
                       int patch)
{
    trn_selection *selection = self->selection;
    if (family->holes[patch] & TRN_ALL_HOLE && !self->frustum->keep_holes)
        return;
    const int32_t index =
        family->holes[patch] ? selection->capacity - ++selection->holed : selection->solid++;
    describe(self->tree, family, coarser, patch, &selection->patches[index]);
}

static void select_family(const select_walk *self, const trn_family *family, int cutting)
{
    const trn_frustum *frustum = self->frustum;
    const double *eye = frustum->origin;
    float lines[2][3];
    trn_outlines outlines;
    for (int patch = 0; patch < 4; patch++) {
        const trn_family *child = &self->tree->families[family->children[patch]];
        TRN_PREFETCH(child);
        TRN_PREFETCH(&child->extents[2]);
    }
    trn_family_lines(&self->tree->surface.lattice, family, eye, lines);
    if (self->horizon)
        trn_horizon_outline(self->horizon, family, lines[0], lines[1], &outlines);

    const unsigned coarser = coarser_sides(family);
    const int nearest = (lines[0][1] < 0) | (lines[1][1] < 0) << 1;
    for (int turn = 0; turn < 4; turn++) {
        const int patch = nearest ^ turn;
        if (!(family->present >> patch & 1))
            continue;
        trn_box box = {0};
        if (cutting || frustum->measure)
            box = trn_patch_box(family, patch, lines[0], lines[1], eye[1]);
        const int planes = cutting_planes(frustum, &box, cutting);
        if (planes == OUTSIDE ||
            (self->horizon && trn_horizon_hides(self->horizon, &outlines, patch)))
            continue;
        if (family->children[patch] != TRN_NO_FAMILY) {
            select_family(self, &self->tree->families[family->children[patch]], planes);
            continue;
        }
        list_patch(self, family, coarser, patch);
        if (frustum->measure)
            self->selection->pixels += apparent_area(family, patch, &box, &frustum->eye);
        if (self->horizon && family->holes[patch])
            trn_horizon_pierce(self->horizon, &outlines, patch);
        else if (self->horizon)
            trn_horizon_raise(self->horizon, &outlines, patch);
    }
}

void trn_select(const trn_patch_tree *tree, const trn_frustum *frustum, trn_selection *selection)
{
    trn_horizon horizon;
    const bool hides = frustum->cull_hidden &&
                       trn_horizon_begin(&horizon, tree, &frustum->eye, frustum->near_reach);
    const select_walk self = {tree, frustum, hides ? &horizon : NULL, selection};
    selection->solid = selection->holed = 0;
    selection->pixels = 0;
    select_family(&self, &tree->families[TRN_ROOT], (1 << frustum->plane_count) - 1);
    selection->pixels *= frustum->eye.focal * frustum->eye.focal;
}
