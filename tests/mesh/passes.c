/* Meshes in the host's frame: other cameras, culling, placement, many instances and its state. */
#include "mesh/stage.h"

static const terrain_pass usual = {.size = sizeof usual};
static const terrain_pass whole = {.size = sizeof whole, .no_cull = true};

static terrain_mesh *make_lump(float displacement)
{
    model sphere;
    model_sphere(&sphere);
    model_displace(&sphere, displacement, 0.2F);
    model_skin(&sphere);
    return stage_mesh(&sphere);
}

static void other_cameras_get_the_views_detail(void **state)
{
    (void)state;
    terrain_mesh *mesh = make_lump(0.3F);
    const terrain_mesh_group group = stage_group(mesh, stage_askew, 1);
    terrain_camera light = stage.camera;
    terrain_camera_look_at(&light, (double[]){90, 80, 0}, (double[]){0, 0, 0}, NULL, 30, 1, 500);
    captured from_light = {0};
    stage_capture(&stage.mesh, &group, NULL);
    stage_capture(&from_light, &group, &(terrain_pass){.size = sizeof usual, .camera = &light});
    assert_true(stage.mesh.count >= 48 && captured_equal(&stage.mesh, &from_light));

    terrain_camera_look_at(&light, (double[]){90, 80, 0}, (double[]){200, 0, 0}, NULL, 30, 1, 500);
    stage_capture(&from_light, &group, &(terrain_pass){.size = sizeof usual, .camera = &light});
    assert_int_equal(from_light.count, 0);
    captured_free(&from_light);
    terrain_mesh_destroy(mesh);
}

/* Slides a mesh out of the picture. Its bulge, displacement or pose is the last of it to leave. */
static void culling_changes_no_pixel(void **state)
{
    (void)state;
    float pose[32];
    model_pose(pose, -1.2F);
    model bulging;
    model_triangle(&bulging);
    memcpy(bulging.normals, (float[]){-1, 0.2F, -1, -1, 0.2F, 1, 0, 1, 0}, 9 * sizeof(float));
    terrain_mesh *meshes[3] = {stage_mesh(&bulging), make_lump(3), make_lump(0.01F)};
    rig_set(&stage, "tessellation.max_error_pixels=4");
    stage_look((vector){0, 20, 0}, (vector){0, 0, 0});
    for (int kind = 0; kind < 3; kind++) {
        int seen = 0, culled = 0;
        for (int step = 0; step < 24; step++) {
            double transform[16];
            memcpy(transform, stage_identity, sizeof transform);
            transform[12] = 12.7 + (kind ? 0.5 : 0.07) * step;
            terrain_mesh_group group = stage_group(meshes[kind], transform, 1);
            group.poses = kind == 2 ? pose : NULL;
            uint8_t *all = stage_picture(&group, &whole);
            uint8_t *some = stage_picture(&group, &usual);
            assert_int_equal(rig_greatest_difference(&stage, all, some), 0);
            seen += stage_covered(all) > 0;
            stage_capture(&stage.mesh, &group, &usual);
            culled += stage.mesh.count == 0;
            free(all);
            free(some);
        }
        assert_true(seen > 0 && culled > 0);
        terrain_mesh_destroy(meshes[kind]);
    }
}

static void a_distant_origin_and_z_up_change_nothing(void **state)
{
    (void)state;
    terrain_error error;
    terrain_mesh *mesh = make_lump(0.3F);
    terrain_mesh_group group = stage_group(mesh, stage_askew, 1);
    uint8_t *near_picture = stage_picture(&group, NULL);
    captured near_origin = {0};
    stage_capture(&near_origin, &group, NULL);

    const terrain_placement placement = {
        .size = sizeof placement, .origin = {4e8, -3e8, 2e7}, .z_up = true};
    const terrain_placement turn = {.size = sizeof turn, .z_up = true};
    assert_ok(terrain_renderer_place(stage.renderer, &placement, &error), error);
    double transform[16];
    memcpy(transform, stage_askew, sizeof transform);
    double *view = stage.camera.view;
    for (int column = 0; column < 4; column++)
        terrain_point_to_host(column < 3 ? &turn : &placement, &transform[4 * column],
                              &transform[4 * column]);
    for (int row = 0; row < 3; row++) {
        double axis[3] = {view[row], view[4 + row], view[8 + row]};
        terrain_point_to_host(&turn, axis, axis);
        for (int column = 0; column < 3; column++) {
            view[4 * column + row] = axis[column];
            view[12 + row] -= axis[column] * placement.origin[column];
        }
    }
    rig_settle(&stage);
    group.transforms = transform;
    stage_capture(&stage.mesh, &group, NULL);
    assert_int_equal(stage.mesh.count, near_origin.count);
    for (size_t i = 0; i < 3 * near_origin.count; i++)
        assert_true(vector_distance(corner_at(&stage.mesh, i), corner_at(&near_origin, i)) < 1e-5);
    uint8_t *far_picture = stage_picture(&group, NULL);
    assert_true(rig_mean_difference(&stage, near_picture, far_picture) < 0.05);
    free(near_picture);
    free(far_picture);
    captured_free(&near_origin);
    terrain_mesh_destroy(mesh);
}

