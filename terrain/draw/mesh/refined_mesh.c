#include "draw/mesh/refined_mesh.h"

#include "draw/mesh/subdivision.h"

/* The corners round a point that no crease parts are a fan, and share a normal. Those of them with
 * the same texture coordinates share a vertex. */
typedef struct corner_sharing {
    uint32_t fan;      /* Leads to the corner that stands for it. */
    uint32_t next_uvs; /* The fan's next corner that has a vertex of its own; 0 for none. */
    uint32_t vertex;
    vec3s normal;
} corner_sharing;

static uint32_t fan_of(corner_sharing *shared, uint32_t corner)
{
    while (shared[corner].fan != corner) {
        shared[corner].fan = shared[shared[corner].fan].fan;
        corner = shared[corner].fan;
    }
    return corner;
}

static void join_fans(const trn_cage *cage, corner_sharing *shared, uint32_t a, uint32_t b)
{
    /* Faces that are wound against each other stay apart. */
    if (cage->corners[a].point != cage->corners[b].point)
        return;
    a = fan_of(shared, a);
    b = fan_of(shared, b);
    shared[a > b ? a : b].fan = a > b ? b : a;
}

static vec3s position_at(const trn_cage *cage, uint32_t corner, int32_t steps)
{
    return cage->points[cage->corners[trn_corner_after(cage, corner, steps)].point].position;
}

/* Returns the number of vertices. */
static uint32_t share_corners(const trn_cage *cage, corner_sharing *shared)
{
    for (uint32_t i = 0; i < trn_corner_count(cage); i++)
        shared[i].fan = i;
    for (uint32_t i = 0; i < 2 * cage->edge_count; i++) {
        const trn_cage_edge *edge = &cage->edges[i / 2];
        if (edge->sharpness == 0)
            join_fans(cage, shared, edge->corners[i % 2],
                      trn_corner_after(cage, edge->corners[1 - i % 2], 1));
    }
    uint32_t vertex_count = 0;
    for (uint32_t i = 0; i < trn_corner_count(cage); i++) {
        uint32_t twin = fan_of(shared, i);
        const vec3s here = position_at(cage, i, 0);
        shared[twin].normal = glms_vec3_add(
            shared[twin].normal,
            glms_vec3_cross(glms_vec3_normalize(glms_vec3_sub(position_at(cage, i, 1), here)),
                            glms_vec3_normalize(glms_vec3_sub(position_at(cage, i, -1), here))));
        const float *uv = cage->corners[i].uv;
        while (cage->corners[twin].uv[0] != uv[0] || cage->corners[twin].uv[1] != uv[1]) {
            if (!shared[twin].next_uvs)
                shared[twin].next_uvs = i;
            twin = shared[twin].next_uvs;
        }
        shared[i].vertex = twin == i ? vertex_count++ : shared[twin].vertex;
    }
    return vertex_count;
}

static bool write_mesh(terrain_mesh_desc *desc, void **memory, const trn_cage *cage,
                       corner_sharing *shared, const trn_host *host, terrain_error *error)
{
    const size_t count = share_corners(cage, shared);
    const size_t triangles = cage->triangle_count + 2 * (size_t)cage->quad_count;
    if (count > TERRAIN_MESH_MAX_VERTICES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "Subdivided, the mesh has %zu vertices; the limit is %d.", count,
                        TERRAIN_MESH_MAX_VERTICES);
    float *positions = TRN_RESERVE(host, float, 13 * count + 3 * triangles, error);
    *memory = positions;
    if (!positions)
        return false;
    float *normals = positions + 3 * count, *uvs = normals + 3 * count, *weights = uvs + 2 * count;
    uint32_t *indices = (uint32_t *)(weights + 4 * count);
    uint8_t *bones = (uint8_t *)(indices + 3 * triangles);
    desc->indices = indices;
    for (uint32_t i = 0; i < trn_corner_count(cage); i++) {
        const trn_cage_point *point = &cage->points[cage->corners[i].point];
        const size_t vertex = shared[i].vertex;
        memcpy(positions + 3 * vertex, point->position.raw, sizeof(vec3));
        memcpy(normals + 3 * vertex, shared[fan_of(shared, i)].normal.raw, sizeof(vec3));
        memcpy(uvs + 2 * vertex, cage->corners[i].uv, sizeof cage->corners[i].uv);
        memcpy(weights + 4 * vertex, point->weights, sizeof point->weights);
        memcpy(bones + 4 * vertex, point->bones, sizeof point->bones);
        const uint32_t first = trn_face_of(cage, i).first_corner;
        if (i >= first + 2) {
            *indices++ = shared[first].vertex;
            *indices++ = shared[i - 1].vertex;
            *indices++ = shared[i].vertex;
        }
    }
    desc->vertex_count = count;
    desc->triangle_count = triangles;
    desc->positions = positions;
    desc->normals = normals;
    desc->uvs = desc->uvs ? uvs : NULL;
    desc->weights = desc->weights ? weights : NULL;
    desc->bones = desc->bones ? bones : NULL;
    return true;
}

static bool subdivide_mesh(terrain_mesh_desc *desc, void **memory, const trn_host *host,
                           terrain_error *error)
{
    const trn_subdivision_scheme scheme = desc->quad_count > 0 ? TRN_CATMULL_CLARK : TRN_LOOP;
    trn_cage cage;
    bool made = trn_make_cage(&cage, desc, host, error);
    for (int32_t step = 0; made && step < desc->subdivisions; step++) {
        const trn_cage coarse = cage;
        made = trn_subdivide(&cage, &coarse, scheme, host, error);
        trn_free_cage(&coarse, host);
    }
    corner_sharing *shared =
        made ? TRN_NEW(host, corner_sharing, trn_corner_count(&cage), error) : NULL;
    made = shared && write_mesh(desc, memory, &cage, shared, host, error);
    trn_free(host, shared);
    trn_free_cage(&cage, host);
    return made;
}

bool trn_refine_mesh(terrain_mesh_desc *desc, void **memory, const trn_host *host,
                     terrain_error *error)
{
    *memory = NULL;
    const bool made = desc->subdivisions > 0 ? subdivide_mesh(desc, memory, host, error)
                      : desc->quad_count > 0 ? trn_halve_quads(desc, memory, host, error)
                                             : true;
    desc->quad_count = desc->crease_count = 0;
    desc->subdivisions = 0;
    return made;
}
