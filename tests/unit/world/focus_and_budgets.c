/* Streaming from the game's side: focus points, readiness and queries that never wait. */
#include "unit/world/watched_world.h"

static void a_focus_makes_a_place_ready_and_keeps_it(void **state)
{
    (void)state;
    watched *w = watched_create(32769, SMALLEST_BUDGET, DEFERRED_JOBS);
    assert_true(terrain_world_set_focus(w->world, 7, 20000, 20000, 250, NULL));
    assert_true(terrain_world_set_focus(w->world, 7, 5000, 6000, 250, NULL));
    assert_int_equal(terrain_world_readiness(w->world, 5000, 6000, 250), TERRAIN_PLACE_LOADING);
    assert_false(terrain_world_is_ready(w->world, 5000, 6000, 250));
    run_jobs(w);
    assert_true(terrain_world_is_ready(w->world, 5000, 6000, 250));
    assert_int_equal(terrain_world_readiness(w->world, 5000, 6000, 450), TERRAIN_PLACE_NOT_WANTED);
    assert_false(terrain_world_is_ready(w->world, 20000, 20000, 0));

    for (int round = 0; round < 2; round++) {
        for (int32_t x = 0; x < 100; x++)
            terrain_height_at(w->world, x * 128, round * 128, TERRAIN_WAIT, NULL, NULL);
        assert_int_equal(terrain_world_is_ready(w->world, 5000, 6000, 0), round == 0);
        for (int step = 0; round == 0 && step < 100; step++) {
            const double from[3] = {5000, 40, 6000};
            const double to[3] = {5000 + 249 * cos(step), -1, 6000 + 249 * sin(step)};
            assert_int_equal(terrain_height_at(w->world, to[0], to[2], TERRAIN_NO_WAIT, NULL, NULL),
                             TERRAIN_GROUND);
            assert_int_equal(terrain_cast_segment(w->world, from, to, TERRAIN_NO_WAIT, NULL),
                             TERRAIN_GROUND);
        }
        terrain_world_clear_focus(w->world, 7);
    }
    watched_destroy(w);
}

static void a_focus_too_wide_for_the_budget_keeps_its_middle(void **state)
{
    (void)state;
    watched *w = watched_create(TERRAIN_MAX_SIDE, SMALLEST_BUDGET, INLINE_JOBS);
    assert_true(terrain_world_set_focus(w->world, 1, 3e6, 1e6, 10, NULL));
    assert_true(terrain_world_set_focus(w->world, 1, 3e6, 1e6, INFINITY, NULL));
    const int reads = w->read_count;
    assert_true(terrain_world_set_focus(w->world, 1, 3e6, 1e6, INFINITY, NULL));
    assert_true(reads < 120 && w->read_count == reads);
    assert_true(terrain_world_is_ready(w->world, 3e6, 1e6, 200));
    assert_false(terrain_world_is_ready(w->world, 3e6, 1e6, INFINITY));
    assert_int_equal(terrain_world_readiness(w->world, 3e6, 1e6, INFINITY),
                     TERRAIN_PLACE_OVER_BUDGET);
    assert_int_equal(info_of(w->world).binding_budgets, TERRAIN_BUDGET_RAM);
    watched_destroy(w);
}

static double player_x(uint32_t player)
{
    return 256.0 + 512 * player;
}

static void too_many_focus_points_name_the_budget(void **state)
{
    (void)state;
    enum {
        PLAYERS = 40,
        FEW = 4
    };
    watched *w = watched_create(32769, SMALLEST_BUDGET, DEFERRED_JOBS);
    for (uint32_t i = 0; i < PLAYERS; i++)
        assert_true(terrain_world_set_focus(w->world, i, player_x(i), 256, 50, NULL));
    run_jobs(w);
    int refused = 0;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        /* As a server does, it sets each focus again before it asks. */
        assert_true(terrain_world_set_focus(w->world, i, player_x(i), 256, 50, NULL));
        const terrain_readiness readiness = terrain_world_readiness(w->world, player_x(i), 256, 50);
        assert_true(readiness == TERRAIN_PLACE_READY || readiness == TERRAIN_PLACE_OVER_BUDGET);
        refused += readiness == TERRAIN_PLACE_OVER_BUDGET;
    }
    run_jobs(w);
    const terrain_world_info info = info_of(w->world);
    assert_true(refused >= PLAYERS / 3 && info.tiles_pending == 0);
    assert_string_equal(terrain_budget_name(info.binding_budgets), "streaming.ram_mb");
    assert_int_equal(faults_logged(&w->faults, "streaming.ram_mb"), 1);

    /* The last to come were refused. */
    for (uint32_t i = 0; i < PLAYERS - FEW; i++)
        terrain_world_clear_focus(w->world, i);
    assert_int_equal(terrain_world_readiness(w->world, player_x(PLAYERS - 1), 256, 50),
                     TERRAIN_PLACE_LOADING);
    run_jobs(w);
    assert_int_equal(info_of(w->world).binding_budgets, 0);
    for (uint32_t i = PLAYERS - FEW; i < PLAYERS; i++)
        assert_int_equal(terrain_world_readiness(w->world, player_x(i), 256, 50),
                         TERRAIN_PLACE_READY);
    watched_destroy(w);
}

