/* Archives, which GDAL opens. Like gis.h, this is answered by gdal/ or by without_gdal/. */
#ifndef TRN_IMPORT_GIS_ARCHIVES_H
#define TRN_IMPORT_GIS_ARCHIVES_H

#include "import/importer.h"

/* Adds a path for each file in the archive. Only trn_source_file can read those. */
bool trn_gis_list_archive(trn_importer *importer, const char *archive, trn_path_list *members,
                          terrain_error *error);
bool trn_gis_check_archive(trn_importer *importer, const char *archive, terrain_error *error);

typedef struct trn_archive_member trn_archive_member;
/* NULL if there is no such file. */
trn_archive_member *trn_gis_open_member(const char *path, uint64_t *length);
bool trn_gis_read_member(trn_archive_member *member, uint64_t offset, void *bytes, size_t count);
void trn_gis_close_member(trn_archive_member *member);

#endif
