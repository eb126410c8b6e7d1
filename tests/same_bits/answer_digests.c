#include "answer_digests.h"

#include "seeded.h"

enum {
    POINTS = 2000,
    RAYS = 300,
    FIELD_SIDE = 48,
    MOST_PLANTS = 8192
};

/* FNV-1a. All the platforms are little-endian. */
static void mix(answer_digest *digest, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest->hash = (digest->hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
}

static void mix_answer(answer_digest *digest, terrain_answer answer)
{
    mix(digest, &(uint8_t){(uint8_t)answer}, 1);
    digest->found += answer == TERRAIN_GROUND;
}

static void choose_point(terrain_area area, uint64_t *seed, double *x, double *z)
{
    *x = area.x0 + (area.x1 - area.x0) * next_share(seed);
    *z = area.z0 + (area.z1 - area.z0) * next_share(seed);
}

static void ask_samples(terrain_world *world, terrain_area area, answer_digest *digest)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    float heights[FIELD_SIDE * FIELD_SIDE] = {0};
    uint8_t holes[FIELD_SIDE * FIELD_SIDE] = {0};
    if (!terrain_world_get_info(world, &info, NULL))
        return;
    const terrain_rect rect = {(int32_t)(area.x0 / info.spacing_x),
                               (int32_t)(area.z0 / info.spacing_z), FIELD_SIDE, FIELD_SIDE};
    digest->found += terrain_read_shaped_samples(world, rect, heights, holes, NULL);
    mix(digest, heights, sizeof heights);
    mix(digest, holes, sizeof holes);

    const terrain_heightfield field = {.size = sizeof field,
                                       .x = area.x0,
                                       .z = area.z0,
                                       .step_x = (area.x1 - area.x0) / FIELD_SIDE,
                                       .step_z = (area.z1 - area.z0) / FIELD_SIDE,
                                       .width = FIELD_SIDE,
                                       .height = FIELD_SIDE,
                                       .heights = heights,
                                       .holes = holes};
    mix_answer(digest, terrain_read_heightfield(world, &field, TERRAIN_WAIT));
    mix(digest, heights, sizeof heights);
    mix(digest, holes, sizeof holes);
}

static void ask_heights(terrain_world *world, terrain_area area, answer_digest *digest)
{
    double xz[2 * POINTS];
    float heights[POINTS], normals[3 * POINTS];
    uint8_t answers[POINTS];
    uint64_t seed = 1;
    for (size_t i = 0; i < POINTS; i++)
        choose_point(area, &seed, &xz[2 * i], &xz[2 * i + 1]);
    digest->found = terrain_heights_at(world, xz, POINTS, TERRAIN_WAIT, heights, normals, answers);
    mix(digest, heights, sizeof heights);
    mix(digest, normals, sizeof normals);
    mix(digest, answers, sizeof answers);
}

static void ask_rays(terrain_world *world, terrain_area area, answer_digest *digest)
{
    uint64_t seed = 2;
    for (int ray = 0; ray < RAYS; ray++) {
        double ends[2][3];
        for (int end = 0; end < 2; end++) {
            float ground = 0;
            choose_point(area, &seed, &ends[end][0], &ends[end][2]);
            terrain_height_at(world, ends[end][0], ends[end][2], TERRAIN_WAIT, &ground, NULL);
            ends[end][1] = ground + (end == 0 ? 40 * next_share(&seed) : -1);
        }
        terrain_hit hit;
        mix_answer(digest, terrain_cast_segment(world, ends[0], ends[1], TERRAIN_WAIT, &hit));
        mix(digest, hit.position, sizeof hit.position);
        mix(digest, &hit.distance, sizeof hit.distance);
        mix(digest, hit.normal, sizeof hit.normal);
        mix(digest, &hit.layer, sizeof hit.layer);
    }
}

static void ask_materials(terrain_world *world, terrain_area area, answer_digest *digest)
{
    uint64_t seed = 3;
    for (int point = 0; point < POINTS; point++) {
        double x, z;
        float weights[TERRAIN_MAX_LAYERS];
        choose_point(area, &seed, &x, &z);
        mix_answer(digest, terrain_material_at(world, x, z, TERRAIN_WAIT, weights));
        mix(digest, weights, sizeof weights);
    }
}

static void ask_relief(terrain_world *world, terrain_area area, answer_digest *digest)
{
    uint64_t seed = 4;
    for (int point = 0; point < POINTS; point++) {
        double x, z, position[3];
        float normal[3];
        choose_point(area, &seed, &x, &z);
        mix_answer(digest, terrain_relief_at(world, x, z, TERRAIN_WAIT, position, normal));
        mix(digest, position, sizeof position);
        mix(digest, normal, sizeof normal);
    }
}

static void mix_plants(terrain_world *world, terrain_area area, uint32_t kinds,
                       answer_digest *digest)
{
    static terrain_plant plants[MOST_PLANTS];
    size_t count = 0;
    if (terrain_plants_in_area(world, area, kinds, TERRAIN_WAIT, plants, MOST_PLANTS, &count) !=
        TERRAIN_GROUND)
        return;
    digest->found += count;
    for (const terrain_plant *plant = plants;
         plant < plants + count && plant < plants + MOST_PLANTS; plant++) {
        const float numbers[] = {plant->up[0], plant->up[1], plant->up[2],
                                 plant->yaw,   plant->scale, plant->rank};
        mix(digest, &plant->id, sizeof plant->id);
        mix(digest, plant->position, sizeof plant->position);
        mix(digest, numbers, sizeof numbers);
        mix(digest, &plant->variation, sizeof plant->variation);
        mix(digest, &plant->kind, sizeof plant->kind);
    }
}

static void ask_plants(terrain_world *world, terrain_area area, answer_digest *digest)
{
    mix_plants(world, area, TERRAIN_ALL_KINDS_BUT_GRASS, digest);
    uint64_t seed = 5;
    for (int32_t kind = 1; kind <= TERRAIN_MAX_PLANT_KINDS; kind++)
        for (int i = 0; i < 8 && terrain_plant_form_of(world, kind) == TERRAIN_PLANT_GRASS; i++) {
            double x, z;
            choose_point(area, &seed, &x, &z);
            mix_plants(world, (terrain_area){x, z, x + 2, z + 2}, TERRAIN_KIND_BIT(kind), digest);
        }
}

static const struct {
    const char *name;
    void (*ask)(terrain_world *world, terrain_area area, answer_digest *digest);
} questions[QUESTION_COUNT] = {{"samples", ask_samples}, {"heights", ask_heights},
                               {"rays", ask_rays},       {"materials", ask_materials},
                               {"relief", ask_relief},   {"plants", ask_plants}};

const char *question_name(question asked)
{
    return questions[asked].name;
}

answer_digest digest_answers(terrain_world *world, terrain_area area, question asked)
{
    answer_digest digest = {.hash = UINT64_C(0xCBF29CE484222325)};
    questions[asked].ask(world, area, &digest);
    return digest;
}
