/* A mesh of triangles and quads, as subdivision works on it. */
#ifndef TRN_DRAW_MESH_CAGE_H
#define TRN_DRAW_MESH_CAGE_H

#include "draw/mesh/mesh_shape.h"

typedef struct trn_cage_point {
    vec3s position;
    uint8_t bones[4];
    float weights[4];
} trn_cage_point;

typedef struct trn_cage_corner {
    uint32_t point;
    uint32_t edge;   /* To the face's next corner; set by trn_find_cage_edges. */
    float sharpness; /* Of that edge. */
    float uv[2];
} trn_cage_corner;

typedef struct trn_cage_edge {
    uint32_t ends[2];    /* Points, the lower first. */
    uint32_t corners[2]; /* Where it starts in its first two faces. */
    float sharpness;     /* Infinite unless it has exactly two faces. */
} trn_cage_edge;

/* The triangles' corners come first, and then the quads'. */
typedef struct trn_cage {
    trn_cage_point *points;
    trn_cage_corner *corners;
    trn_cage_edge *edges; /* In the order of their ends. */
    uint32_t point_count, triangle_count, quad_count, edge_count;
} trn_cage;

typedef struct trn_cage_face {
    uint32_t index, first_corner, sides;
} trn_cage_face;

static inline uint32_t trn_corner_count(const trn_cage *cage)
{
    return 3 * cage->triangle_count + 4 * cage->quad_count;
}

static inline trn_cage_face trn_face_of(const trn_cage *cage, uint32_t corner)
{
    if (corner < 3 * cage->triangle_count)
        return (trn_cage_face){corner / 3, corner - corner % 3, 3};
    const uint32_t rest = corner - 3 * cage->triangle_count;
    return (trn_cage_face){cage->triangle_count + rest / 4, corner - rest % 4, 4};
}

/* The corner that is `steps` on round its face, from -1 to 2. */
static inline uint32_t trn_corner_after(const trn_cage *cage, uint32_t corner, int32_t steps)
{
    const trn_cage_face face = trn_face_of(cage, corner);
    return face.first_corner +
           (corner - face.first_corner + face.sides + (uint32_t)steps) % face.sides;
}

/* Makes room for the points and corners that the counts ask for. Always free the cage. */
bool trn_reserve_cage(trn_cage *cage, const trn_host *host, terrain_error *error);
void trn_free_cage(const trn_cage *cage, const trn_host *host);
bool trn_find_cage_edges(trn_cage *cage, const trn_host *host, terrain_error *error);

/* Makes two triangles of each quad. The new indices lie in `*memory`. */
bool trn_halve_quads(terrain_mesh_desc *desc, void **memory, const trn_host *host,
                     terrain_error *error);

/* From a checked descriptor: welded, with its edges found and its creases marked. */
bool trn_make_cage(trn_cage *cage, const terrain_mesh_desc *desc, const trn_host *host,
                   terrain_error *error);

#endif
