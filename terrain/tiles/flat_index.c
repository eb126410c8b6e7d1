#include "tiles/flat_index.h"

#include <inttypes.h>

enum {
    BLOCK_TILES = 1024,
    BLOCK_BYTES = BLOCK_TILES * TRN_EXTENT_BYTES,
    MOST_BLOCKS = 127 /* A prime, so that the rows of a level do not compete for a few slots. */
};

struct trn_flat_index {
    const trn_reader *reader;
    const trn_map *map;
    uint64_t end; /* Of the index in the file. */
    size_t slots;
    trn_mutex mutex;
    uint64_t offsets[MOST_BLOCKS]; /* Of the block that each slot holds; 0 for none. */
    uint8_t blocks[];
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

trn_flat_index *trn_flat_index_create(const trn_reader *reader, const trn_map_file *file,
                                      terrain_error *error)
{
    const trn_layer_info *ground = &file->map.layers[TRN_LAYER_HEIGHTS];
    const uint64_t end = layer_start(&file->map, TRN_LAYER_COUNT);
    if (end > file->description.offset) {
        trn_set_error(error, TERRAIN_ERROR_FORMAT,
                      "%s claims more than its %" PRIu64 " bytes can hold: the index of its %d x "
                      "%d samples and its images would need %" PRIu64 ".",
                      reader->path, reader->length, ground->width, ground->height, end);
        return NULL;
    }
    const size_t slots =
        end / BLOCK_BYTES < MOST_BLOCKS ? (size_t)(end / BLOCK_BYTES) + 1 : MOST_BLOCKS;
    trn_flat_index *index =
        trn_allocate(&reader->host, 1, sizeof *index + slots * BLOCK_BYTES, false, error);
    if (!index)
        return NULL;
    *index = (trn_flat_index){.reader = reader, .map = &file->map, .end = end, .slots = slots};
    trn_mutex_init(&index->mutex);
    return index;
}

void trn_flat_index_destroy(trn_flat_index *index)
{
    if (!index)
        return;
    trn_mutex_destroy(&index->mutex);
    trn_free(&index->reader->host, index);
}

static size_t slot_of(const trn_flat_index *index, uint64_t place)
{
    return (size_t)((place - TRN_PREAMBLE_BYTES) / BLOCK_BYTES % index->slots);
}

trn_next_read trn_flat_index_locate(trn_flat_index *index, trn_tile_key key)
{
    const uint64_t place = trn_flat_index_place(index->map, key);
    const size_t within = (size_t)((place - TRN_PREAMBLE_BYTES) % BLOCK_BYTES);
    const size_t slot = slot_of(index, place);
    const uint64_t start = place - within, left = index->end - start;
    trn_next_read next = {
        .link.extent = {start, left < BLOCK_BYTES ? (uint32_t)left : BLOCK_BYTES}};
    trn_mutex_lock(&index->mutex);
    next.is_index = index->offsets[slot] != start;
    if (!next.is_index)
        next.link.extent = trn_unpack_extent(
            &(trn_unpacker){index->blocks + slot * BLOCK_BYTES + within, TRN_EXTENT_BYTES, false});
    trn_mutex_unlock(&index->mutex);
    return next;
}

void trn_flat_index_keep(trn_flat_index *index, trn_extent block, const uint8_t *bytes)
{
    const size_t slot = slot_of(index, block.offset);
    trn_mutex_lock(&index->mutex);
    memcpy(index->blocks + slot * BLOCK_BYTES, bytes, block.length);
    index->offsets[slot] = block.offset;
    trn_mutex_unlock(&index->mutex);
}

void trn_flat_index_doubt(trn_flat_index *index, trn_tile_key key)
{
    trn_mutex_lock(&index->mutex);
    index->offsets[slot_of(index, trn_flat_index_place(index->map, key))] = 0;
    trn_mutex_unlock(&index->mutex);
}
