/* Which blocks of a material cache's levels are in place, and which have to be filled. A level is
 * a window on the map that wraps round its texture, so a moving eye fills only what comes into it:
 * a clipmap (Tanner, Migdal and Jones, 1998). */
#ifndef TRN_DRAW_LOOK_CACHE_WINDOW_H
#define TRN_DRAW_LOOK_CACHE_WINDOW_H

#include "lod/cache_plan.h"

/* Half-open, in blocks or in lattice units. */
typedef struct trn_span2 {
    int32_t low[2], high[2];
} trn_span2;

/* It starts zeroed. Each mask has a word for each row of the texture's blocks. */
typedef struct trn_cache_window {
    trn_span2 held;
    uint64_t missing[TRN_CACHE_BLOCKS]; /* These hold some other place, or an edit outdated them. */
    uint64_t stale[TRN_CACHE_BLOCKS];   /* Finer tiles have come since these were filled. */
    bool has_work;
} trn_cache_window;

/* What shaders/material/cache_fill.vert gets of a rectangle of texels. */
typedef struct trn_fill_rectangle {
    int32_t left, top, right, bottom;
    int32_t first_texel[2], level, side;
} trn_fill_rectangle;

enum {
    TRN_MOST_FILL_RECTANGLES = TRN_CACHE_BLOCKS * TRN_CACHE_BLOCKS / 2
};

/* Centres it on a lattice point. */
void trn_window_move(trn_cache_window *window, const trn_cache_shape *shape, int32_t level,
                     const trn_vertex_lattice *lattice, const int32_t centre[2]);
/* Marks what an area of the lattice touches as missing if `urgent`, and else as stale. */
void trn_window_outdate(trn_cache_window *window, const trn_cache_shape *shape, int32_t level,
                        trn_span2 area, bool urgent);
int32_t trn_window_count_missing(const trn_cache_window *window);
/* Those, and the stale ones. */
int32_t trn_window_count_work(const trn_cache_window *window);
/* Lists rectangles to fill, and takes them off the masks: all the missing blocks if `in_use`, and
 * others while `*spare_blocks` last. Returns how many. */
int32_t trn_window_take_work(trn_cache_window *window, const trn_cache_shape *shape, int32_t level,
                             bool in_use, int32_t *spare_blocks,
                             trn_fill_rectangle rectangles[TRN_MOST_FILL_RECTANGLES]);

#endif
