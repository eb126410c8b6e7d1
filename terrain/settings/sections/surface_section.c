#include "settings/section.h"
#include "settings/values.h"

#define ROW(...) TRN_ROW(trn_surface_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(smoothing, TRN_WORD, "cubic"), TRN_WORDS("linear", "cubic"),
     .help = "The surface between samples. Both kinds pass through the samples."},
    {ROW(height_scale, TRN_NUMBER, "1"), TRN_RANGE(-1e6, 1e6),
     .help = "Vertical exaggeration: y = (height - height_bias) * height_scale."},
    {ROW(height_bias, TRN_NUMBER, "0"), TRN_RANGE(-1e9, 1e9),
     .help = "The height, in metres, that lies at y = 0."},
    {ROW(relief, TRN_NUMBER, "auto"), TRN_RANGE(0, 16), TRN_AUTO(NAN),
     .help = "Scales the relief that the layers' displacement pictures give the drawn ground. At 0 "
             "it is what the height queries answer. `auto` is 0 in a game, and 1 in the viewer and "
             "the tool when look.style is `natural`."},
    {ROW(detail_height, TRN_NUMBER, "0"), TRN_RANGE(0, 10000),
     .help = "Metres of fine displacement near the eye, strongest on steep ground."},
    {ROW(detail_size, TRN_NUMBER, "24"), TRN_RANGE(0.01, 1e6),
     .help = "Metres after which the fine displacement repeats."},
    {ROW(detail_normals, TRN_NUMBER, "1"), TRN_RANGE(0, 16),
     .help = "How strongly normals follow the fine displacement."},
    {ROW(normals, TRN_WORD, "pixel"), TRN_WORDS("pixel", "vertex"),
     .help = "With `pixel`, lighting does not depend on the mesh. `vertex` takes the normals of "
             "its vertices, which costs more unless smoothing is `linear`."},
};

const trn_section trn_surface_section = {
    .name = "surface",
    .help = "The shape of the ground, for drawing and for queries alike.",
    .size = sizeof(trn_surface_values),
    TRN_ROWS(rows),
};
