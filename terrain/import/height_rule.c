#include "import/height_rule.h"

#include <float.h>

#include "import/source_text.h"

/* No height is this large, and several nodata values are. */
static const double ABSURD = 1e30;
/* How far dithering and colour management set the channels of a grey apart, as a share of white. */
static const double GREY_SLACK = 3.5 / 255;

static bool refuse_colour(const trn_source_raster *raster, terrain_error *error)
{
    return IMPORT_REFUSE(error,
                         "%s is a colour image. If it packs heights into its colours, set "
                         "import.encoding to terrain-rgb or terrarium; if one band holds them, set "
                         "import.band. To lay it over a map, give it as import.imagery.",
                         raster->path);
}

static bool choose_bands(const trn_import_options *options, const trn_source_raster *raster,
                         trn_height_rule *rule, terrain_error *error)
{
    const trn_sample_layout *layout = &raster->layout;
    rule->encoding = options->encoding;
    if (rule->encoding != TRN_NOT_ENCODED && raster->lossy)
        return IMPORT_REFUSE(
            error,
            "%s has lossy compression, which ruins the heights that import.encoding "
            "unpacks. Get it as PNG or as lossless WebP.",
            raster->path);
    if (rule->encoding != TRN_NOT_ENCODED)
        return (raster->colour && layout->bits == 8) ||
               IMPORT_FAIL(error, TERRAIN_ERROR_SETTING,
                           "import.encoding needs an image of 8-bit red, green and blue, which %s "
                           "is not.",
                           raster->path);
    const int32_t bands = layout->bands - layout->masked;
    rule->band = trn_greater(options->band - 1, 0);
    /* On a map with coordinates, a palette only says how to show the heights, and three bands of
     * bytes are a photograph, however grey. */
    const bool shades = !raster->placed || raster->codes || rule->ranged;
    rule->grey = (raster->colour || (raster->palette && shades)) && options->band == 0;
    if (rule->grey && !shades && layout->bits == 8 && isnan(options->height_unit))
        return refuse_colour(raster, error);
    return options->band <= bands ||
           IMPORT_FAIL(error, TERRAIN_ERROR_SETTING, "import.band is %d, but %s has only %d.",
                       options->band, raster->path, bands);
}

/* Metres; NaN if the file declares none. */
static double declared_unit(const trn_source_raster *raster)
{
    const double named = trn_unit_in_metres(raster->unit);
    return isnan(named) && raster->system ? raster->system->height_unit : named;
}

static bool choose_unit(trn_importer *importer, const trn_source_raster *raster,
                        trn_height_rule *rule, terrain_error *error)
{
    const trn_coordinate_system *system = raster->system;
    const bool by_file = rule->encoding == TRN_NOT_ENCODED && !rule->ranged;
    rule->unit = importer->options.height_unit;
    if (isnan(rule->unit))
        rule->unit = by_file ? declared_unit(raster) : 1;
    rule->unit_declared = !isnan(rule->unit);
    if (!rule->unit_declared && *raster->unit &&
        !trn_is_among(raster->unit, "unknown|unspecified|undefined|none|n/a|1|dn"))
        return IMPORT_REFUSE(error,
                             "%s gives its samples in \"%s\", which is no unit of height that is "
                             "known. If they are heights, set import.height_unit.",
                             raster->path, raster->unit);

    const bool codes =
        raster->codes ||
        (rule->grey && raster->layout.kind == TRN_UNSIGNED_SAMPLES && !raster->placed);
    rule->unranged = codes && !rule->unit_declared && raster->scale == 1 && raster->offset == 0;
    if (!rule->unit_declared)
        rule->unit = 1;
    if (!rule->unit_declared && !rule->unranged && system && !system->geographic &&
        fabs(system->unit / 0.3048 - 1) < 1e-3) {
        rule->unit = system->unit;
        trn_assume(importer,
                   "%s is a map in feet that gives no unit for its heights, so they are taken as "
                   "feet. If they are not, set import.height_unit.",
                   raster->path);
    }
    if (by_file && (raster->depths || (system && system->depth)))
        rule->unit = -rule->unit;
    return true;
}

