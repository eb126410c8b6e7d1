#include "import/sidecars.h"

#include <math.h>
#include <stdio.h>

#include "import/bounds.h"
#include "import/systems.h"
#include "import/text.h"
#include "import/xml.h"
#include "settings/encoding.h"

/* Tries the first `kept` bytes of the path with an ending, in lower and in upper case. */
static bool find_ending(const char *path, size_t kept, const char *ending,
                        char found[TRN_OS_PATH_BYTES])
{
    if (snprintf(found, TRN_OS_PATH_BYTES, "%.*s%s", (int)kept, path, ending) >= TRN_OS_PATH_BYTES)
        return false;
    for (int upper = 0; upper < 2; upper++) {
        const char from = upper ? 'a' : 'A';
        for (char *at = found + kept; *at; at++)
            if (*at >= from && *at < from + 26)
                *at ^= 'a' ^ 'A';
        trn_os_status status;
        if (trn_os_stat(found, &status) && !status.folder)
            return true;
    }
    return false;
}

bool trn_sidecar_find(const char *path, trn_sidecar kind, char found[TRN_OS_PATH_BYTES])
{
    const char *extension = trn_extension(path);
    const size_t whole = strlen(path);
    const size_t stem = (size_t)(extension - path);
    if (kind == TRN_SIDECAR_AUX || kind == TRN_SIDECAR_MASK)
        return find_ending(path, whole, kind == TRN_SIDECAR_AUX ? ".aux.xml" : ".msk", found);
    if (kind != TRN_SIDECAR_WORLD)
        return find_ending(path, stem, kind == TRN_SIDECAR_PRJ ? ".prj" : ".hdr", found);
    /* For .tif: .tfw, .tifw or .wld. */
    return (whole > stem + 1 &&
            (find_ending(path, stem, (const char[]){'.', extension[1], path[whole - 1], 'w', '\0'},
                         found) ||
             find_ending(path, whole, "w", found))) ||
           find_ending(path, stem, ".wld", found);
}

/* Whether the comma could as well separate thousands, as in "399,015". */
static bool may_be_grouped(const char *word)
{
    word += strspn(word, "+-");
    const size_t before = strspn(word, "0123456789");
    return before >= 1 && before <= 3 && word[0] != '0' && word[before] == ',' &&
           strlen(word + before + 1) == 3;
}

/* Cuts `text` up. */
static bool read_six(const char *path, char *text, const char *separators, double numbers[6],
                     terrain_error *error)
{
    const char *doubtful = NULL;
    bool points = false;
    bool decimal_commas = false;
    for (int i = 0; i < 6; i++) {
        char *word = text + strspn(text, separators);
        text = word + strcspn(word, separators);
        if (*text)
            *text++ = '\0';
        if (!trn_read_decimal(word, &numbers[i]) || !isfinite(numbers[i]))
            return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                            "%s should give six numbers, in plain text such as 399015.5, but "
                            "number %d is \"%.40s\".",
                            path, i + 1, word);
        points = points || strchr(word, '.');
        if (may_be_grouped(word))
            doubtful = word;
        else if (strchr(word, ','))
            decimal_commas = true;
    }
    if (doubtful && (points || !decimal_commas))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "In %s, the comma of \"%s\" could mark decimals or thousands. Write the "
                        "numbers with a decimal point and no commas.",
                        path, doubtful);
    return true;
}

static bool apply_world(trn_importer *importer, const char *path, char *text, trn_raster *raster,
                        terrain_error *error)
{
    (void)importer;
    double n[6];
    if (!read_six(path, text, " \t\r\n", n, error))
        return false;
    trn_raster_place(raster, (const double[]){n[4], n[0], n[2], n[5], n[1], n[3]}, 0);
    return true;
}

static bool apply_wkt(trn_importer *importer, const char *path, char *text, trn_raster *raster,
                      terrain_error *error)
{
    PJ_CONTEXT *proj = importer->proj;
    if (!trn_systems_ready(importer, path, error))
        return false;
    text += strspn(text, " \t\r\n");
    PJ *horizontal = trn_system_part(proj, text, false);
    PJ *vertical = trn_system_part(proj, text, true);
    if (vertical)
        raster->height_unit = trn_axis_unit(proj, vertical);
    const char *system = horizontal ? trn_system_text(proj, horizontal) : NULL;
    if (!system)
        trn_warn(importer,
                 "The coordinate system in %s is not WKT that PROJ can read, and is ignored. "
                 "import.cell_size and import.height_unit set the units.",
                 path);
    const bool applied = !system || trn_raster_set_system(&importer->host, raster, system, error);
    proj_destroy(horizontal);
    proj_destroy(vertical);
    return applied;
}

