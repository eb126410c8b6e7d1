#include "tiles/paged_index.h"

#include "base/numbers.h"
#include "base/thread.h"
#include "tiles/map_check.h"

enum {
    /* Pages kept along each side: 32,768 samples' worth of the lowest tier, in 1.4 MB. */
    LOWEST_KEPT = 16,
    UPPER_KEPT = 2
};

/* The kept pages of one tier. A page's slot is its position modulo the table's size, so that pages
 * near each other never compete for one. */
typedef struct kept_pages {
    int32_t across, down;
    uint32_t tags[LOWEST_KEPT * LOWEST_KEPT]; /* Which page each slot holds; 0 for none. */
    uint8_t *bytes;
} kept_pages;

struct trn_paged_index {
    const trn_reader *reader;
    const trn_map_file *file;
    trn_mutex mutex;
    kept_pages kept[TRN_LAYER_COUNT][TRN_MAX_TIERS];
};

static size_t links_above(int32_t depth)
{
    return (((size_t)1 << 2 * depth) - 1) / 3;
}

size_t trn_link_place(trn_link_address address)
{
    const int32_t mask = (1 << address.depth) - 1;
    const int32_t place = ((address.z & mask) << address.depth) + (address.x & mask);
    return (links_above(address.depth) + (size_t)place) * TRN_LINK_BYTES;
}

size_t trn_index_page_bytes(int32_t tier)
{
    return links_above(TRN_TIER_LEVELS + (tier > 0)) * TRN_LINK_BYTES;
}

trn_paged_index *trn_paged_index_create(const trn_reader *reader, const trn_map_file *file,
                                        terrain_error *error)
{
    trn_paged_index *index = TRN_NEW(&reader->host, trn_paged_index, 1, error);
    if (!index)
        return NULL;
    index->reader = reader;
    index->file = file;
    trn_mutex_init(&index->mutex);
    for (size_t layer = 0; layer < TRN_LAYER_COUNT; layer++) {
        const trn_layer_info *info = &file->map.layers[layer];
        for (int32_t tier = 0; tier < trn_tier_count(info); tier++) {
            kept_pages *kept = &index->kept[layer][tier];
            const int32_t most = tier == 0 ? LOWEST_KEPT : UPPER_KEPT;
            kept->across = trn_least(trn_tile_count(info->width, trn_tier_top_level(tier)), most);
            kept->down = trn_least(trn_tile_count(info->height, trn_tier_top_level(tier)), most);
            kept->bytes = trn_allocate(&reader->host, (size_t)kept->across * (size_t)kept->down,
                                       trn_index_page_bytes(tier), false, error);
            if (!kept->bytes) {
                trn_paged_index_destroy(index);
                return NULL;
            }
        }
    }
    return index;
}

void trn_paged_index_destroy(trn_paged_index *index)
{
    if (!index)
        return;
    for (size_t layer = 0; layer < TRN_LAYER_COUNT; layer++)
        for (size_t tier = 0; tier < TRN_MAX_TIERS; tier++)
            trn_free(&index->reader->host, index->kept[layer][tier].bytes);
    trn_mutex_destroy(&index->mutex);
    trn_free(&index->reader->host, index);
}

/* Takes the link from the kept page, after keeping `fresh` as that page if it is given.
 * False if the page is not kept. */
static bool recall(trn_paged_index *index, trn_link_address address, const uint8_t *fresh,
                   trn_frame_link *link)
{
    kept_pages *kept = &index->kept[address.layer][address.tier];
    const int32_t x = address.x >> address.depth, z = address.z >> address.depth;
    const size_t slot =
        (size_t)(z % kept->down) * (size_t)kept->across + (size_t)(x % kept->across);
    const uint32_t tag = ((uint32_t)z << 16 | (uint32_t)x) + 1;
    uint8_t *page = kept->bytes + slot * trn_index_page_bytes(address.tier);
    trn_mutex_lock(&index->mutex);
    if (fresh) {
        memcpy(page, fresh, trn_index_page_bytes(address.tier));
        kept->tags[slot] = tag;
    }
    const bool found = kept->tags[slot] == tag;
    if (found)
        *link =
            trn_unpack_link(&(trn_unpacker){page + trn_link_place(address), TRN_LINK_BYTES, false});
    trn_mutex_unlock(&index->mutex);
    return found;
}

/* The link to the page that holds this one. */
static trn_link_address link_above(trn_link_address address)
{
    return (trn_link_address){address.layer, address.tier + 1, TRN_TIER_LEVELS,
                              address.x >> address.depth, address.z >> address.depth};
}

trn_next_read trn_paged_index_locate(trn_paged_index *index, trn_tile_key key)
{
    const int32_t tiers = trn_tier_count(&index->file->map.layers[key.layer]);
    trn_next_read next = {.link = index->file->roots[key.layer]};
    for (trn_link_address address = trn_tile_address(key);
         address.tier < tiers && !recall(index, address, NULL, &next.link);
         address = link_above(address)) {
        next.is_index = true;
        next.tier = address.tier;
    }
    /* The file leaves out all that is under a page which it leaves out. */
    next.is_index &= next.link.extent.length > 0;
    return next;
}

bool trn_paged_index_keep(trn_paged_index *index, trn_codec *codec, trn_tile_key key,
                          trn_next_read page, const uint8_t *frame, terrain_error *error)
{
    trn_unpacker content = trn_unpack_linked(codec, page.link, frame);
    const uint8_t *fresh = trn_unpack_bytes(&content, trn_index_page_bytes(page.tier));
    if (!fresh)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "%s is damaged in the index of its %s, or was overwritten while open. Open "
                        "it again, or bake the map again.",
                        index->reader->path, trn_layer_name(key.layer));
    trn_link_address address = trn_tile_address(key);
    while (address.tier < page.tier)
        address = link_above(address);
    return recall(index, address, fresh, &page.link);
}
