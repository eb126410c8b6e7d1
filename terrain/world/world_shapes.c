/* The calls of terrain/shape.h. */
#include "edit/shape_description.h"
#include "edit/shape_layout.h"
#include "world/world_parts.h"

/* Under the editor's lock. NULL if there is no such shape. */
static const trn_item *find_shape(const terrain_world *world, uint32_t id, terrain_error *error)
{
    const trn_item *item =
        id >> TRN_ITEM_PLACE_BITS
            ? NULL
            : trn_items_find(&world->editor.items, trn_item_key(TRN_ITEM_SHAPE, (int32_t)id, 0));
    if (item && item->value)
        return item;
    trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "There is no shape with the id %u.", (unsigned)id);
    return NULL;
}

uint32_t terrain_add_shape(terrain_world *world, const terrain_shape *shape, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return 0;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    const uint32_t id = trn_edit_new_shape_id(&edit);
    return trn_world_finish_edit(world, &edit, id != 0 && trn_edit_put_shape(&edit, id, shape)) ? id
                                                                                                : 0;
}

bool terrain_change_shape(terrain_world *world, uint32_t id, const terrain_shape *shape,
                          terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    return trn_world_finish_edit(
        world, &edit, find_shape(world, id, error) && trn_edit_put_shape(&edit, id, shape));
}

bool terrain_remove_shape(terrain_world *world, uint32_t id, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    trn_staged_edit edit = trn_edit_begin(&world->editor, error);
    const trn_item *item = find_shape(world, id, error);
    return trn_world_finish_edit(world, &edit, item && trn_edit_put(&edit, item->key, NULL));
}

typedef struct id_list {
    uint32_t *ids;
    size_t count, capacity;
} id_list;

/* Ids come in ascending order or nearly, so an insertion moves few. */
static bool insert_id(void *user, const trn_item *item)
{
    id_list *list = user;
    const uint32_t id = (uint32_t)trn_item_x(item->key);
    size_t at = list->count < list->capacity ? list->count++ : list->capacity;
    for (; at > 0 && list->ids[at - 1] > id; at--)
        if (at < list->capacity)
            list->ids[at] = list->ids[at - 1];
    if (at < list->capacity)
        list->ids[at] = id;
    return true;
}

size_t terrain_list_shapes(terrain_world *world, uint32_t *ids, size_t capacity)
{
    if (!world)
        return 0;
    trn_editor *editor = &world->editor;
    trn_read_lock(&editor->editing);
    id_list list = {.capacity = capacity};
    list.ids = ids;
    if (ids)
        trn_items_visit(&editor->items, TRN_ITEM_SHAPE,
                        (trn_fine_rect){1, 0, (int32_t)editor->last_shape_id, 0}, insert_id, &list);
    const size_t count = editor->shape_count;
    trn_read_unlock(&editor->editing);
    return count;
}

static void lock_shapes(terrain_world *world)
{
    trn_read_lock(&world->editor.editing);
    trn_read_lock(&world->ground.streamer.querying);
}

static void unlock_shapes(terrain_world *world)
{
    trn_read_unlock(&world->ground.streamer.querying);
    trn_read_unlock(&world->editor.editing);
}

bool terrain_get_shape(terrain_world *world, uint32_t id, terrain_shape *shape,
                       terrain_shape_point *points, size_t capacity, terrain_error *error)
{
    if (!trn_world_given(world, error))
        return false;
    lock_shapes(world);
    const trn_item *item = find_shape(world, id, error);
    terrain_shape own = {0};
    if (item) {
        own = trn_shape_of(item->value);
        trn_scale_shape(&own, world->ground.surface.scale);
        own.points = own.point_count <= capacity ? points : NULL;
    }
    for (size_t i = 0; points && i < own.point_count && i < capacity; i++) {
        points[i] = trn_shape_point(item->value, (int32_t)i);
        points[i].y = trn_scaled(&world->ground.surface, points[i].y);
    }
    unlock_shapes(world);
    return item && TRN_GIVE(shape, &own, "terrain_shape", error);
}

size_t terrain_trace_shape(terrain_world *world, uint32_t id, terrain_shape_point *points,
                           size_t capacity)
{
    if (!world)
        return 0;
    lock_shapes(world);
    const trn_item *item = find_shape(world, id, NULL);
    size_t count = 0;
    for (int32_t i = 0; item && i < item->layout->span_count; i++) {
        const trn_shape_span *span = item->layout->spans[i];
        const trn_station *end = span->stations + span->piece_count + span->plan.ends_path;
        for (const trn_station *at = span->stations; at < end; at++, count++)
            if (points && count < capacity)
                points[count] = (terrain_shape_point){
                    at->x, trn_scaled(&world->ground.surface, at->y - span->style.depth), at->z};
    }
    unlock_shapes(world);
    return count;
}
