/* Snow that a wind along the rows has heaped into drifts and rippled. */
#include "material/shapes/material_shapes.h"

enum {
    SIDE = TRN_FIELD_SIDE
};

/* From 0 to 1 and back in each unit of `phase`: a long slope up to a crest, then a short lee. */
static float dune(float phase, float windward)
{
    const float part = trn_fraction(phase);
    const float rise = trn_lesser(part * (1 / windward), (1 - part) * (1 / (1 - windward)));
    return rise * rise * (2 - rise);
}

void trn_shape_snow(trn_canvas *canvas)
{
    canvas->random = 9;
    trn_canvas_noise(canvas, &canvas->broad, 8, 32, 0.3f);
    trn_canvas_noise(canvas, &canvas->spare, 8, 16, 0.5f);
    trn_canvas_noise(canvas, &canvas->tint, 16, 64, 0.4f);
    trn_canvas_noise(canvas, &canvas->fine, 64, 256, 0.8f);
    for (int32_t y = 0; y < SIDE; ++y)
        for (int32_t x = 0; x < SIDE; ++x) {
            const size_t i = (size_t)y * SIDE + (size_t)x;
            const float bend = canvas->broad.at[i], swell = canvas->spare.at[i];
            const float wander = canvas->tint.at[i];
            /* Each train of waves fits the repeat a whole number of times. */
            const float drift = dune((float)(5 * x + 2 * y) / SIDE + 0.15f * bend, 0.75f);
            const float ripple =
                dune((float)(33 * x + 9 * y) / SIDE + 0.35f * bend + 0.36f * wander, 0.68f);
            const float drifted = trn_ease(0.6f + 0.2f * swell);
            const float rippled = trn_ease(0.55f - 0.25f * swell + 0.2f * wander);
            canvas->height.at[i] = 0.8f * swell + 9 * drifted * (drift - 0.4f) +
                                   0.9f * rippled * ripple + 0.2f * wander +
                                   0.08f * canvas->fine.at[i];
            canvas->tone.at[i] = 0.5f * drift - 0.25f + 0.15f * canvas->fine.at[i];
            canvas->tint.at[i] = rippled;
            canvas->filler.at[i] = 0;
        }
}
