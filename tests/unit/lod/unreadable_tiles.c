/* What a view does while reads fail, and once they work again. */
#include "support/test.h"

#include <stdatomic.h>

#include "lod_stage.h"
#include "support/landforms.h"
#include "support/process.h"

/* The finest tile that starts at the map's corner cannot be read. */
static bool read_all_but_one(void *user, const terrain_lattice *lattice, float *heights,
                             terrain_error *error)
{
    if (lattice->columns[0] == 0 && lattice->rows[0] == 0 && lattice->column_count > 100 &&
        lattice->columns[100] == 100) {
        *error = (terrain_error){TERRAIN_ERROR_IO, "bad sector"};
        return false;
    }
    return landform_streamed(user).read(user, lattice, heights, error);
}

static int32_t finest_level_at_corner(const trn_patch_tree *tree)
{
    const trn_family *family = &tree->families[TRN_ROOT];
    while (family->children[0] != TRN_NO_FAMILY)
        family = &tree->families[family->children[0]];
    return family->shift - tree->surface.lattice.fraction_bits;
}

static void a_damaged_tile_is_reported_once_and_its_parent_drawn(void **state)
{
    (void)state;
    landform land = {LANDFORM_HILLS, 500, 500, 10, 10, 4};
    terrain_source source = landform_streamed(&land);
    source.read = read_all_but_one;
    lod_stage *self = open_stage(&source, "", 64);
    const double height = landform_height(&land, 1, 1) + 5;
    update_at(&self->lods[0], 10, height, 10, TRN_PACE_SETTLE);
    for (int frame = 0; frame < 100; frame++) {
        update_at(&self->lods[0], 10 + frame * 0.1, height, 10,
                  frame % 10 ? TRN_PACE_EASE : TRN_PACE_SETTLE);
        assert_false(self->lods[0].settled);
        assert_int_equal(trn_lod_missing_tiles(&self->lods[0]), 1);
    }
    assert_int_equal(finest_level_at_corner(&self->lods[0].tree), 1);
    assert_int_equal(faults_logged(&self->faults, "bad sector"), 1);
    close_stage(self);
}

typedef struct flaky_storage {
    landform land;
    atomic_bool down;
} flaky_storage;

static bool read_unless_down(void *user, const terrain_lattice *lattice, float *heights,
                             terrain_error *error)
{
    flaky_storage *storage = user;
    if (storage->down) {
        *error = (terrain_error){TERRAIN_ERROR_IO, "no connection"};
        return false;
    }
    return landform_streamed(&storage->land).read(&storage->land, lattice, heights, error);
}

static void full_detail_comes_back_by_itself(void **state)
{
    (void)state;
    flaky_storage storage = {.land = {LANDFORM_HILLS, 513, 513, 10, 10, 4}};
    terrain_source source = landform_streamed(&storage.land);
    lod_stage *healthy = open_stage(&source, "", 64);
    update_at(&healthy->lods[0], 2000, 700, 2000, TRN_PACE_SETTLE);

    source.read = read_unless_down;
    source.user = &storage;
    lod_stage *self = open_stage(&source, "", 64);
    trn_lod *lod = &self->lods[0];
    storage.down = true;
    update_at(lod, 2000, 700, 2000, TRN_PACE_SETTLE);
    assert_true(lod->tree.count < healthy->lods[0].tree.count / 4);
    assert_true(!lod->settled && trn_lod_missing_tiles(lod) > 1 && lod->wants.count == 0);

    storage.down = false;
    for (int frame = 0; !lod->settled && frame < 30000; frame++) {
        update_at(lod, 2000, 700, 2000, TRN_PACE_EASE);
        process_sleep(0.002);
    }
    assert_true(lod->settled);
    assert_int_equal(trn_lod_missing_tiles(lod), 0);
    assert_same_mesh(lod, &healthy->lods[0]);
    assert_int_equal(self->residency.pools[TRN_POOL_SLOPES].filled,
                     healthy->residency.pools[TRN_POOL_SLOPES].filled);
    close_stage(self);
    close_stage(healthy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_tile_is_reported_once_and_its_parent_drawn),
        cmocka_unit_test(full_detail_comes_back_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
