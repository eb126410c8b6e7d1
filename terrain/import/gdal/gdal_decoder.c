/* The samples of the formats that only GDAL reads. A block holds all bands of each pixel, and after
 * them its mask if there is one. */
#include "import/gdal/gdal_session.h"
#include "import/source_text.h"

enum {
    LEAST_TILE_SIDE = 256,
    VRT_BLOCK_WIDTH = 2048 /* Its sources may be in strips, which each block decodes anew. */
};

static const struct {
    GDALDataType type;
    trn_sample_kind kind;
} TYPES[] = {{GDT_Float64, TRN_FLOAT_SAMPLES}, /* For any type that is not listed. */
             {GDT_Float32, TRN_FLOAT_SAMPLES},   {GDT_Byte, TRN_UNSIGNED_SAMPLES},
             {GDT_UInt16, TRN_UNSIGNED_SAMPLES}, {GDT_UInt32, TRN_UNSIGNED_SAMPLES},
             {GDT_Int16, TRN_SIGNED_SAMPLES},    {GDT_Int32, TRN_SIGNED_SAMPLES}};

static GDALDataType type_of(const trn_sample_layout *layout)
{
    for (size_t i = 0; i < IMPORT_COUNT(TYPES); i++)
        if (GDALGetDataTypeSizeBits(TYPES[i].type) == layout->bits && TYPES[i].kind == layout->kind)
            return TYPES[i].type;
    return GDT_Byte; /* Signed bytes, which GDAL 3.6 hands over as they are. */
}

static void choose_blocks(const char *driver, GDALRasterBandH band, trn_sample_layout *layout)
{
    int width = 0;
    int height = 0;
    GDALGetBlockSize(band, &width, &height);
    layout->block_width = trn_lesser(trn_block_end(LEAST_TILE_SIDE - 1, width), layout->width);
    layout->block_height = trn_lesser(trn_block_end(LEAST_TILE_SIDE - 1, height), layout->height);
    if (EQUAL(driver, "VRT"))
        layout->block_width = trn_lesser(VRT_BLOCK_WIDTH, layout->width);
    else if (width >= layout->width)
        layout->block_height =
            trn_lesser(trn_block_end(trn_window_rows(layout) - 1, height), layout->height);
    layout->in_order =
        trn_is_among(driver, "aaigrid|grassasciigrid|xyz|gsag|usgsdem|jpeg|png|webp|tga|hf2");
}

bool trn_gdal_lay_out(GDALDatasetH dataset, GDALRasterBandH band, trn_source_raster *raster,
                      terrain_error *error)
{
    const int bands = GDALGetRasterCount(dataset);
    const GDALDataType type = GDALGetRasterDataType(band);
    if (!trn_check_sides(raster->path, (uint64_t)GDALGetRasterXSize(dataset),
                         (uint64_t)GDALGetRasterYSize(dataset), error))
        return false;
    if (GDALDataTypeIsComplex(type))
        return IMPORT_REFUSE(error, "%s has complex samples, which are no heights.", raster->path);
    size_t known = IMPORT_COUNT(TYPES) - 1;
    while (known > 0 && TYPES[known].type != type)
        known--;
    const char *used_bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    const char *signedness = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    trn_sample_layout *layout = &raster->layout;
    *layout = (trn_sample_layout){.width = GDALGetRasterXSize(dataset),
                                  .height = GDALGetRasterYSize(dataset),
                                  .kind = signedness && EQUAL(signedness, "SIGNEDBYTE")
                                              ? TRN_SIGNED_SAMPLES
                                              : TYPES[known].kind,
                                  .bits = GDALGetDataTypeSizeBits(TYPES[known].type),
                                  .code_bits = used_bits ? (int32_t)CPLScanLong(used_bits, 2) : 0,
                                  .masked = trn_gdal_has_mask(band)};
    layout->bands = bands + layout->masked;
    if (layout->masked)
        layout->alpha_band = bands;
    else if (bands > 1 &&
             GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset, bands)) == GCI_AlphaBand)
        layout->alpha_band = bands - 1;
    raster->colour =
        bands >= 3 && (layout->bits == 8 || GDALGetRasterColorInterpretation(
                                                GDALGetRasterBand(dataset, 1)) == GCI_RedBand);
    choose_blocks(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), band, layout);
    for (size_t i = 0; i < raster->area_count; i++)
        raster->areas[i] = trn_rect_common(raster->areas[i], trn_raster_rect(raster));
    return (bands <= TRN_MAX_BANDS && trn_block_bytes(layout) <= (uint64_t)TRN_MAX_WHOLE_MIB
                                                                     << 20) ||
           IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT,
                       "%s is beyond the limit of %d bands, or of %d MiB in one block.",
                       raster->path, TRN_MAX_BANDS, TRN_MAX_WHOLE_MIB);
}

static bool read_block(GDALDatasetH dataset, const trn_sample_layout *layout, terrain_rect rect,
                       uint8_t *bytes)
{
    const int bands = layout->bands - layout->masked;
    const GSpacing size = layout->bits / 8;
    const GSpacing row_bytes = (GSpacing)trn_row_bytes(layout);
    if (GDALGetRasterCount(dataset) != bands)
        return false;
    GDALRasterBandH mask = layout->masked ? GDALGetMaskBand(GDALGetRasterBand(dataset, 1)) : NULL;
    const bool read =
        GDALDatasetRasterIOEx(dataset, GF_Read, rect.column, rect.row, rect.width, rect.height,
                              bytes, rect.width, rect.height, type_of(layout), bands, NULL,
                              size * layout->bands, row_bytes, size, NULL) == CE_None &&
        (!mask || GDALRasterIOEx(mask, GF_Read, rect.column, rect.row, rect.width, rect.height,
                                 bytes + size * bands, rect.width, rect.height, type_of(layout),
                                 size * layout->bands, row_bytes, NULL) == CE_None);
    /* GDAL's cache would grow with the map, and each block is needed once. */
    for (int band = mask ? 0 : 1; band <= bands; band++)
        GDALFlushRasterCache(band > 0 ? GDALGetRasterBand(dataset, band) : mask);
    return read;
}

bool trn_gis_decode(const trn_source_raster *raster, trn_gis_dataset **dataset, terrain_rect rect,
                    uint8_t *bytes, terrain_error *error)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    if (!*dataset) {
        *dataset = trn_gdal_open(raster->path, raster->marked_text);
        session.failed &= !*dataset; /* What it opens in spite of has been judged already. */
    }
    const bool decoded =
        trn_gdal_check(&session, *dataset && read_block(*dataset, &raster->layout, rect, bytes),
                       raster->path, error);
    trn_gdal_end(&session);
    return decoded;
}

void trn_gis_close_dataset(trn_gis_dataset *dataset)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    GDALClose(dataset);
    trn_gdal_end(&session);
}
