/* Jumps and narrow lenses: how much an update does, in what order, and where that ends. */
#include "support/test.h"

#include <stdlib.h>
#include <terrain/terrain.h>

#include "draw/view.h"
#include "support/landforms.h"
#include "support/process.h"
#include "support/random.h"
#include "unit/draw/recording_device.h"

typedef struct watched_scene {
    recording_device recorder;
    terrain_settings *settings;
    terrain_world *world;
    terrain_renderer *renderer;
    terrain_view *view;
    trn_lod *lod;
} watched_scene;

typedef struct pose {
    double x, z, height, heading, field_of_view;
} pose;

static const pose here = {1500, 1500, 200, 0.7, 60}, there = {10500, 10000, 200, 3.6, 60};

static int open_scene(void **state)
{
    terrain_error error;
    watched_scene *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    static const char ini[] = "[tessellation]\nmax_error_pixels=0.4\n[look]\ntexture_size=64\n";
    self->settings = terrain_settings_create(NULL, &error);
    assert_ok(terrain_settings_parse(self->settings, ini, sizeof ini - 1, "test", &error), error);
    landform land = {LANDFORM_HILLS, 1025, 1025, 12, 12, 8};
    terrain_source source = landform_array(&land);
    const terrain_world_desc desc = {sizeof desc, .source = &source, .settings = self->settings};
    assert_ok(self->world = terrain_world_create(&desc, &error), error);
    landform_free(&source);
    recording_device_init(&self->recorder, true);
    self->renderer =
        terrain_device_renderer_create(self->world, &self->recorder.device, true, &error);
    assert_ok(self->view = terrain_view_create(self->renderer, &error), error);
    self->lod = &self->view->lod;
    return 0;
}

static int close_scene(void **state)
{
    watched_scene *self = *state;
    terrain_renderer_destroy(self->renderer);
    terrain_world_destroy(self->world);
    terrain_settings_destroy(self->settings);
    free(self);
    return 0;
}

/* Returns whether the view has settled. Its tiles come before the next frame, on any machine. */
static bool update(watched_scene *self, pose at, uint32_t flags)
{
    float ground = 0;
    terrain_height_at(self->world, at.x, at.z, TERRAIN_WAIT, &ground, NULL);
    const double eye[3] = {at.x, ground + at.height, at.z};
    const double target[3] = {at.x + cos(at.heading), eye[1] - 0.06, at.z + sin(at.heading)};
    terrain_camera camera = {.size = sizeof camera, .width = 1920, .height = 1080};
    terrain_camera_look_at(&camera, eye, target, NULL, at.field_of_view, 1, INFINITY);
    assert_true(terrain_view_update(self->view, &camera, 1 / 60.0, flags, NULL));
    TERRAIN_DECLARE(terrain_world_info, info);
    while (terrain_world_get_info(self->world, &info, NULL) && info.tiles_pending > 0)
        process_sleep(2e-4);
    TERRAIN_DECLARE(terrain_view_stats, stats);
    assert_true(terrain_view_get_stats(self->view, &stats, NULL));
    return stats.settled;
}

static void come_to_rest(watched_scene *self, pose at)
{
    for (int frame = 0; !update(self, at, 0); frame++)
        assert_true(frame < 2000);
}

typedef struct mesh_survey {
    uint64_t digest;
    int32_t behind;           /* Families behind the eye. */
    float in_view, elsewhere; /* The worst error of an unsplit patch, in pixels. */
} mesh_survey;

