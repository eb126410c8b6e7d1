#include "draw/mesh/mesh_check.h"

#include <math.h>

#include "base/error.h"

enum {
    MOST_PICTURE_SIDE = 16384,
    MOST_SUBDIVISIONS = 10
};

static bool is_usable(float number)
{
    return fabsf(number) <= TRN_MESH_LARGEST;
}

/* `what` is followed by the number of the item at fault. */
static bool check_numbers(const float *numbers, size_t items, size_t each, const char *what,
                          terrain_error *error)
{
    for (size_t i = 0; numbers && i < items * each; i++)
        if (!is_usable(numbers[i]))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "The mesh's %s %zu is not finite, or is beyond %.0e.", what, i / each,
                            TRN_MESH_LARGEST);
    return true;
}

static bool check_indices(const terrain_mesh_desc *desc, const uint32_t *indices, size_t items,
                          size_t each, const char *what, terrain_error *error)
{
    for (size_t i = 0; i < items * each; i++)
        if (indices[i] >= desc->vertex_count)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "%s %zu uses vertex %zu, but the mesh's last is %zu.", what, i / each,
                            (size_t)indices[i], desc->vertex_count - 1);
    return true;
}

static bool check_cage(const terrain_mesh_desc *desc, terrain_error *error)
{
    if (desc->subdivisions < 0 || desc->subdivisions > MOST_SUBDIVISIONS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "subdivisions must be from 0 to %d.",
                        MOST_SUBDIVISIONS);
    /* Catmull-Clark first makes three quads of a triangle. */
    const double share = desc->quad_count > 0 && desc->subdivisions > 0 ? 1.5 : 1;
    const double triangles =
        ldexp(share * (double)desc->triangle_count + 2 * (double)desc->quad_count,
              2 * desc->subdivisions);
    if (desc->vertex_count > TERRAIN_MESH_MAX_VERTICES || triangles > TERRAIN_MESH_MAX_TRIANGLES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "The mesh has %zu vertices and %.0f triangles%s; the limits are %d and %d.",
                        desc->vertex_count, triangles, desc->subdivisions ? " once subdivided" : "",
                        TERRAIN_MESH_MAX_VERTICES, TERRAIN_MESH_MAX_TRIANGLES);
    if (desc->crease_count > 0 && !desc->crease_indices)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "A mesh with creases needs crease_indices.");
    for (size_t i = 0; desc->crease_sharpness && i < desc->crease_count; i++)
        if (!(desc->crease_sharpness[i] >= 0))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "The sharpness of crease %zu is negative, or not a number.", i);
    return check_indices(desc, desc->crease_indices, desc->crease_count, 2, "Crease", error);
}

static bool check_faces(const terrain_mesh_desc *desc, terrain_error *error)
{
    if (!desc->positions || !desc->vertex_count || (!desc->triangle_count && !desc->quad_count) ||
        (desc->triangle_count && !desc->indices) || (desc->quad_count && !desc->quad_indices))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A mesh needs positions, indices, a vertex_count and a triangle_count. It "
                        "may have quad_indices and a quad_count too, or instead.");
    return check_cage(desc, error) &&
           check_indices(desc, desc->indices, desc->triangle_count, 3, "Triangle", error) &&
           check_indices(desc, desc->quad_indices, desc->quad_count, 4, "Quad", error) &&
           check_numbers(desc->positions, desc->vertex_count, 3, "position", error) &&
           check_numbers(desc->normals, desc->vertex_count, 3, "normal", error) &&
           check_numbers(desc->uvs, desc->vertex_count, 2, "uv", error);
}

static bool check_surface(const terrain_mesh_desc *desc, terrain_error *error)
{
    if ((unsigned)desc->surface > TERRAIN_MESH_PN)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%d is not a terrain_mesh_surface.",
                        (int)desc->surface);
    return (desc->phong_strength >= 0 && desc->phong_strength <= 1) ||
           TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "phong_strength must be from 0 to 1.");
}

static bool check_heights(const terrain_mesh_desc *desc, int32_t max_texture_size,
                          terrain_error *error)
{
    if (!desc->heights)
        return true;
    const int32_t columns = desc->height_columns;
    const int32_t rows = desc->height_rows;
    if (!desc->uvs || columns < 1 || rows < 1)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A mesh with heights needs uvs, height_columns and height_rows.");
    const int32_t most =
        max_texture_size < MOST_PICTURE_SIDE ? max_texture_size : MOST_PICTURE_SIDE;
    if (columns > most || rows > most)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "The mesh's heights are %d by %d; the limit here is %d a side.", columns,
                        rows, most);
    const int32_t last_level = ilogb(columns > rows ? columns : rows);
    if (desc->height_level < 0 || desc->height_level > last_level)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "height_level is %d, but heights of %d by %d have levels 0 to %d.",
                        desc->height_level, columns, rows, last_level);
    if (desc->height_scale == 0 || !is_usable(desc->height_scale) || !is_usable(desc->height_bias))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A mesh with heights needs a finite height_bias, and a finite "
                        "height_scale other than 0.");
    return check_numbers(desc->heights, (size_t)columns * (size_t)rows, 1, "height", error);
}

static bool check_weights(const terrain_mesh_desc *desc, size_t vertex, terrain_error *error)
{
    bool weighted = false;
    for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
        if (desc->weights[i] < 0)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Vertex %zu has a negative weight.",
                            vertex);
        if (desc->weights[i] > 0 && desc->bones[i] >= desc->bone_count)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Vertex %zu uses bone %d, but the mesh's last is %d.", vertex,
                            desc->bones[i], desc->bone_count - 1);
        weighted |= desc->weights[i] > 0;
    }
    return weighted ||
           TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "All the weights of vertex %zu are 0.", vertex);
}

static bool check_skin(const terrain_mesh_desc *desc, terrain_error *error)
{
    if (!desc->bones && !desc->weights && desc->bone_count == 0)
        return true;
    if (!desc->bones || !desc->weights || desc->bone_count < 1)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A skinned mesh needs bones, weights and a bone_count.");
    if (desc->bone_count > TERRAIN_MESH_MAX_BONES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "The mesh has %d bones; the limit is %d.",
                        desc->bone_count, TERRAIN_MESH_MAX_BONES);
    bool usable = check_numbers(desc->weights, desc->vertex_count, 4, "weight of vertex", error);
    for (size_t vertex = 0; usable && vertex < desc->vertex_count; vertex++)
        usable = check_weights(desc, vertex, error);
    return usable;
}

bool trn_mesh_check(const terrain_mesh_desc *desc, int32_t max_texture_size, terrain_error *error)
{
    return check_faces(desc, error) && check_surface(desc, error) &&
           check_heights(desc, max_texture_size, error) && check_skin(desc, error);
}
