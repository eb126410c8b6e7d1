/* Edits, against a fresh world made from the edited heights. */
#include "unit/world/watched_world.h"

/* A coarse error is bounded after an edit, not measured. It may be this many times the truth. */
static const double LOOSEST_ERROR = 4;

static void check_blocks(const trn_height_tile *edited, const trn_height_tile *fresh,
                         trn_tile_key key)
{
    for (int32_t i = 0; i < TRN_TILE_BLOCKS * TRN_TILE_BLOCKS; i++) {
        const trn_block got = edited->blocks[i], truth = fresh->blocks[i];
        /* Baking rounds errors and bulges up by under 1%. */
        if (got.low != truth.low || got.high != truth.high ||
            fabsf(got.bulge - truth.bulge) > 0.01 * truth.bulge + 1e-3 ||
            got.error < 0.99 * truth.error - 1e-3 || got.error > LOOSEST_ERROR * truth.error + 1e-3)
            fail_msg("Block %d of tile (%d, %d), level %d, has %g to %g, error %g, bulge %g; it "
                     "should have %g to %g, %g, %g.",
                     i, key.x, key.z, key.level, got.low, got.high, got.error, got.bulge, truth.low,
                     truth.high, truth.error, truth.bulge);
    }
}

static void check_parent_bounds(terrain_world *world, const trn_height_tile *tile, trn_tile_key key)
{
    static trn_tile parent;
    copy_tile(world, trn_height_key(key.level + 1, key.x / 2, key.z / 2), &parent);
    for (int32_t j = 0; j < TRN_TILE_BLOCKS; j++)
        for (int32_t i = 0; i < TRN_TILE_BLOCKS; i++) {
            const trn_block *child = &tile->blocks[trn_block_index(i, j)];
            const trn_block *above = &parent.ground.blocks[trn_block_index(
                (key.x * TRN_TILE_BLOCKS + i) / 2, (key.z * TRN_TILE_BLOCKS + j) / 2)];
            assert_true(child->error <= above->error && child->bulge <= above->bulge);
        }
}

/* Holes keep their heights, which a fresh world would fill, so each is compared on its own. */
static void check_against_fresh(terrain_world *world, const test_map *heights,
                                const test_map *voids)
{
    static trn_tile got, solid, holed;
    terrain_world *fresh = make_array_world(heights, "");
    terrain_world *fresh_voids = make_array_world(voids, "");
    const trn_map *map = trn_world_map(world);
    trn_tile_key key = {0};
    do {
        copy_tile(world, key, &got);
        copy_tile(fresh, key, &solid);
        copy_tile(fresh_voids, key, &holed);
        assert_memory_equal(got.ground.heights, solid.ground.heights, sizeof got.ground.heights);
        assert_memory_equal(got.ground.holes, holed.ground.holes, sizeof got.ground.holes);
        assert_memory_equal(got.ground.block_holes, holed.ground.block_holes,
                            sizeof got.ground.block_holes);
        check_blocks(&got.ground, &solid.ground, key);
        if (key.level + 1 < map->layers[TRN_LAYER_HEIGHTS].levels)
            check_parent_bounds(world, &got.ground, key);
    } while (next_key(map, &key));
    terrain_world_destroy(fresh);
    terrain_world_destroy(fresh_voids);
}

/* Often at the rim, or on the border of a tile. */
static void pick_stretch(test_random *random, int32_t samples, int32_t *first, int32_t *count)
{
    *count = 1 + random_below(random, trn_least(samples, random_below(random, 2) ? 3 : 70));
    const int32_t room = samples - *count, anywhere = random_below(random, room + 1);
    const int32_t choices[] = {0, room, anywhere / 128 * 128 + random_below(random, 9) - 4,
                               anywhere};
    *first = trn_clamp(choices[random_below(random, 4)], 0, room);
}

static void edit_at_random(terrain_world *world, test_random *random, test_map *heights,
                           test_map *voids)
{
    static float values[70 * 70];
    static uint8_t holes[70 * 70];
    terrain_error error;
    terrain_rect rect;
    pick_stretch(random, heights->width, &rect.column, &rect.width);
    pick_stretch(random, heights->height, &rect.row, &rect.height);
    const int32_t parts = 1 + random_below(random, 3), hole_odds = random_below(random, 3);
    const double depth = random_between(random, -60, 60);
    for (int32_t i = 0; i < rect.width * rect.height; i++) {
        const int32_t column = rect.column + i % rect.width, row = rect.row + i / rect.width;
        float *height = map_at(heights, column, row), *gap = map_at(voids, column, row);
        values[i] = *height + (float)(depth * random_between(random, 0.9, 1));
        /* A fresh map needs one sample that is not void. */
        holes[i] = random_below(random, 2) < hole_odds && column + row > 0 ? 200 : 0;
        if (parts & 1)
            *height = values[i];
        if (parts & 2)
            *gap = holes[i] ? NAN : 0;
    }
    assert_ok(terrain_write_samples(world, rect, parts & 1 ? values : NULL,
                                    parts & 2 ? holes : NULL, &error),
              error);
}

static void check_random_edits(int32_t width, int32_t height, int edits)
{
    test_map heights = rough_map(width, height), voids = flat_map(width, height);
    terrain_world *world = make_array_world(&heights, SMALLEST_BUDGET);
    test_random random = {(uint64_t)width};
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < edits; i++)
            edit_at_random(world, &random, &heights, &voids);
        check_against_fresh(world, &heights, &voids);
    }
    terrain_world_destroy(world);
    free(heights.heights);
    free(voids.heights);
}

