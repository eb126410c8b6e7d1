/* Measures what fine edits do to a family's bounds and errors. */
#ifndef TRN_LOD_FINE_EXTENT_H
#define TRN_LOD_FINE_EXTENT_H

#include "lod/patch_extent.h"

/* A family, which starts at (x, z) of the vertices' lattice. */
typedef struct trn_family_place {
    int32_t x, z, shift;
} trn_family_place;

/* The page that holds its vertices. */
trn_tile_key trn_fine_page_of_family(const trn_vertex_lattice *lattice, const trn_fine_tree *fine,
                                     trn_family_place place);
/* The edits as far round it as its normals reach. */
trn_fine_summary trn_survey_near_family(const trn_vertex_lattice *lattice,
                                        const trn_fine_tree *fine, trn_family_place place);

/* Widens the bounds of the map's surface to hold any ground that these edits make of it. */
void trn_widen_by_edits(const trn_drawn_surface *surface, const trn_fine_summary *edits,
                        trn_patch_extent *extent);

/* Turns the measures of the map's surface into those of the edited ground. Returns a bit for each
 * patch in which a brush has cut a hole. */
unsigned trn_measure_fine_edits(const trn_drawn_surface *surface, const trn_fine_tree *fine,
                                const trn_height_tile *tile, trn_family_place place,
                                trn_patch_extent extents[4], float corners[3][3]);

#endif
