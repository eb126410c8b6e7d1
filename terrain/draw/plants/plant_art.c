#include "draw/plants/plant_art.h"

#include "draw/plants/botany/generated_plant.h"
#include "draw/plants/model_check.h"

static void measure_model(trn_plant_variant *variant, const float *positions, size_t count,
                          size_t stride)
{
    float low[3] = {0}, high[3] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = trn_minf(low[axis], positions[i * stride + axis]);
            high[axis] = trn_maxf(high[axis], positions[i * stride + axis]);
        }
    }
    variant->height = trn_maxf(high[1], 1e-3F);
    variant->width = trn_maxf(trn_maxf(high[0] - low[0], high[2] - low[2]), 1e-3F);
}

static bool join_levels(trn_plant_variant *variant, const trn_host *host,
                        const terrain_plant_model *model, terrain_error *error)
{
    size_t vertices = 0, indices = 0;
    for (int32_t i = 0; i < model->level_count; i++) {
        vertices += model->levels[i].vertex_count;
        indices += 3 * model->levels[i].triangle_count;
    }
    variant->vertices = TRN_RESERVE(host, terrain_plant_vertex, vertices, error);
    variant->indices = TRN_RESERVE(host, uint32_t, indices, error);
    if (!variant->vertices || !variant->indices)
        return false;
    int32_t next = 0;
    for (int32_t i = 0; i < model->level_count; i++) {
        const terrain_plant_level *level = &model->levels[i];
        memcpy(variant->vertices + variant->vertex_count, level->vertices,
               level->vertex_count * sizeof *level->vertices);
        for (size_t k = 0; k < 3 * level->triangle_count; k++)
            variant->indices[next++] = level->indices[k] + (uint32_t)variant->vertex_count;
        variant->vertex_count += level->vertex_count;
        variant->first_indices[i + 1] = next;
    }
    return true;
}

static bool add_variant(trn_plant_art *art, const trn_host *host, const terrain_plant_model *model,
                        terrain_error *error)
{
    static const uint8_t white[4] = {255, 255, 255, 255};
    trn_plant_variant *variant = &art->variants[art->variant_count++];
    const terrain_plant_level *finest = &model->levels[0];
    const int32_t width = model->picture ? model->picture_width : 1;
    const int32_t height = model->picture ? model->picture_height : 1;
    art->level_count = model->level_count;
    measure_model(variant, finest->vertices->position, finest->vertex_count,
                  sizeof *finest->vertices / sizeof(float));
    if (!join_levels(variant, host, model, error) ||
        !trn_cutout_create(&variant->picture, host, width, height, error))
        return false;
    memcpy(variant->picture.texels, model->picture ? model->picture : white,
           4 * (size_t)width * (size_t)height);
    trn_cutout_finish(&variant->picture);
    return trn_take_impostor(&variant->impostor, host, finest, &variant->picture, error);
}

static void free_copies(trn_plant_art *art, const trn_host *host)
{
    for (int32_t i = 0; i < art->variant_count; i++) {
        trn_plant_variant *variant = &art->variants[i];
        trn_free(host, variant->vertices);
        trn_free(host, variant->indices);
        trn_free(host, variant->picture.texels);
        trn_free(host, variant->impostor.colours.texels);
        trn_free(host, variant->impostor.forms.texels);
        variant->vertices = NULL;
        variant->indices = NULL;
        variant->picture = variant->impostor.colours = variant->impostor.forms = (trn_cutout){0};
    }
}

trn_plant_art *trn_art_generate(const trn_host *host, terrain_plant_form form, trn_climate climate,
                                bool high_quality, terrain_error *error)
{
    trn_plant_art *art = TRN_NEW(host, trn_plant_art, 1, error);
    for (uint32_t i = 0; art && i < (high_quality ? TRN_PLANT_VARIANTS : 1U); i++) {
        terrain_plant_model *model = trn_generate_plant(host, form, climate, i, error);
        /* The coarsest level is quick, but looks worse than the impostor that follows it. */
        if (model && high_quality)
            model->level_count--;
        if (!model || !add_variant(art, host, model, error)) {
            free_copies(art, host);
            trn_free(host, art);
            art = NULL;
        }
        trn_free(host, model);
    }
    return art;
}

