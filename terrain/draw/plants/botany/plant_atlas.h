/* Where things lie in a generated plant's picture. From the left: the finest level's spray, the two
 * coarser levels' boughs one above the other, and a strip of bark that repeats downwards. */
#ifndef TRN_DRAW_PLANTS_BOTANY_PLANT_ATLAS_H
#define TRN_DRAW_PLANTS_BOTANY_PLANT_ATLAS_H

#include "draw/plants/botany/plant_species.h"
#include "material/tiling_field.h"

enum {
    TRN_ATLAS_WIDTH = 2 * TRN_FIELD_SIDE,
    TRN_ATLAS_HEIGHT = TRN_FIELD_SIDE,
    TRN_BARK_LEFT = 832,
    /* Bark repeats every so many columns, and has a margin each side for the coarser mip levels. */
    TRN_BARK_COLUMNS = 128,
    TRN_BARK_MARGIN = 32
};

/* The picture on one level's cards. Leaves are painted out to the outline and no farther, so that
 * few fragments are shaded only to be cut away. */
typedef struct trn_card_picture {
    int32_t left, top, side; /* A square, in texels. */
    int corner_count;
    /* Convex, from -0.5 to 0.5: x across the card, and y from its stalk to its tip. */
    trn_field_vector corners[6];
    float metres; /* The length of a typical card. */
    bool radial;  /* Twigs spread from the middle, and not from the stalk. */
} trn_card_picture;

trn_card_picture trn_card_picture_for(const trn_crown_habit *crown, int level);

#endif
