#include "import/geokeys.h"

#include <math.h>
#include <stdio.h>

#include <geo_normalize.h>
#include <geo_simpletags.h>
#include <geo_tiffp.h>
#include <geovalues.h>
#include <proj_experimental.h>

#include "import/systems.h"
#include "import/text.h"
#include "settings/number.h"

void trn_geokeys_discard_message(struct gtiff *keys, int level, const char *format, ...)
{
    (void)keys;
    (void)level;
    (void)format;
}

/* 0 if the key is absent. */
static int short_key(GTIF *keys, geokey_t key)
{
    unsigned short value = 0;
    return keys && GTIFKeyGetSHORT(keys, key, &value, 0, 1) ? value : 0;
}

static bool is_code(int value)
{
    return value > 0 && value < KvUserDefined;
}

/* Metres in the unit that a key names, or NaN. */
static double unit_key(PJ_CONTEXT *proj, GTIF *keys, geokey_t key)
{
    const int unit = short_key(keys, key);
    double metres = NAN;
    if (unit == Linear_Meter)
        return 1;
    if (unit == KvUserDefined && key == ProjLinearUnitsGeoKey)
        GTIFKeyGetDOUBLE(keys, ProjLinearUnitSizeGeoKey, &metres, 0, 1);
    else if (is_code(unit))
        GTIFGetUOMLengthInfoEx(proj, unit, NULL, &metres);
    return isnormal(metres) && metres > 0 ? metres : NAN;
}

static PJ *from_code(PJ_CONTEXT *proj, int code)
{
    char text[16];
    (void)snprintf(text, sizeof text, "%d", code);
    return is_code(code) ? proj_create_from_database(proj, "EPSG", text, PJ_CATEGORY_CRS, 0, NULL)
                         : NULL;
}

static PJ *from_citation(PJ_CONTEXT *proj, GTIF *keys)
{
    static const geokey_t CITATIONS[] = {PCSCitationGeoKey, GTCitationGeoKey, GeogCitationGeoKey};
    for (size_t i = 0; i < TRN_COUNT(CITATIONS); i++) {
        char text[4096] = "";
        GTIFKeyGetASCII(keys, CITATIONS[i], text, sizeof text);
        const char *start = strstr(text, TRN_WKT_CITATION);
        if (start)
            return trn_system_from_wkt(proj, start + strlen(TRN_WKT_CITATION));
    }
    return NULL;
}

/* Puts `changed` in the place of `system`, unless the change failed. */
static PJ *replace(PJ *system, PJ *changed)
{
    if (changed)
        proj_destroy(system);
    return changed ? changed : system;
}

static void add_parameter(trn_text *text, const char *name, double value)
{
    trn_add(text, name);
    trn_add_number(text, value);
    trn_add(text, " ");
}

static bool are_earthly(const double *values, size_t count)
{
    bool earthly = true;
    for (size_t i = 0; i < count; i++)
        earthly &= fabs(values[i]) < 1e10;
    return earthly;
}

/* libgeotiff prints every digit of these into buffers of a fixed size, and overruns them. */
static bool is_printable(const GTIFDefn *definition)
{
    const double figure[] = {definition->SemiMajor, definition->SemiMinor,
                             definition->PMLongToGreenwich};
    return are_earthly(figure, TRN_COUNT(figure)) &&
           are_earthly(definition->ProjParm, TRN_COUNT(definition->ProjParm));
}

static PJ *from_parameters(PJ_CONTEXT *proj, GTIF *keys, bool *damaged)
{
    GTIFDefn definition;
    if (!GTIFGetDefn(keys, &definition))
        return NULL;
    *damaged = !is_printable(&definition);
    if (*damaged)
        return NULL;
    /* The caller sets the unit, which libgeotiff would look up in a context that prints. */
    definition.UOMLength = Linear_Meter;
    definition.UOMLengthInMeters = 1;
    char *parameters = GTIFGetProj4Defn(&definition);
    if (!parameters)
        return NULL;

    /* libgeotiff rounds the scale and the ellipsoid, and of two values PROJ takes the first. */
    char text[1024];
    trn_text exact = trn_text_in(text, sizeof text);
    trn_add(&exact, "+type=crs ");
    if (strstr(parameters, " +k=") || strstr(parameters, " +k_0="))
        add_parameter(&exact, "+k_0=", definition.ProjParm[4]);
    if (strstr(parameters, " +a=") && strstr(parameters, " +b=")) {
        add_parameter(&exact, "+a=", definition.SemiMajor);
        add_parameter(&exact, "+b=", definition.SemiMinor);
    }
    trn_add(&exact, parameters);
    GTIFFreeMemory(parameters);
    for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ','))
        *comma = '.'; /* libgeotiff prints in the host's locale. */

    PJ *system = proj_create(proj, text);
    PJ *datum = system ? from_code(proj, definition.GCS) : NULL;
    if (datum)
        system = replace(system, proj_crs_alter_geodetic_crs(proj, system, datum));
    proj_destroy(datum);
    return system;
}

