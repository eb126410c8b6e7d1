/* Saved edits and messages of changes, which docs/file-format.md describes. Only items are saved:
 * the rest is worked out again, from the map that they are loaded over. */
#ifndef TRN_EDIT_SAVED_EDITS_H
#define TRN_EDIT_SAVED_EDITS_H

#include "edit/editor.h"

#define TRN_EDITS_MAGIC "TRNEDITS"

enum {
    TRN_EDITS_MAGIC_BYTES = 8,
    /* The first had no identity of the map, and the second only squares of samples. */
    TRN_EDITS_VERSION = 3
};

/* A record holds each word less the one this many before it, which is most like it. */
static inline int32_t trn_item_prediction(uint64_t key)
{
    return trn_item_kind(key) == TRN_ITEM_SHAPE ? 6 : trn_item_kind(key) == TRN_ITEM_PLANTS ? 4 : 1;
}

/* `inputs` are the files that must not be replaced. */
bool trn_save_edits(trn_editor *editor, const char *path, const char *const *inputs,
                    size_t input_count, terrain_error *error);
/* With a revision, as terrain_encode_changes; with NULL, as a file. */
bool trn_save_edits_to_memory(trn_editor *editor, uint64_t *revision, terrain_bytes *bytes,
                              terrain_error *error);

typedef enum trn_load_manner {
    TRN_LOAD_ON_TOP,
    TRN_LOAD_IN_PLACE,
    TRN_LOAD_MESSAGE
} trn_load_manner;

/* A file, or with no path some bytes. */
typedef struct trn_edits_source {
    const char *path;
    const uint8_t *bytes;
    size_t length;
    trn_load_manner manner;
    uint64_t revision; /* Set to the one that a message brings a world to. */
} trn_edits_source;

bool trn_stage_saved_edits(trn_staged_edit *edit, trn_edits_source *source);

#endif
