#include "import/formats/raw_shape.h"

#include <inttypes.h>

#include "import/source_raster.h"

enum {
    /* An excerpt starts with a whole sample, whatever its size and its number of channels. */
    ALIGNMENT = 48,
    EXCERPT_BYTES = ALIGNMENT << 15,
    LEAST_SAMPLES = 256, /* Fewer tell nothing. */
    MOST_ELONGATED = 16
};

/* In the order in which they are preferred. */
static const char *const TYPES[] = {"f32le", "f32be", "u16le", "u16be", "i16le",
                                    "i16be", "u32le", "u32be", "u8"};

/* The middle of the file, read as one type. */
typedef struct raw_excerpt {
    const uint8_t *bytes;
    size_t length;
    uint64_t offset, file_length;
    uint8_t *swapped; /* Room for the bytes. */
    double *values;   /* NaN where one is no height. */
    size_t count;
    uint64_t first; /* The number of values[0] in the file. */
} raw_excerpt;

typedef struct raw_reading {
    const char *type;
    trn_sample_layout layout;
    uint64_t samples; /* In the file; 0 if the type does not divide it. */
    double torn;      /* The share of neighbours that no ground could join. */
    double roughness; /* The step between neighbours, over the spread of all. */
} raw_reading;

trn_sample_layout trn_raw_layout(const char *type)
{
    const uint16_t one = 1;
    const bool host_is_big = *(const uint8_t *)&one == 0;
    trn_sample_layout layout = {.bands = 1,
                                .kind = type[0] == 'i' ? TRN_SIGNED_SAMPLES : TRN_UNSIGNED_SAMPLES,
                                .bits = type[1] == '8' ? 8 : (type[1] == '1' ? 16 : 32),
                                .swapped = (strchr(type, 'b') != NULL) != host_is_big};
    if (type[0] == 'f')
        layout.kind = TRN_FLOAT_SAMPLES;
    return layout;
}

/* Whether the samples are one grey in 3 channels, or in 1 or 3 with an opaque alpha after them, as
 * image editors save it. A level plain would fit any of these, so it fits none. */
static bool is_grey_in(const raw_excerpt *excerpt, size_t size, size_t channels)
{
    const size_t greys = channels == 2 ? 1 : 3;
    bool varies = false;
    for (size_t at = 0; at + size * channels <= excerpt->length; at += size * channels) {
        const uint8_t *pixel = excerpt->bytes + at;
        for (size_t byte = size; byte < size * channels; byte++)
            if (pixel[byte] != (byte < size * greys ? pixel[byte % size] : 0xff))
                return false;
        varies = varies || memcmp(pixel, excerpt->bytes, size) != 0;
    }
    return varies && excerpt->length >= LEAST_SAMPLES;
}

/* The mean difference between values `lag` apart, of those pairs that start just before a multiple
 * of `every` and not of `except`. NaN if there are none. */
static double mean_step(const raw_excerpt *excerpt, uint64_t lag, uint64_t every, uint64_t except)
{
    double sum = 0;
    double pairs = 0;
    for (uint64_t i = every - 1 - excerpt->first % every; i + lag < excerpt->count; i += every) {
        const double step = fabs(excerpt->values[i + lag] - excerpt->values[i]);
        if (!isnan(step) && (except == 0 || (excerpt->first + i + 1) % except != 0)) {
            sum += step;
            pairs++;
        }
    }
    return pairs > 0 ? sum / pairs : NAN;
}

/* Floats of the wrong bytes are huge or minute, and differ from their neighbours as fill does not.
 * Integers of the wrong bytes wrap round. */
static void measure(raw_excerpt *excerpt, raw_reading *reading)
{
    double *values = excerpt->values;
    const bool real = reading->layout.kind == TRN_FLOAT_SAMPLES;
    const double half_range = real ? INFINITY : ldexp(1, reading->layout.bits - 1);
    double previous = values[0];
    double torn = 0;
    for (size_t i = 0; i < excerpt->count; i++) {
        const double value = values[i];
        const bool wild = real && value != 0 && !(fabs(value) > 1e-20 && fabs(value) < 1e7);
        torn +=
            wild ? fabs(value - previous) > 0 && (i + 1 == excerpt->count || values[i + 1] != value)
                 : fabs(value - previous) > half_range;
        previous = value;
        values[i] = wild ? NAN : value;
    }
    reading->torn = torn / (double)excerpt->count;
    reading->roughness = mean_step(excerpt, 1, 1, 0) / mean_step(excerpt, excerpt->count / 3, 1, 0);
}

