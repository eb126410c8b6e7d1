/* The Vulkan back end's state, and its half of the device interface, which terrain/device.h
 * explains. Frames are numbered from 1. What happens between two counts as part of the later. */
#ifndef TRN_VULKAN_VK_DEVICE_H
#define TRN_VULKAN_VK_DEVICE_H

#include "vk_functions.h"
#include "vk_objects.h"

/* What terrain_shadows.texture holds for the host's image view. */
#define TRN_VK_SHADOW_MAPS UINT32_MAX

enum {
    TRN_VK_MOST_TAPS = 16
};

/* Our own render passes. */
typedef enum trn_vk_own_target {
    TRN_VK_INTO_RGBA8,
    TRN_VK_INTO_RG32UI,
    TRN_VK_INTO_NOTHING,
    TRN_VK_OWN_TARGETS
} trn_vk_own_target;

typedef struct trn_vk_descriptors {
    VkDescriptorImageInfo textures[TERRAIN_TEXTURE_SLOTS];
    VkDescriptorBufferInfo blocks[TERRAIN_BLOCK_SLOTS + 1]; /* See PADDED_BLOCK. */
} trn_vk_descriptors;

typedef struct trn_vk_pass {
    terrain_device_pass desc;
    VkCommandBuffer commands; /* None while rehearsing. */
    const terrain_vulkan_target *target;
    trn_vk_texture *drawn_into; /* Its layout is COLOR_ATTACHMENT_OPTIMAL just now. */
    int32_t slice;
    bool in_own_render_pass;
    /* From use_pipeline. They are recorded by the next draw, which can report a failure. */
    trn_vk_program *program;
    terrain_raster_state raster;
    terrain_bindings bindings;
    VkPipeline bound;
} trn_vk_pass;

struct trn_vk_device {
    terrain_device device;
    terrain_hooks hooks;
    terrain_vulkan_desc host;
    trn_vk_functions api;
    VkPhysicalDeviceFeatures features;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory_types;

    uint64_t frame, finished_frame;
    VkCommandBuffer uploads, draws;
    terrain_vulkan_target *targets, *target;
    terrain_vulkan_target own_targets[TRN_VK_OWN_TARGETS];
    trn_vk_pass pass;

    trn_vk_object **objects; /* By handle, less 1. */
    uint32_t object_room, first_vacancy;
    trn_vk_object *retired;
    trn_vk_block *blocks;
    trn_vk_chunk_pool staging, streaming;
    struct trn_vk_upload *pending;
    uint32_t pending_count, pending_room;

    terrain_spirv built_in;
    void *unpacked; /* Holds its modules. */
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkSampler samplers[TERRAIN_FILTER_COUNT], anisotropic_samplers[TRN_VK_MOST_TAPS];
    /* Every descriptor must be valid, even one that is never read. */
    trn_vk_texture *blank_textures[TERRAIN_SAMPLER_TYPE_COUNT];
    trn_vk_buffer *blank_block;
    terrain_vulkan_shadow_maps shadow_maps;
    struct trn_vk_set_page *set_pages[TERRAIN_VULKAN_MAX_FRAMES];
    uint32_t sets_used; /* In this frame. The last of them is `set`, and holds `in_set`. */
    VkDescriptorSet set;
    trn_vk_descriptors in_set;

    VkQueryPool timestamps;
    uint32_t stamps_used;
    uint64_t timestamp_mask;
    trn_vk_buffer *captured;
    VkFramebuffer empty_framebuffer;
};

static inline trn_vk_device *trn_vk_of(terrain_device *device)
{
    return (trn_vk_device *)device;
}

/* Calls vkCreateX(device, info, allocator, made), and checks the result. */
#define TRN_VK_CREATE(self, type, info, made, what, error)                                         \
    (trn_vk_check(                                                                                 \
         self, (self)->api.Create##type((self)->host.device, info, (self)->host.allocator, made),  \
         what, error) ||                                                                           \
     (*(made) = VK_NULL_HANDLE, false))
