/* Textures: making, writing and reading them. */
#include "vk_device.h"

typedef struct vk_texel {
    VkFormat format;
    uint32_t bytes;
} vk_texel;

static const vk_texel vk_texels[] = {
    [TERRAIN_TEXEL_R8] = {VK_FORMAT_R8_UNORM, 1},
    [TERRAIN_TEXEL_RGBA8] = {VK_FORMAT_R8G8B8A8_UNORM, 4},
    [TERRAIN_TEXEL_SRGB8_ALPHA8] = {VK_FORMAT_R8G8B8A8_SRGB, 4},
    [TERRAIN_TEXEL_RG16F] = {VK_FORMAT_R16G16_SFLOAT, 4},
    [TERRAIN_TEXEL_RGBA16F] = {VK_FORMAT_R16G16B16A16_SFLOAT, 8},
    [TERRAIN_TEXEL_R32F] = {VK_FORMAT_R32_SFLOAT, 4},
    [TERRAIN_TEXEL_RGBA32F] = {VK_FORMAT_R32G32B32A32_SFLOAT, 16},
    [TERRAIN_TEXEL_RG32UI] = {VK_FORMAT_R32G32_UINT, 8},
    [TERRAIN_TEXEL_RGBA32UI] = {VK_FORMAT_R32G32B32A32_UINT, 16},
};

VkFormat trn_vk_format(terrain_texel_format format)
{
    return vk_texels[format].format;
}

static bool holds_depth(const trn_vk_texture *texture)
{
    return texture->type == TERRAIN_SAMPLER_SHADOW_ARRAY;
}

VkImageSubresourceRange trn_vk_whole_image(const trn_vk_texture *texture)
{
    const terrain_texture *shape = &texture->shape;
    uint32_t levels = 1;
    while (shape->mipmapped && (shape->width | shape->height) >> levels)
        levels++;
    return (VkImageSubresourceRange){holds_depth(texture) ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                          : VK_IMAGE_ASPECT_COLOR_BIT,
                                     0, levels, 0, shape->slices ? (uint32_t)shape->slices : 1};
}

const terrain_vulkan_target *trn_vk_target_for(const trn_vk_device *self,
                                               const trn_vk_texture *texture)
{
    return &self->own_targets[texture->shape.format == TERRAIN_TEXEL_RG32UI ? TRN_VK_INTO_RG32UI
                                                                            : TRN_VK_INTO_RGBA8];
}

static int32_t count_framebuffers(const terrain_texture *shape)
{
    return shape->drawn_into ? shape->slices : 0;
}

static void destroy_texture(trn_vk_device *self, trn_vk_object *object)
{
    for (trn_vk_texture *texture = (trn_vk_texture *)object, *twin; texture; texture = twin) {
        twin = texture->twin;
        for (int32_t i = 0; i < count_framebuffers(&texture->shape); i++) {
            TRN_VK_DESTROY(self, Framebuffer, texture->slices[i].framebuffer);
            TRN_VK_DESTROY(self, ImageView, texture->slices[i].view);
        }
        TRN_VK_DESTROY(self, ImageView, texture->view);
        TRN_VK_DESTROY(self, Image, texture->image);
        trn_vk_give_memory(self, &texture->memory);
        if (texture->read_back.chunk)
            texture->read_back.chunk->holders--;
        trn_vk_free(self, texture);
    }
}

static bool make_views(trn_vk_device *self, trn_vk_texture *texture, VkFormat format,
                       const char *what, terrain_error *error)
{
    const terrain_texture *shape = &texture->shape;
    VkImageViewCreateInfo view = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = texture->image,
        .viewType = shape->slices ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = format, .subresourceRange = trn_vk_whole_image(texture)};
    bool made = TRN_VK_CREATE(self, ImageView, &view, &texture->view, what, error);
    view.viewType = VK_IMAGE_VIEW_TYPE_2D;
    view.subresourceRange.layerCount = 1;
    for (int32_t i = 0; made && i < count_framebuffers(shape); i++) {
        trn_vk_slice *slice = &texture->slices[i];
        view.subresourceRange.baseArrayLayer = (uint32_t)i;
        const VkFramebufferCreateInfo framebuffer = {
            VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
            .renderPass = trn_vk_target_for(self, texture)->desc.render_pass,
            .attachmentCount = 1,
            .pAttachments = &slice->view,
            .width = (uint32_t)shape->width,
            .height = (uint32_t)shape->height,
            .layers = 1};
        made = TRN_VK_CREATE(self, ImageView, &view, &slice->view, what, error) &&
               TRN_VK_CREATE(self, Framebuffer, &framebuffer, &slice->framebuffer, what, error);
    }
    return made;
}

