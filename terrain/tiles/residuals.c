/* Each sample is predicted as west + north - north-west: the Lorenzo predictor of Ibarria,
 * Lindstrom, Rossignac and Szymczak (2003). */
#include "tiles/residuals.h"

#include <math.h>

#define SIGN 0x80000000U

enum {
    CODE_BITS = 0, /* Sign and magnitude, less `scale` zero bits at the end. */
    CODE_FIXED = 1 /* A whole number of units of 2 ^ (scale - EXPONENT_BIAS). */
};

enum {
    EXPONENT_BIAS = 127,
    MANTISSA_BITS = 23,
    FIXED_BITS = 29
};

static uint32_t trailing_zeros(uint32_t bits)
{
    uint32_t count = 0;
    while (bits != 0 && !(bits >> count & 1))
        count++;
    return count;
}

static float power_of_two(uint32_t biased_exponent)
{
    return trn_bits_float(biased_exponent << MANTISSA_BITS);
}

/* All ones if the top bit is set. */
static uint32_t sign_mask(uint32_t bits)
{
    return 0 - (bits >> 31);
}

/* Succeeds if the values are all multiples of one power of two, as quantised heights are. */
static bool make_fixed_codes(const float *restrict values, uint32_t *restrict codes, size_t count,
                             uint32_t *scale)
{
    int32_t greatest = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t magnitude = (int32_t)(trn_float_bits(values[i]) & ~SIGN);
        greatest = magnitude > greatest ? magnitude : greatest;
    }
    const uint32_t exponent = (uint32_t)greatest >> MANTISSA_BITS;
    if (exponent <= FIXED_BITS || exponent > 2 * EXPONENT_BIAS)
        return false;
    const float unit = power_of_two(exponent - FIXED_BITS), per_unit = 1 / unit;
    uint32_t lost = 0, used = 0;
    for (size_t i = 0; i < count; i++) {
        const int32_t code = (int32_t)(values[i] * per_unit);
        lost |= trn_float_bits((float)code * unit) ^ trn_float_bits(values[i]);
        used |= codes[i] = (uint32_t)code;
    }
    if (lost)
        return false;
    const uint32_t shift = trailing_zeros(used);
    for (size_t i = 0; i < count; i++)
        codes[i] = (uint32_t)((int32_t)codes[i] >> shift);
    *scale = exponent - FIXED_BITS + shift;
    return true;
}

static uint32_t make_bit_codes(const float *restrict values, uint32_t *restrict codes, size_t count)
{
    uint32_t used = 0;
    for (size_t i = 0; i < count; i++)
        used |= trn_float_bits(values[i]);
    const uint32_t shift = trailing_zeros(used & ~SIGN);
    for (size_t i = 0; i < count; i++) {
        const uint32_t bits = trn_float_bits(values[i]);
        codes[i] = (bits & ~SIGN) >> shift ^ sign_mask(bits);
    }
    return shift;
}

/* 0, -1, 1, -2 become 0, 1, 2, 3. */
static uint32_t zigzag(uint32_t difference)
{
    return difference << 1 ^ sign_mask(difference);
}

/* Returns all the bits that the residuals use. */
static uint32_t predict(const uint32_t *restrict codes, uint32_t *restrict residuals, size_t width,
                        size_t count)
{
    uint32_t used = residuals[0] = 0;
    for (size_t i = 1; i < width; i++)
        used |= residuals[i] = zigzag(codes[i] - codes[i - 1]);
    for (size_t start = width; start < count; start += width) {
        used |= residuals[start] = zigzag(codes[start] - codes[start - width]);
        for (size_t i = start + 1; i < start + width; i++)
            used |= residuals[i] =
                zigzag(codes[i] - codes[i - 1] - codes[i - width] + codes[i - width - 1]);
    }
    return used;
}

void trn_pack_floats(trn_packer *packer, trn_raster_work *work, const float *values, int32_t width,
                     int32_t height)
{
    const size_t count = (size_t)width * (size_t)height;
    uint32_t scale = 0;
    const bool fixed = make_fixed_codes(values, work->codes, count, &scale);
    if (!fixed)
        scale = make_bit_codes(values, work->codes, count);
    uint32_t planes = 0;
    for (uint32_t used = predict(work->codes, work->residuals, (size_t)width, count); used;
         used >>= 8)
        planes++;
    trn_pack_number(packer, fixed ? CODE_FIXED : CODE_BITS, 1);
    trn_pack_number(packer, scale, 1);
    trn_pack_number(packer, planes, 1);
    trn_pack_number(packer, work->codes[0], 4);
    for (uint32_t plane = 0; plane < planes; plane++) {
        uint8_t *restrict bytes = trn_pack_space(packer, count);
        const uint32_t *restrict residuals = work->residuals;
        for (size_t i = 0; i < count; i++)
            bytes[i] = (uint8_t)(residuals[i] >> 8 * plane);
        trn_pack_cut(packer);
    }
}

