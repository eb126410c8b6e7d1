/* A tiling picture of floats, and its mip levels. */
#ifndef TRN_DRAW_FLOAT_PICTURE_H
#define TRN_DRAW_FLOAT_PICTURE_H

#include "draw/device_calls.h"

typedef struct trn_float_picture {
    float *values;
    int32_t columns, rows, channels;
} trn_float_picture;

size_t trn_float_picture_values(const trn_float_picture *picture);
/* Neither coordinate is more than one texel outside the picture. */
float trn_float_picture_at(const trn_float_picture *picture, int32_t column, int32_t row,
                           int32_t channel);
/* Makes the next mip level, in place. */
void trn_float_picture_halve(trn_float_picture *picture);

/* Makes a texture with mip levels, in the half-float format that `texture` has. It uses up the
 * picture's values. */
bool trn_float_picture_upload(trn_float_picture *picture, terrain_texture *texture,
                              terrain_device *device, const trn_host *host, const char *what,
                              terrain_error *error);

#endif
