/* Programs, and the pipelines that each has for the targets and states that it has met. */
#include "vk_device.h"

static void destroy_pipeline(trn_vk_device *self, trn_vk_object *object)
{
    TRN_VK_DESTROY(self, Pipeline, ((trn_vk_pipeline *)object)->pipeline);
    trn_vk_free(self, object);
}

static void destroy_program(trn_vk_device *self, trn_vk_object *object)
{
    for (trn_vk_pipeline *each = ((trn_vk_program *)object)->pipelines, *next; each; each = next) {
        next = each->next;
        destroy_pipeline(self, &each->object);
    }
    trn_vk_free(self, object);
}

static const terrain_spirv_module *find_module(const terrain_spirv *code, uint64_t key,
                                               terrain_error *error)
{
    for (size_t i = 0; i < code->module_count; i++)
        if (code->modules[i].key == key)
            return &code->modules[i];
    trn_vk_set_error(
        error, TERRAIN_ERROR_GRAPHICS,
        "The SPIR-V of \"%s\" was compiled for another version of terrain. Build it again.",
        code->name);
    return NULL;
}

terrain_handle trn_vk_make_program(terrain_device *device, const terrain_pipeline_desc *desc,
                                   terrain_error *error)
{
    trn_vk_device *self = trn_vk_of(device);
    const trn_vk_shading *shading = trn_vk_find(self, desc->shading);
    trn_vk_program made = {.object.destroy = destroy_program,
                           .switches = desc->switches,
                           .spacing = desc->spacing,
                           .streams = {desc->vertices, desc->instances},
                           .patch_points = (uint32_t)desc->patch_points,
                           .captures = desc->captures,
                           .layout = shading ? shading->layout : self->pipeline_layout};
    memcpy(made.samplers, desc->samplers, sizeof made.samplers);
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++) {
        const bool shades = stage == TERRAIN_STAGE_FRAGMENT;
        if (!desc->modules[stage] || (shades && desc->captures))
            continue;
        made.modules[stage] = find_module(shades && shading ? shading->code : &self->built_in,
                                          desc->modules[stage], error);
        if (!made.modules[stage])
            return 0;
    }
    trn_vk_program *program = trn_vk_new(self, sizeof *program, error);
    if (!program)
        return 0;
    *program = made;
    return trn_vk_add(self, &program->object, error);
}

static bool same_state(const terrain_raster_state *a, const terrain_raster_state *b)
{
    return a->depth == b->depth && a->colour == b->colour &&
           a->reversed_depth == b->reversed_depth && a->two_sided == b->two_sided &&
           a->clockwise == b->clockwise && a->keeps_blending == b->keeps_blending &&
           a->wireframe == b->wireframe;
}

VkPipeline trn_vk_pipeline_for(trn_vk_device *self, trn_vk_program *program,
                               const terrain_raster_state *raster, terrain_primitive primitive,
                               terrain_error *error)
{
    const terrain_vulkan_target *target = self->pass.target;
    for (const trn_vk_pipeline *each = program->pipelines; each; each = each->next)
        if (each->target == target && each->primitive == primitive &&
            same_state(&each->raster, raster))
            return each->pipeline;
    trn_vk_pipeline *made = trn_vk_new(self, sizeof *made, error);
    if (!made)
        return VK_NULL_HANDLE;
    *made = (trn_vk_pipeline){{.destroy = destroy_pipeline},
                              program->pipelines,
                              target,
                              *raster,
                              primitive,
                              VK_NULL_HANDLE};
    if (!trn_vk_build_pipeline(self, program, made, error)) {
        trn_vk_free(self, made);
        return VK_NULL_HANDLE;
    }
    program->pipelines = made;
    return made->pipeline;
}

bool trn_vk_ready_pipeline(terrain_device *device, terrain_handle pipeline,
                           const terrain_raster_state *raster, terrain_error *error)
{
    trn_vk_device *self = trn_vk_of(device);
    trn_vk_program *program = trn_vk_find(self, pipeline);
    return trn_vk_pipeline_for(self, program, raster,
                               program->patch_points ? TERRAIN_PATCHES : TERRAIN_TRIANGLES,
                               error) != VK_NULL_HANDLE;
}

void trn_vk_retire_pipelines(trn_vk_device *self, const terrain_vulkan_target *target)
{
    for (uint32_t i = 0; i < self->object_room; i++) {
        if (!self->objects[i] || self->objects[i]->destroy != destroy_program)
            continue;
        for (trn_vk_pipeline **link = &((trn_vk_program *)self->objects[i])->pipelines; *link;) {
            trn_vk_pipeline *pipeline = *link;
            if (pipeline->target == target) {
                *link = pipeline->next;
                trn_vk_retire(self, pipeline);
            } else {
                link = &pipeline->next;
            }
        }
    }
}
