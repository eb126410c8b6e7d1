/* Relief has the height that its picture and settings state, and stays where it is. */
#include "render/rig/studio.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 128
};

/* One repeat of the picture is one wave along x. */
static const double wavelength = 4, crest_to_trough = 0.5;

static double wave_at(double x)
{
    return crest_to_trough / 2 * sin(2 * M_PI * x / wavelength);
}

static void open_waves(rig *self, double (*profile)(double x), const terrain_image *image)
{
    static uint8_t heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = (uint8_t)lround(127.5 + 127.5 * sin(2 * M_PI * (i % SIDE + 0.5) / SIDE));
    studio_open(self, 64, profile, image, image != NULL, NULL);
    const terrain_layer_textures textures = {
        .size = sizeof textures, .width = SIDE, .height = SIDE, .displacement = heights};
    assert_true(terrain_look_set_textures(self->renderer, 1, &textures, NULL));
    rig_set(self,
            "look.style=plain look.texture_size=%d surface.relief=1 layer1.tiling=regular "
            "layer1.size=%g layer1.relief=%g tessellation.relief_pixels=4",
            SIDE, wavelength, crest_to_trough);
}

/* How far the vertices within a metre of (x, z) are from waves of that scale on level ground. */
static double gap_to_waves(rig *self, double x, double z, double level, double scale)
{
    const captured *mesh = rig_capture(self, true);
    double worst = 0;
    int count = 0;
    for (size_t corner = 0; corner < 3 * mesh->count; corner++) {
        double point[3];
        captured_corner(mesh, corner, point);
        if (scale != 0 && hypot(point[0] - x, point[2] - z) > 1)
            continue;
        worst = fmax(worst, fabs(point[1] - level - scale * wave_at(point[0])));
        count++;
    }
    assert_true(count > (scale != 0 ? 1000 : 0));
    return worst;
}

static void a_sine_picture_gives_sine_waves_centred_on_the_ground(void **state)
{
    (void)state;
    rig self;
    open_waves(&self, NULL, NULL);
    for (int step = 0; step < 200; step++) {
        const double x = 30 + 0.0237 * step;
        const double slope = (wave_at(x + 1e-4) - wave_at(x - 1e-4)) / 2e-4;
        double point[3];
        float normal[3];
        assert_int_equal(terrain_relief_at(self.world, x, 32, TERRAIN_WAIT, point, normal),
                         TERRAIN_GROUND);
        assert_true(point[0] == x && point[2] == 32 && fabs(point[1] - wave_at(x)) < 0.003);
        assert_true(fabs(normal[0] + slope / hypot(slope, 1)) < 0.05 && fabsf(normal[2]) < 1e-3f);
        assert_true(rig_ground(&self, x, 32) == 0);
    }
    for (int vertex = 0; vertex < 2; vertex++) {
        rig_set(&self, "tessellation.backend=%s surface.relief=%d", vertex ? "vertex" : "auto",
                1 + vertex);
        studio_hover(&self, 31, 32, 2, false);
        assert_true(gap_to_waves(&self, 31, 32, 0, 1 + vertex) < 0.01);
    }
    rig_close(&self);
}

static double incline(double x)
{
    return 0.5 * x;
}

static void on_a_slope_relief_moves_along_the_normal(void **state)
{
    (void)state;
    rig self;
    open_waves(&self, incline, NULL);
    for (int step = 0; step < 50; step++) {
        const double x = 30 + 0.1 * step, along = wave_at(x) / hypot(0.5, 1);
        const double slope = (wave_at(x + 1e-4) - wave_at(x - 1e-4)) / 2e-4 / hypot(0.5, 1);
        const double tangent[2] = {1 - 0.5 * slope, 0.5 + slope};
        double point[3];
        float normal[3];
        terrain_relief_at(self.world, x, 32, TERRAIN_WAIT, point, normal);
        assert_true(hypot(point[0] - (x - 0.5 * along), point[1] - (incline(x) + along)) < 0.003);
        assert_true(fabs(normal[0] * tangent[0] + normal[1] * tangent[1]) < 0.06);
    }
    rig_close(&self);
}

