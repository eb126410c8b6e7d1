/* Decoding and scaling pictures. */
#ifndef TRN_MATERIAL_BITMAP_H
#define TRN_MATERIAL_BITMAP_H

#include "base/host.h"

enum {
    TRN_MAX_BITMAP_SIDE = 8192
};

typedef struct trn_bitmap {
    uint8_t *pixels; /* Top row first. Free them with trn_free. */
    int32_t width, height, channels;
} trn_bitmap;

/* Reads a PNG or a JPEG as grey (1 channel) or RGBA (4). A damaged file is refused.
 * TurboJPEG takes its working memory from the C library, not from the host. */
bool trn_bitmap_load(trn_bitmap *picture, const trn_host *host, const char *path, int32_t channels,
                     terrain_error *error);

/* Scales a tiling picture to side * side pixels with the same channels. With `srgb`, an RGBA
 * picture's colour is filtered as linear light; its alpha never is. */
bool trn_bitmap_scale(const trn_bitmap *picture, const trn_host *host, bool srgb, int32_t side,
                      uint8_t *pixels, terrain_error *error);

#endif
