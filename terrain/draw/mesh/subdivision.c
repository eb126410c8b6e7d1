/* The fine cage's points are those of the coarse points, then of the edges, then of the faces. */
#include "draw/mesh/subdivision.h"

#include "base/numbers.h"

/* The sharp edges at a point. */
typedef struct sharp_edges {
    vec3s far_ends; /* Summed. */
    uint32_t count;
} sharp_edges;

/* Sums over what touches a point. */
typedef struct point_ring {
    vec3s neighbours, centres;
    uint32_t edge_count, face_count;
    sharp_edges before, after; /* This step. */
    float softening;           /* The sharpness of those that it leaves smooth. */
} point_ring;

static float softened(float sharpness)
{
    return trn_maxf(sharpness - 1, 0);
}

/* The mean of two to four points, with the four bones that weigh most. */
static trn_cage_point mean_of(const trn_cage *cage, const uint32_t *points, uint32_t count)
{
    trn_cage_point mean = {0};
    uint8_t bones[16];
    float weights[16] = {0};
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        const trn_cage_point *point = &cage->points[points[i]];
        mean.position = glms_vec3_muladds(point->position, 1 / (float)count, mean.position);
        for (int k = 0; k < 4; k++) {
            uint32_t slot = 0;
            while (slot < used && bones[slot] != point->bones[k])
                slot++;
            used += slot == used;
            bones[slot] = point->bones[k];
            weights[slot] += point->weights[k] / (float)count;
        }
    }
    for (int k = 0; k < 4; k++) {
        uint32_t best = 0;
        for (uint32_t slot = 1; slot < used; slot++)
            best = weights[slot] > weights[best] ? slot : best;
        mean.bones[k] = bones[best];
        mean.weights[k] = weights[best];
        weights[best] = 0;
    }
    return mean;
}

static void place_face_points(const trn_cage *coarse, trn_cage_point *centres)
{
    for (uint32_t corner = 0; corner < trn_corner_count(coarse);) {
        const trn_cage_face face = trn_face_of(coarse, corner);
        uint32_t points[4];
        for (uint32_t i = 0; i < face.sides; i++)
            points[i] = coarse->corners[corner++].point;
        centres[face.index] = mean_of(coarse, points, face.sides);
    }
}

/* `centres` is NULL for Loop. */
static trn_cage_point edge_point(const trn_cage *coarse, const trn_cage_point *centres,
                                 const trn_cage_edge *edge)
{
    trn_cage_point point = mean_of(coarse, edge->ends, 2);
    if (edge->sharpness >= 1)
        return point;
    vec3s wings[2];
    for (int side = 0; side < 2; side++) {
        const uint32_t corner = edge->corners[side];
        wings[side] =
            centres ? centres[trn_face_of(coarse, corner).index].position
                    : coarse->points[coarse->corners[trn_corner_after(coarse, corner, 2)].point]
                          .position;
    }
    point.position = glms_vec3_lerp(point.position, glms_vec3_center(wings[0], wings[1]),
                                    (1 - edge->sharpness) * (centres ? 0.5F : 0.25F));
    return point;
}

static void add_sharp_edge(sharp_edges *edges, vec3s far_end)
{
    edges->far_ends = glms_vec3_add(edges->far_ends, far_end);
    edges->count++;
}

static void sum_rings(const trn_cage *coarse, const trn_cage_point *centres, point_ring *rings)
{
    for (uint32_t i = 0; i < 2 * coarse->edge_count; i++) {
        const trn_cage_edge *edge = &coarse->edges[i / 2];
        point_ring *ring = &rings[edge->ends[i % 2]];
        const vec3s far_end = coarse->points[edge->ends[1 - i % 2]].position;
        ring->neighbours = glms_vec3_add(ring->neighbours, far_end);
        ring->edge_count++;
        if (edge->sharpness > 0)
            add_sharp_edge(&ring->before, far_end);
        if (edge->sharpness > 1)
            add_sharp_edge(&ring->after, far_end);
        else
            ring->softening += edge->sharpness;
    }
    for (uint32_t corner = 0; corner < trn_corner_count(coarse); corner++) {
        point_ring *ring = &rings[coarse->corners[corner].point];
        ring->face_count++;
        if (centres)
            ring->centres =
                glms_vec3_add(ring->centres, centres[trn_face_of(coarse, corner).index].position);
    }
}

static vec3s smoothed(vec3s position, const point_ring *ring, trn_subdivision_scheme scheme)
{
    const float valence = (float)ring->edge_count;
    if (scheme == TRN_CATMULL_CLARK)
        return glms_vec3_lerp(
            position, glms_vec3_divs(glms_vec3_add(ring->neighbours, ring->centres), 2 * valence),
            2 / valence);
    const float root = 0.375F + 0.25F * cosf(2 * GLM_PIf / valence);
    return glms_vec3_lerp(position, glms_vec3_divs(ring->neighbours, valence),
                          0.625F - root * root);
}

