/* Writes a world's samples as a tiled float32 GeoTIFF in metres, with NaN for holes. */
#include <terrain/query.h>

#include "import/gis.h"
#include "import/source_text.h"

enum {
    SIDE = TRN_EXPORT_TILE_SIDE
};

/* A world does not show its hooks, so this allocates as GDAL and libtiff do. */
static const terrain_hooks NO_HOOKS = {.size = sizeof NO_HOOKS};

typedef struct world_export {
    trn_geotiff_job job; /* First, so that a pointer to it is one to all. */
    terrain_world *world;
    terrain_progress_fn progress;
    void *progress_user;
    float samples[SIDE * SIDE], tile[SIDE * SIDE];
    uint8_t holes[SIDE * SIDE];
} world_export;

static float *make_tile(trn_geotiff_job *job, int32_t index, terrain_error *error)
{
    world_export *export = (world_export *)job;
    const int32_t across = (job->width - 1) / SIDE + 1;
    const int32_t down = (job->height - 1) / SIDE + 1;
    const terrain_rect rect =
        trn_rect_common((terrain_rect){index % across * SIDE, index / across * SIDE, SIDE, SIDE},
                        (terrain_rect){0, 0, job->width, job->height});
    if (!terrain_read_shaped_samples(export->world, rect, export->samples, export->holes, error))
        return NULL;
    for (int32_t row = 0; row < SIDE; row++)
        for (int32_t column = 0; column < SIDE; column++) {
            const int32_t at = row * rect.width + column;
            const bool ground = row < rect.height && column < rect.width && !export->holes[at];
            export->tile[row * SIDE + column] = ground ? export->samples[at] : NAN;
        }
    if (!export->progress || export->progress(export->progress_user, (index + 1.0) / across / down))
        return export->tile;
    trn_import_set_error(error, TERRAIN_ERROR_CANCELLED, "The export was cancelled.");
    return NULL;
}

/* A map with no place on the Earth still keeps the size of its cells. */
static void describe_job(const terrain_world_info *info, trn_geotiff_job *job)
{
    const terrain_georeference *place = info->georeference;
    const double nowhere[6] = {0, info->spacing_x, 0, 0, 0, -info->spacing_z};
    job->width = info->width;
    job->height = info->height;
    memcpy(job->corners, place ? place->transform : nowhere, sizeof job->corners);
    trn_affine_shift(job->corners, -0.5, -0.5);
    job->system = place ? (place->system ? place->system : "") : NULL;
    /* Compression may gain nothing, and a classic TIFF ends at 4 GiB. */
    job->big = (double)(info->width + SIDE) * (info->height + SIDE) * sizeof(float) > 4e9;
    job->tile = make_tile;
}

static bool is_input(const terrain_world_info *info, const char *path)
{
    terrain_file_status file;
    terrain_file_status input;
    for (size_t i = 0; i < info->input_count && terrain_file_get_status(path, &file, NULL); i++)
        if (terrain_file_get_status(info->inputs[i], &input, NULL) &&
            memcmp(file.identity, input.identity, sizeof file.identity) == 0)
            return true;
    return false;
}

/* Programs apply these to whatever file has the name. A .wld or .prj may belong to another file of
 * the same stem, and counts only for a file that has no place or system of its own. */
