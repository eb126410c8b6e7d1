/* The layers' weights are the same in the queries, in a host's shading and in the picture, both
 * where the caches draw and where each pixel works for itself. */
#include "render/rig/studio.h"

#include <math.h>
#include <stdlib.h>

#include <terrain/mesh.h>

#include "support/random.h"

enum {
    MIDDLE = STUDIO_PIXELS / 2,
    SIDE = 32
};

typedef enum shown {
    ALBEDO,
    WEIGHTS /* Of layers 1 to 4. */
} shown;

static const char showing[] =
    "uniform int shown;\n"
    "layout(location = 0) out vec4 colour;\n"
    "void terrain_shade(TerrainSurface surface) {\n"
    "    TerrainMaterial material = terrain_material(surface);\n"
    "    colour = vec4(material.albedo, 1.0);\n"
    "    for (int i = 0; i < 4 && shown == 1; i++)\n"
    "        colour[i] = dot(material.weights, vec4(equal(material.layers, ivec4(i + 1))));\n"
    "}\n";

/* A level map of 64 m. Its splat map raises layer 2 from 0 in the west to 1 in the east. */
static rig stage;
static terrain_shading *shading;

static void set_shown(void *user, uint32_t program)
{
    glUniform1i(glGetUniformLocation(program, "shown"), (GLint) * (shown *)user);
}

static uint8_t *show(shown what, const terrain_mesh_group *group)
{
    const terrain_pass pass = {
        .size = sizeof pass, .shading = shading, .set_uniforms = set_shown, .user = &what};
    terrain_error error;
    uint8_t *picture = rig_picture(&stage, &pass);
    if (group)
        assert_ok(terrain_mesh_draw(stage.view, &pass, &group, 1, &error) &&
                      gl_target_read(&stage.target, picture, &error),
                  error);
    return picture;
}

static int open_stage(void **state)
{
    static uint8_t ramp[STUDIO_SAMPLES][STUDIO_SAMPLES][4];
    for (int i = 0; i < STUDIO_SAMPLES * STUDIO_SAMPLES; i++)
        ramp[i / STUDIO_SAMPLES][i % STUDIO_SAMPLES][1] =
            (uint8_t)lround(i % STUDIO_SAMPLES * 255 / 64.0);
    const terrain_image image = {.size = sizeof image,
                                 .role = TERRAIN_IMAGE_SPLAT_0,
                                 .width = STUDIO_SAMPLES,
                                 .height = STUDIO_SAMPLES,
                                 .rgba = ramp[0][0],
                                 .placement = {0, 1, 0, 0, 0, 1}};
    if (rig_setup(state))
        return -1;
    studio_open(&stage, 64, NULL, &image, 1, NULL);
    shading = terrain_shading_create(stage.renderer, "showing", showing, NULL);
    return shading ? 0 : -1;
}

static int close_stage(void **state)
{
    rig_close(&stage);
    return rig_teardown(state);
}

static int reset_stage(void **state)
{
    (void)state;
    for (int32_t layer = 1; layer <= TERRAIN_MAX_LAYERS; layer++)
        rig_set(&stage, "layer%d.cover=auto layer%d.altitude=auto layer%d.slope=auto", layer, layer,
                layer);
    rig_set(&stage, "look.splat=on look.variation=0 layer1.tiling=varied");
    studio_paint(&stage, 1, STUDIO_RED, 128);
    studio_paint(&stage, 2, STUDIO_GREEN, 128);
    studio_paint(&stage, 3, STUDIO_BLUE, 128);
    return 0;
}

/* Where the middle of a column or row lies, from the middle of a picture `width` metres wide. */
static double offset_of(int pixel, double width)
{
    return (pixel + 0.5 - MIDDLE) * width / STUDIO_PIXELS;
}

static void assert_channels(const uint8_t *pixel, const float *expected, int count, float levels)
{
    for (int c = 0; c < count; c++)
        assert_float_equal(pixel[c], 255 * expected[c], levels);
}

static void a_splat_ramp_is_linear_and_the_rules_take_the_rest(void **state)
{
    (void)state;
    /* Until it has a rule, layer 3 is only there to be painted. */
    for (int round = 0; round < 4; round++) {
        const bool ruled = round >= 2;
        rig_set(&stage, "layer3.slope=%s", ruled ? "0,30" : "auto");
        studio_hover(&stage, 32, 32, 60, round & 1);
        uint8_t *albedo = show(ALBEDO, NULL), *drawn = show(WEIGHTS, NULL);
        for (int column = 0; column < STUDIO_PIXELS; column++) {
            const double x = 32 + offset_of(column, 60);
            float expected[4] = {0, (float)x / 64}, weights[TERRAIN_MAX_LAYERS];
            expected[ruled ? 2 : 0] = 1 - expected[1];
            assert_int_equal(terrain_material_at(stage.world, x, 32, TERRAIN_WAIT, weights),
                             TERRAIN_GROUND);
            for (int layer = 0; layer < 4; layer++)
                assert_float_equal(weights[layer], expected[layer], 0.003f);
            assert_channels(studio_pixel(drawn, column, MIDDLE), expected, 4, 2);
            assert_channels(studio_pixel(albedo, column, MIDDLE), expected, 3, 5);
        }
        free(albedo);
        free(drawn);
    }
}

