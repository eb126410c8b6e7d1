/* The generated plants and stones, measured from their triangles and texels alone. */
#include "support/test.h"

#include <math.h>
#include <string.h>

#include "base/srgb.h"
#include "draw/plants/botany/generated_plant.h"
#include "support/faults.h"

enum {
    FORMS = 4,
    MODELS = 4 * FORMS,
    PIXELS = 96
};

static trn_host host;
static terrain_plant_model *models[MODELS];

static terrain_plant_form form_of(int index)
{
    return (terrain_plant_form)(TERRAIN_PLANT_CONIFER + index % FORMS);
}

static terrain_plant_model *generate(int index, uint32_t variant)
{
    terrain_error error = {0};
    const trn_climate climate = (trn_climate)(TRN_CLIMATE_ALPINE + index / FORMS);
    terrain_plant_model *model =
        trn_generate_plant(&host, form_of(index), climate, variant, &error);
    assert_ok(model, error);
    return model;
}

static int make_models(void **state)
{
    (void)state;
    assert_true(trn_host_init(&host, NULL, NULL));
    for (int i = 0; i < MODELS; ++i)
        models[i] = generate(i, 0);
    return 0;
}

static int free_models(void **state)
{
    (void)state;
    for (int i = 0; i < MODELS; ++i)
        trn_free(&host, models[i]);
    return 0;
}

static void expect_within(double value, double low, double high, const char *what, int model,
                          int level)
{
    if (!(value >= low && value <= high))
        fail_msg("Model %d, level %d: %s is %g, not from %g to %g", model, level, what, value, low,
                 high);
}

static void levels_are_valid_and_within_their_budgets(void **state)
{
    (void)state;
    static const double budgets[FORMS][3] = {
        {2500, 600, 150}, {2500, 600, 150}, {450, 120, 40}, {320, 130, 40}};
    for (int i = 0; i < MODELS; ++i) {
        assert_int_equal(models[i]->level_count, 3);
        for (int l = 0; l < 3; ++l) {
            const terrain_plant_level *level = &models[i]->levels[l];
            expect_within((double)level->triangle_count, 12, budgets[i % FORMS][l], "triangles", i,
                          l);
            for (size_t k = 0; k < 3 * level->triangle_count; ++k)
                assert_true(level->indices[k] < level->vertex_count);
            float lowest = INFINITY;
            for (size_t k = 0; k < level->vertex_count; ++k) {
                const terrain_plant_vertex *vertex = &level->vertices[k];
                const float *at = vertex->position, *normal = vertex->normal;
                expect_within(hypotf(at[0], at[2]), 0, 10, "the radius", i, l);
                expect_within(at[1], -1, 19, "the height", i, l);
                expect_within(hypotf(hypotf(normal[0], normal[1]), normal[2]), 0.99, 1.01,
                              "a normal's length", i, l);
                assert_true(isfinite(vertex->uv[0]) && isfinite(vertex->uv[1]));
                if (at[1] <= 0 || form_of(i) == TERRAIN_PLANT_STONE)
                    assert_int_equal(vertex->sway, 0);
                lowest = fminf(lowest, at[1]);
            }
            expect_within(lowest, -1, 0, "the foot", i, l);
        }
    }
}

/* A parallel view of one level. */
typedef struct plant_snapshot {
    float axes[3][3]; /* Across, up and towards the eye. */
    float middle, span;
    float depth[PIXELS][PIXELS], green[PIXELS][PIXELS];
} plant_snapshot;

static const uint8_t *texel_at(const terrain_plant_model *model, float u, float v)
{
    const int32_t column =
        (int32_t)floorf(u * (float)model->picture_width) & (model->picture_width - 1);
    const int32_t row =
        (int32_t)floorf(v * (float)model->picture_height) & (model->picture_height - 1);
    return &model->picture[4 * (row * model->picture_width + column)];
}

static void draw_pixel(plant_snapshot *view, const terrain_plant_model *model,
                       const terrain_plant_vertex *corners[3], float at[3][3], int x, int y)
{
    float weights[3], sum = 0, u = 0, v = 0, depth = 0, tint = 0;
    for (int k = 0; k < 3; ++k) {
        const float *a = at[(k + 1) % 3], *b = at[(k + 2) % 3];
        weights[k] = (a[0] - (float)x) * (b[1] - (float)y) - (b[0] - (float)x) * (a[1] - (float)y);
        sum += weights[k];
    }
    for (int k = 0; k < 3; ++k) {
        if (weights[k] * sum <= 0)
            return;
        const float weight = weights[k] / sum;
        u += weight * corners[k]->uv[0];
        v += weight * corners[k]->uv[1];
        depth += weight * at[k][2];
        tint += weight * (float)corners[k]->colour[1];
    }
    const uint8_t *texel = texel_at(model, u, v);
    if (texel[3] < 128 || depth < view->depth[y][x])
        return;
    view->depth[y][x] = depth;
    view->green[y][x] =
        (float)(trn_srgb_to_linear(texel[1] / 255.0) * trn_srgb_to_linear(tint / 255.0));
}

static void draw_level(plant_snapshot *view, const terrain_plant_model *model, int l)
{
    const terrain_plant_level *level = &model->levels[l];
    for (size_t t = 0; t < level->triangle_count; ++t) {
        const terrain_plant_vertex *corners[3];
        float at[3][3], low[3] = {PIXELS, PIXELS, PIXELS}, high[3] = {0};
        for (size_t k = 0; k < 3; ++k) {
            corners[k] = &level->vertices[level->indices[3 * t + k]];
            const float *p = corners[k]->position;
            for (int a = 0; a < 3; ++a) {
                const float *axis = view->axes[a];
                const float along =
                    axis[0] * p[0] + axis[1] * (p[1] - view->middle) + axis[2] * p[2];
                at[k][a] = PIXELS * (0.5f + along / view->span);
                low[a] = fminf(low[a], fmaxf(at[k][a], 0));
                high[a] = fmaxf(high[a], fminf(at[k][a], PIXELS - 1));
            }
        }
        for (int y = (int)low[1]; y <= (int)high[1]; ++y)
            for (int x = (int)low[0]; x <= (int)high[0]; ++x)
                draw_pixel(view, model, corners, at, x, y);
    }
}

