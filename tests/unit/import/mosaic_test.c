#include <sys/resource.h>

#include <terrain/query.h>

#include "source_writers.h"

/* The part of the pattern that starts at (column, row), in its place on a grid of 30 m. */
static tiff_spec piece(int32_t column, int32_t row, double transform[6])
{
    memcpy(transform, GRID(5e5 + 30 * column, 4e6 - 30 * row, 30), 6 * sizeof *transform);
    static const uint16_t ZONE_12[][2] = {{1024, 1}, {3072, 32612}, {0, 0}};
    return (tiff_spec){
        .first_column = column, .first_row = row, .transform = transform, .keys = ZONE_12};
}

static const char *write_piece(import_fixture *f, const char *name, int32_t column, int32_t row)
{
    double transform[6];
    return write_tiff(f, name, piece(column, row, transform));
}

static void assert_normals_equal(terrain_world *a, terrain_world *b, double x, double z)
{
    float normals[2][3];
    assert_int_equal(terrain_height_at(a, x, z, TERRAIN_WAIT, NULL, normals[0]), TERRAIN_GROUND);
    assert_int_equal(terrain_height_at(b, x, z, TERRAIN_WAIT, NULL, normals[1]), TERRAIN_GROUND);
    assert_memory_equal(normals[0], normals[1], sizeof normals[0]);
}

static void abutting_shared_and_overlapping_edges_leave_no_line(void **state)
{
    import_fixture *f = *state;
    for (int32_t shared = 0; shared < 3; shared++) {
        const int32_t right = WIDTH - shared;
        const int32_t below = HEIGHT - shared;
        double transform[6];
        tiff_spec spec = piece(0, 0, transform);
        spec.width = right + WIDTH;
        spec.height = below + HEIGHT;
        const terrain_import_desc whole_desc = {.size = sizeof whole_desc,
                                                .paths = LIST(write_tiff(f, "whole.tif", spec)),
                                                .path_count = 1};
        terrain_world *whole = terrain_import_open(&whole_desc, &f->error);
        assert_ok(whole, f->error);

        spec = piece(0, below, transform);
        spec.format = SAMPLEFORMAT_INT;
        spec.tile = 16;
        open_paths(f, LIST(write_piece(f, "se.tif", right, below), write_tiff(f, "sw.tif", spec),
                           write_piece(f, "nw.tif", 0, 0), write_piece(f, "ne.tif", right, 0)));
        assert_map(f, right + WIDTH, below + HEIGHT, pattern, 0);
        assert_place(f, 0, 0, 5e5 + 15, 4e6 - 15);
        for (int step = -4; step <= 4; step++)
            assert_normals_equal(f->world, whole, 30 * right + 10 * step, 30 * below + 7 * step);
        terrain_world_destroy(whole);
    }
}

static double with_gap(int32_t column, int32_t row)
{
    return column >= WIDTH && column < 50 ? NAN : pattern(column, row);
}

static void gaps_are_voids_and_voids_hide_nothing(void **state)
{
    import_fixture *f = *state;
    double transform[6];
    tiff_spec holed = piece(0, 0, transform);
    holed.value = holed_pattern;
    holed.hole = NAN;
    open_paths(f, LIST(write_piece(f, "a.tif", 0, 0), write_tiff(f, "b.tif", holed),
                       write_piece(f, "c.tif", 50, 0)));
    assert_map(f, 50 + WIDTH, HEIGHT, with_gap, 0);

    holed.bias = 10;
    open_paths(f, LIST(path_of(f, "a.tif"), write_tiff(f, "b.tif", holed)));
    assert_near(height_of(f, 0, 0), 10, 0);
}

static void a_folder_of_many_files_needs_few_handles(void **state)
{
    import_fixture *f = *state;
    for (int32_t i = 0; i < 50 * 40; i++) {
        char name[64];
        double transform[6];
        (void)snprintf(name, sizeof name, i % 2 ? "%d.TIF" : "山 \"%d\" l'été.tif", i);
        tiff_spec spec = piece(i % 50 * 3, i / 50 * 20, transform);
        spec.width = 3;
        spec.height = 20;
        spec.format = SAMPLEFORMAT_UINT;
        spec.bits = 8;
        write_tiff(f, name, spec);
    }
    scratch_write_text(&f->scratch, "._1.TIF", "What macOS leaves behind.");
    scratch_write_text(&f->scratch, "readme.txt", "No map.");

    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){48, usual.rlim_max}), 0);
    const bool opened = try_paths(f, LIST(f->scratch.folder));
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_ok(opened, f->error);
    assert_map(f, 150, 800, pattern, 0);
    assert_warned(f, "terraces");
}

static void neighbours_across_the_date_line(void **state)
{
    import_fixture *f = *state;
    open_paths(f, LIST(TIFF_FILE(f, "west.tif", .first_column = WIDTH, .keys = DEGREES,
                                 .transform = GRID(-180, -16, 0.001)),
                       TIFF_FILE(f, "east.tif", .keys = DEGREES,
                                 .transform = GRID(180 - WIDTH * 0.001, -16, 0.001))));
    assert_map(f, 2 * WIDTH, HEIGHT, pattern, 0);
}

static double slopes(int32_t column, int32_t row)
{
    return fabs(hills(column + 1, row) - hills(column, row));
}

