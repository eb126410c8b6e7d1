#include "vulkan/showcase.h"

#include <math.h>

#include "gl/png.h"
#include "mesh/models.h"
#include "support/box_plant.h"

enum {
    PIXELS = SHOWCASE_WIDTH * SHOWCASE_HEIGHT,
    BOX_KIND = 6
};

void showcase_open(showcase *self, const rig_api *api, const char *settings,
                   const terrain_hooks *hooks)
{
    landform land = {LANDFORM_HILLS, 150, 140, 20, 20, 8};
    terrain_source source = landform_array(&land);
    *self = (showcase){.middle = {1203, 0, 905}};
    rig_open_with(&self->rig, api, &source,
                  "look.texture_size=32 look.climate=temperate streaming.gpu_mb=8 look.cache_mb=16 "
                  "tessellation.relief_pixels=4 plant2.form=off plant3.form=off plant4.form=off "
                  "plant5.form=off plant6.density=0.002 plant6.spacing=6 plant6.size=1 "
                  "plants.memory_mb=4 plants.detail=2 light.sun_elevation=15 light.sun_azimuth=130",
                  hooks);
    landform_free(&source);
    rig_set(&self->rig, "%s", settings);
    self->rig.camera.width = SHOWCASE_WIDTH;
    self->rig.camera.height = SHOWCASE_HEIGHT;
    self->middle[1] = rig_ground(&self->rig, self->middle[0], self->middle[2]);
    showcase_look(self, 0);
    terrain_error error;
    assert_ok(showcase_furnish(self, &error) && showcase_plant_boxes(self, &error), error);
}

bool showcase_furnish(showcase *self, terrain_error *error)
{
    model sphere;
    model_sphere(&sphere);
    model_displace(&sphere, 0.3f, 0.2f);
    model_skin(&sphere);
    self->boulder = terrain_mesh_create(self->rig.renderer, &sphere.desc, error);
    self->plants = self->boulder ? terrain_plants_create(self->rig.renderer, error) : NULL;
    return self->plants != NULL;
}

bool showcase_plant_boxes(showcase *self, terrain_error *error)
{
    box_plant box;
    box_plant_init(&box, 1);
    /* Only a plant that is tall on screen is drawn as a model. */
    for (int i = 0; i < 8; i++)
        box.vertices[i].position[1] *= 20;
    return terrain_plants_set_model(self->plants, BOX_KIND, &box.model, error);
}

void showcase_look(showcase *self, double angle)
{
    double eye[3] = {self->middle[0] - 7 * cos(angle), 0, self->middle[2] - 7 * sin(angle)};
    eye[1] = rig_ground(&self->rig, eye[0], eye[2]) + 2;
    rig_look(&self->rig, eye, self->middle, 60);
}

bool showcase_update(showcase *self, uint32_t flags, terrain_error *error)
{
    const terrain_plants_frame frame = {.size = sizeof frame, .seconds = 3, .flags = flags};
    return terrain_view_update(self->rig.view, &self->rig.camera, 1 / 60.0, flags, error) &&
           terrain_plants_update(self->plants, self->rig.view, &frame, error);
}

bool showcase_draw(showcase *self, const terrain_pass *pass, terrain_error *error)
{
    const double *at = self->middle;
    const double transform[16] = {1, [5] = 1, [10] = 1, [12] = at[0], at[1] + 1, at[2], 1};
    float pose[32];
    model_pose(pose, 0.3f);
    const terrain_mesh_group group = {sizeof group, self->boulder, 1, transform, pose, 0};
    terrain_view *view = self->rig.view;
    return terrain_plants_draw(self->plants, view, pass, error) &&
           terrain_view_draw(view, pass, error) &&
           (!self->boulder ||
            terrain_mesh_draw(view, pass, &(const terrain_mesh_group *){&group}, 1, error));
}

void showcase_settle(showcase *self)
{
    terrain_error error;
    rig_next_frame(&self->rig);
    assert_ok(showcase_update(self, TERRAIN_UPDATE_SETTLE, &error), error);
}

uint8_t *showcase_picture(showcase *self, const terrain_pass *pass)
{
    terrain_error error;
    showcase_settle(self);
    rig_clear(&self->rig);
    assert_ok(showcase_draw(self, pass, &error), error);
    return rig_read(&self->rig);
}

void showcase_turn_over(uint8_t *picture)
{
    uint8_t(*rows)[4 * SHOWCASE_WIDTH] = (void *)picture, spare[sizeof *rows];
    for (int row = 0; row < SHOWCASE_HEIGHT / 2; row++) {
        memcpy(spare, rows[row], sizeof spare);
        memcpy(rows[row], rows[SHOWCASE_HEIGHT - 1 - row], sizeof spare);
        memcpy(rows[SHOWCASE_HEIGHT - 1 - row], spare, sizeof spare);
    }
}

double showcase_difference(const uint8_t *a, const uint8_t *b)
{
    int differing = 0;
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        bool differs = false;
        for (int i = 4 * pixel; i < 4 * pixel + 4; i++)
            differs |= abs(a[i] - b[i]) > 4;
        differing += differs;
    }
    return (double)differing / PIXELS;
}

void assert_like_picture(const char *what, const uint8_t *expected, uint8_t *actual,
                         double most_difference)
{
    const double difference = showcase_difference(expected, actual);
    print_message("%.2f%% of the pixels differ: %s\n", 100 * difference, what);
    if (difference > most_difference) {
        gl_write_png("vulkan-expected.png", SHOWCASE_WIDTH, SHOWCASE_HEIGHT, expected, NULL);
        gl_write_png("vulkan-actual.png", SHOWCASE_WIDTH, SHOWCASE_HEIGHT, actual, NULL);
        fail_msg("See vulkan-expected.png and vulkan-actual.png.");
    }
    free(actual);
}

void assert_same_picture(const char *what, const uint8_t *expected, uint8_t *actual)
{
    assert_like_picture(what, expected, actual, 0.003);
}
