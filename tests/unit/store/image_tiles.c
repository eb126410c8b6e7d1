/* The pyramids of imagery and splat maps. */
#include <math.h>
#include <stdlib.h>

#include "unit/store/maps.h"

/* One whole level. */
typedef struct picture {
    int32_t width, height;
    uint8_t *rgba;
} picture;

static uint8_t *pixel_at(const picture *level, int32_t i, int32_t j)
{
    i = i < 0 ? 0 : i < level->width ? i : level->width - 1;
    j = j < 0 ? 0 : j < level->height ? j : level->height - 1;
    return level->rgba + ((size_t)j * (size_t)level->width + (size_t)i) * 4;
}

/* Joins a level's tiles, which must agree where they overlap and repeat the rim beyond it. */
static picture read_level(const trn_store *store, trn_layer layer, int32_t level)
{
    const trn_layer_info *info = &trn_store_map(store)->layers[layer];
    picture whole = {(info->width + (1 << level) - 2) / (1 << level) + 1,
                     (info->height + (1 << level) - 2) / (1 << level) + 1, NULL};
    whole.rgba = noisy_pixels(whole.width, whole.height);
    for (int32_t checking = 0; checking < 2; checking++)
        for (trn_tile_key key = {layer, level, 0, 0}; key.layer == layer && key.level == level;
             next_key(trn_store_map(store), &key)) {
            const uint8_t *texel = read_tile(store, key)->image.rgba;
            for (int32_t at = 0; at < TRN_IMAGE_SIDE * TRN_IMAGE_SIDE; at++, texel += 4) {
                uint8_t *pixel = pixel_at(&whole, key.x * TRN_TILE_CELLS + at % TRN_IMAGE_SIDE,
                                          key.z * TRN_TILE_CELLS + at / TRN_IMAGE_SIDE);
                if (checking)
                    assert_memory_equal(pixel, texel, 4);
                memcpy(pixel, texel, 4);
            }
        }
    return whole;
}

static double to_light(double coded)
{
    return coded <= 10.31 ? coded / 255 / 12.92 : pow((coded / 255 + 0.055) / 1.055, 2.4);
}

static double from_light(double light)
{
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

static double filtered(const picture *finer, int32_t i, int32_t j, int32_t channel, bool light)
{
    i = 2 * i < finer->width ? 2 * i : finer->width - 1;
    j = 2 * j < finer->height ? 2 * j : finer->height - 1;
    double sum = 0, weights = 0;
    for (int32_t down = -1; down <= 1; down++)
        for (int32_t across = -1; across <= 1; across++) {
            const uint8_t *pixel = pixel_at(finer, i + across, j + down);
            const double weight = (2 - abs(across)) * (2 - abs(down)) * (light ? pixel[3] : 1);
            sum += weight * (light ? to_light(pixel[channel]) : pixel[channel]);
            weights += weight;
        }
    return light ? from_light(sum / weights) : sum / weights;
}

static void check_layer(const trn_store *store, trn_layer layer, const uint8_t *rgba)
{
    picture finer = read_level(store, layer, 0);
    assert_memory_equal(finer.rgba, rgba, (size_t)finer.width * (size_t)finer.height * 4);
    for (int32_t level = 1; level < trn_store_map(store)->layers[layer].levels; level++) {
        const picture coarser = read_level(store, layer, level);
        for (int32_t at = 0; at < coarser.width * coarser.height * 4; at++) {
            const double expected = filtered(&finer, at / 4 % coarser.width, at / 4 / coarser.width,
                                             at % 4, layer == TRN_LAYER_COLOUR && at % 4 < 3);
            if (!(fabs(coarser.rgba[at] - expected) <= 0.75))
                fail_msg("Byte %d of level %d is %d, not %g.", at, level, coarser.rgba[at],
                         expected);
        }
        free(finer.rgba);
        finer = coarser;
    }
    free(finer.rgba);
}

typedef struct row_reader {
    const picture *whole;
    int32_t next_row, failing_row;
} row_reader;

static bool read_rows(void *user, int32_t first_row, int32_t count, uint8_t *rgba,
                      terrain_error *error)
{
    row_reader *reader = user;
    if (first_row != reader->next_row || first_row + count > reader->failing_row)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "No row %d.", first_row);
    memcpy(rgba, pixel_at(reader->whole, 0, first_row),
           (size_t)count * (size_t)reader->whole->width * 4);
    reader->next_row += count;
    return true;
}