static void edits_reach_every_level_of_maps_of_any_size(void **state)
{
    (void)state;
    const int32_t sizes[][2] = {{1, 1},     {2, 2},     {1, 5000},  {33, 64},
                                {257, 129}, {258, 130}, {255, 256}, {387, 301}};
    for (size_t i = 0; i < TRN_COUNT(sizes); i++)
        check_random_edits(sizes[i][0], sizes[i][1], 12);
}

static void edits_outlive_eviction(void **state)
{
    (void)state;
    check_random_edits(1300, 1100, 40);
}

static void a_small_edit_adds_little_error(void **state)
{
    (void)state;
    static trn_tile before, after;
    test_map map = rough_map(513, 513);
    terrain_world *world = make_array_world(&map, "");
    const trn_tile_key top = trn_height_key(trn_level_count(513, 513) - 1, 0, 0);
    copy_tile(world, top, &before);
    fill_rect(world, (terrain_rect){100, 100, 1, 1}, *map_at(&map, 100, 100) + 0.5F);
    copy_tile(world, top, &after);
    assert_true(before.ground.blocks[0].error > 20);
    assert_near(after.ground.blocks[0].error, before.ground.blocks[0].error, 0.51);
    terrain_world_destroy(world);
    free(map.heights);
}

static void the_range_follows_edits(void **state)
{
    (void)state;
    test_map map = flat_map(200, 200);
    *map_at(&map, 7, 7) = 10;
    terrain_world *world = make_array_world(&map, "");
    fill_rect(world, (terrain_rect){199, 199, 1, 1}, -30);
    assert_true(info_of(world).min_height == -30 && info_of(world).max_height == 10);
    fill_rect(world, (terrain_rect){7, 7, 1, 1}, 4);
    fill_rect(world, (terrain_rect){199, 199, 1, 1}, -3);
    assert_true(info_of(world).min_height == -3 && info_of(world).max_height == 4);
    terrain_world_destroy(world);
    free(map.heights);
}

static void a_refused_edit_changes_nothing(void **state)
{
    (void)state;
    terrain_error error;
    watched *w = watched_create(4097, "", DEFERRED_JOBS);
    const terrain_rect pair = {127, 0, 2, 1};
    const float bad[] = {NAN, INFINITY, -3e38F};
    for (size_t i = 0; i < TRN_COUNT(bad); i++) {
        assert_false(terrain_write_samples(w->world, pair, (float[]){1, bad[i]}, NULL, &error));
        assert_non_null(strstr(error.message, "column 128, row 0"));
    }
    const float good[] = {1, 2};
    assert_false(
        terrain_write_samples(w->world, (terrain_rect){4096, 0, 2, 1}, good, NULL, &error));
    assert_false(terrain_write_samples(NULL, pair, good, NULL, &error));
    w->broken = trn_tile_id(trn_height_key(5, 0, 0));
    assert_false(terrain_write_samples(w->world, pair, good, NULL, &error));
    assert_non_null(strstr(error.message, "scratched"));

    float height;
    terrain_height_at(w->world, 127, 0, TERRAIN_WAIT, &height, NULL);
    assert_true(height == watched_height(127, 0));
    assert_false(terrain_poll_changes(w->world, &(uint64_t){0}, NULL));
    watched_destroy(w);
}

static void assert_changed(terrain_world *world, uint64_t *revision, terrain_rect expected)
{
    terrain_rect changed;
    assert_int_equal(terrain_poll_changes(world, revision, &changed), expected.width > 0);
    assert_memory_equal(&changed, &expected, sizeof changed);
}

static void colliders_and_views_hear_what_changed(void **state)
{
    (void)state;
    test_map map = flat_map(100, 90);
    terrain_world *world = make_array_world(&map, "");
    uint64_t revision = 0;
    assert_changed(world, &revision, (terrain_rect){0});
    fill_rect(world, (terrain_rect){1, 10, 3, 4}, 5);
    assert_changed(world, &revision, (terrain_rect){0, 8, 6, 8});
    configure(world, "[tessellation]\nedge_pixels = 9");
    assert_changed(world, &revision, (terrain_rect){0});

    uint64_t drawn = trn_world_freeze(world)->edit_revision;
    trn_world_thaw(world);
    fill_rect(world, (terrain_rect){50, 89, 1, 1}, 5);
    configure(world, "[surface]\nsmoothing = linear");
    fill_rect(world, (terrain_rect){60, 80, 1, 1}, NAN);
    assert_changed(world, &revision, (terrain_rect){0, 0, 100, 90});
    assert_true(trn_world_freeze(world)->edit_revision != drawn);
    const terrain_rect expected[] = {{50, 89, 1, 1}, {0}, {60, 80, 1, 1}};
    terrain_rect edited[4];
    int count = 0;
    const trn_fine_lattice *lattice = &trn_world_ground(world)->fine.lattice;
    for (trn_change change; count < 4 && trn_world_next_change(world, &drawn, &change); count++)
        edited[count] = change.kinds ? trn_samples_round(lattice, change.rect) : (terrain_rect){0};
    trn_world_thaw(world);
    assert_int_equal(count, 3);
    assert_memory_equal(edited, expected, sizeof expected);

    /* One who has fallen far behind still misses nothing. */
    fill_rect(world, (terrain_rect){90, 5, 1, 1}, 5);
    for (int i = 0; i < TRN_CHANGES_KEPT; i++)
        fill_rect(world, (terrain_rect){20, 20, 1, 1}, (float)i);
    assert_changed(world, &revision, (terrain_rect){0, 3, 93, 87});
    terrain_world_destroy(world);
    free(map.heights);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_reach_every_level_of_maps_of_any_size),
        cmocka_unit_test(edits_outlive_eviction),
        cmocka_unit_test(a_small_edit_adds_little_error),
        cmocka_unit_test(the_range_follows_edits),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(colliders_and_views_hear_what_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
