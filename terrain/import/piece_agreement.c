#include "import/piece_agreement.h"

#include "import/source_text.h"

enum {
    /* Two files are compared in a lattice of small windows. */
    WINDOWS_ACROSS = 4,
    WINDOW_SIDE = 12,
    WINDOW_SAMPLES = WINDOW_SIDE * WINDOW_SIDE,
    COMPARED_SAMPLES = WINDOWS_ACROSS * WINDOWS_ACROSS * WINDOW_SAMPLES,
    MOST_RIVALS = 4, /* Of one file. */
    MOST_SEAMS = 8
};

/* Vertical datums differ by up to about this much. */
static const double DATUM_METRES = 120;
/* Trees and buildings, which one survey has and another has not. */
static const double COVER_METRES = 30;

typedef struct height_pairs {
    float a[COMPARED_SAMPLES], b[COMPARED_SAMPLES];
    size_t count;
} height_pairs;

static bool read_windows(trn_mosaic_reader *reader, const trn_mosaic_piece *piece,
                         terrain_rect area, float *heights, terrain_error *error)
{
    const int32_t width = trn_lesser(area.width, WINDOW_SIDE);
    const int32_t height = trn_lesser(area.height, WINDOW_SIDE);
    for (size_t i = 0; i < COMPARED_SAMPLES; i++)
        heights[i] = NAN;
    for (int32_t i = 0; i < WINDOWS_ACROSS * WINDOWS_ACROSS; i++) {
        const terrain_rect window = {
            area.column +
                (area.width - width) * (2 * (i % WINDOWS_ACROSS) + 1) / (2 * WINDOWS_ACROSS),
            area.row +
                (area.height - height) * (2 * (i / WINDOWS_ACROSS) + 1) / (2 * WINDOWS_ACROSS),
            width, height};
        if (!trn_mosaic_read(reader, piece, window, heights + i * WINDOW_SAMPLES, error))
            return false;
    }
    return true;
}

/* The heights of both where they overlap, or else on either side of the edge that they share. */
static bool read_pairs(trn_mosaic_reader *reader, const trn_mosaic_piece *a,
                       const trn_mosaic_piece *b, height_pairs *pairs, terrain_error *error)
{
    const int32_t reach = trn_rect_common(a->footprint, b->footprint).width == 0;
    const terrain_rect in_a = trn_rect_common(a->footprint, trn_rect_widened(b->footprint, reach));
    terrain_rect in_b = trn_rect_common(b->footprint, trn_rect_widened(a->footprint, reach));
    in_b.width = in_a.width;
    in_b.height = in_a.height;
    pairs->count = 0;
    if (in_a.width == 0)
        return true;
    if (!read_windows(reader, a, in_a, pairs->a, error) ||
        !read_windows(reader, b, in_b, pairs->b, error))
        return false;
    for (size_t i = 0; i < COMPARED_SAMPLES; i++)
        if (!isnan(pairs->a[i] + pairs->b[i])) {
            pairs->a[pairs->count] = pairs->a[i];
            pairs->b[pairs->count++] = pairs->b[i];
        }
    return true;
}

/* The mean size of `of_a` * a - `of_b` * b, about its mean or about zero. */
static double mean_size(const height_pairs *pairs, double of_a, double of_b, bool about_mean)
{
    double mean = 0;
    double size = 0;
    for (size_t i = 0; about_mean && i < pairs->count; i++)
        mean += (of_a * pairs->a[i] - of_b * pairs->b[i]) / (double)pairs->count;
    for (size_t i = 0; i < pairs->count; i++)
        size += fabs(of_a * pairs->a[i] - of_b * pairs->b[i] - mean) / (double)pairs->count;
    return size;
}

static const trn_mosaic_piece *find_other_unit(const trn_mosaic *mosaic, double unit)
{
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++)
        if (piece->rule.unit_declared && fabs(piece->rule.unit / unit - 1) > 1e-3)
            return piece;
    return NULL;
}

/* Counts the seams that say that files with no unit are right as they are, in `votes[0]`, and those
 * that say they must be multiplied by `factor`, in `votes[1]`. */
static bool ask_seams(trn_mosaic_reader *reader, double factor, int votes[2], terrain_error *error)
{
    const trn_mosaic_piece *first = reader->mosaic->pieces;
    const trn_mosaic_piece *end = first + reader->mosaic->count;
    height_pairs pairs;
    for (const trn_mosaic_piece *a = first; a < end && votes[0] + votes[1] < MOST_SEAMS; a++)
        for (const trn_mosaic_piece *b = first; !a->rule.unit_declared && b < end; b++) {
            pairs.count = 0;
            if (b->rule.unit_declared && !read_pairs(reader, a, b, &pairs, error))
                return false;
            const double as_they_are = mean_size(&pairs, 1, 1, false);
            const double multiplied = mean_size(&pairs, factor, 1, false);
            votes[0] += 5 * as_they_are < multiplied;
            votes[1] += 5 * multiplied < as_they_are;
        }
    return true;
}

