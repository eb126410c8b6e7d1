/* Storage that fails for a while, and tiles that are damaged for good. */
#include "stream/failed_reads.h"
#include "unit/world/watched_world.h"

enum {
    AWAITED_TRIES = 5
};

/* Against a hang. Nothing here takes a tenth as long. */
static void nap_before(double start)
{
    assert_true(trn_seconds() < start + 60);
    nap();
}

static void assert_exact(const watched *w, int32_t x, int32_t z)
{
    float height = 0;
    assert_int_equal(terrain_height_at(w->world, x, z, TERRAIN_NO_WAIT, &height, NULL),
                     TERRAIN_GROUND);
    assert_true(height == watched_height(x, z));
}

static void a_short_outage_heals_with_no_call_from_the_host(void **state)
{
    (void)state;
    const double start = trn_seconds();
    watched *w = watched_create(4097, "", OWN_THREADS);
    const trn_tile_key key = trn_height_key(0, 7, 7);
    w->offline = true;
    assert_true(terrain_world_set_focus(w->world, 1, 960, 960, 10, NULL));
    while (info_of(w->world).tiles_failed == 0)
        nap_before(start);
    w->offline = false;
    /* This only looks, and sets nothing going. */
    while (state_of(w->world, key) != TRN_TILE_READY)
        nap_before(start);
    assert_exact(w, 960, 960);
    while (info_of(w->world).tiles_failed > 0)
        nap_before(start);
    watched_destroy(w);
}

static void the_wait_for_readiness_outlasts_a_short_outage(void **state)
{
    (void)state;
    const double start = trn_seconds();
    watched *w = watched_create(4097, "", INLINE_JOBS);
    w->offline = true;
    assert_true(terrain_world_set_focus(w->world, 1, 960, 960, 10, NULL));
    const int tiles = w->read_count;
    const terrain_world_info info = info_of(w->world);
    assert_true(info.tiles_failed == (uint32_t)tiles && info.tiles_pending == (uint32_t)tiles);
    while (!terrain_world_is_ready(w->world, 960, 960, 10)) {
        w->offline = w->read_count < 3 * tiles;
        nap_before(start);
    }
    assert_exact(w, 960, 960);
    watched_destroy(w);
}

static void a_tile_that_is_damaged_for_good_hangs_nobody(void **state)
{
    (void)state;
    const double start = trn_seconds();
    watched *w = watched_create(4097, "", INLINE_JOBS);
    const trn_tile_key bad = trn_height_key(0, 7, 7);
    w->broken = trn_tile_id(bad);
    assert_true(terrain_world_set_focus(w->world, 1, 960, 960, 10, NULL));
    const int reads = w->read_count;
    while (!terrain_world_is_ready(w->world, 960, 960, 10)) {
        assert_true(terrain_world_set_focus(w->world, 1, 960, 960, 10, NULL));
        nap_before(start);
    }
    assert_int_equal(w->read_count - reads, AWAITED_TRIES - 1);
    assert_int_equal(terrain_world_readiness(w->world, 960, 960, 10), TERRAIN_PLACE_UNREADABLE);
    const terrain_world_info info = info_of(w->world);
    assert_true(info.tiles_failed == 1 && info.tiles_pending == 0);
    assert_int_equal(state_of(w->world, bad), TRN_TILE_FAILED);
    assert_int_equal(faults_logged(&w->faults, "scratched"), 1);

    /* A new teleport there does not go by the old verdict. */
    w->broken = 0;
    assert_true(terrain_world_set_focus(w->world, 2, 960, 960, 10, NULL));
    assert_exact(w, 960, 960);
    watched_destroy(w);
}

static void a_view_settles_without_jobs_and_recovers_unasked(void **state)
{
    (void)state;
    enum {
        TILES = 20
    };
    const double start = trn_seconds();
    watched *w = watched_create(4097, "", DEFERRED_JOBS);
    trn_stream *stream = open_stream(w);
    w->offline = true;
    for (int32_t x = 0; x < TILES; x++) {
        want_row(stream, 0, x, TILES - x, 9);
        trn_stream_wait(stream);
        assert_int_equal(state_of(w->world, trn_height_key(0, x, 0)), TRN_TILE_FAILED);
        /* The tiles use up their tries together, and not one after another. */
        assert_true(w->read_count >= 2 * TILES);
    }
    const uint32_t recoveries = trn_world_recoveries(w->world);
    w->offline = false;
    while (trn_world_recoveries(w->world) - recoveries < TILES) {
        trn_stream_want(stream, NULL, 0);
        run_jobs(w);
        nap_before(start);
    }
    for (int32_t x = 0; x < TILES; x++)
        assert_exact(w, x * 128, 5);
    trn_stream_close(stream);
    watched_destroy(w);
}

