#include "render/rig/rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Failing from inside the driver's callback would leave its locks held. */
static int gl_errors;
static gl_context *context;

static void note_gl_error(void *user, const char *message)
{
    (void)user;
    print_error("OpenGL: %s\n", message);
    gl_errors++;
}

int rig_setup(void **state)
{
    const gl_context_desc desc = {.es = getenv("TERRAIN_TEST_ES") != NULL,
                                  .debug.report = note_gl_error};
    terrain_error error;
    (void)state;
    context = gl_context_create(&desc, &error);
    if (context)
        print_message("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    else
        print_error("%s\n", error.message);
    return context ? 0 : -1;
}

int rig_teardown(void **state)
{
    (void)state;
    gl_context_destroy(context);
    return gl_errors;
}

int rig_rounds(int usual)
{
    const char *rounds = getenv("TERRAIN_TEST_ROUNDS");
    return rounds ? (int)strtol(rounds, NULL, 10) : usual;
}

static void apply(terrain_settings *settings, char *words)
{
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        char *value = word + strcspn(word, "=");
        assert_int_equal(*value, '=');
        *value++ = '\0';
        terrain_error error;
        assert_ok(terrain_settings_set(settings, word, value, &error), error);
    }
}

void rig_open(rig *self, const terrain_source *source, const char *settings,
              const terrain_hooks *hooks)
{
    terrain_error error;
    *self = (rig){.camera = {.size = sizeof self->camera, .width = 320, .height = 180}};
    assert_ok(self->settings = terrain_settings_create(NULL, &error), error);
    char words[1024];
    (void)snprintf(words, sizeof words, "look.style=plain %s", settings);
    apply(self->settings, words);

    const terrain_world_desc world = {
        .size = sizeof world, .source = source, .settings = self->settings, .hooks = hooks};
    assert_ok(self->world = terrain_world_create(&world, &error), error);
    rig_use_loader(self, gl_context_loader);
}

void rig_use_loader(rig *self, terrain_gl_loader loader)
{
    terrain_error error;
    const terrain_renderer_desc renderer = {
        .size = sizeof renderer, .world = self->world, .get_proc_address = loader};
    terrain_renderer_destroy(self->renderer);
    assert_ok(self->renderer = terrain_renderer_create(&renderer, &error), error);
    assert_ok(self->view = terrain_view_create(self->renderer, &error), error);
}

void rig_open_land(rig *self, landform land, const char *settings)
{
    terrain_source source = landform_array(&land);
    rig_open(self, &source, settings, NULL);
    landform_free(&source);
}

void rig_close(rig *self)
{
    captured_free(&self->mesh);
    gl_target_destroy(&self->target);
    terrain_renderer_destroy(self->renderer);
    terrain_world_destroy(self->world);
    terrain_settings_destroy(self->settings);
    const int errors = gl_errors;
    gl_errors = 0;
    assert_int_equal(errors, 0);
}

void rig_set(rig *self, const char *format, ...)
{
    char words[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    apply(self->settings, words);
    terrain_error error;
    assert_ok(terrain_world_configure(self->world, self->settings, &error), error);
}

void rig_look(rig *self, const double eye[3], const double target[3], double field_of_view)
{
    terrain_camera_look_at(&self->camera, eye, target, NULL, field_of_view, 0.5, INFINITY);
}

double rig_ground(const rig *self, double x, double z)
{
    float height = 0;
    terrain_height_at(self->world, x, z, TERRAIN_WAIT, &height, NULL);
    return height;
}

static void update(rig *self, uint32_t flags)
{
    terrain_error error;
    assert_ok(terrain_view_update(self->view, &self->camera, 1 / 60.0, flags, &error), error);
}

void rig_settle(rig *self)
{
    update(self, TERRAIN_UPDATE_SETTLE);
}

void rig_step(rig *self)
{
    update(self, 0);
}

terrain_view_stats rig_stats(const rig *self)
{
    terrain_error error;
    TERRAIN_DECLARE(terrain_view_stats, stats);
    assert_ok(terrain_view_get_stats(self->view, &stats, &error), error);
    return stats;
}

const captured *rig_capture(rig *self, bool whole_map)
{
    terrain_error error;
    const terrain_pass pass = {.size = sizeof pass, .no_cull = whole_map};
    assert_ok(captured_take(&self->mesh, self->view, &pass, &error), error);
    return &self->mesh;
}

void rig_clear(rig *self)
{
    const gl_target_desc desc = {.width = self->camera.width, .height = self->camera.height};
    if (self->target.desc.width != desc.width || self->target.desc.height != desc.height) {
        terrain_error error;
        gl_target_destroy(&self->target);
        assert_ok(gl_target_create(&self->target, &desc, &error), error);
    }
    gl_target_bind(&self->target);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){self->camera.reversed_depth ? 0 : 1});
}

static size_t picture_bytes(const rig *self)
{
    return 4 * (size_t)self->camera.width * (size_t)self->camera.height;
}

uint8_t *rig_picture(rig *self, const terrain_pass *pass)
{
    terrain_error error;
    rig_clear(self);
    assert_ok(terrain_view_draw(self->view, pass, &error), error);
    uint8_t *pixels = malloc(picture_bytes(self));
    assert_non_null(pixels);
    assert_ok(gl_target_read(&self->target, pixels, &error), error);
    return pixels;
}

double rig_coverage(const rig *self, const uint8_t *pixels)
{
    double drawn = 0;
    for (size_t i = 3; i < picture_bytes(self); i += 4)
        drawn += pixels[i] / 255.0;
    return 4 * drawn / (double)picture_bytes(self);
}

double rig_mean_difference(const rig *self, const uint8_t *a, const uint8_t *b)
{
    double sum = 0;
    for (size_t i = 0; i < picture_bytes(self); i++)
        sum += abs(a[i] - b[i]);
    return sum / (double)picture_bytes(self);
}

int rig_greatest_difference(const rig *self, const uint8_t *a, const uint8_t *b)
{
    int greatest = 0;
    for (size_t i = 0; i < picture_bytes(self); i++)
        greatest = abs(a[i] - b[i]) > greatest ? abs(a[i] - b[i]) : greatest;
    return greatest;
}
