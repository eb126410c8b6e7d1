#include "scatter/density_pictures.h"

bool trn_load_density_pictures(trn_density_pictures *next, const trn_density_pictures *present,
                               const trn_host *host, const trn_values *values,
                               const trn_values *earlier, terrain_error *error)
{
    *next = *present;
    for (int i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        const char *path = values->plant_kinds[i].density_picture;
        if (strcmp(path, earlier->plant_kinds[i].density_picture) == 0)
            continue;
        trn_bitmap loaded = {0};
        terrain_error why;
        if (path[0] && !trn_bitmap_load(&loaded, host, path, 1, &why))
            return TRN_FAIL(error, why.code, "plant%d.density_picture: %s", i + 1, why.message);
        next->named[i] = loaded;
    }
    return true;
}

bool trn_copy_density_picture(trn_bitmap *picture, const trn_host *host, const uint8_t *pixels,
                              int32_t width, int32_t height, terrain_error *error)
{
    if (width < 1 || height < 1 || width > TRN_MAX_BITMAP_SIDE || height > TRN_MAX_BITMAP_SIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The density picture is %d x %d; each side must be from 1 to %d.",
                        (int)width, (int)height, TRN_MAX_BITMAP_SIDE);
    const size_t bytes = (size_t)width * (size_t)height;
    *picture = (trn_bitmap){TRN_RESERVE(host, uint8_t, bytes, error), width, height, 1};
    if (picture->pixels)
        memcpy(picture->pixels, pixels, bytes);
    return picture->pixels != NULL;
}

void trn_free_density_pictures(const trn_density_pictures *pictures,
                               const trn_density_pictures *kept, const trn_host *host)
{
    for (int i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        if (!kept || kept->named[i].pixels != pictures->named[i].pixels)
            trn_free(host, pictures->named[i].pixels);
        if (!kept || kept->given[i].pixels != pictures->given[i].pixels)
            trn_free(host, pictures->given[i].pixels);
    }
}
