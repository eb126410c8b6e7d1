/* Memory that runs out, on either side, and drivers whose tessellation does not work. */
#include "render/rig/rig.h"

#include <stdlib.h>

#include <terrain/mesh.h>

#include "support/faults.h"

enum {
    MOST_BUFFERS = 4096
};

/* A driver that can be made to misbehave. */
static struct {
    int allocations, failing_allocation;
    GLsizeiptr buffer_bytes[MOST_BUFFERS]; /* The most, by name. */
    GLenum error;
    bool draws_no_patches;
    int evaluation_shaders, failing_evaluation_shader;
} driver;

static bool allocation_fails(void)
{
    if (++driver.allocations != driver.failing_allocation)
        return false;
    driver.error = GL_OUT_OF_MEMORY;
    return true;
}

static GLenum GLAD_API_PTR get_error(void)
{
    const GLenum error = driver.error;
    driver.error = GL_NO_ERROR;
    return error;
}

static void GLAD_API_PTR tex_image(GLenum target, GLint level, GLint format, GLsizei width,
                                   GLsizei height, GLint border, GLenum layout, GLenum type,
                                   const void *pixels)
{
    if (!allocation_fails())
        glTexImage2D(target, level, format, width, height, border, layout, type, pixels);
}

static void GLAD_API_PTR tex_array(GLenum target, GLint level, GLint format, GLsizei width,
                                   GLsizei height, GLsizei slices, GLint border, GLenum layout,
                                   GLenum type, const void *pixels)
{
    if (!allocation_fails())
        glTexImage3D(target, level, format, width, height, slices, border, layout, type, pixels);
}

static void GLAD_API_PTR buffer_data(GLenum target, GLsizeiptr bytes, const void *data,
                                     GLenum usage)
{
    /* Refilling a buffer, at no more than a size that it has had, takes no new memory. */
    GLint name = 0;
    if (target == GL_ARRAY_BUFFER || target == GL_UNIFORM_BUFFER)
        glGetIntegerv(
            target == GL_ARRAY_BUFFER ? GL_ARRAY_BUFFER_BINDING : GL_UNIFORM_BUFFER_BINDING, &name);
    assert_in_range(name, 0, MOST_BUFFERS - 1);
    const bool grows = name == 0 || bytes > driver.buffer_bytes[name];
    if (grows && allocation_fails())
        return;
    glBufferData(target, bytes, data, usage);
    if (grows)
        driver.buffer_bytes[name] = bytes;
}

static void GLAD_API_PTR draw_arrays(GLenum mode, GLint first, GLsizei count)
{
    if (mode != GL_PATCHES || !driver.draws_no_patches)
        glDrawArrays(mode, first, count);
}

static GLuint GLAD_API_PTR create_shader(GLenum type)
{
    /* As another stage, its text makes no program. */
    const bool fails = type == GL_TESS_EVALUATION_SHADER &&
                       ++driver.evaluation_shaders == driver.failing_evaluation_shader;
    return glCreateShader(fails ? GL_VERTEX_SHADER : type);
}

static terrain_gl_function faulty_loader(const char *name)
{
    return !strcmp(name, "glGetError")       ? (terrain_gl_function)get_error
           : !strcmp(name, "glTexImage2D")   ? (terrain_gl_function)tex_image
           : !strcmp(name, "glTexImage3D")   ? (terrain_gl_function)tex_array
           : !strcmp(name, "glBufferData")   ? (terrain_gl_function)buffer_data
           : !strcmp(name, "glDrawArrays")   ? (terrain_gl_function)draw_arrays
           : !strcmp(name, "glCreateShader") ? (terrain_gl_function)create_shader
                                             : gl_context_loader(name);
}

static test_faults faults;

static void open_rig(rig *self, const char *settings)
{
    landform land = {LANDFORM_HILLS, 140, 140, 10, 10, 7};
    terrain_source source = landform_array(&land);
    faults_init(&faults);
    memset(&driver, 0, sizeof driver);
    rig_open(self, &source, settings, &faults.hooks);
    landform_free(&source);
    rig_look(self, (const double[]){-100, 900, 40}, (const double[]){700, 500, 700}, 60);
    rig_settle(self);
    rig_clear(self);
}

