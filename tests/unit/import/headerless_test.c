/* Files that say little or nothing of their heights: PNG, raw and .hgt. */
#include "source_writers.h"

/* Uses both ends of 16 bits, and both bytes. */
static double code(int32_t column, int32_t row, int32_t band)
{
    (void)band;
    return round(pattern(column, row) * 65535 / 126);
}

static double ranged_code(int32_t column, int32_t row)
{
    return 700 + 1600 * code(column, row, 0) / 65535;
}

static double byte_code(int32_t column, int32_t row, int32_t band)
{
    return round(code(column, row, band) / 257);
}

static void the_top_code_is_the_top_of_the_range(void **state)
{
    import_fixture *f = *state;
    set(f, "height_range", "700,2300");
    set(f, "cell_size", "30");
    for (int32_t bands = 1; bands <= 3; bands += 2) {
        open_map(f, write_png(f, "deep.PNG", bands, 16, code));
        assert_map(f, WIDTH, HEIGHT, ranged_code, 0.001);
        assert_near(f->info.min_height, 700, 0);
        assert_near(f->info.max_height, 2300, 0);
        assert_warned(f, NULL);
    }
    open_map(f, write_png(f, "shallow.png", 1, 8, byte_code));
    assert_map(f, WIDTH, HEIGHT, ranged_code, 1600.0 / 255 / 2 + 0.02);
    assert_near(f->info.max_height, 2300, 0);
    assert_warned(f, "terraces");
}

static double dim_code(int32_t column, int32_t row, int32_t band)
{
    return pattern(column, row) + 1000 + band;
}

static void without_a_range_the_relief_is_a_tenth_of_the_width(void **state)
{
    import_fixture *f = *state;
    scratch_write_text(&f->scratch, "map.pgw", "50\n0\n0\n-20\n0\n0\n");
    open_map(f, write_png(f, "map.png", 1, 16, dim_code));
    assert_near(f->info.min_height, 0, 0.001);
    assert_near(f->info.max_height, (WIDTH - 1) * 5, 0.001);
    assert_warned(f, "import.height_range");
}

static double coastal(int32_t column, int32_t row)
{
    return pattern(column, row) * 7.5 - 300;
}

static double terrain_rgb(int32_t column, int32_t row, int32_t band)
{
    return (double)(lround((coastal(column, row) + 10000) * 10) >> (16 - 8 * band) & 255);
}

static double terrarium(int32_t column, int32_t row, int32_t band)
{
    const long packed = lround((coastal(column, row) + 32768) * 256);
    return band == 3 ? 255 : (double)(packed >> (16 - 8 * band) & 255);
}

static void heights_packed_into_colours(void **state)
{
    import_fixture *f = *state;
    const char *path = write_png(f, "rgb.png", 3, 8, terrain_rgb);
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT,
                   LIST("colour image", "import.encoding", "import.band"));
    set(f, "encoding", "terrain-rgb");
    set(f, "cell_size", "30");
    open_map(f, path);
    assert_map(f, WIDTH, HEIGHT, coastal, 0.001);
    assert_warned(f, NULL);
    set(f, "encoding", "terrarium");
    open_map(f, write_png(f, "terrarium.png", 4, 8, terrarium));
    assert_map(f, WIDTH, HEIGHT, coastal, 0.001);
    assert_refused(f, LIST(write_png(f, "grey.png", 1, 16, code)), TERRAIN_ERROR_SETTING,
                   LIST("import.encoding"));
}

static double plain_code(int32_t column, int32_t row)
{
    return code(column, row, 0);
}

static void raw_codes(void **state)
{
    import_fixture *f = *state;
    set(f, "height_range", "700,2300");
    open_map(f, write_raw(f, "square.R16", "u16le", WIDTH, WIDTH, plain_code));
    assert_map(f, WIDTH, WIDTH, ranged_code, 0.001);

    const char *oblong = write_raw(f, "oblong.raw", "u16be", WIDTH, HEIGHT, plain_code);
    assert_refused(f, LIST(oblong), TERRAIN_ERROR_FORMAT, LIST("1702 bytes", "import.raw_size"));
    set(f, "raw_size", "37x22");
    assert_refused(f, LIST(oblong), TERRAIN_ERROR_FORMAT, LIST("1702 bytes", "1628"));
    set(f, "raw_size", "37x23");
    set(f, "raw_type", "u16be");
    open_map(f, oblong);
    assert_map(f, WIDTH, HEIGHT, ranged_code, 0.001);
}

static double below_the_sea(int32_t column, int32_t row)
{
    return pattern(column, row) * 9 - 400;
}

static void raw_heights(void **state)
{
    import_fixture *f = *state;
    open_map(f, write_raw(f, "map.r32", "f32le", WIDTH, WIDTH, coastal));
    assert_map(f, WIDTH, WIDTH, coastal, 0.001);
    assert_refused(f, LIST(write_raw(f, "map.raw", "f32le", WIDTH, WIDTH, coastal)),
                   TERRAIN_ERROR_FORMAT, LIST("f32le"));
    for (const char *const *type = LIST("i16le", "i16be", "f32be"); *type; type++) {
        set(f, "raw_type", *type);
        open_map(f, write_raw(f, "map.bin", *type, WIDTH, WIDTH, below_the_sea));
        assert_map(f, WIDTH, WIDTH, below_the_sea, 0);
    }
}

static double with_radar_void(int32_t column, int32_t row)
{
    return column == 3 && row == 4 ? -32768 : below_the_sea(column, row);
}

static void an_hgt_tile_is_signed_and_placed_by_its_name(void **state)
{
    import_fixture *f = *state;
    open_map(f, write_raw(f, "S01W072.hgt", "i16be", WIDTH, WIDTH, with_radar_void));
    assert_near(f->info.min_height, -400, 0);
    assert_true(isnan(height_of(f, 3, 4)));
    assert_place(f, 0, 0, -72, 0);
    assert_place(f, WIDTH - 1, WIDTH - 1, -71, -1);
    assert_warned(f, NULL);
    open_map(f, write_raw(f, "new n44e007.SRTMGL3.HGT", "i16be", WIDTH, WIDTH, below_the_sea));
    assert_place(f, 0, 0, 7, 45);

    assert_refused(f, LIST(write_raw(f, "N44E007.hgt", "i16be", WIDTH, HEIGHT, below_the_sea)),
                   TERRAIN_ERROR_FORMAT, LIST("1702 bytes"));
    const char *renamed = write_raw(f, "home.hgt", "i16be", WIDTH, WIDTH, below_the_sea);
    assert_refused(f, LIST(renamed), TERRAIN_ERROR_FORMAT, LIST("N44W072", "import.cell_size"));
    set(f, "cell_size", "90");
    open_map(f, renamed);
    assert_map(f, WIDTH, WIDTH, below_the_sea, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(the_top_code_is_the_top_of_the_range),
        IMPORT_TEST(without_a_range_the_relief_is_a_tenth_of_the_width),
        IMPORT_TEST(heights_packed_into_colours),
        IMPORT_TEST(raw_codes),
        IMPORT_TEST(raw_heights),
        IMPORT_TEST(an_hgt_tile_is_signed_and_placed_by_its_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
