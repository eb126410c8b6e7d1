/* Places files by their coordinates: chooses the mosaic's own grid, and finds where on it each file
 * lies. */
#include "import/mosaic_layout.h"
#include "import/source_text.h"

enum {
    LATTICE_SIDE = 25, /* Of the points by which an outline is followed into another system. */
    LATTICE_POINTS = LATTICE_SIDE * LATTICE_SIDE,
    FILTER_MARGIN = 2, /* Pixels that a picture keeps beyond the map. */
    MOST_ENLARGEMENT = 256
};

static bool is_geographic(const trn_sample_grid *grid)
{
    return grid->system && grid->system->geographic;
}

static double middle_east(const trn_sample_grid *grid, terrain_rect rect)
{
    const trn_plane_point middle = trn_rect_middle(rect);
    return trn_affine_apply(grid->transform, middle.x, middle.y).x;
}

/* The whole turns that bring the piece within half a turn of a longitude. */
static double turns_towards(const trn_mosaic_piece *piece, double degrees)
{
    const double unit = piece->own.system->unit;
    const double middle = middle_east(&piece->own, trn_raster_rect(piece->raster));
    return round((degrees - middle * unit) / 360) * 360 / unit;
}

/* Files either side of the 180th meridian, or of the first, are neighbours and not the two ends of
 * the world. Longitudes stay as they are unless another count makes the map narrower. */
static void join_round_the_world(trn_mosaic *mosaic)
{
    static const double CENTRES[] = {NAN, 0, 180};
    double least_span = INFINITY;
    double best = NAN;
    for (size_t way = 0; way < IMPORT_COUNT(CENTRES); way++) {
        double west = INFINITY;
        double east = -INFINITY;
        for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
             piece++) {
            if (!is_geographic(&piece->own))
                continue;
            const double *t = piece->own.transform;
            const double start = t[0] + (way > 0 ? turns_towards(piece, CENTRES[way]) : 0);
            west = fmin(west, start);
            east = fmax(east, start + t[1] * (piece->place.width - 1));
        }
        if (east - west < least_span - 1) {
            least_span = east - west;
            best = CENTRES[way];
        }
    }
    for (trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count; piece++)
        if (!isnan(best) && is_geographic(&piece->own))
            piece->own.transform[0] += turns_towards(piece, best);
}

/* Returns the map's longitude in degrees. A system that is unknown, or merely local, is taken to be
 * the other one. */
static double bring_pictures_to_map(trn_mosaic *mosaic, const trn_mosaic *map)
{
    const trn_coordinate_system *system = map->samples.system;
    trn_plane_point centre = trn_rect_middle(trn_mosaic_rect(map));
    centre = trn_affine_apply(map->samples.transform, centre.x, centre.y);
    double radii[2];
    const bool on_planet = system && trn_gis_to_degrees(system, &centre, 1, radii);
    for (size_t i = 0, count = mosaic->count; i < count; i++) {
        trn_mosaic_piece *piece = &mosaic->pieces[i];
        if (!on_planet || !piece->own.system || piece->own.system->local)
            piece->own.system = system;
        if (!on_planet || !is_geographic(&piece->own))
            continue;
        double *t = piece->own.transform;
        const double unit = piece->own.system->unit;
        t[0] += turns_towards(piece, centre.x);
        if (t[1] * piece->place.width * unit < 180)
            continue;
        trn_mosaic_piece *copy = &mosaic->pieces[mosaic->count++];
        *copy = *piece;
        copy->own.transform[0] +=
            copysign(360 / unit, centre.x - middle_east(&piece->own, piece->place) * unit);
    }
    return centre.x;
}

static bool check_systems(const trn_mosaic *mosaic, terrain_error *error)
{
    const trn_mosaic_piece *first = mosaic->pieces;
    for (const trn_mosaic_piece *piece = first; piece < first + mosaic->count; piece++) {
        const bool first_known = first->own.system && !first->own.system->local;
        const bool known = piece->own.system && !piece->own.system->local;
        if (!(known && first_known) && !trn_places_alike(first->own.system, piece->own.system))
            return IMPORT_REFUSE(error,
                                 "%s has a coordinate system, but %s has none. Give it a .prj file "
                                 "that names its own.",
                                 (first_known || !piece->own.system ? first : piece)->raster->path,
                                 (first_known || !piece->own.system ? piece : first)->raster->path);
    }
    return true;
}

static trn_warper *warper_of(const trn_importer *importer, const trn_mosaic_grid *grid,
                             const trn_mosaic *onto, terrain_error *error)
{
    return trn_warper_create(&importer->hooks, &grid->samples, grid->centre, &onto->samples,
                             onto->centre, error);
}

