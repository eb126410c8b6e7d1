/* The cached natural look stays true as the eye and the ground change, and a host's own shading
 * can rebuild it. */
#include "render/rig/studio.h"

#include <math.h>
#include <stdlib.h>

/* The mesh has full detail and never eases, so that pictures differ only if the caches do. */
static const char settings[] = "look.style=natural look.quality=high surface.relief=1 "
                               "tessellation.mode=uniform tessellation.morph=off "
                               "look.texture_size=64 look.climate=arid tessellation.backend=vertex";
static rig stage;
static GLuint shadow_map;

/* Squares of shadow over 30 m of the map's diagonal. There are always some, so that the tests share
 * their programs. */
static void cast_shadows_at(double place)
{
    const terrain_camera sun =
        studio_camera((const double[]){place, 500, place}, (const double[]){0, 1, 1e-6}, 30);
    const terrain_shadows shadows = {
        .size = sizeof shadows, .texture = shadow_map, .count = 1, .cameras = {&sun}};
    assert_true(terrain_look_set_shadows(stage.renderer, &shadows, NULL));
}

static int open_stage(void **state)
{
    if (rig_setup(state))
        return -1;
    rig_open_land(&stage, (landform){LANDFORM_HILLS, 100, 100, .seed = 8}, settings);
    stage.camera.width = stage.camera.height = STUDIO_PIXELS;
    float depths[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        depths[i] = (float)((i / 2 + i / 32) & 1);
    glGenTextures(1, &shadow_map);
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadow_map);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, 16, 16, 1, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths);
    cast_shadows_at(-500);
    return 0;
}

static int close_stage(void **state)
{
    rig_close(&stage);
    return rig_teardown(state);
}

static void stand_at(double x, double z)
{
    const double y = rig_ground(&stage, x, z) + 3;
    rig_look(&stage, (const double[]){x, y, z}, (const double[]){x + 4, y - 3, z + 3}, 60);
}

/* How far the picture is from that of a new view, whose caches are freshly filled. */
static double staleness(void)
{
    uint8_t *used = rig_picture(&stage, NULL);
    assert_true(rig_coverage(&stage, used) > 0.5 && rig_stats(&stage).cache_bytes > 0);
    terrain_view_destroy(stage.view);
    stage.view = terrain_view_create(stage.renderer, NULL);
    rig_settle(&stage);
    uint8_t *fresh = rig_picture(&stage, NULL);
    const double difference = rig_mean_difference(&stage, used, fresh);
    free(used);
    free(fresh);
    return difference;
}

static void a_moving_eye_sees_what_a_fresh_one_does(void **state)
{
    (void)state;
    static const double metres_a_frame[] = {0.025, -0.4, 5};
    double x = 700.3, z = 800.9;
    stand_at(x, z);
    rig_settle(&stage);
    for (int pace = 0; pace < 3; pace++) {
        for (int frame = 0; frame < 40; frame++) {
            stand_at(x += 0.8 * metres_a_frame[pace], z -= 0.6 * metres_a_frame[pace]);
            rig_step(&stage);
        }
        assert_true(staleness() < 0.05);
    }
}

static void an_edit_shows_in_the_next_frame(void **state)
{
    (void)state;
    stand_at(500, 500);
    rig_settle(&stage);
    uint8_t *before = rig_picture(&stage, NULL);
    float height;
    const terrain_rect sample = {51, 51, 1, 1};
    assert_true(terrain_read_samples(stage.world, sample, &height, NULL, NULL));
    height += 12;
    assert_true(terrain_write_samples(stage.world, sample, &height, NULL, NULL));
    rig_step(&stage);
    uint8_t *after = rig_picture(&stage, NULL);
    assert_true(rig_mean_difference(&stage, before, after) > 3);
    assert_true(staleness() < 0.05);
    free(before);
    free(after);
}

static void host_shading_can_rebuild_the_look(void **state)
{
    (void)state;
    static const char text[] =
        "layout(location = 0) out vec4 colour;\n"
        "void terrain_shade(TerrainSurface surface) {\n"
        "    vec3 lit = terrain_lit(terrain_material(surface), surface, terrain_shadow(surface));\n"
        "    colour = vec4(terrain_haze(lit, surface), 1.0);\n"
        "}\n";
    terrain_shading *shading = terrain_shading_create(stage.renderer, "whole", text, NULL);
    stand_at(500, 500);
    terrain_pass pass = {.size = sizeof pass, .linear_output = true};
    for (int cached = 0; cached < 2; cached++) {
        rig_set(&stage, "light.haze=10 light.sun_elevation=70 look.quality=%s",
                cached ? "high" : "low");
        rig_settle(&stage);
        cast_shadows_at(500);
        pass.shading = NULL;
        uint8_t *built_in = rig_picture(&stage, &pass);
        pass.shading = shading;
        uint8_t *own = rig_picture(&stage, &pass);
        assert_true(rig_greatest_difference(&stage, built_in, own) <= 1);
        cast_shadows_at(-500);
        uint8_t *unshadowed = rig_picture(&stage, &pass);
        assert_true(rig_mean_difference(&stage, own, unshadowed) > 3);
        free(built_in);
        free(own);
        free(unshadowed);
    }
    terrain_shading_destroy(shading);
}

static void the_host_colours_the_light_and_may_keep_its_blending(void **state)
{
    (void)state;
    static const char text[] = "layout(location = 0) out vec4 colour;\n"
                               "void terrain_shade(TerrainSurface surface) {\n"
                               "    colour = vec4(terrain_sun_colour().r, terrain_sky_colour().g, "
                               "terrain_sun_direction().y, 1.0);\n"
                               "}\n";
    terrain_pass pass = {.size = sizeof pass,
                         .shading = terrain_shading_create(stage.renderer, "light", text, NULL)};
    rig_set(
        &stage,
        "light.sun_colour=0.8,0,0 light.sky_colour=0,0.4,0 light.haze=0 light.sun_elevation=30");
    stand_at(500, 500);
    rig_settle(&stage);
    uint8_t *lit = rig_picture(&stage, NULL);
    const uint8_t *pixel = studio_pixel(lit, 64, 100);
    assert_true(pixel[0] > 10 && pixel[1] > 10 && pixel[2] == 0);
    free(lit);

    glEnable(GL_BLEND);
    glBlendColor(0.5f, 0.5f, 0.5f, 1);
    glBlendFunc(GL_CONSTANT_COLOR, GL_ZERO);
    for (int kept = 0; kept < 2; kept++) {
        pass.keep_blend_state = kept;
        uint8_t *picture = rig_picture(&stage, &pass);
        const float expected[3] = {0.8f, 0.4f, 0.5f};
        for (int c = 0; c < 3; c++)
            assert_float_equal(studio_pixel(picture, 64, 100)[c],
                               (kept ? 127.5f : 255) * expected[c], 1);
        free(picture);
    }
    glDisable(GL_BLEND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_eye_sees_what_a_fresh_one_does),
        cmocka_unit_test(an_edit_shows_in_the_next_frame),
        cmocka_unit_test(host_shading_can_rebuild_the_look),
        cmocka_unit_test(the_host_colours_the_light_and_may_keep_its_blending),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