/* Ground crosses zero gently. Unsigned samples with a wall up to their highest code do not. */
static bool crosses_zero_gently(const raw_excerpt *excerpt)
{
    const double gentle = 2 + 4 * mean_step(excerpt, 1, 1, 0);
    int64_t votes = 0;
    for (size_t i = 1; i < excerpt->count; i++)
        if ((excerpt->values[i] < 0) != (excerpt->values[i - 1] < 0))
            votes += fabs(excerpt->values[i] - excerpt->values[i - 1]) <= gentle ? 4 : -1;
    return votes >= 0 && mean_step(excerpt, excerpt->count / 3, 1, 0) > 1;
}

static raw_reading read_as(raw_excerpt *excerpt, const char *type, bool any_channels)
{
    raw_reading reading = {.type = type, .layout = trn_raw_layout(type), .torn = 1};
    trn_sample_layout *layout = &reading.layout;
    const size_t size = (size_t)layout->bits / 8;
    for (size_t channels = 2; any_channels && type[0] == 'u' && channels <= 4; channels++)
        if (excerpt->file_length % (size * channels) == 0 && is_grey_in(excerpt, size, channels))
            layout->bands = (int32_t)channels;
    const size_t pixel = size * (size_t)layout->bands;
    if (excerpt->file_length % pixel != 0)
        return reading;
    reading.samples = excerpt->file_length / pixel;
    excerpt->first = excerpt->offset / pixel;
    excerpt->count = excerpt->length / pixel;
    memcpy(excerpt->swapped, excerpt->bytes, excerpt->length);
    if (layout->swapped)
        trn_swap_samples(layout, excerpt->swapped, excerpt->count * pixel);
    trn_decode_samples(layout, excerpt->swapped, 0, 0, (int32_t)excerpt->count, excerpt->values);
    measure(excerpt, &reading);
    return reading;
}

/* Whether rows of `width` explain the values clearly better than rows of `guess` do: each is more
 * like the next, and the ground jumps where they end but not where those of the guess do. */
static bool is_better_width(const raw_excerpt *excerpt, uint64_t width, uint64_t guess)
{
    const double usual = mean_step(excerpt, 1, 1, 0);
    const double at_its_ends = mean_step(excerpt, 1, width, guess);
    const double at_the_guess = mean_step(excerpt, 1, guess, width);
    return mean_step(excerpt, width, 1, 0) < 0.7 * mean_step(excerpt, guess, 1, 0) &&
           (width < guess
                ? at_its_ends > 4 * usual
                : at_the_guess < 2 * usual || 3 * at_the_guess < mean_step(excerpt, 1, width, 0));
}

/* Starts from the squarest shape that holds the samples. 0 if they make only long, thin ones. */
static uint64_t find_width(const raw_excerpt *excerpt, uint64_t samples)
{
    uint64_t best = 0;
    for (uint64_t side = (uint64_t)sqrt((double)samples);
         side > 0 && side * side * MOST_ELONGATED >= samples; side--)
        for (int wide = 1; wide >= 0 && samples % side == 0; wide--) {
            const uint64_t width = wide ? samples / side : side;
            if (best == 0 || (samples >= LEAST_SAMPLES && is_better_width(excerpt, width, best)))
                best = width;
        }
    return best;
}

static bool is_better_type(const raw_reading *other, const raw_reading *best)
{
    /* One pit below zero is enough to tear unsigned samples. Other wrong types tear all over. */
    const bool only_signed = other->layout.kind == TRN_SIGNED_SAMPLES &&
                             other->layout.bits == best->layout.bits &&
                             other->layout.swapped == best->layout.swapped;
    if (other->torn < best->torn / 10 && (best->torn > 0.002 || only_signed))
        return true;
    if (other->torn > best->torn + 0.002)
        return false;
    /* A type twice too wide sees every other sample, and so steps twice as far. One too narrow
     * alternates between the parts of a sample. */
    return other->layout.bits < best->layout.bits ? other->roughness < 0.75 * best->roughness
                                                  : best->roughness > 0.9 && other->roughness < 0.4;
}

static bool bytes_come_in_pairs(const raw_excerpt *excerpt)
{
    for (size_t i = 1; i < excerpt->length; i += 2)
        if (excerpt->bytes[i] != excerpt->bytes[i - 1])
            return false;
    return true;
}

