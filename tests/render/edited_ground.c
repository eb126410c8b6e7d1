/* Brushwork and shapes as they are drawn: closed, within the error limit, and shown at once. */
#include <math.h>
#include <stdlib.h>

#include "render/rig/studio.h"
#include "support/mesh_distance.h"
#include "support/mesh_error.h"
#include "support/random.h"
#include "support/seams.h"

enum {
    SIDE = 150
};

static const double MIDDLE = 600;

static void dab(rig *self, terrain_brush brush, double x, double z)
{
    terrain_error error;
    brush.size = sizeof brush;
    assert_ok(terrain_dab(self->world, &brush, x, z, &error), error);
}

/* From the middle's west to the map's far rim, in a cutting. With an id, it moves that road. */
static uint32_t lay_road(rig *self, uint32_t id, double swerve)
{
    terrain_error error;
    const terrain_shape_point points[] = {
        {MIDDLE - 200, NAN, MIDDLE - 40},
        {MIDDLE, rig_ground(self, MIDDLE + 30, MIDDLE) - 3, MIDDLE + swerve},
        {MIDDLE + 150, NAN, MIDDLE + 70},
        {1300, NAN, 1300}};
    const terrain_shape road = {sizeof road, .points = points, .point_count = 4, .shoulder = 5,
                                .width = 7,  .banking = 0.08,  .layer = 2,       .quiet_relief = 1};
    assert_ok(id ? terrain_change_shape(self->world, id, &road, &error)
                 : (id = terrain_add_shape(self->world, &road, &error)),
              error);
    return id;
}

static void open_land(rig *self, const char *settings)
{
    rig_open_land(self, (landform){LANDFORM_HILLS, SIDE, SIDE, 8, 8, 3}, settings);
}

static void look_from(rig *self, double back, double up)
{
    const double ground = rig_ground(self, MIDDLE, MIDDLE);
    rig_look(self,
             (double[]){MIDDLE - back,
                        fmax(ground, rig_ground(self, MIDDLE - back, MIDDLE + 3)) + up, MIDDLE + 3},
             (double[]){MIDDLE, ground, MIDDLE}, 60);
}

static void assert_closed(rig *self)
{
    const seam_report report = seams_check(rig_capture(self, true), self->world);
    assert_int_equal(report.open_edges, 0);
    assert_true(fabs(report.cover - 1) < 2e-3); /* Relief may overhang. */
}

static void the_mesh_stays_closed_through_edits(void **state)
{
    (void)state;
    static const char *const settings[] = {
        "", "tessellation.backend=vertex surface.detail_height=1 surface.height_scale=1.5",
        "tessellation.spacing=fractional_odd surface.smoothing=linear", "surface.relief=1"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        rig self;
        open_land(&self, settings[i]);
        rig_set(&self, "tessellation.max_error_pixels=2 tessellation.relief_pixels=30");
        look_from(&self, 12, 2);
        rig_settle(&self);
        test_random random = {i};
        uint32_t road = 0;
        for (int frame = 0; frame < 12; frame++) {
            if (frame % 4 == 1)
                road = lay_road(&self, road, frame);
            else if (frame % 4 == 3)
                assert_true(terrain_undo(self.world, NULL));
            else
                dab(&self,
                    (terrain_brush){.radius = random_between(&random, 0.3, 9),
                                    .falloff = frame % 3 / 2.0,
                                    .strength = -1.5},
                    MIDDLE + random_between(&random, -15, 15),
                    MIDDLE + random_between(&random, -9, 9));
            look_from(&self, 12 + frame, 2);
            rig_step(&self);
            if (frame % 2 == (int)i % 2)
                assert_closed(&self);
        }
        rig_close(&self);
    }
}

