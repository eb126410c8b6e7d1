#include "draw/plants/impostor_pass.h"

static bool make_card_indices(terrain_plants *plants, terrain_error *error)
{
    uint32_t indices[6 * TRN_POOL_PAGE];
    for (uint32_t i = 0; i < TRN_COUNT(indices); i++)
        indices[i] = i / 6 * 4 + i % 6 / 3 + i % 3;
    terrain_device *device = plants->renderer->device;
    return device->call->write_buffer(device, &plants->card_indices, indices, sizeof indices,
                                      "impostors", error);
}

static bool list_pages(trn_plant_drawing *drawing, const trn_plant_sweep *sweep,
                       terrain_error *error)
{
    const trn_plant_cell *cell = sweep->cell;
    const trn_cell_contents *contents = &cell->contents;
    const double *anchor = drawing->pass.view->anchor;
    const float kept = trn_minf(trn_kept_at(&sweep->ranges, sweep->distance), sweep->rank_limit);
    for (int32_t i = 0; i < trn_pages_for(contents->count) && contents->pages[i].least_rank < kept;
         i++) {
        trn_impostor_page *page = trn_scratch_add(
            &drawing->plants->picked, drawing->plants->memory.host, sizeof *page, error);
        if (!page)
            return false;
        *page = (trn_impostor_page){
            {(float)(cell->x - anchor[0]), (float)(cell->z - anchor[2]), cell->side,
             sweep->rank_limit},
            contents->pages[i].first_texel,
            (uint32_t)trn_least(contents->count - i * TRN_POOL_PAGE, TRN_POOL_PAGE),
            .level = (uint32_t)cell->level};
        drawing->counts.impostors += page->count;
        drawing->counts.triangles += 2 * (uint64_t)page->count;
    }
    return true;
}

static void describe_impostors(trn_plant_uniforms *uniforms, const trn_plant_sweep *sweep)
{
    const trn_plant_art *art = trn_art_of(sweep->kind);
    const trn_plant_ranges *ranges = &sweep->ranges;
    /* At the last level in use, a picture is four texels wide. */
    uniforms->plant_size.y = TRN_IMPOSTOR_WIDTH;
    uniforms->plant_size.z = log2f(TRN_IMPOSTOR_WIDTH / 4.0F);
    uniforms->plant_ranges =
        (trn_vec4){ranges->impostors, 1 / (TRN_LEVEL_BLEND * ranges->impostors), ranges->thinning,
                   ranges->reach};
    for (int32_t i = 0; i < TRN_PLANT_VARIANTS; i++) {
        const trn_plant_variant *variant = &art->variants[i % art->variant_count];
        const trn_impostor_shape *shape = &variant->impostor.shape;
        uniforms->card_shapes[i] = (trn_vec4){shape->radius, shape->top / 2, shape->leaf,
                                              trn_variant_factor(variant, sweep->kind->rules.form)};
        memcpy(&uniforms->card_lows[i], shape->lows, sizeof shape->lows);
        memcpy(&uniforms->card_highs[i], shape->highs, sizeof shape->highs);
    }
    uniforms->plant_size.x = (float)(art->variant_count - 1);
}

bool trn_draw_impostors(trn_plant_drawing *drawing, const trn_kind_cells *kind,
                        terrain_error *error)
{
    terrain_plants *plants = drawing->plants;
    trn_plant_sweep sweep;
    trn_sweep_begin(&sweep, plants, kind, drawing->pass.view, &drawing->pass.frustum);
    plants->picked.count = 0;
    while (trn_sweep_next(&sweep, sweep.ranges.reach))
        if (!list_pages(drawing, &sweep, error))
            return false;
    if (plants->picked.count == 0)
        return true;
    describe_impostors(&drawing->uniforms, &sweep);
    drawing->pass.bindings.textures[TRN_SLOT_PLANT_PICTURE] =
        trn_bind_texture(&trn_art_of(kind)->impostors, TERRAIN_FILTER_TILING);
    terrain_device *device = plants->renderer->device;
    return (plants->card_indices.room || make_card_indices(plants, error)) &&
           trn_plants_send_instances(plants, &plants->picked, sizeof(trn_impostor_page), error) &&
           trn_plants_use(drawing, &trn_impostor_stages, error) &&
           device->call->draw(device,
                              &(terrain_draw_call){.instances = {trn_impostor_stages.instances,
                                                                 plants->instances.handle, 0},
                                                   .indices = plants->card_indices.handle,
                                                   .count = 6 * TRN_POOL_PAGE,
                                                   .instance_count = (int32_t)plants->picked.count},
                              error);
}
