/* The formats that GDAL decodes, and archives. Text and Terragen files are written here by hand. */
#include "source_writers.h"

static FILE *create(import_fixture *f, const char *name)
{
    FILE *file = fopen(path_of(f, name), "wb");
    assert_non_null(file);
    return file;
}

static void write_asc(import_fixture *f, const char *name, int32_t first_column)
{
    FILE *file = create(f, name);
    (void)fprintf(file,
                  "ncols %d\nnrows %d\nxllcorner %d\nyllcorner %d\ncellsize 30\nNODATA_value -1\n",
                  WIDTH, HEIGHT, 500000 + 30 * first_column, 4000000 - 30 * HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const double height = holed_hills(first_column + i % WIDTH, i / WIDTH);
        (void)fprintf(file, "%.3f%c", isnan(height) ? -1 : height,
                      i % WIDTH == WIDTH - 1 ? '\n' : ' ');
    }
    assert_int_equal(fclose(file), 0);
}

static void assert_holed_hills(import_fixture *f, const char *name, int32_t width, double tolerance)
{
    print_message("%s\n", name);
    open_map(f, path_of(f, name));
    assert_map(f, width, HEIGHT, holed_hills, tolerance);
    assert_place(f, 0, 0, 5e5 + 15, 4e6 - 15);
}

static void esri_text_grids(void **state)
{
    import_fixture *f = *state;
    write_asc(f, "a.asc", 0);
    assert_holed_hills(f, "a.asc", WIDTH, 0.002);
    run_command(f, "tr . , <a.asc | sed 's/$/\\r/' >german.ASC && gzip -k a.asc && head -c 3000 "
                   "a.asc >cut.asc");
    assert_holed_hills(f, "german.ASC", WIDTH, 0.002);
    assert_holed_hills(f, "a.asc.gz", WIDTH, 0.002);
    assert_refused(f, LIST(path_of(f, "cut.asc")), TERRAIN_ERROR_FORMAT, LIST("cut.asc"));
}

static void faults_in_a_text_grid_are_named(void **state)
{
    import_fixture *f = *state;
    static const char *const FAULTS[][2] = {{"sed '9s/^[^ ]*/NA/'", "Line 9"},
                                            {"sed '9s/^[^ ]*/1,400.5/'", "thousands"},
                                            {"sed '9s/^[^ ]*//'", "850 values"},
                                            {"sed 's/ncols 37/ncols 36/'", "ncols"},
                                            {"iconv -t UTF-16", "UTF-16"}};
    write_asc(f, "a.asc", 0);
    for (size_t i = 0; i < COUNT(FAULTS); i++) {
        char command[128];
        (void)snprintf(command, sizeof command, "%s a.asc >b.asc", FAULTS[i][0]);
        run_command(f, command);
        assert_refused(f, LIST(path_of(f, "b.asc")), TERRAIN_ERROR_FORMAT,
                       LIST("b.asc", FAULTS[i][1]));
    }
    run_command(f, "(printf '\\357\\273\\277' && cat a.asc) >b.asc && gdalsrsinfo -o wkt_esri "
                   "EPSG:32612 >b.prj");
    assert_holed_hills(f, "b.asc", WIDTH, 0.002);
    assert_non_null(strstr(f->report.system, "zone 12N"));
}

static void gridded_xyz_text_in_any_order(void **state)
{
    import_fixture *f = *state;
    for (int way = 0; way < 4; way++) {
        FILE *file = create(f, "a.xyz");
        (void)fputs(way == 1 ? "\xEF\xBB\xBFX,Y,Z\n" : "", file);
        for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
            const int32_t column = way < 2 ? i % WIDTH : i / HEIGHT;
            const int32_t nth = way < 2 ? i / WIDTH : i % HEIGHT;
            const int32_t row = way % 2 ? HEIGHT - 1 - nth : nth;
            if (!isnan(holed_hills(column, row)))
                (void)fprintf(file, way == 1 ? "%d,%d,%.3f\n" : "%d %d %.3f\n",
                              500015 + 30 * column, 3999985 - 30 * row, hills(column, row));
        }
        assert_int_equal(fclose(file), 0);
        open_map(f, path_of(f, "a.xyz"));
        assert_map(f, WIDTH, HEIGHT, holed_hills, 0.002);
        assert_place(f, 0, 0, 5e5 + 15, 4e6 - 15);
    }
}

