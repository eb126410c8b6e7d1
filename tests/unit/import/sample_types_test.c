/* Every way in which a TIFF can store the same numbers. */
#include "source_writers.h"

static double gain = 1, bias = 0;

static double scaled_pattern(int32_t column, int32_t row)
{
    return pattern(column, row) * gain + bias;
}

static void assert_scaled(const import_fixture *f, double with_gain, double with_bias,
                          double tolerance)
{
    gain = with_gain;
    bias = with_bias;
    assert_map(f, WIDTH, HEIGHT, scaled_pattern, tolerance);
}

static void every_type_in_both_byte_orders(void **state)
{
    static const tiff_spec TYPES[] = {
        {.format = SAMPLEFORMAT_UINT, .bits = 7, .gain = 1},
        {.format = SAMPLEFORMAT_UINT, .bits = 8, .gain = 2},
        {.format = SAMPLEFORMAT_UINT, .bits = 12, .gain = 32},
        {.format = SAMPLEFORMAT_UINT, .bits = 16, .gain = 519, .bias = 141},
        {.format = SAMPLEFORMAT_UINT, .bits = 32, .gain = 1001},
        {.format = SAMPLEFORMAT_UINT, .bits = 64, .gain = 1001},
        {.format = SAMPLEFORMAT_INT, .bits = 8, .gain = 2, .bias = -128},
        {.format = SAMPLEFORMAT_INT, .bits = 16, .gain = 301, .bias = -20000},
        {.format = SAMPLEFORMAT_INT, .bits = 32, .gain = 1001, .bias = -70000},
        {.format = SAMPLEFORMAT_INT, .bits = 64, .gain = 1001, .bias = -70000},
        {.format = SAMPLEFORMAT_IEEEFP, .bits = 16, .gain = 0.25, .bias = -10},
        {.format = SAMPLEFORMAT_IEEEFP, .bits = 32, .gain = 1.37, .bias = -10},
        {.format = SAMPLEFORMAT_IEEEFP, .bits = 64, .gain = 1.37, .bias = -10}};
    for (size_t i = 0; i < 2 * COUNT(TYPES); i++) {
        tiff_spec spec = TYPES[i / 2];
        spec.mode = i % 2 ? "wb" : "wl";
        open_map(*state, write_tiff(*state, "type.tif", spec));
        assert_scaled(*state, spec.gain, spec.bias, spec.format == SAMPLEFORMAT_IEEEFP ? 0.001 : 0);
    }
}

static void every_codec_in_strips_and_tiles(void **state)
{
    static const tiff_spec CODECS[] = {
        {.compression = COMPRESSION_NONE, .mode = "w8b"},
        {.compression = COMPRESSION_PACKBITS},
        {.compression = COMPRESSION_LZW, .predictor = 2, .mode = "wb"},
        {.compression = COMPRESSION_ADOBE_DEFLATE, .predictor = 3, .mode = "w8"},
        {.compression = COMPRESSION_ZSTD, .predictor = 3, .bits = 64},
        {.compression = COMPRESSION_LZMA},
        {.compression = COMPRESSION_LERC}};
    for (size_t i = 0; i < 2 * COUNT(CODECS); i++) {
        tiff_spec spec = CODECS[i / 2];
        spec.tile = i % 2 ? 16 : 0;
        if (!TIFFIsCODECConfigured(spec.compression))
            continue;
        open_map(*state, write_tiff(*state, "codec.TIFF", spec));
        assert_map(*state, WIDTH, HEIGHT, pattern, 0);
    }
}

static void deflate_with_every_predictor_type_and_byte_order(void **state)
{
    set(*state, "band", "2");
    for (int i = 0; i < 3 * 4 * 2 * 2; i++) {
        const tiff_spec spec = {.compression = COMPRESSION_ADOBE_DEFLATE,
                                .predictor = (uint16_t)(1 + i % 3),
                                .format = i % 3 == 2 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_INT,
                                .bits = (uint16_t)(8 << i / 3 % 4),
                                .mode = i / 12 % 2 ? "wb" : "wl",
                                .bands = 2,
                                .planar = i / 24,
                                .tile = i % 2 * 16,
                                .bias = -60};
        /* There are no floats of 8 bits, and libtiff 4.5 spoils big-endian ones that it predicts.
         */
        if (spec.predictor == 3 && (spec.bits == 8 || i / 12 % 2))
            continue;
        open_map(*state, write_tiff(*state, "a.tif", spec));
        assert_scaled(*state, 1, -59, 0);
    }
}

static void any_size(void **state)
{
    static const int32_t SIZES[][2] = {{1, 1}, {2, 2}, {1, 5000}, {5000, 1}, {1100, 300}};
    for (size_t i = 0; i < COUNT(SIZES); i++) {
        open_map(*state, TIFF_FILE(*state, "size.tif", .width = SIZES[i][0], .height = SIZES[i][1],
                                   .strip_rows = 299));
        assert_map(*state, SIZES[i][0], SIZES[i][1], pattern, 0);
    }
}

