/* Drawing with Vulkan 1.1, as a guest in the host's frame. Link terrain::vulkan; docs/vulkan.md
 * shows a whole frame.
 *
 * This makes an ordinary terrain_renderer, so views, passes, meshes, plants and the look work as
 * their own headers say. Terrain only records: it never submits, never waits for the device, and
 * frees nothing that a frame in flight uses. Use a renderer from one thread at a time.
 *
 * Cameras that draw need `zero_to_one_depth`. Before terrain_renderer_destroy, let the renderer's
 * frames finish or the device be lost. Everything else may be destroyed at any time.
 *
 * If an upload is lost for want of memory, or the device is, every later frame, update and pass
 * fails with that error: destroy the renderer and make another. */
#ifndef TERRAIN_VULKAN_H
#define TERRAIN_VULKAN_H

#include <vulkan/vulkan_core.h>

#include "look.h"

#define TERRAIN_VULKAN_MAX_FRAMES 8
#define TERRAIN_VULKAN_MAX_ATTACHMENTS 8
/* Descriptor set 0 is terrain's. A shading of your own may have sets 1 to 3. */
#define TERRAIN_VULKAN_MAX_HOST_SETS 3

#ifdef __cplusplus
extern "C" {
#endif

/* The handles and `allocator` must outlive the renderer. The rest is copied. */
typedef struct terrain_vulkan_desc {
    size_t size;
    terrain_world *world;
    /* Terrain links no Vulkan library, and finds every function through this. */
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance; /* Made with an apiVersion of 1.1 or later. */
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family;     /* Of the one queue that runs terrain's commands. */
    uint32_t frames_in_flight; /* From 1 to TERRAIN_VULKAN_MAX_FRAMES. */

    /* Optional: those that you enabled. Terrain uses tessellationShader, samplerAnisotropy,
     * fillModeNonSolid, depthClamp and independentBlend, and works with none. */
    const VkPhysicalDeviceFeatures *features;
    VkPipelineCache pipeline_cache;         /* Optional. */
    const VkAllocationCallbacks *allocator; /* Optional. */

    /* Optional, for tools and tests: terrain_view_capture and terrain_mesh_capture need this, and
     * the feature transformFeedback of VK_EXT_transform_feedback. Nothing else calls it. End the
     * frame's `uploads`, submit it and wait for it. Then return a command buffer that has been
     * begun and takes its place, which may be the same one; or VK_NULL_HANDLE on failure. */
    VkCommandBuffer (*run_uploads)(void *user, VkCommandBuffer uploads);
    void *user;
} terrain_vulkan_desc;

/* It needs no frame. Nor does making views, meshes, plants, targets and shadings, or preparing the
 * look: what those upload is recorded in the next frame. */
TERRAIN_API terrain_renderer *terrain_vulkan_renderer_create(const terrain_vulkan_desc *desc,
                                                             terrain_error *error);

/* Between this and terrain_vulkan_end_frame go the updates of all views and plants, and then the
 * passes. Calling it promises that the frame begun `frames_in_flight` calls ago has finished on the
 * GPU. `uploads` is a primary command buffer that has been begun, and stays outside any render pass
 * until the frame ends. */
TERRAIN_API bool terrain_vulkan_begin_frame(terrain_renderer *renderer, VkCommandBuffer uploads,
                                            terrain_error *error);
/* Records the last uploads, with the barriers that the passes need. Then end `uploads`, and submit
 * it ahead of the frame's draws. It must be submitted even if they are not. */
TERRAIN_API bool terrain_vulkan_end_frame(terrain_renderer *renderer, terrain_error *error);
/* Optional: says that all frames that have been ended have finished, as after vkDeviceWaitIdle.
 * Their memory is then reused, and their GPU time known, without waiting for later frames. */
TERRAIN_API bool terrain_vulkan_frames_finished(terrain_renderer *renderer, terrain_error *error);

/* One kind of render pass that terrain draws in, such as the scene's or the shadow maps'. It holds
 * no images, so it outlives a resized window. */
typedef struct terrain_vulkan_target terrain_vulkan_target;

typedef struct terrain_vulkan_target_desc {
    size_t size;
    /* Must outlive the target. Default: dynamic rendering, with the formats below. */
    VkRenderPass render_pass;
    uint32_t subpass;
    uint32_t colour_count; /* The colour attachments, with a render pass too. It may be 0. */
    VkFormat colour_formats[TERRAIN_VULKAN_MAX_ATTACHMENTS];
    VkFormat depth_format, stencil_format;
    VkSampleCountFlagBits samples; /* Default: 1. */

    /* Your viewport has a negative height. Leave this off if the projection turns y over instead,
     * or if nothing does. */
    bool flipped_viewport;
    bool depth_clamp; /* Needs the feature depthClamp. */
    bool depth_bias;  /* You call vkCmdSetDepthBias before the pass. */
    /* Optional, and copied. Its stencil test applies to every pass, and its depth test to those
     * with `keep_depth_state`, which need it. */
    const VkPipelineDepthStencilStateCreateInfo *depth_stencil;
    /* Optional, and copied: one for each colour attachment. Passes with `keep_blend_state` need
     * them. Their write masks are ignored. */
    const VkPipelineColorBlendAttachmentState *blending;
} terrain_vulkan_target_desc;

/* The renderer destroys its targets with itself. */
TERRAIN_API terrain_vulkan_target *
terrain_vulkan_target_create(terrain_renderer *renderer, const terrain_vulkan_target_desc *desc,
                             terrain_error *error);
TERRAIN_API void terrain_vulkan_target_destroy(terrain_vulkan_target *target);

/* The passes that follow in this frame are recorded into `draws`, which is not the frame's
 * `uploads`. Before each, begin a render pass that suits the target, and set the viewport and the
 * scissor. A pass leaves its own pipeline, descriptor sets, and vertex and index buffers bound.
 *
 * With VK_NULL_HANDLE they record nothing, and only make every pipeline that they could need with
 * the present settings. Do that on a loading screen. */
TERRAIN_API bool terrain_vulkan_draw_into(terrain_vulkan_target *target, VkCommandBuffer draws,
                                          terrain_error *error);

/* The images of terrain_shadows. Your own barrier or render pass must make their depth visible to
 * the vertex and the fragment stage. */
typedef struct terrain_vulkan_shadow_maps {
    size_t size;
    VkImageView view;      /* Of type 2D_ARRAY, with the depth aspect alone. It stays yours. */
    VkImageLayout layout;  /* When they are read. Default: SHADER_READ_ONLY_OPTIMAL. */
    bool flipped_viewport; /* They were drawn with a viewport of negative height. */
} terrain_vulkan_shadow_maps;

/* Takes the place of terrain_look_set_shadows, and ignores `shadows->texture`. If `shadows` is
 * NULL, they are turned off. */
TERRAIN_API bool terrain_vulkan_set_shadows(terrain_renderer *renderer,
                                            const terrain_shadows *shadows,
                                            const terrain_vulkan_shadow_maps *maps,
                                            terrain_error *error);

/* Compiled shading. In CMake, terrain_add_shading(game NAME ground_shading SOURCE ground.glsl)
 * gives the target `game` the header "ground_shading.h", which declares
 *     extern const terrain_spirv ground_shading; */
typedef struct terrain_spirv terrain_spirv;

typedef struct terrain_vulkan_shading_desc {
    size_t size;
    const terrain_spirv *code; /* Must outlive the shading. */
    /* Of sets 1 and up, for the fragment stage. They must outlive the shading. */
    uint32_t set_layout_count;
    VkDescriptorSetLayout set_layouts[TERRAIN_VULKAN_MAX_HOST_SETS];
    uint32_t push_constant_bytes; /* From offset 0, for VK_SHADER_STAGE_FRAGMENT_BIT. */
} terrain_vulkan_shading_desc;

/* Takes the place of terrain_shading_create. Destroy it with terrain_shading_destroy. */
TERRAIN_API terrain_shading *terrain_vulkan_shading_create(terrain_renderer *renderer,
                                                           const terrain_vulkan_shading_desc *desc,
                                                           terrain_error *error);
/* Bind your sets and push your constants with this, in the pass's `set_uniforms`, whose `program`
 * is then 0. VK_NULL_HANDLE for a shading that the call above did not make. */
TERRAIN_API VkPipelineLayout terrain_vulkan_shading_layout(terrain_renderer *renderer,
                                                           const terrain_shading *shading);

#ifdef __cplusplus
}
#endif
#endif