static void waiting_queries_try_once_a_call(void **state)
{
    (void)state;
    terrain_error error;
    watched *w = watched_create(4097, "", DEFERRED_JOBS);
    w->broken = trn_tile_id(trn_height_key(0, 1, 0));
    const double xz[] = {130, 1, 131, 1, 132, 1};
    uint8_t answers[3];
    assert_int_equal(terrain_heights_at(w->world, xz, 3, TERRAIN_WAIT, NULL, NULL, answers), 0);
    assert_true(answers[2] == TERRAIN_UNREADABLE && w->read_count == 1);
    assert_int_equal(terrain_height_at(w->world, 130, 1, TERRAIN_NO_WAIT, NULL, NULL),
                     TERRAIN_UNREADABLE);
    assert_false(
        terrain_read_samples(w->world, (terrain_rect){130, 1, 1, 1}, NULL, answers, &error));
    assert_true(strstr(error.message, "scratched") && w->read_count == 2);
    w->broken = 0;
    assert_int_equal(terrain_height_at(w->world, 130, 1, TERRAIN_WAIT, NULL, NULL), TERRAIN_GROUND);
    assert_int_equal(info_of(w->world).tiles_failed, 0);
    watched_destroy(w);
}

static void the_memory_of_failures_is_bounded(void **state)
{
    (void)state;
    watched *w = watched_create(1048577, SMALLEST_BUDGET, OWN_THREADS);
    w->offline = true;
    for (int32_t x = 0; x < 4000; x++)
        assert_int_equal(terrain_height_at(w->world, x * 128, 0, TERRAIN_WAIT, NULL, NULL),
                         TERRAIN_UNREADABLE);
    assert_in_range(info_of(w->world).tiles_failed, 1024, 1200);
    watched_destroy(w);
}

/* If tiles were forgotten and so read again at once, these jobs would never end. */
static void more_failures_than_are_remembered_still_back_off(void **state)
{
    (void)state;
    watched *w = watched_create(1048577, SMALLEST_BUDGET, DEFERRED_JOBS);
    w->offline = true;
    for (uint32_t i = 0; i < 100; i++)
        assert_true(terrain_world_set_focus(w->world, i, 10000.0 * i, 5000, 300, NULL));
    run_jobs(w);
    assert_in_range(w->read_count, 1024, 1200);
    watched_destroy(w);
}

/* Fails every tile that is due, on a clock of the test's own. Returns the number of reads. */
static int32_t fail_until(trn_failed_reads *failures, int first_tick, int last_tick)
{
    int32_t reads = 0;
    for (int tick = first_tick; tick < last_tick; tick++) {
        trn_review_failed_reads(failures, tick / 100.0);
        for (int32_t i = 0; i < failures->count; i++)
            if (failures->tiles[i].due) {
                trn_note_failed_read(failures, failures->tiles[i].key, tick / 100.0);
                reads++;
            }
    }
    return reads;
}

static void tries_slow_down_but_never_stop(void **state)
{
    (void)state;
    trn_host host;
    trn_failed_reads failures = {0};
    assert_true(trn_host_init(&host, NULL, NULL) &&
                trn_failed_reads_init(&failures, &host, 2000, NULL));
    for (int burst = 0; burst < 50; burst++)
        trn_note_failed_read(&failures, trn_height_key(0, 0, 0), 0);
    assert_int_equal(fail_until(&failures, 0, 140), AWAITED_TRIES - 2);
    assert_false(trn_is_given_up(&failures.tiles[0]));
    assert_int_equal(fail_until(&failures, 140, 200), 1);
    assert_true(trn_is_given_up(&failures.tiles[0]));
    assert_in_range(fail_until(&failures, 200, 3400), 9, 11);

    /* Dead storage gets at most 160 reads a second, and once it is back, all tiles at once. */
    for (int32_t x = 1; x < 2000; x++)
        trn_note_failed_read(&failures, trn_height_key(0, x, 0), 34);
    fail_until(&failures, 3400, 4000);
    assert_in_range(fail_until(&failures, 4000, 5000), 1000, 1600);
    trn_note_good_read(&failures, trn_tile_id(trn_height_key(0, 0, 0)));
    assert_int_equal(fail_until(&failures, 5400, 5401), 1999);
    trn_failed_reads_free(&failures, &host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_outage_heals_with_no_call_from_the_host),
        cmocka_unit_test(the_wait_for_readiness_outlasts_a_short_outage),
        cmocka_unit_test(a_tile_that_is_damaged_for_good_hangs_nobody),
        cmocka_unit_test(a_view_settles_without_jobs_and_recovers_unasked),
        cmocka_unit_test(waiting_queries_try_once_a_call),
        cmocka_unit_test(the_memory_of_failures_is_bounded),
        cmocka_unit_test(more_failures_than_are_remembered_still_back_off),
        cmocka_unit_test(tries_slow_down_but_never_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
