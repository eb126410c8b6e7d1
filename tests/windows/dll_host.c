/* A game that has no manifest, so that its C library cannot open these names. It links the DLLs,
 * and gives them paths in UTF-8. */
#include <math.h>
#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <terrain/import.h>
#include <terrain/terrain.h>

#include "support/test.h"

#define SCRIPTS "höhe-высота-地形-🏔"

static terrain_error error;

static terrain_world *import(const char *path, const char *cache)
{
    const terrain_import_desc desc = {
        .size = sizeof desc, .paths = &path, .path_count = 1, .cache_folder = cache};
    terrain_world *world = terrain_import_open(&desc, &error);
    assert_ok(world, error);
    return world;
}

static float first_height(terrain_world *world)
{
    float height = NAN;
    assert_ok(terrain_read_samples(world, (terrain_rect){0, 0, 1, 1}, &height, NULL, &error),
              error);
    return height;
}

static void use_every_kind_of_file(const char *folder)
{
    char tiff[1024], baked[1024], edits[1024], ini[1024], cache[1024];
    (void)snprintf(tiff, sizeof tiff, "%s\\" SCRIPTS ".tif", folder);
    (void)snprintf(baked, sizeof baked, "%s/" SCRIPTS ".terrain", folder);
    (void)snprintf(edits, sizeof edits, "%s\\" SCRIPTS ".edits", folder);
    (void)snprintf(ini, sizeof ini, "%s\\" SCRIPTS ".ini", folder);
    (void)snprintf(cache, sizeof cache, "%s\\" SCRIPTS, folder);
    assert_ok(terrain_folder_create(folder, &error), error);

    terrain_world *world = import(SAMPLE_MAP, NULL);
    const float height = first_height(world);
    assert_ok(terrain_export_geotiff(world, tiff, NULL, NULL, &error), error);
    terrain_world_destroy(world);

    world = import(tiff, cache);
    assert_float_equal(first_height(world), height, 0.01);
    terrain_world_destroy(world);
    const terrain_import_desc mosaic = {.size = sizeof mosaic, .paths = &folder, .path_count = 1};
    assert_ok(terrain_import_bake(&mosaic, baked, &error), error);

    world = terrain_world_create(&(terrain_world_desc){sizeof(terrain_world_desc), .path = baked},
                                 &error);
    assert_ok(world, error);
    assert_float_equal(first_height(world), height, 0.01);
    assert_ok(terrain_save_edits(world, edits, &error) && terrain_load_edits(world, edits, &error),
              error);
    terrain_world_destroy(world);

    terrain_settings *settings = terrain_settings_create(NULL, &error);
    assert_ok(terrain_settings_save(settings, ini, &error) &&
                  terrain_settings_load(settings, ini, &error),
              error);
    terrain_settings_destroy(settings);
    assert_ok(terrain_file_remove(baked, &error), error);
}

static void names_may_be_in_any_script(void **state)
{
    (void)state;
    use_every_kind_of_file(SCRIPTS);
    assert_int_not_equal(GetFileAttributesW(L"" SCRIPTS "\\" SCRIPTS ".edits"),
                         INVALID_FILE_ATTRIBUTES);
}

static void paths_may_be_longer_than_max_path(void **state)
{
    (void)state;
    char folder[512];
    (void)snprintf(folder, sizeof folder, "%0150d\\%0150d", 1, 2);
    use_every_kind_of_file(folder);
}

int main(void)
{
    /* Windows can be told to use UTF-8 for every program, and then this would prove nothing. */
    if (GetACP() == CP_UTF8)
        return 77;
    const struct CMUnitTest tests[] = {cmocka_unit_test(names_may_be_in_any_script),
                                       cmocka_unit_test(paths_may_be_longer_than_max_path)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