static void every_level_is_the_filter_of_the_one_below(void **state)
{
    const int32_t sizes[][2] = {{1, 1}, {2, 300}, {257, 130}, {256, 129}, {1031, 5}};
    test_map map = flat_map(10, 10);
    for (size_t i = 0; i < TRN_COUNT(sizes); i++) {
        const picture whole = {sizes[i][0], sizes[i][1], noisy_pixels(sizes[i][0], sizes[i][1])};
        row_reader reader = {&whole, 0, whole.height};
        terrain_image colour = image_of(TERRAIN_IMAGE_COLOUR, whole.width, whole.height, NULL);
        colour.read = read_rows;
        colour.user = &reader;
        const terrain_image splat =
            image_of(TERRAIN_IMAGE_SPLAT_1, whole.height, whole.width, whole.rgba);
        const terrain_image *images[] = {&colour, &splat};
        terrain_source source = i % 3 ? callback_source(&map) : array_source(&map);
        source.images = images;
        source.image_count = 2;
        trn_store *store =
            i % 2 ? bake_and_open(*state, &source, NULL) : open_source(&source, NULL);
        assert_int_equal(trn_store_map(store)->layers[TRN_LAYER_SPLAT_0].levels, 0);
        check_layer(store, TRN_LAYER_COLOUR, whole.rgba);
        check_layer(store, TRN_LAYER_SPLAT_1, whole.rgba);
        trn_store_close(store);
        free(whole.rgba);
    }
    free(map.heights);
}

static trn_store *open_with_image(const terrain_image *image, terrain_error *error)
{
    static const float heights[40 * 10];
    trn_host host;
    assert_true(trn_host_init(&host, NULL, error));
    const terrain_source source = {.size = sizeof source,
                                   .width = 40,
                                   .height = 10,
                                   .heights = heights,
                                   .images = &image,
                                   .image_count = 1};
    return trn_store_open_source(&host, &source, NULL, error);
}

static void colour_is_mixed_as_light_and_by_coverage(void **state)
{
    (void)state;
    /* Stripes of black and white, then of green and transparent red. */
    const uint8_t kinds[4][4] = {{0, 0, 0, 255}, {255, 255, 255, 255}, {0, 200, 0, 255}, {255}};
    uint8_t rgba[32][4];
    for (size_t i = 0; i < 32; i++)
        memcpy(rgba[i], kinds[i / 16 * 2 + i % 2], 4);
    const terrain_image image = image_of(TERRAIN_IMAGE_COLOUR, 32, 1, (const uint8_t *)rgba);
    terrain_error error;
    trn_store *store = open_with_image(&image, &error);
    assert_ok(store, error);
    const uint8_t *texels = read_tile(store, (trn_tile_key){TRN_LAYER_COLOUR, 1, 0, 0})->image.rgba;
    const uint8_t grey[4] = {188, 188, 188, 255}, green[4] = {0, 200, 0, 128};
    assert_memory_equal(texels + 4 * 4, grey, 4);
    assert_memory_equal(texels + 12 * 4, green, 4);
    trn_store_close(store);
}

static void an_image_covers_the_whole_map_by_default(void **state)
{
    (void)state;
    uint8_t *rgba = noisy_pixels(10, 10);
    const terrain_image image = image_of(TERRAIN_IMAGE_SPLAT_0, 10, 10, rgba);
    terrain_error error;
    trn_store *store = open_with_image(&image, &error);
    assert_ok(store, error);
    const double expected[6] = {1.5, 4, 0, 0, 0, 1};
    assert_memory_equal(trn_store_map(store)->layers[TRN_LAYER_SPLAT_0].placement, expected,
                        sizeof expected);
    trn_store_close(store);
    free(rgba);
}

static void bad_images_are_refused(void **state)
{
    (void)state;
    const picture whole = {4, 200, noisy_pixels(4, 200)};
    terrain_error error;
    terrain_image image = image_of((terrain_image_role)3, 4, 200, whole.rgba);
    assert_null(open_with_image(&image, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "role");
    image = image_of(TERRAIN_IMAGE_COLOUR, TERRAIN_MAX_SIDE + 1, 1, whole.rgba);
    assert_null(open_with_image(&image, &error));
    assert_error(&error, TERRAIN_ERROR_LIMIT, "4194305");
    image = image_of(TERRAIN_IMAGE_COLOUR, 4, 200, whole.rgba);
    image.placement[1] = 1;
    assert_null(open_with_image(&image, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "placement");
    image = image_of(TERRAIN_IMAGE_COLOUR, 4, 200, NULL);
    assert_null(open_with_image(&image, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "rgba or read");
    row_reader reader = {&whole, 0, 150};
    image.read = read_rows;
    image.user = &reader;
    assert_null(open_with_image(&image, &error));
    assert_error(&error, TERRAIN_ERROR_FORMAT, "No row");
    free(whole.rgba);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_is_the_filter_of_the_one_below),
        cmocka_unit_test(colour_is_mixed_as_light_and_by_coverage),
        cmocka_unit_test(an_image_covers_the_whole_map_by_default),
        cmocka_unit_test(bad_images_are_refused),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
