/* The OpenGL back end's state, and its half of the device interface, which terrain/device.h
 * explains.
 */
#ifndef TRN_GL_GL_DEVICE_H
#define TRN_GL_GL_DEVICE_H

#include "gl/gl_capture.h"
#include "gl/gl_target.h"

typedef struct trn_gl_device {
    terrain_device device;
    const trn_host *host;
    trn_gl_context gl;
    GLuint vertex_array, enabled_attributes;
    GLuint samplers[TERRAIN_FILTER_COUNT];
    int32_t anisotropy;
    trn_gl_upload_state upload;

    bool in_pass;
    terrain_device_pass pass;
    trn_gl_draw_state state;
    trn_gl_target target;
    trn_gl_capture capture;
} trn_gl_device;

static inline trn_gl_device *trn_gl_of(terrain_device *device)
{
    return (trn_gl_device *)device;
}

/* gl_resources.c */
void trn_gl_make_samplers(trn_gl_device *self);
void trn_gl_free(terrain_device *device, terrain_resource_kind kind, terrain_handle handle);
void trn_gl_begin_uploads(terrain_device *device, bool restore_state);
void trn_gl_end_uploads(terrain_device *device);
bool trn_gl_make_texture(terrain_device *device, terrain_texture *texture, const char *what,
                         terrain_error *error);
void trn_gl_write_texture(terrain_device *device, const terrain_texture *texture,
                          terrain_texture_area area, const void *texels);
bool trn_gl_write_buffer(terrain_device *device, terrain_buffer *buffer, const void *bytes,
                         size_t count, const char *what, terrain_error *error);

/* gl_pass.c */
bool trn_gl_clamps_depth(terrain_device *device);
bool trn_gl_begin_pass(terrain_device *device, const terrain_device_pass *desc,
                       terrain_error *error);
void trn_gl_end_pass(terrain_device *device);
void trn_gl_set_target(terrain_device *device, const terrain_texture *array, int32_t slice);
bool trn_gl_read_texture(terrain_device *device, const terrain_texture *texture, void *texels);
void trn_gl_use_pipeline(terrain_device *device, terrain_handle pipeline,
                         const terrain_raster_state *raster, const terrain_bindings *bindings);
bool trn_gl_draw(terrain_device *device, const terrain_draw_call *call, terrain_error *error);
void trn_gl_write_timestamp(terrain_device *device, terrain_handle *stamp);
bool trn_gl_read_timestamp(terrain_device *device, terrain_handle stamp, uint64_t *nanoseconds);

#endif
