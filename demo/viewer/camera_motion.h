/* The viewer's three cameras. They know the ground, but nothing of windows or drawing. */
#ifndef DEMO_VIEWER_CAMERA_MOTION_H
#define DEMO_VIEWER_CAMERA_MOTION_H

#include <terrain/query.h>

#define CAMERA_FIELD_OF_VIEW 60.0
#define CAMERA_STANDING_HEIGHT 1.7

typedef enum camera_mode {
    CAMERA_FLY,
    CAMERA_ORBIT,
    CAMERA_WALK
} camera_mode;

typedef struct camera_ground {
    terrain_world *world;
    double size_x, size_z; /* Metres. */
    double sea_level;      /* Counts as ground. NaN for none. */
} camera_ground;

/* What the user did in one frame. */
typedef struct camera_input {
    double right, up, forward; /* Each from -1 to 1. */
    double turn, tilt;         /* Radians, to the right and upwards. */
    double wheel;              /* Notches away from the user. */
    bool fast, slow;
} camera_input;

typedef struct camera {
    camera_mode mode;
    double eye[3];
    double heading, pitch; /* Radians clockwise from north, and above the horizon. */
    double pivot[3];       /* What an orbit turns about. */
    double drive[3];       /* The input's right, up and forward, eased. */
    double pace;           /* The wheel's factor on speed. */
} camera;

/* Starts flying from `eye` towards `target`. */
void camera_place(camera *self, const double eye[3], const double target[3]);
void camera_set_mode(camera *self, const camera_ground *ground, camera_mode mode);
/* Call it every frame, with or without input: the ground itself can rise. */
void camera_advance(camera *self, const camera_ground *ground, const camera_input *input,
                    double seconds);

/* The unit vector through a point of the picture, given in half-heights right of and above its
 * centre. */
void camera_ray(const camera *self, double right, double up, double direction[3]);
/* The reverse: the first two, divided by the third, are `right` and `up`. The third is metres
 * ahead. */
void camera_to_view(const camera *self, const double point[3], double view[3]);
/* A point straight ahead. */
void camera_target(const camera *self, double target[3]);
double camera_altitude(const camera *self, const camera_ground *ground);
const char *camera_mode_name(camera_mode mode);

#endif
