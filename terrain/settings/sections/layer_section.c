#include "settings/look_values.h"

#define ROW(...) TRN_ROW(trn_layer_values, __VA_ARGS__)
#define TEXTURE(key, role) TRN_NAMED_ROW(trn_layer_values, key, paths[role], TRN_PATH, "")

static const trn_row rows[] = {
    {ROW(material, TRN_WORD, "custom"),
     TRN_WORDS("off", "custom", "rock", "scree", "soil", "grass", "snow", "gravel", "cracked_mud"),
     .help = "Gives the layer generated textures, and its `auto` values. A `custom` layer is "
             "unused until it has a texture."},
    {TEXTURE("colour", TRN_TEXTURE_COLOUR),
     .help = "A tiling PNG or JPEG in sRGB. With it, the layer uses no generated texture."},
    {TEXTURE("normal", TRN_TEXTURE_NORMAL), .help = "A normal map in which green is up."},
    {TEXTURE("roughness", TRN_TEXTURE_ROUGHNESS), .help = "A grey picture: white is matt."},
    {TEXTURE("displacement", TRN_TEXTURE_DISPLACEMENT),
     .help = "A grey picture of the relief. Where two layers meet, the higher one shows."},
    {ROW(tint, TRN_NUMBER, "1"), TRN_RANGE(0, 16), .one_fills_all = true,
     .help = "Multiplies the linear red, green and blue."},
    {ROW(size, TRN_NUMBER, "auto"), TRN_RANGE(0.05, 256), TRN_AUTO(NAN),
     .help = "Metres that one repeat of the textures covers."},
    {ROW(relief, TRN_NUMBER, "auto"), TRN_RANGE(0, 64), TRN_AUTO(NAN),
     .help =
         "Metres from the displacement picture's black to its white. Generated rock spends most of "
         "its 4 m on ledges, which only steep ground has."},
    {ROW(tiling, TRN_WORD, "varied"), TRN_WORDS("varied", "regular"),
     .help = "`varied` shuffles and mottles the pictures to hide their repeats. `regular` repeats "
             "them exactly, for paving."},
    {ROW(slope, TRN_NUMBER, "auto"), TRN_RANGE(0, 90), TRN_AUTO(NAN), .ascending = true,
     .help = "The slopes on which the layer lies, in degrees, such as `0, 35`."},
    {ROW(altitude, TRN_NUMBER, "auto"), TRN_RANGE(-1e9, 1e9), TRN_AUTO(NAN), .ascending = true,
     .help = "The heights at which it lies, in metres as drawn. `auto` fits the map's relief."},
    {ROW(cover, TRN_NUMBER, "auto"), TRN_RANGE(0, 1), TRN_AUTO(NAN),
     .help = "About what share of that ground it takes, in patches. A layer with no place in the "
             "climate, such as a `custom` one, lies only where it is painted until it has a slope, "
             "an altitude or a cover."},
};

static const trn_override overrides[] = {
    {1, "material", "rock"},  {2, "material", "scree"}, {3, "material", "soil"},
    {4, "material", "grass"}, {5, "material", "snow"},
};

const trn_section trn_layer_section = {
    .name = "layer",
    .help = "The materials of the natural look. Each layer covers those with lower numbers.",
    .size = sizeof(trn_layer_values),
    TRN_ROWS(rows),
    .repeats = TERRAIN_MAX_LAYERS,
    TRN_OVERRIDES(overrides),
};
