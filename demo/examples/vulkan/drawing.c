#include "drawing.h"

#include <math.h>

#include "ring_shading.h"

enum {
    FRAMES_IN_FLIGHT = 2,
    CASCADES = 3,
    SHADOW_SIDE = 1024
};

static bool make_target(drawing *self, vk_target *images, vk_target_desc desc,
                        terrain_vulkan_target **target, terrain_error *error)
{
    if (!vk_target_create(images, self->context, &desc, error))
        return false;
    TERRAIN_DECLARE(terrain_vulkan_target_desc, pass);
    pass.render_pass = images->render_pass;
    pass.colour_count = desc.shadow_maps ? 0 : 1;
    pass.flipped_viewport = desc.flipped_viewport;
    *target = terrain_vulkan_target_create(self->renderer, &pass, error);
    return *target != NULL;
}

bool drawing_create(drawing *self, const vk_context *context, terrain_world *world,
                    terrain_error *error)
{
    TERRAIN_DECLARE(terrain_vulkan_desc, desc);
    desc.world = world;
    desc.get_instance_proc_addr = vkGetInstanceProcAddr;
    desc.instance = context->instance;
    desc.physical_device = context->physical_device;
    desc.device = context->device;
    desc.queue_family = context->queue_family;
    desc.features = &context->features;
    desc.frames_in_flight = FRAMES_IN_FLIGHT;
    *self = (drawing){.context = context, .renderer = terrain_vulkan_renderer_create(&desc, error)};
    if (!self->renderer)
        return false;

    TERRAIN_DECLARE(terrain_vulkan_shading_desc, shading);
    shading.code = &ring_shading;
    shading.push_constant_bytes = sizeof self->ring;
    self->shading = terrain_vulkan_shading_create(self->renderer, &shading, error);
    self->view = self->shading ? terrain_view_create(self->renderer, error) : NULL;
    self->plants = self->view ? terrain_plants_create(self->renderer, error) : NULL;

    const vk_target_desc picture = {.colour_format = VK_FORMAT_R8G8B8A8_SRGB,
                                    .flipped_viewport = true};
    const vk_target_desc shadow_maps = {.shadow_maps = CASCADES};
    return self->plants && terrain_look_prepare(self->renderer, error) &&
           make_target(self, &self->picture, picture, &self->picture_target, error) &&
           make_target(self, &self->shadow_maps, shadow_maps, &self->shadow_target, error) &&
           vk_target_resize(&self->shadow_maps, SHADOW_SIDE, SHADOW_SIDE, error) &&
           vk_frames_create(&self->frames, context, FRAMES_IN_FLIGHT, error) &&
           swapchain_create(&self->window, context, error);
}

void drawing_destroy(drawing *self)
{
    if (!self->context)
        return;
    vkDeviceWaitIdle(self->context->device);
    terrain_renderer_destroy(self->renderer);
    swapchain_destroy(&self->window);
    vk_frames_destroy(&self->frames);
    vk_target_destroy(&self->picture);
    vk_target_destroy(&self->shadow_maps);
}

/* Terrain's targets hold no images, so they are not told. */
static bool fit_window(drawing *self, int32_t width, int32_t height, terrain_error *error)
{
    if (!self->window.stale && width == self->picture.width && height == self->picture.height)
        return true;
    return vk_succeeded(vkDeviceWaitIdle(self->context->device), "finish its frames", error) &&
           swapchain_resize(&self->window, width, height, error) &&
           vk_target_resize(&self->picture, width, height, error);
}

static bool draw_land(drawing *self, const terrain_pass *pass, terrain_error *error)
{
    return terrain_plants_draw(self->plants, self->view, pass, error) &&
           terrain_view_draw(self->view, pass, error);
}

/* An orthographic camera that looks from the sun at `radius` metres round the eye. */
static terrain_camera sun_camera(const terrain_light *light, const double eye[3], double radius)
{
    const double depth = 4000, texel = 2 * radius / SHADOW_SIDE;
    double sun[3];
    for (int axis = 0; axis < 3; axis++)
        sun[axis] = eye[axis] + depth / 2 * light->sun_direction[axis];
    TERRAIN_DECLARE(terrain_camera, camera);
    camera.width = camera.height = SHADOW_SIDE;
    camera.zero_to_one_depth = true;
    terrain_camera_look_at(&camera, sun, eye, NULL, 60, 1, depth);
    const double projection[16] = {1 / radius, [5] = 1 / radius, [10] = -1 / depth, [15] = 1};
    memcpy(camera.projection, projection, sizeof projection);
    /* It moves by whole texels, or the shadows' edges would crawl. */
    camera.view[12] = texel * round(camera.view[12] / texel);
    camera.view[13] = texel * round(camera.view[13] / texel);
    return camera;
}