static double cliff(double x)
{
    return 3 * x;
}

static void rock_keeps_its_ledges_until_its_relief_is_stated(void **state)
{
    (void)state;
    rig self;
    open_waves(&self, cliff, NULL);
    for (int stated = 0; stated < 2; stated++) {
        rig_set(&self, "layer1.material=rock layer1.tiling=varied layer1.relief=%s",
                stated ? "0.5" : "auto");
        double farthest = 0, point[3];
        for (int step = 0; step < 200; step++) {
            const double x = 10 + 0.2 * step;
            terrain_relief_at(self.world, x, 32, TERRAIN_WAIT, point, NULL);
            farthest = fmax(farthest, hypot(point[0] - x, point[1] - cliff(x)));
        }
        assert_true(stated ? farthest < 0.255 : farthest > 0.4);
    }
    rig_close(&self);
}

static void map_styles_and_imagery_show_only_what_was_surveyed(void **state)
{
    (void)state;
    uint8_t white[8 * 8 * 4];
    memset(white, 255, sizeof white);
    const terrain_image image = {.size = sizeof image, .width = 8, .height = 8, .rgba = white};
    static const char *const flat[] = {"look.imagery=1", "look.imagery=0 look.style=hillshade",
                                       "look.style=height_tint"};
    rig self;
    open_waves(&self, NULL, &image);
    for (int i = 0; i < 3; i++) {
        rig_set(&self, "%s", flat[i]);
        studio_hover(&self, 33, 32, 2, false);
        double point[3];
        terrain_relief_at(self.world, 33, 32, TERRAIN_WAIT, point, NULL);
        assert_true(fabs(point[1]) < 1e-4 && gap_to_waves(&self, 33, 32, 0, 0) < 1e-4);
    }
    rig_set(&self, "look.style=plain");
    rig_settle(&self);
    assert_true(gap_to_waves(&self, 33, 32, 0, 1) < 0.01);
    rig_close(&self);
}

static void relief_stays_put_under_a_walker_and_follows_an_edit_at_once(void **state)
{
    (void)state;
    rig self;
    open_waves(&self, NULL, NULL);
    studio_hover(&self, 30, 32, 2, false);
    for (int frame = 0; frame < 60; frame++) {
        const double x = 30 + 0.05 * frame;
        rig_look(&self, (const double[]){x, 1.5, 32}, (const double[]){x + 1, 0, 32}, 53);
        rig_step(&self);
        assert_true(frame % 10 != 9 || gap_to_waves(&self, x, 32, 0, 1) < 0.01);
    }
    float lowered[20 * 20];
    for (int i = 0; i < 20 * 20; i++)
        lowered[i] = -0.25f;
    assert_true(
        terrain_write_samples(self.world, (terrain_rect){22, 22, 20, 20}, lowered, NULL, NULL));
    rig_step(&self);
    assert_true(gap_to_waves(&self, 33, 32, -0.25, 1) < 0.01);
    rig_close(&self);
}

static void a_missing_picture_is_reported_whatever_the_shading(void **state)
{
    (void)state;
    rig self;
    open_waves(&self, NULL, NULL);
    assert_true(terrain_look_set_textures(self.renderer, 2, NULL, NULL));
    rig_set(&self, "layer2.displacement=missing.png");
    studio_hover(&self, 30, 32, 2, false);
    rig_clear(&self);
    terrain_error error;
    assert_false(terrain_view_draw(self.view, NULL, &error));
    assert_non_null(strstr(error.message, "layer2.displacement"));
    assert_true(terrain_view_draw(self.view, NULL, &error));
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sine_picture_gives_sine_waves_centred_on_the_ground),
        cmocka_unit_test(on_a_slope_relief_moves_along_the_normal),
        cmocka_unit_test(rock_keeps_its_ledges_until_its_relief_is_stated),
        cmocka_unit_test(map_styles_and_imagery_show_only_what_was_surveyed),
        cmocka_unit_test(relief_stays_put_under_a_walker_and_follows_an_edit_at_once),
        cmocka_unit_test(a_missing_picture_is_reported_whatever_the_shading),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
