#include "draw/plants/botany/plant_atlas.h"

trn_card_picture trn_card_picture_for(const trn_crown_habit *crown, int level)
{
    static const trn_card_picture spray = {.side = TRN_ATLAS_HEIGHT,
                                           .corner_count = 6,
                                           .corners = {{0, -0.5f},
                                                       {0.41f, -0.17f},
                                                       {0.43f, 0.18f},
                                                       {0, 0.5f},
                                                       {-0.43f, 0.18f},
                                                       {-0.41f, -0.17f}}};
    static const trn_card_picture frond = {
        .corner_count = 4, .corners = {{0, -0.5f}, {0.49f, 0.02f}, {0, 0.5f}, {-0.49f, 0.02f}}};
    static const trn_card_picture clump = {
        .corner_count = 5,
        .corners = {{0.31f, -0.45f}, {0.49f, 0.13f}, {0, 0.49f}, {-0.49f, 0.13f}, {-0.31f, -0.45f}},
        .radial = true};

    trn_card_picture picture = level == 0 ? spray : crown->lobes ? clump : frond;
    picture.metres = crown->spray;
    if (level == 0)
        return picture;
    picture.left = TRN_ATLAS_HEIGHT + 8;
    picture.top = level == 1 ? 0 : 304;
    picture.side = level == 1 ? 296 : 200;
    if (crown->lobes)
        picture.metres = (1.33f * crown->lobe_radius + 0.6f * crown->spray) *
                         (level == 1 ? 1 : 1.42f - 0.14f * crown->bristling);
    else
        picture.metres = crown->radius * (level == 1 ? 0.75f : 0.85f);
    return picture;
}
