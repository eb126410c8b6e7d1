/* terrain_import_bake and terrain_import_open. */
#include <stdio.h>

#include "import/import_bake.h"
#include "import/import_cache.h"
#include "import/source_format.h"
#include "import/source_text.h"

enum {
    /* A smaller map bakes in about the time that it takes to open a window. */
    LEAST_CACHED_SAMPLES = 1 << 21
};

/* Adds a value to a list for people, unless it is there or does not fit. */
static void list_once(char *list, size_t capacity, const char *value)
{
    const size_t used = strlen(list);
    const size_t length = strlen(value);
    for (const char *at = list; length > 0 && (at = strstr(at, value)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == '\0' || at[length] == ';'))
            return;
    if (length > 0 && used + length + 3 <= capacity)
        (void)snprintf(list + used, capacity - used, "%s%s", used > 0 ? "; " : "", value);
}

static void report_raster(terrain_import_report *report, const trn_source_raster *raster)
{
    char unit[sizeof raster->unit] = "";
    if (raster->system && !isnan(raster->system->height_unit))
        (void)snprintf(unit, sizeof unit, "%s m",
                       trn_show_decimal(raster->system->height_unit, 9).text);
    list_once(report->unit, sizeof report->unit, *raster->unit ? raster->unit : unit);
    if (raster->system)
        list_once(report->system, sizeof report->system, raster->system->name);
    if (raster->has_nodata)
        list_once(report->nodata, sizeof report->nodata,
                  isnan(raster->nodata) ? "nan" : trn_show_decimal(raster->nodata, 10).text);
}

static bool describe_sources(trn_importer *importer, trn_map_sources *sources, terrain_error *error)
{
    const terrain_import_desc *desc = &importer->desc;
    for (size_t i = 0; i < desc->path_count; i++)
        if (terrain_path_is_url(desc->paths[i]))
            return IMPORT_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                               "A URL can only be opened alone, as a .terrain file. Download the "
                               "files that are to be imported.");
    if (!trn_carry_on(importer, error) ||
        !trn_source_list_describe(importer, desc->paths, desc->path_count, false, &sources->heights,
                                  error))
        return false;
    for (size_t i = 0; i < sources->heights.count; i++)
        report_raster(&importer->report, &sources->heights.rasters[i]);
    for (size_t role = 0; role < IMPORT_COUNT(sources->pictures); role++) {
        const char *path = importer->options.images[role];
        if (*path &&
            !trn_source_list_describe(importer, &path, 1, true, &sources->pictures[role], error))
            return false;
    }
    return true;
}

static void finish_import(trn_importer *importer, trn_map_sources *sources)
{
    trn_source_list_free(&importer->hooks, &sources->heights);
    for (size_t role = 0; role < IMPORT_COUNT(sources->pictures); role++)
        trn_source_list_free(&importer->hooks, &sources->pictures[role]);
    trn_importer_destroy(importer);
}

/* Refuses a path that may not be written before the long work begins. */
static bool check_target(const trn_importer *importer, const char *path, terrain_error *error)
{
    const terrain_output_desc desc = {.size = sizeof desc,
                                      .path = path,
                                      .kind = TERRAIN_FILE_MAP,
                                      .inputs = (const char *const *)importer->inputs.paths,
                                      .input_count = importer->inputs.count,
                                      .hooks = &importer->hooks};
    terrain_output *trial = terrain_output_open(&desc, error);
    terrain_output_close(trial);
    return trial != NULL;
}

bool terrain_import_bake(const terrain_import_desc *desc, const char *path, terrain_error *error)
{
    trn_importer *importer = trn_importer_create(desc, error);
    if (!importer)
        return false;
    trn_map_sources sources = {.heights.count = 0};
    const bool baked = describe_sources(importer, &sources, error) &&
                       check_target(importer, path, error) &&
                       trn_bake_sources(importer, &sources, path, error);
    finish_import(importer, &sources);
    return baked;
}

