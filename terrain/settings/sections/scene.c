#include "settings/section.h"

/* The library only keeps these: the programs read them through the public interface. */
typedef struct scene_values {
    double sea_level, exposure;
    int32_t shadows, msaa;
    bool boulders;
} scene_values;

#define ROW(...) TRN_ROW(scene_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(sea_level, TRN_NUMBER, "off"), TRN_RANGE(-1e9, 1e9), TRN_WORDS("off|none"),
     .word_value = NAN, .help = "The height of the sea, in metres as drawn."},
    {ROW(shadows, TRN_WORD, "auto"), TRN_WORDS("auto", "off|false|no|0", "on|true|yes|1"),
     .help = "The sun's shadows. On a software renderer, `auto` makes them coarser."},
    {ROW(msaa, TRN_WORD, "auto"), TRN_WORDS("auto", "1|off|0", "2", "4", "8"),
     .help = "Samples a pixel. `auto` is 1, at which the natural look smooths silhouettes."},
    {ROW(exposure, TRN_NUMBER, "1"), TRN_RANGE(1e-6, 1e6),
     .help = "Scales the light before tone mapping."},
    {ROW(boulders, TRN_SWITCH, "on"),
     .help = "Scatters boulders near the camera, in the natural look."},
};

const trn_section trn_scene_section = {
    .name = "scene",
    .help = "What terrain-demo and terrain-tool draw round the ground. The library ignores these.",
    .size = sizeof(scene_values),
    TRN_ROWS(rows),
};