static void survey_below(const trn_lod *lod, int32_t index, mesh_survey *found)
{
    const trn_family *family = &lod->tree.families[index];
    const trn_eye *eye = &lod->criteria.eye;
    for (int patch = 0; patch < 4; patch++) {
        if (!(family->present >> patch & 1))
            continue;
        const trn_box box = trn_box_from_eye(&lod->criteria, &lod->tree, family, patch);
        if (family->children[patch] != TRN_NO_FAMILY) {
            found->behind += trn_dot(lod->gaze.forward, box.centre) < -1000;
            survey_below(lod, family->children[patch], found);
            continue;
        }
        const uint8_t *bytes = (const uint8_t *)&family->patches[patch];
        for (size_t i = 0; i < offsetof(trn_patch, slot_and_shift); i++)
            found->digest = found->digest * 1099511628211U + bytes[i];
        bool shows = true;
        for (int side = 0; side < 4; side++)
            shows &= trn_dot(eye->sides[side], box.centre) > 0;
        float *worst = shows ? &found->in_view : &found->elsewhere;
        *worst = fmaxf(*worst, family->errors[patch] * eye->focal / trn_eye_distance(eye, &box));
    }
}

static mesh_survey survey(const watched_scene *self)
{
    mesh_survey found = {0};
    survey_below(self->lod, TRN_ROOT, &found);
    return found;
}

static void a_jump_is_spread_and_ends_with_the_mesh_of_a_still(void **state)
{
    watched_scene *self = *state;
    update(self, there, TERRAIN_UPDATE_SETTLE);
    const uint64_t still = survey(self).digest;
    assert_true(self->lod->tree.count > 5000);
    for (uint32_t flags = 0; flags <= TERRAIN_UPDATE_CUT; flags++) {
        update(self, here, TERRAIN_UPDATE_SETTLE);
        uint64_t most = 0, total = 0;
        int frames = 0;
        for (bool settled = false; !settled; frames++) {
            /* It counts every family that is made, measured, moved or merged. */
            const uint64_t revision = self->lod->tree.revision;
            settled = update(self, there, frames ? 0 : flags);
            const uint64_t changes = self->lod->tree.revision - revision;
            most = changes > most ? changes : most;
            total += changes;
            assert_true(frames < 2000);
        }
        print_message("%d frames, %d changes, at most %d\n", frames, (int)total, (int)most);
        assert_true(most < 5000 && total > 10 * most);
        assert_int_equal(survey(self).digest, still);
    }
}

static void after_a_cut_what_shows_is_mended_first(void **state)
{
    watched_scene *self = *state;
    update(self, here, TERRAIN_UPDATE_SETTLE);
    const pose inland = {8000, 7000, 200, 0.4, 60};
    update(self, inland, TERRAIN_UPDATE_CUT);
    for (int frame = 1; survey(self).in_view > 0.41F; frame++) {
        assert_true(frame < 40);
        update(self, inland, 0);
    }
    assert_true(survey(self).elsewhere > 3);
}

static bool is_east_of(const trn_wanted *wanted, double x)
{
    return ((wanted->key.x + 1) * TRN_TILE_CELLS << wanted->key.level) * 12 > x;
}

static void tiles_in_view_are_wanted_first_and_old_wants_go(void **state)
{
    watched_scene *self = *state;
    const trn_wanted_tiles *wants = &self->lod->wants;
    const pose middle = {6200, 6200, 200, 0, 60};
    update(self, middle, TERRAIN_UPDATE_CUT);
    int32_t behind = 0;
    for (int32_t i = 0; i < wants->count; i++) {
        assert_true(i == 0 || wants->list[i].need <= wants->list[i - 1].need);
        if (!is_east_of(&wants->list[i], middle.x - 2000)) {
            assert_true(wants->list[i].need < 1);
            behind++;
        }
    }
    assert_true(behind > 10 && wants->list[10].need > 1);

    const pose far_above = {6200, 6200, 4e5, 0, 60};
    update(self, far_above, TERRAIN_UPDATE_CUT);
    for (int32_t i = 0; i < wants->count; i++)
        assert_true(wants->list[i].key.level > 0);
}

