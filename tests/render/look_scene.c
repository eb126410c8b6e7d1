/* The programs' whole picture: shadows, sky, sea and depth range. */
#include "render/rig/rig.h"

#include <math.h>
#include <stdlib.h>

#include "scene/scene.h"
#include "scene/scene_settings.h"

enum {
    WIDTH = 160,
    HEIGHT = 90,
    PIXELS = WIDTH * HEIGHT
};

typedef struct stage {
    rig rig;
    scene *scene;
    scene_frame frame;
} stage;

static void stage_open(stage *self, const char *settings)
{
    if (gl_is_es())
        skip();
    rig_open_land(&self->rig, (landform){LANDFORM_HILLS, 257, 257, 5, 5, 3},
                  "look.style=natural look.quality=low");
    assert_true(scene_settings_add(self->rig.settings, NULL));
    rig_set(&self->rig, "scene.msaa=1 scene.plants=off %s", settings);
    self->rig.camera.width = WIDTH;
    self->rig.camera.height = HEIGHT;
    rig_clear(&self->rig);
    terrain_error error;
    assert_ok(self->scene =
                  scene_create(self->rig.world, self->rig.settings, gl_context_loader, &error),
              error);
    self->frame = (scene_frame){.eye = {200, 0, 1100},
                                .target = {700, 0, 700},
                                .field_of_view = 60,
                                .width = WIDTH,
                                .height = HEIGHT,
                                .update_flags = TERRAIN_UPDATE_SETTLE,
                                .framebuffer = self->rig.target.framebuffer};
    self->frame.eye[1] = rig_ground(&self->rig, 200, 1100) + 400;
    self->frame.target[1] = rig_ground(&self->rig, 700, 700);
}

static void stage_close(stage *self)
{
    scene_destroy(self->scene);
    rig_close(&self->rig);
}

/* `settings` may be NULL. */
static void draw(stage *self, const char *settings, uint8_t picture[4 * PIXELS])
{
    terrain_error error;
    if (settings) {
        rig_set(&self->rig, "%s", settings);
        assert_ok(scene_configure(self->scene, self->rig.settings, &error), error);
    }
    assert_ok(scene_draw(self->scene, &self->frame, &error), error);
    assert_ok(gl_target_read(&self->rig.target, picture, &error), error);
    rig_look(&self->rig, self->frame.eye, self->frame.target, self->frame.field_of_view);
}

static bool cast_pixel(const stage *self, int pixel, terrain_hit *hit)
{
    const terrain_camera *camera = &self->rig.camera;
    const int row = pixel / WIDTH;
    const double x = (2 * (pixel % WIDTH + 0.5) / WIDTH - 1) / camera->projection[0];
    const double y = (1 - 2 * (row + 0.5) / HEIGHT) / camera->projection[5];
    double ray[3];
    for (int axis = 0; axis < 3; ++axis)
        ray[axis] = x * camera->view[4 * axis] + y * camera->view[4 * axis + 1] -
                    camera->view[4 * axis + 2];
    return terrain_cast_ray(self->rig.world, self->frame.eye, ray, INFINITY, TERRAIN_WAIT, hit) ==
           TERRAIN_GROUND;
}

static bool is_shaded(const stage *self, const double point[3], double elevation)
{
    const double angle = elevation * M_PI / 180;
    const double sun[3] = {-cos(angle), sin(angle), 0},
                 from[3] = {point[0], point[1] + 0.05, point[2]};
    terrain_hit hit;
    return terrain_cast_ray(self->rig.world, from, sun, INFINITY, TERRAIN_WAIT, &hit) ==
           TERRAIN_GROUND;
}

