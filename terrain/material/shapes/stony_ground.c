/* Scree, gravel, soil and hummocks: stones that lie on earth, or in it. */
#include "material/shapes/material_shapes.h"

#include <math.h>

#include "material/shapes/stone_heaps.h"

static void drop(trn_canvas *canvas, trn_stones stones)
{
    trn_drop_stones(&canvas->height, &canvas->tone, &canvas->random, stones);
}

/* Keeps the earth's heights in `spare`, and a fine noise in `fine`. */
static void lay_earth(trn_canvas *canvas, float swell, float lumps)
{
    trn_canvas_noise(canvas, &canvas->broad, 8, 32, 0.6f);
    trn_canvas_noise(canvas, &canvas->fine, 64, 256, 0.65f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        canvas->spare.at[i] = swell * canvas->broad.at[i] + lumps * canvas->fine.at[i];
    canvas->height = canvas->spare;
    trn_field_fill(&canvas->tone, 0);
}

/* Earth clings to the stones up to `dusted` above it. `pitting` roughens them. */
static void weather_stones(trn_canvas *canvas, float dusted, float pitting)
{
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {

        const float mottle = canvas->fine.at[i], own = canvas->tone.at[i];
        const float bare = trn_saturate((canvas->height.at[i] - canvas->spare.at[i]) / dusted);
        /* The low digits of a stone's tone serve as a second random number. */
        const float tint = trn_fraction(37 * own);
        canvas->tint.at[i] = tint * tint;
        canvas->tone.at[i] = bare * own * (0.5f + 0.5f * own * own) + 0.13f * mottle;
        canvas->filler.at[i] = 1 - bare;
        canvas->height.at[i] += pitting * bare * mottle;
    }
    trn_field_soften(&canvas->tone, &canvas->scratch, 0.15f);
    trn_field_soften(&canvas->tint, &canvas->scratch, 0.2f);
}

void trn_shape_scree(trn_canvas *canvas)
{
    canvas->random = 3;
    lay_earth(canvas, 1.4f, 0.9f);
    drop(canvas,
         (trn_stones){500, 13, 7, .thickness = 0.45f, .lift = 0.1f, .tilt = 0.3f, .tries = 3});
    drop(canvas,
         (trn_stones){230, 36, 14, .thickness = 0.42f, .lift = 0.12f, .tilt = 0.26f, .tries = 10});
    drop(canvas,
         (trn_stones){1100, 13, 4.5f, .thickness = 0.5f, .lift = 0.08f, .tilt = 0.3f, .tries = 7});
    weather_stones(canvas, 2.5f, 0.36f);
    trn_field_temper(&canvas->height, 4);
}

void trn_shape_gravel(trn_canvas *canvas)
{
    canvas->random = 4;
    lay_earth(canvas, 0.4f, 0.6f);
    drop(canvas, (trn_stones){700, 9, 5.5f, .thickness = 0.45f, .tilt = 0.15f, .tries = 3,
                              .rounded = true});
    drop(canvas, (trn_stones){330, 20, 11, .thickness = 0.6f, .lift = 0.14f, .tilt = 0.14f,
                              .tries = 24, .rounded = true});
    drop(canvas, (trn_stones){850, 9, 4.5f, .thickness = 0.6f, .lift = 0.12f, .tilt = 0.2f,
                              .tries = 12, .rounded = true});
    weather_stones(canvas, 1.5f, 0.05f);
    trn_field_temper(&canvas->height, 4);
}

void trn_shape_soil(trn_canvas *canvas)
{
    canvas->random = 5;
    lay_earth(canvas, 1.3f, 0.25f);
    /* Clods are earth too, and crumble. */
    drop(canvas,
         (trn_stones){400, 15, 5, .thickness = 0.33f, .lift = -0.04f, .tilt = 0.2f, .tries = 1});
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i)
        canvas->height.at[i] += 0.7f * fabsf(canvas->fine.at[i]);
    canvas->spare = canvas->height;
    drop(canvas, (trn_stones){55, 20, 10, .thickness = 0.62f, .lift = -0.05f, .tilt = 0.2f,
                              .tries = 6, .rounded = true});
    drop(canvas,
         (trn_stones){600, 16, 2.8f, .thickness = 0.6f, .lift = -0.1f, .tilt = 0.3f, .tries = 2});
    weather_stones(canvas, 3.5f, 0.16f);
    trn_field_add(&canvas->tone, &canvas->broad, 0.1f);
    trn_field_temper(&canvas->height, 6);
}

void trn_shape_hummocks(trn_canvas *canvas)
{
    canvas->random = 6;
    trn_field_fill(&canvas->height, 0);
    trn_field_fill(&canvas->tone, 0);
    drop(canvas, (trn_stones){2700, 9, 2.8f, .thickness = 0.55f, .tilt = 0.3f});
    trn_canvas_noise(canvas, &canvas->broad, 32, 256, 0.7f);
    trn_canvas_noise(canvas, &canvas->fine, 128, 256, 1.3f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        canvas->tone.at[i] = 0.45f * canvas->fine.at[i] - 0.25f * canvas->height.at[i];
        canvas->height.at[i] += 1.3f * canvas->broad.at[i] + 0.25f * canvas->fine.at[i];
    }
    trn_field_level(&canvas->height, &canvas->scratch, 16, 1);
}
