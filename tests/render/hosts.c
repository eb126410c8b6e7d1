/* Hosts and drivers that differ from the usual: older profiles, refused queries, lost contexts. */
#include "render/rig/rig.h"

#include <stdlib.h>

/* From the compatibility profile, which the loader lacks. */
enum {
    ALPHA_TEST = 0x0BC0
};
typedef void(GLAD_API_PTR *alpha_func_fn)(GLenum function, GLfloat reference);

static gl_context *open_context(bool compatibility)
{
    terrain_error error;
    gl_context *context =
        gl_context_create(&(gl_context_desc){.compatibility = compatibility}, &error);
    assert_ok(context, error);
    return context;
}

static uint8_t *open_and_draw(rig *self)
{
    rig_open_land(self, (landform){LANDFORM_HILLS, 140, 140, 10, 10, 7}, "look.style=natural");
    rig_look(self, (const double[]){-100, 900, 40}, (const double[]){700, 500, 700}, 60);
    rig_settle(self);
    uint8_t *picture = rig_picture(self, NULL);
    assert_true(rig_coverage(self, picture) > 0.2);
    return picture;
}

static void assert_draws(rig *self, const uint8_t *expected)
{
    rig_settle(self);
    uint8_t *picture = rig_picture(self, NULL);
    assert_int_equal(rig_greatest_difference(self, expected, picture), 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    free(picture);
}

static void a_compatibility_profile_keeps_its_own_state(void **state)
{
    (void)state;
    gl_context *context = open_context(true);
    rig self;
    uint8_t *clean = open_and_draw(&self);
    ((alpha_func_fn)gl_context_loader("glAlphaFunc"))(GL_NEVER, 0);
    glEnable(ALPHA_TEST);
    glPolygonMode(GL_FRONT, GL_LINE);
    glPolygonMode(GL_BACK, GL_POINT);
    assert_draws(&self, clean);

    GLint modes[2];
    glGetIntegerv(GL_POLYGON_MODE, modes);
    assert_true(glIsEnabled(ALPHA_TEST) && modes[0] == GL_LINE && modes[1] == GL_POINT);
    free(clean);
    rig_close(&self);
    gl_context_destroy(context);
}

static void indexed_viewports_and_scissors_stay(void **state)
{
    (void)state;
    gl_context *context = open_context(false);
    if (!GLAD_GL_VERSION_4_1) {
        gl_context_destroy(context);
        skip();
    }
    rig self;
    free(open_and_draw(&self));
    const GLfloat boxes[2][4] = {{0.5F, 1, 300, 170}, {7, 9, 11, 13}};
    glViewportArrayv(0, 2, *boxes);
    glEnablei(GL_SCISSOR_TEST, 1);
    rig_use_loader(&self, gl_context_loader);
    rig_settle(&self);
    assert_true(rig_capture(&self, true)->count > 0);
    for (GLuint index = 0; index < 2; index++) {
        GLfloat box[4];
        glGetFloati_v(GL_VIEWPORT, index, box);
        assert_memory_equal(box, boxes[index], sizeof box);
        assert_int_equal(glIsEnabledi(GL_SCISSOR_TEST, index), index);
    }
    rig_close(&self);
    gl_context_destroy(context);
}

/* As older AMD drivers do in a core profile: it sets GL_INVALID_ENUM, and writes nothing. */
static void GLAD_API_PTR get_all_but_polygon_mode(GLenum name, GLint *values)
{
    glGetIntegerv(name == GL_POLYGON_MODE ? GL_NONE : name, values);
}

static terrain_gl_function refusing_loader(const char *name)
{
    return strcmp(name, "glGetIntegerv") ? gl_context_loader(name)
                                         : (terrain_gl_function)get_all_but_polygon_mode;
}

static void a_driver_may_refuse_to_tell_the_polygon_mode(void **state)
{
    (void)state;
    gl_context *context = open_context(false);
    rig self;
    uint8_t *clean = open_and_draw(&self);
    rig_use_loader(&self, refusing_loader);
    rig_set(&self, "debug.wireframe=on");
    rig_settle(&self);
    free(rig_picture(&self, NULL));
    rig_set(&self, "debug.wireframe=off");
    assert_draws(&self, clean);
    free(clean);
    rig_close(&self);
    gl_context_destroy(context);
}

static void drawing_recovers_from_a_lost_context(void **state)
{
    (void)state;
    gl_context *context = open_context(false);
    rig self;
    uint8_t *before = open_and_draw(&self);
    gl_target_destroy(&self.target);
    gl_context_destroy(context);

    /* The new context hands out the names that the old renderer still holds. */
    context = open_context(false);
    GLuint hosts[64];
    glGenTextures(64, hosts);
    for (int i = 0; i < 64; i++)
        glBindTexture(GL_TEXTURE_2D, hosts[i]);
    terrain_renderer_abandon(self.renderer);
    for (int i = 0; i < 64; i++)
        assert_true(glIsTexture(hosts[i]));

    self.renderer = NULL;
    self.target = (gl_target){0};
    rig_use_loader(&self, gl_context_loader);
    assert_draws(&self, before);
    free(before);
    rig_close(&self);
    gl_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compatibility_profile_keeps_its_own_state),
        cmocka_unit_test(indexed_viewports_and_scissors_stay),
        cmocka_unit_test(a_driver_may_refuse_to_tell_the_polygon_mode),
        cmocka_unit_test(drawing_recovers_from_a_lost_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
