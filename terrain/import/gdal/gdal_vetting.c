/* GDAL opens whatever a VRT, a mask or a note on overviews names, with any of its drivers, and some
 * names are servers. So each such name is checked here before GDAL follows it. */
#include <stdio.h>
#include <stdlib.h>

#include <cpl_minixml.h>

#include "import/gdal/gdal_session.h"
#include "import/source_text.h"

enum {
    DEEPEST_NESTING = 6,
    MOST_NAMED_FILES = 4 * TRN_MAX_SOURCE_FILES
};

typedef struct file_vetting {
    trn_importer *importer;
    trn_gdal_session *session;
    trn_source_raster *raster;
    terrain_error *error;
    GDALDatasetH opened; /* The raster's own. */
    size_t files;
    double unit; /* In metres, of the VRT's sources so far; 0 before the first. */
    bool units_differ;
    bool whole; /* Some source of the VRT does not say where it lies. */
} file_vetting;

/* Whether GDAL takes the name for a file, perhaps in an archive, and not for a URL, a connection to
 * a service or a document in itself. */
static bool is_plain_name(const char *name)
{
    const char *path = trn_past_archive_prefix(name);
    const size_t first = strcspn(path, ":/\\");
    const bool drive = first == 1 && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    const char *stem = path + strspn(path, "/\\");
    return (path[first] != ':' || drive) && !strstr(path, "://") && !strstr(path, "<VRTDataset") &&
           !((path != name || stem != path) && strncmp(stem, "vsi", 3) == 0);
}

static bool refuse_name(const file_vetting *vetting, const char *name)
{
    return IMPORT_REFUSE(vetting->error,
                         "%s refers to \"%.200s\", which is not a local file. The importer never "
                         "uses the network: download the data, and open the copy.",
                         vetting->raster->path, name);
}

static bool vet_file(file_vetting *vetting, const char *path, int depth);

static bool vet_source(file_vetting *vetting, const char *folder, const CPLXMLNode *node,
                       const CPLXMLNode *parent, int depth)
{
    const char *name = CPLGetXMLValue(node, NULL, "");
    const bool raw = EQUAL(CPLGetXMLValue(parent, "subClass", ""), "VRTRawRasterBand");
    const char *flag = CPLGetXMLValue(node, "relativeToVRT", raw ? "1" : "0");
    /* On Windows, two slashes start the name of a server. */
    if (!is_plain_name(name) || strspn(name, "/\\") > 1)
        return refuse_name(vetting, name);
    const bool relative = raw ? CPLTestBoolean(flag) : strtol(flag, NULL, 10) != 0;
    char path[TERRAIN_PATH_BYTES];
    if (!trn_format_path(path, vetting->error, "%s",
                         relative ? CPLProjectRelativeFilename(folder, name) : name))
        return false;
    if (!is_plain_name(path))
        return refuse_name(vetting, path);
    if (!trn_source_exists(path))
        return IMPORT_FAIL(vetting->error, TERRAIN_ERROR_IO, "%s needs %s, which is not there.",
                           vetting->raster->path, path);
    return trn_add_input(vetting->importer, path, vetting->error) &&
           trn_path_list_add(&vetting->importer->hooks, &vetting->importer->unchecked, path,
                             vetting->error) &&
           (raw || vet_file(vetting, path, depth + 1));
}

/* Between its sources a VRT is void, though GDAL gives zeros there unless it has a nodata value. */
static bool add_area(file_vetting *vetting, const CPLXMLNode *source)
{
    static const char *const PARTS[] = {"DstRect.xOff", "DstRect.yOff", "DstRect.xSize",
                                        "DstRect.ySize"};
    double rect[4];
    for (size_t i = 0; i < 4; i++)
        rect[i] = CPLAtof(CPLGetXMLValue(source, PARTS[i], "0"));
    const terrain_rect area = trn_box_samples((trn_plane_box){
        {rect[0] - 0.5, rect[1] - 0.5}, {rect[0] + rect[2] - 0.5, rect[1] + rect[3] - 0.5}});
    vetting->whole |= area.width == 0;
    return trn_raster_add_area(&vetting->importer->hooks, vetting->raster, area, vetting->error);
}

