/* The shape of each generated picture. All lengths and heights here are in texels. */
#ifndef TRN_MATERIAL_SHAPES_MATERIAL_SHAPES_H
#define TRN_MATERIAL_SHAPES_MATERIAL_SHAPES_H

#include "material/tiling_field.h"

typedef struct trn_canvas {
    /* What a shape must fill in. Its heights are afterwards stretched to the material's relief, so
     * they keep their proportions if they span about that much. */
    trn_tiling_field height;
    trn_tiling_field tone;   /* From about -1, dark, to 1, light. */
    trn_tiling_field tint;   /* From 0 to 1: the share of the material's second colour. */
    trn_tiling_field filler; /* From 0 to 1: the share of what lies between the pieces. */
    /* Free for any use. */
    trn_tiling_field broad, fine, spare, scratch;
    uint32_t random;
} trn_canvas;

static inline void trn_canvas_noise(trn_canvas *canvas, trn_tiling_field *field, int32_t coarsest,
                                    int32_t finest, float gain)
{
    trn_field_noise(field, &canvas->scratch, &canvas->random,
                    (trn_octaves){coarsest, finest, gain});
}

void trn_shape_rock(trn_canvas *canvas);
void trn_shape_scree(trn_canvas *canvas);
void trn_shape_soil(trn_canvas *canvas);
void trn_shape_grass(trn_canvas *canvas);
void trn_shape_snow(trn_canvas *canvas);
void trn_shape_gravel(trn_canvas *canvas);
void trn_shape_mud(trn_canvas *canvas);
/* These two fill in only the height and the tone. */
void trn_shape_crags(trn_canvas *canvas);
void trn_shape_hummocks(trn_canvas *canvas);

#endif
