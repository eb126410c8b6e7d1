/* The value of a row of the kind TRN_SET, to and from text. */
#ifndef TRN_SETTINGS_SET_VALUE_H
#define TRN_SETTINGS_SET_VALUE_H

#include "settings/section.h"
#include "settings/text.h"

/* Members are parted by commas or spaces, and there must be at least one. */
bool trn_read_set(const trn_row *row, trn_span text, trn_set *set);
void trn_add_set(trn_text *text, const trn_row *row, trn_set set);

#endif
