#include "draw/float_picture.h"

#include "draw/half_floats.h"

size_t trn_float_picture_values(const trn_float_picture *picture)
{
    return (size_t)picture->columns * (size_t)picture->rows * (size_t)picture->channels;
}

float trn_float_picture_at(const trn_float_picture *picture, int32_t column, int32_t row,
                           int32_t channel)
{
    column = (column + picture->columns) % picture->columns;
    row = (row + picture->rows) % picture->rows;
    return picture->values[(row * picture->columns + column) * picture->channels + channel];
}

/* How much of texel `at` of the half-sized picture the texel `2 * at + tap` covers. With an odd
 * side, three texels share it. */
static float coverage(int32_t side, int32_t at, int32_t tap)
{
    const int32_t half = side / 2;
    if (side == 1)
        return tap == 0 ? 1.0F : 0.0F;
    if (side % 2 == 0)
        return tap < 2 ? 0.5F : 0.0F;
    return (float)(tap == 0 ? half - at : tap == 1 ? half : at + 1) / (float)side;
}

void trn_float_picture_halve(trn_float_picture *picture)
{
    const trn_float_picture whole = *picture;
    picture->columns = whole.columns > 1 ? whole.columns / 2 : 1;
    picture->rows = whole.rows > 1 ? whole.rows / 2 : 1;
    for (int32_t i = 0; i < (int32_t)trn_float_picture_values(picture); i++) {
        const int32_t column = i / whole.channels % picture->columns;
        const int32_t row = i / whole.channels / picture->columns;
        float sum = 0;
        for (int32_t tap = 0; tap < 9; tap++) {
            const float share =
                coverage(whole.columns, column, tap % 3) * coverage(whole.rows, row, tap / 3);
            if (share > 0)
                sum += share * trn_float_picture_at(&whole, 2 * column + tap % 3, 2 * row + tap / 3,
                                                    i % whole.channels);
        }
        picture->values[i] = sum;
    }
}

/* Mip levels are made here, as OpenGL ES 3.0 cannot make them of half floats. */
bool trn_float_picture_upload(trn_float_picture *picture, terrain_texture *texture,
                              terrain_device *device, const trn_host *host, const char *what,
                              terrain_error *error)
{
    *texture =
        (terrain_texture){texture->format, picture->columns, picture->rows, .mipmapped = true};
    uint16_t *halves = TRN_RESERVE(host, uint16_t, trn_float_picture_values(picture), error);
    const bool made = halves && device->call->make_texture(device, texture, what, error);
    for (int32_t level = 0; made && (texture->width | texture->height) >> level; level++) {
        trn_to_halves(picture->values, halves, trn_float_picture_values(picture));
        trn_texture_fill(device, texture, level, 0, halves);
        trn_float_picture_halve(picture);
    }
    trn_free(host, halves);
    return made;
}