bool trn_settle_units(trn_importer *importer, trn_mosaic *mosaic, trn_mosaic_reader *reader,
                      terrain_error *error)
{
    trn_mosaic_piece *end = mosaic->pieces + mosaic->count;
    const trn_mosaic_piece *bare = NULL;
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < end; piece++) {
        bare = bare || piece->rule.unit_declared ? bare : piece;
        if (piece->rule.unranged != mosaic->pieces->rule.unranged)
            return IMPORT_REFUSE(
                error,
                "Of %s and %s, only one says what heights its samples stand for. If "
                "both are heights in one unit, give it as import.height_unit; if "
                "not, name only the files to use.",
                mosaic->pieces->raster->path, piece->raster->path);
    }
    const trn_mosaic_piece *labelled = bare ? find_other_unit(mosaic, bare->rule.unit) : NULL;
    if (!labelled)
        return true;
    const double factor = labelled->rule.unit / bare->rule.unit;
    int votes[2] = {0, 0};
    if (!ask_seams(reader, factor, votes, error))
        return false;
    if ((votes[0] > 0) == (votes[1] > 0))
        return IMPORT_REFUSE(error,
                             "%s declares a unit of %s m, but %s declares none. If all are in one "
                             "unit, give it as import.height_unit. If not, declare each file's: "
                             "gdal_edit.py -units m FILE",
                             labelled->raster->path, trn_show_decimal(labelled->rule.unit, 7).text,
                             bare->raster->path);
    for (trn_mosaic_piece *piece = mosaic->pieces; votes[1] > 0 && piece < end; piece++)
        if (!piece->rule.unit_declared) {
            piece->rule.unit *= factor;
            piece->rule.scale *= factor;
            piece->rule.offset *= factor;
        }
    trn_assume(
        importer,
        "%s declares no unit, and is taken in units of %s m, since its ground then continues "
        "that of the files which do.",
        bare->raster->path, trn_show_decimal(bare->rule.unit, 7).text);
    return true;
}

/* Two versions of one tile must have the same shape. Files that merely overlap may come from
 * different surveys, of which the coarser also cuts off peaks and fills valleys. */
static bool disagree(const height_pairs *pairs, bool same_ground, bool same_cells,
                     double coarser_cell)
{
    const double apart = mean_size(pairs, 1, 1, false);
    const double relief = fmax(mean_size(pairs, 1, 0, true), mean_size(pairs, 0, 1, true));
    const double allowed =
        same_ground ? 1 + (same_cells ? 0 : coarser_cell / 10) : COVER_METRES + coarser_cell / 2;
    return apart > DATUM_METRES + coarser_cell / 2 ||
           (apart > allowed && mean_size(pairs, 1, 1, true) > relief / 2);
}

bool trn_check_overlaps(trn_importer *importer, trn_mosaic_reader *reader, terrain_error *error)
{
    const trn_mosaic *mosaic = reader->mosaic;
    height_pairs pairs;
    for (const trn_mosaic_piece *b = mosaic->pieces; b < mosaic->pieces + mosaic->count; b++) {
        int rivals = 0;
        for (const trn_mosaic_piece *a = b; rivals < MOST_RIVALS && a > mosaic->pieces;) {
            const terrain_rect both = trn_rect_common((--a)->footprint, b->footprint);
            const double common = (double)trn_rect_samples(both);
            const double sizes[2] = {(double)trn_rect_samples(a->footprint),
                                     (double)trn_rect_samples(b->footprint)};
            /* A shared edge or a margin hides nothing. */
            if (common == 0 || common < fmin(sizes[0], sizes[1]) / 10)
                continue;
            rivals++;
            if (!trn_carry_on(importer, error) || !read_pairs(reader, a, b, &pairs, error))
                return false;
            const double cell = sqrt(mosaic->spacing[0] * mosaic->spacing[1] * sizes[0] /
                                     (double)trn_rect_samples(a->place));
            if (disagree(&pairs, common > 0.8 * fmax(sizes[0], sizes[1]),
                         trn_rect_samples(a->place) == trn_rect_samples(b->place), cell))
                return IMPORT_REFUSE(
                    error,
                    "%s and %s cover the same ground, but differ by %s m on "
                    "average, so they are not parts of one map. Name only the files "
                    "that hold the heights.",
                    a->raster->path, b->raster->path,
                    trn_show_decimal(mean_size(&pairs, 1, 1, false), 4).text);
        }
    }
    return true;
}
