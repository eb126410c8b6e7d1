/* Plates of dried mud that curl up at their rims, with finer cracks across them. */
#include "material/shapes/material_shapes.h"

#include "material/shapes/fracture.h"

enum {
    SPLITS = 3 /* Of each plate, into up to 2^SPLITS flakes. */
};

static void draw_flakes(trn_canvas *canvas, trn_shard plate)
{
    uint32_t *random = &canvas->random;
    trn_shard_jostle(&plate, random, 0.6f, 0.018f);
    plate.tone = 0.3f * trn_field_random(random);
    trn_shard flakes[1 << SPLITS] = {plate};
    float turn = trn_field_random(random);
    for (int32_t count = 1; count < 1 << SPLITS; count *= 2) {
        for (int32_t i = 0; i < count; ++i) {
            const trn_field_vector shift = trn_field_random_vector(random, 9, 9);
            const trn_field_vector middle = trn_bounds_of_shard(&flakes[i]).middle;
            const trn_field_vector facing =
                trn_field_direction(turn + 0.1f * trn_field_random(random));
            const float closure = 0.25f * (float)count + trn_field_random_in(random, -0.7f, 0.4f);
            flakes[count + i] = trn_shard_split(
                &flakes[i],
                trn_crack_through((trn_field_vector){middle.x + shift.x, middle.y + shift.y},
                                  facing, closure));
        }
        /* A new crack meets an old one squarely. */
        turn += 0.25f;
    }
    for (int32_t i = 0; i < 1 << SPLITS; ++i) {
        flakes[i].tone += 0.08f * trn_field_random(random);
        trn_shard_draw(&flakes[i], &canvas->height, &canvas->tone, &canvas->spare);
    }
}

void trn_shape_mud(trn_canvas *canvas)
{
    canvas->random = 7;
    const trn_cell_grid plates = {6, 7, 2, canvas->random};
    trn_tiling_field *from_rim = &canvas->filler, *from_crack = &canvas->spare;
    for (int32_t i = 0; i < plates.columns * plates.rows; ++i) {
        const trn_shard plate = trn_shard_of_cell(&plates, i);
        trn_shard_draw(&plate, &canvas->height, &canvas->tone, from_rim);
        draw_flakes(canvas, plate);
    }

    trn_canvas_noise(canvas, &canvas->fine, 32, 256, 0.7f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        const float noise = canvas->fine.at[i], inset = from_rim->at[i] + 0.55f * noise;
        const float curl = trn_saturate(1.2f - inset / 24), plate = trn_ease((inset - 2.6f) / 3.4f);
        const float hairline = trn_saturate(1 - (from_crack->at[i] + 0.25f * noise) / 2.2f);
        const float top = 6 + canvas->height.at[i] + 3.4f * curl * curl - 3 * hairline * hairline;
        canvas->height.at[i] = plate * top + (0.45f - 0.27f * plate) * noise;
        canvas->tone.at[i] =
            plate * (canvas->tone.at[i] + 0.3f * curl - 0.9f * hairline * hairline) + 0.16f * noise;
    }

    trn_canvas_noise(canvas, &canvas->broad, 8, 128, 0.55f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        canvas->tint.at[i] = trn_saturate(0.5f + 0.2f * canvas->broad.at[i]);
        canvas->broad.at[i] *= 4;
    }
    /* The noise also bends the cracks. */
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        canvas->spare.at[i] = canvas->broad.at[trn_field_opposite(i)];
    trn_field_warp(&canvas->height, &canvas->scratch, &canvas->broad, &canvas->spare);
    trn_field_warp(&canvas->tone, &canvas->scratch, &canvas->broad, &canvas->spare);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        canvas->filler.at[i] = trn_saturate(1.2f - canvas->height.at[i] / 4.5f);
}