/* A picture in another system gets a grid along the map's, with pixels of the size of its own. */
static bool make_picture_grid(const trn_importer *importer, trn_mosaic *mosaic,
                              const trn_mosaic *map, terrain_error *error)
{
    trn_warper *warper = warper_of(importer, &mosaic->grids[mosaic->grid_count - 1], map, error);
    if (!warper)
        return false;
    /* The two grids agree at one pixel, so that systems which hardly differ blur nothing. */
    trn_plane_point at = trn_rect_middle(trn_mosaic_rect(map));
    trn_warper_move(warper, false, &at, 1);
    at = isfinite(at.x) ? at : trn_rect_middle(mosaic->pieces[mosaic->count - 1].place);
    at = (trn_plane_point){round(at.x), round(at.y)};
    trn_warper_move(warper, true, &at, 1);
    trn_plane_point steps[3] = {at, {at.x + 1, at.y}, {at.x, at.y + 1}};
    trn_warper_move(warper, false, steps, 3);
    trn_warper_destroy(warper);

    mosaic->samples = map->samples;
    double *t = mosaic->samples.transform;
    trn_affine_shift(t, at.x, at.y);
    for (int axis = 1; axis <= 2; axis++) {
        const double pixels = hypot(steps[axis].x - steps[0].x, steps[axis].y - steps[0].y);
        t[axis] /= pixels;
        t[3 + axis] /= pixels;
    }
    return true;
}

/* The pixels of a picture's grid that lie over the map. */
static terrain_rect find_crop(const trn_mosaic *mosaic, const trn_mosaic *map)
{
    trn_plane_box box = TRN_EMPTY_PLANE_BOX;
    for (int32_t i = 0; i < 4; i++) {
        const trn_plane_point corner = trn_rect_lattice_point(trn_mosaic_rect(map), 2, i);
        trn_box_include(
            &box,
            trn_affine_undo(mosaic->samples.transform,
                            trn_affine_apply(map->samples.transform, corner.x, corner.y)),
            FILTER_MARGIN);
    }
    return trn_box_samples(box);
}

/* A picture of the whole planet has no outline in most projections. So the points of `crop`, if
 * there is one, are also followed back to the piece. */
static terrain_rect find_footprint(trn_warper *warper, terrain_rect place, const terrain_rect *crop)
{
    trn_plane_box box = TRN_EMPTY_PLANE_BOX;
    trn_plane_point moved[LATTICE_POINTS];
    trn_plane_point back[LATTICE_POINTS];
    for (int32_t i = 0; i < LATTICE_POINTS; i++)
        moved[i] = trn_rect_lattice_point(place, LATTICE_SIDE, i);
    trn_warper_move(warper, true, moved, LATTICE_POINTS);
    memcpy(back, moved, sizeof back);
    trn_warper_move(warper, false, back, LATTICE_POINTS);
    for (int32_t i = 0; i < LATTICE_POINTS; i++) {
        const trn_plane_point start = trn_rect_lattice_point(place, LATTICE_SIDE, i);
        if (hypot(back[i].x - start.x, back[i].y - start.y) < 1)
            trn_box_include(
                &box, (trn_plane_point){moved[i].x + TRN_EDGE_NUDGE, moved[i].y + TRN_EDGE_NUDGE},
                0);
    }
    if (!crop)
        return trn_box_samples(box);

    for (int32_t i = 0; i < LATTICE_POINTS; i++)
        back[i] = trn_rect_lattice_point(*crop, LATTICE_SIDE, i);
    trn_warper_move(warper, false, back, LATTICE_POINTS);
    const trn_plane_point middle = trn_rect_middle(place);
    for (int32_t i = 0; i < LATTICE_POINTS; i++)
        if (fabs(back[i].x - middle.x) <= place.width / 2.0 &&
            fabs(back[i].y - middle.y) <= place.height / 2.0)
            trn_box_include(&box, trn_rect_lattice_point(*crop, LATTICE_SIDE, i),
                            trn_greater(crop->width, crop->height) / (LATTICE_SIDE - 1.0));
    return trn_box_samples(box);
}

static bool find_footprints(trn_importer *importer, trn_mosaic *mosaic, const terrain_rect *crop,
                            terrain_error *error)
{
    trn_mosaic_piece *piece = mosaic->pieces;
    for (size_t index = 0; index < mosaic->grid_count; index++) {
        trn_mosaic_grid *grid = &mosaic->grids[index];
        trn_warper *warper = NULL;
        if (grid->resampled &&
            !(trn_carry_on(importer, error) && (warper = warper_of(importer, grid, mosaic, error))))
            return false;
        for (; piece < mosaic->pieces + mosaic->count && piece->grid == index; piece++) {
            piece->footprint = warper ? find_footprint(warper, piece->place, crop) : piece->place;
            if (crop)
                piece->footprint = trn_rect_common(piece->footprint, *crop);
            grid->footprint = trn_rect_around(grid->footprint, piece->footprint);
        }
        trn_warper_destroy(warper);
    }
    return true;
}

/* Coarse cells reach further past their samples than fine ones do. Where that is all that sticks
 * out beyond the finest files, it would only put a strip of voids beside them. */
