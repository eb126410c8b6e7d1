/* Pages of fine edits as texels. No texture unit is left for them, so they lie in the texture of
 * the page tables, to the right of those. shaders/ground/fine_edits.glsl reads them.
 *
 * In a slot, the heights come first: the bits of keep and add, with a border. To their right, each
 * point without the border has two texels:
 *   the tilt along x and z in 16 bits each; the tint in 24, keep in 7, and 1 for a hole;
 *   four layers in 6 bits each, and the quieting in 8; four weights. */
#ifndef TRN_DRAW_GROUND_FINE_ATLAS_H
#define TRN_DRAW_GROUND_FINE_ATLAS_H

#include "draw/ground/atlas.h"

enum {
    TRN_FINE_SLOT_HEIGHT = TRN_FINE_PAGE_SIDE + 1 + 2 * TRN_FINE_PAGE_BORDER,
    TRN_FINE_SLOT_WIDTH = TRN_FINE_SLOT_HEIGHT + 2 * (TRN_FINE_PAGE_SIDE + 1),
    TRN_FINE_COLUMN_SHIFT = 4,
    TRN_FINE_STAND_INS = 5,    /* The levels that a cache tries. */
    TRN_FINE_TILT_STEPS = 2048 /* For a rise of 1 in 1. */
};

/* Between begin_uploads and end_uploads. Makes room within `megabytes`, and opens the residency's
 * pool of fine pages. A failure changes nothing. */
bool trn_fine_atlas_open(trn_atlas *atlas, trn_residency *residency, int32_t megabytes,
                         terrain_error *error);

#endif
