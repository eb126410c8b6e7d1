/* What cannot be ground is mended or refused, and the advice in each refusal gives the right map.
 */
#include "source_writers.h"

static double gain = 1, bias = 0;

static double scaled_hills(int32_t column, int32_t row)
{
    return hills(column, row) * gain + bias;
}

static void assert_hills(const import_fixture *f, double with_gain, double with_bias,
                         double tolerance)
{
    gain = with_gain;
    bias = with_bias;
    assert_map(f, WIDTH, HEIGHT, scaled_hills, tolerance);
}

static void undeclared_fill_is_void(void **state)
{
    import_fixture *f = *state;
    static const tiff_spec KINDS[] = {{.hole = -99999},
                                      {.hole = -99},
                                      {.hole = -999},
                                      {.hole = -10000},
                                      {.hole = -500},
                                      {.hole = 10000},
                                      {.hole = -7777, .format = SAMPLEFORMAT_INT, .bits = 16},
                                      {.hole = 9999},
                                      {.hole = -1e20},
                                      {.hole = -54321.5},
                                      {.hole = -100000, .nodata = "-99999.9"},
                                      {.hole = -9999, .nodata = "-32768"},
                                      {.hole = 32767, .format = SAMPLEFORMAT_INT, .bits = 16},
                                      {.hole = 65535, .format = SAMPLEFORMAT_UINT, .bits = 16},
                                      {.hole = -2147483648.0, .format = SAMPLEFORMAT_INT},
                                      {.hole = 32767,
                                       .gain = 10,
                                       .format = SAMPLEFORMAT_INT,
                                       .bits = 16,
                                       .metadata =
                                           "<GDALMetadata><Item name=\"SCALE\" sample=\"0\" "
                                           "role=\"scale\">0.1</Item></GDALMetadata>"}};
    for (size_t i = 0; i < COUNT(KINDS); i++) {
        tiff_spec spec = KINDS[i];
        spec.value = holed_hills;
        spec.transform = GRID(0, 0, 30);
        open_map(f, write_tiff(f, "fill.tif", spec));
        assert_map(f, WIDTH, HEIGHT, holed_hills, 1);
        assert_warned(f, "import.nodata=none");
    }
    set(f, "nodata", "none");
    open_map(f, TIFF_FILE(f, "fill.tif", UTM, .value = holed_hills, .hole = -99999));
    assert_near(height_of(f, 20, 3), -99999, 0.01);
}

static double twice_filled(int32_t column, int32_t row)
{
    return isnan(holed_hills(column, row)) ? (const double[]){-32768, -32767, 99999}[row % 3]
                                           : hills(column, row);
}

static double trench(int32_t column, int32_t row)
{
    return -9999 + 3 * column + 2 * row;
}

static double seabed(int32_t column, int32_t row)
{
    return -9999 + 3 * (column - 9) + 2 * row;
}

static void fill_is_told_from_ground_by_its_gap(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "a.tif", UTM, .value = twice_filled, .nodata = "0"));
    assert_map(f, WIDTH, HEIGHT, holed_hills, 0.001);
    open_map(f, TIFF_FILE(f, "a.tif", UTM, .value = trench, .nodata = "-32768"));
    assert_map(f, WIDTH, HEIGHT, trench, 0);
    set(f, "height_unit", "cm");
    open_map(f, TIFF_FILE(f, "a.tif", UTM, .value = seabed));
    assert_int_equal(f->info.voids, 0);
}

static double with_late_fill(int32_t column, int32_t row)
{
    return column == 2999 && row == 899 ? NAN : round(hills(column, row));
}

static bool assert_onward(void *user, double fraction)
{
    assert_true(fraction >= *(double *)user);
    *(double *)user = fraction;
    return true;
}

static void the_last_sample_is_checked_too(void **state)
{
    import_fixture *f = *state;
    double reached = 0;
    f->desc.progress = assert_onward;
    f->desc.progress_user = &reached;
    open_map(f, TIFF_FILE(f, "a.tif", UTM, .width = 3000, .height = 900, .tile = 256,
                          .value = with_late_fill, .hole = -99999));
    assert_map(f, 3000, 900, with_late_fill, 0);
}

