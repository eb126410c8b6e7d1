/* Short forms of calls to the device, which terrain/device.h explains. */
#ifndef TRN_DRAW_DEVICE_CALLS_H
#define TRN_DRAW_DEVICE_CALLS_H

#include <terrain/device.h>

#include "base/host.h"

enum {
    /* Mesa's llvmpipe draws garbage, slowly, once a tessellated draw makes 65,000 vertices. */
    TRN_SOFTWARE_DRAW_VERTICES = 8192
};

static inline bool trn_device_works(const terrain_device *device, terrain_error *error)
{
    return device->failure.code == TERRAIN_OK ||
           TRN_FAIL(error, device->failure.code, "%s", device->failure.message);
}

static inline bool trn_device_may_update(const terrain_device *device, terrain_error *error)
{
    return trn_device_works(device, error) &&
           (!device->refuses_updates ||
            TRN_FAIL(
                error, TERRAIN_ERROR_ARGUMENT,
                "Update views and plants after beginning a frame, and before its first pass."));
}

static inline terrain_texture_binding trn_bind_texture(const terrain_texture *texture,
                                                       terrain_filter filter)
{
    return (terrain_texture_binding){texture->handle, texture->slices > 0, filter};
}

/* These accept what was never made, and leave the handle 0. */
static inline void trn_texture_free(terrain_device *device, terrain_texture *texture)
{
    device->call->release(device, TERRAIN_RESOURCE_TEXTURE, texture->handle);
    texture->handle = 0;
}

static inline void trn_buffer_free(terrain_device *device, terrain_buffer *buffer)
{
    device->call->release(device, TERRAIN_RESOURCE_BUFFER, buffer->handle);
    buffer->handle = 0;
}

/* Writes the whole of one mip level of one slice. */
static inline void trn_texture_fill(terrain_device *device, const terrain_texture *texture,
                                    int32_t level, int32_t slice, const void *texels)
{
    const int32_t width = texture->width >> level, height = texture->height >> level;
    const terrain_texture_area area = {{0, 0, width + !width, height + !height}, level, slice};
    device->call->write_texture(device, texture, area, texels);
}

#endif
