/* The version 1 fixture, and the same map in version 2: whole, damaged in every way, and on failing
 * storage. */
#include <math.h>
#include <stdlib.h>

#include "support/faults.h"
#include "support/random.h"
#include "tiles/flat_index.h"
#include "tiles/tile_codec.h"
#include "unit/store/pyramid_oracle.h"

#define FIXTURE FIXTURES "/v1.terrain"

enum {
    MAX_TILES = 16,
    SPARE_BYTES = 2 * TRN_MAX_FRAME_BYTES
};

/* A copy of the fixture in memory, to spoil. */
typedef struct spoilt_copy {
    test_faults faults;
    trn_host host;
    uint8_t *bytes;
    size_t length;
    trn_store *whole;
    trn_tile tiles[MAX_TILES];
    int32_t tile_count;
    terrain_error error;
} spoilt_copy;

static size_t tile_bytes(trn_tile_key key)
{
    return key.layer == TRN_LAYER_HEIGHTS
               ? offsetof(trn_height_tile, holes) + (TRN_TILE_SAMPLES + 7) / 8
               : sizeof(trn_image_tile);
}

static test_scratch baked_maps;

static int load(void **state, const char *path)
{
    static spoilt_copy self;
    self.bytes = scratch_read(path, &self.length);
    uint8_t *roomy = realloc(self.bytes, self.length + SPARE_BYTES);
    assert_non_null(roomy);
    self.bytes = roomy;
    self.whole = open_file(path);
    self.tile_count = 0;
    trn_tile_key key = {0};
    do
        self.tiles[self.tile_count++] = *read_tile(self.whole, key);
    while (next_key(trn_store_map(self.whole), &key));
    faults_init(&self.faults);
    self.faults.memory = self.bytes;
    self.faults.memory_length = self.length;
    *state = &self;
    return trn_host_init(&self.host, &self.faults.hooks, NULL) ? 0 : -1;
}

static int set_up_version_1(void **state)
{
    scratch_create(&baked_maps);
    return load(state, FIXTURE);
}

static int set_up_version_2(void **state)
{
    full_source full;
    scratch_create(&baked_maps);
    full_source_init(&full);
    const char *path = scratch_path(&baked_maps, "map.terrain");
    bake_source(&full.source, "precision = 0.125", path);
    const int result = load(state, path);
    full_source_free(&full);
    return result;
}

static int tear_down(void **state)
{
    spoilt_copy *self = *state;
    trn_store_close(self->whole);
    scratch_remove(&baked_maps);
    free(self->bytes);
    return faults_clean(&self->faults) ? 0 : -1;
}

static trn_store *open_copy(spoilt_copy *self)
{
    self->error = (terrain_error){0};
    return trn_store_open_file(&self->host, "copy.terrain", &self->error);
}

/* Returns how many tiles failed, or -1 if the file did not open. All that is read must be right. */
static int32_t count_failures(spoilt_copy *self)
{
    trn_store *store = open_copy(self);
    if (!store)
        return -1;
    const trn_map *map = trn_store_map(store), *expected = trn_store_map(self->whole);
    assert_memory_equal(map->layers[1].placement, expected->layers[1].placement, 48);
    assert_true(map->spacing_x == expected->spacing_x && map->max_height == expected->max_height);
    assert_string_equal(map->georeference.system, expected->georeference.system);
    trn_store_scratch *scratch = trn_store_scratch_create(store, NULL);
    const uint64_t allocations = self->faults.allocations;
    static trn_tile tile;
    int32_t failures = 0, at = 0;
    trn_tile_key key = {0};
    do {
        if (trn_store_read(store, scratch, key, &tile, &self->error))
            assert_true(memcmp((uint8_t *)&tile, (uint8_t *)&self->tiles[at], tile_bytes(key)) ==
                        0);
        else
            failures++;
        at++;
    } while (next_key(expected, &key));
    assert_int_equal(self->faults.allocations, allocations);
    trn_store_scratch_destroy(scratch);
    trn_store_close(store);
    return failures;
}

