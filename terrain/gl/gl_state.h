/* Sets the OpenGL state that terrain relies on, and puts the host's back. With `restore` false,
 * nothing is read or put back. */
#ifndef TRN_GL_GL_STATE_H
#define TRN_GL_GL_STATE_H

#include "gl/gl_context.h"

enum {
    TRN_GL_UNPACK_VALUES = 7,
    TRN_GL_SWITCHES = 19,
    TRN_GL_TARGETS = 8
};

typedef struct trn_gl_upload_state {
    bool begun, restore;
    GLint active_unit, textures[2], buffer, unpack[TRN_GL_UNPACK_VALUES];
} trn_gl_upload_state;

/* Gives tight, default unpacking, with a unit of terrain's active for 2D and array textures.
 * Once begun, beginning again does nothing; nor does ending before. */
void trn_gl_upload_begin(const trn_gl_context *gl, trn_gl_upload_state *state);
void trn_gl_upload_end(const trn_gl_context *gl, trn_gl_upload_state *state);

typedef struct trn_gl_bound_range {
    GLint buffer;
    GLint64 start, size;
} trn_gl_bound_range;

typedef struct trn_gl_draw_state {
    bool restore;
    GLint program, vertex_array, array_buffer, uniform_buffer, active_unit;
    /* Bindings are read when they are first changed. Each of these has a bit for those. */
    uint32_t changed_textures, changed_samplers, changed_blocks;
    GLint textures[TERRAIN_TEXTURE_SLOTS][2], samplers[TERRAIN_TEXTURE_SLOTS];
    trn_gl_bound_range blocks[TERRAIN_BLOCK_SLOTS];
    GLboolean switches[TRN_GL_SWITCHES];
    GLboolean blend[TRN_GL_TARGETS], colour_masks[TRN_GL_TARGETS][4];
    GLboolean depth_mask;
    GLint depth_function, cull_mode, front_face, polygon_modes[2], patch_vertices;
    bool wireframe; /* Terrain has turned it on. */
} trn_gl_draw_state;

/* Turns off whatever would spoil an opaque draw. */
void trn_gl_draw_begin(const trn_gl_context *gl, trn_gl_draw_state *state, bool restore);
void trn_gl_draw_end(const trn_gl_context *gl, const trn_gl_draw_state *state);

/* Between those two. */
void trn_gl_set_raster(const trn_gl_context *gl, trn_gl_draw_state *state,
                       const terrain_raster_state *raster);
void trn_gl_bind_texture(const GladGLContext *api, trn_gl_draw_state *state, GLuint slot,
                         const terrain_texture_binding *binding, GLuint sampler);
void trn_gl_bind_block(const GladGLContext *api, trn_gl_draw_state *state, GLuint slot,
                       GLuint buffer);

trn_gl_bound_range trn_gl_read_range(const GladGLContext *api, GLenum binding, GLenum start,
                                     GLenum size, GLuint index);
void trn_gl_bind_range(const GladGLContext *api, GLenum target, GLuint index,
                       trn_gl_bound_range range);

#endif
