/* One setting's value, to and from text. `values` is the struct of the row's section. */
#ifndef TRN_SETTINGS_VALUE_H
#define TRN_SETTINGS_VALUE_H

#include "settings/section.h"
#include "settings/text.h"

/* On failure `values` is unchanged, and `reason` gets the end of a sentence whose subject is the
 * setting: "must be on or off". */
bool trn_value_parse(const trn_row *row, trn_span text, unsigned char *values, trn_text *reason);
void trn_add_value(trn_text *text, const trn_row *row, const unsigned char *values);
/* What the row accepts: "a number from 1 to 64, or auto". */
void trn_add_allowed(trn_text *text, const trn_row *row);

/* Whether `text` is a path that depends on the current folder. */
bool trn_is_relative_path(const trn_row *row, trn_span text);
/* Fills what the row alone can tell. */
void trn_describe_row(const trn_row *row, terrain_setting_info *info);

#endif
