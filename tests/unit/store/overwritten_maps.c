/* A map that is overwritten while it is open gives its own tiles or none, in both versions of the
 * format and through the file hooks too. */
#include <stdio.h>
#include <stdlib.h>

#include "support/faults.h"
#include "tiles/flat_index.h"
#include "tiles/tile_codec.h"
#include "unit/store/maps.h"

enum {
    MOST_FILE_BYTES = 1 << 20,
    TILES = 11 /* Of 500 x 100 samples. */
};

typedef struct map_bytes {
    uint8_t *bytes;
    size_t length;
} map_bytes;

static trn_extent append_frame(trn_codec *codec, const trn_packer *content, trn_packer *file)
{
    const size_t start = file->used;
    assert_true(trn_pack_frame(codec, content, TRN_FOR_GOOD, file, NULL));
    return (trn_extent){start, (uint32_t)(file->used - start)};
}

static map_bytes as_version_1(const trn_store *store)
{
    static trn_map_file description;
    description.map = *trn_store_map(store);
    trn_host host;
    assert_true(trn_host_init(&host, NULL, NULL));
    trn_codec *codec = trn_codec_create(&host, true, NULL);
    trn_packer file = {.bytes = calloc(MOST_FILE_BYTES, 1), .used = 1024};
    assert_true(codec && file.bytes);
    trn_tile_key key = {0};
    do {
        trn_packer content = {.bytes = codec->content};
        trn_pack_tile(&content, &codec->work, key, read_tile(store, key));
        trn_packer entry = {.bytes = file.bytes + trn_flat_index_place(&description.map, key)};
        trn_pack_extent(&entry, append_frame(codec, &content, &file));
    } while (next_key(&description.map, &key));
    trn_packer content = {.bytes = codec->content}, preamble = {.bytes = file.bytes};
    trn_pack_description(&content, &codec->work, &description);
    trn_pack_preamble(&preamble, 1, append_frame(codec, &content, &file));
    trn_free(&host, codec);
    return (map_bytes){file.bytes, file.used};
}

static map_bytes baked(test_scratch *scratch, const test_map *map, int version)
{
    const terrain_source source = array_source(map);
    trn_store *store = bake_and_open(scratch, &source, NULL);
    map_bytes made = {0};
    if (version == 1)
        made = as_version_1(store);
    else
        made.bytes = scratch_read(scratch_path(scratch, "map.terrain"), &made.length);
    trn_store_close(store);
    return made;
}

/* `mode` is "wb" to do as cp does, or "r+b" to leave the rest of the old file in place. */
static void overwrite(const char *path, const char *mode, const uint8_t *bytes, size_t count)
{
    FILE *file = fopen(path, mode);
    assert_true(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0);
}

/* Fails the test if any tile is not the old map's. */
static int32_t count_readable(const trn_store *live, const trn_store *old)
{
    static trn_tile tile;
    trn_store_scratch *scratch = trn_store_scratch_create(live, NULL);
    int32_t readable = 0;
    trn_tile_key key = {0};
    do {
        terrain_error error;
        if (!trn_store_read(live, scratch, key, &tile, &error)) {
            assert_non_null(strstr(error.message, "live.terrain"));
            continue;
        }
        readable++;
        assert_memory_equal(tile.ground.heights, read_tile(old, key)->ground.heights,
                            sizeof tile.ground.heights);
    } while (next_key(trn_store_map(old), &key));
    trn_store_scratch_destroy(scratch);
    return readable;
}

static void check_overwrites(test_scratch *scratch, map_bytes old, map_bytes other, bool hooked)
{
    test_faults faults;
    faults_init(&faults);
    trn_host host;
    assert_true(trn_host_init(&host, hooked ? &faults.hooks : NULL, NULL));
    trn_store *truth = open_file(scratch_write(scratch, "old.terrain", old.bytes, old.length));
    for (int way = 0; way < 8; way++) {
        const char *path = scratch_write(scratch, "live.terrain", old.bytes, old.length);
        scratch_age(path, 60);
        trn_store *live = trn_store_open_file(&host, path, NULL);
        assert_non_null(live);
        if (way & 1)
            assert_int_equal(count_readable(live, truth), TILES);
        const bool half_done = way & 2, in_place = way & 4;
        /* Through hooks, version 1 can tell only by its start and its end. */
        if (!(half_done && in_place && hooked && old.bytes[8] == 1)) {
            overwrite(path, in_place ? "r+b" : "wb", other.bytes,
                      other.length / (half_done ? 2 : 1));
            assert_in_range(count_readable(live, truth), 0, TILES - 1);
        }
        trn_store_close(live);
    }
    trn_store_close(truth);
}

