/* The [import] settings as plain values. The table gives their meaning. */
#ifndef TRN_SETTINGS_IMPORT_VALUES_H
#define TRN_SETTINGS_IMPORT_VALUES_H

#include "settings/section.h"

typedef enum trn_voids {
    TRN_VOIDS_HOLE,
    TRN_VOIDS_FILL,
    TRN_VOIDS_HEIGHT
} trn_voids;

typedef struct trn_import_values {
    trn_voids voids;
    double void_height;
    double precision;

    /* The table keeps the rest here for the importer, which asks for them by name. */
    double cell_size[2], height_range[2], nodata_value;
    int32_t height_unit, nodata, band, encoding, raw_size[2], raw_type;
    char images[3][TRN_PATH_BYTES];
} trn_import_values;

/* The defaults if `settings` is NULL. */
void trn_settings_import_values(const terrain_settings *settings, trn_import_values *values);

#endif
