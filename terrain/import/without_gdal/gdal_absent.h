/* What the parts of a build without GDAL share. */
#ifndef TRN_IMPORT_WITHOUT_GDAL_GDAL_ABSENT_H
#define TRN_IMPORT_WITHOUT_GDAL_GDAL_ABSENT_H

#include "import/import_support.h"

/* Whether these EPSG codes are understood. `vertical` is 0 for none. */
bool trn_is_plain_system(long code, long vertical);

/* Always false. `other_way` is empty, or continues the advice with ", or ...". */
static inline bool trn_refuse_without_gdal(const char *subject, const char *fault,
                                           const char *other_way, terrain_error *error)
{
    return IMPORT_REFUSE(error,
                         "%s %s, and this terrain was built without GDAL. Install GDAL and build "
                         "with TERRAIN_GDAL=ON, or bake the map with such a build%s.",
                         subject, fault, other_way);
}

#endif
