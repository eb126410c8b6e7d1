#include "import/import_options.h"

#include <math.h>
#include <stdio.h>

#include "import/source_text.h"

enum {
    VALUE_BYTES = 64
};

double trn_unit_in_metres(const char *name)
{
    static const struct {
        const char *names;
        double metres;
    } UNITS[] = {
        {"m|metre|metres|meter|meters|masl|m.a.s.l.", 1},
        {"us survey foot|us survey feet|us_survey_foot|us_survey_feet|us-ft|ftus|foot_us|us_feet",
         1200.0 / 3937.0},
        {"ft|foot|feet|international foot|international feet", 0.3048},
        {"km|kilometre|kilometres|kilometer|kilometers", 1000},
        {"dm|decimetre|decimetres|decimeter|decimeters", 0.1},
        {"cm|centimetre|centimetres|centimeter|centimeters", 0.01},
        {"mm|millimetre|millimetres|millimeter|millimeters", 0.001},
        {"in|inch|inches", 0.0254},
        {"fathom|fathoms", 1.8288}};
    /* As in "metres above sea level" and "ft (NAVD88)". */
    char first_word[VALUE_BYTES];
    name += strspn(name, " ");
    (void)snprintf(first_word, sizeof first_word, "%.*s", (int)strcspn(name, " (,"), name);
    for (size_t i = 0; i < IMPORT_COUNT(UNITS); i++)
        if (trn_is_among(name, UNITS[i].names) || trn_is_among(first_word, UNITS[i].names))
            return UNITS[i].metres;
    return NAN;
}

static const char *text_of(const terrain_settings *settings, const char *name,
                           char text[VALUE_BYTES])
{
    terrain_settings_get(settings, name, text, VALUE_BYTES);
    return text;
}

static void read_pair(const terrain_settings *settings, const char *name, double pair[2])
{
    char text[VALUE_BYTES];
    if (!terrain_parse_numbers(text_of(settings, name, text), pair, 2, NULL))
        pair[0] = pair[1] = terrain_settings_get_number(settings, name);
}

static int32_t whole_or_zero(double number)
{
    return isnan(number) ? 0 : (int32_t)number;
}

void trn_import_options_read(const terrain_settings *settings, trn_import_options *options)
{
    static const char *const IMAGES[] = {"import.imagery", "import.splat_0", "import.splat_1"};
    char text[VALUE_BYTES];
    char other[VALUE_BYTES];
    double raw_size[2];
    memset(options, 0, sizeof *options);
    read_pair(settings, "import.cell_size", options->cell_size);
    read_pair(settings, "import.height_range", options->height_range);
    read_pair(settings, "import.raw_size", raw_size);
    options->raw_size[0] = whole_or_zero(raw_size[0]);
    options->raw_size[1] = whole_or_zero(raw_size[1]);
    options->band = whole_or_zero(terrain_settings_get_number(settings, "import.band"));
    options->height_unit = trn_unit_in_metres(text_of(settings, "import.height_unit", text));
    options->nodata = terrain_settings_get_number(settings, "import.nodata");
    options->no_nodata = strcmp(text_of(settings, "import.nodata", text), "none") == 0;
    if (strcmp(text_of(settings, "import.encoding", text), "auto") != 0)
        options->encoding = strcmp(text, "terrarium") == 0 ? TRN_TERRARIUM : TRN_TERRAIN_RGB;
    if (strcmp(text_of(settings, "import.raw_type", text), "auto") != 0)
        terrain_settings_get(settings, "import.raw_type", options->raw_type,
                             sizeof options->raw_type);
    for (size_t role = 0; role < IMPORT_COUNT(IMAGES); role++)
        terrain_settings_get(settings, IMAGES[role], options->images[role], TERRAIN_PATH_BYTES);
    (void)snprintf(options->for_baker, sizeof options->for_baker, "%s %s",
                   text_of(settings, "import.voids", text),
                   text_of(settings, "import.precision", other));
}
