#include "tiles/store.h"

#include "tiles/callback_tiles.h"
#include "tiles/map_check.h"
#include "tiles/map_file.h"
#include "tiles/tile_codec.h"

struct trn_store {
    trn_host host;
    trn_map map;
    char *system;
    trn_reader reader;
    bool streamed; /* The heights come from the source's callback. */
    trn_source source;
};

struct trn_store_scratch {
    trn_host host;
    trn_codec *codec;
    trn_callback_work *callback;
};

static bool keep_system(trn_store *store, terrain_error *error)
{
    store->system = trn_copy_text(&store->host, store->map.georeference.system, error);
    store->map.georeference.system = store->system;
    return store->system != NULL;
}

trn_store *trn_store_open(const trn_host *host, trn_reader *reader, const trn_source *streamed,
                          terrain_error *error)
{
    trn_store *store = TRN_NEW(host, trn_store, 1, error);
    if (!store) {
        trn_reader_close(reader);
        return NULL;
    }
    store->host = *host;
    store->reader = *reader;
    trn_codec *codec = trn_codec_create(host, false, error);
    bool opened =
        codec && (!reader->path || trn_read_description(&store->reader, codec, &store->map, error));
    if (opened && streamed) {
        store->streamed = true;
        store->source = *streamed;
        store->map = streamed->map;
    }
    opened = opened && keep_system(store, error);
    trn_free(host, codec);
    if (!opened)
        trn_store_close(store);
    return opened ? store : NULL;
}

trn_store *trn_store_open_file(const trn_host *host, const char *path, terrain_error *error)
{
    trn_reader reader;
    return trn_reader_open(&reader, host, path, error) ? trn_store_open(host, &reader, NULL, error)
                                                       : NULL;
}

void trn_store_close(trn_store *store)
{
    if (!store)
        return;
    trn_reader_close(&store->reader);
    trn_free(&store->host, store->system);
    trn_free(&store->host, store);
}

const trn_map *trn_store_map(const trn_store *store)
{
    return &store->map;
}

trn_store_scratch *trn_store_scratch_create(const trn_store *store, terrain_error *error)
{
    trn_store_scratch *scratch = TRN_NEW(&store->host, trn_store_scratch, 1, error);
    if (!scratch)
        return NULL;
    scratch->host = store->host;
    scratch->codec = trn_codec_create(&store->host, false, error);
    if (scratch->codec && store->streamed)
        scratch->callback = TRN_RESERVE(&store->host, trn_callback_work, 1, error);
    if (scratch->codec && (scratch->callback || !store->streamed))
        return scratch;
    trn_store_scratch_destroy(scratch);
    return NULL;
}

void trn_store_scratch_destroy(trn_store_scratch *scratch)
{
    if (!scratch)
        return;
    trn_free(&scratch->host, scratch->codec);
    trn_free(&scratch->host, scratch->callback);
    trn_free(&scratch->host, scratch);
}

static bool has_tile(const trn_map *map, trn_tile_key key)
{
    if ((unsigned)key.layer >= TRN_LAYER_COUNT)
        return false;
    const trn_layer_info *layer = &map->layers[key.layer];
    return key.level >= 0 && key.level < layer->levels && key.x >= 0 && key.z >= 0 &&
           key.x < trn_tile_count(layer->width, key.level) &&
           key.z < trn_tile_count(layer->height, key.level);
}

static bool read_baked(const trn_store *store, trn_codec *codec, trn_tile_key key, trn_tile *tile,
                       terrain_error *error)
{
    const trn_reader *reader = &store->reader;
    uint8_t bytes[TRN_EXTENT_BYTES];
    if (!trn_reader_read(reader, trn_index_place(&store->map, key), bytes, sizeof bytes, error))
        return false;
    trn_unpacker entry = {bytes, sizeof bytes, false};
    const trn_extent extent = trn_unpack_extent(&entry);
    if (extent.length <= sizeof codec->frame && extent.offset <= reader->length &&
        extent.length <= reader->length - extent.offset) {
        if (!trn_reader_read(reader, extent.offset, codec->frame, extent.length, error))
            return false;
        trn_unpacker content = trn_unpack_frame(codec, extent.length);
        if (trn_unpack_tile(&content, &codec->work, &store->map.layers[key.layer], key, tile))
            return true;
    }
    return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                    "%s is damaged in tile (%d, %d) of level %d of its %s. Bake the map again.",
                    reader->path, key.x, key.z, key.level, trn_layer_name(key.layer));
}

bool trn_store_read(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                    trn_tile *tile, terrain_error *error)
{
    if (!has_tile(&store->map, key))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The map has no tile (%d, %d) in level %d of layer %d.", key.x, key.z,
                        key.level, (int)key.layer);
    if (store->streamed && key.layer == TRN_LAYER_HEIGHTS)
        return trn_callback_tile(&store->source, scratch->callback, key, &tile->ground, error);
    return read_baked(store, scratch->codec, key, tile, error);
}
