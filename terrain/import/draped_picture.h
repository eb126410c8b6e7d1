/* Lays the pictures that import.imagery, splat_0 or splat_1 names over a map, as rows of bytes. */
#ifndef TRN_IMPORT_DRAPED_PICTURE_H
#define TRN_IMPORT_DRAPED_PICTURE_H

#include "import/mosaic_reader.h"
#include "import/source_list.h"

/* Must stay in place while it is open. */
typedef struct trn_draped_picture {
    terrain_image image;
    trn_mosaic mosaic;
    trn_mosaic_reader *reader;
    terrain_rect *areas;
    float gains[4]; /* What each channel is multiplied by. */

    /* Rows are read a block's height at a time, however few are asked for. */
    uint8_t *band;
    int32_t band_rows, band_first, band_end;
    float *chunk; /* The band passes through this, a part at a time. */
    int32_t chunk_width, chunk_rows;
} trn_draped_picture;

/* Start with it zeroed, and close it even if this fails. */
bool trn_drape_open(trn_importer *importer, trn_source_list *list, terrain_image_role role,
                    const trn_mosaic *map, trn_draped_picture *picture, terrain_error *error);
void trn_drape_close(const terrain_hooks *hooks, trn_draped_picture *picture);

#endif
