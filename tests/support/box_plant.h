/* A plant's model whose size and colour a test can work out by hand. */
#ifndef TESTS_SUPPORT_BOX_PLANT_H
#define TESTS_SUPPORT_BOX_PLANT_H

#include <terrain/plant_model.h>

/* It points into itself, so it must stay in place. */
typedef struct box_plant {
    terrain_plant_model model;
    terrain_plant_vertex vertices[8];
    uint32_t indices[36];
} box_plant;

/* A red box that stands on its root, and is twice as high as it is wide. */
void box_plant_init(box_plant *box, float width);

#endif
