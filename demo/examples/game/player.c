#include "player.h"

#include <math.h>

#include "trees.h"

static const double eye_height = 1.8, body_radius = 0.3;

static void take_step(game_player *player, terrain_world *world, double ahead, double right)
{
    double x = player->eye[0] + ahead * sin(player->heading) + right * cos(player->heading);
    double z = player->eye[2] - ahead * cos(player->heading) + right * sin(player->heading);
    trees_push_out(world, body_radius, &x, &z);
    float ground = 0;
    if (terrain_height_at(world, x, z, TERRAIN_WAIT, &ground, NULL) != TERRAIN_GROUND)
        return;
    player->eye[0] = x;
    player->eye[1] = ground + eye_height;
    player->eye[2] = z;
}

void player_walk(game_player *player, terrain_world *world, double ahead, double right)
{
    /* In steps too short to pass through a trunk. */
    const int steps = 1 + (int)(hypot(ahead, right) / body_radius);
    for (int step = 0; step < steps; step++)
        take_step(player, world, ahead / steps, right / steps);
}

void player_gaze(const game_player *player, double direction[3])
{
    direction[0] = sin(player->heading) * cos(player->pitch);
    direction[1] = sin(player->pitch);
    direction[2] = -cos(player->heading) * cos(player->pitch);
}

void player_camera(const game_player *player, terrain_camera *camera)
{
    double target[3];
    player_gaze(player, target);
    for (int axis = 0; axis < 3; axis++)
        target[axis] += player->eye[axis];
    terrain_camera_look_at(camera, player->eye, target, NULL, 60, 0.3, INFINITY);
}
