/* Balls in ODE, among trunks and on a heightfield that follow the player and keep up with edits. */
#ifndef GAME_PHYSICS_H
#define GAME_PHYSICS_H

#include <ode/ode.h>

#include "game_land.h"

#define BALL_RADIUS 0.5

enum {
    MAX_BALLS = 32,
    MAX_TRUNKS = 512,
    FIELD_POINTS = 257
};

typedef struct game_physics {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    double unspent_seconds;

    dGeomID balls[MAX_BALLS];
    int ball_count, next_ball;

    dSpaceID trunks;
    dGeomID ground;
    dHeightfieldDataID field;
    double field_x, field_z; /* Its middle. */
    uint64_t revision;
    float heights[FIELD_POINTS * FIELD_POINTS];
} game_physics;

void physics_open(game_physics *physics, const game_land *land, const double player[3]);
void physics_close(game_physics *physics);

/* When there are too many, the oldest is used again. */
void physics_throw(game_physics *physics, const double position[3], const double velocity[3]);
void physics_advance(game_physics *physics, const game_land *land, const double player[3],
                     double seconds);

#endif