static mesh_error_result measure_error(rig *self)
{
    terrain_error error;
    surface_grid grid;
    assert_ok(surface_grid_read(&grid, self->world, 51, (double[]){MIDDLE, 0, MIDDLE}, 45, &error),
              error);
    mesh_error *meter = mesh_error_create(&grid, &self->camera);
    assert_ok(terrain_view_capture(self->view, NULL, mesh_error_add, meter, &error), error);
    const mesh_error_result result = mesh_error_take(meter);
    mesh_error_destroy(meter);
    surface_grid_free(&grid);
    return result;
}

static void the_error_limit_holds_from_near_and_far(void **state)
{
    (void)state;
    rig self;
    open_land(&self, "tessellation.max_error_pixels=1 tessellation.edge_pixels=200 "
                     "tessellation.cull_hidden=off");
    lay_road(&self, 0, 0);
    dab(&self, (terrain_brush){.radius = 6, .falloff = 0.6, .strength = -2.5}, MIDDLE + 9,
        MIDDLE - 14);
    dab(&self, (terrain_brush){.radius = 0.4, .strength = 4}, MIDDLE + 5.3, MIDDLE + 17.1);
    for (int back = 5; back < 500; back *= 4) {
        look_from(&self, back, back / 2.0);
        rig_settle(&self);
        const mesh_error_result result = measure_error(&self);
        print_message("From %d m: %.2f px, at worst %.2f, in %d triangles.\n", back,
                      result.percentile, result.maximum, (int)result.triangles);
        assert_true(result.points > 1000 && result.uncovered == 0);
        assert_true(result.percentile < 1.5 && result.maximum < 2);
        assert_true(result.triangles < 40000);
    }
    rig_close(&self);
}

static const uint8_t *middle_of(const rig *self, const uint8_t *pixels)
{
    const int32_t width = self->camera.width, height = self->camera.height;
    return &pixels[4 * (height / 2 * width + width / 2)];
}

/* With the material caches, or without. */
static void check_next_frames(const char *quality)
{
    rig self;
    open_land(&self,
              "look.style=natural surface.relief=1 tessellation.morph=off look.texture_size=64");
    rig_set(&self, "look.quality=%s", quality);
    look_from(&self, 9, 14);
    rig_settle(&self);
    uint8_t *untouched = rig_picture(&self, NULL), *before = rig_picture(&self, NULL);
    const terrain_brush brushes[] = {
        {.kind = TERRAIN_BRUSH_PAINT, .radius = 9, .falloff = 0.3, .strength = 1, .layer = 2},
        {.kind = TERRAIN_BRUSH_RAISE, .radius = 7, .falloff = 0.8, .strength = -3},
        {.kind = TERRAIN_BRUSH_TINT,
         .radius = 6,
         .falloff = 0.5,
         .strength = 1,
         .colour = {0.2F, 0.2F, 0.2F}},
        {.kind = TERRAIN_BRUSH_HOLE, .radius = 5, .strength = 1}};
    for (int i = 0; i < 4; i++) {
        dab(&self, brushes[i], MIDDLE, MIDDLE);
        rig_step(&self);
        uint8_t *next = rig_picture(&self, NULL);
        rig_settle(&self);
        uint8_t *settled = rig_picture(&self, NULL);
        const double change = rig_mean_difference(&self, before, settled);
        print_message("Brush %d changes %.2f, and the next frame is off by %.3f.\n", i, change,
                      rig_mean_difference(&self, next, settled));
        assert_true(change > 0.5 && rig_mean_difference(&self, next, settled) < change / 50);
        if (brushes[i].kind == TERRAIN_BRUSH_TINT)
            assert_true(middle_of(&self, next)[1] < middle_of(&self, before)[1] / 2);
        assert_int_equal(middle_of(&self, next)[3],
                         brushes[i].kind == TERRAIN_BRUSH_HOLE ? 0 : 255);
        free(next);
        free(before);
        before = settled;
    }
    assert_true(terrain_revert(self.world, NULL, NULL));
    rig_step(&self);
    uint8_t *reverted = rig_picture(&self, NULL);
    assert_true(rig_mean_difference(&self, untouched, reverted) < 0.05);
    free(reverted);
    free(before);
    free(untouched);
    rig_close(&self);
}