static terrain_rect trim_fringe(const trn_mosaic_piece *piece, terrain_rect finest)
{
    const terrain_rect all = piece->footprint;
    const int32_t across = all.width / piece->place.width / 2;
    const int32_t down = all.height / piece->place.height / 2;
    const int32_t beyond[4] = {finest.column - all.column, finest.row - all.row,
                               all.column + all.width - finest.column - finest.width,
                               all.row + all.height - finest.row - finest.height};
    int32_t cut[4];
    for (int side = 0; side < 4; side++)
        cut[side] =
            beyond[side] > 0 && beyond[side] <= (side % 2 ? down : across) ? beyond[side] : 0;
    return (terrain_rect){all.column + cut[0], all.row + cut[1], all.width - cut[0] - cut[2],
                          all.height - cut[1] - cut[3]};
}

/* Makes the north-west sample (0, 0). */
static void start_at(trn_mosaic *mosaic, terrain_rect extent)
{
    mosaic->width = extent.width;
    mosaic->height = extent.height;
    trn_affine_shift(mosaic->samples.transform, extent.column, extent.row);
    for (trn_mosaic_grid *grid = mosaic->grids; grid < mosaic->grids + mosaic->grid_count; grid++) {
        grid->footprint = trn_rect_moved(grid->footprint, -extent.column, -extent.row);
        if (!grid->resampled)
            grid->samples = mosaic->samples;
    }
    for (trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++) {
        piece->footprint = trn_rect_moved(piece->footprint, -extent.column, -extent.row);
        if (!mosaic->grids[piece->grid].resampled)
            piece->place = trn_rect_moved(piece->place, -extent.column, -extent.row);
    }
}

static bool check_resampling(trn_importer *importer, const trn_mosaic *mosaic, terrain_error *error)
{
    const char *finest = mosaic->pieces[mosaic->count - 1].raster->path;
    double given = 0;
    double made = 0;
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++) {
        given += (double)trn_rect_samples(piece->place);
        made += (double)trn_rect_samples(piece->footprint);
        if (mosaic->content != TRN_MOSAIC_OF_HEIGHTS || !mosaic->grids[piece->grid].resampled)
            continue;
        if (piece->footprint.width == 0)
            return IMPORT_REFUSE(error, "%s lies where the coordinate system of %s does not reach.",
                                 piece->raster->path, finest);
        trn_assume(importer, "Files such as %s are resampled onto the grid of %s, the finest.",
                   piece->raster->path, finest);
    }
    return made <= 0x1p32 || made <= given * MOST_ENLARGEMENT ||
           IMPORT_FAIL(
               error, TERRAIN_ERROR_LIMIT,
               "On the fine grid of %s, the files would have %s samples; the limit is %d "
               "times their own. Leave it out, or cut the others down to the ground near it.",
               finest, trn_show_decimal(made, 2).text, MOST_ENLARGEMENT);
}

bool trn_place_by_coordinates(trn_importer *importer, trn_mosaic *mosaic, const trn_mosaic *map,
                              terrain_error *error)
{
    const double map_longitude = map ? bring_pictures_to_map(mosaic, map) : NAN;
    if (!map)
        join_round_the_world(mosaic);
    if (!check_systems(mosaic, error) || !trn_find_grids(importer, mosaic, error))
        return false;
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++) {
        trn_mosaic_grid *grid = &mosaic->grids[piece->grid];
        grid->footprint = trn_rect_around(grid->footprint, piece->place);
    }
    for (trn_mosaic_grid *grid = mosaic->grids; grid < mosaic->grids + mosaic->grid_count; grid++) {
        grid->centre = map && is_geographic(&grid->samples)
                           ? map_longitude / grid->samples.system->unit
                           : middle_east(&grid->samples, grid->footprint);
        grid->footprint = (terrain_rect){0, 0, 0, 0};
        grid->resampled = true;
    }

    trn_mosaic_grid *finest = &mosaic->grids[mosaic->grid_count - 1];
    finest->resampled = map && !trn_places_alike(finest->samples.system, map->samples.system);
    mosaic->samples = finest->samples;
    mosaic->centre = map ? map->centre : finest->centre;
    if (finest->resampled && !make_picture_grid(importer, mosaic, map, error))
        return false;
    const terrain_rect crop = map ? find_crop(mosaic, map) : (terrain_rect){0, 0, 0, 0};
    if (!find_footprints(importer, mosaic, map ? &crop : NULL, error))
        return false;

    terrain_rect extent = {0, 0, 0, 0};
    for (trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++) {
        if (!map)
            piece->footprint = trim_fringe(piece, finest->footprint);
        extent = trn_rect_around(extent, piece->footprint);
    }
    if (extent.width == 0)
        return IMPORT_REFUSE(error, "By its georeferencing, no part of %s lies over the map.",
                             mosaic->pieces->raster->path);
    start_at(mosaic, extent);
    return check_resampling(importer, mosaic, error);
}
