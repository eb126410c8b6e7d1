#include "source_writers.h"

#include <tinyexr.h>
#include <zlib.h>

double pattern(int32_t column, int32_t row)
{
    return (column * 7 + row * 31 + column * row % 5) % 127;
}

double holed_pattern(int32_t column, int32_t row)
{
    return column >= 16 && column < 32 && row < 16 ? NAN : pattern(column, row);
}

double hills_at(double column, double row)
{
    return 900 + 250 * sin(column / 11 + 0.4) + 150 * cos(row / 7) +
           50 * sin((column + 2 * row) / 17);
}

double hills(int32_t column, int32_t row)
{
    return hills_at(column, row);
}

double holed_hills(int32_t column, int32_t row)
{
    return isnan(holed_pattern(column, row)) ? NAN : hills(column, row);
}

double hills_fraction(int32_t column, int32_t row)
{
    return (hills(column, row) - 300) / 1200;
}

void utm_to_degrees(int zone, double east, double north, double degrees[2])
{
    const double n = 1 / (2 * 298.257223563 - 1);
    const double radius = 0.9996 * 6378137 / (1 + n) * (1 + n * n / 4);
    const double beta[2] = {n / 2 - 2 * n * n / 3, n * n / 48};
    const double delta[2] = {2 * n - 2 * n * n / 3, 7 * n * n / 3};
    const double y = north / radius;
    const double x = (east - 5e5) / radius;
    double xi = y;
    double eta = x;
    for (int j = 1; j <= 2; j++) {
        xi -= beta[j - 1] * sin(2 * j * y) * cosh(2 * j * x);
        eta -= beta[j - 1] * cos(2 * j * y) * sinh(2 * j * x);
    }
    const double chi = asin(sin(xi) / cosh(eta));
    degrees[0] = 6 * zone - 183 + atan2(sinh(eta), cos(xi)) * 180 / M_PI;
    degrees[1] = (chi + delta[0] * sin(2 * chi) + delta[1] * sin(4 * chi)) * 180 / M_PI;
}

static double sample_of(const tiff_spec *spec, int32_t column, int32_t row, int32_t band)
{
    column += spec->first_column;
    row += spec->first_row;
    return spec->band_value ? spec->band_value(column, row, band)
                            : spec->value(column, row) * spec->gain + spec->bias + band;
}

/* Cuts off, as GDAL does. */
static uint64_t half_bits(double value)
{
    if (value == 0)
        return 0;
    const int exponent = ilogb(value);
    return (uint64_t)((value < 0) << 15 | (exponent + 15) << 10 |
                      ((int)ldexp(fabs(value), 10 - exponent) & 1023));
}

static void put_sample(const tiff_spec *spec, uint8_t *row, size_t index, double value)
{
    const float single = (float)value;
    const bool real = spec->format == SAMPLEFORMAT_IEEEFP;
    uint64_t bits = real ? 0 : (uint64_t)(int64_t)value;
    if (real && spec->bits == 16)
        bits = half_bits(value);
    else if (real)
        memcpy(&bits, spec->bits == 32 ? (const uint8_t *)&single : (const uint8_t *)&value,
               spec->bits / 8);
    if (spec->bits % 8 == 0) {
        memcpy(row + index * spec->bits / 8, &bits, spec->bits / 8);
        return;
    }
    for (size_t bit = 0, at = index * spec->bits; bit < spec->bits; bit++, at++)
        row[at / 8] |= (uint8_t)((bits >> (spec->bits - 1 - bit) & 1) << (7 - at % 8));
}

static void write_block(TIFF *tiff, const tiff_spec *spec, terrain_rect block, uint16_t plane)
{
    const int32_t bands = spec->planar ? 1 : spec->bands;
    const size_t row_bytes = ((size_t)block.width * (size_t)bands * spec->bits + 7) / 8;
    const tmsize_t size = (tmsize_t)row_bytes * block.height;
    uint8_t *bytes = calloc(1, (size_t)size);
    assert_non_null(bytes);
    for (int32_t row = 0; row < block.height; row++)
        for (int32_t i = 0; i < block.width * bands; i++) {
            double value =
                sample_of(spec, block.column + i / bands, block.row + row, plane + i % bands);
            if (spec->photometric == PHOTOMETRIC_MASK)
                value = !isnan(value);
            put_sample(spec, bytes + row_bytes * (size_t)row, (size_t)i,
                       isnan(value) ? spec->hole : value);
        }
    const uint32_t top = (uint32_t)block.row;
    assert_int_equal(
        size, spec->tile
                  ? TIFFWriteTile(tiff, bytes, (uint32_t)block.column, top, 0, plane)
                  : TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), bytes, size));
    free(bytes);
}

