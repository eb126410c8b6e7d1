/* The [import] settings that say how files are read, as plain values. */
#ifndef TRN_IMPORT_IMPORT_OPTIONS_H
#define TRN_IMPORT_IMPORT_OPTIONS_H

#include <terrain/file.h>
#include <terrain/settings.h>

typedef enum trn_colour_encoding {
    TRN_NOT_ENCODED,
    TRN_TERRAIN_RGB,
    TRN_TERRARIUM
} trn_colour_encoding;

/* A number is NaN, an integer 0 and a text empty for `auto` or none. */
typedef struct trn_import_options {
    double cell_size[2], height_range[2];
    double height_unit; /* Metres. */
    double nodata;
    bool no_nodata; /* import.nodata=none. */
    int32_t band;   /* From 1. */
    trn_colour_encoding encoding;
    int32_t raw_size[2];
    char raw_type[16];
    char images[3][TERRAIN_PATH_BYTES]; /* By terrain_image_role. */
    char for_baker[128];                /* The other settings that change a bake, as text. */
} trn_import_options;

/* Sets every byte, so that the struct can be hashed. */
void trn_import_options_read(const terrain_settings *settings, trn_import_options *options);

/* The metres in a unit of height, by any of its usual names; NaN if it has none of them. */
double trn_unit_in_metres(const char *name);

#endif
