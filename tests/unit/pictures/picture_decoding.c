/* Reading the PNG and JPEG files of layers. */
#include "support/test.h"

#include <stdlib.h>

#include <turbojpeg.h>

#include "material/bitmap.h"
#include "support/faults.h"

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

enum {
    WIDTH = 40,
    HEIGHT = 24,
    PIXELS = WIDTH * HEIGHT
};

typedef struct encoded_file {
    uint8_t bytes[1 << 15];
    size_t length;
} encoded_file;

/* Smooth, so that a JPEG keeps it, and different along each axis and in each channel. */
static uint8_t painted(int pixel, int channel)
{
    const int x = pixel % WIDTH, y = pixel / WIDTH;
    const int values[4] = {40 + 4 * x, 200 - 5 * y, 60 + x + 2 * y, 255};
    return (uint8_t)values[channel];
}

static const uint8_t *paint(uint8_t rgba[4 * PIXELS])
{
    for (int i = 0; i < 4 * PIXELS; ++i)
        rgba[i] = painted(i / 4, i % 4);
    return rgba;
}

static void append(void *user, void *bytes, int count)
{
    encoded_file *file = user;
    assert_true(file->length + (size_t)count <= sizeof file->bytes);
    memcpy(file->bytes + file->length, bytes, (size_t)count);
    file->length += (size_t)count;
}

static encoded_file make_png(void)
{
    uint8_t rgba[4 * PIXELS];
    encoded_file file = {0};
    assert_true(stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, 4, paint(rgba), 0));
    return file;
}

/* As CMYK, the same bytes mean the same colours with no black ink. */
static encoded_file make_jpeg(int format, int subsampling, int flags)
{
    uint8_t rgba[4 * PIXELS], *bytes = NULL;
    unsigned long length = 0;
    tjhandle encoder = tjInitCompress();
    assert_int_equal(tjCompress2(encoder, paint(rgba), WIDTH, 0, HEIGHT, format, &bytes, &length,
                                 subsampling, 98, flags),
                     0);
    encoded_file file = {0};
    append(&file, bytes, (int)length);
    tjFree(bytes);
    tjDestroy(encoder);
    return file;
}

typedef struct load_result {
    terrain_error error;
    bool loaded, starved;
    int worst; /* The greatest difference from what was painted. */
} load_result;

static load_result load(const encoded_file *file, int32_t channels, uint64_t failing_allocation)
{
    test_faults faults;
    faults_init(&faults);
    faults.memory = file->bytes;
    faults.memory_length = file->length;
    faults.fail_allocation = failing_allocation;
    trn_host host;
    assert_true(trn_host_init(&host, &faults.hooks, NULL));
    trn_bitmap picture;
    load_result result = {0};
    result.loaded = trn_bitmap_load(&picture, &host, "picture", channels, &result.error);
    result.starved = faults.injected > 0;
    if (result.loaded) {
        assert_true(picture.width == WIDTH && picture.height == HEIGHT);
        for (int i = 0; i < channels * PIXELS; ++i) {
            const int grey =
                (299 * painted(i, 0) + 587 * painted(i, 1) + 114 * painted(i, 2)) / 1000;
            const int gap = abs(picture.pixels[i] - (channels == 1 ? grey : painted(i / 4, i % 4)));
            result.worst = gap > result.worst ? gap : result.worst;
        }
        trn_free(&host, picture.pixels);
    }
    assert_true(faults_clean(&faults));
    return result;
}

static void expect_picture(const encoded_file *file, int32_t channels, int tolerance)
{
    const load_result result = load(file, channels, 0);
    assert_ok(result.loaded, result.error);
    assert_in_range(result.worst, 0, (unsigned)tolerance);
}

static void expect_refusal(const encoded_file *file, int code, const char *words)
{
    const load_result result = load(file, 4, 0);
    assert_false(result.loaded);
    assert_int_equal(result.error.code, code);
    assert_non_null(strstr(result.error.message, words));
}

static size_t find_marker(const encoded_file *file, uint8_t marker, size_t from)
{
    for (size_t at = from; at + 1 < file->length; ++at)
        if (file->bytes[at] == 0xff && file->bytes[at + 1] == marker)
            return at;
    fail();
    return 0;
}

