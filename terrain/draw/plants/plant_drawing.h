/* What the parts of one pass over the plants share. */
#ifndef TRN_DRAW_PLANTS_PLANT_DRAWING_H
#define TRN_DRAW_PLANTS_PLANT_DRAWING_H

#include "draw/plants/plant_sweep.h"
#include "draw/render_pass.h"

typedef struct trn_plant_drawing {
    terrain_plants *plants;
    trn_render_pass pass;
    trn_plant_uniforms uniforms;
    terrain_plants_stats counts;
} trn_plant_drawing;

/* Sends the uniforms, and puts a program in use. */
static inline bool trn_plants_use(trn_plant_drawing *drawing, const trn_geometry_stages *stages,
                                  terrain_error *error)
{
    terrain_plants *plants = drawing->plants;
    terrain_device *device = plants->renderer->device;
    const bool sent = device->call->write_buffer(device, &plants->block, &drawing->uniforms,
                                                 sizeof drawing->uniforms, "uniforms", error);
    terrain_bindings *bindings = &drawing->pass.bindings;
    bindings->blocks[TRN_BLOCK_GEOMETRY] = plants->block.handle;
    bindings->textures[TRN_SLOT_COLOURS].texture = bindings->textures[TRN_SLOT_SURFACES].texture =
        0;
    return sent && trn_pass_use(&drawing->pass, stages, 0, error);
}

static inline bool trn_plants_send_instances(terrain_plants *plants, const trn_scratch_list *list,
                                             size_t size, terrain_error *error)
{
    terrain_device *device = plants->renderer->device;
    return device->call->write_buffer(device, &plants->instances, list->items, list->count * size,
                                      "a list of plants", error);
}

#endif
