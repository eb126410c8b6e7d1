#include "tiles/store.h"

#include "tiles/callback_tiles.h"
#include "tiles/map_check.h"
#include "tiles/overwrite_guard.h"
#include "tiles/paged_index.h"
#include "tiles/tile_codec.h"

struct trn_store {
    trn_host host;
    trn_reader reader;
    trn_map_file file;
    char *system;
    trn_paged_index *paged_index; /* NULL for version 1, */
    trn_flat_index *flat_index;   /* which has this, */
    trn_overwrite_guard *guard;   /* and this unless it is asynchronous. */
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
        store->flat_index = trn_flat_index_create(&store->reader, &store->file, error);
    else
        store->paged_index = trn_paged_index_create(&store->reader, &store->file, error);
    return store->flat_index || store->paged_index;
}

static bool keep_index(const trn_store *store, trn_codec *codec, trn_tile_key key,
                       trn_next_read part, const uint8_t *bytes, terrain_error *error)
{
    if (store->paged_index)
        return trn_paged_index_keep(store->paged_index, codec, key, part, bytes, error);
    trn_flat_index_keep(store->flat_index, part.link.extent, bytes);
    return true;
}

/* Leaves the bytes of the coarsest height tile with the reader, so that a world need not wait. */
static bool keep_top_tile(trn_store *store, trn_codec *codec, terrain_error *error)
{
    const trn_tile_key top = {.level = store->file.map.layers[TRN_LAYER_HEIGHTS].levels - 1};
    for (;;) {
        const trn_next_read next = trn_store_locate(store, top);
        if (!trn_store_must_read(store, next))
            return true;
        const trn_extent extent = next.link.extent;
        const uint8_t *bytes =
            trn_reader_keep(&store->reader, extent.offset, extent.length, 0, error);
        /* Damage is for the one who reads the tile to report. */
        if (!bytes || !next.is_index || !keep_index(store, codec, top, next, bytes, NULL))
            return bytes != NULL;
    }
}

/* It starts again after each read that was deferred. */
static bool read_opening(trn_store *store, trn_codec *codec, terrain_error *error)
{
    if (!trn_reader_learn_length(&store->reader, error))
        return false;
    if (!store->system && !(trn_read_description(&store->reader, codec, &store->file, error) &&
                            keep_system(store, error) && open_index(store, error)))
        return false;
    if (store->reader.async)
        return keep_top_tile(store, codec, error);
    if (store->flat_index)
        store->guard = trn_guard_create(&store->reader, &store->file, error);
    return store->guard || !store->flat_index;
}

static trn_store *create_store(const trn_host *host, trn_reader *reader, terrain_error *error)
{
    trn_store *store = TRN_NEW(host, trn_store, 1, error);
    if (!store) {
        trn_reader_close(reader);
        return NULL;
    }
    store->host = *host;
    store->reader = *reader;
    return store;
}

trn_store *trn_store_begin(const trn_host *host, const char *path, bool defers,
                           terrain_error *error)
{
    trn_reader reader;
    if (!trn_reader_begin(&reader, host, path, error))
        return NULL;
    reader.defers = defers;
    return create_store(host, &reader, error);
}

trn_store_state trn_store_advance(trn_store *store, terrain_error *error)
{
    if (trn_reader_is_waiting(&store->reader))
        return TRN_STORE_WAITING;
    trn_codec *codec = trn_codec_create(&store->host, false, error);
    if (!codec)
        return TRN_STORE_FAILED;
    const bool opened = read_opening(store, codec, error);
    trn_free(&store->host, codec);
    return opened ? TRN_STORE_OPEN : store->reader.coming ? TRN_STORE_WAITING : TRN_STORE_FAILED;
}

void trn_store_end_opening(trn_store *store)
{
    /* Over a network they spare the first views some round trips. */
    if (!store->reader.async)
        trn_reader_forget(&store->reader);
}

static trn_store *open_or_close(trn_store *store, terrain_error *error)
{
    if (store && trn_store_advance(store, error) == TRN_STORE_OPEN) {
        trn_store_end_opening(store);
        return store;
    }
    trn_store_close(store);
    return NULL;
}

