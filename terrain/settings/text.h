/* Pieces of text, and a builder that counts what does not fit, as snprintf does.
 * Nothing here depends on the locale. */
#ifndef TRN_SETTINGS_TEXT_H
#define TRN_SETTINGS_TEXT_H

#include "base/error.h"

typedef struct trn_span {
    const char *start, *end;
} trn_span;

/* The arguments for "%.*s". Long text is cut, to leave room for the rest of a message. */
#define TRN_SHOW(span) (trn_length(span) < 80 ? (int)trn_length(span) : 80), (span).start

trn_span trn_span_of(const char *text);
size_t trn_length(trn_span span);
/* Drops white space, no-break spaces included, from both ends. */
trn_span trn_trim(trn_span span);
/* The first byte that is one of `bytes`, or the span's end. */
const char *trn_find(trn_span span, const char *bytes);
/* Steps past `prefix` if the span starts with it. */
bool trn_skip(trn_span *span, const char *prefix);

/* Lower case, and '_' for '-': the form in which names and words are compared. */
char trn_fold(char letter);
bool trn_same_word(trn_span a, trn_span b);

typedef struct trn_text {
    char *bytes; /* Always ends in a zero. May be NULL, to measure. */
    size_t capacity, length;
} trn_text;

trn_text trn_text_in(char *bytes, size_t capacity);
void trn_add_span(trn_text *text, trn_span span);
void trn_add(trn_text *text, const char *more);

#endif
