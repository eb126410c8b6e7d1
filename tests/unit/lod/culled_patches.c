/* Culling along flights, against rays that are marched over the source's own samples: whatever is
 * left out must lie outside the frustum or behind the ground. */
#include "support/test.h"

#include <stdlib.h>

#include <terrain/edit.h>

#include "lod_stage.h"
#include "support/landforms.h"
#include "support/random.h"

enum {
    SIDE = 257,
    CELL = 8,
    FRAMES = 60
};

static const double half_width = 0.8, half_height = 0.5; /* Of the screen, at a depth of 1. */

typedef struct culling_trip {
    double speed, altitude; /* Metres a frame, and over the ground. */
    float relief_margin, relief_reach;
    landform_kind kind;
    bool lowers_ground; /* Edits take the occluders away, bit by bit. */
} culling_trip;

typedef struct culling_scene {
    lod_stage *stage;
    float heights[SIDE * SIDE];
    trn_frustum frustum;
    test_random random;
    trn_selection all, shown;
    long in_frustum, drawn, drawn_afresh, rays;
} culling_scene;

/* NaN in a hole and off the map. */
static double ground_at(const culling_scene *scene, double x, double z)
{
    const double column = floor(x / CELL), row = floor(z / CELL);
    if (column < 0 || row < 0 || column >= SIDE - 1 || row >= SIDE - 1)
        return NAN;
    const float *north = &scene->heights[(int)row * SIDE + (int)column], *south = north + SIDE;
    const double u = x / CELL - column, v = z / CELL - row;
    return (north[0] * (1 - u) + north[1] * u) * (1 - v) + (south[0] * (1 - u) + south[1] * u) * v;
}

static double relief_at(const trn_frustum *frustum, const double point[3])
{
    const double *centre = frustum->relief_centre;
    const double away =
        hypot(hypot(point[0] - centre[0], point[2] - centre[2]), point[1] - centre[1]);
    return away <= frustum->relief_reach ? frustum->relief_margin : 0;
}

/* Whether the ray comes down into solid ground, even where relief has sunk that. */
static bool ground_hides(const culling_scene *scene, const double target[3], double stride)
{
    const double *eye = scene->frustum.origin;
    const int steps = 2 + (int)(hypot(target[0] - eye[0], target[2] - eye[2]) / stride);
    bool was_above = true;
    for (int step = 1; step < steps; step++) {
        double at[3];
        for (int axis = 0; axis < 3; axis++)
            at[axis] = eye[axis] + (target[axis] - eye[axis]) * step / steps;
        const double height = at[1];
        at[1] = ground_at(scene, at[0], at[2]);
        const double surface = at[1] - relief_at(&scene->frustum, at);
        if (was_above && height < surface)
            return true;
        was_above = height >= surface;
    }
    return false;
}

static bool frustum_holds(const trn_frustum *frustum, const double point[3])
{
    for (int i = 0; i < frustum->plane_count; i++) {
        double distance = frustum->planes[i][3];
        for (int axis = 0; axis < 3; axis++)
            distance += frustum->planes[i][axis] * (point[axis] - frustum->origin[axis]);
        if (distance < 1e-3)
            return false;
    }
    return true;
}

static void aim(trn_frustum *frustum, const double eye[3], double heading, const culling_trip *trip)
{
    const double ahead[3] = {cos(heading), 0, sin(heading)}, right[3] = {-ahead[2], 0, ahead[0]};
    *frustum = (trn_frustum){.origin = {eye[0], eye[1], eye[2]},
                             .plane_count = 5,
                             .eye = {.position = {eye[0], eye[1], eye[2]},
                                     .forward = {(float)ahead[0], 0, (float)ahead[2]},
                                     .focal = 500,
                                     .half_angle = (float)atan(hypot(half_width, half_height)),
                                     .range = INFINITY},
                             .near_reach = 0.5F,
                             .relief_margin = trip->relief_margin,
                             .relief_reach = trip->relief_reach,
                             .relief_centre = {eye[0], eye[1], eye[2]}};
    for (int axis = 0; axis < 3; axis++) {
        for (int side = 0; side < 4; side++) {
            const double half = side < 2 ? half_width : half_height;
            const double inwards = (side < 2 ? right[axis] : axis == 1) * (side & 1 ? -1 : 1);
            frustum->planes[side][axis] = (float)((half * ahead[axis] + inwards) / hypot(half, 1));
        }
        frustum->planes[4][axis] = (float)ahead[axis];
    }
    frustum->planes[4][3] = -0.3F;
}

