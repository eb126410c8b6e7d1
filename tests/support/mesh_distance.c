#include "support/mesh_distance.h"

#include <math.h>
#include <stdlib.h>

enum {
    RUN = 8
};

mesh_index mesh_index_make(const captured *mesh)
{
    mesh_index index = {mesh, 1, NULL};
    while (index.leaves * RUN < mesh->count)
        index.leaves *= 2;
    index.boxes = malloc(2 * index.leaves * sizeof *index.boxes);
    if (!index.boxes)
        abort();
    for (size_t node = 2 * index.leaves - 1; node > 0; node--)
        for (int axis = 0; axis < 3; axis++) {
            float low = INFINITY, high = -INFINITY;
            if (node < index.leaves) {
                low = fminf(index.boxes[2 * node][0][axis], index.boxes[2 * node + 1][0][axis]);
                high = fmaxf(index.boxes[2 * node][1][axis], index.boxes[2 * node + 1][1][axis]);
            }
            const size_t first =
                node < index.leaves ? SIZE_MAX / 2 : 3 * RUN * (node - index.leaves);
            for (size_t corner = first; corner < first + 3 * RUN && corner < 3 * mesh->count;
                 corner++) {
                const float value = mesh->corners[corner][axis];
                low = value < low ? value : low;
                high = value > high ? value : high;
            }
            index.boxes[node][0][axis] = low;
            index.boxes[node][1][axis] = high;
        }
    return index;
}

void mesh_index_free(mesh_index *index)
{
    free(index->boxes);
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double out[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

/* To the triangle's plane if the point lies over it, and else to its nearest edge. */
static double squared_triangle_distance(float (*corners)[3], const double point[3])
{
    double edges[3][3], from[3][3], normal[3], nearest = INFINITY;
    for (int k = 0; k < 3; k++)
        for (int axis = 0; axis < 3; axis++) {
            edges[k][axis] = (double)corners[(k + 1) % 3][axis] - corners[k][axis];
            from[k][axis] = point[axis] - corners[k][axis];
        }
    cross(edges[0], edges[1], normal);
    bool over = dot(normal, normal) > 1e-20;
    for (int k = 0; k < 3; k++) {
        double inwards[3];
        cross(normal, edges[k], inwards);
        over = over && dot(inwards, from[k]) >= 0;
        const double length = dot(edges[k], edges[k]), along = dot(edges[k], from[k]);
        const double t = along <= 0 ? 0 : along >= length ? 1 : along / length;
        const double square = dot(from[k], from[k]) - 2 * t * along + t * t * length;
        nearest = square < nearest ? square : nearest;
    }
    return over ? dot(normal, from[0]) * dot(normal, from[0]) / dot(normal, normal) : nearest;
}

static double squared_box_distance(float box[2][3], const double point[3])
{
    double square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double below = box[0][axis] - point[axis], above = point[axis] - box[1][axis];
        const double gap = below > above ? below : above;
        square += gap > 0 ? gap * gap : 0;
    }
    return square;
}

typedef struct nearest_triangle {
    double square; /* Of its distance. */
    size_t number;
} nearest_triangle;

static void try_triangles(const captured *mesh, size_t first, size_t count, const double point[3],
                          nearest_triangle *nearest, double enough)
{
    for (size_t i = first; i < first + count && i < mesh->count && nearest->square > enough; i++) {
        const double square = squared_triangle_distance(&mesh->corners[3 * i], point);
        if (square < nearest->square)
            *nearest = (nearest_triangle){square, i};
    }
}

/* Stops once the point is known to be within the root of `enough`. */
static void search(const mesh_index *index, size_t node, const double point[3],
                   nearest_triangle *nearest, double enough)
{
    if (node >= index->leaves) {
        try_triangles(index->mesh, RUN * (node - index->leaves), RUN, point, nearest, enough);
        return;
    }
    const double gaps[2] = {squared_box_distance(index->boxes[2 * node], point),
                            squared_box_distance(index->boxes[2 * node + 1], point)};
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t child = turn ^ (gaps[1] < gaps[0]);
        if (gaps[child] < nearest->square && nearest->square > enough)
            search(index, 2 * node + child, point, nearest, enough);
    }
}

/* `last` is the triangle that the point before was near. Like meshes list theirs in like order, so
 * that one or the next is usually near enough. */
static double distance_beyond(const mesh_index *index, const double point[3], double enough,
                              size_t *last)
{
    const double *origin = index->mesh->origin;
    const double offset[3] = {point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]};
    nearest_triangle nearest = {INFINITY, *last};
    try_triangles(index->mesh, *last, RUN, offset, &nearest, enough * enough);
    if (nearest.square > enough * enough)
        search(index, 1, offset, &nearest, enough * enough);
    *last = nearest.number;
    return sqrt(fmax(nearest.square, 0));
}

double mesh_distance(const mesh_index *index, const double point[3])
{
    return distance_beyond(index, point, 0, &(size_t){0});
}

double mesh_gap_pixels(const captured *from, const captured *to, const double eye[3], double focal,
                       double reach)
{
    mesh_index index = mesh_index_make(to);
    double worst = 0;
    size_t last = 0;
    for (size_t triangle = 0; triangle < from->count; triangle++) {
        /* The middle of the longest edge is where a turned diagonal moves most. */
        double corners[3][3], longest = -1, points[2][3] = {{0}};
        for (size_t k = 0; k < 3; k++)
            captured_corner(from, 3 * triangle + k, corners[k]);
        for (int k = 0; k < 3; k++) {
            const double *a = corners[k], *b = corners[(k + 1) % 3];
            const double plan = (a[0] - b[0]) * (a[0] - b[0]) + (a[2] - b[2]) * (a[2] - b[2]);
            for (int axis = 0; axis < 3 && plan > longest; axis++) {
                points[0][axis] = (a[axis] + b[axis]) / 2;
                points[1][axis] = corners[(k + 2) % 3][axis];
            }
            longest = fmax(longest, plan);
        }
        for (int i = 0; i < 2; i++) {
            const double away[3] = {points[i][0] - eye[0], points[i][1] - eye[1],
                                    points[i][2] - eye[2]};
            const double range = sqrt(dot(away, away));
            if (range < reach)
                worst =
                    fmax(worst, distance_beyond(&index, points[i], worst * range / focal, &last) *
                                    focal / range);
        }
    }
    mesh_index_free(&index);
    return worst;
}
