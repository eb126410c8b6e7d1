/* Units, places and directions. Expected spacings come from the WGS 84 ellipsoid's radii. */
#include "source_writers.h"

static const double RADIANS = M_PI / 180;

/* Metres in a degree of longitude and of latitude. */
static void degree_at(double latitude, double metres[2])
{
    const double eccentricity_squared = 0.00669437999;
    const double w = 1 - eccentricity_squared * pow(sin(latitude * RADIANS), 2);
    metres[0] = 6378137 / sqrt(w) * cos(latitude * RADIANS) * RADIANS;
    metres[1] = 6378137 * (1 - eccentricity_squared) / pow(w, 1.5) * RADIANS;
}

static void assert_spacing(const import_fixture *f, double x, double z)
{
    assert_near(f->info.spacing_x, x, x * 2e-5);
    assert_near(f->info.spacing_z, z, z * 2e-5);
}

static void assert_degree_cells(const import_fixture *f, double cell, double latitude)
{
    double metres[2];
    degree_at(latitude, metres);
    assert_spacing(f, cell * metres[0], cell * metres[1]);
}

static void degrees_become_metres(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "a.tif", .transform = GRID(10, 60.0115, 0.001), .keys = DEGREES));
    assert_degree_cells(f, 0.001, 60);
    assert_place(f, 2, 1, 10.0025, 60.01);
    assert_string_equal(f->info.georeference->system, "EPSG:4326");
    assert_warned(f, NULL);

    open_map(f, TIFF_FILE(f, "b.tif", .transform = GRID(10, 60.0115, 0.001)));
    assert_degree_cells(f, 0.001, 60);
    open_map(f, TIFF_FILE(f, "b.tif", .transform = GRID(10, 60 + HEIGHT / 60.0, 1 / 30.0)));
    assert_degree_cells(f, 1 / 30.0, 60);
    assert_warned(f, "taken as degrees");

    const char *mislabelled =
        TIFF_FILE(f, "c.tif", .transform = GRID(4e5, 4e6, 30), .keys = DEGREES);
    assert_refused(f, LIST(mislabelled), TERRAIN_ERROR_FORMAT, LIST("degrees", "import.cell_size"));
    set(f, "cell_size", "30x20");
    open_map(f, mislabelled);
    assert_spacing(f, 30, 20);
}

static void a_projection_s_scale_is_undone(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "utm.tif", .transform = GRID(5e5, 4e6, 30), .keys = PROJECTED(32612)));
    assert_spacing(f, 30 / 0.9996, 30 / 0.9996);

    const double north = 6378137 * log(tan(75 * RADIANS)); /* Of latitude 60. */
    open_map(
        f, TIFF_FILE(f, "web.tif", .transform = GRID(0, north + 115, 10), .keys = PROJECTED(3857)));
    double metres[2];
    degree_at(60, metres);
    const double degrees = 10 / (6378137 * RADIANS);
    assert_spacing(f, degrees * metres[0], degrees * metres[1] / 2);
}

static void assert_height_unit(const import_fixture *f, double metres)
{
    assert_near(height_of(f, 0, 0), 10000 * metres, 0.001);
}

static void feet_become_metres(void **state)
{
    import_fixture *f = *state;
    tiff_spec spec = {.bias = 10000, .transform = GRID(700000, 1e6, 100), .keys = PROJECTED(2223)};
    open_map(f, write_tiff(f, "plane.tif", spec));
    assert_spacing(f, 30.48 / 0.9999, 30.48 / 0.9999);
    assert_height_unit(f, 0.3048);
    assert_warned(f, "import.height_unit");

    spec.keys = KEYS({1024, 1}, {3072, 2223}, {4096, 5703});
    open_map(f, write_tiff(f, "metres_up.tif", spec));
    assert_height_unit(f, 1);
    assert_warned(f, NULL);

    spec.keys = KEYS({1024, 1}, {3072, 26912}, {4096, 6360});
    open_map(f, write_tiff(f, "vertical_code.tif", spec));
    assert_height_unit(f, 1200.0 / 3937);

    spec.keys = KEYS({1024, 1}, {3072, 26912}, {4096, 5703}, {4099, 9002});
    open_map(f, write_tiff(f, "vertical_key.tif", spec));
    assert_height_unit(f, 0.3048);

    spec.keys = KEYS({1024, 1}, {3072, 26912}, {3076, 9003});
    spec.transform = GRID(5e5 * 3937 / 1200, 1.3e7, 100);
    open_map(f, write_tiff(f, "utm_in_feet.tif", spec));
    assert_spacing(f, 30.48006 / 0.9996, 30.48006 / 0.9996);
    assert_height_unit(f, 1200.0 / 3937);

    set(f, "height_unit", "metres");
    open_map(f, path_of(f, "vertical_code.tif"));
    assert_height_unit(f, 1);
}