static int compare_patches(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(trn_patch));
}

/* Leaves the patches sorted at the front, and returns their number. */
static int32_t select_sorted(trn_lod *lod, const trn_frustum *frustum, trn_selection *selection)
{
    trn_select(&lod->tree, frustum, selection);
    trn_patch *patches = selection->patches;
    memmove(&patches[selection->solid], &patches[selection->capacity - selection->holed],
            (size_t)selection->holed * sizeof *patches);
    const int32_t count = selection->solid + selection->holed;
    qsort(patches, (size_t)count, sizeof *patches, compare_patches);
    return count;
}

/* Tries the patch's highest vertex, moved as far as relief can move it. */
static void assert_unseen(culling_scene *scene, const trn_patch *patch)
{
    const double unit = scene->stage->lods[0].tree.surface.lattice.unit[0];
    const double cell = ldexp(unit, patch->slot_and_shift >> 11);
    double point[3] = {0, -INFINITY, 0};
    for (int j = 0; j <= TRN_PATCH_CELLS; j++) {
        for (int i = 0; i <= TRN_PATCH_CELLS; i++) {
            const double x = patch->x * unit + i * cell, z = patch->z * unit + j * cell;
            const double height = ground_at(scene, x, z);
            if (height > point[1])
                memcpy(point, (const double[3]){x, height, z}, sizeof point);
        }
    }
    if (isinf(point[1]))
        return;
    const int way = random_below(&scene->random, 8);
    const double relief = relief_at(&scene->frustum, point);
    point[way < 4 ? way & 2 : 1] += way < 4 && way & 1 ? -relief : relief;
    if (frustum_holds(&scene->frustum, point)) {
        scene->rays++;
        /* Long strides are quick, but may step over a corner. */
        assert_true(ground_hides(scene, point, 4) || ground_hides(scene, point, 0.002));
    }
}

static void check_frame(culling_scene *scene, trn_pace pace)
{
    trn_lod *lod = &scene->stage->lods[0];
    trn_frustum *frustum = &scene->frustum;
    assert_true(trn_lod_update(lod, &frustum->eye, 1 / 60.0, pace, NULL));
    trn_stream_wait(lod->stream);
    trn_select(&lod->tree, frustum, &scene->all);
    scene->in_frustum += scene->all.solid + scene->all.holed;
    frustum->cull_hidden = true;
    const int32_t shown = select_sorted(lod, frustum, &scene->shown);
    const int32_t all = select_sorted(lod, &(trn_frustum){0}, &scene->all);
    int32_t matched = 0;
    for (int32_t i = 0; i < all; i++) {
        if (matched < shown &&
            compare_patches(&scene->all.patches[i], &scene->shown.patches[matched]) == 0)
            matched++;
        else
            assert_unseen(scene, &scene->all.patches[i]);
    }
    /* Else a patch was listed twice, or is no longer in the tree. */
    assert_int_equal(matched, shown);
    scene->drawn += shown;

    /* The second view has the same mesh, and is made to find its horizon anew. */
    trn_lod *twin = &scene->stage->lods[1];
    assert_true(trn_lod_update(twin, &frustum->eye, 1 / 60.0, pace, NULL));
    scene->all.occlusion = (trn_occlusion){0};
    trn_select(&twin->tree, frustum, &scene->all);
    scene->drawn_afresh += scene->all.solid + scene->all.holed;
}

static void lower_rows(culling_scene *scene, int32_t row, int32_t count)
{
    float *first = &scene->heights[row * SIDE];
    for (int32_t i = 0; i < count * SIDE; i++)
        first[i] -= 300;
    assert_true(terrain_write_samples(scene->stage->world, (terrain_rect){0, row, SIDE, count},
                                      first, NULL, NULL));
}

static culling_scene *open_scene(landform_kind kind, uint32_t seed, const char *settings)
{
    culling_scene *scene = calloc(1, sizeof *scene);
    assert_non_null(scene);
    scene->random.state = seed;
    landform land = {kind, SIDE, SIDE, CELL, CELL, seed};
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        scene->heights[i] = landform_height(&land, i % SIDE, i / SIDE);
    terrain_source source = landform_array(&land);
    scene->stage = open_stage(&source, settings, 64);
    landform_free(&source);
    update_at(&scene->stage->lods[0], 0, 9000, 0, TRN_PACE_SETTLE);
    scene->all = selection_for(&scene->stage->lods[0]);
    scene->shown = selection_for(&scene->stage->lods[0]);
    return scene;
}

