#include "draw/mesh/mesh_roughness.h"

enum {
    PROBES = 20,
    MOST_SEGMENTS = 64
};

/* Probes miss the very worst place, and the tessellator's rings are less even than a grid. */
static const float margin = 1.15F;

typedef struct surface {
    const trn_float_picture *heights;
    const float *uvs[3];
} surface;

static float height_at(const surface *triangle, float s, float t)
{
    float uv[2];
    for (int i = 0; i < 2; i++)
        uv[i] =
            (1 - s - t) * triangle->uvs[0][i] + s * triangle->uvs[1][i] + t * triangle->uvs[2][i];
    return trn_mesh_height_at(triangle->heights, uv[0], uv[1]);
}

/* The same, on an even grid of triangles with `segments` a side. */
static float mesh_height_at(const surface *triangle, float s, float t, float segments)
{
    const float column = floorf(s * segments);
    const float row = floorf(t * segments);
    const float x = s * segments - column;
    const float y = t * segments - row;
    const float far = x + y > 1 ? 1.0F : 0.0F;
    return fabsf(1 - x - y) *
               height_at(triangle, (column + far) / segments, (row + far) / segments) +
           fminf(x, 1 - y) * height_at(triangle, (column + 1) / segments, row / segments) +
           fminf(y, 1 - x) * height_at(triangle, column / segments, (row + 1) / segments);
}

static void probe(const surface *triangle, float roughness[2])
{
    for (int i = 1; i <= PROBES; i++) {
        /* Multiples of the plastic number's reciprocals fall evenly, and on no grid. */
        float s = fmodf((float)i * 0.75487767F, 1);
        float t = fmodf((float)i * 0.56984029F, 1);
        if (s + t > 1) {
            s = 1 - s;
            t = 1 - t;
        }
        const float height = height_at(triangle, s, t);
        for (int segments = 1; segments < MOST_SEGMENTS; segments *= 2) {
            const float n = (float)segments;
            const float gap = margin * fabsf(mesh_height_at(triangle, s, t, n) - height);
            roughness[0] = fmaxf(roughness[0], gap * n);
            roughness[1] = fmaxf(roughness[1], gap * n * n);
        }
    }
}

void trn_measure_roughness(trn_shape *shape, const trn_float_picture *heights)
{
    for (uint32_t i = 0; i < shape->patch_count; i++) {
        const uint32_t *corners = shape->patches[i].corners;
        surface triangle = {.heights = heights};
        float step = 0;
        for (int k = 0; k < 3; k++) {
            const trn_mesh_vertex *vertex = &shape->vertices[corners[k]];
            triangle.uvs[k] = vertex->uv;
            step =
                fmaxf(step, glms_vec3_distance(glms_vec3_scale(vertex->normal, vertex->height),
                                               glms_vec3_scale(vertex->push, vertex->push_height)));
        }
        float roughness[2] = {0, 0};
        probe(&triangle, roughness);
        /* At a hard edge or a seam, the step between the sides is eased over a quarter of the
         * triangle. That leaves a crease, whose error halves as the segments double. */
        roughness[0] += step;
        roughness[1] += step * MOST_SEGMENTS;
        for (int k = 0; k < 6; k++) {
            const uint32_t weld = (uint32_t)shape->vertices[corners[k / 2]].weld;
            float *worst = &shape->vertices[weld].roughness[k % 2];
            *worst = fmaxf(*worst, roughness[k % 2]);
        }
    }
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        trn_mesh_vertex *vertex = &shape->vertices[i];
        memmove(vertex->roughness, shape->vertices[(uint32_t)vertex->weld].roughness,
                sizeof vertex->roughness);
    }
}
