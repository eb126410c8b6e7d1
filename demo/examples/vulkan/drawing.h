/* Everything that the game does with terrain::vulkan. */
#ifndef EXAMPLE_VULKAN_DRAWING_H
#define EXAMPLE_VULKAN_DRAWING_H

#include "swapchain.h"

#include <terrain/terrain.h>

/* What one frame shows. */
typedef struct sight {
    int32_t width, height;
    double eye[3], target[3];
    double ring[3], ring_radius;
    double seconds, elapsed;
} sight;

/* Must stay in place. */
typedef struct drawing {
    /* What any Vulkan engine has. */
    const vk_context *context;
    vk_frames frames;
    vk_target picture, shadow_maps;
    swapchain window;
    VkCommandBuffer draws;

    terrain_renderer *renderer;
    terrain_vulkan_target *picture_target, *shadow_target;
    terrain_view *view;
    terrain_plants *plants;
    terrain_shading *shading;
    float ring[4]; /* The shading's push constants. */
    bool loaded;
} drawing;

/* Destroy it even if this fails. */
bool drawing_create(drawing *self, const vk_context *context, terrain_world *world,
                    terrain_error *error);
void drawing_destroy(drawing *self);
bool drawing_frame(drawing *self, const sight *seen, terrain_error *error);

#endif
