/* Gathers the triangles of one level of detail: tubes of wood and cards of foliage. */
#ifndef TRN_DRAW_PLANTS_BOTANY_LEVEL_BUILDER_H
#define TRN_DRAW_PLANTS_BOTANY_LEVEL_BUILDER_H

#include <terrain/plant_model.h>

#include "draw/plants/botany/model_vector.h"
#include "draw/plants/botany/plant_atlas.h"

enum {
    TRN_GENERATED_LEVELS = 3,
    /* Of vertices, and of triangles: enough for 112 branches with four sprays and a stick each. */
    TRN_LEVEL_CAPACITY = 4200
};

typedef struct trn_level_builder {
    uint32_t vertex_count, triangle_count;
    terrain_plant_vertex vertices[TRN_LEVEL_CAPACITY];
    uint32_t indices[3 * TRN_LEVEL_CAPACITY];
} trn_level_builder;

/* The vertex is white, in the open, and still. */
terrain_plant_vertex *trn_level_add_vertex(trn_level_builder *level, trn_xyz position,
                                           trn_xyz normal, float u, float v);
void trn_level_add_triangle(trn_level_builder *level, uint32_t a, uint32_t b, uint32_t c);

typedef struct trn_wood_ring {
    trn_xyz centre;
    float radius;
} trn_wood_ring;

/* A tube through at least two rings. If the last has no radius, it ends in a point. */
void trn_level_add_wood(trn_level_builder *level, const trn_wood_ring *rings, int count, int sides);

typedef struct trn_foliage_card {
    trn_xyz centre;
    trn_xyz along, facing; /* Unit vectors at right angles. */
    float length, width;
    /* How far its sides and its ends bend back, as shares of the width and of the length. A bent
     * card is never seen edge on. */
    float fold, curl;
    trn_xyz heart; /* The middle of the mass of leaves that it is lit as a part of. */
    float tone;    /* From -1, dark and blue, to 1, light and yellow. */
} trn_foliage_card;

void trn_level_add_card(trn_level_builder *level, const trn_card_picture *picture,
                        const trn_foliage_card *card);

/* A number from 0 to 1 as a byte. */
static inline uint8_t trn_share_byte(float share)
{
    return (uint8_t)(255 * trn_saturate(share) + 0.5f);
}

#endif