static void choose_scale(const trn_import_options *options, const trn_source_raster *raster,
                         trn_height_rule *rule)
{
    rule->scale = raster->scale;
    rule->offset = raster->offset;
    if (rule->encoding != TRN_NOT_ENCODED) {
        rule->scale = rule->encoding == TRN_TERRARIUM ? 1.0 / 256 : 0.1;
        rule->offset = rule->encoding == TRN_TERRARIUM ? -32768 : -10000;
    } else if (rule->ranged) {
        double codes[2] = {0, 255};
        if (!(rule->grey && raster->palette))
            trn_code_range(&raster->layout, codes);
        const double *range = options->height_range;
        rule->scale = (range[1] - range[0]) / (codes[1] - codes[0]);
        rule->offset = range[0] - codes[0] * rule->scale;
    }
    rule->scale *= rule->unit;
    rule->offset *= rule->unit;
}

bool trn_height_rule_add_void(trn_height_rule *rule, const trn_sample_layout *layout, double value,
                              bool guessed)
{
    if (rule->marker_count == IMPORT_COUNT(rule->markers))
        return false;
    if (!(fabs(value) < ABSURD))
        return true;
    /* A float may have passed through a narrower one, or through text, rounded either way. */
    trn_void_marker marker = {value, 0, guessed};
    if (layout->kind == TRN_FLOAT_SAMPLES && value != 0)
        marker.slack = layout->bits == 16 ? ldexp(1 - DBL_EPSILON, ilogb(value) - 10)
                                          : 4 * FLT_EPSILON * fabs(value);
    rule->markers[rule->marker_count++] = marker;
    /* Most heights lie on the same side of any marker as 1000 does. */
    if (value < 1000)
        rule->plain_low = fmax(rule->plain_low, value + marker.slack);
    else
        rule->plain_high = fmin(rule->plain_high, value - marker.slack);
    return true;
}

static void choose_voids(const trn_import_options *options, const trn_source_raster *raster,
                         trn_height_rule *rule)
{
    static const double CUSTOMARY[] = {-9999, -32767, -32768};
    const trn_sample_layout *layout = &raster->layout;
    const bool packed = rule->encoding != TRN_NOT_ENCODED;
    const bool declared = !options->no_nodata && isnan(options->nodata) && raster->has_nodata;
    rule->plain_low = -ABSURD;
    rule->plain_high = ABSURD;
    /* A palette's nodata is an index, whose colour has been made transparent. */
    if (declared && !(rule->grey && raster->palette))
        trn_height_rule_add_void(rule, layout, packed ? raster->nodata * 0x010101 : raster->nodata,
                                 false);
    if (!isnan(options->nodata))
        trn_height_rule_add_void(rule, layout,
                                 packed ? round((options->nodata - rule->offset) / rule->scale)
                                        : options->nodata,
                                 false);
    if (declared || options->no_nodata)
        return;
    if (packed)
        trn_height_rule_add_void(rule, layout, 0, true); /* Black lies far below any land. */
    /* In metres or feet these lie below nearly all ground. In a finer unit or with an offset they
     * may be heights, and only ground_check.c can tell. */
    const bool far_below =
        rule->ranged ? layout->kind == TRN_FLOAT_SAMPLES : rule->scale > 0.3 && rule->offset == 0;
    for (size_t i = 0; !packed && far_below && i < IMPORT_COUNT(CUSTOMARY); i++)
        trn_height_rule_add_void(rule, layout, CUSTOMARY[i], true);
}

bool trn_height_rule_choose(trn_importer *importer, const trn_source_raster *raster,
                            trn_height_rule *rule, terrain_error *error)
{
    const trn_import_options *options = &importer->options;
    *rule = (trn_height_rule){.ranged = options->encoding == TRN_NOT_ENCODED &&
                                        !isnan(options->height_range[0])};
    if (!choose_bands(options, raster, rule, error) || !choose_unit(importer, raster, rule, error))
        return false;
    choose_scale(options, raster, rule);
    choose_voids(options, raster, rule);
    return true;
}

/* Takes the middle channel, which is exact where two agree. */
static bool take_shade(const trn_source_raster *raster, const double rgb[3], double white,
                       double *shade, terrain_error *error)
{
    const double least = fmin(rgb[0], fmin(rgb[1], rgb[2]));
    const double most = fmax(rgb[0], fmax(rgb[1], rgb[2]));
    *shade = fmax(fmin(rgb[0], rgb[1]), fmin(fmax(rgb[0], rgb[1]), rgb[2]));
    return !(most - least > GREY_SLACK * fmax(white, fabs(most))) || refuse_colour(raster, error);
}