/* Judges the pixels that face the sun, and whose fate a few degrees would not change. */
static void expect_true_shadows(const stage *self, const uint8_t *with, const uint8_t *without)
{
    int judged[2] = {0}, wrong[2] = {0};
    for (int pixel = 0; pixel < PIXELS; ++pixel) {
        terrain_hit hit;
        if (!cast_pixel(self, pixel, &hit) || without[4 * pixel + 1] < 30)
            continue;
        const bool shaded = is_shaded(self, hit.position, 14);
        if (shaded != is_shaded(self, hit.position, 10) ||
            0.21 * hit.normal[1] < 0.98 * hit.normal[0] + 0.05)
            continue;
        const double share = (double)with[4 * pixel + 1] / without[4 * pixel + 1];
        judged[shaded]++;
        wrong[shaded] += shaded ? share > 0.6 : share < 0.9;
    }
    print_message("Wrong: %d of %d lit pixels, %d of %d shaded.\n", wrong[0], judged[0], wrong[1],
                  judged[1]);
    assert_true(judged[0] > 3000 && wrong[0] < judged[0] / 200);
    /* The bias that prevents acne loses the shadows of bumps a few texels high. */
    assert_true(judged[1] > 300 && wrong[1] < judged[1] / 12);
}

static void shadows_show_an_edit_in_the_next_frame(void **state)
{
    (void)state;
    static uint8_t next[4 * PIXELS], settled[4 * PIXELS];
    stage self;
    stage_open(&self, "light.sun_elevation=12 tessellation.morph=off");
    draw(&self, NULL, next);
    float tower[20 * 20];
    for (int i = 0; i < 20 * 20; ++i)
        tower[i] = (float)self.frame.target[1] + 150;
    assert_true(
        terrain_write_samples(self.rig.world, (terrain_rect){100, 140, 20, 20}, tower, NULL, NULL));
    self.frame.update_flags = 0;
    draw(&self, NULL, next);
    self.frame.update_flags = TERRAIN_UPDATE_SETTLE;
    draw(&self, NULL, settled);
    assert_true(rig_mean_difference(&self.rig, next, settled) < 0.1);
    stage_close(&self);
}

static void shadows_fall_where_rays_say(void **state)
{
    (void)state;
    static uint8_t with[4 * PIXELS], without[4 * PIXELS];
    stage self;
    stage_open(&self,
               "light.sun_azimuth=270 light.sun_elevation=12 light.sky_strength=0 light.haze=0 "
               "scene.exposure=2 surface.height_scale=0.7 surface.detail_height=0.2 "
               "tessellation.max_error_pixels=0.25");
    draw(&self, "scene.shadows=off", without);
    draw(&self, "scene.shadows=auto", with);
    expect_true_shadows(&self, with, without);
    draw(&self, "scene.shadows=on", with);
    expect_true_shadows(&self, with, without);

    /* In flight the cascades take turns, and must follow without a cut. */
    self.frame.update_flags = 0;
    self.frame.elapsed = 0.25;
    for (int frame = 0; frame < 10; ++frame) {
        self.frame.eye[0] += 30;
        draw(&self, NULL, with);
    }
    self.frame.elapsed = 0;
    draw(&self, "scene.shadows=off", without);
    expect_true_shadows(&self, with, without);
    stage_close(&self);
}

static void every_way_of_drawing_gives_one_picture(void **state)
{
    (void)state;
    static uint8_t first[4 * PIXELS], other[4 * PIXELS];
    stage self;
    stage_open(&self, "scene.shadows=auto");
    draw(&self, NULL, first);
    draw(&self, "tessellation.backend=vertex", other);
    assert_true(rig_mean_difference(&self.rig, first, other) < 0.5);
    draw(&self, "look.quality=high scene.msaa=4", other);
    assert_in_range(rig_greatest_difference(&self.rig, first, other), 10, 255);
    assert_true(rig_mean_difference(&self.rig, first, other) < 2);

    /* Debug views pass through untouched. */
    draw(&self, "debug.view=normals scene.msaa=1 scene.exposure=3", other);
    rig_settle(&self.rig);
    uint8_t *bare = rig_picture(&self.rig, NULL);
    int ground = 0, changed = 0;
    for (int pixel = 0; pixel < PIXELS; ++pixel) {
        ground += bare[4 * pixel + 3] > 0;
        changed += bare[4 * pixel + 3] > 0 && abs(bare[4 * pixel] - other[4 * pixel]) > 1;
    }
    assert_true(changed < ground / 100);
    free(bare);
    stage_close(&self);
}

