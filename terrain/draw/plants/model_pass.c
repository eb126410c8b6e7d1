#include "draw/plants/model_pass.h"

#include <stdlib.h>

/* A plant between two levels is listed in both, and each draws its share of the pixels. */
static bool list_levels(trn_plant_drawing *drawing, const trn_plant_sweep *sweep, int32_t index,
                        const trn_swept_plant *plant, terrain_error *error)
{
    const trn_plant_art *art = trn_art_of(sweep->kind);
    const trn_plant_cell *cell = sweep->cell;
    const trn_pool_texel *record = &cell->contents.texels[index];
    const double *anchor = drawing->pass.view->anchor;
    const int32_t variant = trn_record_variant(record) % art->variant_count;
    const float factor = trn_variant_factor(&art->variants[variant], sweep->kind->rules.form);
    const int32_t first = (int32_t)plant->level;
    const float onward = plant->level - (float)first;
    const int32_t last = trn_least(first + (onward > 0), trn_most(art->level_count - 1, 0));
    for (int32_t level = first; level <= last; level++) {
        trn_model_instance *instance = trn_scratch_add(
            &drawing->plants->picked, drawing->plants->memory.host, sizeof *instance, error);
        if (!instance)
            return false;
        *instance = (trn_model_instance){
            .root = {(float)(cell->x - anchor[0]) + plant->place[0],
                     plant->place[1] - (float)anchor[1],
                     (float)(cell->z - anchor[2]) + plant->place[2],
                     plant->scale * plant->growth * factor},
            .share = {level == first ? onward : 0, level == first ? 1 : onward},
            .batch = variant * TERRAIN_PLANT_MAX_LEVELS + level,
            .distance = plant->distance};
        trn_record_stance(record, instance->stance);
    }
    drawing->counts.models += first <= last;
    return true;
}

static bool pick_models(trn_plant_drawing *drawing, const trn_kind_cells *kind,
                        terrain_error *error)
{
    trn_plant_sweep sweep;
    trn_sweep_begin(&sweep, drawing->plants, kind, drawing->pass.view, &drawing->pass.frustum);
    const float farthest = trn_art_of(kind)->mesh ? sweep.ranges.reach
                                                  : sweep.ranges.impostors * kind->rules.size[1] *
                                                        (1.01F + TRN_LEVEL_BLEND);
    drawing->plants->picked.count = 0;
    while (trn_sweep_next(&sweep, farthest)) {
        /* Most of a cell is too far off, which whole steps along it tell quickly. */
        const trn_plant_cell *cell = sweep.cell;
        const double steps = 65535 / cell->side, *eye = sweep.eye->position;
        const int32_t x = (int32_t)trn_fclamp((eye[0] - cell->x) * steps, -1e8, 1e8);
        const int32_t z = (int32_t)trn_fclamp((eye[2] - cell->z) * steps, -1e8, 1e8);
        const int32_t most =
            sweep.eye->flat_radius > 0 ? INT32_MAX : (int32_t)trn_min(farthest * steps, 1e9) + 2;
        for (int32_t i = 0; i < cell->contents.count; i++) {
            const uint32_t place = cell->contents.texels[i].words[0];
            trn_swept_plant plant;
            if (trn_most(abs((int32_t)(place & 65535) - x), abs((int32_t)(place >> 16) - z)) <
                    most &&
                trn_sweep_plant(&sweep, i, farthest, &plant) &&
                !list_levels(drawing, &sweep, i, &plant, error))
                return false;
        }
    }
    return true;
}

/* Near ones first, as they hide the leaves of those behind. */
static int compare_instances(const void *first, const void *second)
{
    const trn_model_instance *a = first, *b = second;
    return a->batch != b->batch ? a->batch - b->batch
                                : (a->distance > b->distance) - (a->distance < b->distance);
}

static bool draw_model_batch(trn_plant_drawing *drawing, const trn_plant_variant *variant,
                             int32_t level, int32_t first, int32_t count, terrain_error *error)
{
    terrain_device *device = drawing->plants->renderer->device;
    const int32_t *firsts = variant->first_indices;
    const terrain_draw_call call = {
        .vertices = {trn_model_stages.vertices, variant->vertex_buffer.handle, 0},
        .instances = {trn_model_stages.instances, drawing->plants->instances.handle, first},
        .indices = variant->index_buffer.handle,
        .first = firsts[level],
        .count = firsts[level + 1] - firsts[level],
        .instance_count = count};
    drawing->counts.triangles += (uint64_t)count * (uint64_t)call.count / 3;
    return device->call->draw(device, &call, error);
}

