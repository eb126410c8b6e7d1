#include "tiles/flat_index.h"

#include <inttypes.h>

enum {
    MOST_TELLTALE_BYTES = 2048
};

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

uint64_t trn_flat_index_place(const trn_map *map, trn_tile_key key)
{
    const trn_layer_info *layer = &map->layers[key.layer];
    const uint64_t across = (uint64_t)trn_tile_count(layer->width, key.level);
    return layer_start(map, key.layer) +
           (tiles_below(layer, key.level) + (uint64_t)key.z * across + (uint64_t)key.x) *
               TRN_EXTENT_BYTES;
}

static bool read_extent(const trn_flat_index *index, trn_tile_key key, trn_extent *extent,
                        terrain_error *error)
{
    uint8_t bytes[TRN_EXTENT_BYTES];
    if (!trn_reader_read(index->reader, trn_flat_index_place(index->map, key), bytes, sizeof bytes,
                         error))
        return false;
    *extent = trn_unpack_extent(&(trn_unpacker){bytes, sizeof bytes, false});
    return true;
}

/* FNV-1a (Fowler, Noll and Vo) of the telltales, and of the time of writing where that is known. */
static bool take_fingerprint(const trn_flat_index *index, uint64_t *hash, terrain_error *error)
{
    *hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < TRN_COUNT(index->telltales) && index->telltales[i].length > 0; i++) {
        const trn_extent part = index->telltales[i];
        uint8_t bytes[MOST_TELLTALE_BYTES];
        if (!trn_reader_read(index->reader, part.offset, bytes, part.length, error))
            return false;
        for (size_t at = 0; at < part.length; at++)
            *hash = (*hash ^ bytes[at]) * UINT64_C(0x100000001b3);
    }
    if (!index->reader->hooked)
        *hash ^= trn_os_modified(index->reader->file);
    return true;
}

static trn_extent checksum_of(trn_extent frame)
{
    return (trn_extent){frame.offset + frame.length - TRN_CHECKSUM_BYTES, TRN_CHECKSUM_BYTES};
}

bool trn_flat_index_open(trn_flat_index *index, const trn_reader *reader, const trn_map_file *file,
                         terrain_error *error)
{
    const trn_layer_info *ground = &file->map.layers[TRN_LAYER_HEIGHTS];
    const uint64_t end = layer_start(&file->map, TRN_LAYER_COUNT);
    if (end > file->description.offset)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s claims more than its %" PRIu64 " bytes can hold: the index of its %d x "
                        "%d samples and its images would need %" PRIu64 ".",
                        reader->path, reader->length, ground->width, ground->height, end);
    const trn_extent last = checksum_of(file->description);
    *index = (trn_flat_index){reader, &file->map, {{0, TRN_PREAMBLE_BYTES}, last}, 0};
    trn_extent top;
    if (!read_extent(index, (trn_tile_key){.level = ground->levels - 1}, &top, error))
        return false;
    if (trn_extent_fits(reader, top)) {
        /* Without images the description follows that tile, and one read does for both. */
        top = checksum_of(top);
        const uint64_t both = last.offset + last.length - top.offset;
        if (top.offset <= last.offset && both <= MOST_TELLTALE_BYTES)
            index->telltales[1] = (trn_extent){top.offset, (uint32_t)both};
        else
            index->telltales[2] = top;
    }
    return take_fingerprint(index, &index->fingerprint, error);
}

bool trn_flat_index_read(const trn_flat_index *index, trn_codec *codec, trn_tile_key key,
                         trn_unpacker *content, terrain_error *error)
{
    const trn_reader *reader = index->reader;
    trn_extent extent;
    if (!read_extent(index, key, &extent, error))
        return false;
    const bool fits = trn_extent_fits(reader, extent);
    uint64_t fingerprint = 0;
    /* The tile first: if the file is unchanged afterwards, it was unchanged then. */
    if ((fits && !trn_reader_read(reader, extent.offset, codec->frame, extent.length, error)) ||
        !take_fingerprint(index, &fingerprint, error))
        return false;
    if (fingerprint != index->fingerprint)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s was overwritten while open. Open it again.", reader->path);
    *content = fits ? trn_unpack_frame(codec, extent.length) : (trn_unpacker){.failed = true};
    return true;
}
