/* Haze, output encoding, and shadow maps that the host draws. */
#include "render/rig/studio.h"

#include <math.h>
#include <stdlib.h>

enum {
    MIDDLE = STUDIO_PIXELS / 2
};

static const terrain_pass linear = {.size = sizeof linear, .linear_output = true};

static void haze_follows_its_formula(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 64, NULL, NULL, 0, NULL);
    rig_set(&self, "light.haze=0.4 light.sky_strength=1");
    uint8_t *encoded = studio_overhead(&self, 32, 32, 8), *picture = rig_picture(&self, &linear);
    TERRAIN_DECLARE(terrain_light, light);
    assert_true(terrain_look_get_light(self.renderer, &light, NULL));

    double depth = 0;
    for (int metre = 0; metre < 2000; ++metre)
        depth += light.haze_density * exp(-(metre + 0.5 - light.haze_base) / light.haze_thickness);
    const double by_channel[3] = {0.62, 0.9, 1.45};
    for (int c = 0; c < 3; ++c) {
        const double seen = light.haze_colour[c] * (1 - exp(-depth * by_channel[c]));
        assert_float_equal(studio_pixel(picture, MIDDLE, MIDDLE)[c], (float)(255 * seen), 1);
        assert_float_equal(studio_pixel(encoded, MIDDLE, MIDDLE)[c],
                           (float)(255 * (1.055 * pow(seen, 1 / 2.4) - 0.055)), 1);
    }
    free(encoded);
    free(picture);
    rig_close(&self);
}

/* A plateau 16 m high that ends at x = 16. */
static double plateau(double x)
{
    return x <= 16 ? 16 : 0;
}

/* The same camera, for a host whose space is placed otherwise. */
static GLuint draw_shadow_map(rig *self, const terrain_camera *sun, int32_t layer)
{
    GLuint texture = 0, framebuffer = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, sun->width, sun->height, 2, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0, layer);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glViewport(0, 0, sun->width, sun->height);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){sun->reversed_depth ? 0 : 1});
    terrain_error error;
    const terrain_pass pass = {
        .size = sizeof pass, .camera = sun, .depth_only = true, .two_sided = true};
    assert_ok(terrain_view_draw(self->view, &pass, &error), error);
    glDeleteFramebuffers(1, &framebuffer);
    return texture;
}

/* The sun is 30 degrees up in the west, so the shadow ends at x = 16 + 16 / tan 30 = 43.7. */
static void expect_shadow(rig *self, bool shadow)
{
    uint8_t *picture = rig_picture(self, NULL);
    for (int column = 0; column < STUDIO_PIXELS; ++column) {
        const double x = (column + 0.5) / 2;
        if (fabs(x - 16.5) > 3 && fabs(x - 43.7) > 1.5)
            assert_int_equal(*studio_pixel(picture, column, MIDDLE) < 80,
                             shadow && x > 16 && x < 43.7);
    }
    free(picture);
}

static void host_shadows_fall_in_any_space_and_depth_convention(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 64, plateau, NULL, 0, NULL);
    studio_paint(&self, 1, STUDIO_WHITE, 128);
    rig_set(
        &self,
        "light.sun_strength=1 light.sky_strength=0 light.sun_azimuth=270 light.sun_elevation=30");
    const double centre[3] = {32, 0, 32};
    for (int variant = 0; variant < 4; ++variant) {
        const bool placed = variant & 1, reversed = variant & 2;
        const terrain_placement placement = {
            .size = sizeof placement,
            .origin = {placed * 4e6, placed * -7e6, placed * 300.0},
            .z_up = placed};
        assert_true(terrain_renderer_place(self.renderer, &placement, NULL));
        self.camera = studio_in_host_space(studio_camera(centre, (const double[]){0, 1, 1e-6}, 64),
                                           &placement);
        terrain_camera sun = studio_in_host_space(
            studio_camera(centre, (const double[]){-sqrt(0.75), 0.5, 0}, 100), &placement);
        sun.width = sun.height = 1024;
        sun.reversed_depth = reversed;
        sun.projection[10] *= reversed ? -1 : 1;
        sun.projection[14] *= reversed ? -1 : 1;
        rig_settle(&self);

        const terrain_shadows shadows = {
            sizeof shadows, draw_shadow_map(&self, &sun, placed), 1, {&sun}, {placed}};
        assert_true(terrain_look_set_shadows(self.renderer, &shadows, NULL));
        expect_shadow(&self, true);

        /* The origin shifts, and the shadow maps are not drawn again. */
        const terrain_placement shifted = {sizeof shifted, {-5000, 70, 900}, !placed};
        assert_true(terrain_renderer_place(self.renderer, &shifted, NULL));
        self.camera =
            studio_in_host_space(studio_camera(centre, (const double[]){0, 1, 1e-6}, 64), &shifted);
        rig_settle(&self);
        expect_shadow(&self, true);
        assert_true(terrain_look_set_shadows(self.renderer, NULL, NULL));
        glDeleteTextures(1, &shadows.texture);
        expect_shadow(&self, false);
    }
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(haze_follows_its_formula),
        cmocka_unit_test(host_shadows_fall_in_any_space_and_depth_convention),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