static void patches_are_drawn_where_the_query_finds_them(void **state)
{
    (void)state;
    rig_set(&stage, "look.splat=off layer2.cover=0.5 layer3.cover=0.5");
    for (int cached = 0; cached < 2; cached++) {
        int seen[3] = {0};
        for (int place = 8; place < 64; place += 8) {
            studio_hover(&stage, place, 64 - place, 8, cached);
            uint8_t *albedo = show(ALBEDO, NULL), *drawn = show(WEIGHTS, NULL);
            double gap = 0;
            int lost = 0;
            for (int i = 0; i < STUDIO_PIXELS * STUDIO_PIXELS; i++) {
                float weights[TERRAIN_MAX_LAYERS];
                terrain_material_at(stage.world, place + offset_of(i % STUDIO_PIXELS, 8),
                                    64 - place + offset_of(i / STUDIO_PIXELS, 8), TERRAIN_WAIT,
                                    weights);
                assert_channels(&drawn[4 * i], weights, 4, 3);
                /* No border goes black. The far cache filters square roots, which dims it. */
                assert_true(albedo[4 * i] + albedo[4 * i + 1] + albedo[4 * i + 2] >
                            (cached ? 80 : 230));
                for (int c = 0; c < 3; c++) {
                    gap += fabs(albedo[4 * i + c] / 255.0 - weights[c]);
                    seen[c] += weights[c] > 0.9f;
                    lost += weights[c] > 0.9f && albedo[4 * i + c] < 128;
                }
            }
            /* The caches blur specks of under four pixels. */
            assert_in_range(lost, 0, cached ? STUDIO_PIXELS * STUDIO_PIXELS / 100 : 0);
            assert_true(gap / (3 * STUDIO_PIXELS * STUDIO_PIXELS) < 0.05);
            free(albedo);
            free(drawn);
        }
        assert_true(seen[0] > 1000 && seen[1] > 1000 && seen[2] > 1000);
    }
}

static void the_higher_layer_wins(void **state)
{
    (void)state;
    for (int round = 0; round < 4; round++) {
        const bool green_is_higher = round >= 2;
        studio_paint(&stage, 2, STUDIO_GREEN, green_is_higher ? 190 : 60);
        studio_hover(&stage, 32, 32, 2, round & 1);
        uint8_t *albedo = show(ALBEDO, NULL);
        assert_channels(studio_pixel(albedo, MIDDLE, MIDDLE),
                        (const float[]){(float)!green_is_higher, (float)green_is_higher, 0}, 3, 8);
        free(albedo);
    }
}

static void regular_tiling_repeats_exactly(void **state)
{
    (void)state;
    uint8_t speckles[SIDE * SIDE * 4];
    test_random seed = {3};
    for (size_t i = 0; i < sizeof speckles; i++)
        speckles[i] = (uint8_t)random_between(&seed, 0, 255);
    const terrain_layer_textures textures = {
        .size = sizeof textures, .width = SIDE, .height = SIDE, .colour = speckles};
    assert_true(terrain_look_set_textures(stage.renderer, 1, &textures, NULL));
    rig_set(&stage, "look.splat=off look.variation=1 layer1.size=2");
    for (int round = 0; round < 4; round++) {
        const bool regular = round >= 2;
        rig_set(&stage, "layer1.tiling=%s", regular ? "regular" : "varied");
        studio_hover(&stage, 9, 11, 4, round & 1);
        uint8_t *here = show(ALBEDO, NULL);
        studio_hover(&stage, 9 + 2 * 17, 11 + 2 * 20, 4, round & 1);
        uint8_t *there = show(ALBEDO, NULL);
        assert_int_equal(rig_greatest_difference(&stage, here, there) <= 1, regular);
        free(here);
        free(there);
    }
}

static void each_of_32_layers_is_drawn(void **state)
{
    (void)state;
    rig_set(&stage, "look.splat=off");
    for (int32_t layer = 1; layer <= TERRAIN_MAX_LAYERS; layer++) {
        const studio_hue hue = (studio_hue)(1 + layer % 7);
        studio_paint(&stage, layer, hue, 128);
        rig_set(&stage, "layer%d.cover=1", layer);
        studio_hover(&stage, 32, 32, 2, layer % 3 != 0);
        uint8_t *albedo = show(ALBEDO, NULL);
        assert_channels(studio_pixel(albedo, MIDDLE, MIDDLE),
                        (const float[]){(float)(hue & 1), (float)(hue >> 1 & 1), (float)(hue >> 2)},
                        3, 3);
        free(albedo);
        terrain_hit hit;
        terrain_cast_segment(stage.world, (const double[]){9, 5, 9}, (const double[]){9, -5, 9},
                             TERRAIN_WAIT, &hit);
        assert_int_equal(hit.layer, layer);
    }
}