static bool make_image(trn_vk_device *self, trn_vk_texture *texture, const char *what,
                       terrain_error *error)
{
    const terrain_texture *shape = &texture->shape;
    const VkImageSubresourceRange range = trn_vk_whole_image(texture);
    const VkImageUsageFlags drawing =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = holds_depth(texture) ? VK_FORMAT_D16_UNORM : trn_vk_format(shape->format),
        .extent = {(uint32_t)shape->width, (uint32_t)shape->height, 1},
        .mipLevels = range.levelCount,
        .arrayLayers = range.layerCount,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (shape->drawn_into ? drawing : 0)};
    const int32_t most = self->device.max_texture_size;
    if (shape->width > most || shape->height > most ||
        range.layerCount > self->limits.maxImageArrayLayers)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_LIMIT,
                           "A texture of %d x %d x %u for %s is more than this GPU's %d x %d x %u.",
                           shape->width, shape->height, range.layerCount, what, most, most,
                           self->limits.maxImageArrayLayers);
    if (!TRN_VK_CREATE(self, Image, &info, &texture->image, what, error))
        return false;
    VkMemoryRequirements needs;
    trn_vk_memory *memory = &texture->memory;
    self->api.GetImageMemoryRequirements(self->host.device, texture->image, &needs);
    return trn_vk_take_memory(self, needs, TRN_VK_FOR_IMAGE, memory, what, error) &&
           trn_vk_check(self,
                        self->api.BindImageMemory(self->host.device, texture->image, memory->memory,
                                                  memory->offset),
                        what, error) &&
           make_views(self, texture, info.format, what, error);
}

trn_vk_texture *trn_vk_new_texture(trn_vk_device *self, const terrain_texture *shape,
                                   terrain_sampler_type type, const char *what,
                                   terrain_error *error)
{
    trn_vk_texture *texture = trn_vk_new(
        self, sizeof *texture + (size_t)count_framebuffers(shape) * sizeof(trn_vk_slice), error);
    if (!texture)
        return NULL;
    texture->object.destroy = destroy_texture;
    texture->shape = *shape;
    texture->type = type;
    texture->latest = texture;
    if (make_image(self, texture, what, error) &&
        trn_vk_queue_upload(self, &(trn_vk_upload){.texture = texture}, error))
        return texture;
    destroy_texture(self, &texture->object);
    return NULL;
}

bool trn_vk_make_texture(terrain_device *device, terrain_texture *texture, const char *what,
                         terrain_error *error)
{
    static const terrain_sampler_type types[2][2] = {
        {TERRAIN_SAMPLER_2D, TERRAIN_SAMPLER_ARRAY},
        {TERRAIN_SAMPLER_UINT_2D, TERRAIN_SAMPLER_UINT_ARRAY}};
    trn_vk_device *self = trn_vk_of(device);
    const bool whole_numbers =
        texture->format == TERRAIN_TEXEL_RG32UI || texture->format == TERRAIN_TEXEL_RGBA32UI;
    trn_vk_texture *made =
        trn_vk_new_texture(self, texture, types[whole_numbers][texture->slices > 0], what, error);
    texture->handle = made ? trn_vk_add(self, &made->object, error) : 0;
    return texture->handle != 0;
}

static bool turn_to_unused_image(trn_vk_device *self, trn_vk_texture *texture, terrain_error *error)
{
    trn_vk_texture *next = texture;
    if (texture->written_frame == self->frame) {
        if (!texture->latest->twin)
            texture->latest->twin = trn_vk_new_texture(self, &texture->shape, texture->type,
                                                       "a streamed texture", error);
        next = texture->latest->twin;
    }
    if (!next)
        return false;
    texture->latest = next;
    texture->written_frame = self->frame;
    return true;
}

/* The caller goes on as if the texels had arrived, so a failure here is for good. */
void trn_vk_write_texture(terrain_device *device, const terrain_texture *texture,
                          terrain_texture_area area, const void *texels)
{
    trn_vk_device *self = trn_vk_of(device);
    trn_vk_texture *own = trn_vk_find(self, texture->handle);
    const VkDeviceSize bytes = (VkDeviceSize)area.rect.width * (VkDeviceSize)area.rect.height *
                               vk_texels[texture->format].bytes;
    if (bytes == 0 || !trn_vk_works(self, NULL) ||
        (texture->streamed && !turn_to_unused_image(self, own, &device->failure)))
        return;
    trn_vk_upload upload = {.texture = own->latest, .area = area};
    if (trn_vk_take_span(self, &self->staging, texels, bytes, &upload.source, "an upload",
                         &device->failure))
        (void)trn_vk_queue_upload(self, &upload, &device->failure);
}

static void record_read_back(trn_vk_device *self, trn_vk_texture *texture)
{
    const VkExtent3D size = {(uint32_t)texture->shape.width, (uint32_t)texture->shape.height, 1};
    trn_vk_span *span = &texture->read_back;
    if (!trn_vk_take_span(self, &self->staging, NULL, (VkDeviceSize)4 * size.width * size.height,
                          span, "a picture to read", &self->device.failure))
        return;
    span->chunk->holders++;
    texture->read_frame = self->frame;
    const VkBufferImageCopy region = {span->offset,
                                      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = size};
    const VkImageLayout resting = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                        read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    trn_vk_change_layout(self, texture, resting, read);
    self->api.CmdCopyImageToBuffer(self->uploads, texture->image, read, span->chunk->buffer, 1,
                                   &region);
    trn_vk_change_layout(self, texture, read, resting);
    trn_vk_show_to_host(self, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT);
}

bool trn_vk_read_texture(terrain_device *device, const terrain_texture *texture, void *texels)
{
    trn_vk_device *self = trn_vk_of(device);
    trn_vk_texture *own = trn_vk_find(self, texture->handle);
    const trn_vk_span *span = &own->read_back;
    if (!span->chunk)
        record_read_back(self, own);
    if (!span->chunk || own->read_frame > self->finished_frame)
        return false;
    memcpy(texels, span->chunk->memory.mapped + span->offset, (size_t)span->size);
    return true;
}
