/* Finding settings by name, and suggesting the nearest when there is none. */
#ifndef TRN_SETTINGS_NAMES_H
#define TRN_SETTINGS_NAMES_H

#include "settings/table.h"

/* With an empty `section`, `key` is a whole name: "section.key". */
bool trn_find_setting(const terrain_settings *settings, trn_span section, trn_span key,
                      trn_setting *setting, terrain_error *error);
/* Gives the section's first setting. */
bool trn_find_section(const terrain_settings *settings, trn_span section, trn_setting *setting,
                      terrain_error *error);

#endif
