/* A world's whole life, with each allocation and each read failing in turn. */
#include "unit/world/test_worlds.h"

typedef struct life {
    test_faults faults;
    const char *map, *edits;
    terrain_code expected; /* Of any failure. */
    terrain_world *world;
    terrain_error error;
} life;

static const terrain_rect CRATER = {126, 30, 4, 4};

static float height_at_crater(const life *l, int32_t column)
{
    float height;
    const terrain_rect sample = {CRATER.column + column, CRATER.row, 1, 1};
    while (!terrain_read_samples(l->world, sample, &height, NULL, NULL))
        continue;
    return height;
}

static bool dig(life *l)
{
    const float floor[16] = {-5, -5, -5, -5};
    return terrain_write_samples(l->world, CRATER, floor, NULL, &l->error);
}

static bool fill_in(life *l)
{
    const float level[16] = {7, 7, 7, 7};
    return terrain_write_samples(l->world, CRATER, level, NULL, &l->error);
}

static bool save(life *l)
{
    return terrain_save_edits(l->world, l->edits, &l->error);
}

static bool load(life *l)
{
    return terrain_load_edits(l->world, l->edits, &l->error);
}

static bool roughen(life *l)
{
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    assert_true(terrain_settings_set(settings, "surface.detail_height", "1", NULL));
    const bool done = terrain_world_configure(l->world, settings, &l->error);
    terrain_settings_destroy(settings);
    return done;
}

static bool set_picture(life *l)
{
    return terrain_world_set_detail(l->world, (float[]){0, 1, 1, 0}, 2, &l->error);
}

static bool focus(life *l)
{
    return terrain_world_set_focus(l->world, 1, 10, 10, 1, &l->error) &&
           terrain_world_set_focus(l->world, 1, 10, 10, 300, &l->error);
}

static bool open_a_stream(life *l)
{
    trn_stream *stream = trn_stream_open(l->world, &l->error);
    trn_stream_close(stream);
    return stream != NULL;
}

/* A step that fails says why, changes nothing, and works the next time. */
static void take_step(life *l, bool (*step)(life *))
{
    uint64_t revision = 0;
    terrain_poll_changes(l->world, &revision, NULL);
    l->error = (terrain_error){0};
    if (step(l))
        return;
    assert_true(l->error.code == l->expected && l->error.message[0] != 0);
    assert_false(terrain_poll_changes(l->world, &revision, NULL));
    assert_ok(step(l), l->error);
}

static void run_at_once(void *user, void (*job)(void *argument), void *argument)
{
    (void)user;
    job(argument);
}

static void live(life *l)
{
    terrain_hooks hooks = l->faults.hooks;
    /* Reads have numbers only if they come in a fixed order. */
    hooks.submit_job = l->expected == TERRAIN_ERROR_IO ? run_at_once : NULL;
    const terrain_world_desc desc = {.size = sizeof desc, .path = l->map, .hooks = &hooks};
    l->world = terrain_world_create(&desc, &l->error);
    if (!l->world) {
        assert_int_equal(l->error.code, l->expected);
        return;
    }
    bool (*const steps[])(life *) = {dig,     save,        fill_in, load,
                                     roughen, set_picture, focus,   open_a_stream};
    for (size_t i = 0; i < TRN_COUNT(steps); i++)
        take_step(l, steps[i]);
    assert_true(height_at_crater(l, 0) == -5 && height_at_crater(l, 3) == -5);
    terrain_world_destroy(l->world);
}

static void fail_each(test_scratch *scratch, terrain_code expected, bool short_reads)
{
    static life l;
    test_map map = rough_map(260, 140);
    const terrain_source source = array_source(&map);
    l.map = scratch_path(scratch, "map.terrain");
    l.edits = scratch_path(scratch, "map.edits");
    l.expected = expected;
    bake_source(&source, NULL, l.map);
    free(map.heights);
    uint64_t number = 0;
    do {
        faults_init(&l.faults);
        l.faults.short_read = short_reads;
        *(expected == TERRAIN_ERROR_IO ? &l.faults.fail_read : &l.faults.fail_allocation) =
            ++number;
        live(&l);
        assert_true(faults_clean(&l.faults));
    } while (l.faults.injected > 0);
    /* Reads that are slow, as on a busy machine, are joined into fewer. */
    assert_true(number > 5);
}

static void each_allocation_may_fail(void **state)
{
    fail_each(*state, TERRAIN_ERROR_MEMORY, false);
}

static void each_read_may_fail_or_fall_short(void **state)
{
    fail_each(*state, TERRAIN_ERROR_IO, false);
    fail_each(*state, TERRAIN_ERROR_IO, true);
}

static void wrong_calls_are_refused(void **state)
{
    (void)state;
    terrain_error error;
    TERRAIN_DECLARE(terrain_world_desc, desc);
    TERRAIN_DECLARE(terrain_source, source);
    assert_null(terrain_world_create(NULL, &error));
    assert_null(terrain_world_create(&desc, &error));
    assert_non_null(strstr(error.message, "either a path or a source"));
    desc.source = &source;
    assert_null(terrain_world_create(&desc, &error));
    assert_false(terrain_world_configure(NULL, NULL, &error) ||
                 terrain_world_get_info(NULL, NULL, &error) ||
                 terrain_save_edits(NULL, "x", &error) || terrain_load_edits(NULL, "x", &error) ||
                 terrain_world_set_focus(NULL, 0, 0, 0, 0, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
    terrain_world_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_allocation_may_fail, scratch_setup, scratch_teardown),
        cmocka_unit_test_setup_teardown(each_read_may_fail_or_fall_short, scratch_setup,
                                        scratch_teardown),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
