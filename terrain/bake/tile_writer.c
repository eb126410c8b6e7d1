#include "bake/tile_writer.h"

#include "tiles/tile_codec.h"

bool trn_start_index(trn_baker *baker, trn_layer layer, trn_coverage coverage, terrain_error *error)
{
    const int32_t count = trn_tier_count(&baker->file.map.layers[layer]);
    trn_spooled_tier *tiers = baker->tiers[layer];
    for (int32_t tier = 0; tier < count; tier++)
        if (!trn_tiles_near(baker, layer, trn_tier_top_level(tier), coverage, &tiers[tier].pages,
                            error) ||
            !trn_bytes_reserve_zeros(baker->spool,
                                     (uint64_t)tiers[tier].pages.count * trn_index_page_bytes(tier),
                                     &tiers[tier].start, error))
            return false;
    return trn_bytes_reserve_zeros(baker->spool, TRN_LINK_BYTES, &tiers[count].start, error);
}

static uint64_t page_start(const trn_baker *baker, trn_layer layer, int32_t tier, int32_t x,
                           int32_t z)
{
    const trn_spooled_tier *spooled = &baker->tiers[layer][tier];
    const int64_t number = trn_cell_number(&spooled->pages, x, z);
    return spooled->start + (uint64_t)number * trn_index_page_bytes(tier);
}

static uint64_t link_start(const trn_baker *baker, trn_link_address address)
{
    if (address.tier == trn_tier_count(&baker->file.map.layers[address.layer]))
        return baker->tiers[address.layer][address.tier].start;
    return page_start(baker, address.layer, address.tier, address.x >> address.depth,
                      address.z >> address.depth) +
           trn_link_place(address);
}

static bool add_frame(trn_bake_worker *worker, trn_link_address address, const trn_packer *content,
                      terrain_error *error)
{
    const size_t start = worker->batch.used;
    if (!trn_pack_frame(worker->codec, content, TRN_FOR_GOOD, &worker->batch, error))
        return false;
    worker->addresses[worker->frame_count] = address;
    worker->lengths[worker->frame_count++] = (uint32_t)(worker->batch.used - start);
    return true;
}

bool trn_add_tile(trn_bake_worker *worker, trn_tile_key key, const trn_tile *tile,
                  terrain_error *error)
{
    trn_packer content = {.bytes = worker->codec->content};
    trn_pack_tile(&content, &worker->codec->work, key, tile);
    return add_frame(worker, trn_tile_address(key), &content, error);
}

bool trn_write_tiles(trn_bake_worker *worker, terrain_error *error)
{
    const trn_baker *baker = worker->pass->baker;
    if (!trn_begin_turn(worker))
        return false;
    const uint64_t start = trn_bytes_reserve(baker->output, worker->batch.used);
    trn_end_turn(worker);
    bool written =
        trn_bytes_write(baker->output, start, worker->batch.bytes, worker->batch.used, error);
    size_t at = 0;
    for (int32_t i = 0; written && i < worker->frame_count; at += worker->lengths[i++]) {
        const uint32_t length = worker->lengths[i];
        uint8_t bytes[TRN_LINK_BYTES];
        trn_pack_link(&(trn_packer){.bytes = bytes},
                      (trn_frame_link){{start + at, length},
                                       trn_frame_checksum(worker->batch.bytes + at, length)});
        written = trn_bytes_write(baker->spool, link_start(baker, worker->addresses[i]), bytes,
                                  sizeof bytes, error);
    }
    worker->batch.used = 0;
    worker->frame_count = 0;
    return written;
}

typedef struct index_pass {
    trn_bake_pass pass;
    trn_layer layer;
    int32_t tier;
} index_pass;

static bool write_page(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const index_pass *self = (const index_pass *)worker->pass;
    const trn_baker *baker = self->pass.baker;
    const trn_packer content = {.bytes = worker->codec->content,
                                .used = trn_index_page_bytes(self->tier)};
    const trn_link_address address = {self->layer, self->tier + 1, TRN_TIER_LEVELS, x, z};
    return trn_bytes_read(baker->spool, page_start(baker, self->layer, self->tier, x, z),
                          content.bytes, content.used, error) &&
           add_frame(worker, address, &content, error) && trn_write_tiles(worker, error);
}

/* The top tiers come last, next to the description, so that one read can fetch them all. */
bool trn_write_index(trn_baker *baker, terrain_error *error)
{
    for (int32_t tier = 0; tier <= TRN_MAX_TIERS; tier++)
        for (trn_layer layer = TRN_LAYER_HEIGHTS; layer < TRN_LAYER_COUNT; layer++) {
            const int32_t count = trn_tier_count(&baker->file.map.layers[layer]);
            const trn_spooled_tier *spooled = &baker->tiers[layer][tier];
            const index_pass self = {
                {.baker = baker, .run = write_page, .tasks = spooled->pages, .batch_frames = 1},
                layer,
                tier};
            if (tier < count && !trn_run_bake_pass(&self.pass, error))
                return false;
            if (tier != count || count == 0)
                continue;
            uint8_t bytes[TRN_LINK_BYTES];
            if (!trn_bytes_read(baker->spool, spooled->start, bytes, sizeof bytes, error))
                return false;
            baker->file.roots[layer] = trn_unpack_link(&(trn_unpacker){bytes, sizeof bytes, false});
        }
    return true;
}
