#include "tiles/map_file.h"

#include <inttypes.h>

#include "tiles/blocks.h"
#include "tiles/map_check.h"

/* The first byte is not text, so that no text file passes for one of ours. */
static const uint8_t magic[8] = {0x89, 'T', 'E', 'R', 'R', 'A', 'I', 'N'};

enum {
    GEOREFERENCED = 1,
    HAS_BACKDROP = 2,
    BACKDROP_HOLES = 4,
    /* Before the description lie the top of the index, and then the coarsest tiles. Only over a
     * network are those worth reading on a guess. */
    TAIL_BYTES = 2 * 1024,
    ASYNC_TAIL_BYTES = 56 * 1024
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

void trn_pack_link(trn_packer *packer, trn_frame_link link)
{
    trn_pack_extent(packer, link.extent);
    trn_pack_number(packer, link.checksum, TRN_CHECKSUM_BYTES);
}

trn_frame_link trn_unpack_link(trn_unpacker *unpacker)
{
    const trn_extent extent = trn_unpack_extent(unpacker);
    return (trn_frame_link){extent, (uint32_t)trn_unpack_number(unpacker, TRN_CHECKSUM_BYTES)};
}

uint32_t trn_frame_checksum(const uint8_t *frame, size_t length)
{
    trn_unpacker end = {frame + length - TRN_CHECKSUM_BYTES, TRN_CHECKSUM_BYTES, false};
    return (uint32_t)trn_unpack_number(&end, TRN_CHECKSUM_BYTES);
}

bool trn_extent_fits(const trn_reader *reader, trn_extent extent)
{
    return extent.length >= TRN_CHECKSUM_BYTES && extent.length <= TRN_MAX_FRAME_BYTES &&
           extent.offset <= reader->length && extent.length <= reader->length - extent.offset;
}

trn_unpacker trn_unpack_linked(trn_codec *codec, trn_frame_link link, const uint8_t *frame)
{
    if (!frame || trn_frame_checksum(frame, link.extent.length) != link.checksum)
        return (trn_unpacker){.failed = true};
    return trn_unpack_frame(codec, frame, link.extent.length);
}

void trn_pack_preamble(trn_packer *packer, uint32_t version, trn_extent description)
{
    memcpy(trn_pack_space(packer, sizeof magic), magic, sizeof magic);
    trn_pack_number(packer, version, 4);
    trn_pack_extent(packer, description);
}

void trn_pack_description(trn_packer *packer, trn_raster_work *work, const trn_map_file *file)
{
    const trn_map *map = &file->map;
    const trn_backdrop *backdrop = &file->backdrop;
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
    trn_pack_number(packer,
                    (map->georeferenced ? GEOREFERENCED : 0U) |
                        (backdrop->across > 0 ? HAS_BACKDROP : 0U) |
                        (backdrop->holes ? BACKDROP_HOLES : 0U),
                    4);
    const size_t length = strlen(map->georeference.system);
    trn_pack_number(packer, length, 4);
    memcpy(trn_pack_space(packer, length + 1), map->georeference.system, length + 1);
    for (size_t i = 0; i < TRN_LAYER_COUNT; i++)
        trn_pack_link(packer, file->roots[i]);
    if (backdrop->across > 0)
        trn_pack_floats(packer, work, backdrop->nodes, backdrop->across, backdrop->down);
}

static int32_t unpack_side(trn_unpacker *unpacker)
{
    const uint64_t side = trn_unpack_number(unpacker, 4);
    return side > INT32_MAX ? INT32_MAX : (int32_t)side;
}

static bool unpack_map(trn_unpacker *unpacker, trn_map *map, uint64_t *flags)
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
    *flags = trn_unpack_number(unpacker, 4);
    map->georeferenced = *flags & GEOREFERENCED;
    const size_t length = (size_t)trn_unpack_number(unpacker, 4);
    map->georeference.system = (const char *)trn_unpack_bytes(unpacker, length);
    return trn_unpack_number(unpacker, 1) == 0 && !unpacker->failed;
}

/* What version 2 added. The map has been checked. */
static bool unpack_additions(trn_unpacker *unpacker, trn_raster_work *work, uint64_t flags,
                             trn_map_file *file)
{
    for (size_t i = 0; i < TRN_LAYER_COUNT; i++)
        file->roots[i] = trn_unpack_link(unpacker);
    if (!(flags & HAS_BACKDROP))
        return !unpacker->failed;
    trn_backdrop *backdrop = &file->backdrop;
    trn_size_backdrop(backdrop, &file->map.layers[TRN_LAYER_HEIGHTS]);
    backdrop->holes = flags & BACKDROP_HOLES;
    bool sound =
        trn_unpack_floats(unpacker, work, backdrop->nodes, backdrop->across, backdrop->down);
    for (int32_t i = 0; sound && i < backdrop->across * backdrop->down; i++)
        sound = fabsf(backdrop->nodes[i]) <= TRN_HEIGHT_LIMIT;
    return sound;
}

static bool read_preamble(trn_reader *reader, trn_map_file *file, terrain_error *error)
{
    trn_extent *description = &file->description;
    uint8_t bytes[TRN_PREAMBLE_BYTES] = {0};
    const size_t length = reader->length < sizeof bytes ? (size_t)reader->length : sizeof bytes;
    const uint8_t *kept = trn_reader_keep(reader, 0, length, 0, error);
    if (!kept)
        return false;
    memcpy(bytes, kept, length);
    if (memcmp(bytes, magic, sizeof magic) != 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s is not a .terrain file. Other height maps must be baked or imported.",
                        reader->path);
    trn_unpacker unpacker = {bytes + sizeof magic, length - sizeof magic, false};
    const uint64_t version = trn_unpack_number(&unpacker, 4);
    file->version = (uint32_t)version;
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

bool trn_read_description(trn_reader *reader, trn_codec *codec, trn_map_file *file,
                          terrain_error *error)
{
    memset(file, 0, sizeof *file);
    const trn_extent *extent = &file->description;
    const uint8_t *frame =
        read_preamble(reader, file, error)
            ? trn_reader_keep(reader, extent->offset, extent->length,
                              reader->async ? ASYNC_TAIL_BYTES : TAIL_BYTES, error)
            : NULL;
    if (!frame)
        return false;
    trn_unpacker content = trn_unpack_frame(codec, frame, extent->length);
    uint64_t flags = 0;
    if (unpack_map(&content, &file->map, &flags)) {
        if (!trn_check_map(&file->map, reader->path, TERRAIN_ERROR_FORMAT, error))
            return false;
        if (file->version == 1 || unpack_additions(&content, &codec->work, flags, file))
            return true;
    }
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    "%s is damaged: its description cannot be decoded. Bake the map again.",
                    reader->path);
}
