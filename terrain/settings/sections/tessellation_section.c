#include "settings/section.h"
#include "settings/values.h"

#define ROW(...) TRN_ROW(trn_tessellation_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(backend, TRN_WORD, "auto"), TRN_WORDS("auto", "tessellation", "vertex"),
     .help = "What makes the triangles: tessellation shaders, or instanced grids and the vertex "
             "shader alone. `auto` takes tessellation wherever it works."},
    {ROW(mode, TRN_WORD, "screen"), TRN_WORDS("screen", "distance", "length", "uniform"),
     .help = "What decides detail. `screen`: edge_pixels and max_error_pixels. `distance`: "
             "max_factor at near_distance, falling to min_factor at far_distance. `length`: "
             "edge_length. `uniform`: max_factor everywhere. The last three never make a segment "
             "shorter than a pixel."},
    {ROW(spacing, TRN_WORD, "integer"), TRN_WORDS("integer", "fractional_even", "fractional_odd"),
     .help = "With `integer`, vertices stay on the map's lattice. With the fractional spacings "
             "they slide as detail changes."},
    {ROW(edge_pixels, TRN_NUMBER, "64"), TRN_RANGE(1, 4096),
     .help = "In screen mode, no segment is longer on screen than this many pixels."},
    {ROW(max_error_pixels, TRN_NUMBER, "2"), TRN_RANGE(0, 256),
     .help = "In screen mode, the mesh stays within this many pixels of the surface. 0 leaves "
             "edge_pixels alone in charge."},
    {ROW(relief_pixels, TRN_NUMBER, "12"), TRN_RANGE(2, 256),
     .help = "At one's feet, no segment of the relief is longer on screen than about this many "
             "pixels."},
    {ROW(relief_coarsening, TRN_NUMBER, "2"), TRN_RANGE(1, 3),
     .help = "From 3 m to 24 m away, the relief's segments grow to this many times relief_pixels. "
             "Ground that far is seen edge-on, so its triangles are thin."},
    {ROW(near_distance, TRN_NUMBER, "0"), TRN_RANGE(0, 1e12),
     .help = "Metres from the eye up to which detail is full, in screen and distance modes and for "
             "relief. It is "
             "held below far_distance."},
    {ROW(far_distance, TRN_NUMBER, "unlimited"), TRN_RANGE(0.001, 1e12), TRN_UNLIMITED,
     .help = "Metres from the eye at which detail has eased to the coarsest mesh, and relief to "
             "nothing. In distance "
             "mode, `unlimited` means the map's diagonal."},
    {ROW(min_factor, TRN_NUMBER, "1"), TRN_RANGE(1, 4096),
     .help = "Segments per 64 samples at far_distance, in distance mode. It is held at or below "
             "max_factor."},
    {ROW(max_factor, TRN_NUMBER, "64"), TRN_RANGE(1, 4096),
     .help = "Segments per 64 samples: up to near_distance in distance mode, and everywhere in "
             "uniform mode."},
    {ROW(edge_length, TRN_NUMBER, "auto"), TRN_RANGE(0.001, 1e9), TRN_AUTO(NAN),
     .help = "Metres a segment, in length mode. `auto` is four cells."},
    {ROW(morph, TRN_SWITCH, "on"), .help = "Eases changes of detail, so that nothing pops."},
    {ROW(cull_hidden, TRN_SWITCH, "on"),
     .help = "Skips ground that nearer ground hides. It changes no pixel, unless the program cuts "
             "into the ground with a stencil or draws it without a depth test."},
    {ROW(max_triangles, TRN_INTEGER, "4000000"), TRN_RANGE(1000, 2e9),
     .help = "Triangles a view. Past this, detail drops evenly."},
};

const trn_section trn_tessellation_section = {
    .name = "tessellation",
    .help = "How finely the ground is cut into triangles.",
    .size = sizeof(trn_tessellation_values),
    TRN_ROWS(rows),
};
