#include "draw/plants/impostor_pictures.h"

#include "base/srgb.h"
#include "lod/eye.h"

enum {
    CARD_WIDTH = TRN_IMPOSTOR_WIDTH,
    CARD_HEIGHT = 2 * CARD_WIDTH
};

static const float whole_turn = 6.2831853F;
/* Leaves a clear rim, so that neighbouring pictures do not run together. */
static const float rim = 1.04F;

typedef struct card_axes {
    float right[3], above[3], toward[3];
} card_axes;

/* A vertex as one picture sees it. */
typedef struct seen_vertex {
    float x, y, depth;
    float carried[9]; /* The picture's u and v, colour, the normal's x and y, openness, leaf. */
} seen_vertex;

typedef struct impostor_studio {
    trn_impostor *impostor;
    const terrain_plant_level *level;
    const trn_cutout *picture;
    int32_t left, bottom; /* Of the picture that is being taken. */
    seen_vertex *seen;
    float *depths;
    uint8_t *leaves;
    float roots[256]; /* The square root of each sRGB code's linear light. */
    double sums[5];   /* Of colour, leaves and texels. */
} impostor_studio;

static card_axes axes_of(int32_t column, int32_t row)
{
    const float round = whole_turn * (float)column / TRN_IMPOSTOR_COLUMNS;
    const float over = whole_turn / 4 * (float)row / (TRN_IMPOSTOR_ROWS - 1);
    const float x = sinf(round), z = cosf(round), rise = sinf(over), run = cosf(over);
    return (card_axes){{z, 0, -x}, {-x * rise, run, -z * rise}, {x * run, rise, z * run}};
}

static void measure_outline(trn_impostor_shape *shape, const terrain_plant_level *level)
{
    *shape = (trn_impostor_shape){.radius = 1e-3F};
    for (int32_t view = 0; view < TRN_IMPOSTOR_COLUMNS * TRN_IMPOSTOR_ROWS; view++) {
        const int32_t row = view / TRN_IMPOSTOR_COLUMNS;
        const card_axes axes = axes_of(view % TRN_IMPOSTOR_COLUMNS, row);
        for (size_t i = 0; i < level->vertex_count; i++) {
            const float *position = level->vertices[i].position;
            const float up = rim * trn_dot(position, axes.above);
            shape->radius = trn_maxf(shape->radius, rim * trn_dot(position, axes.right));
            shape->lows[row] = trn_minf(shape->lows[row], up);
            shape->highs[row] = trn_maxf(shape->highs[row], trn_maxf(up, 1e-3F));
        }
    }
    shape->top = shape->highs[0];
    for (int32_t row = 0; row < TRN_IMPOSTOR_ROWS; row++)
        shape->lows[row] -= (rim - 1) * shape->highs[row];
}

static void project_vertices(impostor_studio *studio, int32_t column, int32_t row)
{
    const trn_impostor_shape *shape = &studio->impostor->shape;
    const card_axes axes = axes_of(column, row);
    for (size_t i = 0; i < studio->level->vertex_count; i++) {
        const terrain_plant_vertex *from = &studio->level->vertices[i];
        const float length = sqrtf(trn_dot(from->normal, from->normal));
        studio->seen[i] = (seen_vertex){
            (trn_dot(from->position, axes.right) / shape->radius + 1) / 2 * CARD_WIDTH,
            (trn_dot(from->position, axes.above) - shape->lows[row]) /
                (shape->highs[row] - shape->lows[row]) * CARD_HEIGHT,
            trn_dot(from->position, axes.toward),
            {from->uv[0], from->uv[1], studio->roots[from->colour[0]],
             studio->roots[from->colour[1]], studio->roots[from->colour[2]],
             127.5F + 127 * trn_dot(from->normal, axes.right) / length,
             127.5F + 127 * trn_dot(from->normal, axes.above) / length, from->openness,
             from->leaf}};
    }
}

static int32_t wrap_texel(float place, int32_t side)
{
    return trn_clamp((int32_t)((place - floorf(place)) * (float)side), 0, side - 1);
}

static float carry(const seen_vertex *const corners[3], const float weights[3], int which)
{
    return weights[0] * corners[0]->carried[which] + weights[1] * corners[1]->carried[which] +
           weights[2] * corners[2]->carried[which];
}

static uint8_t to_code(float value)
{
    return (uint8_t)trn_minf(value + 0.5F, 255);
}

static void paint_texel(impostor_studio *studio, const seen_vertex *const corners[3],
                        const float weights[3], const trn_cutout *picture, int32_t x, int32_t y)
{
    const float depth = weights[0] * corners[0]->depth + weights[1] * corners[1]->depth +
                        weights[2] * corners[2]->depth;
    if (depth <= studio->depths[y * CARD_WIDTH + x])
        return;
    const uint8_t *texel =
        trn_cutout_texel(picture, wrap_texel(carry(corners, weights, 0), picture->width),
                         wrap_texel(carry(corners, weights, 1), picture->height));
    if (texel[3] < 128)
        return;
    studio->depths[y * CARD_WIDTH + x] = depth;
    studio->leaves[y * CARD_WIDTH + x] = to_code(carry(corners, weights, 8));
    uint8_t *colour =
        trn_cutout_texel(&studio->impostor->colours, studio->left + x, studio->bottom + y);
    uint8_t *form =
        trn_cutout_texel(&studio->impostor->forms, studio->left + x, studio->bottom + y);
    for (int c = 0; c < 3; c++) {
        colour[c] = to_code(255 * studio->roots[texel[c]] * carry(corners, weights, 2 + c));
        form[c] = to_code(carry(corners, weights, 5 + c));
    }
    colour[3] = form[3] = 255;
}

