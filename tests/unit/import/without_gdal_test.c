/* The importer as TERRAIN_GDAL=OFF builds it. */
#include "source_writers.h"

static void assert_needs_gdal(import_fixture *f, const char *path)
{
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("without GDAL", "TERRAIN_GDAL=ON"));
}

static void geotiffs_in_degrees_and_utm_open(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "a.tif", .value = holed_hills, .hole = -1, .nodata = "-1", .tile = 16,
                          .compression = COMPRESSION_ADOBE_DEFLATE, .predictor = 3,
                          .transform = GRID(10, 60.0115, 0.001),
                          .keys = KEYS({1024, 2}, {1025, 2}, {2048, 4326}, {4096, 3855})));
    assert_map(f, WIDTH, HEIGHT, holed_hills, 0.001);
    assert_place(f, 0, 0, 10, 60.0115);
    assert_near(f->info.spacing_x, 55.800, 0.002);
    assert_near(f->info.spacing_z, 111.412, 0.002);
    assert_string_equal(f->info.georeference->system, "EPSG:4326+3855");

    open_map(f, TIFF_FILE(f, "a.tif", .value = hills, .gain = 10,
                          .transform = GRID(8e5 - 555, 4e6, 30), .keys = PROJECTED(32612),
                          .metadata = "<GDALMetadata><Item name=\"SCALE\" sample=\"0\" "
                                      "role=\"scale\">0.1</Item></GDALMetadata>"));
    assert_map(f, WIDTH, HEIGHT, hills, 0.001);
    /* 300 km from its meridian, UTM's scale is 0.9996 cosh(300 km / (0.9996 * 6371.5 km)). */
    assert_near(f->info.spacing_x, 30 / 1.000709, 1e-4);
    assert_near(f->info.spacing_z, 30 / 1.000709, 1e-4);
    assert_warned(f, NULL);

    open_map(f, SOURCE_DIR "/data/jacksboro.tif");
    assert_near(f->info.max_height, 1076, 0);
}

static double whole_metres(int32_t column, int32_t row, int32_t band)
{
    (void)band;
    return round(hills(column, row));
}

static void png_raw_exr_hgt_and_mosaics_open(void **state)
{
    import_fixture *f = *state;
    set(f, "height_unit", "metres");
    set(f, "imagery", write_png(f, "ortho.png", 3, 16, whole_metres));
    open_map(f, write_png(f, "a.png", 1, 16, whole_metres));
    assert_map(f, WIDTH, HEIGHT, hills, 0.5);
    open_map(f, write_exr(f, "a.exr", LIST("Y"), false, 3));
    assert_map(f, WIDTH, HEIGHT, hills, 0.001);
    open_map(f, write_raw(f, "a.r32", "f32le", 40, 40, hills));
    assert_map(f, 40, 40, hills, 0.001);
    open_map(f, write_raw(f, "S01W072.hgt", "i16be", 41, 41, hills));
    assert_map(f, 41, 41, hills, 0.5);
    assert_place(f, 0, 0, -72, 0);
    open_paths(
        f, LIST(TIFF_FILE(f, "a.tif", UTM),
                TIFF_FILE(f, "b.tif", .first_column = WIDTH,
                          .transform = GRID(5e5 + 30 * WIDTH, 4e6, 30), .keys = PROJECTED(32612))));
    assert_map(f, 2 * WIDTH, HEIGHT, pattern, 0);
}

static void all_else_is_refused(void **state)
{
    import_fixture *f = *state;
    const tiff_spec doubtful[] = {
        {.transform = GRID(7e5, 1e6, 100), .keys = PROJECTED(2223)},
        {.transform = GRID(0, 8e6, 10), .keys = PROJECTED(3857)},
        {.transform = GRID(5e5, 4e6, 30), .keys = KEYS({1024, 1}, {3072, 32612}, {3076, 9002})},
        {.transform = GRID(5e5, 4e6, 30), .keys = KEYS({1024, 1}, {3072, 32612}, {4096, 5715})},
        {.transform = GRID(5e5, 4e6, 30), .keys = KEYS({1024, 1}, {3072, 32612}, {4099, 9002})},
        {.transform = (const double[]){5e5, 30, 0, 4e6, 0, 30}, .keys = PROJECTED(32612)},
        {.transform = GRID(5e5, 4e6, 30)},
        {UTM, .mask = true},
        {UTM, .format = SAMPLEFORMAT_UINT, .bits = 8, .photometric = PHOTOMETRIC_PALETTE}};
    for (size_t i = 0; i < COUNT(doubtful); i++)
        assert_needs_gdal(f, write_tiff(f, "a.tif", doubtful[i]));
    assert_needs_gdal(f, scratch_write_text(&f->scratch, "a.asc", "ncols 1"));
    assert_needs_gdal(f, scratch_write_text(&f->scratch, "a.zip", "PK"));
    assert_refused(
        f,
        LIST(TIFF_FILE(f, "a.tif", UTM),
             TIFF_FILE(f, "b.tif", .transform = GRID(5e5, 4e6, 20), .keys = PROJECTED(32612))),
        TERRAIN_ERROR_FORMAT, LIST("one grid", "GDAL"));
    scratch_write_text(&f->scratch, "a.tif.aux.xml", "<PAMDataset/>");
    assert_needs_gdal(f, path_of(f, "a.tif"));

    const char *path = write_tiff(f, "feet.tif", doubtful[0]);
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT,
                   LIST("import.cell_size and import.height_unit"));
    set(f, "cell_size", "30.48");
    set(f, "height_unit", "feet");
    open_map(f, path);
    assert_near(f->info.max_height, 126 * 0.3048, 0.001);
}

static void exports_read_back(void **state)
{
    import_fixture *f = *state;
    const char *out = path_of(f, "out.tif");
    open_map(f, TIFF_FILE(f, "a.tif", UTM, .width = 300, .value = holed_hills, .hole = NAN));
    assert_ok(terrain_export_geotiff(f->world, out, NULL, NULL, &f->error), f->error);
    open_map(f, out);
    assert_map(f, 300, HEIGHT, holed_hills, 0.001);
    assert_place(f, 0, 0, 5e5 + 15, 4e6 - 15);
    assert_string_equal(f->info.georeference->system, "EPSG:32612");

    set(f, "cell_size", "3x5");
    open_map(f, write_raw(f, "a.r32", "f32le", 40, 40, hills));
    assert_ok(terrain_export_geotiff(f->world, out, NULL, NULL, &f->error), f->error);
    reset_settings(f);
    open_map(f, out);
    assert_near(f->info.spacing_z, 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {IMPORT_TEST(geotiffs_in_degrees_and_utm_open),
                                       IMPORT_TEST(png_raw_exr_hgt_and_mosaics_open),
                                       IMPORT_TEST(all_else_is_refused),
                                       IMPORT_TEST(exports_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
