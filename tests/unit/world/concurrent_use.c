/* Queries, edits, settings and streaming at once, in several worlds at once. */
#include "unit/world/shaped_worlds.h"
#include "unit/world/watched_world.h"

enum {
    SIDE = 2049,
    EDITS = 60,
    WORLDS = 2,
    PLATEAU_SIDE = 8,
    FIRST_HEIGHT = 100
};

/* Over the corner of four tiles. Edits raise all of it together, a metre at a time. */
static const terrain_rect PLATEAU = {1020, 1020, PLATEAU_SIDE, PLATEAU_SIDE};

typedef struct shared {
    watched *w;
    _Atomic int height; /* Of the latest edit that has returned. */
    _Atomic int rounds, faults;
    _Atomic bool done;
} shared;

/* cmocka's assertions work on the test's own thread only. */
static void expect(shared *s, bool holds)
{
    s->faults += !holds;
}

static bool raise_plateau(terrain_world *world, int height)
{
    float heights[PLATEAU_SIDE * PLATEAU_SIDE];
    for (size_t i = 0; i < TRN_COUNT(heights); i++)
        heights[i] = (float)height;
    return terrain_write_samples(world, PLATEAU, heights, NULL, NULL);
}

/* A pad that is as high as the plateau, over ground that is brushed and undone. */
static bool raise_pad(terrain_world *world, int height)
{
    const terrain_shape_point corners[] = {
        {1200, height, 500}, {1260, height, 500}, {1230, height, 560}};
    const terrain_shape pad = SHAPE(corners, .kind = TERRAIN_SHAPE_PAD, .shoulder = 3, .layer = 2);
    return (height == FIRST_HEIGHT ? terrain_add_shape(world, &pad, NULL) == 1
                                   : terrain_change_shape(world, 1, &pad, NULL)) &&
           terrain_dab(world, &BRUSH(.kind = TERRAIN_BRUSH_SMOOTH, .radius = 4, .strength = 1),
                       1230, 520, NULL) &&
           terrain_remove_plant(world, (uint64_t)height, 1230, 520, NULL) &&
           terrain_undo(world, NULL);
}

static void edit(void *argument)
{
    shared *s = argument;
    for (int i = 1; i <= EDITS; i++) {
        while (s->rounds < 3 * i)
            nap();
        expect(s, raise_plateau(s->w->world, FIRST_HEIGHT + i) &&
                      raise_pad(s->w->world, FIRST_HEIGHT + i));
        s->height = FIRST_HEIGHT + i;
    }
    s->done = true;
}

static void query(void *argument)
{
    shared *s = argument;
    terrain_world *world = s->w->world;
    test_random random = {(uint64_t)s->rounds++};
    while (!s->done) {
        const int32_t column = random_below(&random, 1000), row = random_below(&random, SIDE);
        const terrain_wait wait = (terrain_wait)random_below(&random, 2);
        float height, samples[PLATEAU_SIDE * PLATEAU_SIDE];
        const terrain_answer answer = terrain_height_at(world, column, row, wait, &height, NULL);
        expect(s, answer == TERRAIN_GROUND
                      ? height == watched_height(column, row)
                      : answer == TERRAIN_NOT_LOADED && wait == TERRAIN_NO_WAIT);

        const int least = s->height;
        terrain_hit hit;
        expect(s, terrain_cast_ray(world, (double[]){1023.5, 999, 1024.5}, (double[]){0, -1, 0},
                                   1e4, TERRAIN_WAIT, &hit) == TERRAIN_GROUND &&
                      hit.position[1] > least - 1e-3);
        terrain_bytes saved;
        expect(s, terrain_height_at(world, 1230.1, 520.1, wait, &height, NULL) != TERRAIN_HOLE &&
                      height >= (float)least && height == floorf(height));
        if (column % 16 == 0) {
            expect(s, terrain_save_edits_to_memory(world, &saved, NULL));
            terrain_free_bytes(world, &saved);
        }
        expect(s, terrain_read_samples(world, PLATEAU, samples, NULL, NULL) &&
                      samples[0] >= (float)least && samples[0] == samples[TRN_COUNT(samples) - 1]);
        s->rounds++;
    }
}

/* Every tile of every level that holds the plateau's middle must agree on it while frozen. */
static void check_frame(shared *s, const trn_wanted *wanted, int32_t count)
{
    terrain_world *world = s->w->world;
    const int least = s->height;
    float seen = NAN;
    trn_world_freeze(world);
    for (int32_t i = 0; i < count; i++) {
        const trn_tile_key key = wanted[i].key;
        const trn_tile *tile = NULL;
        if (trn_world_pin(world, key, &tile) != TRN_TILE_READY)
            continue;
        const int32_t at = (1024 >> key.level) - key.x * TRN_TILE_CELLS;
        const float height = tile->ground.heights[trn_sample_index(at, at)];
        expect(s, height >= (float)least && (isnan(seen) || height == seen));
        seen = height;
        trn_world_unpin(world, tile);
    }
    trn_world_thaw(world);
}

