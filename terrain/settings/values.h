/* The settings as plain values, for the library's own use. The table gives their meaning. */
#ifndef TRN_SETTINGS_VALUES_H
#define TRN_SETTINGS_VALUES_H

#include "settings/look_values.h"
#include "settings/plant_values.h"

typedef enum trn_backend_choice {
    TRN_CHOOSE_AUTO,
    TRN_CHOOSE_TESSELLATION,
    TRN_CHOOSE_VERTEX
} trn_backend_choice;

typedef enum trn_mode {
    TRN_MODE_SCREEN,
    TRN_MODE_DISTANCE,
    TRN_MODE_LENGTH,
    TRN_MODE_UNIFORM
} trn_mode;

typedef enum trn_spacing {
    TRN_SPACING_INTEGER,
    TRN_SPACING_FRACTIONAL_EVEN,
    TRN_SPACING_FRACTIONAL_ODD
} trn_spacing;

typedef struct trn_tessellation_values {
    trn_backend_choice backend;
    trn_mode mode;
    trn_spacing spacing;
    double min_factor, max_factor;
    double edge_length; /* NaN for `auto`: four cells. */
    double edge_pixels, max_error_pixels, relief_pixels, relief_coarsening;
    double near_distance, far_distance; /* Unlimited is infinity. */
    bool morph, cull_hidden;
    int32_t max_triangles;
} trn_tessellation_values;

typedef enum trn_smoothing {
    TRN_SMOOTHING_LINEAR,
    TRN_SMOOTHING_CUBIC
} trn_smoothing;

typedef enum trn_normals {
    TRN_NORMALS_PIXEL,
    TRN_NORMALS_VERTEX
} trn_normals;

typedef struct trn_surface_values {
    trn_smoothing smoothing;
    double height_scale, height_bias;
    double detail_height, detail_normals, detail_size;
    double relief; /* NaN for `auto`, which a game takes as 0. */
    trn_normals normals;
} trn_surface_values;

typedef enum trn_mesh_surface {
    TRN_MESH_FLAT,
    TRN_MESH_PHONG,
    TRN_MESH_PN
} trn_mesh_surface;

typedef struct trn_mesh_values {
    trn_mesh_surface surface;
    double phong_strength, blend_height;
} trn_mesh_values;

typedef struct trn_streaming_values {
    int32_t ram_mb, gpu_mb, edits_gpu_mb;
    bool expect_edits;
    int32_t uploads_per_frame, reads_in_flight;
    double work_ms, texel_pixels;
} trn_streaming_values;

typedef enum trn_debug_view {
    TRN_DEBUG_OFF,
    TRN_DEBUG_LEVEL,
    TRN_DEBUG_FACTOR,
    TRN_DEBUG_RESIDENCY,
    TRN_DEBUG_NORMALS,
    TRN_DEBUG_TRIANGLE_SIZE,
    TRN_DEBUG_CONTOURS
} trn_debug_view;

typedef struct trn_debug_values {
    trn_debug_view view;
    bool wireframe, freeze;
    double contour_interval;
} trn_debug_values;

/* Holds no pointers, so assignment copies it. */
typedef struct trn_values {
    trn_tessellation_values tessellation;
    trn_surface_values surface;
    trn_mesh_values mesh;
    trn_streaming_values streaming;
    trn_debug_values debug;
    trn_look_values look;
    trn_plants_values plants;
    trn_kind_values plant_kinds[TERRAIN_MAX_PLANT_KINDS];
} trn_values;

/* The defaults if `settings` is NULL. Always min_factor <= max_factor and near < far. */
void trn_settings_values(const terrain_settings *settings, trn_values *values);

#endif
