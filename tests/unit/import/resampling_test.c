/* Mosaics whose files do not share a grid. Every file samples one function of the place. */
#include "source_writers.h"

/* The grid that a file is being written on, or that the map has. */
static double grid[6];
static int zone; /* Of UTM; 0 for degrees. */

static double ground(double column, double row)
{
    double at[2] = {grid[0] + (column + 0.5) * grid[1], grid[3] + (row + 0.5) * grid[5]};
    if (zone)
        utm_to_degrees(zone, at[0], at[1], at);
    return hills_at(fmod(at[0] + 720, 360) * 500, at[1] * 500);
}

static double on_grid(int32_t column, int32_t row)
{
    return ground(column, row);
}

static double holed(int32_t column, int32_t row)
{
    return isnan(holed_pattern(column, row)) ? NAN : ground(column, row);
}

static const char *write_ground(import_fixture *f, const char *name, int in_zone, tiff_spec spec)
{
    memcpy(grid, spec.transform, sizeof grid);
    zone = in_zone;
    const uint16_t(*keys)[2] = PROJECTED((uint16_t)(32600 + zone));
    spec.keys = zone ? keys : DEGREES;
    spec.value = spec.value ? spec.value : on_grid;
    return write_tiff(f, name, spec);
}
#define GROUND_FILE(f, name, zone, ...) write_ground(f, name, zone, (tiff_spec){__VA_ARGS__})

/* Returns the share of the samples that are exact, as those of the finest files must be. */
static double assert_ground(const import_fixture *f, int in_zone, double tolerance)
{
    const double *t = f->info.georeference->transform;
    memcpy(grid, (const double[]){t[0] - t[1] / 2, t[1], 0, t[3] - t[5] / 2, 0, t[5]}, sizeof grid);
    zone = in_zone;
    double exact = 0;
    for (int32_t row = 0; row < f->info.height; row++)
        for (int32_t column = 0; column < f->info.width; column++) {
            const double miss = fabs(height_of(f, column, row) - ground(column, row));
            if (miss > tolerance)
                fail_msg("Sample (%d, %d) is %g m off.", column, row, miss);
            exact += miss <= 0.001;
        }
    return exact / f->info.width / f->info.height;
}

static void the_finest_file_wins_and_is_not_resampled(void **state)
{
    import_fixture *f = *state;
    GROUND_FILE(f, "fine.tif", 12, .transform = GRID(5e5 + 307, 4e6 - 211, 10));
    GROUND_FILE(f, "wide.tif", 12, .transform = GRID(5e5, 4e6, 30), .bias = 3);
    open_map(f, f->scratch.folder);
    assert_warned(f, "resampled");
    assert_true(f->info.width == 3 * WIDTH && f->info.height == 3 * HEIGHT && f->info.voids == 0);
    assert_near(assert_ground(f, 12, 7), 1.0 / 9, 0.01);
    assert_place(f, 31, 21, 5e5 + 312, 4e6 - 216);
    assert_near(height_of(f, 31, 21), ground(31, 21), 0.001);
    assert_near(height_of(f, 30, 21), ground(30, 21) + 3, 0.1);
}

