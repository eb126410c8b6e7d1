#include "bench/sections/paced_view.h"

#include <math.h>

paced_view paced_view_open(const bench *owner, const char *const *changes, int32_t scale)
{
    const product_desc desc = {owner->map_path, NULL, owner->options.settings, changes, NULL};
    return (paced_view){.drawn = product_create(&desc),
                        .camera = {.size = sizeof(terrain_camera),
                                   .width = scale * owner->options.width,
                                   .height = scale * owner->options.height},
                        .near_plane = owner->views.near_plane};
}

update_cost paced_view_update(paced_view *self, const viewpoint *place, double field_of_view,
                              uint32_t flags)
{
    terrain_camera_look_at(&self->camera, place->eye, place->target, NULL, field_of_view,
                           self->near_plane, INFINITY);
    sleep_until_ms(self->next_frame_ms);
    self->next_frame_ms = now_ms() + 1e3 * FRAME_SECONDS;
    const double start = thread_ms();
    self->drawn->base.update(&self->drawn->base, &self->camera, flags);
    const double cpu = thread_ms() - start, submitted = now_ms();
    glFinish();
    return (update_cost){cpu, now_ms() - submitted};
}
