/* Translates a program, a target and a raster state into a VkPipeline. */
#include "vk_device.h"

enum {
    SWITCH_BITS = 32,
    /* From the SPIR-V specification. */
    SPIRV_HEADER_WORDS = 5,
    SPIRV_OP_EXECUTION_MODE = 16,
    SPIRV_SPACING_EQUAL = 1 /* Even and odd follow, as in terrain_tessellator_spacing. */
};

typedef struct vk_shader_stages {
    uint32_t count;
    VkPipelineShaderStageCreateInfo stages[TERRAIN_STAGE_COUNT];
    VkSpecializationMapEntry entries[SWITCH_BITS];
    VkBool32 switches[SWITCH_BITS];
    VkSpecializationInfo constants;
} vk_shader_stages;

typedef struct vk_vertex_input {
    VkVertexInputBindingDescription streams[2];
    VkVertexInputAttributeDescription attributes[2 * TERRAIN_MAX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo info;
} vk_vertex_input;

/* Spacing cannot be a specialisation constant, but it is one word, so it needs no more modules. */
static void set_spacing(uint32_t *words, size_t count, terrain_tessellator_spacing spacing)
{
    for (size_t at = SPIRV_HEADER_WORDS; at + 2 < count; at += words[at] >> 16)
        if ((words[at] & 0xFFFF) == SPIRV_OP_EXECUTION_MODE && words[at + 2] == SPIRV_SPACING_EQUAL)
            words[at + 2] += (uint32_t)spacing;
}

static bool make_module(trn_vk_device *self, const terrain_spirv_module *code,
                        terrain_tessellator_spacing spacing, VkShaderModule *module,
                        terrain_error *error)
{
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = code->word_count * sizeof(uint32_t),
                                     .pCode = code->words};
    uint32_t *respaced = NULL;
    if (spacing != TERRAIN_SPACING_EQUAL) {
        info.pCode = respaced = trn_vk_new(self, info.codeSize, error);
        if (!respaced)
            return false;
        memcpy(respaced, code->words, info.codeSize);
        set_spacing(respaced, code->word_count, spacing);
    }
    const bool made = TRN_VK_CREATE(self, ShaderModule, &info, module, "a shader", error);
    trn_vk_free(self, respaced);
    return made;
}

/* Destroy the modules that it counts even if this fails. */
static bool make_stages(trn_vk_device *self, const trn_vk_program *program, vk_shader_stages *made,
                        terrain_error *error)
{
    static const VkShaderStageFlagBits bits[TERRAIN_STAGE_COUNT] = {
        VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
        VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, VK_SHADER_STAGE_FRAGMENT_BIT};
    for (uint32_t i = 0; i < SWITCH_BITS; i++) {
        made->entries[i] =
            (VkSpecializationMapEntry){i, i * (uint32_t)sizeof(VkBool32), sizeof(VkBool32)};
        made->switches[i] = program->switches >> i & 1;
    }
    made->constants =
        (VkSpecializationInfo){SWITCH_BITS, made->entries, sizeof made->switches, made->switches};
    made->count = 0;
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++) {
        if (!program->modules[stage])
            continue;
        VkPipelineShaderStageCreateInfo *info = &made->stages[made->count];
        *info = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = bits[stage],
            .pName = "main", .pSpecializationInfo = &made->constants};
        if (!make_module(self, program->modules[stage],
                         stage == TERRAIN_STAGE_EVALUATION ? program->spacing
                                                           : TERRAIN_SPACING_EQUAL,
                         &info->module, error))
            return false;
        made->count++;
    }
    return true;
}

