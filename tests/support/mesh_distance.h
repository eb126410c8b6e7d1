/* How far a point is from a mesh, in any direction: relief has overhangs, so heights will not do.
 */
#ifndef TESTS_SUPPORT_MESH_DISTANCE_H
#define TESTS_SUPPORT_MESH_DISTANCE_H

#include "support/captured.h"

typedef struct mesh_index {
    const captured *mesh;
    size_t leaves;
    float (*boxes)[2][3]; /* A binary tree over runs of triangles, from 1. */
} mesh_index;

/* The mesh must outlive it. It aborts if memory is short. */
mesh_index mesh_index_make(const captured *mesh);
void mesh_index_free(mesh_index *index);

/* `point` is in the map's metres. */
double mesh_distance(const mesh_index *index, const double point[3]);

/* The greatest distance from `to` of the corners and diagonals' middles of `from`, in pixels
 * at their distance from the eye. Only those within `reach` metres of it count. */
double mesh_gap_pixels(const captured *from, const captured *to, const double eye[3], double focal,
                       double reach);

#endif
