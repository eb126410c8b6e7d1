#include "stream/fine_tree.h"

#include "tiles/bytes.h"

enum {
    MAX_SPAN_ENTRIES = 1 << 22
};

void trn_fine_tree_init(trn_fine_tree *tree, const trn_map *map)
{
    *tree = (trn_fine_tree){.lattice = trn_fine_lattice_of(map), .root_shift = TRN_PLOT_SHIFT + 1};
    while (trn_most(tree->lattice.last[0], tree->lattice.last[1]) >> tree->root_shift)
        tree->root_shift++;
}

static void free_node(trn_fine_tree *tree, const trn_host *host, trn_fine_node *node, int32_t shift)
{
    if (!node)
        return;
    if (shift == TRN_PLOT_SHIFT) {
        tree->bytes -= (node->pages ? TRN_PLOT_PAGES * sizeof *node->pages : 0) +
                       (size_t)node->span_capacity * sizeof *node->spans;
        trn_free(host, node->pages);
        trn_free(host, node->spans);
    } else {
        for (int child = 0; child < 4; child++)
            free_node(tree, host, node->children[child], shift - 1);
    }
    tree->bytes -= sizeof *node;
    trn_free(host, node);
}

void trn_fine_tree_free(trn_fine_tree *tree, const trn_host *host)
{
    for (int child = 0; child < 4; child++)
        free_node(tree, host, tree->root.children[child], tree->root_shift - 1);
}

/* The plot at (x, z), counted in plots, marked stale with all above it. With a host it is made if
 * need be. NULL if it is not there. */
static trn_fine_node *open_plot(trn_fine_tree *tree, const trn_host *host, int32_t x, int32_t z,
                                terrain_error *error)
{
    trn_fine_node *node = &tree->root;
    for (int32_t bit = tree->root_shift - TRN_PLOT_SHIFT - 1; node && bit >= 0; bit--) {
        node->stale = true;
        trn_fine_node **child = &node->children[(x >> bit & 1) | (z >> bit & 1) << 1];
        if (!*child && host) {
            *child = TRN_NEW(host, trn_fine_node, 1, error);
            tree->bytes += *child ? sizeof **child : 0;
        }
        node = *child;
    }
    if (node)
        node->stale = true;
    return node;
}

bool trn_fine_tree_room_for_page(trn_fine_tree *tree, const trn_host *host, int32_t x, int32_t z,
                                 terrain_error *error)
{
    trn_fine_node *plot = open_plot(tree, host, x >> 2, z >> 2, error);
    if (plot && !plot->pages) {
        plot->pages = TRN_NEW(host, trn_fine_page, TRN_PLOT_PAGES, error);
        tree->bytes += plot->pages ? TRN_PLOT_PAGES * sizeof *plot->pages : 0;
    }
    return plot && plot->pages;
}

static void measure_rise(const uint32_t *words, trn_fine_summary *summary)
{
    float rise[TRN_FINE_PAGE_WORDS];
    memcpy(rise, words, sizeof rise);
    /* By column first, so that the loops vectorise. */
    float low[TRN_FINE_PAGE_SIDE] = {0}, high[TRN_FINE_PAGE_SIDE] = {0};
    float bend[TRN_FINE_PAGE_SIDE] = {0};
    for (int32_t j = 0; j < TRN_FINE_PAGE_SIDE; j++) {
        const float *row = &rise[j * TRN_FINE_PAGE_SIDE];
        for (int32_t i = 0; i < TRN_FINE_PAGE_SIDE; i++) {
            low[i] = trn_minf(low[i], row[i]);
            high[i] = trn_maxf(high[i], row[i]);
        }
        for (int32_t i = 1; i < TRN_FINE_PAGE_SIDE - 1; i++)
            bend[i] = trn_maxf(bend[i], fabsf(row[i - 1] - 2 * row[i] + row[i + 1]));
        for (int32_t i = 0; j > 1 && i < TRN_FINE_PAGE_SIDE; i++)
            bend[i] = trn_maxf(bend[i], fabsf(row[i - 2 * TRN_FINE_PAGE_SIDE] -
                                              2 * row[i - TRN_FINE_PAGE_SIDE] + row[i]));
    }
    for (int32_t i = 0; i < TRN_FINE_PAGE_SIDE; i++) {
        summary->lowered = trn_maxf(summary->lowered, -low[i]);
        summary->raised = trn_maxf(summary->raised, high[i]);
        summary->bend = trn_maxf(summary->bend, bend[i]);
    }
}

