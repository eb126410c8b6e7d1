/* The opaque pictures of generated models: bark and stone. */
#ifndef TRN_DRAW_PLANTS_BOTANY_SURFACE_PICTURES_H
#define TRN_DRAW_PLANTS_BOTANY_SURFACE_PICTURES_H

#include "draw/plants/botany/plant_atlas.h"

/* Working memory, which need not be cleared. */
typedef struct trn_surface_fields {
    trn_tiling_field broad, fine, scratch;
} trn_surface_fields;

/* Fills the atlas's strip of bark. */
void trn_paint_bark(uint8_t *atlas, const trn_bark_habit *bark, uint32_t seed,
                    trn_surface_fields *fields);
/* Fills a tiling picture, TRN_FIELD_SIDE texels square, with the climate's stone. */
void trn_paint_stone(uint8_t *picture, trn_climate climate, uint32_t seed,
                     trn_surface_fields *fields);

#endif
