/* What one kind is drawn with. It is prepared on any thread, and then uploaded. */
#ifndef TRN_DRAW_PLANTS_PLANT_ART_H
#define TRN_DRAW_PLANTS_PLANT_ART_H

#include "draw/plants/impostor_pictures.h"
#include "draw/plants/plant_programs.h"
#include "draw/renderer.h"

typedef struct trn_plant_variant {
    float height, width; /* Metres. */
    trn_impostor impostor;
    /* All levels, one after another. */
    size_t vertex_count;
    int32_t first_indices[TERRAIN_PLANT_MAX_LEVELS + 1];
    /* These three, and the impostor's texels, are freed once uploaded. */
    terrain_plant_vertex *vertices;
    uint32_t *indices;
    trn_cutout picture;
    terrain_buffer vertex_buffer, index_buffer;
    terrain_texture texture;
} trn_plant_variant;

typedef struct trn_plant_art {
    int32_t variant_count, level_count;
    trn_plant_variant variants[TRN_PLANT_VARIANTS];
    terrain_texture impostors; /* Colours and forms, for each variant in turn. */
    /* A tessellated mesh has no levels and no impostors. */
    terrain_mesh *mesh;
    int32_t layer;
} trn_plant_art;

/* Any thread. Low quality has one variant, and one more level. */
trn_plant_art *trn_art_generate(const trn_host *host, terrain_plant_form form, trn_climate climate,
                                bool high_quality, terrain_error *error);
bool trn_art_upload(trn_plant_art *art, terrain_renderer *renderer, terrain_error *error);
/* Checks, prepares and uploads the host's model. */
trn_plant_art *trn_art_from_model(terrain_renderer *renderer, const terrain_plant_model *model,
                                  terrain_error *error);
/* `art` may be NULL. */
void trn_art_destroy(trn_plant_art *art, terrain_device *device, const trn_host *host);

/* From a plant's scale to a factor on the model. */
static inline float trn_variant_factor(const trn_plant_variant *variant, terrain_plant_form form)
{
    return form == TERRAIN_PLANT_CUSTOM  ? 1
           : form == TERRAIN_PLANT_STONE ? 1 / variant->width
                                         : 1 / variant->height;
}

#endif
