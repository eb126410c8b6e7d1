/* Rays, against a march in small steps over the reference surface. */
#include "unit/world/reference_surface.h"
#include "unit/world/watched_world.h"

typedef struct ray {
    double through[3], unit[3]; /* The march goes `reach` metres either side of `through`, */
    double reach, lead;         /* and the cast starts `lead` metres before it. */
} ray;

typedef enum ray_kind {
    STEEP,
    GRAZING,
    ALONG_BORDER,
    THROUGH_CORNERS,
    VERTICAL,
    LEVEL,
    RAY_KINDS
} ray_kind;

static const double MARCH_STEP = 0.06, ON_SURFACE = 2e-5;

static ray random_ray(const reference *surface, test_random *random, ray_kind kind)
{
    double x = random_between(random, 0, surface->extent_x);
    double z = random_between(random, 0, surface->extent_z);
    const double sign = random_below(random, 2) ? 1 : -1;
    double d[3] = {random_between(random, -1, 1), random_between(random, -2, 1),
                   random_between(random, -1, 1)};
    if (kind == ALONG_BORDER || kind == THROUGH_CORNERS || (kind == VERTICAL && sign > 0)) {
        const double every = random_below(random, 2) ? 1 : 32;
        x = floor(x / surface->spacing_x / every) * every * surface->spacing_x;
        z = floor(z / surface->spacing_z / every) * every * surface->spacing_z;
    }
    if (kind == THROUGH_CORNERS) {
        d[0] = sign * surface->spacing_x;
        d[2] = copysign(surface->spacing_z, d[2]);
    }
    if (kind == VERTICAL || surface->extent_x == 0 || (kind == ALONG_BORDER && sign > 0))
        d[0] = 0;
    if (kind == VERTICAL || surface->extent_z == 0 || (kind == ALONG_BORDER && sign < 0))
        d[2] = 0;
    double y = reference_height(surface, x, z);
    if (kind == GRAZING && (d[0] != 0 || d[2] != 0))
        d[1] = (reference_height(surface, x + 1e-4 * d[0], z + 1e-4 * d[2]) - y) / 1e-4;
    if (kind == LEVEL)
        d[1] = 0;
    if (kind == GRAZING || kind == LEVEL)
        y += random_between(random, -0.01, 0.01);
    d[1] = d[0] == 0 && d[1] == 0 && d[2] == 0 ? -1 : d[1];
    const double length = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
    const double reach = random_below(random, 2) ? 3 : 60;
    return (ray){{x, y, z}, {d[0] / length, d[1] / length, d[2] / length}, reach, reach};
}

/* NaN off the map and in holes. */
static double gap_at(const reference *surface, const ray *r, double t)
{
    const double x = r->through[0] + t * r->unit[0], z = r->through[2] + t * r->unit[2];
    return reference_covers(surface, x, z) && !reference_hole(surface, x, z)
               ? r->through[1] + t * r->unit[1] - reference_height(surface, x, z)
               : NAN;
}

/* A distance from `through` by which the ray has surely crossed solid ground, or infinity. */
static double march(const reference *surface, const ray *r, double until)
{
    double side = NAN;
    for (int step = 0; step * MARCH_STEP - r->reach <= fmin(until, r->reach); step++) {
        const double t = step * MARCH_STEP - r->reach, gap = gap_at(surface, r, t);
        if (fabs(gap) < ON_SURFACE)
            continue;
        if (side * gap < 0)
            return t;
        side = gap;
    }
    return INFINITY;
}

static bool check_ray(terrain_world *world, const reference *surface, const ray *r)
{
    double origin[3], direction[3];
    for (int i = 0; i < 3; i++) {
        origin[i] = r->through[i] - r->lead * r->unit[i];
        direction[i] = r->unit[i] * 4;
    }
    terrain_hit hit;
    const terrain_answer answer =
        terrain_cast_ray(world, origin, direction, r->lead + r->reach, TERRAIN_WAIT, &hit);
    assert_true(answer == TERRAIN_GROUND || (answer == TERRAIN_MISS && hit.distance == INFINITY));
    const double crossed = march(surface, r, hit.distance - r->lead);
    if (crossed < INFINITY)
        fail_msg("The ray through (%.17g, %.17g, %.17g) along (%.17g, %.17g, %.17g) has crossed by "
                 "%g, and the cast says %g.",
                 r->through[0], r->through[1], r->through[2], r->unit[0], r->unit[1], r->unit[2],
                 crossed, hit.distance - r->lead);
    if (answer != TERRAIN_GROUND)
        return false;
    for (int i = 0; i < 3; i++)
        assert_near(hit.position[i], origin[i] + hit.distance * r->unit[i], 1e-6);
    assert_false(reference_hole(surface, hit.position[0], hit.position[2]));
    assert_near(hit.position[1], reference_height(surface, hit.position[0], hit.position[2]),
                ON_SURFACE);
    return true;
}

