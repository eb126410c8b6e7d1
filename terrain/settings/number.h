/* Decimal numbers that read and print alike in every locale. */
#ifndef TRN_SETTINGS_NUMBER_H
#define TRN_SETTINGS_NUMBER_H

#include "settings/text.h"

/* Reads a number such as -1.5e3 from the start of `span`, and steps past it. `point` is the decimal
 * mark. A number too large for a double is infinite. */
bool trn_read_number(trn_span *span, char point, double *value);

/* Adds the fewest digits that read back as `value`. */
void trn_add_number(trn_text *text, double value);

#endif
