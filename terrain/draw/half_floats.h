/* Half floats for textures. Drivers can convert floats themselves, but several times slower. */
#ifndef TRN_DRAW_HALF_FLOATS_H
#define TRN_DRAW_HALF_FLOATS_H

#include <stddef.h>
#include <stdint.h>

/* Rounds to nearest. What is too small becomes 0, and what is too large the largest half. */
void trn_to_halves(const float *values, uint16_t *halves, size_t count);

#endif
