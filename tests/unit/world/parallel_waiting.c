/* Calls that wait for many tiles read them together, and where nothing may wait, they fail. */
#include <terrain/terrain.h>

#include "unit/world/late_reads.h"

enum {
    PLACES = 16,
    TOGETHER = 8
};

static double place_of(int32_t i, int axis)
{
    return (axis ? i / 4 : i % 4) * 512 + 40;
}

typedef struct errand {
    const late_map *map;
    terrain_world *world;
    char save[SCRATCH_PATH_BYTES];
    terrain_error error;
} errand;

static bool ask_heights(errand *self)
{
    double xz[2 * PLACES];
    float heights[PLACES];
    for (int32_t i = 0; i < 2 * PLACES; i++)
        xz[i] = place_of(i / 2, i % 2);
    bool right =
        terrain_heights_at(self->world, xz, PLACES, TERRAIN_WAIT, heights, NULL, NULL) == PLACES;
    for (size_t i = 0; i < PLACES; i++)
        right &=
            heights[i] == *map_at(&self->map->truth, (int32_t)xz[2 * i], (int32_t)xz[2 * i + 1]);
    return right;
}

static bool ask_materials(errand *self)
{
    double xz[2 * PLACES];
    float weights[PLACES * TERRAIN_MAX_LAYERS];
    for (int32_t i = 0; i < 2 * PLACES; i++)
        xz[i] = place_of(i / 2, i % 2);
    return terrain_materials_at(self->world, xz, PLACES, TERRAIN_WAIT, weights, NULL) == PLACES;
}

static bool ask_heightfield(errand *self)
{
    float heights[PLACES];
    const terrain_heightfield field = {sizeof field, 40, 40, 512, 512, 4, 4, heights, NULL};
    return terrain_read_heightfield(self->world, &field, TERRAIN_WAIT) == TERRAIN_GROUND &&
           heights[PLACES - 1] == *map_at(&self->map->truth, 1576, 1576);
}

static bool ask_samples(errand *self)
{
    float heights[LATE_SIDE];
    return terrain_read_samples(self->world, (terrain_rect){5, 0, 1, LATE_SIDE}, heights, NULL,
                                &self->error) &&
           heights[2000] == *map_at(&self->map->truth, 5, 2000);
}

static bool load_save(errand *self)
{
    float height = 0;
    return terrain_load_edits(self->world, self->save, &self->error) &&
           terrain_read_samples(self->world, (terrain_rect){552, 40, 1, 1}, &height, NULL,
                                &self->error) &&
           height == -7;
}

static bool lay_road(errand *self)
{
    terrain_shape_point points[PLACES];
    for (int32_t i = 0; i < PLACES; i++)
        points[i] = (terrain_shape_point){.x = place_of(i, 0), .y = NAN, .z = place_of(i, 1)};
    TERRAIN_DECLARE(terrain_shape, road);
    road.kind = TERRAIN_SHAPE_ROAD;
    road.points = points;
    road.point_count = PLACES;
    road.width = 4;
    return terrain_add_shape(self->world, &road, &self->error) != 0;
}

static bool (*const calls[])(errand *) = {ask_heights, ask_materials, ask_heightfield,
                                          ask_samples, load_save,     lay_road};

static errand make_errand(late_map *map)
{
    errand self = {.map = map};
    memcpy(self.save, scratch_path(&map->scratch, "craters.edits"), sizeof self.save);
    const terrain_world_desc desc = {.size = sizeof desc, .path = map->path};
    terrain_world *world = terrain_world_create(&desc, NULL);
    for (int32_t i = 0; i < PLACES; i++)
        fill_rect(world, (terrain_rect){(int32_t)place_of(i, 0), (int32_t)place_of(i, 1), 2, 2},
                  -7);
    assert_true(terrain_save_edits(world, self.save, NULL));
    terrain_world_destroy(world);
    return self;
}

/* A caller that read one tile at a time would never be answered. */
static void answer_once_many_are_held(void *argument)
{
    late_reads *late = argument;
    for (const double start = trn_seconds(); late->held_count < TOGETHER;)
        nap_since(start);
    while (!late->at_once)
        if (late_answer(late) == 0)
            nap();
}

static void never_run(void *user, void (*job)(void *argument), void *argument)
{
    trn_thread *jobs = user;
    while (jobs->run)
        jobs++;
    *jobs = (trn_thread){.run = job, .argument = argument};
}

static void run_at_last(void *user)
{
    for (const trn_thread *job = user; job->run; job++)
        job->run(job->argument);
}

static void reads_that_finish_later_are_made_together(void **state)
{
    errand self = make_errand(*state);
    for (size_t i = 0; i < 3 * TRN_COUNT(calls); i++) {
        late_reads *late = late_create(self.map->bytes, self.map->length, false);
        trn_thread jobs[16] = {0}, courier;
        late->hooks.no_threads = i % 3 == 1;
        late->hooks.submit_job = i % 3 == 2 ? never_run : NULL;
        late->hooks.finish_jobs = run_at_last;
        late->hooks.job_user = jobs;
        late_open(late, "");
        self.world = late->world;
        assert_true(trn_thread_start(&courier, answer_once_many_are_held, late, NULL));
        assert_ok(calls[i / 3](&self), self.error);
        late->at_once = true;
        trn_thread_join(&courier);
        late_destroy(late);
    }
}