/* The handle may be none. */
#define TRN_VK_DESTROY(self, type, handle)                                                         \
    ((handle) && !(self)->device.abandoned                                                         \
         ? (self)->api.Destroy##type((self)->host.device, handle, (self)->host.allocator)          \
         : (void)0)

/* vk_errors.c */
#if defined(__MINGW32__) && !defined(__clang__)
__attribute__((format(gnu_printf, 3, 4)))
#elif defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
void trn_vk_set_error(terrain_error *error, terrain_code code, const char *format, ...);
#define TRN_VK_FAIL(...) (trn_vk_set_error(__VA_ARGS__), false)
/* `what` completes "could not make ...". A lost device becomes the device's failure. */
bool trn_vk_check(trn_vk_device *self, VkResult result, const char *what, terrain_error *error);
/* False once the device has a failure. */
bool trn_vk_works(const trn_vk_device *self, terrain_error *error);
/* Whether a public struct is there, and was initialised. */
bool trn_vk_check_struct(const void *given, size_t size, const char *name, terrain_error *error);

/* vk_memory.c */
/* Zeroed, through the world's hooks. */
void *trn_vk_new(const trn_vk_device *self, size_t bytes, terrain_error *error);
void trn_vk_free(const trn_vk_device *self, void *block);
/* Doubles an array's room, and returns where it now is. After a failure it is as it was. */
void *trn_vk_grow(const trn_vk_device *self, void *items, uint32_t *room, size_t item_bytes,
                  terrain_error *error);
bool trn_vk_take_memory(trn_vk_device *self, VkMemoryRequirements needs, trn_vk_memory_use use,
                        trn_vk_memory *taken, const char *what, terrain_error *error);
void trn_vk_give_memory(trn_vk_device *self, const trn_vk_memory *memory);

/* vk_handles.c */
/* Takes over the object: after a failure, which gives 0, it is retired. */
terrain_handle trn_vk_add(trn_vk_device *self, trn_vk_object *object, terrain_error *error);
/* NULL for 0. */
void *trn_vk_find(const trn_vk_device *self, terrain_handle handle);
/* It is destroyed once this frame has finished. `object` may be NULL. */
void trn_vk_retire(trn_vk_device *self, void *object);
void trn_vk_destroy_retired(trn_vk_device *self);
void trn_vk_release(terrain_device *device, terrain_resource_kind kind, terrain_handle handle);

/* vk_buffers.c */
trn_vk_buffer *trn_vk_make_buffer(trn_vk_device *self, VkDeviceSize size, VkBufferUsageFlags usage,
                                  trn_vk_memory_use use, const char *what, terrain_error *error);
/* The span is this frame's, and holds a copy of `bytes` unless that is NULL. */
bool trn_vk_take_span(trn_vk_device *self, trn_vk_chunk_pool *pool, const void *bytes,
                      VkDeviceSize size, trn_vk_span *span, const char *what, terrain_error *error);
/* Frees the idle chunks that a steady frame would not need; or all. */
void trn_vk_trim_chunks(trn_vk_device *self, trn_vk_chunk_pool *pool, bool all);
bool trn_vk_write_buffer(terrain_device *device, terrain_buffer *buffer, const void *bytes,
                         size_t count, const char *what, terrain_error *error);

/* vk_textures.c */
VkFormat trn_vk_format(terrain_texel_format format);
/* It is cleared with the next uploads. `type` decides whether it holds depth. */
trn_vk_texture *trn_vk_new_texture(trn_vk_device *self, const terrain_texture *shape,
                                   terrain_sampler_type type, const char *what,
                                   terrain_error *error);
VkImageSubresourceRange trn_vk_whole_image(const trn_vk_texture *texture);
const terrain_vulkan_target *trn_vk_target_for(const trn_vk_device *self,
                                               const trn_vk_texture *texture);
bool trn_vk_make_texture(terrain_device *device, terrain_texture *texture, const char *what,
                         terrain_error *error);
void trn_vk_write_texture(terrain_device *device, const terrain_texture *texture,
                          terrain_texture_area area, const void *texels);
bool trn_vk_read_texture(terrain_device *device, const terrain_texture *texture, void *texels);

