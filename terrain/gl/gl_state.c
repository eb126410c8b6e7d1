#include "gl/gl_state.h"

static const GLenum texture_targets[2] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY};
static const GLenum texture_bindings[2] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY};

/* OpenGL ES lacks the last. */
static const GLenum unpack_names[TRN_GL_UNPACK_VALUES] = {
    GL_UNPACK_ALIGNMENT,    GL_UNPACK_ROW_LENGTH,  GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
    GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};

void trn_gl_upload_begin(const trn_gl_context *gl, trn_gl_upload_state *state)
{
    if (state->begun)
        return;
    const GladGLContext *api = &gl->api;
    const bool restore = state->restore;
    state->begun = true;
    if (restore) {
        api->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_unit);
        api->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->buffer);
    }
    api->ActiveTexture(GL_TEXTURE0 + TERRAIN_FIRST_TEXTURE_UNIT);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (int target = 0; target < 2 && restore; target++)
        api->GetIntegerv(texture_bindings[target], &state->textures[target]);
    for (int i = 0; i < TRN_GL_UNPACK_VALUES - gl->es; i++) {
        if (restore)
            api->GetIntegerv(unpack_names[i], &state->unpack[i]);
        api->PixelStorei(unpack_names[i], unpack_names[i] == GL_UNPACK_ALIGNMENT);
    }
}

void trn_gl_upload_end(const trn_gl_context *gl, trn_gl_upload_state *state)
{
    const GladGLContext *api = &gl->api;
    if (state->begun && state->restore) {
        for (int i = 0; i < TRN_GL_UNPACK_VALUES - gl->es; i++)
            api->PixelStorei(unpack_names[i], state->unpack[i]);
        for (int target = 0; target < 2; target++)
            api->BindTexture(texture_targets[target], (GLuint)state->textures[target]);
        api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->buffer);
        api->ActiveTexture((GLenum)state->active_unit);
    }
    state->begun = false;
}

enum {
    RASTER_SWITCHES = 2, /* trn_gl_set_raster sets the first two, and the rest are turned off. */
    ES_SWITCHES = 4,
    CORE_SWITCHES = 16,
    /* Only a compatibility profile has these, so the loader lacks their names. */
    ALPHA_TEST = 0x0BC0,
    POLYGON_STIPPLE = 0x0B42,
    LINE_STIPPLE = 0x0B24
};

static const GLenum switch_names[TRN_GL_SWITCHES] = {
    GL_DEPTH_TEST,     GL_CULL_FACE,         GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_POLYGON_SMOOTH,     GL_LINE_SMOOTH,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1,    GL_CLIP_DISTANCE2,     GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5,    GL_CLIP_DISTANCE6,     GL_CLIP_DISTANCE7,
    ALPHA_TEST,        POLYGON_STIPPLE,      LINE_STIPPLE};

static int switch_count(const trn_gl_context *gl)
{
    return gl->es ? ES_SWITCHES : gl->compatibility ? TRN_GL_SWITCHES : CORE_SWITCHES;
}

static GLuint separate_targets(const trn_gl_context *gl)
{
    return (GLuint)(gl->separate_targets < TRN_GL_TARGETS ? gl->separate_targets : TRN_GL_TARGETS);
}

static void set_switch(const GladGLContext *api, GLenum name, bool on)
{
    (on ? api->Enable : api->Disable)(name);
}

static void save(const trn_gl_context *gl, trn_gl_draw_state *state)
{
    const GladGLContext *api = &gl->api;
    api->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    api->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    api->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &state->array_buffer);
    api->GetIntegerv(GL_UNIFORM_BUFFER_BINDING, &state->uniform_buffer);
    api->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_unit);
    for (int i = 0; i < switch_count(gl); i++)
        state->switches[i] = api->IsEnabled(switch_names[i]);
    state->blend[0] = api->IsEnabled(GL_BLEND);
    api->GetBooleanv(GL_COLOR_WRITEMASK, state->colour_masks[0]);
    for (GLuint target = 1; target < separate_targets(gl); target++) {
        state->blend[target] = api->IsEnabledi(GL_BLEND, target);
        api->GetBooleani_v(GL_COLOR_WRITEMASK, target, state->colour_masks[target]);
    }
    api->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    api->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    api->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_mode);
    api->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    if (gl->tells_polygon_mode)
        api->GetIntegerv(GL_POLYGON_MODE, state->polygon_modes);
    if (gl->tessellates)
        api->GetIntegerv(GL_PATCH_VERTICES, &state->patch_vertices);
}

