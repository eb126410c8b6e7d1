#include <terrain/source.h>

#include "settings/import_values.h"

#define ROW(...) TRN_ROW(trn_import_values, __VA_ARGS__)
#define IMAGE(key, role) TRN_NAMED_ROW(trn_import_values, key, images[role], TRN_PATH, "")

static const trn_row rows[] = {
    {ROW(voids, TRN_WORD_OR_NUMBER, "hole"), TRN_WORDS("hole", "fill"), TRN_RANGE(-1e9, 1e9),
     .number_offset = offsetof(trn_import_values, void_height),
     .help = "Samples with no height become holes, are filled smoothly from their rim, or take "
             "this height in metres."},
    {ROW(precision, TRN_NUMBER, "0.001"), TRN_RANGE(1e-6, 1000),
     .help = "Metres to which floating-point heights are kept. Integers stay exact."},
    {ROW(cell_size, TRN_NUMBER, "auto"), TRN_RANGE(1e-6, 1e7), TRN_AUTO(NAN), .one_fills_all = true,
     .help = "Metres from one sample to the next: `30`, or `30 x 20` for east and south. `auto` "
             "takes it from the georeferencing, or else is 1."},
    {ROW(height_range, TRN_NUMBER, "auto"), TRN_RANGE(-1e9, 1e9), TRN_AUTO(NAN), .ascending = true,
     .help = "The heights of the lowest and the highest code of a PNG or raw file, such as "
             "`700, 2300`. They are in metres, unless the file or height_unit names another unit."},
    {ROW(height_unit, TRN_WORD, "auto"),
     TRN_WORDS("auto", "metres|meters|metre|meter|m", "feet|foot|ft", "us_feet|us_foot|us_ft",
               "cm|centimetres|centimeters", "dm|decimetres|decimeters",
               "mm|millimetres|millimeters", "km|kilometres|kilometers"),
     .help =
         "The unit of the file's heights, in place of the one that it declares. Setting it also "
         "lets through heights that no ground on Earth has."},
    {ROW(nodata, TRN_WORD_OR_NUMBER, "auto"), TRN_WORDS("auto", "none"), TRN_FINITE,
     .number_offset = offsetof(trn_import_values, nodata_value),
     .help = "The sample value that marks a void, in place of the one that the file declares. With "
             "`none` "
             "every value is a height, however extreme."},
    {ROW(band, TRN_INTEGER, "auto"), TRN_RANGE(1, 65535), TRN_AUTO(0),
     .help = "Which band holds the heights. `auto` takes the first, but refuses a colour image."},
    {ROW(encoding, TRN_WORD, "auto"), TRN_WORDS("auto", "terrain-rgb", "terrarium"),
     .help = "How a colour image packs heights into red, green and blue."},
    {ROW(raw_size, TRN_INTEGER, "auto"), TRN_RANGE(1, TERRAIN_MAX_SIDE), TRN_AUTO(0),
     .one_fills_all = true,
     .help = "A raw file's columns and rows, such as `150 x 110`. `auto` infers a square from the "
             "file's length."},
    {ROW(raw_type, TRN_WORD, "auto"),
     TRN_WORDS("auto", "u16le|u16", "u16be", "i16le|i16", "i16be", "f32le|f32", "f32be", "u8",
               "u32le|u32", "u32be"),
     .help = "A raw file's samples: unsigned, signed or floating-point, and little- or "
             "big-endian."},
    {IMAGE("imagery", TERRAIN_IMAGE_COLOUR),
     .help = "A colour picture, or a folder of them, to lay over the map."},
    {IMAGE("splat_0", TERRAIN_IMAGE_SPLAT_0),
     .help = "A picture whose four channels weigh material layers 1 to 4."},
    {IMAGE("splat_1", TERRAIN_IMAGE_SPLAT_1),
     .help = "A picture whose four channels weigh material layers 5 to 8."},
};

const trn_section trn_import_section = {
    .name = "import",
    .help = "How source files are read. These count when a map is opened or baked.",
    .size = sizeof(trn_import_values),
    TRN_ROWS(rows),
};

void trn_settings_import_values(const terrain_settings *settings, trn_import_values *values)
{
    TRN_SECTION_VALUES(settings, trn_import_section, values);
}
