#include "render/rig/rig_vulkan.h"

#include <stdlib.h>

#include "render/rig/rig_api.h"
#include "support/process.h"

vk_context rig_vulkan_context;

bool rig_start_vulkan(vk_context *context, bool least, terrain_error *error)
{
    /* Older layers otherwise look for hazards only within a command buffer, and so miss those
     * between uploads and draws, and between frames. */
    process_set_variable("VK_LAYER_ENABLES",
                         "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT");
    const vk_context_desc desc = {.report = rig_note_complaint, .least = least};
    return vk_context_create(context, &desc, error);
}

static bool start(terrain_error *error)
{
    if (!rig_start_vulkan(&rig_vulkan_context, false, error))
        return false;
    print_message("%s, Vulkan\n", rig_vulkan_context.properties.deviceName);
    return true;
}

static void stop(void)
{
    vk_context_destroy(&rig_vulkan_context);
}

static void next_frame(rig *self)
{
    terrain_error error;
    assert_ok(vk_offscreen_next_frame(self->vulkan, &error), error);
}

void rig_use_vulkan(rig *self, const vk_context *context, terrain_vulkan_desc renderer)
{
    terrain_error error;
    renderer.world = self->world;
    vk_offscreen_destroy(self->vulkan);
    assert_ok(vk_offscreen_create(self->vulkan, context, renderer, &(vk_target_desc){0}, &error),
              error);
    self->renderer = self->vulkan->renderer;
    assert_ok(self->view = terrain_view_create(self->renderer, &error), error);
    next_frame(self);
}

static void open_renderer(rig *self)
{
    self->camera.zero_to_one_depth = true;
    self->vulkan = calloc(1, sizeof *self->vulkan);
    assert_non_null(self->vulkan);
    rig_use_vulkan(self, &rig_vulkan_context, (terrain_vulkan_desc){0});
}

static void close_renderer(rig *self)
{
    vk_offscreen_destroy(self->vulkan);
    free(self->vulkan);
}

static void clear(rig *self)
{
    terrain_error error;
    assert_ok(vk_offscreen_clear(self->vulkan, &self->camera, &error), error);
}

/* The target was made so. */
static void keep_equal_depth(rig *self)
{
    (void)self;
}

static bool read_picture(rig *self, uint8_t *rgba, terrain_error *error)
{
    return vk_offscreen_read(self->vulkan, rgba, error);
}

const rig_api rig_vulkan = {start,      stop,  open_renderer,    close_renderer,
                            next_frame, clear, keep_equal_depth, read_picture};
