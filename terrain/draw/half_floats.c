#include "draw/half_floats.h"

#include <string.h>

void trn_to_halves(const float *values, uint16_t *halves, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        /* From an exponent bias of 127 to one of 15, and from 23 bits of mantissa to 10. */
        const int32_t half = ((bits & INT32_MAX) - (112 << 23) + (1 << 12)) / (1 << 13);
        const int32_t magnitude = half < 0x400 ? 0 : half > 0x7BFF ? 0x7BFF : half;
        halves[i] = (uint16_t)(magnitude | (bits < 0 ? 0x8000 : 0));
    }
}
