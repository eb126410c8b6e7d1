/* Uploads are queued, since they may be asked for outside a frame, and recorded together, so that
 * each texture changes its layout only twice. */
#include "vk_device.h"

enum {
    /* A copy is compared with at most so many before it. */
    MOST_UNORDERED_COPIES = 128
};

typedef struct vk_access {
    VkPipelineStageFlags stages;
    VkAccessFlags kinds;
} vk_access;

static const vk_access transfer_writes = {VK_PIPELINE_STAGE_TRANSFER_BIT,
                                          VK_ACCESS_TRANSFER_WRITE_BIT};

static vk_access access_in(const trn_vk_device *self, VkImageLayout layout)
{
    const VkPipelineStageFlags tessellation = VK_PIPELINE_STAGE_TESSELLATION_CONTROL_SHADER_BIT |
                                              VK_PIPELINE_STAGE_TESSELLATION_EVALUATION_SHADER_BIT;
    switch (layout) {
    case VK_IMAGE_LAYOUT_UNDEFINED:
        return (vk_access){VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};
    case VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL:
        return transfer_writes;
    case VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL:
        return (vk_access){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
    case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL:
        return (vk_access){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                           VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                               VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    default:
        return (vk_access){VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                               VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
                               (self->device.tessellates ? tessellation : 0),
                           VK_ACCESS_SHADER_READ_BIT};
    }
}

void trn_vk_change_layout(trn_vk_device *self, const trn_vk_texture *texture, VkImageLayout from,
                          VkImageLayout to)
{
    const vk_access before = access_in(self, from), after = access_in(self, to);
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = before.kinds,
                                          .dstAccessMask = after.kinds,
                                          .oldLayout = from,
                                          .newLayout = to,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = texture->image,
                                          .subresourceRange = trn_vk_whole_image(texture)};
    self->api.CmdPipelineBarrier(self->uploads, before.stages, after.stages, 0, 0, NULL, 0, NULL, 1,
                                 &barrier);
}

static void order_access(trn_vk_device *self, vk_access before, vk_access after)
{
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, before.kinds,
                                     after.kinds};
    self->api.CmdPipelineBarrier(self->uploads, before.stages, after.stages, 0, 1, &barrier, 0,
                                 NULL, 0, NULL);
}

void trn_vk_show_to_host(trn_vk_device *self, VkPipelineStageFlags stage, VkAccessFlags writes)
{
    order_access(self, (vk_access){stage, writes},
                 (vk_access){VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT});
}

bool trn_vk_queue_upload(trn_vk_device *self, const trn_vk_upload *upload, terrain_error *error)
{
    if (self->pending_count == self->pending_room) {
        void *grown = trn_vk_grow(self, self->pending, &self->pending_room, sizeof *upload, error);
        if (!grown)
            return false;
        self->pending = grown;
    }
    self->pending[self->pending_count++] = *upload;
    return true;
}

/* A buffer is written only once. */
static bool overlap(const trn_vk_upload *earlier, const trn_vk_upload *later)
{
    const terrain_rect a = earlier->area.rect, b = later->area.rect;
    return earlier->texture && earlier->texture == later->texture &&
           (!earlier->source.chunk ||
            (earlier->area.level == later->area.level && earlier->area.slice == later->area.slice &&
             a.column < b.column + b.width && b.column < a.column + a.width &&
             a.row < b.row + b.height && b.row < a.row + a.height));
}

static void record_texture_upload(trn_vk_device *self, const trn_vk_upload *upload)
{
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const trn_vk_texture *texture = upload->texture;
    if (upload->source.chunk) {
        const terrain_rect rect = upload->area.rect;
        const VkBufferImageCopy region = {
            upload->source.offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, (uint32_t)upload->area.level,
                                 (uint32_t)upload->area.slice, 1},
            .imageOffset = {rect.column, rect.row, 0},
            .imageExtent = {(uint32_t)rect.width, (uint32_t)rect.height, 1}};
        self->api.CmdCopyBufferToImage(self->uploads, upload->source.chunk->buffer, texture->image,
                                       layout, 1, &region);
        return;
    }
    const VkImageSubresourceRange range = trn_vk_whole_image(texture);
    if (range.aspectMask == VK_IMAGE_ASPECT_DEPTH_BIT)
        self->api.CmdClearDepthStencilImage(self->uploads, texture->image, layout,
                                            &(VkClearDepthStencilValue){0}, 1, &range);
    else
        self->api.CmdClearColorImage(self->uploads, texture->image, layout,
                                     &(VkClearColorValue){.uint32 = {0}}, 1, &range);
}

void trn_vk_record_uploads(trn_vk_device *self)
{
    const VkImageLayout resting = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                        written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    trn_vk_texture *uploading = NULL;
    for (uint32_t i = 0; i < self->pending_count; i++) {
        trn_vk_texture *texture = self->pending[i].texture;
        if (!texture || texture->uploading)
            continue;
        trn_vk_change_layout(self, texture,
                             self->pending[i].source.chunk ? resting : VK_IMAGE_LAYOUT_UNDEFINED,
                             written);
        texture->uploading = true;
        texture->next_uploading = uploading;
        uploading = texture;
    }

    bool wrote_buffers = false;
    for (uint32_t i = 0, first_unordered = 0; i < self->pending_count; i++) {
        const trn_vk_upload *upload = &self->pending[i];
        bool must_wait = i - first_unordered >= MOST_UNORDERED_COPIES;
        for (uint32_t earlier = first_unordered; earlier < i && !must_wait; earlier++)
            must_wait = overlap(&self->pending[earlier], upload);
        if (must_wait) {
            order_access(self, transfer_writes, transfer_writes);
            first_unordered = i;
        }
        if (upload->texture)
            record_texture_upload(self, upload);
        else
            self->api.CmdCopyBuffer(self->uploads, upload->source.chunk->buffer, upload->buffer, 1,
                                    &(VkBufferCopy){upload->source.offset, 0, upload->source.size});
        wrote_buffers |= !upload->texture;
    }

    for (; uploading; uploading = uploading->next_uploading) {
        trn_vk_change_layout(self, uploading, written, resting);
        uploading->uploading = false;
    }
    if (wrote_buffers)
        order_access(self, transfer_writes,
                     (vk_access){VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
                                 VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT});
    self->pending_count = 0;
}
