/* Memory on both sides. A driver may allow only 4,096 allocations in all, so small buffers and
 * textures share blocks, each of which has slots of one power of two. */
#include "vk_device.h"

enum {
    LEAST_SLOT_BYTES = 1 << 12,
    MOST_SLOT_BYTES = 1 << 20,
    MOST_BLOCK_BYTES = 1 << 22,
    MOST_SLOTS = 64,
    FIRST_ROOM = 1024
};

struct trn_vk_block {
    trn_vk_block *next;
    VkDeviceMemory memory;
    uint32_t type;
    trn_vk_memory_use use; /* Images and buffers keep apart, for bufferImageGranularity. */
    VkDeviceSize slot_bytes;
    uint64_t slots, vacant; /* A bit each. */
};

void *trn_vk_new(const trn_vk_device *self, size_t bytes, terrain_error *error)
{
    void *block = self->hooks.allocate(self->hooks.allocator_user, bytes);
    if (block)
        memset(block, 0, bytes);
    else
        trn_vk_set_error(error, TERRAIN_ERROR_MEMORY, "Out of memory: no room for %zu bytes.",
                         bytes);
    return block;
}

void trn_vk_free(const trn_vk_device *self, void *block)
{
    if (block)
        self->hooks.release(self->hooks.allocator_user, block);
}

void *trn_vk_grow(const trn_vk_device *self, void *items, uint32_t *room, size_t item_bytes,
                  terrain_error *error)
{
    const uint32_t more = *room ? 2 * *room : FIRST_ROOM;
    void *grown = trn_vk_new(self, more * item_bytes, error);
    if (!grown)
        return NULL;
    if (items)
        memcpy(grown, items, *room * item_bytes);
    trn_vk_free(self, items);
    *room = more;
    return grown;
}

/* Vulkan lists the plainest and fastest types first. VK_MAX_MEMORY_TYPES if there is none. */
static uint32_t find_type(const trn_vk_device *self, uint32_t allowed, VkMemoryPropertyFlags flags)
{
    for (uint32_t type = 0; type < self->memory_types.memoryTypeCount; type++)
        if (allowed >> type & 1 &&
            (self->memory_types.memoryTypes[type].propertyFlags & flags) == flags)
            return type;
    return VK_MAX_MEMORY_TYPES;
}

static VkResult allocate_block(trn_vk_device *self, trn_vk_block *block, uint32_t allowed,
                               VkDeviceSize bytes)
{
    static const VkMemoryPropertyFlags liked[] = {
        [TRN_VK_FOR_IMAGE] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        [TRN_VK_FOR_BUFFER] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        [TRN_VK_FOR_STREAMING] = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        [TRN_VK_FOR_READING] = VK_MEMORY_PROPERTY_HOST_CACHED_BIT};
    const VkMemoryPropertyFlags needed =
        block->use >= TRN_VK_FOR_STAGING
            ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
            : 0;
    const uint32_t types[2] = {find_type(self, allowed, needed | liked[block->use]),
                               find_type(self, allowed, needed)};
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (int i = 0; i < 2 && result == VK_ERROR_OUT_OF_DEVICE_MEMORY; i++) {
        if (types[i] == VK_MAX_MEMORY_TYPES || (i > 0 && types[1] == types[0]))
            continue;
        block->type = types[i];
        const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, bytes,
                                           block->type};
        result = self->api.AllocateMemory(self->host.device, &info, self->host.allocator,
                                          &block->memory);
    }
    return result;
}

static trn_vk_block *find_block(trn_vk_device *self, VkMemoryRequirements needs,
                                trn_vk_memory_use use, const char *what, terrain_error *error)
{
    VkDeviceSize slot_bytes = LEAST_SLOT_BYTES;
    while (slot_bytes < needs.size || slot_bytes < needs.alignment)
        slot_bytes *= 2;
    VkDeviceSize slots =
        MOST_BLOCK_BYTES / slot_bytes < MOST_SLOTS ? MOST_BLOCK_BYTES / slot_bytes : MOST_SLOTS;
    if (slot_bytes > MOST_SLOT_BYTES || use >= TRN_VK_FOR_STAGING) {
        slot_bytes = needs.size;
        slots = 1;
    }
    for (trn_vk_block *block = self->blocks; block && slots > 1; block = block->next)
        if (block->vacant && block->use == use && block->slot_bytes == slot_bytes &&
            needs.memoryTypeBits >> block->type & 1)
            return block;

    trn_vk_block *block = trn_vk_new(self, sizeof *block, error);
    if (!block)
        return NULL;
    const uint64_t all = UINT64_MAX >> (MOST_SLOTS - slots);
    *block = (trn_vk_block){self->blocks, .use = use, .slot_bytes = slot_bytes, .slots = all,
                            .vacant = all};
    if (trn_vk_check(self, allocate_block(self, block, needs.memoryTypeBits, slots * slot_bytes),
                     what, error))
        return self->blocks = block;
    trn_vk_free(self, block);
    return NULL;
}

bool trn_vk_take_memory(trn_vk_device *self, VkMemoryRequirements needs, trn_vk_memory_use use,
                        trn_vk_memory *taken, const char *what, terrain_error *error)
{
    trn_vk_block *block = find_block(self, needs, use, what, error);
    if (!block)
        return false;
    uint32_t slot = 0;
    while (!(block->vacant >> slot & 1))
        slot++;
    block->vacant &= ~((uint64_t)1 << slot);
    void *mapped = NULL;
    const VkResult result =
        use < TRN_VK_FOR_STAGING
            ? VK_SUCCESS
            : self->api.MapMemory(self->host.device, block->memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    *taken = (trn_vk_memory){block, slot, block->memory, slot * block->slot_bytes, mapped};
    return trn_vk_check(self, result, what, error);
}

void trn_vk_give_memory(trn_vk_device *self, const trn_vk_memory *memory)
{
    trn_vk_block *block = memory->block;
    if (!block)
        return;
    block->vacant |= (uint64_t)1 << memory->slot;
    if (block->vacant != block->slots)
        return;
    trn_vk_block **link = &self->blocks;
    while (*link != block)
        link = &(*link)->next;
    *link = block->next;
    if (!self->device.abandoned)
        self->api.FreeMemory(self->host.device, block->memory, self->host.allocator);
    trn_vk_free(self, block);
}
