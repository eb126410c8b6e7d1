/* File names, words and numbers, as sources give them and as messages show them. */
#ifndef TRN_IMPORT_TEXT_H
#define TRN_IMPORT_TEXT_H

#include "settings/text.h"

/* From the name's last full stop; empty if it has none. */
const char *trn_extension(const char *path);
/* Whether `word` is in `list`, which has '|' between words. Ignores case. */
bool trn_is_one_of(const char *word, const char *list);

/* A whole text as a number, with a point or a comma, in any locale. "nan" and "inf" give
 * NaN. */
bool trn_read_decimal(const char *text, double *number);

typedef struct trn_decimal {
    char text[32];
} trn_decimal;
/* With a point in any locale. */
trn_decimal trn_show_decimal(double number);

/* Adds a space, and the path as one argument of a POSIX shell. */
void trn_add_argument(trn_text *command, const char *path);

typedef struct trn_argument {
    char text[300];
} trn_argument;
/* A path as such an argument, with the space; a stand-in if it is too long for a message. */
trn_argument trn_path_argument(const char *path);

#endif
