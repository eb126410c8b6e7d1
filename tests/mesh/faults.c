/* Bad input, and a host that runs out of memory. */
#include "mesh/stage.h"

#include "support/faults.h"

static test_faults faults;

static int open_stage(void **state)
{
    (void)state;
    faults_init(&faults);
    stage_open(&faults.hooks);
    return 0;
}

/* Meshes left alive go with the renderer. */
static int close_stage(void **state)
{
    (void)state;
    rig_close(&stage);
    return !faults_clean(&faults);
}

static void make_everything(model *shape)
{
    model_cube(shape);
    model_displace(shape, 0.2F, 0.5F);
    model_skin(shape);
}

static void assert_says(const terrain_error *error, const char *words)
{
    if (!strstr(error->message, words))
        fail_msg("\"%s\" lacks \"%s\".", error->message, words);
}

/* Makes one change to a good model. */
#define ASSERT_REFUSED(change, words)                                                              \
    (make_everything(&shape), (change),                                                            \
     assert_null(terrain_mesh_create(stage.renderer, &shape.desc, &error)),                        \
     assert_says(&error, words))

static void bad_meshes_are_refused_by_name(void **state)
{
    (void)state;
    model shape;
    terrain_error error;
    ASSERT_REFUSED(shape.desc.size = 0, "terrain_mesh_desc");
    ASSERT_REFUSED(shape.desc.positions = NULL, "needs positions");
    ASSERT_REFUSED(shape.desc.triangle_count = 0, "triangle_count");
    ASSERT_REFUSED(shape.desc.vertex_count = SIZE_MAX, "limits");
    ASSERT_REFUSED(shape.indices[7][1] = 24, "Triangle 7 uses vertex 24");
    ASSERT_REFUSED(shape.positions[5][2] = NAN, "position 5");
    ASSERT_REFUSED(shape.positions[5][2] = 1e30F, "position 5");
    ASSERT_REFUSED(shape.normals[6][0] = INFINITY, "normal 6");
    ASSERT_REFUSED(shape.uvs[23][1] = NAN, "uv 23");
    ASSERT_REFUSED(shape.desc.surface = (terrain_mesh_surface)4, "terrain_mesh_surface");
    ASSERT_REFUSED(shape.desc.phong_strength = NAN, "phong_strength");
    ASSERT_REFUSED(shape.desc.phong_strength = 1.5F, "phong_strength");
    ASSERT_REFUSED(shape.desc.uvs = NULL, "needs uvs");
    ASSERT_REFUSED(shape.desc.height_rows = -1, "height_rows");
    ASSERT_REFUSED(shape.desc.height_columns = 1 << 20, "limit");
    ASSERT_REFUSED(shape.desc.height_level = 6, "levels 0 to 5");
    ASSERT_REFUSED(shape.desc.height_scale = 0, "height_scale");
    ASSERT_REFUSED(shape.heights[1][1] = NAN, "height 33");
    ASSERT_REFUSED((shape.heights[0][2] = 1e8F, shape.desc.height_scale = 1e8F), "height 2");
    ASSERT_REFUSED(shape.desc.weights = NULL, "needs bones, weights");
    ASSERT_REFUSED(shape.desc.bone_count = 257, "limit is 256");
    ASSERT_REFUSED(shape.bones[3][0] = 2, "Vertex 3 uses bone 2");
    ASSERT_REFUSED(shape.weights[3][3] = -1, "negative");
    ASSERT_REFUSED(shape.weights[3][3] = NAN, "weight of vertex 3");
    ASSERT_REFUSED(memset(shape.weights[4], 0, sizeof shape.weights[4]), "vertex 4 are 0");
    assert_null(terrain_mesh_create(NULL, &shape.desc, NULL));
    assert_null(terrain_mesh_create(stage.renderer, NULL, NULL));
    terrain_mesh_destroy(NULL);
}

/* A good group goes first, and must not be drawn either. */
static void assert_not_drawn(const terrain_mesh *good, terrain_mesh_group bad, const char *words)
{
    terrain_error error;
    const terrain_mesh_group first = stage_group(good, stage_identity, 1);
    rig_clear(&stage);
    assert_false(terrain_mesh_draw(stage.view, NULL, (const terrain_mesh_group *[]){&first, &bad},
                                   2, &error));
    assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
    assert_says(&error, words);
    uint8_t *pixels = rig_read(&stage);
    assert_int_equal(stage_covered(pixels), 0);
    free(pixels);
}

