/* Taking back the edits in an area. */
#include "edit/removed_plants.h"
#include "edit/shape_description.h"
#include "edit/staged_samples.h"

typedef struct reversion {
    trn_staged_edit *edit;
    terrain_area area;
    trn_fine_rect points;
} reversion;

static bool revert_page(void *user, const trn_item *item)
{
    const reversion *r = user;
    const trn_fine_rect part =
        trn_fine_overlap(r->points, trn_fine_square(trn_item_x(item->key), trn_item_z(item->key),
                                                    TRN_FINE_PAGE_SHIFT));
    trn_item_value *page = trn_edit_copy_page(r->edit, item->key);
    if (!page)
        return false;
    for (int32_t z = part.z0; z <= part.z1; z++)
        for (int32_t x = part.x0; x <= part.x1; x++)
            page->words[trn_fine_word_index(x, z)] = 0;
    return trn_edit_put_page(r->edit, item->key, page);
}

static bool revert_samples(void *user, const trn_item *item)
{
    const reversion *r = user;
    const int32_t shift = r->edit->editor->ground->fine.lattice.shift;
    trn_square_samples samples;
    trn_unpack_samples(item->value, &samples);
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++)
        for (int32_t i = 0; i < TRN_SQUARE_SIDE; i++) {
            const int32_t x = (trn_item_x(item->key) * TRN_SQUARE_SIDE + i) << shift;
            const int32_t z = (trn_item_z(item->key) * TRN_SQUARE_SIDE + j) << shift;
            if (trn_fine_rects_meet(r->points, (trn_fine_rect){x, z, x, z})) {
                samples.sets_height[j] &= ~(1U << i);
                samples.sets_hole[j] &= ~(1U << i);
            }
        }
    return trn_edit_put_samples(r->edit, item->key, &samples);
}

static bool revert_shape(void *user, const trn_item *item)
{
    const reversion *r = user;
    for (int32_t i = 0; i < trn_shape_point_count(item->value); i++) {
        const terrain_shape_point point = trn_shape_point(item->value, i);
        if (point.x < r->area.x0 || point.x > r->area.x1 || point.z < r->area.z0 ||
            point.z > r->area.z1)
            return true;
    }
    return trn_edit_put(r->edit, item->key, NULL);
}

static bool revert_plants(void *user, const trn_item *item)
{
    const reversion *r = user;
    return trn_edit_replant(r->edit, item, r->points);
}

bool trn_edit_revert(trn_staged_edit *edit, const terrain_area *area)
{
    const trn_item_table *items = &edit->editor->items;
    if (!area) {
        bool staged = true;
        for (int32_t i = 0; staged && i < items->count; i++)
            staged = trn_edit_put(edit, items->items[i].key, NULL);
        return staged;
    }
    if (!(area->x0 <= area->x1 && area->z0 <= area->z1))
        return TRN_FAIL(edit->error, TERRAIN_ERROR_ARGUMENT,
                        "An area needs x0 <= x1 and z0 <= z1, and no NaN.");
    const trn_fine_lattice *lattice = &edit->editor->ground->fine.lattice;
    reversion r = {edit, *area, trn_fine_points_in(lattice, *area)};
    for (int32_t channel = 0; channel < TRN_CHANNEL_COUNT; channel++)
        if (!trn_items_visit(items, channel, trn_fine_squares_of(r.points, TRN_FINE_PAGE_SHIFT),
                             revert_page, &r))
            return false;
    return trn_items_visit(items, TRN_ITEM_SAMPLES,
                           trn_fine_squares_of(r.points, lattice->shift + TRN_SQUARE_SHIFT),
                           revert_samples, &r) &&
           trn_items_visit(items, TRN_ITEM_SHAPE, TRN_ALL_PLACES, revert_shape, &r) &&
           trn_items_visit(items, TRN_ITEM_PLANTS, TRN_ALL_PLACES, revert_plants, &r);
}
