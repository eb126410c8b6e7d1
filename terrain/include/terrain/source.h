/* Heights and pictures that a program supplies itself, to stream or to bake. */
#ifndef TERRAIN_SOURCE_H
#define TERRAIN_SOURCE_H

#include "settings.h"

/* The most samples along one side of a map. */
#define TERRAIN_MAX_SIDE 4194305

#ifdef __cplusplus
extern "C" {
#endif

/* The samples where the given columns and rows cross. Both lists ascend and lie inside the map. */
typedef struct terrain_lattice {
    const int32_t *columns;
    const int32_t *rows;
    int32_t column_count, row_count;
} terrain_lattice;

/* Fills `heights` row by row, in metres, with NaN for a void. A sample must have the same height
 * whenever it is asked for. Called from several threads at once; it may be slow, and may fail. */
typedef bool (*terrain_heights_fn)(void *user, const terrain_lattice *lattice, float *heights,
                                   terrain_error *error);

/* Where a map lies on the Earth. Sample (column, row) has the coordinates
 *   east  = transform[0] + column * transform[1] + row * transform[2]
 *   north = transform[3] + column * transform[4] + row * transform[5] */
typedef struct terrain_georeference {
    size_t size;
    const char *system; /* The coordinate system as WKT or "EPSG:n"; NULL or "" if unknown. */
    double transform[6];
} terrain_georeference;

typedef enum terrain_image_role {
    TERRAIN_IMAGE_COLOUR = 0,  /* Imagery in sRGB; alpha is its coverage. */
    TERRAIN_IMAGE_SPLAT_0 = 1, /* The weights of material layers 1 to 4. */
    TERRAIN_IMAGE_SPLAT_1 = 2, /* The weights of material layers 5 to 8. */
    TERRAIN_IMAGE_32_BITS = 0x7FFFFFFF
} terrain_image_role;

/* Fills `rgba` with `count` whole rows, 4 bytes a pixel. Rows are asked for in order, north first.
 */
typedef bool (*terrain_pixels_fn)(void *user, int32_t first_row, int32_t count, uint8_t *rgba,
                                  terrain_error *error);

/* A picture laid over the map, at a resolution of its own. */
typedef struct terrain_image {
    size_t size;
    terrain_image_role role;
    int32_t width, height;
    const uint8_t *rgba; /* Give either all pixels or `read`. */
    terrain_pixels_fn read;
    void *user;
    /* The centre of pixel (i, j) lies on column placement[0] + i * placement[1] + j * placement[2]
     * and row placement[3] + i * placement[4] + j * placement[5]. Default: the whole map. */
    double placement[6];
    /* Where `read` has anything but zeros, in pixels. Rows that are far from every area are not
     * asked for. Default: the whole picture. */
    const terrain_rect *areas;
    size_t area_count;
} terrain_image;

typedef struct terrain_source {
    size_t size;
    int32_t width, height;       /* Samples, from 1 to TERRAIN_MAX_SIDE. */
    double spacing_x, spacing_z; /* Metres from one sample to the next. Default: 1. */

    const float *heights;    /* Give either all heights (north row first, NaN for a void; copied) */
    terrain_heights_fn read; /* or a callback, whose `user` must outlive the world. */
    void *user;

    /* A streamed callback is never read whole, so it states what it can. */
    float min_height, max_height; /* Bounds on every height. Default: estimated. */
    float max_slope; /* A bound on rise over run, also across voids. Default: estimated. */

    const terrain_georeference *georeference; /* Optional; copied. */
    const terrain_image *const *images;       /* Optional, one a role; copied. */
    size_t image_count;

    /* Where a callback has data, such as one rectangle for each file of a mosaic; they may overlap.
     * Everything else is void, and a bake spends next to nothing on it. The callback may still be
     * asked for samples outside them, and gives NaN there. Default: the whole map. */
    const terrain_rect *areas;
    size_t area_count;
} terrain_source;

/* The built-in mountain world, made sample by sample through `source->read`. */
typedef struct terrain_generator terrain_generator;

/* Fills `source`, declared with TERRAIN_DECLARE, with a world of side * side samples. They are 8 m
 * apart; 16 m up to a side of 1024, and 32 m up to 512. Destroy the generator after the world. */
TERRAIN_API terrain_generator *terrain_generator_create(int32_t side, uint32_t seed,
                                                        const terrain_hooks *hooks,
                                                        terrain_source *source,
                                                        terrain_error *error);
TERRAIN_API void terrain_generator_destroy(terrain_generator *generator);

#ifdef __cplusplus
}
#endif
#endif
