/* The brushes that change heights: on the fine lattice, or if they are large in the map's samples.
 * Heights here are as the map stores them. */
#include "edit/brush_dab.h"
#include "edit/staged_samples.h"
#include "stream/ground_reader.h"
#include "tiles/bytes.h"

enum {
    MAX_RADIUS_IN_SAMPLES = 2048
};

static const double GREATEST_RISE = 1e24;

typedef struct sculpting {
    double scale, bias;
    /* Rises are whole multiples of this, about a quarter of a millimetre. Lowering then undoes
     * raising exactly, and saved pages are half the size. */
    double quantum;

    /* Points 1 << shift apart, counted in such steps: the dab's, and a margin for smoothing. */
    int32_t shift;
    terrain_rect grid;
    double *heights; /* The sculpted ground, or NULL if the brush does not need it. */
    double *blurred; /* For smoothing. */
} sculpting;

static double to_quantum(const sculpting *s, double rise)
{
    return (trn_fclamp(rise, -GREATEST_RISE, GREATEST_RISE) * (1 / s->quantum) + 0x1.8p52 -
            0x1.8p52) *
           s->quantum;
}

static double rise_at(const trn_dab *dab, const sculpting *s, int32_t column, int32_t row,
                      double effect)
{
    if (dab->brush.kind <= TERRAIN_BRUSH_STAMP)
        return effect / s->scale;
    const size_t at = trn_place_in(s->grid, column, row);
    const double aim = s->blurred ? s->blurred[at] : dab->brush.height / s->scale + s->bias;
    return effect * (aim - s->heights[at]);
}

static void sculpt_row(const trn_dab *dab, const void *user, const trn_dab_row *row)
{
    for (int32_t i = 0; i < row->count; i++) {
        const double rise =
            to_quantum(user, rise_at(dab, user, row->x + i, row->z, row->effects[i]));
        row->words[i] = trn_float_bits(
            (float)trn_fclamp(trn_bits_float(row->words[i]) + rise, -GREATEST_RISE, GREATEST_RISE));
    }
}

static void erase_row(const trn_dab *dab, const void *user, const trn_dab_row *row)
{
    (void)dab;
    for (int32_t i = 0; i < row->count; i++)
        if (row->effects[i] != 0)
            row->words[i] = trn_float_bits(
                (float)to_quantum(user, trn_bits_float(row->words[i]) * (1 - row->effects[i])));
}

/* The points of one row from `column` to the end of its tile or page. Returns how many, or 0. */
static int32_t read_run(const trn_dab *dab, const sculpting *s, trn_ground_reader *reader,
                        int32_t column, int32_t row)
{
    const trn_surface *live = &reader->ground->surface;
    const double cells = 1.0 / (1 << (dab->lattice->shift - s->shift));
    const trn_tile_key key = trn_tile_of(trn_cell_point_of(live, column * cells, row * cells), 0);
    const trn_height_tile *tile = trn_require_height_tile(reader, key, dab->edit->error);
    if (!tile)
        return 0;
    trn_surface stored = *live;
    stored.scale = 1;
    stored.bias = 0;
    const trn_item_value *page =
        s->shift > 0 ? NULL
                     : trn_edit_value(dab->edit,
                                      trn_item_key(TRN_CHANNEL_RISE, column >> TRN_FINE_PAGE_SHIFT,
                                                   row >> TRN_FINE_PAGE_SHIFT));
    const int32_t end =
        trn_least((column | (TRN_FINE_PAGE_SIDE - 1)) + 1, s->grid.column + s->grid.width);
    double *heights = &s->heights[trn_place_in(s->grid, column, row)];
    for (int32_t i = column; i < end; i++) {
        const trn_cell_point place = trn_cell_point_of(live, i * cells, row * cells);
        const float *corner = trn_corner_of(tile, place);
        heights[i - column] = s->shift > 0 ? trn_bilinear(corner, place.u, place.v)
                                           : trn_surface_at(&stored, corner, place, NULL);
        if (page)
            heights[i - column] += trn_bits_float(page->words[trn_fine_word_index(i, row)]);
    }
    return end - column;
}

static bool read_heights(const trn_dab *dab, const sculpting *s)
{
    trn_ground_reader reader = trn_begin_reading(dab->edit->editor->ground, TERRAIN_WAIT);
    const trn_surface *live = &reader.ground->surface;
    const double cells = 1.0 / (1 << (dab->lattice->shift - s->shift));
    const double step_x = cells * live->spacing_x, step_z = cells * live->spacing_z;
    trn_look_ahead_in_area(&reader, s->grid.column * step_x, s->grid.row * step_z,
                           (s->grid.column + s->grid.width - 1) * step_x,
                           (s->grid.row + s->grid.height - 1) * step_z);
    int32_t count = 1;
    for (int32_t row = s->grid.row; count > 0 && row < s->grid.row + s->grid.height; row++) {
        for (int32_t i = 0; count > 0 && i < s->grid.width; i += count)
            count = read_run(dab, s, &reader, s->grid.column + i, row);
        trn_pause_reading(&reader);
    }
    trn_end_reading(&reader);
    return count > 0;
}