typedef struct level_look {
    double area, green; /* In pixels, and its mean albedo. */
} level_look;

/* From three sides, at `pitch` radians above level. */
static level_look look_at(const terrain_plant_model *model, int level, float pitch)
{
    float top = 0, widest = 0;
    for (size_t k = 0; k < model->levels[0].vertex_count; ++k) {
        const float *at = model->levels[0].vertices[k].position;
        top = fmaxf(top, at[1]);
        widest = fmaxf(widest, 2 * hypotf(at[0], at[2]));
    }
    level_look look = {0};
    for (int side = 0; side < 3; ++side) {
        const float c = cosf((float)side), s = sinf((float)side), up = sinf(pitch),
                    out = cosf(pitch);
        plant_snapshot view = {
            .axes = {{c, 0, -s}, {-s * up, out, -c * up}, {s * out, up, c * out}},
            .middle = top / 2,
            .span = 1.2f * fmaxf(top, widest)};
        draw_level(&view, model, level);
        for (int y = 0; y < PIXELS; ++y) {
            for (int x = 0; x < PIXELS; ++x) {
                look.area += view.depth[y][x] > 0;
                look.green += view.green[y][x];
            }
        }
    }
    look.green /= look.area;
    return look;
}

static void levels_keep_the_silhouette_and_the_colour(void **state)
{
    (void)state;
    for (int i = 0; i < MODELS; ++i) {
        for (int from_above = 0; from_above < 2; ++from_above) {
            const float pitch = 0.8f * (float)from_above;
            const level_look finest = look_at(models[i], 0, pitch);
            expect_within(finest.area / (3 * PIXELS * PIXELS), 0.03, 0.6, "the cover", i, 0);
            expect_within(finest.green, 0.035, 0.2, "the albedo", i, 0);
            for (int level = 1; level < 3; ++level) {
                const level_look coarser = look_at(models[i], level, pitch);
                expect_within(coarser.area / finest.area, 0.75, 1.25, "the area", i, level);
                expect_within(coarser.green / finest.green, 0.85, 1.15, "the colour", i, level);
            }
        }
    }
}

/* Leaves that crossed a card's edge would be cut off in a straight line. */
static void cards_end_beyond_their_leaves(void **state)
{
    (void)state;
    for (int i = 0; i < MODELS; ++i) {
        for (int l = 0; l < 3 && form_of(i) != TERRAIN_PLANT_STONE; ++l) {
            const terrain_plant_level *level = &models[i]->levels[l];
            double opaque = 0, samples = 0;
            for (size_t t = 0; t < level->triangle_count; ++t) {
                const terrain_plant_vertex *a = &level->vertices[level->indices[3 * t + 1]];
                const terrain_plant_vertex *b = &level->vertices[level->indices[3 * t + 2]];
                for (int step = 0; step < 20 && a->leaf; ++step) {
                    const float share = ((float)step + 0.5f) / 20;
                    opaque += texel_at(models[i], a->uv[0] + share * (b->uv[0] - a->uv[0]),
                                       a->uv[1] + share * (b->uv[1] - a->uv[1]))[3] >= 128;
                    samples++;
                }
            }
            expect_within(opaque / samples, 0, 0.05, "the opaque share of the edges", i, l);
        }
    }
}

static bool same_model(const terrain_plant_model *a, const terrain_plant_model *b)
{
    const terrain_plant_level *first = a->levels, *second = b->levels;
    return first->vertex_count == second->vertex_count &&
           memcmp((const uint8_t *)first->vertices, (const uint8_t *)second->vertices,
                  first->vertex_count * sizeof *first->vertices) == 0 &&
           memcmp(a->picture, b->picture,
                  (size_t)a->picture_width * (size_t)a->picture_height * 4) == 0;
}

static void the_variant_alone_decides_the_individual(void **state)
{
    (void)state;
    for (int i = 0; i < FORMS; ++i) {
        for (uint32_t variant = 0; variant < 2; ++variant) {
            terrain_plant_model *again = generate(i, variant);
            assert_true(again && same_model(models[i], again) == (variant == 0));
            trn_free(&host, again);
        }
    }
}

static void a_failed_allocation_is_reported_and_leaks_nothing(void **state)
{
    (void)state;
    static test_faults faults;
    terrain_plant_model *model = NULL;
    for (uint64_t failing = 1; !model; ++failing) {
        faults_init(&faults);
        faults.fail_allocation = failing;
        trn_host faulty;
        terrain_error error = {0};
        assert_ok(trn_host_init(&faulty, &faults.hooks, &error), error);
        model = trn_generate_plant(&faulty, TERRAIN_PLANT_BUSH, TRN_CLIMATE_ARID, 0, &error);
        assert_int_equal(faults.injected, !model);
        assert_true(model ? failing > 1 : error.code == TERRAIN_ERROR_MEMORY);
        trn_free(&faulty, model);
        assert_true(faults_clean(&faults));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(levels_are_valid_and_within_their_budgets),
        cmocka_unit_test(levels_keep_the_silhouette_and_the_colour),
        cmocka_unit_test(cards_end_beyond_their_leaves),
        cmocka_unit_test(the_variant_alone_decides_the_individual),
        cmocka_unit_test(a_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, make_models, free_models);
}
