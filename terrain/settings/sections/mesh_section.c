#include "settings/section.h"
#include "settings/values.h"

#define ROW(...) TRN_ROW(trn_mesh_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(surface, TRN_WORD, "pn"), TRN_WORDS("flat", "phong", "pn"),
     .help = "The shape between a mesh's vertices: its own triangles, Phong tessellation or PN "
             "triangles."},
    {ROW(blend_height, TRN_NUMBER, "0.25"), TRN_RANGE(0, 100),
     .help = "Metres above the ground up to which a mesh takes on the ground's material."},
    {ROW(phong_strength, TRN_NUMBER, "0.75"), TRN_RANGE(0, 1),
     .help = "How round Phong tessellation is. 0 is flat."},
};

const trn_section trn_mesh_section = {
    .name = "mesh",
    .help = "Cliffs, boulders and other meshes that do not choose a surface of their own.",
    .size = sizeof(trn_mesh_values),
    TRN_ROWS(rows),
};
