/* Makes a renderer on an OpenGL device. */
#include "gl/gl_device.h"

#include <stdio.h>

#include "gl/gl_program.h"
#include "world/for_renderers.h"

_Static_assert(TERRAIN_LAST_TEXTURE_UNIT - TERRAIN_FIRST_TEXTURE_UNIT + 1 ==
                       TERRAIN_TEXTURE_SLOTS &&
                   TERRAIN_LAST_UNIFORM_BINDING - TERRAIN_FIRST_UNIFORM_BINDING + 1 ==
                       TERRAIN_BLOCK_SLOTS,
               "each slot has a unit or a binding point");

static void destroy_device(terrain_device *device)
{
    trn_gl_device *self = trn_gl_of(device);
    if (!device->abandoned) {
        self->gl.api.DeleteVertexArrays(1, &self->vertex_array);
        self->gl.api.DeleteSamplers(TERRAIN_FILTER_COUNT, self->samplers);
        self->gl.api.DeleteFramebuffers(1, &self->target.framebuffer);
    }
    trn_free(self->host, self);
}

static const terrain_device_functions gl_functions = {.destroy = destroy_device,
                                                      .release = trn_gl_free,
                                                      .begin_uploads = trn_gl_begin_uploads,
                                                      .end_uploads = trn_gl_end_uploads,
                                                      .make_texture = trn_gl_make_texture,
                                                      .write_texture = trn_gl_write_texture,
                                                      .read_texture = trn_gl_read_texture,
                                                      .write_buffer = trn_gl_write_buffer,
                                                      .make_pipeline = trn_gl_make_pipeline,
                                                      .clamps_depth = trn_gl_clamps_depth,
                                                      .begin_pass = trn_gl_begin_pass,
                                                      .end_pass = trn_gl_end_pass,
                                                      .set_target = trn_gl_set_target,
                                                      .use_pipeline = trn_gl_use_pipeline,
                                                      .draw = trn_gl_draw,
                                                      .write_timestamp = trn_gl_write_timestamp,
                                                      .read_timestamp = trn_gl_read_timestamp};

static terrain_device *open_device(const trn_host *host, terrain_gl_loader loader,
                                   terrain_error *error)
{
    trn_gl_device *self = TRN_NEW(host, trn_gl_device, 1, error);
    if (!self || !trn_gl_load(&self->gl, loader, error)) {
        trn_free(host, self);
        return NULL;
    }
    const trn_gl_context *gl = &self->gl;
    self->host = host;
    self->device = (terrain_device){.call = &gl_functions,
                                    .version = TERRAIN_DEVICE_VERSION,
                                    .software = gl->software,
                                    .tessellates = gl->tessellates,
                                    .draws_wireframe = !gl->es,
                                    .captures_indexed_draws = gl->version >= 32,
                                    .has_timestamps = !gl->es};
    const char *name = (const char *)gl->api.GetString(GL_RENDERER);
    snprintf(self->device.name, sizeof self->device.name, "%s", name ? name : "OpenGL");
    snprintf(self->device.why_no_tessellation, sizeof self->device.why_no_tessellation,
             "Tessellation needs OpenGL 4.0 or ES 3.2, but this context is \"%s\".",
             (const char *)gl->api.GetString(GL_VERSION));
    gl->api.GetIntegerv(GL_MAX_TEXTURE_SIZE, &self->device.max_texture_size);
    gl->api.GenVertexArrays(1, &self->vertex_array);
    trn_gl_make_samplers(self);
    return &self->device;
}

terrain_renderer *terrain_renderer_create(const terrain_renderer_desc *desc, terrain_error *error)
{
    terrain_renderer_desc own;
    if (!TRN_TAKE(&own, desc, "terrain_renderer_desc", error))
        return NULL;
    if (!own.world || !own.get_proc_address) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT,
                      "terrain_renderer_desc needs a world and get_proc_address.");
        return NULL;
    }
    terrain_device *device = open_device(trn_world_host(own.world), own.get_proc_address, error);
    return device
               ? terrain_device_renderer_create(own.world, device, !own.skip_state_restore, error)
               : NULL;
}
