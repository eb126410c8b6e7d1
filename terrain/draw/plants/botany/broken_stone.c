/* A stone is a few blocks that overlap. Each is what is left inside a set of planes: large ones
 * where it broke, and small ones where its edges have since been chipped. */
#include "draw/plants/botany/broken_stone.h"

#include <string.h>

enum {
    FRACTURES = 11,
    PLANES = FRACTURES + 34,
    MOST_CORNERS = PLANES + 4
};

typedef struct cutting_plane {
    trn_xyz normal;
    float distance;
} cutting_plane;

typedef struct stone_facet {
    trn_xyz corners[MOST_CORNERS];
    int count;
} stone_facet;

typedef struct stone_block {
    cutting_plane planes[PLANES];
    trn_xyz centre, size;
} stone_block;

static float beyond(cutting_plane plane, trn_xyz point)
{
    return trn_xyz_dot(plane.normal, point) - plane.distance;
}

/* Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974. */
static void clip(stone_facet *facet, cutting_plane plane)
{
    stone_facet kept = {.count = 0};
    for (int i = 0; i < facet->count && kept.count + 2 <= MOST_CORNERS; ++i) {
        const trn_xyz a = facet->corners[i], b = facet->corners[(i + 1) % facet->count];
        const float from = beyond(plane, a), to = beyond(plane, b);
        if (from <= 0)
            kept.corners[kept.count++] = a;
        if ((from <= 0) != (to <= 0))
            kept.corners[kept.count++] = trn_xyz_mix(a, b, from / (from - to));
    }
    *facet = kept;
}

/* What the first `count` planes leave of one of them. */
static stone_facet facet_of(const stone_block *block, int index, int count)
{
    const cutting_plane plane = block->planes[index];
    const trn_xyz first = trn_xyz_square_to((trn_xyz){0.6f, 0.1f, 0.8f}, plane.normal);
    const trn_xyz second = trn_xyz_cross(plane.normal, first);
    const trn_xyz middle = trn_xyz_scale(plane.normal, plane.distance);
    stone_facet facet = {{trn_xyz_step(middle, first, 9), trn_xyz_step(middle, second, 9),
                          trn_xyz_step(middle, first, -9), trn_xyz_step(middle, second, -9)},
                         4};
    for (int i = 0; i < count; ++i)
        if (i != index)
            clip(&facet, block->planes[i]);
    return facet;
}

static void cut_planes(stone_block *block, uint32_t *random)
{
    const float first_bearing = TRN_FULL_TURN * trn_field_random(random);
    for (int i = 0; i < FRACTURES; ++i) {
        const trn_xyz even = trn_xyz_towards(first_bearing + TRN_GOLDEN_ANGLE * (float)i,
                                             1 - (2 * (float)i + 1) / FRACTURES);
        block->planes[i].normal = trn_xyz_unit(trn_xyz_shake(even, 0.22f, random));
        block->planes[i].distance = trn_field_random_in(random, 0.72f, 1);
    }
    /* A chip takes a little off whichever corner or edge sticks out farthest in its direction. */
    for (int i = FRACTURES; i < PLANES; ++i) {
        const float height =
            1 - 1.5f * trn_fraction(0.382f * (float)i + 0.1f * trn_field_random(random));
        block->planes[i] =
            (cutting_plane){trn_xyz_towards(TRN_FULL_TURN * trn_field_random(random), height), 0};
    }
    for (int i = 0; i < FRACTURES; ++i) {
        const stone_facet facet = facet_of(block, i, FRACTURES);
        for (cutting_plane *chip = &block->planes[FRACTURES]; chip < block->planes + PLANES; ++chip)
            for (int corner = 0; corner < facet.count; ++corner)
                chip->distance =
                    trn_greater(chip->distance, trn_xyz_dot(chip->normal, facet.corners[corner]));
    }
    for (int i = FRACTURES; i < PLANES; ++i)
        block->planes[i].distance *= trn_field_random_in(random, 0.83f, 0.92f);
}

/* The mean of the planes that meet at a corner, which rounds the edges between the facets. */
static trn_xyz worn_normal(const stone_block *block, int count, trn_xyz corner)
{
    trn_xyz sum = {0};
    for (int i = 0; i < count; ++i)
        sum = trn_xyz_step(sum, block->planes[i].normal,
                           trn_saturate(1 + 12 * beyond(block->planes[i], corner)));
    return trn_xyz_unit(sum);
}

static void add_block(trn_level_builder *level, const stone_block *block, int count, float scale)
{
    const trn_xyz size = trn_xyz_scale(block->size, scale);
    for (int i = 0; i < count; ++i) {
        const stone_facet facet = facet_of(block, i, count);
        const trn_xyz flat = block->planes[i].normal;
        const uint32_t first = level->vertex_count;
        for (int k = 0; k < facet.count; ++k) {
            const trn_xyz corner = facet.corners[k];
            const trn_xyz at =
                trn_xyz_step(block->centre,
                             (trn_xyz){corner.x * size.x, corner.y * size.y, corner.z * size.z}, 1);
            const trn_xyz normal = trn_xyz_mix(flat, worn_normal(block, count, corner), 0.45f);
            /* The picture is projected along whichever axis the facet faces most. */
            const bool top = fabsf(flat.y) > 0.65f, along_x = !top && fabsf(flat.x) > fabsf(flat.z);
            terrain_plant_vertex *vertex = trn_level_add_vertex(
                level, at, (trn_xyz){normal.x / size.x, normal.y / size.y, normal.z / size.z},
                0.8f * (along_x ? at.z : at.x), top ? 0.8f * at.z : -at.y);
            /* Damp and shaded near the ground. */
            vertex->openness = trn_share_byte(0.7f + 1.3f * at.y);
            memset(vertex->colour, trn_share_byte(0.86f + 0.5f * at.y), sizeof vertex->colour);
            if (k >= 2)
                trn_level_add_triangle(level, first, first + (uint32_t)k - 1, first + (uint32_t)k);
        }
    }
}

void trn_break_stone(trn_level_builder levels[TRN_GENERATED_LEVELS], uint32_t seed)
{
    uint32_t random = seed;
    const float bearing = TRN_FULL_TURN * trn_field_random(&random);
    for (int i = 0; i < 3; ++i) {
        const float share = i == 0 ? 1 : 0.82f - 0.16f * (float)i;
        stone_block block = {.centre = trn_xyz_scale(trn_xyz_towards(bearing + 2.1f * (float)i, 0),
                                                     i == 0 ? 0 : 0.36f)};
        block.size =
            trn_xyz_scale(trn_xyz_shake((trn_xyz){0.47f, 0.36f, 0.4f}, 0.05f, &random), share);
        block.centre.y = 0.25f * block.size.y;
        cut_planes(&block, &random);
        add_block(&levels[0], &block, i == 0 ? PLANES : 2 * FRACTURES, 1);
        /* Without its chips a block is larger, and so is shrunk to match. */
        add_block(&levels[1], &block, i == 0 ? FRACTURES + 4 : FRACTURES, 0.96f);
        if (i == 0)
            add_block(&levels[2], &block, FRACTURES, 1.02f);
    }
}
