#include "draw/plants/botany/level_builder.h"

#include <assert.h>

terrain_plant_vertex *trn_level_add_vertex(trn_level_builder *level, trn_xyz position,
                                           trn_xyz normal, float u, float v)
{
    assert(level->vertex_count < TRN_LEVEL_CAPACITY);
    terrain_plant_vertex *vertex = &level->vertices[level->vertex_count++];
    *vertex = (terrain_plant_vertex){.uv = {u, v}, .colour = {255, 255, 255}, .openness = 255};
    trn_xyz_store(vertex->position, position);
    trn_xyz_store(vertex->normal, trn_xyz_unit(normal));
    return vertex;
}

void trn_level_add_triangle(trn_level_builder *level, uint32_t a, uint32_t b, uint32_t c)
{
    assert(level->triangle_count < TRN_LEVEL_CAPACITY);
    uint32_t *corners = &level->indices[3 * level->triangle_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void trn_level_add_wood(trn_level_builder *level, const trn_wood_ring *rings, int count, int sides)
{
    /* The bark goes once round, and keeps its proportions on the thick end. */
    const float repeat =
        TRN_FULL_TURN * rings[count > 2].radius * TRN_ATLAS_HEIGHT / TRN_BARK_COLUMNS;
    const uint32_t stride = (uint32_t)sides + 1;
    trn_xyz across = {0.8f, 0.01f, 0.6f};
    float v = 0;
    for (int i = 0; i < count; ++i) {
        const trn_xyz centre = rings[i].centre, before = rings[i - (i > 0)].centre;
        const trn_xyz axis =
            trn_xyz_unit(trn_xyz_between(before, rings[i + (i + 1 < count)].centre));
        /* Each ring starts from the last one's direction, so that the tube does not twist. */
        across = trn_xyz_square_to(across, axis);
        const trn_xyz third = trn_xyz_cross(axis, across);
        /* A polygon this much wider than the circle looks as thick. */
        const float radius = rings[i].radius * (1 + 1.8f / (float)(sides * sides));
        v += trn_xyz_length(trn_xyz_between(before, centre)) / repeat;
        for (int side = 0; side <= sides; ++side) {
            const float angle = TRN_FULL_TURN * (float)(side % sides) / (float)sides;
            const trn_xyz out =
                trn_xyz_step(trn_xyz_scale(across, cosf(angle)), third, sinf(angle));
            const float column =
                TRN_BARK_LEFT + TRN_BARK_MARGIN + TRN_BARK_COLUMNS * (float)side / (float)sides;
            const uint32_t at = level->vertex_count;
            trn_level_add_vertex(level, trn_xyz_step(centre, out, radius), out,
                                 column / TRN_ATLAS_WIDTH, v);
            if (i == 0 || side == 0)
                continue;
            trn_level_add_triangle(level, at - stride - 1, at - stride, at - 1);
            if (radius > 0)
                trn_level_add_triangle(level, at - stride, at, at - 1);
        }
    }
}

static void add_leaf_vertex(trn_level_builder *level, const trn_card_picture *picture,
                            const trn_foliage_card *card, trn_field_vector place)
{
    const float bend = 4 * (card->fold * card->width * place.x * place.x +
                            card->curl * card->length * place.y * place.y);
    trn_xyz position = trn_xyz_step(card->centre, card->along, place.y * card->length);
    position =
        trn_xyz_step(position, trn_xyz_cross(card->along, card->facing), place.x * card->width);
    position = trn_xyz_step(position, card->facing, -bend);
    const trn_xyz outwards = trn_xyz_unit(trn_xyz_between(card->heart, position));
    const float side = (float)picture->side;
    terrain_plant_vertex *vertex =
        trn_level_add_vertex(level, position, trn_xyz_step(outwards, card->facing, 0.5f),
                             ((float)picture->left + (0.5f + place.x) * side) / TRN_ATLAS_WIDTH,
                             ((float)picture->top + (0.5f - place.y) * side) / TRN_ATLAS_HEIGHT);
    vertex->leaf = 255;
    vertex->colour[0] = trn_share_byte(0.88f + 0.12f * card->tone);
    vertex->colour[1] = trn_share_byte(0.88f + 0.08f * card->tone);
    vertex->colour[2] = trn_share_byte(0.88f + 0.02f * card->tone);
}

void trn_level_add_card(trn_level_builder *level, const trn_card_picture *picture,
                        const trn_foliage_card *card)
{
    const uint32_t middle = level->vertex_count, corners = (uint32_t)picture->corner_count;
    add_leaf_vertex(level, picture, card, (trn_field_vector){0, 0});
    for (uint32_t i = 0; i < corners; ++i) {
        add_leaf_vertex(level, picture, card, picture->corners[i]);
        trn_level_add_triangle(level, middle, middle + 1 + i, middle + 1 + (i + 1) % corners);
    }
}
