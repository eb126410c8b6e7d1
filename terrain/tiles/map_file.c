#include "tiles/map_file.h"

#include <inttypes.h>

#include "tiles/blocks.h"
#include "tiles/map_check.h"

/* The first byte is not text, so that no text file passes for one of ours. */
static const uint8_t magic[8] = {0x89, 'T', 'E', 'R', 'R', 'A', 'I', 'N'};

enum {
    GEOREFERENCED = 1
};

void trn_pack_extent(trn_packer *packer, trn_extent extent)
{
    trn_pack_number(packer, extent.length, 4);
    trn_pack_number(packer, extent.offset, 8);
}

trn_extent trn_unpack_extent(trn_unpacker *unpacker)
{
    const uint32_t length = (uint32_t)trn_unpack_number(unpacker, 4);
    return (trn_extent){trn_unpack_number(unpacker, 8), length};
}

static uint64_t tiles_below(const trn_layer_info *layer, int32_t levels)
{
    uint64_t tiles = 0;
    for (int32_t level = 0; level < levels; level++)
        tiles += (uint64_t)trn_tile_count(layer->width, level) *
                 (uint64_t)trn_tile_count(layer->height, level);
    return tiles;
}

static uint64_t layer_start(const trn_map *map, trn_layer layer)
{
    uint64_t tiles = 0;
    for (size_t before = 0; before < (size_t)layer; before++)
        tiles += tiles_below(&map->layers[before], map->layers[before].levels);
    return TRN_PREAMBLE_BYTES + tiles * TRN_EXTENT_BYTES;
}

uint64_t trn_index_place(const trn_map *map, trn_tile_key key)
{
    const trn_layer_info *layer = &map->layers[key.layer];
    const uint64_t across = (uint64_t)trn_tile_count(layer->width, key.level);
    return layer_start(map, key.layer) +
           (tiles_below(layer, key.level) + (uint64_t)key.z * across + (uint64_t)key.x) *
               TRN_EXTENT_BYTES;
}

uint64_t trn_index_end(const trn_map *map)
{
    return layer_start(map, TRN_LAYER_COUNT);
}

void trn_pack_preamble(trn_packer *packer, trn_extent description)
{
    memcpy(trn_pack_space(packer, sizeof magic), magic, sizeof magic);
    trn_pack_number(packer, TRN_FORMAT_VERSION, 4);
    trn_pack_extent(packer, description);
}

void trn_pack_description(trn_packer *packer, const trn_map *map)
{
    for (size_t i = 0; i < TRN_LAYER_COUNT; i++) {
        const trn_layer_info *layer = &map->layers[i];
        trn_pack_number(packer, (uint64_t)layer->width, 4);
        trn_pack_number(packer, (uint64_t)layer->height, 4);
        trn_pack_doubles(packer, layer->placement, 6);
    }
    trn_pack_doubles(packer, &map->spacing_x, 1);
    trn_pack_doubles(packer, &map->spacing_z, 1);
    trn_pack_number(packer, trn_float_bits(map->min_height), 4);
    trn_pack_number(packer, trn_float_bits(map->max_height), 4);
    trn_pack_number(packer, map->voids, 8);
    trn_pack_doubles(packer, map->georeference.transform, 6);
    trn_pack_number(packer, map->georeferenced ? GEOREFERENCED : 0, 4);
    const size_t length = strlen(map->georeference.system);
    trn_pack_number(packer, length, 4);
    memcpy(trn_pack_space(packer, length + 1), map->georeference.system, length + 1);
}

static int32_t unpack_side(trn_unpacker *unpacker)
{
    const uint64_t side = trn_unpack_number(unpacker, 4);
    return side > INT32_MAX ? INT32_MAX : (int32_t)side;
}

static bool unpack_description(trn_unpacker *unpacker, trn_map *map)
{
    *map = (trn_map){.exact = true, .georeference.size = sizeof map->georeference};
    for (size_t i = 0; i < TRN_LAYER_COUNT; i++) {
        map->layers[i].width = unpack_side(unpacker);
        map->layers[i].height = unpack_side(unpacker);
        trn_unpack_doubles(unpacker, map->layers[i].placement, 6);
    }
    trn_unpack_doubles(unpacker, &map->spacing_x, 1);
    trn_unpack_doubles(unpacker, &map->spacing_z, 1);
    map->min_height = trn_bits_float((uint32_t)trn_unpack_number(unpacker, 4));
    map->max_height = trn_bits_float((uint32_t)trn_unpack_number(unpacker, 4));
    map->voids = trn_unpack_number(unpacker, 8);
    trn_unpack_doubles(unpacker, map->georeference.transform, 6);
    map->georeferenced = trn_unpack_number(unpacker, 4) & GEOREFERENCED;
    const size_t length = (size_t)trn_unpack_number(unpacker, 4);
    map->georeference.system = (const char *)trn_unpack_bytes(unpacker, length);
    return trn_unpack_number(unpacker, 1) == 0 && !unpacker->failed;
}

static bool read_preamble(const trn_reader *reader, trn_extent *description, terrain_error *error)
{
    uint8_t bytes[TRN_PREAMBLE_BYTES] = {0};
    const size_t length = reader->length < sizeof bytes ? (size_t)reader->length : sizeof bytes;
    if (length > 0 && !trn_reader_read(reader, 0, bytes, length, error))
        return false;
    if (memcmp(bytes, magic, sizeof magic) != 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s is not a .terrain file. Other height maps must be baked or imported.",
                        reader->path);
    trn_unpacker unpacker = {bytes + sizeof magic, length - sizeof magic, false};
    const uint64_t version = trn_unpack_number(&unpacker, 4);
    *description = trn_unpack_extent(&unpacker);
    if (version > TRN_FORMAT_VERSION)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s has format version %" PRIu64 ", and this library reads up to version "
                        "%d. Use a newer release, or bake the map again.",
                        reader->path, version, TRN_FORMAT_VERSION);
    if (unpacker.failed)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "%s is cut short: it has only %zu bytes.",
                        reader->path, length);
    if (version == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "%s is damaged: its format version is 0.",
                        reader->path);
    if (description->length > TRN_MAX_FRAME_BYTES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "%s claims a description of %" PRIu32 " bytes; the limit is %d.",
                        reader->path, description->length, TRN_MAX_FRAME_BYTES);
    return true;
}

bool trn_read_description(const trn_reader *reader, trn_codec *codec, trn_map *map,
                          terrain_error *error)
{
    trn_extent extent;
    if (!read_preamble(reader, &extent, error) ||
        !trn_reader_read(reader, extent.offset, codec->frame, extent.length, error))
        return false;
    trn_unpacker content = trn_unpack_frame(codec, extent.length);
    if (!unpack_description(&content, map))
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s is damaged: its description cannot be decoded. Bake the map again.",
                        reader->path);
    if (!trn_check_map(map, reader->path, TERRAIN_ERROR_FORMAT, error))
        return false;
    const trn_layer_info *ground = &map->layers[TRN_LAYER_HEIGHTS];
    if (trn_index_end(map) > extent.offset)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s claims more than its %" PRIu64 " bytes can hold: the index of its %d x "
                        "%d samples and its images would need %" PRIu64 ".",
                        reader->path, reader->length, ground->width, ground->height,
                        trn_index_end(map));
    return true;
}
