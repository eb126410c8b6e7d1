/* Without GDAL there are no archives, no further formats and no resampling. The first call for each
 * refuses, so the others are never reached. */
#include "import/without_gdal/gdal_absent.h"

#include "import/gis.h"
#include "import/gis_archives.h"

#ifdef _MSC_VER
#pragma warning(disable : 4100)
#else
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

bool trn_gis_list_archive(trn_importer *importer, const char *archive, trn_path_list *members,
                          terrain_error *error)
{
    return trn_refuse_without_gdal(archive, "is an archive", ", or unpack it", error);
}

bool trn_gis_check_archive(trn_importer *importer, const char *archive, terrain_error *error)
{
    return trn_gis_list_archive(importer, archive, NULL, error);
}

trn_archive_member *trn_gis_open_member(const char *path, uint64_t *length)
{
    return NULL;
}

bool trn_gis_read_member(trn_archive_member *member, uint64_t offset, void *bytes, size_t count)
{
    return false;
}

void trn_gis_close_member(trn_archive_member *member)
{
}

bool trn_gis_decode(const trn_source_raster *raster, trn_gis_dataset **dataset, terrain_rect rect,
                    uint8_t *bytes, terrain_error *error)
{
    return trn_refuse_without_gdal(raster->path, "is in another format", "", error);
}

void trn_gis_close_dataset(trn_gis_dataset *dataset)
{
}

trn_warper *trn_warper_create(const terrain_hooks *hooks, const trn_sample_grid *source,
                              double source_centre, const trn_sample_grid *map, double map_centre,
                              terrain_error *error)
{
    trn_refuse_without_gdal("The files", "do not lie on one grid", "", error);
    return NULL;
}

void trn_warper_destroy(trn_warper *warper)
{
}

void trn_warper_move(trn_warper *warper, bool to_map, trn_plane_point *points, size_t count)
{
}

bool trn_warper_resample(trn_warper *warper, const trn_sample_window *source,
                         const trn_sample_window *map, terrain_error *error)
{
    return trn_refuse_without_gdal("The files", "do not lie on one grid", "", error);
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
