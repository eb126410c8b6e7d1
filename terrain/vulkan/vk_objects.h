/* What the back end makes on the GPU. */
#ifndef TRN_VULKAN_VK_OBJECTS_H
#define TRN_VULKAN_VK_OBJECTS_H

#include <terrain/device.h>
#include <terrain/vulkan.h>

typedef struct trn_vk_device trn_vk_device;

/* One allocation of the driver's, cut into up to 64 equal slots. */
typedef struct trn_vk_block trn_vk_block;

typedef struct trn_vk_memory {
    trn_vk_block *block;
    uint32_t slot;
    VkDeviceMemory memory;
    VkDeviceSize offset;
    unsigned char *mapped;
} trn_vk_memory;

typedef enum trn_vk_memory_use {
    TRN_VK_FOR_IMAGE,
    TRN_VK_FOR_BUFFER,
    /* The rest are mapped. */
    TRN_VK_FOR_STAGING,
    TRN_VK_FOR_STREAMING,
    TRN_VK_FOR_READING
} trn_vk_memory_use;

/* Starts everything that a frame in flight may use, and which is therefore freed late. */
typedef struct trn_vk_object {
    void (*destroy)(trn_vk_device *self, struct trn_vk_object *object);
    struct trn_vk_object *next_retired;
    uint64_t last_frame;
} trn_vk_object;

/* A mapped buffer that is handed out from front to back, and reused as a whole. */
typedef struct trn_vk_chunk {
    struct trn_vk_chunk *next;
    VkBuffer buffer;
    trn_vk_memory memory;
    VkDeviceSize size, used;
    uint64_t last_frame;
    uint32_t holders; /* Those that mean to use a part of it in later frames. */
} trn_vk_chunk;

typedef struct trn_vk_chunk_pool {
    trn_vk_memory_use use;
    VkBufferUsageFlags usage;
    trn_vk_chunk *first, *current;
} trn_vk_chunk_pool;

typedef struct trn_vk_span {
    trn_vk_chunk *chunk;
    VkDeviceSize offset, size;
} trn_vk_span;

typedef struct trn_vk_buffer {
    trn_vk_object object;
    VkBuffer buffer;      /* If it is streamed, that of the span's chunk. */
    trn_vk_memory memory; /* Unless it is streamed. */
    trn_vk_span span;
} trn_vk_buffer;

typedef struct trn_vk_slice {
    VkImageView view;
    VkFramebuffer framebuffer;
} trn_vk_slice;

/* Between commands of ours, its layout is SHADER_READ_ONLY_OPTIMAL. */
typedef struct trn_vk_texture {
    trn_vk_object object;
    terrain_texture shape;
    terrain_sampler_type type;
    VkImage image;
    VkImageView view;
    trn_vk_memory memory;
    /* All of a frame's uploads come before its draws, so each write of a streamed texture in one
     * frame needs an image of its own. `latest` is what draws read: this one, or a twin. */
    struct trn_vk_texture *twin, *latest;
    uint64_t written_frame;
    bool uploading; /* It is in the list that `next_uploading` links. */
    struct trn_vk_texture *next_uploading;
    trn_vk_span read_back;
    uint64_t read_frame;
    trn_vk_slice slices[]; /* If it is drawn into. */
} trn_vk_texture;

struct terrain_vulkan_target {
    trn_vk_device *device;
    terrain_vulkan_target *next;
    terrain_vulkan_target_desc desc; /* Its pointers are to the copies below. */
    VkPipelineDepthStencilStateCreateInfo depth_stencil;
    VkPipelineColorBlendAttachmentState blending[TERRAIN_VULKAN_MAX_ATTACHMENTS];
};

typedef struct trn_vk_shading {
    trn_vk_object object;
    const terrain_spirv *code;
    VkPipelineLayout layout;
} trn_vk_shading;

/* A program's pipeline for one target and one state. */
typedef struct trn_vk_pipeline {
    trn_vk_object object;
    struct trn_vk_pipeline *next;
    const terrain_vulkan_target *target;
    terrain_raster_state raster;
    terrain_primitive primitive;
    VkPipeline pipeline;
} trn_vk_pipeline;

/* What the device interface calls a pipeline. */
typedef struct trn_vk_program {
    trn_vk_object object;
    const terrain_spirv_module *modules[TERRAIN_STAGE_COUNT];
    uint32_t switches;
    terrain_tessellator_spacing spacing;
    terrain_sampler_slot samplers[TERRAIN_TEXTURE_SLOTS];
    const terrain_vertex_layout *streams[2]; /* Of vertices, and of instances. */
    uint32_t patch_points;
    bool captures;
    VkPipelineLayout layout; /* The device's, or its shading's. */
    trn_vk_pipeline *pipelines;
} trn_vk_program;

#endif
