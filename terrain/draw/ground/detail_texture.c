#include "draw/ground/detail_texture.h"

#include "draw/float_picture.h"

/* Four floats a texel: the value, and its slopes for each repeat of the picture. */
static void find_detail_slopes(const trn_detail *detail, float *texels)
{
    const int32_t side = detail->side;
    const int32_t mask = side - 1;
    const float *values = detail->values;
    for (int32_t j = 0; j < side; j++) {
        for (int32_t i = 0; i < side; i++, texels += 4) {
            const float along_x =
                values[j * side + ((i + 1) & mask)] - values[j * side + ((i - 1) & mask)];
            const float along_z =
                values[((j + 1) & mask) * side + i] - values[((j - 1) & mask) * side + i];
            texels[0] = values[j * side + i];
            texels[1] = along_x * (float)side / 2;
            texels[2] = along_z * (float)side / 2;
            texels[3] = 0;
        }
    }
}

bool trn_detail_texture_make(trn_detail_texture *made, terrain_device *device, const trn_host *host,
                             const trn_detail *detail, terrain_error *error)
{
    trn_float_picture slopes = {NULL, detail->side, detail->side, 4};
    terrain_texture texture = {.format = TERRAIN_TEXEL_RGBA16F};
    slopes.values = TRN_NEW(host, float, 4 * (size_t)detail->side * (size_t)detail->side, error);
    if (!slopes.values)
        return false;
    find_detail_slopes(detail, slopes.values);
    const bool uploaded =
        trn_float_picture_upload(&slopes, &texture, device, host, "the detail texture", error);
    trn_free(host, slopes.values);
    if (uploaded) {
        trn_texture_free(device, &made->texture);
        *made = (trn_detail_texture){texture, detail->revision};
    }
    return uploaded;
}
