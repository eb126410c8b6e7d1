#include "material/shapes/stone_heaps.h"

#include <math.h>

enum {
    FLANKS = 6,
    FACETS = 4,
    LANES = 4 /* Rows are drawn in multiples of this, which suits vector instructions. */
};

typedef struct stone {
    int32_t x, y; /* Its middle. All else is measured from there. */
    trn_field_vector reach;
    bool rounded;
    float rim, thickness, tone;
    trn_field_vector tilt;
    /* A point's product with one of these is 1 on that flank's part of the rim. */
    trn_field_vector flanks[FLANKS];
    /* Of an angular stone: how far each flank falls from the middle to the rim, and the planes that
     * cut its top. */
    float falls[FLANKS], facet_heights[FACETS];
    trn_field_vector facet_slopes[FACETS];
} stone;

static void outline(stone *piece, uint32_t *random, const trn_stones *kind, float radius)
{
    const float stretch = trn_field_random_in(random, 1, 1.4f) + (kind->bedded ? 0.4f : 0);
    const trn_field_vector axis =
        trn_field_direction((kind->bedded ? 0.035f : 0.5f) * trn_field_random(random));
    const float first = trn_field_random(random), length = radius * stretch,
                width = radius / stretch;
    for (int i = 0; i < FLANKS; ++i) {
        const trn_field_vector facing =
            trn_field_direction(first + ((float)i + 0.33f * trn_field_random(random)) / FLANKS);
        const float nearness = trn_field_random_in(random, 0.95f, 1.3f);
        const float along = nearness * facing.x / length, across = nearness * facing.y / width;
        piece->flanks[i] =
            (trn_field_vector){along * axis.x - across * axis.y, along * axis.y + across * axis.x};
        piece->falls[i] = radius * trn_field_random_in(random, 1.3f, 3.2f);
    }
    const float long_x = length * axis.x, long_y = length * axis.y;
    const float wide_x = width * axis.y, wide_y = width * axis.x;
    const float spread = kind->rounded ? 1.05f : 1.15f;
    piece->reach.x = spread * sqrtf(long_x * long_x + wide_x * wide_x) + 1;
    piece->reach.y = spread * sqrtf(long_y * long_y + wide_y * wide_y) + 1;
}

static void cut_facets(stone *piece, uint32_t *random, float radius)
{
    const float first = trn_field_random(random);
    for (int i = 0; i < FACETS; ++i) {
        const trn_field_vector facing = trn_field_direction(first + 0.37f * (float)i);
        const float slope = 0.28f * (float)i * trn_field_random_in(random, 0.7f, 1.3f);
        piece->facet_slopes[i] = (trn_field_vector){slope * facing.x, slope * facing.y};
        piece->facet_heights[i] =
            piece->thickness + slope * radius * trn_field_random_in(random, 0, 0.4f);
    }
}

/* Returns the height of what it rests on. */
static float settle(stone *piece, const trn_tiling_field *height, uint32_t *random, int32_t tries,
                    float radius)
{
    static const trn_field_vector feet[] = {
        {0, 0}, {0.8f, 0}, {-0.8f, 0}, {0.4f, 0.7f}, {-0.4f, 0.7f}, {0.4f, -0.7f}, {-0.4f, -0.7f}};
    const size_t count = sizeof feet / sizeof *feet;
    float lowest = INFINITY;
    do {
        const int32_t x = (int32_t)trn_field_random_in(random, 0, TRN_FIELD_SIDE);
        const int32_t y = (int32_t)trn_field_random_in(random, 0, TRN_FIELD_SIDE);
        float highest = -INFINITY, sum = 0;
        for (size_t i = 0; i < count; ++i) {
            const float under = height->at[trn_field_index(x + (int32_t)(radius * feet[i].x),
                                                           y + (int32_t)(radius * feet[i].y))];
            highest = trn_greater(highest, under);
            sum += under;
        }
        const float rest = 0.4f * highest + 0.6f * sum / (float)count;
        if (rest < lowest) {
            lowest = rest;
            piece->x = x;
            piece->y = y;
        }
    } while (--tries > 0);
    return lowest;
}

/* The cubes round off the corners between the flanks. Past the rim it falls steeply away. */
static float rounded_top(const stone *piece, float x, float y)
{
    float inside = 1;
    for (int i = 0; i < FLANKS; ++i) {
        const float out = trn_greater(piece->flanks[i].x * x + piece->flanks[i].y * y, 0);
        inside -= 0.75f * out * out * out;
    }
    const float beyond = trn_lesser(inside, 0);
    return piece->thickness * (sqrtf(trn_greater(inside, 0)) + beyond * (2 - 6 * beyond));
}

static float angular_top(const stone *piece, float x, float y)
{
    float top = INFINITY;
    for (int i = 0; i < FLANKS; ++i)
        top = trn_lesser(top,
                         piece->falls[i] * (1 - piece->flanks[i].y * y - piece->flanks[i].x * x));
    for (int i = 0; i < FACETS; ++i)
        top = trn_lesser(top, piece->facet_heights[i] - piece->facet_slopes[i].y * y -
                                  piece->facet_slopes[i].x * x);
    return top + 2 * trn_lesser(top, 0);
}

/* Draws `count` columns of it, from column `left` of the fields. */
static void draw_columns(float *restrict heights, float *restrict tones, stone piece, int32_t left,
                         int32_t count)
{
    for (int32_t row = -(int32_t)piece.reach.y; row <= (int32_t)piece.reach.y; ++row) {
        const size_t start = trn_field_index(left, piece.y + row);
        const float y = (float)row;
        for (int32_t i = 0; i < count; ++i) {
            const float x = (float)(left - piece.x + i), before = heights[start + (size_t)i];
            const float shape =
                piece.rounded ? rounded_top(&piece, x, y) : angular_top(&piece, x, y);
            const float top = piece.rim + piece.tilt.y * y + piece.tilt.x * x + shape;
            const float shown = top > before ? 1.0f : 0.0f;
            tones[start + (size_t)i] = shown * piece.tone + (1 - shown) * tones[start + (size_t)i];
            heights[start + (size_t)i] = trn_greater(top, before);
        }
    }
}

static void draw(trn_tiling_field *height, trn_tiling_field *tone, const stone *piece)
{
    const int32_t width = (2 * (int32_t)piece->reach.x + LANES) / LANES * LANES;
    const int32_t left = piece->x - width / 2, end = left + width;
    for (int32_t x = left; x < end; x += trn_field_run(x, end))
        draw_columns(height->at, tone->at, *piece, x, trn_field_run(x, end));
}

void trn_drop_stones(trn_tiling_field *height, trn_tiling_field *tone, uint32_t *random,
                     trn_stones stones)
{
    const float ratio = stones.largest / stones.smallest;
    for (int32_t i = 0; i < stones.count; ++i) {
        /* So each halving of the size covers the same area, as in broken rock. */
        const float radius =
            stones.largest / sqrtf(1 + (ratio * ratio - 1) * (float)i / (float)stones.count);
        stone piece = {.rounded = stones.rounded, .tone = trn_field_random(random)};
        piece.thickness = radius * stones.thickness * trn_field_random_in(random, 0.8f, 1.2f);
        piece.tilt = trn_field_random_vector(random, stones.tilt, stones.tilt);
        outline(&piece, random, &stones, radius);
        if (!stones.rounded)
            cut_facets(&piece, random, radius);
        const float rest = settle(&piece, height, random, stones.tries, radius);
        piece.rim = (stones.tries ? rest : 0) + radius * stones.lift;
        draw(height, tone, &piece);
    }
}
