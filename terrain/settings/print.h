/* Writing settings as INI text. */
#ifndef TRN_SETTINGS_PRINT_H
#define TRN_SETTINGS_PRINT_H

#include "settings/table.h"

/* Where the text will be kept, so that relative paths can be written to hold from there. */
typedef struct trn_destination {
    trn_span folder;            /* With its last separator; empty for the current folder. */
    const char *current_folder; /* Without; needed only if `folder` is not empty. */
} trn_destination;

/* A value as it stands in a file, in quotes if it needs them. */
void trn_add_ini_value(trn_text *text, const terrain_settings *settings, const trn_setting *setting,
                       const trn_destination *destination);
void trn_add_ini_file(trn_text *text, const terrain_settings *settings,
                      const trn_destination *destination);

#endif