static void write_points(import_fixture *f, const char *command)
{
    FILE *file = create(f, "a.xyz");
    for (int32_t row = 0; row < HEIGHT; row++)
        for (int32_t column = 0; column < WIDTH; column++)
            (void)fprintf(file, "%d %d %.2f\n", 500015 + 30 * column, 3999985 - 30 * row,
                          holed_hills(column, row));
    assert_int_equal(fclose(file), 0);
    char line[256];
    (void)snprintf(line, sizeof line, "export LC_ALL=C; (%s) <a.xyz >b.csv", command);
    run_command(f, line);
}

static double holed_seabed(int32_t column, int32_t row)
{
    return -0.3048 * holed_hills(column, row);
}

static void points_as_people_save_them(void **state)
{
    import_fixture *f = *state;
    for (const char *const *command =
             LIST("sort -k3", "tr '\\n' '\\r'", "tr ' .' ';,'", "tr ' ' , | sed 's/-*nan//'",
                  "sed 's/[^ ]*/\"&\"/g; s/ /,/g'",
                  "echo Survey of 2020; echo; cat; echo; echo '# end'", "sed 's/$/ 255 0 0/'",
                  "echo id,Northing,Easting,Z; awk -v OFS=, '{print NR,$2,$1,$3}'");
         *command; command++) {
        write_points(f, *command);
        assert_holed_hills(f, "b.csv", WIDTH, 0.006);
    }
    write_points(f, "echo 'x;y;Depth (ft)'; tr ' ' ';'");
    open_map(f, path_of(f, "b.csv"));
    assert_map(f, WIDTH, HEIGHT, holed_seabed, 0.006);

    /* Arc seconds, rounded to five places. */
    write_points(f, "awk '{printf \"%.5f %.5f %s\\n\", 7 + ($1 - 500015) / 108000, 45 + ($2 - "
                    "3999985) / 108000, $3}'");
    open_map(f, path_of(f, "b.csv"));
    assert_map(f, WIDTH, HEIGHT, holed_hills, 0.006);
    assert_near(f->info.spacing_z, 30.87, 0.05);

    /* A gap among small whole heights is no zero. */
    write_points(f, "grep -v nan | awk '{print $1, $2, NR % 2}'");
    open_map(f, path_of(f, "b.csv"));
    assert_int_equal(f->info.voids, 16 * 16);
}

static void the_rows_of_a_narrow_grid_are_no_points(void **state)
{
    import_fixture *f = *state;
    open_map(f, scratch_write_text(&f->scratch, "grass.txt",
                                   "north: 30\nsouth: 0\neast: 30\nwest: 0\nrows: 3\ncols: 3\n"
                                   "1 2 3\n4 5 6\n7 8 9\n"));
    assert_near(f->info.spacing_x, 10, 0);
    assert_near(height_of(f, 1, 2), 8, 0);
}

static void faults_in_points_are_named(void **state)
{
    import_fixture *f = *state;
    static const char *const FAULTS[][2] = {
        {"sed '9s/ [^ ]*$/ NA/'", "Line 9"},
        {"sed '9s/ [^ ]*$//'", "Line 9"},
        {"cat; echo 500015 3999985 5", "two heights"},
        {"head -n 9", "regular grid"},
        {"awk '{print $1 + NR * NR % 29, $2 + NR % 23, $3}'", "regular grid"},
        {"tr 0-9 a-j", "x, y and height"}};
    for (size_t i = 0; i < COUNT(FAULTS); i++) {
        write_points(f, FAULTS[i][0]);
        assert_refused(f, LIST(path_of(f, "b.csv")), TERRAIN_ERROR_FORMAT,
                       LIST("b.csv", FAULTS[i][1]));
    }
}

