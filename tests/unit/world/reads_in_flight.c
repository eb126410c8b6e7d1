/* Reads that finish later: how they are chosen, joined and cancelled, and how they fail. Most tests
 * have no threads, so that every count is exact. */
#include "unit/world/late_reads.h"

static late_reads *open_browser(const late_map *map, const char *settings)
{
    late_reads *late = late_create(map->bytes, map->length, true);
    late_open(late, settings);
    return late;
}

static void assert_tile_is_exact(const late_map *map, terrain_world *world, int32_t x, int32_t z)
{
    const int32_t column = x * TRN_TILE_CELLS + 9, row = z * TRN_TILE_CELLS + 70;
    float height = 0;
    assert_int_equal(terrain_height_at(world, column, row, TERRAIN_NO_WAIT, &height, NULL),
                     TERRAIN_GROUND);
    assert_true(height == *map_at(&map->truth, column, row));
}

/* Tiles of level 0 that lie too far apart in the file to be joined. None came with the opening. */
static trn_tile_key scattered_tile(int32_t i)
{
    return trn_height_key(0, i % 4 * 4 + 2, i / 4 * 4 + 2);
}

static void want_scattered(trn_stream *stream, int32_t first, int32_t count)
{
    trn_wanted wanted[16];
    for (int32_t i = 0; i < count; i++)
        wanted[i] = (trn_wanted){scattered_tile(first + i), (float)(50 - i)};
    trn_stream_want(stream, wanted, count);
}

static void a_map_opens_in_few_round_trips(void **state)
{
    const late_map *map = *state;
    late_reads *late = late_create(map->bytes, map->length, true);
    assert_int_equal(late_open(late, ""), 2);
    assert_string_equal(info_of(late->world).inputs[0], "https://maps.example/late.terrain");
    late_destroy(late);

    const char *const fixtures[] = {FIXTURES "v1.terrain", FIXTURES "v2.terrain"};
    for (size_t i = 0; i < TRN_COUNT(fixtures); i++) {
        size_t length = 0;
        uint8_t *bytes = scratch_read(fixtures[i], &length);
        late = late_create(bytes, length, false);
        assert_in_range(late_open(late, ""), 1, 3);
        late->at_once = true;
        const terrain_world_desc desc = {.size = sizeof desc, .path = fixtures[i]};
        terrain_world *local = terrain_world_create(&desc, NULL);
        assert_same_samples(late->world, local);
        terrain_world_destroy(local);
        late_destroy(late);
        free(bytes);
    }
}

static void an_opening_can_be_ended_or_fail_at_any_point(void **state)
{
    const late_map *map = *state;
    terrain_error error;
    for (int way = 0; way < 4; way++) {
        late_reads *late = late_create(map->bytes, map->length, true);
        terrain_opening *opening = late_begin(late, "");
        if (way & 1)
            assert_true(late_answer(late) == 1 && !terrain_opening_poll(opening));
        late->result = TERRAIN_READ_REFUSED;
        if (way & 2)
            assert_true(late_answer(late) == 1 && terrain_opening_poll(opening));
        assert_null(terrain_opening_end(opening, &error));
        if (way & 2)
            assert_string_equal(
                error.message,
                "Cannot read https://maps.example/late.terrain: The server says no.");
        else
            assert_true(error.code == TERRAIN_ERROR_CANCELLED && late->cancelled == 1);
        late_destroy(late);
    }
    for (size_t length = 0; length < map->length; length = length * 7 + 5) {
        late_reads *late = late_create(map->bytes, length, true);
        late->at_once = true;
        assert_null(terrain_opening_end(late_begin(late, ""), &error));
        assert_int_equal(error.code, TERRAIN_ERROR_FORMAT);
        late_destroy(late);
    }
}

static void each_allocation_of_an_opening_may_fail(void **state)
{
    const late_map *map = *state;
    for (uint64_t number = 1, injected = 1; injected > 0; number++) {
        late_reads *late = late_create(map->bytes, map->length, true);
        late->faults.fail_allocation = number;
        terrain_opening *opening = late_begin(late, "");
        while (!terrain_opening_poll(opening))
            late_answer(late);
        late->world = terrain_opening_end(opening, NULL);
        injected = late->faults.injected;
        assert_true(!late->world == (injected > 0));
        late_destroy(late);
    }
}