static void other_worlds_need_a_word(void **state)
{
    import_fixture *f = *state;
    static const double WORLDS[][2] = {{15, 1000}, {2, 1737400}}; /* Olympus Mons; lunar radii. */
    for (size_t i = 0; i < COUNT(WORLDS); i++) {
        const char *path = TIFF_FILE(f, "a.tif", .value = hills, .gain = WORLDS[i][0],
                                     .bias = WORLDS[i][1], .transform = GRID(0, 0, 500));
        reset_settings(f);
        assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("Earth", "import.nodata"));
        follow_advice(f, "height_unit");
        open_map(f, path);
        assert_hills(f, WORLDS[i][0], WORLDS[i][1], 0.15);
    }
    reset_settings(f);
    run_command(f, "gdal_translate -q -a_srs '+proj=eqc +R=1737400' a.tif moon.tif");
    open_map(f, path_of(f, "moon.tif"));
    assert_hills(f, 2, 1737400, 0.15);
}

static void codes_and_centimetres_are_not_metres(void **state)
{
    import_fixture *f = *state;
    const char *path = TIFF_FILE(f, "cm.tif", UTM, .value = hills, .gain = 100);
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("import.height_unit", "cm"));
    set(f, "height_unit", "cm");
    open_map(f, path);
    assert_hills(f, 1, 0, 0.002);

    reset_settings(f);
    path = TIFF_FILE(f, "dm.tif", .value = hills, .gain = 8, .transform = GRID(5e5, 4e6, 4),
                     .keys = PROJECTED(32612));
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("tower", "import.height_unit"));
    set(f, "height_unit", "dm");
    open_map(f, path);
    assert_hills(f, 0.8, 0, 0.002);

    for (int codes = 4095; codes <= 65535; codes += 61440) {
        reset_settings(f);
        set(f, "cell_size", "2");
        path =
            TIFF_FILE(f, "codes.tif", .format = SAMPLEFORMAT_UINT, .bits = codes == 4095 ? 12 : 16,
                      .value = hills_fraction, .gain = codes, .bias = 0.5);
        assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("import.height_range"));
        set(f, "height_range", HILLS_RANGE);
        open_map(f, path);
        assert_hills(f, 1, 0, 0.2);
    }

    path = TIFF_FILE(f, "metres.tif", UTM, .value = hills);
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("0 and 1"));
    follow_advice(f, "height_range");
    open_map(f, path);
    assert_hills(f, 1, 0, 0.001);
}

static void degrees_taken_for_metres_make_no_tower(void **state)
{
    import_fixture *f = *state;
    const tiff_spec specs[] = {{.value = hills,
                                .transform = GRID(10, 60 + HEIGHT * 0.0005, 0.001),
                                .keys = PROJECTED(32632)},
                               {.value = hills, .transform = GRID(10, 60 + HEIGHT * 0.25, 0.5)}};
    for (size_t i = 0; i < COUNT(specs); i++) {
        const char *path = write_tiff(f, "a.tif", specs[i]);
        reset_settings(f);
        assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("tower", "degrees"));
        follow_advice(f, "cell_size");
        open_map(f, path);
        assert_hills(f, 1, 0, 0.001);
        /* The metres in a degree at 60 degrees north. */
        assert_near(f->info.spacing_x / specs[i].transform[1], 55800, 1);
        assert_near(f->info.spacing_z / specs[i].transform[1], 111412, 1);
    }
    set(f, "cell_size", "0.5");
    open_map(f, path_of(f, "a.tif"));
    assert_near(f->info.spacing_x, 0.5, 0);
}

static double terrarium(int32_t column, int32_t row, int32_t band)
{
    return (double)(lround((hills(column, row) + 32768) * 256) >> (16 - 8 * band) & 255);
}

static double terrain_rgb(int32_t column, int32_t row, int32_t band)
{
    return (double)(lround((hills(column, row) + 10000) * 10) >> (16 - 8 * band) & 255);
}

static void the_other_encoding_is_named(void **state)
{
    import_fixture *f = *state;
    for (int i = 0; i < 2; i++) {
        const char *path = write_png(f, "a.png", 3, 8, i ? terrarium : terrain_rgb);
        set(f, "encoding", i ? "terrain-rgb" : "terrarium");
        assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("Earth"));
        follow_advice(f, "encoding");
        open_map(f, path);
        assert_hills(f, 1, 0, 0.06);
    }
}