static void version_1_opens_whole(void **state)
{
    spoilt_copy *self = *state;
    assert_int_equal(count_failures(self), 0);
    full_source full;
    full_source_init(&full);
    trn_store *store = open_file(FIXTURE);
    const trn_map *map = trn_store_map(store);
    assert_true(map->exact && map->georeferenced && map->spacing_x == 30 && map->spacing_z == 20);
    assert_string_equal(map->georeference.system, "EPSG:32612");
    assert_memory_equal(map->georeference.transform, full.georeference.transform, 48);
    assert_memory_equal(map->layers[TRN_LAYER_COLOUR].placement, full.colour.placement, 48);
    for (size_t i = 0; i < TRN_COUNT(full.images); i++) {
        const terrain_image *image = full.images[i];
        const trn_layer layer = (trn_layer)(TRN_LAYER_COLOUR + image->role);
        assert_true(map->layers[layer].width == image->width &&
                    map->layers[layer].height == image->height);
        const uint8_t *texels = read_tile(store, (trn_tile_key){.layer = layer})->image.rgba;
        for (int32_t row = 0; row < image->height; row++)
            assert_memory_equal(texels + row * TRN_IMAGE_SIDE * 4,
                                image->rgba + row * image->width * 4, (size_t)image->width * 4);
    }
    free(check_and_close(store, &full.map, true, 0.0625).heights);
    full_source_free(&full);
}

static void opening_reads_little(void **state)
{
    spoilt_copy *self = *state;
    trn_store_close(open_copy(self));
    assert_in_range(self->faults.reads, 2, self->bytes[8] == 1 ? 6 : 2);
    assert_in_range(self->faults.bytes_read, TRN_PREAMBLE_BYTES, 4096);
}

static void the_index_is_read_once(void **state)
{
    spoilt_copy *self = *state;
    assert_int_equal(count_failures(self), 0);
    /* The heights have two tiers, and each of the two images has one. */
    assert_int_equal(self->faults.reads, 2 + 4 + self->tile_count);
}

static void each_read_may_fail_or_fall_short(void **state)
{
    spoilt_copy *self = *state;
    trn_store_close(open_copy(self));
    const uint64_t opening = self->faults.reads;
    self->faults.reads = 0;
    assert_int_equal(count_failures(self), 0);
    const uint64_t reads = self->faults.reads;
    for (uint64_t fault = 0; fault < 2 * reads; fault++) {
        self->faults.reads = 0;
        self->faults.fail_read = 1 + fault / 2;
        self->faults.short_read = fault % 2;
        assert_int_equal(count_failures(self), fault < 2 * opening ? -1 : 1);
        assert_error(&self->error, TERRAIN_ERROR_IO, "copy.terrain");
    }
}

static void a_file_cut_anywhere_is_refused(void **state)
{
    spoilt_copy *self = *state;
    for (size_t length = 0; length < self->length; length++) {
        self->faults.memory_length = length;
        assert_null(open_copy(self));
        assert_error(&self->error, TERRAIN_ERROR_FORMAT,
                     length < 8 ? "not a .terrain" : "cut short");
    }
}

static void a_flipped_bit_is_never_misread(void **state)
{
    spoilt_copy *self = *state;
    test_random random = {9};
    int32_t flips = 0, noticed = 0;
    /* Each byte of the preamble, the index and the description, and a sample of the rest. */
    for (size_t at = 0; at < self->length; at += at < 200 || at + 600 > self->length ? 1 : 23) {
        const uint8_t bit = (uint8_t)(1 << random_below(&random, 8));
        self->bytes[at] ^= bit;
        const int32_t failures = count_failures(self);
        self->bytes[at] ^= bit;
        assert_true(failures <= 1 || self->bytes[8] == 2);
        assert_true(failures == 0 || strstr(self->error.message, "copy.terrain"));
        flips++;
        noticed += failures != 0;
    }
    assert_true(noticed > flips * 9 / 10);
}

static void tiles_in_the_wrong_place_are_noticed(void **state)
{
    spoilt_copy *self = *state;
    uint8_t *index = self->bytes + TRN_PREAMBLE_BYTES;
    memcpy(index, index + TRN_EXTENT_BYTES, TRN_EXTENT_BYTES);
    assert_int_equal(count_failures(self), 1);
    assert_error(&self->error, TERRAIN_ERROR_FORMAT, "tile (0, 0) of level 0 of its heights");
}

static void a_newer_version_is_named(void **state)
{
    spoilt_copy *self = *state;
    self->bytes[8] = 3;
    assert_null(open_copy(self));
    assert_error(&self->error, TERRAIN_ERROR_FORMAT, "format version 3");
}

/* Appends a well-made frame of a description, or else of a tile, and points the file at it.
 * Both end in bytes of the kind that a later release might add. */
