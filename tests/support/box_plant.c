#include "support/box_plant.h"

void box_plant_init(box_plant *box, float width)
{
    for (uint32_t i = 0; i < 8; i++) {
        const float x = i & 1 ? 0.5F : -0.5F, y = i & 2 ? 2.0F : 0.0F, z = i & 4 ? 0.5F : -0.5F;
        box->vertices[i] = (terrain_plant_vertex){
            {x * width, y * width, z * width}, {x, y - 1, z}, .colour = {255}, .openness = 255};
    }
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const int corners[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 36; i++)
        box->indices[i] = faces[i / 6][corners[i % 6]];
    box->model = (terrain_plant_model){sizeof box->model, .level_count = 1,
                                       .levels = {{8, 12, box->vertices, box->indices}}};
}
