/* Level of detail from frame to frame, with no GPU: what it asks for, and what it ends with. */
#include "support/test.h"

#include <stdlib.h>

#include <terrain/edit.h>

#include "base/thread.h"
#include "lod_stage.h"
#include "support/landforms.h"
#include "support/process.h"
#include "support/random.h"

static void assert_verdicts_are_current(trn_lod *lod, int32_t index)
{
    const trn_family before = lod->tree.families[index];
    memset(lod->tree.families[index].wish_expiry, 0, sizeof before.wish_expiry);
    trn_renew_wishes(&lod->criteria, &lod->tree, index);
    assert_memory_equal(before.side_wish, lod->tree.families[index].side_wish,
                        sizeof before.side_wish);
    /* Or this would have mended the very fault that it looks for, in later frames. */
    lod->tree.families[index] = before;
    for (int patch = 0; patch < 4; patch++)
        if (before.children[patch] != TRN_NO_FAMILY)
            assert_verdicts_are_current(lod, before.children[patch]);
}

static void skipping_subtrees_misses_nothing(void **state)
{
    (void)state;
    static const char *const settings[] = {
        "", "[tessellation]\nfar_distance=2000\nnear_distance=100\nedge_pixels=20",
        "[tessellation]\nmode=distance\nmax_factor=40\nfar_distance=1500",
        "[tessellation]\nmax_triangles=5000"};
    landform land = {LANDFORM_HILLS, 400, 333, 8, 8, 1};
    terrain_source source = landform_array(&land);
    for (size_t i = 0; i < TRN_COUNT(settings); i++) {
        lod_stage *self = open_stage(&source, settings[i], 64);
        test_random random = {i};
        double x = 200;
        for (int frame = 0; frame < 150; frame++) {
            x += random_between(&random, 0, 30);
            update_at(&self->lods[0], x, 720, x * 0.8, frame ? TRN_PACE_EASE : TRN_PACE_SETTLE);
            assert_verdicts_are_current(&self->lods[0], TRN_ROOT);
        }
        close_stage(self);
    }
    landform_free(&source);
}

static void a_flight_ends_with_the_mesh_of_a_cut(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, 513, 513, 9, 9, 2};
    terrain_source source = landform_array(&land);
    lod_stage *self = open_stage(&source, "", 64);
    update_at(&self->lods[0], 100, 700, 100, TRN_PACE_SETTLE);
    const uint64_t allocations = self->faults.allocations;
    for (int frame = 0; frame < 200; frame++)
        update_at(&self->lods[0], 100 + 20 * frame, 700, 100 + 15 * frame, TRN_PACE_EASE);
    come_to_rest(&self->lods[0], 4100, 700, 3100);
    assert_int_equal(self->faults.allocations, allocations);

    update_at(&self->lods[1], 4100, 700, 3100, TRN_PACE_SETTLE);
    assert_true(self->lods[1].tree.count > 50);
    assert_same_mesh(&self->lods[0], &self->lods[1]);
    close_stage(self);
    landform_free(&source);
}

static void small_budgets_cost_detail_and_do_not_thrash(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, 4000, 4000, 2, 2, 3};
    const terrain_source source = landform_streamed(&land);
    lod_stage *self = open_stage(&source, "[streaming]\nuploads_per_frame=4\nram_mb=8", 40);
    for (int view = 0; view < 2; view++) {
        trn_lod *lod = &self->lods[view];
        for (int frame = 0; frame == 0 || (!lod->settled && frame < 5000); frame++) {
            self->uploader.uploads = 0;
            update_at(lod, 2000 + 3000 * view, 700, 4000, TRN_PACE_EASE);
            assert_true(self->uploader.uploads <= 2);
            trn_stream_wait(lod->stream);
        }
        assert_true(lod->settled && trn_lod_binding_budgets(lod));
        assert_in_range(lod->tree.tiles_held, 10, 20);
    }
    self->uploader.uploads = 0;
    for (int frame = 0; frame < 600; frame++) {
        update_at(&self->lods[frame & 1], 2000 + 3000 * (frame & 1), 700, 4000, TRN_PACE_EASE);
        assert_true(self->lods[frame & 1].settled);
    }
    assert_int_equal(self->uploader.uploads, 0);
    close_stage(self);
}

