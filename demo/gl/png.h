/* Screenshots. */
#ifndef DEMO_GL_PNG_H
#define DEMO_GL_PNG_H

#include <terrain/file.h>

/* `rgba` has the top row first. The file is opaque: alpha is dropped. */
bool gl_commit_png(terrain_output *output, int32_t width, int32_t height, const uint8_t *rgba,
                   terrain_error *error);
/* The same, where no map is open whose files could be in the way. */
bool gl_write_png(const char *path, int32_t width, int32_t height, const uint8_t *rgba,
                  terrain_error *error);

#endif
