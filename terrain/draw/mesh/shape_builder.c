#include "draw/mesh/shape_builder.h"

#include "draw/mesh/mesh_roughness.h"
#include "draw/mesh/weld.h"

enum {
    MOST_SAMPLES = 256
};

/* What the triangles round a vertex, or round a weld, add up to; each counts by its angle. */
typedef struct sums {
    float own_angle, angle;
    vec3s face, normal;
    float height;
} sums;

/* Zero stays zero, and no length is too small or too large. */
static vec3s unit(vec3s direction)
{
    const float largest = glms_vec3_norm_inf(direction);
    return largest > 0 ? glms_vec3_normalize(glms_vec3_divs(direction, largest)) : direction;
}

static void take_vertex(trn_mesh_vertex *vertex, const terrain_mesh_desc *desc, size_t i,
                        const trn_float_picture *heights)
{
    vertex->index = (float)i;
    memcpy(vertex->position.raw, &desc->positions[3 * i], sizeof vertex->position);
    if (desc->normals)
        memcpy(vertex->normal.raw, &desc->normals[3 * i], sizeof vertex->normal);
    vertex->normal = unit(vertex->normal);
    if (desc->uvs)
        memcpy(vertex->uv, &desc->uvs[2 * i], sizeof vertex->uv);
    vertex->height = trn_mesh_height_at(heights, vertex->uv[0], vertex->uv[1]);
    for (size_t k = 0; desc->weights && k < 4; k++) {
        const float *weights = &desc->weights[4 * i];
        vertex->weights[k] = weights[k] / (weights[0] + weights[1] + weights[2] + weights[3]);
        vertex->bones[k] = weights[k] > 0 ? desc->bones[4 * i + k] : 0;
    }
}

/* A triangle, seen from one of its corners. */
typedef struct corner {
    trn_mesh_vertex *vertex;
    const trn_mesh_vertex *others[2];
    vec3s sides[2], across;
    float angle;
} corner;

static corner corner_of(const trn_shape *shape, uint32_t index)
{
    const uint32_t *corners = shape->patches[index / 3].corners;
    corner made = {.vertex = &shape->vertices[corners[index % 3]]};
    for (uint32_t i = 0; i < 2; i++) {
        made.others[i] = &shape->vertices[corners[(index + 1 + i) % 3]];
        made.sides[i] = glms_vec3_sub(made.others[i]->position, made.vertex->position);
    }
    made.across = glms_vec3_cross(made.sides[0], made.sides[1]);
    /* A triangle without area counts for next to nothing, but leaves no sum empty. */
    const float area = glms_vec3_norm(made.across);
    made.angle = 1e-6F + (area > 0 ? atan2f(area, glms_vec3_dot(made.sides[0], made.sides[1])) : 0);
    return made;
}

static vec3s gradient(const corner *at, int axis)
{
    const float area_squared = glms_vec3_norm2(at->across);
    if (area_squared < FLT_MIN)
        return glms_vec3_zero();
    const float own = at->vertex->uv[axis];
    const vec3s level = glms_vec3_sub(glms_vec3_scale(at->sides[1], at->others[0]->uv[axis] - own),
                                      glms_vec3_scale(at->sides[0], at->others[1]->uv[axis] - own));
    return glms_vec3_cross(level, glms_vec3_divs(at->across, area_squared));
}

/* Gradients, and the normals that were left out. */
static void sum_faces(trn_shape *shape, sums *totals)
{
    for (uint32_t i = 0; i < 3 * shape->patch_count; i++) {
        const corner at = corner_of(shape, i);
        sums *weld = &totals[(uint32_t)at.vertex->weld];
        weld->face = glms_vec3_muladds(unit(at.across), at.angle, weld->face);
        weld->angle += at.angle;
        totals[(uint32_t)at.vertex->index].own_angle += at.angle;
        at.vertex->along_u = glms_vec3_muladds(gradient(&at, 0), at.angle, at.vertex->along_u);
        at.vertex->along_v = glms_vec3_muladds(gradient(&at, 1), at.angle, at.vertex->along_v);
    }
}

static void share_pushes(trn_shape *shape, sums *totals)
{
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        trn_mesh_vertex *vertex = &shape->vertices[i];
        sums *weld = &totals[(uint32_t)vertex->weld];
        const float angle = totals[i].own_angle;
        if (angle == 0)
            continue;
        if (glms_vec3_norm2(vertex->normal) == 0)
            vertex->normal = unit(weld->face);
        vertex->along_u = glms_vec3_divs(vertex->along_u, angle);
        vertex->along_v = glms_vec3_divs(vertex->along_v, angle);
        weld->normal = glms_vec3_muladds(vertex->normal, angle / weld->angle, weld->normal);
        weld->height += vertex->height * (angle / weld->angle);
    }
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        trn_mesh_vertex *vertex = &shape->vertices[i];
        const sums *weld = &totals[(uint32_t)vertex->weld];
        /* What is left of normals that cancel is rounding, and no direction. */
        if (glms_vec3_norm(weld->normal) > 1e-3F)
            vertex->push = unit(weld->normal);
        vertex->push_height = weld->height;
    }
}