/* Sets `*code` if the system is exactly that EPSG code's. */
static PJ *horizontal_system(PJ_CONTEXT *proj, GTIF *keys, double unit, int *code, bool *damaged)
{
    const int model = short_key(keys, GTModelTypeGeoKey);
    const int projected = short_key(keys, ProjectedCSTypeGeoKey);
    const bool geographic = model == ModelTypeGeographic || (model == 0 && projected == 0);
    *code = geographic ? short_key(keys, GeographicTypeGeoKey) : projected;
    PJ *system = from_code(proj, *code);
    if (!system) {
        *code = 0;
        system = from_citation(proj, keys);
        if (system)
            return system;
        system = model == ModelTypeGeographic || model == ModelTypeProjected
                     ? from_parameters(proj, keys, damaged)
                     : NULL;
    }
    if (!system && model != ModelTypeGeographic && !isnan(unit))
        system = proj_create_engineering_crs(proj, "unknown"); /* A unit, and nothing more. */
    if (system && !trn_is_geographic(system) &&
        fabs(trn_axis_unit(proj, system) / unit - 1) > 1e-9) {
        *code = 0;
        system = replace(system,
                         proj_crs_alter_cs_linear_unit(proj, system, "unknown", unit, NULL, NULL));
    }
    return system;
}

/* Returns the vertical system's code if it is still true once the heights are metres. */
static int read_vertical(PJ_CONTEXT *proj, GTIF *keys, trn_raster *raster)
{
    const int code = short_key(keys, VerticalCSTypeGeoKey);
    PJ *system = from_code(proj, code);
    const double unit =
        system && proj_get_type(system) == PJ_TYPE_VERTICAL_CRS ? trn_axis_unit(proj, system) : NAN;
    proj_destroy(system);
    /* Where the two keys disagree, the one that is not the default was chosen on purpose. */
    raster->height_unit = unit_key(proj, keys, VerticalUnitsGeoKey);
    if (!isnan(unit) && (isnan(raster->height_unit) || raster->height_unit == 1))
        raster->height_unit = unit;
    return unit == 1 ? code : 0;
}

static bool read_system(trn_importer *importer, GTIF *keys, trn_raster *raster,
                        terrain_error *error)
{
    PJ_CONTEXT *proj = importer->proj;
    if (!trn_systems_ready(importer, raster->path, error))
        return false;
    GTIFAttachPROJContext(keys, proj);
    const double unit = unit_key(proj, keys, ProjLinearUnitsGeoKey);
    const int vertical = read_vertical(proj, keys, raster);
    int code = 0;
    bool damaged = false;
    PJ *system = horizontal_system(proj, keys, unit, &code, &damaged);
    if (damaged) {
        proj_destroy(system);
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s is damaged: its projection has a parameter of 1e10 or more, or one "
                        "that is not a number.",
                        raster->path);
    }

    char name[32];
    (void)snprintf(name, sizeof name, vertical ? "EPSG:%d+%d" : "EPSG:%d", code, vertical);
    const char *text = name;
    if (code == 0)
        text = system ? trn_system_text(proj, system) : NULL;
    if (!text && short_key(keys, GTModelTypeGeoKey) == ModelTypeGeographic)
        text = "EPSG:4326"; /* Any ellipsoid gives the size of a degree closely enough. */
    if (!text && is_code(short_key(keys, ProjectedCSTypeGeoKey)))
        trn_warn(importer,
                 "%s uses the coordinate system EPSG:%d, which PROJ does not know, so its unit is "
                 "taken as the metre. import.cell_size sets the size of a cell.",
                 raster->path, short_key(keys, ProjectedCSTypeGeoKey));
    const bool kept = !text || trn_raster_set_system(&importer->host, raster, text, error);
    proj_destroy(system);
    return kept;
}

