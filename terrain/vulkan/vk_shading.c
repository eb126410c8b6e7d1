/* What the host gives the shaders: shadings of its own, and shadow maps. */
#include "vk_device.h"

static void destroy_shading(trn_vk_device *self, trn_vk_object *object)
{
    TRN_VK_DESTROY(self, PipelineLayout, ((trn_vk_shading *)object)->layout);
    trn_vk_free(self, object);
}

static bool check_shading(const trn_vk_device *self, const terrain_vulkan_shading_desc *desc,
                          terrain_error *error)
{
    if (!desc->code || !desc->code->glsl || !desc->code->name)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "A shading needs the code that terrain_add_shading made.");
    bool has_layouts = desc->set_layout_count <= TERRAIN_VULKAN_MAX_HOST_SETS;
    for (uint32_t i = 0; has_layouts && i < desc->set_layout_count; i++)
        has_layouts = desc->set_layouts[i] != VK_NULL_HANDLE;
    if (!has_layouts)
        return TRN_VK_FAIL(
            error, TERRAIN_ERROR_ARGUMENT,
            "A shading has at most %d descriptor sets, and needs the layout of each.",
            TERRAIN_VULKAN_MAX_HOST_SETS);
    if (desc->push_constant_bytes % 4 != 0 ||
        desc->push_constant_bytes > self->limits.maxPushConstantsSize)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "push_constant_bytes is a multiple of 4 up to %u on this GPU, not %u.",
                           self->limits.maxPushConstantsSize, desc->push_constant_bytes);
    return true;
}

terrain_shading *terrain_vulkan_shading_create(terrain_renderer *renderer,
                                               const terrain_vulkan_shading_desc *desc,
                                               terrain_error *error)
{
    trn_vk_device *self = trn_vk_of_renderer(renderer, error);
    if (!self || !trn_vk_check_struct(desc, sizeof *desc, "terrain_vulkan_shading_desc", error) ||
        !check_shading(self, desc, error))
        return NULL;
    trn_vk_shading *own = trn_vk_new(self, sizeof *own, error);
    if (!own)
        return NULL;
    own->object.destroy = destroy_shading;
    own->code = desc->code;
    VkDescriptorSetLayout sets[1 + TERRAIN_VULKAN_MAX_HOST_SETS] = {self->set_layout};
    memcpy((void *)&sets[1], (const void *)desc->set_layouts, sizeof desc->set_layouts);
    const VkPushConstantRange constants = {VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                                           desc->push_constant_bytes};
    const VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1 + desc->set_layout_count,
        .pSetLayouts = sets, .pushConstantRangeCount = constants.size > 0,
        .pPushConstantRanges = &constants};
    if (!TRN_VK_CREATE(self, PipelineLayout, &info, &own->layout, "a layout", error)) {
        trn_vk_free(self, own);
        return NULL;
    }
    const terrain_handle code = trn_vk_add(self, &own->object, error);
    return code ? terrain_device_shading_create(renderer, desc->code->name, desc->code->glsl, code,
                                                error)
                : NULL;
}

VkPipelineLayout terrain_vulkan_shading_layout(terrain_renderer *renderer,
                                               const terrain_shading *shading)
{
    const trn_vk_device *self = trn_vk_of_renderer(renderer, NULL);
    const trn_vk_shading *own =
        self ? trn_vk_find(self, terrain_device_shading_code(renderer, shading)) : NULL;
    return own ? own->layout : VK_NULL_HANDLE;
}

bool terrain_vulkan_set_shadows(terrain_renderer *renderer, const terrain_shadows *shadows,
                                const terrain_vulkan_shadow_maps *maps, terrain_error *error)
{
    trn_vk_device *self = trn_vk_of_renderer(renderer, error);
    if (!self)
        return false;
    if (!shadows)
        return terrain_look_set_shadows(renderer, NULL, error);
    if (!trn_vk_check_struct(shadows, sizeof *shadows, "terrain_shadows", error) ||
        !trn_vk_check_struct(maps, sizeof *maps, "terrain_vulkan_shadow_maps", error))
        return false;
    if (!maps->view)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "Shadows need an image view; pass NULL for none.");

    terrain_shadows own = *shadows;
    own.texture = TRN_VK_SHADOW_MAPS;
    /* A flipped viewport leaves the same picture as a projection that turns y over. */
    terrain_camera flipped[TERRAIN_MAX_CASCADES];
    for (int i = 0; maps->flipped_viewport && i < own.count && i < TERRAIN_MAX_CASCADES; i++) {
        if (!trn_vk_check_struct(own.cameras[i], sizeof *flipped, "terrain_camera", error))
            return false;
        flipped[i] = *own.cameras[i];
        for (int column = 0; column < 4; column++)
            flipped[i].projection[4 * column + 1] *= -1;
        own.cameras[i] = &flipped[i];
    }
    if (!terrain_look_set_shadows(renderer, &own, error))
        return false;
    self->shadow_maps = *maps;
    if (maps->layout == VK_IMAGE_LAYOUT_UNDEFINED)
        self->shadow_maps.layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    return true;
}
