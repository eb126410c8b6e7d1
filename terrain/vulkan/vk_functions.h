/* The Vulkan functions that the back end calls, all found through the host's loader. */
#ifndef TRN_VULKAN_VK_FUNCTIONS_H
#define TRN_VULKAN_VK_FUNCTIONS_H

#include <terrain/vulkan.h>

/* clang-format off */
#define TRN_VK_INSTANCE_FUNCTIONS(X) \
    X(GetDeviceProcAddr) X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceMemoryProperties) \
    X(GetPhysicalDeviceQueueFamilyProperties)
#define TRN_VK_DEVICE_FUNCTIONS(X) \
    X(AllocateMemory) X(FreeMemory) X(MapMemory) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
    X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) \
    X(CreateImageView) X(DestroyImageView) X(CreateSampler) X(DestroySampler) \
    X(CreateRenderPass) X(DestroyRenderPass) X(CreateFramebuffer) X(DestroyFramebuffer) \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool) \
    X(DestroyDescriptorPool) X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) X(CreateShaderModule) X(DestroyShaderModule) \
    X(CreateGraphicsPipelines) X(DestroyPipeline) \
    X(CreateQueryPool) X(DestroyQueryPool) X(GetQueryPoolResults) X(CmdResetQueryPool) \
    X(CmdWriteTimestamp) X(CmdPipelineBarrier) X(CmdCopyBuffer) X(CmdCopyBufferToImage) \
    X(CmdCopyImageToBuffer) X(CmdClearColorImage) X(CmdClearDepthStencilImage) \
    X(CmdBeginRenderPass) X(CmdEndRenderPass) X(CmdSetViewport) X(CmdSetScissor) \
    X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdBindVertexBuffers) X(CmdBindIndexBuffer) \
    X(CmdDraw) X(CmdDrawIndexed)
/* NULL unless the host has enabled their extension. */
#define TRN_VK_CAPTURE_FUNCTIONS(X) \
    X(CmdBindTransformFeedbackBuffersEXT) X(CmdBeginTransformFeedbackEXT) \
    X(CmdEndTransformFeedbackEXT)
/* clang-format on */

#define TRN_VK_DECLARE(name) PFN_vk##name name;
typedef struct trn_vk_functions {
    TRN_VK_INSTANCE_FUNCTIONS(TRN_VK_DECLARE)
    TRN_VK_DEVICE_FUNCTIONS(TRN_VK_DECLARE)
    TRN_VK_CAPTURE_FUNCTIONS(TRN_VK_DECLARE)
} trn_vk_functions;

/* Returns the name of a function that is needed and was not found, or NULL. */
const char *trn_vk_load(trn_vk_functions *api, const terrain_vulkan_desc *host);

#endif
