/* Cascades that Vulkan draws, in each convention, cast the shadows that OpenGL's do. */
#include "vulkan/both_apis.h"

enum {
    CASCADES = 2,
    SIDE = 128
};

typedef struct sun_cameras {
    terrain_camera cameras[CASCADES];
    terrain_shadows shadows;
} sun_cameras;

/* They lie off the middle of the view, so that a map that is read upside down shows. */
static void face_away_from_sun(sun_cameras *self, const showcase *shown, bool zero_to_one,
                               bool reversed)
{
    TERRAIN_DECLARE(terrain_light, light);
    assert_true(terrain_look_get_light(shown->rig.renderer, &light, NULL));
    self->shadows = (terrain_shadows){.size = sizeof self->shadows, .count = CASCADES};
    const double depth = 400, near_z = reversed ? 1 : zero_to_one ? 0 : -1, far_z = !reversed;
    for (int i = 0; i < CASCADES; i++) {
        const double radius = i ? 60 : 5;
        double eye[3], target[3];
        for (int axis = 0; axis < 3; axis++) {
            target[axis] = shown->middle[axis] - 0.2 * radius;
            eye[axis] = target[axis] + depth / 2 * light.sun_direction[axis];
        }
        terrain_camera *camera = &self->cameras[i];
        *camera = (terrain_camera){.size = sizeof *camera,
                                   .width = SIDE,
                                   .height = SIDE,
                                   .zero_to_one_depth = zero_to_one,
                                   .reversed_depth = reversed};
        terrain_camera_look_at(camera, eye, target, NULL, 60, 1, 2);
        const double projection[16] = {
            1 / radius, [5] = 1 / radius, [10] = (near_z - far_z) / depth, [14] = near_z, 1};
        memcpy(camera->projection, projection, sizeof projection);
        self->shadows.cameras[i] = camera;
        self->shadows.layers[i] = CASCADES - 1 - i;
    }
}

static void draw_casters(showcase *shown, const terrain_camera *camera)
{
    terrain_error error;
    const terrain_pass pass = {
        .size = sizeof pass, .camera = camera, .depth_only = true, .two_sided = true};
    assert_ok(showcase_draw(shown, &pass, &error), error);
}

static uint8_t *shadowed_by_opengl(void)
{
    terrain_error error;
    sun_cameras sun;
    face_away_from_sun(&sun, &with_opengl, false, false);
    GLuint framebuffer;
    glGenTextures(1, &sun.shadows.texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, sun.shadows.texture);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, GL_DEPTH_COMPONENT32F, SIDE, SIDE, CASCADES);
    glGenFramebuffers(1, &framebuffer);
    showcase_settle(&with_opengl);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, SIDE, SIDE);
    for (int i = 0; i < CASCADES; i++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, sun.shadows.texture, 0,
                                  sun.shadows.layers[i]);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_casters(&with_opengl, &sun.cameras[i]);
    }
    assert_ok(terrain_look_set_shadows(with_opengl.rig.renderer, &sun.shadows, &error), error);
    uint8_t *picture = showcase_picture(&with_opengl, NULL);
    assert_true(terrain_look_set_shadows(with_opengl.rig.renderer, NULL, NULL));
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteTextures(1, &sun.shadows.texture);
    return picture;
}

static uint8_t *shadowed_by_vulkan(vk_target_desc desc, bool reversed)
{
    terrain_error error;
    rig *shown = &with_vulkan.rig;
    sun_cameras sun;
    face_away_from_sun(&sun, &with_vulkan, true, reversed);
    vk_target maps;
    desc.shadow_maps = CASCADES;
    assert_ok(vk_target_create(&maps, &rig_vulkan_context, &desc, &error) &&
                  vk_target_resize(&maps, SIDE, SIDE, &error),
              error);
    const terrain_vulkan_target_desc described = vk_target_describe(&maps);
    terrain_vulkan_target *target =
        terrain_vulkan_target_create(shown->renderer, &described, &error);
    assert_ok(target, error);

    showcase_settle(&with_vulkan);
    VkCommandBuffer draws = shown->vulkan->frame->draws;
    assert_ok(terrain_vulkan_draw_into(target, draws, &error), error);
    for (int i = 0; i < CASCADES; i++) {
        const uint32_t layer = (uint32_t)sun.shadows.layers[i];
        vk_target_begin(&maps, draws, layer, NULL, reversed ? 0 : 1);
        draw_casters(&with_vulkan, &sun.cameras[i]);
        vk_target_end(&maps, draws, layer);
    }
    const terrain_vulkan_shadow_maps images = {
        .size = sizeof images, .view = maps.depth.view, .flipped_viewport = desc.flipped_viewport};
    assert_ok(terrain_vulkan_set_shadows(shown->renderer, &sun.shadows, &images, &error), error);
    rig_clear(shown);
    assert_ok(showcase_draw(&with_vulkan, NULL, &error), error);
    uint8_t *picture = rig_read(shown);
    assert_true(terrain_vulkan_set_shadows(shown->renderer, NULL, NULL, NULL));
    terrain_vulkan_target_destroy(target);
    vk_target_destroy(&maps);
    return picture;
}

static void cascades_in_each_convention(void **state)
{
    (void)state;
    uint8_t *lit = showcase_picture(&with_opengl, NULL), *shadowed = shadowed_by_opengl();
    print_message("%.0f%% is in shadow\n", 100 * showcase_difference(lit, shadowed));
    assert_true(showcase_difference(lit, shadowed) > 0.03);
    assert_same_picture("cascades", shadowed, shadowed_by_vulkan((vk_target_desc){0}, false));
    const vk_target_desc modern = {.flipped_viewport = true,
                                   .dynamic_rendering = rig_vulkan_context.dynamic_rendering};
    assert_same_picture("flipped, reversed cascades", shadowed, shadowed_by_vulkan(modern, true));
    assert_same_picture("shadows turned off", lit, showcase_picture(&with_vulkan, NULL));
    free(lit);
    free(shadowed);
}

int test_shadows(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(cascades_in_each_convention, both_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
