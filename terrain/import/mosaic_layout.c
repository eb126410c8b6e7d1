#include "import/mosaic_layout.h"

#include "import/cell_size.h"

static void turn_north_up(trn_mosaic_piece *piece)
{
    double *t = piece->own.transform;
    const bool rotated = t[2] != 0 || t[4] != 0;
    piece->flip_columns = !rotated && t[1] < 0;
    piece->flip_rows = rotated ? trn_affine_determinant(t) > 0 : t[5] > 0;
    if (piece->flip_columns) {
        trn_affine_shift(t, piece->place.width - 1, 0);
        t[1] = -t[1];
    }
    if (piece->flip_rows) {
        trn_affine_shift(t, 0, piece->place.height - 1);
        t[2] = rotated ? -t[2] : 0;
        t[5] = -t[5];
    }
}

static bool add_piece(trn_importer *importer, trn_mosaic *mosaic, trn_source_raster *raster,
                      terrain_error *error)
{
    trn_mosaic_piece *piece = &mosaic->pieces[mosaic->count++];
    *piece = (trn_mosaic_piece){
        .raster = raster, .own.system = raster->system, .place = trn_raster_rect(raster)};
    memcpy(piece->own.transform, raster->transform, sizeof raster->transform);
    if (raster->placed)
        turn_north_up(piece);
    if (raster->placed != mosaic->placed)
        return IMPORT_REFUSE(error,
                             "%s has no georeferencing, so it has no place in a mosaic. Give it a "
                             "world file, or leave it out.",
                             (raster->placed ? mosaic->pieces->raster : raster)->path);
    return mosaic->content != TRN_MOSAIC_OF_HEIGHTS ||
           trn_height_rule_choose(importer, raster, &piece->rule, error);
}

/* An export that lies among its own sources would hide every later change to them. */
static void leave_out_exports(trn_importer *importer, trn_mosaic *mosaic)
{
    for (size_t i = 0; i < mosaic->count; i++) {
        trn_mosaic_piece *piece = &mosaic->pieces[i];
        bool given_by_name = false;
        for (size_t j = 0; piece->raster->exported && j < importer->desc.path_count; j++)
            given_by_name |= strcmp(importer->desc.paths[j], piece->raster->path) == 0;
        for (size_t j = 0; piece->raster->exported && !given_by_name && j < mosaic->count; j++) {
            const terrain_rect other = mosaic->pieces[j].footprint;
            if (mosaic->pieces[j].raster->exported ||
                2 * trn_rect_samples(trn_rect_common(piece->footprint, other)) <=
                    trn_rect_samples(other))
                continue;
            trn_assume(importer,
                       "%s is an export that covers other files of its folder, and is left out. To "
                       "open it, give its name.",
                       piece->raster->path);
            memmove(piece, piece + 1, (--mosaic->count - i--) * sizeof *piece);
            break;
        }
    }
}

static bool place_pieces(trn_importer *importer, trn_mosaic *mosaic, const trn_mosaic *map,
                         terrain_error *error)
{
    if (!mosaic->placed)
        return trn_place_by_names(importer, mosaic, error);
    if (!trn_place_by_coordinates(importer, mosaic, map, error))
        return false;
    const size_t count = mosaic->count;
    if (mosaic->content == TRN_MOSAIC_OF_HEIGHTS)
        leave_out_exports(importer, mosaic);
    return mosaic->count == count || trn_place_by_coordinates(importer, mosaic, map, error);
}

bool trn_mosaic_lay_out(trn_importer *importer, trn_source_list *list, trn_mosaic_content content,
                        const trn_mosaic *map, trn_mosaic *mosaic, terrain_error *error)
{
    /* A picture of the whole planet may be needed twice, on both sides of its own edge. */
    const size_t room = map ? 2 * list->count : list->count;
    *mosaic = (trn_mosaic){.content = content, .placed = list->rasters[0].placed};
    mosaic->pieces = IMPORT_NEW(&importer->hooks, trn_mosaic_piece, room, error);
    mosaic->grids =
        mosaic->pieces ? IMPORT_NEW(&importer->hooks, trn_mosaic_grid, room, error) : NULL;
    if (!mosaic->grids)
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (!add_piece(importer, mosaic, &list->rasters[i], error))
            return false;
    if (!place_pieces(importer, mosaic, map && map->placed ? map : NULL, error) ||
        !trn_check_sides("The mosaic", (uint64_t)mosaic->width, (uint64_t)mosaic->height, error))
        return false;

    /* Flipping and resampling both ask for rows that have gone by. */
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++)
        if (piece->raster->layout.in_order && piece->footprint.width > 0 &&
            (piece->flip_rows || mosaic->grids[piece->grid].resampled) &&
            !trn_decode_at_once(piece->raster, error))
            return false;
    return map || trn_find_cell_size(importer, mosaic, error);
}

void trn_mosaic_free(const terrain_hooks *hooks, trn_mosaic *mosaic)
{
    trn_import_free(hooks, mosaic->pieces);
    trn_import_free(hooks, mosaic->grids);
}
