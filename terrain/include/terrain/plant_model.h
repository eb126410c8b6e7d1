/* What a kind of plant or stone looks like. Plain data, with no graphics: docs/plants.md shows how
 * to give it to a renderer. */
#ifndef TERRAIN_PLANT_MODEL_H
#define TERRAIN_PLANT_MODEL_H

#include "mesh.h"

#define TERRAIN_PLANT_MAX_LEVELS 4
#define TERRAIN_PLANT_MAX_VERTICES 262144  /* In one level of detail. */
#define TERRAIN_PLANT_MAX_TRIANGLES 262144 /* In one level of detail. */
#define TERRAIN_PLANT_MAX_PICTURE 4096     /* Texels along a side. */

#ifdef __cplusplus
extern "C" {
#endif

typedef struct terrain_plant_vertex {
    float position[3]; /* Metres at a scale of 1. The root is at the origin, and y is up. */
    /* Of any length but 0. Both faces are lit by it, so leaves look best with normals that point
     * out of the crown. */
    float normal[3];
    float uv[2];       /* The picture repeats, and v = 0 is its first row. */
    uint8_t colour[3]; /* sRGB; multiplies the picture. White leaves it alone. */
    uint8_t openness; /* The share of light that gets here: 255 in the open, less inside a crown. */
    uint8_t sway;     /* How far the wind bends this part: 0 at the root, 255 at the tips. */
    uint8_t leaf;     /* 255 on leaves, which flutter and let light through; 0 on wood and stone. */
    uint8_t unused[2];
} terrain_plant_vertex;

typedef struct terrain_plant_level {
    size_t vertex_count, triangle_count;
    const terrain_plant_vertex *vertices;
    const uint32_t *indices; /* Three a triangle. Both faces are drawn. */
} terrain_plant_level;

/* Give either `levels` or `mesh`. Everything is copied. */
typedef struct terrain_plant_model {
    size_t size;
    /* Finest first, each with about a quarter of the triangles of the one before, and the same
     * outline. Beyond the last, the renderer draws impostors: pictures that it takes of the first.
     */
    int32_t level_count;
    terrain_plant_level levels[TERRAIN_PLANT_MAX_LEVELS];
    /* Optional, for all levels: sRGB and alpha, four bytes a texel. Alpha under 128 is cut away. */
    const uint8_t *picture;
    int32_t picture_width, picture_height;

    /* For boulders: tessellated like any mesh, and covered with a layer of the ground. */
    const terrain_mesh_desc *mesh;
    int32_t layer; /* By its number. Default: the first rock layer. */
} terrain_plant_model;

#ifdef __cplusplus
}
#endif
#endif
