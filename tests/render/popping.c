/* Changes of detail are too slow to see, and a camera at rest causes none. */
#include "render/rig/rig.h"

#include <math.h>
#include <stdlib.h>

#include "support/flight.h"
#include "support/motion.h"

static const landform hills = {LANDFORM_HILLS, 700, 600, 12, 12, 8};

static void next_frame(void *self)
{
    rig_next_frame(self);
}

static flight_report fly(rig *self, double speed, double height, int32_t frames)
{
    const flight_plan plan = {2100, 1900, 0.6, speed,      height, frames,
                              480,  270,  10,  next_frame, self};
    flight_report report;
    terrain_error error;
    assert_ok(flight_measure(&plan, self->world, self->view, &report, &error), error);
    print_message("%5.1f m/s: worst jump %.2f px, error %.2f px\n", speed, report.worst_jump,
                  report.worst_error);
    assert_true(report.frames_changed > frames / 10);
    return report;
}

static void flights_move_the_surface_by_under_a_pixel(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, hills, "tessellation.cull_hidden=off");
    for (int trip = 0; trip < 4; trip++) {
        rig_set(&self, "tessellation.backend=%s", trip < 2 ? "auto" : "vertex");
        const flight_report report = trip % 2 ? fly(&self, 300, 60, 45) : fly(&self, 1.5, 1.7, 45);
        assert_true(report.worst_jump <= 1);
        assert_true(report.worst_error <= 3);
    }
    rig_set(&self, "tessellation.morph=off");
    assert_true(fly(&self, 300, 60, 15).worst_jump > 1.2);
    rig_close(&self);
}

static void look_round(rig *self, double angle)
{
    const double eye[3] = {3000.3, rig_ground(self, 3000.3, 2900.7) + 25, 2900.7};
    rig_look(self, eye, (const double[]){eye[0] + cos(angle), eye[1] - 0.2, eye[2] + sin(angle)},
             60);
}

static void a_camera_that_rests_or_turns_changes_nothing(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, hills, "surface.detail_height=1");
    look_round(&self, 0);
    rig_settle(&self);
    uint8_t *first = rig_picture(&self, NULL);
    captured before = *rig_capture(&self, true);
    self.mesh = (captured){0};
    for (int frame = 0; frame <= 40; frame++) {
        look_round(&self, frame < 40 ? frame * 0.17 : 0);
        rig_step(&self);
        assert_true(rig_stats(&self).settled);
        if (frame % 10 == 0)
            assert_true(captured_equal(&before, rig_capture(&self, true)));
    }
    uint8_t *last = rig_picture(&self, NULL);
    assert_int_equal(rig_greatest_difference(&self, first, last), 0);
    free(first);
    free(last);
    captured_free(&before);
    rig_close(&self);
}

/* Asks for more than is loaded, with the camera still, so that every change is the terrain's. */
static void arriving_tiles_ease_in_both_shape_and_light(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, hills, "streaming.texel_pixels=12 tessellation.max_error_pixels=12");
    rig_look(&self, (const double[]){4200, 5000, 3600}, (const double[]){4200, 0, 3500}, 40);
    rig_settle(&self);
    uint8_t *first = rig_picture(&self, NULL);
    uint8_t *previous = rig_picture(&self, NULL);
    captured before = {0};
    assert_true(captured_take(&before, self.view, NULL, NULL));

    rig_set(&self, "tessellation.max_error_pixels=1 streaming.texel_pixels=2");
    uint32_t uploads = 0;
    int greatest_step = 0;
    do {
        rig_step(&self);
        uploads += rig_stats(&self).tiles_uploaded;
        assert_true(motion_pixels(&before, rig_capture(&self, false), &self.camera) <= 1);
        assert_true(captured_take(&before, self.view, NULL, NULL));
        uint8_t *picture = rig_picture(&self, NULL);
        const int step = rig_greatest_difference(&self, previous, picture);
        greatest_step = step > greatest_step ? step : greatest_step;
        free(previous);
        previous = picture;
    } while (!rig_stats(&self).settled);

    const int whole_change = rig_greatest_difference(&self, first, previous);
    print_message("%u uploads; light changed by %d levels, %d at most in a frame\n", uploads,
                  whole_change, greatest_step);
    assert_true(uploads > 10 && whole_change > 30);
    assert_true(greatest_step <= whole_change / 5);
    free(first);
    free(previous);
    captured_free(&before);
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flights_move_the_surface_by_under_a_pixel),
        cmocka_unit_test(a_camera_that_rests_or_turns_changes_nothing),
        cmocka_unit_test(arriving_tiles_ease_in_both_shape_and_light),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
