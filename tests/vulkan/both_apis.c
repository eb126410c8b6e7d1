#include "vulkan/both_apis.h"

showcase with_opengl, with_vulkan;

void both_set(const char *settings)
{
    rig_set(&with_opengl.rig, "%s", settings);
    rig_set(&with_vulkan.rig, "%s", settings);
}

void vulkan_retarget(vk_target_desc target)
{
    terrain_error error;
    assert_ok(vk_offscreen_retarget(with_vulkan.rig.vulkan, &target, &error), error);
}

int both_reset(void **state)
{
    (void)state;
    const vk_target_desc *target = &with_vulkan.rig.vulkan->target.desc;
    if (target->dynamic_rendering || target->flipped_viewport ||
        target->samples != VK_SAMPLE_COUNT_1_BIT)
        vulkan_retarget((vk_target_desc){0});
    both_set(SHOWCASE_NATURAL " tessellation.backend=auto debug.view=off debug.wireframe=off "
                              "tessellation.relief_pixels=4 plants.detail=2");
    with_vulkan.rig.camera.reversed_depth = false;
    showcase_look(&with_opengl, 0);
    showcase_look(&with_vulkan, 0);
    return 0;
}

int main(int count, char **arguments)
{
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    if (rig_start(&rig_opengl) != 0 || rig_start(&rig_vulkan) != 0)
        return 1;
    showcase_open(&with_opengl, &rig_opengl, "", NULL);
    showcase_open(&with_vulkan, &rig_vulkan, "", NULL);
    rig_use_vulkan(&with_vulkan.rig, &rig_vulkan_context,
                   (terrain_vulkan_desc){.frames_in_flight = FRAMES_IN_FLIGHT});
    assert_true(showcase_furnish(&with_vulkan, NULL) && showcase_plant_boxes(&with_vulkan, NULL));
    int failed = test_conventions();
    failed += test_shadows();
    failed += test_host_shading();
    failed += test_frames_in_flight();
    /* Last, as it leaves the worlds edited and the renderer gone. */
    failed += test_agreement();
    rig_close(&with_opengl.rig);
    rig_close(&with_vulkan.rig);
    return failed + rig_stop(&rig_opengl) + rig_stop(&rig_vulkan) != 0;
}
