/* Imagery and splat maps, as the baked file holds them. */
#include "source_writers.h"
#include "tiles/store.h"

#define BYTES .format = SAMPLEFORMAT_UINT, .bits = 8
#define RGB .bands = 3, .photometric = PHOTOMETRIC_RGB

typedef struct baked_image {
    trn_layer_info info;
    trn_tile tile; /* The first. */
} baked_image;

static const char *write_map(import_fixture *f)
{
    return TIFF_FILE(f, "map.tif", .transform = GRID(5e5, 4e6, 30), .keys = PROJECTED(32612));
}

static const baked_image *bake_over(import_fixture *f, const char *map, trn_layer layer,
                                    const char *picture)
{
    static baked_image image;
    set(f, LIST("imagery", "splat_0", "splat_1")[layer - TRN_LAYER_COLOUR], picture);
    const char *const *paths = LIST(map);
    f->desc.paths = paths;
    f->desc.path_count = 1;
    const char *path = path_of(f, "map.terrain");
    faults_init(&f->faults);
    assert_ok(terrain_import_bake(&f->desc, path, &f->error), f->error);

    trn_host host;
    assert_true(trn_host_init(&host, NULL, NULL));
    trn_store *store = trn_store_open_file(&host, path, &f->error);
    assert_ok(store, f->error);
    trn_store_scratch *scratch = trn_store_scratch_create(store, NULL);
    image.info = trn_store_map(store)->layers[layer];
    assert_true(trn_store_read(store, scratch, (trn_tile_key){layer, 0, 0, 0}, &image.tile, NULL));
    trn_store_scratch_destroy(scratch);
    trn_store_close(store);
    return &image;
}

static const baked_image *bake(import_fixture *f, trn_layer layer, const char *picture)
{
    return bake_over(f, write_map(f), layer, picture);
}

static const uint8_t *pixel(const baked_image *image, int32_t i, int32_t j)
{
    return image->tile.image.rgba + 4 * (ptrdiff_t)(j * TRN_IMAGE_SIDE + i);
}

static void assert_pixel(const baked_image *image, int32_t i, int32_t j, const double rgba[4],
                         double tolerance)
{
    for (int channel = 0; channel < 4; channel++)
        assert_near(pixel(image, i, j)[channel], rgba[channel], tolerance);
}

static double ramps(int32_t column, int32_t row, int32_t band)
{
    return (const double[]){2 * column, 2 * row, 90, 40 + column}[band];
}

static double deep_ramps(int32_t column, int32_t row, int32_t band)
{
    return 257 * ramps(column, row, band);
}

static double opaque_ramps(int32_t column, int32_t row, int32_t band)
{
    return band == 3 ? 255 : ramps(column, row, band);
}

static void imagery_of_every_kind(void **state)
{
    import_fixture *f = *state;
    const double p = pattern(20, 10);
    const struct {
        tiff_spec spec;
        double rgba[4], tolerance;
    } kinds[] = {{{BYTES, RGB, .band_value = ramps}, {40, 20, 90, 255}, 0},
                 {{BYTES, .bands = 4, .photometric = PHOTOMETRIC_RGB, .alpha = true, .planar = true,
                   .tile = 16, .band_value = ramps},
                  {40, 20, 90, 60},
                  0},
                 {{BYTES, .bands = 4, .band_value = ramps}, {40, 20, 90, 255}, 0},
                 {{BYTES}, {p, p, p, 255}, 0},
                 {{BYTES, .photometric = PHOTOMETRIC_PALETTE}, {p, p + 1, p + 2, 255}, 0},
                 {{BYTES, .bands = 3, .photometric = PHOTOMETRIC_YCBCR,
                   .compression = COMPRESSION_JPEG, .tile = 16, .band_value = ramps},
                  {40, 20, 90, 255},
                  5},
                 {{.format = SAMPLEFORMAT_UINT, .bits = 16, RGB, .band_value = deep_ramps},
                  {40, 20, 90, 255},
                  0},
                 {{.format = SAMPLEFORMAT_UINT, .bits = 16, RGB, .band_value = ramps},
                  {113, 57, 255, 255},
                  0}};
    for (size_t i = 0; i < COUNT(kinds); i++)
        assert_pixel(bake(f, TRN_LAYER_COLOUR, write_tiff(f, "picture.tif", kinds[i].spec)), 20, 10,
                     kinds[i].rgba, kinds[i].tolerance);

    const baked_image *image =
        bake(f, TRN_LAYER_COLOUR, write_png(f, "picture.png", 4, 16, deep_ramps));
    assert_pixel(image, 20, 10, (const double[]){40, 20, 90, 60}, 0);
    run_command(f,
                "gdal_translate -q -b 1 -b 2 -b 3 -ot Byte -scale 0 65535 0 255 picture.png a.jpg");
    assert_pixel(bake(f, TRN_LAYER_COLOUR, path_of(f, "a.jpg")), 20, 10,
                 (const double[]){40, 20, 90, 255}, 5);
}

