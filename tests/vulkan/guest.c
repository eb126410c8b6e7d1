/* What terrain asks of the host's device: no submitting or waiting, nothing new in a steady frame,
 * and an error with no leak when memory runs out or the device is lost. */
#include "vulkan/showcase.h"

#include <math.h>

#include "support/faults.h"
#include "vulkan/driver_spy.h"

static showcase shown;
static test_faults faults;

static int open_showcase(void **state)
{
    (void)state;
    faults_init(&faults);
    spy = (driver_spy){.draws_nothing = true};
    showcase_open(&shown, &rig_vulkan,
                  SHOWCASE_NATURAL " look.texture_size=16 layer2.material=off layer3.material=off "
                                   "layer4.material=off layer5.material=off",
                  &faults.hooks);
    return 0;
}

static int close_showcase(void **state)
{
    (void)state;
    rig_close(&shown.rig);
    assert_true(faults_clean(&faults));
    assert_int_equal(spy.live_objects, 0);
    assert_int_equal(spy.offences, 0);
    return 0;
}

static bool start_spied_on(terrain_error *error)
{
    rig *self = &shown.rig;
    const terrain_vulkan_desc desc = {.world = self->world,
                                      .get_instance_proc_addr = spy_loader,
                                      .pipeline_cache = spy.cache,
                                      .allocator = spy.allocator};
    vk_offscreen_destroy(self->vulkan);
    if (!vk_offscreen_create(self->vulkan, &rig_vulkan_context, desc, &(vk_target_desc){0}, error))
        return false;
    self->renderer = self->vulkan->renderer;
    self->view = terrain_view_create(self->renderer, error);
    return self->view && showcase_furnish(&shown, error);
}

static bool draw_frame(uint32_t flags, terrain_error *error)
{
    vk_offscreen *host = shown.rig.vulkan;
    TERRAIN_DECLARE(terrain_view_stats, stats);
    return vk_offscreen_next_frame(host, error) && showcase_update(&shown, flags, error) &&
           vk_offscreen_clear(host, &shown.rig.camera, error) &&
           showcase_draw(&shown, NULL, error) &&
           terrain_view_get_stats(shown.rig.view, &stats, error);
}

/* Goes round three times, settling the first time, and counts what the last time allocates. */
static void go_round(bool walking, uint64_t *allocations, uint64_t *objects)
{
    terrain_error error;
    const double *at = shown.middle, eye[3] = {at[0], at[1] + 3, at[2]};
    for (int lap = 0; lap < 3; lap++) {
        *allocations = faults.allocations;
        *objects = spy.objects_made;
        for (int frame = 0; frame < 16; frame++) {
            const double angle = frame * 6.283185 / 16;
            const double ahead[3] = {at[0] + cos(angle), at[1] + 2.5, at[2] + sin(angle)};
            if (walking)
                showcase_look(&shown, angle);
            else
                rig_look(&shown.rig, eye, ahead, 60);
            assert_ok(draw_frame(lap ? 0 : TERRAIN_UPDATE_SETTLE, &error), error);
        }
    }
    *allocations = faults.allocations - *allocations;
    *objects = spy.objects_made - *objects;
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    terrain_error error;
    uint64_t allocations, objects;
    assert_ok(start_spied_on(&error) && showcase_plant_boxes(&shown, &error), error);
    go_round(false, &allocations, &objects);
    assert_int_equal(allocations, 0);
    assert_int_equal(objects, 0);
    /* The plants that a walker comes near have to be scattered, which takes RAM with any API. */
    go_round(true, &allocations, &objects);
    assert_int_equal(objects, 0);
    rig_set(&shown.rig, "plants.grow=off");
    go_round(true, &allocations, &objects);
    assert_int_equal(allocations, 0);
    assert_int_equal(objects, 0);
    assert_true(faults.allocations > 0 && spy.objects_made > 0);
}

