/* The uniform block that every program has.
 *
 * A position is an offset in metres, in the map's axes, from the anchor: a lattice point near the
 * eye. Large coordinates therefore never meet a float. */
#ifndef TRN_DRAW_VIEW_UNIFORMS_H
#define TRN_DRAW_VIEW_UNIFORMS_H

#include "draw/ground/atlas.h"
#include "lod/lod.h"
#include "material/uniform_types.h"

/* clang-format off */
#define TRN_VIEW_UNIFORMS(ONE, MANY) \
    ONE(mat4, clip_from_offset) \
    ONE(vec4, pass_eye)     /* This pass's eye; 1 for linear output. */ \
    ONE(vec4, view_eye)     /* The eye that detail follows; its focal length in pixels. */ \
    ONE(vec4, view_axis)    /* If orthographic: where it looks; its half diagonal, squared. */ \
    ONE(vec4, scaling)      /* Height bias; height scale; the anchor's height. */ \
    ONE(vec4, unit)         /* Metres a lattice unit, along x and z. */ \
    ONE(vec4, ground)       /* The anchor's x and z, less whole periods. */ \
    ONE(ivec4, lattice)     /* The anchor; the map's last column and row. */ \
    ONE(ivec4, fixed_anchor) /* Its x and z in 1/1024 m, wrapping round. */ \
    /* Bits below a sample; trn_tessellator.diagonals; the near cache's first level; the relief's. */ \
    ONE(ivec4, layout) \
    ONE(ivec4, atlas_shift) /* Log2 of the columns of tiles, for heights, slopes and pictures. */ \
    ONE(vec4, page_scale)   /* Reciprocal sizes of the slopes' and the pictures' atlases. */ \
    /* By layer of the map, in texels of its finest level, counted from the anchor's: */ \
    MANY(ivec4, page_anchor, TRN_LAYER_COUNT) /* The anchor's texel; the top level, or -1. */ \
    MANY(vec4, page_axes, TRN_LAYER_COUNT)    /* The 2 x 2 matrix from metres. */ \
    MANY(vec4, page_reach, TRN_LAYER_COUNT)   /* The anchor's place; 1 / level 0's reach^2. */ \
    MANY(vec4, page_bounds, TRN_LAYER_COUNT)  /* The first texel, and just short of the last. */ \
    /* Log2 of a fine step in lattice units; the levels of fine pages, or 0; how many to try. */ \
    ONE(ivec4, fine_layout) \
    ONE(vec4, fine_place)     /* The anchor's place in its fine cell; 1 / level 0's reach^2. */ \
    ONE(vec4, detail_place)   /* The anchor's place in the picture; repeats a metre; height. */ \
    ONE(vec4, detail_shading) /* Texels that a pixel spans at 1 m; strength in normals. */ \
    /* The first and last level that are filled, and the side. Then for the near cache the first \
     * level with no relief, and for the far one its first level. */ \
    ONE(ivec4, cache_near) \
    ONE(ivec4, cache_far) \
    /* 1 / the reach of the far and the near cache's level 0; the same for a pixel's length in \
     * the far one; 1 / the reach of the layers' pictures. */ \
    ONE(vec4, cache_reach) \
    /* Metres a pixel spans at 1 m; 1 / the far cache's side; the square of the distance up to \
     * which the relief's vertices stand in for the pages; relief_coarsening. */ \
    ONE(vec4, pixel_sizes) \
    MANY(vec4, cache_levels, TRN_VERTEX_LATTICE_BITS) /* From an offset to texels: scale, bias. */ \
    /* Its range; 1 / where level 0 starts; the finest level that is read, and that is cut. */ \
    ONE(vec4, relief) \
    ONE(vec4, relief_centre) /* x and z; far_distance; 1 / the span from near_distance to that. */ \
    ONE(vec4, debug)          /* A trn_debug_view; metres between contours. */
/* clang-format on */

typedef struct trn_view_uniforms {
    TRN_BLOCK_FIELDS(TRN_VIEW_UNIFORMS)
} trn_view_uniforms;

/* Everything that the passes of a view share, and the anchor that offsets start from. */
void trn_uniforms_for_view(trn_view_uniforms *uniforms, const trn_lod *lod, const trn_atlas *atlas,
                           int32_t detail_side, double anchor[3]);

#endif
