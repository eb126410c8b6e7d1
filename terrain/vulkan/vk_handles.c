/* The table of handles, and destroying objects once no frame uses them. Releasing allocates
 * nothing, so it cannot fail. */
#include "vk_device.h"

terrain_handle trn_vk_add(trn_vk_device *self, trn_vk_object *object, terrain_error *error)
{
    while (self->first_vacancy < self->object_room && self->objects[self->first_vacancy])
        self->first_vacancy++;
    if (self->first_vacancy == self->object_room) {
        void *grown = trn_vk_grow(self, (void *)self->objects, &self->object_room,
                                  sizeof(trn_vk_object *), error);
        if (!grown) {
            trn_vk_retire(self, object);
            return 0;
        }
        self->objects = (trn_vk_object **)grown;
    }
    self->objects[self->first_vacancy] = object;
    return ++self->first_vacancy;
}

void *trn_vk_find(const trn_vk_device *self, terrain_handle handle)
{
    return handle ? self->objects[handle - 1] : NULL;
}

void trn_vk_retire(trn_vk_device *self, void *object)
{
    trn_vk_object *header = object;
    if (!header)
        return;
    header->last_frame = self->frame;
    header->next_retired = self->retired;
    self->retired = header;
}

void trn_vk_destroy_retired(trn_vk_device *self)
{
    for (trn_vk_object **link = &self->retired; *link;) {
        trn_vk_object *object = *link;
        if (object->last_frame > self->finished_frame) {
            link = &object->next_retired;
            continue;
        }
        *link = object->next_retired;
        object->destroy(self, object);
    }
}

void trn_vk_release(terrain_device *device, terrain_resource_kind kind, terrain_handle handle)
{
    trn_vk_device *self = trn_vk_of(device);
    if (!handle || kind == TERRAIN_RESOURCE_TIMESTAMP)
        return;
    trn_vk_retire(self, self->objects[handle - 1]);
    self->objects[handle - 1] = NULL;
    if (handle - 1 < self->first_vacancy)
        self->first_vacancy = handle - 1;
}
