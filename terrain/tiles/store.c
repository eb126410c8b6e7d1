#include "tiles/store.h"

#include "tiles/callback_tiles.h"
#include "tiles/flat_index.h"
#include "tiles/map_check.h"
#include "tiles/paged_index.h"
#include "tiles/tile_codec.h"

struct trn_store {
    trn_host host;
    trn_reader reader;
    trn_map_file file;
    char *system;
    trn_paged_index *paged_index; /* NULL for version 1, */
    trn_flat_index flat_index;    /* which has this. */
    bool streamed;                /* The heights come from the source's callback. */
    trn_source source;
};

struct trn_store_scratch {
    trn_host host;
    trn_codec *codec;
    trn_callback_work *callback;
};

static bool keep_system(trn_store *store, terrain_error *error)
{
    store->system = trn_copy_text(&store->host, store->file.map.georeference.system, error);
    store->file.map.georeference.system = store->system;
    return store->system != NULL;
}

static bool open_index(trn_store *store, terrain_error *error)
{
    if (store->file.version == 1)
        return trn_flat_index_open(&store->flat_index, &store->reader, &store->file, error);
    store->paged_index = trn_paged_index_create(&store->reader, &store->file, error);
    return store->paged_index != NULL;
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
    bool opened = codec && (!reader->path ||
                            (trn_read_description(&store->reader, codec, &store->file, error) &&
                             open_index(store, error)));
    if (opened && streamed) {
        store->streamed = true;
        store->source = *streamed;
        store->file.map = streamed->map;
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
    trn_paged_index_destroy(store->paged_index);
    trn_reader_close(&store->reader);
    trn_free(&store->host, store->system);
    trn_free(&store->host, store);
}

const trn_map *trn_store_map(const trn_store *store)
{
    return &store->file.map;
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

/* Makes a tile that the file leaves out. False if the file should have had it. */
static bool make_empty_tile(const trn_map_file *file, trn_tile_key key, trn_tile *tile)
{
    if (key.layer != TRN_LAYER_HEIGHTS)
        memset(&tile->image, 0, sizeof tile->image);
    else if (file->backdrop.across > 0)
        trn_backdrop_tile(&file->backdrop, &file->map.layers[key.layer], key, &tile->ground);
    else
        return false;
    return true;
}

static bool read_baked(const trn_store *store, trn_codec *codec, trn_tile_key key, trn_tile *tile,
                       terrain_error *error)
{
    trn_unpacker content;
    if (store->paged_index) {
        trn_frame_link link;
        if (!trn_paged_index_find(store->paged_index, codec, key, &link, error))
            return false;
        if (link.extent.length == 0 && make_empty_tile(&store->file, key, tile))
            return true;
        if (!trn_follow_link(&store->reader, codec, link, &content, error))
            return false;
    } else if (!trn_flat_index_read(&store->flat_index, codec, key, &content, error)) {
        return false;
    }
    return trn_unpack_tile(&content, &codec->work, &store->file.map.layers[key.layer], key, tile) ||
           TRN_FAIL(
               error, TERRAIN_ERROR_FORMAT,
               "%s is damaged in tile (%d, %d) of level %d of its %s, or was overwritten while "
               "open. Open it again, or bake the map again.",
               store->reader.path, key.x, key.z, key.level, trn_layer_name(key.layer));
}

bool trn_store_read(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                    trn_tile *tile, terrain_error *error)
{
    if (!has_tile(&store->file.map, key))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The map has no tile (%d, %d) in level %d of layer %d.", key.x, key.z,
                        key.level, (int)key.layer);
    if (store->streamed && key.layer == TRN_LAYER_HEIGHTS)
        return trn_callback_tile(&store->source, scratch->callback, key, &tile->ground, error);
    return read_baked(store, scratch->codec, key, tile, error);
}
