/* What plants look like, judged against the area query and against sizes worked out by hand. */
#include "render/rig/studio.h"

#include <math.h>
#include <stdlib.h>

#include "support/box_plant.h"

enum {
    KIND = 6,
    BOX_WIDTH = 4
};

typedef struct planted_rig {
    rig rig;
    terrain_plants *plants;
    terrain_plants_frame frame;
    box_plant box;
    double ground;
} planted_rig;

static int open_plain(void **state)
{
    terrain_error error;
    planted_rig *self = *state = calloc(1, sizeof *self);
    assert_non_null(self);
    rig_open_land(&self->rig, (landform){LANDFORM_PLAIN, 65, 65, 8, 8, 1},
                  "look.style=natural look.texture_size=64 plants.grow=on plant1.form=off "
                  "plant2.form=off plant3.form=off plant4.form=off plant5.form=off "
                  "plant6.density=0.002 plant6.spacing=10 plant6.size=1 plants.detail=2");
    self->rig.camera.width = self->rig.camera.height = STUDIO_PIXELS;
    self->ground = rig_ground(&self->rig, 256, 256);
    self->frame = (terrain_plants_frame){sizeof self->frame, .flags = TERRAIN_UPDATE_SETTLE};
    assert_ok(self->plants = terrain_plants_create(self->rig.renderer, &error), error);
    box_plant_init(&self->box, BOX_WIDTH);
    assert_ok(terrain_plants_set_model(self->plants, KIND, &self->box.model, &error), error);
    return 0;
}

static int close_plain(void **state)
{
    rig_close(&((planted_rig *)*state)->rig);
    free(*state);
    return 0;
}

static uint8_t *draw_and_read(planted_rig *self, const terrain_pass *pass)
{
    terrain_error error;
    uint8_t *pixels = calloc(4, (size_t)STUDIO_PIXELS * STUDIO_PIXELS);
    assert_ok(terrain_plants_draw(self->plants, self->rig.view, pass, &error) &&
                  gl_target_read(&self->rig.target, pixels, &error),
              error);
    return pixels;
}

/* The plants alone. */
static uint8_t *plant_picture(planted_rig *self, const terrain_pass *pass)
{
    terrain_error error;
    rig_settle(&self->rig);
    assert_ok(terrain_plants_update(self->plants, self->rig.view, &self->frame, &error), error);
    rig_clear(&self->rig);
    return draw_and_read(self, pass);
}

static double plant_coverage(planted_rig *self, const terrain_pass *pass)
{
    uint8_t *pixels = plant_picture(self, pass);
    const double coverage = rig_coverage(&self->rig, pixels);
    free(pixels);
    return coverage;
}

static terrain_plants_stats plant_stats(const planted_rig *self)
{
    TERRAIN_DECLARE(terrain_plants_stats, stats);
    assert_true(terrain_plants_get_stats(self->plants, &stats, NULL));
    return stats;
}

/* From above, a box is a square that its yaw has turned anticlockwise. */
static void assert_boxes_stand_where_the_query_says(planted_rig *self, const terrain_pass *pass,
                                                    double tolerance)
{
    const double width = 64, middle = 256, pixel = width / STUDIO_PIXELS;
    self->rig.camera = studio_camera((const double[]){middle, self->ground, middle},
                                     (const double[]){0, 1, 1e-6}, width);
    uint8_t *picture = plant_picture(self, pass);
    terrain_plant boxes[64];
    size_t count = 0, covered = 0;
    terrain_plants_in_area(self->rig.world, (terrain_area){216, 216, 296, 296}, 0, TERRAIN_WAIT,
                           boxes, 64, &count);
    assert_in_range(count, 5, 64);
    for (int i = 0; i < STUDIO_PIXELS * STUDIO_PIXELS; i++) {
        const int column = i % STUDIO_PIXELS, row = i / STUDIO_PIXELS;
        double outside = INFINITY;
        for (const terrain_plant *box = boxes; box < boxes + count; box++) {
            const double x = middle - width / 2 + (column + 0.5) * pixel - box->position[0];
            const double z = middle - width / 2 + (row + 0.5) * pixel - box->position[2];
            const double cosine = cosf(box->yaw), sine = sinf(box->yaw);
            outside = fmin(outside, fmax(fabs(cosine * x - sine * z), fabs(sine * x + cosine * z)) -
                                        BOX_WIDTH / 2.0);
        }
        const uint8_t *drawn = studio_pixel(picture, column, row);
        assert_true(fabs(outside) < tolerance || (drawn[3] > 0) == (outside < 0));
        covered += drawn[0] > drawn[1];
    }
    assert_true(covered > 150);
    free(picture);
}

static void models_and_impostors_stand_where_the_query_says(void **state)
{
    planted_rig *self = *state;
    assert_boxes_stand_where_the_query_says(self, NULL, 0.8);
    assert_true(plant_stats(self).models == 0 && plant_stats(self).impostors > 0);
    /* A model that is tall on screen is not an impostor. */
    for (int i = 0; i < 8; i++)
        self->box.vertices[i].position[1] *= 20;
    assert_true(terrain_plants_set_model(self->plants, KIND, &self->box.model, NULL));
    assert_boxes_stand_where_the_query_says(self, NULL, 0.05);
    assert_true(plant_stats(self).models > 0);
}