static void check_rays(terrain_world *world, int count)
{
    reference surface = reference_of(world);
    test_random random = {3};
    int hits = 0;
    for (int i = 0; i < count; i++) {
        ray r = random_ray(&surface, &random, (ray_kind)(i % RAY_KINDS));
        if (i % 7 == 0)
            r.lead = 1e7;
        hits += check_ray(world, &surface, &r);
    }
    assert_true(hits > count / 2);
    reference_free(&surface);
}

static void rays_find_the_first_crossing(void **state)
{
    (void)state;
    terrain_world *world = make_awkward_world(150, 140);
    for (int kind = 0; kind < SURFACE_KINDS; kind++) {
        configure(world, surface_kinds[kind]);
        check_rays(world, 900);
    }
    terrain_world_destroy(world);
}

static void rays_meet_the_smallest_maps(void **state)
{
    (void)state;
    const int32_t sizes[][2] = {{1, 1}, {2, 2}, {1, 5000}, {5000, 1}, {10, 3}};
    for (size_t i = 0; i < TRN_COUNT(sizes); i++) {
        terrain_world *world = make_awkward_world(sizes[i][0], sizes[i][1]);
        for (int kind = 0; kind < SURFACE_KINDS; kind++) {
            configure(world, surface_kinds[kind]);
            check_rays(world, 60);
        }
        terrain_world_destroy(world);
    }
}

static terrain_answer cast(terrain_world *world, double x, double y, double z, double east,
                           double up, terrain_wait wait, terrain_hit *hit)
{
    return terrain_cast_ray(world, (double[]){x, y, z}, (double[]){east, up, 0}, INFINITY, wait,
                            hit);
}

