/* After Castano, "Computing Alpha Mipmaps", 2010. */
#include "draw/plants/cutout_picture.h"

static size_t count_texels(const trn_cutout *level)
{
    return (size_t)level->width * (size_t)level->height;
}

bool trn_cutout_create(trn_cutout *picture, const trn_host *host, int32_t width, int32_t height,
                       terrain_error *error)
{
    *picture = (trn_cutout){NULL, width, height, 0};
    size_t count = 0;
    for (; (width | height) >> picture->levels; picture->levels++)
        count += (size_t)trn_most(width >> picture->levels, 1) *
                 (size_t)trn_most(height >> picture->levels, 1);
    picture->texels = TRN_NEW(host, uint8_t, 4 * count, error);
    return picture->texels != NULL;
}

trn_cutout trn_cutout_level(const trn_cutout *picture, int32_t level)
{
    trn_cutout found = {picture->texels, picture->width, picture->height, 1};
    for (int32_t i = 0; i < level; i++)
        found = (trn_cutout){found.texels + 4 * count_texels(&found), trn_most(found.width / 2, 1),
                             trn_most(found.height / 2, 1), 1};
    return found;
}

static void halve_by_alpha(const trn_cutout *fine, const trn_cutout *coarse)
{
    for (int32_t row = 0; row < coarse->height; row++) {
        for (int32_t column = 0; column < coarse->width; column++) {
            uint32_t sums[4] = {0};
            for (int32_t i = 0; i < 4; i++) {
                const uint8_t *from =
                    trn_cutout_texel(fine, trn_least(2 * column + i % 2, fine->width - 1),
                                     trn_least(2 * row + i / 2, fine->height - 1));
                for (int c = 0; c < 3; c++)
                    sums[c] += (uint32_t)from[c] * from[3];
                sums[3] += from[3];
            }
            uint8_t *to = trn_cutout_texel(coarse, column, row);
            for (int c = 0; c < 3 && sums[3]; c++)
                to[c] = (uint8_t)((sums[c] + sums[3] / 2) / sums[3]);
            to[3] = (uint8_t)((sums[3] + 3) / 4);
        }
    }
}

static void colour_clear_texels(const trn_cutout *fine, const trn_cutout *coarse)
{
    for (int32_t row = 0; row < fine->height; row++) {
        for (int32_t column = 0; column < fine->width; column++) {
            uint8_t *to = trn_cutout_texel(fine, column, row);
            if (to[3] == 0)
                memcpy(to,
                       trn_cutout_texel(coarse, trn_least(column / 2, coarse->width - 1),
                                        trn_least(row / 2, coarse->height - 1)),
                       3);
        }
    }
}

/* It only ever raises alpha: a solid shape must not wear away. */
static void keep_coverage(const trn_cutout *level, double coverage)
{
    const size_t count = count_texels(level);
    size_t histogram[256] = {0}, kept = 0;
    for (size_t i = 0; i < count; i++)
        histogram[level->texels[4 * i + 3]]++;
    int32_t cut = 256;
    while (cut > 1 && (cut > 128 || (double)kept < coverage * (double)count))
        kept += histogram[--cut];
    for (size_t i = 0; i < count; i++)
        level->texels[4 * i + 3] = (uint8_t)trn_least(level->texels[4 * i + 3] * 128 / cut, 255);
}

void trn_cutout_finish(const trn_cutout *picture)
{
    size_t kept = 0;
    for (size_t i = 0; i < count_texels(picture); i++)
        kept += picture->texels[4 * i + 3] >= 128;
    for (int32_t i = 1; i < picture->levels; i++) {
        const trn_cutout fine = trn_cutout_level(picture, i - 1);
        const trn_cutout coarse = trn_cutout_level(picture, i);
        halve_by_alpha(&fine, &coarse);
    }
    for (int32_t i = picture->levels - 1; i > 0; i--) {
        const trn_cutout fine = trn_cutout_level(picture, i - 1);
        const trn_cutout coarse = trn_cutout_level(picture, i);
        colour_clear_texels(&fine, &coarse);
        keep_coverage(&coarse, (double)kept / (double)count_texels(picture));
    }
}
