#include "material/bitmap.h"

#include <inttypes.h>

#include <turbojpeg.h>

#include "base/reader.h"

enum {
    MAX_FILE_BYTES = 256 << 20,
    PNG_SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12
};

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

/* stb_image passes its allocator no context, so the thread holds it for the length of a call. */
static _Thread_local struct {
    const trn_host *host;
    bool exhausted;
} decoding;

static void *decoder_allocate(size_t bytes)
{
    void *block = trn_allocate(decoding.host, bytes ? bytes : 1, 1, false, NULL);
    decoding.exhausted |= !block;
    return block;
}

static void *decoder_grow(void *old, size_t old_bytes, size_t bytes)
{
    void *block = decoder_allocate(bytes);
    if (block && old) {
        memcpy(block, old, old_bytes < bytes ? old_bytes : bytes);
        trn_free(decoding.host, old);
    }
    return block;
}

#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(bytes) decoder_allocate(bytes)
#define STBI_REALLOC_SIZED(old, old_bytes, bytes) decoder_grow(old, old_bytes, bytes)
#define STBI_FREE(block) trn_free(decoding.host, block)
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

typedef struct picture_file {
    const trn_host *host;
    const char *path;
    const uint8_t *bytes;
    size_t length;
} picture_file;

static bool check_size(const picture_file *file, uint32_t width, uint32_t height,
                       terrain_error *error)
{
    return (width <= TRN_MAX_BITMAP_SIDE && height <= TRN_MAX_BITMAP_SIDE) ||
           TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                    "\"%s\" has %" PRIu32 " x %" PRIu32
                    " pixels; a texture may have at most %d a side.",
                    file->path, width, height, TRN_MAX_BITMAP_SIDE);
}

static bool fail_damaged(const picture_file *file, const char *reason, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "\"%s\" is damaged or cut short: %s.", file->path,
                    reason);
}

static bool fail_memory(const picture_file *file, terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory to decode \"%s\".",
                    file->path);
}

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* stb_image checks no checksum. A chunk is a length, a type, data, and the CRC-32 of those two. */
static bool check_chunks(const picture_file *file, terrain_error *error)
{
    uint32_t table[256];
    for (uint32_t byte = 0; byte < 256; ++byte) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit)
            table[byte] = (table[byte] >> 1) ^ (table[byte] & 1 ? 0xedb88320u : 0);
    }
    for (size_t at = PNG_SIGNATURE_BYTES; file->length - at >= CHUNK_FRAME_BYTES;) {
        const uint8_t *type = file->bytes + at + 4;
        const size_t length = big_endian(file->bytes + at);
        if (length > file->length - at - CHUNK_FRAME_BYTES)
            break;
        uint32_t crc = UINT32_MAX;
        for (size_t i = 0; i < 4 + length; ++i)
            crc = table[(crc ^ type[i]) & 0xff] ^ (crc >> 8);
        if (~crc != big_endian(type + 4 + length))
            return fail_damaged(file, "a checksum is wrong", error);
        if (memcmp(type, "IEND", 4) == 0)
            return true;
        at += length + CHUNK_FRAME_BYTES;
    }
    return fail_damaged(file, "its end is missing", error);
}

static bool decode_png(trn_bitmap *picture, const picture_file *file, terrain_error *error)
{
    const uint8_t *header = file->bytes + PNG_SIGNATURE_BYTES + 4;
    if (file->length >= PNG_SIGNATURE_BYTES + 16 && memcmp(header, "IHDR", 4) == 0 &&
        !check_size(file, big_endian(header + 4), big_endian(header + 8), error))
        return false;
    if (!check_chunks(file, error))
        return false;
    decoding.host = file->host;
    decoding.exhausted = false;
    picture->pixels = stbi_load_from_memory(file->bytes, (int)file->length, &picture->width,
                                            &picture->height, NULL, picture->channels);
    decoding.host = NULL;
    if (picture->pixels)
        return true;
    return decoding.exhausted ? fail_memory(file, error)
                              : fail_damaged(file, "its pixels do not decode", error);
}

/* In place. A CMYK JPEG holds how much light each ink lets through. */
static void convert_inks(trn_bitmap *picture)
{
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; ++i) {
        uint8_t *inks = picture->pixels + 4 * i;
        for (size_t c = 0; c < 3; ++c)
            inks[c] = (uint8_t)((inks[c] * inks[3] + 127) / 255);
        inks[3] = 255;
        if (picture->channels == 1)
            picture->pixels[i] = (uint8_t)((77 * inks[0] + 150 * inks[1] + 29 * inks[2]) >> 8);
    }
}

static bool decode_jpeg_with(tjhandle decoder, trn_bitmap *picture, const picture_file *file,
                             terrain_error *error)
{
    /* The call also fails for a rare chroma subsampling, which has no name but does decode. */
    int subsampling = 0, colours = 0;
    (void)tjDecompressHeader3(decoder, file->bytes, (unsigned long)file->length, &picture->width,
                              &picture->height, &subsampling, &colours);
    if (picture->width < 1 || picture->height < 1)
        return fail_damaged(file, "its header does not decode", error);
    if (!check_size(file, (uint32_t)picture->width, (uint32_t)picture->height, error))
        return false;

    const bool inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
    const int format = inks ? TJPF_CMYK : picture->channels == 1 ? TJPF_GRAY : TJPF_RGBA;
    picture->pixels = trn_allocate(file->host, (size_t)picture->width * (size_t)picture->height,
                                   (size_t)tjPixelSize[format], false, NULL);
    if (!picture->pixels)
        return fail_memory(file, error);
    /* After a warning the rest is made up, and a progressive file's scans could go on for hours. */
    if (tjDecompress2(decoder, file->bytes, (unsigned long)file->length, picture->pixels,
                      picture->width, 0, picture->height, format,
                      TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0)
        return fail_damaged(file, tjGetErrorStr2(decoder), error);
    if (inks)
        convert_inks(picture);
    return true;
}

static bool decode_jpeg(trn_bitmap *picture, const picture_file *file, terrain_error *error)
{
    tjhandle decoder = tjInitDecompress();
    if (!decoder)
        return fail_memory(file, error);
    const bool decoded = decode_jpeg_with(decoder, picture, file, error);
    (void)tjDestroy(decoder);
    return decoded;
}

static bool decode(trn_bitmap *picture, const picture_file *file, terrain_error *error)
{
    if (file->length >= PNG_SIGNATURE_BYTES &&
        memcmp(file->bytes, "\x89PNG\r\n\x1a\n", PNG_SIGNATURE_BYTES) == 0)
        return decode_png(picture, file, error);
    if (file->length >= 2 && memcmp(file->bytes, "\xff\xd8", 2) == 0)
        return decode_jpeg(picture, file, error);
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "\"%s\" is not a PNG or a JPEG.", file->path);
}

bool trn_bitmap_load(trn_bitmap *picture, const trn_host *host, const char *path, int32_t channels,
                     terrain_error *error)
{
    *picture = (trn_bitmap){.channels = channels};
    size_t length = 0;
    uint8_t *bytes = trn_read_whole(host, path, MAX_FILE_BYTES, &length, error);
    const bool decoded =
        bytes && decode(picture, &(picture_file){host, path, bytes, length}, error);
    trn_free(host, bytes);
    if (!decoded) {
        trn_free(host, picture->pixels);
        picture->pixels = NULL;
    }
    return decoded;
}