static void forge(spoilt_copy *self, const trn_map *map, trn_tile_key key, const trn_tile *tile)
{
    trn_codec *codec = trn_codec_create(&self->host, true, NULL);
    assert_non_null(codec);
    trn_packer content = {.bytes = codec->content};
    trn_packer file = {.bytes = self->bytes, .used = self->length};
    static trn_map_file description;
    if (map) {
        description.map = *map;
        trn_pack_description(&content, &codec->work, &description);
    } else {
        trn_pack_tile(&content, &codec->work, key, tile);
    }
    trn_pack_number(&content, 0x12345678, 4);
    assert_true(trn_pack_frame(codec, &content, TRN_FOR_GOOD, &file, NULL));
    self->faults.memory_length = file.used;
    const trn_extent extent = {self->length, (uint32_t)(file.used - self->length)};
    file.used = map ? TRN_PREAMBLE_BYTES - TRN_EXTENT_BYTES
                    : (size_t)trn_flat_index_place(trn_store_map(self->whole), key);
    trn_pack_extent(&file, extent);
    trn_free(&self->host, codec);
}

static void assert_claim_refused(spoilt_copy *self, const trn_map *map, terrain_code code,
                                 const char *text)
{
    forge(self, map, (trn_tile_key){0}, NULL);
    assert_null(open_copy(self));
    assert_error(&self->error, code, text);
}

static void impossible_descriptions_are_refused(void **state)
{
    spoilt_copy *self = *state;
    const trn_map *honest = trn_store_map(self->whole);
    forge(self, honest, (trn_tile_key){0}, NULL);
    assert_int_equal(count_failures(self), 0);
    trn_map map = *honest;
    map.layers[0].width = map.layers[0].height = TERRAIN_MAX_SIDE;
    assert_claim_refused(self, &map, TERRAIN_ERROR_FORMAT, "bytes can hold");
    /* Where the file is long enough, the claim still costs no memory and no reading. */
    self->faults.memory_length = PTRDIFF_MAX;
    self->faults.bytes_read = 0;
    trn_store_close(open_copy(self));
    assert_in_range(self->faults.bytes_read, 1, 4096);
    map.layers[2].width = map.layers[2].height = -1;
    assert_claim_refused(self, &map, TERRAIN_ERROR_LIMIT, "the limit is 4194305");
    map = *honest;
    map.layers[0].width = map.layers[0].height = 0;
    assert_claim_refused(self, &map, TERRAIN_ERROR_FORMAT, "at least 1 x 1");
    map = *honest;
    map.spacing_z = INFINITY;
    assert_claim_refused(self, &map, TERRAIN_ERROR_FORMAT, "spacing");
    map = *honest;
    map.max_height = NAN;
    assert_claim_refused(self, &map, TERRAIN_ERROR_FORMAT, "max_height");
    assert_in_range(self->faults.peak_bytes, 1, 4 << 20);
}

static void impossible_tiles_are_refused(void **state)
{
    spoilt_copy *self = *state;
    static trn_tile tile;
    trn_height_tile *ground = &tile.ground;
    const struct {
        float *field, value;
    } lies[] = {{NULL, 0},
                {&ground->heights[777], NAN},
                {&ground->heights[0], -3e38F},
                {&ground->blocks[1].low, 1e9F},
                {&ground->blocks[1].high, INFINITY},
                {&ground->blocks[2].error, -1},
                {&ground->blocks[3].bulge, NAN}};
    for (size_t i = 0; i < TRN_COUNT(lies); i++) {
        const trn_tile_key key = {.level = 1};
        tile = *read_tile(self->whole, key);
        if (lies[i].field)
            *lies[i].field = lies[i].value;
        forge(self, NULL, key, &tile);
        assert_int_equal(count_failures(self), i > 0);
    }
}

#define ON_VERSION(number, test)                                                                   \
    cmocka_unit_test_setup_teardown(test, set_up_version_##number, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_VERSION(1, version_1_opens_whole),
        ON_VERSION(1, opening_reads_little),
        ON_VERSION(2, opening_reads_little),
        ON_VERSION(2, the_index_is_read_once),
        ON_VERSION(1, each_read_may_fail_or_fall_short),
        ON_VERSION(2, each_read_may_fail_or_fall_short),
        ON_VERSION(1, a_file_cut_anywhere_is_refused),
        ON_VERSION(2, a_file_cut_anywhere_is_refused),
        ON_VERSION(1, a_flipped_bit_is_never_misread),
        ON_VERSION(2, a_flipped_bit_is_never_misread),
        ON_VERSION(1, tiles_in_the_wrong_place_are_noticed),
        ON_VERSION(2, a_newer_version_is_named),
        ON_VERSION(1, impossible_descriptions_are_refused),
        ON_VERSION(1, impossible_tiles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