static bool combine_colours(trn_block_decoder *decoder, const trn_height_rule *rule,
                            trn_sample_run run, double *values, terrain_error *error)
{
    const trn_source_raster *raster = decoder->raster;
    double green[TRN_RUN_SAMPLES];
    double blue[TRN_RUN_SAMPLES];
    double range[2];
    trn_code_range(&raster->layout, range);
    bool read = trn_decoder_read(decoder, 1, run, green, error) &&
                trn_decoder_read(decoder, 2, run, blue, error);
    for (int32_t i = 0; read && i < run.count; i++)
        if (!rule->grey)
            values[i] = (values[i] * 256 + green[i]) * 256 + blue[i];
        else if (!isnan(values[i]) && (values[i] != green[i] || values[i] != blue[i]))
            read = take_shade(raster, (const double[]){values[i], green[i], blue[i]}, range[1],
                              &values[i], error);
    return read;
}

static bool look_up_shades(const trn_source_raster *raster, int32_t count, double *values,
                           terrain_error *error)
{
    for (int32_t i = 0; i < count; i++) {
        const uint8_t *colour = values[i] >= 0 ? raster->palette[(uint8_t)values[i]] : NULL;
        values[i] = NAN;
        if (colour && colour[3] > 0 &&
            !take_shade(raster, (const double[]){colour[0], colour[1], colour[2]}, 255, &values[i],
                        error))
            return false;
    }
    return true;
}

static bool read_values(trn_block_decoder *decoder, const trn_height_rule *rule, trn_sample_run run,
                        double *values, terrain_error *error)
{
    const trn_source_raster *raster = decoder->raster;
    double coverage[TRN_RUN_SAMPLES];
    bool opaque = true;
    const bool alpha_is_height = rule->band > 0 && rule->band == raster->layout.alpha_band;
    if (!trn_decoder_read(decoder, rule->band, run, values, error) ||
        (!alpha_is_height && !trn_decoder_coverage(decoder, run, coverage, &opaque, error)))
        return false;
    for (int32_t i = 0; !opaque && i < run.count; i++)
        if (coverage[i] == 0)
            values[i] = NAN;
    if (rule->grey && raster->palette)
        return look_up_shades(raster, run.count, values, error);
    return !(rule->grey || rule->encoding != TRN_NOT_ENCODED) ||
           combine_colours(decoder, rule, run, values, error);
}

static bool is_void(const trn_height_rule *rule, double value, trn_sample_findings *findings)
{
    for (int32_t i = 0; i < rule->marker_count; i++) {
        const trn_void_marker *marker = &rule->markers[i];
        if (fabs(value - marker->value) <= marker->slack) {
            findings->guess_found = marker->guessed ? marker : findings->guess_found;
            return true;
        }
    }
    return !(fabs(value) < ABSURD);
}

static void include_least(double least[2], double value)
{
    if (value < least[0]) {
        least[1] = least[0];
        least[0] = value;
    } else if (value > least[0] && value < least[1]) {
        least[1] = value;
    }
}

void trn_extremes_include(trn_extremes *extremes, double value)
{
    double negated[2] = {-extremes->high[0], -extremes->high[1]};
    if (!isfinite(value))
        return;
    include_least(extremes->low, value);
    include_least(negated, -value);
    extremes->high[0] = -negated[0];
    extremes->high[1] = -negated[1];
}

bool trn_heights_read(trn_block_decoder *decoder, const trn_height_rule *rule, trn_sample_run run,
                      float *heights, ptrdiff_t step, trn_sample_findings *findings,
                      terrain_error *error)
{
    double values[TRN_RUN_SAMPLES];
    if (!read_values(decoder, rule, run, values, error))
        return false;
    /* Between these, a sample is neither void nor one of the extremes. */
    double low = fmax(rule->plain_low, findings->samples.low[1]);
    double high = fmin(rule->plain_high, findings->samples.high[1]);
    const double scale = rule->scale;
    const double offset = rule->offset;
    for (int32_t i = 0; i < run.count; i++) {
        const double value = values[i];
        const double metres = value * scale + offset;
        if (!(value > low && value < high)) {
            if (is_void(rule, value, findings) || !(fabs(metres) < ABSURD))
                continue;
            trn_extremes_include(&findings->samples, value);
            low = findings->samples.low[1] > rule->plain_low ? findings->samples.low[1]
                                                             : rule->plain_low;
            high = findings->samples.high[1] < rule->plain_high ? findings->samples.high[1]
                                                                : rule->plain_high;
        }
        heights[i * step] = (float)metres;
    }
    return true;
}
