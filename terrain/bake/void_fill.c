/* The pull-push of Gortler, Grzeszczuk, Szeliski and Cohen, "The Lumigraph" (1996): halve the
 * raster until its voids have closed, and on the way back start each level's voids from the level
 * above. A few sweeps of smoothing at each level bring the result near to a membrane on the rim.
 * Only rims are carried up, so that a lake among mountains fills level with its shore. */
#include "bake/void_fill.h"

#include <math.h>
#include <stdatomic.h>

#include "tiles/lattice.h"

/* Marks ground that is next to no void. No fill ever reads it, and it compresses to nothing. */
#define FAR_FROM_VOIDS INFINITY

enum {
    SPAN = 256
};

static terrain_rect guide_rect(const trn_spooled_raster *guide, terrain_rect rect)
{
    const terrain_rect half = {rect.column / 2 - 1, rect.row / 2 - 1, rect.width / 2 + 3,
                               rect.height / 2 + 3};
    return trn_overlap(half, trn_spooled_bounds(guide));
}

static bool mark_voids(trn_height_window *window)
{
    const size_t count = trn_area(window->rect);
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= isnan(window->heights[i]) != 0;
    for (size_t i = 0; any && i < count; i++)
        window->voids[i] = (bool)isnan(window->heights[i]);
    return any;
}

static bool row_has_voids(const trn_height_window *window, int32_t j)
{
    const size_t width = (size_t)window->rect.width;
    return memchr(window->voids + (size_t)j * width, 1, width) != NULL;
}

/* The guide's samples lie between the window's. This is the second nearest to a coordinate. */
static int32_t next_nearest(int32_t coordinate, int32_t first, int32_t count)
{
    return trn_lattice_point(coordinate / 2 + coordinate % 2 * 2 - 1 - first, 0, count);
}

static float quarter_way(float from, float to)
{
    return from + (to - from) / 4;
}

static void start_from_guide(trn_height_window *window, terrain_rect held)
{
    const terrain_rect rect = window->rect;
    for (int32_t j = 0; j < rect.height; j++) {
        if (!row_has_voids(window, j))
            continue;
        const int32_t row = rect.row + j;
        const float *own = window->guide + (row / 2 - held.row) * held.width;
        const float *next = window->guide + next_nearest(row, held.row, held.height) * held.width;
        for (int32_t i = 0, at = j * rect.width; i < rect.width; i++, at++) {
            if (!window->voids[at])
                continue;
            const int32_t one = (rect.column + i) / 2 - held.column;
            const int32_t two = next_nearest(rect.column + i, held.column, held.width);
            window->heights[at] =
                quarter_way(quarter_way(own[one], own[two]), quarter_way(next[one], next[two]));
        }
    }
}

/* `old` has a sample before and after it. */
static void smooth_row(const float *restrict above, const float *restrict old,
                       const float *restrict below, const uint8_t *restrict voids,
                       float *restrict row, int32_t width)
{
    for (int32_t i = 0; i < width; i++) {
        const float pull = ((old[i - 1] - old[i]) + (old[i + 1] - old[i])) +
                           ((above[i] - old[i]) + (below[i] - old[i]));
        const uint32_t mask = 0U - voids[i];
        row[i] = trn_bits_float((trn_float_bits(old[i] + 0.22F * pull) & mask) |
                                (trn_float_bits(old[i]) & ~mask));
    }
}

/* One damped Jacobi sweep. The window's edge reflects, which is right at the map's rim; elsewhere
 * the fault moves in by a sample a sweep, and stays within the margin. */
static void smooth(trn_height_window *window, const bool *row_voids)
{
    const int32_t width = window->rect.width, height = window->rect.height;
    float copies[2][TRN_WINDOW_SIDE + 2];
    for (int32_t j = 0; j < height; j++) {
        if (!row_voids[j])
            continue;
        float *row = window->heights + j * width, *old = copies[j % 2] + 1;
        memcpy(old, row, (size_t)width * sizeof *row);
        old[-1] = row[0];
        old[width] = row[width - 1];
        const float *above = j == 0 ? old : row_voids[j - 1] ? copies[1 - j % 2] + 1 : row - width;
        smooth_row(above, old, j + 1 < height ? row + width : old, window->voids + j * width, row,
                   width);
    }
}

bool trn_read_window(const trn_spooled_raster *raster, const trn_spooled_raster *guide,
                     trn_bake_worker *worker, terrain_rect rect, trn_height_window *window,
                     terrain_error *error)
{
    window->rect =
        trn_overlap(trn_grow(rect, guide ? TRN_FILL_MARGIN : 0), trn_spooled_bounds(raster));
    if (!trn_spooled_read(raster, worker, window->rect, (uint8_t *)window->heights, error))
        return false;
    window->has_voids = mark_voids(window);
    if (!window->has_voids || !guide)
        return true;
    const terrain_rect held = guide_rect(guide, window->rect);
    if (!trn_spooled_read(guide, worker, held, (uint8_t *)window->guide, error))
        return false;
    start_from_guide(window, held);
    bool row_voids[TRN_WINDOW_SIDE] = {0};
    for (int32_t j = 0; j < window->rect.height; j++)
        row_voids[j] = row_has_voids(window, j);
    for (int32_t sweep = 0; sweep < TRN_FILL_MARGIN; sweep++)
        smooth(window, row_voids);
    return true;
}

typedef struct fill_pass {
    trn_bake_pass pass;
    const trn_spooled_raster *from, *guide, *to;
    atomic_bool *voids_left;
} fill_pass;

