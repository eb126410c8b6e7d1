/* What tests of Vulkan alone need of the rig. Its rigs always have a frame open. */
#ifndef TESTS_RENDER_RIG_VULKAN_H
#define TESTS_RENDER_RIG_VULKAN_H

#include "render/rig/rig.h"
#include "vulkan/host_offscreen.h"

/* The one that rigs open with. */
extern vk_context rig_vulkan_context;

/* Makes a context whose every complaint, of synchronisation too, fails the test. */
bool rig_start_vulkan(vk_context *context, bool least, terrain_error *error);
/* Replaces the renderer and the view. `renderer` needs no world. */
void rig_use_vulkan(rig *self, const vk_context *context, terrain_vulkan_desc renderer);

#endif