static void pipelines_are_made_ahead_in_the_hosts_cache(void **state)
{
    (void)state;
    terrain_error error;
    const VkPipelineCacheCreateInfo empty = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    VkDevice device = rig_vulkan_context.device;
    assert_int_equal(vkCreatePipelineCache(device, &empty, NULL, &spy.cache), VK_SUCCESS);
    vk_offscreen *host = shown.rig.vulkan;
    spy.draws_nothing = false;
    /* From here no relief, mesh or plant is in view. */
    rig_look(&shown.rig, (const double[]){0, 9000, 0}, (const double[]){-9, 9001, 0}, 60);
    assert_ok(start_spied_on(&error) && showcase_plant_boxes(&shown, &error) &&
                  vk_offscreen_next_frame(host, &error) &&
                  showcase_update(&shown, TERRAIN_UPDATE_SETTLE, &error) &&
                  terrain_vulkan_draw_into(host->picture, VK_NULL_HANDLE, &error) &&
                  showcase_draw(&shown, NULL, &error),
              error);
    const uint64_t ahead = spy.pipelines_made;
    print_message("%d pipelines\n", (int)ahead);
    assert_true(ahead >= 5);

    assert_ok(terrain_write_samples(shown.rig.world, (terrain_rect){62, 45, 1, 1}, NULL,
                                    (const uint8_t[]){1}, &error),
              error);
    for (int frame = 0; frame < 4; frame++) {
        showcase_look(&shown, frame);
        assert_ok(draw_frame(TERRAIN_UPDATE_SETTLE, &error), error);
    }
    assert_int_equal(spy.pipelines_made, ahead);
    vk_offscreen_destroy(host);
    vkDestroyPipelineCache(device, spy.cache, NULL);
}

