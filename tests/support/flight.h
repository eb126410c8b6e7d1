/* A straight, timed flight that follows the ground, measuring every frame's mesh. */
#ifndef TESTS_SUPPORT_FLIGHT_H
#define TESTS_SUPPORT_FLIGHT_H

#include <terrain/render.h>

typedef struct flight_plan {
    double x, z;
    double heading;       /* Radians, from east towards south. */
    double speed, height; /* Metres a second; metres above the ground. */
    int32_t frames;       /* Of 1/60 s each. */
    int32_t width, rows;  /* Of the viewport. */
    int32_t error_every;  /* Frames from one measure of error to the next; 0 for none. */
    /* Optional: is called before each frame, as Vulkan's host must be. */
    void (*begin_frame)(void *user);
    void *user;
} flight_plan;

typedef struct flight_report {
    double worst_jump;  /* Pixels; see motion_pixels. */
    double worst_error; /* The worst frame's 99.9th percentile, at the source's samples. */
    int32_t frames_changed;
    uint32_t tiles_uploaded;
} flight_report;

/* Only the first frame settles. The map must be small enough to read whole. */
bool flight_measure(const flight_plan *plan, terrain_world *world, terrain_view *view,
                    flight_report *report, terrain_error *error);

#endif