static double upside_down(int32_t column, int32_t row)
{
    return pattern(column, 999 - row);
}

static void a_huge_strip_is_never_held_whole(void **state)
{
    import_fixture *f = *state;
    tiff_spec spec = {
        .width = 1100, .height = 1000, .bits = 64, .tile = 256, .compression = COMPRESSION_ZSTD};
    open_map(f, write_tiff(f, "tiles.tif", spec));
    const uint64_t peak_for_tiles = f->faults.peak_bytes;
    spec.tile = 0;
    spec.strip_rows = 1000;
    open_map(f, write_tiff(f, "strip.tif", spec));
    assert_map(f, 1100, 1000, pattern, 0);
    assert_true(f->faults.peak_bytes < peak_for_tiles + (4 << 20));

    spec.transform = (const double[]){0, 1, 0, 0, 0, 1};
    spec.strip_rows = 990;
    open_map(f, write_tiff(f, "backwards.tif", spec));
    assert_map(f, 1100, 1000, upside_down, 0);
}

static void the_first_band_unless_another_is_chosen(void **state)
{
    for (int planar = 0; planar < 2; planar++) {
        const char *path = TIFF_FILE(*state, "bands.tif", .bands = 5, .planar = planar, .tile = 16);
        set(*state, "band", "auto");
        open_map(*state, path);
        assert_scaled(*state, 1, 0, 0);
        set(*state, "band", "5");
        open_map(*state, path);
        assert_scaled(*state, 1, 4, 0);
        set(*state, "band", "6");
        assert_refused(*state, LIST(path), TERRAIN_ERROR_SETTING, LIST("import.band", "only 5"));
    }
}

static double tinted(int32_t column, int32_t row, int32_t band)
{
    return pattern(column, row) + 10 * band;
}

static void a_colour_image_needs_a_setting(void **state)
{
    const char *path = TIFF_FILE(*state, "rgb.tif", .format = SAMPLEFORMAT_UINT, .bits = 8,
                                 .bands = 3, .photometric = PHOTOMETRIC_RGB, .band_value = tinted);
    assert_refused(*state, LIST(path), TERRAIN_ERROR_FORMAT,
                   LIST("colour image", "import.encoding", "import.band"));
    set(*state, "band", "2");
    open_map(*state, path);
    assert_scaled(*state, 1, 10, 0);
    set(*state, "encoding", "terrarium");
    set(*state, "height_unit", "metres");
    open_map(*state, path);
    assert_scaled(*state, 257 + 1.0 / 256, 10 + 20.0 / 256 - 32768, 0.004);
}

static void scale_and_offset_are_those_of_the_band(void **state)
{
    const char *path = TIFF_FILE(
        *state, "scaled.tif", .format = SAMPLEFORMAT_UINT, .bits = 16, .bands = 2,
        .metadata = "<GDALMetadata><Item name=\"SCALE\">7</Item>"
                    "<Item name=\"SCALE\" sample=\"1\" role=\"scale\">2</Item>"
                    "<Item name=\"UNITTYPE\" sample=\"1\" role=\"unittype\">cm</Item>"
                    "<Item name=\"OFFSET\" sample=\"0\" role=\"offset\">500</Item>"
                    "<Item name=\"SCALE\" sample=\"0\" role=\"scale\">5e-2</Item></GDALMetadata>");
    open_map(*state, path);
    assert_scaled(*state, 0.05, 500, 0.001);
    set(*state, "band", "2");
    open_map(*state, path);
    assert_scaled(*state, 0.02, 0.02, 0.001);
}

static void fractions_take_a_range(void **state)
{
    const char *path = TIFF_FILE(*state, "fractions.tif", .gain = 1.0 / 126);
    open_map(*state, path);
    assert_warned(*state, "import.height_range");
    set(*state, "height_range", "100,226");
    open_map(*state, path);
    assert_scaled(*state, 1, 100, 0.001);
}

static void the_shipped_map_opens(void **state)
{
    import_fixture *f = *state;
    open_map(f, SOURCE_DIR "/data/jacksboro.tif");
    assert_warned(f, NULL);
    assert_near(f->info.min_height, 236, 0);
    assert_near(f->info.max_height, 1076, 0);
    assert_place(f, 0, 0, -84.413333333, 36.7325);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(every_type_in_both_byte_orders),
        IMPORT_TEST(every_codec_in_strips_and_tiles),
        IMPORT_TEST(deflate_with_every_predictor_type_and_byte_order),
        IMPORT_TEST(any_size),
        IMPORT_TEST(a_huge_strip_is_never_held_whole),
        IMPORT_TEST(the_first_band_unless_another_is_chosen),
        IMPORT_TEST(a_colour_image_needs_a_setting),
        IMPORT_TEST(scale_and_offset_are_those_of_the_band),
        IMPORT_TEST(fractions_take_a_range),
        IMPORT_TEST(the_shipped_map_opens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