static terrain_world *open_baked(const trn_importer *importer, const char *path,
                                 terrain_error *error)
{
    const terrain_world_desc desc = {.size = sizeof desc,
                                     .path = path,
                                     .settings = importer->desc.settings,
                                     .hooks = importer->desc.hooks,
                                     .inputs = (const char *const *)importer->inputs.paths,
                                     .input_count = importer->inputs.count};
    return terrain_world_create(&desc, error);
}

/* The map is baked into a draft that is never committed. The world keeps the file open, so it can
 * lose its name at once. */
static terrain_world *open_through_temporary(trn_importer *importer, trn_map_sources *sources,
                                             terrain_error *error)
{
    char folder[TERRAIN_PATH_BYTES];
    char path[TERRAIN_PATH_BYTES];
    if (!terrain_folder_for_temporaries(folder, error) ||
        !trn_format_path(path, error, "%s/terrain-import", folder))
        return NULL;
    const terrain_output_desc desc = {
        .size = sizeof desc, .path = path, .kind = TERRAIN_FILE_MAP, .hooks = &importer->hooks};
    terrain_output *temporary = terrain_output_open(&desc, error);
    const char *draft = temporary ? terrain_output_draft(temporary, error) : NULL;
    terrain_world *world = draft && trn_bake_sources(importer, sources, draft, error)
                               ? open_baked(importer, draft, error)
                               : NULL;
    terrain_output_close(temporary);
    return world;
}

static terrain_world *reopen(trn_importer *importer, const trn_import_cache_entry *entry)
{
    char *assumptions = trn_import_cache_recall(importer, entry);
    terrain_world *world = assumptions ? open_baked(importer, entry->path, NULL) : NULL;
    for (char *line = assumptions, *end; world && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        trn_repeat_assumption(importer, line);
    }
    trn_import_free(&importer->hooks, assumptions);
    return world;
}

static bool worth_keeping(const trn_map_sources *sources)
{
    double samples = 0;
    for (size_t i = 0; i < sources->heights.count; i++)
        samples += (double)trn_rect_samples(trn_raster_rect(&sources->heights.rasters[i]));
    for (size_t role = 0; role < IMPORT_COUNT(sources->pictures); role++)
        if (sources->pictures[role].count > 0)
            return true;
    return samples >= LEAST_CACHED_SAMPLES;
}

/* A cache that is read-only, or fills up midway, costs only time. */
static terrain_world *open_through_cache(trn_importer *importer, trn_map_sources *sources,
                                         terrain_error *error)
{
    trn_import_cache_entry entry;
    if (!trn_import_cache_locate(importer, &entry, error))
        return NULL;
    terrain_world *world = reopen(importer, &entry);
    if (world)
        return world;

    const char *of_bake = importer->journal + strlen(importer->journal);
    terrain_error fault = {.code = TERRAIN_OK};
    if (terrain_folder_create(importer->desc.cache_folder, &fault) &&
        check_target(importer, entry.path, &fault) &&
        trn_bake_sources(importer, sources, entry.path, &fault))
        world = open_baked(importer, entry.path, &fault);
    if (world && trn_import_cache_record(importer, &entry, of_bake, &fault))
        return world;
    if (!world && fault.code != TERRAIN_ERROR_IO) {
        trn_import_set_error(error, fault.code, "%s", fault.message);
        return NULL;
    }
    world = world ? world : open_through_temporary(importer, sources, error);
    if (world)
        trn_assume(importer, "The map will not be kept in the cache. %s", fault.message);
    return world;
}

terrain_world *terrain_import_open(const terrain_import_desc *desc, terrain_error *error)
{
    trn_importer *importer = trn_importer_create(desc, error);
    if (!importer)
        return NULL;
    terrain_world *world = NULL;
    trn_map_sources sources = {.heights.count = 0};
    if (desc->path_count == 1 &&
        (terrain_path_is_url(desc->paths[0]) || trn_is_baked(&importer->hooks, desc->paths[0])))
        world = open_baked(importer, desc->paths[0], error);
    else if (describe_sources(importer, &sources, error))
        world = desc->cache_folder && *desc->cache_folder && worth_keeping(&sources)
                    ? open_through_cache(importer, &sources, error)
                    : open_through_temporary(importer, &sources, error);
    finish_import(importer, &sources);
    return world;
}
