/* Baking a living world, with its edits and its pictures. */
#include <terrain/bake.h>

#include "stream/ground_reader.h"
#include "world/world_parts.h"

/* A bake asks only for unbroken rectangles. */
static bool read_heights(void *user, const terrain_lattice *lattice, float *heights,
                         terrain_error *error)
{
    terrain_world *world = user;
    const terrain_rect rect = {lattice->columns[0], lattice->rows[0], lattice->column_count,
                               lattice->row_count};
    uint8_t *holes = TRN_RESERVE(&world->host, uint8_t, trn_area(rect), error);
    const bool read = holes && terrain_read_shaped_samples(world, rect, heights, holes, error);
    for (size_t i = 0; read && i < trn_area(rect); i++)
        heights[i] = holes[i] ? NAN : heights[i];
    trn_free(&world->host, holes);
    return read;
}

typedef struct world_picture {
    terrain_image image;
    terrain_world *world;
} world_picture;

static bool copy_row(trn_ground_reader *reader, const terrain_image *image, int32_t row,
                     uint8_t *rgba)
{
    const int32_t z = trn_least(row >> TRN_TILE_SHIFT, trn_tile_count(image->height, 0) - 1);
    for (int32_t x = 0; x < trn_tile_count(image->width, 0); x++) {
        const trn_tile_key key = {TRN_LAYER_COLOUR + (trn_layer)image->role, 0, x, z};
        trn_look_ahead_in_tiles(reader, key,
                                (terrain_rect){0, z, trn_tile_count(image->width, 0), 1});
        const int32_t slot = trn_find_or_fetch(reader, key);
        if (slot < 0)
            return false;
        const int32_t first = x * TRN_TILE_CELLS;
        memcpy(rgba + (size_t)first * 4,
               &trn_tile_in_slot(reader, slot)
                    ->image.rgba[(row - z * TRN_TILE_CELLS) * TRN_IMAGE_SIDE * 4],
               (size_t)trn_least(TRN_IMAGE_SIDE, image->width - first) * 4);
    }
    return true;
}

static bool read_pixels(void *user, int32_t first_row, int32_t count, uint8_t *rgba,
                        terrain_error *error)
{
    const world_picture *picture = user;
    trn_ground_reader reader = trn_begin_reading(&picture->world->ground, TERRAIN_WAIT);
    bool read = true;
    for (int32_t j = 0; read && j < count; j++) {
        read = copy_row(&reader, &picture->image, first_row + j,
                        rgba + (size_t)j * (size_t)picture->image.width * 4);
        trn_pause_reading(&reader);
    }
    trn_end_reading(&reader);
    return read || TRN_FAIL(error, TERRAIN_ERROR_IO,
                            "A tile of the map's pictures cannot be read; the log says why.");
}

bool terrain_bake_world(terrain_world *world, const terrain_bake_desc *desc, terrain_error *error)
{
    terrain_bake_desc own;
    if (!trn_world_given(world, error) || !TRN_TAKE(&own, desc, "terrain_bake_desc", error))
        return false;
    if (own.source || own.input_count != 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A bake of a world takes its source and inputs from that world.");
    const trn_map *map = world->ground.streamer.map;
    world_picture pictures[TRN_LAYER_COUNT];
    const terrain_image *images[TRN_LAYER_COUNT];
    terrain_source source = {.size = sizeof source,
                             .width = map->layers[TRN_LAYER_HEIGHTS].width,
                             .height = map->layers[TRN_LAYER_HEIGHTS].height,
                             .spacing_x = map->spacing_x,
                             .spacing_z = map->spacing_z,
                             .read = read_heights,
                             .user = world,
                             .georeference = map->georeferenced ? &map->georeference : NULL,
                             .images = images};
    for (trn_layer layer = TRN_LAYER_COLOUR; layer < TRN_LAYER_COUNT; layer++) {
        const trn_layer_info *info = &map->layers[layer];
        pictures[layer] = (world_picture){{.size = sizeof(terrain_image),
                                           .role = (terrain_image_role)(layer - TRN_LAYER_COLOUR),
                                           .width = info->width,
                                           .height = info->height,
                                           .read = read_pixels,
                                           .user = &pictures[layer]},
                                          world};
        memcpy(pictures[layer].image.placement, info->placement, sizeof info->placement);
        if (info->levels > 0)
            images[source.image_count++] = &pictures[layer].image;
    }
    own.source = &source;
    own.inputs = world->inputs;
    own.input_count = world->input_count;
    return terrain_bake(&own, error);
}
