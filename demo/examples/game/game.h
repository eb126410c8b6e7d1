/* The rules: what is in the game, and what the player can do. Nothing here draws. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "physics.h"
#include "player.h"

typedef struct game_state {
    game_land land;
    game_player player;
    game_physics physics;
    double stride;        /* Metres since the last footstep. */
    const char *footstep; /* Its sound. */
} game_state;

/* What the player does in one frame. */
typedef struct game_actions {
    double ahead, right; /* Metres a second. */
    double turn, tilt;   /* Radians. */
    bool throw_ball, dig;
} game_actions;

/* `game` starts zeroed. Close it even after a failure. */
bool game_open(game_state *game, terrain_error *error);
void game_close(game_state *game);

bool game_advance(game_state *game, const game_actions *actions, double seconds,
                  terrain_error *error);

#endif
