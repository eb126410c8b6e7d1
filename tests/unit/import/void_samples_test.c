#include <float.h>

#include "source_writers.h"

#define PLACED .transform = GRID(0, 0, 10)

static void every_kind_of_void_is_a_hole(void **state)
{
    static const tiff_spec KINDS[] = {
        {.hole = NAN},
        {.hole = NAN, .nodata = "nan"},
        {.hole = -INFINITY, .nodata = "-1.#INF"},
        {.hole = 1.1e30},
        {.hole = -FLT_MAX, .nodata = "-3.4e38"},
        {.hole = -DBL_MAX, .bits = 64, .nodata = "-1.79769313486232e+308"},
        {.hole = -9999.9, .nodata = "-9999.9"},
        {.hole = -9999.9, .nodata = "-9999,9"},
        {.hole = 5000.1, .bits = 64, .nodata = " 5000.1 "},
        {.hole = -9999, .bits = 16, .nodata = "-9999"},
        {.hole = 65535, .format = SAMPLEFORMAT_UINT, .bits = 16, .nodata = "65535"},
        {.hole = -2147483648.0, .format = SAMPLEFORMAT_INT, .nodata = "-2147483648"},
        {.hole = 4294967295.0, .format = SAMPLEFORMAT_UINT, .nodata = "4294967295"},
        {.hole = -99999.8984375, .bits = 64, .nodata = "-99999.9"},
        {.hole = -3.4028e20, .nodata = "-3.402801e20"},
        {.hole = 77, .mask = true},
        {.sparse = true, .tile = 16, .compression = COMPRESSION_LZW, .nodata = "nan"},
        {.sparse = true, .tile = 16, .format = SAMPLEFORMAT_INT, .bits = 16, .nodata = "-1"}};
    for (size_t i = 0; i < COUNT(KINDS); i++) {
        tiff_spec spec = KINDS[i];
        spec.value = holed_pattern;
        spec.transform = GRID(0, 0, 10);
        open_map(*state, write_tiff(*state, "void.tif", spec));
        assert_map(*state, WIDTH, HEIGHT, holed_pattern, 0);
        assert_warned(*state, NULL);
    }
}

static double with_sea(int32_t column, int32_t row)
{
    return isnan(holed_pattern(column, row)) ? 0 : pattern(column, row);
}

static void without_nodata_a_sparse_file_s_absent_tiles_are_sea(void **state)
{
    open_map(*state, TIFF_FILE(*state, "sea.tif", .value = holed_pattern, .sparse = true,
                               .tile = 16, PLACED));
    assert_map(*state, WIDTH, HEIGHT, with_sea, 0);
}

static double with_alpha(int32_t column, int32_t row, int32_t band)
{
    return band == 0 ? pattern(column, row) : 255 * !isnan(holed_pattern(column, row));
}

static void transparency_is_a_void(void **state)
{
    for (int planar = 0; planar < 2; planar++) {
        open_map(*state, TIFF_FILE(*state, "alpha.tif", .bands = 2, .alpha = true, .planar = planar,
                                   .band_value = with_alpha));
        assert_map(*state, WIDTH, HEIGHT, holed_pattern, 0);
    }
    set(*state, "height_unit", "metres");
    open_map(*state, write_png(*state, "alpha.png", 2, 16, with_alpha));
    assert_map(*state, WIDTH, HEIGHT, holed_pattern, 0);
}

static void gdal_s_masks_and_transparent_colours(void **state)
{
    TIFF_FILE(*state, "in.tif", .value = holed_pattern, .hole = 255, .nodata = "255", PLACED);
    run_command(*state, "gdal_translate -q -a_nodata none -mask mask,1 --config "
                        "GDAL_TIFF_INTERNAL_MASK NO in.tif masked.tif && "
                        "gdal_translate -q -ot UInt16 in.tif keyed.png && rm keyed.png.aux.xml");
    open_map(*state, path_of(*state, "masked.tif"));
    assert_map(*state, WIDTH, HEIGHT, holed_pattern, 0);
    set(*state, "height_unit", "metres");
    open_map(*state, path_of(*state, "keyed.png"));
    assert_map(*state, WIDTH, HEIGHT, holed_pattern, 0);
}

static void customary_values_are_void_unless_the_user_says_otherwise(void **state)
{
    import_fixture *f = *state;
    static const double VALUES[] = {-9999, -32767, -32768};
    for (size_t i = 0; i < COUNT(VALUES); i++) {
        tiff_spec spec = {.value = holed_pattern, .hole = VALUES[i], PLACED};
        open_map(f, write_tiff(f, "undeclared.tif", spec));
        assert_map(f, WIDTH, HEIGHT, holed_pattern, 0);
        assert_warned(f, "import.nodata");
        spec.nodata = "5000";
        open_map(f, write_tiff(f, "declared.tif", spec));
        assert_map(f, WIDTH, HEIGHT, holed_pattern, 0);
    }
    set(f, "nodata", "none");
    open_map(f, path_of(f, "undeclared.tif"));
    assert_near(height_of(f, 20, 3), -32768, 0);
}

static void zero_is_a_height_unless_the_user_says_otherwise(void **state)
{
    import_fixture *f = *state;
    const char *path = TIFF_FILE(f, "zero.tif", .value = holed_pattern, .bias = 1, .hole = 0);
    open_map(f, path);
    assert_int_equal(f->info.voids, 0);
    set(f, "nodata", "0");
    open_map(f, path);
    assert_int_equal(f->info.voids, 16 * 16);
}

static void a_seabed_gets_no_walls(void **state)
{
    import_fixture *f = *state;
    set(f, "voids", "fill");
    open_map(f, TIFF_FILE(f, "seabed.tif", .value = holed_pattern, .bias = -500, .hole = -9999,
                          .nodata = "-9999", .tile = 32));
    assert_near(f->info.min_height, -500, 0);
    assert_near(f->info.max_height, -374, 0);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        assert_near(f->heights[i], -437, 63);
}

static double nothing(int32_t column, int32_t row)
{
    (void)column;
    (void)row;
    return NAN;
}

static void a_map_of_voids_is_refused(void **state)
{
    const char *path = TIFF_FILE(*state, "none.tif", .value = nothing, .hole = 7, .nodata = "7");
    assert_refused(*state, LIST(path), TERRAIN_ERROR_FORMAT, LIST("no heights"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(every_kind_of_void_is_a_hole),
        IMPORT_TEST(without_nodata_a_sparse_file_s_absent_tiles_are_sea),
        IMPORT_TEST(transparency_is_a_void),
        IMPORT_TEST(gdal_s_masks_and_transparent_colours),
        IMPORT_TEST(customary_values_are_void_unless_the_user_says_otherwise),
        IMPORT_TEST(zero_is_a_height_unless_the_user_says_otherwise),
        IMPORT_TEST(a_seabed_gets_no_walls),
        IMPORT_TEST(a_map_of_voids_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
