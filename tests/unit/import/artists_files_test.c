/* Height maps as terrain generators and image editors save them. */
#include <tinyexr.h>

#include "source_writers.h"

static double code_16(int32_t column, int32_t row, int32_t band)
{
    (void)band;
    return round(hills_fraction(column, row) * 65535);
}

static double word(int32_t column, int32_t row)
{
    return code_16(column, row, 0);
}

static double byte(int32_t column, int32_t row)
{
    return round(hills_fraction(column, row) * 255);
}

static double dithered(int32_t column, int32_t row, int32_t band)
{
    return byte(column, row) + (column + row + band) % 3 - 1;
}

static double scrambled_index(int32_t column, int32_t row)
{
    return fmod(byte(column, row) * 77, 256);
}

static void grey_may_be_saved_in_colour(void **state)
{
    import_fixture *f = *state;
    uint8_t greys[256];
    for (int i = 0; i < 256; i++)
        greys[i * 77 % 256] = (uint8_t)i;
    set(f, "height_range", HILLS_RANGE);
    write_png(f, "a.png", 3, 8, dithered);
    TIFF_FILE(f, "a.tif", .format = SAMPLEFORMAT_UINT, .bits = 8, .bands = 3,
              .photometric = PHOTOMETRIC_RGB, .band_value = dithered);
    TIFF_FILE(f, "palette.tif", .format = SAMPLEFORMAT_UINT, .bits = 8,
              .photometric = PHOTOMETRIC_PALETTE, .greys = greys, .value = scrambled_index);
    run_command(f, "gdal_translate -q palette.tif palette.png && gdal_translate -q palette.tif "
                   "palette.bmp && gdal_translate -q a.png a.bmp");
    for (const char *const *name =
             LIST("a.png", "a.tif", "a.bmp", "palette.tif", "palette.png", "palette.bmp");
         *name; name++) {
        open_map(f, path_of(f, *name));
        assert_map(f, WIDTH, HEIGHT, hills, 2.4);
    }
    open_map(f, TIFF_FILE(f, "a.tif", .format = SAMPLEFORMAT_UINT, .bits = 16, .bands = 3,
                          .photometric = PHOTOMETRIC_RGB, .band_value = code_16));
    assert_map(f, WIDTH, HEIGHT, hills, 0.02);
    /* Its first channel is cyan, of which a grey has none. */
    assert_refused(f,
                   LIST(TIFF_FILE(f, "inks.tif", .format = SAMPLEFORMAT_UINT, .bits = 16,
                                  .bands = 4, .photometric = PHOTOMETRIC_SEPARATED)),
                   TERRAIN_ERROR_FORMAT, LIST("CMYK"));
}

static double long_word(int32_t column, int32_t row)
{
    return hills_fraction(column, row) * 4294967295.0;
}

static void raw_files_of_each_width_and_with_channels(void **state)
{
    import_fixture *f = *state;
    set(f, "height_range", HILLS_RANGE);
    open_map(f, write_raw(f, "a.r8", "u8", 40, 40, byte));
    assert_map(f, 40, 40, hills, 2.4);
    for (int32_t channels = 2; channels <= 4; channels++) {
        open_map(f, write_raw_channels(f, "a.raw", "u8", channels, 40, 40, byte));
        assert_map(f, 40, 40, hills, 2.4);
        open_map(f, write_raw_channels(f, "a.raw", "u16le", channels, 40, 40, word));
        assert_map(f, 40, 40, hills, 0.02);
    }
    for (const char *const *type = LIST("u32le", "u32be"); *type; type++) {
        set(f, "raw_type", *type);
        open_map(f, write_raw(f, "a.raw", *type, 40, 40, long_word));
        assert_map(f, 40, 40, hills, 0.001);
    }
}

static void open_exr(void **state)
{
    import_fixture *f = *state;
    const char *const *const channels[] = {LIST("Y"),
                                           LIST("R"),
                                           LIST("A", "Y"),
                                           LIST("B", "G", "R"),
                                           LIST("A", "B", "G", "R"),
                                           LIST("terrain.elev")};
    for (size_t i = 0; i < COUNT(channels); i++) {
        open_map(f, write_exr(f, "a.exr", channels[i], i == 2, (int)(i % 5)));
        assert_map(f, WIDTH, HEIGHT, hills, i == 2 ? 1 : 0.001);
    }
    assert_refused(f, LIST(write_exr(f, "a.exr", LIST("U", "W"), false, 0)), TERRAIN_ERROR_FORMAT,
                   LIST("channels"));

    /* Rows stored from the bottom up still lie where their numbers say. */
    size_t length = 0;
    uint8_t *bytes = scratch_read(
        write_exr(f, "a.exr", LIST("Y"), false, TINYEXR_COMPRESSIONTYPE_NONE), &length);
    uint8_t *order = memmem(bytes, length, "lineOrder\0lineOrder", 20);
    assert_non_null(order);
    order[24] = 1;
    open_map(f, scratch_write(&f->scratch, "a.exr", bytes, length));
    assert_map(f, WIDTH, HEIGHT, hills, 0.001);
    free(bytes);
}

static void put_attribute(FILE *file, const char *name, const char *type, const void *value,
                          int32_t size)
{
    (void)fprintf(file, "%s%c%s%c", name, 0, type, 0);
    (void)fwrite(&size, 4, 1, file);
    (void)fwrite(value, (size_t)size, 1, file);
}

