/* The .terrain reader, and queries on whatever it lets through.
 *
 * Input that starts as a .terrain file does is taken as one. Any other is wrapped in good frames
 * and a good index, so that it gets past the checksums: it is two bytes of length, a description of
 * that length, and then the content that every tile has after its id, to be continued with zeros.
 * The length's top bit asks for version 2, whose tiles then all come from the backdrop.
 */
#include <math.h>
#include <stdlib.h>

#include <terrain/query.h>

#include "support/faults.h"
#include "tiles/flat_index.h"
#include "tiles/store.h"

enum {
    MAX_TILES = 2, /* Of each layer. */
    INDEX_BYTES = 4096,
    FILE_BYTES = INDEX_BYTES + (TRN_LAYER_COUNT * MAX_TILES + 1) * TRN_MAX_FRAME_BYTES
};

static void require(bool condition)
{
    if (!condition)
        abort();
}

static int32_t list_tiles(const trn_map *map, trn_tile_key *keys)
{
    int32_t count = 0;
    for (trn_layer layer = TRN_LAYER_HEIGHTS; layer < TRN_LAYER_COUNT; layer++) {
        const trn_layer_info *info = &map->layers[layer];
        if (info->levels > 0)
            keys[count++] = (trn_tile_key){layer, 0, trn_tile_count(info->width, 0) - 1, 0};
        if (info->levels > 1)
            keys[count++] = (trn_tile_key){layer, info->levels - 1, 0, 0};
    }
    return count;
}

static trn_extent append_frame(trn_codec *codec, size_t length, trn_packer *file)
{
    const trn_packer content = {.bytes = codec->content, .used = length};
    const size_t start = file->used;
    require(trn_pack_frame(codec, &content, TRN_FOR_NOW, file, NULL));
    return (trn_extent){start, (uint32_t)(file->used - start)};
}

static void append_tiles(trn_codec *codec, const trn_map *map, trn_unpacker input, trn_packer *file)
{
    trn_tile_key keys[TRN_LAYER_COUNT * MAX_TILES];
    memset(codec->content, 0, sizeof codec->content);
    memcpy(codec->content + 8, input.bytes,
           input.left < sizeof codec->content - 8 ? input.left : sizeof codec->content - 8);
    for (int32_t i = list_tiles(map, keys); i-- > 0;) {
        trn_packer id = {.bytes = codec->content};
        trn_pack_number(&id, trn_tile_id(keys[i]), 8);
        trn_packer entry = {.bytes = file->bytes + trn_flat_index_place(map, keys[i])};
        trn_pack_extent(&entry, append_frame(codec, sizeof codec->content, file));
    }
}

static void wrap(const trn_host *host, test_faults *faults, trn_unpacker input)
{
    static uint8_t bytes[FILE_BYTES];
    const size_t heading = (size_t)trn_unpack_number(&input, 2), length = heading & 0x7FFF;
    const uint32_t version = heading == length ? 1 : 2;
    const uint8_t *description = trn_unpack_bytes(&input, length);
    if (!description)
        return;
    trn_codec *codec = trn_codec_create(host, true, NULL);
    require(codec);
    memset(bytes, 0, INDEX_BYTES);
    memcpy(codec->content, description, length);
    trn_packer file = {.bytes = bytes, .used = INDEX_BYTES}, preamble = {.bytes = bytes};
    trn_pack_preamble(&preamble, version, append_frame(codec, length, &file));
    faults->memory = bytes;
    faults->memory_length = file.used;
    trn_store *store = trn_store_open_file(host, "input", NULL);
    if (store && version == 1)
        append_tiles(codec, trn_store_map(store), input, &file);
    faults->memory_length = file.used;
    trn_store_close(store);
    trn_free(host, codec);
}

static void require_sane(const trn_height_tile *tile)
{
    for (size_t i = 0; i < TRN_COUNT(tile->heights); i += 61)
        require(isfinite(tile->heights[i]));
    for (size_t i = 0; i < TRN_COUNT(tile->blocks); i++) {
        const trn_block block = tile->blocks[i];
        require(block.low <= block.high && block.error >= 0 && block.bulge >= 0 &&
                isfinite(block.high - block.low + block.error + block.bulge));
    }
}

static void read_tiles(const trn_store *store)
{
    static trn_tile tile;
    trn_tile_key keys[TRN_LAYER_COUNT * MAX_TILES];
    trn_store_scratch *scratch = trn_store_scratch_create(store, NULL);
    require(scratch);
    for (int32_t i = list_tiles(trn_store_map(store), keys); i-- > 0;) {
        terrain_error error = {0};
        if (!trn_store_read(store, scratch, keys[i], &tile, &error))
            require(error.code == TERRAIN_ERROR_FORMAT);
        else if (keys[i].layer == TRN_LAYER_HEIGHTS)
            require_sane(&tile.ground);
    }
    trn_store_scratch_destroy(scratch);
}

static void run_at_once(void *user, void (*job)(void *argument), void *argument)
{
    (void)user;
    job(argument);
}

static void query(terrain_hooks hooks, const trn_map *map)
{
    hooks.submit_job = run_at_once;
    terrain_settings *settings = terrain_settings_create(&hooks, NULL);
    require(settings && terrain_settings_set(settings, "streaming.ram_mb", "8", NULL));
    const terrain_world_desc desc = {
        .size = sizeof desc, .path = "input", .settings = settings, .hooks = &hooks};
    terrain_world *world = terrain_world_create(&desc, NULL);
    const double from[3] = {0, map->max_height, 0};
    const double to[3] = {(map->layers[0].width - 1) * map->spacing_x, map->min_height,
                          (map->layers[0].height - 1) * map->spacing_z};
    if (world) {
        float height = 0, normal[3];
        terrain_hit hit;
        terrain_height_at(world, 0.9 * to[0], 0.3 * to[2], TERRAIN_WAIT, &height, normal);
        require(isfinite(height));
        terrain_cast_segment(world, from, to, TERRAIN_WAIT, &hit);
    }
    terrain_world_destroy(world);
    terrain_settings_destroy(settings);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    test_faults faults;
    faults_init(&faults);
    faults.memory = size > 0 ? data : (const uint8_t *)"";
    faults.memory_length = size;
    trn_host host;
    require(trn_host_init(&host, &faults.hooks, NULL));
    if (size > 0 && data[0] != 0x89)
        wrap(&host, &faults, (trn_unpacker){data, size, false});
    terrain_error error = {0};
    trn_store *store = trn_store_open_file(&host, "input", &error);
    require(store || error.code == TERRAIN_ERROR_FORMAT || error.code == TERRAIN_ERROR_LIMIT);
    if (store)
        read_tiles(store);
    /* A world takes far longer to make than a tile to read. */
    if (store && size % 4 == 0)
        query(faults.hooks, trn_store_map(store));
    trn_store_close(store);
    require(faults_clean(&faults));
    return 0;
}
