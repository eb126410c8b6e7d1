/* Which plants a view keeps and draws, with no graphics API behind it. */
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <terrain/terrain.h>

#include "support/box_plant.h"
#include "support/faults.h"
#include "support/landforms.h"
#include "unit/draw/recording_device.h"

enum {
    KIND = 6,
    MOST_SEEN = 40000
};

typedef struct recorded_grove {
    recording_device recorder;
    test_faults faults;
    terrain_settings *settings;
    terrain_world *world;
    terrain_renderer *renderer;
    terrain_view *view;
    terrain_plants *plants;
    box_plant box;
    double eye[3], seconds;
    terrain_visible_plant seen[MOST_SEEN];
    size_t seen_count;
} recorded_grove;

static void set_grove(recorded_grove *self, const char *name, const char *value)
{
    terrain_error error;
    assert_ok(terrain_settings_set(self->settings, name, value, &error) &&
                  terrain_world_configure(self->world, self->settings, &error),
              error);
}

static int open_grove(void **state)
{
    terrain_error error;
    recorded_grove *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    faults_init(&self->faults);
    landform land = {LANDFORM_HILLS, 200, 200, 10, 10, 7};
    terrain_source source = landform_array(&land);
    const terrain_world_desc desc = {sizeof desc, .source = &source, .hooks = &self->faults.hooks};
    assert_ok(self->world = terrain_world_create(&desc, &error), error);
    landform_free(&source);
    assert_ok(self->settings = terrain_settings_create(NULL, &error), error);
    static const char *const settings[][2] = {
        {"plant1.form", "off"},    {"plant2.form", "off"},      {"plant3.form", "off"},
        {"plant4.form", "off"},    {"plant5.form", "off"},      {"plant6.density", "0.02"},
        {"plant6.slope", "0, 90"}, {"look.texture_size", "64"}, {"plants.grow", "on"}};
    for (size_t i = 0; i < TRN_COUNT(settings); i++)
        set_grove(self, settings[i][0], settings[i][1]);
    recording_device_init(&self->recorder, true);
    self->renderer =
        terrain_device_renderer_create(self->world, &self->recorder.device, true, &error);
    assert_ok(self->view = terrain_view_create(self->renderer, &error), error);
    assert_ok(self->plants = terrain_plants_create(self->renderer, &error), error);
    box_plant_init(&self->box, 4);
    assert_ok(terrain_plants_set_model(self->plants, KIND, &self->box.model, &error), error);
    float ground = 0;
    terrain_height_at(self->world, 300, 1000, TERRAIN_WAIT, &ground, NULL);
    memcpy(self->eye, (double[3]){300, ground + 4, 1000}, sizeof self->eye);
    return 0;
}

static int close_grove(void **state)
{
    recorded_grove *self = *state;
    terrain_renderer_destroy(self->renderer);
    terrain_world_destroy(self->world);
    terrain_settings_destroy(self->settings);
    assert_int_equal(recording_device_count_live(&self->recorder), 0);
    assert_true(faults_clean(&self->faults));
    free(self);
    return 0;
}

