/* A bake that runs out of memory or disk, or is killed, harms nothing. */
#include <stdlib.h>

#include "bake/baker.h"
#include "support/faults.h"
#include "support/kills.h"
#include "support/process.h"
#include "unit/store/maps.h"

static const char old_contents[] = "The file that was there before.";

static bool holds(const char *path, const uint8_t *expected, size_t count)
{
    size_t length = 0;
    uint8_t *bytes = scratch_read(path, &length);
    const bool same = length == count && memcmp(bytes, expected, count) == 0;
    free(bytes);
    return same;
}

static bool holds_the_old_file(const char *path)
{
    return holds(path, (const uint8_t *)old_contents, strlen(old_contents));
}

static void each_allocation_of_a_bake_may_fail(void **state)
{
    full_source full;
    full_source_init(&full);
    test_map wide = rough_map(4200, 3);
    cut_disc(&wide, 600, 0, 3);
    full.source.width = wide.width;
    full.source.height = wide.height;
    full.source.heights = wide.heights;
    const char *path = scratch_write_text(*state, "map.terrain", old_contents);
    test_faults faults;
    const terrain_bake_desc desc = {
        .size = sizeof desc, .source = &full.source, .path = path, .hooks = &faults.hooks};
    for (uint64_t failing = 1;; failing++) {
        faults_init(&faults);
        faults.fail_allocation = failing;
        terrain_error error;
        const bool baked = trn_bake_file(&desc, 2, &error);
        assert_true(faults_clean(&faults));
        assert_int_equal(scratch_count(*state), 1);
        assert_true(baked == (faults.injected == 0));
        assert_true(baked != holds_the_old_file(path));
        if (baked)
            break;
        assert_error(&error, TERRAIN_ERROR_MEMORY, "Out of memory");
    }
    assert_true(faults.allocations > 50);
    free(wide.heights);
    full_source_free(&full);
}

static void each_allocation_of_an_open_may_fail(void **state)
{
    full_source full;
    full_source_init(&full);
    const char *path = scratch_path(*state, "map.terrain");
    bake_source(&full.source, NULL, path);
    terrain_source callback = callback_source(&full.map);
    callback.images = full.images;
    callback.image_count = 1;
    const terrain_source *sources[] = {&full.source, &callback, NULL};
    for (size_t kind = 0; kind < TRN_COUNT(sources); kind++)
        for (uint64_t failing = 1, injected = 1; injected; failing++) {
            test_faults faults;
            faults_init(&faults);
            faults.fail_allocation = failing;
            trn_host host;
            terrain_error error = {0};
            assert_true(trn_host_init(&host, &faults.hooks, &error));
            trn_store *store = sources[kind]
                                   ? trn_store_open_source(&host, sources[kind], NULL, &error)
                                   : trn_store_open_file(&host, path, &error);
            trn_store_scratch *scratch = store ? trn_store_scratch_create(store, &error) : NULL;
            injected = faults.injected;
            assert_true(!scratch == (injected > 0));
            assert_int_equal(error.code, injected ? TERRAIN_ERROR_MEMORY : TERRAIN_OK);
            trn_store_scratch_destroy(scratch);
            trn_store_close(store);
            assert_true(faults_clean(&faults));
        }
    full_source_free(&full);
}

static void a_full_disk_leaves_the_old_file(void **state)
{
    if (!process_limit_file_size(PROCESS_NO_LIMIT))
        skip();
    test_map map = rough_map(600, 100);
    cut_disc(&map, 300, 50, 20);
    const terrain_source source = array_source(&map);
    const char *path = scratch_write_text(*state, "map.terrain", old_contents);
    const terrain_bake_desc desc = {.size = sizeof desc, .source = &source, .path = path};
    int failures = 0;
    for (uint64_t room = 0;; room += 9973, failures++) {
        terrain_error error;
        process_limit_file_size(room);
        const bool baked = trn_bake_file(&desc, 2, &error);
        process_limit_file_size(PROCESS_NO_LIMIT);
        assert_int_equal(scratch_count(*state), 1);
        if (baked)
            break;
        assert_error(&error, TERRAIN_ERROR_IO, path);
        assert_true(holds_the_old_file(path));
    }
    assert_true(failures > 10);
    trn_store_close(open_file(path));
    free(map.heights);
}

static void an_unwritable_path_is_reported(void **state)
{
    const test_map map = flat_map(2, 2);
    const terrain_source source = array_source(&map);
    terrain_bake_desc desc = {.size = sizeof desc, .source = &source};
    terrain_error error;
    assert_false(terrain_bake(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_ARGUMENT, "path");
    desc.path = scratch_path(*state, "no such folder/map.terrain");
    assert_false(terrain_bake(&desc, &error));
    assert_error(&error, TERRAIN_ERROR_IO, desc.path);
    assert_false(terrain_bake(NULL, NULL));
    free(map.heights);
}

static bool bake_rough_map(const char *path)
{
    const test_map map = rough_map(700, 600);
    const terrain_source source = array_source(&map);
    const terrain_bake_desc desc = {.size = sizeof desc, .source = &source, .path = path};
    kills_may_begin();
    return trn_bake_file(&desc, 1, NULL);
}

static void a_kill_leaves_the_old_file_or_the_new(void **state)
{
    const test_map map = rough_map(700, 600);
    const terrain_source source = array_source(&map);
    const char *path = scratch_path(*state, "map.terrain");
    const double start = trn_seconds();
    bake_source(&source, NULL, path);
    const double duration = trn_seconds() - start;
    size_t length = 0;
    uint8_t *whole = scratch_read(path, &length);
    test_random random = {5};
    for (int round = 0; round < 2 * KILLS_WANTED; round++) {
        path = scratch_write_text(*state, "map.terrain", old_contents);
        kill_during_work(path, &random, 1.3 * duration);
        assert_true(holds_the_old_file(path) || holds(path, whole, length));
    }
    bake_source(&source, NULL, path);
    assert_true(holds(path, whole, length));
    free(whole);
    free(map.heights);
}

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(int argc, char **argv)
{
    kills_serve(argc, argv, bake_rough_map);
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(each_allocation_of_a_bake_may_fail),
        IN_SCRATCH(each_allocation_of_an_open_may_fail),
        IN_SCRATCH(a_full_disk_leaves_the_old_file),
        IN_SCRATCH(an_unwritable_path_is_reported),
        IN_SCRATCH(a_kill_leaves_the_old_file_or_the_new),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
