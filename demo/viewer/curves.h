/* Lines that lie on the ground: a brush's outline, a road's middle, a ruler. They are drawn over
 * the picture, so that a hill never hides what is being edited. */
#ifndef DEMO_VIEWER_CURVES_H
#define DEMO_VIEWER_CURVES_H

#include "gl/loader.h"
#include "viewer/camera_motion.h"

#include <terrain/shape.h>

typedef struct curves {
    GLuint programs[2]; /* Plain lines, and tessellated ones if the context has those. */
    GLuint vertex_array, buffer;
} curves;

typedef struct curve_canvas {
    const curves *curves;
    terrain_world *world;
    const camera *camera;
    int32_t width, height;
    bool tessellated;
} curve_canvas;

bool curves_create(curves *self, terrain_error *error);
/* Harmless on zeroed curves. */
void curves_destroy(curves *self);

/* Draws a smooth curve through the ground at the points' x and z. `colour` is 0xRRGGBBAA. */
void curves_draw(const curve_canvas *onto, const terrain_shape_point *points, size_t count,
                 uint32_t colour);
/* The same for a line that is straight when seen from above. */
void curves_draw_straight(const curve_canvas *onto, terrain_shape_point from,
                          terrain_shape_point to, uint32_t colour);

#endif
