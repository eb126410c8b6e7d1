/* The kinds of plant, with their `auto` settings fitted to a world. */
#ifndef TRN_SCATTER_PLANT_KINDS_H
#define TRN_SCATTER_PLANT_KINDS_H

#include "material/bitmap.h"
#include "material/land_survey.h"
#include "scatter/candidates.h"

typedef struct trn_plant_kind {
    terrain_plant_form form; /* TERRAIN_PLANT_OFF if it grows nowhere; the rest is then 0. */
    float density;           /* Plants a square metre at an abundance of 1. */
    float size[2];
    float lean;
    uint32_t layers; /* A bit for each, from 0. */
    float slope[2], altitude[2];
    float altitude_edge; /* Metres over which it thins out towards those limits. */
    float sea_level;
    trn_woods_habit woods;
    /* The built-in conifers and broadleaves share one pattern, and each takes its own stands of it,
     * so that they keep their spacing from one another too. */
    bool mixed;
    float conifer_share, conifer_line; /* Their share at that altitude. It grows with height. */
    float clumping;
    int32_t clump_shift; /* Clumps are about 8,192 m >> this wide. */
    float abundance;
    bool over_imagery;
    trn_bitmap density_picture; /* Borrowed. */
    trn_pattern pattern;
} trn_plant_kind;

typedef struct trn_plant_kinds {
    trn_climate climate;                        /* Never `auto`. */
    uint32_t in_use;                            /* TERRAIN_KIND_BIT of each. */
    trn_plant_kind of[TERRAIN_MAX_PLANT_KINDS]; /* [0] is [plant1]. */
} trn_plant_kinds;

void trn_fit_plant_kinds(const trn_values *values, const trn_land_survey *land,
                         const trn_bitmap density_pictures[TERRAIN_MAX_PLANT_KINDS],
                         trn_plant_kinds *kinds);

#endif
