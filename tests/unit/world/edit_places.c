/* Saved edits on another map than their own: which take them, and what they then change. */
#include "unit/world/test_worlds.h"

enum {
    SIDE = 257 /* The last row and column lie in squares of their own. */
};

typedef struct placed_map {
    uint32_t seed;
    float scale, lift; /* Of all heights. Default: 1 and 0. */
    bool island;       /* Half of it is flat sea. */
    bool patched;      /* A quarter of it is a plateau far above the rest. */
    double spacing;
    const char *system; /* NULL for no georeference. */
    double east, cell;
} placed_map;

static terrain_world *world_of(placed_map place)
{
    test_map map = flat_map(SIDE, SIDE);
    test_random random = {place.seed};
    float waves[6][3];
    for (int i = 0; i < 18; i++)
        waves[i / 3][i % 3] = (float)random_below(&random, 2000) / 1000 - 1;
    for (int32_t row = 0; row < SIDE; row++)
        for (int32_t column = 0; column < SIDE; column++) {
            float height = 0;
            for (int i = 0; i < 6; i++)
                height += 100 * sinf((waves[i][0] * (float)column + waves[i][1] * (float)row) / 20 +
                                     3 * waves[i][2]);
            height = place.island ? fmaxf(height, 0) : height;
            height = place.patched && column < SIDE / 2 && row < SIDE / 2 ? 5000 : height;
            *map_at(&map, column, row) = height * (place.scale != 0 ? place.scale : 1) + place.lift;
        }
    const double cell = place.cell != 0 ? place.cell : 30;
    const terrain_georeference georeference = {
        sizeof georeference, place.system, {place.east, cell, 0, 5e6, 0, -30}};
    terrain_source source = array_source(&map);
    source.spacing_x = source.spacing_z = place.spacing;
    source.georeference = place.system ? &georeference : NULL;
    terrain_world *world = make_world(&source, "", NULL);
    free(map.heights);
    return world;
}

/* `refusal` is part of the message, or NULL if the edits must be taken. Destroys both worlds. */
static void carry_over(test_scratch *scratch, terrain_world *from, terrain_world *to,
                       const char *refusal)
{
    terrain_error error = {0};
    const char *path = scratch_path(scratch, "carried.edits");
    /* On a landmark, which the edit must not change. */
    fill_rect(from, (terrain_rect){0, 0, 200, 200}, -777);
    assert_ok(terrain_save_edits(from, path, &error), error);
    const bool loaded = terrain_load_edits(to, path, &error);
    float height = 0;
    assert_true(terrain_read_samples(to, (terrain_rect){5, 5, 1, 1}, &height, NULL, NULL));
    if (refusal) {
        assert_true(!loaded && height != -777);
        assert_error(&error, TERRAIN_ERROR_FORMAT, refusal);
    } else {
        assert_ok(loaded && height == -777, error);
    }
    terrain_world_destroy(from);
    terrain_world_destroy(to);
}

static void a_georeference_says_where_edits_belong(void **state)
{
    static const char utm_10[] = "PROJCRS[\"UTM 10N\",ID[\"EPSG\",32610]]";
    static const char utm_11[] = "PROJCS[\"UTM 11N\",AUTHORITY[\"EPSG\",\"32611\"]]";
    static const char custom[] = "PROJCS[\"x\",UNIT[\"metre\",1,AUTHORITY[\"EPSG\",\"9001\"]]]";
    const struct {
        placed_map place;
        const char *refusal;
    } cases[] = {
        {{.system = "EPSG:32610", .seed = 2, .east = 1}, NULL},
        {{.system = utm_10, .patched = true, .spacing = 1.5}, NULL},
        {{.system = custom, .lift = 10}, NULL},
        {{.system = NULL, .patched = true}, NULL},
        {{.system = "EPSG:32610", .east = 30}, "corner is at 0 east, 5000000 north"},
        {{.system = "EPSG:32610", .cell = 31}, "north-east corner"},
        {{.system = utm_11}, "EPSG:32610, and this map's is EPSG:32611"},
        {{.system = custom, .seed = 2}, "another shape"},
        {{.system = NULL, .seed = 2}, "another shape"},
    };
    for (size_t i = 0; i < TRN_COUNT(cases); i++)
        carry_over(*state, world_of((placed_map){.system = "EPSG:32610"}), world_of(cases[i].place),
                   cases[i].refusal);
}