/* True if the element is absent. */
static bool read_element(const char *path, const char *xml, const char *name, double *number,
                         bool *found, terrain_error *error)
{
    char value[128];
    if (!trn_xml_content(xml, name, NULL, value, sizeof value))
        return true;
    *found = true;
    return trn_read_decimal(value, number) ||
           TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "The %s in %s is \"%.40s\", which is no number.",
                    name, path, value);
}

static bool apply_band(trn_importer *importer, const char *path, const char *xml,
                       trn_raster *raster, terrain_error *error)
{
    char unit[128];
    bool scaled = false;
    if (trn_xml_content(xml, "UnitType", NULL, unit, sizeof unit))
        trn_raster_set_unit(importer, raster, unit);
    const bool read =
        read_element(path, xml, "NoDataValue", &raster->nodata, &raster->has_nodata, error) &&
        read_element(path, xml, "Scale", &raster->scale, &scaled, error) &&
        read_element(path, xml, "Offset", &raster->offset, &scaled, error);
    raster->codes = raster->codes && !scaled;
    return read;
}

static bool apply_aux(trn_importer *importer, const char *path, char *xml, trn_raster *raster,
                      terrain_error *error)
{
    const size_t capacity = strlen(xml) + 1;
    char *content = TRN_RESERVE(&importer->host, char, capacity, error);
    if (!content)
        return false;
    if (!strstr(xml, "</PAMDataset>"))
        trn_warn(importer, "%s is cut short, or is not one of GDAL's, and may be misread.", path);
    if (strstr(xml, "<SourceGCPs") || strstr(xml, "<GCPList"))
        trn_warn(importer,
                 "%s holds control points, which are ignored. Put the map on a grid: gdalwarp%s "
                 "warped.tif",
                 path, trn_path_argument(raster->path).text);

    bool applied = true;
    /* ArcGIS writes WKT where GDAL writes SRS. */
    if ((trn_xml_content(xml, "SRS", NULL, content, capacity) ||
         (!raster->system && trn_xml_content(xml, "WKT", NULL, content, capacity))) &&
        *content)
        applied = apply_wkt(importer, path, content, raster, error);
    if (applied && trn_xml_content(xml, "GeoTransform", NULL, content, capacity)) {
        double transform[6];
        applied = read_six(path, content, ", \t\r\n", transform, error);
        if (applied)
            trn_raster_place(raster, transform, -0.5);
    }
    char band[32];
    (void)snprintf(band, sizeof band, "band=\"%d\"", trn_most(importer->values.band, 1));
    if (applied &&
        trn_xml_content(xml, "PAMRasterBand", (const char *const[]){band, NULL}, content, capacity))
        applied = apply_band(importer, path, content, raster, error);
    trn_free(&importer->host, content);
    return applied;
}

typedef bool (*apply_fn)(trn_importer *importer, const char *path, char *text, trn_raster *raster,
                         terrain_error *error);

static bool apply_text(trn_importer *importer, trn_sidecar kind, apply_fn apply, trn_raster *raster,
                       terrain_error *error)
{
    char path[TRN_OS_PATH_BYTES];
    if (!trn_sidecar_find(raster->path, kind, path))
        return true;
    size_t length = 0;
    char *bytes =
        (char *)trn_read_whole(&importer->host, path, TRN_MAX_SIDECAR_BYTES, &length, error);
    if (!bytes)
        return false;
    /* Some programs end these files with a zero. */
    if (length > 0 && strlen(bytes) == length - 1)
        length--;
    char *text = trn_decode_text(&importer->host, (trn_span){bytes, bytes + length}, path, error);
    trn_free(&importer->host, bytes);
    if (!text)
        return false;
    const size_t mark = strncmp(text, TRN_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    const bool applied = apply(importer, path, text + mark, raster, error);
    trn_free(&importer->host, text);
    return applied;
}

bool trn_sidecars_apply(trn_importer *importer, trn_raster *raster, terrain_error *error)
{
    char path[TRN_OS_PATH_BYTES];
    if (raster->format == TRN_FORMAT_RAW && trn_sidecar_find(raster->path, TRN_SIDECAR_HDR, path))
        trn_warn(importer, "%s is ignored. To apply it: gdal_translate%s converted.tif", path,
                 trn_path_argument(raster->path).text);
    return apply_text(importer, TRN_SIDECAR_AUX, apply_aux, raster, error) &&
           (raster->placed ||
            apply_text(importer, TRN_SIDECAR_WORLD, apply_world, raster, error)) &&
           (raster->system || apply_text(importer, TRN_SIDECAR_PRJ, apply_wkt, raster, error)) &&
           (raster->mask_path || !trn_sidecar_find(raster->path, TRN_SIDECAR_MASK, path) ||
            trn_tiff_describe_mask(importer, raster, path, error));
}
