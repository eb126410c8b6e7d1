#include "edit/edit_items.h"

trn_item_value *trn_value_create(const trn_host *host, int32_t count, terrain_error *error)
{
    trn_item_value *value =
        trn_allocate(host, 1, sizeof *value + (size_t)count * sizeof *value->words, false, error);
    if (value) {
        value->holders = 1;
        value->count = count;
    }
    return value;
}

trn_item_value *trn_value_hold(trn_item_value *value)
{
    if (value)
        value->holders++;
    return value;
}

void trn_value_release(const trn_host *host, trn_item_value *value)
{
    if (value && --value->holders == 0)
        trn_free(host, value);
}

bool trn_same_value(const trn_item_value *a, const trn_item_value *b)
{
    return a == b || (a && b && a->count == b->count &&
                      memcmp(a->words, b->words, (size_t)a->count * sizeof *a->words) == 0);
}

bool trn_plants_hold(const trn_item_value *plants, uint64_t id)
{
    for (int32_t at = 0; plants && at < plants->count; at += TRN_PLANT_WORDS)
        if (trn_words_number(&plants->words[at]) == id)
            return true;
    return false;
}

void trn_shape_layout_free(trn_shape_layout *layout, const trn_host *host)
{
    for (int32_t i = 0; layout && i < layout->span_count; i++)
        if (--layout->spans[i]->holders == 0)
            trn_free(host, layout->spans[i]);
    trn_free(host, layout);
}

void trn_items_free(trn_item_table *table, const trn_host *host)
{
    for (int32_t i = 0; i < table->count; i++) {
        trn_value_release(host, table->items[i].value);
        trn_shape_layout_free(table->items[i].layout, host);
    }
    trn_free(host, table->items);
    trn_tile_index_free(&table->index, host);
    *table = (trn_item_table){0};
}

bool trn_items_reserve(trn_item_table *table, const trn_host *host, int32_t more,
                       terrain_error *error)
{
    if (table->count + more <= table->capacity)
        return true;
    if (table->count + more > TRN_MAX_ITEMS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT,
                        "A world's edits may touch at most %d pages, squares, shapes and plants.",
                        TRN_MAX_ITEMS);
    const int32_t capacity =
        trn_clamp(2 * table->capacity + 32, table->count + more, TRN_MAX_ITEMS);
    if (!trn_tile_index_reserve(&table->index, host, (size_t)capacity, error))
        return false;
    trn_item *items = TRN_RESERVE(host, trn_item, (size_t)capacity, error);
    if (!items)
        return false;
    if (table->count > 0)
        memcpy(items, table->items, (size_t)table->count * sizeof *items);
    trn_free(host, table->items);
    table->items = items;
    table->capacity = capacity;
    return true;
}

trn_item *trn_items_find(const trn_item_table *table, uint64_t key)
{
    const int32_t at = table->count > 0 ? trn_tile_index_find(&table->index, key) : -1;
    return at < 0 ? NULL : &table->items[at];
}

trn_item_value *trn_items_value(const trn_item_table *table, uint64_t key)
{
    const trn_item *item = trn_items_find(table, key);
    return item ? item->value : NULL;
}

trn_item *trn_items_touch(trn_item_table *table, uint64_t key)
{
    trn_item *item = trn_items_find(table, key);
    if (!item) {
        trn_tile_index_put(&table->index, key, table->count);
        item = &table->items[table->count++];
        *item = (trn_item){.key = key};
    } else if (item->newer == 0) {
        return item;
    } else {
        table->items[item->newer - 1].older = item->older;
        if (item->older != 0)
            table->items[item->older - 1].newer = item->newer;
    }
    item->older = table->newest;
    item->newer = 0;
    table->newest = (int32_t)(item - table->items) + 1;
    if (item->older != 0)
        table->items[item->older - 1].newer = table->newest;
    return item;
}

bool trn_items_visit(const trn_item_table *table, int32_t kind, trn_fine_rect places,
                     trn_item_fn visit, void *user)
{
    if (trn_fine_rect_is_empty(places))
        return true;
    if (((int64_t)places.x1 - places.x0 + 1) * ((int64_t)places.z1 - places.z0 + 1) <
        table->count) {
        for (int32_t z = places.z0; z <= places.z1; z++)
            for (int32_t x = places.x0; x <= places.x1; x++) {
                const trn_item *item = trn_items_find(table, trn_item_key(kind, x, z));
                if (item && item->value && !visit(user, item))
                    return false;
            }
        return true;
    }
    for (int32_t i = 0; i < table->count; i++) {
        const trn_item *item = &table->items[i];
        const int32_t x = trn_item_x(item->key), z = trn_item_z(item->key);
        if (item->value && trn_item_kind(item->key) == kind &&
            trn_fine_rects_meet(places, (trn_fine_rect){x, z, x, z}) && !visit(user, item))
            return false;
    }
    return true;
}
