#include "render/rig/studio.h"

#include <math.h>

static const double STAND_OFF = 2000;

void studio_open(rig *self, double width, double (*profile)(double x), const terrain_image *images,
                 size_t image_count, const terrain_hooks *hooks)
{
    const double spacing = width / (STUDIO_SAMPLES - 1);
    float heights[STUDIO_SAMPLES * STUDIO_SAMPLES] = {0};
    for (int i = 0; profile && i < STUDIO_SAMPLES * STUDIO_SAMPLES; ++i)
        heights[i] = (float)profile(i % STUDIO_SAMPLES * spacing);
    const terrain_image *list[3] = {0};
    for (size_t i = 0; i < image_count; ++i)
        list[i] = &images[i];
    const terrain_source source = {.size = sizeof source,
                                   .width = STUDIO_SAMPLES,
                                   .height = STUDIO_SAMPLES,
                                   .spacing_x = spacing,
                                   .spacing_z = spacing,
                                   .heights = heights,
                                   .images = list,
                                   .image_count = image_count};
    rig_open(self, &source,
             "look.style=natural look.quality=low look.variation=0 look.texture_size=32 "
             "light.haze=0 light.sun_strength=0 light.sky_strength=2 surface.smoothing=linear",
             hooks);
    for (int32_t layer = 1; layer <= TERRAIN_MAX_LAYERS; ++layer) {
        rig_set(self, "layer%d.material=custom layer%d.cover=0", layer, layer);
        studio_paint(self, layer, STUDIO_BLACK, 128);
    }
}

void studio_paint(rig *self, int32_t layer, studio_hue hue, uint8_t displacement)
{
    const uint8_t colour[4] = {hue & STUDIO_RED ? 255 : 0, hue & STUDIO_GREEN ? 255 : 0,
                               hue & STUDIO_BLUE ? 255 : 0};
    const terrain_layer_textures textures = {.size = sizeof textures,
                                             .width = 1,
                                             .height = 1,
                                             .colour = colour,
                                             .displacement = &displacement};
    terrain_error error;
    assert_ok(terrain_look_set_textures(self->renderer, layer, &textures, &error), error);
}

terrain_camera studio_camera(const double target[3], const double offset[3], double width)
{
    terrain_camera camera = {
        .size = sizeof camera, .width = STUDIO_PIXELS, .height = STUDIO_PIXELS};
    double eye[3];
    for (int axis = 0; axis < 3; ++axis)
        eye[axis] = target[axis] + STAND_OFF * offset[axis];
    terrain_camera_look_at(&camera, eye, target, NULL, 60, 1, 2);
    const double projection[16] = {
        [0] = 2 / width, [5] = 2 / width, [10] = -1 / STAND_OFF, [14] = -1, [15] = 1};
    memcpy(camera.projection, projection, sizeof projection);
    return camera;
}

uint8_t *studio_overhead(rig *self, double x, double z, double width)
{
    self->camera = studio_camera((const double[]){x, 0, z}, (const double[]){0, 1, 1e-6}, width);
    rig_settle(self);
    return rig_picture(self, NULL);
}

void studio_hover(rig *self, double x, double z, double width, bool cached)
{
    const double y = rig_ground(self, x, z);
    rig_set(self, "look.quality=%s", cached ? "high" : "low");
    self->camera.width = self->camera.height = STUDIO_PIXELS;
    terrain_camera_look_at(&self->camera, (const double[]){x, y + width, z},
                           (const double[]){x, y, z}, (const double[]){0, 0, -1},
                           atan(0.5) * 360 / M_PI, 0.1, INFINITY);
    rig_settle(self);
}

const uint8_t *studio_pixel(const uint8_t *picture, int column, int row)
{
    return picture + 4 * (row * STUDIO_PIXELS + column);
}

studio_hue studio_hue_at(const uint8_t *picture, int column, int row)
{
    const uint8_t *pixel = studio_pixel(picture, column, row);
    int hue = 0;
    for (int c = 0; c < 3; ++c) {
        if (pixel[3] != 255 || (pixel[c] > 40 && pixel[c] < 135))
            return STUDIO_MIXED;
        hue |= (pixel[c] > 40) << c;
    }
    return (studio_hue)hue;
}

terrain_camera studio_in_host_space(terrain_camera camera, const terrain_placement *placement)
{
    const terrain_placement turn = {.size = sizeof turn, .z_up = placement->z_up};
    for (int row = 0; row < 3; ++row) {
        double axis[3] = {camera.view[row], camera.view[4 + row], camera.view[8 + row]};
        terrain_point_to_host(&turn, axis, axis);
        for (int column = 0; column < 3; ++column) {
            camera.view[4 * column + row] = axis[column];
            camera.view[12 + row] -= axis[column] * placement->origin[column];
        }
    }
    return camera;
}
