/* Mip levels for pictures whose alpha cuts shapes out. */
#ifndef TRN_DRAW_PLANTS_CUTOUT_PICTURE_H
#define TRN_DRAW_PLANTS_CUTOUT_PICTURE_H

#include "base/host.h"
#include "base/numbers.h"

/* Four bytes a texel, and every mip level after the one before. */
typedef struct trn_cutout {
    uint8_t *texels;
    int32_t width, height, levels;
} trn_cutout;

/* It starts clear. Free its texels. */
bool trn_cutout_create(trn_cutout *picture, const trn_host *host, int32_t width, int32_t height,
                       terrain_error *error);
/* A picture of that level alone, which shares the texels. */
trn_cutout trn_cutout_level(const trn_cutout *picture, int32_t level);
/* Fills in the other levels from the first. Each keeps the share of texels that are not cut, and
 * clear texels take their neighbours' colour, so that leaves neither thin out nor get dark rims. */
void trn_cutout_finish(const trn_cutout *picture);

static inline uint8_t *trn_cutout_texel(const trn_cutout *level, int32_t column, int32_t row)
{
    return level->texels + 4 * ((size_t)row * (size_t)level->width + (size_t)column);
}

#endif
