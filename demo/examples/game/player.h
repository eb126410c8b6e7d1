/* Someone who walks on the ground. */
#ifndef GAME_PLAYER_H
#define GAME_PLAYER_H

#include <terrain/terrain.h>

typedef struct game_player {
    double eye[3];
    double heading, pitch; /* Radians: clockwise from north, and up from the level. */
} game_player;

/* Moves by so many metres, unless that leads off the map or into a hole, and stands there.
 * Trees are in the way. */
void player_walk(game_player *player, terrain_world *world, double ahead, double right);
/* A unit vector. */
void player_gaze(const game_player *player, double direction[3]);
/* For the viewport that is already in `camera`. */
void player_camera(const game_player *player, terrain_camera *camera);

#endif