/* More than one run of them, near and far, mirrored and not, in two groups. */
static void many_instances_draw_as_each_does_alone(void **state)
{
    (void)state;
    enum {
        COUNT = 1100
    };
    static double transforms[COUNT][16];
    static float poses[COUNT][32];
    for (int i = 0; i < COUNT; i++) {
        memcpy(transforms[i], i % 3 ? stage_identity : stage_askew, sizeof transforms[i]);
        transforms[i][12] = 0.3 * (COUNT - i) * sin(i);
        transforms[i][14] = -0.7 * (COUNT - i);
        model_pose(poses[i], (float)(i % 7) / 7);
    }
    model cube;
    model_cube(&cube);
    model_skin(&cube);
    terrain_mesh *mesh = stage_mesh(&cube);
    stage_look((vector){0, 9, 9}, (vector){0, 0, -30});
    terrain_mesh_group groups[2] = {stage_group(mesh, transforms[0], COUNT - 20),
                                    stage_group(mesh, transforms[COUNT - 20], 20)};
    groups[0].poses = (const float *)poses;
    terrain_error error;
    rig_clear(&stage);
    assert_ok(terrain_mesh_draw(stage.view, NULL,
                                (const terrain_mesh_group *[]){groups, groups + 1}, 2, &error),
              error);
    uint8_t *together = rig_read(&stage);

    rig_clear(&stage);
    for (int i = 0; i < COUNT; i++) {
        terrain_mesh_group one = stage_group(mesh, transforms[i], 1);
        one.poses = i < COUNT - 20 ? poses[i] : NULL;
        stage_draw(&one, NULL);
    }
    uint8_t *alone = rig_read(&stage);
    assert_true(stage_covered(alone) > 4000);
    assert_true(rig_mean_difference(&stage, together, alone) < 0.01);
    free(together);
    free(alone);
    terrain_mesh_destroy(mesh);
}

static void the_hosts_state_neither_matters_nor_changes(void **state)
{
    (void)state;
    static const GLenum names[] = {
        GL_CURRENT_PROGRAM,    GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING,
        GL_ACTIVE_TEXTURE,     GL_TEXTURE_BINDING_2D,   GL_PIXEL_UNPACK_BUFFER_BINDING,
        GL_UNPACK_ROW_LENGTH,  GL_FRONT_FACE,           GL_BLEND,
        GL_RASTERIZER_DISCARD, GL_FRAMEBUFFER_BINDING,  GL_ELEMENT_ARRAY_BUFFER_BINDING};
    enum {
        NAMES = sizeof names / sizeof *names
    };
    float pose[32];
    model_pose(pose, 0.5F);
    GLuint buffer = 0, array = 0, texture = 0;
    glGenBuffers(1, &buffer);
    glGenVertexArrays(1, &array);
    glGenTextures(1, &texture);
    uint8_t *pictures[2];
    for (int messy = 0; messy < 2; messy++) {
        rig_clear(&stage);
        if (messy) {
            glBindVertexArray(array);
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
            glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
            glPixelStorei(GL_UNPACK_ROW_LENGTH, 3);
            glActiveTexture(GL_TEXTURE0 + TERRAIN_FIRST_TEXTURE_UNIT);
            glBindTexture(GL_TEXTURE_2D, texture);
            glFrontFace(GL_CW);
            glEnable(GL_BLEND);
            glBlendFunc(GL_ZERO, GL_ZERO);
        }
        GLint values[2][NAMES];
        for (int i = 0; i < NAMES; i++)
            glGetIntegerv(names[i], &values[0][i]);
        terrain_mesh *mesh = make_lump(0.3F);
        terrain_mesh_group group = stage_group(mesh, stage_askew, 1);
        group.poses = pose;
        stage_capture(&stage.mesh, &group, NULL);
        stage_draw(&group, NULL);
        terrain_mesh_destroy(mesh);
        for (int i = 0; i < NAMES; i++)
            glGetIntegerv(names[i], &values[1][i]);
        assert_memory_equal(values[0], values[1], sizeof values[0]);
        pictures[messy] = rig_read(&stage);
    }
    glDeleteBuffers(1, &buffer);
    glDeleteVertexArrays(1, &array);
    glDeleteTextures(1, &texture);
    assert_true(stage_covered(pictures[0]) > 2000);
    assert_int_equal(rig_greatest_difference(&stage, pictures[0], pictures[1]), 0);
    free(pictures[0]);
    free(pictures[1]);
}

int test_passes(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(other_cameras_get_the_views_detail, stage_reset),
        cmocka_unit_test_setup(culling_changes_no_pixel, stage_reset),
        cmocka_unit_test_setup(a_distant_origin_and_z_up_change_nothing, stage_reset),
        cmocka_unit_test_setup(many_instances_draw_as_each_does_alone, stage_reset),
        cmocka_unit_test_setup(the_hosts_state_neither_matters_nor_changes, stage_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
