#include "tiles/checked_source.h"

#include "tiles/blocks.h"
#include "tiles/lattice.h"
#include "tiles/map_check.h"

/* Stretches the pixels' area over the samples' area, so that equal sizes match one to one. */
static void place_over_map(trn_layer_info *layer, const terrain_source *given)
{
    const double across = (double)given->width / layer->width;
    const double down = (double)given->height / layer->height;
    const double placement[6] = {(across - 1) / 2, across, 0, (down - 1) / 2, 0, down};
    memcpy(layer->placement, placement, sizeof placement);
}

static bool check_areas(const terrain_rect *areas, size_t count, trn_layer layer,
                        terrain_error *error)
{
    bool sound = count == 0 || areas;
    for (size_t i = 0; sound && i < count; i++)
        sound = areas[i].width >= 0 && areas[i].height >= 0;
    return sound || TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                             "The areas of the source's %s are NULL, or one has a negative size.",
                             trn_layer_name(layer));
}

static bool take_image(trn_source *source, const terrain_image *given, terrain_error *error)
{
    terrain_image image;
    if (!TRN_TAKE(&image, given, "terrain_image", error))
        return false;
    if ((unsigned)image.role > TERRAIN_IMAGE_SPLAT_1)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "An image has the unknown role %d.",
                        (int)image.role);
    const trn_layer kind = (trn_layer)(TRN_LAYER_COLOUR + image.role);
    trn_layer_info *layer = &source->map.layers[kind];
    if (layer->width > 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The source has two images for its %s.",
                        trn_layer_name(kind));
    if (!image.rgba == !image.read || image.width < 1 || image.height < 1)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The source's %s needs a width, a height, and either rgba or read.",
                        trn_layer_name(kind));
    if (!check_areas(image.areas, image.area_count, kind, error))
        return false;
    source->images[kind] = image;
    *layer = (trn_layer_info){.width = image.width, .height = image.height};
    place_over_map(layer, &source->given);
    for (size_t i = 0; i < TRN_COUNT(image.placement); i++)
        if (image.placement[i] != 0)
            memcpy(layer->placement, image.placement, sizeof image.placement);
    return true;
}

static bool take_georeference(trn_map *map, const terrain_georeference *given, terrain_error *error)
{
    map->georeference.size = sizeof map->georeference;
    map->georeferenced = given != NULL;
    if (given && !TRN_TAKE(&map->georeference, given, "terrain_georeference", error))
        return false;
    if (!map->georeference.system)
        map->georeference.system = "";
    return true;
}

static bool take_settings(trn_source *source, const terrain_settings *settings,
                          terrain_error *error)
{
    trn_import_values values;
    trn_settings_import_values(settings, &values);
    source->voids = values.voids;
    source->precision = values.precision;
    if (values.voids != TRN_VOIDS_HEIGHT)
        return true;
    if (!(fabs(values.void_height) <= TRN_HEIGHT_LIMIT))
        return TRN_FAIL(error, TERRAIN_ERROR_SETTING,
                        "As a height, import.voids must be from -1e30 to 1e30.");
    source->void_height = (float)values.void_height;
    return true;
}

bool trn_source_take(trn_source *source, const terrain_source *given,
                     const terrain_settings *settings, terrain_error *error)
{
    *source = (trn_source){0};
    if (!TRN_TAKE(&source->given, given, "terrain_source", error))
        return false;
    given = &source->given;
    if (!given->heights == !given->read)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Give the source either heights or read, and not both.");
    if (!(given->max_slope >= 0))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The source's max_slope is negative or not a number.");
    if (given->image_count > 0 && !given->images)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The source has an image_count, but its images are NULL.");
    source->map = (trn_map){.layers = {{given->width, given->height, 0, {0, 1, 0, 0, 0, 1}}},
                            .spacing_x = given->spacing_x == 0 ? 1 : given->spacing_x,
                            .spacing_z = given->spacing_z == 0 ? 1 : given->spacing_z,
                            .min_height = given->min_height,
                            .max_height = given->max_height};
    for (size_t i = 0; i < given->image_count; i++)
        if (!take_image(source, given->images[i], error))
            return false;
    return check_areas(given->areas, given->area_count, TRN_LAYER_HEIGHTS, error) &&
           take_georeference(&source->map, given->georeference, error) &&
           take_settings(source, settings, error) &&
           trn_check_map(&source->map, "The source", TERRAIN_ERROR_ARGUMENT, error);
}

static void unify_voids(float *heights, size_t count)
{
    for (size_t i = 0; i < count; i++)
        heights[i] = fabsf(heights[i]) < TRN_HEIGHT_LIMIT ? heights[i] : NAN;
}

/* A callback need not have said why it failed. */
static bool fail_for_callback(const terrain_error *said, trn_layer layer, terrain_error *error)
{
    const terrain_code code = said->code == TERRAIN_OK ? TERRAIN_ERROR_IO : said->code;
    if (said->message[0] == '\0')
        return TRN_FAIL(error, code, "The callback for the source's %s failed.",
                        trn_layer_name(layer));
    return TRN_FAIL(error, code, "%.*s", (int)sizeof said->message - 1, said->message);
}

bool trn_source_call(const trn_source *source, const terrain_lattice *lattice, float *heights,
                     terrain_error *error)
{
    terrain_error said = {0};
    if (!source->given.read(source->given.user, lattice, heights, &said))
        return fail_for_callback(&said, TRN_LAYER_HEIGHTS, error);
    unify_voids(heights, (size_t)lattice->column_count * (size_t)lattice->row_count);
    return true;
}

bool trn_source_heights(const trn_source *source, terrain_rect rect, int32_t *coordinates,
                        float *heights, terrain_error *error)
{
    const terrain_source *given = &source->given;
    if (given->heights) {
        const terrain_rect whole = {0, 0, given->width, given->height};
        for (int32_t row = rect.row; row < rect.row + rect.height; row++)
            memcpy(heights + trn_place_in(rect, rect.column, row),
                   given->heights + trn_place_in(whole, rect.column, row),
                   (size_t)rect.width * sizeof *heights);
        unify_voids(heights, trn_area(rect));
        return true;
    }
    int32_t *rows = coordinates + rect.width;
    for (int32_t i = 0; i < rect.width; i++)
        coordinates[i] = rect.column + i;
    for (int32_t j = 0; j < rect.height; j++)
        rows[j] = rect.row + j;
    const terrain_lattice lattice = {coordinates, rows, rect.width, rect.height};
    return trn_source_call(source, &lattice, heights, error);
}

bool trn_source_pixels(const trn_source *source, trn_layer layer, terrain_rect rows, uint8_t *rgba,
                       terrain_error *error)
{
    const terrain_image *image = &source->images[layer];
    if (image->rgba) {
        memcpy(rgba, image->rgba + (size_t)rows.row * (size_t)rows.width * 4, trn_area(rows) * 4);
        return true;
    }
    terrain_error said = {0};
    return image->read(image->user, rows.row, rows.height, rgba, &said) ||
           fail_for_callback(&said, layer, error);
}
