/* The programs that draw plants, and their uniform block. */
#ifndef TRN_DRAW_PLANTS_PLANT_PROGRAMS_H
#define TRN_DRAW_PLANTS_PLANT_PROGRAMS_H

#include <terrain/plants.h>

#include "draw/shader_source.h"
#include "material/uniform_types.h"

/* Models of one kind. A plant's record has one bit to choose by. */
#define TRN_PLANT_VARIANTS 2

/* clang-format off */
#define TRN_PLANT_UNIFORMS(ONE, MANY) \
    ONE(vec4, wind)  /* x and z of its push; the clock, as an angle; its strength. */ \
    ONE(vec4, gusts) /* Crests along x and z in 8,192 m, of two waves. */ \
    /* Towards an orthographic eye, and less than 0 its pixels a metre; or the focal length. */ \
    ONE(vec4, plant_view) \
    /* For a model, its height. For impostors: the last variant; a picture's width; its last mip \
     * level. For blades, y is log2 of those in a tuft, and w counts the benders. */ \
    ONE(vec4, plant_size) \
    /* Where impostors start at a scale of 1; 1 / the span of that blend; where thinning starts; \
     * the reach. For blades, the first two are where one segment is enough, and their least width \
     * at 1 m. */ \
    ONE(vec4, plant_ranges) \
    ONE(vec4, blades) /* A tile's side; its blades at full density; their least and greatest height. */ \
    /* The radius; half the height; the share of leaves; the factor on a plant's scale: */ \
    MANY(vec4, card_shapes, TRN_PLANT_VARIANTS) \
    MANY(vec4, card_lows, TRN_PLANT_VARIANTS) /* As trn_impostor_shape. */ \
    MANY(vec4, card_highs, TRN_PLANT_VARIANTS) \
    MANY(vec4, benders, TERRAIN_MAX_BENDERS) /* Offset and radius. */
/* clang-format on */

typedef struct trn_plant_uniforms {
    TRN_BLOCK_FIELDS(TRN_PLANT_UNIFORMS)
} trn_plant_uniforms;

enum {
    TRN_SLOT_PLANT_POOL = TRN_SLOT_DETAIL,
    TRN_SLOT_PLANT_PICTURE = TRN_SLOT_NEAR_CACHE
};

/* What shaders/plants/plant_model.vert gets of a plant, and then what it is sorted by. */
typedef struct trn_model_instance {
    float root[4], stance[4], share[2];
    int32_t batch; /* Its variant and level. */
    float distance;
} trn_model_instance;

/* What shaders/plants/blade.vert gets of a run of blades. */
typedef struct trn_blade_run {
    float corners[4], cell[2];
    uint32_t first_texel, first_blade, seed, segments;
} trn_blade_run;

/* What shaders/plants/impostor.vert gets of a page. */
typedef struct trn_impostor_page {
    float cell[4];
    uint32_t first_texel, count, level, unused;
} trn_impostor_page;

extern const trn_geometry_stages trn_model_stages, trn_impostor_stages, trn_blade_stages;

#endif
