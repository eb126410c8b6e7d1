/* Short turf, with tussocks whose blades arch outwards from a mound. */
#include "material/shapes/material_shapes.h"

#include <math.h>

enum {
    TURF_BLADES = 7000,
    TUSSOCKS_A_SIDE = 10
};

typedef struct grass_blade {
    trn_field_vector root, heading;
    float length, bend;
    float rise; /* Of its tip above the mound. */
    float tone, dryness;
} grass_blade;

static grass_blade sprout(uint32_t *random, trn_field_vector root, float turn, float length)
{
    grass_blade blade = {.root = root, .heading = trn_field_direction(turn)};
    blade.length = length * trn_field_random_in(random, 0.6f, 1.3f);
    blade.bend = 0.035f * trn_field_random(random);
    blade.rise = trn_field_random_in(random, 1.5f, 3);
    blade.tone = 0.55f * trn_field_random(random);
    const float age = trn_field_random_in(random, 0, 1);
    blade.dryness = age > 0.9f ? 1 : 0.3f * age;
    return blade;
}

static void paint(trn_canvas *canvas, size_t at, float cover, const grass_blade *blade, float along)
{
    canvas->spare.at[at] += cover * (blade->rise * (0.4f + 0.6f * along) - canvas->spare.at[at]);
    canvas->tone.at[at] += cover * (blade->tone + 0.6f * along - 0.25f - canvas->tone.at[at]);
    canvas->tint.at[at] += cover * (blade->dryness - canvas->tint.at[at]);
}

/* A line smoothed as Xiaolin Wu's are: each step is shared between the two texels astride it. */
static void draw_blade(trn_canvas *canvas, const grass_blade *blade)
{
    trn_field_vector at = {blade->root.x + TRN_FIELD_SIDE, blade->root.y + TRN_FIELD_SIDE};
    trn_field_vector step = blade->heading;
    const int32_t steep = fabsf(step.y) > fabsf(step.x), steps = (int32_t)blade->length;
    const float per_step = 1 / blade->length;
    for (int32_t i = 0; i < steps; ++i) {
        const int32_t x = (int32_t)at.x, y = (int32_t)at.y;
        const float along = (float)i * per_step, width = 1.6f - along;
        const float share = steep ? at.x - (float)x : at.y - (float)y;
        paint(canvas, trn_field_index(x, y), trn_lesser(width * (1 - share), 1), blade, along);
        paint(canvas, trn_field_index(x + steep, y + 1 - steep), trn_lesser(width * share, 1),
              blade, along);
        step.x -= blade->bend * step.y;
        step.y += blade->bend * step.x;
        at.x += step.x;
        at.y += step.y;
    }
}

static void raise_mound(trn_tiling_field *height, trn_field_vector middle, float radius, float top)
{
    const int32_t reach = (int32_t)radius;
    const float scale = 1 / (radius * radius);
    for (int32_t y = -reach; y <= reach; ++y)
        for (int32_t x = -reach; x <= reach; ++x) {
            const float inside = trn_greater(1 - (float)(x * x + y * y) * scale, 0);
            float *texel =
                height->at + trn_field_index((int32_t)middle.x + x, (int32_t)middle.y + y);
            /* Mounds that meet merge, and do not add up. */
            *texel = trn_greater(*texel, 0.4f * *texel + top * trn_ease(1.05f * inside));
        }
}

static void grow_tussock(trn_canvas *canvas, trn_field_vector middle)
{
    uint32_t *random = &canvas->random;
    const float radius = trn_field_random_in(random, 15, 34);
    const float tone = 0.1f + 0.2f * trn_field_random(random);
    raise_mound(&canvas->height, middle, 1.15f * radius, 0.4f * radius);
    /* From the outside in, so that the inner blades lie over the outer. */
    const int32_t count = (int32_t)(0.13f * radius * radius);
    for (int32_t i = count; i > 0; --i) {
        const float turn = trn_field_random(random), out = 0.6f * radius * (float)i / (float)count;
        const trn_field_vector way = trn_field_direction(turn);
        const trn_field_vector shift = trn_field_random_vector(random, 5, 5);
        const trn_field_vector root = {middle.x + out * way.x + shift.x,
                                       middle.y + out * way.y + shift.y};
        const float stray = 0.12f * trn_field_random(random);
        grass_blade blade = sprout(random, root, turn + stray, 6 + 0.75f * radius);
        blade.tone += tone;
        draw_blade(canvas, &blade);
    }
}

void trn_shape_grass(trn_canvas *canvas)
{
    uint32_t *random = &canvas->random;
    *random = 8;
    /* The blades' own heights gather in `spare`. */
    trn_field_fill(&canvas->spare, 0);
    trn_field_fill(&canvas->height, 0);
    trn_field_fill(&canvas->tone, -0.5f);
    trn_field_fill(&canvas->tint, 0.2f);
    for (int32_t i = 0; i < TURF_BLADES; ++i) {
        /* Three sweeps down the picture, which keep the work in the processor's cache. */
        const float across = trn_field_random_in(random, 0, TRN_FIELD_SIDE);
        const trn_field_vector root = {across,
                                       (float)(i * 3 % TURF_BLADES) * TRN_FIELD_SIDE / TURF_BLADES};
        const grass_blade blade = sprout(random, root, trn_field_random(random), 17);
        draw_blade(canvas, &blade);
    }
    const float spacing = (float)TRN_FIELD_SIDE / TUSSOCKS_A_SIDE;
    for (int32_t row = 0; row < TUSSOCKS_A_SIDE; ++row)
        for (int32_t column = 0; column < TUSSOCKS_A_SIDE; ++column) {
            const trn_field_vector shift = trn_field_random_vector(random, 0.55f, 0.55f);
            grow_tussock(canvas, (trn_field_vector){((float)column + 1 + shift.x) * spacing,
                                                    ((float)row + 1 + shift.y) * spacing});
        }

    trn_canvas_noise(canvas, &canvas->broad, 16, 64, 0.7f);
    for (size_t i = 0; i < TRN_FIELD_TEXELS; ++i) {
        const float noise = canvas->broad.at[i], blades = canvas->spare.at[i];
        canvas->height.at[i] += 0.9f * noise + 1.8f * blades;
        canvas->tint.at[i] = trn_saturate(canvas->tint.at[i] + 0.06f * noise);
        canvas->filler.at[i] = 0.7f * trn_saturate(1 - 2 * blades);
    }
}
