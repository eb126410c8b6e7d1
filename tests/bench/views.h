/* Where the camera stands. */
#ifndef BENCH_VIEWS_H
#define BENCH_VIEWS_H

#include <terrain/render.h>

#define FIELD_OF_VIEW 60.0
#define FRAME_SECONDS (1.0 / 60)
#define FLIGHT_SPEED 300.0
#define TURN_RATE 0.2 /* Radians a second. */

enum {
    MAX_VIEWS = 16
};

typedef struct viewpoint {
    double eye[3], target[3];
} viewpoint;

typedef struct view_list {
    viewpoint at[MAX_VIEWS];
    size_t count;
    double near_plane;
} view_list;

/* From a file with an eye and a target on each line. With no `path`, four views made for the map:
 * two from near the ground, one from a hill's height and one from far above. */
view_list views_load(const char *path, terrain_world *world);

/* Flies on from a view, turning as it goes, and never nearer to the ground than it starts. */
viewpoint views_fly_on(terrain_world *world, const viewpoint *start, double seconds);

#endif