static void companions_are_left_out_or_named(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "N45_DSM.tif", UTM, .value = hills);
    TIFF_FILE(f, "N45_STK.tif", UTM, .format = SAMPLEFORMAT_UINT, .bits = 8);
    open_map(f, f->scratch.folder);
    assert_map(f, WIDTH, HEIGHT, hills, 0.001);
    assert_warned(f, "N45_STK.tif");

    const tiff_spec others[] = {
        {UTM, .value = slopes},
        {UTM, .value = hills, .gain = 1 / 0.3048},
        {.value = slopes, .transform = GRID(5e5, 4e6, 25), .keys = PROJECTED(32612)},
        {.value = slopes, .transform = GRID(-111, 36.1447, 0.0003), .keys = DEGREES}};
    for (size_t i = 0; i < COUNT(others); i++) {
        write_tiff(f, "other.tif", others[i]);
        assert_refused(f, LIST(f->scratch.folder), TERRAIN_ERROR_FORMAT,
                       LIST("N45_DSM.tif", "other.tif", "same ground"));
    }
    /* On a coastal plain, slopes in degrees are as large as the heights. */
    assert_refused(f,
                   LIST(TIFF_FILE(f, "low.tif", UTM, .value = hills, .gain = 0.02),
                        TIFF_FILE(f, "other.tif", UTM, .value = slopes, .gain = 0.5)),
                   TERRAIN_ERROR_FORMAT, LIST("same ground"));
    /* So is a count of the scenes that each height was made from. */
    assert_refused(f,
                   LIST(TIFF_FILE(f, "low.tif", UTM, .value = hills, .gain = 0.005),
                        TIFF_FILE(f, "other.tif", UTM, .gain = 0.07)),
                   TERRAIN_ERROR_FORMAT, LIST("same ground"));
    /* Undeclared fill is no disagreement. */
    open_paths(f, LIST(path_of(f, "N45_DSM.tif"),
                       TIFF_FILE(f, "other.tif", UTM, .value = holed_hills, .hole = -99999)));
    assert_map(f, WIDTH, HEIGHT, hills, 0.001);
}

static void a_unit_on_one_tile_is_settled_at_the_seam(void **state)
{
    import_fixture *f = *state;
    static const double GAINS[] = {1 / 0.3048, 1};
    double transform[6];
    tiff_spec labelled = piece(WIDTH, 0, transform);
    labelled.value = hills;
    labelled.gain = GAINS[0];
    labelled.keys = KEYS({1024, 1}, {3072, 32612}, {4096, 8228});
    write_tiff(f, "b.tif", labelled);
    for (size_t i = 0; i < COUNT(GAINS); i++) {
        TIFF_FILE(f, "a.tif", UTM, .value = hills, .gain = GAINS[i]);
        open_map(f, f->scratch.folder);
        assert_map(f, 2 * WIDTH, HEIGHT, hills, 0.002);
        assert_warned(f, "a.tif declares no unit");
    }
    TIFF_FILE(f, "a.tif", UTM, .width = 20, .value = hills, .gain = GAINS[0]);
    assert_refused(f, LIST(f->scratch.folder), TERRAIN_ERROR_FORMAT,
                   LIST("a.tif", "b.tif", "import.height_unit"));
    set(f, "height_unit", "feet");
    open_map(f, f->scratch.folder);
    assert_near(height_of(f, 5, 5), hills(5, 5), 0.002);
    assert_near(height_of(f, 50, 5), hills(50, 5), 0.002);
}

static void files_may_lie_far_apart(void **state)
{
    import_fixture *f = *state;
    const char *const *paths =
        LIST(write_piece(f, "a.tif", 0, 0), write_piece(f, "b.tif", 40000, 40000));
    f->desc.paths = paths;
    f->desc.path_count = 2;
    terrain_world *world = terrain_import_open(&f->desc, &f->error);
    assert_ok(world, f->error);
    float heights[2];
    uint8_t holes[2];
    assert_ok(
        terrain_read_samples(world, (terrain_rect){39999, 40003, 2, 1}, heights, holes, &f->error),
        f->error);
    assert_true(holes[0] && !holes[1]);
    assert_near(heights[1], pattern(40000, 40003), 0);
    terrain_world_destroy(world);
}

static void what_cannot_be_a_mosaic_is_named(void **state)
{
    import_fixture *f = *state;
    assert_refused(f, LIST(f->scratch.folder), TERRAIN_ERROR_FORMAT, LIST("holds no .tif"));
    const char *first = write_piece(f, "a.tif", 0, 0);
    assert_refused(f, LIST(first, TIFF_FILE(f, "bare.tif", .bits = 32)), TERRAIN_ERROR_FORMAT,
                   LIST("bare.tif", "no georeferencing"));
    assert_refused(f, LIST(first, TIFF_FILE(f, "local.tif", .transform = GRID(5e5, 4e6, 30))),
                   TERRAIN_ERROR_FORMAT, LIST("local.tif has none"));
    assert_refused(f, LIST(first, write_piece(f, "far.tif", 5000000, 0)), TERRAIN_ERROR_LIMIT,
                   LIST("4194305"));

    static const char *many[65538];
    for (size_t i = 0; i + 1 < COUNT(many); i++)
        many[i] = first;
    assert_refused(f, many, TERRAIN_ERROR_LIMIT, LIST("65536 files"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(abutting_shared_and_overlapping_edges_leave_no_line),
        IMPORT_TEST(gaps_are_voids_and_voids_hide_nothing),
        IMPORT_TEST(a_folder_of_many_files_needs_few_handles),
        IMPORT_TEST(neighbours_across_the_date_line),
        IMPORT_TEST(companions_are_left_out_or_named),
        IMPORT_TEST(a_unit_on_one_tile_is_settled_at_the_seam),
        IMPORT_TEST(files_may_lie_far_apart),
        IMPORT_TEST(what_cannot_be_a_mosaic_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