/* vk_uploads.c */
/* Into a buffer, or else a texture, which is cleared if there is no source. */
typedef struct trn_vk_upload {
    trn_vk_span source;
    VkBuffer buffer;
    trn_vk_texture *texture;
    terrain_texture_area area;
} trn_vk_upload;
bool trn_vk_queue_upload(trn_vk_device *self, const trn_vk_upload *upload, terrain_error *error);
/* Within a frame: records all that is queued, and makes it visible to later draws. */
void trn_vk_record_uploads(trn_vk_device *self);
/* These record barriers into the frame's uploads. */
void trn_vk_change_layout(trn_vk_device *self, const trn_vk_texture *texture, VkImageLayout from,
                          VkImageLayout to);
void trn_vk_show_to_host(trn_vk_device *self, VkPipelineStageFlags stage, VkAccessFlags writes);

/* vk_descriptors.c */
/* Close them even if this fails. */
bool trn_vk_open_descriptors(trn_vk_device *self, terrain_error *error);
void trn_vk_close_descriptors(trn_vk_device *self);
/* Binds what the pass's program reads. */
bool trn_vk_bind_descriptors(trn_vk_device *self, terrain_error *error);

/* vk_unpack.c */
bool trn_vk_unpack_modules(trn_vk_device *self, terrain_error *error);

/* vk_programs.c */
terrain_handle trn_vk_make_program(terrain_device *device, const terrain_pipeline_desc *desc,
                                   terrain_error *error);
/* Finds or makes the pipeline for the pass's target; none on failure. */
VkPipeline trn_vk_pipeline_for(trn_vk_device *self, trn_vk_program *program,
                               const terrain_raster_state *raster, terrain_primitive primitive,
                               terrain_error *error);
void trn_vk_retire_pipelines(trn_vk_device *self, const terrain_vulkan_target *target);
bool trn_vk_ready_pipeline(terrain_device *device, terrain_handle pipeline,
                           const terrain_raster_state *raster, terrain_error *error);

/* vk_pipeline.c */
/* Fills in `made->pipeline` from the rest of it. */
bool trn_vk_build_pipeline(trn_vk_device *self, const trn_vk_program *program,
                           trn_vk_pipeline *made, terrain_error *error);

/* vk_targets.c */
bool trn_vk_open_own_targets(trn_vk_device *self, terrain_error *error);
void trn_vk_close_targets(trn_vk_device *self);

/* vk_pass.c */
void trn_vk_begin_own_render_pass(trn_vk_device *self, VkFramebuffer framebuffer, VkExtent2D size);
void trn_vk_end_own_render_pass(trn_vk_device *self);
bool trn_vk_clamps_depth(terrain_device *device);
bool trn_vk_begin_pass(terrain_device *device, const terrain_device_pass *desc,
                       terrain_error *error);
void trn_vk_end_pass(terrain_device *device);
void trn_vk_set_target(terrain_device *device, const terrain_texture *array, int32_t slice);
void trn_vk_use_pipeline(terrain_device *device, terrain_handle pipeline,
                         const terrain_raster_state *raster, const terrain_bindings *bindings);
bool trn_vk_draw(terrain_device *device, const terrain_draw_call *call, terrain_error *error);

/* vk_capture.c */
bool trn_vk_open_capture(trn_vk_device *self, terrain_error *error);
/* Round one draw, with its pipeline bound. The second hands over the triangles. */
void trn_vk_begin_capture(trn_vk_device *self);
bool trn_vk_end_capture(trn_vk_device *self, terrain_error *error);

/* vk_timestamps.c */
bool trn_vk_open_timestamps(trn_vk_device *self, uint32_t valid_bits, terrain_error *error);
void trn_vk_write_timestamp(terrain_device *device, terrain_handle *stamp);
bool trn_vk_read_timestamp(terrain_device *device, terrain_handle stamp, uint64_t *nanoseconds);

/* vk_renderer.c */
/* NULL, with the error set, unless it is a Vulkan renderer. */
trn_vk_device *trn_vk_of_renderer(const terrain_renderer *renderer, terrain_error *error);

#endif