bool trn_draw_models(trn_plant_drawing *drawing, const trn_kind_cells *kind, terrain_error *error)
{
    const trn_scratch_list *list = &drawing->plants->picked;
    if (!pick_models(drawing, kind, error))
        return false;
    if (list->count == 0)
        return true;
    qsort(list->items, list->count, sizeof(trn_model_instance), compare_instances);
    const trn_model_instance *instances = list->items;
    bool drawn = trn_plants_send_instances(drawing->plants, list, sizeof *instances, error);
    const trn_plant_variant *in_use = NULL;
    for (int32_t first = 0, end = 0; drawn && first < (int32_t)list->count; first = end) {
        const int32_t batch = instances[first].batch;
        while (end < (int32_t)list->count && instances[end].batch == batch)
            end++;
        const trn_plant_variant *variant =
            &trn_art_of(kind)->variants[batch / TERRAIN_PLANT_MAX_LEVELS];
        drawing->uniforms.plant_size.x = variant->height;
        drawing->pass.bindings.textures[TRN_SLOT_PLANT_PICTURE] =
            trn_bind_texture(&variant->texture, TERRAIN_FILTER_TILING);
        drawn = (variant == in_use || trn_plants_use(drawing, &trn_model_stages, error)) &&
                draw_model_batch(drawing, variant, batch % TERRAIN_PLANT_MAX_LEVELS, first,
                                 end - first, error);
        in_use = variant;
    }
    return drawn;
}

/* As trn_stand in shaders/plants/plant_vertex.glsl, and then into the host's space. */
static void transform_of(const trn_model_instance *instance, const double anchor[3],
                         const terrain_placement *placement, double matrix[16])
{
    const double cosine = cosf(instance->stance[0]), sine = sinf(instance->stance[0]);
    const double x = instance->stance[1], z = instance->stance[2];
    const double y = sqrt(trn_max(1 - x * x - z * z, 0));
    const double east[3] = {1 - x * x / (1 + y), -x, -x * z / (1 + y)}, up[3] = {x, y, z};
    const double south[3] = {-x * z / (1 + y), -z, 1 - z * z / (1 + y)};
    memset(matrix, 0, 16 * sizeof *matrix);
    for (int i = 0; i < 3; i++) {
        matrix[i] = instance->root[3] * (cosine * east[i] - sine * south[i]);
        matrix[4 + i] = instance->root[3] * up[i];
        matrix[8 + i] = instance->root[3] * (sine * east[i] + cosine * south[i]);
        matrix[12 + i] = anchor[i] + instance->root[i];
    }
    const terrain_placement turn = {.size = sizeof turn, .z_up = placement->z_up};
    for (int column = 0; column < 4; column++)
        terrain_point_to_host(column < 3 ? &turn : placement, &matrix[4 * column],
                              &matrix[4 * column]);
    matrix[15] = 1;
}

bool trn_draw_plant_meshes(trn_plant_drawing *drawing, const trn_kind_cells *kind,
                           const terrain_pass *given, terrain_error *error)
{
    terrain_plants *plants = drawing->plants;
    if (!pick_models(drawing, kind, error))
        return false;
    plants->streamed.count = 0;
    for (size_t i = 0; i < plants->picked.count; i++) {
        double *matrix =
            trn_scratch_add(&plants->streamed, plants->memory.host, 16 * sizeof *matrix, error);
        if (!matrix)
            return false;
        transform_of((const trn_model_instance *)plants->picked.items + i,
                     drawing->pass.view->anchor, &plants->renderer->placement, matrix);
    }
    const terrain_mesh_group group = {.size = sizeof group,
                                      .mesh = kind->given->mesh,
                                      .count = plants->streamed.count,
                                      .transforms = plants->streamed.items,
                                      .layer = kind->given->layer};
    const terrain_mesh_group *groups[] = {&group};
    return (group.count == 0 && !plants->renderer->device->rehearsing) ||
           terrain_mesh_draw(drawing->pass.view, given, groups, 1, error);
}
