/* The library's own SPIR-V, as the build embeds it. */
#ifndef TRN_VULKAN_VK_MODULES_H
#define TRN_VULKAN_VK_MODULES_H

#include <terrain/device.h>

typedef struct trn_vk_packed_spirv {
    const unsigned char *bytes; /* A zstd frame of all the modules' words, in order. */
    size_t byte_count;
    const terrain_spirv_module *modules; /* They have no words yet. */
    size_t module_count;
} trn_vk_packed_spirv;

extern const trn_vk_packed_spirv trn_vk_built_in_spirv;

#endif
