/* A TIFF's deflated tiles and strips. libtiff stops inflating when it has the bytes that it wants,
 * and so misses damage that makes a stream longer. Inflating here sees the checksum, and leaves the
 * predictor to undo: that of TIFF 6.0, section 14, or of Adobe's TIFF Technical Note 3. */
#include <inttypes.h>

#include <libdeflate.h>

#include "import/formats/format_readers.h"

#define ADD_UP(type)                                                                               \
    for (size_t first = 0; first < stride; first++) {                                              \
        type sum = 0;                                                                              \
        for (size_t i = first; i < length / sizeof sum; i += stride) {                             \
            type difference;                                                                       \
            memcpy(&difference, row + i * sizeof sum, sizeof sum);                                 \
            sum = (type)(sum + difference);                                                        \
            memcpy(row + i * sizeof sum, &sum, sizeof sum);                                        \
        }                                                                                          \
    }                                                                                              \
    break

/* Each integer of `size` bytes is stored as its difference from the one `stride` before it. */
static void add_up(uint8_t *row, size_t length, size_t size, size_t stride)
{
    switch (size) {
    case 1:
        ADD_UP(uint8_t);
    case 2:
        ADD_UP(uint16_t);
    case 4:
        ADD_UP(uint32_t);
    default:
        ADD_UP(uint64_t);
    }
}

#define GATHER(type)                                                                               \
    for (size_t i = 0; i < length / sizeof(type); i++) {                                           \
        type bits = 0;                                                                             \
        for (size_t byte = 0; byte < sizeof bits; byte++)                                          \
            bits = (type)(bits << 8 | planes[byte * (length / sizeof bits) + i]);                  \
        memcpy(row + i * sizeof bits, &bits, sizeof bits);                                         \
    }                                                                                              \
    break

/* A row of floats is stored as all of their highest bytes, then all of their next, and so on. */
static void gather(uint8_t *restrict row, const uint8_t *restrict planes, size_t length,
                   size_t size)
{
    switch (size) {
    case 2:
        GATHER(uint16_t);
    case 4:
        GATHER(uint32_t);
    default:
        GATHER(uint64_t);
    }
}

/* `spare` has room for a row. */
static bool undo_predictor(trn_decoded_block *block, size_t bytes, uint8_t *spare,
                           terrain_error *error)
{
    const trn_sample_layout *layout = &block->layout;
    const uint16_t predictor = trn_tiff_short(&block->tiff, TIFFTAG_PREDICTOR, PREDICTOR_NONE);
    const bool of_floats =
        predictor == PREDICTOR_FLOATINGPOINT && layout->kind == TRN_FLOAT_SAMPLES;
    const size_t length = (size_t)trn_row_bytes(layout);
    const size_t size = (size_t)layout->bits / 8;
    const size_t stride = layout->planar ? 1 : (size_t)layout->bands;
    if (!of_floats && TIFFIsByteSwapped(block->tiff.handle))
        trn_swap_samples(layout, block->bytes, bytes);
    if (!of_floats && predictor != PREDICTOR_HORIZONTAL)
        return predictor == PREDICTOR_NONE ||
               IMPORT_REFUSE(error, "%s is damaged: its samples cannot have predictor %d.",
                             block->tiff.file.path, predictor);
    for (uint8_t *row = block->bytes; row < block->bytes + bytes; row += length) {
        add_up(row, length, of_floats ? 1 : size, stride);
        if (of_floats)
            gather(row, memcpy(spare, row, length), length, size);
    }
    return true;
}

bool trn_tiff_inflate(trn_decoded_block *block, uint32_t index, size_t bytes, terrain_error *error)
{
    const trn_tiff_file *tiff = &block->tiff;
    const size_t length = (size_t)TIFFGetStrileByteCount(tiff->handle, index);
    uint8_t *packed =
        IMPORT_NEW(tiff->hooks, uint8_t, length + (size_t)trn_row_bytes(&block->layout), error);
    struct libdeflate_decompressor *inflater = packed ? libdeflate_alloc_decompressor() : NULL;
    /* Some writers make the last strip as long as the others. */
    const size_t room = (size_t)trn_block_bytes(&block->layout);
    size_t inflated = 0;
    const bool read =
        packed && (inflater || IMPORT_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory.")) &&
        trn_source_read(&tiff->file, TIFFGetStrileOffset(tiff->handle, index), packed, length,
                        error) &&
        ((libdeflate_zlib_decompress(inflater, packed, length, block->bytes, room, &inflated) ==
              LIBDEFLATE_SUCCESS &&
          inflated >= bytes) ||
         IMPORT_REFUSE(error, "%s is damaged: the checksum of block %" PRIu32 " is wrong.",
                       tiff->file.path, index + 1)) &&
        undo_predictor(block, bytes, packed, error);
    libdeflate_free_decompressor(inflater);
    trn_import_free(tiff->hooks, packed);
    return read;
}