static void binary_grids_with_headers(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "in.tif", UTM, .value = holed_hills, .hole = -500, .nodata = "-500");
    run_command(f, "gdal_translate -q -of EHdr -ot Int16 in.tif a.bil && gdal_translate -q -of "
                   "EHdr in.tif b.flt && "
                   "gdal_translate -q -of ENVI in.tif c.raw && gdal_translate -q in.tif d.img && "
                   "gdal_translate -q -of netCDF in.tif e.nc && gdal_translate -q -of GS7BG in.tif "
                   "f.grd && rm -f *.aux.xml");
    for (const char *const *name = LIST("a.bil", "b.flt", "c.raw", "d.img", "e.nc", "f.grd"); *name;
         name++)
        assert_holed_hills(f, *name, WIDTH, **name == 'a' ? 0.5 : 0.001);
    run_command(f, "truncate -s 1000 a.bil c.raw");
    assert_refused(f, LIST(path_of(f, "a.bil")), TERRAIN_ERROR_FORMAT, LIST("a.bil"));
    assert_refused(f, LIST(path_of(f, "c.raw")), TERRAIN_ERROR_FORMAT, LIST("c.raw"));
}

static void dted_with_its_checksums(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "in.tif", .width = 121, .height = 121, .value = hills, .keys = DEGREES,
              .transform = GRID(10 - 1 / 240.0, 46 + 1 / 240.0, 1 / 120.0));
    run_command(f, "gdal_translate -q -of DTED -ot Int16 in.tif n45.dt0");
    open_map(f, path_of(f, "n45.dt0"));
    assert_map(f, 121, 121, hills, 0.5);
    assert_place(f, 0, 0, 10, 46);
    size_t length = 0;
    uint8_t *bytes = scratch_read(path_of(f, "n45.dt0"), &length);
    bytes[length - 101] ^= 1;
    assert_refused(f, LIST(scratch_write(&f->scratch, "n45.dt0", bytes, length)),
                   TERRAIN_ERROR_FORMAT, LIST("checksum"));
    free(bytes);
}

/* Rows run from the south. Metres are (base + sample * scale / 65536) * the size of a cell. */
static void terragen_keeps_north_up(void **state)
{
    import_fixture *f = *state;
    FILE *file = create(f, "a.ter");
    (void)fputs("TERRAGENTERRAIN SIZE", file);
    (void)fwrite((const uint16_t[]){HEIGHT - 1, 0}, 2, 2, file);
    (void)fputs("XPTS", file);
    (void)fwrite((const uint16_t[]){WIDTH, 0}, 2, 2, file);
    (void)fputs("YPTS", file);
    (void)fwrite((const uint16_t[]){HEIGHT, 0}, 2, 2, file);
    (void)fputs("SCAL", file);
    (void)fwrite((const float[]){20, 20, 20}, 4, 3, file);
    (void)fputs("ALTW", file);
    (void)fwrite((const int16_t[]){64, 45}, 2, 2, file);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        (void)fwrite(&(int16_t){(int16_t)lround(
                         (hills(i % WIDTH, HEIGHT - 1 - i / WIDTH) / 20 - 45) * 1024)},
                     2, 1, file);
    (void)fputs("  EOF ", file);
    assert_int_equal(fclose(file), 0);
    open_map(f, path_of(f, "a.ter"));
    assert_map(f, WIDTH, HEIGHT, hills, 0.011);
    assert_near(f->info.spacing_z, 20, 0);
}

static double terrain_rgb(int32_t column, int32_t row, int32_t band)
{
    return (double)(lround((hills(column, row) + 10000) * 10) >> (16 - 8 * band) & 255);
}

static void terrain_rgb_as_webp(void **state)
{
    import_fixture *f = *state;
    write_png(f, "in.png", 3, 8, terrain_rgb);
    run_command(f, "gdal_translate -q -co LOSSLESS=YES in.png a.webp");
    assert_refused(f, LIST(path_of(f, "a.webp")), TERRAIN_ERROR_FORMAT, LIST("import.encoding"));
    set(f, "encoding", "terrain-rgb");
    open_map(f, path_of(f, "a.webp"));
    assert_map(f, WIDTH, HEIGHT, hills, 0.06);
    run_command(f, "gdal_translate -q in.png b.webp");
    assert_refused(f, LIST(path_of(f, "b.webp")), TERRAIN_ERROR_FORMAT, LIST("lossy"));
}

static double with_gap(int32_t column, int32_t row)
{
    return column >= WIDTH && column < 50 ? NAN : hills(column, row);
}

