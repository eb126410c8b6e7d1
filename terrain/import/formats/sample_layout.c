#include "import/formats/sample_layout.h"

bool trn_next_run(const trn_sample_layout *layout, terrain_rect rect, trn_sample_run *run)
{
    const int32_t right = rect.column + rect.width;
    const int32_t bottom = rect.row + rect.height;
    if (run->count == 0) {
        run->column = rect.column;
        run->row = rect.row;
    } else {
        const int32_t block_right = trn_block_end(run->column, layout->block_width);
        const int32_t block_bottom = trn_block_end(run->row, layout->block_height);
        if (run->column + run->count < trn_lesser(block_right, right)) {
            run->column += run->count;
        } else if (run->row + 1 < trn_lesser(block_bottom, bottom)) {
            run->column = trn_greater(block_right - layout->block_width, rect.column);
            run->row++;
        } else if (block_right < right) {
            run->column = block_right;
            run->row = trn_greater(block_bottom - layout->block_height, rect.row);
        } else {
            run->column = rect.column;
            run->row++;
        }
    }
    const int32_t end = trn_lesser(trn_block_end(run->column, layout->block_width), right);
    run->count = trn_lesser(end - run->column, TRN_RUN_SAMPLES);
    return run->row < bottom;
}

uint64_t trn_row_bytes(const trn_sample_layout *layout)
{
    const uint64_t samples =
        (uint64_t)layout->block_width * (uint64_t)(layout->planar ? 1 : layout->bands);
    return (samples * (uint64_t)layout->bits + 7) / 8;
}

uint64_t trn_block_bytes(const trn_sample_layout *layout)
{
    return trn_row_bytes(layout) * (uint64_t)layout->block_height;
}

int32_t trn_window_rows(const trn_sample_layout *layout)
{
    return trn_lesser(trn_greater((int32_t)(TRN_WINDOW_BYTES / trn_row_bytes(layout)), 1),
                      layout->height);
}

void trn_code_range(const trn_sample_layout *layout, double range[2])
{
    const int32_t bits = layout->code_bits > 0 ? layout->code_bits : layout->bits;
    range[0] = layout->kind == TRN_SIGNED_SAMPLES ? -ldexp(1, bits - 1) : 0;
    range[1] = layout->kind == TRN_FLOAT_SAMPLES ? 1 : range[0] + ldexp(1, bits) - 1;
}

static double from_half(uint16_t half)
{
    const int exponent = (half >> 10) & 31;
    const int fraction = half & 1023;
    double size = fraction * 0x1p-24;
    if (exponent == 31)
        size = NAN;
    else if (exponent > 0)
        size = (fraction + 1024) * 0x1p-25 * (1 << exponent);
    return half & 0x8000 ? -size : size;
}

#define TYPE(kind, bits) ((kind) << 8 | (bits))
#define UNPACK(type, convert)                                                                      \
    for (size_t i = 0; i < length; i++) {                                                          \
        type sample;                                                                               \
        memcpy(&sample, row + (first + i * stride) * sizeof sample, sizeof sample);                \
        values[i] = convert(sample);                                                               \
    }                                                                                              \
    break

void trn_decode_samples(const trn_sample_layout *layout, const uint8_t *row, int32_t band,
                        int32_t column, int32_t count, double *values)
{
    const size_t stride = layout->planar ? 1 : (size_t)layout->bands;
    const size_t first = (size_t)column * stride + (layout->planar ? 0 : (size_t)band);
    const size_t length = (size_t)count;
    switch (TYPE((int32_t)layout->kind, layout->bits)) {
    case TYPE(TRN_UNSIGNED_SAMPLES, 8):
        UNPACK(uint8_t, (double));
    case TYPE(TRN_UNSIGNED_SAMPLES, 16):
        UNPACK(uint16_t, (double));
    case TYPE(TRN_UNSIGNED_SAMPLES, 32):
        UNPACK(uint32_t, (double));
    case TYPE(TRN_UNSIGNED_SAMPLES, 64):
        UNPACK(uint64_t, (double));
    case TYPE(TRN_SIGNED_SAMPLES, 8):
        UNPACK(int8_t, (double));
    case TYPE(TRN_SIGNED_SAMPLES, 16):
        UNPACK(int16_t, (double));
    case TYPE(TRN_SIGNED_SAMPLES, 32):
        UNPACK(int32_t, (double));
    case TYPE(TRN_SIGNED_SAMPLES, 64):
        UNPACK(int64_t, (double));
    case TYPE(TRN_FLOAT_SAMPLES, 16):
        UNPACK(uint16_t, from_half);
    case TYPE(TRN_FLOAT_SAMPLES, 32):
        UNPACK(float, (double));
    default:
        UNPACK(double, (double));
    }
}

void trn_swap_samples(const trn_sample_layout *layout, uint8_t *bytes, size_t count)
{
    const size_t size = (size_t)layout->bits / 8;
    for (uint8_t *sample = bytes; size > 1 && sample < bytes + count; sample += size)
        for (size_t i = 0; i < size / 2; i++) {
            const uint8_t kept = sample[i];
            sample[i] = sample[size - 1 - i];
            sample[size - 1 - i] = kept;
        }
}
