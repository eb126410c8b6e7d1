#include "tiles/tile_codec.h"

#include "tiles/blocks.h"

enum {
    BLOCKS = TRN_TILE_BLOCKS * TRN_TILE_BLOCKS,
    LOW = 0,
    HIGH,
    GAP,
    BULGE,
    FIELDS
};

static void pack_blocks(trn_packer *packer, trn_raster_work *work, const trn_height_tile *tile)
{
    float fields[FIELDS][BLOCKS];
    for (int32_t i = 0; i < BLOCKS; i++) {
        fields[LOW][i] = tile->blocks[i].low;
        fields[HIGH][i] = tile->blocks[i].high;
        fields[GAP][i] = tile->blocks[i].error;
        fields[BULGE][i] = tile->blocks[i].bulge;
    }
    for (int32_t field = 0; field < FIELDS; field++)
        trn_pack_floats(packer, work, fields[field], TRN_TILE_BLOCKS, TRN_TILE_BLOCKS);
    memcpy(trn_pack_space(packer, BLOCKS), tile->block_holes, BLOCKS);
}

void trn_pack_tile(trn_packer *packer, trn_raster_work *work, trn_tile_key key,
                   const trn_tile *tile)
{
    trn_pack_number(packer, trn_tile_id(key), 8);
    if (key.layer != TRN_LAYER_HEIGHTS) {
        trn_pack_pixels(packer, tile->image.rgba, TRN_IMAGE_SIDE, TRN_IMAGE_SIDE,
                        key.layer == TRN_LAYER_COLOUR);
        return;
    }
    const trn_height_tile *ground = &tile->ground;
    trn_pack_floats(packer, work, ground->heights, TRN_TILE_SIDE, TRN_TILE_SIDE);
    if (key.level > 0)
        pack_blocks(packer, work, ground);
    memcpy(trn_pack_space(packer, sizeof ground->holes), ground->holes, sizeof ground->holes);
}

static bool all_within(const float *values, int32_t count, float least, float most)
{
    int32_t within = 0;
    for (int32_t i = 0; i < count; i++)
        within += (values[i] >= least) & (values[i] <= most);
    return within == count;
}

static bool unpack_blocks(trn_unpacker *unpacker, trn_raster_work *work,
                          const trn_layer_info *layer, trn_tile_key key, trn_height_tile *tile)
{
    float fields[FIELDS][BLOCKS];
    for (int32_t field = 0; field < FIELDS; field++) {
        const bool height = field <= HIGH;
        if (!trn_unpack_floats(unpacker, work, fields[field], TRN_TILE_BLOCKS, TRN_TILE_BLOCKS) ||
            !all_within(fields[field], BLOCKS, height ? -TRN_HEIGHT_LIMIT : 0,
                        height ? TRN_HEIGHT_LIMIT : 8 * TRN_HEIGHT_LIMIT))
            return false;
    }
    const uint8_t *holes = trn_unpack_bytes(unpacker, BLOCKS);
    if (!holes)
        return false;
    const trn_summary empty = trn_empty_summary();
    for (int32_t i = 0; i < BLOCKS; i++) {
        const trn_summary summary = {
            {fields[LOW][i], fields[HIGH][i], fields[GAP][i], fields[BULGE][i]}, holes[i]};
        if (summary.block.low > summary.block.high || holes[i] == TRN_ALL_HOLE ||
            holes[i] > (TRN_SOME_HOLE | TRN_ALL_HOLE))
            return false;
        const bool on_map = trn_block_on_map(layer, key, i % TRN_TILE_BLOCKS, i / TRN_TILE_BLOCKS);
        trn_set_summary(tile, i, on_map ? &summary : &empty);
    }
    return true;
}

bool trn_unpack_tile(trn_unpacker *unpacker, trn_raster_work *work, const trn_layer_info *layer,
                     trn_tile_key key, trn_tile *tile)
{
    if (trn_unpack_number(unpacker, 8) != trn_tile_id(key))
        return false;
    if (key.layer != TRN_LAYER_HEIGHTS)
        return trn_unpack_pixels(unpacker, tile->image.rgba, TRN_IMAGE_SIDE, TRN_IMAGE_SIDE,
                                 key.layer == TRN_LAYER_COLOUR);
    trn_height_tile *ground = &tile->ground;
    if (!trn_unpack_floats(unpacker, work, ground->heights, TRN_TILE_SIDE, TRN_TILE_SIDE) ||
        !all_within(ground->heights, TRN_TILE_SAMPLES, -TRN_HEIGHT_LIMIT, TRN_HEIGHT_LIMIT) ||
        (key.level > 0 && !unpack_blocks(unpacker, work, layer, key, ground)))
        return false;
    const uint8_t *holes = trn_unpack_bytes(unpacker, sizeof ground->holes);
    if (!holes)
        return false;
    memcpy(ground->holes, holes, sizeof ground->holes);
    if (key.level == 0)
        trn_measure_blocks(layer, key, ground);
    return true;
}
