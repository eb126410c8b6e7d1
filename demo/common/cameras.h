/* Cameras that suit any map. */
#ifndef DEMO_COMMON_CAMERAS_H
#define DEMO_COMMON_CAMERAS_H

#include <terrain/world.h>

typedef struct camera_pose {
    double eye[3], target[3];
} camera_pose;

/* A view of a rugged part of the map from above its lowest side, never under the ground. It reads
 * under a hundred tiles, however large the map is. */
camera_pose camera_starting(terrain_world *world);
/* For a map that is slow to read: a view of its middle, by the heights that are in RAM already. */
camera_pose camera_starting_at_once(terrain_world *world);

/* The whole map, from the south and above. `settings` are the world's; `field_of_view` is vertical
 * and in degrees; `aspect` is width over height. */
camera_pose camera_framing(terrain_world *world, const terrain_settings *settings,
                           double field_of_view, double aspect);

#endif