/* Heights on a grid of integers, so that a change leaves every frame as long as it was. */
static test_map terraces(float base, int32_t first_step)
{
    const test_map map = flat_map(500, 100);
    for (int32_t row = 0; row < map.height; row++)
        for (int32_t column = 0; column < map.width; column++)
            *map_at(&map, column, row) =
                base + (float)((column / 50 + first_step) % 10 * 8 + row % 2);
    return map;
}

static void another_maps_tiles_are_never_taken(void **state)
{
    test_map maps[] = {terraces(1000, 0), terraces(1010, 0), terraces(1000, 3),
                       rough_map(500, 100)};
    for (int version = 1; version <= 2; version++) {
        const map_bytes old = baked(*state, &maps[0], version);
        for (size_t i = 1; i < TRN_COUNT(maps); i++) {
            const map_bytes other = baked(*state, &maps[i], version);
            check_overwrites(*state, old, other, false);
            check_overwrites(*state, old, other, true);
            free(other.bytes);
        }
        free(old.bytes);
    }
    for (size_t i = 0; i < TRN_COUNT(maps); i++)
        free(maps[i].heights);
}

static void a_map_that_is_baked_again_stays_readable(void **state)
{
    const test_map map = terraces(1000, 0), other = rough_map(500, 100);
    const terrain_source source = array_source(&other);
    for (int version = 1; version <= 2; version++) {
        const map_bytes old = baked(*state, &map, version);
        const char *path = scratch_write(*state, "live.terrain", old.bytes, old.length);
        trn_store *live = open_file(path);
        trn_store *truth = open_file(scratch_write(*state, "old.terrain", old.bytes, old.length));
#ifdef _WIN32 /* NTFS replaces a file that is open, but FAT and Wine 8 refuse. */
        terrain_error error;
        const terrain_bake_desc desc = {.size = sizeof desc, .source = &source, .path = path};
        if (!terrain_bake(&desc, &error))
            assert_error(&error, TERRAIN_ERROR_IO, "Cannot replace");
#else
        bake_source(&source, NULL, path);
#endif
        assert_int_equal(count_readable(live, truth), TILES);
        trn_store_close(live);
        trn_store_close(truth);
        free(old.bytes);
    }
    free(map.heights);
    free(other.heights);
}

static void a_touched_map_of_version_2_stays_readable(void **state)
{
    const test_map map = terraces(1000, 0);
    const map_bytes old = baked(*state, &map, 2);
    const char *path = scratch_write(*state, "live.terrain", old.bytes, old.length);
    trn_store *live = open_file(path);
    trn_store *truth = open_file(scratch_write(*state, "old.terrain", old.bytes, old.length));
    for (int age = 10; age <= 20; age += 10) {
        scratch_age(path, age);
        assert_int_equal(count_readable(live, truth), TILES);
    }
    trn_store_close(live);
    trn_store_close(truth);
    free(old.bytes);
    free(map.heights);
}

/* Its layout, its description and its first and coarsest tiles are all as they were. */
static void a_nearly_identical_map_is_not_taken_for_a_touch(void **state)
{
    const test_map map = terraces(1000, 0);
    *map_at(&map, 321, 11) += 1;
    const map_bytes old = baked(*state, &map, 1);
    map_bytes other = {0};
    /* The bump moves south until the file happens to compress to the same length. */
    for (int32_t row = 13; other.length != old.length; row += 2) {
        assert_true(row < map.height);
        *map_at(&map, 321, row - 2) -= 1;
        *map_at(&map, 321, row) += 1;
        free(other.bytes);
        other = baked(*state, &map, 1);
    }
    const char *path = scratch_write(*state, "live.terrain", old.bytes, old.length);
    scratch_age(path, 60);
    trn_store *live = open_file(path);
    trn_store *truth = open_file(scratch_write(*state, "old.terrain", old.bytes, old.length));
    trn_store *unread = open_file(path);
    assert_int_equal(count_readable(live, truth), TILES);
    overwrite(path, "r+b", other.bytes, other.length);
    assert_int_equal(count_readable(live, truth), 0);
    assert_int_equal(count_readable(unread, truth), 0);
    trn_store_close(unread);
    trn_store_close(live);
    trn_store_close(truth);
    free(old.bytes);
    free(other.bytes);
    free(map.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_maps_tiles_are_never_taken),
        cmocka_unit_test(a_map_that_is_baked_again_stays_readable),
        cmocka_unit_test(a_touched_map_of_version_2_stays_readable),
        cmocka_unit_test(a_nearly_identical_map_is_not_taken_for_a_touch),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
