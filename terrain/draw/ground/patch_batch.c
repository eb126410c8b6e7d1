#include "draw/ground/patch_batch.h"

enum {
    NEAR_RUN = 2 * TRN_GRID_KINDS,
    DISTANT_RUN,
    HOLED_RUN
};

bool trn_patch_lists_reserve(trn_patch_lists *lists, const trn_host *host, const trn_lod *lod,
                             terrain_error *error)
{
    const int32_t capacity = 3 * lod->tree.capacity + 1;
    if (lists->selection.capacity >= capacity)
        return true;
    /* The scratch has room for the patches with relief twice: as found, and sorted. */
    const trn_patch_lists larger = {
        .selection = {.patches = TRN_RESERVE(host, trn_patch, (size_t)capacity, error),
                      .capacity = capacity},
        .scratch = TRN_RESERVE(host, trn_relief_patch, 2 * (size_t)capacity, error)};
    trn_patch_lists spare = larger;
    const bool made = larger.selection.patches && larger.scratch;
    if (made) {
        spare = *lists;
        *lists = larger;
    }
    trn_patch_lists_free(&spare, host);
    return made;
}

void trn_patch_lists_free(trn_patch_lists *lists, const trn_host *host)
{
    trn_free(host, lists->selection.patches);
    trn_free(host, lists->scratch);
}

bool trn_patch_batch_serves(const trn_patch_batch *batch, const trn_batch_request *request)
{
    const trn_batch_request *had = &batch->request;
    return batch->current && had->frustum.plane_count == request->frustum.plane_count &&
           had->frustum.keep_holes == request->frustum.keep_holes &&
           had->frustum.cull_hidden == request->frustum.cull_hidden &&
           had->geometry.stages == request->geometry.stages &&
           had->finest_relief == request->finest_relief && (had->by_level || !request->by_level) &&
           (request->picture_reach == 0 || had->picture_reach == request->picture_reach);
}

/* A disc on the map, for telling quickly which patches lie outside it. */
typedef struct plan_disc {
    int64_t centre[2];
    float unit[2], squared_radius;
} plan_disc;

static plan_disc disc_round(const trn_vertex_lattice *lattice, const double centre[3], float radius)
{
    plan_disc disc = {.squared_radius = radius * radius};
    for (int axis = 0; axis < 2; axis++) {
        disc.centre[axis] =
            (int64_t)trn_fclamp(centre[2 * axis] / lattice->unit[axis], -0x1p60, 0x1p60);
        disc.unit[axis] = (float)lattice->unit[axis];
    }
    return disc;
}

/* Whether it meets the patch's whole family, along which an edge's level may be judged. */
static inline bool disc_meets_family(const plan_disc *disc, const trn_patch *patch)
{
    const int64_t half = (int64_t)TRN_PATCH_CELLS << (patch->slot_and_shift >> 11);
    const float x = trn_maxf(fabsf((float)((patch->x | half) - disc->centre[0])) - (float)half, 0) *
                    disc->unit[0];
    const float z = trn_maxf(fabsf((float)((patch->z | half) - disc->centre[1])) - (float)half, 0) *
                    disc->unit[1];
    return x * x + z * z < disc->squared_radius;
}

typedef struct patch_sorter {
    trn_relief_judge judge;
    const trn_relief_margin *margin;
    const trn_frustum *frustum;
    plan_disc relief_disc, picture_disc;
    trn_relief_patch *relief; /* Those found so far. */
    int32_t relief_count;
} patch_sorter;

static bool take_for_relief(patch_sorter *sorter, const trn_patch *patch)
{
    const uint32_t levels = disc_meets_family(&sorter->relief_disc, patch)
                                ? trn_relief_levels(&sorter->judge, patch)
                                : 0;
    if (levels && !trn_relief_is_outside(&sorter->judge, sorter->margin, sorter->frustum))
        sorter->relief[sorter->relief_count++] = (trn_relief_patch){*patch, levels};
    return levels != 0;
}

/* Leaves the patches without relief at `to`: the near ones, and then the distant ones, which it
 * counts. `held` is working memory. Returns how many there are in all. */
static int32_t sort_patches(patch_sorter *sorter, trn_patch *to, const trn_patch *from,
                            int32_t count, trn_patch *held, int32_t *distant)
{
    const bool splits = sorter->picture_disc.squared_radius > 0;
    const plan_disc widest =
        sorter->picture_disc.squared_radius > sorter->relief_disc.squared_radius
            ? sorter->picture_disc
            : sorter->relief_disc;
    *distant = 0;
    if (widest.squared_radius == 0) {
        memmove(to, from, (size_t)count * sizeof *to);
        return count;
    }
    int32_t near = 0, far = 0;
    for (int32_t i = 0; i < count; i++) {
        const bool within = disc_meets_family(&widest, &from[i]);
        if (within && take_for_relief(sorter, &from[i]))
            continue;
        if (!splits || (within && disc_meets_family(&sorter->picture_disc, &from[i])))
            to[near++] = from[i];
        else
            held[far++] = from[i];
    }
    memcpy(to + near, held, (size_t)far * sizeof *to);
    *distant = far;
    return near + far;
}