/* Captures one displaced, skinned triangle, large enough to be tessellated. */
static bool use_mesh(rig *self, terrain_renderer *renderer, terrain_view *view,
                     terrain_error *error)
{
    static const float numbers[9] = {0, 0, 0, 0, 0, 900, 900, 0, 0};
    static const double transform[16] = {1, [5] = 1, [10] = 1, [15] = 1};
    const terrain_mesh_desc desc = {.size = sizeof desc,
                                    .vertex_count = 3,
                                    .triangle_count = 1,
                                    .positions = numbers,
                                    .uvs = numbers,
                                    .indices = (const uint32_t[]){0, 1, 2},
                                    .heights = numbers,
                                    .height_columns = 2,
                                    .height_rows = 2,
                                    .height_scale = 1,
                                    .bone_count = 1,
                                    .bones = (const uint8_t[12]){0},
                                    .weights = (const float[12]){1, [4] = 1, [8] = 1}};
    const terrain_mesh_group group = {
        sizeof group, terrain_mesh_create(renderer, &desc, error),       1,
        transform,    (const float[16]){1, [5] = 1, [10] = 1, [15] = 1}, 0};
    self->mesh.count = 0;
    return group.mesh &&
           terrain_mesh_capture(
               view, &(terrain_pass){.size = sizeof(terrain_pass), .no_cull = true},
               &(const terrain_mesh_group *){&group}, 1, captured_add, &self->mesh, error);
}

static bool use_everything(rig *self, terrain_error *error)
{
    const terrain_renderer_desc desc = {
        .size = sizeof desc, .world = self->world, .get_proc_address = faulty_loader};
    terrain_renderer *renderer = terrain_renderer_create(&desc, error);
    terrain_view *view = renderer ? terrain_view_create(renderer, error) : NULL;
    const bool ok =
        view && terrain_view_update(view, &self->camera, 0, TERRAIN_UPDATE_SETTLE, error) &&
        terrain_view_draw(view, NULL, error) && captured_take(&self->mesh, view, NULL, error) &&
        use_mesh(self, renderer, view, error) &&
        terrain_shading_create(renderer, "none", "void terrain_shade(TerrainSurface s) {}", error);
    terrain_renderer_destroy(renderer);
    return ok;
}

static void each_allocation_fails_in_turn(void **state)
{
    (void)state;
    rig self;
    open_rig(&self, "surface.detail_height=1 tessellation.backend=vertex");
    terrain_error error;
    assert_ok(use_everything(&self, &error), error);
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        int turn = 0;
        for (bool ok = false; !ok;) {
            const uint64_t injected = faults.injected;
            memset(&driver, 0, sizeof driver);
            driver.failing_allocation = on_gpu ? ++turn : 0;
            faults.fail_allocation = on_gpu ? 0 : faults.allocations + (uint64_t)++turn;
            ok = use_everything(&self, &error);
            assert_int_equal(ok, on_gpu ? driver.allocations < turn : faults.injected == injected);
            assert_true(ok || error.code == TERRAIN_ERROR_MEMORY);
        }
        assert_true(turn > 15);
    }
    rig_close(&self);
    assert_true(faults_clean(&faults));
}

