/* However the host sets up its depth, its viewport and its render pass, the picture is the same. */
#include "vulkan/both_apis.h"

static void reversed_depth(void **state)
{
    (void)state;
    uint8_t *expected = showcase_picture(&with_opengl, NULL);
    assert_same_picture("depth from 0 to 1", expected, showcase_picture(&with_vulkan, NULL));
    with_vulkan.rig.camera.reversed_depth = true;
    showcase_look(&with_vulkan, 0);
    assert_same_picture("reversed depth", expected, showcase_picture(&with_vulkan, NULL));
    free(expected);
}

static void depth_from_minus_one_is_refused(void **state)
{
    (void)state;
    terrain_error error;
    showcase_settle(&with_vulkan);
    rig_clear(&with_vulkan.rig);
    const terrain_pass pass = {.size = sizeof pass, .camera = &with_opengl.rig.camera};
    assert_false(terrain_view_draw(with_vulkan.rig.view, &pass, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "zero_to_one_depth"));
}

/* A GPU may take its derivatives along one row of a quad, which is now the other one. */
static void turning_the_picture_over(void **state)
{
    (void)state;
    uint8_t *expected = showcase_picture(&with_opengl, NULL);
    with_vulkan.rig.camera.projection[5] *= -1;
    uint8_t *picture = showcase_picture(&with_vulkan, NULL);
    showcase_turn_over(picture);
    assert_like_picture("a projection that turns y over", expected, picture, 0.03);

    showcase_look(&with_vulkan, 0);
    vulkan_retarget((vk_target_desc){.flipped_viewport = true});
    assert_like_picture("a flipped viewport", expected, showcase_picture(&with_vulkan, NULL), 0.03);
    free(expected);
}

static void multisampling_in_a_render_pass_and_in_dynamic_rendering(void **state)
{
    (void)state;
    terrain_error error;
    both_set("look.style=plain surface.relief=0");
    uint8_t *jagged = showcase_picture(&with_opengl, NULL);
    gl_target *target = &with_opengl.rig.target;
    const gl_target_desc four = {.width = SHOWCASE_WIDTH, .height = SHOWCASE_HEIGHT, .samples = 4};
    gl_target_destroy(target);
    assert_ok(gl_target_create(target, &four, &error), error);
    uint8_t *smooth = showcase_picture(&with_opengl, NULL);
    gl_target_destroy(target);
    assert_true(showcase_difference(jagged, smooth) > 0.006);

    vulkan_retarget((vk_target_desc){.samples = VK_SAMPLE_COUNT_4_BIT});
    assert_same_picture("4 samples", smooth, showcase_picture(&with_vulkan, NULL));
    if (rig_vulkan_context.dynamic_rendering) {
        vulkan_retarget(
            (vk_target_desc){.samples = VK_SAMPLE_COUNT_4_BIT, .dynamic_rendering = true});
        assert_same_picture("dynamic rendering", smooth, showcase_picture(&with_vulkan, NULL));
    }
    free(jagged);
    free(smooth);
}

static void a_depth_pass_then_shading_at_equal_depth(void **state)
{
    (void)state;
    terrain_error error;
    rig *shown = &with_vulkan.rig;
    const terrain_pass depth = {.size = sizeof depth, .depth_only = true};
    const terrain_pass equal = {.size = sizeof equal, .keep_depth_state = true};
    for (int alone = 0; alone < 2; alone++) {
        uint8_t *picture = showcase_picture(&with_vulkan, alone ? &equal : &depth);
        assert_true(rig_coverage(shown, picture) == 0);
        free(picture);
    }
    uint8_t *expected = showcase_picture(&with_vulkan, NULL);
    rig_clear(shown);
    assert_ok(showcase_draw(&with_vulkan, &depth, &error) &&
                  showcase_draw(&with_vulkan, &equal, &error),
              error);
    assert_same_picture("equal depth", expected, rig_read(shown));
    free(expected);
}

/* The ground is drawn alone, after its depth, so each pixel is added to once. */
static void the_hosts_blending_adds_a_second_pass(void **state)
{
    (void)state;
    terrain_error error;
    rig *shown = &with_vulkan.rig;
    both_set("look.style=plain surface.relief=0");
    terrain_vulkan_target_desc desc = vk_target_describe(&shown->vulkan->target);
    desc.blending =
        &(VkPipelineColorBlendAttachmentState){.blendEnable = VK_TRUE,
                                               .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                               .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                               .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE};
    desc.depth_stencil = &(VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_EQUAL};
    terrain_vulkan_target *adding = terrain_vulkan_target_create(shown->renderer, &desc, &error);
    assert_ok(adding, error);
    rig_settle(shown);
    uint8_t *expected = rig_picture(shown, NULL);
    for (int i = 0; i < 4 * SHOWCASE_WIDTH * SHOWCASE_HEIGHT; i++)
        expected[i] = (uint8_t)(expected[i] > 127 ? 255 : 2 * expected[i]);

    const terrain_pass again = {
        .size = sizeof again, .keep_depth_state = true, .keep_blend_state = true};
    rig_clear(shown);
    assert_ok(terrain_view_draw(shown->view, NULL, &error) &&
                  terrain_vulkan_draw_into(adding, shown->vulkan->frame->draws, &error) &&
                  terrain_view_draw(shown->view, &again, &error),
              error);
    terrain_vulkan_target_destroy(adding);
    assert_same_picture("twice the light", expected, rig_read(shown));
    free(expected);
}

int test_conventions(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(reversed_depth, both_reset),
        cmocka_unit_test_setup(depth_from_minus_one_is_refused, both_reset),
        cmocka_unit_test_setup(a_depth_pass_then_shading_at_equal_depth, both_reset),
        cmocka_unit_test_setup(the_hosts_blending_adds_a_second_pass, both_reset),
        cmocka_unit_test_setup(turning_the_picture_over, both_reset),
        cmocka_unit_test_setup(multisampling_in_a_render_pass_and_in_dynamic_rendering, both_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
