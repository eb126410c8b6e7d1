#include "support/test.h"

#include <stdlib.h>

#include "lod_stage.h"

void count_upload(trn_uploader *uploader, trn_pool pool, int32_t slot, trn_tile_key key,
                  const trn_tile *tile, trn_tile_rows rows)
{
    (void)pool, (void)slot, (void)key, (void)tile;
    (void)rows;
    uploader->uploads++;
}

lod_stage *open_stage(const terrain_source *source, const char *ini, int32_t slots)
{
    terrain_error error;
    lod_stage *self = calloc(1, sizeof *self);
    assert_non_null(self);
    faults_init(&self->faults);
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    assert_ok(terrain_settings_parse(settings, ini, strlen(ini), "test", &error), error);
    const terrain_world_desc desc = {
        .size = sizeof desc, .source = source, .settings = settings, .hooks = &self->faults.hooks};
    assert_ok(self->world = terrain_world_create(&desc, &error), error);
    terrain_settings_destroy(settings);
    const int32_t capacities[TRN_POOL_COUNT] = {slots, slots, 0};
    assert_true(trn_residency_init(&self->residency, self->world, capacities, count_upload,
                                   &self->uploader, NULL));
    for (int i = 0; i < 2; i++)
        assert_true(trn_lod_init(&self->lods[i], &self->residency, NULL));
    return self;
}

void close_stage(lod_stage *self)
{
    for (int i = 0; i < 2; i++)
        trn_lod_free(&self->lods[i]);
    trn_residency_free(&self->residency);
    terrain_world_destroy(self->world);
    assert_true(faults_clean(&self->faults));
    free(self);
}

void update_at(trn_lod *lod, double x, double y, double z, trn_pace pace)
{
    const trn_eye eye = {{x, y, z}, {1, 0, 0}, 400, 0.8F, .range = INFINITY};
    assert_true(trn_lod_update(lod, &eye, 1 / 60.0, pace, NULL));
}

void come_to_rest(trn_lod *lod, double x, double y, double z)
{
    int frames = 0;
    do {
        update_at(lod, x, y, z, TRN_PACE_EASE);
        trn_stream_wait(lod->stream);
    } while (!lod->settled && ++frames < 5000);
    assert_true(lod->settled);
}

trn_selection selection_for(const trn_lod *lod)
{
    const int32_t capacity = 3 * lod->tree.capacity + 1;
    const trn_selection selection = {.patches = calloc((size_t)capacity, sizeof(trn_patch)),
                                     .capacity = capacity};
    assert_non_null(selection.patches);
    return selection;
}

void assert_same_mesh(trn_lod *a, trn_lod *b)
{
    trn_selection of_a = selection_for(a), of_b = selection_for(b);
    trn_select(&a->tree, &(trn_frustum){0}, &of_a);
    trn_select(&b->tree, &(trn_frustum){0}, &of_b);
    assert_int_equal(of_a.solid, 3 * a->tree.count + 1);
    assert_int_equal(of_a.solid, of_b.solid);
    for (int32_t i = 0; i < of_a.solid; i++)
        assert_memory_equal(&of_a.patches[i], &of_b.patches[i],
                            offsetof(trn_patch, slot_and_shift));
    free(of_a.patches);
    free(of_b.patches);
}
