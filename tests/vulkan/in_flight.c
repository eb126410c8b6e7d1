/* A frame keeps what it was recorded with, whatever happens before the GPU gets to it. The GPU is
 * here as late as it may be: a frame is submitted only when its command buffers are needed again.
 */
#include "vulkan/both_apis.h"

enum {
    FRAMES = 5,
    VIEWS = 2,
    BYTES = 4 * SHOWCASE_WIDTH * SHOWCASE_HEIGHT
};

/* Each frame has an edit, two new cameras, and other things made or destroyed. */
static void advance(showcase *self, terrain_view *views[VIEWS], int frame)
{
    terrain_error error;
    /* The last one puts the ground back. */
    const terrain_rect sample = {60, 45, 1, 1};
    const float rise = frame == 0 ? 0 : frame < FRAMES - 1 ? 0.5f : -0.5f * (FRAMES - 2);
    float height;
    assert_ok(
        terrain_read_samples(self->rig.world, sample, &height, NULL, &error) &&
            terrain_write_samples(self->rig.world, sample, &(float){height + rise}, NULL, &error),
        error);
    if (frame == 0 || frame == 3) {
        terrain_view_destroy(views[1]);
        assert_ok(views[1] = terrain_view_create(self->rig.renderer, &error), error);
    }
    if (frame == 1) {
        terrain_mesh_destroy(self->boulder);
        terrain_plants_destroy(self->plants);
        assert_ok(showcase_furnish(self, &error) && showcase_plant_boxes(self, &error), error);
    }
    if (frame == 2 || frame == 4)
        rig_set(&self->rig, "look.texture_size=%d streaming.gpu_mb=%d", frame == 2 ? 16 : 32,
                frame == 2 ? 6 : 8);
    for (int view = 0; view < VIEWS; view++) {
        self->rig.view = views[view];
        showcase_look(self, 0.3 * frame + 3 * view);
        assert_ok(showcase_update(self, TERRAIN_UPDATE_SETTLE, &error), error);
    }
}

static void draw_view(showcase *self, terrain_view *view)
{
    terrain_error error;
    self->rig.view = view;
    rig_clear(&self->rig);
    assert_ok(showcase_draw(self, NULL, &error), error);
}

static void submit_late(vk_frames *frames, uint32_t slot)
{
    terrain_error error;
    const uint32_t current = frames->current;
    frames->current = slot;
    assert_ok(vk_frames_submit(frames, VK_NULL_HANDLE, VK_NULL_HANDLE, &error), error);
    frames->current = current;
}

/* Leaves the frame ended, and not submitted. */
static void record_frame(terrain_view *views[VIEWS], int frame, vk_mapped_buffer copies[VIEWS])
{
    terrain_error error;
    vk_offscreen *host = with_vulkan.rig.vulkan;
    assert_ok(vk_offscreen_next_frame(host, &error), error);
    advance(&with_vulkan, views, frame);
    for (int view = 0; view < VIEWS; view++) {
        assert_ok(vk_mapped_buffer_create(&copies[view], &rig_vulkan_context, BYTES,
                                          VK_BUFFER_USAGE_TRANSFER_DST_BIT, &error),
                  error);
        draw_view(&with_vulkan, views[view]);
        vk_target_end(&host->target, host->frame->draws, 0);
        vk_target_copy(&host->target, host->frame->draws, copies[view].handle);
        host->in_render_pass = false;
    }
    assert_ok(terrain_vulkan_end_frame(host->renderer, &error), error);
    host->frame = NULL;
}

static void three_frames_of_two_views(void **state)
{
    (void)state;
    terrain_error error;
    vk_offscreen *host = with_vulkan.rig.vulkan;
    both_set("tessellation.relief_pixels=16 plants.detail=0.5");
    terrain_view *views[VIEWS] = {with_vulkan.rig.view};
    vk_mapped_buffer copies[FRAMES][VIEWS];
    uint32_t slots[FRAMES];
    for (int frame = 0; frame < FRAMES + FRAMES_IN_FLIGHT; frame++) {
        if (frame >= FRAMES_IN_FLIGHT)
            submit_late(&host->frames, slots[frame - FRAMES_IN_FLIGHT]);
        if (frame < FRAMES) {
            record_frame(views, frame, copies[frame]);
            slots[frame] = host->frames.current;
        }
    }
    assert_ok(vk_offscreen_finish(host, &error), error);
    assert_true(rig_stats(&with_vulkan.rig).gpu_ms > 0);

    views[0] = with_opengl.rig.view;
    views[1] = NULL;
    for (int frame = 0; frame < FRAMES; frame++) {
        advance(&with_opengl, views, frame);
        for (int view = 0; view < VIEWS; view++) {
            draw_view(&with_opengl, views[view]);
            uint8_t *expected = rig_read(&with_opengl.rig), *late = malloc(BYTES);
            assert_non_null(late);
            memcpy(late, copies[frame][view].bytes, BYTES);
            vk_mapped_buffer_destroy(&copies[frame][view], &rig_vulkan_context);
            showcase_turn_over(late);
            assert_same_picture("a frame that was submitted late", expected, late);
            free(expected);
        }
    }
}

int test_frames_in_flight(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(three_frames_of_two_views, both_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
