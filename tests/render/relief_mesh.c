/* With relief on, the captured mesh is closed, steady, as fine as asked, and what the query says.
 */
#include "render/rig/rig.h"

#include <math.h>
#include <stdlib.h>

#include "support/mesh_distance.h"
#include "support/random.h"
#include "support/seams.h"

static const landform hills = {LANDFORM_HILLS, 171, 150, 12, 12, 8};
static const char relief_on[] = "surface.relief=1 look.climate=arid look.texture_size=128";

static void stand_at(rig *self, double x, double z, double eye[3])
{
    double under[3];
    assert_int_equal(terrain_relief_at(self->world, x, z, TERRAIN_WAIT, under, NULL),
                     TERRAIN_GROUND);
    eye[0] = x;
    eye[1] = fmax(under[1], rig_ground(self, x, z)) + 1.7;
    eye[2] = z;
}

static void look_on(rig *self, const double eye[3])
{
    rig_look(self, eye, (const double[]){eye[0] + 0.8, eye[1] - 0.45, eye[2] + 0.6}, 60);
}

static double focal_length(const rig *self)
{
    return self->camera.projection[5] * self->camera.height / 2;
}

static void no_edge_opens_in_any_spacing_or_back_end(void **state)
{
    (void)state;
    static const char *const modes[] = {"spacing=integer", "spacing=fractional_even",
                                        "spacing=fractional_odd", "backend=vertex"};
    /* Over a tile's border, by the map's rim, and on a map of 1 m whose tiles are still coming. */
    static const double places[][2] = {{1535.2, 1535.7}, {2039, 1786.5}, {127.4, 255.1}};
    landform fine = {LANDFORM_HILLS, 600, 500, 1, 1.5, 3};
    const terrain_source streamed = landform_streamed(&fine);
    rig self;
    size_t faults = 0;
    for (size_t place = 0; place < 3; place++) {
        if (place < 2)
            rig_open_land(&self, hills, relief_on);
        else
            rig_open(&self, &streamed, relief_on, NULL);
        rig_set(&self, "streaming.uploads_per_frame=1 surface.detail_height=%d", place == 1);
        for (size_t mode = 0; mode < 4; mode++) {
            rig_set(&self, "tessellation.%s", modes[mode]);
            double eye[3];
            stand_at(&self, places[place][0], places[place][1], eye);
            look_on(&self, eye);
            assert_true(terrain_view_update(self.view, &self.camera, 0,
                                            place < 2 ? TERRAIN_UPDATE_SETTLE : TERRAIN_UPDATE_CUT,
                                            NULL));
            for (int frame = 0; frame < rig_rounds(3); frame++) {
                eye[0] -= 0.9;
                eye[2] -= 0.4;
                look_on(&self, eye);
                rig_step(&self);
                const size_t open = seams_check(rig_capture(&self, true), self.world).open_edges;
                if (open > 0)
                    print_error("%zu open edges at place %zu with %s, frame %d\n", open, place,
                                modes[mode], frame);
                faults += open;
            }
        }
        rig_close(&self);
    }
    assert_int_equal(faults, 0);
}

/* The worst jump between two frames, in pixels. */
static double walk(rig *self, double x, double z, int frames)
{
    double eye[3], worst = 0;
    stand_at(self, x, z, eye);
    const double above = eye[1] - rig_ground(self, x, z);
    look_on(self, eye);
    rig_settle(self);
    captured before = {0};
    for (int frame = 0; frame <= frames; frame++) {
        const captured *now = rig_capture(self, true);
        if (frame > 0)
            worst = fmax(worst, mesh_gap_pixels(now, &before, eye, focal_length(self), 1000));
        const captured spare = before;
        before = self->mesh;
        self->mesh = spare;
        eye[0] += 0.8 * 1.5 / 60;
        eye[2] += 0.6 * 1.5 / 60;
        eye[1] = rig_ground(self, eye[0], eye[2]) + above;
        look_on(self, eye);
        rig_step(self);
    }
    captured_free(&before);
    print_message("Worst jump %.2f px\n", worst);
    return worst;
}

