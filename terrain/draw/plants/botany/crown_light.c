/* The leaves are treated as a fog. Rays through it give the share of the sky that each vertex sees,
 * and its mean direction: the bent normal of Landis, "Production-Ready Global Illumination", 2002.
 */
#include "draw/plants/botany/crown_light.h"

enum {
    CELLS = 14,
    RAYS = 20
};

/* Of a card's area, the share that stops a ray: about half is leaf, and it is seen at a slant. */
static const float OPACITY = 0.24f;

typedef struct leaf_fog {
    trn_xyz low, cell;                    /* The grid's corner, and the size of a cell. */
    float density[CELLS * CELLS * CELLS]; /* Optical depth a metre. */
    trn_xyz rays[RAYS];
} leaf_fog;

/* -1 outside the grid. */
static int cell_at(const leaf_fog *fog, trn_xyz point)
{
    const int32_t x = trn_round_down((point.x - fog->low.x) / fog->cell.x);
    const int32_t y = trn_round_down((point.y - fog->low.y) / fog->cell.y);
    const int32_t z = trn_round_down((point.z - fog->low.z) / fog->cell.z);
    const bool inside = (uint32_t)x < CELLS && (uint32_t)y < CELLS && (uint32_t)z < CELLS;
    return inside ? (z * CELLS + y) * CELLS + x : -1;
}

static void fill_fog(leaf_fog *fog, const trn_level_builder *level, float height, float radius)
{
    fog->low = (trn_xyz){-radius, -0.1f * height, -radius};
    fog->cell = trn_xyz_scale((trn_xyz){2 * radius, 1.1f * height, 2 * radius}, 1.0f / CELLS);
    const float volume = fog->cell.x * fog->cell.y * fog->cell.z;
    for (uint32_t i = 0; i < level->triangle_count; ++i) {
        const uint32_t *corners = &level->indices[3 * i];
        const trn_xyz a = trn_xyz_of(level->vertices[corners[0]].position);
        const trn_xyz b = trn_xyz_of(level->vertices[corners[1]].position);
        const trn_xyz c = trn_xyz_of(level->vertices[corners[2]].position);
        const float area =
            trn_xyz_length(trn_xyz_cross(trn_xyz_between(a, b), trn_xyz_between(a, c))) / 2;
        const int cell = cell_at(fog, trn_xyz_mix(a, trn_xyz_mix(b, c, 0.5f), 2.0f / 3));
        if (cell >= 0 && level->vertices[corners[0]].leaf)
            fog->density[cell] += OPACITY * area / volume;
    }
    /* A few point below the horizon, for the light that the ground throws back. */
    for (int i = 0; i < RAYS; ++i)
        fog->rays[i] =
            trn_xyz_towards(TRN_GOLDEN_ANGLE * (float)i, 1 - 1.35f * ((float)i + 0.5f) / RAYS);
}

static float clearness(const leaf_fog *fog, trn_xyz from, trn_xyz ray)
{
    const float step = 1.2f * fog->cell.x;
    float depth = 0;
    for (int i = 0; i < CELLS; ++i) {
        const int cell = cell_at(fog, trn_xyz_step(from, ray, step * ((float)i + 0.8f)));
        if (cell < 0)
            break;
        depth += step * fog->density[cell];
    }
    return expf(-depth);
}

static void light_vertex(const leaf_fog *fog, terrain_plant_vertex *vertex, float height)
{
    trn_xyz bent = {0};
    float seen = 0;
    for (int i = 0; i < RAYS; ++i) {
        const float clear = clearness(fog, trn_xyz_of(vertex->position), fog->rays[i]);
        bent = trn_xyz_step(bent, fog->rays[i], clear);
        seen += clear / RAYS;
    }
    /* Leaves pass on some of the light that they stop, so even the middle is not black. */
    const float open = 0.22f + 1.03f * seen;
    /* The ground hides more of the sky at the foot. Without that a bush seems to float. */
    const float raised = trn_ease(vertex->position[1] / trn_lesser(0.6f * height, 1));
    vertex->openness = trn_share_byte(open * (0.5f + 0.5f * raised));
    if (vertex->leaf)
        trn_xyz_store(vertex->normal, trn_xyz_unit(trn_xyz_step(trn_xyz_of(vertex->normal),
                                                                trn_xyz_unit(bent), 0.7f)));
}

static float mean_leaf_openness(const trn_level_builder *level)
{
    float sum = 0, count = 0;
    for (uint32_t i = 0; i < 3 * level->triangle_count; ++i) {
        const terrain_plant_vertex *vertex = &level->vertices[level->indices[i]];
        sum += (float)(vertex->leaf * vertex->openness);
        count += (float)vertex->leaf;
    }
    return sum / count;
}

/* Large cards have their corners out in the open, and would be lighter than the leaves that they
 * stand for. */
static void match_openness(trn_level_builder *level, float wanted)
{
    const float gain = wanted / mean_leaf_openness(level) / 255;
    for (uint32_t i = 0; i < level->vertex_count; ++i)
        if (level->vertices[i].leaf)
            level->vertices[i].openness = trn_share_byte(gain * (float)level->vertices[i].openness);
}

void trn_light_crown(trn_level_builder levels[TRN_GENERATED_LEVELS])
{
    float height = 0, radius = 0;
    for (uint32_t i = 0; i < levels[0].vertex_count; ++i) {
        const float *position = levels[0].vertices[i].position;
        height = trn_greater(height, position[1]);
        radius = trn_greater(radius, hypotf(position[0], position[2]));
    }
    leaf_fog fog = {0};
    fill_fog(&fog, &levels[0], height, radius);
    for (int level = 0; level < TRN_GENERATED_LEVELS; ++level) {
        for (uint32_t i = 0; i < levels[level].vertex_count; ++i) {
            terrain_plant_vertex *vertex = &levels[level].vertices[i];
            light_vertex(&fog, vertex, height);
            /* By place alone, so that leaves stay on their wood and the levels move together. */
            const float up = trn_saturate(vertex->position[1] / height);
            const float out = hypotf(vertex->position[0], vertex->position[2]) / radius;
            vertex->sway = trn_share_byte(up * up + 0.5f * out * out * sqrtf(up));
        }
        if (level > 0)
            match_openness(&levels[level], mean_leaf_openness(&levels[0]));
    }
}
