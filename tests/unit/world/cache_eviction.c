/* The cache and its streams, as a view uses them. */
#include "unit/world/watched_world.h"

static bool is_ready(const watched *w, int32_t x, int32_t z)
{
    return state_of(w->world, trn_height_key(0, x, z)) == TRN_TILE_READY;
}

static void opening_reads_only_the_top_tile(void **state)
{
    (void)state;
    watched *small = watched_create(8193, "", DEFERRED_JOBS);
    watched *huge = watched_create(TERRAIN_MAX_SIDE, "", DEFERRED_JOBS);
    assert_int_equal(huge->read_count, 0);
    assert_int_equal(huge->faults.peak_bytes, small->faults.peak_bytes);
    assert_int_equal(info_of(huge->world).ram_bytes, sizeof(trn_tile));
    const int32_t top = trn_world_map(huge->world)->layers[TRN_LAYER_HEIGHTS].levels - 1;
    assert_int_equal(state_of(huge->world, trn_height_key(top, 0, 0)), TRN_TILE_READY);
    float height;
    terrain_height_at(huge->world, 4194304, 4194303, TERRAIN_WAIT, &height, NULL);
    assert_true(height == watched_height(4194304, 4194303));
    watched_destroy(small);
    watched_destroy(huge);
}

static void loads_go_by_need_over_all_streams(void **state)
{
    (void)state;
    watched *w = watched_create(4097, "", DEFERRED_JOBS);
    trn_stream *a = open_stream(w), *b = open_stream(w);
    want_row(a, 1, 0, 2, 100); /* 100, 75 */
    want_row(b, 2, 0, 2, 80);  /* 80, 60 */
    terrain_height_at(w->world, 0, 3 * 128, TERRAIN_NO_WAIT, NULL, NULL);
    assert_true(terrain_world_set_focus(w->world, 1, 9, 4 * 128 + 9, 0, NULL));
    assert_true(w->read_count == 0 && info_of(w->world).tiles_pending >= 6);
    run_jobs(w);
    const int32_t rows[] = {1, 2, 1, 3, 2, 4};
    for (size_t i = 0; i < TRN_COUNT(rows); i++)
        assert_true(w->reads[i].z == rows[i] && w->reads[i].level == 0);
    assert_int_equal(info_of(w->world).tiles_pending, 0);
    trn_stream_close(a);
    trn_stream_close(b);
    watched_destroy(w);
}

static void stale_loads_are_dropped(void **state)
{
    (void)state;
    watched *w = watched_create(4097, "", DEFERRED_JOBS);
    trn_stream *moving = open_stream(w), *closed = open_stream(w);
    want_row(moving, 1, 0, 20, 9);
    want_row(closed, 2, 0, 20, 9);
    want_row(moving, 3, 0, 2, 9);
    trn_stream_close(closed);
    run_jobs(w);
    assert_true(w->read_count == 2 && is_ready(w, 0, 3) && is_ready(w, 1, 3));
    trn_stream_close(moving);
    watched_destroy(w);
}

static void the_budget_is_hard_and_flight_allocates_nothing(void **state)
{
    (void)state;
    watched *w = watched_create(32769, SMALLEST_BUDGET, INLINE_JOBS);
    trn_stream *stream = open_stream(w);
    assert_true(terrain_world_set_focus(w->world, 0, 0, 0, 100, NULL));
    const uint64_t allocations = w->faults.allocations;
    for (int32_t frame = 0; frame < 30; frame++) {
        want_row(stream, frame, 0, 10, 5);
        assert_true(terrain_world_set_focus(w->world, 0, frame * 77, frame * 91, 100, NULL));
        terrain_height_at(w->world, 9000, frame * 200, (terrain_wait)(frame % 2), NULL, NULL);
        assert_true(is_ready(w, 9, frame));
    }
    const terrain_world_info info = info_of(w->world);
    assert_true(info.tiles_loaded > 3 * (uint64_t)info.tiles_resident);
    assert_true(info.ram_bytes <= 8 << 20 && info.ram_bytes > 7 << 20);
    assert_true(info.tiles_resident * sizeof(trn_tile) <= info.ram_bytes);
    assert_int_equal(w->faults.allocations, allocations);
    trn_stream_close(stream);
    watched_destroy(w);
}

static void too_small_a_budget_does_not_thrash(void **state)
{
    (void)state;
    watched *w = watched_create(32769, SMALLEST_BUDGET, INLINE_JOBS);
    trn_stream *a = open_stream(w), *b = open_stream(w);
    int reads = 0;
    for (int frame = 0; frame < 50; frame++) {
        /* The needs waver, as they do under a moving camera, and the game asks every frame. */
        want_row(a, 0, 0, 200, frame % 2 ? 1000 : 1050);
        want_row(b, 1, 0, 200, frame % 2 ? 1050 : 1000);
        terrain_height_at(w->world, 5, 5000, TERRAIN_WAIT, NULL, NULL);
        const terrain_answer answer =
            terrain_height_at(w->world, 5, 9000, TERRAIN_NO_WAIT, NULL, NULL);
        if (frame == 3)
            reads = w->read_count;
        if (frame > 3)
            assert_true(w->read_count == reads && answer == TERRAIN_GROUND);
    }
    assert_true(is_ready(w, 0, 0) && !is_ready(w, 199, 0));
    assert_int_equal(info_of(w->world).tiles_pending, 0);

    want_row(b, 2, 0, 4, 5000);
    assert_true(is_ready(w, 3, 2) && is_ready(w, 0, 0));
    trn_stream_close(a);
    trn_stream_close(b);
    watched_destroy(w);
}

