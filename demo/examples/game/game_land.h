/* The game's world, its road and its craters. */
#ifndef GAME_LAND_H
#define GAME_LAND_H

#include <terrain/terrain.h>

typedef struct game_land {
    terrain_generator *generator;
    terrain_world *world;
    int32_t side;   /* Samples. */
    double spacing; /* Metres. */
} game_land;

/* Close it even after a failure. */
bool land_open(game_land *land, terrain_error *error);
void land_close(game_land *land);

/* Finds level ground near the map's middle. */
void land_find_clearing(const game_land *land, double *x, double *z);
/* From west to north, through a place. */
bool land_lay_road(const game_land *land, double x, double z, terrain_error *error);
bool land_dig_crater(const game_land *land, double x, double z, terrain_error *error);
/* The name of the sound that a foot makes there. */
const char *land_footstep_at(const game_land *land, double x, double z);

#endif