static void the_budget_that_binds_is_named(void **state)
{
    (void)state;
    static const struct {
        const char *settings;
        int32_t slots;
        uint32_t budgets;
    } cases[] = {{"", 400, 0},
                 {"[tessellation]\nmax_triangles=5000", 400, TERRAIN_BUDGET_TRIANGLES},
                 {"", 24, TERRAIN_BUDGET_GPU_MEMORY},
                 {"[streaming]\nram_mb=8", 400, TERRAIN_BUDGET_RAM}};
    landform land = {LANDFORM_HILLS, 1500, 1500, 4, 4, 3};
    const terrain_source source = landform_streamed(&land);
    for (size_t i = 0; i < TRN_COUNT(cases); i++) {
        lod_stage *self = open_stage(&source, cases[i].settings, cases[i].slots);
        update_at(&self->lods[0], 3000, 700, 3000, TRN_PACE_SETTLE);
        assert_int_equal(trn_lod_binding_budgets(&self->lods[0]), cases[i].budgets);
        close_stage(self);
    }
}

static void the_smallest_budget_keeps_the_coarse_levels(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, 1048577, 1048577, 8, 8, 5};
    const terrain_source source = landform_streamed(&land);
    lod_stage *self = open_stage(&source, "", 40);
    /* Four tiles of every level meet here. */
    update_at(&self->lods[0], 4194304, 600, 4194304, TRN_PACE_SETTLE);
    assert_in_range(self->lods[0].tree.tiles_held, 12, 20);
    close_stage(self);
}

static void steady_digging_does_not_stop_streaming(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, 1100, 1100, 8, 8, 6};
    const terrain_source source = landform_streamed(&land);
    lod_stage *self = open_stage(&source, "[streaming]\nuploads_per_frame=4", 128);
    update_at(&self->lods[0], 100, 90000, 100, TRN_PACE_SETTLE);
    for (int frame = 0; frame < 100; frame++) {
        const float height = (float)frame;
        assert_true(
            terrain_write_samples(self->world, (terrain_rect){16, 16, 1, 1}, &height, NULL, NULL));
        update_at(&self->lods[0], 100, 700, 100, TRN_PACE_EASE);
        /* Else how much arrives would depend on the workers' share of a busy machine. */
        TERRAIN_DECLARE(terrain_world_info, info);
        while (terrain_world_get_info(self->world, &info, NULL) && info.tiles_pending > 0)
            process_sleep(0);
    }
    assert_true(self->residency.pools[TRN_POOL_SLOPES].filled > 20);
    close_stage(self);
}

static void two_renderers_share_a_small_cache(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, 20000, 20000, 4, 4, 7};
    const terrain_source source = landform_streamed(&land);
    lod_stage *self = open_stage(&source, "[streaming]\nram_mb=8\ntexel_pixels=16", 200);
    lod_stage *other = calloc(1, sizeof *other);
    assert_non_null(other);
    assert_true(trn_residency_init(&other->residency, self->world, (const int32_t[]){200, 200, 0},
                                   count_upload, &other->uploader, NULL));
    assert_true(trn_lod_init(&other->lods[0], &other->residency, NULL));
    for (int stop = 0; stop < 12; stop++) {
        trn_lod *lod = stop % 2 ? &other->lods[0] : &self->lods[0];
        update_at(lod, 5000 + 6100 * stop, 3000, 70000 - 5300 * stop, TRN_PACE_SETTLE);
        assert_true(lod->settled && lod->tree.tiles_held >= 8);
    }
    trn_lod_free(&other->lods[0]);
    trn_residency_free(&other->residency);
    free(other);
    close_stage(self);
}

static void dig_upwards(void *argument)
{
    for (int32_t turn = 0; turn < 300; turn++) {
        const float height = 1000 + (float)turn;
        terrain_write_samples(argument, (terrain_rect){turn, turn, 1, 1}, &height, NULL, NULL);
    }
}

static void edits_from_another_thread_reach_the_bounds(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, 400, 400, 8, 8, 8};
    terrain_source source = landform_array(&land);
    lod_stage *self = open_stage(&source, "", 64);
    trn_thread digger;
    assert_true(trn_thread_start(&digger, dig_upwards, self->world, NULL));
    for (int frame = 0; frame < 100; frame++)
        update_at(&self->lods[frame & 1], 20 * frame, 900, 1000, TRN_PACE_EASE);
    trn_thread_join(&digger);
    update_at(&self->lods[0], 2000, 900, 1000, TRN_PACE_EASE);
    float low;
    float high;
    trn_patch_tree_bounds(&self->lods[0].tree, &low, &high);
    assert_true(high >= 1299);
    close_stage(self);
    landform_free(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_subtrees_misses_nothing),
        cmocka_unit_test(a_flight_ends_with_the_mesh_of_a_cut),
        cmocka_unit_test(small_budgets_cost_detail_and_do_not_thrash),
        cmocka_unit_test(the_budget_that_binds_is_named),
        cmocka_unit_test(the_smallest_budget_keeps_the_coarse_levels),
        cmocka_unit_test(steady_digging_does_not_stop_streaming),
        cmocka_unit_test(two_renderers_share_a_small_cache),
        cmocka_unit_test(edits_from_another_thread_reach_the_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
