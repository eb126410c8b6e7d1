/* Fine edits at any place. Between the points of their lattice, all but holes are bilinear. The
 * ground must be held still, as a trn_ground_reader or a frozen world holds it. */
#ifndef TRN_STREAM_FINE_READING_H
#define TRN_STREAM_FINE_READING_H

#include "stream/live_ground.h"

/* `holds` is a set such as TRN_HOLDS_SURFACE. */
static inline bool trn_has_fine(const trn_live_ground *ground, uint32_t holds)
{
    return ground->fine.root.summary.holds & holds;
}

/* The four points round a place, and where it lies between them, from 0 to 1. */
typedef struct trn_fine_cell {
    trn_fine_grid grid;
    double u, v;
} trn_fine_cell;

trn_fine_cell trn_fine_cell_of(const trn_fine_lattice *lattice, trn_cell_point place);

static inline double trn_fine_blend(const trn_fine_cell *cell, double a, double b, double c,
                                    double d)
{
    return trn_mix(trn_mix(a, b, cell->u), trn_mix(c, d, cell->u), cell->v);
}

/* Turns the y of the map's surface, and optionally its slope, into those of the edited ground,
 * leaving out one shape unless that is 0. Returns whether a brush has cut a hole there. */
bool trn_lay_fine_edits(const trn_live_ground *ground, const trn_cell_point *place,
                        uint32_t without_shape, double *y, trn_slope *slope);

/* Paint at a place. Layers count from 0 here, and their weights add up to `covered`. */
typedef struct trn_painted_place {
    float weights[TRN_PAINT_LAYERS];
    float covered;
    float tint[3]; /* Multiplies a colour in sRGB. */
    float relief;  /* Multiplies the relief. */
} trn_painted_place;

/* The rest take metres, and clamp them to the map. This returns false, having filled nothing, if
 * there is no paint near. */
bool trn_paint_at(const trn_live_ground *ground, double x, double z, trn_painted_place *painted);
/* Times what would grow there: the painted density, and the clearing by shapes. */
float trn_plant_density_at(const trn_live_ground *ground, double x, double z);

/* Whether terrain_remove_plant has removed it. */
static inline bool trn_plant_is_removed(const trn_live_ground *ground, uint64_t id)
{
    return ground->is_plant_removed(ground->streamer.amend_user, id);
}

#endif