static int compare_ids(const void *first, const void *second)
{
    const terrain_visible_plant *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

/* It looks east, and sees 45 degrees to each side, and as far up and down. */
static bool try_frame(recorded_grove *self, uint32_t flags, terrain_error *error)
{
    terrain_camera camera = {.size = sizeof camera, .width = 720, .height = 720};
    const double target[3] = {self->eye[0] + 1, self->eye[1], self->eye[2]};
    terrain_camera_look_at(&camera, self->eye, target, NULL, 90, 0.1, INFINITY);
    self->seconds += 1 / 60.0;
    const terrain_plants_frame frame = {sizeof frame, .seconds = self->seconds, .flags = flags};
    return terrain_view_update(self->view, &camera, 1 / 60.0, flags, error) &&
           terrain_plants_update(self->plants, self->view, &frame, error) &&
           terrain_plants_draw(self->plants, self->view, NULL, error);
}

static terrain_plants_stats run_frame(recorded_grove *self, uint32_t flags)
{
    terrain_error error;
    TERRAIN_DECLARE(terrain_plants_stats, stats);
    assert_ok(try_frame(self, flags, &error), error);
    assert_ok(terrain_plants_get_stats(self->plants, &stats, &error), error);
    self->seen_count = terrain_plants_in_view(self->plants, self->view, self->seen, MOST_SEEN);
    assert_in_range(self->seen_count, 0, MOST_SEEN);
    qsort(self->seen, self->seen_count, sizeof *self->seen, compare_ids);
    return stats;
}

static const terrain_visible_plant *find_seen(const terrain_visible_plant *seen, size_t count,
                                              uint64_t id)
{
    return bsearch(&(terrain_visible_plant){.id = id}, seen, count, sizeof *seen, compare_ids);
}

/* All that it shows are the query's, and it shows all of the query's that are near and in view. */
static void assert_matches_query(const recorded_grove *self, double near)
{
    size_t count = 0, matched = 0, required = 0;
    terrain_plant *all = malloc(100000 * sizeof *all);
    assert_int_equal(terrain_plants_in_area(self->world, (terrain_area){0, 0, 2000, 2000}, 0,
                                            TERRAIN_WAIT, all, 100000, &count),
                     TERRAIN_GROUND);
    for (const terrain_plant *plant = all; plant < all + count; plant++) {
        const terrain_visible_plant *seen = find_seen(self->seen, self->seen_count, plant->id);
        const double *at = plant->position, ahead = at[0] - self->eye[0];
        if (ahead < near && fabs(at[1] - self->eye[1]) < ahead &&
            fabs(at[2] - self->eye[2]) < ahead) {
            assert_true(seen && seen->growth == 1);
            required++;
        }
        if (!seen)
            continue;
        matched++;
        assert_true(ahead > -20);
        assert_true(hypot(seen->position[0] - at[0], seen->position[2] - at[2]) < 0.02);
        assert_true(fabs(seen->position[1] - at[1]) < 0.001);
        assert_true(fabsf(seen->scale / plant->scale - 1) < 0.001F);
        assert_true(cosf(seen->yaw - plant->yaw) > 0.9999F);
    }
    assert_int_equal(matched, self->seen_count);
    assert_true(required > 20);
    free(all);
}

static void a_view_shows_what_the_query_finds(void **state)
{
    recorded_grove *self = *state;
    const terrain_plants_stats stats = run_frame(self, TERRAIN_UPDATE_SETTLE);
    assert_true(stats.settled && !stats.budget_bound && stats.models > 0);
    assert_matches_query(self, 120);
    double farthest_model = 0, nearest_impostor = INFINITY;
    for (const terrain_visible_plant *seen = self->seen; seen < self->seen + self->seen_count;
         seen++) {
        const double *at = seen->position, *eye = self->eye;
        const double away = hypot(hypot(at[0] - eye[0], at[2] - eye[2]), at[1] - eye[1]);
        if (seen->level == TERRAIN_PLANT_IMPOSTOR)
            nearest_impostor = fmin(nearest_impostor, away / seen->scale);
        else
            farthest_model = fmax(farthest_model, away / seen->scale);
    }
    assert_true(farthest_model > 0 && farthest_model < nearest_impostor);
    assert_true(stats.impostors + stats.models >= self->seen_count);
}

static void a_steady_frame_uploads_nothing_and_makes_two_calls(void **state)
{
    recorded_grove *self = *state;
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    const recording_device before = self->recorder;
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    assert_int_equal(self->recorder.last_handle, before.last_handle);
    assert_int_equal(self->recorder.textures_written, before.textures_written);
    assert_int_equal(self->recorder.draws - before.draws, 2);
}

static void nothing_is_held_or_drawn_unless_plants_grow(void **state)
{
    recorded_grove *self = *state;
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    set_grove(self, "plants.grow", "off");
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    const int draws = self->recorder.draws;
    assert_int_equal(run_frame(self, 0).bytes, 0);
    assert_int_equal(self->seen_count, 0);
    assert_int_equal(self->recorder.draws, draws);
}

static void plants_follow_edits_and_settings(void **state)
{
    recorded_grove *self = *state;
    terrain_error error;
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    const terrain_visible_plant felled = self->seen[self->seen_count / 2];
    assert_ok(terrain_remove_plant(self->world, felled.id, felled.position[0], felled.position[2],
                                   &error),
              error);
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    assert_null(find_seen(self->seen, self->seen_count, felled.id));
    static const char *const changes[][2] = {
        {"plants.seed", "3"}, {"surface.height_scale", "1.01"}, {"plant6.density", "0.01"}};
    for (size_t i = 0; i < TRN_COUNT(changes); i++) {
        set_grove(self, changes[i][0], changes[i][1]);
        run_frame(self, TERRAIN_UPDATE_SETTLE);
        assert_matches_query(self, 120);
    }
}

/* However late the workers are, a plant only ever grows or shrinks a little in a frame. */
static void nothing_pops_in_flight(void **state)
{
    recorded_grove *self = *state;
    terrain_visible_plant *before = malloc(sizeof self->seen);
    size_t newcomers = 0;
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    for (int frame = 0; frame < 150; frame++) {
        const size_t count = self->seen_count;
        memcpy(before, self->seen, count * sizeof *before);
        self->eye[0] += 2;
        run_frame(self, 0);
        for (const terrain_visible_plant *now = self->seen; now < self->seen + self->seen_count;
             now++) {
            const terrain_visible_plant *then = find_seen(before, count, now->id);
            newcomers += !then;
            assert_true(fabsf(now->growth - (then ? then->growth : 0)) < 0.4F);
        }
    }
    assert_true(newcomers > 100);
    free(before);
}

static void a_small_budget_brings_the_reach_in(void **state)
{
    recorded_grove *self = *state;
    set_grove(self, "plant6.density", "0.5");
    set_grove(self, "plants.memory_mb", "1");
    const terrain_plants_stats stats = run_frame(self, TERRAIN_UPDATE_SETTLE);
    assert_true(stats.budget_bound && stats.bytes <= 1 << 20);
    assert_true(self->seen_count > 300);
}

static void a_bad_model_is_refused_and_the_last_one_stays(void **state)
{
    recorded_grove *self = *state;
    const uint64_t triangles = run_frame(self, TERRAIN_UPDATE_SETTLE).triangles;
    for (int fault = 0; fault < 6; fault++) {
        box_plant bad;
        box_plant_init(&bad, 1);
        bad.indices[7] += fault == 0 ? 8 : 0;
        bad.vertices[3].position[1] = fault == 1 ? NAN : 1;
        bad.model.level_count = fault == 2 ? 5 : fault == 3 ? 2 : 1;
        bad.model.levels[0].vertex_count += fault == 4 ? TERRAIN_PLANT_MAX_VERTICES : 0;
        bad.model.picture = fault == 5 ? bad.vertices->colour : NULL;
        terrain_error error;
        assert_false(terrain_plants_set_model(self->plants, KIND, &bad.model, &error));
        assert_non_null(strstr(error.message, "plant6.model"));
    }
    assert_int_equal(run_frame(self, TERRAIN_UPDATE_SETTLE).triangles, triangles);
}

static void a_failed_allocation_is_reported_and_mended(void **state)
{
    recorded_grove *self = *state;
    set_grove(self, "plant6.density", "0.002");
    run_frame(self, TERRAIN_UPDATE_SETTLE);
    const size_t count = self->seen_count;
    int failures = 0;
    for (uint64_t number = 1; number <= 24; number++) {
        terrain_error error;
        set_grove(self, "plants.grow", "off");
        run_frame(self, TERRAIN_UPDATE_SETTLE);
        set_grove(self, "plants.grow", "on");
        self->faults.fail_allocation = self->faults.allocations + number;
        const bool done = try_frame(self, TERRAIN_UPDATE_SETTLE, &error);
        self->faults.fail_allocation = 0;
        assert_true(done || error.code == TERRAIN_ERROR_MEMORY);
        failures += !done;
        run_frame(self, TERRAIN_UPDATE_SETTLE);
        assert_int_equal(self->seen_count, count);
    }
    assert_true(failures > 10);
}

#define GROVE_TEST(name) cmocka_unit_test_setup_teardown(name, open_grove, close_grove)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GROVE_TEST(a_view_shows_what_the_query_finds),
        GROVE_TEST(a_steady_frame_uploads_nothing_and_makes_two_calls),
        GROVE_TEST(nothing_is_held_or_drawn_unless_plants_grow),
        GROVE_TEST(plants_follow_edits_and_settings),
        GROVE_TEST(nothing_pops_in_flight),
        GROVE_TEST(a_small_budget_brings_the_reach_in),
        GROVE_TEST(a_bad_model_is_refused_and_the_last_one_stays),
        GROVE_TEST(a_failed_allocation_is_reported_and_mended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
