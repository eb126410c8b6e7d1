#include "import/picture_channels.h"

/* A run's grey, its red, green and blue, or its weights, as sample values. */
typedef struct picture_run {
    double values[4][TRN_RUN_SAMPLES];
    int32_t channels;
} picture_run;

static bool is_nodata(const trn_source_raster *raster, const picture_run *run, int32_t i)
{
    for (int32_t channel = 0; channel < run->channels; channel++) {
        const double value = run->values[channel][i];
        if (!isnan(value) &&
            !(raster->has_nodata && fabs(value - raster->nodata) <= fabs(raster->nodata) * 1e-7))
            return false;
    }
    return true;
}

static int32_t count_channels(const trn_sample_layout *layout, bool weights)
{
    const int32_t bands = layout->bands - layout->masked;
    if (!weights)
        return bands >= 3 ? 3 : 1;
    return bands == 2 && layout->alpha_band == 1 ? 1 : trn_lesser(bands, 4);
}

bool trn_picture_read(trn_block_decoder *decoder, bool weights, trn_sample_run run, float *pixels,
                      ptrdiff_t step, terrain_error *error)
{
    const trn_source_raster *raster = decoder->raster;
    picture_run samples;
    samples.channels = count_channels(&raster->layout, weights);
    for (int32_t channel = 0; channel < samples.channels; channel++)
        if (!trn_decoder_read(decoder, channel, run, samples.values[channel], error))
            return false;
    double coverage[TRN_RUN_SAMPLES];
    bool opaque = true;
    if ((samples.channels < 4 || raster->layout.masked) &&
        !trn_decoder_coverage(decoder, run, coverage, &opaque, error))
        return false;

    double range[2];
    trn_code_range(&raster->layout, range);
    for (int32_t i = 0; i < run.count; i++) {
        if (is_nodata(raster, &samples, i))
            continue;
        const uint8_t *entry =
            raster->palette ? raster->palette[(uint8_t)samples.values[0][i]] : NULL;
        const double alpha = (opaque ? 1 : coverage[i]) * (entry ? entry[3] / 255.0 : 1);
        float *pixel = pixels + 4 * i * step;
        for (int32_t channel = 0; channel < 4 && alpha > 0; channel++) {
            const int32_t given = samples.channels == 1 && !weights ? 0 : channel;
            double value = given < samples.channels ? samples.values[given][i] / range[1] : 0;
            if (entry)
                value = channel < 3 ? entry[channel] / 255.0 : 0;
            value = value > 0 ? value : 0;
            pixel[channel] = (float)(weights ? value * alpha : (channel < 3 ? value : alpha));
        }
    }
    return true;
}
