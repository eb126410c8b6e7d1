#include "material/daylight.h"

static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

static double ramp(double value, double from, double to)
{
    return fmin(fmax((value - from) / (to - from), 0), 1);
}

/* Far hills should recede on a map of any size, without hiding. */
static double fitting_haze(const trn_land_survey *land)
{
    const double across = hypotf(land->extent[0], land->extent[1]);
    return 0.014 * pow(100000 / fmin(fmax(across, 2000), 200000), 0.5);
}

static float colour_or(double setting, double automatic, double strength)
{
    return (float)(strength * (isnan(setting) ? automatic : setting));
}

terrain_light trn_light_for(const trn_light_values *values, const trn_land_survey *land)
{
    static const double sun[3] = {2.95, 2.88, 2.85}, extinction[3] = {0.045, 0.085, 0.165};
    static const double day_sky[3] = {0.35, 0.48, 0.74}, dusk_sky[3] = {0.22, 0.25, 0.42};
    static const double day_haze[3] = {0.44, 0.57, 0.76}, dusk_haze[3] = {0.43, 0.31, 0.32};
    static const double night[3] = {0.05, 0.08, 0.14};

    const double azimuth = values->sun_azimuth * RADIANS_PER_DEGREE;
    const double elevation = values->sun_elevation * RADIANS_PER_DEGREE;
    const double direction[3] = {sin(azimuth) * cos(elevation), sin(elevation),
                                 -cos(azimuth) * cos(elevation)};
    const double air_mass = 1.06 / (fmax(direction[1], 0) + 0.06);
    const double risen = ramp(values->sun_elevation, -2, 1);
    const double day = sqrt(ramp(values->sun_elevation, 1, 24));
    const double dusk = ramp(values->sun_elevation, -10, 1);

    TERRAIN_DECLARE(terrain_light, light);
    for (int c = 0; c < 3; ++c) {
        const double dimmed = night[c] + (1 - night[c]) * dusk * dusk;
        light.sun_direction[c] = (float)direction[c];
        light.sun_colour[c] =
            colour_or(values->sun_colour[c], risen * sun[c] * exp(-extinction[c] * air_mass),
                      values->sun_strength);
        light.sky_colour[c] = colour_or(values->sky_colour[c],
                                        dimmed * (dusk_sky[c] + (day_sky[c] - dusk_sky[c]) * day),
                                        values->sky_strength);
        light.haze_colour[c] = colour_or(
            values->haze_colour[c], dimmed * (dusk_haze[c] + (day_haze[c] - dusk_haze[c]) * day),
            values->sky_strength);
    }
    light.haze_density = (float)((isnan(values->haze) ? fitting_haze(land) : values->haze) / 1000);
    light.haze_base = land->low;
    light.haze_thickness = fmaxf(1200, 0.8f * (land->high - land->low));
    return light;
}
