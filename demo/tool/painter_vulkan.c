#include <stdlib.h>

#include "scene/scenery.h"
#include "system/fail.h"
#include "tool/painter.h"
#include "vulkan/host_offscreen.h"

typedef struct vulkan_painter {
    painter base;
    vk_context context;
    vk_offscreen offscreen;
    scenery shown;
} vulkan_painter;

static bool draw(painter *base, const scene_frame *frame, terrain_error *error)
{
    vulkan_painter *self = (vulkan_painter *)base;
    terrain_camera camera = {.size = sizeof camera, .zero_to_one_depth = true};
    const terrain_pass pass = {.size = sizeof pass, .no_cull = frame->no_cull};
    /* A capture may have used the frame that was left open, and must not count in this one. */
    const bool drawn = vk_offscreen_next_frame(&self->offscreen, error) &&
                       scenery_update(&self->shown, frame, &camera, error) &&
                       vk_offscreen_clear(&self->offscreen, &camera, error) &&
                       scenery_draw(&self->shown, &pass, error) &&
                       vk_offscreen_finish(&self->offscreen, error);
    base->gpu_ms = self->offscreen.frames.gpu_ms;
    return drawn;
}

static bool read_picture(painter *base, uint8_t *rgba, terrain_error *error)
{
    return vk_offscreen_read(&((vulkan_painter *)base)->offscreen, rgba, error);
}

static void destroy(painter *base)
{
    vulkan_painter *self = (vulkan_painter *)base;
    vk_offscreen_destroy(&self->offscreen);
    vk_context_destroy(&self->context);
    free(self);
}

static bool start(vulkan_painter *self, const painter_desc *desc, terrain_error *error)
{
    vk_offscreen *offscreen = &self->offscreen;
    return vk_context_create(&self->context, NULL, error) &&
           vk_offscreen_create(offscreen, &self->context,
                               (terrain_vulkan_desc){.world = desc->world}, &(vk_target_desc){0},
                               error) &&
           vk_target_resize(&offscreen->target, desc->width, desc->height, error) &&
           scenery_create(&self->shown, desc->world, offscreen->renderer, error) &&
           scenery_configure(&self->shown, desc->settings, error) &&
           terrain_look_prepare(offscreen->renderer, error);
}

painter *painter_create_vulkan(const painter_desc *desc, terrain_error *error)
{
    vulkan_painter *self = calloc(1, sizeof *self);
    if (!self) {
        demo_set_error(error, TERRAIN_ERROR_MEMORY, "There is no memory to draw with Vulkan.");
        return NULL;
    }
    if (!start(self, desc, error)) {
        destroy(&self->base);
        return NULL;
    }
    self->base = (painter){.draw = draw,
                           .read = read_picture,
                           .destroy = destroy,
                           .view = self->shown.view,
                           .plants = self->shown.plants,
                           .device_name = self->context.properties.deviceName};
    return &self->base;
}