static void upload_cutout(terrain_device *device, const terrain_texture *texture, int32_t slice,
                          const trn_cutout *picture)
{
    for (int32_t level = 0; level < picture->levels; level++)
        trn_texture_fill(device, texture, level, slice, trn_cutout_level(picture, level).texels);
}

static bool upload_pictures(trn_plant_art *art, terrain_device *device, terrain_error *error)
{
    const int32_t side = art->variants[0].impostor.colours.width;
    art->impostors = (terrain_texture){TERRAIN_TEXEL_RGBA8, side, side, 2 * art->variant_count,
                                       .mipmapped = true};
    if (!device->call->make_texture(device, &art->impostors, "a plant's impostors", error))
        return false;
    for (int32_t i = 0; i < art->variant_count; i++) {
        trn_plant_variant *variant = &art->variants[i];
        variant->texture = (terrain_texture){TERRAIN_TEXEL_SRGB8_ALPHA8, variant->picture.width,
                                             variant->picture.height, .mipmapped = true};
        if (!device->call->make_texture(device, &variant->texture, "a plant's picture", error))
            return false;
        upload_cutout(device, &variant->texture, 0, &variant->picture);
        upload_cutout(device, &art->impostors, 2 * i, &variant->impostor.colours);
        upload_cutout(device, &art->impostors, 2 * i + 1, &variant->impostor.forms);
    }
    return true;
}

bool trn_art_upload(trn_plant_art *art, terrain_renderer *renderer, terrain_error *error)
{
    terrain_device *device = renderer->device;
    device->call->begin_uploads(device, renderer->restore_state);
    bool made = upload_pictures(art, device, error);
    device->call->end_uploads(device);
    for (int32_t i = 0; made && i < art->variant_count; i++) {
        trn_plant_variant *variant = &art->variants[i];
        const size_t indices = (size_t)variant->first_indices[art->level_count];
        variant->index_buffer.use = TERRAIN_BUFFER_INDEX;
        made = device->call->write_buffer(device, &variant->vertex_buffer, variant->vertices,
                                          variant->vertex_count * sizeof *variant->vertices,
                                          "a plant's vertices", error) &&
               device->call->write_buffer(device, &variant->index_buffer, variant->indices,
                                          indices * sizeof *variant->indices, "a plant's triangles",
                                          error);
    }
    free_copies(art, renderer->host);
    return made;
}

static bool take_mesh(trn_plant_art *art, terrain_renderer *renderer,
                      const terrain_plant_model *model, terrain_error *error)
{
    art->mesh = terrain_mesh_create(renderer, model->mesh, error);
    art->layer = model->layer;
    art->variant_count = 1;
    if (art->mesh)
        measure_model(art->variants, model->mesh->positions, model->mesh->vertex_count, 3);
    return art->mesh != NULL;
}

trn_plant_art *trn_art_from_model(terrain_renderer *renderer, const terrain_plant_model *model,
                                  terrain_error *error)
{
    terrain_plant_model own;
    if (!TRN_TAKE(&own, model, "terrain_plant_model", error) || !trn_check_plant_model(&own, error))
        return NULL;
    trn_plant_art *art = TRN_NEW(renderer->host, trn_plant_art, 1, error);
    if (art && (own.mesh ? take_mesh(art, renderer, &own, error)
                         : add_variant(art, renderer->host, &own, error) &&
                               trn_art_upload(art, renderer, error)))
        return art;
    trn_art_destroy(art, renderer->device, renderer->host);
    return NULL;
}

void trn_art_destroy(trn_plant_art *art, terrain_device *device, const trn_host *host)
{
    if (!art)
        return;
    free_copies(art, host);
    for (int32_t i = 0; i < art->variant_count; i++) {
        trn_buffer_free(device, &art->variants[i].vertex_buffer);
        trn_buffer_free(device, &art->variants[i].index_buffer);
        trn_texture_free(device, &art->variants[i].texture);
    }
    trn_texture_free(device, &art->impostors);
    terrain_mesh_destroy(art->mesh);
    trn_free(host, art);
}
