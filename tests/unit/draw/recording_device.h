/* A device with no GPU behind it. It counts what it is asked to do, and fails the running test if
 * that breaks a rule of terrain/device.h. */
#ifndef TESTS_UNIT_DRAW_RECORDING_DEVICE_H
#define TESTS_UNIT_DRAW_RECORDING_DEVICE_H

#include "draw/device_calls.h"

enum {
    RECORDED_HANDLES = 1024
};

typedef struct recording_device {
    terrain_device device;
    bool live[RECORDED_HANDLES], destroyed;
    uint64_t target_bytes[RECORDED_HANDLES]; /* Of each texture that was drawn into. */
    terrain_handle last_handle;
    bool uploading, in_pass, off_screen, has_pipeline;
    terrain_raster_state raster; /* Of the last pipeline used. */
    int32_t most_anisotropy;
    int pipelines_made, textures_written, draws;
    int64_t patches, instances; /* Drawn by the tessellator, and as grids. */
    int64_t rectangles;         /* Filled in the caches. */
    /* For a test to set. */
    int reads_to_refuse;
    bool draws_no_patches;
    void (*inspect_pipeline)(const terrain_pipeline_desc *desc);
} recording_device;

void recording_device_init(recording_device *self, bool tessellates);
int recording_device_count_live(const recording_device *self);
uint64_t recording_device_target_bytes(const recording_device *self);

#endif