/* `samples` is 0 unless the size is set. */
static raw_reading find_type(raw_excerpt *excerpt, raw_reading best, uint64_t samples)
{
    /* 8 bits widened to 16 are the same byte twice. */
    const size_t count =
        IMPORT_COUNT(TYPES) - (size_t)(samples == 0 && bytes_come_in_pairs(excerpt));
    for (size_t i = 0; i < count && excerpt->length >= 2 * LEAST_SAMPLES; i++) {
        const raw_reading other = read_as(excerpt, TYPES[i], true);
        if (other.samples == 0 || !(other.roughness > 0) ||
            (other.layout.kind == TRN_SIGNED_SAMPLES && !crosses_zero_gently(excerpt)) ||
            (samples > 0 && other.samples != samples))
            continue;
        /* Channels that agree in every pixel are no coincidence. */
        if (other.layout.bands == best.layout.bands ? is_better_type(&other, &best)
                                                    : other.layout.bands > best.layout.bands)
            best = other;
    }
    return best;
}

static bool find_shape(const trn_import_options *options, const char *path, raw_excerpt *excerpt,
                       const char *type, trn_sample_layout *layout, terrain_error *error)
{
    const uint64_t set_width = (uint64_t)options->raw_size[0];
    const uint64_t set_samples = set_width * (uint64_t)options->raw_size[1];
    raw_reading guess = read_as(excerpt, type, true);
    if (set_samples > 0 && guess.samples != set_samples)
        guess = read_as(excerpt, type, false);
    if (set_samples > 0 && guess.samples != set_samples)
        guess.torn = 1;
    const raw_reading best = *options->raw_type ? guess : find_type(excerpt, guess, set_samples);
    if (set_samples > 0 && best.samples != set_samples)
        return IMPORT_REFUSE(error,
                             "%s has %" PRIu64 " bytes, but import.raw_size=%dx%d needs %" PRIu64
                             " at %d bits a sample. Check it, and import.raw_type.",
                             path, excerpt->file_length, options->raw_size[0], options->raw_size[1],
                             set_samples * (uint64_t)guess.layout.bits / 8, guess.layout.bits);

    read_as(excerpt, best.type, best.layout.bands > 1);
    const uint64_t width = set_width > 0 ? set_width : find_width(excerpt, best.samples);
    const uint64_t height = width > 0 ? best.samples / width : 0;
    const bool noise =
        best.samples >= LEAST_SAMPLES && best.torn > 0.15 && !(*options->raw_type && set_width > 0);
    if (width == 0 || noise)
        return IMPORT_REFUSE(error,
                             "%s has %" PRIu64 " bytes, which as %s make no square of ground. Give "
                             "its size as import.raw_size=WIDTHxHEIGHT, and its type as "
                             "import.raw_type.",
                             path, excerpt->file_length, type);
    const bool same_type =
        strcmp(best.type, type) == 0 || (best.layout.bands > 1 && best.layout.bits == 8);
    if (!same_type || (set_width == 0 && width != height))
        return IMPORT_REFUSE(error,
                             "%s has %" PRIu64 " bytes and no header. They do not make a square of "
                             "ground as %s, but do look like ground with import.raw_type=%s and "
                             "import.raw_size=%" PRIu64 "x%" PRIu64 ". Set both, to those or to "
                             "what you know to be right.",
                             path, excerpt->file_length, type, best.type, width, height);
    *layout = best.layout;
    layout->width = (int32_t)width;
    layout->height = (int32_t)height;
    return trn_check_sides(path, width, height, error);
}

bool trn_raw_find_shape(const trn_importer *importer, const trn_source_file *file, const char *type,
                        trn_sample_layout *layout, terrain_error *error)
{
    const size_t length = file->length < EXCERPT_BYTES ? (size_t)file->length : EXCERPT_BYTES;
    double *values = trn_import_allocate(&importer->hooks, length, sizeof(double) + 2, error);
    if (!values)
        return false;
    uint8_t *bytes = (uint8_t *)(values + length);
    raw_excerpt excerpt = {.bytes = bytes,
                           .length = length,
                           .offset = (file->length - length) / 2 / ALIGNMENT * ALIGNMENT,
                           .file_length = file->length,
                           .swapped = bytes + length,
                           .values = values};
    const bool found = trn_source_read(file, excerpt.offset, bytes, length, error) &&
                       find_shape(&importer->options, file->path, &excerpt, type, layout, error);
    trn_import_free(&importer->hooks, values);
    return found;
}
