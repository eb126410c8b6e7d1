#include "import/cell_size.h"

#include "import/source_text.h"

static const double RADIANS_IN_A_DEGREE = 0.017453292519943295;

/* From the planet's centre, in metres. */
static void place_in_space(trn_plane_point degrees, const double radii[2], double xyz[3])
{
    const double longitude = degrees.x * RADIANS_IN_A_DEGREE;
    const double latitude = degrees.y * RADIANS_IN_A_DEGREE;
    const double size = hypot(radii[0] * cos(latitude), radii[1] * sin(latitude));
    const double from_axis = radii[0] * radii[0] * cos(latitude) / size;
    xyz[0] = from_axis * cos(longitude);
    xyz[1] = from_axis * sin(longitude);
    xyz[2] = radii[1] * radii[1] * sin(latitude) / size;
}

bool trn_measure_cell(const trn_sample_grid *grid, trn_plane_point at, double cell[2])
{
    /* Over so little of a cell, the straight line is as long as the way along the ground. */
    const double part = 0.125;
    trn_plane_point ends[4];
    for (int i = 0; i < 4; i++) {
        const double step = (i % 2 - 0.5) * part;
        ends[i] =
            trn_affine_apply(grid->transform, at.x + (i < 2 ? step : 0), at.y + (i < 2 ? 0 : step));
    }
    double radii[2];
    if (!grid->system || !trn_gis_to_degrees(grid->system, ends, 4, radii))
        return false;
    for (size_t axis = 0; axis < 2; axis++) {
        double a[3];
        double b[3];
        place_in_space(ends[2 * axis], radii, a);
        place_in_space(ends[2 * axis + 1], radii, b);
        cell[axis] = hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]) / part;
    }
    return fabs(ends[0].y) <= 90 && isnormal(cell[0]) && isnormal(cell[1]);
}

bool trn_measure_cell_in_degrees(trn_importer *importer, const trn_mosaic *mosaic, double cell[2])
{
    trn_sample_grid grid = mosaic->samples;
    const double *t = grid.transform;
    const trn_plane_point last = trn_affine_apply(t, mosaic->width - 1, mosaic->height - 1);
    if (!mosaic->placed || t[2] != 0 || t[4] != 0 || fmax(fabs(t[0]), fabs(last.x)) > 361 ||
        fmax(fabs(t[3]), fabs(last.y)) > 90.1)
        return false;
    grid.system = trn_gis_degrees(importer, NULL);
    return trn_measure_cell(&grid, trn_rect_middle(trn_mosaic_rect(mosaic)), cell);
}

/* Too small for metres, or a number of arc seconds that nobody would choose in metres. */
static bool is_cell_of_degrees(double size)
{
    const bool whole_seconds = fabs(remainder(size * 3600, 1)) < 1e-3;
    return size < 0.02 || (size < 0.2 && whole_seconds && fabs(remainder(size * 1000, 1)) > 0.1);
}

static bool measure(trn_importer *importer, trn_mosaic *mosaic, const char *path,
                    terrain_error *error)
{
    const trn_coordinate_system *system = mosaic->samples.system;
    const double *t = mosaic->samples.transform;
    const trn_plane_point centre = trn_rect_middle(trn_mosaic_rect(mosaic));
    if (trn_measure_cell(&mosaic->samples, centre, mosaic->spacing))
        return true;
    if (system && system->geographic)
        return IMPORT_REFUSE(error,
                             "%s says that it is in degrees, but its centre lies at latitude %s. "
                             "Give the size of a cell in metres as import.cell_size.",
                             path,
                             trn_show_decimal(trn_affine_apply(t, centre.x, centre.y).y, 9).text);
    if (!system && is_cell_of_degrees(fabs(t[1])) && is_cell_of_degrees(fabs(t[5])) &&
        trn_measure_cell_in_degrees(importer, mosaic, mosaic->spacing)) {
        trn_assume(importer,
                   "%s has no coordinate system, and its cells are so small that they are taken as "
                   "degrees. If they are not, give their size in metres as import.cell_size.",
                   path);
        return true;
    }
    if (!system)
        trn_assume_quietly(
            importer, "%s has no coordinate system, so its coordinates are taken as metres.", path);
    else if (!system->local)
        trn_assume(importer,
                   "The centre of %s lies outside its projection, so its cells keep their nominal "
                   "size. import.cell_size sets another.",
                   path);
    mosaic->spacing[0] = hypot(t[1], t[4]) * (system ? system->unit : 1);
    mosaic->spacing[1] = hypot(t[2], t[5]) * (system ? system->unit : 1);
    return true;
}

bool trn_find_cell_size(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error)
{
    const char *path = mosaic->pieces[mosaic->count - 1].raster->path;
    const double *t = mosaic->samples.transform;
    double *spacing = mosaic->spacing;
    memcpy(spacing, importer->options.cell_size, sizeof mosaic->spacing);
    if (!isnan(spacing[0]))
        return true;
    if (!mosaic->placed) {
        spacing[0] = spacing[1] = 1;
        trn_assume(importer,
                   "%s has no georeferencing, so its cells are taken as 1 m. import.cell_size sets "
                   "their size.",
                   path);
        return true;
    }
    if (fabs(t[1] * t[2] + t[4] * t[5]) > 0.01 * hypot(t[1], t[4]) * hypot(t[2], t[5]))
        trn_assume(importer,
                   "The rows and columns of %s are not at right angles, but are drawn so.", path);
    return measure(importer, mosaic, path, error) &&
           ((fmin(spacing[0], spacing[1]) >= 1e-6 && fmax(spacing[0], spacing[1]) <= 1e7) ||
            IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "%s has cells of %s x %s m; the limits are 1e-6 and 1e7 m. "
                        "import.cell_size sets another size.",
                        path, trn_show_decimal(spacing[0], 6).text,
                        trn_show_decimal(spacing[1], 6).text));
}