static void write_image(TIFF *tiff, const tiff_spec *spec)
{
    const int32_t across = spec->tile ? spec->tile : spec->width;
    const int32_t down = spec->tile ? spec->tile : spec->strip_rows;
    const int32_t fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, spec->width},
        {TIFFTAG_IMAGELENGTH, spec->height},
        {TIFFTAG_BITSPERSAMPLE, spec->bits},
        {TIFFTAG_SAMPLEFORMAT, spec->format},
        {TIFFTAG_SAMPLESPERPIXEL, spec->bands},
        {TIFFTAG_PLANARCONFIG, spec->planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
        {TIFFTAG_PHOTOMETRIC, spec->photometric},
        {TIFFTAG_COMPRESSION, spec->compression},
        {TIFFTAG_PREDICTOR, spec->predictor},
        {TIFFTAG_TILEWIDTH, spec->tile},
        {spec->tile ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, down}};
    for (size_t i = 0; i < COUNT(fields); i++)
        if (fields[i][1] != 0)
            assert_true(TIFFSetField(tiff, (uint32_t)fields[i][0], fields[i][1]));
    if (spec->alpha)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
    if (spec->photometric == PHOTOMETRIC_PALETTE) {
        uint16_t colours[3][256];
        for (int i = 0; i < 3 * 256; i++)
            colours[i / 256][i % 256] =
                (uint16_t)((spec->greys ? spec->greys[i % 256] : (i + i / 256) % 256) * 257);
        TIFFSetField(tiff, TIFFTAG_COLORMAP, colours[0], colours[1], colours[2]);
    }
    if (spec->photometric == PHOTOMETRIC_YCBCR)
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);

    const uint16_t planes = spec->planar ? spec->bands : 1;
    for (uint16_t plane = 0; plane < planes; plane++)
        for (int32_t row = 0; row < spec->height; row += down)
            for (int32_t column = 0; column < spec->width; column += across) {
                const int32_t rows =
                    spec->tile || row + down < spec->height ? down : spec->height - row;
                if (!spec->sparse || !isnan(sample_of(spec, column, row, 0)))
                    write_block(tiff, spec, (terrain_rect){column, row, across, rows}, plane);
            }
    assert_true(TIFFWriteDirectory(tiff));
}

static void declare(TIFF *tiff, uint32_t tag, TIFFDataType type)
{
    const TIFFFieldInfo field = {tag, -1, -1, type, FIELD_CUSTOM, 1, type != TIFF_ASCII, "Geo"};
    assert_int_equal(TIFFMergeFieldInfo(tiff, &field, 1), 0);
}

static void set_doubles(TIFF *tiff, uint32_t tag, int count, const double *values)
{
    declare(tiff, tag, TIFF_DOUBLE);
    assert_true(TIFFSetField(tiff, tag, count, values));
}

static void set_text(TIFF *tiff, uint32_t tag, const char *text)
{
    declare(tiff, tag, TIFF_ASCII);
    assert_true(!text || TIFFSetField(tiff, tag, text));
}

static void write_geography(TIFF *tiff, const tiff_spec *spec)
{
    const double *t = spec->transform;
    if (t && t[1] > 0 && t[2] == 0 && t[5] < 0) {
        set_doubles(tiff, 33550, 3, (const double[]){t[1], -t[5], 0});
        set_doubles(tiff, 33922, 6, (const double[]){0, 0, 0, t[0], t[3], 0});
    } else if (t) {
        set_doubles(tiff, 34264, 16,
                    (const double[]){t[1], t[2], 0, t[0], t[4], t[5], 0, t[3], [15] = 1});
    }
    uint16_t keys[16][4] = {{1, 1, 1, 0}};
    for (const uint16_t(*key)[2] = spec->keys; key && (*key)[0]; key++)
        memcpy(keys[++keys[0][3]], (const uint16_t[]){(*key)[0], 0, 1, (*key)[1]}, sizeof keys[0]);
    declare(tiff, 34735, TIFF_SHORT);
    assert_true(!spec->keys || TIFFSetField(tiff, 34735, 4 * (keys[0][3] + 1), keys));
    set_text(tiff, 42112, spec->metadata);
    set_text(tiff, 42113, spec->nodata);
}

#define DEFAULT(field, value) ((field) = (field) ? (field) : (value))

const char *write_tiff(import_fixture *f, const char *name, tiff_spec spec)
{
    DEFAULT(spec.width, WIDTH);
    DEFAULT(spec.height, HEIGHT);
    DEFAULT(spec.format, SAMPLEFORMAT_IEEEFP);
    DEFAULT(spec.bits, 32);
    DEFAULT(spec.bands, 1);
    DEFAULT(spec.photometric, PHOTOMETRIC_MINISBLACK);
    DEFAULT(spec.strip_rows, 5);
    DEFAULT(spec.value, pattern);
    spec.gain = spec.gain != 0 ? spec.gain : 1;

    const char *path = path_of(f, name);
    TIFF *tiff = TIFFOpen(path, spec.mode ? spec.mode : "w");
    assert_non_null(tiff);
    write_geography(tiff, &spec);
    write_image(tiff, &spec);
    if (spec.mask) {
        TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_MASK);
        write_image(tiff, &(tiff_spec){.width = spec.width,
                                       .height = spec.height,
                                       .bits = 1,
                                       .bands = 1,
                                       .photometric = PHOTOMETRIC_MASK,
                                       .compression = COMPRESSION_ADOBE_DEFLATE,
                                       .tile = 16,
                                       .value = spec.value});
    }
    TIFFClose(tiff);
    return path;
}

