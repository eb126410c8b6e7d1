/* Imagery and splat maps, as the baked file holds them. */
#include "tiles/store.h"
#include "writers.h"

#define BYTES .format = SAMPLEFORMAT_UINT, .bits = 8
#define RGB .bands = 3, .photometric = PHOTOMETRIC_RGB

typedef struct baked_image {
    trn_layer_info info;
    trn_tile tile; /* The first. */
} baked_image;

static const char *write_map(fixture *f)
{
    return TIFF_FILE(f, "map.tif", .transform = GRID(5e5, 4e6, 30), .keys = PROJECTED(32612));
}

static const baked_image *bake(fixture *f, trn_layer layer, const char *picture)
{
    static baked_image image;
    set(f, LIST("imagery", "splat_0", "splat_1")[layer - TRN_LAYER_COLOUR], picture);
    const char *const *paths = LIST(write_map(f));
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
    fixture *f = *state;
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
    run_gdal(f, "gdal_translate -q -b 1 -b 2 -b 3 -ot Byte -scale 0 65535 0 255 picture.png a.jpg");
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
    fixture *f = *state;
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
    fixture *f = *state;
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

static void a_picture_in_another_system_lies_where_gdal_puts_it(void **state)
{
    fixture *f = *state;
    const baked_image *image =
        bake(f, TRN_LAYER_COLOUR,
             TIFF_FILE(f, "a.tif", BYTES, RGB, .width = 120, .height = 120, .band_value = ramps,
                       .transform = GRID(-111.005, 36.15, 0.0002), .keys = DEGREES));
    double source[2];
    double map[2];
    find_pixel(image, 50, 7, source, map);
    char command[256];
    (void)snprintf(command, sizeof command, "echo %f %f | gdaltransform -t_srs EPSG:32612 a.tif",
                   source[0], source[1]);
    char *north = NULL;
    assert_near(map[0], strtod(run_gdal(f, command), &north), 0.1);
    assert_near(map[1], strtod(north, NULL), 0.1);
}

static void a_picture_that_cannot_line_up_is_refused(void **state)
{
    fixture *f = *state;
    set(f, "imagery", TIFF_FILE(f, "far.tif", BYTES, .transform = GRID(6e5, 4e6, 30)));
    assert_refused(f, LIST(write_map(f)), TERRAIN_ERROR_FORMAT, LIST("far.tif", "no part"));

    set(f, "imagery",
        TIFF_FILE(f, "wide.tif", BYTES, .width = 300, .height = 300,
                  .transform = GRID(-116, 62, 0.05), .keys = DEGREES));
    const char *map =
        TIFF_FILE(f, "large.tif", .transform = GRID(2e5, 6.8e6, 2e4), .keys = PROJECTED(32612));
    assert_refused(f, LIST(map), TERRAIN_ERROR_FORMAT, LIST("wide.tif", "gdalwarp"));
    run_gdal(f, strstr(f->error.message, "gdalwarp"));
    set(f, "imagery", path_of(f, "warped.tif"));
    open_map(f, map);
    assert_true(f->info.image_roles & 1U << TERRAIN_IMAGE_COLOUR);
}

static void a_folder_s_imagery_is_no_part_of_its_mosaic(void **state)
{
    fixture *f = *state;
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
        IMPORT_TEST(a_picture_in_another_system_lies_where_gdal_puts_it),
        IMPORT_TEST(a_picture_that_cannot_line_up_is_refused),
        IMPORT_TEST(a_folder_s_imagery_is_no_part_of_its_mosaic)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