void trn_fine_tree_set_page(trn_fine_tree *tree, trn_channel channel, int32_t x, int32_t z,
                            const uint32_t *words)
{
    trn_fine_page *page =
        &open_plot(tree, NULL, x >> 2, z >> 2, NULL)->pages[trn_page_in_plot(x, z)];
    page->words[channel] = words;
    const uint32_t holds = (page->summary.holds & ~(1U << channel)) | (words ? 1U << channel : 0);
    if (channel == TRN_CHANNEL_RISE) {
        page->summary = (trn_fine_summary){0};
        if (words)
            measure_rise(words, &page->summary);
    }
    page->summary.holds = holds;
}

uint32_t trn_span_holds(const trn_shape_span *span)
{
    const trn_shape_style *style = &span->style;
    return TRN_HOLDS_SHAPE | (style->layer != 0 || style->quiet != 0 ? TRN_HOLDS_SHAPE_PAINT : 0U) |
           (style->keeps_plants ? 0U : TRN_HOLDS_CLEARING);
}

void trn_merge_fine_summary(trn_fine_summary *whole, const trn_fine_summary *part)
{
    if (part->holds & TRN_HOLDS_SHAPE) {
        const trn_fine_summary *other = whole->holds & TRN_HOLDS_SHAPE ? whole : part;
        whole->shape_low = trn_minf(other->shape_low, part->shape_low);
        whole->shape_high = trn_maxf(other->shape_high, part->shape_high);
        whole->narrowest = trn_minf(other->narrowest, part->narrowest);
    }
    whole->holds |= part->holds;
    whole->lowered = trn_maxf(whole->lowered, part->lowered);
    whole->raised = trn_maxf(whole->raised, part->raised);
    whole->bend = trn_maxf(whole->bend, part->bend);
}

static trn_fine_summary sum_up_piece(const trn_shape_span *span, int32_t piece)
{
    const trn_shape_style *style = &span->style;
    const trn_station *a = &span->stations[piece], *b = a + 1;
    const double tilt = trn_max(fabs(a->bank), fabs(b->bank)) * (style->half_width + style->margin);
    double width = 2 * style->half_width;
    if (style->is_pad) {
        const terrain_area area = trn_piece_area(span, 0);
        width = (trn_min(area.x1 - area.x0, area.z1 - area.z0) - 2 * style->reach) / 4;
    }
    return (trn_fine_summary){
        .holds = trn_span_holds(span),
        .shape_low = (float)(trn_min(a->y, b->y) - tilt - trn_max(style->depth, 0)),
        .shape_high = (float)(trn_max(a->y, b->y) + tilt - trn_min(style->depth, 0)),
        .narrowest = (float)(width + style->shoulder)};
}

static int compare_spans(const trn_shape_span *a, const trn_shape_span *b)
{
    if (a->style.id != b->style.id)
        return a->style.id < b->style.id ? -1 : 1;
    const trn_station *ends[2][2] = {{&a->plan.from, &a->plan.to}, {&b->plan.from, &b->plan.to}};
    for (int end = 0; end < 2; end++) {
        const trn_station *p = ends[0][end], *q = ends[1][end];
        if (p->x != q->x || p->z != q->z || p->y != q->y)
            return (p->x != q->x ? p->x < q->x : p->z != q->z ? p->z < q->z : p->y < q->y) ? -1 : 1;
    }
    return 0;
}

static int32_t find_span(const trn_fine_node *plot, const trn_shape_span *span)
{
    int32_t at = plot->span_count - 1;
    while (at >= 0 && plot->spans[at].span != span)
        at--;
    return at;
}

static void add_piece(trn_fine_tree *tree, trn_fine_node *plot, trn_plot_span piece)
{
    int32_t at = find_span(plot, piece.span);
    if (at >= 0) {
        trn_plot_span *entry = &plot->spans[at];
        entry->last = piece.last;
        entry->rect = trn_fine_union(entry->rect, piece.rect);
        trn_merge_fine_summary(&entry->summary, &piece.summary);
        return;
    }
    for (at = plot->span_count++; at > 0 && compare_spans(plot->spans[at - 1].span, piece.span) > 0;
         at--)
        plot->spans[at] = plot->spans[at - 1];
    plot->spans[at] = piece;
    tree->span_entries++;
}

static void drop_span(trn_fine_tree *tree, trn_fine_node *plot, const trn_shape_span *span)
{
    const int32_t at = find_span(plot, span);
    if (at < 0)
        return;
    memmove(&plot->spans[at], &plot->spans[at + 1],
            (size_t)(--plot->span_count - at) * sizeof *plot->spans);
    tree->span_entries--;
}