/* Two sharp edges make a crease, and more make a corner that stays put. */
static vec3s moved_by(const sharp_edges *sharp, vec3s position, vec3s smooth)
{
    return sharp->count < 2 ? smooth
           : sharp->count > 2
               ? position
               : glms_vec3_lerp(position, glms_vec3_scale(sharp->far_ends, 0.5F), 0.25F);
}

static vec3s moved_point(vec3s position, const point_ring *ring, trn_subdivision_scheme scheme)
{
    if (ring->face_count < 2)
        return position;
    const vec3s smooth = smoothed(position, ring, scheme);
    const vec3s sharper = moved_by(&ring->before, position, smooth);
    const uint32_t ending = ring->before.count - ring->after.count;
    return ending == 0 ? sharper
                       : glms_vec3_lerp(moved_by(&ring->after, position, smooth), sharper,
                                        ring->softening / (float)ending);
}

/* The corner in the middle of the edge that starts at `corner`. */
static trn_cage_corner middle_of(const trn_cage *coarse, uint32_t corner)
{
    const trn_cage_corner *from = &coarse->corners[corner];
    const trn_cage_corner *to = &coarse->corners[trn_corner_after(coarse, corner, 1)];
    return (trn_cage_corner){
        .point = coarse->point_count + from->edge,
        .uv = {0.5F * (from->uv[0] + to->uv[0]), 0.5F * (from->uv[1] + to->uv[1])}};
}

static trn_cage_corner centre_of(const trn_cage *coarse, trn_cage_face face)
{
    trn_cage_corner centre = {.point = coarse->point_count + coarse->edge_count + face.index};
    for (uint32_t i = 0; i < 2 * face.sides; i++)
        centre.uv[i % 2] +=
            coarse->corners[face.first_corner + i / 2].uv[i % 2] / (float)face.sides;
    return centre;
}

/* Each coarse corner gives four fine ones: a quad, or a triangle and a third of the middle one. */
static void split_faces(const trn_cage *coarse, trn_subdivision_scheme scheme,
                        trn_cage_corner *next)
{
    const uint32_t count = trn_corner_count(coarse);
    trn_cage_corner *middles = next + 3 * (size_t)count;
    for (uint32_t corner = 0; corner < count; corner++) {
        const uint32_t before = trn_corner_after(coarse, corner, -1);
        *next = coarse->corners[corner];
        next++->sharpness = softened(coarse->edges[coarse->corners[corner].edge].sharpness);
        *next++ = middle_of(coarse, corner);
        if (scheme == TRN_CATMULL_CLARK)
            *next++ = centre_of(coarse, trn_face_of(coarse, corner));
        else
            middles[corner] = next[-1];
        *next = middle_of(coarse, before);
        next++->sharpness = softened(coarse->edges[coarse->corners[before].edge].sharpness);
    }
}

bool trn_subdivide(trn_cage *fine, const trn_cage *coarse, trn_subdivision_scheme scheme,
                   const trn_host *host, terrain_error *error)
{
    const uint32_t first_centre = coarse->point_count + coarse->edge_count;
    *fine =
        scheme == TRN_LOOP
            ? (trn_cage){.point_count = first_centre, .triangle_count = 4 * coarse->triangle_count}
            : (trn_cage){.point_count = first_centre + coarse->triangle_count + coarse->quad_count,
                         .quad_count = trn_corner_count(coarse)};
    point_ring *rings = TRN_NEW(host, point_ring, coarse->point_count, error);
    const bool reserved = rings && trn_reserve_cage(fine, host, error);
    if (reserved) {
        const trn_cage_point *centres = scheme == TRN_LOOP ? NULL : fine->points + first_centre;
        if (scheme == TRN_CATMULL_CLARK)
            place_face_points(coarse, fine->points + first_centre);
        for (uint32_t i = 0; i < coarse->edge_count; i++)
            fine->points[coarse->point_count + i] = edge_point(coarse, centres, &coarse->edges[i]);
        sum_rings(coarse, centres, rings);
        for (uint32_t i = 0; i < coarse->point_count; i++) {
            fine->points[i] = coarse->points[i];
            fine->points[i].position = moved_point(coarse->points[i].position, &rings[i], scheme);
        }
        split_faces(coarse, scheme, fine->corners);
    }
    trn_free(host, rings);
    return reserved && trn_find_cage_edges(fine, host, error);
}