static void bad_groups_draw_nothing(void **state)
{
    (void)state;
    model shape;
    make_everything(&shape);
    const terrain_mesh *mesh = stage_mesh(&shape);
    assert_not_drawn(mesh, (terrain_mesh_group){0}, "terrain_mesh_group");
    assert_not_drawn(mesh, stage_group(NULL, stage_identity, 1), "Group 1 needs a mesh");
    assert_not_drawn(mesh, stage_group(mesh, NULL, 1), "no transforms");
    double transform[16];
    for (int i = 0; i < 16; i++)
        transform[i] = stage_askew[i % 4 * 4 + i / 4];
    assert_not_drawn(mesh, stage_group(mesh, transform, 1), "column-major");
    memcpy(transform, stage_identity, sizeof transform);
    transform[13] = NAN;
    assert_not_drawn(mesh, stage_group(mesh, transform, 1), "instance 0 in group 1");

    float pose[32];
    model_pose(pose, INFINITY);
    terrain_mesh_group group = stage_group(mesh, stage_identity, 1);
    group.poses = pose;
    assert_not_drawn(mesh, group, "A pose");
    model_cube(&shape);
    group.mesh = stage_mesh(&shape);
    assert_not_drawn(mesh, group, "no bones");

    rig other;
    rig_open_land(&other, (landform){LANDFORM_PLAIN, 2, 2, 1, 1, 0}, "");
    group = stage_group(terrain_mesh_create(other.renderer, &shape.desc, NULL), stage_identity, 1);
    assert_not_drawn(mesh, group, "view's own renderer");
    assert_true(terrain_mesh_draw(stage.view, NULL, NULL, 0, NULL));
    rig_close(&other);
    assert_false(terrain_mesh_draw(stage.view, NULL, NULL, 1, NULL));
    assert_false(terrain_mesh_draw(NULL, NULL, NULL, 0, NULL));
    assert_false(terrain_mesh_capture(stage.view, NULL, NULL, 0, NULL, NULL, NULL));
}

static void assert_finite_and_closed(const model *shape, const float *pose)
{
    stage_capture_model(&stage.mesh, shape, stage_identity, pose);
    assert_true(stage.mesh.count > 0);
    for (size_t i = 0; i < 3 * stage.mesh.count; i++)
        assert_true(vector_distance(corner_at(&stage.mesh, i), (vector){0, 0, 0}) < 3);
    assert_int_equal(count_open_edges(&stage.mesh), 0);
}

static void odd_meshes_are_harmless(void **state)
{
    (void)state;
    stage_set("tessellation.edge_pixels=20");
    model shape;
    make_everything(&shape);
    memset(shape.normals, 0, 5 * sizeof shape.normals[0]);
    assert_finite_and_closed(&shape, NULL);
    /* Every bone shrinks to a point. */
    assert_finite_and_closed(&shape, (const float[32]){[15] = 1, [31] = 1});

    /* Without normals a sphere is still round. */
    model_sphere(&shape);
    shape.desc.normals = shape.desc.uvs = NULL;
    assert_finite_and_closed(&shape, NULL);
    for (size_t i = 0; i < 3 * stage.mesh.count; i++)
        assert_float_equal(vector_distance(corner_at(&stage.mesh, i), (vector){0, 0, 0}), 1, 0.06);

    /* A sheet with two sides, whose normals cancel; then the same with its corners in line. */
    model_triangle(&shape);
    model_displace(&shape, 0.2F, 1);
    for (uint32_t i = 0; i < 3; i++) {
        memcpy(shape.positions[3 + i], shape.positions[i], sizeof shape.positions[i]);
        shape.normals[3 + i][1] = -1;
        shape.indices[1][i] = 5 - i;
    }
    shape.desc.vertex_count = 6;
    shape.desc.triangle_count = 2;
    assert_finite_and_closed(&shape, NULL);
    for (int i = 1; i < 6; i += 3)
        memcpy(shape.positions[i], (float[]){1, 0, 0}, sizeof shape.positions[i]);
    shape.desc.normals = NULL;
    assert_finite_and_closed(&shape, NULL);

    memset(shape.positions, 0, sizeof shape.positions);
    stage_capture_model(&stage.mesh, &shape, stage_identity, NULL);
    assert_int_equal(stage.mesh.count, 0);
}

static void each_allocation_may_fail_and_frames_make_none(void **state)
{
    (void)state;
    model shape;
    make_everything(&shape);
    terrain_mesh *mesh = NULL;
    uint64_t failures = 0;
    while (!mesh) {
        terrain_error error = {0};
        faults.fail_allocation = faults.allocations + ++failures;
        mesh = terrain_mesh_create(stage.renderer, &shape.desc, &error);
        assert_int_equal(error.code, mesh ? TERRAIN_OK : TERRAIN_ERROR_MEMORY);
    }
    assert_true(failures > 10);
    faults.fail_allocation = 0;

    const uint64_t allocations = faults.allocations;
    const terrain_mesh_group group = stage_group(mesh, stage_askew, 1);
    free(stage_picture(&group, &(terrain_pass){.size = sizeof(terrain_pass), .depth_only = true}));
    assert_int_equal(faults.allocations, allocations);
}

int test_refusals(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(bad_meshes_are_refused_by_name, open_stage, close_stage),
        cmocka_unit_test_setup_teardown(bad_groups_draw_nothing, open_stage, close_stage),
        cmocka_unit_test_setup_teardown(odd_meshes_are_harmless, open_stage, close_stage),
        cmocka_unit_test_setup_teardown(each_allocation_may_fail_and_frames_make_none, open_stage,
                                        close_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
