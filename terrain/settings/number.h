/* Decimal numbers that read and print alike in every locale. */
#ifndef TRN_SETTINGS_NUMBER_H
#define TRN_SETTINGS_NUMBER_H

#include "settings/text.h"

typedef enum trn_list_result {
    TRN_LIST_READ,
    TRN_LIST_AMBIGUOUS, /* The count is right only if a comma as in 1,500 is a decimal mark. */
    TRN_LIST_WRONG
} trn_list_result;

/* Reads all of `text` as exactly `count` numbers, by the rules at terrain_parse_numbers. */
trn_list_result trn_read_numbers(trn_span text, double *numbers, size_t count);

/* Adds the fewest digits that read back as `value`. */
void trn_add_number(trn_text *text, double value);

#endif