/* Asks for `tiles` tiles in each frame, moving on by `stride`. Returns the binding budgets. */
static uint32_t budgets_after_frames(int32_t tiles, int32_t stride)
{
    watched *w = watched_create(65537, SMALLEST_BUDGET, DEFERRED_JOBS);
    for (int32_t frame = 0; frame < 30; frame++) {
        for (int32_t x = frame * stride; x < frame * stride + tiles; x++)
            terrain_height_at(w->world, x * 128, 0, TERRAIN_NO_WAIT, NULL, NULL);
        run_jobs(w);
    }
    const uint32_t budgets = info_of(w->world).binding_budgets;
    watched_destroy(w);
    return budgets;
}

static void queries_over_more_tiles_than_fit_name_the_budget(void **state)
{
    (void)state;
    assert_int_equal(budgets_after_frames(95, 0), TERRAIN_BUDGET_RAM);
    assert_int_equal(budgets_after_frames(70, 0), 0);
    assert_int_equal(budgets_after_frames(20, 8), 0);
}

static void odd_places_have_defined_results(void **state)
{
    (void)state;
    terrain_error error;
    watched *w = watched_create(4097, "", INLINE_JOBS);
    const double senseless[][3] = {{NAN, 0, 1}, {0, INFINITY, 1}, {0, 0, -1}, {0, 0, NAN}};
    for (size_t i = 0; i < TRN_COUNT(senseless); i++) {
        const double *v = senseless[i];
        assert_false(terrain_world_set_focus(w->world, 1, v[0], v[1], v[2], &error));
        assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
        assert_false(terrain_world_is_ready(w->world, v[0], v[1], v[2]));
    }
    assert_true(terrain_world_set_focus(w->world, 1, -1e300, 5, 100, &error));
    assert_true(w->read_count == 0 && terrain_world_is_ready(w->world, -1e300, 5, 100));
    terrain_world_clear_focus(w->world, 99);
    watched_destroy(w);
}

static void an_estimate_comes_from_the_finest_level_at_hand(void **state)
{
    (void)state;
    static trn_tile tile;
    float height, normal[3];
    watched *w = watched_create(4003, "", DEFERRED_JOBS);
    copy_tile(w->world, trn_height_key(3, 3, 0), &tile);
    /* The rim cuts this cell of level 3 to two columns. */
    assert_int_equal(terrain_height_at(w->world, 4001, 4, TERRAIN_NO_WAIT, &height, normal),
                     TERRAIN_NOT_LOADED);
    assert_near(height, watched_height(4001, 4), 1e-5);
    assert_near(normal[0] / normal[1], 0.25, 1e-6);
    assert_near(normal[2] / normal[1], 0.25, 1e-6);
    assert_int_equal(w->read_count, 1);
    run_jobs(w);
    assert_int_equal(terrain_height_at(w->world, 4001, 4, TERRAIN_NO_WAIT, NULL, NULL),
                     TERRAIN_GROUND);
    watched_destroy(w);
}

static void a_batch_may_span_more_tiles_than_the_cache_holds(void **state)
{
    (void)state;
    enum {
        POINTS = 300
    };
    double xz[2 * POINTS];
    float heights[POINTS];
    test_random random = {5};
    for (int i = 0; i < 2 * POINTS; i++)
        xz[i] = random_below(&random, 2049);
    watched *w = watched_create(2049, SMALLEST_BUDGET, OWN_THREADS);
    assert_int_equal(terrain_heights_at(w->world, xz, POINTS, TERRAIN_WAIT, heights, NULL, NULL),
                     POINTS);
    for (size_t i = 0; i < POINTS; i++)
        assert_true(heights[i] == watched_height((int32_t)xz[2 * i], (int32_t)xz[2 * i + 1]));
    watched_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_focus_makes_a_place_ready_and_keeps_it),
        cmocka_unit_test(a_focus_too_wide_for_the_budget_keeps_its_middle),
        cmocka_unit_test(too_many_focus_points_name_the_budget),
        cmocka_unit_test(queries_over_more_tiles_than_fit_name_the_budget),
        cmocka_unit_test(odd_places_have_defined_results),
        cmocka_unit_test(an_estimate_comes_from_the_finest_level_at_hand),
        cmocka_unit_test(a_batch_may_span_more_tiles_than_the_cache_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