static void join_planes(const uint8_t *restrict bytes, uint32_t planes,
                        uint32_t *restrict differences, size_t count)
{
    if (planes == 0) {
        memset(differences, 0, count * sizeof *differences);
        return;
    }
    /* Absent planes are read from the first and masked, which keeps this one plain loop. */
    const uint8_t *second = bytes + 1 % planes * count, *third = bytes + 2 % planes * count;
    const uint8_t *fourth = bytes + 3 % planes * count;
    const uint32_t mask = UINT32_MAX >> (32 - 8 * planes);
    for (size_t i = 0; i < count; i++) {
        const uint16_t low = (uint16_t)(bytes[i] | second[i] << 8);
        const uint16_t high = (uint16_t)(third[i] | fourth[i] << 8);
        const uint32_t residual = (low | (uint32_t)high << 16) & mask;
        differences[i] = residual >> 1 ^ (0 - (residual & 1));
    }
}

/* Undoing the predictor is a running sum along each row, and then down each column. */
static void accumulate(const uint32_t *restrict differences, uint32_t *restrict codes, size_t width,
                       size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < width; i++)
        codes[i] = sum += differences[i];
    for (size_t start = width; start < count; start += width) {
        sum = 0;
        for (size_t i = start; i < start + width; i++) {
            sum += differences[i];
            codes[i] = codes[i - width] + sum;
        }
    }
}

bool trn_unpack_floats(trn_unpacker *unpacker, trn_raster_work *work, float *restrict values,
                       int32_t width, int32_t height)
{
    const size_t count = (size_t)width * (size_t)height;
    const uint64_t kind = trn_unpack_number(unpacker, 1);
    const uint32_t scale = (uint32_t)trn_unpack_number(unpacker, 1);
    const uint32_t planes = (uint32_t)trn_unpack_number(unpacker, 1);
    const uint32_t first = (uint32_t)trn_unpack_number(unpacker, 4);
    const uint8_t *bytes = trn_unpack_bytes(unpacker, planes * count);
    if (!bytes || kind > CODE_FIXED || planes > 4 || (kind == CODE_BITS && scale > 30))
        return false;
    join_planes(bytes, planes, work->residuals, count);
    work->residuals[0] += first;
    accumulate(work->residuals, work->codes, (size_t)width, count);
    const uint32_t *restrict codes = work->codes;
    if (kind == CODE_FIXED) {
        const float unit = power_of_two(scale);
        for (size_t i = 0; i < count; i++)
            values[i] = (float)(int32_t)codes[i] * unit;
    } else {
        for (size_t i = 0; i < count; i++)
            values[i] =
                trn_bits_float((codes[i] ^ sign_mask(codes[i])) << scale | (codes[i] & SIGN));
    }
    return true;
}

static bool follows_green(bool colour, size_t channel)
{
    return colour && channel % 2 == 0;
}

void trn_pack_pixels(trn_packer *packer, const uint8_t *rgba, int32_t width, int32_t height,
                     bool colour)
{
    const size_t across = (size_t)width, count = across * (size_t)height;
    for (size_t channel = 0; channel < 4; channel++) {
        const uint8_t green_mask = follows_green(colour, channel) ? 0xff : 0;
        uint8_t *restrict plane = trn_pack_space(packer, count);
        uint8_t rows[2][TRN_TILE_SIDE + 1] = {{0}};
        for (size_t j = 0; j < (size_t)height; j++) {
            const uint8_t *restrict pixels = rgba + j * across * 4;
            uint8_t *row = rows[j % 2];
            const uint8_t *above = rows[1 - j % 2];
            for (size_t i = 0; i < across; i++)
                row[i + 1] = (uint8_t)(pixels[4 * i + channel] - (pixels[4 * i + 1] & green_mask));
            for (size_t i = 0; i < across; i++)
                plane[j * across + i] = (uint8_t)(row[i + 1] - row[i] - above[i + 1] + above[i]);
        }
        trn_pack_cut(packer);
    }
}

bool trn_unpack_pixels(trn_unpacker *unpacker, uint8_t *restrict rgba, int32_t width,
                       int32_t height, bool colour)
{
    const size_t across = (size_t)width, count = across * (size_t)height;
    const uint8_t *planes = trn_unpack_bytes(unpacker, 4 * count);
    if (!planes)
        return false;
    uint8_t rows[4][TRN_TILE_SIDE] = {{0}};
    const uint8_t green_mask = colour ? 0xff : 0;
    for (size_t start = 0; start < count; start += across) {
        for (size_t channel = 0; channel < 4; channel++) {
            uint8_t sum = 0;
            for (size_t i = 0; i < across; i++)
                rows[channel][i] += sum += planes[channel * count + start + i];
        }
        uint8_t *pixels = rgba + 4 * start;
        for (size_t i = 0; i < across; i++) {
            pixels[4 * i] = (uint8_t)(rows[0][i] + (rows[1][i] & green_mask));
            pixels[4 * i + 1] = rows[1][i];
            pixels[4 * i + 2] = (uint8_t)(rows[2][i] + (rows[1][i] & green_mask));
            pixels[4 * i + 3] = rows[3][i];
        }
    }
    return true;
}
