/* Vulkan draws what OpenGL draws. */
#include "vulkan/both_apis.h"

/* OpenGL's last picture. */
static uint8_t *last;

/* Each step must change the picture, or agreeing on it would prove nothing. */
static void assert_both_show(const char *what, double least_change)
{
    uint8_t *expected = showcase_picture(&with_opengl, NULL);
    assert_true(rig_coverage(&with_opengl.rig, expected) > 0.4);
    if (last && showcase_difference(last, expected) < least_change)
        fail_msg("This changes too little: %s", what);
    free(last);
    last = expected;
    assert_same_picture(what, expected, showcase_picture(&with_vulkan, NULL));
    const terrain_view_stats a = rig_stats(&with_opengl.rig), b = rig_stats(&with_vulkan.rig);
    assert_int_equal(a.backend, b.backend);
    assert_int_equal(a.triangles, b.triangles);
}

static void assert_both_take(const char *settings)
{
    both_set(settings);
    assert_both_show(settings, 0.02);
}

static int forget_last(void **state)
{
    (void)state;
    free(last);
    last = NULL;
    return 0;
}

static void styles_relief_meshes_and_plants(void **state)
{
    (void)state;
    terrain_mesh *boulders[2] = {with_opengl.boulder, with_vulkan.boulder};
    with_opengl.boulder = with_vulkan.boulder = NULL;
    assert_both_take("look.style=plain surface.relief=0 plants.grow=off");
    with_opengl.boulder = boulders[0];
    with_vulkan.boulder = boulders[1];
    assert_both_show("a skinned, displaced mesh", 0.01);
    assert_both_take("look.style=height_tint");
    assert_both_take("look.style=natural");
    assert_both_take("surface.relief=1");
    assert_both_take("plants.grow=on");
    TERRAIN_DECLARE(terrain_plants_stats, plants);
    assert_true(terrain_plants_get_stats(with_vulkan.plants, &plants, NULL));
    assert_true(plants.models > 0);
    assert_true(plants.impostors > 0 && plants.blades > 0);
    both_set("tessellation.backend=vertex");
    assert_both_show("the vertex-only path", 0.001);
    assert_int_equal(rig_stats(&with_vulkan.rig).backend, TERRAIN_BACKEND_VERTEX);
}

static void debug_views(void **state)
{
    (void)state;
    assert_both_take("look.style=plain surface.relief=0 plants.grow=off debug.view=level");
    assert_both_take("debug.view=factor");
    assert_both_take("debug.view=residency");
    assert_both_take("debug.view=normals");
    assert_both_take("debug.view=triangle_size");
    assert_both_take("debug.view=contours debug.contour_interval=1");
    assert_both_take("debug.view=off");
    /* The APIs have different rules for the pixels of a line. */
    both_set("debug.wireframe=on");
    uint8_t *wired = showcase_picture(&with_opengl, NULL);
    assert_true(showcase_difference(last, wired) > 0.1);
    assert_like_picture("the wireframe", wired, showcase_picture(&with_vulkan, NULL), 0.04);
    free(wired);
}

static void dab_both(terrain_brush brush, double east, double south)
{
    terrain_error error;
    const double x = with_opengl.middle[0] + east, z = with_opengl.middle[2] + south;
    brush.size = sizeof brush;
    assert_ok(terrain_dab(with_opengl.rig.world, &brush, x, z, &error) &&
                  terrain_dab(with_vulkan.rig.world, &brush, x, z, &error),
              error);
}

static void edits_and_holes(void **state)
{
    (void)state;
    assert_both_take("plants.grow=off");
    dab_both((terrain_brush){.kind = TERRAIN_BRUSH_RAISE, .radius = 3, .falloff = 1, .strength = 2},
             0, 3);
    assert_both_show("a mound", 0.02);
    dab_both((terrain_brush){.kind = TERRAIN_BRUSH_PAINT, .radius = 2, .strength = 1, .layer = 2},
             -3, -1);
    assert_both_show("paint", 0.02);
    dab_both((terrain_brush){.kind = TERRAIN_BRUSH_HOLE, .radius = 1, .strength = 1}, -3, 1);
    assert_both_show("a hole", 0.01);
}

/* It has no tessellation, no lines for polygons and no anisotropy. */
static void a_device_with_no_optional_feature(void **state)
{
    (void)state;
    terrain_error error;
    vk_context least;
    assert_ok(rig_start_vulkan(&least, true, &error), error);
    rig_use_vulkan(&with_vulkan.rig, &least, (terrain_vulkan_desc){0});
    assert_ok(showcase_furnish(&with_vulkan, &error) && showcase_plant_boxes(&with_vulkan, &error),
              error);
    rig_set(&with_opengl.rig, "tessellation.backend=vertex look.anisotropy=1");
    assert_both_show("Vulkan 1.1 alone", 0);
    both_set("look.style=plain surface.relief=0 debug.wireframe=on");
    free(showcase_picture(&with_vulkan, NULL));

    assert_false(captured_take(&with_vulkan.rig.mesh, with_vulkan.rig.view, NULL, &error));
    assert_non_null(strstr(error.message, "run_uploads"));
    vk_offscreen_destroy(with_vulkan.rig.vulkan);
    vk_context_destroy(&least);
}

int test_agreement(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(styles_relief_meshes_and_plants, both_reset, forget_last),
        cmocka_unit_test_setup_teardown(debug_views, both_reset, forget_last),
        cmocka_unit_test_setup_teardown(edits_and_holes, both_reset, forget_last),
        cmocka_unit_test_setup_teardown(a_device_with_no_optional_feature, both_reset, forget_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
