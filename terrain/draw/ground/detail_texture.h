/* The picture behind surface.detail_height, on the GPU: values and slopes, with mipmaps. */
#ifndef TRN_DRAW_GROUND_DETAIL_TEXTURE_H
#define TRN_DRAW_GROUND_DETAIL_TEXTURE_H

#include "draw/device_calls.h"
#include "world/for_renderers.h"

typedef struct trn_detail_texture {
    terrain_texture texture;
    uint64_t revision;
} trn_detail_texture;

/* It keeps the last texture if it fails. */
bool trn_detail_texture_make(trn_detail_texture *made, terrain_device *device, const trn_host *host,
                             const trn_detail *detail, terrain_error *error);

#endif
