#include "screenshot.h"

#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <terrain/file.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

/* After a failed write, the commit fails too. */
static void append(void *output, void *bytes, int count)
{
    terrain_output_write(output, bytes, (size_t)count, NULL);
}

bool screenshot_save(const char *path, int32_t width, int32_t height, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_output_desc, desc);
    desc.path = path;
    desc.kind = TERRAIN_FILE_PNG;
    terrain_output *output = terrain_output_open(&desc, error);
    if (!output)
        return false;
    uint8_t *pixels = malloc(3 * (size_t)width * (size_t)height);
    if (pixels) {
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    }
    stbi_flip_vertically_on_write(true);
    const bool saved = pixels &&
                       stbi_write_png_to_func(append, output, width, height, 3, pixels, 0) &&
                       terrain_output_commit(output, NULL);
    if (!saved)
        (void)snprintf(error->message, sizeof error->message, "Cannot write %s.", path);
    terrain_output_close(output);
    free(pixels);
    return saved;
}