static void each_edit_shows_whole_in_the_next_frame(void **state)
{
    (void)state;
    check_next_frames("low");
    check_next_frames("high");
}

/* Only the parts of tiles and pages that change are sent again. */
static void a_renderer_that_has_followed_edits_draws_as_a_new_one(void **state)
{
    (void)state;
    rig self;
    open_land(&self, "streaming.texel_pixels=0.5");
    uint32_t road = 0;
    rig_look(&self, (const double[]){1070, rig_ground(&self, 1050, 1050) + 220, 1090},
             (const double[]){1050, rig_ground(&self, 1050, 1050), 1050}, 90);
    rig_settle(&self);
    test_random random = {9};
    for (int frame = 0; frame < 40; frame++) {
        /* Over the tiles' borders, under the road, and up to the map's rim. */
        const terrain_rect rect = {118 + random_below(&random, 30), 118 + random_below(&random, 31),
                                   3, 2};
        float heights[6];
        assert_true(terrain_read_samples(self.world, rect, heights, NULL, NULL));
        heights[frame % 6] += 9;
        assert_true(terrain_write_samples(self.world, rect, heights, NULL, NULL));
        if (frame % 10 == 0)
            road = lay_road(&self, road, 3 * frame);
        dab(&self, (terrain_brush){.radius = 7, .falloff = 0.5, .strength = -4}, 8 * rect.row,
            8 * rect.column);
        rig_step(&self);
    }
    rig_settle(&self);
    assert_closed(&self);
    uint8_t *followed = rig_picture(&self, NULL);
    rig_use_loader(&self, gl_context_loader);
    rig_settle(&self);
    uint8_t *fresh = rig_picture(&self, NULL);
    assert_true(rig_coverage(&self, fresh) > 0.4);
    assert_in_range(rig_greatest_difference(&self, followed, fresh), 0, 2);
    free(followed);
    free(fresh);
    rig_close(&self);
}

static void relief_on_edited_ground_is_where_the_query_says(void **state)
{
    (void)state;
    rig self;
    open_land(&self, "surface.relief=1 tessellation.far_distance=30 tessellation.near_distance=10 "
                     "look.texture_size=256");
    lay_road(&self, 0, 0);
    /* At the road's edge, where its paint, its quieting and its shoulder meet a painted mound. */
    const double x = MIDDLE, z = MIDDLE + 4.5;
    dab(&self, (terrain_brush){.radius = 4, .falloff = 1, .strength = 2}, x + 1, z + 3);
    dab(&self,
        (terrain_brush){
            .kind = TERRAIN_BRUSH_PAINT, .radius = 2, .falloff = 0.5, .strength = 1, .layer = 1},
        x + 1, z + 1);
    self.camera.width = self.camera.height = 1080;
    const double eye[3] = {x, rig_ground(&self, x, z) + 1.7, z};
    rig_look(&self, eye, (const double[]){x, eye[1] - 9, z + 0.01}, 60);
    rig_settle(&self);
    mesh_index index = mesh_index_make(rig_capture(&self, true));
    test_random random = {5};
    double worst = 0, highest = 0;
    for (int i = 0; i < 1000; i++) {
        const double at[2] = {x + random_between(&random, -1.5, 1.5),
                              z + random_between(&random, -1.5, 1.5)};
        /* A cliff's ledges are finer along its face than the relief's grid. */
        float normal[3];
        terrain_height_at(self.world, at[0], at[1], TERRAIN_WAIT, NULL, normal);
        if (normal[1] < 0.8F)
            continue;
        double point[3];
        terrain_relief_at(self.world, at[0], at[1], TERRAIN_WAIT, point, NULL);
        worst = fmax(worst, mesh_distance(&index, point));
        highest = fmax(highest, fabs(point[1] - rig_ground(&self, at[0], at[1])));
    }
    mesh_index_free(&index);
    print_message("Relief of up to %.1f mm, drawn within %.1f mm\n", 1000 * highest, 1000 * worst);
    assert_true(highest > 0.02 && worst < 0.01);
    rig_close(&self);
}

