/* The pictures that steer the kinds' density: those that the settings name, and the host's own. */
#ifndef TRN_SCATTER_DENSITY_PICTURES_H
#define TRN_SCATTER_DENSITY_PICTURES_H

#include "material/bitmap.h"
#include "settings/values.h"

typedef struct trn_density_pictures {
    trn_bitmap named[TERRAIN_MAX_PLANT_KINDS], given[TERRAIN_MAX_PLANT_KINDS];
} trn_density_pictures;

/* Starts `next` as a copy of `present`, and loads what `values` name but `earlier` did not. */
bool trn_load_density_pictures(trn_density_pictures *next, const trn_density_pictures *present,
                               const trn_host *host, const trn_values *values,
                               const trn_values *earlier, terrain_error *error);
bool trn_copy_density_picture(trn_bitmap *picture, const trn_host *host, const uint8_t *pixels,
                              int32_t width, int32_t height, terrain_error *error);
/* Frees the pictures that `kept` does not share. It may be NULL. */
void trn_free_density_pictures(const trn_density_pictures *pictures,
                               const trn_density_pictures *kept, const trn_host *host);

#endif
