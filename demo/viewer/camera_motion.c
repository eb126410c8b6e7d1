#include "viewer/camera_motion.h"

#include <math.h>

#include <terrain/material.h>

static const double full_turn = 6.283185307179586;
static const double steepest_pitch = 1.56;
static const double flying_clearance = 1.0;
static const double walking_speed = 2.5;
static const double easing_seconds = 0.12;
/* A stall must not become a leap. */
static const double longest_step = 0.25;
static const double highest_flight = 5e7;

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* Off the map, the rim's height carries on, so that flying in never meets a wall. */
static double ground_height(const camera_ground *ground, double x, double z)
{
    float height = 0;
    terrain_height_at(ground->world, clamp(x, 0, ground->size_x), clamp(z, 0, ground->size_z),
                      TERRAIN_NO_WAIT, &height, NULL);
    return fmax(height, ground->sea_level);
}

/* Relief moves a slope sideways, so what hangs over the eye comes from up or down the slope. Each
 * point lifts the eye by less the farther off it is, which keeps the motion smooth. */
static double clear_of_relief(const camera_ground *ground, double x, double z)
{
    float normal[3];
    if (terrain_height_at(ground->world, x, z, TERRAIN_NO_WAIT, NULL, normal) != TERRAIN_GROUND)
        return -INFINITY;
    const double fall = 3 + hypotf(normal[0], normal[2]) / normal[1];
    double lowest = -INFINITY, point[3];
    /* Steps of 20 cm along the slope, as far as 3 m of relief can move a point sideways. */
    const double stride = 0.2 * fmax(normal[1], 0.1);
    const int steps = (int)(3 / stride);
    for (int step = -steps; step <= steps; step++) {
        if (terrain_relief_at(ground->world, x + stride * step * normal[0],
                              z + stride * step * normal[2], TERRAIN_NO_WAIT, point,
                              NULL) != TERRAIN_GROUND)
            continue;
        const double beyond = fmax(hypot(point[0] - x, point[2] - z) - 0.3, 0);
        lowest = fmax(lowest, point[1] + 0.5 - fall * beyond);
    }
    return lowest;
}

/* Looks a little to each side too, or a cliff would cut the near plane. */
static double lowest_eye(const camera *self, const camera_ground *ground)
{
    static const double sides[4][2] = {{0.5, 0}, {-0.5, 0}, {0, 0.5}, {0, -0.5}};
    const double x = self->eye[0], z = self->eye[2];
    double lowest = ground_height(ground, x, z) +
                    (self->mode == CAMERA_WALK ? CAMERA_STANDING_HEIGHT : flying_clearance);
    for (int i = 0; i < 4; i++)
        lowest = fmax(lowest, ground_height(ground, x + sides[i][0], z + sides[i][1]) + 0.5);
    return fmax(lowest, clear_of_relief(ground, x, z));
}

static double distance_to(const camera *self, const double point[3])
{
    return hypot(hypot(point[0] - self->eye[0], point[2] - self->eye[2]), point[1] - self->eye[1]);
}

static void aim(camera *self, const double target[3])
{
    const double east = target[0] - self->eye[0], north = self->eye[2] - target[2];
    self->heading = atan2(east, north);
    self->pitch =
        clamp(atan2(target[1] - self->eye[1], hypot(east, north)), -steepest_pitch, steepest_pitch);
}

void camera_place(camera *self, const double eye[3], const double target[3])
{
    *self = (camera){.mode = CAMERA_FLY, .eye = {eye[0], eye[1], eye[2]}, .pace = 1};
    aim(self, target);
}

void camera_ray(const camera *self, double right, double up, double direction[3])
{
    const double spread = tan(CAMERA_FIELD_OF_VIEW * full_turn / 720);
    const double x = right * spread, y = up * spread, length = sqrt(1 + x * x + y * y);
    const double level = cos(self->pitch) - y * sin(self->pitch);
    direction[0] = (level * sin(self->heading) + x * cos(self->heading)) / length;
    direction[1] = (sin(self->pitch) + y * cos(self->pitch)) / length;
    direction[2] = (x * sin(self->heading) - level * cos(self->heading)) / length;
}

void camera_to_view(const camera *self, const double point[3], double view[3])
{
    const double spread = tan(CAMERA_FIELD_OF_VIEW * full_turn / 720);
    const double east = point[0] - self->eye[0], north = self->eye[2] - point[2];
    const double up = point[1] - self->eye[1];
    const double level = east * sin(self->heading) + north * cos(self->heading);
    view[0] = (east * cos(self->heading) - north * sin(self->heading)) / spread;
    view[1] = (up * cos(self->pitch) - level * sin(self->pitch)) / spread;
    view[2] = up * sin(self->pitch) + level * cos(self->pitch);
}

static void point_ahead(const camera *self, const double from[3], double metres, double point[3])
{
    double forward[3];
    camera_ray(self, 0, 0, forward);
    for (int i = 0; i < 3; i++)
        point[i] = from[i] + forward[i] * metres;
}

void camera_target(const camera *self, double target[3])
{
    point_ahead(self, self->eye, 1000, target);
}

double camera_altitude(const camera *self, const camera_ground *ground)
{
    return self->eye[1] - ground_height(ground, self->eye[0], self->eye[2]);
}

