/* The numbers that tell one generated plant from another. Lengths are in metres, angles in radians,
 * and colours are mean linear albedos. */
#ifndef TRN_DRAW_PLANTS_BOTANY_PLANT_SPECIES_H
#define TRN_DRAW_PLANTS_BOTANY_PLANT_SPECIES_H

#include <terrain/scatter.h>

#include "settings/look_values.h"

typedef struct trn_crown_habit {
    float height, radius;
    float base; /* The height at which the foliage begins. */
    float trunk_radius;
    float crookedness; /* 0 is straight, and 1 is gnarled. */
    float spray;       /* The length of a card at the finest level. */
    /* A crown is either rounded lobes at the ends of limbs, or branches round one straight stem. */
    int lobes, sprays_per_lobe;
    float lobe_radius;
    float
        bristling; /* From 0, where sprays lie on a lobe like tiles, to 1, where they stand out. */
    int branches;
    float pitch[2]; /* Of the lowest branch and the highest, above level. */
} trn_crown_habit;

typedef struct trn_leaf_habit {
    float colour[3];
    float length, width;
    float spacing, angle;           /* Along a twig, and away from it. */
    float twig_spacing, twig_angle; /* 0 for a weed, whose blades all grow from one stalk. */
    float ripple;                   /* How far a blade waves from side to side, in half widths. */
    float notches;                  /* How deeply the edge is cut, from 0 to 1. */
} trn_leaf_habit;

typedef struct trn_bark_habit {
    float colour[3];
    float furrows; /* How dark its lengthwise cracks are, from 0 to 1. */
    float scars;   /* The same for the crosswise marks of a birch. */
} trn_bark_habit;

typedef struct trn_species {
    trn_crown_habit crown;
    trn_leaf_habit leaf;
    trn_bark_habit bark;
} trn_species;

/* `form` is a conifer, a broadleaf or a bush. */
const trn_species *trn_species_of(terrain_plant_form form, trn_climate climate);

#endif