static void the_hook_may_refuse_a_file_or_leave_it(void **state)
{
    const late_map *map = *state;
    terrain_error error;
    late_reads *late = late_create(map->bytes, map->length, true);
    terrain_world_desc desc = {.size = sizeof desc, .path = "forbidden", .hooks = &late->hooks};
    assert_null(terrain_world_create(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "not allowed");
    desc.path = map->path;
    assert_ok(late->world = terrain_world_create(&desc, &error), error);
    assert_true(late->begun == 0 && late->faults.reads > 0);

    late->hooks.cancel_read = NULL;
    assert_null(terrain_world_create(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "cancel_read");
    desc = (terrain_world_desc){.size = sizeof desc, .path = LATE_URL};
    assert_null(terrain_world_create(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_IO, "https://maps.example/late.terrain: it is a URL");
    late_destroy(late);
}

static void the_most_needed_come_first_and_no_more_than_the_setting(void **state)
{
    late_reads *late = open_browser(*state, "[streaming]\nreads_in_flight = 3");
    trn_stream *stream = trn_stream_open(late->world, NULL);
    want_scattered(stream, 0, 12);
    for (int32_t done = 3; done <= 12; done += 3) {
        assert_int_equal(late_answer(late), 3);
        for (int32_t i = 0; i < 12; i++)
            assert_int_equal(state_of(late->world, scattered_tile(i)) == TRN_TILE_READY, i < done);
    }
    assert_true(late->begun == 12 && late->most_held == 3);
    trn_stream_close(stream);
    late_destroy(late);
}

static void neighbours_are_joined_and_nothing_is_read_twice(void **state)
{
    const late_map *map = *state;
    late_reads *late = open_browser(map, "");
    assert_true(terrain_world_set_focus(late->world, 1, 0, 0, 1e4, NULL));
    const uint64_t allocations = late->faults.allocations;
    late_drain(late);
    for (int32_t i = 0; i < 256; i++)
        assert_tile_is_exact(map, late->world, i % 16, i / 16);
    assert_true(late->begun < (int)info_of(late->world).tiles_loaded / 3);
    assert_true(late->bytes < map->length + map->length / 20);
    assert_int_equal(late->faults.allocations, allocations);
    late_destroy(late);
}

static void unwanted_reads_are_cancelled_and_wanted_ones_are_not(void **state)
{
    const double start = trn_seconds();
    late_reads *late = open_browser(*state, "[streaming]\nreads_in_flight = 4");
    trn_stream *stream = trn_stream_open(late->world, NULL);
    want_scattered(stream, 0, 4);
    while (late->begun < 7) {
        want_scattered(stream, 3, 4);
        nap_since(start);
    }
    assert_true(late->cancelled == 3 && late_answer(late) == 4);
    for (int32_t i = 0; i < 7; i++)
        assert_int_equal(state_of(late->world, scattered_tile(i)) == TRN_TILE_READY, i >= 3);
    assert_true(info_of(late->world).tiles_failed == 0 && late->faults.log[0] == '\0');

    want_scattered(stream, 0, 1);
    late_drain(late);
    assert_tile_is_exact(*state, late->world, 2, 2);
    trn_stream_close(stream);
    late_destroy(late);
}

static void stalled_reads_do_not_hold_up_destruction(void **state)
{
    const late_map *map = *state;
    const double start = trn_seconds();
    for (int round = 0; round < 40; round++) {
        late_reads *late = late_create(map->bytes, map->length, round == 0);
        late_open(late, "");
        assert_true(terrain_world_set_focus(late->world, 1, 0, 0, 1e4, NULL));
        while (late->held_count < round % 4)
            nap_since(start);
        if (round % 3 == 1)
            late_answer(late);
        late_destroy(late);
    }
}

static void a_bad_byte_costs_only_its_own_tile(void **state)
{
    const late_map *map = *state;
    late_reads *late = open_browser(map, "");
    late->result = TERRAIN_READ_REFUSED;
    late->bad_byte = map->length / 3;
    assert_true(terrain_world_set_focus(late->world, 1, 0, 0, 1e4, NULL));
    /* A tile that is refused is given up with no further try, so this needs no clock. */
    while (late_answer(late) > 0)
        continue;
    const terrain_world_info info = info_of(late->world);
    assert_true(info.tiles_failed == 1 && info.tiles_pending == 0 && !info.file_changed);
    assert_int_equal(faults_logged(&late->faults, "The server says no."), 1);
    late_destroy(late);
}

static void a_failed_read_is_tried_again(void **state)
{
    late_reads *late = open_browser(*state, "");
    assert_int_equal(terrain_height_at(late->world, 300, 300, TERRAIN_NO_WAIT, NULL, NULL),
                     TERRAIN_NOT_LOADED);
    late->result = TERRAIN_READ_FAILED;
    assert_int_equal(late_answer(late), 1);
    terrain_error error;
    float height = 0;
    assert_false(
        terrain_read_samples(late->world, (terrain_rect){300, 300, 1, 1}, &height, NULL, &error));
    assert_error(&error, TERRAIN_ERROR_IO, "The server says no.");
    late->result = TERRAIN_READ_DONE;
    late_drain(late);
    assert_tile_is_exact(*state, late->world, 2, 2);
    late_destroy(late);
}

static void a_changed_file_is_read_no_more(void **state)
{
    late_reads *late = open_browser(*state, "");
    late->at_once = true;
    late->result = TERRAIN_READ_CHANGED;
    terrain_height_at(late->world, 300, 300, TERRAIN_NO_WAIT, NULL, NULL);
    late->result = TERRAIN_READ_DONE;
    assert_true(terrain_world_set_focus(late->world, 1, 900, 900, 200, NULL));
    late_drain(late);
    assert_true(info_of(late->world).file_changed && late->begun == 1);
    assert_int_equal(terrain_world_readiness(late->world, 900, 900, 200), TERRAIN_PLACE_UNREADABLE);
    late_destroy(late);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_opens_in_few_round_trips),
        cmocka_unit_test(an_opening_can_be_ended_or_fail_at_any_point),
        cmocka_unit_test(each_allocation_of_an_opening_may_fail),
        cmocka_unit_test(the_hook_may_refuse_a_file_or_leave_it),
        cmocka_unit_test(the_most_needed_come_first_and_no_more_than_the_setting),
        cmocka_unit_test(neighbours_are_joined_and_nothing_is_read_twice),
        cmocka_unit_test(unwanted_reads_are_cancelled_and_wanted_ones_are_not),
        cmocka_unit_test(stalled_reads_do_not_hold_up_destruction),
        cmocka_unit_test(a_bad_byte_costs_only_its_own_tile),
        cmocka_unit_test(a_failed_read_is_tried_again),
        cmocka_unit_test(a_changed_file_is_read_no_more),
    };
    return cmocka_run_group_tests(tests, late_map_setup, late_map_teardown);
}
