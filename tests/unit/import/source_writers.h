/* Small source files, written without any of the importer's code. */
#ifndef TESTS_UNIT_IMPORT_SOURCE_WRITERS_H
#define TESTS_UNIT_IMPORT_SOURCE_WRITERS_H

#include <tiffio.h>

#include "import_fixture.h"

enum {
    WIDTH = 37,
    HEIGHT = 23
};

/* Whole numbers from 0 to 126 that no flip, turn or shift leaves the same. */
double pattern(int32_t column, int32_t row);
/* The same, but NaN in the square of 16 that starts at (16, 0). */
double holed_pattern(int32_t column, int32_t row);

/* Smooth ground from about 450 to 1350 m, with no symmetry. */
double hills_at(double column, double row);
double hills(int32_t column, int32_t row);
/* With the same hole as holed_pattern. */
double holed_hills(int32_t column, int32_t row);
/* The hills from 0 to 1, for HILLS_RANGE. */
double hills_fraction(int32_t column, int32_t row);
#define HILLS_RANGE "300,1500"

/* Degrees east and north of a UTM point north of the equator, by Krueger's series. */
void utm_to_degrees(int zone, double east, double north, double degrees[2]);

/* Each GeoTIFF key as {key, value}, in ascending order. */
#define KEYS(...) ((const uint16_t[][2]){__VA_ARGS__, {0, 0}})
#define PROJECTED(code) KEYS({1024, 1}, {3072, code})
#define DEGREES KEYS({1024, 2}, {2048, 4326})
#define UTM .transform = GRID(5e5, 4e6, 30), .keys = PROJECTED(32612)
/* A north-up transform, from the outer corner of the first cell. */
#define GRID(east, north, cell) ((const double[]){east, cell, 0, north, 0, -(cell)})

/* Zero gives the default: WIDTH x HEIGHT of the pattern, as float32 in uncompressed strips. */
typedef struct tiff_spec {
    int32_t width, height;
    uint16_t format, bits, bands, compression, predictor, photometric;
    bool planar, alpha;
    bool sparse; /* Leave out the tiles that start with NaN. */
    bool mask;   /* Add a mask that hides the NaNs. */
    int32_t tile, strip_rows;
    const char *mode;
    const uint8_t *greys; /* The 256 shades of a palette, which is otherwise in colour. */

    /* Band b holds value(column + first_column, row + first_row) * (gain or 1) + bias + b. */
    double (*value)(int32_t column, int32_t row);
    double (*band_value)(int32_t column, int32_t row, int32_t band); /* Instead of all that. */
    int32_t first_column, first_row;
    double gain, bias;
    double hole; /* Stands in for NaN. */

    const double *transform;
    const uint16_t (*keys)[2];
    const char *nodata, *metadata;
} tiff_spec;

const char *write_tiff(import_fixture *f, const char *name, tiff_spec spec);
#define TIFF_FILE(f, name, ...) write_tiff(f, name, (tiff_spec){__VA_ARGS__})

/* WIDTH x HEIGHT, of 8 or 16 bits. */
const char *write_png(import_fixture *f, const char *name, int32_t bands, int32_t bits,
                      double (*value)(int32_t column, int32_t row, int32_t band));
/* Of any size. Pixel (0, 0) holds value(part.column, part.row, band). */
const char *write_png_part(import_fixture *f, const char *name, terrain_rect part, int32_t bands,
                           int32_t bits,
                           double (*value)(int32_t column, int32_t row, int32_t band));

/* `type` is as import.raw_type has it. Each sample is repeated in `channels`, but the last of 2 or
 * 4 is an opaque alpha. */
const char *write_raw_channels(import_fixture *f, const char *name, const char *type,
                               int32_t channels, int32_t width, int32_t height,
                               double (*value)(int32_t column, int32_t row));
#define write_raw(f, name, type, ...) write_raw_channels(f, name, type, 1, __VA_ARGS__)

/* WIDTH x HEIGHT of the hills in each channel, but 1 in "A". `channels` is in alphabetical order.
 */
const char *write_exr(import_fixture *f, const char *name, const char *const *channels, bool half,
                      int compression);

#endif
