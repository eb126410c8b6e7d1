#include "bench/methods/api_host.h"

#include <math.h>

#include "bench/maps.h"
#include "bench/program.h"

void api_host_create(api_host *self, stage *scene, const vk_context *vulkan, const char *map_path,
                     const terrain_settings *settings)
{
    *self = (api_host){.scene = scene, .is_vulkan = vulkan != NULL};
    faults_init(&self->counter);
    self->world = maps_open(map_path, NULL, settings, &self->counter.hooks);
    if (vulkan) {
        MUST(vk_offscreen_create(&self->vulkan, vulkan, (terrain_vulkan_desc){.world = self->world},
                                 &(vk_target_desc){0}, &error));
        self->renderer = self->vulkan.renderer;
    } else {
        /* OpenGL at its cheapest: a Vulkan pass puts no state back either. */
        const terrain_renderer_desc desc = {sizeof desc, self->world, gl_context_loader,
                                            .skip_state_restore = true};
        MUST(self->renderer = terrain_renderer_create(&desc, &error));
    }
    MUST(self->view = terrain_view_create(self->renderer, &error));
    MUST(self->plants = terrain_plants_create(self->renderer, &error));
}

void api_host_destroy(api_host *self)
{
    if (self->is_vulkan)
        vk_offscreen_destroy(&self->vulkan);
    else
        terrain_renderer_destroy(self->renderer);
    glDeleteSync(self->fences[0]);
    glDeleteSync(self->fences[1]);
    terrain_world_destroy(self->world);
}

double api_host_await(api_host *self)
{
    if (self->is_vulkan) {
        MUST(vk_frames_await_next(&self->vulkan.frames, &error));
        return self->vulkan.frames.gpu_ms;
    }
    if (self->fences[0])
        glClientWaitSync(self->fences[0], 0, GL_TIMEOUT_IGNORED);
    return gl_timer_ms(&self->scene->timer);
}

static void update(api_host *self, const terrain_camera *camera, double seconds, uint32_t flags)
{
    const terrain_plants_frame growth = {sizeof growth, seconds, .flags = flags};
    MUST(terrain_view_update(self->view, camera, FRAME_SECONDS, flags, &error) &&
         terrain_plants_update(self->plants, self->view, &growth, &error));
}

static void draw(api_host *self)
{
    MUST(terrain_plants_draw(self->plants, self->view, NULL, &error) &&
         terrain_view_draw(self->view, NULL, &error));
}

void api_host_frame(api_host *self, const viewpoint *place, double seconds, uint32_t flags)
{
    const gl_target *target = &self->scene->target;
    terrain_camera camera = {.size = sizeof camera,
                             .width = target->desc.width,
                             .height = target->desc.height,
                             .zero_to_one_depth = self->is_vulkan};
    terrain_camera_look_at(&camera, place->eye, place->target, NULL, FIELD_OF_VIEW, 1, INFINITY);
    if (self->is_vulkan) {
        MUST(vk_offscreen_next_frame(&self->vulkan, &error));
        update(self, &camera, seconds, flags);
        MUST(vk_offscreen_clear(&self->vulkan, &camera, &error));
        draw(self);
        const double recorded = now_ms();
        MUST(vk_offscreen_submit(&self->vulkan, &error));
        self->submit_ms = now_ms() - recorded;
        return;
    }
    gl_timer_begin(&self->scene->timer);
    update(self, &camera, seconds, flags);
    gl_target_bind(target);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw(self);
    const double recorded = now_ms();
    gl_timer_end(&self->scene->timer);
    glDeleteSync(self->fences[0]);
    self->fences[0] = self->fences[1];
    self->fences[1] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    self->submit_ms = now_ms() - recorded;
}

void api_host_finish(api_host *self)
{
    if (self->is_vulkan)
        MUST(vk_frames_finish(&self->vulkan.frames, &error));
    else
        glFinish();
}

uint8_t *api_host_picture(api_host *self)
{
    if (!self->is_vulkan)
        return stage_picture(self->scene);
    const vk_target *target = &self->vulkan.target;
    uint8_t *picture = NEW(uint8_t, 4 * (size_t)target->width * (size_t)target->height);
    MUST(vk_offscreen_next_frame(&self->vulkan, &error) &&
         vk_offscreen_read(&self->vulkan, picture, &error));
    return picture;
}
