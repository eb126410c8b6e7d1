#include "settings/section.h"
#include "settings/values.h"

#define ROW(...) TRN_ROW(trn_debug_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(view, TRN_WORD, "off"),
     TRN_WORDS("off", "level", "factor", "residency", "normals", "triangle_size", "contours"),
     .help = "Colours the ground by patch level, edge factor, the tile in use, normal or triangle "
             "size on screen, or draws contour lines."},
    {ROW(wireframe, TRN_SWITCH, "off"), .help = "Draws the triangles' edges over the shading."},
    {ROW(freeze, TRN_SWITCH, "off"),
     .help = "Keeps detail and culling as they are, so that one can fly out and look at them."},
    {ROW(contour_interval, TRN_NUMBER, "50"), TRN_RANGE(0.001, 1e6),
     .help = "Metres of height between contour lines."},
};

const trn_section trn_debug_section = {
    .name = "debug",
    .help = "Ways to see what the terrain is doing.",
    .size = sizeof(trn_debug_values),
    TRN_ROWS(rows),
};