static void an_unknown_code_is_named(void **state)
{
    open_map(*state,
             TIFF_FILE(*state, "a.tif", .transform = GRID(0, 0, 5), .keys = PROJECTED(1234)));
    assert_spacing(*state, 5, 5);
    assert_warned(*state, "EPSG:1234");
}

static double from_the_south(int32_t column, int32_t row)
{
    return pattern(column, HEIGHT - 1 - row);
}

static double from_the_east(int32_t column, int32_t row)
{
    return pattern(WIDTH - 1 - column, row);
}

static void north_is_up_and_nothing_is_mirrored(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "south.tif", .value = from_the_south, .tile = 16,
                          .transform = (const double[]){100, 10, 0, 0, 0, 10}));
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_place(f, 0, 0, 105, HEIGHT * 10 - 5);

    open_map(f, TIFF_FILE(f, "east.tif", .value = from_the_east, .tile = 16,
                          .transform = (const double[]){0, -10, 0, 0, 0, -10}));
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_place(f, 0, 0, 5 - WIDTH * 10, -5);

    open_map(f, TIFF_FILE(f, "turned.tif", .transform = (const double[]){0, 4, 6, 0, 3, -8}));
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_spacing(f, 5, 10);
    assert_place(f, 1, 0, 9, 0.5);

    open_map(f, TIFF_FILE(f, "mirrored.tif", .value = from_the_south,
                          .transform = (const double[]){0, 4, -6, 0, 3, 8}));
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_place(f, 0, HEIGHT - 1, -1, 5.5);
}

static void a_tiepoint_may_be_a_sample_s_centre(void **state)
{
    open_map(*state, TIFF_FILE(*state, "point.tif", .transform = GRID(5e5, 4e6, 30),
                               .keys = KEYS({1024, 1}, {1025, 2}, {3072, 32612})));
    assert_place(*state, 0, 0, 5e5, 4e6);
}

static void without_georeferencing_cells_are_a_metre(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "bare.tif", .bits = 32));
    assert_spacing(f, 1, 1);
    assert_null(f->info.georeference);
    assert_warned(f, "import.cell_size");
}

static void world_files_as_people_save_them(void **state)
{
    import_fixture *f = *state;
    static const char *const SAVED[][2] = {
        {"map.tfw", "2.5\n0\n0\n-4\n1000.25\n2000"},
        {"map.TFW", "\xEF\xBB\xBF  2.5e0\r\n0.0\r\n\r\n-0.0\r\n-4.0\r\n1000.25\r\n2000\r\n"},
        {"map.tifw", "2,500\r0,000\r0,000\r-4,000\r1000,250\r2000,000\r"},
        {"map.wld", "2,5\n0\n0\n-4\n1000,25\n2000\n"}};
    TIFF_FILE(f, "map.tif", .bits = 32);
    for (size_t i = 0; i < COUNT(SAVED); i++) {
        const char *world = scratch_write_text(&f->scratch, SAVED[i][0], SAVED[i][1]);
        open_map(f, path_of(f, "map.tif"));
        assert_spacing(f, 2.5, 4);
        assert_place(f, 0, 0, 1000.25, 2000);
        assert_warned(f, NULL);
        assert_int_equal(remove(world), 0);
    }
    static const char *const REFUSED[][2] = {{"30\n0\n0\n-30\n399,015\n2000\n", "thousands"},
                                             {"30\n0\n0\n-30\n3,399,015.5\n2000\n", "6 numbers"},
                                             {"30\n0\n0\n-30\n", "6 numbers"},
                                             {"0\n0\n0\n0\n5\n5\n", "no size"}};
    for (size_t i = 0; i < COUNT(REFUSED); i++) {
        scratch_write_text(&f->scratch, "map.tfw", REFUSED[i][0]);
        assert_refused(f, LIST(path_of(f, "map.tif")), TERRAIN_ERROR_FORMAT, LIST(REFUSED[i][1]));
    }
    open_map(f, TIFF_FILE(f, "map.tif", .transform = GRID(0, 0, 7)));
    assert_spacing(f, 7, 7);
}

