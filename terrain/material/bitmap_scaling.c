/* Scales tiling pictures with the Catmull-Rom filter: down the columns, then along the rows. */
#include "material/bitmap.h"

#include "base/srgb.h"
#include "material/tiling_field.h"

enum {
    /* So fine that at most one byte's range begins within a step. */
    LINEAR_STEPS = 4096,
    ALPHA = 3
};

typedef struct srgb_tables {
    float linear[256];
    float next_from[256]; /* The light from which a byte rounds up to the next. */
    uint8_t byte_of_step[LINEAR_STEPS + 1];
} srgb_tables;

/* What each pixel takes from the source along one axis. */
typedef struct axis_filter {
    int32_t taps;
    int32_t *sources; /* `taps` a pixel, already wrapped. */
    float *weights;   /* The same. Each pixel's add up to 1. */
} axis_filter;

static void fill_tables(srgb_tables *tables)
{
    for (int i = 0; i < 256; ++i) {
        tables->linear[i] = (float)trn_srgb_to_linear(i / 255.0);
        tables->next_from[i] = (float)trn_srgb_to_linear((i + 0.5) / 255);
    }
    uint8_t byte = 0;
    for (int step = 0; step <= LINEAR_STEPS; ++step) {
        if ((float)step / LINEAR_STEPS >= tables->next_from[byte])
            ++byte;
        tables->byte_of_step[step] = byte;
    }
}

static uint8_t encode_srgb(const srgb_tables *tables, float light)
{
    const uint8_t byte = tables->byte_of_step[(int32_t)(light * LINEAR_STEPS)];
    return (uint8_t)(byte + (light >= tables->next_from[byte]));
}

static double catmull_rom(double distance)
{
    const double t = fabs(distance);
    if (t < 1)
        return 1 + t * t * (1.5 * t - 2.5);
    return t < 2 ? -0.5 * (t - 1) * (t - 2) * (t - 2) : 0;
}

static bool make_filter(axis_filter *filter, const trn_host *host, int32_t from, int32_t to,
                        terrain_error *error)
{
    /* Shrinking widens the filter, so that every source pixel counts. */
    const double step = (double)from / to, width = step > 1 ? step : 1;
    const int32_t taps = filter->taps = (int32_t)ceil(4 * width);
    filter->sources = TRN_RESERVE(host, int32_t, (size_t)to * (size_t)taps, error);
    if (!filter->sources)
        return false;
    filter->weights = TRN_RESERVE(host, float, (size_t)to *(size_t)taps, error);
    if (!filter->weights)
        return false;
    for (int32_t pixel = 0; pixel < to; ++pixel) {
        const double middle = (pixel + 0.5) * step - 0.5;
        const int32_t first = (int32_t)floor(middle - 2 * width) + 1;
        double sum = 0;
        for (int32_t tap = 0; tap < taps; ++tap)
            sum += catmull_rom((first + tap - middle) / width);
        for (int32_t tap = 0; tap < taps; ++tap) {
            filter->sources[pixel * taps + tap] = ((first + tap) % from + from) % from;
            filter->weights[pixel * taps + tap] =
                (float)(catmull_rom((first + tap - middle) / width) / sum);
        }
    }
    return true;
}

/* Fills a row as wide as the picture's with values from 0 to 1. `srgb` may be NULL. */
static void filter_down(const trn_bitmap *picture, const srgb_tables *srgb,
                        const axis_filter *filter, int32_t y, float *restrict row)
{
    const size_t length = (size_t)picture->width * (size_t)picture->channels;
    memset(row, 0, length * sizeof *row);
    for (int32_t tap = y * filter->taps; tap < (y + 1) * filter->taps; ++tap) {
        const uint8_t *source = picture->pixels + (size_t)filter->sources[tap] * length;
        const float weight = filter->weights[tap], per_byte = weight / 255;
        if (!srgb) {
            for (size_t i = 0; i < length; ++i)
                row[i] += per_byte * (float)source[i];
            continue;
        }
        for (size_t i = 0; i < length; i += 4) {
            for (size_t c = 0; c < ALPHA; ++c)
                row[i + c] += weight * srgb->linear[source[i + c]];
            row[i + ALPHA] += per_byte * (float)source[i + ALPHA];
        }
    }
}

static inline void filter_along(const float *restrict row, size_t channels,
                                const axis_filter *filter, int32_t side, float *restrict scaled)
{
    for (int32_t x = 0; x < side; ++x) {
        float sums[4] = {0};
        for (int32_t tap = x * filter->taps; tap < (x + 1) * filter->taps; ++tap)
            for (size_t c = 0; c < channels; ++c)
                sums[c] += filter->weights[tap] * row[(size_t)filter->sources[tap] * channels + c];
        memcpy(scaled + (size_t)x * channels, sums, channels * sizeof *sums);
    }
}

static void encode_row(float *restrict row, size_t length, const srgb_tables *srgb,
                       uint8_t *restrict bytes)
{
    for (size_t i = 0; i < length; ++i) {
        row[i] = trn_saturate(row[i]);
        bytes[i] = (uint8_t)(int32_t)(row[i] * 255 + 0.5f);
    }
    for (size_t i = 0; srgb && i < length; i += 4)
        for (size_t c = 0; c < ALPHA; ++c)
            bytes[i + c] = encode_srgb(srgb, row[i + c]);
}

bool trn_bitmap_scale(const trn_bitmap *picture, const trn_host *host, bool srgb, int32_t side,
                      uint8_t *pixels, terrain_error *error)
{
    const size_t channels = (size_t)picture->channels, length = (size_t)side * channels;
    if (picture->width == side && picture->height == side) {
        memcpy(pixels, picture->pixels, (size_t)side * length);
        return true;
    }
    srgb_tables tables;
    const srgb_tables *coding = srgb && channels == 4 ? &tables : NULL;
    if (coding)
        fill_tables(&tables);

    axis_filter along = {0}, down = {0};
    float *scaled = TRN_RESERVE(host, float, length + (size_t)picture->width * channels, error);
    const bool ready = scaled && make_filter(&along, host, picture->width, side, error) &&
                       make_filter(&down, host, picture->height, side, error);
    for (int32_t y = 0; ready && y < side; ++y) {
        float *row = scaled + length;
        filter_down(picture, coding, &down, y, row);
        /* A constant count of channels lets the compiler unroll them. */
        if (channels == 4)
            filter_along(row, 4, &along, side, scaled);
        else
            filter_along(row, 1, &along, side, scaled);
        encode_row(scaled, length, coding, pixels + (size_t)y * length);
    }
    trn_free(host, scaled);
    trn_free(host, along.sources);
    trn_free(host, along.weights);
    trn_free(host, down.sources);
    trn_free(host, down.weights);
    return ready;
}
