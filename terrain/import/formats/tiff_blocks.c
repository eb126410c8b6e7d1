/* Tiles and small strips are decoded whole. Larger strips are cut into windows of rows, which are
 * read directly if uncompressed, and otherwise decoded in order from a mapping of the file. */
#include <inttypes.h>

#include "import/formats/format_readers.h"
#include "import/formats/zlib_check.h"
#include "import/source_text.h"

enum {
    WHOLE_STRIP_BYTES = 8 << 20,
    ROWS_BETWEEN_TRIMS = 64
};

typedef struct tiff_codec {
    uint16_t id;
    bool by_rows;        /* It can decode part of a strip. */
    uint32_t best_ratio; /* No stream expands further; 0 if there is no such bound. */
} tiff_codec;

static tiff_codec codec_of(const trn_tiff_file *tiff)
{
    static const tiff_codec KNOWN[] = {
        {COMPRESSION_NONE, true, 1},       {COMPRESSION_PACKBITS, true, 64},
        {COMPRESSION_DEFLATE, true, 1032}, {COMPRESSION_ADOBE_DEFLATE, true, 1032},
        {COMPRESSION_LZW, true, 4096},     {COMPRESSION_LZMA, true, 8192},
        {COMPRESSION_ZSTD, true, 32768}};
    const uint16_t id = trn_tiff_short(tiff, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    for (size_t i = 0; i < IMPORT_COUNT(KNOWN); i++)
        if (KNOWN[i].id == id)
            return KNOWN[i];
    return (tiff_codec){id, false, 0};
}

static bool is_deflated(const trn_tiff_file *tiff)
{
    const uint16_t id = codec_of(tiff).id;
    return id == COMPRESSION_DEFLATE || id == COMPRESSION_ADOBE_DEFLATE;
}

static uint32_t block_count(TIFF *handle)
{
    return TIFFIsTiled(handle) ? TIFFNumberOfTiles(handle) : TIFFNumberOfStrips(handle);
}

static int32_t strip_rows(const trn_tiff_file *tiff, const trn_sample_layout *layout)
{
    const uint32_t rows = trn_tiff_long(tiff, TIFFTAG_ROWSPERSTRIP);
    return rows == 0 || rows > (uint32_t)layout->height ? layout->height : (int32_t)rows;
}

static void plan_strips(const trn_tiff_file *tiff, trn_sample_layout *layout)
{
    const tiff_codec codec = codec_of(tiff);
    const bool plain = codec.id == COMPRESSION_NONE;
    const int32_t rows = strip_rows(tiff, layout);
    layout->block_width = layout->width;
    layout->block_height = rows;
    layout->swapped = plain && TIFFIsByteSwapped(tiff->handle);
    layout->in_order = !plain && codec.by_rows && trn_block_bytes(layout) > WHOLE_STRIP_BYTES;
    if (!plain && !layout->in_order)
        return;
    layout->block_height = trn_lesser(trn_window_rows(layout), rows);
    while (rows < layout->height && rows % layout->block_height != 0)
        layout->block_height--; /* No window may cross from one strip to the next. */
}

/* Joins the blocks of a row where it can. */
static bool add_block(const trn_tiff_file *tiff, trn_source_raster *raster, terrain_rect block,
                      terrain_error *error)
{
    terrain_rect *last = raster->area_count > 0 ? &raster->areas[raster->area_count - 1] : NULL;
    block = trn_rect_common(block, trn_raster_rect(raster));
    if (!last || trn_rect_samples(trn_rect_around(*last, block)) !=
                     trn_rect_samples(*last) + trn_rect_samples(block))
        return trn_raster_add_area(tiff->hooks, raster, block, error);
    *last = trn_rect_around(*last, block);
    return true;
}

static bool check_table(const trn_tiff_file *tiff, trn_source_raster *raster, terrain_error *error)
{
    TIFF *handle = tiff->handle;
    const trn_sample_layout *layout = &raster->layout;
    const uint64_t file_length = tiff->file.length;
    const bool tiled = TIFFIsTiled(handle);
    const uint32_t count = block_count(handle);
    const int32_t rows = tiled ? layout->block_height : strip_rows(tiff, layout);
    const uint32_t across = (uint32_t)((layout->width - 1) / layout->block_width + 1);
    const uint32_t down = (uint32_t)((layout->height - 1) / rows + 1);
    const uint64_t ratio = codec_of(tiff).best_ratio;
    bool sparse = false;
    for (uint32_t i = 0; i < count; i++) {
        int no_offset = 0;
        int no_length = 0;
        const uint64_t offset = TIFFGetStrileOffsetWithErr(handle, i, &no_offset);
        const uint64_t length = TIFFGetStrileByteCountWithErr(handle, i, &no_length);
        const terrain_rect block = {(int32_t)(i % across) * layout->block_width,
                                    (int32_t)(i / across % down) * rows, layout->block_width, rows};
        const int32_t held = tiled ? rows : trn_lesser(rows, layout->height - block.row);
        const uint64_t decoded = trn_row_bytes(layout) * (uint64_t)held;
        const bool absent = offset == 0 && length == 0;
        if (no_offset || no_length || offset > file_length || length > file_length - offset ||
            (!absent && (offset == 0 || length == 0 || (ratio > 0 && decoded / ratio > length))))
            return IMPORT_REFUSE(error,
                                 "%s is cut short or damaged: its header claims %d x %d samples, "
                                 "more than the limit of what its %" PRIu64
                                 " bytes hold (at %s %" PRIu32 " of %" PRIu32 ").",
                                 raster->path, layout->width, layout->height, file_length,
                                 tiled ? "tile" : "strip", i + 1, count);
        sparse = sparse || absent;
        if (!absent && !add_block(tiff, raster, block, error))
            return false;
    }
    if (raster->area_count == 0 &&
        !trn_raster_add_area(tiff->hooks, raster, (terrain_rect){0}, error))
        return false;
    if (!sparse)
        raster->area_count = 0;
    return trn_tiff_check(tiff, count > 0, error);
}

bool trn_tiff_plan_blocks(const trn_tiff_file *tiff, trn_source_raster *raster,
                          terrain_error *error)
{
    const char *path = raster->path;
    trn_sample_layout *layout = &raster->layout;
    if (!TIFFIsCODECConfigured(codec_of(tiff).id))
        return IMPORT_REFUSE(error,
                             "%s uses TIFF compression %u, which this libtiff cannot decode. Save "
                             "it again with Deflate or LZW.",
                             path, codec_of(tiff).id);
    if (TIFFIsTiled(tiff->handle)) {
        const uint32_t width = trn_tiff_long(tiff, TIFFTAG_TILEWIDTH);
        const uint32_t height = trn_tiff_long(tiff, TIFFTAG_TILELENGTH);
        if (!trn_check_sides(path, width, height, error))
            return false;
        layout->block_width = (int32_t)width;
        layout->block_height = (int32_t)height;
    } else {
        plan_strips(tiff, layout);
    }
    const uint64_t mebibytes = (trn_block_bytes(layout) + (1 << 20) - 1) >> 20;
    if (mebibytes > TRN_MAX_BLOCK_MIB)
        return IMPORT_FAIL(error, TERRAIN_ERROR_LIMIT,
                           "%s has tiles or strips of %" PRIu64 " MiB that must be decoded whole; "
                           "the limit is %d MiB. Cut it up: gdal_translate -co TILED=YES %s "
                           "tiled.tif",
                           path, mebibytes, TRN_MAX_BLOCK_MIB, trn_quote_path(path).text);
    return check_table(tiff, raster, error);
}

bool trn_tiff_check_blocks(trn_importer *importer, const char *path, terrain_error *error)
{
    trn_tiff_file tiff;
    bool sound = trn_tiff_open(&tiff, &importer->hooks, path, false, error);
    const bool checkable = sound && is_deflated(&tiff) && TIFFIsMSB2LSB(tiff.handle);
    for (uint32_t i = 0; checkable && sound && i < block_count(tiff.handle); i++) {
        const uint64_t length = TIFFGetStrileByteCount(tiff.handle, i);
        trn_zlib_check check = {.status = Z_OK};
        sound = trn_check_bytes(importer, &tiff.file, TIFFGetStrileOffset(tiff.handle, i), length,
                                &check, NULL, error);
        if (!trn_zlib_check_finish(&check) && length > 0 && sound)
            sound = IMPORT_REFUSE(
                error, "%s is damaged: the checksum of block %" PRIu32 " is wrong.", path, i + 1);
    }
    trn_tiff_close(&tiff);
    return sound;
}

static bool read_plain_rows(trn_decoded_block *block, uint32_t strip, tmsize_t bytes,
                            terrain_error *error)
{
    const trn_tiff_file *tiff = &block->tiff;
    const uint64_t skipped = (uint64_t)(block->top % strip_rows(tiff, &block->layout));
    const uint64_t offset =
        TIFFGetStrileOffset(tiff->handle, strip) + skipped * trn_row_bytes(&block->layout);
    if (!trn_source_read(&tiff->file, offset, block->bytes, (size_t)bytes, error))
        return false;
    if (!TIFFIsMSB2LSB(tiff->handle))
        TIFFReverseBits(block->bytes, bytes);
    return true;
}

static bool decode_rows(trn_decoded_block *block)
{
    const trn_tiff_file *tiff = &block->tiff;
    const size_t row_bytes = (size_t)trn_row_bytes(&block->layout);
    const int32_t strip_top = block->top - block->top % strip_rows(tiff, &block->layout);
    if (block->next_row < strip_top || block->next_row > block->top)
        block->next_row = strip_top;

    bool decoded = true;
    for (; decoded && block->next_row < block->top + trn_block_rect(block).height;
         block->next_row++) {
        const size_t place = (size_t)trn_greater(block->next_row - block->top, 0);
        decoded = TIFFReadScanline(tiff->handle, block->bytes + place * row_bytes,
                                   (uint32_t)block->next_row, (uint16_t)block->plane) == 1;
        if (tiff->mapping && block->next_row % ROWS_BETWEEN_TRIMS == 0)
            terrain_file_trim(tiff->file.on_disk);
    }
    return decoded;
}

static bool open_for_blocks(const trn_block_decoder *decoder, trn_decoded_block *block,
                            terrain_error *error)
{
    trn_tiff_file *tiff = &block->tiff;
    if (!trn_tiff_open(tiff, decoder->hooks, decoder->raster->path, block->layout.in_order, error))
        return false;
    /* libtiff writes rows of its own size into our buffer. */
    const uint64_t row_bytes = TIFFIsTiled(tiff->handle) ? TIFFTileRowSize64(tiff->handle)
                                                         : TIFFScanlineSize64(tiff->handle);
    return row_bytes == trn_row_bytes(&block->layout) ||
           IMPORT_REFUSE(error, "%s is damaged, or changed while it was read.", tiff->file.path);
}

bool trn_tiff_load(const trn_block_decoder *decoder, trn_decoded_block *block, terrain_error *error)
{
    const trn_tiff_file *tiff = &block->tiff;
    if (!tiff->handle && !open_for_blocks(decoder, block, error))
        return false;
    TIFF *handle = tiff->handle;
    const bool tiled = TIFFIsTiled(handle);
    const uint16_t plane = (uint16_t)block->plane;
    const uint32_t index =
        tiled ? TIFFComputeTile(handle, (uint32_t)block->left, (uint32_t)block->top, 0, plane)
              : TIFFComputeStrip(handle, (uint32_t)block->top, plane);
    const int32_t rows = tiled ? block->layout.block_height : trn_block_rect(block).height;
    const tmsize_t bytes = (tmsize_t)trn_row_bytes(&block->layout) * rows;

    block->absent = !block->layout.in_order && TIFFGetStrileByteCount(handle, index) == 0;
    if (block->absent)
        return trn_tiff_check(tiff, true, error);
    if (block->layout.in_order)
        return trn_tiff_check(tiff, decode_rows(block), error);
    if (!tiled && codec_of(tiff).id == COMPRESSION_NONE)
        return read_plain_rows(block, index, bytes, error);
    if (is_deflated(tiff) && TIFFIsMSB2LSB(handle))
        return trn_tiff_inflate(block, index, (size_t)bytes, error);
    const tmsize_t decoded = tiled ? TIFFReadEncodedTile(handle, index, block->bytes, bytes)
                                   : TIFFReadEncodedStrip(handle, index, block->bytes, bytes);
    return trn_tiff_check(tiff, decoded == bytes, error);
}