static void walking_moves_the_surface_by_under_a_pixel(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, hills, relief_on);
    rig_set(&self, "layer2.slope=0,90 layer3.cover=0.3 layer4.cover=0.2");
    self.camera.height = rig_rounds(0) ? 1080 : 180;
    /* A small picture has coarse relief, which must move that much less. */
    const double limit = rig_rounds(0) ? 1 : 0.3;
    assert_true(walk(&self, 700.3, 900.9, rig_rounds(24)) <= limit);
    rig_set(&self, "tessellation.backend=vertex");
    assert_true(walk(&self, 1200.3, 400.9, rig_rounds(12)) <= limit);
    rig_close(&self);
}

static void the_query_is_within_a_centimetre_of_what_is_drawn(void **state)
{
    (void)state;
    static const char *const covers[] = {
        "", "layer2.cover=0 layer3.cover=0 layer4.cover=0 layer1.material=gravel",
        ("layer1.material=rock layer2.slope=0,90 layer2.cover=0.5 layer3.slope=0,90 "
         "layer3.cover=0.5")};
    rig self;
    rig_open_land(&self, hills,
                  "surface.relief=1 look.climate=arid tessellation.far_distance=40 "
                  "tessellation.near_distance=20");
    self.camera.width = self.camera.height = 1080;
    test_random seed = {5};
    for (size_t cover = 0; cover < 3; cover++) {
        rig_set(&self, "%s", covers[cover]);
        double eye[3], worst = 0, highest = 0;
        stand_at(&self, 500.0 + 410.0 * (double)cover, 800.4, eye);
        rig_look(&self, eye, (const double[]){eye[0], 0, eye[2] + 1}, 60);
        rig_settle(&self);
        mesh_index index = mesh_index_make(rig_capture(&self, true));
        for (int i = 0; i < 1000; i++) {
            const double x = eye[0] + random_between(&seed, -1.5, 1.5),
                         z = eye[2] + random_between(&seed, -1.5, 1.5);
            double point[3];
            assert_int_equal(terrain_relief_at(self.world, x, z, TERRAIN_NO_WAIT, point, NULL),
                             TERRAIN_GROUND);
            worst = fmax(worst, mesh_distance(&index, point));
            highest = fmax(highest, fabs(point[1] - rig_ground(&self, x, z)));
        }
        mesh_index_free(&index);
        print_message("Relief of up to %.1f mm, drawn within %.1f mm\n", 1000 * highest,
                      1000 * worst);
        assert_true(highest > 0.015 && worst < 0.01);
    }
    rig_close(&self);
}

/* The longest side along x or z of the triangles within `reach`, in pixels. */
static double longest_segment(const rig *self, const double eye[3], double reach)
{
    double longest = 0;
    for (size_t corner = 0; corner < 3 * self->mesh.count; corner++) {
        double a[3], b[3];
        captured_corner(&self->mesh, corner, a);
        captured_corner(&self->mesh, corner - corner % 3 + (corner + 1) % 3, b);
        const double range = hypot(hypot(a[0] - eye[0], a[2] - eye[2]), a[1] - eye[1]);
        if (range < reach)
            longest = fmax(longest,
                           fmax(fabs(a[0] - b[0]), fabs(a[2] - b[2])) * focal_length(self) / range);
    }
    return longest;
}

