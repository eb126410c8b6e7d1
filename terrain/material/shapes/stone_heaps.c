#include "material/shapes/stone_heaps.h"

#include <math.h>
#include <string.h>

enum {
    FLANKS = 6,
    FACETS = 3,
    LANES = 4, /* Texels that go together. They divide the side, so they never straddle an edge. */
    PATCH_TEXELS = 256
};

typedef struct stone_plane {
    float height;
    trn_field_vector fall;
} stone_plane;

typedef struct stone {
    int32_t x, y; /* Its middle. All else is measured from there. */
    /* An ellipse round it: half its height, half its middle row, and how its rows shift. */
    float reach, half_chord, skew;
    bool rounded;
    float rim, thickness, tone;
    trn_field_vector tilt;
    /* A point's product with one of these is 1 on that flank's part of the rim. */
    trn_field_vector flanks[FLANKS];
    /* An angular stone is the space under these and a flat top. */
    stone_plane planes[FLANKS + FACETS];
} stone;

/* Some of a stone's texels in one list. Its rows are too short for vector instructions to pay. */
typedef struct stone_patch {
    int32_t count;
    float x[PATCH_TEXELS], y[PATCH_TEXELS];
    size_t starts[PATCH_TEXELS / LANES];
} stone_patch;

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
        const float fall = radius * trn_field_random_in(random, 1.3f, 3.2f);
        piece->planes[i] =
            (stone_plane){fall, {fall * piece->flanks[i].x, fall * piece->flanks[i].y}};
    }
    const float spread = (kind->rounded ? 1.08f : 1.2f) + 1 / radius;
    const float long_y = length * axis.y, wide_y = width * axis.x;
    const float squared_reach = long_y * long_y + wide_y * wide_y;
    piece->reach = spread * sqrtf(squared_reach);
    piece->half_chord = spread * length * width / sqrtf(squared_reach);
    piece->skew = (length * length - width * width) * axis.x * axis.y / squared_reach;
}

static void cut_facets(stone *piece, uint32_t *random, float radius)
{
    const float first = trn_field_random(random);
    for (int i = 0; i < FACETS; ++i) {
        const trn_field_vector facing = trn_field_direction(first + 0.37f * (float)i);
        const float slope = 0.28f * (float)(i + 1) * trn_field_random_in(random, 0.7f, 1.3f);
        const float height =
            piece->thickness + slope * radius * trn_field_random_in(random, 0, 0.4f);
        piece->planes[FLANKS + i] = (stone_plane){height, {slope * facing.x, slope * facing.y}};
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
static void shape_rounded(const stone *restrict piece, const stone_patch *restrict patch,
                          float *restrict tops)
{
    for (int32_t at = 0; at < patch->count; ++at) {
        float cubes = 0;
        for (int i = 0; i < FLANKS; ++i) {
            const float out = trn_greater(
                piece->flanks[i].x * patch->x[at] + piece->flanks[i].y * patch->y[at], 0);
            cubes += out * out * out;
        }
        const float inside = 1 - 0.75f * cubes, beyond = trn_lesser(inside, 0);
        tops[at] = piece->thickness * (sqrtf(inside - beyond) + beyond * (2 - 6 * beyond));
    }
}

static void shape_angular(const stone *restrict piece, const stone_patch *restrict patch,
                          float *restrict tops)
{
    for (int32_t at = 0; at < patch->count; ++at) {
        float top = piece->thickness;
        for (int i = 0; i < FLANKS + FACETS; ++i)
            top = trn_lesser(top, piece->planes[i].height - piece->planes[i].fall.x * patch->x[at] -
                                      piece->planes[i].fall.y * patch->y[at]);
        tops[at] = top + 2 * trn_lesser(top, 0);
    }
}

static void draw_patch(trn_tiling_field *height, trn_tiling_field *tone, const stone *piece,
                       stone_patch *patch)
{
    float tops[PATCH_TEXELS], tones[PATCH_TEXELS], heights[PATCH_TEXELS];
    const int32_t count = patch->count;
    (piece->rounded ? shape_rounded : shape_angular)(piece, patch, tops);
    for (int32_t at = 0; at < count; at += LANES) {
        memcpy(heights + at, height->at + patch->starts[at / LANES], sizeof(float[LANES]));
        memcpy(tones + at, tone->at + patch->starts[at / LANES], sizeof(float[LANES]));
    }
    for (int32_t at = 0; at < count; ++at) {
        const float top =
            tops[at] + piece->rim + piece->tilt.x * patch->x[at] + piece->tilt.y * patch->y[at];
        const float shown = top > heights[at] ? 1.0f : 0.0f;
        tones[at] = shown * piece->tone + (1 - shown) * tones[at];
        heights[at] = trn_greater(top, heights[at]);
    }
    for (int32_t at = 0; at < count; at += LANES) {
        memcpy(height->at + patch->starts[at / LANES], heights + at, sizeof(float[LANES]));
        memcpy(tone->at + patch->starts[at / LANES], tones + at, sizeof(float[LANES]));
    }
    patch->count = 0;
}

static void draw(trn_tiling_field *height, trn_tiling_field *tone, const stone *piece)
{
    stone_patch patch;
    patch.count = 0;
    const int32_t reach = (int32_t)piece->reach;
    for (int32_t y = -reach; y <= reach; ++y) {
        /* The chord of the ellipse that holds it. */
        const float share = (float)y / piece->reach, middle = piece->skew * (float)y;
        const float half = piece->half_chord * sqrtf(1 - share * share);
        const int32_t left = TRN_FIELD_SIDE + piece->x + (int32_t)(middle - half);
        const int32_t right = TRN_FIELD_SIDE + piece->x + (int32_t)(middle + half);
        for (int32_t x = left / LANES * LANES; x <= right; x += LANES) {
            patch.starts[patch.count / LANES] = trn_field_index(x, piece->y + y);
            for (int32_t i = 0; i < LANES; ++i) {
                patch.x[patch.count + i] = (float)(x + i - piece->x - TRN_FIELD_SIDE);
                patch.y[patch.count + i] = (float)y;
            }
            patch.count += LANES;
            if (patch.count == PATCH_TEXELS)
                draw_patch(height, tone, piece, &patch);
        }
    }
    draw_patch(height, tone, piece, &patch);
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