static bool vet_elements(file_vetting *vetting, const char *folder, const CPLXMLNode *parent,
                         int depth)
{
    for (const CPLXMLNode *node = parent->psChild; node; node = node->psNext) {
        const char *value = node->pszValue;
        if (node->eType == CXT_Text) {
            /* Even a coordinate system can be the name of a file, and ROOT_PATH moves all names. */
            if ((strstr(value, "/vsi") && !is_plain_name(strstr(value, "/vsi"))) ||
                EQUAL(value, "ROOT_PATH"))
                return refuse_name(vetting, value);
        } else if (trn_is_among(value, "rpctransformer|geoloctransformer|verticalshiftgrids")) {
            return IMPORT_REFUSE(vetting->error,
                                 "%s has a %s, which the importer does not follow. Apply it: "
                                 "gdal_translate %s applied.tif",
                                 vetting->raster->path, value,
                                 trn_quote_path(vetting->raster->path).text);
        } else if (trn_is_among(value, "sourcefilename|sourcedataset")) {
            if (!vet_source(vetting, folder, node, parent, depth))
                return false;
        } else if (!vet_elements(vetting, folder, node, depth)) {
            return false;
        }
        if (depth == 0 && node->eType == CXT_Element && trn_is_named(value, "source") &&
            strcmp(CPLGetXMLValue(parent, "band", "1"), "1") == 0 && !add_area(vetting, node))
            return false;
    }
    return true;
}

static bool vet_vrt(file_vetting *vetting, const char *path, int depth)
{
    /* GDAL starts relative names from where a link leads. */
    char resolved[TERRAIN_PATH_BYTES];
    char *folder = CPLStrdup(CPLGetPath(
        !trn_is_in_archive(path) && terrain_file_resolve(path, resolved, NULL) ? resolved : path));
    const CPLXMLNode document = {.psChild = CPLParseXMLFile(path)};
    const bool vetted =
        trn_gdal_check(vetting->session, document.psChild != NULL, path, vetting->error) &&
        vet_elements(vetting, folder, &document, depth);
    CPLDestroyXMLNode(document.psChild);
    CPLFree(folder);
    return vetted;
}

/* GDAL opens a .aux file that starts as ERDAS's do. Others are some other program's. */
static bool is_harmless_aux(const char *path)
{
    GDALDriverH driver =
        trn_source_exists(path) ? GDALIdentifyDriverEx(path, GDAL_OF_RASTER, NULL, NULL) : NULL;
    return !driver || EQUAL(GDALGetDriverShortName(driver), "HFA");
}

static bool vet_neighbours(file_vetting *vetting, const char *path, int depth)
{
    for (int i = 0; i < 4; i++) {
        char aux[TERRAIN_PATH_BYTES];
        const int kept = (int)(i < 2 ? strlen(path) : (size_t)(trn_source_extension(path) - path));
        if (trn_format_path(aux, NULL, "%.*s%s", kept, path, i % 2 ? ".AUX" : ".aux") &&
            !is_harmless_aux(aux))
            return IMPORT_REFUSE(vetting->error,
                                 "%s is of another kind than its name says. Move it away from %s.",
                                 aux, path);
    }
    static const char *const ENDINGS[] = {".ovr", ".OVR", ".msk", ".MSK"};
    for (size_t i = 0; i < IMPORT_COUNT(ENDINGS); i++) {
        char neighbour[TERRAIN_PATH_BYTES];
        if (trn_format_path(neighbour, NULL, "%s%s", path, ENDINGS[i]) &&
            trn_source_exists(neighbour) &&
            !(trn_add_input(vetting->importer, neighbour, vetting->error) &&
              vet_file(vetting, neighbour, depth + 1)))
            return false;
    }
    return true;
}

/* A VRT copies its sources' samples, but not their units. */
static bool pass_unit_on(file_vetting *vetting, GDALDatasetH dataset, const char *path, int depth)
{
    trn_source_raster *raster = vetting->raster;
    if (GDALGetRasterCount(dataset) == 0 || trn_is_named(path, ".ovr|.msk"))
        return true;
    const char *name = GDALGetRasterUnitType(GDALGetRasterBand(dataset, 1));
    if (depth == 0)
        return !vetting->units_differ || *name || raster->picture ||
               !isnan(vetting->importer->options.height_unit) ||
               IMPORT_REFUSE(vetting->error,
                             "The files of %s do not all declare the same unit of height. Open "
                             "those files in its place, or give their one unit as "
                             "import.height_unit.",
                             raster->path);
    if (!*name && EQUAL(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), "VRT"))
        return true;
    const double unit = isnan(trn_unit_in_metres(name)) ? 1 : trn_unit_in_metres(name);
    vetting->units_differ |= vetting->unit > 0 && fabs(unit / vetting->unit - 1) > 1e-3;
    vetting->unit = unit;
    if (!*raster->unit)
        (void)snprintf(raster->unit, sizeof raster->unit, "%s", name);
    return true;
}

