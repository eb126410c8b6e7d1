/* Many focus points at once: their shared list, and what it loads. */
#include "unit/world/watched_world.h"

#include "stream/focus_claims.h"
#include "support/random.h"
#include "world/world_parts.h"

enum {
    TILES = 12,
    POINTS = 3000
};

static void assert_list_matches(const trn_focus_claims *claims,
                                uint32_t holders[TILES][TRN_CLAIM_RANKS])
{
    int32_t count = 0;
    for (int32_t tile = 0; tile < TILES; tile++) {
        const trn_tile_key key = trn_height_key(tile % 3, tile, 7);
        double need = 0;
        for (int32_t rank = TRN_CLAIM_RANKS - 1; rank >= 0; rank--) {
            count += holders[tile][rank] > 0;
            need = holders[tile][rank] > 0 ? 48 * pow(2, -rank / 4.0) : need;
        }
        assert_true(fabs(trn_claims_need(claims, key) - need) < 1e-4);
        assert_true(fabs(trn_want_list_need(&claims->list, key) - need) < 1e-4);
    }
    assert_int_equal(claims->list.count, count);
    for (int32_t i = 1; i < count; i++)
        assert_true(claims->list.wanted[i].need <= claims->list.wanted[i - 1].need);
}

static void the_list_is_the_claims_in_order(void **state)
{
    (void)state;
    watched *w = watched_create(129, "", DEFERRED_JOBS);
    const trn_streamer *streamer = &w->world->ground.streamer;
    trn_focus_claims claims = {0};
    uint32_t holders[TILES][TRN_CLAIM_RANKS] = {{0}};
    test_random random = {5};
    for (int turn = 0; turn < 4000; turn++) {
        const int32_t tile = random_below(&random, TILES);
        const int32_t rank = random_below(&random, TRN_CLAIM_RANKS);
        const trn_claim claim = trn_claim_on(trn_height_key(tile % 3, tile, 7), rank);
        if (holders[tile][rank] > 0 && random_below(&random, 4) > 0) {
            trn_claims_remove(&claims, &streamer->cache, claim);
            holders[tile][rank]--;
        } else {
            assert_true(
                trn_claims_reserve(&claims, streamer->host, (size_t)claims.list.count + 1, NULL));
            trn_claims_add(&claims, &streamer->cache, claim);
            holders[tile][rank]++;
        }
        assert_list_matches(&claims, holders);
    }
    trn_claims_free(&claims, streamer->host);
    watched_destroy(w);
}

/* The ids are far apart, and take in 0 and the greatest. */
static uint32_t id_of(int32_t point)
{
    return point == 1 ? UINT32_MAX : (uint32_t)point << 20;
}

static void a_crowd_that_drifts_always_has_its_ground(void **state)
{
    (void)state;
    static double places[POINTS][2];
    watched *w = watched_create(2049, "", DEFERRED_JOBS);
    test_random random = {9};
    for (int32_t i = 0; i < POINTS; i++) {
        places[i][0] = random_between(&random, 0, 250);
        places[i][1] = random_between(&random, 0, 700);
        assert_true(
            terrain_world_set_focus(w->world, id_of(i), places[i][0], places[i][1], 30, NULL));
    }
    const trn_want_list *list = &w->world->focus_points.claims.list;
    for (int32_t tick = 0; tick < 20; tick++) {
        /* Each tick, a hundred leave. */
        const int32_t first = 100 * tick;
        const uint64_t allocations = w->faults.allocations;
        for (int32_t i = first; i < POINTS; i++) {
            places[i][0] += random_between(&random, 60, 100);
            assert_true(
                terrain_world_set_focus(w->world, id_of(i), places[i][0], places[i][1], 30, NULL));
        }
        assert_int_equal(w->faults.allocations, allocations);
        for (int32_t i = first; i < first + 100; i++)
            terrain_world_clear_focus(w->world, id_of(i));
        run_jobs(w);
        for (int32_t i = first + 100; i < POINTS; i++)
            assert_true(terrain_world_is_ready(w->world, places[i][0], places[i][1], 30));
        /* What the streamer has to search follows the ground that is covered, not the crowd. */
        assert_in_range(list->count, 20, 250);
    }
    assert_int_equal(terrain_world_readiness(w->world, 1000, 1900, 30), TERRAIN_PLACE_NOT_WANTED);
    for (int32_t i = 0; i < POINTS; i++)
        terrain_world_clear_focus(w->world, id_of(i));
    assert_int_equal(list->count, 0);
    watched_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_is_the_claims_in_order),
        cmocka_unit_test(a_crowd_that_drifts_always_has_its_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