static void a_prj_file_gives_the_system(void **state)
{
    import_fixture *f = *state;
    const char *path = TIFF_FILE(f, "map.tif", .transform = GRID(10, 61.15, 0.1));
    scratch_write_text(&f->scratch, "map.prj",
                       "GEOGCS[\"GCS_WGS_1984\",DATUM[\"D_WGS_1984\",SPHEROID[\"WGS_1984\",6378137."
                       "0,298.257223563]],PRIMEM[\"Greenwich\",0.0],UNIT[\"Degree\",0."
                       "0174532925199433]]\r\n");
    open_map(f, path);
    assert_degree_cells(f, 0.1, 60);
    scratch_write_text(&f->scratch, "map.prj", "Projection GEOGRAPHIC\nUnits DD\n");
    open_map(f, path);
    assert_degree_cells(f, 0.1, 60);
    scratch_write_text(&f->scratch, "map.prj", "Lambert, I think");
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("map.prj", "import.cell_size"));

    path = TIFF_FILE(f, "map.tif", .bias = 10000, .transform = GRID(5e5, 4e6, 30));
    scratch_write_text(&f->scratch, "map.prj",
                       "Projection UTM\r\nZone 12\r\nDatum NAD83\r\nZunits FEET\r\nUnits "
                       "METERS\r\nParameters\r\n");
    open_map(f, path);
    assert_spacing(f, 30 / 0.9996, 30 / 0.9996);
    assert_height_unit(f, 1200.0 / 3937);
}

static void an_aux_file_gives_what_a_png_cannot_hold(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "in.tif", .transform = GRID(10, 61.15, 0.1), .keys = DEGREES,
              .value = holed_pattern, .hole = 999, .nodata = "999");
    run_command(f, "gdal_translate -q -ot UInt16 -a_scale 0.5 -a_offset -20 in.tif map.png");
    open_map(f, path_of(f, "map.png"));
    assert_degree_cells(f, 0.1, 60);
    assert_place(f, 0, 0, 10.05, 61.1);
    assert_int_equal(f->info.voids, 16 * 16);
    assert_near(height_of(f, 3, 2), pattern(3, 2) / 2 - 20, 0.001);
    assert_warned(f, NULL);
}

static double upside_down(int32_t column, int32_t row)
{
    return -pattern(column, row);
}

static void depths_lie_below_the_sea(void **state)
{
    import_fixture *f = *state;
    open_map(f, TIFF_FILE(f, "sea.tif", .transform = GRID(5e5, 4e6, 30),
                          .keys = KEYS({1024, 1}, {3072, 32612}, {4096, 5715})));
    assert_map(f, WIDTH, HEIGHT, upside_down, 0);
    assert_string_equal(f->info.georeference->system, "EPSG:32612+5714");

    TIFF_FILE(f, "in.tif", UTM,
              .metadata =
                  "<GDALMetadata><Item name=\"positive\" sample=\"0\">down</Item></GDALMetadata>");
    run_command(f, "gdal_translate -q -of netCDF in.tif sea.nc && rm -f *.aux.xml");
    open_map(f, path_of(f, "sea.nc"));
    assert_map(f, WIDTH, HEIGHT, upside_down, 0);
}