static uint8_t *put_big_endian(uint8_t *at, uint32_t value, int32_t bits)
{
    for (int32_t shift = bits - 8; shift >= 0; shift -= 8)
        *at++ = (uint8_t)(value >> shift);
    return at;
}

/* Wraps the `length` bytes that lie 8 bytes on. */
static uint8_t *close_chunk(uint8_t *at, const char type[4], uLong length)
{
    memcpy(put_big_endian(at, (uint32_t)length, 32), type, 4);
    return put_big_endian(at + 8 + length, (uint32_t)crc32(0, at + 4, (uInt)length + 4), 32);
}

const char *write_png_part(import_fixture *f, const char *name, terrain_rect part, int32_t bands,
                           int32_t bits, double (*value)(int32_t column, int32_t row, int32_t band))
{
    const uLong length = (uLong)part.height * (uLong)(part.width * bands * bits / 8 + 1);
    uLong packed = compressBound(length);
    uint8_t *rows = calloc(1, length + packed + 100);
    assert_non_null(rows);
    uint8_t *at = rows;
    for (int32_t row = 0; row < part.height; row++) {
        at++; /* No filter. */
        for (int32_t i = 0; i < part.width * bands; i++)
            at = put_big_endian(
                at, (uint32_t)value(part.column + i / bands, part.row + row, i % bands), bits);
    }
    uint8_t *png = memcpy(at, "\x89PNG\r\n\x1a\n", 9);
    put_big_endian(put_big_endian(png + 16, (uint32_t)part.width, 32), (uint32_t)part.height, 32);
    png[24] = (uint8_t)bits;
    png[25] = (const uint8_t[]){0, 4, 2, 6}[bands - 1];
    at = close_chunk(png + 8, "IHDR", 13);
    assert_int_equal(compress(at + 8, &packed, rows, length), Z_OK);
    at = close_chunk(close_chunk(at, "IDAT", packed), "IEND", 0);
    const char *path = scratch_write(&f->scratch, name, png, (size_t)(at - png));
    free(rows);
    return path;
}

const char *write_png(import_fixture *f, const char *name, int32_t bands, int32_t bits,
                      double (*value)(int32_t column, int32_t row, int32_t band))
{
    return write_png_part(f, name, (terrain_rect){0, 0, WIDTH, HEIGHT}, bands, bits, value);
}

const char *write_raw_channels(import_fixture *f, const char *name, const char *type,
                               int32_t channels, int32_t width, int32_t height,
                               double (*value)(int32_t column, int32_t row))
{
    const size_t size = (size_t)strtol(type + 1, NULL, 10) / 8;
    uint8_t *bytes = malloc((size_t)(width * height * channels) * size);
    assert_non_null(bytes);
    size_t used = 0;
    for (int32_t i = 0; i < width * height * channels; i++) {
        const double sample = value(i / channels % width, i / channels / width);
        const float single = (float)sample;
        uint32_t bits = channels % 2 == 0 && i % channels == channels - 1
                            ? UINT32_MAX
                            : (uint32_t)llround(sample);
        if (type[0] == 'f')
            memcpy(&bits, &single, sizeof bits);
        for (size_t byte = 0; byte < size; byte++)
            bytes[used++] = (uint8_t)(bits >> 8 * (strchr(type, 'b') ? size - 1 - byte : byte));
    }
    const char *path = scratch_write(&f->scratch, name, bytes, used);
    free(bytes);
    return path;
}

const char *write_exr(import_fixture *f, const char *name, const char *const *channels, bool half,
                      int compression)
{
    static float samples[2][WIDTH * HEIGHT];
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        samples[0][i] = (float)hills(i % WIDTH, i / WIDTH);
        samples[1][i] = 1;
    }
    EXRChannelInfo infos[4];
    unsigned char *planes[4];
    int types[2][4];
    int count = 0;
    memset(infos, 0, sizeof infos);
    for (; channels[count]; count++) {
        (void)snprintf(infos[count].name, sizeof infos[count].name, "%s", channels[count]);
        planes[count] = (unsigned char *)samples[strcmp(channels[count], "A") == 0];
        types[0][count] = TINYEXR_PIXELTYPE_FLOAT;
        types[1][count] = half ? TINYEXR_PIXELTYPE_HALF : TINYEXR_PIXELTYPE_FLOAT;
    }
    const EXRImage image = {
        .images = planes, .width = WIDTH, .height = HEIGHT, .num_channels = count};
    const EXRHeader header = {.channels = infos,
                              .num_channels = count,
                              .pixel_types = types[0],
                              .requested_pixel_types = types[1],
                              .compression_type = compression};
    const char *path = path_of(f, name);
    assert_int_equal(SaveEXRImageToFile(&image, &header, path, NULL), TINYEXR_SUCCESS);
    return path;
}
