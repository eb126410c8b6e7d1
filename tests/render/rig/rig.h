/* A world on the screen, for tests. Each call fails the running test if it cannot do its job, and
 * so does any complaint of OpenGL or of Vulkan's validation layer. */
#ifndef TESTS_RENDER_RIG_H
#define TESTS_RENDER_RIG_H

#include "support/test.h"

#include <terrain/terrain.h>

#include "gl/context.h"
#include "gl/target.h"
#include "support/captured.h"
#include "support/landforms.h"

typedef struct rig_api rig_api;
/* The second is there only in a build with Vulkan. */
extern const rig_api rig_opengl, rig_vulkan;

/* cmocka's group set-up and tear-down. They take OpenGL ES if TERRAIN_TEST_ES is set, and Vulkan
 * if TERRAIN_TEST_VULKAN is. */
int rig_setup(void **state);
int rig_teardown(void **state);
/* The same for a test that chooses its API, or uses both. */
int rig_start(const rig_api *api);
int rig_stop(const rig_api *api);
/* How many complaints there have been, which then fail nothing. */
int rig_take_complaints(void);
/* TERRAIN_TEST_ROUNDS, or `usual`: how long seeded tests go on. */
int rig_rounds(int usual);

typedef struct rig {
    const rig_api *api;
    terrain_settings *settings;
    terrain_world *world;
    terrain_renderer *renderer;
    terrain_view *view;
    terrain_camera camera;       /* Its viewport starts as 320 x 180, and may be changed. */
    gl_target target;            /* With OpenGL. */
    struct vk_offscreen *vulkan; /* With Vulkan. */
    captured mesh;
} rig;

/* `settings` is words such as "tessellation.backend=vertex", with spaces between. `hooks` may be
 * NULL. */
void rig_open(rig *self, const terrain_source *source, const char *settings,
              const terrain_hooks *hooks);
void rig_open_with(rig *self, const rig_api *api, const terrain_source *source,
                   const char *settings, const terrain_hooks *hooks);
/* With all of the landform's heights in memory, so that its bounds are exact. */
void rig_open_land(rig *self, landform land, const char *settings);
/* Replaces the renderer and the view, for tests that stand between terrain and OpenGL. */
void rig_use_loader(rig *self, terrain_gl_loader loader);
void rig_close(rig *self);

__attribute__((format(printf, 2, 3))) void rig_set(rig *self, const char *format, ...);
void rig_look(rig *self, const double eye[3], const double target[3], double field_of_view);
double rig_ground(const rig *self, double x, double z);

/* For tests that update a view themselves: the two calls after this begin with it. */
void rig_next_frame(rig *self);
void rig_settle(rig *self);
/* One frame of 1/60 s. */
void rig_step(rig *self);
terrain_view_stats rig_stats(const rig *self);

/* The result lasts until the next capture. */
const captured *rig_capture(rig *self, bool whole_map);
/* Binds a target as large as the viewport, and clears it to transparent black. */
void rig_clear(rig *self);
/* Passes with keep_depth_state then draw only where the depth is equal. */
void rig_keep_equal_depth(rig *self);
/* Free the pixels, which are RGBA with the top row first. Clear before drawing again. */
uint8_t *rig_read(rig *self);
/* Clears, draws and reads; `pass` may be NULL. */
uint8_t *rig_picture(rig *self, const terrain_pass *pass);
/* The share of the pixels that were drawn. */
double rig_coverage(const rig *self, const uint8_t *pixels);
/* In levels of 255, over all channels. */
double rig_mean_difference(const rig *self, const uint8_t *a, const uint8_t *b);
int rig_greatest_difference(const rig *self, const uint8_t *a, const uint8_t *b);

#endif
