/* How the ground's curvature is stored: a byte from 1 in a gully through 128 to 255 on a ridge. */
#ifndef TRN_MATERIAL_CURVATURE_H
#define TRN_MATERIAL_CURVATURE_H

#include <math.h>
#include <stdint.h>

/* `bend` is the change of slope across a sample. 0.3 is half way to the sharpest. */
static inline int32_t trn_curvature_code(float bend)
{
    const float code = 128.5F + 127 * bend / (fabsf(bend) + 0.3F);
    return (int32_t)(code > 1 ? code : 1);
}

#endif
