#include "material/displacement_picture.h"

#include <math.h>

void trn_halve_pixels(uint8_t *to, const uint8_t *from, int32_t side, int32_t channels,
                      int32_t curved)
{
    const size_t pixel = (size_t)channels, row = (size_t)side * pixel, half = (size_t)side / 2;
    for (size_t y = 0; y < half; y++)
        for (size_t x = 0; x < half; x++)
            for (int32_t channel = 0; channel < channels; channel++) {
                const uint8_t *first = from + 2 * (y * row + x * pixel) + channel;
                const int a = first[0], b = first[pixel], c = first[row], d = first[row + pixel];
                *to++ =
                    (uint8_t)(channel < curved
                                  ? (int)(sqrtf((float)(a * a + b * b + c * c + d * d)) / 2 + 0.5f)
                                  /* Halves round up and down in turn, or the mean would creep. */
                                  : (a + b + c + d + 1 + (int)((x + y) & 1)) / 4);
            }
}

bool trn_displacement_picture_make(trn_displacement_picture *picture, const trn_host *host,
                                   const uint8_t *rgba, int32_t side, terrain_error *error)
{
    const size_t texels = (size_t)side * (size_t)side;
    *picture = (trn_displacement_picture){.side = side};
    uint8_t *level = picture->levels[0] = TRN_RESERVE(host, uint8_t, texels + texels / 3, error);
    if (!level)
        return false;
    for (size_t i = 0; i < texels; i++)
        level[i] = rgba[4 * i + 3];
    for (int number = 1; side > 1; number++, side /= 2) {
        picture->levels[number] = level + (size_t)side * (size_t)side;
        trn_halve_pixels(picture->levels[number], level, side, 1, 0);
        level = picture->levels[number];
    }
    return true;
}
