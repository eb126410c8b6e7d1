#include "game.h"

#include <math.h>
#include <stdio.h>

static const double throwing_speed = 7, digging_range = 500, steepest_gaze = 1.5, stride = 0.7;

bool game_open(game_state *game, terrain_error *error)
{
    if (!land_open(&game->land, error))
        return false;
    land_find_clearing(&game->land, &game->player.eye[0], &game->player.eye[2]);
    if (!land_lay_road(&game->land, game->player.eye[0], game->player.eye[2] + 16, error))
        return false;
    player_walk(&game->player, game->land.world, -15, 0);
    physics_open(&game->physics, &game->land, game->player.eye);
    return true;
}

void game_close(game_state *game)
{
    physics_close(&game->physics);
    land_close(&game->land);
}

static void throw_ball(game_state *game, const double gaze[3])
{
    double position[3], velocity[3];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = game->player.eye[axis] + gaze[axis];
        velocity[axis] = throwing_speed * gaze[axis];
    }
    physics_throw(&game->physics, position, velocity);
}

static bool dig(game_state *game, const double gaze[3], terrain_error *error)
{
    terrain_hit hit;
    return terrain_cast_ray(game->land.world, game->player.eye, gaze, digging_range, TERRAIN_WAIT,
                            &hit) != TERRAIN_GROUND ||
           land_dig_crater(&game->land, hit.position[0], hit.position[2], error);
}

/* A real game would play the sound. This one names it whenever it changes. */
static void tread(game_state *game, double metres)
{
    game->stride += metres;
    if (game->stride < stride)
        return;
    game->stride = 0;
    const char *sound = land_footstep_at(&game->land, game->player.eye[0], game->player.eye[2]);
    if (sound != game->footstep)
        (void)fprintf(stderr, "Footsteps: %s\n", sound);
    game->footstep = sound;
}

bool game_advance(game_state *game, const game_actions *actions, double seconds,
                  terrain_error *error)
{
    game_player *player = &game->player;
    player->heading += actions->turn;
    player->pitch = fmin(fmax(player->pitch + actions->tilt, -steepest_gaze), steepest_gaze);
    double gaze[3];
    player_gaze(player, gaze);
    if (actions->throw_ball)
        throw_ball(game, gaze);
    if (actions->dig && !dig(game, gaze, error))
        return false;
    player_walk(player, game->land.world, actions->ahead * seconds, actions->right * seconds);
    tread(game, hypot(actions->ahead, actions->right) * seconds);
    physics_advance(&game->physics, &game->land, player->eye, seconds);
    return true;
}
