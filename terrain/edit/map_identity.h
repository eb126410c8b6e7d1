/* What tells one place from another, so that saved edits go only onto the ground that they were
 * made on. It must outlast a new bake of a map that was corrected here and there. */
#ifndef TRN_EDIT_MAP_IDENTITY_H
#define TRN_EDIT_MAP_IDENTITY_H

#include "tiles/bytes.h"
#include "tiles/store.h"

enum {
    TRN_MAX_LANDMARKS = (2 * TRN_BLOCK_CELLS + 1) * (2 * TRN_BLOCK_CELLS + 1)
};

typedef struct trn_map_identity {
    double spacing_x, spacing_z;
    bool georeferenced;
    double transform[6];
    uint32_t epsg_code;   /* 0 if the coordinate system names none. */
    uint32_t system_hash; /* Of its text. */
    /* The unedited heights of the pyramid's top level, row by row. */
    float landmarks[TRN_MAX_LANDMARKS];
    int32_t landmark_count;
} trn_map_identity;

/* `top` is the top tile of the heights, with no edits on it. */
void trn_identify_map(trn_map_identity *identity, const trn_map *map, const trn_height_tile *top);

void trn_pack_identity(trn_packer *packer, const trn_map_identity *identity);
/* The map's size, which the caller has checked, gives the count of landmarks. */
void trn_unpack_identity(trn_unpacker *unpacker, int32_t landmark_count,
                         trn_map_identity *identity);

/* Fails with a message that names the file and the difference. Both maps have the size `map`. */
bool trn_check_same_place(const trn_map_identity *saved, const trn_map_identity *own,
                          terrain_rect map, const char *path, terrain_error *error);

#endif