static void the_oldest_unwanted_tile_goes_first(void **state)
{
    (void)state;
    watched *w = watched_create(32769, SMALLEST_BUDGET, INLINE_JOBS);
    trn_stream *kept = open_stream(w), *stream = open_stream(w);
    want_row(kept, 5, 0, 1, 1e-3F);
    for (int32_t x = 0; x < 120; x++) {
        want_row(stream, 0, x, 1, 50);
        assert_int_equal(terrain_height_at(w->world, 1, 1, TERRAIN_NO_WAIT, NULL, NULL),
                         TERRAIN_GROUND);
    }
    assert_int_equal(w->read_count, 121);
    /* The rest are the top tile, the listed one and the one in use. */
    const int32_t recent = (int32_t)info_of(w->world).tiles_resident - 3;
    for (int32_t x = 1; x < 120; x++)
        assert_int_equal(is_ready(w, x, 0), x >= 120 - recent);
    assert_true(is_ready(w, 0, 5));
    trn_stream_close(kept);
    trn_stream_close(stream);
    watched_destroy(w);
}

static void pinned_tiles_stay_and_leave_room(void **state)
{
    (void)state;
    watched *w = watched_create(32769, SMALLEST_BUDGET, DEFERRED_JOBS);
    trn_stream *stream = open_stream(w);
    const trn_tile *pinned[TRN_MAX_WANTED];
    int32_t count = 0;
    for (;; count++) {
        want_row(stream, 0, count, 1, 1);
        trn_stream_wait(stream);
        if (trn_world_pin(w->world, trn_height_key(0, count, 0), &pinned[count]) != TRN_TILE_READY)
            break;
    }
    assert_true(trn_world_pin_limit(w->world) >= 24 && count > trn_world_pin_limit(w->world));
    for (int32_t z = 1; z < 30; z++)
        assert_int_equal(terrain_height_at(w->world, 1, z * 128, TERRAIN_WAIT, NULL, NULL),
                         TERRAIN_GROUND);
    for (int32_t x = 0; x < count; x++) {
        assert_true(pinned[x]->ground.heights[trn_sample_index(3, 4)] ==
                    watched_height(x * 128 + 3, 4));
        trn_world_unpin(w->world, pinned[x]);
    }
    trn_stream_close(stream);
    watched_destroy(w);
}

static void every_kind_of_job_system_delivers(void **state)
{
    (void)state;
    for (job_style style = OWN_THREADS; style <= THREAD_A_JOB; style++) {
        watched *w = watched_create(4097, "", style);
        trn_stream *stream = open_stream(w);
        want_row(stream, 0, 0, 20, 9);
        trn_stream_wait(stream);
        assert_true(is_ready(w, 0, 0));
        run_jobs(w);
        settle(w->world);
        assert_true(w->read_count == 20 && is_ready(w, 19, 0));
        want_row(stream, 1, 0, 20, 9);
        trn_stream_close(stream);
        watched_destroy(w);
    }
}

static void stalled_storage_holds_up_no_frame(void **state)
{
    (void)state;
    watched *w = watched_create(4097, "", OWN_THREADS);
    trn_stream *stream = open_stream(w);
    w->stalled = true;
    want_row(stream, 0, 0, 20, 9);
    while (w->waiting < 2)
        nap();
    trn_world_freeze(w->world);
    assert_false(is_ready(w, 0, 0));
    trn_world_thaw(w->world);
    want_row(stream, 1, 0, 20, 9);
    configure(w->world, "[surface]\nheight_scale = 2");
    assert_int_equal(terrain_height_at(w->world, 1, 1, TERRAIN_NO_WAIT, NULL, NULL),
                     TERRAIN_NOT_LOADED);
    assert_true(info_of(w->world).tiles_pending > 20);

    /* Nor does a frame hold up the loads. */
    trn_world_freeze(w->world);
    w->stalled = false;
    settle(w->world);
    assert_true(is_ready(w, 19, 1));
    trn_world_thaw(w->world);
    trn_stream_close(stream);
    watched_destroy(w);
}

static void pictures_stream_through_the_same_cache(void **state)
{
    (void)state;
    static uint8_t rgba[300 * 200 * 4];
    static trn_tile tile;
    memset(rgba, 77, sizeof rgba);
    test_map map = flat_map(9, 9);
    const terrain_image image = {.size = sizeof image,
                                 .role = TERRAIN_IMAGE_SPLAT_1,
                                 .width = 300,
                                 .height = 200,
                                 .rgba = rgba};
    terrain_source source = array_source(&map);
    source.images = (const terrain_image *[]){&image};
    source.image_count = 1;
    terrain_world *world = make_world(&source, "", NULL);
    fill_rect(world, (terrain_rect){0, 0, 9, 9}, 5);
    const terrain_world_info info = info_of(world);
    assert_int_equal(info.image_roles, 1U << TERRAIN_IMAGE_SPLAT_1);
    copy_tile(world, (trn_tile_key){TRN_LAYER_SPLAT_1, 0, 0, 0}, &tile);
    assert_memory_equal(tile.image.rgba, rgba, sizeof tile.image.rgba);
    terrain_world_destroy(world);
    free(map.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_reads_only_the_top_tile),
        cmocka_unit_test(loads_go_by_need_over_all_streams),
        cmocka_unit_test(stale_loads_are_dropped),
        cmocka_unit_test(the_budget_is_hard_and_flight_allocates_nothing),
        cmocka_unit_test(too_small_a_budget_does_not_thrash),
        cmocka_unit_test(the_oldest_unwanted_tile_goes_first),
        cmocka_unit_test(pinned_tiles_stay_and_leave_room),
        cmocka_unit_test(every_kind_of_job_system_delivers),
        cmocka_unit_test(stalled_storage_holds_up_no_frame),
        cmocka_unit_test(pictures_stream_through_the_same_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
