/* Descriptor set 0: a combined sampler for each texture slot, then a dynamic uniform buffer for
 * each block. Each frame in flight has sets of its own, which it rewrites when its turn comes. */
#include "vk_device.h"

enum {
    SETS_A_PAGE = 128,
    BLANK_BLOCK_BYTES = 16384,
    /* Lavapipe 22 overruns an array when a branch depends on a stage's fourth uniform buffer. So on
     * a software device the third block's binding has a second descriptor, which nothing reads. */
    PADDED_BLOCK = 2
};

typedef struct trn_vk_set_page {
    struct trn_vk_set_page *next;
    VkDescriptorPool pool;
    VkDescriptorSet sets[SETS_A_PAGE];
} trn_vk_set_page;

static uint32_t count_blocks(const trn_vk_device *self)
{
    return TERRAIN_BLOCK_SLOTS + (self->device.software ? 1U : 0U);
}

static bool make_sampler(trn_vk_device *self, terrain_filter filter, int32_t taps,
                         VkSampler *sampler, terrain_error *error)
{
    const bool tiles = filter == TERRAIN_FILTER_TILING || filter == TERRAIN_FILTER_ANISOTROPIC;
    const VkFilter blend = filter == TERRAIN_FILTER_NEAREST ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerAddressMode beyond =
        tiles ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo info = {
        VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = blend,
        .minFilter = blend,
        .mipmapMode = tiles ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = beyond,
        .addressModeV = beyond,
        .addressModeW = beyond,
        .anisotropyEnable = taps > 1,
        .maxAnisotropy = (float)taps,
        .compareEnable = filter >= TERRAIN_FILTER_SHADOW,
        .compareOp = filter == TERRAIN_FILTER_SHADOW ? VK_COMPARE_OP_LESS_OR_EQUAL
                                                     : VK_COMPARE_OP_GREATER_OR_EQUAL,
        .maxLod = tiles ? VK_LOD_CLAMP_NONE : 0};
    return TRN_VK_CREATE(self, Sampler, &info, sampler, "a sampler", error);
}

static bool make_layouts(trn_vk_device *self, terrain_error *error)
{
    const VkShaderStageFlags tessellation =
        VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;
    VkDescriptorSetLayoutBinding bindings[TERRAIN_TEXTURE_SLOTS + TERRAIN_BLOCK_SLOTS];
    const VkDescriptorSetLayoutCreateInfo set = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = sizeof bindings / sizeof *bindings, .pBindings = bindings};
    for (uint32_t i = 0; i < set.bindingCount; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            i,
            i < TERRAIN_TEXTURE_SLOTS ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                                      : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
            1,
            VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT |
                (self->device.tessellates ? tessellation : 0),
            NULL};
    bindings[TERRAIN_TEXTURE_SLOTS + PADDED_BLOCK].descriptorCount +=
        count_blocks(self) - TERRAIN_BLOCK_SLOTS;
    const VkPipelineLayoutCreateInfo pipeline = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                 .setLayoutCount = 1,
                                                 .pSetLayouts = &self->set_layout};
    return TRN_VK_CREATE(self, DescriptorSetLayout, &set, &self->set_layout, "a layout", error) &&
           TRN_VK_CREATE(self, PipelineLayout, &pipeline, &self->pipeline_layout, "a layout",
                         error);
}

bool trn_vk_open_descriptors(trn_vk_device *self, terrain_error *error)
{
    for (terrain_filter filter = 0; filter < TERRAIN_FILTER_COUNT; filter++)
        if (!make_sampler(self, filter, 1, &self->samplers[filter], error))
            return false;
    for (terrain_sampler_type type = 0; type < TERRAIN_SAMPLER_TYPE_COUNT; type++) {
        const bool whole_numbers =
            type == TERRAIN_SAMPLER_UINT_2D || type == TERRAIN_SAMPLER_UINT_ARRAY;
        const terrain_texture shape = {
            whole_numbers ? TERRAIN_TEXEL_RG32UI : TERRAIN_TEXEL_RGBA8, 1, 1,
            .slices = type != TERRAIN_SAMPLER_2D && type != TERRAIN_SAMPLER_UINT_2D};
        self->blank_textures[type] =
            trn_vk_new_texture(self, &shape, type, "a blank texture", error);
        if (!self->blank_textures[type])
            return false;
    }
    self->blank_block =
        trn_vk_make_buffer(self, BLANK_BLOCK_BYTES, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                           TRN_VK_FOR_BUFFER, "uniforms", error);
    return self->blank_block && make_layouts(self, error);
}

void trn_vk_close_descriptors(trn_vk_device *self)
{
    for (int frame = 0; frame < TERRAIN_VULKAN_MAX_FRAMES; frame++) {
        for (trn_vk_set_page *page = self->set_pages[frame], *next; page; page = next) {
            next = page->next;
            TRN_VK_DESTROY(self, DescriptorPool, page->pool);
            trn_vk_free(self, page);
        }
    }
    for (int filter = 0; filter < TERRAIN_FILTER_COUNT; filter++)
        TRN_VK_DESTROY(self, Sampler, self->samplers[filter]);
    for (int taps = 0; taps < TRN_VK_MOST_TAPS; taps++)
        TRN_VK_DESTROY(self, Sampler, self->anisotropic_samplers[taps]);
    for (int type = 0; type < TERRAIN_SAMPLER_TYPE_COUNT; type++)
        trn_vk_retire(self, self->blank_textures[type]);
    trn_vk_retire(self, self->blank_block);
    TRN_VK_DESTROY(self, PipelineLayout, self->pipeline_layout);
    TRN_VK_DESTROY(self, DescriptorSetLayout, self->set_layout);
}