static bool remove_sidecars(const terrain_world_info *info, const char *path, terrain_error *error)
{
    static const char *const OF_NAME[] = {
        ".aux.xml", ".AUX.XML", ".ovr",     ".OVR", ".ovr.aux.xml",
        ".msk",     ".MSK",     ".msk.ovr", "w",    ".aux"};
    static const char *const OF_STEM[] = {".tfw", ".TFW"};
    const int whole = (int)strlen(path);
    const int stem = (int)(trn_source_extension(path) - path);
    const bool tiff = trn_is_among(path + stem, ".tif|.tiff");
    for (size_t i = 0; i < IMPORT_COUNT(OF_NAME) + (tiff ? IMPORT_COUNT(OF_STEM) : 0); i++) {
        const bool of_name = i < IMPORT_COUNT(OF_NAME);
        const char *ending = of_name ? OF_NAME[i] : OF_STEM[i - IMPORT_COUNT(OF_NAME)];
        char sidecar[TERRAIN_PATH_BYTES];
        if ((tiff || *ending == '.') &&
            trn_format_path(sidecar, NULL, "%.*s%s", of_name ? whole : stem, path, ending) &&
            trn_source_exists(sidecar) && !is_input(info, sidecar) &&
            !terrain_file_remove(sidecar, error))
            return false;
    }
    return true;
}

static bool check_prj(const trn_geotiff_job *job, terrain_error *error)
{
    char prj[TERRAIN_PATH_BYTES];
    return !job->system || *job->system || !trn_find_sidecar(job->name, TRN_SIDECAR_PRJ, prj) ||
           IMPORT_FAIL(
               error, TERRAIN_ERROR_IO,
               "Will not write %s: the map has no coordinate system, and would take that of "
               "%s. Choose another name, or remove that file.",
               job->name, prj);
}

/* Moves the draft's .aux.xml, if it has one, to the file that the draft has become. */
static bool keep_aux(const char *from, const char *path, terrain_error *error)
{
    char to[TERRAIN_PATH_BYTES];
    if (!trn_source_exists(from))
        return true;
    size_t length = 0;
    uint8_t *bytes = trn_source_read_whole(&NO_HOOKS, from, TRN_MAX_SIDECAR_BYTES, &length, error);
    const terrain_output_desc desc = {.size = sizeof desc, .path = to, .kind = TERRAIN_FILE_TEXT};
    terrain_output *output = bytes && trn_format_path(to, error, "%s.aux.xml", path)
                                 ? terrain_output_open(&desc, error)
                                 : NULL;
    const bool kept = output && terrain_output_write(output, bytes, length, error) &&
                      terrain_output_commit(output, error);
    terrain_output_close(output);
    trn_import_free(&NO_HOOKS, bytes);
    return kept;
}

static bool write_file(trn_geotiff_job *job, const terrain_world_info *info, terrain_output *output,
                       terrain_error *error)
{
    char aux[TERRAIN_PATH_BYTES];
    char target[TERRAIN_PATH_BYTES]; /* Not the same if the name is a link. */
    job->draft = terrain_output_draft(output, error);
    if (!job->draft || !check_prj(job, error) ||
        !trn_format_path(aux, error, "%s.aux.xml", job->draft))
        return false;
    const bool written =
        trn_gis_write_geotiff(job, error) && terrain_output_commit(output, error) &&
        terrain_file_resolve(job->name, target, error) && remove_sidecars(info, job->name, error) &&
        remove_sidecars(info, target, error) && keep_aux(aux, job->name, error);
    terrain_file_remove(aux, NULL);
    return written;
}

bool terrain_export_geotiff(terrain_world *world, const char *path, terrain_progress_fn progress,
                            void *progress_user, terrain_error *error)
{
    terrain_world_info info = {.size = sizeof info};
    if (!terrain_world_get_info(world, &info, error))
        return false;
    const terrain_output_desc desc = {.size = sizeof desc,
                                      .path = path,
                                      .kind = TERRAIN_FILE_TIFF,
                                      .inputs = info.inputs,
                                      .input_count = info.input_count};
    terrain_output *output = terrain_output_open(&desc, error);
    world_export *export = output ? IMPORT_NEW(&NO_HOOKS, world_export, 1, error) : NULL;
    if (export) {
        export->job.name = path;
        export->world = world;
        export->progress = progress;
        export->progress_user = progress_user;
        describe_job(&info, &export->job);
    }
    const bool written = export && write_file(&export->job, &info, output, error);
    trn_import_free(&NO_HOOKS, export);
    terrain_output_close(output);
    return written;
}