/* Written by hand, uncompressed, in 3 x 2 tiles of 16, with a window that does not start at 0. */
static void tiled_exr(void **state)
{
    import_fixture *f = *state;
    static const int32_t WINDOW[4] = {5, 7, 5 + WIDTH - 1, 7 + HEIGHT - 1};
    FILE *file = fopen(path_of(f, "a.exr"), "wb");
    assert_non_null(file);
    (void)fwrite("v/1\1\2\2\0", 8, 1, file);
    put_attribute(file, "channels", "chlist", "Y\0\2\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0", 19);
    put_attribute(file, "compression", "compression", "", 1);
    put_attribute(file, "dataWindow", "box2i", WINDOW, 16);
    put_attribute(file, "displayWindow", "box2i", WINDOW, 16);
    put_attribute(file, "lineOrder", "lineOrder", "", 1);
    put_attribute(file, "pixelAspectRatio", "float", &(float){1}, 4);
    put_attribute(file, "screenWindowCenter", "v2f", (const float[]){0, 0}, 8);
    put_attribute(file, "screenWindowWidth", "float", &(float){1}, 4);
    put_attribute(file, "tiles", "tiledesc", (const int32_t[]){16, 16, 0}, 9);
    (void)fputc(0, file);
    int64_t offset = ftell(file) + 6 * 8;
    for (int32_t i = 0; i < 12; i++) {
        const int32_t x = i % 3;
        const int32_t y = i / 3 % 2;
        const int32_t width = x == 2 ? WIDTH - 32 : 16;
        const int32_t count = width * (y == 1 ? HEIGHT - 16 : 16);
        if (i < 6)
            (void)fwrite(&offset, 8, 1, file);
        else
            (void)fwrite((const int32_t[]){x, y, 0, 0, 4 * count}, 4, 5, file);
        offset += 20 + 4 * count;
        for (int32_t at = 0; i >= 6 && at < count; at++)
            (void)fwrite(&(float){(float)hills(16 * x + at % width, 16 * y + at / width)}, 4, 1,
                         file);
    }
    assert_int_equal(fclose(file), 0);
    open_map(f, path_of(f, "a.exr"));
    assert_map(f, WIDTH, HEIGHT, hills, 0.001);
}

typedef struct tile_naming {
    const char *format; /* Takes two numbers. */
    int first;          /* The lowest of them. */
    bool row_first, from_south, shared;
} tile_naming;

/* Three by two tiles of 20, of which the last column is narrower. */
static void write_tiles(import_fixture *f, tile_naming naming)
{
    const int32_t step = 20 - naming.shared;
    run_command(f, "rm -f *.png");
    for (int i = 0; i < 6; i++) {
        const int x = i % 3 + naming.first;
        const int y = (naming.from_south ? 1 - i / 3 : i / 3) + naming.first;
        char name[64];
        (void)snprintf(name, sizeof name, naming.format, naming.row_first ? y : x,
                       naming.row_first ? x : y);
        write_png_part(f, name,
                       (terrain_rect){i % 3 * step, i / 3 * step, i % 3 == 2 ? 11 : 20, 20}, 1, 16,
                       code_16);
    }
}

static void tiles_are_placed_by_their_names(void **state)
{
    import_fixture *f = *state;
    static const tile_naming NAMINGS[] = {
        {.format = "h_x%d_y%d.png"},
        {.format = "Island v2_X%02d_Y%02d.png", .first = 9, .shared = true},
        {.format = "h_y%d_x%d.png", .row_first = true, .from_south = true},
        {.format = "x%dy%d_height16.png", .first = -1, .from_south = true, .shared = true},
        {.format = "h-row-%d-col-%d.png", .row_first = true, .first = 1},
        {.format = "tile_%d_%d.png"},
        {.format = "12-%d-%d.png", .row_first = true, .first = 650},
        {.format = "h.10%d%d.png", .row_first = true, .first = 1, .from_south = true}};
    set(f, "height_range", HILLS_RANGE);
    for (size_t i = 0; i < COUNT(NAMINGS); i++) {
        write_tiles(f, NAMINGS[i]);
        open_map(f, f->scratch.folder);
        assert_map(f, 51 - 2 * NAMINGS[i].shared, 40 - NAMINGS[i].shared, hills, 0.02);
    }
}

static void versions_of_one_map_are_no_tiles(void **state)
{
    import_fixture *f = *state;
    assert_refused(
        f,
        LIST(write_png(f, "map_1.png", 1, 16, code_16), write_png(f, "map_2.png", 1, 16, code_16)),
        TERRAIN_ERROR_FORMAT, LIST("do not meet", "map_x0_y0.png"));
    assert_refused(f,
                   LIST(write_png(f, "height_x0_y0.png", 1, 16, code_16),
                        write_png(f, "flow_x1_y0.png", 1, 16, code_16)),
                   TERRAIN_ERROR_FORMAT, LIST("height_x0_y0.png", "flow_x1_y0.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {IMPORT_TEST(grey_may_be_saved_in_colour),
                                       IMPORT_TEST(raw_files_of_each_width_and_with_channels),
                                       IMPORT_TEST(open_exr),
                                       IMPORT_TEST(tiled_exr),
                                       IMPORT_TEST(tiles_are_placed_by_their_names),
                                       IMPORT_TEST(versions_of_one_map_are_no_tiles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
