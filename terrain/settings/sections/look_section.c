#include "settings/look_values.h"

#define ROW(...) TRN_ROW(trn_style_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(style, TRN_WORD, "natural"), TRN_WORDS("natural", "hillshade", "height_tint", "plain"),
     .help = "A landscape, grey relief, colour by height, or the cheapest shading of all."},
    {ROW(quality, TRN_WORD, "auto"), TRN_WORDS("auto", "low", "high"),
     .help = "`low` filters less, and works the materials out for each pixel in place of caching "
             "them. `auto` is `low` on a software renderer."},
    {ROW(climate, TRN_WORD, "auto"), TRN_WORDS("auto", "alpine", "temperate", "arid", "seabed"),
     .help = "The generated materials' colours, and the rules that layers leave on `auto`. `auto` "
             "judges by the map's heights."},
    {ROW(variation, TRN_NUMBER, "1"), TRN_RANGE(0, 2),
     .help = "The strength of what is larger than a texture: crags, strata, woods and mottling."},
    {ROW(imagery, TRN_NUMBER, "1"), TRN_RANGE(0, 1),
     .help = "How far the map's imagery, if it has any, covers the materials."},
    {ROW(splat, TRN_SWITCH, "on"), .help = "Places the layers by the map's splat maps, if it has "
                                           "any. The rules take what those leave."},
    {ROW(texture_size, TRN_INTEGER, "auto"), TRN_RANGE(16, 4096), TRN_AUTO(0),
     .help = "Texels along a side of every layer's textures; pictures are scaled to fit. `auto` is "
             "1024 if a layer has pictures of its own, and else 512."},
    {ROW(cache_mb, TRN_INTEGER, "96"), TRN_RANGE(4, 4096),
     .help = "MiB of GPU memory, for each view, in which materials and relief are kept ready. A "
             "picture 1,080 pixels high needs about 64."},
    {ROW(anisotropy, TRN_INTEGER, "auto"), TRN_RANGE(1, 16), TRN_AUTO(0),
     .help = "Keeps textures sharp at grazing angles. `auto` is 4 at high quality and 1 at low. A "
             "software renderer always uses 1."},
};

const trn_section trn_look_section = {
    .name = "look",
    .help = "The built-in shading.",
    .size = sizeof(trn_style_values),
    TRN_ROWS(rows),
};
