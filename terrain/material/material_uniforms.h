/* All that placing and shading the layers goes by. The queries read this struct, and the shaders
 * read it as the uniform block trn_materials. */
#ifndef TRN_MATERIAL_MATERIAL_UNIFORMS_H
#define TRN_MATERIAL_MATERIAL_UNIFORMS_H

#include <terrain/material.h>

#include "material/uniform_types.h"

enum {
    TRN_SPLAT_LAYERS = 8,
    /* Pictures are numbered as the layers are, from 0, and these two follow. */
    TRN_CRAGS_PICTURE = TERRAIN_MAX_LAYERS,
    TRN_HUMMOCKS_PICTURE,
    TRN_PICTURE_COUNT
};

/* Repeats a metre of the crags at the scale that makes ledges: 51.2 m. */
#define TRN_LEDGE_REPEATS 0.01953125f
/* Metres. Relief has nothing finer, so that the mesh near the eye can follow all of it. */
#define TRN_FINEST_RELIEF 0.04f

/* The finest lattice of the relief has this many halvings of the map's cells: from 1.6 to 3.2 cm.
 */
static inline int32_t trn_relief_halvings(double spacing_x, double spacing_z)
{
    int32_t halvings = 0;
    while (halvings < 24 &&
           (spacing_x > spacing_z ? spacing_x : spacing_z) > 0.032 * (1 << halvings))
        halvings++;
    return halvings;
}

/* clang-format off */
#define TRN_MATERIAL_UNIFORMS(ONE, MANY) \
    /* Layers up to the last in use; the pictures' side; their last mip level; the first rock. */ \
    ONE(ivec4, counts) \
    /* Repeats a metre of the crags and of the largest layer; 1 / the width of an altitude's \
     * edge; how coarse the map is, as log2(cell / 8 m). */ \
    ONE(vec4, land) \
    ONE(vec4, imagery)    /* Its strength; the size of its texels in metres; 1 for splat maps. */ \
    /* Its strength; a colour that none is brighter than; log2 of the pictures' side, and of the \
     * crags' repeats a metre. */ \
    ONE(vec4, variation) \
    MANY(vec4, strata, 2) /* Factors for two kinds of bed; the thin beds' contrast. */ \
    ONE(vec4, dry_grass)  /* A factor for the colour. */ \
    ONE(vec4, woods)      /* The same. */ \
    ONE(vec4, woodland)   /* Least and greatest altitude, and bias of their patches. */ \
    /* By layer. Least and greatest slope in degrees, then altitude in metres: */ \
    MANY(vec4, ranges, TERRAIN_MAX_LAYERS) \
    /* Bias of its patches; liking for hollows, and for shade; 1 if it is in use: */ \
    MANY(vec4, habits, TERRAIN_MAX_LAYERS) \
    /* Repeats a metre; metres of relief; log2 of its bands' frequency, or -1; metres of ledges: */ \
    MANY(vec4, scales, TERRAIN_MAX_LAYERS) \
    MANY(vec4, traits, TERRAIN_MAX_LAYERS) /* How craggy, stratified, lush and mottled. */ \
    /* For reading its pictures: repeats a metre; their slice; log2 of the first; roughness: */ \
    MANY(vec4, readings, TERRAIN_MAX_LAYERS) \
    MANY(vec4, gains, TERRAIN_MAX_LAYERS)  /* 1 / the pictures' mean colour; how gritty. */ \
    MANY(vec4, means, TERRAIN_MAX_LAYERS)  /* Colour. */
/* clang-format on */

typedef struct trn_material_uniforms {
    TRN_BLOCK_FIELDS(TRN_MATERIAL_UNIFORMS)
} trn_material_uniforms;

#endif
