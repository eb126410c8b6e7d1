/* Files that other software wrote, against GDAL's reading of them. They are no part of the project,
 * so this is skipped unless TERRAIN_TEST_DATA names the folder that holds them. */
#include <float.h>
#include <unistd.h>

#include <cJSON.h>

#include "import_fixture.h"

static double reference[110][150];

static double base(int32_t column, int32_t row)
{
    return reference[row][column];
}

static void open_base(import_fixture *f)
{
    open_map(f, "derived/base_f32.tif");
    for (int32_t i = 0; i < 150 * 110; i++)
        reference[i / 150][i % 150] = f->heights[i];
}

static void assert_height(double found, double wanted)
{
    assert_near(found, wanted, 0.002 + fabs(wanted) * FLT_EPSILON);
}

static void every_row_of_the_table(void **state)
{
    import_fixture *f = *state;
    char *table = (char *)scratch_read("expected.tsv", NULL);
    int rows = 0;
    for (char *at = strchr(table, '\n') + 1; *at; at += strspn(at, "\r\n"), rows++) {
        const char *path = strsep(&at, "\t");
        double v[10];
        for (size_t i = 0; i < COUNT(v); i++)
            v[i] = strtod(at, &at);
        print_message("%s\n", path);
        open_map(f, path);
        assert_near(f->info.width, v[0], 0);
        assert_near(f->info.height, v[1], 0);
        assert_near(f->info.spacing_x, v[2], v[2] * 0.005);
        assert_near(f->info.spacing_z, v[3], v[3] * 0.005);
        assert_near((double)f->info.voids, v[4], 0);
        assert_height(f->info.min_height, v[5]);
        assert_height(f->info.max_height, v[6]);
        assert_height(height_of(f, (int32_t)v[7], (int32_t)v[8]), v[9]);
    }
    free(table);
    assert_true(rows > 0);
}

static void files_that_hold_no_plain_heights(void **state)
{
    import_fixture *f = *state;
    open_base(f);
    assert_refused(f, LIST("public/f32_all_nodata.tif"), TERRAIN_ERROR_FORMAT, LIST("no heights"));
    for (const char *const *path =
             LIST("public/u8_rgb_cog_mask.tif", "real/rmnp_rgb.tif", "derived/png_terrain_rgb.png");
         *path; path++)
        assert_refused(f, LIST(*path), TERRAIN_ERROR_FORMAT,
                       LIST("colour image", "import.encoding", "import.band"));
    set(f, "encoding", "terrain-rgb");
    open_map(f, "derived/png_terrain_rgb.png");
    assert_map(f, 150, 110, base, 0.06);
}

static void pictures_and_raw_files(void **state)
{
    import_fixture *f = *state;
    const double code = 1600.0 / 65535;
    open_base(f);
    open_map(f, "real/puget_sound_1025_16bit.png");
    assert_height(f->info.max_height - f->info.min_height, 102.4);

    set(f, "height_range", "700,2300");
    open_map(f, "derived/png16_150x110.png");
    assert_map(f, 150, 110, base, code);
    open_map(f, "derived/png8_150x110.png");
    assert_map(f, 150, 110, base, code * 257);
    assert_warned(f, "terraces");
    open_map(f, "derived/raw_full_range_65x65_le.r16");
    assert_near(f->info.max_height, 2300, 0);
    open_map(f, "derived/raw_65x65_le.r16");
    assert_map(f, 65, 65, base, code);
    assert_refused(f, LIST("derived/raw_150x110_le.r16"), TERRAIN_ERROR_FORMAT,
                   LIST("33000", "import.raw_size"));
    set(f, "raw_type", "u16be");
    open_map(f, "derived/raw_65x65_be.r16");
    assert_map(f, 65, 65, base, code);
    set(f, "raw_type", "auto");
    set(f, "raw_size", "150x110");
    open_map(f, "derived/raw_150x110_le.r16");
    assert_map(f, 150, 110, base, code);
}