/* The same renderer goes on after each failure, and must end with the right picture. */
static void relief_recovers_from_each_failed_allocation(void **state)
{
    (void)state;
    rig self;
    open_rig(&self,
             "tessellation.backend=vertex look.texture_size=16 layer1.material=gravel "
             "layer2.material=off layer3.material=off layer4.material=off layer5.material=off");
    rig_set(&self, "surface.relief=4");
    const double y = rig_ground(&self, 300, 300) + 2;
    self.camera.width = self.camera.height = 64;
    rig_look(&self, (const double[]){300, y, 300}, (const double[]){301, y - 2, 301}, 60);
    rig_settle(&self);
    uint8_t *expected = rig_picture(&self, NULL);
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        int turn = 0;
        for (bool failed = true; failed;) {
            memset(&driver, 0, sizeof driver);
            rig_use_loader(&self, faulty_loader);
            /* Later turns are in the slow generator, where look_textures.c fails each one. */
            turn += on_gpu || turn < 6 ? 1 : 10;
            const uint64_t injected = faults.injected;
            driver.failing_allocation = on_gpu ? driver.allocations + turn : 0;
            faults.fail_allocation = on_gpu ? 0 : faults.allocations + (uint64_t)turn;
            terrain_error error;
            const bool ok =
                terrain_view_update(self.view, &self.camera, 0, TERRAIN_UPDATE_SETTLE, &error) &&
                terrain_view_draw(self.view, NULL, &error);
            failed = on_gpu ? driver.allocations >= driver.failing_allocation
                            : faults.injected > injected;
            assert_true(failed ? !ok && error.code == TERRAIN_ERROR_MEMORY : ok);
            driver.failing_allocation = 0;
            faults.fail_allocation = 0;
            assert_ok(terrain_look_prepare(self.renderer, &error), error);
            rig_settle(&self);
            uint8_t *picture = rig_picture(&self, NULL);
            assert_int_equal(rig_greatest_difference(&self, picture, expected), 0);
            free(picture);
        }
        assert_true(turn > 5);
    }
    free(expected);
    rig_close(&self);
    assert_true(faults_clean(&faults));
}

static void assert_falls_back(rig *self, const char *reason)
{
    uint8_t *tessellated = rig_picture(self, NULL);
    assert_int_equal(rig_stats(self).backend, TERRAIN_BACKEND_TESSELLATION);
    rig_use_loader(self, faulty_loader);
    rig_settle(self);
    uint8_t *fallback = rig_picture(self, NULL);
    assert_int_equal(rig_stats(self).backend, TERRAIN_BACKEND_VERTEX);
    assert_true(rig_mean_difference(self, tessellated, fallback) < 0.5);
    if (faults_logged(&faults, reason) != 1)
        fail_msg("The log lacks \"%s\":\n%s", reason, faults.log);
    free(tessellated);
    free(fallback);
    rig_close(self);
}

static void tessellation_that_draws_nothing_or_does_not_compile(void **state)
{
    (void)state;
    if (!gl_has_tessellation())
        skip();
    rig self;
    open_rig(&self, "");
    driver.draws_no_patches = true;
    assert_falls_back(&self, "Back end: vertex. This driver compiles tessellation, but");

    glDisable(GL_DEBUG_OUTPUT);
    for (int shader = 1; shader <= 2; shader++) {
        open_rig(&self, "");
        driver.failing_evaluation_shader = shader;
        assert_falls_back(&self, "Back end: vertex. This driver does not ");
    }
    glEnable(GL_DEBUG_OUTPUT);
}

static void meshes_whose_patches_do_not_compile_are_drawn_coarse(void **state)
{
    (void)state;
    if (!gl_has_tessellation())
        skip();
    rig self;
    terrain_error error;
    open_rig(&self, "");
    assert_ok(use_mesh(&self, self.renderer, self.view, &error), error);
    assert_true(self.mesh.count > 1);
    rig_use_loader(&self, faulty_loader);
    rig_settle(&self);
    driver.failing_evaluation_shader = driver.evaluation_shaders + 1;
    glDisable(GL_DEBUG_OUTPUT);
    for (int again = 0; again < 2; again++) {
        assert_ok(use_mesh(&self, self.renderer, self.view, &error), error);
        assert_int_equal(self.mesh.count, 1);
    }
    glEnable(GL_DEBUG_OUTPUT);
    assert_int_equal(faults_logged(&faults, "Meshes are drawn coarse."), 1);
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_fails_in_turn),
        cmocka_unit_test(relief_recovers_from_each_failed_allocation),
        cmocka_unit_test(tessellation_that_draws_nothing_or_does_not_compile),
        cmocka_unit_test(meshes_whose_patches_do_not_compile_are_drawn_coarse),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