static void files_become_metres_and_voids_before_they_are_resampled(void **state)
{
    import_fixture *f = *state;
    GROUND_FILE(f, "a.tif", 12, .transform = GRID(5e5 - 15 * WIDTH, 4e6, 15), .height = 2 * HEIGHT);
    GROUND_FILE(
        f, "b.tif", 12, .transform = GRID(5e5, 4e6, 30), .value = holed, .hole = -99999,
        .gain = 10 / 0.3048,
        .metadata =
            "<GDALMetadata><Item name=\"SCALE\" sample=\"0\" role=\"scale\">0.1</Item>"
            "<Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">foot</Item></GDALMetadata>");
    open_map(f, f->scratch.folder);
    assert_ground(f, 12, 3);
    assert_int_equal(f->info.voids, 32 * 32);
}

static void coarse_neighbours_join_without_a_seam(void **state)
{
    import_fixture *f = *state;
    GROUND_FILE(f, "a.tif", 12, .transform = GRID(5e5, 4e6, 30));
    GROUND_FILE(f, "b.tif", 12, .transform = GRID(5e5 + 30 * WIDTH, 4e6, 30));
    GROUND_FILE(f, "c.tif", 12, .transform = GRID(5e5, 4e6, 5));
    open_map(f, f->scratch.folder);
    assert_ground(f, 12, 4);
    for (int32_t column = 6 * WIDTH - 6; column < 6 * WIDTH + 6; column++)
        assert_near(height_of(f, column, 70), ground(column, 70), 0.05);
}

/* Its tiles have their samples on whole degrees, and fewer columns north of the 50th. */
static void copernicus_across_50_north(void **state)
{
    import_fixture *f = *state;
    const double cell = 1 / 3600.0;
    GROUND_FILE(f, "N49.tif", 0, .width = 60, .height = 60,
                .transform = GRID(10 - cell / 2, 50 + cell / 2, cell));
    GROUND_FILE(f, "N50.tif", 0, .width = 40, .height = 60,
                .transform =
                    (const double[]){10 - 0.75 * cell, 1.5 * cell, 0, 50 + 60.5 * cell, 0, -cell});
    open_map(f, f->scratch.folder);
    assert_true(f->info.width == 60 && f->info.height == 120 && f->info.voids == 0);
    assert_true(assert_ground(f, 0, 2) >= 0.5);

    /* Nearer the pole, the columns halve. */
    GROUND_FILE(f, "N50.tif", 0, .width = 30, .height = 60,
                .transform = (const double[]){10 - cell, 2 * cell, 0, 50 + 60.5 * cell, 0, -cell});
    open_map(f, f->scratch.folder);
    assert_true(f->info.width == 60 && f->info.height == 120 && f->info.voids == 0);
    assert_ground(f, 0, 4);
}

static void srtm_tiles_of_one_and_three_seconds_make_a_rectangle(void **state)
{
    import_fixture *f = *state;
    open_paths(f, LIST(write_raw(f, "N45E010.hgt", "i16be", 61, 61, hills),
                       write_raw(f, "N45E011.hgt", "i16be", 21, 21, hills)));
    assert_true(f->info.height == 61 && f->info.voids == 0);
    assert_near(height_of(f, 90, 30), hills(10, 10), 0.51);
}

static void tiles_in_two_utm_zones(void **state)
{
    import_fixture *f = *state;
    /* Each reaches the meridian between the zones. */
    GROUND_FILE(f, "a.tif", 11, .width = 2300, .height = 300, .tile = 256,
                .transform = GRID(769970 - 23000, 4e6, 10));
    GROUND_FILE(f, "b.tif", 12, .width = 2200, .height = 300, .tile = 256,
                .transform = GRID(229500, 4e6, 10));
    open_map(f, f->scratch.folder);
    assert_string_equal(f->info.georeference->system, "EPSG:32611");
    assert_true(assert_ground(f, 11, 2) * f->info.width * f->info.height >= 2300 * 300);
    const double held = (double)f->info.width * f->info.height - (double)f->info.voids;
    assert_near(held, 4450 * 300, 50 * 300);
}

static void degrees_join_utm_across_the_date_line(void **state)
{
    import_fixture *f = *state;
    GROUND_FILE(f, "a.tif", 60, .width = 100, .height = 100,
                .transform = GRID(713000, 5545000, 10));
    GROUND_FILE(f, "b.tif", 0, .width = 60, .height = 60,
                .transform = GRID(-180.01, 50.025, 0.0004));
    open_map(f, f->scratch.folder);
    assert_in_range(f->info.width, 150, 500);
    assert_true(assert_ground(f, 60, 6) < 0.9);
}

static void a_tiny_fine_patch_cannot_blow_up_a_continent(void **state)
{
    import_fixture *f = *state;
    assert_refused(f,
                   LIST(GROUND_FILE(f, "a.tif", 12, .transform = GRID(5e5, 4e6, 3000)),
                        GROUND_FILE(f, "lidar.tif", 12, .transform = GRID(5e5, 4e6, 0.1))),
                   TERRAIN_ERROR_LIMIT, LIST("lidar.tif", "256 times"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(the_finest_file_wins_and_is_not_resampled),
        IMPORT_TEST(files_become_metres_and_voids_before_they_are_resampled),
        IMPORT_TEST(coarse_neighbours_join_without_a_seam),
        IMPORT_TEST(copernicus_across_50_north),
        IMPORT_TEST(srtm_tiles_of_one_and_three_seconds_make_a_rectangle),
        IMPORT_TEST(tiles_in_two_utm_zones),
        IMPORT_TEST(degrees_join_utm_across_the_date_line),
        IMPORT_TEST(a_tiny_fine_patch_cannot_blow_up_a_continent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
