/* The tiling pictures that displace the ground between samples. */
#ifndef TRN_STREAM_DETAIL_PICTURE_H
#define TRN_STREAM_DETAIL_PICTURE_H

#include "base/host.h"

typedef struct trn_detail_picture {
    float *values; /* Less their mean. NULL if there is no picture. */
    int32_t side;
    float low, high;
    float steepest; /* The greatest difference between neighbouring texels. */
} trn_detail_picture;

/* Checks and copies a game's picture. */
bool trn_detail_picture_copy(trn_detail_picture *picture, const trn_host *host,
                             const float *heights, int32_t side, terrain_error *error);
/* The built-in noise. */
bool trn_detail_picture_make_rock(trn_detail_picture *picture, const trn_host *host,
                                  terrain_error *error);

#endif
