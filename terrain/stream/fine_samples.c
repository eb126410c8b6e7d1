#include "stream/fine_samples.h"

#include "tiles/bytes.h"

/* Metres beyond a shape's rim: its paint has faded out by the first, and plants start to come back
 * from the second. */
static const double PAINT_EDGE = 0.6, CLEARED_VERGE = 0.5;

void trn_paint_over(trn_fine_paint *paint, int32_t layer, double share)
{
    if (share == 1) {
        memset(paint->layers, 0, sizeof paint->layers);
        memset(paint->weights, 0, sizeof paint->weights);
        paint->layers[0] = (uint8_t)layer;
        paint->weights[0] = layer != 0 ? UINT8_MAX : 0;
        return;
    }
    int slot = 0, covered = 0;
    for (int i = 0; i < TRN_PAINT_SLOTS; i++) {
        covered += paint->weights[i];
        if (paint->layers[slot] != layer &&
            (paint->layers[i] == layer || paint->weights[i] < paint->weights[slot]))
            slot = i;
    }
    int others = 0;
    for (int i = 0; i < TRN_PAINT_SLOTS; i++) {
        paint->weights[i] = (uint8_t)(paint->weights[i] * (1 - share) + 0.499);
        others += i == slot ? 0 : paint->weights[i];
    }
    /* The layer takes up the rounding, and the share of one that it pushes out. */
    const int own = (int)(covered + (UINT8_MAX - covered) * share + 0.5) - others;
    if (layer != 0 && (paint->layers[slot] == layer || share * UINT8_MAX > paint->weights[slot])) {
        paint->layers[slot] = (uint8_t)layer;
        paint->weights[slot] = (uint8_t)trn_clamp(own, 0, UINT8_MAX - others);
    }
    for (int i = 0; i < TRN_PAINT_SLOTS; i++)
        paint->layers[i] = paint->weights[i] ? paint->layers[i] : 0;
}

/* Columns or rows of the grid, from `first` up to `end`. */
typedef struct grid_run {
    int32_t first, end;
} grid_run;

typedef struct fine_sampling {
    const trn_fine_outputs *out;
    const trn_fine_lattice *lattice;
    uint32_t wanted;
    int32_t columns;
    int32_t points[2][TRN_MAX_FINE_GRID];
    bool found;
} fine_sampling;

static inline uint32_t word_at(const trn_fine_page *page, trn_channel channel, int32_t index)
{
    return page->words[channel] ? page->words[channel][index] : 0;
}

static void copy_from_page(const trn_fine_outputs *out, const trn_fine_page *page, int32_t index,
                           int32_t at)
{
    if (out->heights)
        out->heights[at].add = trn_bits_float(word_at(page, TRN_CHANNEL_RISE, index));
    if (out->holes)
        out->holes[at] = (uint8_t)word_at(page, TRN_CHANNEL_HOLE, index);
    if (out->plant_density)
        out->plant_density[at] +=
            (float)(int32_t)word_at(page, TRN_CHANNEL_PLANTS, index) / TRN_FULL_DENSITY;
    if (out->paint)
        out->paint[at] = trn_paint_of_words(word_at(page, TRN_CHANNEL_LAYERS, index),
                                            word_at(page, TRN_CHANNEL_WEIGHTS, index),
                                            word_at(page, TRN_CHANNEL_TINT, index));
}

static void sample_pages(const fine_sampling *s, const trn_fine_page *pages, grid_run across,
                         int32_t row)
{
    const int32_t z = s->points[1][row];
    for (int32_t i = across.first; i < across.end; i++) {
        const int32_t x = s->points[0][i];
        const trn_fine_page *page =
            &pages[trn_page_in_plot(x >> TRN_FINE_PAGE_SHIFT, z >> TRN_FINE_PAGE_SHIFT)];
        if (page->summary.holds & s->wanted)
            copy_from_page(s->out, page, trn_fine_word_index(x, z), row * s->columns + i);
    }
}

static void lay_heights(const trn_shape_style *given, const trn_shape_row *row,
                        trn_fine_height *restrict heights)
{
    const trn_shape_style style = *given;
    for (int32_t i = 0; i < row->count; i++) {
        const double weight = trn_shape_weight(&style, row->outside[i]);
        const double own = row->heights[i] / trn_max(row->shares[i], 1e-30);
        heights[i] = (trn_fine_height){(float)(heights[i].keep * (1 - weight)),
                                       (float)(heights[i].add * (1 - weight) + weight * own)};
    }
}

static void lay_paint(const trn_shape_style *style, const trn_shape_row *row,
                      trn_fine_paint *paints)
{
    const double edge = trn_max(PAINT_EDGE, style->margin);
    for (int32_t i = 0; i < row->count; i++) {
        if (row->outside[i] >= edge)
            continue;
        const double cover = 1 - trn_smoothstep(row->outside[i] / edge);
        if (style->layer != 0)
            trn_paint_over(&paints[i], style->layer, cover);
        paints[i].quiet =
            (uint8_t)(trn_mix(paints[i].quiet, UINT8_MAX, cover * style->quiet) + 0.5);
    }
}

