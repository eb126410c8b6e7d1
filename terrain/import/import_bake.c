#include "import/import_bake.h"

#include <terrain/bake.h>

#include "import/draped_picture.h"
#include "import/ground_check.h"
#include "import/mosaic_layout.h"
#include "import/piece_agreement.h"
#include "import/source_format.h"
#include "import/source_text.h"

enum {
    WHOLE_ROWS_SAMPLES = 8 << 20
};

typedef struct import_baking {
    trn_importer *importer;
    trn_mosaic mosaic;
    trn_mosaic_reader *reader;
    trn_draped_picture pictures[3];
    const terrain_image *images[3];
    size_t image_count;
    terrain_rect *areas;
    size_t area_count;
    bool ground_checked;

    /* What the bake's reads have found, under `lock`. */
    atomic_bool lock;
    double low, high; /* Metres. */
    const trn_mosaic_piece *guessed_in;
    const trn_void_marker *guess;
    atomic_bool doubtful;
} import_baking;

static void observe(void *user, const trn_mosaic_piece *piece, const trn_sample_findings *findings)
{
    import_baking *baking = user;
    const trn_extremes *samples = &findings->samples;
    const double ends[2] = {trn_sample_in_metres(&piece->rule, samples->low[0]),
                            trn_sample_in_metres(&piece->rule, samples->high[0])};
    trn_spin_lock(&baking->lock);
    if (samples->low[0] <= samples->high[0]) {
        baking->low = fmin(baking->low, fmin(ends[0], ends[1]));
        baking->high = fmax(baking->high, fmax(ends[0], ends[1]));
    }
    if (findings->guess_found && (!baking->guess || findings->guess_found < baking->guess)) {
        baking->guessed_in = piece;
        baking->guess = findings->guess_found;
    }
    const bool extreme = trn_heights_are_doubtful(&baking->mosaic, baking->low, baking->high);
    trn_spin_unlock(&baking->lock);
    if (!baking->ground_checked &&
        (extreme || trn_samples_are_doubtful(baking->importer, piece, samples)))
        atomic_store(&baking->doubtful, true);
}

static bool read_heights(void *user, const terrain_lattice *lattice, float *heights,
                         terrain_error *error)
{
    import_baking *baking = user;
    /* A bake asks only for unbroken rectangles. */
    const terrain_rect rect = {lattice->columns[0], lattice->rows[0], lattice->column_count,
                               lattice->row_count};
    return trn_mosaic_read(baking->reader, NULL, rect, heights, error) &&
           (!atomic_load(&baking->doubtful) ||
            IMPORT_REFUSE(error, "The heights must be checked."));
}

static bool find_areas(import_baking *baking, terrain_error *error)
{
    const trn_mosaic *mosaic = &baking->mosaic;
    size_t room = mosaic->count;
    for (size_t i = 0; i < mosaic->count; i++)
        room += mosaic->pieces[i].raster->area_count;
    baking->areas = IMPORT_NEW(&baking->importer->hooks, terrain_rect, room, error);
    if (!baking->areas)
        return false;
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++) {
        const trn_source_raster *raster = piece->raster;
        const size_t count = mosaic->grids[piece->grid].resampled ? 0 : raster->area_count;
        if (count == 0)
            baking->areas[baking->area_count++] = piece->footprint;
        for (size_t i = 0; i < count; i++)
            if (raster->areas[i].width > 0)
                baking->areas[baking->area_count++] = trn_piece_to_grid(piece, raster->areas[i]);
    }
    return baking->area_count > 0 ||
           IMPORT_REFUSE(error, "%s holds no heights: all of its tiles or strips are absent.",
                         mosaic->pieces->raster->path);
}

/* The files' blocks start anywhere, so each cut across a dense mosaic decodes some twice. */
static int32_t choose_block_width(const import_baking *baking)
{
    const trn_mosaic *mosaic = &baking->mosaic;
    double covered = 0;
    for (size_t i = 0; i < baking->area_count; i++)
        covered += (double)trn_rect_samples(baking->areas[i]);
    const bool whole_rows =
        mosaic->count > 1 && mosaic->grid_count == 1 &&
        2 * covered > (double)trn_rect_samples(trn_mosaic_rect(mosaic)) &&
        (int64_t)mosaic->width * baking->reader->block_height <= WHOLE_ROWS_SAMPLES;
    return whole_rows ? mosaic->width : baking->reader->block_width;
}

static bool bake(import_baking *baking, const char *path, terrain_error *error)
{
    trn_importer *importer = baking->importer;
    const trn_mosaic *mosaic = &baking->mosaic;
    terrain_georeference georeference = {
        .size = sizeof georeference,
        .system = mosaic->samples.system ? mosaic->samples.system->text : NULL};
    memcpy(georeference.transform, mosaic->samples.transform, sizeof georeference.transform);
    const terrain_source source = {.size = sizeof source,
                                   .width = mosaic->width,
                                   .height = mosaic->height,
                                   .spacing_x = mosaic->spacing[0],
                                   .spacing_z = mosaic->spacing[1],
                                   .read = read_heights,
                                   .user = baking,
                                   .georeference = mosaic->placed ? &georeference : NULL,
                                   .images = baking->images,
                                   .image_count = baking->image_count,
                                   .areas = baking->areas,
                                   .area_count = baking->area_count};
    const terrain_bake_desc desc = {.size = sizeof desc,
                                    .source = &source,
                                    .path = path,
                                    .settings = importer->desc.settings,
                                    .hooks = &importer->hooks,
                                    .progress = trn_import_progress,
                                    .progress_user = importer,
                                    .block_width = choose_block_width(baking),
                                    .block_height = baking->reader->block_height,
                                    .sequential = baking->reader->sequential,
                                    .inputs = (const char *const *)importer->inputs.paths,
                                    .input_count = importer->inputs.count};
    baking->low = INFINITY;
    baking->high = -INFINITY;
    atomic_store(&baking->doubtful, false);
    baking->reader->observe = observe;
    baking->reader->observer = baking;
    return terrain_bake(&desc, error);
}