/* Opening a dataset follows no note on overviews yet; asking for its mask or its files does. */
static bool vet_dataset(file_vetting *vetting, const char *path, int depth)
{
    GDALDatasetH dataset = trn_gdal_open(path, depth == 0 && vetting->raster->marked_text);
    if (!dataset)
        return trn_gdal_check(vetting->session, false, path, vetting->error);
    const char *overviews = GDALGetMetadataItem(dataset, "OVERVIEW_FILE", "OVERVIEWS");
    bool vetted = !overviews || refuse_name(vetting, overviews);
    char **files =
        vetted && !(depth == 0 && vetting->raster->marked_text) ? GDALGetFileList(dataset) : NULL;
    for (size_t i = 1; vetted && files && files[0] && files[i]; i++)
        vetted = trn_add_input(vetting->importer, files[i], vetting->error);
    CSLDestroy(files);
    vetted = vetted && pass_unit_on(vetting, dataset, path, depth);
    if (vetted && depth == 0)
        vetting->opened = dataset;
    else
        GDALClose(dataset);
    return vetted;
}

static bool vet_file(file_vetting *vetting, const char *path, int depth)
{
    if (depth > DEEPEST_NESTING || ++vetting->files > MOST_NAMED_FILES)
        return IMPORT_FAIL(vetting->error, TERRAIN_ERROR_LIMIT,
                           "%s refers to itself, or to more than the limit of %d files, %d deep.",
                           vetting->raster->path, MOST_NAMED_FILES, DEEPEST_NESTING);

    const bool marked = depth == 0 && vetting->raster->marked_text;
    GDALDriverH driver =
        GDALIdentifyDriverEx(trn_gdal_name(path, marked).text, GDAL_OF_RASTER, NULL, NULL);
    if (driver && marked && !trn_is_among(GDALGetDriverShortName(driver), "aaigrid|xyz"))
        driver = NULL;
    if (!driver && trn_is_named(path, ".csv|.txt"))
        return IMPORT_REFUSE(
            vetting->error,
            "%s is no grid of heights. Each line must hold only numbers: x, y and height.", path);
    if (driver && !trn_gdal_is_allowed(driver))
        return IMPORT_REFUSE(vetting->error,
                             "%s is in the format \"%s\", which the importer does not open. If it "
                             "holds heights, convert it: gdal_translate %s converted.tif",
                             path, GDALGetDriverLongName(driver), trn_quote_path(path).text);
    if (!driver && !trn_is_in_archive(path) &&
        trn_is_named(path, ".tif|.tiff|.png|.jpg|.jpeg|.exr|.webp"))
        return IMPORT_REFUSE(
            vetting->error,
            "%s does not start as a %s file does. It is damaged, or of another kind.", path,
            trn_source_extension(path));
    if (!driver)
        return IMPORT_REFUSE(
            vetting->error,
            "%s is in no format that the importer knows. A .bil or .flt file needs "
            "its .hdr beside it; for samples with no header, set import.raw_type.",
            path);
    return (!EQUAL(GDALGetDriverShortName(driver), "VRT") || vet_vrt(vetting, path, depth)) &&
           vet_neighbours(vetting, path, depth) && vet_dataset(vetting, path, depth);
}

GDALDatasetH trn_gdal_open_vetted(trn_importer *importer, trn_gdal_session *session,
                                  trn_source_raster *raster, terrain_error *error)
{
    file_vetting vetting = {
        .importer = importer, .session = session, .raster = raster, .error = error};
    /* A VRT's size is not known yet, and its areas are cut to it later. */
    if (raster->layout.width == 0)
        raster->layout.width = raster->layout.height = TERRAIN_MAX_SIDE;
    if (is_plain_name(trn_gdal_name(raster->path, false).text))
        vet_file(&vetting, trn_gdal_name(raster->path, false).text, 0);
    else
        refuse_name(&vetting, raster->path);
    if (vetting.whole)
        raster->area_count = 0;
    return vetting.opened;
}
