/* Small maps that are hard for level of detail. */
#ifndef TESTS_SUPPORT_LANDFORMS_H
#define TESTS_SUPPORT_LANDFORMS_H

#include <terrain/source.h>

typedef enum landform_kind {
    LANDFORM_HILLS,  /* Rough at every scale. */
    LANDFORM_CLIFFS, /* Sheer steps between level plains. */
    LANDFORM_SPIKE,  /* One sample, at odd coordinates, 300 m above a plain. */
    LANDFORM_HOLES,  /* Hills with round voids. */
    LANDFORM_PLAIN
} landform_kind;

typedef struct landform {
    landform_kind kind;
    int32_t width, height;
    double spacing_x, spacing_z; /* Default: 10 m. */
    uint32_t seed;
} landform;

float landform_height(const landform *land, int32_t column, int32_t row);
/* Reads through a callback; `land` must outlive the world. */
terrain_source landform_streamed(landform *land);
/* Holds all the heights. Free them with landform_free once the world is made. */
terrain_source landform_array(landform *land);
void landform_free(terrain_source *source);

#endif
