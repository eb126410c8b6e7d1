#include <signal.h>
#include <sys/resource.h>

#include "source_writers.h"

static const char *export_map(import_fixture *f)
{
    const char *path = path_of(f, "out.tif");
    assert_ok(terrain_export_geotiff(f->world, path, NULL, NULL, &f->error), f->error);
    return path;
}

/* GDAL's view of a file: its system, size and corners, and a checksum of its heights. */
static char *gdal_view(import_fixture *f, const char *name)
{
    char command[512];
    (void)snprintf(command, sizeof command,
                   "view=$(gdalinfo -proj4 -mm -checksum %s) && echo \"$view\" | "
                   "grep -E '[+]proj|^Size|^Upper|^Lower|Min/Max|Checksum|NoData'",
                   name);
    return strdup(run_command(f, command));
}

static void assert_gdal_sees_no_change(import_fixture *f, const char *name)
{
    open_map(f, path_of(f, name));
    const double spacing = f->info.spacing_x;
    const char *exported = export_map(f);
    char *source = gdal_view(f, name);
    char *copy = gdal_view(f, "out.tif");
    assert_non_null(strstr(source, "+proj"));
    assert_non_null(strstr(source, "Checksum"));
    assert_string_equal(copy, source);
    free(source);
    free(copy);
    open_map(f, exported);
    assert_map(f, 300, 270, holed_pattern, 0);
    assert_near(f->info.spacing_x, spacing, 1e-6);
    assert_warned(f, NULL);
}

static void gdal_reads_the_export_as_the_source(void **state)
{
    import_fixture *f = *state;
    tiff_spec spec = {.width = 300,
                      .height = 270,
                      .value = holed_pattern,
                      .hole = NAN,
                      .nodata = "nan",
                      .transform = GRID(10, 60, 0.001),
                      .keys = DEGREES};
    write_tiff(f, "degrees.tif", spec);
    assert_gdal_sees_no_change(f, "degrees.tif");

    spec.transform = (const double[]){7e5, 4, 6, 1e6, 3, -8};
    spec.keys = KEYS({1024, 1}, {1025, 2}, {3072, 2223}, {4096, 5703});
    write_tiff(f, "turned.tif", spec);
    assert_gdal_sees_no_change(f, "turned.tif");

    run_command(f, "gdal_translate -q -a_srs '+proj=tmerc +lat_0=31 +lon_0=-110.5 +k=0.9999375 "
                   "+x_0=200000 +ellps=bessel' -a_ullr 1000 2700 4000 0 degrees.tif own.tif");
    assert_gdal_sees_no_change(f, "own.tif");

    /* An oblique projection, a datum shift, and a system that GeoTIFF's keys cannot hold. */
    for (const char *const *system =
             LIST("+proj=omerc +lat_0=45.3 +lonc=-86 +alpha=337.25 +k=0.9996 +x_0=2546731 "
                  "+y_0=-4354009 +no_uoff +datum=NAD83",
                  "+proj=tmerc +lon_0=9 +x_0=3500000 +ellps=bessel "
                  "+towgs84=598.1,73.7,418.2,0.202,0.045,-2.455,6.7",
                  "+proj=eqearth +lon_0=11 +datum=WGS84");
         *system; system++) {
        char command[400];
        (void)snprintf(command, sizeof command,
                       "gdal_translate -q -a_srs '%s' -a_ullr 1000 2700 4000 0 degrees.tif own.tif",
                       *system);
        run_command(f, command);
        assert_gdal_sees_no_change(f, "own.tif");
    }
}

static void the_vertical_datum_stays_though_its_unit_changes(void **state)
{
    import_fixture *f = *state;
    static const struct {
        uint16_t code;
        const char *datum;
    } SYSTEMS[] = {{5773, "EGM96 geoid"},
                   {6360, "North American Vertical Datum 1988"},
                   {5715, "Mean Sea Level"},
                   {5754, "Poolbeg"}};
    for (size_t i = 0; i < COUNT(SYSTEMS); i++) {
        open_map(f, TIFF_FILE(f, "a.tif", .bias = 1000, .transform = GRID(5e5, 4e6, 30),
                              .keys = KEYS({1024, 1}, {3072, 26912}, {4096, SYSTEMS[i].code})));
        const double height = height_of(f, 3, 4);
        open_map(f, export_map(f));
        assert_near(height_of(f, 3, 4), height, 0.001);
        assert_non_null(
            strstr(run_command(f, "gdalinfo --config GTIFF_REPORT_COMPD_CS YES out.tif"),
                   SYSTEMS[i].datum));
    }
}

static void assert_export_refused(import_fixture *f, const char *name)
{
    assert_false(terrain_export_geotiff(f->world, path_of(f, name), NULL, NULL, &f->error));
    assert_non_null(strstr(f->error.message, "Will not"));
}