/* The skyline, judged by multisampling. With no smoothing a pixel on it would be all ground or all
 * sky, like one of its neighbours, and so off by at least `unsmoothed`. */
static void silhouettes_are_smoothed(void **state)
{
    (void)state;
    static uint8_t smoothed[4 * PIXELS], sampled[4 * PIXELS];
    stage self;
    stage_open(&self, "scene.shadows=off light.haze=0 light.sun_strength=0 look.variation=0 "
                      "surface.height_scale=0.4");
    self.frame.eye[1] = self.frame.target[1] = rig_ground(&self.rig, 200, 1100) + 60;
    draw(&self, NULL, smoothed);
    draw(&self, "scene.msaa=4", sampled);
    int error = 0, unsmoothed = 0;
    for (int blue = 4 * WIDTH + 2; blue < 4 * (PIXELS - WIDTH); blue += 4) {
        const int from_sky = sampled[blue - 4 * WIDTH] - sampled[blue];
        const int from_ground = sampled[blue] - sampled[blue + 4 * WIDTH];
        if (from_sky > 8 && from_ground > 8 && from_sky + from_ground > 60) {
            unsmoothed += from_sky < from_ground ? from_sky : from_ground;
            error += abs(smoothed[blue] - sampled[blue]);
        }
    }
    print_message("The skyline is off by %d, and unsmoothed by at least %d.\n", error, unsmoothed);
    assert_true(unsmoothed > 1000 && error < unsmoothed * 3 / 4);
    stage_close(&self);
}

static void the_sea_covers_what_lies_below_it(void **state)
{
    (void)state;
    static uint8_t dry[4 * PIXELS], wet[4 * PIXELS];
    stage self;
    stage_open(&self, "scene.shadows=off tessellation.max_error_pixels=0.25");
    draw(&self, NULL, dry);
    const double level = self.frame.target[1];
    rig_set(&self.rig, "scene.sea_level=%f", level);
    draw(&self, "", wet);
    int judged[2] = {0}, wrong = 0;
    for (int pixel = 0; pixel < PIXELS; ++pixel) {
        terrain_hit hit;
        if (!cast_pixel(&self, pixel, &hit) || fabs(hit.position[1] - level) < 3)
            continue;
        const bool under = hit.position[1] < level;
        judged[under]++;
        wrong += under != (abs(dry[4 * pixel] - wet[4 * pixel]) +
                               abs(dry[4 * pixel + 2] - wet[4 * pixel + 2]) >
                           2);
    }
    assert_true(judged[0] > 300 && judged[1] > 300 && wrong < (judged[0] + judged[1]) / 100);
    stage_close(&self);
}

/* The sky is blue, and the ground's normals are mostly green. */
static void ground_shows_from_any_distance(void **state)
{
    (void)state;
    static uint8_t picture[4 * PIXELS];
    stage self;
    stage_open(&self, "debug.view=normals");
    const double ground = rig_ground(&self.rig, 640, 640), heights[] = {0.3, 1.7, 1e4, 1e7};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; ++i) {
        memcpy(self.frame.eye, (const double[]){640, ground + heights[i], 640},
               sizeof self.frame.eye);
        memcpy(self.frame.target, (const double[]){640, ground, 640}, sizeof self.frame.target);
        self.frame.field_of_view = fmin(60, 2e4 / heights[i]);
        draw(&self, NULL, picture);
        const uint8_t *middle = &picture[4 * (HEIGHT / 2 * WIDTH + WIDTH / 2)];
        assert_true(middle[1] > 200 && middle[1] > middle[2]);
    }
    self.frame.width = 0;
    draw(&self, NULL, picture);
    self.frame.width = WIDTH;
    self.frame.eye[0] = NAN;
    assert_false(scene_draw(self.scene, &self.frame, NULL));
    stage_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_fall_where_rays_say),
        cmocka_unit_test(shadows_show_an_edit_in_the_next_frame),
        cmocka_unit_test(every_way_of_drawing_gives_one_picture),
        cmocka_unit_test(silhouettes_are_smoothed),
        cmocka_unit_test(the_sea_covers_what_lies_below_it),
        cmocka_unit_test(ground_shows_from_any_distance),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