static void assert_updates_are_refused(void)
{
    terrain_error error;
    const terrain_plants_frame growth = {.size = sizeof growth};
    assert_false(terrain_view_update(shown.rig.view, &shown.rig.camera, 0, 0, NULL));
    assert_false(terrain_plants_update(shown.plants, shown.rig.view, &growth, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
}

/* An update after a pass would replace the tiles and plants that the pass has yet to read. */
static void updates_go_between_a_frames_start_and_its_first_pass(void **state)
{
    (void)state;
    terrain_error error;
    vk_offscreen *host = shown.rig.vulkan;
    assert_ok(start_spied_on(&error) && draw_frame(TERRAIN_UPDATE_SETTLE, &error), error);
    assert_updates_are_refused();
    assert_ok(showcase_draw(&shown, NULL, &error) && vk_offscreen_submit(host, &error), error);
    assert_updates_are_refused();
    /* A rehearsal records nothing. */
    assert_ok(vk_offscreen_next_frame(host, &error) &&
                  terrain_vulkan_draw_into(host->picture, VK_NULL_HANDLE, &error) &&
                  showcase_draw(&shown, NULL, &error) && showcase_update(&shown, 0, &error),
              error);
}

/* Whatever fails, the frame's commands are still submitted, for the validation layer to judge. */
static bool live_briefly(terrain_error *error)
{
    vk_offscreen *host = shown.rig.vulkan;
    bool ok = start_spied_on(error);
    for (int frame = 0; ok && frame < 3; frame++)
        ok = draw_frame(frame ? 0 : TERRAIN_UPDATE_SETTLE, error);
    /* Last, as a model is slow to take in. */
    ok = ok && showcase_plant_boxes(&shown, error) && draw_frame(TERRAIN_UPDATE_SETTLE, error) &&
         vk_offscreen_finish(host, error);
    vk_offscreen_submit(host, NULL);
    vk_offscreen_destroy(host);
    assert_int_equal(spy.live_objects, 0);
    assert_int_equal(rig_take_complaints(), 0);
    return ok;
}

static void fail_each_call(VkResult failure, bool for_good, terrain_code expected, int stride)
{
    terrain_error error;
    assert_ok(live_briefly(&error), error);
    const uint64_t blocks = faults.live_blocks;
    int turn = 0;
    do {
        spy = (driver_spy){.draws_nothing = true,
                           .failing_call = (uint64_t)(turn += stride),
                           .keeps_failing = for_good,
                           .failure = failure,
                           .offences = spy.offences};
        const bool ok = live_briefly(&error);
        if (ok ? for_good && spy.failed_calls > 0 : error.code != expected)
            fail_msg("Call %d failed, and gave: %s", turn, ok ? "no error" : error.message);
        assert_int_equal(faults.live_blocks, blocks);
    } while (spy.failed_calls > 0);
    print_message("%d calls\n", turn - stride);
    assert_true(turn > 50);
}

static void each_of_vulkans_allocations_fails_in_turn(void **state)
{
    (void)state;
    fail_each_call(VK_ERROR_OUT_OF_DEVICE_MEMORY, false, TERRAIN_ERROR_MEMORY, 1);
}

static void the_device_is_lost_at_any_call(void **state)
{
    (void)state;
    fail_each_call(VK_ERROR_DEVICE_LOST, true, TERRAIN_ERROR_GRAPHICS, rig_rounds(0) ? 1 : 5);
}

static void each_of_the_hosts_allocations_fails_in_turn(void **state)
{
    (void)state;
    terrain_error error;
    assert_ok(live_briefly(&error), error);
    int turn = 0;
    for (bool failed = true; failed;) {
        const uint64_t injected = faults.injected;
        faults.fail_allocation = faults.allocations + (uint64_t)(turn += rig_rounds(0) ? 1 : 5);
        const bool ok = live_briefly(&error);
        failed = faults.injected > injected;
        if (ok ? failed : error.code != TERRAIN_ERROR_MEMORY)
            fail_msg("Allocation %d failed, and gave: %s", turn, ok ? "no error" : error.message);
    }
    faults.fail_allocation = 0;
    print_message("%d allocations\n", turn);
    assert_true(turn > 50);
}

/* The other tests rely on the layer, so it must be seen to work. */
static void the_validation_layer_catches_a_misuse_and_a_hazard(void **state)
{
    (void)state;
    terrain_error error;
    vk_offscreen *host = shown.rig.vulkan;
    vk_mapped_buffer buffer;
    print_message("Three complaints are expected.\n");
    assert_ok(vk_mapped_buffer_create(&buffer, &rig_vulkan_context, 64,
                                      VK_BUFFER_USAGE_TRANSFER_DST_BIT, &error),
              error);
    vkCmdSetLineWidth(host->frame->draws, 7);
    assert_int_equal(rig_take_complaints(), 1);
    /* Two writes with no barrier between: in one command buffer, and then in both. */
    for (int apart = 0; apart < 2; apart++) {
        vkCmdFillBuffer(host->frame->uploads, buffer.handle, 0, 64, 1);
        vkCmdFillBuffer(apart ? host->frame->draws : host->frame->uploads, buffer.handle, 0, 64, 2);
        assert_ok(vk_offscreen_finish(host, &error), error);
        assert_int_equal(rig_take_complaints(), 1);
    }
    vk_mapped_buffer_destroy(&buffer, &rig_vulkan_context);
}

#define GUEST_TEST(name) cmocka_unit_test_setup_teardown(name, open_showcase, close_showcase)

int main(int count, char **arguments)
{
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    const struct CMUnitTest tests[] = {
        GUEST_TEST(the_validation_layer_catches_a_misuse_and_a_hazard),
        GUEST_TEST(a_steady_frame_allocates_nothing),
        GUEST_TEST(pipelines_are_made_ahead_in_the_hosts_cache),
        GUEST_TEST(updates_go_between_a_frames_start_and_its_first_pass),
        GUEST_TEST(each_of_vulkans_allocations_fails_in_turn),
        GUEST_TEST(the_device_is_lost_at_any_call),
        GUEST_TEST(each_of_the_hosts_allocations_fails_in_turn),
    };
    if (rig_start(&rig_vulkan) != 0)
        return 1;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + rig_stop(&rig_vulkan) != 0;
}
