/* What shading is given, and that depth passes and every kind of shading see one surface. */
#include "mesh/stage.h"

static const char probe_text[] =
    "uniform int shown;\n"
    "out vec4 colour;\n"
    "void terrain_shade(TerrainSurface surface)\n"
    "{\n"
    "    vec3 normal = shown == 0 ? surface.normal : surface.mesh_normal;\n"
    "    colour = vec4(shown == 2 ? vec3(surface.mesh_uv, surface.is_mesh) : normal / 2. + .5, "
    "1.);\n"
    "}\n";

static void show(void *user, uint32_t program)
{
    glUniform1i(glGetUniformLocation(program, "shown"), *(const int *)user);
}

/* Of the level triangle, after the transform. */
static vector displaced(const model *shape, double u, double v)
{
    return vector_moved(stage_askew, (vector){2 * u, reference_height(shape, u, v), 2 * v});
}

static void normals_follow_the_displaced_surface(void **state)
{
    (void)state;
    terrain_error error;
    model shape;
    model_triangle(&shape);
    model_displace(&shape, 0.6F, 0);
    terrain_mesh *mesh = stage_mesh(&shape);
    const terrain_mesh_group group = stage_group(mesh, stage_askew, 1);
    terrain_shading *probe = terrain_shading_create(stage.renderer, "probe", probe_text, &error);
    assert_ok(probe, error);
    rig_set(&stage, "tessellation.edge_pixels=4");
    stage_look((vector){0, 4, 1}, displaced(&shape, 0.3, 0.25));

    uint8_t *pictures[3];
    for (int shown = 0; shown < 3; shown++)
        pictures[shown] = stage_picture(&group, &(terrain_pass){.size = sizeof(terrain_pass),
                                                                .shading = probe,
                                                                .set_uniforms = show,
                                                                .user = &shown});
    assert_true(stage_covered(pictures[2]) > 3000);
    double least[2] = {1, 1};
    for (int i = 0; i < 4 * stage.camera.width * stage.camera.height; i += 4) {
        if (!pictures[2][i + 3])
            continue;
        assert_int_equal(pictures[2][i + 2], 255);
        const double u = pictures[2][i] / 255.0, v = pictures[2][i + 1] / 255.0;
        const double du = 1.0 / MODEL_COLUMNS, dv = 1.0 / MODEL_ROWS;
        const vector normal = vector_unit(vector_cross(
            vector_step(displaced(&shape, u + du, v), displaced(&shape, u - du, v), -1),
            vector_step(displaced(&shape, u, v + dv), displaced(&shape, u, v - dv), -1)));
        for (int k = 0; k < 2; k++) {
            const uint8_t *read = &pictures[k][i];
            const vector drawn = {read[0] - 127.5, read[1] - 127.5, read[2] - 127.5};
            least[k] = fmin(least[k], vector_dot(normal, vector_unit(drawn)));
        }
    }
    assert_true(least[0] > cos(3 * M_PI / 180));
    assert_true(least[1] > cos(5 * M_PI / 180) || !stage_tessellates());
    for (int shown = 0; shown < 3; shown++)
        free(pictures[shown]);
    terrain_shading_destroy(probe);
    terrain_mesh_destroy(mesh);
}

static void a_depth_pass_loses_no_pixel(void **state)
{
    (void)state;
    model cube;
    model_cube(&cube);
    model_displace(&cube, 0.3F, 0.3F);
    model_skin(&cube);
    float pose[32];
    model_pose(pose, 0.3F);
    terrain_mesh *mesh = stage_mesh(&cube);
    terrain_mesh_group group = stage_group(mesh, stage_askew, 1);
    for (int kind = 0; kind < 4; kind++) {
        stage_set("tessellation.backend=%s tessellation.spacing=%s", kind ? "auto" : "vertex",
                  stage_spacings[kind % 3]);
        group.poses = kind < 2 ? pose : NULL;
        uint8_t *plain = stage_picture(&group, NULL);
        rig_clear(&stage);
        stage_draw(&group, &(terrain_pass){.size = sizeof(terrain_pass), .depth_only = true});
        glEnable(GL_DEPTH_TEST);
        glDepthFunc(GL_EQUAL);
        stage_draw(&group, &(terrain_pass){.size = sizeof(terrain_pass), .keep_depth_state = true});
        uint8_t *after = rig_read(&stage);
        assert_true(stage_covered(plain) > 5000);
        assert_int_equal(stage_covered(after), stage_covered(plain));
        assert_true(rig_mean_difference(&stage, plain, after) < 0.01);
        free(plain);
        free(after);
    }
    terrain_mesh_destroy(mesh);
}

static void debug_views_and_the_wireframe_show(void **state)
{
    (void)state;
    static const char *const views[] = {"debug.wireframe=on", "debug.view=factor",
                                        "debug.view=normals", "debug.view=triangle_size"};
    model sphere;
    model_sphere(&sphere);
    terrain_mesh *mesh = stage_mesh(&sphere);
    const terrain_mesh_group group = stage_group(mesh, stage_identity, 1);
    uint8_t *plain = stage_picture(&group, NULL);
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        stage_set("debug.wireframe=off %s", views[i]);
        uint8_t *shown = stage_picture(&group, NULL);
        assert_true(rig_greatest_difference(&stage, plain, shown) > 30);
        assert_in_range(stage_covered(shown), stage_covered(plain), stage_covered(plain) + 600);
        free(shown);
    }
    free(plain);
    terrain_mesh_destroy(mesh);
}

int test_shading(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(normals_follow_the_displaced_surface, stage_reset),
        cmocka_unit_test_setup(a_depth_pass_loses_no_pixel, stage_reset),
        cmocka_unit_test_setup(debug_views_and_the_wireframe_show, stage_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
