/* The generated materials, measured from their pixels alone. */
#include "support/test.h"

#include <stdlib.h>

#include "material/generated_materials.h"

enum {
    SIDE = TRN_FIELD_SIDE,
    BYTES = 4 * TRN_FIELD_TEXELS,
    MATERIALS = TRN_MATERIAL_COUNT - TRN_MATERIAL_ROCK,
    PICTURES = 2 * MATERIALS + 3
};

static uint8_t *generate_all(void)
{
    trn_host host;
    assert_true(trn_host_init(&host, NULL, NULL));
    trn_workshop *shop = trn_workshop_create(&host, NULL);
    uint8_t *all = malloc((size_t)PICTURES * BYTES), *next = all;
    assert_true(shop && all);
    for (trn_material material = TRN_MATERIAL_ROCK; material < TRN_MATERIAL_COUNT; ++material) {
        trn_make_material(shop, material, (trn_layer_pixels){next, next + BYTES});
        next += 2 * BYTES;
    }
    trn_make_variation(shop, next);
    trn_make_crags(shop, next + BYTES);
    trn_make_hummocks(shop, next + 2 * BYTES);
    trn_free(&host, shop);
    return all;
}

static int generate(void **state)
{
    *state = generate_all();
    return 0;
}

static int forget(void **state)
{
    free(*state);
    return 0;
}

/* How much two columns differ, or two rows. */
static long step_between(const uint8_t *rgba, bool rows, int32_t first, int32_t second)
{
    long sum = 0;
    for (int32_t along = 0; along < SIDE; ++along) {
        const size_t a = rows ? trn_field_index(along, first) : trn_field_index(first, along);
        const size_t b = rows ? trn_field_index(along, second) : trn_field_index(second, along);
        for (size_t c = 0; c < 4; ++c)
            sum += abs(rgba[4 * a + c] - rgba[4 * b + c]);
    }
    return sum;
}

static void generated_textures_tile(void **state)
{
    for (int picture = 0; picture < 2 * PICTURES; ++picture) {
        const uint8_t *rgba = (const uint8_t *)*state + picture / 2 * BYTES;
        const bool rows = picture % 2;
        long greatest = 0;
        for (int32_t i = 0; i + 1 < SIDE; ++i) {
            const long step = step_between(rgba, rows, i, i + 1);
            greatest = step > greatest ? step : greatest;
        }
        assert_true(step_between(rgba, rows, SIDE - 1, 0) <= greatest);
        /* Cut short, the picture would fail. */
        assert_true(step_between(rgba, rows, SIDE - 100, 0) > greatest);
    }
}

static void generated_textures_are_the_same_every_time(void **state)
{
    uint8_t *again = generate_all();
    assert_memory_equal(again, *state, (size_t)PICTURES * BYTES);
    free(again);
}

static void generated_normals_lean_away_from_rising_ground(void **state)
{
    for (int material = 0; material < MATERIALS; ++material) {
        const uint8_t *colour = (const uint8_t *)*state + 2 * material * BYTES,
                      *surface = colour + BYTES;
        int wrong = 0, right = 0;
        for (size_t i = SIDE; i < TRN_FIELD_TEXELS - SIDE; ++i)
            for (size_t axis = 0; axis < 2; ++axis) {
                const size_t stride = axis ? SIDE : 1;
                const int rise = colour[4 * (i + stride) + 3] - colour[4 * (i - stride) + 3];
                const int lean = rise * (2 * surface[4 * i + axis] - 255);
                wrong += lean > 0;
                right += lean < 0;
            }
        assert_true(wrong < right / 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generated_textures_tile),
        cmocka_unit_test(generated_textures_are_the_same_every_time),
        cmocka_unit_test(generated_normals_lean_away_from_rising_ground),
    };
    return cmocka_run_group_tests(tests, generate, forget);
}
