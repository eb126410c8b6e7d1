/* File names, words and numbers, as sources give them and as messages show them. */
#ifndef TRN_IMPORT_SOURCE_TEXT_H
#define TRN_IMPORT_SOURCE_TEXT_H

#include "import/import_support.h"

/* The part of the path after its folders. */
const char *trn_source_name(const char *path);
/* Where the name's last extension starts, or else its end. */
const char *trn_source_extension(const char *path);
/* Whether the first `length` bytes of `text` end with a word of `list`, which is in lower case and
 * has '|' between words. Ignores case, and returns the length of that word, or 0. */
size_t trn_ending_among(const char *text, size_t length, const char *list);
bool trn_is_among(const char *word, const char *list);
/* The same for a file's name. Looks through ".gz", which only wraps a file. */
bool trn_is_named(const char *path, const char *endings);

/* Fails if the path is too long. */
bool trn_format_path(char path[TERRAIN_PATH_BYTES], terrain_error *error, const char *format, ...)
    IMPORT_PRINTF(3, 4);

typedef struct trn_shown_decimal {
    char text[32];
} trn_shown_decimal;
/* To that many significant digits, with a point in any locale. */
trn_shown_decimal trn_show_decimal(double number, int digits);

typedef struct trn_shell_argument {
    char text[300];
} trn_shell_argument;
/* A path as one argument of a POSIX shell; a stand-in if it is too long for a message. */
trn_shell_argument trn_quote_path(const char *path);

#endif
