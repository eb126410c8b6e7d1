/* The OpenGL back end's state, and its half of the device interface, which draw/device.h explains.
 */
#ifndef TRN_GL_GL_DEVICE_H
#define TRN_GL_GL_DEVICE_H

#include "gl/gl_capture.h"
#include "gl/gl_target.h"

typedef struct trn_gl_device {
    trn_device device;
    const trn_host *host;
    trn_gl_context gl;
    GLuint vertex_array, enabled_attributes;
    GLuint samplers[TRN_FILTER_COUNT];
    int32_t anisotropy;
    trn_gl_upload_state upload;

    bool in_pass;
    trn_pass_desc pass;
    trn_gl_draw_state state;
    trn_gl_target target;
    trn_gl_capture capture;
} trn_gl_device;

static inline trn_gl_device *trn_gl_of(trn_device *device)
{
    return (trn_gl_device *)device;
}

/* gl_resources.c */
void trn_gl_make_samplers(trn_gl_device *self);
void trn_gl_free(trn_device *device, trn_resource_kind kind, trn_handle handle);
void trn_gl_begin_uploads(trn_device *device, bool restore_state);
void trn_gl_end_uploads(trn_device *device);
bool trn_gl_make_texture(trn_device *device, trn_texture *texture, const char *what,
                         terrain_error *error);
void trn_gl_write_texture(trn_device *device, const trn_texture *texture, trn_texture_area area,
                          const void *texels);
bool trn_gl_write_buffer(trn_device *device, trn_buffer *buffer, const void *bytes, size_t count,
                         const char *what, terrain_error *error);

/* gl_probe.c */
bool trn_gl_probe_tessellator(trn_device *device, trn_tessellator *found, terrain_error *why_not);

/* gl_pass.c */
bool trn_gl_clamps_depth(trn_device *device);
bool trn_gl_begin_pass(trn_device *device, const trn_pass_desc *desc, terrain_error *error);
void trn_gl_end_pass(trn_device *device);
void trn_gl_set_target(trn_device *device, const trn_texture *array, int32_t slice);
void trn_gl_use_pipeline(trn_device *device, trn_handle pipeline, const trn_raster_state *raster,
                         const trn_bindings *bindings);
bool trn_gl_draw(trn_device *device, const trn_draw_call *call, terrain_error *error);
void trn_gl_write_timestamp(trn_device *device, trn_handle *stamp);
bool trn_gl_read_timestamp(trn_device *device, trn_handle stamp, uint64_t *nanoseconds);

#endif
