/* Saved edits. docs/file-format.md gives the format. Only level 0 is saved: the rest is worked out
 * again, from the map that the edits are loaded over. */
#ifndef TRN_EDIT_SAVED_EDITS_H
#define TRN_EDIT_SAVED_EDITS_H

#include "edit/staged_edit.h"

/* `inputs` are the files that must not be replaced. */
bool trn_save_edits(trn_editor *editor, const char *path, const char *const *inputs,
                    size_t input_count, terrain_error *error);
bool trn_stage_saved_edits(trn_staged_edit *edit, const char *path);

#endif
