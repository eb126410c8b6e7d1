/* What a TIFF's tags say of how its samples are stored. What they mean is for gis.h to say. */
#include "import/formats/format_readers.h"

static int32_t find_alpha(const trn_tiff_file *tiff, int32_t bands)
{
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    for (int32_t i = 0; kinds && i < count && count < bands; i++)
        if (kinds[i] == EXTRASAMPLE_ASSOCALPHA || kinds[i] == EXTRASAMPLE_UNASSALPHA)
            return bands - count + i;
    return 0;
}

static bool has_plain_samples(const trn_tiff_file *tiff, const trn_sample_layout *layout)
{
    const int32_t bits = layout->bits;
    return trn_tiff_short(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT) <= SAMPLEFORMAT_VOID &&
           trn_tiff_short(tiff, TIFFTAG_PHOTOMETRIC, 0) <= PHOTOMETRIC_PALETTE &&
           trn_tiff_short(tiff, TIFFTAG_COMPRESSION, 0) != COMPRESSION_JPEG &&
           (bits == 16 || bits == 32 || bits == 64 ||
            (bits == 8 && layout->kind != TRN_FLOAT_SAMPLES));
}

/* A mask is another image of the file. Were the file cut short before it, GDAL would see none. */
static bool find_mask(const trn_tiff_file *tiff, trn_source_raster *raster, terrain_error *error)
{
    enum {
        IMAGES_SEARCHED = 64 /* Overviews come between an image and its mask in some files. */
    };
    for (int i = 0; i < IMAGES_SEARCHED && !TIFFLastDirectory(tiff->handle); i++) {
        if (!trn_tiff_check(tiff, TIFFReadDirectory(tiff->handle), error))
            return false;
        if (trn_tiff_long(tiff, TIFFTAG_SUBFILETYPE) == FILETYPE_MASK) {
            raster->library = TRN_DECODED_BY_GDAL;
            break;
        }
    }
    return true;
}

static bool describe(trn_importer *importer, const trn_tiff_file *tiff, trn_source_raster *raster,
                     terrain_error *error)
{
    const uint32_t width = trn_tiff_long(tiff, TIFFTAG_IMAGEWIDTH);
    const uint32_t height = trn_tiff_long(tiff, TIFFTAG_IMAGELENGTH);
    const uint16_t format = trn_tiff_short(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const uint16_t model = trn_tiff_short(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    if (!trn_check_sides(raster->path, width, height, error))
        return false;
    trn_sample_layout *layout = &raster->layout;
    *layout = (trn_sample_layout){
        .width = (int32_t)width,
        .height = (int32_t)height,
        .bands = trn_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL, 1),
        .kind = format == SAMPLEFORMAT_INT ? TRN_SIGNED_SAMPLES : TRN_UNSIGNED_SAMPLES,
        .bits = trn_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE, 1),
        .planar = trn_tiff_short(tiff, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE};
    if (format == SAMPLEFORMAT_IEEEFP)
        layout->kind = TRN_FLOAT_SAMPLES;
    layout->alpha_band = find_alpha(tiff, layout->bands);
    if (layout->bands > TRN_MAX_BANDS)
        return IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT, "%s claims %d bands; the limit is %d.",
                           raster->path, layout->bands, TRN_MAX_BANDS);

    /* GDAL turns only 8-bit inks and L*a*b* into red, green and blue. */
    if ((model == PHOTOMETRIC_SEPARATED || model == PHOTOMETRIC_CIELAB) && layout->bits != 8 &&
        (raster->picture || importer->options.band == 0))
        return IMPORT_REFUSE(error, "%s is in CMYK or Lab colour. Save it as grey or RGB.",
                             raster->path);

    const char *software = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_SOFTWARE, &software);
    raster->exported = software && strcmp(software, TRN_EXPORT_MARK) == 0;
    raster->colour = layout->bands >= 3 && (model == PHOTOMETRIC_RGB || layout->bits == 8);
    if (trn_tiff_short(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT)
        trn_assume(importer,
                   "%s has an orientation tag, which is ignored as GIS programs ignore it. An "
                   "image editor shows the file turned or mirrored.",
                   raster->path);
    if (!has_plain_samples(tiff, layout))
        return true;
    raster->library = TRN_DECODED_BY_LIBTIFF;
    return trn_tiff_plan_blocks(tiff, raster, error) && find_mask(tiff, raster, error);
}

bool trn_tiff_describe(trn_importer *importer, trn_source_raster *raster, terrain_error *error)
{
    trn_tiff_file tiff;
    const bool described = trn_tiff_open(&tiff, &importer->hooks, raster->path, false, error) &&
                           describe(importer, &tiff, raster, error);
    trn_tiff_close(&tiff);
    return described;
}