static vec3s bend_of(vec3s along, const trn_mesh_vertex *one, const trn_mesh_vertex *other)
{
    return glms_vec3_muladds(
        one->normal, -0.5F * glms_vec3_dot(along, one->normal),
        glms_vec3_scale(other->normal, -0.5F * glms_vec3_dot(along, other->normal)));
}

static void measure_patch(const trn_shape *shape, const trn_mesh_patch *patch,
                          trn_edge_measure *worst)
{
    const trn_mesh_vertex *vertices = shape->vertices;
    for (int k = 0; k < 3; k++) {
        const trn_mesh_vertex *ends[2] = {&vertices[patch->corners[(k + 1) % 3]],
                                          &vertices[patch->corners[(k + 2) % 3]]};
        vec3s bends[2];
        for (int i = 0; i < 2; i++)
            bends[i] = bend_of(glms_vec3_sub(ends[!i]->position, ends[i]->position), ends[i],
                               &vertices[patch->across[k][i]]);
        worst->length =
            fmaxf(worst->length, glms_vec3_distance(ends[0]->position, ends[1]->position));
        worst->phong_bulge =
            fmaxf(worst->phong_bulge, glms_vec3_norm(glms_vec3_add(bends[0], bends[1])) / 3);
        for (int i = 0; i < 2; i++) {
            worst->pn_bulge = fmaxf(
                worst->pn_bulge, glms_vec3_distance(glms_vec3_scale(bends[i], 2), bends[!i]) / 3);
            worst->bend = fmaxf(worst->bend, glms_vec3_norm(bends[i]));
            worst->roughness[i] = fmaxf(worst->roughness[i], ends[0]->roughness[i]);
        }
    }
}

static void measure(trn_shape *shape, const trn_float_picture *heights)
{
    for (int32_t i = 0; heights->values && i < heights->columns * heights->rows; i++) {
        shape->lowest = fminf(shape->lowest, heights->values[i]);
        shape->highest = fmaxf(shape->highest, heights->values[i]);
    }
    shape->bounds = trn_no_bounds();
    for (int32_t bone = 0; bone < shape->bone_count; bone++)
        shape->bone_bounds[bone] = trn_no_bounds();
    for (uint32_t i = 0; i < 3 * shape->patch_count; i++) {
        const trn_mesh_vertex *vertex = &shape->vertices[shape->patches[i / 3].corners[i % 3]];
        shape->bounds = trn_bounds_with(shape->bounds, vertex->position);
        for (int k = 0; k < 4; k++) {
            trn_mesh_bounds *moved = &shape->bone_bounds[vertex->bones[k]];
            if (vertex->weights[k] > 0)
                *moved = trn_bounds_with(*moved, vertex->position);
        }
    }
    for (uint32_t i = 0; i < shape->patch_count; i++)
        measure_patch(shape, &shape->patches[i], &shape->worst);
    shape->sample_count = shape->patch_count < MOST_SAMPLES ? shape->patch_count : MOST_SAMPLES;
    for (uint32_t i = 0; i < shape->sample_count; i++) {
        const trn_mesh_patch *patch = &shape->patches[i * shape->patch_count / shape->sample_count];
        shape->samples[i].vertex = patch->corners[0];
        measure_patch(shape, patch, &shape->samples[i].measure);
    }
}

bool trn_shape_make(trn_shape *shape, const terrain_mesh_desc *desc,
                    const trn_float_picture *heights, const trn_host *host, terrain_error *error)
{
    *shape = (trn_shape){
        .vertices = TRN_NEW(host, trn_mesh_vertex, desc->vertex_count, error),
        .patches = TRN_NEW(host, trn_mesh_patch, desc->triangle_count, error),
        .vertex_count = (uint32_t)desc->vertex_count,
        .bone_count = desc->bone_count,
        .bone_bounds = TRN_NEW(host, trn_mesh_bounds, (size_t)desc->bone_count + 1, error),
        .samples = TRN_NEW(host, struct trn_sampled_triangle, MOST_SAMPLES, error),
    };
    sums *totals = TRN_NEW(host, sums, desc->vertex_count, error);
    bool made = shape->vertices && shape->patches && shape->bone_bounds && shape->samples && totals;
    for (size_t i = 0; made && i < desc->vertex_count; i++)
        take_vertex(&shape->vertices[i], desc, i, heights);
    made = made && trn_weld(shape, desc, host, error);
    if (made) {
        sum_faces(shape, totals);
        share_pushes(shape, totals);
        if (heights->values)
            trn_measure_roughness(shape, heights);
        measure(shape, heights);
    }
    trn_free(host, totals);
    return made;
}

void trn_shape_free(trn_shape *shape, const trn_host *host)
{
    trn_free(host, shape->vertices);
    trn_free(host, shape->patches);
    trn_free(host, shape->bone_bounds);
    trn_free(host, shape->samples);
}
