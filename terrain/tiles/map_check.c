#include "tiles/map_check.h"

#include "tiles/blocks.h"

enum {
    MAX_SYSTEM_BYTES = 65535
};

static const double least_spacing = 1e-9, greatest_spacing = 1e9;

static bool invertible(const double transform[6])
{
    return isfinite(transform[0]) && isfinite(transform[3]) &&
           isnormal(transform[1] * transform[5] - transform[2] * transform[4]);
}

static bool check_layer(trn_layer_info *layer, trn_layer kind, const char *name, terrain_code code,
                        terrain_error *error)
{
    const char *noun = trn_layer_name(kind);
    if (kind != TRN_LAYER_HEIGHTS && layer->width == 0 && layer->height == 0) {
        *layer = (trn_layer_info){0};
        return true;
    }
    if (layer->width < 1 || layer->height < 1)
        return TRN_FAIL(error, code, "%s has %d x %d samples of %s; it needs at least 1 x 1.", name,
                        layer->width, layer->height, noun);
    if (layer->width > TERRAIN_MAX_SIDE || layer->height > TERRAIN_MAX_SIDE)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "%s has %d x %d samples of %s; the limit is %d a side.", name, layer->width,
                        layer->height, noun, TERRAIN_MAX_SIDE);
    if (!invertible(layer->placement))
        return TRN_FAIL(error, code, "%s has a placement of %s that is not finite or has no area.",
                        name, noun);
    layer->levels = trn_level_count(layer->width, layer->height);
    return true;
}

static bool usable_spacing(double spacing)
{
    return spacing >= least_spacing && spacing <= greatest_spacing;
}

bool trn_check_map(trn_map *map, const char *name, terrain_code code, terrain_error *error)
{
    for (trn_layer kind = TRN_LAYER_HEIGHTS; kind < TRN_LAYER_COUNT; kind++)
        if (!check_layer(&map->layers[kind], kind, name, code, error))
            return false;
    if (!usable_spacing(map->spacing_x) || !usable_spacing(map->spacing_z))
        return TRN_FAIL(error, code, "%s has a spacing that is not from 1e-9 to 1e9 metres.", name);
    if (!(-TRN_HEIGHT_LIMIT <= map->min_height && map->min_height <= map->max_height &&
          map->max_height <= TRN_HEIGHT_LIMIT))
        return TRN_FAIL(error, code,
                        "%s has a min_height and max_height that are not in order within -1e30 to "
                        "1e30.",
                        name);
    if (map->georeferenced && !invertible(map->georeference.transform))
        return TRN_FAIL(error, code, "%s has a georeference that is not finite or has no area.",
                        name);
    if (strlen(map->georeference.system) > MAX_SYSTEM_BYTES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "%s has a coordinate system of %zu bytes; the limit is %d.", name,
                        strlen(map->georeference.system), MAX_SYSTEM_BYTES);
    return true;
}

const char *trn_layer_name(trn_layer layer)
{
    static const char *const names[TRN_LAYER_COUNT] = {"heights", "imagery", "splat map 0",
                                                       "splat map 1"};
    return names[layer];
}