/* Vertices are binding 0, and instances binding 1. */
static void describe_vertices(const trn_vk_program *program, vk_vertex_input *input)
{
    static const VkFormat formats[][4] = {
        [TERRAIN_FLOATS] = {VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT,
                            VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT},
        [TERRAIN_UINTS] = {VK_FORMAT_R32_UINT, VK_FORMAT_R32G32_UINT, VK_FORMAT_R32G32B32_UINT,
                           VK_FORMAT_R32G32B32A32_UINT},
        [TERRAIN_UBYTES] = {VK_FORMAT_R8_UINT, VK_FORMAT_R8G8_UINT, VK_FORMAT_R8G8B8_UINT,
                            VK_FORMAT_R8G8B8A8_UINT}};
    uint32_t streams = 0, location = 0;
    for (uint32_t binding = 0; binding < 2; binding++) {
        const terrain_vertex_layout *layout = program->streams[binding];
        if (!layout)
            continue;
        input->streams[streams++] = (VkVertexInputBindingDescription){
            binding, (uint32_t)layout->stride,
            binding ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
        for (int32_t i = 0; i < layout->count; i++, location++) {
            const terrain_attribute *attribute = &layout->attributes[i];
            input->attributes[location] = (VkVertexInputAttributeDescription){
                location, binding, formats[attribute->type][attribute->count - 1],
                (uint32_t)attribute->offset};
        }
    }
    input->info = (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        streams,
        input->streams,
        location,
        input->attributes};
}

static VkPipelineRasterizationStateCreateInfo describe_raster(const trn_vk_program *program,
                                                              const trn_vk_pipeline *wanted)
{
    const terrain_vulkan_target_desc *target = &wanted->target->desc;
    /* Vulkan draws clip space's y downwards, unless the viewport is flipped. */
    const bool clockwise = wanted->raster.clockwise == target->flipped_viewport;
    return (VkPipelineRasterizationStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = target->depth_clamp,
        .rasterizerDiscardEnable = program->captures,
        .polygonMode = wanted->raster.wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = wanted->raster.two_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace = clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = target->depth_bias,
        .lineWidth = 1};
}

static VkPipelineDepthStencilStateCreateInfo describe_depth(const trn_vk_pipeline *wanted)
{
    VkPipelineDepthStencilStateCreateInfo info = wanted->target->depth_stencil;
    info.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO;
    if (wanted->raster.depth != TERRAIN_DEPTH_HOSTS) {
        info.depthTestEnable = VK_TRUE;
        info.depthWriteEnable = wanted->raster.depth == TERRAIN_DEPTH_WRITE;
        info.depthCompareOp = wanted->raster.reversed_depth ? VK_COMPARE_OP_GREATER_OR_EQUAL
                                                            : VK_COMPARE_OP_LESS_OR_EQUAL;
    }
    return info;
}

static void describe_colours(const trn_vk_pipeline *wanted,
                             VkPipelineColorBlendAttachmentState *attachments)
{
    const VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    const terrain_colour_mode mode = wanted->raster.colour;
    for (uint32_t i = 0; i < wanted->target->desc.colour_count; i++) {
        attachments[i] = wanted->raster.keeps_blending ? wanted->target->blending[i]
                                                       : (VkPipelineColorBlendAttachmentState){0};
        attachments[i].colorWriteMask =
            mode == TERRAIN_COLOUR_ALL_TARGETS || (mode == TERRAIN_COLOUR_FIRST_TARGET && i == 0)
                ? all
                : 0;
    }
}

static bool target_allows(const trn_vk_device *self, const trn_vk_pipeline *wanted,
                          terrain_error *error)
{
    const terrain_vulkan_target_desc *target = &wanted->target->desc;
    if (!wanted->target->device)
        return true;
    if (wanted->raster.depth == TERRAIN_DEPTH_HOSTS && !target->depth_stencil)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "A pass with keep_depth_state needs a target with depth_stencil.");
    if (wanted->raster.keeps_blending && target->colour_count > 0 && !target->blending)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "A pass with keep_blend_state needs a target with blending.");
    if (wanted->raster.colour == TERRAIN_COLOUR_FIRST_TARGET && target->colour_count > 1 &&
        !self->features.independentBlend)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "The built-in look and the debug views write only the first of several "
                           "colour attachments, which needs the feature independentBlend.");
    return true;
}

static VkResult create_pipeline(trn_vk_device *self, const trn_vk_program *program,
                                const vk_shader_stages *stages, trn_vk_pipeline *made)
{
    static const VkPrimitiveTopology topologies[] = {VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                                     VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                                     VK_PRIMITIVE_TOPOLOGY_PATCH_LIST};
    static const VkDynamicState dynamic_states[] = {
        VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR, VK_DYNAMIC_STATE_DEPTH_BIAS};
    /* As in OpenGL. The default would turn every triangle over. */
    static const VkPipelineTessellationDomainOriginStateCreateInfo origin = {
        VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_DOMAIN_ORIGIN_STATE_CREATE_INFO, NULL,
        VK_TESSELLATION_DOMAIN_ORIGIN_LOWER_LEFT};
    static const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .scissorCount = 1};
    const terrain_vulkan_target_desc *target = &made->target->desc;
    vk_vertex_input input;
    describe_vertices(program, &input);
    VkPipelineColorBlendAttachmentState attachments[TERRAIN_VULKAN_MAX_ATTACHMENTS];
    describe_colours(made, attachments);
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[made->primitive]};
    const VkPipelineTessellationStateCreateInfo patches = {
        VK_STRUCTURE_TYPE_PIPELINE_TESSELLATION_STATE_CREATE_INFO, &origin, 0,
        program->patch_points};
    const VkPipelineRasterizationStateCreateInfo raster = describe_raster(program, made);
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = target->samples};
    const VkPipelineDepthStencilStateCreateInfo depth = describe_depth(made);
    const VkPipelineColorBlendStateCreateInfo colours = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = target->colour_count, .pAttachments = attachments};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = target->depth_bias ? 3 : 2, .pDynamicStates = dynamic_states};
    const VkPipelineRenderingCreateInfoKHR formats = {
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
        .colorAttachmentCount = target->colour_count,
        .pColorAttachmentFormats = target->colour_formats,
        .depthAttachmentFormat = target->depth_format,
        .stencilAttachmentFormat = target->stencil_format};
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = target->render_pass ? NULL : &formats,
                                               .stageCount = stages->count,
                                               .pStages = stages->stages,
                                               .pVertexInputState = &input.info,
                                               .pInputAssemblyState = &assembly,
                                               .pTessellationState =
                                                   program->patch_points ? &patches : NULL,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &colours,
                                               .pDynamicState = &dynamic,
                                               .layout = program->layout,
                                               .renderPass = target->render_pass,
                                               .subpass = target->subpass};
    return self->api.CreateGraphicsPipelines(self->host.device, self->host.pipeline_cache, 1, &info,
                                             self->host.allocator, &made->pipeline);
}

bool trn_vk_build_pipeline(trn_vk_device *self, const trn_vk_program *program,
                           trn_vk_pipeline *made, terrain_error *error)
{
    if (!target_allows(self, made, error))
        return false;
    vk_shader_stages stages;
    const bool built =
        make_stages(self, program, &stages, error) &&
        trn_vk_check(self, create_pipeline(self, program, &stages, made), "a pipeline", error);
    for (uint32_t i = 0; i < stages.count; i++)
        TRN_VK_DESTROY(self, ShaderModule, stages.stages[i].module);
    return built;
}