static void an_export_spares_all_that_the_map_is_read_from(void **state)
{
    import_fixture *f = *state;
    run_command(f, "mkdir tiles");
    TIFF_FILE(f, "tiles/a.tif", UTM);
    set(f, "imagery", TIFF_FILE(f, "ortho.tif", .gain = 0.001));
    set(f, "splat_1", TIFF_FILE(f, "splat.tif", .gain = 0.001));
    char *before = strdup(run_command(f, "gdalbuildvrt -q all.vrt tiles/a.tif && ln -s tiles/a.tif "
                                         "link.tif && cksum *.tif tiles/*"));
    for (const char *const *map = LIST("all.vrt", "tiles"); *map; map++) {
        open_map(f, path_of(f, *map));
        for (const char *const *name = LIST("tiles/a.tif", "link.tif", "ortho.tif", "splat.tif");
             *name; name++)
            assert_export_refused(f, *name);
    }
    assert_export_refused(f, "tiles/new.tif");
    assert_string_equal(run_command(f, "cksum *.tif tiles/*"), before);
    free(before);
}

static void an_export_among_its_sources_hides_no_later_change(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "a.tif", UTM));
    export_map(f);
    TIFF_FILE(f, "a.tif", UTM, .bias = 2);
    open_map(f, f->scratch.folder);
    assert_near(f->info.min_height, 2, 0);
    assert_warned(f, "out.tif is an export");
}

static void the_old_file_s_sidecars_go_with_it(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "old.tif", .value = holed_pattern, .hole = 255, .nodata = "255",
              .transform = GRID(0, 0, 7));
    run_command(f, "gdal_translate -q -a_scale 0.1 -mask mask,1 -co PROFILE=BASELINE -co TFW=YES "
                   "--config GDAL_TIFF_INTERNAL_MASK NO "
                   "old.tif out.tif && gdaladdo -q -ro out.tif 2 && ls out.tif.aux.xml out.tif.msk "
                   "out.tif.ovr out.tfw && rm old.tif");
    open_map(f, TIFF_FILE(f, "a.tif", UTM));
    open_map(f, export_map(f));
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_string_equal(run_command(f, "ls"), "a.tif\nout.tif\n");
}

static void a_map_with_no_place_keeps_its_cells(void **state)
{
    import_fixture *f = *state;
    set(f, "cell_size", "3x5");
    open_map(f, TIFF_FILE(f, "bare.tif", .bits = 32));
    const char *exported = export_map(f);
    set(f, "cell_size", "auto");
    open_map(f, exported);
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_near(f->info.spacing_x, 3, 0);
    assert_near(f->info.spacing_z, 5, 0);
}

static void a_local_grid_keeps_its_unit(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "site.tif", .transform = GRID(0, 0, 10), .keys = KEYS({3076, 9002})));
    open_map(f, export_map(f));
    assert_near(f->info.spacing_x, 3.048, 1e-9);
    assert_near(f->info.max_height, 126 * 0.3048, 0.001);
}

static bool stop(void *user, double fraction)
{
    (void)user;
    return fraction < 0.5;
}

static const uint8_t OLD[] = "II*\0 An older TIFF.";

static void assert_old_file_stands(import_fixture *f, terrain_code code)
{
    assert_int_equal(f->error.code, code);
    char *text = (char *)scratch_read(path_of(f, "out.tif"), NULL);
    assert_memory_equal(text, OLD, sizeof OLD);
    free(text);
    assert_int_equal(scratch_count(&f->scratch), 2);
}

static void a_failed_export_leaves_the_old_file(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "map.tif", .width = 300, .transform = GRID(0, 0, 1),
                          .keys = PROJECTED(3857)));
    size_t length = 0;
    free(scratch_read(export_map(f), &length));
    scratch_write(&f->scratch, "out.tif", OLD, sizeof OLD);
    assert_false(terrain_export_geotiff(f->world, path_of(f, "out.tif"), stop, NULL, &f->error));
    assert_old_file_stands(f, TERRAIN_ERROR_CANCELLED);

    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    const size_t rooms[] = {4, length / 2, length - 200, length - 1};
    for (size_t i = 0; i < COUNT(rooms); i++) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){rooms[i], usual.rlim_max});
        const bool exported =
            terrain_export_geotiff(f->world, path_of(f, "out.tif"), NULL, NULL, &f->error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(exported);
        assert_old_file_stands(f, TERRAIN_ERROR_IO);
    }
    assert_false(terrain_export_geotiff(NULL, path_of(f, "out.tif"), NULL, NULL, &f->error));
    assert_int_equal(f->error.code, TERRAIN_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(gdal_reads_the_export_as_the_source),
        IMPORT_TEST(the_vertical_datum_stays_though_its_unit_changes),
        IMPORT_TEST(an_export_spares_all_that_the_map_is_read_from),
        IMPORT_TEST(an_export_among_its_sources_hides_no_later_change),
        IMPORT_TEST(the_old_file_s_sidecars_go_with_it),
        IMPORT_TEST(a_map_with_no_place_keeps_its_cells),
        IMPORT_TEST(a_local_grid_keeps_its_unit),
        IMPORT_TEST(a_failed_export_leaves_the_old_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
