/* Saved edits. */
#include <terrain/file.h>

#include "support/kills.h"
#include "support/process.h"
#include "tiles/bytes.h"
#include "unit/world/watched_world.h"

#define V1_EDITS FIXTURES "v1.edits"
#define V2_EDITS FIXTURES "v2.edits"

enum {
    WIDTH = 200,
    HEIGHT = 70
};

static terrain_world *plain_world(int32_t width)
{
    test_map map = flat_map(width, HEIGHT);
    for (int32_t i = 0; i < width * HEIGHT; i++)
        map.heights[i] = (float)(i % 17);
    terrain_world *world = make_array_world(&map, "");
    free(map.heights);
    return world;
}

/* These are the edits of the fixtures, so they must not change. */
static terrain_world *edited_world(void)
{
    terrain_world *world = plain_world(WIDTH);
    fill_rect(world, (terrain_rect){120, 28, 12, 6}, -12.625F);
    fill_rect(world, (terrain_rect){125, 30, 2, 9}, NAN);
    fill_rect(world, (terrain_rect){199, 69, 1, 1}, 1e-3F);
    return world;
}

static void assert_holds_the_edits(const char *path)
{
    terrain_error error;
    terrain_world *world = plain_world(WIDTH), *expected = edited_world();
    assert_ok(terrain_load_edits(world, path, &error), error);
    assert_same_samples(world, expected);
    assert_true(info_of(world).min_height == -12.625F);
    terrain_world_destroy(world);
    terrain_world_destroy(expected);
}

static const char *save_the_edits(test_scratch *scratch)
{
    terrain_error error;
    const char *path = scratch_path(scratch, "a " SCRATCH_QUOTED("crater") " \xe5\xb1\xb1.edits");
    terrain_world *world = edited_world();
    assert_ok(terrain_save_edits(world, path, &error), error);
    terrain_world_destroy(world);
    return path;
}

static void edits_come_back(void **state)
{
    assert_holds_the_edits(save_the_edits(*state));
    assert_int_equal(scratch_count(*state), 1);
}

static void every_version_opens(void **state)
{
    (void)state;
    assert_holds_the_edits(V1_EDITS);
    assert_holds_the_edits(V2_EDITS);
}

static void loading_lays_edits_over_the_present_ones(void **state)
{
    terrain_error error;
    terrain_world *world = plain_world(WIDTH), *expected = edited_world();
    const char *empty = scratch_path(*state, "empty.edits");
    assert_ok(terrain_save_edits(world, empty, &error) && terrain_load_edits(world, empty, &error),
              error);
    assert_false(terrain_poll_changes(world, &(uint64_t){0}, NULL));
    fill_rect(world, (terrain_rect){119, 28, 2, 1}, 50);
    fill_rect(expected, (terrain_rect){119, 28, 1, 1}, 50);
    assert_ok(terrain_load_edits(world, V1_EDITS, &error), error);
    assert_same_samples(world, expected);
    terrain_world_destroy(world);
    terrain_world_destroy(expected);
}

static void assert_refused(terrain_world *world, const char *path, const char *words)
{
    terrain_error error = {0};
    assert_false(terrain_load_edits(world, path, &error));
    if (!strstr(error.message, words) || !strstr(error.message, path))
        fail_msg("\"%s\" lacks \"%s\".", error.message, words);
    assert_false(terrain_poll_changes(world, &(uint64_t){0}, NULL));
}

