#include "render/rig/rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "render/rig/rig_api.h"

static int complaints;

void rig_note_complaint(void *user, const char *message)
{
    (void)user;
    print_error("The driver says: %s\n", message);
    complaints++;
}

int rig_take_complaints(void)
{
    const int count = complaints;
    complaints = 0;
    return count;
}

static const rig_api *usual_api(void)
{
#ifdef RIG_HAS_VULKAN
    if (getenv("TERRAIN_TEST_VULKAN"))
        return &rig_vulkan;
#endif
    return &rig_opengl;
}

int rig_start(const rig_api *api)
{
    terrain_error error;
    if (api->start(&error))
        return 0;
    print_error("%s\n", error.message);
    return -1;
}

int rig_stop(const rig_api *api)
{
    api->stop();
    /* Vulkan names its leaks now, and cmocka's status takes no notice of a group's tear-down. */
    if (complaints > 0)
        exit(EXIT_FAILURE);
    return 0;
}

int rig_setup(void **state)
{
    (void)state;
    return rig_start(usual_api());
}

int rig_teardown(void **state)
{
    (void)state;
    return rig_stop(usual_api());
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

void rig_open_with(rig *self, const rig_api *api, const terrain_source *source,
                   const char *settings, const terrain_hooks *hooks)
{
    terrain_error error;
    *self = (rig){.api = api, .camera = {.size = sizeof self->camera, .width = 320, .height = 180}};
    assert_ok(self->settings = terrain_settings_create(NULL, &error), error);
    char words[1024];
    (void)snprintf(words, sizeof words, "look.style=plain %s", settings);
    apply(self->settings, words);

    const terrain_world_desc world = {
        .size = sizeof world, .source = source, .settings = self->settings, .hooks = hooks};
    assert_ok(self->world = terrain_world_create(&world, &error), error);
    api->open(self);
}

void rig_open(rig *self, const terrain_source *source, const char *settings,
              const terrain_hooks *hooks)
{
    rig_open_with(self, usual_api(), source, settings, hooks);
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
    self->api->close(self);
    terrain_world_destroy(self->world);
    terrain_settings_destroy(self->settings);
    assert_int_equal(rig_take_complaints(), 0);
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

void rig_next_frame(rig *self)
{
    self->api->next_frame(self);
}

static void update(rig *self, uint32_t flags)
{
    terrain_error error;
    rig_next_frame(self);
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
    self->api->clear(self);
}

void rig_keep_equal_depth(rig *self)
{
    self->api->keep_equal_depth(self);
}

static size_t picture_bytes(const rig *self)
{
    return 4 * (size_t)self->camera.width * (size_t)self->camera.height;
}

uint8_t *rig_read(rig *self)
{
    terrain_error error;
    uint8_t *pixels = malloc(picture_bytes(self));
    assert_non_null(pixels);
    assert_ok(self->api->read(self, pixels, &error), error);
    return pixels;
}

uint8_t *rig_picture(rig *self, const terrain_pass *pass)
{
    terrain_error error;
    rig_clear(self);
    assert_ok(terrain_view_draw(self->view, pass, &error), error);
    return rig_read(self);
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
