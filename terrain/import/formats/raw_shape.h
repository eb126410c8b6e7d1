/* Which type and width make the bytes of a headerless file look like ground. Ground is continuous:
 * a sample is like the one beside it, and like the one in the next row. */
#ifndef TRN_IMPORT_FORMATS_RAW_SHAPE_H
#define TRN_IMPORT_FORMATS_RAW_SHAPE_H

#include "import/formats/sample_layout.h"
#include "import/source_file.h"

/* The layout of a type as import.raw_type names it, with one band and no size. */
trn_sample_layout trn_raw_layout(const char *type);

/* Completes the layout of a raw file, whose `type` is set or else customary for its name. Where
 * the guess is not what the samples look like, refuses it and names the settings that are. */
bool trn_raw_find_shape(const trn_importer *importer, const trn_source_file *file, const char *type,
                        trn_sample_layout *layout, terrain_error *error);

#endif