static void a_cut_or_damaged_file_is_never_misread(void **state)
{
    size_t length;
    uint8_t *bytes = scratch_read(V2_EDITS, &length);
    terrain_world *world = plain_world(WIDTH), *harmless = plain_world(WIDTH);
    for (size_t cut = 0; cut <= length + 1; cut++)
        if (cut != length)
            assert_refused(world, scratch_write(*state, "cut.edits", bytes, cut), "");
    /* A few bits of a zstd frame mean nothing. */
    terrain_world *expected = edited_world();
    for (size_t at = 0; at < length; at++) {
        bytes[at] ^= (uint8_t)(1 << at % 8);
        if (terrain_load_edits(harmless, scratch_write(*state, "bad.edits", bytes, length), NULL))
            assert_same_samples(harmless, expected);
        bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    bytes[8] = 4;
    assert_refused(world, scratch_write(*state, "new.edits", bytes, length), "version 4");
    assert_refused(world, scratch_write_text(*state, "text.edits", "Some other file."),
                   "not a file of");
    assert_refused(world, scratch_path(*state, "absent.edits"), "Cannot open");
    terrain_world_destroy(world);
    world = plain_world(WIDTH + 1);
    assert_refused(world, V1_EDITS, "200 x 70");
    assert_refused(world, V2_EDITS, "200 x 70");
    terrain_world_destroy(world);
    terrain_world_destroy(harmless);
    terrain_world_destroy(expected);
    free(bytes);
}

/* A record as the manual gives it, in a zstd frame of one raw block. */
static void pack_record(trn_packer *file, const uint32_t *words, size_t count)
{
    trn_pack_number(file, 9 + 4 * count, 4);
    trn_pack_number(file, 0xFD2FB528, 6);
    trn_pack_number(file, 4 * count << 3 | 1, 3);
    for (size_t i = 0; i < count; i++)
        trn_pack_number(file, words[i], 4);
}

/* One square, which sets one height. */
static const char *write_by_hand(test_scratch *scratch, uint32_t claimed, uint32_t x,
                                 uint32_t columns, float height)
{
    uint8_t bytes[512] = "TRNEDITS\1";
    trn_packer file = {.bytes = bytes, .used = 12};
    uint32_t square[2 + 3 * 32 + 1] = {x, 1};
    square[2 + 3 * 5] = columns;
    square[2 + 3 * 32] = trn_float_bits(height);
    pack_record(&file, (uint32_t[]){WIDTH, HEIGHT, claimed}, 3);
    pack_record(&file, square, TRN_COUNT(square));
    return scratch_write(scratch, "hand.edits", bytes, file.used);
}

static void the_documented_layout_is_read_and_checked(void **state)
{
    terrain_error error;
    terrain_world *world = plain_world(WIDTH);
    assert_refused(world, write_by_hand(*state, 1U << 30, 6, 1 << 7, 9), "limit is 1048576");
    assert_refused(world, write_by_hand(*state, 1U << 20, 6, 1 << 7, 9), "too short");
    assert_refused(world, write_by_hand(*state, 1, 6, 1 << 8, 9), "off the map");
    assert_refused(world, write_by_hand(*state, 1, 1U << 31, 1, 9), "off the map");
    assert_refused(world, write_by_hand(*state, 1, 6, 3, 9), "wrong length");
    assert_refused(world, write_by_hand(*state, 1, 6, 1, NAN), "not finite");
    assert_ok(terrain_load_edits(world, write_by_hand(*state, 1, 6, 1 << 7, 99.5F), &error), error);
    float height;
    terrain_height_at(world, 199, 37, TERRAIN_WAIT, &height, NULL);
    assert_true(height == 99.5F);
    terrain_world_destroy(world);
}

/* Version 2's header, for a map with no georeference whose cells are `spacing` metres wide. */
static const char *write_identity(test_scratch *scratch, double spacing, int32_t stride)
{
    uint8_t bytes[512] = "TRNEDITS\2";
    trn_packer file = {.bytes = bytes, .used = 12};
    uint32_t header[22 + 8 * 4] = {WIDTH, HEIGHT};
    memcpy(&header[4], (double[]){spacing, 1}, 2 * sizeof(double));
    for (int32_t i = 0; i < 8 * 4; i++) {
        const int32_t column = trn_least(i % 8 * stride, WIDTH - 1);
        const int32_t row = trn_least(i / 8 * stride, HEIGHT - 1);
        header[22 + i] = trn_float_bits((float)((row * WIDTH + column) % 17));
    }
    pack_record(&file, header, TRN_COUNT(header));
    return scratch_write(scratch, "identity.edits", bytes, file.used);
}

static void the_documented_identity_is_read_and_checked(void **state)
{
    terrain_error error;
    terrain_world *world = plain_world(WIDTH);
    assert_refused(world, write_identity(*state, 3, 32), "3 x 1 m");
    assert_refused(world, write_identity(*state, NAN, 32), "another place");
    assert_refused(world, write_identity(*state, 1, 29), "another shape");
    assert_ok(terrain_load_edits(world, write_identity(*state, 1, 32), &error), error);
    terrain_world_destroy(world);
}

static void a_false_claim_costs_no_memory_and_little_reading(void **state)
{
    watched *w = watched_create(WIDTH, "", INLINE_JOBS);
    uint8_t bytes[64] = "TRNEDITS\1";
    for (uint32_t claimed = 1 << 20; claimed != 0; claimed <<= 4) {
        trn_packer file = {.bytes = bytes, .used = 12};
        pack_record(&file, (uint32_t[]){WIDTH, WIDTH, claimed}, 3);
        const char *path = scratch_write(*state, "vast.edits", bytes, file.used);
        /* Long enough for what it claims, but empty. */
        scratch_resize(path, (uint64_t)1 << 32);
        w->faults.peak_bytes = w->faults.bytes_read = 0;
        assert_refused(w->world, path, claimed == 1 << 20 ? "damaged" : "limit is 1048576");
        assert_in_range(w->faults.peak_bytes - w->faults.live_bytes, 1, 4 << 20);
        assert_in_range(w->faults.bytes_read, 1,
                        (1 << 20) + 100); /* The header, and one read ahead. */
    }
    watched_destroy(w);
}

static bool keep_saving(const char *path)
{
    terrain_world *world = edited_world();
    kills_may_begin();
    while (terrain_save_edits(world, path, NULL))
        continue;
    return false;
}

static void a_kill_at_any_moment_leaves_a_whole_file(void **state)
{
    const char *path = save_the_edits(*state);
    test_random random = {3};
    /* Until many kills have come in the middle of a save, which their drafts show. */
    for (int round = 0; scratch_count(*state) <= KILLS_WANTED; round++) {
        assert_true(round < 2000);
        kill_during_work(path, &random, 0.01);
        assert_holds_the_edits(path);
    }
}

static void a_full_disk_leaves_the_old_file(void **state)
{
    if (!process_limit_file_size(PROCESS_NO_LIMIT))
        skip();
    const char *path = save_the_edits(*state);
    watched *w = watched_create(1025, "", DEFERRED_JOBS);
    fill_rect(w->world, (terrain_rect){0, 0, 200, 200}, 3);
    for (uint64_t attempt = 0; attempt < 6; attempt++) {
        terrain_error error;
        process_limit_file_size(attempt * 233);
        const bool saved = terrain_save_edits(w->world, path, &error);
        process_limit_file_size(PROCESS_NO_LIMIT);
        assert_false(saved);
        assert_int_equal(error.code, TERRAIN_ERROR_IO);
        assert_int_equal(scratch_count(*state), 1);
        assert_holds_the_edits(path);
    }
    watched_destroy(w);
}

static void assert_not_replaced(terrain_world *world, const char *path)
{
    terrain_error error = {0};
    size_t length, length_after;
    uint8_t *before = scratch_read(path, &length);
    assert_false(terrain_save_edits(world, path, &error));
    assert_error(&error, TERRAIN_ERROR_IO, "Will not replace");
    uint8_t *after = scratch_read(path, &length_after);
    assert_int_equal(length_after, length);
    assert_memory_equal(after, before, length);
    free(before);
    free(after);
}

static void a_save_replaces_only_saved_edits(void **state)
{
    terrain_error error;
    test_map map = rough_map(WIDTH, HEIGHT);
    const terrain_source source = array_source(&map);
    const char *open_map = scratch_path(*state, "open.terrain");
    const char *other_map = scratch_path(*state, "other.terrain");
    const char *link = scratch_path(*state, "link.edits");
    bake_source(&source, NULL, open_map);
    bake_source(&source, NULL, other_map);
    free(map.heights);
    /* Raw heights have no signature, so only being an input protects them. */
    const char *raw = scratch_write(*state, "heights.raw", (uint8_t[]){0, 1, 0, 2}, 4);
    scratch_link(raw, link);

    char folder[TERRAIN_PATH_BYTES], input[] = "heights.raw";
    assert_true(terrain_file_resolve(".", folder, NULL));
    process_change_folder(scratch_path(*state, "."));
    const terrain_world_desc desc = {
        .size = sizeof desc, .path = open_map, .inputs = (const char *[]){input}, .input_count = 1};
    terrain_world *world = terrain_world_create(&desc, &error);
    input[0] = 0;
    process_change_folder(folder);
    assert_ok(world, error);
    const terrain_world_info info = info_of(world);
    assert_true(info.input_count == 2 && strstr(info.inputs[0], "open.terrain") > info.inputs[0] &&
                strstr(info.inputs[1], "heights.raw") > info.inputs[1]);

    fill_rect(world, (terrain_rect){1, 1, 1, 1}, 5);
    const char *const kept[] = {open_map, other_map, raw, link};
    for (size_t i = 0; i < TRN_COUNT(kept); i++)
        assert_not_replaced(world, kept[i]);
    assert_ok(terrain_save_edits(world, save_the_edits(*state), &error), error);
    terrain_world_destroy(world);
}

#define WITH_FOLDER(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(int argc, char **argv)
{
    kills_serve(argc, argv, keep_saving);
    const struct CMUnitTest tests[] = {
        WITH_FOLDER(edits_come_back),
        cmocka_unit_test(every_version_opens),
        WITH_FOLDER(loading_lays_edits_over_the_present_ones),
        WITH_FOLDER(a_cut_or_damaged_file_is_never_misread),
        WITH_FOLDER(the_documented_layout_is_read_and_checked),
        WITH_FOLDER(the_documented_identity_is_read_and_checked),
        WITH_FOLDER(a_false_claim_costs_no_memory_and_little_reading),
        WITH_FOLDER(a_save_replaces_only_saved_edits),
        WITH_FOLDER(a_kill_at_any_moment_leaves_a_whole_file),
        WITH_FOLDER(a_full_disk_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