static void mosaics_and_imagery(void **state)
{
    import_fixture *f = *state;
    open_map(f, "real/mosaic");
    assert_true(f->info.width == 513 && f->info.height == 513 && f->info.voids == 0);
    assert_near(height_of(f, 256 + 110, 256 + 73), 1211, 0);
    open_paths(f, LIST("public/f32_bigtiff_eudem_east.tif", "public/f32_bigtiff_eudem_west.tif"));
    assert_true(f->info.width == 82 && f->info.height == 42);
    assert_height(height_of(f, 40 + 12, 10), 606.25519);
    set(f, "imagery", "real/rmnp_rgb.tif");
    open_map(f, "real/rmnp_dem.tif");
    assert_true(f->info.image_roles & 1U << TERRAIN_IMAGE_COLOUR);
    assert_warned(f, NULL);
}

static double number_in(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

static void assert_answer(const import_fixture *f, const cJSON *answer)
{
    const double tolerance = number_in(answer, "tolerance");
    const cJSON *spacing = cJSON_GetObjectItem(answer, "spacing");
    assert_near(f->info.width, number_in(answer, "width"), 0);
    assert_near(f->info.height, number_in(answer, "height"), 0);
    assert_near(f->info.spacing_x / spacing->child->valuedouble, 1, 1e-4);
    assert_near(f->info.spacing_z / spacing->child->next->valuedouble, 1, 1e-4);
    assert_near(f->info.min_height, number_in(answer, "min"), tolerance);
    assert_near(f->info.max_height, number_in(answer, "max"), tolerance);
    assert_near((double)f->info.voids, number_in(answer, "voids"), 0);
    for (const cJSON *sample = cJSON_GetObjectItem(answer, "samples")->child; sample;
         sample = sample->next)
        assert_near(
            height_of(f, (int32_t)number_in(sample, "column"), (int32_t)number_in(sample, "row")),
            number_in(sample, "height"), tolerance);
}

static void try_case(import_fixture *f, const cJSON *odd)
{
    print_message("%s\n", cJSON_GetStringValue(cJSON_GetObjectItem(odd, "name")));
    reset_settings(f);
    for (const cJSON *setting = cJSON_GetObjectItem(odd, "set")->child; setting;
         setting = setting->next) {
        char *value = setting->valuestring + strlen("import.");
        const char *key = strsep(&value, "=");
        set(f, key, value);
    }
    const char *paths[8] = {NULL};
    size_t count = 0;
    for (const cJSON *file = cJSON_GetObjectItem(odd, "files")->child; file && count < 7;
         file = file->next)
        paths[count++] = file->valuestring;
    const cJSON *answer = cJSON_GetObjectItem(odd, "answer");
    if (try_paths(f, paths)) {
        assert_non_null(answer);
        assert_answer(f, answer);
        return;
    }
    const cJSON *names = cJSON_GetObjectItem(odd, "names");
    const cJSON *name = names ? names->child : NULL;
    while (name && !strstr(f->error.message, name->valuestring))
        name = name->next;
    assert_ok(name, f->error);
}

static void odd_files_are_read_right_or_refused_by_name(void **state)
{
    assert_int_equal(chdir("odd"), 0);
    char *text = (char *)scratch_read("cases.json", NULL);
    cJSON *cases = cJSON_Parse(text);
    assert_true(cJSON_GetArraySize(cases) > 0);
    for (const cJSON *odd = cases->child; odd; odd = odd->next)
        try_case(*state, odd);
    cJSON_Delete(cases);
    free(text);
}

int main(void)
{
    const char *folder = getenv("TERRAIN_TEST_DATA");
    if (!folder || !*folder)
        return 77;
    if (chdir(folder) != 0 || chdir("dem") != 0) {
        perror("TERRAIN_TEST_DATA has no folder dem");
        return 1;
    }
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(every_row_of_the_table), IMPORT_TEST(files_that_hold_no_plain_heights),
        IMPORT_TEST(pictures_and_raw_files), IMPORT_TEST(mosaics_and_imagery),
        IMPORT_TEST(odd_files_are_read_right_or_refused_by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
