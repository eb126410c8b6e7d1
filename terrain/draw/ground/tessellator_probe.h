/* The APIs leave it to the driver how a quad is cut into triangles, and morphing needs to know. Two
 * test patches show that, and whether tessellation works at all: some drivers compile it and then
 * draw nothing. */
#ifndef TRN_DRAW_GROUND_TESSELLATOR_PROBE_H
#define TRN_DRAW_GROUND_TESSELLATOR_PROBE_H

#include "draw/shader_source.h"

extern const trn_geometry_stages trn_probe_stages;

typedef struct trn_tessellator {
    int32_t diagonals; /* A bit for each of 4 x 4 cells, row by row: 1 from north-west. */
    bool stitches;     /* An edge of 2 segments meets the inside as a fan round its middle. */
} trn_tessellator;

typedef enum trn_probe_result {
    TRN_PROBE_AWAITED,
    TRN_PROBE_PASSED,
    TRN_PROBE_FAILED
} trn_probe_result;

/* Outside any pass: draws the patches into `picture`, which starts zeroed, and reads them back.
 * Call it again while the result is awaited. Only then is `picture` left to be freed. */
trn_probe_result trn_probe_tessellator(terrain_device *device, terrain_texture *picture,
                                       trn_tessellator *found, terrain_error *why_not);

#endif
