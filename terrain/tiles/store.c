/* An array, and the images of any source, are baked into memory and then read like a file. */
#include "tiles/store.h"

#include "tiles/baker.h"
#include "tiles/callback.h"
#include "tiles/format.h"
#include "tiles/map_check.h"
#include "tiles/tile_codec.h"

struct trn_store {
    trn_host host;
    trn_map map;
    char *system;
    trn_map baked; /* The layers that the reader holds. */
    trn_reader reader;
    trn_blob *memory;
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

static trn_store *create(const trn_host *host, terrain_error *error)
{
    trn_store *store = TRN_NEW(host, trn_store, 1, error);
    if (store)
        store->host = *host;
    return store;
}

static trn_store *keep_if(bool opened, trn_store *store)
{
    if (!opened)
        trn_store_close(store);
    return opened ? store : NULL;
}

trn_store *trn_store_open_file(const trn_host *host, const char *path, terrain_error *error)
{
    trn_store *store = create(host, error);
    trn_codec *codec = store ? trn_codec_create(host, false, error) : NULL;
    const bool opened = codec && trn_reader_open(&store->reader, host, path, error) &&
                        trn_read_description(&store->reader, codec, &store->map, error) &&
                        keep_system(store, error);
    trn_free(host, codec);
    if (opened)
        store->baked = store->map;
    return keep_if(opened, store);
}

static bool bake_into_memory(trn_store *store, terrain_error *error)
{
    trn_baker baker = {.host = store->host, .source = &store->source, .map = store->source.map};
    if (store->streamed)
        baker.map.layers[TRN_LAYER_HEIGHTS].levels = 0;
    baker.workers = trn_worker_count(&baker.map);
    baker.output = store->memory = trn_blob_in_memory(&store->host, error);
    baker.spool = baker.output ? trn_blob_in_memory(&store->host, error) : NULL;
    const bool baked = baker.spool && trn_bake_layers(&baker, error);
    trn_blob_destroy(baker.spool);
    store->baked = baker.map;
    return baked && trn_blob_open_reader(store->memory, "The source", &store->reader, error);
}

static bool open_source(trn_store *store, terrain_error *error)
{
    trn_source *source = &store->source;
    source->precision = 0;
    store->streamed = source->given.read != NULL;
    if ((store->streamed && !trn_callback_range(source, &store->host, error)) ||
        !bake_into_memory(store, error))
        return false;
    store->map = store->streamed ? source->map : store->baked;
    store->map.exact = !store->streamed;
    return keep_system(store, error);
}

trn_store *trn_store_open_source(const trn_host *host, const terrain_source *source,
                                 const terrain_settings *settings, terrain_error *error)
{
    trn_store *store = create(host, error);
    return keep_if(store && trn_source_take(&store->source, source, settings, error) &&
                       open_source(store, error),
                   store);
}

void trn_store_close(trn_store *store)
{
    if (!store)
        return;
    trn_reader_close(&store->reader);
    trn_blob_destroy(store->memory);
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
    if (!trn_reader_read(reader, trn_index_place(&store->baked, key), bytes, sizeof bytes, error))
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
