/* Buffers. A streamed one has no memory of its own: each write takes a new span of a mapped chunk,
 * which the GPU reads directly, so earlier draws keep what they had. */
#include "vk_device.h"

enum {
    CHUNK_BYTES = 1 << 21,
    /* The most that any device asks of a uniform block's offset, and a multiple of every texel. */
    SPAN_ALIGNMENT = 256,
    /* A pool keeps two chunks for each frame in flight and these, which holders may tie up. */
    SPARE_CHUNKS = 8,
    IDLE_FRAMES = 64
};

static bool make_bound_buffer(trn_vk_device *self, VkDeviceSize size, VkBufferUsageFlags usage,
                              trn_vk_memory_use use, VkBuffer *buffer, trn_vk_memory *memory,
                              const char *what, terrain_error *error)
{
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                                     .usage = usage};
    if (!TRN_VK_CREATE(self, Buffer, &info, buffer, what, error))
        return false;
    VkMemoryRequirements needs;
    self->api.GetBufferMemoryRequirements(self->host.device, *buffer, &needs);
    return trn_vk_take_memory(self, needs, use, memory, what, error) &&
           trn_vk_check(self,
                        self->api.BindBufferMemory(self->host.device, *buffer, memory->memory,
                                                   memory->offset),
                        what, error);
}

static void destroy_buffer(trn_vk_device *self, trn_vk_object *object)
{
    trn_vk_buffer *buffer = (trn_vk_buffer *)object;
    if (buffer->span.chunk)
        buffer->span.chunk->holders--;
    else
        TRN_VK_DESTROY(self, Buffer, buffer->buffer);
    trn_vk_give_memory(self, &buffer->memory);
    trn_vk_free(self, buffer);
}

static trn_vk_buffer *new_buffer(const trn_vk_device *self, terrain_error *error)
{
    trn_vk_buffer *buffer = trn_vk_new(self, sizeof *buffer, error);
    if (buffer)
        buffer->object.destroy = destroy_buffer;
    return buffer;
}

trn_vk_buffer *trn_vk_make_buffer(trn_vk_device *self, VkDeviceSize size, VkBufferUsageFlags usage,
                                  trn_vk_memory_use use, const char *what, terrain_error *error)
{
    trn_vk_buffer *buffer = new_buffer(self, error);
    if (!buffer)
        return NULL;
    buffer->span.size = size;
    if (make_bound_buffer(self, size ? size : 1, usage, use, &buffer->buffer, &buffer->memory, what,
                          error))
        return buffer;
    destroy_buffer(self, &buffer->object);
    return NULL;
}

static void destroy_chunk(trn_vk_device *self, trn_vk_chunk *chunk)
{
    TRN_VK_DESTROY(self, Buffer, chunk->buffer);
    trn_vk_give_memory(self, &chunk->memory);
    trn_vk_free(self, chunk);
}

static bool is_idle(const trn_vk_device *self, const trn_vk_chunk *chunk)
{
    return chunk->holders == 0 && chunk->last_frame <= self->finished_frame;
}

static trn_vk_chunk *find_chunk(trn_vk_device *self, trn_vk_chunk_pool *pool, VkDeviceSize size,
                                const char *what, terrain_error *error)
{
    trn_vk_chunk **link = &pool->first;
    for (; *link; link = &(*link)->next) {
        if (is_idle(self, *link) && (*link)->size >= size) {
            (*link)->used = 0;
            return *link;
        }
    }
    trn_vk_chunk *chunk = trn_vk_new(self, sizeof *chunk, error);
    if (!chunk)
        return NULL;
    chunk->size = (size + CHUNK_BYTES - 1) / CHUNK_BYTES * CHUNK_BYTES;
    if (make_bound_buffer(self, chunk->size, pool->usage, pool->use, &chunk->buffer, &chunk->memory,
                          what, error))
        return *link = chunk;
    destroy_chunk(self, chunk);
    return NULL;
}

bool trn_vk_take_span(trn_vk_device *self, trn_vk_chunk_pool *pool, const void *bytes,
                      VkDeviceSize size, trn_vk_span *span, const char *what, terrain_error *error)
{
    /* Even an empty span starts inside its chunk. */
    const VkDeviceSize room =
        size ? (size + SPAN_ALIGNMENT - 1) / SPAN_ALIGNMENT * SPAN_ALIGNMENT : SPAN_ALIGNMENT;
    if (!pool->current || pool->current->size - pool->current->used < room)
        pool->current = find_chunk(self, pool, room, what, error);
    trn_vk_chunk *chunk = pool->current;
    if (!chunk)
        return false;
    *span = (trn_vk_span){chunk, chunk->used, size};
    chunk->used += room;
    chunk->last_frame = self->frame;
    if (bytes)
        memcpy(chunk->memory.mapped + span->offset, bytes, (size_t)size);
    return true;
}

void trn_vk_trim_chunks(trn_vk_device *self, trn_vk_chunk_pool *pool, bool all)
{
    uint32_t kept = 0;
    for (trn_vk_chunk **link = &pool->first; *link;) {
        trn_vk_chunk *chunk = *link;
        const bool spare =
            chunk->size > CHUNK_BYTES || kept >= 2 * self->host.frames_in_flight + SPARE_CHUNKS;
        if (all ||
            (spare && is_idle(self, chunk) && chunk->last_frame + IDLE_FRAMES < self->frame)) {
            *link = chunk->next;
            destroy_chunk(self, chunk);
        } else {
            link = &chunk->next;
            kept++;
        }
    }
}

static bool write_streamed(trn_vk_device *self, terrain_buffer *buffer, const void *bytes,
                           size_t count, const char *what, terrain_error *error)
{
    trn_vk_span span;
    if (!trn_vk_take_span(self, &self->streaming, bytes, count, &span, what, error))
        return false;
    if (!buffer->handle) {
        trn_vk_buffer *made = new_buffer(self, error);
        buffer->handle = made ? trn_vk_add(self, &made->object, error) : 0;
    }
    trn_vk_buffer *own = trn_vk_find(self, buffer->handle);
    if (!own)
        return false;
    if (own->span.chunk)
        own->span.chunk->holders--;
    span.chunk->holders++;
    own->span = span;
    own->buffer = span.chunk->buffer;
    return true;
}

static bool write_once(trn_vk_device *self, terrain_buffer *buffer, const void *bytes, size_t count,
                       const char *what, terrain_error *error)
{
    const VkBufferUsageFlags usage = buffer->use == TERRAIN_BUFFER_INDEX
                                         ? VK_BUFFER_USAGE_INDEX_BUFFER_BIT
                                         : VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
    trn_vk_buffer *made = trn_vk_make_buffer(self, count, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                                             TRN_VK_FOR_BUFFER, what, error);
    if (!made)
        return false;
    trn_vk_upload upload = {.buffer = made->buffer};
    if (count > 0 &&
        (!trn_vk_take_span(self, &self->staging, bytes, count, &upload.source, what, error) ||
         !trn_vk_queue_upload(self, &upload, error))) {
        destroy_buffer(self, &made->object);
        return false;
    }
    buffer->handle = trn_vk_add(self, &made->object, error);
    return buffer->handle != 0;
}

bool trn_vk_write_buffer(terrain_device *device, terrain_buffer *buffer, const void *bytes,
                         size_t count, const char *what, terrain_error *error)
{
    const bool written = (buffer->streamed ? write_streamed : write_once)(
        trn_vk_of(device), buffer, bytes, count, what, error);
    if (written)
        buffer->room = count;
    return written;
}