static bool check_ground(import_baking *baking, terrain_error *error)
{
    trn_pool_empty(&baking->reader->pool);
    baking->ground_checked = true;
    return trn_check_ground(baking->importer, &baking->mosaic, error);
}

static bool fail_with(const terrain_error *cause, terrain_error *error)
{
    return IMPORT_FAIL(error, cause->code, "%s", cause->message);
}

static bool settle_heights(import_baking *baking, terrain_error *error)
{
    if (!trn_settle_units(baking->importer, &baking->mosaic, baking->reader, error) ||
        (baking->mosaic.pieces->rule.unranged && !check_ground(baking, error)))
        return false;
    terrain_error first = {.code = TERRAIN_OK};
    if (trn_check_overlaps(baking->importer, baking->reader, &first))
        return true;
    if (first.code != TERRAIN_ERROR_FORMAT || baking->ground_checked)
        return fail_with(&first, error);
    /* Undeclared fill makes files disagree too. If that is not the cause, the first reason stands.
     */
    terrain_error second = {.code = TERRAIN_OK};
    if (!check_ground(baking, &second))
        return fail_with(second.code == TERRAIN_ERROR_FORMAT ? &first : &second, error);
    return trn_check_overlaps(baking->importer, baking->reader, error);
}

static bool bake_ground(import_baking *baking, const char *path, terrain_error *error)
{
    terrain_error first = {.code = TERRAIN_OK};
    if (bake(baking, path, &first))
        return true;
    if (!atomic_load(&baking->doubtful) || first.code != TERRAIN_ERROR_FORMAT)
        return fail_with(&first, error);
    return check_ground(baking, error) && bake(baking, path, error);
}

static void report_findings(const import_baking *baking)
{
    trn_importer *importer = baking->importer;
    const trn_mosaic *mosaic = &baking->mosaic;
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++)
        if (piece->raster->layout.bits <= 8 && piece->rule.encoding == TRN_NOT_ENCODED)
            trn_assume(importer,
                       "%s has only 8-bit samples, so its slopes will show terraces. Use a 16-bit "
                       "version if there is one.",
                       piece->raster->path);
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++)
        if (piece->rule.unit < 0)
            trn_assume_quietly(importer, "%s holds depths, which are taken as heights below zero.",
                               piece->raster->path);
        else if (!piece->rule.unit_declared && !piece->rule.unranged && piece->rule.unit == 1)
            trn_assume_quietly(importer,
                               "%s gives no unit for its heights, so they are taken as metres.",
                               piece->raster->path);
    if (baking->guess) {
        const trn_height_rule *rule = &baking->guessed_in->rule;
        const double value = baking->guess->value;
        trn_assume(
            importer,
            "%s holds the value %s without declaring it as nodata; it is taken as void. If "
            "it is a height, set import.nodata=none.",
            baking->guessed_in->raster->path,
            trn_show_decimal(
                rule->encoding == TRN_NOT_ENCODED ? value : trn_sample_in_metres(rule, value), 10)
                .text);
    }
    const trn_mosaic_piece *first = mosaic->pieces;
    if (!mosaic->placed && first->raster->layout.kind == TRN_FLOAT_SAMPLES && !first->rule.ranged &&
        baking->low >= 0 && baking->high <= 1)
        trn_assume(importer,
                   "All heights in %s lie between 0 and 1 m. If they are fractions, give the "
                   "heights of 0 and 1 as import.height_range.",
                   first->raster->path);
}

static bool prepare(import_baking *baking, trn_map_sources *sources, terrain_error *error)
{
    trn_importer *importer = baking->importer;
    for (size_t i = 0; i < importer->unchecked.count; i++)
        if (!trn_carry_on(importer, error) ||
            !trn_check_contents(importer, importer->unchecked.paths[i], error))
            return false;
    if (!trn_mosaic_lay_out(importer, &sources->heights, TRN_MOSAIC_OF_HEIGHTS, NULL,
                            &baking->mosaic, error) ||
        !(baking->reader = trn_mosaic_reader_create(&importer->hooks, &baking->mosaic, error)) ||
        !find_areas(baking, error) || !settle_heights(baking, error))
        return false;
    for (size_t role = 0; role < IMPORT_COUNT(baking->pictures); role++) {
        if (sources->pictures[role].count == 0)
            continue;
        baking->images[baking->image_count++] = &baking->pictures[role].image;
        if (!trn_drape_open(importer, &sources->pictures[role], (terrain_image_role)role,
                            &baking->mosaic, &baking->pictures[role], error))
            return false;
    }
    return true;
}

bool trn_bake_sources(trn_importer *importer, trn_map_sources *sources, const char *path,
                      terrain_error *error)
{
    import_baking baking = {.importer = importer};
    const bool baked = prepare(&baking, sources, error) && bake_ground(&baking, path, error);
    if (baked)
        report_findings(&baking);
    for (size_t role = 0; role < IMPORT_COUNT(baking.pictures); role++)
        trn_drape_close(&importer->hooks, &baking.pictures[role]);
    trn_mosaic_reader_destroy(baking.reader);
    trn_mosaic_free(&importer->hooks, &baking.mosaic);
    trn_import_free(&importer->hooks, baking.areas);
    return baked;
}
