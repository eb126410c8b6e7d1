#include "draw/plants/botany/generated_plant.h"

#include "draw/plants/botany/broken_stone.h"
#include "draw/plants/botany/crown_light.h"
#include "draw/plants/botany/crown_shapes.h"
#include "draw/plants/botany/foliage_picture.h"
#include "draw/plants/botany/surface_pictures.h"

typedef struct generated_block {
    terrain_plant_model model;
    trn_level_builder levels[TRN_GENERATED_LEVELS];
    uint8_t picture[];
} generated_block;

static void grow(generated_block *made, const trn_species *species, uint32_t seed,
                 trn_surface_fields *fields)
{
    for (int level = 0; level < TRN_GENERATED_LEVELS; ++level) {
        if (species->crown.lobes)
            trn_grow_lobed_crown(&made->levels[level], species, level, seed);
        else
            trn_grow_whorled_crown(&made->levels[level], species, level, seed);
    }
    trn_light_crown(made->levels);
    trn_paint_foliage(made->picture, species, seed);
    trn_paint_bark(made->picture, &species->bark, seed, fields);
}

terrain_plant_model *trn_generate_plant(const trn_host *host, terrain_plant_form form,
                                        trn_climate climate, uint32_t variant, terrain_error *error)
{
    const bool stone = form == TERRAIN_PLANT_STONE;
    const int32_t width = stone ? TRN_FIELD_SIDE : TRN_ATLAS_WIDTH;
    const size_t picture_bytes = (size_t)width * TRN_FIELD_SIDE * 4;
    generated_block *made = trn_allocate(host, 1, sizeof *made + picture_bytes, true, error);
    trn_surface_fields *fields = made ? TRN_RESERVE(host, trn_surface_fields, 1, error) : NULL;
    if (!fields) {
        trn_free(host, made);
        return NULL;
    }

    const uint32_t species = (uint32_t)climate * 4 + (uint32_t)(form - TERRAIN_PLANT_CONIFER);
    const uint32_t seed = (variant * 32 + species) * 0x2545f491U;
    if (stone) {
        trn_break_stone(made->levels, seed);
        trn_paint_stone(made->picture, climate, seed, fields);
    } else {
        grow(made, trn_species_of(form, climate), seed, fields);
    }
    trn_free(host, fields);

    terrain_plant_model *model = &made->model;
    TERRAIN_INIT(model);
    model->level_count = TRN_GENERATED_LEVELS;
    for (int i = 0; i < TRN_GENERATED_LEVELS; ++i) {
        const trn_level_builder *level = &made->levels[i];
        model->levels[i] = (terrain_plant_level){level->vertex_count, level->triangle_count,
                                                 level->vertices, level->indices};
    }
    model->picture = made->picture;
    model->picture_width = width;
    model->picture_height = TRN_FIELD_SIDE;
    return model;
}