trn_store *trn_store_open(const trn_host *host, trn_reader *reader, const trn_source *streamed,
                          terrain_error *error)
{
    trn_store *store = create_store(host, reader, error);
    if (store && store->reader.path)
        store = open_or_close(store, error);
    if (!store || !streamed)
        return store;
    store->streamed = true;
    store->source = *streamed;
    store->file.map = streamed->map;
    trn_free(host, store->system);
    if (keep_system(store, error))
        return store;
    trn_store_close(store);
    return NULL;
}

trn_store *trn_store_open_file(const trn_host *host, const char *path, terrain_error *error)
{
    return open_or_close(trn_store_begin(host, path, false, error), error);
}

void trn_store_close(trn_store *store)
{
    if (!store)
        return;
    trn_paged_index_destroy(store->paged_index);
    trn_flat_index_destroy(store->flat_index);
    trn_guard_destroy(store->guard);
    trn_reader_close(&store->reader);
    trn_free(&store->host, store->system);
    trn_free(&store->host, store);
}

const trn_reader *trn_store_reader(const trn_store *store)
{
    return &store->reader;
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

static bool is_streamed(const trn_store *store, trn_tile_key key)
{
    return store->streamed && key.layer == TRN_LAYER_HEIGHTS;
}

trn_next_read trn_store_locate(const trn_store *store, trn_tile_key key)
{
    if (!has_tile(&store->file.map, key) || is_streamed(store, key))
        return (trn_next_read){0};
    return store->paged_index ? trn_paged_index_locate(store->paged_index, key)
                              : trn_flat_index_locate(store->flat_index, key);
}

bool trn_store_must_read(const trn_store *store, trn_next_read next)
{
    return trn_extent_fits(&store->reader, next.link.extent);
}

bool trn_store_read_bytes(const trn_store *store, trn_next_read what, uint8_t *bytes,
                          terrain_error *error)
{
    const trn_extent extent = what.link.extent;
    return trn_reader_read(&store->reader, extent.offset, bytes, extent.length, error) &&
           (what.is_index || !store->guard || trn_guard_check_telltales(store->guard, error));
}

bool trn_store_keep_index(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                          trn_next_read part, const uint8_t *bytes, terrain_error *error)
{
    return keep_index(store, scratch->codec, key, part, bytes, error);
}

static bool decode_baked(const trn_store *store, trn_codec *codec, trn_tile_key key,
                         trn_frame_link link, const uint8_t *frame, trn_tile *tile,
                         terrain_error *error)
{
    if (store->paged_index && link.extent.length == 0 && make_empty_tile(&store->file, key, tile))
        return true;
    if (store->flat_index && frame)
        link.checksum = trn_frame_checksum(frame, link.extent.length);
    trn_unpacker content = trn_unpack_linked(codec, link, frame);
    if (trn_unpack_tile(&content, &codec->work, &store->file.map.layers[key.layer], key, tile))
        return true;
    if (store->flat_index)
        trn_flat_index_doubt(store->flat_index, key);
    return TRN_FAIL(
        error, TERRAIN_ERROR_FORMAT,
        "%s is damaged in tile (%d, %d) of level %d of its %s, or was overwritten while "
        "open. Open it again, or bake the map again.",
        store->reader.path, key.x, key.z, key.level, trn_layer_name(key.layer));
}

bool trn_store_decode(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                      trn_frame_link link, const uint8_t *frame, trn_tile *tile,
                      terrain_error *error)
{
    if (!has_tile(&store->file.map, key))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The map has no tile (%d, %d) in level %d of layer %d.", key.x, key.z,
                        key.level, (int)key.layer);
    if (is_streamed(store, key))
        return trn_callback_tile(&store->source, scratch->callback, key, &tile->ground, error);
    return decode_baked(store, scratch->codec, key, link, frame, tile, error);
}

bool trn_store_read(const trn_store *store, trn_store_scratch *scratch, trn_tile_key key,
                    trn_tile *tile, terrain_error *error)
{
    for (;;) {
        const trn_next_read next = trn_store_locate(store, key);
        uint8_t *bytes = trn_store_must_read(store, next) ? scratch->codec->frame : NULL;
        if (bytes && !trn_store_read_bytes(store, next, bytes, error))
            return false;
        if (!next.is_index)
            return trn_store_decode(store, scratch, key, next.link, bytes, tile, error);
        if (!trn_store_keep_index(store, scratch, key, next, bytes, error))
            return false;
    }
}