static void a_vrt_of_local_files(void **state)
{
    import_fixture *f = *state;
    static const char IN_FEET[] = "<GDALMetadata><Item name=\"UNITTYPE\" sample=\"0\" "
                                  "role=\"unittype\">ft</Item></GDALMetadata>";
    run_command(f, "mkdir tiles");
    TIFF_FILE(f, "tiles/a.tif", UTM, .value = hills, .gain = 1 / 0.3048, .metadata = IN_FEET);
    TIFF_FILE(f, "b.tif", .value = hills, .gain = 1 / 0.3048, .metadata = IN_FEET,
              .first_column = 50, .transform = GRID(5e5 + 1500, 4e6, 30), .keys = PROJECTED(32612));
    run_command(f, "gzip b.tif && gdalbuildvrt -q all.vrt tiles/a.tif /vsigzip/$PWD/b.tif.gz");
    open_map(f, path_of(f, "all.vrt"));
    assert_map(f, 50 + WIDTH, HEIGHT, with_gap, 0.002);
    TIFF_FILE(f, "tiles/a.tif", UTM, .value = hills);
    assert_refused(f, LIST(path_of(f, "all.vrt")), TERRAIN_ERROR_FORMAT, LIST("same unit"));
    run_command(f, "rm tiles/a.tif");
    assert_refused(f, LIST(path_of(f, "all.vrt")), TERRAIN_ERROR_IO, LIST("tiles/a.tif"));
    assert_refused(
        f,
        LIST(scratch_write_text(&f->scratch, "loop.vrt",
                                "<VRTDataset rasterXSize='9' "
                                "rasterYSize='9'><VRTRasterBand><SimpleSource><SourceFilename "
                                "relativeToVRT='1'>loop.vrt</SourceFilename></SimpleSource></"
                                "VRTRasterBand></VRTDataset>")),
        TERRAIN_ERROR_LIMIT, LIST("itself"));
}

static void archives_alone_and_in_a_folder(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "a.tif", UTM, .value = holed_hills, .hole = NAN, .tile = 16);
    write_asc(f, "b.asc", WIDTH);
    run_command(f,
                "gdalsrsinfo -o wkt_esri EPSG:32612 >b.prj && mkdir in tiles && cp a.tif b.* in && "
                "echo x >in/readme.txt && echo x >in/._a.tif && python3 -m zipfile -c both.ZIP in "
                "&& tar czf both.tar.gz in && "
                "gzip -c a.tif >tiles/a.tif.gz && python3 -m zipfile -c tiles/b.zip b.asc b.prj && "
                "python3 -m zipfile -c none.zip b.prj");
    for (const char *const *name = LIST("in", "both.ZIP", "both.tar.gz", "tiles"); *name; name++)
        assert_holed_hills(f, *name, 2 * WIDTH, 0.002);
    assert_string_equal(run_command(f, "ls tiles"), "a.tif.gz\nb.zip\n");
    assert_refused(f, LIST(path_of(f, "none.zip")), TERRAIN_ERROR_FORMAT,
                   LIST("none.zip holds no"));

    write_raw(f, "N45E010.hgt", "i16be", 61, 61, hills);
    run_command(f, "python3 -m zipfile -c N45E010.SRTMGL3.hgt.zip N45E010.hgt && gzip N45E010.hgt");
    for (const char *const *name = LIST("N45E010.SRTMGL3.hgt.zip", "N45E010.hgt.gz"); *name;
         name++) {
        open_map(f, path_of(f, *name));
        assert_map(f, 61, 61, hills, 0.5);
        assert_place(f, 0, 0, 10, 46);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {IMPORT_TEST(esri_text_grids),
                                       IMPORT_TEST(faults_in_a_text_grid_are_named),
                                       IMPORT_TEST(gridded_xyz_text_in_any_order),
                                       IMPORT_TEST(points_as_people_save_them),
                                       IMPORT_TEST(the_rows_of_a_narrow_grid_are_no_points),
                                       IMPORT_TEST(faults_in_points_are_named),
                                       IMPORT_TEST(binary_grids_with_headers),
                                       IMPORT_TEST(dted_with_its_checksums),
                                       IMPORT_TEST(terragen_keeps_north_up),
                                       IMPORT_TEST(terrain_rgb_as_webp),
                                       IMPORT_TEST(a_vrt_of_local_files),
                                       IMPORT_TEST(archives_alone_and_in_a_folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
