/* Height maps as other programs write them: GeoTIFF, PNG, raw, OpenEXR, SRTM and the other formats
 * of docs/input-formats.md, alone, in archives or as a mosaic. Link terrain::import.
 *
 * Unless it was built with TERRAIN_GDAL=OFF, the importer uses GDAL. Its first use registers GDAL's
 * drivers and turns off GDAL's downloads of datum grids, both for the whole process. */
#ifndef TERRAIN_IMPORT_H
#define TERRAIN_IMPORT_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the source files say of themselves, for people to read. A text is empty where they say
 * nothing, as for a .terrain file, and lists each value where the files of a mosaic differ. */
typedef struct terrain_import_report {
    size_t size;
    char unit[128];         /* Of the heights, such as "foot". */
    char system[512];       /* The coordinate system's name. */
    char nodata[128];       /* The sample value that marks a void. */
    char assumptions[8192]; /* What the import had to assume, a line each. */
} terrain_import_report;

typedef struct terrain_import_desc {
    size_t size;
    const char *const *paths; /* Files, archives or folders, which together make one map. */
    size_t path_count;
    const terrain_settings *settings; /* Default: the defaults. */
    const terrain_hooks *hooks;       /* Sources are read from the file system, not by hooks. */
    terrain_progress_fn progress;
    void *progress_user;
    /* For terrain_import_open: where to keep large baked maps until their sources or the import
     * settings change. Default: nowhere; the map is baked into a temporary file. */
    const char *cache_folder;
    /* The maps that were opened longest ago leave the cache when it holds more than this. The
     * newest always stays. Default: 4 GiB. */
    uint64_t cache_bytes;
    terrain_import_report *report; /* Optional. Declare it with TERRAIN_DECLARE. */
} terrain_import_desc;

/* Writes the map as a .terrain file, as terrain_output does: see file.h. */
TERRAIN_API bool terrain_import_bake(const terrain_import_desc *desc, const char *path,
                                     terrain_error *error);

/* Bakes the map and opens it. A single .terrain file is opened as it is. */
TERRAIN_API terrain_world *terrain_import_open(const terrain_import_desc *desc,
                                               terrain_error *error);

/* Writes a world's samples, with all edits at them, as a GeoTIFF in metres. It never replaces one
 * of the world's inputs, and removes the sidecars of the file that it does replace, which would no
 * longer be true. `progress` may be NULL. */
TERRAIN_API bool terrain_export_geotiff(terrain_world *world, const char *path,
                                        terrain_progress_fn progress, void *progress_user,
                                        terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
