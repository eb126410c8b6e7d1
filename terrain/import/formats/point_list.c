/* Gridded XYZ text: one point on each line. GDAL's reader refuses points out of order, columns with
 * gaps and rounded degrees, and fills some gaps with zero, so the grid is found here. The file is
 * read twice: for the coordinates that occur, and then for the heights. */
#include <stdio.h>
#include <stdlib.h>

#include "import/formats/format_readers.h"
#include "import/formats/point_lines.h"
#include "import/source_text.h"

enum {
    FIRST_ROOM = 1024,
    /* Scattered points lie on the grid of their last digit, but leave nearly all of it empty. */
    MOST_CELLS_A_POINT = 64
};

/* How far rounding may have moved a point, in cells. */
static const double SLACK = 0.2;

typedef struct axis_values {
    double *values;
    size_t count, room;
} axis_values;

typedef struct point_survey {
    trn_importer *importer;
    axis_values axes[2];
    double points, height_sum;
} point_survey;

static int compare_values(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Sorts the values, and keeps one of those that differ only by floating-point noise. */
static void drop_repeats(axis_values *axis)
{
    if (axis->count == 0)
        return;
    qsort(axis->values, axis->count, sizeof *axis->values, compare_values);
    const double noise = (axis->values[axis->count - 1] - axis->values[0]) * 1e-8;
    size_t kept = 1;
    for (size_t i = 1; i < axis->count; i++)
        if (axis->values[i] - axis->values[kept - 1] > noise)
            axis->values[kept++] = axis->values[i];
    axis->count = kept;
}

static bool add_value(const terrain_hooks *hooks, axis_values *axis, double value,
                      terrain_error *error)
{
    if (axis->count > 0 && axis->values[axis->count - 1] == value)
        return true;
    if (axis->count == axis->room) {
        drop_repeats(axis);
        axis->room = 4 * axis->count + FIRST_ROOM;
        double *values = IMPORT_NEW(hooks, double, axis->room, error);
        if (!values)
            return false;
        if (axis->count > 0)
            memcpy(values, axis->values, axis->count * sizeof *values);
        trn_import_free(hooks, axis->values);
        axis->values = values;
    }
    axis->values[axis->count++] = value;
    return true;
}

static bool survey_point(void *user, const double point[3], terrain_error *error)
{
    point_survey *survey = user;
    const terrain_hooks *hooks = &survey->importer->hooks;
    survey->points++;
    survey->height_sum += fabs(point[2]) < 9000 ? point[2] : 0;
    return ((uint64_t)survey->points % 65536 != 0 || trn_carry_on(survey->importer, error)) &&
           add_value(hooks, &survey->axes[0], point[0], error) &&
           add_value(hooks, &survey->axes[1], point[1], error);
}

/* The cells from the least value to the greatest, or 0 if the values are not evenly spaced. */
static double count_cells(axis_values *axis)
{
    drop_repeats(axis);
    const double *values = axis->values;
    if (axis->count < 2)
        return 0;
    double least = INFINITY;
    for (size_t i = 1; i < axis->count; i++)
        least = fmin(least, values[i] - values[i - 1]);
    /* Rounding cancels in the mean of the single steps, which then measures the wider gaps. */
    double length = 0, steps = 0, cells = 0;
    for (size_t i = 1; i < axis->count; i++)
        if (values[i] - values[i - 1] < 1.6 * least) {
            length += values[i] - values[i - 1];
            steps++;
        }
    for (size_t i = 1; i < axis->count; i++)
        cells += round((values[i] - values[i - 1]) * steps / length);
    const double step = (values[axis->count - 1] - values[0]) / cells;
    for (size_t i = 1; i < axis->count; i++)
        if (!(fabs(remainder((values[i] - values[0]) / step, 1)) <= SLACK))
            return 0;
    return cells;
}

static bool lay_out(point_survey *survey, trn_source_raster *raster, terrain_error *error)
{
    const axis_values *x = &survey->axes[0];
    const axis_values *y = &survey->axes[1];
    const double across = count_cells(&survey->axes[0]);
    const double down = count_cells(&survey->axes[1]);
    if (!(across > 0 && down > 0 && across * down <= MOST_CELLS_A_POINT * survey->points))
        return IMPORT_REFUSE(
            error,
            "The points of %s do not lie on a regular grid of at least 2 x 2. Each "
            "line must hold x, y and height. Scattered points must be gridded "
            "first, as gdal_grid does.",
            raster->path);
    if (!trn_check_sides(raster->path, (uint64_t)across + 1, (uint64_t)down + 1, error))
        return false;
    raster->layout = (trn_sample_layout){.width = (int32_t)across + 1,
                                         .height = (int32_t)down + 1,
                                         .bands = 1,
                                         .kind = TRN_FLOAT_SAMPLES,
                                         .bits = 32};
    const double east = x->values[x->count - 1];
    const double north = y->values[y->count - 1];
    trn_raster_place(raster,
                     (const double[]){x->values[0], (east - x->values[0]) / across, 0, north, 0,
                                      (y->values[0] - north) / down},
                     0);
    return trn_decode_at_once(raster, error);
}

bool trn_points_describe(trn_importer *importer, const trn_source_file *file,
                         trn_source_raster *raster, terrain_error *error)
{
    point_survey survey = {.importer = importer};
    trn_point_lines lines = {.take = survey_point, .user = &survey};
    bool described = trn_read_point_lines(file, &lines, error);
    if (lines.columns == 0 && !trn_is_named(raster->path, ".xyz"))
        described = true; /* Some other text, which GDAL may know. */
    else if (described) {
        raster->library = TRN_DECODED_AS_POINTS;
        /* People also call a column of negative heights "depth". */
        raster->depths = lines.depths && survey.height_sum > 0;
        (void)snprintf(raster->unit, sizeof raster->unit, "%s", lines.unit);
        described = lay_out(&survey, raster, error);
    }
    trn_import_free(&importer->hooks, survey.axes[0].values);
    trn_import_free(&importer->hooks, survey.axes[1].values);
    return described;
}

typedef struct point_grid {
    const trn_source_raster *raster;
    uint8_t *bytes;
} point_grid;

static bool place_point(void *user, const double point[3], terrain_error *error)
{
    const point_grid *grid = user;
    const trn_source_raster *raster = grid->raster;
    const double column = round((point[0] - raster->transform[0]) / raster->transform[1]);
    const double row = round((point[1] - raster->transform[3]) / raster->transform[5]);
    if (!(column >= 0 && column < raster->layout.width && row >= 0 && row < raster->layout.height))
        return IMPORT_REFUSE(error, "%s changed while it was being read.", raster->path);
    const float height = fabs(point[2]) < 1e30 ? (float)point[2] : NAN;
    uint8_t *sample = grid->bytes + sizeof height * (size_t)(row * raster->layout.width + column);
    float before;
    memcpy(&before, sample, sizeof before);
    if (isnan(before))
        memcpy(sample, &height, sizeof height);
    return !(fabsf(before - height) > 0) ||
           IMPORT_REFUSE(error, "%s gives two heights for the point %s, %s. Keep one of them.",
                         raster->path, trn_show_decimal(point[0], 12).text,
                         trn_show_decimal(point[1], 12).text);
}

bool trn_points_load(const trn_block_decoder *decoder, trn_decoded_block *block,
                     terrain_error *error)
{
    point_grid grid = {decoder->raster, block->bytes};
    trn_point_lines lines = {.take = place_point, .user = &grid};
    trn_source_file file;
    memset(block->bytes, 0xff, (size_t)trn_block_bytes(&block->layout)); /* NaN */
    const bool loaded = trn_source_open(&file, decoder->hooks, decoder->raster->path, error) &&
                        trn_read_point_lines(&file, &lines, error);
    trn_source_close(&file);
    return loaded;
}
