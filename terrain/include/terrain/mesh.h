/* Cliffs, boulders and other coarse meshes, tessellated to match the ground. They share its views,
 * passes, settings and shading; docs/meshes.md shows how. With OpenGL, make every call with the
 * renderer's context current. */
#ifndef TERRAIN_MESH_H
#define TERRAIN_MESH_H

#include "render.h"

#define TERRAIN_MESH_MAX_VERTICES 4194304
#define TERRAIN_MESH_MAX_TRIANGLES 4194304
#define TERRAIN_MESH_MAX_BONES 256

#ifdef __cplusplus
extern "C" {
#endif

typedef struct terrain_mesh terrain_mesh;

/* The shape between the vertices, which themselves stay put. */
typedef enum terrain_mesh_surface {
    TERRAIN_MESH_BY_SETTINGS = 0, /* Follows mesh.surface and mesh.phong_strength. */
    TERRAIN_MESH_FLAT = 1,
    TERRAIN_MESH_PHONG = 2,
    TERRAIN_MESH_PN = 3,
    TERRAIN_MESH_SURFACE_32_BITS = 0x7FFFFFFF
} terrain_mesh_surface;

/* Everything is copied. A mesh is skinned, curved and displaced in its own space, in that order;
 * each instance's transform applies to the result. */
typedef struct terrain_mesh_desc {
    size_t size;
    size_t vertex_count, triangle_count;
    /* Three a vertex. Vertices at one position, with the same weights, are welded: the surface
     * stays closed there, whatever their normals and texture coordinates. */
    const float *positions;
    /* Three a vertex, of any length. Where they are zero or absent, the mesh is smooth. */
    const float *normals;
    const float *uvs;        /* Two a vertex. Optional without `heights`. */
    const uint32_t *indices; /* Three a triangle, anticlockwise from outside. */

    terrain_mesh_surface surface;
    float phong_strength; /* From 0 (flat) to 1, for TERRAIN_MESH_PHONG. */

    /* Optional: a tiling picture, from the row at v = 0 on. Each point moves along its unit normal
     * by (height - height_bias) * height_scale, with the height read from one mip level. */
    const float *heights;
    int32_t height_columns, height_rows; /* From 1 to 16384, as far as the driver allows. */
    int32_t height_level;                /* 0 is the picture itself; each level halves it. */
    float height_bias;
    float height_scale; /* Required with `heights`, and not 0. */

    /* Optional, and given together: four bones a vertex, and their weights, in any proportion. */
    int32_t bone_count;
    const uint8_t *bones;
    const float *weights;

    /* Optional: quads, beside the triangles or in their place. Four a quad, anticlockwise. */
    size_t quad_count;
    const uint32_t *quad_indices;
    /* Optional: takes the mesh as a cage, and smooths it this many times, from 0 to 10. Each time
     * makes four faces of one: by Catmull-Clark if there are any quads, and else by Loop. `normals`
     * are then ignored. Boundaries stay sharp, and the limits hold for the result. */
    int32_t subdivisions;
    size_t crease_count;
    const uint32_t *crease_indices; /* Two a crease: the ends of an edge that is to stay sharp. */
    /* One a crease: for how many subdivisions it does, which may be a fraction. From 10 on, and by
     * default, it stays sharp for ever. */
    const float *crease_sharpness;
} terrain_mesh_desc;

/* Refuses an index or bone out of range, and a number that is not finite. Triangles without area
 * are harmless. */
TERRAIN_API terrain_mesh *terrain_mesh_create(terrain_renderer *renderer,
                                              const terrain_mesh_desc *desc, terrain_error *error);
TERRAIN_API void terrain_mesh_destroy(terrain_mesh *mesh);

/* Instances of one mesh. Matrices are column-major and affine, and may scale, shear and mirror. */
typedef struct terrain_mesh_group {
    size_t size;
    const terrain_mesh *mesh;
    size_t count;
    /* 16 an instance: from the mesh's space to the host's. One that flattens it draws nothing. */
    const double *transforms;
    /* 16 a bone, for each instance in turn: from the rest pose to the posed mesh. Default: rest. */
    const float *poses;
    int32_t layer; /* For the built-in material, by its number. Default: the first rock layer. */
} terrain_mesh_group;

/* Like terrain_view_draw, for meshes: detail follows the view, and the pass culls. Passes that are
 * given the same groups make the same triangles. If a matrix is refused, nothing is drawn. */
TERRAIN_API bool terrain_mesh_draw(terrain_view *view, const terrain_pass *pass,
                                   const terrain_mesh_group *const *groups, size_t group_count,
                                   terrain_error *error);
/* Like terrain_view_capture. */
TERRAIN_API bool terrain_mesh_capture(terrain_view *view, const terrain_pass *pass,
                                      const terrain_mesh_group *const *groups, size_t group_count,
                                      terrain_triangles_fn receive, void *user,
                                      terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
