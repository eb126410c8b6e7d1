#include "material/bitmap.h"

#include "base/jpeg.h"

enum {
    MAX_FILE_BYTES = 256 << 20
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
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(bytes) decoder_allocate(bytes)
#define STBI_REALLOC_SIZED(old, old_bytes, bytes) decoder_grow(old, old_bytes, bytes)
#define STBI_FREE(block) trn_free(decoding.host, block)
#define STB_IMAGE_RESIZE_STATIC
#define STBIR_ASSERT(condition) ((void)0)
#define STBIR_MALLOC(bytes, host) trn_allocate(host, bytes, 1, false, NULL)
#define STBIR_FREE(block, host) trn_free(host, block)
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_resize.h>

static bool decode(trn_bitmap *picture, const uint8_t *bytes, int length, const char *path,
                   terrain_error *error)
{
    int width = 0, height = 0;
    const bool known = stbi_info_from_memory(bytes, length, &width, &height, NULL);
    if (known && (width > TRN_MAX_BITMAP_SIDE || height > TRN_MAX_BITMAP_SIDE))
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "\"%s\" has %d x %d pixels; a texture may have at most %d a side.", path,
                        width, height, TRN_MAX_BITMAP_SIDE);
    if (known)
        picture->pixels = stbi_load_from_memory(bytes, length, &picture->width, &picture->height,
                                                NULL, picture->channels);
    if (picture->pixels)
        return true;
    if (decoding.exhausted)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory to decode \"%s\".", path);
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    known ? "\"%s\" is damaged or cut short."
                          : "\"%s\" is not a PNG or a JPEG that can be read.",
                    path);
}

static bool check_jpeg(const trn_host *host, const char *path, terrain_error *error)
{
    trn_reader file;
    const bool sound = trn_reader_open(&file, host, path, error) && trn_check_jpeg(&file, error);
    trn_reader_close(&file);
    return sound;
}

bool trn_bitmap_load(trn_bitmap *picture, const trn_host *host, const char *path, int32_t channels,
                     terrain_error *error)
{
    *picture = (trn_bitmap){.channels = channels};
    size_t length = 0;
    uint8_t *bytes = trn_read_whole(host, path, MAX_FILE_BYTES, &length, error);
    if (!bytes)
        return false;
    decoding.host = host;
    decoding.exhausted = false;
    const bool decoded = (bytes[0] != 0xFF || check_jpeg(host, path, error)) &&
                         decode(picture, bytes, (int)length, path, error);
    decoding.host = NULL;
    trn_free(host, bytes);
    return decoded;
}

bool trn_bitmap_scale(const trn_bitmap *picture, const trn_host *host, bool srgb, int32_t side,
                      uint8_t *pixels, terrain_error *error)
{
    if (picture->width == side && picture->height == side) {
        memcpy(pixels, picture->pixels, (size_t)side * (size_t)side * (size_t)picture->channels);
        return true;
    }
    trn_host context = *host;
    return stbir_resize_uint8_generic(picture->pixels, picture->width, picture->height, 0, pixels,
                                      side, side, 0, picture->channels, STBIR_ALPHA_CHANNEL_NONE, 0,
                                      STBIR_EDGE_WRAP, STBIR_FILTER_DEFAULT,
                                      srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR,
                                      &context) ||
           TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory to scale a texture.");
}
