#include "lod/wanted_tiles.h"

void trn_wanted_tiles_add(trn_wanted_tiles *wants, trn_tile_key key, float need)
{
    if (wants->count == TRN_MAX_WANTED && need <= wants->list[TRN_MAX_WANTED - 1].need)
        return;
    const uint64_t id = trn_tile_id(key);
    int32_t at = 0;
    while (at < wants->count && wants->ids[at] != id)
        at++;
    if (at == TRN_MAX_WANTED)
        at--;
    else if (at == wants->count)
        wants->count++;
    else if (need <= wants->list[at].need)
        return;
    for (; at > 0 && wants->list[at - 1].need < need; at--) {
        wants->list[at] = wants->list[at - 1];
        wants->ids[at] = wants->ids[at - 1];
    }
    wants->list[at] = (trn_wanted){key, need};
    wants->ids[at] = id;
}

void trn_wanted_tiles_add_unreadable(trn_wanted_tiles *wants, trn_tile_key key)
{
    if (wants->unreadable == TRN_MAX_WANTED)
        return;
    const uint64_t id = trn_tile_id(key);
    for (int32_t at = 0; at < wants->unreadable; at++)
        if (wants->unreadable_ids[at] == id)
            return;
    wants->unreadable_ids[wants->unreadable++] = id;
}