/* A counting sort, which keeps the order within each run. */
static void sort_relief(trn_patch_run *runs, trn_relief_patch *to, const patch_sorter *sorter,
                        int32_t solid, bool by_level)
{
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t run = 0, first = 0; run < NEAR_RUN; run++) {
            const int32_t count = pass ? runs[run].count : 0;
            runs[run] = (trn_patch_run){
                TRN_RELIEF | (run < TRN_GRID_KINDS ? 0U : TRN_HOLES), first, 0,
                by_level ? TRN_LEAST_LEVEL_BITS + run % TRN_GRID_KINDS : TRN_MOST_LEVEL_BITS};
            first += count;
        }
        for (int32_t i = 0; i < sorter->relief_count; i++) {
            const int32_t bits = trn_level_bits(sorter->relief[i].levels, TRN_INNER_LEVEL);
            trn_patch_run *run = &runs[(i < solid ? 0 : TRN_GRID_KINDS) +
                                       (by_level ? bits - TRN_LEAST_LEVEL_BITS : 0)];
            to[run->first + run->count++] = sorter->relief[i];
        }
    }
}

static void count_batch(trn_patch_batch *batch, const trn_patch *plain, int32_t plain_count,
                        const patch_sorter *sorter)
{
    const trn_geometry *geometry = &batch->request.geometry;
    batch->patch_count = (uint32_t)(plain_count + sorter->relief_count);
    batch->triangles = trn_count_triangles(geometry, plain, plain_count);
    int32_t bits = TRN_LEAST_LEVEL_BITS;
    for (int32_t i = 0; i < sorter->relief_count; i++) {
        batch->triangles += trn_count_relief_triangles(geometry, &sorter->relief[i]);
        bits = trn_most(bits, trn_level_bits(sorter->relief[i].levels, TRN_INNER_LEVEL));
    }
    batch->max_level = (1U << bits) + (geometry->switches & TRN_FRACTIONAL_ODD ? 1 : 0);
}

bool trn_patch_batch_fill(trn_patch_batch *batch, trn_patch_lists *lists, trn_lod *lod,
                          terrain_device *device, const trn_batch_request *request,
                          terrain_error *error)
{
    trn_selection *selection = &lists->selection;
    trn_select(&lod->tree, &request->frustum, selection);

    const trn_vertex_lattice *lattice = &lod->tree.surface.lattice;
    const double *centre = request->frustum.relief_centre;
    const bool odd = request->geometry.switches & TRN_FRACTIONAL_ODD;
    const bool has_relief = request->finest_relief < lod->caches.relief_end;
    patch_sorter sorter = {.judge = {&lod->tree,
                                     &lod->caches,
                                     {centre[0], centre[1], centre[2]},
                                     lod->criteria.eye.flat_radius,
                                     request->finest_relief,
                                     TRN_MOST_LEVEL_BITS - odd,
                                     .family = NULL},
                           .margin = &lod->margin,
                           .frustum = &request->frustum,
                           .relief_disc = disc_round(
                               lattice, centre, has_relief ? 1.1F * lod->caches.relief_reach : 0),
                           .picture_disc = disc_round(lattice, centre, request->picture_reach),
                           .relief = lists->scratch};
    trn_relief_patch *spare = lists->scratch + selection->capacity;
    trn_patch *patches = selection->patches;
    int32_t distant, none;
    const int32_t solid =
        sort_patches(&sorter, patches, patches, selection->solid, (trn_patch *)spare, &distant);
    const int32_t solid_relief = sorter.relief_count;
    sorter.picture_disc.squared_radius = 0;
    const int32_t holed =
        sort_patches(&sorter, patches + solid, patches + selection->capacity - selection->holed,
                     selection->holed, (trn_patch *)spare, &none);

    sort_relief(batch->runs, spare, &sorter, solid_relief, request->by_level);
    batch->runs[NEAR_RUN] = (trn_patch_run){0, 0, solid - distant, TRN_LEAST_LEVEL_BITS};
    batch->runs[DISTANT_RUN] =
        (trn_patch_run){TRN_DISTANT, solid - distant, distant, TRN_LEAST_LEVEL_BITS};
    /* A discard costs the GPU its early depth test, so only patches with holes pay for one. */
    batch->runs[HOLED_RUN] = (trn_patch_run){TRN_HOLES, solid, holed, TRN_LEAST_LEVEL_BITS};
    batch->request = *request;
    if (request->counts)
        count_batch(batch, patches, solid + holed, &sorter);

    static const char what[] = "the list of patches";
    batch->plain.streamed = batch->relief.streamed = true;
    batch->current =
        device->call->write_buffer(device, &batch->plain, patches,
                                   (size_t)(solid + holed) * sizeof *patches, what, error) &&
        (sorter.relief_count == 0 ||
         device->call->write_buffer(device, &batch->relief, spare,
                                    (size_t)sorter.relief_count * sizeof *spare, what, error));
    return batch->current;
}

void trn_patch_batch_free(trn_patch_batch *batch, terrain_device *device)
{
    trn_buffer_free(device, &batch->plain);
    trn_buffer_free(device, &batch->relief);
}
