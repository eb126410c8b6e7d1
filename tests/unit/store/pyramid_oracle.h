/* Checks a store's heights against tile.h's definitions, by brute force and in doubles. */
#ifndef TESTS_UNIT_STORE_PYRAMID_ORACLE_H
#define TESTS_UNIT_STORE_PYRAMID_ORACLE_H

#include "unit/store/maps.h"

/* Checks that all tiles agree on every lattice point, that the holes are the voids of `source` (or
 * that there are none), that every height is within `tolerance` of the source's, and that the
 * blocks are true of the heights. Returns those heights, and closes the store. */
test_map check_and_close(trn_store *store, const test_map *source, bool holes, double tolerance);
/* The same with no tolerance, for a map with a backdrop, whose bounds need not be tight. */
test_map check_sparse_and_close(trn_store *store, const test_map *source, bool holes);

#endif
