#include <terrain/material.h>

#include "settings/plant_values.h"

#define ROW(...) TRN_ROW(trn_kind_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(form, TRN_WORD, "custom"),
     TRN_WORDS("off", "custom", "grass", "conifer", "broadleaf", "bush", "stone"),
     .help = "Gives the kind generated art, and its `auto` values in each climate. A `custom` kind "
             "is unused until it has a model or a density."},
    {ROW(model, TRN_PATH, ""),
     .help = "A glTF or OBJ file that terrain-demo and terrain-tool draw in place of the generated "
             "art. A game gives its models from memory."},
    {ROW(density, TRN_NUMBER, "auto"), TRN_RANGE(0, 64), TRN_AUTO(NAN),
     .help = "Plants a square metre, where the place suits them. A close wood has about 0.03."},
    {ROW(density_picture, TRN_PATH, ""),
     .help = "A grey PNG or JPEG, stretched over the whole map, that multiplies the density."},
    {ROW(layers, TRN_SET, "auto"), TRN_RANGE(1, TERRAIN_MAX_LAYERS),
     TRN_WORDS("auto", "all", "rock", "scree", "soil", "grass", "snow", "gravel", "cracked_mud"),
     .help = "The layers that it grows on, by number or by material, such as `soil, 7`."},
    {ROW(slope, TRN_NUMBER, "auto"), TRN_RANGE(0, 90), TRN_AUTO(NAN), .ascending = true,
     .help = "The slopes that it grows on, in degrees, such as `0, 35`."},
    {ROW(altitude, TRN_NUMBER, "auto"), TRN_RANGE(-1e9, 1e9), TRN_AUTO(NAN), .ascending = true,
     .help = "The heights at which it grows, in metres as drawn. `auto` sets no limit."},
    {ROW(woods, TRN_WORD, "auto"), TRN_WORDS("auto", "anywhere", "inside", "edge", "outside"),
     .help = "Where it gathers, with respect to the woods that colour the ground. With a density "
             "picture, `auto` is `anywhere`."},
    {ROW(clumping, TRN_NUMBER, "auto"), TRN_RANGE(0, 1), TRN_AUTO(NAN),
     .help = "From 0 for an even spread to 1 for thickets with bare ground between them."},
    {ROW(spacing, TRN_NUMBER, "auto"), TRN_RANGE(0, 500), TRN_AUTO(NAN),
     .help = "The least distance between two of the kind, in metres. It limits the density to "
             "about 0.3 / spacing^2."},
    {ROW(size, TRN_NUMBER, "auto"), TRN_RANGE(0.001, 1000), TRN_AUTO(NAN), .one_fills_all = true,
     .help = "The least and the greatest height in metres, or width for a stone. For a `custom` "
             "kind, factors on the model's own size."},
    {ROW(lean, TRN_NUMBER, "auto"), TRN_RANGE(0, 1), TRN_AUTO(NAN),
     .help = "From 0 to stand upright to 1 to stand square to the ground."},
    {ROW(seed, TRN_INTEGER, "0"), TRN_RANGE(0, INT32_MAX),
     .help = "Another number puts this kind's plants somewhere else."},
};

static const trn_override overrides[] = {
    {1, "form", "grass"}, {2, "form", "conifer"}, {3, "form", "broadleaf"},
    {4, "form", "bush"},  {5, "form", "stone"},
};

const trn_section trn_kind_section = {
    .name = "plant",
    .help = "The kinds of plant and stone, and where each stands.",
    .size = sizeof(trn_kind_values),
    TRN_ROWS(rows),
    .repeats = TERRAIN_MAX_PLANT_KINDS,
    TRN_OVERRIDES(overrides),
};
