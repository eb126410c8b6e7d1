/* Whatever a renderer is asked to draw, the build has compiled its modules. */
#include "support/test.h"

#include <terrain/mesh.h>
#include <terrain/plants.h>
#include <terrain/terrain.h>

#include "mesh/models.h"
#include "support/landforms.h"
#include "unit/draw/recording_device.h"
#include "vulkan/vk_modules.h"

enum {
    MOST_MODULES = 128
};

static bool asked_for[MOST_MODULES];

static void find_modules(const terrain_pipeline_desc *desc)
{
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT; stage++) {
        if (!desc->modules[stage] || (stage == TERRAIN_STAGE_FRAGMENT && desc->shading))
            continue;
        size_t i = 0;
        while (i < trn_vk_built_in_spirv.module_count &&
               trn_vk_built_in_spirv.modules[i].key != desc->modules[stage])
            i++;
        if (i == trn_vk_built_in_spirv.module_count)
            fail_msg("Stage %d has no module for the switches 0x%x.", stage, desc->switches);
        asked_for[i] = true;
    }
}

static void ignore_triangles(void *user, const double origin[3], const float *triangles,
                             size_t count)
{
    (void)user, (void)origin, (void)triangles, (void)count;
}

static void rehearse_every_pass(terrain_view *view, terrain_plants *plants,
                                const terrain_mesh_group *group, const terrain_shading *shading)
{
    terrain_error error;
    const terrain_pass passes[] = {{.size = sizeof(terrain_pass)},
                                   {.size = sizeof(terrain_pass), .depth_only = true},
                                   {.size = sizeof(terrain_pass), .shading = shading}};
    for (size_t i = 0; i < TRN_COUNT(passes); i++)
        assert_ok(terrain_view_draw(view, &passes[i], &error) &&
                      terrain_plants_draw(plants, view, &passes[i], &error) &&
                      terrain_mesh_draw(view, &passes[i], &group, 1, &error),
                  error);
    assert_ok(terrain_view_capture(view, NULL, ignore_triangles, NULL, &error) &&
                  terrain_mesh_capture(view, NULL, &group, 1, ignore_triangles, NULL, &error),
              error);
}

static void every_module_is_there_and_none_is_spare(void **state)
{
    (void)state;
    static const char *const changes[] = {"", "[debug]\nwireframe = on\n",
                                          "[debug]\nview = level\n", "[look]\nstyle = plain\n"};
    static const char common[] = "[look]\ntexture_size = 16\n[surface]\nrelief = 1\n[plants]\ngrow "
                                 "= on\nmemory_mb = 4\ndetail = 0.1\n"
                                 "[plant2]\nform = off\n[plant3]\nform = off\n[plant4]\nform = "
                                 "off\n[plant5]\nform = off\n[plant6]\nform = off\n";
    terrain_error error;
    landform land = {LANDFORM_HILLS, 300, 300, 10, 10, 7};
    terrain_source source = landform_array(&land);
    terrain_world *world = terrain_world_create(
        &(terrain_world_desc){.size = sizeof(terrain_world_desc), .source = &source}, &error);
    assert_ok(world, error);
    landform_free(&source);
    model sphere;
    model_sphere(&sphere);
    terrain_camera camera = {.size = sizeof camera, .width = 640, .height = 360};
    float height = 0;
    terrain_height_at(world, 100, 100, TERRAIN_WAIT, &height, NULL);
    terrain_camera_look_at(&camera, (const double[]){100, height + 2, 100},
                           (const double[]){1500, height, 1500}, NULL, 60, 0.1, 1e5);
    const double transform[16] = {1, [5] = 1, [10] = 1, [12] = 103, height + 2, 103, 1};

    for (size_t turn = 0; turn < 2 * TRN_COUNT(changes); turn++) {
        terrain_settings *settings = terrain_settings_create(NULL, NULL);
        const char *change = changes[turn / 2];
        assert_ok(terrain_settings_parse(settings, common, strlen(common), "common", &error) &&
                      terrain_settings_parse(settings, change, strlen(change), "change", &error) &&
                      terrain_world_configure(world, settings, &error),
                  error);
        terrain_settings_destroy(settings);
        recording_device recorder;
        recording_device_init(&recorder, turn % 2);
        recorder.device.takes_spirv = recorder.device.rehearsing = recorder.device.draws_wireframe =
            recorder.device.captures_indexed_draws = true;
        recorder.inspect_pipeline = find_modules;
        terrain_renderer *renderer =
            terrain_device_renderer_create(world, &recorder.device, false, &error);
        terrain_view *view = terrain_view_create(renderer, &error);
        terrain_plants *plants = terrain_plants_create(renderer, &error);
        const terrain_mesh_group group = {sizeof group,
                                          terrain_mesh_create(renderer, &sphere.desc, &error),
                                          1,
                                          transform,
                                          NULL,
                                          0};
        recorder.live[++recorder.last_handle] = true;
        const terrain_shading *shading =
            terrain_device_shading_create(renderer, "own", "", recorder.last_handle, &error);
        const terrain_plants_frame frame = {.size = sizeof frame};
        assert_ok(shading && terrain_view_update(view, &camera, 0, TERRAIN_UPDATE_SETTLE, &error) &&
                      terrain_plants_update(plants, view, &frame, &error),
                  error);
        rehearse_every_pass(view, plants, &group, shading);
        terrain_renderer_destroy(renderer);
        assert_int_equal(recording_device_count_live(&recorder), 0);
    }
    terrain_world_destroy(world);
    assert_in_range(trn_vk_built_in_spirv.module_count, 1, MOST_MODULES);
    for (size_t i = 0; i < trn_vk_built_in_spirv.module_count; i++)
        if (!asked_for[i])
            fail_msg("Nothing asked for %016llx.spv.",
                     (unsigned long long)trn_vk_built_in_spirv.modules[i].key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_module_is_there_and_none_is_spare)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
