/* One kind's cells: a quadtree over the map, which is deep only round the eyes. Each level has a
 * quarter of the density of the one below, so all cells cost about the same. */
#ifndef TRN_DRAW_PLANTS_PLANT_CELLS_H
#define TRN_DRAW_PLANTS_PLANT_CELLS_H

#include "base/hints.h"
#include "draw/plants/cell_contents.h"
#include "draw/plants/plant_ranges.h"
#include "lod/frustum.h"

enum {
    /* Cells above this level hold nothing but their children. */
    TRN_TOP_CELL_LEVEL = 2,
    /* A walk keeps three cells for each level that it has gone down. */
    TRN_CELL_STACK = 128
};

typedef struct trn_plant_cell {
    struct trn_plant_cell *parent, *children; /* Four, row by row, or none. */
    double x, z;                              /* Its north-west corner. */
    float side, low, high;
    int32_t level;
    bool ready, ordered, stale;
    bool replaced; /* Its children are all ready, and are drawn in its place. */
    bool hasty;    /* It was made while the view's own tiles were still coming. */
    trn_cell_grade grade;
    float made_from;   /* How far away the eye was. */
    double shown_at;   /* On the host's clock. */
    uint64_t split_in; /* The last update that wanted its children. */
    trn_cell_contents contents;
} trn_plant_cell;

typedef struct trn_kind_cells {
    int32_t number;       /* From 1. */
    trn_plant_kind rules; /* A copy, whose density picture must not be read. */
    bool blades;
    trn_plant_cell root;
    trn_plant_art *given, *generated;
    bool found, art_ordered; /* Some cell has had a plant; its art is on the way. */
    bool awaited;            /* At the last search, something in view was not ready. */
    double art_shown_at;
} trn_kind_cells;

/* What cells take their memory from. */
typedef struct trn_cell_memory {
    const trn_host *host;
    trn_plant_pool pool;
    size_t cell_count;
} trn_cell_memory;

static inline const trn_plant_art *trn_art_of(const trn_kind_cells *kind)
{
    return kind->given ? kind->given : kind->generated;
}

/* Walks spend most of their time waiting for memory. This asks for what visiting a cell will read.
 */
static inline void trn_cell_read_ahead(const trn_plant_cell *cell)
{
    const char *children = (const char *)cell->children;
    for (size_t at = 0; children && at < 4 * sizeof *cell; at += 64)
        TRN_PREFETCH(children + at);
    /* Asking for NULL is slow. */
    if (cell->contents.pages)
        TRN_PREFETCH(cell->contents.pages);
}

/* Round its ground, and `margin` metres more. */
static inline trn_box trn_cell_box(const trn_plant_cell *cell, const double origin[3], float margin)
{
    const float half = cell->side / 2;
    return (trn_box){{(float)(cell->x - origin[0]) + half,
                      (cell->low + cell->high) / 2 - (float)origin[1],
                      (float)(cell->z - origin[2]) + half},
                     {half + margin, (cell->high - cell->low) / 2 + margin, half + margin}};
}

static inline bool trn_box_shows(const trn_frustum *frustum, const trn_box *box)
{
    for (int32_t i = 0; i < frustum->plane_count; i++) {
        const float *plane = frustum->planes[i];
        const float reach = fabsf(plane[0]) * box->half[0] + fabsf(plane[1]) * box->half[1] +
                            fabsf(plane[2]) * box->half[2];
        if (trn_dot(plane, box->centre) + plane[3] + reach < 0)
            return false;
    }
    return true;
}

/* The root must have no children. */
void trn_cells_plant_root(trn_kind_cells *kind, const trn_land_survey *land, int32_t memory_mb);
bool trn_cell_split(trn_plant_cell *cell, trn_cell_memory *memory, const trn_land_survey *land,
                    terrain_error *error);
/* Uploads the contents and takes them over, or returns false if the pool has no room. */
bool trn_cell_take(trn_plant_cell *cell, trn_cell_memory *memory, terrain_device *device,
                   const trn_cell_contents *contents, double seconds);
/* Frees the children that no update from `oldest` on has wanted, unless they are being made. */
void trn_cells_prune(trn_plant_cell *root, trn_cell_memory *memory, uint64_t oldest);
void trn_cells_outdate(trn_plant_cell *root, const terrain_area *area);

#endif