static void lay_shape(const trn_fine_outputs *out, const trn_shape_style *style,
                      const trn_shape_row *row, int32_t at)
{
    if (out->heights)
        lay_heights(style, row, &out->heights[at]);
    if (out->paint)
        lay_paint(style, row, &out->paint[at]);
    const double verge = trn_max(CLEARED_VERGE, style->margin);
    for (int32_t i = 0; out->plant_density && !style->keeps_plants && i < row->count; i++)
        out->plant_density[at + i] *=
            (float)trn_smoothstep((row->outside[i] - verge) / (style->reach - verge));
}

/* The row lies at `z` of the lattice, and starts at `at` in the outputs. */
static void sample_shapes(const fine_sampling *s, const trn_fine_node *plot, trn_shape_row *row,
                          int32_t z, int32_t at)
{
    row->z = z * s->lattice->step[1];
    for (int32_t next = 0; next < plot->span_count;) {
        const trn_shape_style *style = &plot->spans[next].span->style;
        bool any = false;
        for (; next < plot->span_count && plot->spans[next].span->style.id == style->id; next++) {
            const trn_plot_span *entry = &plot->spans[next];
            if (z < entry->rect.z0 || z > entry->rect.z1 || !(entry->summary.holds & s->wanted) ||
                style->id == s->out->without_shape)
                continue;
            for (int32_t i = 0; !any && i < row->count; i++) {
                row->outside[i] = INFINITY;
                row->heights[i] = row->shares[i] = 0;
            }
            any = true;
            trn_span_affect(entry->span, entry->first, entry->last, row);
        }
        if (any)
            lay_shape(s->out, style, row, at);
    }
}

static void sample_plot(fine_sampling *s, const trn_fine_node *plot, const grid_run runs[2])
{
    trn_shape_row points;
    points.count = runs[0].end - runs[0].first;
    for (int32_t i = 0; i < points.count; i++)
        points.xs[i] = s->points[0][runs[0].first + i] * s->lattice->step[0];
    for (int32_t row = runs[1].first; row < runs[1].end; row++) {
        if (plot->pages)
            sample_pages(s, plot->pages, runs[0], row);
        sample_shapes(s, plot, &points, s->points[1][row], row * s->columns + runs[0].first);
    }
    s->found = true;
}

static void sample_node(fine_sampling *s, const trn_fine_node *node, int32_t shift,
                        const grid_run runs[2])
{
    const int32_t x = s->points[0][runs[0].first], z = s->points[1][runs[1].first];
    const int32_t differing =
        (x ^ s->points[0][runs[0].end - 1]) | (z ^ s->points[1][runs[1].end - 1]);
    for (; node && shift > TRN_PLOT_SHIFT && differing >> (shift - 1) == 0; shift--)
        node = node->children[(x >> (shift - 1) & 1) | (z >> (shift - 1) & 1) << 1];
    if (!node || !(node->summary.holds & s->wanted))
        return;
    if (shift == TRN_PLOT_SHIFT) {
        sample_plot(s, node, runs);
        return;
    }
    grid_run halves[2][2];
    for (int axis = 0; axis < 2; axis++) {
        int32_t middle = runs[axis].first;
        while (middle < runs[axis].end && !(s->points[axis][middle] >> (shift - 1) & 1))
            middle++;
        halves[axis][0] = (grid_run){runs[axis].first, middle};
        halves[axis][1] = (grid_run){middle, runs[axis].end};
    }
    for (int child = 0; child < 4; child++) {
        const grid_run part[2] = {halves[0][child & 1], halves[1][child >> 1]};
        if (part[0].first < part[0].end && part[1].first < part[1].end)
            sample_node(s, node->children[child], shift - 1, part);
    }
}

bool trn_sample_fine(const trn_fine_tree *tree, trn_fine_grid grid, const trn_fine_outputs *outputs)
{
    fine_sampling s;
    s.out = outputs;
    s.lattice = &tree->lattice;
    s.columns = grid.columns;
    s.found = false;
    s.wanted = (outputs->heights ? TRN_HOLDS_HEIGHTS : 0U) |
               (outputs->holes ? 1U << TRN_CHANNEL_HOLE : 0U) |
               (outputs->paint ? TRN_HOLDS_PAINT : 0U) |
               (outputs->plant_density ? TRN_HOLDS_PLANTS : 0U);
    const grid_run runs[2] = {{0, grid.columns}, {0, grid.rows}};
    for (int axis = 0; axis < 2; axis++)
        for (int32_t i = 0; i < runs[axis].end; i++) {
            const int64_t point = (axis ? grid.z : grid.x) + ((int64_t)i << grid.shift);
            const int32_t last = tree->lattice.last[axis];
            s.points[axis][i] = point < 0 ? 0 : point < last ? (int32_t)point : last;
        }
    const int32_t count = grid.columns * grid.rows;
    for (int32_t i = 0; outputs->heights && i < count; i++)
        outputs->heights[i] = (trn_fine_height){1, 0};
    for (int32_t i = 0; outputs->plant_density && i < count; i++)
        outputs->plant_density[i] = 1;
    if (outputs->holes)
        memset(outputs->holes, 0, (size_t)count);
    if (outputs->paint)
        memset(outputs->paint, 0, (size_t)count * sizeof *outputs->paint);
    if (grid.columns > 0 && grid.rows > 0)
        sample_node(&s, &tree->root, tree->root_shift, runs);
    return s.found;
}
