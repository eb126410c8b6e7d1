/* History's budget, changed areas, loads, messages, and failures part way through an edit. */
#include "stream/fine_reading.h"
#include "unit/world/shaped_worlds.h"

static const terrain_shape_point ROAD[] = {{20, NAN, 30}, {90, NAN, 50}, {150, NAN, 20}};
static const terrain_shape_point PAD[] = {{60, 905, 60}, {80, 905, 60}, {70, 905, 80}};
static const terrain_area NEAR = {0, 0, 170, 100};

static terrain_world *small_world(const terrain_hooks *hooks)
{
    const test_map map = flat_map(41, 41);
    for (int32_t i = 0; i < 41 * 41; i++)
        map.heights[i] = (float)(900 + i % 7);
    terrain_source source = array_source(&map);
    source.spacing_x = source.spacing_z = 8;
    terrain_world *world = make_world(&source, "", hooks);
    free(map.heights);
    return world;
}

/* These are the edits of tests/fixtures/v3.edits, so they must not change. */
static bool make_edit(terrain_world *world, int number, terrain_error *error)
{
    const terrain_brush brush =
        BRUSH(.kind = (terrain_brush_kind)number, .radius = 1.5, .falloff = 0.5, .strength = 1,
              .height = 890, .layer = 9, .picture = &(float){1}, .picture_width = 1,
              .picture_height = 1);
    if (number <= TERRAIN_BRUSH_PLANTS)
        return terrain_dab(world, &brush, 32 + number, 66, error);
    if (number == 8)
        return terrain_add_shape(world,
                                 &SHAPE(ROAD, .width = 6, .shoulder = 4, .layer = 2, .banking = 0.1,
                                        .max_gradient = 0.05),
                                 error);
    if (number == 9)
        return terrain_add_shape(world, &SHAPE(PAD, .kind = TERRAIN_SHAPE_PAD, .shoulder = 3),
                                 error);
    if (number == 10)
        return terrain_remove_plant(world, UINT64_MAX, 5, 6, error);
    return terrain_write_samples(world, (terrain_rect){3, 4, 1, 1}, &(float){880}, NULL, error);
}

enum {
    EDITS = 12
};

static terrain_world *edited_world(void)
{
    terrain_error error;
    terrain_world *world = small_world(NULL);
    for (int number = 0; number < EDITS; number++)
        assert_ok(make_edit(world, number, &error), error);
    return world;
}

static void the_fixture_opens_whole_and_takes_the_place_of_later_edits(void **state)
{
    terrain_error error;
    terrain_world *expected = edited_world(), *world = small_world(NULL);
    dab(world, BRUSH(.radius = 9, .strength = -4), 120, 80);
    fill_rect(world, (terrain_rect){5, 5, 2, 2}, NAN);
    assert_ok(terrain_restore_edits(world, FIXTURES "v3.edits", &error), error);
    assert_int_equal(hash_ground(world, NEAR), hash_ground(expected, NEAR));
    assert_int_equal(hash_edits(world), hash_edits(expected));
    assert_true(trn_plant_is_removed(trn_world_ground(world), UINT64_MAX));

    /* Going back to the same game rebuilds no collider. */
    const char *path = scratch_path(*state, "slot.edits");
    uint64_t revision = 0;
    assert_true(terrain_poll_changes(world, &revision, NULL));
    assert_ok(terrain_save_edits(world, path, &error) && terrain_restore_edits(world, path, &error),
              error);
    assert_false(terrain_poll_changes(world, &revision, NULL));
    terrain_world_destroy(world);
    terrain_world_destroy(expected);
}

static void loading_on_top_keeps_the_work_of_both(void **state)
{
    (void)state;
    terrain_error error;
    terrain_world *world = small_world(NULL), *expected = edited_world();
    const terrain_shape_point elsewhere[] = {{20, NAN, 200}, {90, NAN, 220}};
    add_shape(world, SHAPE(elsewhere, .width = 5));
    dab(world, BRUSH(.radius = 0.5, .strength = 2), 38, 70);
    const double road = y_at(world, 50, 209), bump = y_at(world, 38, 70);
    size_t length;
    uint8_t *bytes = scratch_read(FIXTURES "v3.edits", &length);
    assert_ok(terrain_load_edits_from_memory(world, bytes, length, &error), error);
    free(bytes);
    assert_int_equal(edit_info_of(world).shapes, 3);
    assert_ok(terrain_load_edits(world, FIXTURES "v3.edits", &error), error);
    assert_int_equal(edit_info_of(world).shapes, 3);
    assert_true(y_at(world, 50, 209) == road && y_at(world, 38, 70) == bump);
    assert_true(y_at(world, 90, 50) == y_at(expected, 90, 50) &&
                y_at(world, 33, 66) == y_at(expected, 33, 66));
    terrain_world_destroy(world);
    terrain_world_destroy(expected);
}