static void meshes_take_a_layer_and_blend_into_the_ground(void **state)
{
    (void)state;
    /* A ramp that rises by 1 in 10 from the picture's west side. */
    static const float corners[] = {-4, 0, -9, -4, 0, 9, 6, 1, 0};
    static const double transform[16] = {1, [5] = 1, [10] = 1, [12] = 32, [14] = 32, [15] = 1};
    const terrain_mesh_desc desc = {.size = sizeof desc,
                                    .vertex_count = 3,
                                    .triangle_count = 1,
                                    .positions = corners,
                                    .indices = (const uint32_t[]){0, 1, 2}};
    terrain_mesh *mesh = terrain_mesh_create(stage.renderer, &desc, NULL);
    const terrain_mesh_group group = {
        .size = sizeof group, .mesh = mesh, .count = 1, .transforms = transform, .layer = 27};
    studio_paint(&stage, 27, STUDIO_BLUE, 128);
    rig_set(&stage, "look.splat=off layer2.cover=1");
    for (int round = 0; round < 4; round++) {
        const bool blends = round >= 2;
        rig_set(&stage, "mesh.blend_height=%s", blends ? "0.5" : "0");
        studio_hover(&stage, 32, 32, 8, round & 1);
        uint8_t *albedo = show(ALBEDO, &group);
        assert_channels(studio_pixel(albedo, 1, MIDDLE),
                        (const float[]){0, (float)blends, (float)!blends}, 3, 30);
        assert_channels(studio_pixel(albedo, 120, MIDDLE), (const float[]){0, 0, 1}, 3, 3);
        free(albedo);
    }
    terrain_mesh_destroy(mesh);
}

static void queries_agree_with_each_other_on_rough_land(void **state)
{
    (void)state;
    enum {
        COUNT = 2000
    };
    static double places[COUNT][2];
    static float batch[COUNT][TERRAIN_MAX_LAYERS];
    uint8_t answers[COUNT];
    rig self;
    rig_open_land(&self, (landform){LANDFORM_HOLES, 200, 200, .seed = 4}, "look.climate=alpine");
    test_random seed = {8};
    for (int i = 0; i < 2 * COUNT; i++)
        places[i / 2][i % 2] = random_between(&seed, -50, 2040);
    size_t ground = terrain_materials_at(self.world, (const double *)places, COUNT, TERRAIN_WAIT,
                                         (float *)batch, answers);
    uint32_t layers_hit = 0;
    for (int i = 0; i < COUNT; i++) {
        const double x = places[i][0], z = places[i][1];
        float weights[TERRAIN_MAX_LAYERS], sum = 0, most = 0;
        assert_int_equal(terrain_material_at(self.world, x, z, TERRAIN_WAIT, weights), answers[i]);
        assert_int_equal(terrain_height_at(self.world, x, z, TERRAIN_WAIT, NULL, NULL), answers[i]);
        assert_memory_equal(weights, batch[i], sizeof weights);
        for (int layer = 0; layer < TERRAIN_MAX_LAYERS; layer++) {
            assert_true(weights[layer] >= 0);
            sum += weights[layer];
            most = fmaxf(most, weights[layer]);
        }
        assert_float_equal(sum, answers[i] == TERRAIN_OUTSIDE ? 0 : 1, 1e-5f);
        terrain_hit hit;
        terrain_cast_segment(self.world, (const double[]){x, 5000, z},
                             (const double[]){x, -5000, z}, TERRAIN_WAIT, &hit);
        assert_true(answers[i] == TERRAIN_GROUND ? weights[hit.layer - 1] == most : hit.layer == 0);
        layers_hit |= 1U << hit.layer;
        ground -= answers[i] == TERRAIN_GROUND;
    }
    assert_int_equal(ground, 0);
    assert_true(__builtin_popcount(layers_hit) >= 5);
    rig_close(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_splat_ramp_is_linear_and_the_rules_take_the_rest, reset_stage),
        cmocka_unit_test_setup(patches_are_drawn_where_the_query_finds_them, reset_stage),
        cmocka_unit_test_setup(the_higher_layer_wins, reset_stage),
        cmocka_unit_test_setup(regular_tiling_repeats_exactly, reset_stage),
        cmocka_unit_test_setup(each_of_32_layers_is_drawn, reset_stage),
        cmocka_unit_test_setup(meshes_take_a_layer_and_blend_into_the_ground, reset_stage),
        cmocka_unit_test(queries_agree_with_each_other_on_rough_land),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
