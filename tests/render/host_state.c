/* Terrain draws the same whatever state the host has left, and leaves that state as it was. */
#include "render/rig/rig.h"

#include <stdlib.h>

/* Everything that a host could notice, read independently of the library's own list. */
typedef struct snapshot {
    GLint values[1024];
    int count;
} snapshot;

static void note(snapshot *state, const GLenum *names, size_t count)
{
    for (size_t i = 0; i < count; i++, state->count += 4)
        glGetIntegerv(names[i], &state->values[state->count]);
}

#define NOTE(state, ...)                                                                           \
    note(state, (const GLenum[]){__VA_ARGS__},                                                     \
         sizeof((const GLenum[]){__VA_ARGS__}) / sizeof(GLenum))

static bool has_indexed_outputs(void)
{
    return !gl_is_es() || gl_has_tessellation();
}

static snapshot take_snapshot(void)
{
    snapshot state = {0};
    NOTE(&state, GL_ACTIVE_TEXTURE, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
         GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
         GL_TRANSFORM_FEEDBACK_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING,
         GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_RENDERBUFFER_BINDING,
         GL_VIEWPORT, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
         GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES,
         GL_BLEND, GL_COLOR_WRITEMASK, GL_DEPTH_TEST, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK,
         GL_CULL_FACE, GL_CULL_FACE_MODE, GL_FRONT_FACE, GL_RASTERIZER_DISCARD,
         GL_SAMPLE_ALPHA_TO_COVERAGE, GL_POLYGON_OFFSET_FILL);
    if (!gl_is_es())
        NOTE(&state, GL_POLYGON_MODE, GL_PRIMITIVE_RESTART, GL_UNPACK_SWAP_BYTES, GL_COLOR_LOGIC_OP,
             GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE5);
    if (gl_has_tessellation())
        NOTE(&state, GL_PATCH_VERTICES);
    for (GLuint buffer = 0; buffer < 4 && has_indexed_outputs(); buffer++) {
        GLboolean mask[4];
        glGetBooleani_v(GL_COLOR_WRITEMASK, buffer, mask);
        state.values[state.count++] = glIsEnabledi(GL_BLEND, buffer) | mask[0] << 1 | mask[1] << 2;
    }
    for (GLenum unit = 0; unit < 16; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        NOTE(&state, GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING);
    }
    for (GLuint binding = 0; binding < 24; binding++) {
        GLint64 start, size;
        glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, binding, &state.values[state.count++]);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_START, binding, &start);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, binding, &size);
        state.values[state.count++] = (GLint)(start + size);
    }
    glActiveTexture((GLenum)state.values[0]);
    return state;
}

static void clutter_bindings(void)
{
    GLuint names[3];
    for (GLuint unit = 0; unit < 16; unit++) {
        glGenTextures(2, names);
        glGenSamplers(1, &names[2]);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, names[0]);
        glBindTexture(GL_TEXTURE_2D_ARRAY, names[1]);
        glSamplerParameteri(names[2], GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glBindSampler(unit, names[2]);
    }
    glActiveTexture(GL_TEXTURE7);
    glGenVertexArrays(1, names);
    glBindVertexArray(names[0]);
    glGenBuffers(1, names);
    glBindBuffer(GL_UNIFORM_BUFFER, names[0]);
    glBufferData(GL_UNIFORM_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    for (GLuint binding = 0; binding < 24; binding++)
        glBindBufferRange(GL_UNIFORM_BUFFER, binding, names[0], 256, 16 + 16 * binding);
    glGenBuffers(3, names);
    glBindBuffer(GL_ARRAY_BUFFER, names[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, names[1]);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, names[2]);
    glBufferData(GL_PIXEL_UNPACK_BUFFER, 16, NULL, GL_STATIC_DRAW);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 333);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 3);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 5);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 77);
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, 2);
}

static void clutter_switches(void)
{
    glEnable(GL_BLEND);
    glBlendFunc(GL_ZERO, GL_ONE);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glEnable(GL_CULL_FACE);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDisable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glEnable(GL_RASTERIZER_DISCARD);
    if (has_indexed_outputs()) {
        glDisablei(GL_BLEND, 1);
        glColorMaski(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    }
    if (gl_has_tessellation())
        glPatchParameteri(GL_PATCH_VERTICES, 16);
    if (gl_is_es())
        return;
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glEnable(GL_PRIMITIVE_RESTART);
    glEnable(GL_CLIP_DISTANCE5);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_NOOP);
}

