/* A world file and a .prj, for any format. GDAL looks for them beside only some formats, and passes
 * in silence over one that it cannot read. */
#include <stdio.h>

#include "import/gdal/gdal_session.h"

/* Without its byte order mark, and as UTF-8 if that mark says UTF-16. Free it with CPLFree. */
static char *read_text(trn_importer *importer, const char *path, terrain_error *error)
{
    size_t length = 0;
    uint8_t *bytes =
        trn_add_input(importer, path, error)
            ? trn_source_read_whole(&importer->hooks, path, TRN_MAX_SIDECAR_BYTES, &length, error)
            : NULL;
    if (!bytes)
        return NULL;
    const bool big = bytes[0] == 0xfe && bytes[1] == 0xff;
    const bool wide = big || (bytes[0] == 0xff && bytes[1] == 0xfe);
    wchar_t *letters = CPLCalloc(length / 2 + 1, sizeof *letters);
    for (size_t i = 1; wide && i < length / 2; i++)
        letters[i - 1] = (wchar_t)(bytes[2 * i + !big] << 8 | bytes[2 * i + big]);
    const char *narrow = (const char *)bytes;
    char *text = wide ? CPLRecodeFromWChar(letters, CPL_ENC_UCS2, CPL_ENC_UTF8)
                      : CPLStrdup(narrow + (strncmp(narrow, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0));
    CPLFree(letters);
    trn_import_free(&importer->hooks, bytes);
    return text;
}

static bool apply_world_file(const char *path, char *text, trn_source_raster *raster,
                             terrain_error *error)
{
    /* Some programs add notes after the six numbers. */
    char *end = text;
    for (int i = 0; i < 6; i++) {
        end += strspn(end, " \t\r\n");
        end += strcspn(end, " \t\r\n");
    }
    *end = '\0';
    double n[6];
    terrain_error fault;
    if (!terrain_parse_numbers(text, n, 6, &fault))
        return IMPORT_REFUSE(error, "%s is no world file. %s", path, fault.message);
    trn_raster_place(raster, (const double[]){n[4], n[0], n[2], n[5], n[1], n[3]}, 0);
    return true;
}

static bool apply_prj(trn_importer *importer, const char *path, const char *text,
                      trn_source_raster *raster, terrain_error *error)
{
    char **lines = CSLTokenizeString2(text, "\r\n", CSLT_STRIPLEADSPACES | CSLT_STRIPENDSPACES);
    /* ArcInfo's older form gives a unit of height, which GDAL drops. */
    for (size_t i = 0; lines[i] && !*raster->unit; i++) {
        const char *unit = lines[i] + (STARTS_WITH_CI(lines[i], "Zunits") ? strlen("Zunits") : 0);
        unit += unit > lines[i] ? strspn(unit, " \t") : 0;
        if (unit > lines[i] && !isnan(trn_unit_in_metres(unit)))
            (void)snprintf(raster->unit, sizeof raster->unit, "%s",
                           EQUAL(unit, "feet") ? "US survey foot" : unit);
    }
    bool applied = true;
    if (!raster->system && lines[0]) {
        OGRSpatialReferenceH reference = trn_gdal_parse_system(text + strspn(text, " \t\r\n"));
        const bool is_wkt = reference != NULL;
        reference = is_wkt ? reference : OSRNewSpatialReference(NULL);
        if (is_wkt || OSRImportFromESRI(reference, lines) == OGRERR_NONE)
            applied = (raster->system = trn_gdal_take_system(importer, reference, error)) != NULL;
        else if (isnan(importer->options.cell_size[0]))
            applied = IMPORT_REFUSE(error,
                                    "GDAL cannot read the coordinate system in %s. Mend or remove "
                                    "it, or set import.cell_size and import.height_unit.",
                                    path);
        OSRRelease(reference);
    }
    CSLDestroy(lines);
    return applied;
}

bool trn_gdal_apply_sidecars(trn_importer *importer, trn_source_raster *raster,
                             terrain_error *error)
{
    char path[TERRAIN_PATH_BYTES];
    bool applied = true;
    if (!raster->placed && trn_find_sidecar(raster->path, TRN_SIDECAR_WORLD, path)) {
        char *text = read_text(importer, path, error);
        applied = text && apply_world_file(path, text, raster, error);
        CPLFree(text);
    }
    const bool own_system = raster->system && raster->library != TRN_DECODED_BY_GDAL;
    if (applied && !own_system && trn_find_sidecar(raster->path, TRN_SIDECAR_PRJ, path)) {
        char *text = read_text(importer, path, error);
        applied = text && apply_prj(importer, path, text, raster, error);
        CPLFree(text);
    }
    return applied;
}
