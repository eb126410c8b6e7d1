/* What draw/ asks of a device, with no graphics API behind it. */
#include "support/test.h"

#include <terrain/terrain.h>

#include "support/landforms.h"
#include "unit/draw/recording_device.h"

typedef struct recorded_scene {
    recording_device recorder;
    terrain_world *world;
    terrain_renderer *renderer;
    terrain_view *view;
    terrain_camera camera;
} recorded_scene;

/* The recorder has been set up. */
static void open_on_recorder(recorded_scene *scene)
{
    terrain_error error;
    landform land = {LANDFORM_HILLS, 300, 300, 10, 10, 7};
    terrain_source source = landform_array(&land);
    const terrain_world_desc desc = {.size = sizeof desc, .source = &source};
    assert_ok(scene->world = terrain_world_create(&desc, &error), error);
    landform_free(&source);
    scene->renderer =
        terrain_device_renderer_create(scene->world, &scene->recorder.device, true, &error);
    assert_ok(scene->view = terrain_view_create(scene->renderer, &error), error);
    scene->camera = (terrain_camera){.size = sizeof scene->camera, .width = 640, .height = 360};
    terrain_camera_look_at(&scene->camera, (const double[]){100, 900, 100},
                           (const double[]){1500, 500, 1500}, NULL, 60, 1, 1e5);
    assert_ok(terrain_view_update(scene->view, &scene->camera, 0, TERRAIN_UPDATE_SETTLE, &error),
              error);
}

static void open_scene(recorded_scene *scene, bool tessellates)
{
    recording_device_init(&scene->recorder, tessellates);
    open_on_recorder(scene);
}

static void close_scene(recorded_scene *scene)
{
    terrain_renderer_destroy(scene->renderer);
    terrain_world_destroy(scene->world);
    assert_true(scene->recorder.destroyed);
    assert_int_equal(recording_device_count_live(&scene->recorder), 0);
}

static void each_patch_is_drawn_once_by_what_the_device_has(void **state)
{
    (void)state;
    for (int tessellates = 0; tessellates < 2; tessellates++) {
        recorded_scene scene;
        open_scene(&scene, tessellates);
        assert_true(terrain_view_draw(scene.view, NULL, NULL));
        TERRAIN_DECLARE(terrain_view_stats, stats);
        assert_true(terrain_view_get_stats(scene.view, &stats, NULL) && stats.patches > 100);
        assert_int_equal(scene.recorder.patches, tessellates ? stats.patches : 0);
        assert_int_equal(scene.recorder.instances, tessellates ? 0 : stats.patches);
        close_scene(&scene);
    }
}

static void a_steady_frame_makes_and_uploads_nothing(void **state)
{
    (void)state;
    recorded_scene scene;
    open_scene(&scene, true);
    assert_true(terrain_view_draw(scene.view, NULL, NULL));
    const recording_device before = scene.recorder;
    assert_true(terrain_view_update(scene.view, &scene.camera, 1 / 60.0, 0, NULL) &&
                terrain_view_draw(scene.view, NULL, NULL));
    assert_int_equal(scene.recorder.last_handle, before.last_handle);
    assert_int_equal(scene.recorder.textures_written, before.textures_written);
    assert_in_range(scene.recorder.draws - before.draws, 1, 3);
    close_scene(&scene);
}

static void a_pass_decides_the_raster_state(void **state)
{
    (void)state;
    recorded_scene scene;
    open_scene(&scene, true);
    const terrain_raster_state *raster = &scene.recorder.raster;
    terrain_pass pass = {.size = sizeof pass, .depth_only = true, .two_sided = true};
    assert_true(terrain_view_draw(scene.view, &pass, NULL));
    assert_true(raster->colour == TERRAIN_COLOUR_NONE && raster->depth == TERRAIN_DEPTH_WRITE &&
                raster->two_sided);
    pass = (terrain_pass){.size = sizeof pass, .keep_depth_state = true};
    assert_true(terrain_view_draw(scene.view, &pass, NULL));
    assert_true(raster->colour == TERRAIN_COLOUR_FIRST_TARGET &&
                raster->depth == TERRAIN_DEPTH_HOSTS && !raster->two_sided);
    close_scene(&scene);
}

static void draw_frame(recorded_scene *scene)
{
    terrain_error error;
    assert_ok(terrain_view_update(scene->view, &scene->camera, 1 / 60.0, 0, &error) &&
                  terrain_view_draw(scene->view, NULL, &error),
              error);
}

static void a_software_device_is_spared_anisotropy(void **state)
{
    (void)state;
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    assert_true(terrain_settings_set(settings, "look.anisotropy", "8", NULL));
    for (int software = 0; software < 2; software++) {
        recorded_scene scene;
        recording_device_init(&scene.recorder, true);
        scene.recorder.device.software = software;
        open_on_recorder(&scene);
        assert_true(terrain_world_configure(scene.world, settings, NULL));
        draw_frame(&scene);
        assert_int_equal(scene.recorder.most_anisotropy, software ? 0 : 8);
        close_scene(&scene);
    }
    terrain_settings_destroy(settings);
}

