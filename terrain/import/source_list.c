#include "import/source_list.h"

#include "import/gis_archives.h"
#include "import/source_format.h"
#include "import/source_text.h"

#define ANY_RASTER ".tif|.tiff|.png|.exr|.webp|.vrt|.img|.jp2"
static const char HEIGHT_ENDINGS[] =
    ANY_RASTER "|.hgt|.r8|.r16|.r32|.raw|.asc|.xyz|.bil|.bip|.bsq|.flt|.dt0|.dt1|.dt2|.ter|.dem|"
               ".bt|.grd|.sdat|.rst|.hf2|.nc";
static const char PICTURE_ENDINGS[] = ANY_RASTER "|.jpg|.jpeg|.bmp|.tga";

/* What ASTER, ALOS, Copernicus and TanDEM-X ship beside their heights: counts, masks and errors. */
static const char COMPANIONS[] = "_num|_stk|_msk|_edm|_flm|_hem|_wbm|_wam|_cov|_com|_amp|_am2|_lsm";
static const char HEIGHTS[] = "_dem|_dsm";

typedef struct source_search {
    trn_importer *importer;
    trn_path_list *found;
    bool pictures;
    terrain_error *error;
} source_search;

static bool add_file(const source_search *search, const char *path)
{
    if (search->found->count == TRN_MAX_SOURCE_FILES)
        return IMPORT_FAIL(search->error, TERRAIN_ERROR_LIMIT,
                           "With %s, the mosaic is beyond the limit of %d files.", path,
                           TRN_MAX_SOURCE_FILES);
    return trn_path_list_add(&search->importer->hooks, search->found, path, search->error);
}

static bool is_draped(const trn_importer *importer, const char *path)
{
    terrain_file_status file;
    terrain_file_status picture;
    for (size_t i = 0; i < IMPORT_COUNT(importer->options.images); i++)
        if (*importer->options.images[i] && terrain_file_get_status(path, &file, NULL) &&
            terrain_file_get_status(importer->options.images[i], &picture, NULL) &&
            memcmp(file.identity, picture.identity, sizeof file.identity) == 0)
            return true;
    return false;
}

static bool has_stem(const char *path, const char *endings)
{
    return trn_ending_among(path, (size_t)(trn_source_extension(path) - path), endings) > 0;
}

static bool is_companion(const trn_path_list *neighbours, const char *path)
{
    if (!has_stem(path, COMPANIONS))
        return false;
    const char *name = trn_source_name(path);
    const size_t shared = (size_t)(trn_source_extension(name) - name) - strlen("num");
    for (size_t i = 0; i < neighbours->count; i++)
        if (strncmp(trn_source_name(neighbours->paths[i]), name, shared) == 0 &&
            has_stem(neighbours->paths[i], HEIGHTS))
            return true;
    return false;
}

static bool add_archive(const source_search *search, const char *archive);

static bool add_contents(const source_search *search, trn_path_list *contents)
{
    trn_importer *importer = search->importer;
    const bool any_raw = !search->pictures && *importer->options.raw_type;
    trn_path_list_sort(contents);
    for (size_t i = 0; i < contents->count; i++) {
        const char *path = contents->paths[i];
        const bool raster =
            trn_is_named(path, search->pictures ? PICTURE_ENDINGS : HEIGHT_ENDINGS) ||
            (any_raw && trn_is_named(path, ".bin|.dat"));
        const bool archive =
            trn_is_named(path, ".zip|.tar|.tgz") || (raster && trn_is_archive(path));
        if (trn_source_name(path)[0] == '.' || !(raster || archive) ||
            (!search->pictures && is_draped(importer, path)))
            continue;
        if (!search->pictures && is_companion(contents, path))
            trn_assume(importer,
                       "Files such as %s describe the heights beside them, and are left out.",
                       path);
        else if (archive ? !add_archive(search, path) : !add_file(search, path))
            return false;
    }
    return true;
}

static bool add_archive(const source_search *search, const char *archive)
{
    trn_importer *importer = search->importer;
    if (trn_is_in_archive(archive))
        return IMPORT_REFUSE(search->error,
                             "%s is an archive inside an archive. Unpack the outer one.", archive);
    trn_path_list members = {.count = 0};
    bool added =
        trn_add_input(importer, archive, search->error) &&
        trn_path_list_add(&importer->hooks, &importer->unchecked, archive, search->error) &&
        trn_gis_list_archive(importer, archive, &members, search->error);
    /* What a lone .gz wraps is known by its contents, like any file that is named. */
    if (added && members.count == 1 && trn_is_archive(members.paths[0]) &&
        !trn_is_named(archive, ".zip|.tar|.tgz"))
        added = add_file(search, members.paths[0]);
    else if (added)
        added = add_contents(search, &members);
    trn_path_list_free(&importer->hooks, &members);
    return added;
}

typedef struct folder_listing {
    const source_search *search;
    const char *folder;
    trn_path_list contents;
    bool failed;
} folder_listing;

static bool add_name(void *user, const char *name)
{
    folder_listing *listing = user;
    const source_search *search = listing->search;
    char path[TERRAIN_PATH_BYTES];
    listing->failed =
        !trn_format_path(path, search->error, "%s%s%s", listing->folder,
                         *trn_source_name(listing->folder) ? "/" : "", name) ||
        !trn_path_list_add(&search->importer->hooks, &listing->contents, path, search->error);
    return !listing->failed;
}

static bool add_folder(const source_search *search, const char *folder)
{
    folder_listing listing = {.search = search, .folder = folder};
    const bool added = trn_add_input(search->importer, folder, search->error) &&
                       terrain_folder_list(folder, add_name, &listing, search->error) &&
                       !listing.failed && add_contents(search, &listing.contents);
    trn_path_list_free(&search->importer->hooks, &listing.contents);
    return added;
}

static bool add_path(const source_search *search, const char *path)
{
    const size_t before = search->found->count;
    terrain_file_status status;
    if (!terrain_file_get_status(path, &status, search->error))
        return false;
    if (status.stream)
        return IMPORT_FAIL(search->error, TERRAIN_ERROR_IO,
                           "%s is a pipe or a device. Save the map as a file first.", path);
    if (!status.folder && !trn_is_archive(path))
        return add_file(search, path);
    return (status.folder ? add_folder(search, path) : add_archive(search, path)) &&
           (search->found->count > before ||
            IMPORT_REFUSE(search->error,
                          "%s holds no .tif, .png or other file with the name of a raster.%s", path,
                          status.folder ? " Folders inside it are not searched." : ""));
}

bool trn_source_list_describe(trn_importer *importer, const char *const *paths, size_t path_count,
                              bool pictures, trn_source_list *list, terrain_error *error)
{
    const source_search search = {importer, &list->files, pictures, error};
    for (size_t i = 0; i < path_count; i++)
        if (!add_path(&search, paths[i]))
            return false;
    list->rasters = IMPORT_NEW(&importer->hooks, trn_source_raster, list->files.count, error);
    if (!list->rasters)
        return false;
    while (list->count < list->files.count) {
        trn_source_raster *raster = &list->rasters[list->count];
        *raster =
            (trn_source_raster){.path = list->files.paths[list->count++], .picture = pictures};
        if (!trn_raster_describe(importer, raster, error) ||
            (list->count % 16 == 0 && !trn_carry_on(importer, error)))
            return false;
    }
    return true;
}

void trn_source_list_free(const terrain_hooks *hooks, trn_source_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        trn_raster_free(hooks, &list->rasters[i]);
    trn_import_free(hooks, list->rasters);
    trn_path_list_free(hooks, &list->files);
}