static void settings_control_the_segments(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, (landform){LANDFORM_PLAIN, 200, 200, 30, 30, 1}, relief_on);
    double eye[3];
    stand_at(&self, 3000.1, 2900.2, eye);
    look_on(&self, eye);
    for (int pixels = 6; pixels <= 24; pixels *= 2) {
        rig_set(&self, "tessellation.relief_pixels=%d tessellation.relief_coarsening=1", pixels);
        rig_settle(&self);
        free(rig_picture(&self, NULL));
        const terrain_view_stats stats = rig_stats(&self);
        assert_in_range(stats.max_level, 8, 64);
        assert_int_equal(rig_capture(&self, false)->count, stats.triangles);
        const double longest = longest_segment(&self, eye, 15);
        assert_true(longest > 0.7 * pixels && longest < 1.15 * pixels);

        rig_set(&self, "tessellation.relief_coarsening=2");
        rig_settle(&self);
        assert_true(rig_capture(&self, false)->count < stats.triangles);
        assert_true(longest_segment(&self, eye, 3) < 1.15 * pixels);
        const double farther = longest_segment(&self, eye, 180.0 / pixels);
        assert_true(farther < 2.3 * pixels && (pixels > 6 || farther > 1.4 * pixels));
    }

    /* Beyond far_distance, and in the map styles, the plain is flat again. */
    static const char *const flat[] = {"tessellation.far_distance=9",
                                       "tessellation.far_distance=unlimited look.style=hillshade"};
    for (int i = 0; i < 2; i++) {
        rig_set(&self, "tessellation.relief_pixels=6 %s", flat[i]);
        rig_settle(&self);
        const captured *mesh = rig_capture(&self, true);
        double farthest = 0;
        for (size_t corner = 0; corner < 3 * mesh->count; corner++) {
            double point[3];
            captured_corner(mesh, corner, point);
            if (fabs(point[1] - rig_ground(&self, 0, 0)) > 1e-4)
                farthest = fmax(farthest, hypot(point[0] - eye[0], point[2] - eye[2]));
        }
        assert_true(i == 0 ? farthest > 3 && farthest < 9 : farthest == 0);
    }
    rig_close(&self);
}

static void passes_and_back_ends_agree(void **state)
{
    (void)state;
    rig self;
    rig_open_land(&self, hills, relief_on);
    double eye[3];
    stand_at(&self, 1200.3, 400.9, eye);
    look_on(&self, eye);
    rig_settle(&self);
    uint8_t *culled = rig_picture(&self, NULL);
    uint8_t *whole =
        rig_picture(&self, &(terrain_pass){.size = sizeof(terrain_pass), .no_cull = true});
    assert_int_equal(rig_greatest_difference(&self, culled, whole), 0);

    rig_clear(&self);
    assert_true(terrain_view_draw(
        self.view, &(terrain_pass){.size = sizeof(terrain_pass), .depth_only = true}, NULL));
    rig_keep_equal_depth(&self);
    assert_true(terrain_view_draw(
        self.view, &(terrain_pass){.size = sizeof(terrain_pass), .keep_depth_state = true}, NULL));
    free(whole);
    whole = rig_read(&self);
    assert_int_equal(rig_greatest_difference(&self, culled, whole), 0);

    captured own = *rig_capture(&self, true);
    self.mesh = (captured){0};
    terrain_camera light = self.camera;
    terrain_camera_look_at(&light, (const double[]){0, 4000, 0}, eye, NULL, 20, 1, 1e5);
    const terrain_pass shadow = {.size = sizeof shadow, .camera = &light, .no_cull = true};
    assert_true(captured_take(&self.mesh, self.view, &shadow, NULL) &&
                self.mesh.count == own.count);
    assert_true(mesh_gap_pixels(&self.mesh, &own, eye, focal_length(&self), 1000) < 1e-3);

    rig_set(&self, "tessellation.backend=vertex");
    rig_settle(&self);
    assert_true(mesh_gap_pixels(rig_capture(&self, true), &own, eye, focal_length(&self), 100) < 1);
    captured_free(&own);
    free(culled);
    free(whole);
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_edge_opens_in_any_spacing_or_back_end),
        cmocka_unit_test(walking_moves_the_surface_by_under_a_pixel),
        cmocka_unit_test(the_query_is_within_a_centimetre_of_what_is_drawn),
        cmocka_unit_test(settings_control_the_segments),
        cmocka_unit_test(passes_and_back_ends_agree),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