/* An impostor has its nearest picture, so they agree only on average round the box. */
static void an_impostor_covers_what_its_model_does(void **state)
{
    planted_rig *self = *state;
    rig_set(&self->rig, "plant6.density=0.0001 plant6.spacing=40");
    terrain_plant box;
    size_t count;
    terrain_plants_in_area(self->rig.world, (terrain_area){50, 50, 450, 450}, 0, TERRAIN_WAIT, &box,
                           1, &count);
    const double target[3] = {box.position[0], box.position[1] + BOX_WIDTH, box.position[2]};
    double coverages[2] = {0};
    for (int turn = 0; turn < 7; turn++) {
        const double eye[3] = {target[0] + 56 * cos(turn), target[1] + 6 * turn,
                               target[2] + 56 * sin(turn)};
        terrain_camera_look_at(&self->rig.camera, eye, target, NULL, 10, 45, 78);
        uint8_t *pictures[2];
        for (int far = 0; far < 2; far++) {
            rig_set(&self->rig, "plants.detail=%s", far ? "0.5" : "4");
            pictures[far] = plant_picture(self, NULL);
            coverages[far] += rig_coverage(&self->rig, pictures[far]) / 7;
            assert_int_equal(plant_stats(self).models, !far);
        }
        assert_true(rig_mean_difference(&self->rig, pictures[0], pictures[1]) < 12);
        free(pictures[0]);
        free(pictures[1]);
    }
    assert_true(coverages[0] > 0.15 && fabs(coverages[1] / coverages[0] - 1) < 0.1);
}

static void a_tessellated_mesh_can_be_a_kind(void **state)
{
    planted_rig *self = *state;
    terrain_error error;
    float positions[8][3];
    for (int i = 0; i < 8; i++)
        memcpy(positions[i], self->box.vertices[i].position, sizeof *positions);
    const terrain_mesh_desc mesh = {sizeof mesh,
                                    8,
                                    12,
                                    positions[0],
                                    .indices = self->box.indices,
                                    .surface = TERRAIN_MESH_FLAT};
    rig_set(&self->rig, "plants.detail=4");
    const terrain_plant_model model = {sizeof model, .mesh = &mesh};
    assert_ok(terrain_plants_set_model(self->plants, KIND, &model, &error), error);
    TERRAIN_DECLARE(terrain_pass, pass);
    pass.shading = terrain_shading_create(
        self->rig.renderer, "red",
        "out vec4 colour; void terrain_shade(TerrainSurface s) { colour = vec4(1, 0, 0, 1); }",
        &error);
    assert_ok(pass.shading, error);
    assert_boxes_stand_where_the_query_says(self, &pass, 0.05);
}

static void stand_in_a_meadow(planted_rig *self)
{
    rig_set(&self->rig, "plant1.form=grass plant1.layers=all plant1.woods=anywhere plants.detail=4 "
                        "plant6.form=off plant4.form=bush plant4.layers=all plant4.density=0.1");
    rig_look(&self->rig, (const double[]){250, self->ground + 1.5, 256},
             (const double[]){254, self->ground + 0.5, 256}, 40);
}

static void a_depth_pass_and_the_hosts_shading_get_the_same_pixels(void **state)
{
    planted_rig *self = *state;
    terrain_error error;
    stand_in_a_meadow(self);
    const double coverage = plant_coverage(self, NULL);
    const terrain_plants_stats stats = plant_stats(self);
    assert_true(coverage > 0.2 && stats.blades > 0 && stats.models > 0 && stats.impostors > 0);
    TERRAIN_DECLARE(terrain_pass, pass);
    pass.depth_only = true;
    assert_true(plant_coverage(self, &pass) == 0);

    pass = (terrain_pass){sizeof pass, .keep_depth_state = true};
    pass.shading = terrain_shading_create(
        self->rig.renderer, "albedo",
        "out vec4 colour; void terrain_shade(TerrainSurface s) {"
        "colour = vec4(s.is_plant ? sqrt(terrain_material(s).albedo) : vec3(0), s.is_plant); }",
        &error);
    assert_ok(pass.shading, error);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_EQUAL);
    uint8_t *shaded = draw_and_read(self, &pass);
    glDepthFunc(GL_LESS);
    assert_true(rig_coverage(&self->rig, shaded) == coverage);
    int green = 0;
    for (int i = 0; i < STUDIO_PIXELS * STUDIO_PIXELS; i++)
        green += shaded[4 * i + 1] > shaded[4 * i + 2];
    assert_true(green > 0.7 * coverage * STUDIO_PIXELS * STUDIO_PIXELS);
    free(shaded);
}

static double change_in_a_second(planted_rig *self)
{
    uint8_t *before = plant_picture(self, NULL);
    self->frame.seconds++;
    uint8_t *after = plant_picture(self, NULL);
    const double change = rig_mean_difference(&self->rig, before, after);
    free(before);
    free(after);
    return change;
}