static void nodata_and_masks_let_the_ground_show(void **state)
{
    const tiff_spec specs[] = {{BYTES, RGB, .value = holed_pattern, .hole = 1, .nodata = "1"},
                               {BYTES, RGB, .value = holed_pattern, .mask = true}};
    for (size_t i = 0; i < COUNT(specs); i++) {
        const baked_image *image =
            bake(*state, TRN_LAYER_COLOUR, write_tiff(*state, "a.tif", specs[i]));
        assert_int_equal(pixel(image, 20, 10)[3], 0);
        assert_int_equal(pixel(image, 0, 0)[3], 255); /* Only its green is the nodata value. */
    }
}

static void splat_maps_as_generators_export_them(void **state)
{
    import_fixture *f = *state;
    assert_pixel(bake(f, TRN_LAYER_SPLAT_0, write_png(f, "a.png", 4, 16, deep_ramps)), 20, 10,
                 (const double[]){40, 20, 90, 60}, 0);
    assert_pixel(bake(f, TRN_LAYER_SPLAT_1, write_png(f, "b.png", 3, 8, ramps)), 20, 10,
                 (const double[]){40, 20, 90, 0}, 0);
    assert_pixel(bake(f, TRN_LAYER_SPLAT_0, write_png(f, "a.png", 1, 8, ramps)), 20, 10,
                 (const double[]){40, 0, 0, 0}, 0);
    assert_pixel(
        bake(f, TRN_LAYER_SPLAT_0,
             TIFF_FILE(f, "a.tif", BYTES, .bands = 4, .planar = true, .band_value = ramps)),
        20, 10, (const double[]){40, 20, 90, 60}, 0);
    assert_pixel(bake(f, TRN_LAYER_SPLAT_0, write_png(f, "a.png", 4, 8, opaque_ramps)), 20, 10,
                 (const double[]){40, 20, 90, 0}, 0);
    assert_warned(f, "opaque");
}

/* The ramps tell which pixel of the source a baked pixel was. */
static void find_pixel(const baked_image *image, int32_t i, int32_t j, double source[2],
                       double map[2])
{
    const double *p = image->info.placement;
    source[0] = pixel(image, i, j)[0] / 2.0 + 0.5;
    source[1] = pixel(image, i, j)[1] / 2.0 + 0.5;
    map[0] = 5e5 + 15 + 30 * (p[0] + i * p[1] + j * p[2]);
    map[1] = 4e6 - 15 - 30 * (p[3] + i * p[4] + j * p[5]);
}

static void a_larger_picture_is_cut_to_the_map_and_lines_up(void **state)
{
    import_fixture *f = *state;
    const double t[6] = {5e5 - 1003, 22, 0, 4e6 - 1700, 0, 21};
    const baked_image *image =
        bake(f, TRN_LAYER_COLOUR,
             TIFF_FILE(f, "a.tif", BYTES, RGB, .width = 120, .height = 120, .band_value = ramps,
                       .transform = t, .keys = PROJECTED(32612)));
    assert_in_range(image->info.width, WIDTH * 30 / 22, 60);
    assert_in_range(image->info.height, HEIGHT * 30 / 21, 42);
    for (int32_t i = 0; i < 30; i += 29) {
        double source[2];
        double map[2];
        find_pixel(image, i, i, source, map);
        assert_near(map[0], t[0] + source[0] * t[1], 1e-6);
        assert_near(map[1], t[3] + source[1] * t[5], 1e-6);
    }
}

/* Each pixel over the map must show the source's pixel that to_source(column, row) gives. */
static void assert_lined_up(const baked_image *image,
                            void (*to_source)(double column, double row, double source[2]))
{
    const double *p = image->info.placement;
    int checked = 0;
    for (int32_t j = 0; j < image->info.height && j < 128; j++)
        for (int32_t i = 0; i < image->info.width && i < 128; i++) {
            const double column = p[0] + i * p[1] + j * p[2];
            const double row = p[3] + i * p[4] + j * p[5];
            if (column < 0 || row < 0 || column > WIDTH - 1 || row > HEIGHT - 1)
                continue;
            double source[2];
            to_source(column, row, source);
            assert_pixel(image, i, j, (const double[]){2 * source[0], 2 * source[1], 90, 255},
                         0.55);
            checked++;
        }
    assert_true(checked > 500);
}

static void to_web_mercator_pixel(double column, double row, double source[2])
{
    double degrees[2];
    utm_to_degrees(12, 2e5 + 2e4 * (column + 0.5), 6.8e6 - 2e4 * (row + 0.5), degrees);
    source[0] = (6378137 * degrees[0] * M_PI / 180 + 1.31e7) / 15000 - 0.5;
    source[1] = (8.8e6 - 6378137 * log(tan((45 + degrees[1] / 2) * M_PI / 180))) / 15000 - 0.5;
}

