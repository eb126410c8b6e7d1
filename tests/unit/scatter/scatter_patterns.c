/* The pattern that plants stand in: its statistics, and that it is a function of the place. */
#include <stdio.h>

#include "base/thread.h"
#include "unit/scatter/found_plants.h"
#include "world/world_scatter.h"

static const terrain_area square = {0, 0, 512, 512};

static terrain_world *flat_world(const char *settings)
{
    const test_map map = flat_map(513, 513);
    terrain_world *world = make_array_world(&map, settings);
    free(map.heights);
    return world;
}

static void nothing_grows_until_asked(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(129, 30, "[plant9]\ndensity = 1\n", NULL);
    assert_int_equal(count_plants(world, square, UINT32_MAX), 0);
    assert_int_equal(terrain_plant_form_of(world, 2), TERRAIN_PLANT_OFF);
    configure(world, "[plants]\ngrow = on\n");
    assert_int_equal(terrain_plant_form_of(world, 2), TERRAIN_PLANT_CONIFER);
    assert_int_equal(terrain_plant_form_of(world, 9), TERRAIN_PLANT_OFF);
    const terrain_area small = {100, 100, 160, 160};
    const size_t grass = count_plants(world, small, TERRAIN_KIND_BIT(1));
    assert_true(grass > 1000);
    assert_int_equal(count_plants(world, small, TERRAIN_ALL_KINDS_BUT_GRASS) + grass,
                     count_plants(world, small, UINT32_MAX));

    size_t count = 1;
    const terrain_area bad[] = {{9, 0, 1, 1}, {0, NAN, 1, 1}, {0, 0, INFINITY, 1}};
    for (size_t i = 0; i < TRN_COUNT(bad); i++)
        assert_int_equal(terrain_plants_in_area(world, bad[i], 0, TERRAIN_WAIT, NULL, 0, &count),
                         TERRAIN_INVALID);
    assert_int_equal(count, 0);
    assert_int_equal(terrain_plants_in_area(NULL, small, 0, TERRAIN_WAIT, NULL, 0, &count),
                     TERRAIN_INVALID);
    assert_int_equal(count_plants(world, (terrain_area){-1e300, -1e300, 200, 200}, 0),
                     count_plants(world, (terrain_area){0, 0, 200, 200}, 0));
    assert_int_equal(count_plants(world, (terrain_area){1e9, 0, 1e300, 200}, 0), 0);
    terrain_world_destroy(world);
}

/* Saved games hold ids, and servers must agree with their clients: this may never change. The
 * ground and the rules use nothing but arithmetic, so neither may it on another platform. */
static void the_bits_are_as_recorded(void **state)
{
    (void)state;
    const test_map map = flat_map(129, 129);
    for (int32_t row = 0; row < 129; row++)
        for (int32_t column = 0; column < 129; column++)
            *map_at(&map, column, row) = (float)(column * (128 - column) + row * row / 2.0) / 256;
    terrain_world *world = make_array_world(
        &map, EVEN_KIND "spacing = 2\nclumping = 0.5\nslope = 5, 25\nlean = 0.5\nsize = 1, 3\n");
    assert_true(count_plants(world, square, EVEN) > 300);
    assert_int_equal(hash_plants(world, square, EVEN), 0x8b391b896174103cU);
    free(map.heights);
    terrain_world_destroy(world);
}

static void any_area_is_its_part_of_the_whole(void **state)
{
    (void)state;
    const char *settings =
        "[plants]\ngrow = on\n[surface]\nrelief = 1\n[look]\ntexture_size = 64\n";
    terrain_world *world = hilly_world(513, 8, settings, NULL);
    terrain_world *other = hilly_world(513, 8, settings, NULL);
    const found_plants all = find_plants(world, (terrain_area){700, 700, 1300, 1300}, 0);
    assert_true(all.count > 2000);
    for (size_t i = 1; i < all.count; i++)
        assert_true(all.plants[i - 1].id < all.plants[i].id);
    test_random random = {3};
    for (int round = 0; round < 30; round++) {
        /* One plant lies on a near edge, and one on a far edge. */
        const double *a = all.plants[random_below(&random, (int32_t)all.count)].position;
        const double *b = all.plants[random_below(&random, (int32_t)all.count)].position;
        const terrain_area area = {fmin(a[0], b[0]), fmin(a[2], b[2]), fmax(a[0], b[0]),
                                   fmax(a[2], b[2])};
        const found_plants part = find_plants(other, area, 0);
        size_t inside = 0;
        for (const terrain_plant *plant = all.plants; plant < all.plants + all.count; plant++)
            if (plant->position[0] >= area.x0 && plant->position[0] < area.x1 &&
                plant->position[2] >= area.z0 && plant->position[2] < area.z1)
                assert_memory_equal(plant, &part.plants[inside++],
                                    offsetof(terrain_plant, kind) + sizeof(int32_t));
        assert_int_equal(part.count, inside);
        free(part.plants);
    }
    free(all.plants);
    terrain_world_destroy(world);
    terrain_world_destroy(other);
}

