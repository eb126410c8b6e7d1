/* The sRGB transfer function of IEC 61966-2-1. Both sides run from 0 to 1. */
#ifndef TRN_BASE_SRGB_H
#define TRN_BASE_SRGB_H

#include "base/portable_maths.h"

static inline double trn_srgb_to_linear(double coded)
{
    return coded <= 0.04045 ? coded / 12.92 : trn_power((coded + 0.055) / 1.055, 2.4);
}

static inline double trn_linear_to_srgb(double linear)
{
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * trn_power(linear, 1 / 2.4) - 0.055;
}

#endif