/* The ridge is on an odd column, which no coarser level sees. The cubic overshoots it. */
static void no_bound_hides_a_thin_ridge(void **state)
{
    (void)state;
    terrain_hit hit;
    test_map map = flat_map(1025, 300);
    *map_at(&map, 701, 201) = 40;
    for (int way = 0; way < 5; way++) {
        terrain_source source = way == 0 ? array_source(&map) : callback_source(&map);
        source.max_height = way == 2 || way == 4 ? 40 : 0;
        source.max_slope = way >= 3 ? 40 : 0;
        terrain_world *world = make_world(&source, "", NULL);
        assert_int_equal(cast(world, -5, 39.9, 201, 1, 0, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
        assert_near(hit.position[0], 701, 0.05);
        assert_int_equal(cast(world, -5, 40.1, 201, 1, 0, TERRAIN_WAIT, &hit), TERRAIN_MISS);
        assert_int_equal(cast(world, -5, -2.9, 201, 1, 0, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
        assert_near(hit.position[0], 699.6, 0.1);

        fill_rect(world, (terrain_rect){333, 201, 1, 1}, 900);
        assert_int_equal(cast(world, -5, 899, 201, 1, 0, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
        assert_near(hit.position[0], 333, 0.05);
        terrain_world_destroy(world);
    }
    free(map.heights);
}

/* Both islands are flat, and the high one lies between the samples of every coarse level. */
static void a_stated_slope_hides_no_island_among_voids(void **state)
{
    (void)state;
    terrain_hit hit;
    test_map map = flat_map(1025, 1025);
    for (int32_t row = 0; row < map.height; row++)
        for (int32_t column = 0; column < map.width; column++) {
            const bool high = abs(column - 841) < 4 && abs(row - 841) < 4;
            *map_at(&map, column, row) = high ? 500 : column < 20 && row < 20 ? 0 : NAN;
        }
    terrain_source source = callback_source(&map);
    source.max_slope = 0.5F;
    terrain_world *world = make_world(&source, "", NULL);
    assert_int_equal(cast(world, 741, 600, 841, 1, -1, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
    assert_near(hit.position[0], 841, 1e-6);
    terrain_world_destroy(world);
    free(map.heights);
}

static void rays_pass_through_holes_and_segments_end(void **state)
{
    (void)state;
    terrain_hit hit;
    test_map map = flat_map(65, 65);
    for (int32_t i = 0; i < 65 * 65; i++)
        map.heights[i] = (float)abs(i % 65 - 32);
    cut_disc(&map, 12, 30, 4);
    terrain_world *world = make_array_world(&map, surface_kinds[0]);
    assert_int_equal(cast(world, 12, 99, 30, 0, -1, TERRAIN_WAIT, &hit), TERRAIN_MISS);
    assert_int_equal(cast(world, 0, 20, 30, 1, 0, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
    assert_near(hit.distance, 52, 1e-9);
    assert_near(hit.normal[0], -sqrt(0.5), 1e-6);
    assert_near(hit.normal[1], sqrt(0.5), 1e-6);

    const double from[3] = {32, 10, 5}, short_of[3] = {41.99, 10, 5}, on[3] = {42, 10, 5};
    assert_int_equal(terrain_cast_segment(world, from, short_of, TERRAIN_WAIT, &hit), TERRAIN_MISS);
    assert_int_equal(terrain_cast_segment(world, from, on, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
    assert_int_equal(terrain_cast_segment(world, hit.position, from, TERRAIN_WAIT, &hit),
                     TERRAIN_GROUND);
    assert_true(hit.distance == 0 && hit.position[0] == 42);
    assert_int_equal(terrain_cast_segment(world, from, from, TERRAIN_WAIT, NULL), TERRAIN_MISS);
    terrain_world_destroy(world);
    free(map.heights);
}

static void extreme_rays_have_defined_results(void **state)
{
    (void)state;
    const double values[] = {NAN, INFINITY, -1e308, 1e308, 5e-324, 0, 7, -1, 1e17};
    terrain_world *world = make_awkward_world(40, 40);
    test_random random = {4};
    for (int i = 0; i < 20000; i++) {
        if (i % 5000 == 0)
            configure(world, i < 15000 ? surface_kinds[i / 2500]
                                       : "[surface]\nheight_scale = 1e6\ndetail_height = 1");
        double v[7];
        for (int k = 0; k < 7; k++)
            v[k] = values[random_below(&random, TRN_COUNT(values))];
        terrain_hit hit;
        const terrain_answer answer = terrain_cast_ray(world, v, v + 3, v[6], TERRAIN_WAIT, &hit);
        bool sensible = v[6] >= 0 && (v[3] != 0 || v[4] != 0 || v[5] != 0);
        for (int k = 0; k < 6; k++)
            sensible &= isfinite(v[k]) != 0;
        assert_int_equal(answer != TERRAIN_INVALID, sensible);
        assert_true(answer == TERRAIN_GROUND ? hit.distance <= v[6] && isfinite(hit.position[1])
                                             : hit.distance == INFINITY);
    }
    configure(world, "");
    assert_int_equal(cast(world, 7, 1e7, 7, 0, -5e-324, TERRAIN_WAIT, NULL), TERRAIN_GROUND);
    assert_int_equal(cast(NULL, 7, 1e7, 7, 0, -1, TERRAIN_WAIT, NULL), TERRAIN_INVALID);
    terrain_world_destroy(world);
}

static void a_ray_that_never_waits_estimates_and_then_knows(void **state)
{
    (void)state;
    terrain_hit hit, exact;
    watched *w = watched_create(1048577, SMALLEST_BUDGET, DEFERRED_JOBS);
    assert_int_equal(cast(w->world, 5, 99, 5, 1, 0, TERRAIN_NO_WAIT, &hit), TERRAIN_MISS);
    assert_int_equal(cast(w->world, 1e6, 99, 1e6, 9, -1, TERRAIN_NO_WAIT, &hit),
                     TERRAIN_NOT_LOADED);
    assert_true(hit.position[1] >= 0 && hit.position[1] <= 35 && w->read_count == 0);
    for (int round = 0;
         cast(w->world, 1e6, 99, 1e6, 9, -1, TERRAIN_NO_WAIT, &hit) != TERRAIN_GROUND; round++) {
        assert_true(round < 5);
        run_jobs(w);
    }
    assert_int_equal(cast(w->world, 1e6, 99, 1e6, 9, -1, TERRAIN_WAIT, &exact), TERRAIN_GROUND);
    assert_near(hit.distance, exact.distance, 1e-5);
    watched_destroy(w);
}

static void only_a_damaged_fine_tile_makes_a_ray_unreadable(void **state)
{
    (void)state;
    terrain_hit hit;
    watched *w = watched_create(4097, "", DEFERRED_JOBS);
    w->broken = trn_tile_id(trn_height_key(2, 0, 0));
    assert_int_equal(cast(w->world, 10, 36, 37, 8, -1, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
    assert_int_equal(info_of(w->world).tiles_failed, 1);
    w->broken = trn_tile_id(trn_height_key(0, 9, 9));
    assert_int_equal(cast(w->world, 1200, 50, 1200, 0, -1, TERRAIN_WAIT, &hit), TERRAIN_UNREADABLE);
    assert_true(hit.position[1] >= 0 && hit.position[1] <= 35);
    watched_destroy(w);
}

static void a_ray_may_cross_more_tiles_than_the_cache_holds(void **state)
{
    (void)state;
    terrain_hit hit;
    watched *w = watched_create(32769, SMALLEST_BUDGET, DEFERRED_JOBS);
    fill_rect(w->world, (terrain_rect){20000, 37, 1, 1}, 30);
    assert_int_equal(cast(w->world, 0, 25.1, 37, 1, 0, TERRAIN_WAIT, &hit), TERRAIN_GROUND);
    assert_near(hit.position[0], 20000, 1);
    assert_true(w->read_count > (int)info_of(w->world).tiles_resident);
    watched_destroy(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_find_the_first_crossing),
        cmocka_unit_test(rays_meet_the_smallest_maps),
        cmocka_unit_test(no_bound_hides_a_thin_ridge),
        cmocka_unit_test(a_stated_slope_hides_no_island_among_voids),
        cmocka_unit_test(rays_pass_through_holes_and_segments_end),
        cmocka_unit_test(extreme_rays_have_defined_results),
        cmocka_unit_test(a_ray_that_never_waits_estimates_and_then_knows),
        cmocka_unit_test(only_a_damaged_fine_tile_makes_a_ray_unreadable),
        cmocka_unit_test(a_ray_may_cross_more_tiles_than_the_cache_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
