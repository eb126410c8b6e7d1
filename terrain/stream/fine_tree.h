/* Where fine edits lie: a sparse quadtree whose leaves, called plots, are 4 x 4 pages. It borrows
 * pages and spans from the editor, and sums up each node for rays and for level of detail. */
#ifndef TRN_STREAM_FINE_TREE_H
#define TRN_STREAM_FINE_TREE_H

#include "stream/shape_span.h"

enum {
    TRN_PLOT_SHIFT = TRN_FINE_PAGE_SHIFT + 2,
    TRN_PLOT_PAGES = 16
};

/* What a page's words mean. In each, 0 is no edit. These numbers are in saved files. */
typedef enum trn_channel {
    TRN_CHANNEL_RISE,    /* A float, added to the height as the map stores it. */
    TRN_CHANNEL_HOLE,    /* 1 in a hole. */
    TRN_CHANNEL_LAYERS,  /* Four bytes: layers from 1, or 0 for none, */
    TRN_CHANNEL_WEIGHTS, /* and the share of 255 that each covers. */
    TRN_CHANNEL_TINT,    /* Three bytes: the share of 255 that is taken from red, green and blue. */
    TRN_CHANNEL_PLANTS,  /* 256 * (density - 1), signed. */
    TRN_CHANNEL_COUNT
} trn_channel;

/* Sets of what a place holds: 1 << channel, and these. */
enum {
    TRN_HOLDS_SHAPE = 1 << TRN_CHANNEL_COUNT,
    TRN_HOLDS_SHAPE_PAINT = TRN_HOLDS_SHAPE << 1,
    TRN_HOLDS_CLEARING = TRN_HOLDS_SHAPE << 2,
    TRN_HOLDS_HEIGHTS = 1 << TRN_CHANNEL_RISE | TRN_HOLDS_SHAPE,
    TRN_HOLDS_SURFACE = TRN_HOLDS_HEIGHTS | 1 << TRN_CHANNEL_HOLE,
    TRN_HOLDS_PAINT = 1 << TRN_CHANNEL_LAYERS | 1 << TRN_CHANNEL_WEIGHTS | 1 << TRN_CHANNEL_TINT |
                      TRN_HOLDS_SHAPE_PAINT,
    TRN_HOLDS_PLANTS = 1 << TRN_CHANNEL_PLANTS | TRN_HOLDS_CLEARING
};

/* Zeroed, it is of nothing. Heights are as the map stores them. */
typedef struct trn_fine_summary {
    uint32_t holds;
    float lowered, raised; /* The most that brushes move the ground down, and up. */
    float bend;            /* The greatest second difference of that. */
    /* Only with TRN_HOLDS_SHAPE: the range of the shapes' own heights, and the least width. */
    float shape_low, shape_high, narrowest;
} trn_fine_summary;

/* The pieces of a span that reach into a plot. */
typedef struct trn_plot_span {
    const trn_shape_span *span;
    int32_t first, last;
    trn_fine_rect rect;
    trn_fine_summary summary;
} trn_plot_span;

typedef struct trn_fine_page {
    const uint32_t *words[TRN_CHANNEL_COUNT]; /* NULL for zeros. */
    trn_fine_summary summary;
} trn_fine_page;

typedef struct trn_fine_node {
    trn_fine_summary summary;
    bool stale;
    union {
        struct trn_fine_node *children[4]; /* East if & 1, and south if & 2. */
        struct {
            trn_fine_page *pages; /* NULL, or TRN_PLOT_PAGES row by row. */
            /* By shape, in an order that does not depend on how they came. */
            trn_plot_span *spans;
            int32_t span_count, span_capacity;
            int32_t spans_promised;
        };
    };
} trn_fine_node;

typedef struct trn_fine_tree {
    trn_fine_lattice lattice;
    int32_t root_shift; /* The root is 1 << root_shift points a side. */
    trn_fine_node root;
    int64_t span_entries;
    uint64_t bytes;
} trn_fine_tree;

void trn_fine_tree_init(trn_fine_tree *tree, const trn_map *map);
void trn_fine_tree_free(trn_fine_tree *tree, const trn_host *host);

/* A change has three steps. Making room may fail, and alters nothing that can be read. The changes
 * themselves then cannot fail. Always tidy at the end. Pages are numbered across the map. */
bool trn_fine_tree_room_for_page(trn_fine_tree *tree, const trn_host *host, int32_t x, int32_t z,
                                 terrain_error *error);
bool trn_fine_tree_room_for_span(trn_fine_tree *tree, const trn_host *host,
                                 const trn_shape_span *span, terrain_error *error);
void trn_fine_tree_set_page(trn_fine_tree *tree, trn_channel channel, int32_t x, int32_t z,
                            const uint32_t *words);
void trn_fine_tree_add_span(trn_fine_tree *tree, const trn_shape_span *span);
void trn_fine_tree_remove_span(trn_fine_tree *tree, const trn_shape_span *span);
void trn_fine_tree_tidy(trn_fine_tree *tree, const trn_host *host);

/* What a span adds to a place's `holds`. */
uint32_t trn_span_holds(const trn_shape_span *span);
void trn_merge_fine_summary(trn_fine_summary *whole, const trn_fine_summary *part);

static inline int32_t trn_page_in_plot(int32_t page_x, int32_t page_z)
{
    return (page_z & 3) * 4 + (page_x & 3);
}

#endif
