/* The [look], [light] and [layerN] settings as plain values. The table gives their meaning.
 * `auto` is NaN in a double, and 0 in an integer. */
#ifndef TRN_SETTINGS_LOOK_VALUES_H
#define TRN_SETTINGS_LOOK_VALUES_H

#include <terrain/material.h>

#include "settings/section.h"

typedef enum trn_style {
    TRN_STYLE_NATURAL,
    TRN_STYLE_HILLSHADE,
    TRN_STYLE_HEIGHT_TINT,
    TRN_STYLE_PLAIN
} trn_style;

typedef enum trn_quality {
    TRN_QUALITY_AUTO,
    TRN_QUALITY_LOW,
    TRN_QUALITY_HIGH
} trn_quality;

typedef enum trn_climate {
    TRN_CLIMATE_AUTO,
    TRN_CLIMATE_ALPINE,
    TRN_CLIMATE_TEMPERATE,
    TRN_CLIMATE_ARID,
    TRN_CLIMATE_SEABED
} trn_climate;

typedef struct trn_style_values {
    trn_style style;
    trn_quality quality;
    trn_climate climate;
    int32_t texture_size, anisotropy, cache_mb;
    double variation, imagery;
    bool splat;
} trn_style_values;

typedef struct trn_light_values {
    double sun_azimuth, sun_elevation;
    double sun_strength, sky_strength;
    double sun_colour[3], sky_colour[3], haze_colour[3];
    double haze;
} trn_light_values;

typedef enum trn_material {
    TRN_MATERIAL_OFF,
    TRN_MATERIAL_CUSTOM,
    TRN_MATERIAL_ROCK,
    TRN_MATERIAL_SCREE,
    TRN_MATERIAL_SOIL,
    TRN_MATERIAL_GRASS,
    TRN_MATERIAL_SNOW,
    TRN_MATERIAL_GRAVEL,
    TRN_MATERIAL_MUD,
    TRN_MATERIAL_COUNT
} trn_material;

typedef enum trn_texture_role {
    TRN_TEXTURE_COLOUR,
    TRN_TEXTURE_NORMAL,
    TRN_TEXTURE_ROUGHNESS,
    TRN_TEXTURE_DISPLACEMENT,
    TRN_TEXTURE_ROLES
} trn_texture_role;

typedef enum trn_tiling {
    TRN_TILING_VARIED,
    TRN_TILING_REGULAR
} trn_tiling;

typedef struct trn_layer_values {
    trn_material material;
    char paths[TRN_TEXTURE_ROLES][TRN_PATH_BYTES]; /* Empty for none. */
    double tint[3];
    double size, relief;
    trn_tiling tiling;
    double slope[2], altitude[2];
    double cover;
} trn_layer_values;

typedef struct trn_look_values {
    trn_style_values look;
    trn_light_values light;
    trn_layer_values layers[TERRAIN_MAX_LAYERS];
} trn_look_values;

#endif
