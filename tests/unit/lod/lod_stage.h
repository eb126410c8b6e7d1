/* A world with two views' level of detail, and no GPU. */
#ifndef TESTS_UNIT_LOD_STAGE_H
#define TESTS_UNIT_LOD_STAGE_H

#include "lod/lod.h"
#include "lod/select.h"
#include "support/faults.h"

struct trn_uploader {
    int uploads;
};

typedef struct lod_stage {
    test_faults faults;
    terrain_world *world;
    trn_uploader uploader;
    trn_residency residency;
    trn_lod lods[2];
} lod_stage;

void count_upload(trn_uploader *uploader, trn_pool pool, int32_t slot, trn_tile_key key,
                  const trn_tile *tile, trn_tile_rows rows);
/* `slots` is the room on the GPU for heights, and for slopes. */
lod_stage *open_stage(const terrain_source *source, const char *ini, int32_t slots);
void close_stage(lod_stage *self);

/* One frame, looking east. */
void update_at(trn_lod *lod, double x, double y, double z, trn_pace pace);
void come_to_rest(trn_lod *lod, double x, double y, double z);

/* Free its patches. */
trn_selection selection_for(const trn_lod *lod);
/* The two would draw the same patches in the same way, with nothing culled. */
void assert_same_mesh(trn_lod *a, trn_lod *b);

#endif
