#include "settings/plant_values.h"

#define ROW(...) TRN_ROW(trn_plants_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(grow, TRN_SWITCH, "off"),
     .help = "Whether there are any plants and stones. terrain-demo and terrain-tool go by "
             "scene.plants instead."},
    {ROW(seed, TRN_INTEGER, "0"), TRN_RANGE(0, INT32_MAX),
     .help = "Another number puts every plant somewhere else."},
    {ROW(abundance, TRN_NUMBER, "1"), TRN_RANGE(0, 4),
     .help = "Multiplies every kind's density. The plants that remain keep their places and ids."},
    {ROW(sea_level, TRN_NUMBER, "off"), TRN_RANGE(-1e9, 1e9), TRN_WORDS("off|none"),
     .word_value = NAN,
     .help = "Nothing stands below this height, in metres as drawn. terrain-demo and terrain-tool "
             "take scene.sea_level if this is off."},
    {ROW(over_imagery, TRN_SWITCH, "off"),
     .help = "Lets plants stand where the map's imagery shows what is really there."},
    {ROW(wind, TRN_NUMBER, "4"), TRN_RANGE(0, 100),
     .help = "The wind's speed, in metres a second."},
    {ROW(wind_from, TRN_NUMBER, "250"), TRN_RANGE(-360, 360),
     .help = "Where the wind comes from, in degrees clockwise from north."},
    {ROW(detail, TRN_NUMBER, "1"), TRN_RANGE(0.05, 4),
     .help = "Multiplies the distances at which plants lose detail and thin out. Their cost goes "
             "by its square. look.quality = low lowers it further."},
    {ROW(memory_mb, TRN_INTEGER, "96"), TRN_RANGE(1, 4096),
     .help = "The most memory for where the plants round the eye stand, on the CPU and the GPU "
             "together. With too little they reach less far."},
};

const trn_section trn_plants_section = {
    .name = "plants",
    .help = "What all kinds of plant and stone share.",
    .size = sizeof(trn_plants_values),
    TRN_ROWS(rows),
};