static void a_test_patch_that_comes_back_late_is_heeded_then(void **state)
{
    (void)state;
    for (int broken = 0; broken < 2; broken++) {
        recorded_scene scene;
        recording_device_init(&scene.recorder, true);
        scene.recorder.device.reads_late = true;
        scene.recorder.reads_to_refuse = 3;
        scene.recorder.draws_no_patches = broken;
        open_on_recorder(&scene);
        for (int update = 2; update <= 5; update++) {
            scene.recorder.patches = scene.recorder.instances = 0;
            draw_frame(&scene);
            const bool fell_back = broken && update > 3;
            assert_int_equal(scene.recorder.patches > 0, !fell_back);
            assert_int_equal(scene.recorder.instances > 0, fell_back);
        }
        assert_int_equal(scene.recorder.reads_to_refuse, -1);
        close_scene(&scene);
    }
}

static void a_device_can_refuse_cameras_frames_and_everything(void **state)
{
    (void)state;
    recorded_scene scene;
    terrain_error error;
    open_scene(&scene, true);
    terrain_device *device = terrain_device_of(scene.renderer);
    device->needs_zero_to_one_depth = true;
    assert_false(terrain_view_draw(scene.view, NULL, &error));
    assert_non_null(strstr(error.message, "zero_to_one_depth"));
    device->needs_zero_to_one_depth = false;

    device->refuses_updates = true;
    assert_false(terrain_view_update(scene.view, &scene.camera, 0, 0, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
    device->refuses_updates = false;
    draw_frame(&scene);

    device->failure = (terrain_error){TERRAIN_ERROR_MEMORY, "An upload was lost."};
    assert_false(terrain_view_draw(scene.view, NULL, NULL) ||
                 terrain_view_update(scene.view, &scene.camera, 0, 0, &error));
    assert_string_equal(error.message, "An upload was lost.");

    recording_device other;
    recording_device_init(&other, true);
    other.device.version++;
    assert_null(terrain_device_renderer_create(scene.world, &other.device, true, &error));
    assert_false(other.destroyed);
    close_scene(&scene);
}

static void give_picture(recorded_scene *scene, int32_t layer, uint8_t grey)
{
    const terrain_layer_textures textures = {.size = sizeof textures,
                                             .width = 1,
                                             .height = 1,
                                             .colour = (const uint8_t[4]){grey, grey, grey}};
    assert_true(terrain_look_set_textures(scene->renderer, layer, &textures, NULL));
}

static void a_new_picture_redoes_only_its_layer(void **state)
{
    (void)state;
    recorded_scene scene;
    open_scene(&scene, true);
    give_picture(&scene, 2, 100);
    draw_frame(&scene);
    /* Two textures, each with the mip levels from 1,024 texels down. The second layer is new. */
    for (int32_t layer = 2; layer <= 20; layer += 18) {
        const recording_device before = scene.recorder;
        give_picture(&scene, layer, 200);
        draw_frame(&scene);
        assert_int_equal(scene.recorder.textures_written - before.textures_written, 2 * 11);
        assert_int_equal(scene.recorder.last_handle, before.last_handle);
    }
    close_scene(&scene);
}

static void the_caches_keep_to_their_budget(void **state)
{
    (void)state;
    static const int32_t budgets[] = {4, 11, 96, 500}, heights[] = {360, 1080, 4320};
    recorded_scene scene;
    open_scene(&scene, true);
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    assert_true(terrain_settings_set_number(settings, "surface.relief", 1, NULL));
    for (int i = 0; i < 12; i++) {
        const int32_t budget = budgets[i / 3];
        assert_true(terrain_settings_set_number(settings, "look.cache_mb", budget, NULL) &&
                    terrain_world_configure(scene.world, settings, NULL));
        scene.camera.height = heights[i % 3];
        scene.camera.width = 16 * scene.camera.height / 9;
        draw_frame(&scene);
        TERRAIN_DECLARE(terrain_view_stats, stats);
        assert_true(terrain_view_get_stats(scene.view, &stats, NULL));
        assert_in_range(stats.cache_bytes, 1, (uint64_t)budget << 20);
        assert_int_equal(stats.cache_bytes, recording_device_target_bytes(&scene.recorder));
    }
    terrain_settings_destroy(settings);
    close_scene(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_patch_is_drawn_once_by_what_the_device_has),
        cmocka_unit_test(a_steady_frame_makes_and_uploads_nothing),
        cmocka_unit_test(a_pass_decides_the_raster_state),
        cmocka_unit_test(a_software_device_is_spared_anisotropy),
        cmocka_unit_test(a_test_patch_that_comes_back_late_is_heeded_then),
        cmocka_unit_test(a_device_can_refuse_cameras_frames_and_everything),
        cmocka_unit_test(a_new_picture_redoes_only_its_layer),
        cmocka_unit_test(the_caches_keep_to_their_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
