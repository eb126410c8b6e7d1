/* Which of a mosaic's files have samples that line up, and which such grid is the finest. */
#include <stdlib.h>

#include "import/cell_size.h"
#include "import/mosaic_layout.h"

/* How far a file's samples may lie from a grid, in cells: headers round their numbers. */
static const double GRID_SLACK = 0.05;
/* Cells whose areas are as close as this count as equally fine. */
static const double EQUALLY_FINE = 1.02;

static bool fit_on_grid(const trn_sample_grid *grid, trn_mosaic_piece *piece)
{
    if (!trn_places_alike(grid->system, piece->own.system))
        return false;
    const int32_t reach[3][2] = {{0, 0}, {piece->place.width, 0}, {0, piece->place.height}};
    trn_plane_point first = {0, 0};
    for (int i = 0; i < 3; i++) {
        const trn_plane_point corner = trn_affine_undo(
            grid->transform, trn_affine_apply(piece->own.transform, reach[i][0], reach[i][1]));
        if (i == 0)
            first = (trn_plane_point){round(corner.x), round(corner.y)};
        if (!(hypot(corner.x - first.x - reach[i][0], corner.y - first.y - reach[i][1]) <=
              GRID_SLACK * (i == 0 ? 1 : 2)))
            return false;
    }
    if (fmax(fabs(first.x), fabs(first.y)) > TRN_FARTHEST_SAMPLE)
        return false;
    piece->place.column = (int32_t)first.x;
    piece->place.row = (int32_t)first.y;
    return true;
}

/* Grids of one system are measured at one place, so that latitude does not make one the finer. */
static double cell_area(const trn_mosaic *mosaic, const trn_mosaic_piece *piece)
{
    const double nominal = fabs(trn_affine_determinant(piece->own.transform));
    for (const trn_mosaic_grid *grid = mosaic->grids; grid < mosaic->grids + mosaic->grid_count;
         grid++)
        if (trn_places_alike(grid->samples.system, piece->own.system))
            return grid->cell_area * nominal /
                   fabs(trn_affine_determinant(grid->samples.transform));
    double cell[2];
    return trn_measure_cell(&piece->own, trn_rect_middle(trn_raster_rect(piece->raster)), cell)
               ? cell[0] * cell[1]
               : nominal;
}

static void join_grid(trn_mosaic *mosaic, trn_mosaic_piece *piece)
{
    piece->grid = mosaic->grid_count;
    while (piece->grid > 0 && !fit_on_grid(&mosaic->grids[piece->grid - 1].samples, piece))
        piece->grid--;
    if (piece->grid-- == 0) {
        piece->grid = mosaic->grid_count;
        piece->place = trn_raster_rect(piece->raster);
        mosaic->grids[piece->grid] =
            (trn_mosaic_grid){.samples = piece->own, .cell_area = cell_area(mosaic, piece)};
        mosaic->grid_count++;
    }
    trn_mosaic_grid *grid = &mosaic->grids[piece->grid];
    grid->sample_count += (double)trn_rect_samples(piece->place);
    /* Of systems that place alike, the one that also says what heights are measured from. */
    if (piece->own.system && !isnan(piece->own.system->height_unit) &&
        isnan(grid->samples.system->height_unit))
        grid->samples.system = piece->own.system;
}

/* Of two equally fine grids, the larger wins, so that less is resampled. */
static bool is_finer(const trn_mosaic_grid *a, const trn_mosaic_grid *b)
{
    return a->cell_area * EQUALLY_FINE < b->cell_area ||
           (a->cell_area <= b->cell_area * EQUALLY_FINE && a->sample_count >= b->sample_count);
}

static int by_grid(const void *first, const void *second)
{
    const trn_mosaic_piece *a = first;
    const trn_mosaic_piece *b = second;
    if (a->grid != b->grid)
        return a->grid < b->grid ? -1 : 1;
    return (a->raster > b->raster) - (a->raster < b->raster);
}

bool trn_find_grids(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error)
{
    mosaic->grid_count = 0;
    for (size_t i = 0; i < mosaic->count; i++)
        join_grid(mosaic, &mosaic->pieces[i]);

    /* An insertion sort, which needs no strict order. `rank` says where each grid has gone. */
    size_t *origin = IMPORT_NEW(&importer->hooks, size_t, 2 * mosaic->grid_count, error);
    if (!origin)
        return false;
    size_t *rank = origin + mosaic->grid_count;
    for (size_t i = 0; i < mosaic->grid_count; i++) {
        const trn_mosaic_grid grid = mosaic->grids[i];
        size_t at = i;
        for (; at > 0 && is_finer(&mosaic->grids[at - 1], &grid); at--) {
            mosaic->grids[at] = mosaic->grids[at - 1];
            origin[at] = origin[at - 1];
        }
        mosaic->grids[at] = grid;
        origin[at] = i;
    }
    for (size_t i = 0; i < mosaic->grid_count; i++)
        rank[origin[i]] = i;
    for (size_t i = 0; i < mosaic->count; i++)
        mosaic->pieces[i].grid = rank[mosaic->pieces[i].grid];
    trn_import_free(&importer->hooks, origin);
    qsort(mosaic->pieces, mosaic->count, sizeof *mosaic->pieces, by_grid);
    return true;
}