static bool draw_shadows(drawing *self, const sight *seen, const terrain_light *light,
                         terrain_error *error)
{
    static const double radii[CASCADES] = {25, 150, 1200};
    terrain_camera cameras[CASCADES];
    TERRAIN_DECLARE(terrain_shadows, shadows);
    shadows.count = CASCADES;
    bool drawn = terrain_vulkan_draw_into(self->shadow_target, self->draws, error);
    for (uint32_t i = 0; drawn && i < CASCADES; i++) {
        cameras[i] = sun_camera(light, seen->eye, radii[i]);
        shadows.cameras[i] = &cameras[i];
        TERRAIN_DECLARE(terrain_pass, pass);
        pass.camera = &cameras[i];
        pass.depth_only = pass.two_sided = true;
        pass.least_relief_segment = 4 * radii[i] / SHADOW_SIDE;
        vk_target_begin(&self->shadow_maps, self->draws, i, NULL, 1);
        drawn = draw_land(self, &pass, error);
        vk_target_end(&self->shadow_maps, self->draws, i);
    }
    TERRAIN_DECLARE(terrain_vulkan_shadow_maps, maps);
    maps.view = self->shadow_maps.depth.view;
    return drawn && terrain_vulkan_set_shadows(self->renderer, &shadows, &maps, error);
}

static void push_ring(void *user, uint32_t program)
{
    (void)program;
    const drawing *self = user;
    vkCmdPushConstants(self->draws, terrain_vulkan_shading_layout(self->renderer, self->shading),
                       VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof self->ring, self->ring);
}

static bool draw_picture(drawing *self, const sight *seen, const terrain_light *light,
                         terrain_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        self->ring[axis] = (float)(seen->ring[axis] - seen->eye[axis]);
    self->ring[3] = (float)seen->ring_radius;
    TERRAIN_DECLARE(terrain_pass, pass);
    pass.shading = self->shading;
    pass.set_uniforms = push_ring;
    pass.user = self;
    const float sky[4] = {light->haze_colour[0], light->haze_colour[1], light->haze_colour[2], 1};
    vk_target_begin(&self->picture, self->draws, 0, sky, 0);
    const bool drawn = terrain_vulkan_draw_into(self->picture_target, self->draws, error) &&
                       draw_land(self, &pass, error);
    vk_target_end(&self->picture, self->draws, 0);
    return drawn;
}

bool drawing_frame(drawing *self, const sight *seen, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_camera, camera);
    camera.width = seen->width;
    camera.height = seen->height;
    camera.zero_to_one_depth = camera.reversed_depth = true;
    terrain_camera_look_at(&camera, seen->eye, seen->target, NULL, 60, 0.1, INFINITY);
    TERRAIN_DECLARE(terrain_plants_frame, growth);
    growth.seconds = seen->seconds;
    growth.flags = self->loaded ? 0 : TERRAIN_UPDATE_SETTLE;
    self->loaded = true;

    /* This waits for the frame that last had these command buffers, as terrain is promised. */
    const vk_frame *frame = fit_window(self, seen->width, seen->height, error)
                                ? vk_frames_begin(&self->frames, error)
                                : NULL;
    if (!frame)
        return false;
    self->draws = frame->draws;
    TERRAIN_DECLARE(terrain_light, light);
    return terrain_vulkan_begin_frame(self->renderer, frame->uploads, error) &&
           terrain_view_update(self->view, &camera, seen->elapsed, growth.flags, error) &&
           terrain_plants_update(self->plants, self->view, &growth, error) &&
           terrain_look_get_light(self->renderer, &light, error) &&
           draw_shadows(self, seen, &light, error) && draw_picture(self, seen, &light, error) &&
           terrain_vulkan_end_frame(self->renderer, error) &&
           swapchain_present(&self->window, &self->frames, &self->picture, error);
}
