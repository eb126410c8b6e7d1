/* The calls of terrain/query.h: their arguments are checked here. */
#include <math.h>

#include "query/ground_queries.h"
#include "world/world_materials.h"

static terrain_answer answer_invalid(float *height, float *normal)
{
    if (height)
        *height = 0;
    if (normal)
        trn_normal_of((trn_slope){0, 0}, normal);
    return TERRAIN_INVALID;
}

terrain_answer terrain_height_at(terrain_world *world, double x, double z, terrain_wait wait,
                                 float *height, float normal[3])
{
    return world ? trn_height_at(&world->ground, x, z, wait, height, normal)
                 : answer_invalid(height, normal);
}

size_t terrain_heights_at(terrain_world *world, const double *xz, size_t count, terrain_wait wait,
                          float *heights, float *normals, uint8_t *answers)
{
    if (world && xz)
        return trn_heights_at(&world->ground, xz, count, wait, heights, normals, answers);
    for (size_t i = 0; i < count; i++)
        answer_invalid(heights ? heights + i : NULL, normals ? normals + 3 * i : NULL);
    if (answers)
        memset(answers, TERRAIN_INVALID, count);
    return 0;
}

static bool all_finite(const double v[3])
{
    return isfinite(v[0]) && isfinite(v[1]) && isfinite(v[2]);
}

/* Gives the length, or 0 if there is no direction. No finite input overflows or underflows. */
static double normalise(const double direction[3], double unit[3])
{
    const double most =
        trn_max(trn_max(fabs(direction[0]), fabs(direction[1])), fabs(direction[2]));
    if (!all_finite(direction) || most == 0)
        return 0;
    double square_sum = 0;
    for (int i = 0; i < 3; i++) {
        unit[i] = direction[i] / most;
        unit[i] = fabs(unit[i]) < 1e-100 ? 0 : unit[i];
        square_sum += unit[i] * unit[i];
    }
    const double length = sqrt(square_sum);
    for (int i = 0; i < 3; i++)
        unit[i] /= length;
    return most * length;
}

static void clear_hit(terrain_hit *hit)
{
    if (hit)
        *hit = (terrain_hit){.distance = INFINITY, .normal = {0, 1, 0}};
}

terrain_answer terrain_cast_ray(terrain_world *world, const double origin[3],
                                const double direction[3], double max_distance, terrain_wait wait,
                                terrain_hit *hit)
{
    double start[3], unit[3];
    const bool sensible = world && origin && direction && all_finite(origin) && max_distance >= 0 &&
                          normalise(direction, unit) > 0;
    /* A ray is often cast from the last hit, into the same struct. */
    if (sensible)
        memcpy(start, origin, sizeof start);
    clear_hit(hit);
    if (!sensible)
        return TERRAIN_INVALID;
    const terrain_answer answer =
        trn_cast_ray(&world->ground, start, unit, max_distance, wait, hit);
    if (hit && isfinite(hit->distance))
        hit->layer = trn_strongest_layer_at(world, hit->position[0], hit->position[2], wait);
    return answer;
}

terrain_answer terrain_cast_segment(terrain_world *world, const double from[3], const double to[3],
                                    terrain_wait wait, terrain_hit *hit)
{
    double along[3] = {0, 0, 0}, unit[3];
    for (int i = 0; from && to && i < 3; i++)
        along[i] = to[i] - from[i];
    if (world && from && to && along[0] == 0 && along[1] == 0 && along[2] == 0) {
        clear_hit(hit);
        return TERRAIN_MISS;
    }
    return terrain_cast_ray(world, from, along, normalise(along, unit), wait, hit);
}

terrain_answer terrain_read_heightfield(terrain_world *world, const terrain_heightfield *field,
                                        terrain_wait wait)
{
    terrain_heightfield own;
    if (!world || !TRN_TAKE(&own, field, "terrain_heightfield", NULL) || !own.heights)
        return TERRAIN_INVALID;
    return trn_read_heightfield(&world->ground, &own, wait);
}

static bool read_samples(terrain_world *world, terrain_rect rect, bool shaped, float *heights,
                         uint8_t *holes, terrain_error *error)
{
    if (!trn_check_rect(world, rect, error))
        return false;
    if (trn_area(rect) == 0)
        return true;
    trn_read_lock(&world->editor.editing);
    const bool read = trn_read_samples(&world->ground, rect, heights, holes, error);
    if (read && shaped)
        trn_shape_samples(&world->ground.fine, rect, heights, holes);
    trn_read_unlock(&world->editor.editing);
    return read;
}

bool terrain_read_samples(terrain_world *world, terrain_rect rect, float *heights, uint8_t *holes,
                          terrain_error *error)
{
    return read_samples(world, rect, false, heights, holes, error);
}

bool terrain_read_shaped_samples(terrain_world *world, terrain_rect rect, float *heights,
                                 uint8_t *holes, terrain_error *error)
{
    return read_samples(world, rect, true, heights, holes, error);
}