static void keep_on_map(const camera_ground *ground, double point[3])
{
    point[0] = clamp(point[0], 0, ground->size_x);
    point[2] = clamp(point[2], 0, ground->size_z);
}

/* The ground in the middle of the picture; if that is sky, some ground ahead. */
static void choose_pivot(camera *self, const camera_ground *ground)
{
    double forward[3];
    terrain_hit hit;
    camera_ray(self, 0, 0, forward);
    terrain_cast_ray(ground->world, self->eye, forward, INFINITY, TERRAIN_NO_WAIT, &hit);
    if (isfinite(hit.distance)) {
        memcpy(self->pivot, hit.position, sizeof self->pivot);
        return;
    }
    point_ahead(self, self->eye, 3 * camera_altitude(self, ground) + 10, self->pivot);
    keep_on_map(ground, self->pivot);
    self->pivot[1] = ground_height(ground, self->pivot[0], self->pivot[2]);
    aim(self, self->pivot);
}

void camera_set_mode(camera *self, const camera_ground *ground, camera_mode mode)
{
    if (mode == CAMERA_ORBIT)
        choose_pivot(self, ground);
    else if (mode == CAMERA_WALK && self->mode != CAMERA_WALK)
        self->pitch = 0;
    self->mode = mode;
    self->pace = 1;
    camera_advance(self, ground, &(camera_input){0}, 0);
}

/* Stops dead in the end, so that a camera left alone gives identical frames. */
static void ease_drive(camera *self, const camera_input *input, double seconds)
{
    const double wanted[3] = {input->right, input->up, input->forward};
    const double length = fmax(1, hypot(hypot(wanted[0], wanted[1]), wanted[2]));
    for (int i = 0; i < 3; i++) {
        const double goal = wanted[i] / length;
        const double lag = (self->drive[i] - goal) * exp(-seconds / easing_seconds);
        self->drive[i] = fabs(lag) < 0.01 ? goal : goal + lag;
    }
}

/* Moves `point` as the keys say, where forward is `pitch` above the horizon. */
static void drive(const camera *self, double pitch, double metres, double point[3])
{
    const double right = self->drive[0] * metres, ahead = self->drive[2] * metres * cos(pitch);
    point[0] += ahead * sin(self->heading) + right * cos(self->heading);
    point[1] += (self->drive[1] + self->drive[2] * sin(pitch)) * metres;
    point[2] += right * sin(self->heading) - ahead * cos(self->heading);
}

static void fly(camera *self, const camera_ground *ground, double effort)
{
    /* The ground passes at the same rate on screen at any height. */
    const double off_map = hypot(self->eye[0] - clamp(self->eye[0], 0, ground->size_x),
                                 self->eye[2] - clamp(self->eye[2], 0, ground->size_z));
    const double range = fmin(hypot(camera_altitude(self, ground), off_map), highest_flight);
    drive(self, self->pitch, (4 + 0.8 * range) * effort, self->eye);
    self->eye[1] = fmax(fmin(self->eye[1], highest_flight), lowest_eye(self, ground));
}

static void walk(camera *self, const camera_ground *ground, double effort)
{
    drive(self, 0, walking_speed * effort, self->eye);
    keep_on_map(ground, self->eye);
    self->eye[1] = lowest_eye(self, ground);
}

static void orbit(camera *self, const camera_ground *ground, double effort, double wheel)
{
    const double zoom = exp(self->drive[1] * effort - 0.15 * wheel);
    const double radius = clamp(distance_to(self, self->pivot) * zoom, 3, highest_flight);
    if (self->drive[0] != 0 || self->drive[2] != 0) {
        const double height = self->pivot[1];
        drive(self, 0, 0.6 * radius * effort, self->pivot);
        keep_on_map(ground, self->pivot);
        const double below = ground_height(ground, self->pivot[0], self->pivot[2]);
        self->pivot[1] = height + (below - height) * fmin(2 * effort, 1);
    }
    point_ahead(self, self->pivot, -radius, self->eye);
}

void camera_advance(camera *self, const camera_ground *ground, const camera_input *input,
                    double seconds)
{
    seconds = clamp(seconds, 0, longest_step);
    ease_drive(self, input, seconds);
    self->heading = remainder(self->heading + input->turn, full_turn);
    self->pitch = clamp(self->pitch + input->tilt, -steepest_pitch, steepest_pitch);
    if (self->mode != CAMERA_ORBIT)
        self->pace = clamp(self->pace * pow(1.25, input->wheel), 1.0 / 32, 32);
    const double effort = seconds * self->pace * (input->fast ? 4 : 1) * (input->slow ? 0.2 : 1);

    if (self->mode == CAMERA_FLY) {
        fly(self, ground, effort);
    } else if (self->mode == CAMERA_WALK) {
        walk(self, ground, effort);
    } else {
        if (input->turn != 0 || input->tilt != 0 || input->wheel != 0 || self->drive[0] != 0 ||
            self->drive[1] != 0 || self->drive[2] != 0)
            orbit(self, ground, effort, input->wheel);
        const double lowest = lowest_eye(self, ground);
        if (self->eye[1] < lowest) {
            self->eye[1] = lowest;
            aim(self, self->pivot);
        }
    }
}

const char *camera_mode_name(camera_mode mode)
{
    static const char *const names[] = {"fly", "orbit", "walk"};
    return names[mode];
}