static void only_a_narrow_lens_cares_where_it_looks(void **state)
{
    watched_scene *self = *state;
    pose at = {6000, 6000, 200, 0.3, 60};
    update(self, at, TERRAIN_UPDATE_SETTLE);
    const mesh_survey wide = survey(self);
    at.field_of_view = 5;
    come_to_rest(self, at);
    assert_true(survey(self).in_view <= 0.41F);
    assert_int_equal(survey(self).behind, wide.behind);
    at.field_of_view = 60;
    come_to_rest(self, at);
    assert_int_equal(survey(self).digest, wide.digest);

    at.field_of_view = 28;
    update(self, at, TERRAIN_UPDATE_SETTLE);
    const uint64_t revision = self->lod->tree.revision;
    for (int frame = 0; frame < 40; frame++) {
        at.heading += 0.16;
        update(self, at, 0);
    }
    assert_int_equal(self->lod->tree.revision, revision);
}

static void a_zoom_refines_nothing_behind_the_eye(void **state)
{
    watched_scene *self = *state;
    pose at = {6000, 6000, 200, 0.3, 60};
    update(self, at, TERRAIN_UPDATE_SETTLE);
    const int32_t behind = survey(self).behind;
    for (int frame = 1; frame <= 40; frame++) {
        at.field_of_view = 60 - 55 * fmin(frame / 30.0, 1);
        update(self, at, 0);
        assert_int_equal(survey(self).behind, behind);
    }
}

static void assert_wishes_are_current(trn_lod *lod, int32_t index)
{
    trn_family *family = &lod->tree.families[index];
    const trn_family before = *family;
    memset(family->wish_expiry, 0, sizeof family->wish_expiry);
    trn_renew_wishes(&lod->criteria, &lod->tree, index);
    assert_memory_equal(before.side_wish, family->side_wish, sizeof before.side_wish);
    *family = before;
    for (int patch = 0; patch < 4; patch++)
        if (before.children[patch] != TRN_NO_FAMILY)
            assert_wishes_are_current(lod, before.children[patch]);
}

static void a_scope_that_sweeps_and_travels_misses_nothing(void **state)
{
    watched_scene *self = *state;
    pose at = {3000, 4000, 200, 0.3, 5};
    update(self, at, TERRAIN_UPDATE_SETTLE);
    int checked = 0;
    for (int frame = 0; frame < 120; frame++) {
        at.heading += frame < 60 ? 0.002 : -0.001;
        at.z += frame > 30 ? 0.2 : 0;
        update(self, at, 0);
        if (frame % 4 == 0 && !self->lod->behind) {
            assert_wishes_are_current(self->lod, TRN_ROOT);
            checked++;
        }
    }
    assert_true(checked > 15);
}

/* The rules of patch_tree.h, which keep the mesh closed. */
static void assert_rules_hold(const trn_patch_tree *tree, int32_t index)
{
    const trn_family *family = &tree->families[index];
    for (int side = 0; side < 4; side++) {
        const trn_family *other = &tree->families[family->neighbours[side]];
        assert_true(family->edges[side] <= family->weight);
        assert_true(family->rim >> side & 1 ||
                    family->edges[side] == other->edges[trn_opposite(side)]);
        assert_true(!(family->split & trn_patches_along(side)) || family->edges[side] == TRN_FULL);
    }
    for (int patch = 0; patch < 4; patch++)
        if (family->children[patch] != TRN_NO_FAMILY)
            assert_rules_hold(tree, family->children[patch]);
}

