#include "draw/mesh/cage.h"

#include <stdlib.h>

#include "draw/mesh/shape_builder.h"

/* From this sharpness on, a crease never softens. */
static const float LASTING_SHARPNESS = 10;

bool trn_reserve_cage(trn_cage *cage, const trn_host *host, terrain_error *error)
{
    cage->points = TRN_NEW(host, trn_cage_point, cage->point_count, error);
    cage->corners = TRN_NEW(host, trn_cage_corner, trn_corner_count(cage), error);
    return cage->points && cage->corners;
}

void trn_free_cage(const trn_cage *cage, const trn_host *host)
{
    trn_free(host, cage->points);
    trn_free(host, cage->corners);
    trn_free(host, cage->edges);
}

static trn_cage_edge edge_between(uint32_t a, uint32_t b)
{
    return (trn_cage_edge){.ends = {a < b ? a : b, a < b ? b : a}};
}

static int compare_ends(const void *first, const void *second)
{
    const uint32_t *a = ((const trn_cage_edge *)first)->ends;
    const uint32_t *b = ((const trn_cage_edge *)second)->ends;
    const int end = a[0] == b[0];
    return (a[end] > b[end]) - (a[end] < b[end]);
}

bool trn_find_cage_edges(trn_cage *cage, const trn_host *host, terrain_error *error)
{
    const uint32_t count = trn_corner_count(cage);
    trn_cage_edge *edges = TRN_RESERVE(host, trn_cage_edge, count + 1, error);
    if (!edges)
        return false;
    cage->edges = edges;
    for (uint32_t i = 0; i < count; i++) {
        edges[i] =
            edge_between(cage->corners[i].point, cage->corners[trn_corner_after(cage, i, 1)].point);
        edges[i].corners[0] = i;
    }
    qsort(edges, count, sizeof *edges, compare_ends);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        trn_cage_edge edge = edges[first];
        for (; end < count && compare_ends(&edge, &edges[end]) == 0; end++)
            cage->corners[edges[end].corners[0]].edge = cage->edge_count;
        edge.corners[1] = edges[end - 1].corners[0];
        edge.sharpness = end - first == 2 ? cage->corners[edge.corners[0]].sharpness : INFINITY;
        edges[cage->edge_count++] = edge;
    }
    return true;
}

bool trn_halve_quads(terrain_mesh_desc *desc, void **memory, const trn_host *host,
                     terrain_error *error)
{
    static const size_t halves[6] = {0, 1, 2, 2, 3, 0};
    const size_t given = 3 * desc->triangle_count;
    uint32_t *indices = TRN_RESERVE(host, uint32_t, given + 6 * desc->quad_count, error);
    *memory = indices;
    if (!indices)
        return false;
    for (size_t i = 0; i < given; i++)
        indices[i] = desc->indices[i];
    for (size_t i = 0; i < 6 * desc->quad_count; i++)
        indices[given + i] = desc->quad_indices[i / 6 * 4 + halves[i % 6]];
    desc->indices = indices;
    desc->triangle_count += 2 * desc->quad_count;
    desc->quad_count = 0;
    return true;
}

static bool weld_points(trn_shape *welded, terrain_mesh_desc desc, const trn_host *host,
                        terrain_error *error)
{
    void *memory = NULL;
    desc.heights = NULL;
    const bool made = trn_halve_quads(&desc, &memory, host, error) &&
                      trn_shape_make(welded, &desc, &(trn_float_picture){0}, host, error);
    trn_free(host, memory);
    return made;
}

/* Leaves out corners that were welded to the next. Returns how many are left. */
static uint32_t read_face(const terrain_mesh_desc *desc, const trn_shape *welded, size_t face,
                          trn_cage_corner corners[4])
{
    const uint32_t sides = face < desc->triangle_count ? 3 : 4;
    const uint32_t *indices = sides == 3 ? desc->indices + 3 * face
                                         : desc->quad_indices + 4 * (face - desc->triangle_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sides; i++) {
        const trn_mesh_vertex *vertex = &welded->vertices[indices[i]];
        if (vertex->weld != welded->vertices[indices[(i + 1) % sides]].weld)
            corners[count++] = (trn_cage_corner){.point = (uint32_t)vertex->weld,
                                                 .uv = {vertex->uv[0], vertex->uv[1]}};
    }
    const bool folded = count == 4 && (corners[0].point == corners[2].point ||
                                       corners[1].point == corners[3].point);
    return folded ? 0 : count;
}

static void take_faces(trn_cage *cage, const terrain_mesh_desc *desc, const trn_shape *welded)
{
    for (uint32_t i = 0; i < cage->point_count; i++) {
        const trn_mesh_vertex *vertex = &welded->vertices[i];
        cage->points[i].position = vertex->position;
        memcpy(cage->points[i].bones, vertex->bones, sizeof vertex->bones);
        memcpy(cage->points[i].weights, vertex->weights, sizeof vertex->weights);
    }
    cage->triangle_count = cage->quad_count = 0;
    for (uint32_t sides = 3; sides <= 4; sides++)
        for (size_t face = 0; face < desc->triangle_count + desc->quad_count; face++) {
            trn_cage_corner corners[4];
            if (read_face(desc, welded, face, corners) != sides)
                continue;
            memcpy(cage->corners + trn_corner_count(cage), corners, sides * sizeof *corners);
            ++*(sides == 3 ? &cage->triangle_count : &cage->quad_count);
        }
}

static bool mark_creases(const trn_cage *cage, const terrain_mesh_desc *desc,
                         const trn_shape *welded, terrain_error *error)
{
    for (size_t i = 0; i < desc->crease_count; i++) {
        const uint32_t *ends = desc->crease_indices + 2 * i;
        const trn_cage_edge wanted = edge_between((uint32_t)welded->vertices[ends[0]].weld,
                                                  (uint32_t)welded->vertices[ends[1]].weld);
        trn_cage_edge *edge =
            bsearch(&wanted, cage->edges, cage->edge_count, sizeof wanted, compare_ends);
        if (!edge)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Crease %zu joins vertices %zu and %zu, but no edge of the mesh does.",
                            i, (size_t)ends[0], (size_t)ends[1]);
        const float given = desc->crease_sharpness ? desc->crease_sharpness[i] : INFINITY;
        edge->sharpness = fmaxf(edge->sharpness, given < LASTING_SHARPNESS ? given : INFINITY);
    }
    return true;
}

bool trn_make_cage(trn_cage *cage, const terrain_mesh_desc *desc, const trn_host *host,
                   terrain_error *error)
{
    *cage = (trn_cage){.point_count = (uint32_t)desc->vertex_count,
                       .triangle_count = (uint32_t)desc->triangle_count,
                       .quad_count = (uint32_t)desc->quad_count};
    trn_shape welded = {0};
    bool made = weld_points(&welded, *desc, host, error) && trn_reserve_cage(cage, host, error);
    if (made)
        take_faces(cage, desc, &welded);
    made =
        made &&
        (trn_corner_count(cage) > 0 ||
         TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "No face of the cage has three corners apart.")) &&
        trn_find_cage_edges(cage, host, error) && mark_creases(cage, desc, &welded, error);
    trn_shape_free(&welded, host);
    return made;
}