static void where_nothing_may_wait_a_later_try_succeeds(void **state)
{
    errand self = make_errand(*state);
    for (size_t i = 0; i < TRN_COUNT(calls); i++) {
        late_reads *late = late_create(self.map->bytes, self.map->length, true);
        late_open(late, "");
        self.world = late->world;
        self.error.code = TERRAIN_ERROR_WOULD_WAIT;
        assert_false(calls[i](&self));
        assert_true(self.error.code == TERRAIN_ERROR_WOULD_WAIT && late->held_count >= TOGETHER);
        uint64_t revision = 0;
        assert_false(terrain_poll_changes(self.world, &revision, NULL));
        /* Each try asks for a batch of tiles, and the save needs two. */
        late_drain(late);
        if (calls[i] == load_save) {
            assert_false(load_save(&self));
            late_drain(late);
        }
        assert_ok(calls[i](&self), self.error);
        late_destroy(late);
    }
}

static void where_nothing_may_wait_other_calls_say_so(void **state)
{
    const late_map *map = *state;
    terrain_error error;
    late_reads *late = late_create(map->bytes, map->length, true);
    const terrain_world_desc desc = {.size = sizeof desc, .path = LATE_URL, .hooks = &late->hooks};
    assert_null(terrain_world_create(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_WOULD_WAIT, "terrain_opening_begin");
    late_open(late, "");
    assert_false(terrain_load_edits(late->world, LATE_URL, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_WOULD_WAIT);
    assert_int_equal(terrain_cast_ray(late->world, (double[]){9, 1e5, 9}, (double[]){0, -1, 0},
                                      INFINITY, TERRAIN_WAIT, NULL),
                     TERRAIN_NOT_LOADED);
    late_destroy(late);
}

/* Plain hooks that hold every read back until `gate` reads have been under way at once. */
typedef struct gated_file {
    const late_map *map;
    _Atomic int gate, reading, most_reading;
} gated_file;

static void *open_gated(void *user, const char *path, uint64_t *length)
{
    (void)path;
    *length = ((gated_file *)user)->map->length;
    return user;
}

static bool read_gated(void *user, void *file, uint64_t offset, void *bytes, size_t count)
{
    (void)file;
    gated_file *self = user;
    const int reading = ++self->reading;
    for (int most = self->most_reading; most < reading;)
        atomic_compare_exchange_weak(&self->most_reading, &most, trn_most(most, reading));
    for (const double start = trn_seconds(); self->most_reading < self->gate;)
        nap_since(start);
    memcpy(bytes, self->map->bytes + offset, count);
    self->reading--;
    return true;
}

static void close_gated(void *user, void *file)
{
    (void)user, (void)file;
}

static void blocking_reads_follow_the_setting_and_not_the_cores(void **state)
{
    gated_file file = {.map = *state};
    const terrain_hooks hooks = {.size = sizeof hooks,
                                 .open_file = open_gated,
                                 .read_file = read_gated,
                                 .close_file = close_gated,
                                 .file_user = &file};
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    assert_true(terrain_settings_set(settings, "streaming.reads_in_flight", "12", NULL));
    const terrain_world_desc desc = {sizeof desc, "gated", NULL, settings, &hooks, NULL, 0};
    terrain_world *world = terrain_world_create(&desc, NULL);
    terrain_settings_destroy(settings);
    /* This reads the index, without which no other read could begin. */
    assert_int_equal(terrain_height_at(world, 2000, 2000, TERRAIN_WAIT, NULL, NULL),
                     TERRAIN_GROUND);
    file.gate = 12;
    for (int32_t i = 0; i < PLACES; i++)
        assert_true(
            terrain_world_set_focus(world, (uint32_t)i, place_of(i, 0), place_of(i, 1), 1, NULL));
    settle(world);
    assert_int_equal(file.most_reading, 12);
    terrain_world_destroy(world);
}

static bool read_on_this_thread(void *user, const terrain_lattice *lattice, float *heights,
                                terrain_error *error)
{
    (void)error;
    ++*(int *)user;
    /* Longer than streaming.work_ms. */
    for (const double start = trn_seconds(); trn_seconds() < start + 0.002;)
        continue;
    memset(heights, 0, (size_t)lattice->column_count * (size_t)lattice->row_count * sizeof(float));
    return true;
}

static void with_no_threads_each_call_does_a_slice(void **state)
{
    const late_map *map = *state;
    int calls_made = 0;
    const terrain_hooks hooks = {.size = sizeof hooks, .no_threads = true};
    const terrain_source callback = {.size = sizeof callback,
                                     .width = 4097,
                                     .height = 4097,
                                     .read = read_on_this_thread,
                                     .user = &calls_made,
                                     .max_height = 1};
    terrain_world *world = make_world(&callback, "[streaming]\nwork_ms = 1", &hooks);
    const double start = trn_seconds();
    int before = calls_made;
    assert_true(terrain_world_set_focus(world, 1, 900, 900, 100, NULL));
    do {
        assert_in_range(calls_made - before, 0, 1);
        before = calls_made;
        nap_since(start);
    } while (!terrain_world_is_ready(world, 900, 900, 100));
    assert_int_equal(terrain_height_at(world, 900, 900, TERRAIN_NO_WAIT, NULL, NULL),
                     TERRAIN_GROUND);
    terrain_world_destroy(world);

    /* An array is baked, which would take several workers. */
    const terrain_source array = array_source(&map->truth);
    errand self = {.map = map, .world = make_world(&array, "", &hooks)};
    assert_true(ask_heights(&self));
    terrain_world_destroy(self.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_that_finish_later_are_made_together),
        cmocka_unit_test(where_nothing_may_wait_a_later_try_succeeds),
        cmocka_unit_test(where_nothing_may_wait_other_calls_say_so),
        cmocka_unit_test(blocking_reads_follow_the_setting_and_not_the_cores),
        cmocka_unit_test(with_no_threads_each_call_does_a_slice),
    };
    return cmocka_run_group_tests(tests, late_map_setup, late_map_teardown);
}