static void without_one_the_ground_says_so(void **state)
{
    carry_over(*state, world_of((placed_map){0}), world_of((placed_map){.spacing = 2}),
               "cells are 1 x 1 m, and this map's are 2 x 2 m");
    for (uint32_t seed = 0; seed < 6; seed++) {
        const bool island = seed % 2;
        const placed_map own = {.seed = seed, .island = island};
        const placed_map others[] = {{.seed = seed, .island = island, .lift = 10, .patched = true},
                                     {.seed = seed, .island = island, .scale = 1.5F},
                                     {.seed = seed + 100, .island = island}};
        for (size_t i = 0; i < TRN_COUNT(others); i++)
            carry_over(*state, world_of(own), world_of(others[i]),
                       others[i].seed == seed ? NULL : "another shape");
    }
}

static void generated_worlds_differ_by_their_seed(void **state)
{
    for (uint32_t seed = 1; seed < 8; seed++) {
        terrain_generator *generators[2];
        terrain_world *worlds[2];
        for (uint32_t i = 0; i < 2; i++) {
            TERRAIN_DECLARE(terrain_source, source);
            generators[i] = terrain_generator_create(1025, i ? seed : 1, NULL, &source, NULL);
            worlds[i] = make_world(&source, "", NULL);
        }
        carry_over(*state, worlds[0], worlds[1], seed == 1 ? NULL : "another shape");
        terrain_generator_destroy(generators[0]);
        terrain_generator_destroy(generators[1]);
    }
}

static terrain_rect random_rect(test_random *random)
{
    const int32_t column = trn_least(random_below(random, SIDE + 40), SIDE - 1);
    const int32_t row = trn_least(random_below(random, SIDE + 40), SIDE - 1);
    return (terrain_rect){column, row, 1 + random_below(random, SIDE - column),
                          1 + random_below(random, SIDE - row)};
}

static void restore(terrain_world *world, const test_map *map, terrain_rect rect)
{
    static const uint8_t ground[SIDE];
    for (int32_t row = rect.row; row < rect.row + rect.height; row++)
        assert_true(terrain_write_samples(world, (terrain_rect){rect.column, row, rect.width, 1},
                                          map_at(map, rect.column, row), ground, NULL));
}

/* The new map must show the edits where the old one differs from its own heights, and no more. */
static void an_edit_that_was_undone_is_no_edit(void **state)
{
    terrain_error error;
    test_random random = {11};
    const char *path = scratch_path(*state, "undone.edits");
    terrain_world *world = world_of((placed_map){0});
    const test_map unedited = samples_of(world, false);
    for (int round = 0; round < 6; round++) {
        const bool all = round == 5;
        fill_rect(world, random_rect(&random), -999);
        fill_rect(world, random_rect(&random), NAN);
        restore(world, &unedited, all ? (terrain_rect){0, 0, SIDE, SIDE} : random_rect(&random));
        terrain_world *higher = world_of((placed_map){.lift = 10});
        assert_ok(terrain_save_edits(world, path, &error) &&
                      terrain_load_edits(higher, path, &error),
                  error);
        assert_int_equal(terrain_poll_changes(higher, &(uint64_t){0}, NULL), !all);
        const test_map edited = samples_of(world, true), carried = samples_of(higher, true);
        for (size_t i = 0; i < map_samples(&edited); i++) {
            const float own = edited.heights[i], expected = own == -999 ? own : own + 10;
            assert_true(isnan(own) ? isnan(carried.heights[i]) : carried.heights[i] == expected);
        }
        free(edited.heights);
        free(carried.heights);
        terrain_world_destroy(higher);
    }
    free(unedited.heights);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_georeference_says_where_edits_belong),
        cmocka_unit_test(without_one_the_ground_says_so),
        cmocka_unit_test(generated_worlds_differ_by_their_seed),
        cmocka_unit_test(an_edit_that_was_undone_is_no_edit),
    };
    return cmocka_run_group_tests(tests, scratch_setup, scratch_teardown);
}
