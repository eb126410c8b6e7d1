/* While detail is catching up with a scope or a jump, the mesh is closed, and soon right. */
#include "render/rig/rig.h"

#include <math.h>

#include "support/mesh_error.h"
#include "support/motion.h"
#include "support/process.h"
#include "support/seams.h"

static const landform hills = {LANDFORM_HILLS, 700, 600, 12, 12, 8};

static void aim(rig *self, double x, double heading, double field_of_view)
{
    const double eye[3] = {x, rig_ground(self, x, 1000) + 600, 1000};
    rig_look(self, eye, (const double[]){x + cos(heading), eye[1] - 0.14, 1000 + sin(heading)},
             field_of_view);
}

/* Its tiles come before the next frame, however busy the machine is. */
static void step(rig *self)
{
    rig_step(self);
    TERRAIN_DECLARE(terrain_world_info, info);
    while (terrain_world_get_info(self->world, &info, NULL) && info.tiles_pending > 0)
        process_sleep(2e-4);
}

static mesh_error_result error_of(rig *self, const surface_grid *grid)
{
    mesh_error *meter = mesh_error_create(grid, &self->camera);
    assert_non_null(meter);
    assert_true(terrain_view_capture(self->view, NULL, mesh_error_add, meter, NULL));
    const mesh_error_result found = mesh_error_take(meter);
    mesh_error_destroy(meter);
    assert_true(found.points > 1000 && found.uncovered == 0);
    return found;
}

static void assert_closed(rig *self)
{
    const seam_report seams = seams_check(rig_capture(self, true), self->world);
    assert_int_equal(seams.open_edges, 0);
    assert_int_equal(seams.flipped, 0);
}

/* Of the surface, in the frame that this makes. */
static double jump_in_step(rig *self, double heading)
{
    captured before = *rig_capture(self, true);
    self->mesh = (captured){0};
    aim(self, 900, heading, 5);
    step(self);
    const double pixels = motion_pixels(&before, rig_capture(self, true), &self->camera);
    captured_free(&before);
    return pixels;
}

static void a_scope_is_sharp_in_a_second_and_stays_so_as_it_pans(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, hills, "tessellation.cull_hidden=off");
    self.camera.width = 640;
    self.camera.height = 360;
    surface_grid grid;
    assert_true(surface_grid_read(&grid, self.world, 2, NULL, 0, NULL));
    aim(&self, 900, 0.5, 60);
    rig_settle(&self);
    aim(&self, 900, 0.5, 5);
    step(&self);
    assert_true(error_of(&self, &grid).percentile > 8);
    for (int frame = 2; frame <= 60; frame++) {
        if (frame % 16 == 4) {
            assert_true(jump_in_step(&self, 0.5) < 4);
            assert_closed(&self);
        } else {
            step(&self);
        }
    }
    for (int frame = 0; frame < 90; frame++) {
        const double heading = 0.5 + 0.174533 * frame / 60;
        if (frame % 10 != 1) {
            aim(&self, 900, heading, 5);
            step(&self);
            continue;
        }
        assert_true(jump_in_step(&self, heading) <= 1);
        assert_true(error_of(&self, &grid).maximum <= 4);
        assert_closed(&self);
    }
    assert_int_equal(rig_stats(&self).binding_budgets, 0);
    surface_grid_free(&grid);
    rig_close(&self);
}

static void a_jump_that_takes_many_updates_never_opens_a_seam(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, hills, "");
    self.camera.width = 1920;
    self.camera.height = 1080;
    for (uint32_t flags = 0; flags <= TERRAIN_UPDATE_CUT; flags++) {
        aim(&self, 900, 0.5, 60);
        rig_settle(&self);
        aim(&self, 7500, 2.4, 60);
        rig_next_frame(&self);
        assert_true(terrain_view_update(self.view, &self.camera, 1 / 60.0, flags, NULL));
        for (int frame = 0; frame < 3; frame++) {
            assert_false(rig_stats(&self).settled);
            assert_closed(&self);
            step(&self);
        }
    }
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scope_is_sharp_in_a_second_and_stays_so_as_it_pans),
        cmocka_unit_test(a_jump_that_takes_many_updates_never_opens_a_seam),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
