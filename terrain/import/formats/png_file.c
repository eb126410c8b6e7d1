/* PNG, which stb_image decodes whole. It checks no checksum, so that is done here. */
#include <inttypes.h>
#include <limits.h>

#include "import/formats/format_readers.h"
#include "import/formats/zlib_check.h"

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

/* One call into stb_image, whose allocator takes no user pointer. */
typedef struct png_decoding {
    const terrain_hooks *hooks;
    terrain_error fault;
} png_decoding;

static _Thread_local png_decoding *current;

static void *grow(void *block, size_t old_bytes, size_t bytes)
{
    void *grown = trn_import_allocate(current->hooks, bytes, 1, &current->fault);
    if (grown && block) {
        memcpy(grown, block, old_bytes < bytes ? old_bytes : bytes);
        trn_import_free(current->hooks, block);
    }
    return grown;
}

#define STBI_MALLOC(bytes) grow(NULL, 0, bytes)
#define STBI_REALLOC_SIZED(block, old_bytes, bytes) grow(block, old_bytes, bytes)
#define STBI_FREE(block) trn_import_free(current->hooks, block)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

static uint32_t big_endian(const uint8_t bytes[4])
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void set_bands(trn_sample_layout *layout, int bands)
{
    layout->bands = bands;
    layout->alpha_band = bands % 2 == 0 ? bands - 1 : 0;
}

bool trn_png_describe(const trn_source_file *file, trn_source_raster *raster, terrain_error *error)
{
    static const int BANDS[8] = {1, 1, 3, 3, 2, 2, 4, 4}; /* By colour type. */
    uint8_t header[10];
    if (!trn_source_read(file, 16, header, sizeof header, error))
        return false;
    const uint32_t width = big_endian(header);
    const uint32_t height = big_endian(header + 4);
    const uint64_t depth = header[8] > 0 ? header[8] : 1;
    if (!trn_check_sides(file->path, width, height, error))
        return false;
    raster->layout = (trn_sample_layout){
        .width = (int32_t)width, .height = (int32_t)height, .bits = depth == 16 ? 16 : 8};
    set_bands(&raster->layout, BANDS[header[9] & 7]);
    raster->library = TRN_DECODED_BY_STB;
    raster->colour = raster->layout.bands >= 3;
    raster->codes = true;
    /* Deflate fits at most 1032 bytes into one. */
    return trn_decode_at_once(raster, error) &&
           ((uint64_t)width * height * depth / 8 / 1032 <= file->length ||
            IMPORT_REFUSE(error,
                          "%s is cut short or damaged: its header claims %" PRIu32 " x %" PRIu32
                          " pixels, more than the limit of what its %" PRIu64 " bytes hold.",
                          file->path, width, height, file->length));
}

bool trn_png_check(trn_importer *importer, const trn_source_file *file, terrain_error *error)
{
    trn_zlib_check pixels = {.status = Z_OK};
    uint8_t head[8] = {0}; /* A chunk's length and type. */
    bool read = true;
    bool right = true;
    for (uint64_t at = 8; read && right && memcmp(head + 4, "IEND", 4) != 0;) {
        uint8_t tail[4] = {0};
        read = trn_source_read(file, at, head, sizeof head, error);
        uint32_t crc = (uint32_t)crc32(0, head + 4, 4);
        const uint64_t length = big_endian(head);
        read = read &&
               trn_check_bytes(importer, file, at + 8, length,
                               memcmp(head + 4, "IDAT", 4) == 0 ? &pixels : NULL, &crc, error) &&
               trn_source_read(file, at + 8 + length, tail, sizeof tail, error);
        right = crc == big_endian(tail);
        at += length + 12;
    }
    right = trn_zlib_check_finish(&pixels) && right;
    return read &&
           (right || IMPORT_REFUSE(error, "%s is damaged: a checksum is wrong.", file->path));
}

bool trn_png_load(const trn_block_decoder *decoder, trn_decoded_block *block, terrain_error *error)
{
    const char *path = decoder->raster->path;
    size_t length = 0;
    uint8_t *file = trn_source_read_whole(decoder->hooks, path, INT_MAX, &length, error);
    if (!file)
        return false;
    trn_sample_layout *layout = &block->layout;
    png_decoding decoding = {.hooks = decoder->hooks};
    int width = 0;
    int height = 0;
    int bands = 0;
    current = &decoding;
    block->bytes =
        layout->bits == 16
            ? (uint8_t *)stbi_load_16_from_memory(file, (int)length, &width, &height, &bands, 0)
            : stbi_load_from_memory(file, (int)length, &width, &height, &bands, 0);
    current = NULL;
    trn_import_free(decoder->hooks, file);
    if (decoding.fault.code != TERRAIN_OK)
        return IMPORT_FAIL(error, decoding.fault.code, "%s", decoding.fault.message);
    if (!block->bytes || width != layout->width || height != layout->height ||
        bands < layout->bands)
        return IMPORT_REFUSE(error, "%s is cut short or damaged.", path);
    set_bands(layout, bands); /* A transparent colour adds a band. */
    return true;
}