static double least_distance(found_plants found)
{
    double least = INFINITY;
    for (const terrain_plant *a = found.plants; a < found.plants + found.count; a++)
        for (const terrain_plant *b = found.plants; b < a; b++) {
            const double x = a->position[0] - b->position[0], z = a->position[2] - b->position[2];
            least = x * x + z * z < least ? x * x + z * z : least;
        }
    return sqrt(least);
}

static void density_and_spacing_are_as_set(void **state)
{
    (void)state;
    terrain_world *world = flat_world("");
    static const double cases[][2] = {{0.05, 0}, {0.05, 2}, {0.004, 5}, {0.3, 0.6}, {0.01, 1}};
    for (size_t i = 0; i < TRN_COUNT(cases); i++) {
        char settings[256];
        (void)snprintf(settings, sizeof settings, EVEN_KIND "density = %g\nspacing = %g\n",
                       cases[i][0], cases[i][1]);
        configure(world, settings);
        assert_near((double)count_plants(world, square, EVEN) / (512 * 512 * cases[i][0]), 1, 0.05);
        const double side = fmin(sqrt(2500 / cases[i][0]), 512);
        const found_plants some = find_plants(world, (terrain_area){0, 0, side, side}, EVEN);
        assert_true(least_distance(some) >= cases[i][1] &&
                    least_distance(some) < cases[i][1] + 0.3);
        free(some.plants);
    }
    configure(world, EVEN_KIND "density = 64\nspacing = 10\n");
    assert_near((double)count_plants(world, square, EVEN) / (512 * 512), 0.003, 0.0003);
    terrain_world_destroy(world);
}

static void built_in_trees_keep_apart_from_each_other(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(257, 30, "[plants]\ngrow = on\n", NULL);
    const terrain_area area = {3000, 3000, 3600, 3600};
    const found_plants trees = find_plants(world, area, TERRAIN_KIND_BIT(2) | TERRAIN_KIND_BIT(3));
    assert_in_range(count_plants(world, area, TERRAIN_KIND_BIT(2)), 50, trees.count - 50);
    assert_true(least_distance(trees) > 2);
    free(trees.plants);
    terrain_world_destroy(world);
}

/* Pearson's statistic over its degrees of freedom: about 1 for counts that are pure chance. */
static double unevenness(found_plants found, double period)
{
    double counts[16][16] = {{0}}, sum = 0;
    for (const terrain_plant *plant = found.plants; plant < found.plants + found.count; plant++)
        counts[(int)(fmod(plant->position[0], period) / period * 16)]
              [(int)(fmod(plant->position[2], period) / period * 16)]++;
    const double mean = (double)found.count / 256;
    for (int i = 0; i < 256; i++)
        sum += pow(counts[i / 16][i % 16] - mean, 2) / mean;
    return sum / 255;
}

static void no_grid_shows_but_clumps_do(void **state)
{
    (void)state;
    terrain_world *world = flat_world(EVEN_KIND "density = 0.3\nspacing = 0.9\n");
    found_plants found = find_plants(world, square, EVEN);
    for (int period = 1; period <= 512; period *= 2)
        assert_true(unevenness(found, period) < 1.3);
    double mean_yaw = 0, mean_rank = 0;
    for (const terrain_plant *plant = found.plants; plant < found.plants + found.count; plant++) {
        mean_yaw += plant->yaw / (double)found.count;
        mean_rank += plant->rank / (double)found.count;
        assert_true(plant->scale >= 0.8F && plant->scale <= 1.2F);
    }
    assert_near(mean_yaw, M_PI, 0.03);
    assert_near(mean_rank, 0.5, 0.02);
    free(found.plants);

    configure(world, EVEN_KIND "clumping = 1\n");
    found = find_plants(world, square, EVEN);
    assert_true(unevenness(found, 512) > 3);
    assert_near((double)found.count / (512 * 512 * 0.05), 1, 0.08);
    free(found.plants);
    terrain_world_destroy(world);
}