static void damaged_bytes_change_nothing(void **state)
{
    (void)state;
    size_t length;
    uint8_t *bytes = scratch_read(FIXTURES "v3.edits", &length);
    terrain_world *world = small_world(NULL), *expected = edited_world();
    const uint64_t whole = hash_edits(expected);
    for (size_t at = 0; at < length; at += 3) {
        terrain_error error = {0};
        assert_false(terrain_restore_edits_from_memory(expected, bytes, at, &error));
        assert_error(&error, TERRAIN_ERROR_FORMAT, "The data");
        bytes[at] ^= (uint8_t)(1 << at % 8);
        /* A few bits of a zstd frame mean nothing. */
        if (terrain_restore_edits_from_memory(world, bytes, length, NULL))
            assert_int_equal(hash_edits(world), whole);
        bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    assert_int_equal(edit_info_of(expected).edit_count, EDITS);
    terrain_world_destroy(world);
    terrain_world_destroy(expected);
    free(bytes);
}

static void messages_are_small_and_must_come_in_order(void **state)
{
    (void)state;
    terrain_error error;
    terrain_world *server = edited_world(), *client = small_world(NULL);
    terrain_bytes messages[4];
    uint64_t revision = 0;
    for (int i = 0; i < 4; i++) {
        assert_ok(terrain_encode_changes(server, &revision, &messages[i], &error), error);
        if (i < 2)
            dab(server, BRUSH(.radius = 2, .falloff = 1, .strength = -1), 200 + 20 * i, 204);
    }
    assert_in_range(messages[1].length, 1, 1500);
    assert_int_equal(messages[3].length, 0);
    assert_ok(terrain_apply_changes(client, messages[0].data, messages[0].length, &error), error);
    assert_false(terrain_apply_changes(client, messages[2].data, messages[2].length, &error));
    assert_error(&error, TERRAIN_ERROR_FORMAT, "lost or is out of order");
    assert_false(
        terrain_restore_edits_from_memory(client, messages[1].data, messages[1].length, &error));
    assert_error(&error, TERRAIN_ERROR_FORMAT, "only some changes");
    for (int i = 1; i < 4; i++)
        assert_ok(terrain_apply_changes(client, messages[i].data, messages[i].length, &error),
                  error);
    assert_false(terrain_apply_changes(client, messages[1].data, messages[1].length, &error));
    assert_int_equal(hash_edits(client), hash_edits(server));
    for (int i = 0; i < 4; i++)
        terrain_free_bytes(server, &messages[i]);
    terrain_world_destroy(server);
    terrain_world_destroy(client);
}

static void far_craters_are_separate_areas(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(200, 30, "", NULL);
    dab(world, BRUSH(.radius = 10, .strength = -1), 100, 100);
    fill_rect(world, (terrain_rect){150, 10, 40, 40}, 5);
    dab(world, BRUSH(.kind = TERRAIN_BRUSH_TINT, .radius = 3, .strength = 1), 3000, 3000);
    dab(world, BRUSH(.radius = 3, .strength = -1), 5000, 5000);
    dab(world, BRUSH(.radius = 3, .strength = -1), 102, 100);
    terrain_area areas[8];
    uint64_t revision = 0;
    assert_int_equal(terrain_poll_changed_areas(world, &revision, TERRAIN_CHANGE_SURFACE, areas, 8),
                     3);
    double total = 0;
    for (int i = 0; i < 3; i++)
        total += (areas[i].x1 - areas[i].x0) * (areas[i].z1 - areas[i].z0);
    assert_near(total, 20.3 * 20.3 + 43 * 30 * 43 * 30 + 6.3 * 6.3, 20);
    assert_int_equal(terrain_poll_changed_areas(world, &revision, TERRAIN_CHANGE_ANY, areas, 8), 0);
    assert_int_equal(
        terrain_poll_changed_areas(world, &(uint64_t){0}, TERRAIN_CHANGE_PAINT, areas, 8), 1);
    assert_near(areas[0].x0, 2997, 0.3);
    assert_int_equal(
        terrain_poll_changed_areas(world, &(uint64_t){0}, TERRAIN_CHANGE_ANY, areas, 1), 1);
    assert_true(areas[0].x0 <= 90 && areas[0].z1 >= 5003);
    configure(world, "[surface]\nheight_scale = 2");
    assert_int_equal(terrain_poll_changed_areas(world, &revision, TERRAIN_CHANGE_SURFACE, areas, 8),
                     1);
    assert_true(areas[0].x0 == 0 && areas[0].x1 == 199 * 30);
    terrain_world_destroy(world);
}

static void history_keeps_within_its_budget(void **state)
{
    (void)state;
    terrain_world *world = small_world(NULL);
    terrain_set_history_budget(world, 20000);
    uint64_t hashes[12];
    for (int i = 0; i < 12; i++) {
        dab(world, BRUSH(.radius = 1, .strength = 1), 20, 20);
        hashes[i] = hash_edits(world);
        assert_true(edit_info_of(world).history_bytes <= 20000);
    }
    assert_int_equal(edit_info_of(world).undo_strokes, 4);
    for (int i = 0; i < 9; i++)
        assert_true(terrain_undo(world, NULL));
    assert_int_equal(hash_edits(world), hashes[7]);

    /* A stroke that does not fit is not undone in part. */
    dab(world, BRUSH(.radius = 30, .strength = 1), 100, 100);
    terrain_begin_stroke(world);
    for (int i = 0; i < 8; i++)
        dab(world, BRUSH(.radius = 1, .strength = 1), 76 + 8 * i, 100);
    terrain_end_stroke(world);
    const terrain_edit_info info = edit_info_of(world);
    assert_true(info.undo_strokes == 0 && info.redo_strokes == 0 && info.history_bytes == 0);
    terrain_world_destroy(world);
}

static void a_baked_world_has_its_edits_and_its_pictures(void **state)
{
    terrain_error error;
    const test_map map = rough_map(140, 20);
    uint8_t *pixels = noisy_pixels(257, 131);
    const terrain_image splat = image_of(TERRAIN_IMAGE_SPLAT_1, 257, 131, pixels);
    terrain_source source = array_source(&map);
    source.images = (const terrain_image *[]){&splat};
    source.image_count = 1;
    terrain_world *world = make_world(&source, "", NULL);
    add_shape(world, SHAPE(ROAD, .width = 30, .shoulder = 4));
    dab(world, BRUSH(.kind = TERRAIN_BRUSH_HOLE, .radius = 0.5, .strength = 1), 130, 3);
    const char *path = scratch_path(*state, "edited.terrain");
    assert_ok(terrain_bake_world(
                  world, &(terrain_bake_desc){sizeof(terrain_bake_desc), .path = path}, &error),
              error);

    terrain_world *baked = terrain_world_create(
        &(terrain_world_desc){sizeof(terrain_world_desc), .path = path}, &error);
    assert_ok(baked, error);
    assert_true(fabs(y_at(world, 25, 19) - *map_at(&map, 25, 19)) > 1);
    for (int column = 0; column < 129; column++)
        assert_near(y_at(baked, column, 19), y_at(world, column, 19), 0.02);
    assert_int_equal(terrain_height_at(baked, 130, 3, TERRAIN_WAIT, NULL, NULL), TERRAIN_HOLE);
    static trn_tile tiles[2];
    for (int32_t part = 0; part < 4; part++) {
        copy_tile(world, (trn_tile_key){TRN_LAYER_SPLAT_1, 0, part & 1, part >> 1}, &tiles[0]);
        copy_tile(baked, (trn_tile_key){TRN_LAYER_SPLAT_1, 0, part & 1, part >> 1}, &tiles[1]);
        assert_memory_equal(&tiles[0].image, &tiles[1].image, sizeof tiles[0].image);
    }
    terrain_world_destroy(baked);
    terrain_world_destroy(world);
    free(pixels);
    free(map.heights);
}

static bool take_step(terrain_world *world, int number, terrain_error *error)
{
    if (number < EDITS)
        return make_edit(world, number, error);
    terrain_bytes saved;
    switch (number - EDITS) {
    case 0:
        return terrain_change_shape(world, 1, &SHAPE(ROAD, .width = 9), error);
    case 1:
        return terrain_revert(world, &(terrain_area){0, 0, 35, 99}, error);
    case 2:
        return terrain_undo(world, error);
    case 3:
        return terrain_restore_edits(world, FIXTURES "v3.edits", error);
    default:
        if (!terrain_save_edits_to_memory(world, &saved, error))
            return false;
        terrain_free_bytes(world, &saved);
        return true;
    }
}

static void a_failed_allocation_changes_nothing(void **state)
{
    (void)state;
    test_faults faults;
    faults_init(&faults);
    terrain_world *world = small_world(&faults.hooks);
    for (int number = 0; number < EDITS + 5; number++) {
        const uint64_t edits = hash_edits(world), ground = hash_ground(world, NEAR);
        const uint32_t strokes = edit_info_of(world).undo_strokes;
        for (uint64_t failing = 1;; failing++) {
            terrain_error error;
            faults.fail_allocation = faults.allocations + failing;
            const bool done = take_step(world, number, &error);
            faults.fail_allocation = 0;
            if (done)
                break;
            assert_int_equal(error.code, TERRAIN_ERROR_MEMORY);
            assert_int_equal(hash_edits(world), edits);
            assert_true(failing % 8 != 0 || hash_ground(world, NEAR) == ground);
            assert_int_equal(edit_info_of(world).undo_strokes, strokes);
        }
    }
    assert_true(faults.injected > 100);
    terrain_world *expected = edited_world();
    assert_int_equal(hash_ground(world, NEAR), hash_ground(expected, NEAR));
    terrain_world_destroy(expected);
    terrain_world_destroy(world);
    assert_true(faults_clean(&faults));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_fixture_opens_whole_and_takes_the_place_of_later_edits,
                                        scratch_setup, scratch_teardown),
        cmocka_unit_test(loading_on_top_keeps_the_work_of_both),
        cmocka_unit_test(damaged_bytes_change_nothing),
        cmocka_unit_test(messages_are_small_and_must_come_in_order),
        cmocka_unit_test(far_craters_are_separate_areas),
        cmocka_unit_test(history_keeps_within_its_budget),
        cmocka_unit_test_setup_teardown(a_baked_world_has_its_edits_and_its_pictures, scratch_setup,
                                        scratch_teardown),
        cmocka_unit_test(a_failed_allocation_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