static int32_t count_voids(const trn_height_window *window, terrain_rect rect)
{
    int32_t voids = 0;
    for (int32_t row = rect.row; row < rect.row + rect.height; row++)
        for (int32_t column = rect.column; column < rect.column + rect.width; column++)
            voids += window->voids[trn_place_in(window->rect, column, row)];
    return voids;
}

static bool on_a_rim(const trn_height_window *window, int32_t column, int32_t row)
{
    return !window->voids[trn_place_in(window->rect, column, row)] &&
           count_voids(window,
                       trn_overlap((terrain_rect){column - 1, row - 1, 3, 3}, window->rect)) > 0;
}

/* One sample for two by two: the mean of those on a rim, else a void, else far from any void. */
static float halved(const trn_height_window *window, int32_t column, int32_t row)
{
    const terrain_rect part = trn_overlap((terrain_rect){column, row, 2, 2}, window->rect);
    const terrain_rect round = trn_overlap(trn_grow(part, 1), window->rect);
    const int32_t voids = count_voids(window, round);
    const bool mixed = voids > 0 && voids < round.width * round.height;
    double sum = 0, count = 0;
    for (int32_t j = row; mixed && j < row + part.height; j++)
        for (int32_t i = column; i < column + part.width; i++)
            if (on_a_rim(window, i, j))
                sum += window->heights[trn_place_in(window->rect, i, j)], count++;
    if (count > 0)
        return (float)(sum / count);
    return window->voids[trn_place_in(window->rect, column, row)] ? NAN : FAR_FROM_VOIDS;
}

/* Whether the four rows about a row of the halved raster are free of voids. */
static bool clear_about(const trn_height_window *window, int32_t row)
{
    const terrain_rect band = {window->rect.column, row - 1, window->rect.width, 4};
    const terrain_rect held = trn_overlap(band, window->rect);
    return !window->has_voids ||
           !memchr(window->voids + trn_place_in(window->rect, held.column, held.row), 1,
                   trn_area(held));
}

static bool pull(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const fill_pass *self = (const fill_pass *)worker->pass;
    trn_height_window *window = (trn_height_window *)worker->scratch;
    const terrain_rect span = trn_spooled_span(self->to, x, z);
    const terrain_rect below = {2 * span.column - 1, 2 * span.row - 1, 2 * span.width + 2,
                                2 * span.height + 2};
    if (!trn_read_window(self->from, NULL, worker, below, window, error))
        return false;
    float *half = window->guide;
    bool voids_left = false;
    for (int32_t row = span.row, at = 0; row < span.row + span.height; row++) {
        const bool clear = clear_about(window, 2 * row);
        for (int32_t column = span.column; column < span.column + span.width; column++, at++) {
            half[at] = clear ? FAR_FROM_VOIDS : halved(window, 2 * column, 2 * row);
            voids_left |= isnan(half[at]) != 0;
        }
    }
    if (voids_left)
        atomic_store(self->voids_left, true);
    return trn_spooled_write(self->to, worker, span, span, (const uint8_t *)half, error);
}

static bool push(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const fill_pass *self = (const fill_pass *)worker->pass;
    trn_height_window *window = (trn_height_window *)worker->scratch;
    const terrain_rect span = trn_spooled_span(self->to, x, z);
    return trn_read_window(self->from, self->guide, worker, span, window, error) &&
           trn_spooled_write(self->to, worker, span, window->rect, (const uint8_t *)window->heights,
                             error);
}

static bool run_fill_pass(fill_pass self, terrain_error *error)
{
    self.pass.tasks = self.to->spans;
    self.pass.scratch_bytes = sizeof(trn_height_window);
    self.pass.batch_frames = TRN_SPOOL_BATCH_FRAMES;
    return trn_run_bake_pass(&self.pass, error);
}

static trn_spooled_raster half_raster(const trn_spooled_raster *raster, int32_t span)
{
    return (trn_spooled_raster){.x = {(raster->x.samples + 1) / 2, span},
                                .z = {(raster->z.samples + 1) / 2, span}};
}

bool trn_make_guide(const trn_fill_plan *plan, const trn_spooled_raster *raster, int32_t shift,
                    double work, trn_spooled_raster *guide, terrain_error *error)
{
    trn_baker *baker = plan->baker;
    trn_spooled_raster half = half_raster(raster, SPAN);
    if (!trn_spooled_create(baker, &half, plan->data, shift + 1, 0, error))
        return false;
    atomic_bool voids_left = !trn_has_every_cell(&half.spans);
    const fill_pass pulling = {
        {.baker = baker, .run = pull, .work = work / 2}, raster, NULL, &half, &voids_left};
    if (!run_fill_pass(pulling, error))
        return false;
    if (!voids_left) {
        baker->work_done += work / 2;
        *guide = half;
        return true;
    }
    /* Each halving halves the distance that is wanted, and adds only the margin of a window. */
    trn_spooled_raster quarter;
    *guide = half_raster(raster, 2 * SPAN);
    const fill_pass pushing = {
        {.baker = baker, .run = push, .work = work / 4}, &half, &quarter, guide, NULL};
    return trn_spooled_create(baker, guide, plan->wanted, shift + 1, TRN_BACKDROP_DISTANCE,
                              error) &&
           trn_make_guide(plan, &half, shift + 1, work / 4, &quarter, error) &&
           run_fill_pass(pushing, error);
}