/* A running mean. It narrows towards the ends, so that an even slope stays as it is. */
static void blur_line(double *line, size_t stride, int32_t count, int32_t reach, double *sums)
{
    sums[0] = 0;
    const double first = line[0];
    for (int32_t i = 0; i < count; i++)
        sums[i + 1] = sums[i] + (line[(size_t)i * stride] - first);
    for (int32_t i = 0; i < count; i++) {
        const int32_t own = trn_least(reach, trn_least(i, count - 1 - i));
        line[(size_t)i * stride] = first + (sums[i + own + 1] - sums[i - own]) / (2 * own + 1);
    }
}

static void blur(const sculpting *s, const int32_t reach[2])
{
    const size_t width = (size_t)s->grid.width, area = trn_area(s->grid);
    double *sums = s->blurred + area;
    memcpy(s->blurred, s->heights, area * sizeof *s->blurred);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t first = 0; first < area; first += width)
            blur_line(s->blurred + first, 1, s->grid.width, reach[0], sums);
        for (size_t first = 0; first < width; first++)
            blur_line(s->blurred + first, width, s->grid.height, reach[1], sums);
    }
}

/* Free `heights` afterwards, even if it fails. */
static bool gather_heights(const trn_dab *dab, sculpting *s, terrain_rect points)
{
    const bool smooths = dab->brush.kind == TERRAIN_BRUSH_SMOOTH;
    int32_t reach[2] = {0, 0};
    for (int axis = 0; smooths && axis < 2; axis++)
        reach[axis] = (int32_t)trn_fclamp(dab->brush.radius / 6 /
                                              (dab->lattice->step[axis] * (1 << s->shift)),
                                          1, MAX_RADIUS_IN_SAMPLES);
    s->grid = trn_overlap((terrain_rect){points.column - 2 * reach[0], points.row - 2 * reach[1],
                                         points.width + 4 * reach[0], points.height + 4 * reach[1]},
                          (terrain_rect){0, 0, (dab->lattice->last[0] >> s->shift) + 1,
                                         (dab->lattice->last[1] >> s->shift) + 1});
    const size_t area = trn_area(s->grid);
    const size_t count = smooths ? 2 * area + (size_t)(s->grid.width + s->grid.height) : area;
    s->heights = TRN_RESERVE(dab->edit->editor->host, double, count, dab->edit->error);
    if (!s->heights || !read_heights(dab, s))
        return false;
    if (smooths) {
        s->blurred = s->heights + area;
        blur(s, reach);
    }
    return true;
}

static bool move_samples(const trn_dab *dab, sculpting *s)
{
    const trn_host *host = dab->edit->editor->host;
    s->shift = dab->lattice->shift;
    const terrain_rect rect = trn_samples_round(dab->lattice, dab->points);
    if (trn_area(rect) > (size_t)4 * (MAX_RADIUS_IN_SAMPLES + 2) * (MAX_RADIUS_IN_SAMPLES + 2))
        return TRN_FAIL(dab->edit->error, TERRAIN_ERROR_LIMIT,
                        "A brush may have a radius of at most %d of the map's cells.",
                        MAX_RADIUS_IN_SAMPLES);
    float *moved = TRN_RESERVE(host, float, trn_area(rect), dab->edit->error);
    double *effects =
        moved ? TRN_RESERVE(host, double, (size_t)rect.width, dab->edit->error) : NULL;
    bool staged = effects && gather_heights(dab, s, rect);
    for (int32_t row = rect.row; staged && row < rect.row + rect.height; row++) {
        trn_dab_effects(dab, rect.column << s->shift, row << s->shift, s->shift, rect.width,
                        effects);
        for (int32_t i = 0, column = rect.column; i < rect.width; i++, column++)
            moved[trn_place_in(rect, column, row)] =
                (float)(s->heights[trn_place_in(s->grid, column, row)] +
                        rise_at(dab, s, column, row, effects[i]));
    }
    staged = staged && trn_edit_stage_rect(dab->edit, rect, moved, NULL);
    trn_free(host, effects);
    trn_free(host, moved);
    /* What is smoothed or flattened loses its finer sculpting too. */
    return staged && (dab->brush.kind <= TERRAIN_BRUSH_STAMP ||
                      trn_dab_pages(dab, TRN_CHANNEL_RISE, true, erase_row, s));
}

static bool move_fine_points(const trn_dab *dab, sculpting *s)
{
    const trn_fine_rect points = dab->points;
    const terrain_rect rect = {points.x0, points.z0, points.x1 - points.x0 + 1,
                               points.z1 - points.z0 + 1};
    return (dab->brush.kind <= TERRAIN_BRUSH_STAMP || gather_heights(dab, s, rect)) &&
           trn_dab_pages(dab, TRN_CHANNEL_RISE, false, sculpt_row, s);
}

bool trn_dab_heights(const trn_dab *dab)
{
    sculpting s = {.shift = 0};
    if (!trn_edit_scaling(dab->edit, &s.scale, &s.bias))
        return false;
    s.quantum = ldexp(1, -12 - ilogb(s.scale));
    if (dab->brush.erase)
        return trn_dab_pages(dab, TRN_CHANNEL_RISE, true, erase_row, &s);
    const double step = sqrt(dab->lattice->step[0] * dab->lattice->step[1]);
    const bool staged = dab->brush.radius > TERRAIN_FINE_SCULPT_RADIUS * step
                            ? move_samples(dab, &s)
                            : move_fine_points(dab, &s);
    trn_free(dab->edit->editor->host, s.heights);
    return staged;
}