static void close_scene(culling_scene *scene)
{
    assert_true(scene->rays > 300);
    assert_true(scene->drawn < scene->in_frustum);
    free(scene->all.patches);
    free(scene->shown.patches);
    close_stage(scene->stage);
    free(scene);
}

/* Flies straight, and now and then swerves, which no prediction foresees. */
static void fly(culling_scene *scene, const culling_trip *trip)
{
    double eye[3] = {700, 0, 700}, heading = 0.7, course = 0, turn = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 17 == 0) {
            course = random_between(&scene->random, -1, 3);
            turn = random_between(&scene->random, -0.006, 0.006);
        }
        heading += frame % 29 == 28 ? 0.3 : turn;
        eye[0] += trip->speed * cos(course);
        eye[2] += trip->speed * sin(course);
        const double ground = ground_at(scene, eye[0], eye[2]);
        eye[1] = isnan(ground) ? eye[1] : ground + trip->altitude;
        if (trip->lowers_ground && frame % 10 == 9)
            lower_rows(scene, 95 + frame, 10);
        aim(&scene->frustum, eye, heading, trip);
        check_frame(scene, frame ? TRN_PACE_EASE : TRN_PACE_SETTLE);
    }
}

static void what_is_left_out_cannot_be_seen(void **state)
{
    (void)state;
    static const culling_trip trips[] = {
        {0.05, 3, 0, 0, LANDFORM_HILLS, false},   {2, 30, 0, 0, LANDFORM_HILLS, false},
        {1.5, 20, 0, 0, LANDFORM_CLIFFS, false},  {1, 20, 0, 0, LANDFORM_HOLES, false},
        {0.2, 20, 0, 0, LANDFORM_HILLS, true},    {0.5, 20, 8, 600, LANDFORM_HILLS, false},
        {0.5, 20, 8, 600, LANDFORM_CLIFFS, false}};
    for (uint32_t i = 0; i < TRN_COUNT(trips); i++) {
        culling_scene *scene = open_scene(trips[i].kind, i + 1, "[surface]\nsmoothing=linear");
        fly(scene, &trips[i]);
        assert_true(scene->drawn < scene->drawn_afresh * 11 / 10);
        close_scene(scene);
    }
}

/* Flat ground has exact bounds, and from close by a mesa's shadow sweeps fast over the plain. */
static void ground_that_comes_out_from_behind_a_mesa_is_drawn(void **state)
{
    (void)state;
    static const struct {
        double start[3], step[3];
    } moves[] = {{{100, 105, 1000}, {0, 1, 0}},
                 {{100, 60, 790}, {0, 0, -1.5}},
                 {{100, 60, 1258}, {0, 0, 1.5}}};
    for (size_t i = 0; i < TRN_COUNT(moves); i++) {
        culling_scene *scene = open_scene(
            LANDFORM_PLAIN, 9, "[surface]\nsmoothing=linear\n[tessellation]\nmode=uniform");
        const float plain = scene->heights[0];
        for (int32_t row = 96; row <= 160; row++)
            for (int32_t column = 16; column <= 32; column++)
                scene->heights[row * SIDE + column] += 100;
        assert_true(terrain_write_samples(scene->stage->world, (terrain_rect){0, 0, SIDE, SIDE},
                                          scene->heights, NULL, NULL));
        double eye[3];
        memcpy(eye, moves[i].start, sizeof eye);
        eye[1] += plain;
        for (int frame = 0; frame < 60; frame++) {
            /* Halfway it speeds up, and so overshoots what was foreseen. */
            for (int axis = 0; axis < 3; axis++)
                eye[axis] += moves[i].step[axis] * (frame < 30 ? 0.5 : 3);
            aim(&scene->frustum, eye, 0, &(culling_trip){0});
            check_frame(scene, frame ? TRN_PACE_EASE : TRN_PACE_SETTLE);
        }
        close_scene(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_out_cannot_be_seen),
        cmocka_unit_test(ground_that_comes_out_from_behind_a_mesa_is_drawn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