static void paint_is_drawn_where_the_query_says(void **state)
{
    (void)state;
    rig self;
    studio_open(&self, 1920, NULL, NULL, 0, NULL);
    studio_paint(&self, 1, STUDIO_RED, 128);
    studio_paint(&self, 2, STUDIO_GREEN, 128);
    studio_paint(&self, 8, STUDIO_BLUE, 128);
    dab(&self,
        (terrain_brush){
            .kind = TERRAIN_BRUSH_PAINT, .radius = 6, .falloff = 0.1, .strength = 1, .layer = 8},
        MIDDLE + 3, MIDDLE - 6);
    /* A layer that is not in use changes nothing. */
    rig_set(&self, "layer20.material=off");
    dab(&self,
        (terrain_brush){.kind = TERRAIN_BRUSH_PAINT, .radius = 3, .strength = 1, .layer = 20},
        MIDDLE - 10, MIDDLE + 10);
    lay_road(&self, 0, 0);
    uint8_t *picture = studio_overhead(&self, MIDDLE, MIDDLE, 32);
    int counts[3] = {0};
    for (int row = 0; row < STUDIO_PIXELS; row++)
        for (int column = 0; column < STUDIO_PIXELS; column++) {
            float weights[TERRAIN_MAX_LAYERS];
            terrain_material_at(self.world, MIDDLE + (column - 63.5) / 4, MIDDLE + (row - 63.5) / 4,
                                TERRAIN_WAIT, weights);
            const float shares[3] = {weights[0], weights[1], weights[7]};
            const uint8_t *pixel = studio_pixel(picture, column, row);
            for (int hue = 0; hue < 3; hue++)
                counts[hue] += shares[hue] > 0.5F && pixel[hue] > pixel[(hue + 1) % 3] &&
                               pixel[hue] > pixel[(hue + 2) % 3];
        }
    free(picture);
    print_message("%d, %d and %d pixels agree.\n", counts[0], counts[1], counts[2]);
    assert_true(counts[0] + counts[1] + counts[2] > 0.98 * STUDIO_PIXELS * STUDIO_PIXELS);
    assert_true(counts[1] > 3000 && counts[2] > 900);
    rig_close(&self);
}

static void a_small_budget_costs_only_detail(void **state)
{
    (void)state;
    rig self;
    open_land(&self,
              "streaming.edits_gpu_mb=8 streaming.expect_edits=on tessellation.edge_pixels=5");
    look_from(&self, 12, 2);
    rig_settle(&self);
    assert_int_equal(rig_stats(&self).binding_budgets, 0);
    /* Far more pages than fit come under the mesh at once. */
    dab(&self, (terrain_brush){.radius = 120, .falloff = 1, .strength = -2}, MIDDLE, MIDDLE);
    for (int frame = 0; frame < 2; frame++) {
        rig_step(&self);
        assert_closed(&self);
    }
    assert_int_equal(rig_stats(&self).binding_budgets, TERRAIN_BUDGET_EDITS);
    for (int frame = 0; frame < 900 && !rig_stats(&self).settled; frame++)
        rig_step(&self);
    assert_true(rig_stats(&self).settled);
    assert_true(measure_error(&self).percentile < 3);
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mesh_stays_closed_through_edits),
        cmocka_unit_test(the_error_limit_holds_from_near_and_far),
        cmocka_unit_test(each_edit_shows_whole_in_the_next_frame),
        cmocka_unit_test(a_renderer_that_has_followed_edits_draws_as_a_new_one),
        cmocka_unit_test(relief_on_edited_ground_is_where_the_query_says),
        cmocka_unit_test(paint_is_drawn_where_the_query_says),
        cmocka_unit_test(a_small_budget_costs_only_detail),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
