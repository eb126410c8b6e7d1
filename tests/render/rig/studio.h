/* For tests of the natural look: even light, flat colours and views without perspective. */
#ifndef TESTS_RENDER_STUDIO_H
#define TESTS_RENDER_STUDIO_H

#include "render/rig/rig.h"

enum {
    STUDIO_PIXELS = 128,
    STUDIO_SAMPLES = 65
};

/* The corners of the colour cube, a bit a channel. */
typedef enum studio_hue {
    STUDIO_BLACK,
    STUDIO_RED,
    STUDIO_GREEN,
    STUDIO_YELLOW,
    STUDIO_BLUE,
    STUDIO_MAGENTA,
    STUDIO_CYAN,
    STUDIO_WHITE,
    STUDIO_MIXED
} studio_hue;

/* A square map `width` metres wide, with the height profile(x), or level for NULL. The light is
 * the sky's alone. Layer 1 lies everywhere, and the others nowhere; all are black. */
void studio_open(rig *self, double width, double (*profile)(double x), const terrain_image *images,
                 size_t image_count, const terrain_hooks *hooks);
void studio_paint(rig *self, int32_t layer, studio_hue hue, uint8_t displacement);

/* An orthographic camera that shows `width` metres round `target`, from 2 km along `offset`. */
terrain_camera studio_camera(const double target[3], const double offset[3], double width);
terrain_camera studio_in_host_space(terrain_camera camera, const terrain_placement *placement);
/* Settles and draws the square of that width round (x, z), from above with north up. */
uint8_t *studio_overhead(rig *self, double x, double z, double width);
/* Settles on the same square of level ground, but in perspective, which the caches need. */
void studio_hover(rig *self, double x, double z, double width, bool cached);

const uint8_t *studio_pixel(const uint8_t *picture, int column, int row);
studio_hue studio_hue_at(const uint8_t *picture, int column, int row);

#endif