static bool promise_span(trn_fine_tree *tree, const trn_host *host, trn_fine_node *plot,
                         terrain_error *error)
{
    const int32_t wanted = plot->span_count + ++plot->spans_promised;
    if (++tree->span_entries > MAX_SPAN_ENTRIES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "A world's shapes may cover at most %d squares of %d x %d fine steps.",
                        MAX_SPAN_ENTRIES, 1 << TRN_PLOT_SHIFT, 1 << TRN_PLOT_SHIFT);
    if (wanted <= plot->span_capacity)
        return true;
    const int32_t capacity = wanted + wanted / 2;
    trn_plot_span *spans = TRN_RESERVE(host, trn_plot_span, (size_t)capacity, error);
    if (!spans)
        return false;
    for (int32_t i = 0; i < plot->span_count; i++)
        spans[i] = plot->spans[i];
    trn_free(host, plot->spans);
    tree->bytes += (size_t)(capacity - plot->span_capacity) * sizeof *spans;
    plot->spans = spans;
    plot->span_capacity = capacity;
    return true;
}

typedef enum span_step {
    MAKE_ROOM,
    ADD_SPAN,
    REMOVE_SPAN
} span_step;

static bool step_through_plots(trn_fine_tree *tree, const trn_host *host,
                               const trn_shape_span *span, span_step step, terrain_error *error)
{
    trn_fine_rect before = TRN_NO_FINE_RECT;
    for (int32_t piece = 0; piece < (span->style.is_pad ? 1 : span->piece_count); piece++) {
        const trn_fine_rect rect = trn_fine_points_in(&tree->lattice, trn_piece_area(span, piece));
        if (trn_fine_rect_is_empty(rect))
            continue;
        const trn_fine_summary summary = sum_up_piece(span, piece);
        for (int32_t z = rect.z0 >> TRN_PLOT_SHIFT; z <= rect.z1 >> TRN_PLOT_SHIFT; z++)
            for (int32_t x = rect.x0 >> TRN_PLOT_SHIFT; x <= rect.x1 >> TRN_PLOT_SHIFT; x++) {
                const trn_fine_rect square = trn_fine_square(x, z, TRN_PLOT_SHIFT);
                if (step != ADD_SPAN && trn_fine_rects_meet(square, before))
                    continue;
                trn_fine_node *plot = open_plot(tree, host, x, z, error);
                if (!plot || (step == MAKE_ROOM && !promise_span(tree, host, plot, error)))
                    return false;
                if (step == ADD_SPAN)
                    add_piece(tree, plot,
                              (trn_plot_span){span, piece, piece, trn_fine_overlap(rect, square),
                                              summary});
                if (step == REMOVE_SPAN)
                    drop_span(tree, plot, span);
            }
        before = rect;
    }
    return true;
}

bool trn_fine_tree_room_for_span(trn_fine_tree *tree, const trn_host *host,
                                 const trn_shape_span *span, terrain_error *error)
{
    return step_through_plots(tree, host, span, MAKE_ROOM, error);
}

void trn_fine_tree_add_span(trn_fine_tree *tree, const trn_shape_span *span)
{
    step_through_plots(tree, NULL, span, ADD_SPAN, NULL);
}

void trn_fine_tree_remove_span(trn_fine_tree *tree, const trn_shape_span *span)
{
    step_through_plots(tree, NULL, span, REMOVE_SPAN, NULL);
}

static void tidy_node(trn_fine_tree *tree, const trn_host *host, trn_fine_node *node, int32_t shift)
{
    node->stale = false;
    node->summary = (trn_fine_summary){0};
    if (shift == TRN_PLOT_SHIFT) {
        tree->span_entries -= node->spans_promised;
        node->spans_promised = 0;
        for (int32_t i = 0; node->pages && i < TRN_PLOT_PAGES; i++)
            trn_merge_fine_summary(&node->summary, &node->pages[i].summary);
        for (int32_t i = 0; i < node->span_count; i++)
            trn_merge_fine_summary(&node->summary, &node->spans[i].summary);
        return;
    }
    for (trn_fine_node **child = node->children; child < node->children + 4; child++) {
        if (*child && (*child)->stale)
            tidy_node(tree, host, *child, shift - 1);
        if (*child && (*child)->summary.holds) {
            trn_merge_fine_summary(&node->summary, &(*child)->summary);
        } else {
            free_node(tree, host, *child, shift - 1);
            *child = NULL;
        }
    }
}

void trn_fine_tree_tidy(trn_fine_tree *tree, const trn_host *host)
{
    tidy_node(tree, host, &tree->root, tree->root_shift);
}