static void grass_moves_in_the_wind_and_bends_away(void **state)
{
    planted_rig *self = *state;
    stand_in_a_meadow(self);
    rig_set(&self->rig, "plant4.form=off");
    assert_true(change_in_a_second(self) > 1);
    rig_set(&self->rig, "plants.wind=0");
    assert_true(change_in_a_second(self) == 0);

    /* With the eye at the height of the tips, flattened grass covers less. */
    rig_look(&self->rig, (const double[]){250, self->ground + 0.3, 256},
             (const double[]){254, self->ground + 0.6, 256}, 20);
    const double upright = plant_coverage(self, NULL);
    self->frame.benders = &(terrain_bender){{250, self->ground, 256}, 200};
    self->frame.bender_count = 1;
    assert_true(upright > 0.1 && plant_coverage(self, NULL) < 0.6 * upright);
}

static double mean_green(const uint8_t *pixels)
{
    double green = 0, count = 0;
    for (int i = 0; i < STUDIO_PIXELS * STUDIO_PIXELS; i++) {
        green += pixels[4 * i + 1];
        count += pixels[4 * i + 3] / 255.0;
    }
    return green / count;
}

static void plants_take_shadows_from_their_cascades_layer(void **state)
{
    planted_rig *self = *state;
    terrain_error error;
    stand_in_a_meadow(self);
    /* Nothing casts a shadow in layer 0, and all is in shade in layer 1. */
    static const uint16_t depths[2][4] = {{65535, 65535, 65535, 65535}, {0}};
    terrain_camera map =
        studio_camera((const double[]){256, self->ground, 256}, (const double[]){0, 1, 1e-6}, 600);
    map.width = map.height = 2;
    terrain_shadows shadows = {sizeof shadows, .count = 1, .cameras = {&map}};
    glGenTextures(1, &shadows.texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, shadows.texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, 2, 2, 2, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, depths);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 0);
    double greens[2];
    for (int32_t layer = 0; layer < 2; layer++) {
        shadows.layers[0] = layer;
        assert_ok(terrain_look_set_shadows(self->rig.renderer, &shadows, &error), error);
        uint8_t *picture = plant_picture(self, NULL);
        greens[layer] = mean_green(picture);
        free(picture);
    }
    glDeleteTextures(1, &shadows.texture);
    assert_true(greens[1] < 0.75 * greens[0]);
}

static void a_placed_world_has_the_same_plants(void **state)
{
    planted_rig *self = *state;
    stand_in_a_meadow(self);
    uint8_t *usual = plant_picture(self, NULL);
    const terrain_placement placement = {sizeof placement, {4e6, -7e6, 300}, true};
    assert_true(terrain_renderer_place(self->rig.renderer, &placement, NULL));
    self->rig.camera = studio_in_host_space(self->rig.camera, &placement);
    uint8_t *placed = plant_picture(self, NULL);
    assert_true(rig_coverage(&self->rig, usual) > 0.2);
    assert_true(rig_mean_difference(&self->rig, usual, placed) < 0.2);
    free(usual);
    free(placed);
}

static void another_view_leaves_the_first_ones_plants_alone(void **state)
{
    planted_rig *self = *state;
    terrain_error error;
    stand_in_a_meadow(self);
    uint8_t *alone = plant_picture(self, NULL);
    terrain_view *other = terrain_view_create(self->rig.renderer, &error);
    terrain_camera camera = self->rig.camera;
    terrain_camera_look_at(&camera, (const double[]){60, self->ground + 2, 400},
                           (const double[]){60, self->ground, 390}, NULL, 40, 0.1, 1000);
    assert_ok(other && terrain_view_update(other, &camera, 0, TERRAIN_UPDATE_SETTLE, &error) &&
                  terrain_plants_update(self->plants, other, &self->frame, &error) &&
                  terrain_plants_draw(self->plants, other, NULL, &error),
              error);
    uint8_t *beside = plant_picture(self, NULL);
    assert_int_equal(rig_greatest_difference(&self->rig, alone, beside), 0);
    free(alone);
    free(beside);
}

static void the_map_styles_have_no_plants(void **state)
{
    planted_rig *self = *state;
    stand_in_a_meadow(self);
    rig_set(&self->rig, "look.style=hillshade");
    assert_true(plant_coverage(self, NULL) == 0);
}

#define PLAIN_TEST(name) cmocka_unit_test_setup_teardown(name, open_plain, close_plain)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(models_and_impostors_stand_where_the_query_says),
        PLAIN_TEST(an_impostor_covers_what_its_model_does),
        PLAIN_TEST(a_tessellated_mesh_can_be_a_kind),
        PLAIN_TEST(a_depth_pass_and_the_hosts_shading_get_the_same_pixels),
        PLAIN_TEST(grass_moves_in_the_wind_and_bends_away),
        PLAIN_TEST(plants_take_shadows_from_their_cascades_layer),
        PLAIN_TEST(a_placed_world_has_the_same_plants),
        PLAIN_TEST(another_view_leaves_the_first_ones_plants_alone),
        PLAIN_TEST(the_map_styles_have_no_plants),
    };
    return cmocka_run_group_tests(tests, rig_setup, rig_teardown);
}
