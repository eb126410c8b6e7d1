/* A deferred renderer with a shadow map, of which terrain draws the ground and the plants. */
#ifndef GAME_GRAPHICS_H
#define GAME_GRAPHICS_H

#include <glad/gl.h>

#include "game.h"

/* In the order of their texture units; the first three also of the shaders' outputs. */
enum {
    TARGET_ALBEDO,
    TARGET_NORMAL,
    TARGET_POSITION,
    TARGET_DEPTH,
    TARGET_SHADOW,
    TARGET_COUNT
};

typedef struct game_graphics {
    terrain_renderer *renderer;
    terrain_view *view;
    terrain_shading *ground;
    terrain_plants *plants;
    double seconds; /* The wind's clock. */

    GLuint ball_program, light_program, no_vertices;
    GLuint g_buffer, shadow_buffer, targets[TARGET_COUNT];
    int32_t width, height;
} game_graphics;

/* `graphics` starts zeroed. Close it even after a failure; its own OpenGL objects go with the
 * context. */
bool graphics_open(game_graphics *graphics, terrain_world *world, terrain_gl_loader loader,
                   terrain_error *error);
void graphics_close(game_graphics *graphics);

/* Draws into the window. `flags` are terrain_update_flags. */
bool graphics_draw(game_graphics *graphics, const game_state *game, int32_t width, int32_t height,
                   double seconds, uint32_t flags, terrain_error *error);

#endif