static void jumps_and_zooms_that_interrupt_each_other_come_to_rest(void **state)
{
    watched_scene *self = *state;
    static const double lenses[] = {0.5, 5, 20, 60, 120}, budgets[] = {4e6, 1e5};
    test_random random = {3};
    pose at = here;
    for (size_t round = 0; round < TRN_COUNT(budgets); round++) {
        assert_true(terrain_settings_set_number(self->settings, "tessellation.max_triangles",
                                                budgets[round], NULL) &&
                    terrain_world_configure(self->world, self->settings, NULL));
        for (int frame = 0; frame < 120; frame++) {
            const int32_t event = random_below(&random, 12);
            if (event < 2) {
                at.x = random_between(&random, 0, 12000);
                at.z = random_between(&random, 0, 12000);
            } else if (event == 2) {
                at.field_of_view = lenses[random_below(&random, (int32_t)TRN_COUNT(lenses))];
            }
            at.heading += random_between(&random, 0, event == 3 ? 3 : 0.01);
            update(self, at, event == 0 ? TERRAIN_UPDATE_CUT : 0);
            assert_rules_hold(&self->lod->tree, TRN_ROOT);
            assert_true(96.0 * self->lod->tree.count <= budgets[round]);
        }
        at.field_of_view = 5;
        come_to_rest(self, at);
    }
}

static void assert_read_levels_are_full(const trn_material_cache *cache)
{
    for (int32_t i = cache->finest_level - cache->shape.first_level; i < cache->shape.levels; i++)
        assert_int_equal(trn_window_count_missing(&cache->windows[i]), 0);
}

static int64_t missing_texels(const trn_material_caches *caches)
{
    int64_t texels = 0;
    for (int far = 0; far < 2; far++) {
        const trn_material_cache *cache = far ? &caches->far : &caches->near;
        const int64_t side = cache->shape.side / TRN_CACHE_BLOCKS;
        for (int32_t i = 0; i < cache->shape.levels; i++)
            texels += side * side * trn_window_count_missing(&cache->windows[i]);
    }
    return texels;
}

static void the_caches_fill_from_coarse_to_fine_after_a_jump(void **state)
{
    watched_scene *self = *state;
    const trn_material_caches *caches = &self->view->caches;
    assert_true(terrain_settings_set(self->settings, "surface.relief", "1", NULL) &&
                terrain_settings_set(self->settings, "look.style", "natural", NULL) &&
                terrain_world_configure(self->world, self->settings, NULL));
    pose from = here, to = there;
    from.height = to.height = 1.7;
    update(self, to, TERRAIN_UPDATE_SETTLE);
    assert_true(terrain_view_draw(self->view, NULL, NULL));
    const int32_t near = caches->near.finest_level, far = caches->far.finest_level;
    update(self, from, TERRAIN_UPDATE_SETTLE);
    assert_int_equal(missing_texels(caches), 0);

    bool settled = update(self, to, TERRAIN_UPDATE_CUT);
    assert_true(missing_texels(caches) > 3000000 && caches->far.finest_level > far);
    for (int frame = 1; !settled; frame++) {
        assert_read_levels_are_full(&caches->near);
        assert_read_levels_are_full(&caches->far);
        const int64_t missing = missing_texels(caches);
        settled = update(self, to, 0);
        assert_true(missing - missing_texels(caches) < 1500000);
        assert_true(frame < 30 ||
                    (caches->near.finest_level == near && caches->far.finest_level == far));
    }

    /* A scope leaves them as they are, for when it is lowered. */
    const recording_device before = self->recorder;
    for (int frame = 0; frame < 2; frame++) {
        to.field_of_view = frame ? 60 : 5;
        update(self, to, 0);
        assert_int_equal(missing_texels(caches), 0);
    }
    assert_int_equal(self->recorder.last_handle, before.last_handle);
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, open_scene, close_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_jump_is_spread_and_ends_with_the_mesh_of_a_still),
        SCENE_TEST(after_a_cut_what_shows_is_mended_first),
        SCENE_TEST(tiles_in_view_are_wanted_first_and_old_wants_go),
        SCENE_TEST(only_a_narrow_lens_cares_where_it_looks),
        SCENE_TEST(a_zoom_refines_nothing_behind_the_eye),
        SCENE_TEST(a_scope_that_sweeps_and_travels_misses_nothing),
        SCENE_TEST(jumps_and_zooms_that_interrupt_each_other_come_to_rest),
        SCENE_TEST(the_caches_fill_from_coarse_to_fine_after_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
