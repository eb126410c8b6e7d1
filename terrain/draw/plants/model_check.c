#include "draw/plants/model_check.h"

#include <math.h>
#include <terrain/material.h>

#include "base/error.h"

/* Of any number in a vertex, so that its square still fits a float. */
static const float largest_number = 1e9F;

static bool is_usable_vertex(const terrain_plant_vertex *vertex)
{
    bool usable = fabsf(vertex->uv[0]) < largest_number && fabsf(vertex->uv[1]) < largest_number;
    float square = 0;
    for (int axis = 0; axis < 3; axis++) {
        usable &= fabsf(vertex->position[axis]) < largest_number &&
                  fabsf(vertex->normal[axis]) < largest_number;
        square += vertex->normal[axis] * vertex->normal[axis];
    }
    return usable && square > 1e-30F;
}

static bool check_model_level(const terrain_plant_level *level, int32_t number,
                              terrain_error *error)
{
    if (!level->vertices || !level->indices || level->vertex_count < 1 ||
        level->vertex_count > TERRAIN_PLANT_MAX_VERTICES || level->triangle_count < 1 ||
        level->triangle_count > TERRAIN_PLANT_MAX_TRIANGLES)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Level %d needs 1 to %d vertices and 1 to %d triangles.", number,
                        TERRAIN_PLANT_MAX_VERTICES, TERRAIN_PLANT_MAX_TRIANGLES);
    for (size_t i = 0; i < level->vertex_count; i++)
        if (!is_usable_vertex(&level->vertices[i]))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Vertex %zu of level %d has no normal, or a number that is not finite "
                            "or is beyond %.0e.",
                            i, number, (double)largest_number);
    for (size_t i = 0; i < 3 * level->triangle_count; i++)
        if (level->indices[i] >= level->vertex_count)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Triangle %zu of level %d names a vertex that it does not have.", i / 3,
                            number);
    return true;
}

bool trn_check_plant_model(const terrain_plant_model *model, terrain_error *error)
{
    if (model->mesh ? model->level_count != 0
                    : model->level_count < 1 || model->level_count > TERRAIN_PLANT_MAX_LEVELS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A model needs either a mesh or 1 to %d levels.", TERRAIN_PLANT_MAX_LEVELS);
    if (model->layer < 0 || model->layer > TERRAIN_MAX_LAYERS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Layers are numbered from 1 to %d.",
                        TERRAIN_MAX_LAYERS);
    if (model->picture &&
        (model->picture_width < 1 || model->picture_width > TERRAIN_PLANT_MAX_PICTURE ||
         model->picture_height < 1 || model->picture_height > TERRAIN_PLANT_MAX_PICTURE))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A model's picture must have 1 to %d texels along each side.",
                        TERRAIN_PLANT_MAX_PICTURE);
    for (int32_t i = 0; i < model->level_count; i++)
        if (!check_model_level(&model->levels[i], i, error))
            return false;
    return true;
}
