/* The [import] settings as plain values. The table gives their meaning. */
#ifndef TRN_SETTINGS_IMPORT_VALUES_H
#define TRN_SETTINGS_IMPORT_VALUES_H

#include "settings/section.h"

typedef enum trn_voids {
    TRN_VOIDS_HOLE,
    TRN_VOIDS_FILL,
    TRN_VOIDS_HEIGHT
} trn_voids;

typedef enum trn_height_unit {
    TRN_UNIT_AUTO,
    TRN_UNIT_METRES,
    TRN_UNIT_FEET,
    TRN_UNIT_US_FEET
} trn_height_unit;

typedef enum trn_nodata {
    TRN_NODATA_AUTO,
    TRN_NODATA_NONE,
    TRN_NODATA_VALUE
} trn_nodata;

typedef enum trn_encoding {
    TRN_ENCODING_AUTO,
    TRN_ENCODING_TERRAIN_RGB,
    TRN_ENCODING_TERRARIUM
} trn_encoding;

typedef enum trn_raw_type {
    TRN_RAW_AUTO,
    TRN_RAW_U16LE,
    TRN_RAW_U16BE,
    TRN_RAW_I16LE,
    TRN_RAW_I16BE,
    TRN_RAW_F32LE,
    TRN_RAW_F32BE
} trn_raw_type;

typedef struct trn_import_values {
    trn_voids voids;
    double void_height;
    double precision;
    double cell_size[2];    /* NaN for `auto`. One number sets both. */
    double height_range[2]; /* NaN for `auto`. */
    trn_height_unit height_unit;
    trn_nodata nodata;
    double nodata_value;
    int32_t band; /* From 1; 0 for `auto`. */
    trn_encoding encoding;
    int32_t raw_size[2]; /* 0 for `auto`. */
    trn_raw_type raw_type;
    /* import.imagery, splat_0 and splat_1, by terrain_image_role; empty for none. */
    char images[3][TRN_PATH_BYTES];
} trn_import_values;

/* The defaults if `settings` is NULL. */
void trn_settings_import_values(const terrain_settings *settings, trn_import_values *values);

#endif
