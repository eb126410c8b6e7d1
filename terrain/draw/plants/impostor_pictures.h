/* Takes the pictures that stand in for a model from afar: eight round it, at each of four heights
 * from level to straight above. They are drawn in software, so they need no graphics context and
 * can be made on a worker. */
#ifndef TRN_DRAW_PLANTS_IMPOSTOR_PICTURES_H
#define TRN_DRAW_PLANTS_IMPOSTOR_PICTURES_H

#include <terrain/plant_model.h>

#include "draw/plants/cutout_picture.h"

enum {
    TRN_IMPOSTOR_WIDTH = 64, /* Texels of each picture, which is twice as high. */
    TRN_IMPOSTOR_COLUMNS = 8,
    TRN_IMPOSTOR_ROWS = 4
};

/* In metres from the root. */
typedef struct trn_impostor_shape {
    float radius, top;
    float lows[TRN_IMPOSTOR_ROWS], highs[TRN_IMPOSTOR_ROWS]; /* Up each row's pictures. */
    float leaf;      /* The share of what shows that is leaves. */
    float colour[3]; /* The mean of what shows, in linear light, with its openness. */
} trn_impostor_shape;

typedef struct trn_impostor {
    trn_impostor_shape shape;
    /* The square root of the colour; the normal's x and y in the picture's axes, and the openness.
     */
    trn_cutout colours, forms;
} trn_impostor;

/* Free both sets of texels, even on failure.
 */
bool trn_take_impostor(trn_impostor *impostor, const trn_host *host,
                       const terrain_plant_level *level, const trn_cutout *picture,
                       terrain_error *error);

#endif
