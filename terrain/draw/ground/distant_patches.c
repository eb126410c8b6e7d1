#include "draw/ground/distant_patches.h"

enum {
    /* Once this many near patches are held, all that come before them count as near too. */
    MOST_HELD = 1024
};

double trn_distant_reach(const trn_render_pass *pass)
{
    const trn_eye *eye = &pass->camera.lod;
    if (pass->shading->kind != TRN_SHADING_LOOK || eye->flat_radius > 0)
        return 0;
    /* The pixels in the screen's corners span the smallest angles. */
    const double slant = cos((double)eye->half_angle);
    return (double)trn_look_widest_textured_pixel(pass->view->renderer->look) * eye->focal /
           (slant * slant);
}

static double squared_plan_distance(const trn_vertex_lattice *grid, const trn_patch *patch,
                                    const double eye[3])
{
    const double half = TRN_PATCH_CELLS / 2.0 * (double)(1U << (patch->slot_and_shift >> 11));
    const double x = fabs((patch->x + half) * grid->unit[0] - eye[0]) - half * grid->unit[0];
    const double z = fabs((patch->z + half) * grid->unit[1] - eye[2]) - half * grid->unit[1];
    return (x > 0 ? x * x : 0) + (z > 0 ? z * z : 0);
}

int32_t trn_distant_sort(const trn_render_pass *pass, double reach, trn_patch *patches,
                         int32_t count)
{
    const trn_vertex_lattice *grid = &pass->view->lod.tree.surface.lattice;
    trn_patch near_ones[MOST_HELD];
    int32_t left = count, held = 0, distant = 0;
    while (left > 0 && held < MOST_HELD) {
        const trn_patch patch = patches[--left];
        if (squared_plan_distance(grid, &patch, pass->camera.eye) > reach * reach)
            patches[count - ++distant] = patch;
        else
            near_ones[MOST_HELD - ++held] = patch;
    }
    memcpy(&patches[left], &near_ones[MOST_HELD - held], (size_t)held * sizeof *patches);
    return distant;
}