static void a_raw_file_that_is_no_ground_is_told_its_shape(void **state)
{
    import_fixture *f = *state;
    static const struct {
        const char *name, *type;
        int32_t width, height;
        double top; /* The sample that stands for the top of the range. */
    } FILES[] = {{"a.r16", "u16le", 128, 32, 65535},
                 {"a.r16", "u16le", 32, 128, 65535},
                 {"a.r16", "u16le", 144, 64, 65535},
                 {"a.r16", "u16le", 150, 110, 65535},
                 {"a.r16", "u16le", 61, 103, 65535},
                 {"a.r16", "u16be", 65, 65, 65535},
                 {"a.raw", "u16be", 128, 32, 65535},
                 {"a.raw", "u8", 64, 64, 255},
                 {"a.raw", "u8", 65, 65, 255},
                 {"a.raw", "u8", 128, 64, 255},
                 {"a.raw", "f32le", 64, 64, 1},
                 {"a.raw", "f32le", 64, 32, 1},
                 {"a.r32", "f32be", 64, 64, 1},
                 {"a.r32", "f32le", 96, 24, 1},
                 {"a.r32", "u16le", 64, 32, 65535},
                 {"a.r32", "u32le", 64, 64, 4294967295.0},
                 {"a.raw", "u32be", 64, 64, 4294967295.0}};
    for (size_t i = 0; i < COUNT(FILES); i++) {
        print_message("%s %dx%d\n", FILES[i].type, FILES[i].width, FILES[i].height);
        gain = FILES[i].top / 1200;
        bias = -300 * gain;
        const char *path = write_raw(f, FILES[i].name, FILES[i].type, FILES[i].width,
                                     FILES[i].height, scaled_hills);
        reset_settings(f);
        set(f, "height_range", HILLS_RANGE);
        assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("look like ground"));
        follow_advice(f, "raw_type");
        follow_advice(f, "raw_size");
        open_map(f, path);
        assert_map(f, FILES[i].width, FILES[i].height, hills, FILES[i].top == 255 ? 2.4 : 0.02);
    }
}

static void a_raw_file_that_goes_below_the_sea_is_signed(void **state)
{
    import_fixture *f = *state;
    gain = 1;
    bias = -900;
    const char *path = write_raw(f, "a.raw", "i16le", 64, 64, scaled_hills);
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("look like ground"));
    follow_advice(f, "raw_type");
    open_map(f, path);
    assert_map(f, 64, 64, scaled_hills, 0.5);
}

static double noise(int32_t column, int32_t row)
{
    return floor(fmod(fabs(sin(column * 12.9898 + row * 78.233)) * 4.37e8, 65536));
}

static double plain(int32_t column, int32_t row)
{
    return column > 40 && row > 9 ? 65535 : 0;
}

static double ridges(int32_t column, int32_t row)
{
    return round(30000 + 20000 * sin(row * M_PI / 8) + column);
}

static void a_raw_file_that_is_as_guessed_opens(void **state)
{
    import_fixture *f = *state;
    double (*const grounds[])(int32_t, int32_t) = {hills, plain, ridges, pattern};
    set(f, "nodata", "none");
    set(f, "height_unit", "metres");
    for (size_t i = 0; i < 3 * COUNT(grounds); i++) {
        const int32_t side = (const int32_t[]){48, 64, 129}[i % 3];

        open_map(f, write_raw(f, "a.r16", "u16le", side, side, grounds[i / 3]));
        assert_map(f, side, side, grounds[i / 3], 0.5);
        open_map(f, write_raw(f, "a.r32", "f32le", side, side, grounds[i / 3]));
        assert_map(f, side, side, grounds[i / 3], 0.01);
    }
    const char *path = write_raw(f, "a.r16", "u16le", 64, 64, noise);
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("import.raw_size", "import.raw_type"));
    set(f, "raw_size", "64");
    set(f, "raw_type", "u16le");
    open_map(f, path);
    assert_map(f, 64, 64, noise, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {IMPORT_TEST(undeclared_fill_is_void),
                                       IMPORT_TEST(fill_is_told_from_ground_by_its_gap),
                                       IMPORT_TEST(the_last_sample_is_checked_too),
                                       IMPORT_TEST(other_worlds_need_a_word),
                                       IMPORT_TEST(codes_and_centimetres_are_not_metres),
                                       IMPORT_TEST(degrees_taken_for_metres_make_no_tower),
                                       IMPORT_TEST(the_other_encoding_is_named),
                                       IMPORT_TEST(a_raw_file_that_is_no_ground_is_told_its_shape),
                                       IMPORT_TEST(a_raw_file_that_goes_below_the_sea_is_signed),
                                       IMPORT_TEST(a_raw_file_that_is_as_guessed_opens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
