#include "settings/look_values.h"

#define ROW(...) TRN_ROW(trn_light_values, __VA_ARGS__)

static const trn_row rows[] = {
    {ROW(sun_azimuth, TRN_NUMBER, "248"), TRN_RANGE(-360, 360),
     .help = "Where the sun stands, in degrees clockwise from north."},
    {ROW(sun_elevation, TRN_NUMBER, "26"), TRN_RANGE(-90, 90),
     .help = "Degrees above the horizon. A low sun is dimmer and redder."},
    {ROW(sun_strength, TRN_NUMBER, "1"), TRN_RANGE(0, 1e6), .help = "Scales the sun's light."},
    {ROW(sky_strength, TRN_NUMBER, "1"), TRN_RANGE(0, 1e6),
     .help = "Scales the light of the sky and of the haze."},
    {ROW(sun_colour, TRN_NUMBER, "auto"), TRN_RANGE(0, 1e6), TRN_AUTO(NAN), .one_fills_all = true,
     .help = "Linear red, green and blue of white ground that faces the sun, before sun_strength. "
             "`auto` follows the sun's elevation."},
    {ROW(sky_colour, TRN_NUMBER, "auto"), TRN_RANGE(0, 1e6), TRN_AUTO(NAN), .one_fills_all = true,
     .help = "Linear red, green and blue of level white ground under the sky alone, before "
             "sky_strength. `auto` follows the sun's elevation."},
    {ROW(haze_colour, TRN_NUMBER, "auto"), TRN_RANGE(0, 1e6), TRN_AUTO(NAN), .one_fills_all = true,
     .help = "Linear red, green and blue of the horizon, before sky_strength. `auto` follows the "
             "sun's elevation."},
    {ROW(haze, TRN_NUMBER, "auto"), TRN_RANGE(0, 1000), TRN_AUTO(NAN),
     .help = "Optical depth per kilometre at the map's lowest point: 0 is none, 0.02 a clear day "
             "and 1 fog. `auto` suits the map's size."},
};

const trn_section trn_light_section = {
    .name = "light",
    .help = "Sun, sky and haze.",
    .size = sizeof(trn_light_values),
    TRN_ROWS(rows),
};
