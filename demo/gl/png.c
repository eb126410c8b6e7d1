#include "gl/png.h"

#include "system/fail.h"

#include <stdlib.h>

#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

typedef struct png_sink {
    terrain_output *output;
    terrain_error *error;
    bool failed;
} png_sink;

static void append(void *user, void *bytes, int count)
{
    png_sink *sink = user;
    sink->failed =
        sink->failed || !terrain_output_write(sink->output, bytes, (size_t)count, sink->error);
}

bool gl_commit_png(terrain_output *output, int32_t width, int32_t height, const uint8_t *rgba,
                   terrain_error *error)
{
    const size_t pixels = (size_t)width * (size_t)height;
    uint8_t *rgb = calloc(pixels, 3);
    for (size_t i = 0; rgb && i < pixels; i++)
        memcpy(rgb + 3 * i, rgba + 4 * i, 3);
    png_sink sink = {.output = output, .error = error};
    const bool encoded = rgb && stbi_write_png_to_func(append, &sink, width, height, 3, rgb, 0);
    free(rgb);
    if (!encoded)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory to encode the picture.");
    return !sink.failed && terrain_output_commit(output, error);
}

bool gl_write_png(const char *path, int32_t width, int32_t height, const uint8_t *rgba,
                  terrain_error *error)
{
    TERRAIN_DECLARE(terrain_output_desc, desc);
    desc.path = path;
    desc.kind = TERRAIN_FILE_PNG;
    terrain_output *output = terrain_output_open(&desc, error);
    const bool written = output && gl_commit_png(output, width, height, rgba, error);
    terrain_output_close(output);
    return written;
}
