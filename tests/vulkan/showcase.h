/* A small scene with one of everything, the same with either API. */
#ifndef TESTS_VULKAN_SHOWCASE_H
#define TESTS_VULKAN_SHOWCASE_H

#include "render/rig/rig_vulkan.h"

#include <stdlib.h>

enum {
    SHOWCASE_WIDTH = 160,
    SHOWCASE_HEIGHT = 96
};

/* Settings that turn on the materials, relief and plants. */
#define SHOWCASE_NATURAL "look.style=natural surface.relief=1 plants.grow=on"

/* Hills, seen from a little above the ground, with a boulder in front of the eye. */
typedef struct showcase {
    rig rig;
    terrain_plants *plants;
    terrain_mesh *boulder; /* Drawn unless it is NULL. */
    double middle[3];      /* The ground under the boulder. */
} showcase;

void showcase_open(showcase *self, const rig_api *api, const char *settings,
                   const terrain_hooks *hooks);
/* Gives a new renderer its grass and its boulder, and then the tall boxes that stand in for trees.
 */
bool showcase_furnish(showcase *self, terrain_error *error);
bool showcase_plant_boxes(showcase *self, terrain_error *error);
/* Looks at the boulder from that angle round it, in radians. */
void showcase_look(showcase *self, double angle);

/* These two begin no frame and no render pass. */
bool showcase_update(showcase *self, uint32_t flags, terrain_error *error);
bool showcase_draw(showcase *self, const terrain_pass *pass, terrain_error *error);

void showcase_settle(showcase *self);
/* Settles, clears, draws and reads. Free the pixels. */
uint8_t *showcase_picture(showcase *self, const terrain_pass *pass);
void showcase_turn_over(uint8_t *picture);

/* The share of the pixels that differ visibly. */
double showcase_difference(const uint8_t *a, const uint8_t *b);
/* Two pictures that do not agree are left in the current folder. This frees `actual`. */
void assert_same_picture(const char *what, const uint8_t *expected, uint8_t *actual);
/* The same, for pictures that the APIs allow to differ more. */
void assert_like_picture(const char *what, const uint8_t *expected, uint8_t *actual,
                         double most_difference);

#endif