static void read_place(trn_importer *importer, const trn_tiff *tiff, GTIF *keys, trn_raster *raster)
{
    uint32_t scales = 0;
    uint32_t ties = 0;
    uint32_t entries = 0;
    const double *scale = trn_tiff_values(tiff, TRN_TAG_PIXEL_SCALE, TIFF_DOUBLE, &scales);
    const double *tie = trn_tiff_values(tiff, TRN_TAG_TIEPOINTS, TIFF_DOUBLE, &ties);
    const double *m = trn_tiff_values(tiff, TRN_TAG_TRANSFORMATION, TIFF_DOUBLE, &entries);
    const double at = short_key(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint ? 0 : -0.5;

    if (scales >= 2 && scale[0] != 0 && scale[1] != 0 && (ties >= 6 || entries != 16)) {
        static const double NO_TIE[6] = {0};
        const double *point = ties >= 6 ? tie : NO_TIE;
        const double down = -fabs(scale[1]);
        if (scale[1] < 0)
            trn_warn(importer,
                     "%s has a negative pixel scale. As GDAL does, its first row is still taken "
                     "as the northernmost.",
                     raster->path);
        trn_raster_place(raster,
                         (const double[]){point[3] - point[0] * scale[0], scale[0], 0,
                                          point[4] - point[1] * down, 0, down},
                         at);
        if (scales >= 3 && scale[2] != 0 && short_key(keys, VerticalCSTypeGeoKey) != 0) {
            raster->scale = scale[2];
            raster->offset = point[5] - point[2] * scale[2];
        }
    } else if (entries == 16) {
        trn_raster_place(raster, (const double[]){m[3], m[0], m[1], m[7], m[4], m[5]}, at);
    } else if (ties > 6) {
        trn_warn(importer,
                 "%s is placed by control points, which are ignored. Put it on a grid: gdalwarp%s "
                 "warped.tif",
                 raster->path, trn_path_argument(raster->path).text);
    }
}

/* libgeotiff reads a TIFF directly only after teaching its tags to the whole process, so it gets
 * copies of them. */
static bool copy_tags(const trn_tiff *tiff, ST_TIFF *tags, terrain_error *error)
{
    uint32_t count = 0;
    uint16_t *shorts = trn_tiff_values(tiff, TRN_TAG_KEYS, TIFF_SHORT, &count);
    if (count >= 4 && count <= UINT16_MAX)
        ST_SetKey(tags, TRN_TAG_KEYS, (int)count, STT_SHORT, shorts);
    double *doubles = trn_tiff_values(tiff, TRN_TAG_KEY_DOUBLES, TIFF_DOUBLE, &count);
    if (count > 0 && count <= UINT16_MAX)
        ST_SetKey(tags, TRN_TAG_KEY_DOUBLES, (int)count, STT_DOUBLE, doubles);
    char *text = trn_tiff_text(tiff, TRN_TAG_KEY_TEXT, error);
    if (text && *text)
        ST_SetKey(tags, TRN_TAG_KEY_TEXT, 0, STT_ASCII, text);
    trn_free(&tiff->reader.host, text);
    return text != NULL;
}

bool trn_geokeys_read(trn_importer *importer, const trn_tiff *tiff, trn_raster *raster,
                      terrain_error *error)
{
    uint32_t count = 0;
    if (!trn_tiff_values(tiff, TRN_TAG_KEYS, TIFF_SHORT, &count)) {
        read_place(importer, tiff, NULL, raster);
        return true;
    }
    TIFFMethod methods;
    GTIFSetSimpleTagsMethods(&methods);
    ST_TIFF *tags = ST_Create();
    if (!tags)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory: libgeotiff could not start.");
    bool read = copy_tags(tiff, tags, error);
    GTIF *keys =
        read ? GTIFNewWithMethodsEx(tags, &methods, trn_geokeys_discard_message, NULL) : NULL;
    if (keys) {
        read_place(importer, tiff, keys, raster);
        read = read_system(importer, keys, raster, error);
        GTIFFree(keys);
    } else if (read) {
        read_place(importer, tiff, NULL, raster);
        trn_warn(importer,
                 "The GeoTIFF keys of %s are damaged, so its units are not known. "
                 "import.cell_size and import.height_unit set them.",
                 raster->path);
    }
    ST_Destroy(tags);
    return read;
}