/* The mip level of the model's picture whose texels are about the size of the impostor's. */
static trn_cutout level_for(const trn_cutout *picture, const seen_vertex *const corners[3],
                            float area)
{
    const float *a = corners[0]->carried, *b = corners[1]->carried, *c = corners[2]->carried;
    const float texels = ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) *
                         (float)picture->width * (float)picture->height;
    const int32_t level = ilogbf(trn_maxf(fabsf(texels / area), 1)) / 2;
    return trn_cutout_level(picture, trn_least(level, trn_least(picture->levels - 1, 4)));
}

static void paint_triangle(impostor_studio *studio, const uint32_t indices[3])
{
    const seen_vertex *a = &studio->seen[indices[0]], *b = &studio->seen[indices[1]],
                      *c = &studio->seen[indices[2]];
    const seen_vertex *const corners[3] = {a, b, c};
    const float area = (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
    if (fabsf(area) < 1e-6F)
        return;
    const trn_cutout picture = level_for(studio->picture, corners, area);
    const int32_t left = trn_most((int32_t)(trn_minf(a->x, trn_minf(b->x, c->x)) + 0.5F), 0);
    const int32_t bottom = trn_most((int32_t)(trn_minf(a->y, trn_minf(b->y, c->y)) + 0.5F), 0);
    const int32_t right =
        trn_least((int32_t)(trn_maxf(a->x, trn_maxf(b->x, c->x)) + 0.5F), CARD_WIDTH);
    const int32_t top =
        trn_least((int32_t)(trn_maxf(a->y, trn_maxf(b->y, c->y)) + 0.5F), CARD_HEIGHT);
    const float share = 1 / area;
    for (int32_t y = bottom; y < top; y++) {
        for (int32_t x = left; x < right; x++) {
            const float dx = (float)x + 0.5F - a->x, dy = (float)y + 0.5F - a->y;
            const float second = (dx * (c->y - a->y) - dy * (c->x - a->x)) * share;
            const float third = (dy * (b->x - a->x) - dx * (b->y - a->y)) * share;
            if (second >= 0 && third >= 0 && second + third <= 1)
                paint_texel(studio, corners, (const float[3]){1 - second - third, second, third},
                            &picture, x, y);
        }
    }
}

static void take_picture(impostor_studio *studio, int32_t column, int32_t row)
{
    studio->left = column * CARD_WIDTH;
    studio->bottom = row * CARD_HEIGHT;
    for (int32_t i = 0; i < CARD_WIDTH * CARD_HEIGHT; i++)
        studio->depths[i] = -INFINITY;
    project_vertices(studio, column, row);
    for (size_t i = 0; i < studio->level->triangle_count; i++)
        paint_triangle(studio, &studio->level->indices[3 * i]);

    for (int32_t i = 0; i < CARD_WIDTH * CARD_HEIGHT; i++) {
        if (isinf(studio->depths[i]))
            continue;
        const int32_t x = studio->left + i % CARD_WIDTH, y = studio->bottom + i / CARD_WIDTH;
        const uint8_t *colour = trn_cutout_texel(&studio->impostor->colours, x, y);
        const uint8_t openness = trn_cutout_texel(&studio->impostor->forms, x, y)[2];
        for (int c = 0; c < 3; c++)
            studio->sums[c] += colour[c] * colour[c] * openness / (255.0 * 255 * 255);
        studio->sums[3] += studio->leaves[i] / 255.0;
        studio->sums[4]++;
    }
}

bool trn_take_impostor(trn_impostor *impostor, const trn_host *host,
                       const terrain_plant_level *level, const trn_cutout *picture,
                       terrain_error *error)
{
    const size_t texels = (size_t)CARD_WIDTH * CARD_HEIGHT;
    impostor_studio studio = {impostor,
                              level,
                              picture,
                              .seen = TRN_NEW(host, seen_vertex, level->vertex_count, error),
                              .depths = TRN_NEW(host, float, texels, error),
                              .leaves = TRN_NEW(host, uint8_t, texels, error)};
    const int32_t side = TRN_IMPOSTOR_COLUMNS * CARD_WIDTH;
    const bool ready = studio.seen && studio.depths && studio.leaves &&
                       trn_cutout_create(&impostor->colours, host, side, side, error) &&
                       trn_cutout_create(&impostor->forms, host, side, side, error);
    if (ready) {
        for (int code = 0; code < 256; code++)
            studio.roots[code] = (float)sqrt(trn_srgb_to_linear(code / 255.0));
        measure_outline(&impostor->shape, level);
        for (int32_t view = 0; view < TRN_IMPOSTOR_COLUMNS * TRN_IMPOSTOR_ROWS; view++)
            take_picture(&studio, view % TRN_IMPOSTOR_COLUMNS, view / TRN_IMPOSTOR_COLUMNS);
        trn_cutout_finish(&impostor->colours);
        trn_cutout_finish(&impostor->forms);
        for (int c = 0; c < 3; c++)
            impostor->shape.colour[c] = (float)(studio.sums[c] / trn_max(studio.sums[4], 1));
        impostor->shape.leaf = (float)(studio.sums[3] / trn_max(studio.sums[4], 1));
    }
    trn_free(host, studio.seen);
    trn_free(host, studio.depths);
    trn_free(host, studio.leaves);
    return ready;
}