static void draw(void *argument)
{
    shared *s = argument;
    terrain_world *world = s->w->world;
    trn_stream *stream = trn_stream_open(world, NULL);
    trn_wanted wanted[8];
    for (int32_t i = 0; i < 8; i++) {
        const int32_t x = (8 >> i / 2) - i % 2;
        wanted[i] = (trn_wanted){trn_height_key(i / 2, x, x), 5};
    }
    for (uint32_t frame = 0; !s->done; frame++) {
        if (frame % 2)
            trn_stream_want(stream, wanted, 8);
        else
            want_row(stream, (int32_t)(frame / 2 % 16), 0, 16, 500);
        trn_stream_wait(stream);
        check_frame(s, wanted, 8);
        expect(s, terrain_world_set_focus(world, frame % 2, frame * 97 % SIDE, 1800, 100, NULL) &&
                      terrain_world_configure(world, NULL, NULL) &&
                      terrain_world_set_detail(world, frame % 2 ? (float[4]){1} : NULL, 2, NULL));
        s->rounds++;
        nap();
    }
    trn_stream_close(stream);
}

static void everything_at_once(void **state)
{
    (void)state;
    const trn_job_fn jobs[] = {edit, query, query, draw};
    trn_thread threads[WORLDS][TRN_COUNT(jobs)];
    shared worlds[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        worlds[i] =
            (shared){.w = watched_create(SIDE, SMALLEST_BUDGET, i ? INLINE_JOBS : OWN_THREADS),
                     .height = FIRST_HEIGHT};
        worlds[i].w->read_count = WATCHED_READS;
        assert_true(raise_plateau(worlds[i].w->world, FIRST_HEIGHT) &&
                    raise_pad(worlds[i].w->world, FIRST_HEIGHT));
        for (size_t k = 0; k < TRN_COUNT(jobs); k++)
            assert_true(trn_thread_start(&threads[i][k], jobs[k], &worlds[i], NULL));
    }
    for (int i = 0; i < WORLDS; i++) {
        for (size_t k = 0; k < TRN_COUNT(jobs); k++)
            trn_thread_join(&threads[i][k]);
        const terrain_world_info info = info_of(worlds[i].w->world);
        assert_int_equal(worlds[i].faults, 0);
        assert_true(info.max_height == FIRST_HEIGHT + EDITS && info.ram_bytes <= 8 << 20);
        watched_destroy(worlds[i].w);
    }
}

/* The edit needs none of tile (1, 0) but its border, which the stalled load has yet to read. */
static void an_edit_reaches_a_load_in_flight(void **state)
{
    (void)state;
    static trn_tile tile;
    const terrain_rect sample = {124, 5, 1, 1};
    watched *w = watched_create(SIDE, "", OWN_THREADS);
    fill_rect(w->world, sample, 1);
    trn_stream *stream = open_stream(w);
    w->stalled = true;
    want_row(stream, 0, 1, 1, 9);
    while (w->waiting == 0)
        nap();
    fill_rect(w->world, sample, 2);
    w->stalled = false;
    copy_tile(w->world, trn_height_key(0, 1, 0), &tile);
    assert_true(tile.ground.heights[trn_sample_index(-4, 5)] == 2);
    trn_stream_close(stream);
    watched_destroy(w);
}

static void release_later(void *argument)
{
    watched *w = argument;
    for (int i = 0; i < 100; i++)
        nap();
    w->stalled = false;
}

static void destroying_waits_for_loads_in_flight(void **state)
{
    (void)state;
    const job_style styles[] = {OWN_THREADS, THREAD_A_JOB};
    for (size_t i = 0; i < TRN_COUNT(styles); i++) {
        watched *w = watched_create(32769, "", styles[i]);
        w->stalled = true;
        assert_true(terrain_world_set_focus(w->world, 0, 9000, 9000, 3000, NULL));
        while (w->waiting < 2)
            nap();
        trn_thread thread;
        assert_true(trn_thread_start(&thread, release_later, w, NULL));
        terrain_world_destroy(w->world);
        assert_true(w->waiting == 0 && w->read_count < 1000);
        trn_thread_join(&thread);
        w->world = NULL;
        watched_destroy(w);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_at_once),
        cmocka_unit_test(an_edit_reaches_a_load_in_flight),
        cmocka_unit_test(destroying_waits_for_loads_in_flight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