static void pictures_in_another_system_line_up_alone_or_from_a_folder(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "large.tif", .transform = GRID(2e5, 6.8e6, 2e4), .keys = PROJECTED(32612));
    tiff_spec spec = {BYTES,
                      RGB,
                      .width = 120,
                      .height = 120,
                      .band_value = ramps,
                      .transform = GRID(-1.31e7, 8.8e6, 15000),
                      .keys = PROJECTED(3857)};
    assert_lined_up(
        bake_over(f, path_of(f, "large.tif"), TRN_LAYER_COLOUR, write_tiff(f, "web.tif", spec)),
        to_web_mercator_pixel);

    run_command(f, "mkdir ortho");
    spec.width = 60;
    write_tiff(f, "ortho/west.tif", spec);
    spec.first_column = 60;
    spec.transform = GRID(-1.31e7 + 60 * 15000, 8.8e6, 15000);
    write_tiff(f, "ortho/east.tif", spec);
    assert_lined_up(bake_over(f, path_of(f, "large.tif"), TRN_LAYER_COLOUR, path_of(f, "ortho")),
                    to_web_mercator_pixel);
}

/* A picture of the whole world from -180 degrees, whose ramps start at 150 degrees east. */
static double world_ramps(int32_t column, int32_t row, int32_t band)
{
    return fmod(ramps((column + 30) % 360, row, band), 256);
}

static void to_world_pixel(double column, double row, double source[2])
{
    source[0] = 10 + column;
    source[1] = 20 + row;
}

static void to_pixel_from_utm_60(double column, double row, double source[2])
{
    utm_to_degrees(60, 5e5 + 2e4 * (column + 0.5), 6.8e6 - 2e4 * (row + 0.5), source);
    source[0] = (source[0] - 175) * 5 - 0.5;
    source[1] = (63 - source[1]) * 5 - 0.5;
}

static void longitudes_may_be_counted_either_way(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "world.tif", BYTES, RGB, .width = 360, .height = 180, .band_value = world_ramps,
              .transform = GRID(-180, 90, 1), .keys = DEGREES);
    TIFF_FILE(f, "pacific.tif", .transform = GRID(160, 70, 1), .keys = DEGREES);
    assert_lined_up(
        bake_over(f, path_of(f, "pacific.tif"), TRN_LAYER_COLOUR, path_of(f, "world.tif")),
        to_world_pixel);

    TIFF_FILE(f, "west.tif", BYTES, RGB, .width = 120, .height = 120, .band_value = ramps,
              .transform = GRID(-130, 60, 1), .keys = DEGREES);
    TIFF_FILE(f, "east.tif", .transform = GRID(240, 40, 1), .keys = DEGREES);
    assert_lined_up(bake_over(f, path_of(f, "east.tif"), TRN_LAYER_COLOUR, path_of(f, "west.tif")),
                    to_world_pixel);

    run_command(f, "mkdir ortho");
    TIFF_FILE(f, "ortho/a.tif", BYTES, RGB, .width = 25, .height = 50, .band_value = ramps,
              .transform = GRID(175, 63, 0.2), .keys = DEGREES);
    TIFF_FILE(f, "ortho/b.tif", BYTES, RGB, .width = 70, .height = 50, .first_column = 25,
              .band_value = ramps, .transform = GRID(-180, 63, 0.2), .keys = DEGREES);
    TIFF_FILE(f, "utm.tif", .transform = GRID(5e5, 6.8e6, 2e4), .keys = PROJECTED(32660));
    assert_lined_up(bake_over(f, path_of(f, "utm.tif"), TRN_LAYER_COLOUR, path_of(f, "ortho")),
                    to_pixel_from_utm_60);
}

static void a_picture_beside_the_map_is_refused(void **state)
{
    import_fixture *f = *state;
    set(f, "imagery", TIFF_FILE(f, "far.tif", BYTES, .transform = GRID(6e5, 4e6, 30)));
    assert_refused(f, LIST(write_map(f)), TERRAIN_ERROR_FORMAT, LIST("far.tif", "no part"));
    set(f, "imagery",
        TIFF_FILE(f, "far.tif", BYTES, .transform = GRID(10, 50, 0.001), .keys = DEGREES));
    assert_refused(f, LIST(write_map(f)), TERRAIN_ERROR_FORMAT, LIST("far.tif", "no part"));
}

static void a_folder_s_imagery_is_no_part_of_its_mosaic(void **state)
{
    import_fixture *f = *state;
    write_map(f);
    set(f, "imagery", write_png(f, "picture.png", 3, 8, ramps));
    open_map(f, f->scratch.folder);
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(imagery_of_every_kind),
        IMPORT_TEST(nodata_and_masks_let_the_ground_show),
        IMPORT_TEST(splat_maps_as_generators_export_them),
        IMPORT_TEST(a_larger_picture_is_cut_to_the_map_and_lines_up),
        IMPORT_TEST(pictures_in_another_system_line_up_alone_or_from_a_folder),
        IMPORT_TEST(longitudes_may_be_counted_either_way),
        IMPORT_TEST(a_picture_beside_the_map_is_refused),
        IMPORT_TEST(a_folder_s_imagery_is_no_part_of_its_mosaic)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
