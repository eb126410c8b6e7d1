#include "draw/ground/patch_grids.h"

/* From 0 to 4 along each side of the patch. */
typedef struct grid_place {
    float x, z;
} grid_place;

static int32_t count_corners(int32_t cells)
{
    return 6 * cells * cells;
}

static void make_grid(int32_t cells, uint32_t first_vertex, grid_place *places, uint32_t *indices)
{
    const int32_t side = cells + 1, corners = count_corners(cells);
    const float step = (float)TRN_PATCH_CELLS / (float)cells;
    for (int32_t row = 0; row < side; row++)
        for (int32_t column = 0; column < side; column++)
            places[row * side + column] = (grid_place){(float)column * step, (float)row * step};
    /* Anticlockwise from above, starting at the north-west corner. */
    const int32_t ring[4] = {0, side, side + 1, 1};
    for (int32_t corner = 0; corner < corners; corner++) {
        const int32_t column = corner / 6 % cells, row = corner / 6 / cells;
        const bool from_north_west = (2 * column < cells) == (2 * row < cells);
        const int32_t turn = !from_north_west + 2 * (corner / 3 % 2) + corner % 3;
        const int32_t vertex = row * side + column + ring[turn % 4];
        indices[corner] = first_vertex + (uint32_t)vertex;
        places[side * side + corner] = places[vertex];
    }
    for (int32_t corner = 0; corner < corners; corner++) {
        indices[corners + 2 * corner] = indices[corner];
        indices[corners + 2 * corner + 1] = indices[corner - corner % 3 + (corner + 1) % 3];
    }
}

bool trn_patch_grids_make(trn_patch_grids *grids, terrain_device *device, const trn_host *host,
                          terrain_error *error)
{
    *grids = (trn_patch_grids){.indices.use = TERRAIN_BUFFER_INDEX};
    for (int32_t kind = 0, cells = TRN_PATCH_CELLS; kind < TRN_GRID_KINDS; kind++, cells *= 2) {
        grids->first_vertex[kind + 1] =
            grids->first_vertex[kind] + (cells + 1) * (cells + 1) + count_corners(cells);
        grids->first_index[kind + 1] = grids->first_index[kind] + 3 * count_corners(cells);
    }
    const size_t vertex_count = (size_t)grids->first_vertex[TRN_GRID_KINDS];
    const size_t index_count = (size_t)grids->first_index[TRN_GRID_KINDS];
    grid_place *places = TRN_RESERVE(host, grid_place, vertex_count, error);
    uint32_t *indices = places ? TRN_RESERVE(host, uint32_t, index_count, error) : NULL;
    for (int32_t kind = 0; kind < TRN_GRID_KINDS && indices; kind++)
        make_grid(TRN_PATCH_CELLS << kind, (uint32_t)grids->first_vertex[kind],
                  places + grids->first_vertex[kind], indices + grids->first_index[kind]);
    static const char what[] = "the patches' grids";
    const bool made = indices &&
                      device->call->write_buffer(device, &grids->vertices, places,
                                                 vertex_count * sizeof *places, what, error) &&
                      device->call->write_buffer(device, &grids->indices, indices,
                                                 index_count * sizeof *indices, what, error);
    trn_free(host, places);
    trn_free(host, indices);
    return made;
}

const terrain_vertex_layout trn_grid_layout = {sizeof(grid_place), 1, {{TERRAIN_FLOATS, 2, 0}}};

terrain_draw_call trn_patch_grid_call(const trn_patch_grids *grids, int32_t level_bits,
                                      trn_grid_form form)
{
    const int32_t kind = level_bits - TRN_LEAST_LEVEL_BITS,
                  corners = count_corners(1 << level_bits);
    terrain_draw_call call = {.vertices = {&trn_grid_layout, grids->vertices.handle, 0},
                              .indices = grids->indices.handle,
                              .first = grids->first_index[kind],
                              .count = corners};
    if (form == TRN_GRID_LINES) {
        call.primitive = TERRAIN_LINES;
        call.first += corners;
        call.count *= 2;
    } else if (form == TRN_GRID_UNINDEXED) {
        call.indices = 0;
        call.first = grids->first_vertex[kind + 1] - corners;
    }
    return call;
}