/* A polygon mode that cannot be read could not be put back, and so is left alone. */
static bool sets_polygon_mode(const trn_gl_context *gl, const trn_gl_draw_state *state)
{
    return !gl->es && (gl->tells_polygon_mode || !state->restore || state->wireframe);
}

void trn_gl_draw_begin(const trn_gl_context *gl, trn_gl_draw_state *state, bool restore)
{
    const GladGLContext *api = &gl->api;
    *state = (trn_gl_draw_state){.restore = restore, .polygon_modes = {GL_FILL, GL_FILL}};
    if (restore)
        save(gl, state);
    for (int i = RASTER_SWITCHES; i < switch_count(gl); i++)
        if (!restore || state->switches[i])
            api->Disable(switch_names[i]);
}

void trn_gl_set_raster(const trn_gl_context *gl, trn_gl_draw_state *state,
                       const terrain_raster_state *raster)
{
    const GladGLContext *api = &gl->api;
    if (raster->depth == TERRAIN_DEPTH_WRITE)
        api->Enable(GL_DEPTH_TEST);
    if (raster->depth != TERRAIN_DEPTH_HOSTS) {
        api->DepthFunc(raster->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
        api->DepthMask(raster->depth == TERRAIN_DEPTH_WRITE);
    }
    const GLboolean colour = raster->colour != TERRAIN_COLOUR_NONE;
    api->ColorMask(colour, colour, colour, colour);
    if (raster->colour == TERRAIN_COLOUR_FIRST_TARGET)
        for (GLuint target = 1; target < separate_targets(gl); target++)
            api->ColorMaski(target, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    if (!raster->keeps_blending)
        api->Disable(GL_BLEND);
    set_switch(api, GL_CULL_FACE, !raster->two_sided);
    api->CullFace(GL_BACK);
    api->FrontFace(raster->clockwise ? GL_CW : GL_CCW);
    state->wireframe |= raster->wireframe;
    if (sets_polygon_mode(gl, state))
        api->PolygonMode(GL_FRONT_AND_BACK, raster->wireframe ? GL_LINE : GL_FILL);
}

static bool first_change(const trn_gl_draw_state *state, uint32_t *changed, GLuint bit)
{
    const bool first = state->restore && !(*changed >> bit & 1);
    *changed |= 1U << bit;
    return first;
}

void trn_gl_bind_texture(const GladGLContext *api, trn_gl_draw_state *state, GLuint slot,
                         const terrain_texture_binding *binding, GLuint sampler)
{
    const bool target = binding->is_array;
    api->ActiveTexture(GL_TEXTURE0 + TERRAIN_FIRST_TEXTURE_UNIT + slot);
    if (first_change(state, &state->changed_textures, 2 * slot + target))
        api->GetIntegerv(texture_bindings[target], &state->textures[slot][target]);
    if (first_change(state, &state->changed_samplers, slot))
        api->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[slot]);
    api->BindTexture(texture_targets[target], binding->texture);
    api->BindSampler(TERRAIN_FIRST_TEXTURE_UNIT + slot, sampler);
}

trn_gl_bound_range trn_gl_read_range(const GladGLContext *api, GLenum binding, GLenum start,
                                     GLenum size, GLuint index)
{
    trn_gl_bound_range range = {0};
    api->GetIntegeri_v(binding, index, &range.buffer);
    if (range.buffer) {
        api->GetInteger64i_v(start, index, &range.start);
        api->GetInteger64i_v(size, index, &range.size);
    }
    return range;
}

void trn_gl_bind_range(const GladGLContext *api, GLenum target, GLuint index,
                       trn_gl_bound_range range)
{
    if (range.size > 0)
        api->BindBufferRange(target, index, (GLuint)range.buffer, (GLintptr)range.start,
                             (GLsizeiptr)range.size);
    else
        api->BindBufferBase(target, index, (GLuint)range.buffer);
}

void trn_gl_bind_block(const GladGLContext *api, trn_gl_draw_state *state, GLuint slot,
                       GLuint buffer)
{
    const GLuint index = TERRAIN_FIRST_UNIFORM_BINDING + slot;
    if (first_change(state, &state->changed_blocks, slot))
        state->blocks[slot] = trn_gl_read_range(
            api, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE, index);
    api->BindBufferBase(GL_UNIFORM_BUFFER, index, buffer);
}

static void restore_bindings(const GladGLContext *api, const trn_gl_draw_state *state)
{
    for (GLuint slot = 0; slot < TERRAIN_TEXTURE_SLOTS; slot++) {
        if (!(state->changed_samplers >> slot & 1))
            continue;
        api->ActiveTexture(GL_TEXTURE0 + TERRAIN_FIRST_TEXTURE_UNIT + slot);
        api->BindSampler(TERRAIN_FIRST_TEXTURE_UNIT + slot, (GLuint)state->samplers[slot]);
        for (GLuint target = 0; target < 2; target++)
            if (state->changed_textures >> (2 * slot + target) & 1)
                api->BindTexture(texture_targets[target], (GLuint)state->textures[slot][target]);
    }
    api->ActiveTexture((GLenum)state->active_unit);
    for (GLuint slot = 0; slot < TERRAIN_BLOCK_SLOTS; slot++)
        if (state->changed_blocks >> slot & 1)
            trn_gl_bind_range(api, GL_UNIFORM_BUFFER, TERRAIN_FIRST_UNIFORM_BINDING + slot,
                              state->blocks[slot]);
    /* A program that the host deleted while it was in use is gone now. */
    const GLuint program = (GLuint)state->program;
    api->UseProgram(program && api->IsProgram(program) ? program : 0);
    api->BindVertexArray((GLuint)state->vertex_array);
    api->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    api->BindBuffer(GL_UNIFORM_BUFFER, (GLuint)state->uniform_buffer);
}

static void restore_outputs(const trn_gl_context *gl, const trn_gl_draw_state *state)
{
    const GladGLContext *api = &gl->api;
    const GLboolean *first = state->colour_masks[0];
    set_switch(api, GL_BLEND, state->blend[0]);
    api->ColorMask(first[0], first[1], first[2], first[3]);
    for (GLuint target = 1; target < separate_targets(gl); target++) {
        const GLboolean *mask = state->colour_masks[target];
        if (state->blend[target] != state->blend[0])
            (state->blend[target] ? api->Enablei : api->Disablei)(GL_BLEND, target);
        if (memcmp(mask, first, sizeof state->colour_masks[0]) != 0)
            api->ColorMaski(target, mask[0], mask[1], mask[2], mask[3]);
    }
    api->DepthMask(state->depth_mask);
    api->DepthFunc((GLenum)state->depth_function);
}

void trn_gl_draw_end(const trn_gl_context *gl, const trn_gl_draw_state *state)
{
    const GladGLContext *api = &gl->api;
    if (sets_polygon_mode(gl, state))
        api->PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
    if (gl->compatibility && state->polygon_modes[1] != state->polygon_modes[0])
        api->PolygonMode(GL_BACK, (GLenum)state->polygon_modes[1]);
    if (!state->restore) {
        /* Left as they are, these would spoil the host's next glClear, or our index buffer. */
        api->BindVertexArray(0);
        api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        api->DepthMask(GL_TRUE);
        return;
    }
    for (int i = 0; i < switch_count(gl); i++)
        if (i < RASTER_SWITCHES || state->switches[i])
            set_switch(api, switch_names[i], state->switches[i]);
    restore_outputs(gl, state);
    api->CullFace((GLenum)state->cull_mode);
    api->FrontFace((GLenum)state->front_face);
    if (gl->tessellates)
        api->PatchParameteri(GL_PATCH_VERTICES, state->patch_vertices);
    restore_bindings(api, state);
}