static void a_projection_s_parameters_count(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "in.tif", .transform = GRID(0, 115, 10));
    run_command(f, "gdal_translate -q -a_srs '+proj=merc +k=0.7 +datum=WGS84' in.tif a.tif");
    open_map(f, path_of(f, "a.tif"));
    assert_spacing(f, 10 / 0.7, 10 / 0.7);
}

#define UNIT_IS(name)                                                                              \
    "<GDALMetadata><Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">" name                   \
    "</Item></GDALMetadata>"

static void units_go_by_many_names_and_are_reported(void **state)
{
    import_fixture *f = *state;
    static const struct {
        const char *metadata;
        double metres;
    } UNITS[] = {{UNIT_IS("Centimeters"), 0.01},
                 {UNIT_IS("mm"), 0.001},
                 {UNIT_IS("metres above sea level"), 1},
                 {UNIT_IS("ft (NAVD88)"), 0.3048}};
    for (size_t i = 0; i < COUNT(UNITS); i++) {
        open_map(f, TIFF_FILE(f, "a.tif", UTM, .bias = 10000, .metadata = UNITS[i].metadata,
                              .nodata = "-1.5"));
        assert_height_unit(f, UNITS[i].metres);
    }
    assert_string_equal(f->report.unit, "ft (NAVD88)");
    assert_string_equal(f->report.system, "WGS 84 / UTM zone 12N (EPSG:32612)");
    assert_string_equal(f->report.nodata, "-1.5");
    assert_string_equal(f->report.assumptions, "");
    open_map(f, TIFF_FILE(f, "a.tif", .transform = GRID(0, 0, 30)));
    assert_warned(f, NULL);
    assert_non_null(strstr(f->report.assumptions, "its coordinates are taken as metres.\n"));
    assert_non_null(strstr(f->report.assumptions, "they are taken as metres.\n"));

    const char *path = TIFF_FILE(f, "a.tif", .bias = 10000, .metadata = UNIT_IS("cubits"));
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("cubits", "import.height_unit"));
    set(f, "height_unit", "dm");
    open_map(f, path);
    assert_height_unit(f, 0.1);
    assert_non_null(strstr(f->report.assumptions, "taken as 1 m"));
}

static void an_aux_file_serves_a_raw_file_too_and_must_be_whole(void **state)
{
    import_fixture *f = *state;
    static const char AUX[] =
        "<PAMDataset><GeoTransform>100, 5, 0, 200, 0, -5</GeoTransform>"
        "<PAMRasterBand band=\"1\"><Scale>0.5</Scale></PAMRasterBand></PAMDataset>";
    const char *path = write_raw(f, "a.r16", "u16le", 30, 30, hills);
    scratch_write_text(&f->scratch, "a.r16.aux.xml", AUX);
    open_map(f, path);
    assert_place(f, 0, 0, 102.5, 197.5);
    assert_near(height_of(f, 3, 4), hills(3, 4) / 2, 0.25);
    scratch_write(&f->scratch, "a.r16.aux.xml", (const uint8_t *)AUX, sizeof AUX - 20);
    assert_refused(f, LIST(path), TERRAIN_ERROR_FORMAT, LIST("a.r16.aux.xml"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(degrees_become_metres),
        IMPORT_TEST(a_projection_s_scale_is_undone),
        IMPORT_TEST(feet_become_metres),
        IMPORT_TEST(an_unknown_code_is_named),
        IMPORT_TEST(depths_lie_below_the_sea),
        IMPORT_TEST(a_projection_s_parameters_count),
        IMPORT_TEST(units_go_by_many_names_and_are_reported),
        IMPORT_TEST(an_aux_file_serves_a_raw_file_too_and_must_be_whole),
        IMPORT_TEST(north_is_up_and_nothing_is_mirrored),
        IMPORT_TEST(a_tiepoint_may_be_a_sample_s_centre),
        IMPORT_TEST(without_georeferencing_cells_are_a_metre),
        IMPORT_TEST(world_files_as_people_save_them),
        IMPORT_TEST(a_prj_file_gives_the_system),
        IMPORT_TEST(an_aux_file_gives_what_a_png_cannot_hold)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