static size_t count_shared(terrain_world *world, const char *settings, found_plants before)
{
    configure(world, settings);
    const found_plants after = find_plants(world, square, EVEN);
    size_t shared = 0;
    for (const terrain_plant *plant = after.plants; plant < after.plants + after.count; plant++) {
        const terrain_plant *same = find_same(before, plant);
        shared += same && same->position[0] == plant->position[0] && same->yaw == plant->yaw;
    }
    free(after.plants);
    return shared;
}

static void seeds_move_plants_and_abundance_does_not(void **state)
{
    (void)state;
    terrain_world *world = flat_world(EVEN_KIND);
    const found_plants first = find_plants(world, square, EVEN);
    assert_int_equal(count_shared(world, EVEN_KIND "seed = 1\n", first), 0);
    assert_int_equal(count_shared(world, EVEN_KIND "[plants]\nseed = 1\n", first), 0);
    assert_int_equal(count_shared(world, EVEN_KIND "[plants]\nabundance = 3\n", first),
                     first.count);
    assert_near((double)count_plants(world, square, EVEN) / (double)first.count, 3, 0.05);
    free(first.plants);
    terrain_world_destroy(world);
}

static void a_rank_limit_takes_the_same_plants_rough_or_exact(void **state)
{
    (void)state;
    terrain_world *world = hilly_world(257, 8, "[plants]\ngrow = on\n", NULL);
    const found_plants all = find_plants(world, square, TERRAIN_KIND_BIT(4));
    trn_plant_list list = {calloc(all.count + 1, sizeof(terrain_plant)), all.count, 0};
    for (int quarters = 1; quarters <= 4; quarters++) {
        const trn_scatter_request request = {4, square, (float)quarters / 4, true, TERRAIN_NO_WAIT};
        list.count = 0;
        assert_int_equal(trn_world_scatter(world, &request, &list), TERRAIN_GROUND);
        size_t expected = 0;
        for (size_t i = 0; i < all.count; i++)
            expected += all.plants[i].rank < request.rank_limit;
        assert_int_equal(list.count, expected);
        assert_near((double)expected / (double)all.count, request.rank_limit, 0.06);
        for (size_t i = 0; i < list.count; i++)
            assert_true(find_same(all, &list.plants[i])->rank == list.plants[i].rank);
    }
    free(list.plants);
    free(all.plants);
    terrain_world_destroy(world);
}

static void reconfigure(void *world)
{
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    terrain_settings_parse(settings, EVEN_KIND, strlen(EVEN_KIND), "test", NULL);
    for (int i = 0; i < 20; i++) {
        terrain_settings_set(settings, "plant9.density", i % 2 ? "0.05" : "0.01", NULL);
        terrain_world_configure(world, settings, NULL);
        terrain_set_density_picture(world, 9, (const uint8_t[]){255}, 1, 1, NULL);
        nap();
    }
    terrain_settings_destroy(settings);
}

static void an_answer_is_of_one_set_of_settings(void **state)
{
    (void)state;
    terrain_world *world = flat_world(EVEN_KIND "density = 0.01\n");
    const size_t sparse = count_plants(world, square, EVEN);
    configure(world, EVEN_KIND);
    const size_t dense = count_plants(world, square, EVEN);
    trn_thread thread;
    assert_true(trn_thread_start(&thread, reconfigure, world, NULL));
    int mixed = 0;
    for (int i = 0; i < 10; i++) {
        const size_t count = count_plants(world, square, EVEN);
        mixed += count != sparse && count != dense;
    }
    trn_thread_join(&thread);
    assert_int_equal(mixed, 0);
    terrain_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_grows_until_asked),
        cmocka_unit_test(the_bits_are_as_recorded),
        cmocka_unit_test(any_area_is_its_part_of_the_whole),
        cmocka_unit_test(density_and_spacing_are_as_set),
        cmocka_unit_test(built_in_trees_keep_apart_from_each_other),
        cmocka_unit_test(no_grid_shows_but_clumps_do),
        cmocka_unit_test(seeds_move_plants_and_abundance_does_not),
        cmocka_unit_test(a_rank_limit_takes_the_same_plants_rough_or_exact),
        cmocka_unit_test(an_answer_is_of_one_set_of_settings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