static void assert_state_is(const snapshot *expected)
{
    const snapshot now = take_snapshot();
    for (int i = 0; i < expected->count; i++)
        if (now.values[i] != expected->values[i])
            fail_msg("Value %d is %d, and was %d.", i, now.values[i], expected->values[i]);
}

static void allow_clearing(void)
{
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glDisable(GL_RASTERIZER_DISCARD);
}

/* Makes a renderer and draws with it, all under the state that is there. */
static uint8_t *picture_of(rig *self, bool cluttered, bool restore)
{
    terrain_error error;
    allow_clearing();
    rig_clear(self);
    if (cluttered) {
        clutter_bindings();
        clutter_switches();
    }
    const snapshot before = take_snapshot();
    const terrain_renderer_desc desc = {.size = sizeof desc,
                                        .world = self->world,
                                        .get_proc_address = gl_context_loader,
                                        .skip_state_restore = !restore};
    terrain_renderer_destroy(self->renderer);
    assert_ok(self->renderer = terrain_renderer_create(&desc, &error), error);
    assert_ok(self->view = terrain_view_create(self->renderer, &error), error);
    rig_settle(self);
    assert_ok(terrain_view_draw(self->view, NULL, &error), error);
    assert_true(rig_capture(self, true)->count >= rig_stats(self).triangles);
    if (restore)
        assert_state_is(&before);

    uint8_t *pixels = malloc(4 * (size_t)self->camera.width * (size_t)self->camera.height);
    assert_non_null(pixels);
    assert_ok(gl_target_read(&self->target, pixels, &error), error);
    return pixels;
}

static void a_cluttered_context_changes_nothing_and_is_not_changed(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, (landform){LANDFORM_HOLES, 200, 200, .seed = 1},
                  "look.style=natural look.quality=low surface.detail_height=2 debug.wireframe=on");
    rig_look(&self, (const double[]){100, 900, 100}, (const double[]){900, 400, 900}, 60);
    static const char *const backends[] = {"auto", "vertex"};
    uint8_t *clean[2];
    for (int backend = 0; backend < 2; backend++) {
        rig_set(&self, "tessellation.backend=%s", backends[backend]);
        clean[backend] = picture_of(&self, false, true);
        assert_true(rig_coverage(&self, clean[backend]) > 0.3);
    }
    for (int round = 0; round < 3; round++) {
        rig_set(&self, "tessellation.backend=%s", backends[round & 1]);
        uint8_t *pixels = picture_of(&self, true, round < 2);
        assert_int_equal(rig_greatest_difference(&self, clean[round & 1], pixels), 0);
        free(pixels);
    }
    free(clean[0]);
    free(clean[1]);
    rig_close(&self);
}

/* What a pass would obey, and an update that fills the caches must not. */
static void clutter_outputs(bool on)
{
    static const GLenum switches[] = {GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_SAMPLE_COVERAGE};
    for (int i = 0; i < 3; i++)
        (on ? glEnable : glDisable)(switches[i]);
    glScissor(3, 4, 5, 6);
    glStencilFunc(GL_NEVER, 0, 0);
    if (gl_is_es() || !glClipControl)
        return;
    GLint origin;
    glGetIntegerv(GL_CLIP_ORIGIN, &origin);
    assert_int_equal(origin, on ? GL_LOWER_LEFT : GL_UPPER_LEFT);
    glClipControl(on ? GL_UPPER_LEFT : GL_LOWER_LEFT, on ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
}

static void the_caches_fill_alike_under_any_state(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, (landform){LANDFORM_HILLS, 100, 100, .seed = 1},
                  "look.style=natural look.quality=high surface.relief=1 look.texture_size=64 "
                  "tessellation.backend=vertex");
    const double y = rig_ground(&self, 300, 300) + 3;
    rig_look(&self, (const double[]){300, y, 300}, (const double[]){303, y - 2, 303}, 60);
    uint8_t *clean = picture_of(&self, false, true);
    assert_true(rig_coverage(&self, clean) > 0.3 && rig_stats(&self).cache_bytes > 0);

    rig_use_loader(&self, gl_context_loader);
    clutter_bindings();
    clutter_switches();
    clutter_outputs(true);
    const snapshot before = take_snapshot();
    rig_settle(&self);
    assert_state_is(&before);
    clutter_outputs(false);
    allow_clearing();
    uint8_t *pixels = rig_picture(&self, NULL);
    assert_int_equal(rig_greatest_difference(&self, clean, pixels), 0);
    free(pixels);
    free(clean);
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_cluttered_context_changes_nothing_and_is_not_changed,
                                        rig_setup, rig_teardown),
        cmocka_unit_test_setup_teardown(the_caches_fill_alike_under_any_state, rig_setup,
                                        rig_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
