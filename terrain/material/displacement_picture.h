/* A layer's displacement with its mip levels, as the queries read it. The GPU has the same bytes.
 */
#ifndef TRN_MATERIAL_DISPLACEMENT_PICTURE_H
#define TRN_MATERIAL_DISPLACEMENT_PICTURE_H

#include "base/host.h"

typedef struct trn_displacement_picture {
    uint8_t *levels[13]; /* All in the first one's block. It is NULL until the picture is made. */
    int32_t side;
    uint64_t revision; /* Of the layer's pictures when it was made. */
} trn_displacement_picture;

/* From the alpha of side * side pixels. */
bool trn_displacement_picture_make(trn_displacement_picture *picture, const trn_host *host,
                                   const uint8_t *rgba, int32_t side, terrain_error *error);

/* Makes the next mip level of a square picture; `to` may be `from`. The first `curved` channels are
 * sRGB, and are averaged nearly as light is. */
void trn_halve_pixels(uint8_t *to, const uint8_t *from, int32_t side, int32_t channels,
                      int32_t curved);

#endif