static trn_vk_set_page *make_set_page(trn_vk_device *self, terrain_error *error)
{
    static const char what[] = "descriptor sets";
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SETS_A_PAGE * TERRAIN_TEXTURE_SLOTS},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, SETS_A_PAGE * count_blocks(self)}};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = SETS_A_PAGE, .poolSizeCount = 2,
                                             .pPoolSizes = sizes};
    trn_vk_set_page *page = trn_vk_new(self, sizeof *page, error);
    if (page && TRN_VK_CREATE(self, DescriptorPool, &pool, &page->pool, what, error)) {
        VkDescriptorSetLayout layouts[SETS_A_PAGE];
        for (int i = 0; i < SETS_A_PAGE; i++)
            layouts[i] = self->set_layout;
        const VkDescriptorSetAllocateInfo sets = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                  NULL, page->pool, SETS_A_PAGE, layouts};
        if (trn_vk_check(self,
                         self->api.AllocateDescriptorSets(self->host.device, &sets, page->sets),
                         what, error))
            return page;
        TRN_VK_DESTROY(self, DescriptorPool, page->pool);
    }
    trn_vk_free(self, page);
    return NULL;
}

static bool write_next_set(trn_vk_device *self, const trn_vk_descriptors *wanted,
                           terrain_error *error)
{
    trn_vk_set_page **page = &self->set_pages[self->frame % self->host.frames_in_flight];
    for (uint32_t full = 0; full < self->sets_used / SETS_A_PAGE; full++)
        page = &(*page)->next;
    if (!*page)
        *page = make_set_page(self, error);
    if (!*page)
        return false;
    self->set = (*page)->sets[self->sets_used++ % SETS_A_PAGE];
    memcpy(&self->in_set, wanted, sizeof *wanted);
    const VkWriteDescriptorSet writes[2] = {
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = self->set,
         .descriptorCount = TERRAIN_TEXTURE_SLOTS,
         .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
         .pImageInfo = wanted->textures},
        {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = self->set,
         .dstBinding = TERRAIN_TEXTURE_SLOTS, .descriptorCount = count_blocks(self),
         .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
         .pBufferInfo = wanted->blocks}};
    self->api.UpdateDescriptorSets(self->host.device, 2, writes, 0, NULL);
    return true;
}

static VkSampler find_sampler(trn_vk_device *self, terrain_filter filter, terrain_error *error)
{
    int32_t taps = self->pass.bindings.anisotropy;
    if (filter != TERRAIN_FILTER_ANISOTROPIC || !self->features.samplerAnisotropy || taps <= 1)
        return self->samplers[filter];
    /* A device with the feature allows at least this many. */
    taps = taps < TRN_VK_MOST_TAPS ? taps : TRN_VK_MOST_TAPS;
    VkSampler *sampler = &self->anisotropic_samplers[taps - 1];
    if (!*sampler)
        (void)make_sampler(self, filter, taps, sampler, error);
    return *sampler;
}

static bool describe_texture(trn_vk_device *self, int slot, VkDescriptorImageInfo *info,
                             terrain_error *error)
{
    const terrain_sampler_slot *sampler = &self->pass.program->samplers[slot];
    const terrain_texture_binding *binding = &self->pass.bindings.textures[slot];
    const bool shadows = sampler->type == TERRAIN_SAMPLER_SHADOW_ARRAY;
    const terrain_handle handle = sampler->name ? binding->texture : 0;
    const trn_vk_texture *texture = shadows ? NULL : trn_vk_find(self, handle);
    terrain_filter filter = shadows ? TERRAIN_FILTER_SHADOW : TERRAIN_FILTER_NEAREST;
    info->imageView = self->blank_textures[sampler->type]->view;
    info->imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    if (shadows && handle) {
        if (handle != TRN_VK_SHADOW_MAPS || !self->shadow_maps.view)
            return TRN_VK_FAIL(
                error, TERRAIN_ERROR_ARGUMENT,
                "Give a Vulkan renderer its shadows with terrain_vulkan_set_shadows.");
        info->imageView = self->shadow_maps.view;
        info->imageLayout = self->shadow_maps.layout;
        filter = binding->filter;
    } else if (texture && texture->type == sampler->type) {
        info->imageView = texture->latest->view;
        filter = binding->filter;
    }
    info->sampler = find_sampler(self, filter, error);
    return info->sampler != VK_NULL_HANDLE;
}

bool trn_vk_bind_descriptors(trn_vk_device *self, terrain_error *error)
{
    const trn_vk_pass *pass = &self->pass;
    trn_vk_descriptors wanted;
    memset(&wanted, 0, sizeof wanted);
    for (int slot = 0; slot < TERRAIN_TEXTURE_SLOTS; slot++)
        if (!describe_texture(self, slot, &wanted.textures[slot], error))
            return false;
    uint32_t offsets[TERRAIN_BLOCK_SLOTS + 1], count = 0;
    for (int slot = 0; slot < TERRAIN_BLOCK_SLOTS; slot++) {
        const trn_vk_buffer *block = trn_vk_find(self, pass->bindings.blocks[slot]);
        if (block)
            block->span.chunk->last_frame = self->frame;
        else
            block = self->blank_block;
        for (int copy = 0; copy <= (slot == PADDED_BLOCK && self->device.software); copy++) {
            wanted.blocks[count] = (VkDescriptorBufferInfo){block->buffer, 0, block->span.size};
            offsets[count++] = (uint32_t)block->span.offset;
        }
    }
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst a set is written again.
    const bool same = self->sets_used > 0 && memcmp(&wanted, &self->in_set, sizeof wanted) == 0;
    if (!same && !write_next_set(self, &wanted, error))
        return false;
    self->api.CmdBindDescriptorSets(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                    pass->program->layout, 0, 1, &self->set, count, offsets);
    return true;
}