static void every_kind_of_file_gives_its_picture(void **state)
{
    (void)state;
    encoded_file files[] = {make_png(), make_jpeg(TJPF_RGBA, TJSAMP_444, 0),
                            make_jpeg(TJPF_RGBA, TJSAMP_420, TJFLAG_PROGRESSIVE),
                            make_jpeg(TJPF_CMYK, TJSAMP_444, 0)};
    for (size_t i = 0; i < TRN_COUNT(files); ++i) {
        expect_picture(&files[i], 4, i ? 6 : 0);
        expect_picture(&files[i], 1, 3);
        /* Cameras and editors leave things after the end. */
        files[i].length += 100;
        expect_picture(&files[i], 4, i ? 6 : 0);
    }
    const encoded_file grey = make_jpeg(TJPF_RGBA, TJSAMP_GRAY, 0);
    expect_picture(&grey, 1, 3);
}

static void a_png_with_any_byte_changed_is_refused(void **state)
{
    (void)state;
    encoded_file file = make_png();
    for (size_t at = 0; at < file.length; ++at) {
        file.bytes[at] ^= 0x10;
        assert_false(load(&file, 4, 0).loaded);
        file.bytes[at] ^= 0x10;
    }
    file.bytes[file.length - 20] ^= 1;
    expect_refusal(&file, TERRAIN_ERROR_FORMAT, "checksum");
}

static void a_file_cut_anywhere_is_refused(void **state)
{
    (void)state;
    encoded_file files[] = {make_png(), make_jpeg(TJPF_RGBA, TJSAMP_420, 0),
                            make_jpeg(TJPF_RGBA, TJSAMP_420, TJFLAG_PROGRESSIVE)};
    for (size_t i = 0; i < TRN_COUNT(files); ++i)
        while (--files[i].length >= 8)
            expect_refusal(&files[i], TERRAIN_ERROR_FORMAT, "cut short");
}

static void a_damaged_jpeg_is_refused(void **state)
{
    (void)state;
    const encoded_file sound = make_jpeg(TJPF_RGBA, TJSAMP_444, 0);
    /* A Huffman table with more codes than there can be. */
    encoded_file file = sound;
    memset(file.bytes + find_marker(&file, 0xc4, 0) + 5, 0xfe, 16);
    expect_refusal(&file, TERRAIN_ERROR_FORMAT, "damaged");
    /* An end in the middle of the pixels, about which the decoder only warns. */
    file = sound;
    file.bytes[file.length - 60] = 0xff;
    file.bytes[file.length - 59] = 0xd9;
    expect_refusal(&file, TERRAIN_ERROR_FORMAT, "damaged");
}

static void a_jpeg_with_endless_scans_is_refused(void **state)
{
    (void)state;
    /* A scan that sets one coefficient in full is valid however often it comes. */
    encoded_file file = make_jpeg(TJPF_RGBA, TJSAMP_GRAY, TJFLAG_PROGRESSIVE);
    const size_t start = find_marker(&file, 0xda, 0), end = find_marker(&file, 0xc4, start);
    file.bytes[start + 9] = 0;
    file.length = end;
    for (int scan = 0; scan < 600; ++scan)
        append(&file, file.bytes + start, (int)(end - start));
    append(&file, (uint8_t[]){0xff, 0xd9}, 2);
    expect_refusal(&file, TERRAIN_ERROR_FORMAT, "scans");
}

static void a_picture_past_the_limit_is_refused(void **state)
{
    (void)state;
    encoded_file file = make_jpeg(TJPF_RGBA, TJSAMP_444, 0);
    file.bytes[find_marker(&file, 0xc0, 0) + 7] = 0x20;
    expect_refusal(&file, TERRAIN_ERROR_LIMIT, "8232 x 24");
    file = make_png();
    file.bytes[16] = 0x40;
    expect_refusal(&file, TERRAIN_ERROR_LIMIT, "1073741864 x 24");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    const encoded_file files[] = {make_png(), make_jpeg(TJPF_RGBA, TJSAMP_444, 0)};
    for (size_t i = 0; i < TRN_COUNT(files); ++i) {
        uint64_t failing = 1;
        for (load_result result = load(&files[i], 1, failing); result.starved;
             result = load(&files[i], 1, ++failing))
            assert_true(!result.loaded && result.error.code == TERRAIN_ERROR_MEMORY);
        assert_true(failing > 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_file_gives_its_picture),
        cmocka_unit_test(a_png_with_any_byte_changed_is_refused),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_damaged_jpeg_is_refused),
        cmocka_unit_test(a_jpeg_with_endless_scans_is_refused),
        cmocka_unit_test(a_picture_past_the_limit_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
