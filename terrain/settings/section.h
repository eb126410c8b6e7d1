/* How a section of the settings is described. The parser, its checks, the printed file and
 * docs/settings.md all come from these descriptions.
 *
 * To add a section, declare a struct of its values and an accessor, describe the struct in a new
 * file in sections/ (surface_section.c is a short one), and name it in TRN_SECTIONS below. Then
 * build the target settings-reference, which rewrites data/terrain.ini and docs/settings.md. */
#ifndef TRN_SETTINGS_SECTION_H
#define TRN_SETTINGS_SECTION_H

#include <float.h>
#include <math.h>

#include <terrain/settings.h>

#include "base/error.h"

/* In the order in which they are printed. */
#define TRN_SECTIONS(X)                                                                            \
    X(trn_tessellation_section)                                                                    \
    X(trn_surface_section)                                                                         \
    X(trn_mesh_section)                                                                            \
    X(trn_streaming_section)                                                                       \
    X(trn_import_section)                                                                          \
    X(trn_look_section)                                                                            \
    X(trn_light_section)                                                                           \
    X(trn_layer_section)                                                                           \
    X(trn_plants_section)                                                                          \
    X(trn_kind_section)                                                                            \
    X(trn_debug_section)

/* Each kind names the type of its field. */
typedef enum trn_kind {
    TRN_NUMBER,         /* double, or double[2] or double[3] for a pair or a colour. */
    TRN_INTEGER,        /* int32_t, or an array of two or three. */
    TRN_SWITCH,         /* bool */
    TRN_WORD,           /* An enum: the index into `words`. */
    TRN_WORD_OR_NUMBER, /* The same, but one past the last word if a number was given. */
    TRN_SET,            /* trn_set: any of the words, and of at most 32 whole numbers. */
    TRN_PATH            /* char[TRN_PATH_BYTES]; empty for none. */
} trn_kind;

enum {
    TRN_PATH_BYTES = 1024
};

typedef struct trn_set {
    uint32_t words, numbers; /* A bit for each; the numbers count from the row's lowest. */
} trn_set;

typedef struct trn_row {
    const char *key;
    size_t offset, size;
    const char *initial; /* The default, as a user would write it. */
    const char *help;    /* Whole sentences, which name the unit. */

    double low, high; /* Inclusive. */
    /* Made with TRN_WORDS. "feet|ft" is one word with two spellings. For a number or an integer
     * there is at most one word, which stores `word_value`. For a path, words are kept as text. */
    const char *const *words;
    double word_value;
    size_t number_offset; /* Of the double that TRN_WORD_OR_NUMBER fills. */

    trn_kind kind;
    bool one_fills_all; /* A single number may stand for a pair or a triple. */
    bool ascending;     /* A pair's first number must be the lower. */
} trn_row;

/* The start of a row, whose key is the name of its field unless it is given. */
#define TRN_ROW(type, field, of_kind, text) TRN_NAMED_ROW(type, #field, field, of_kind, text)
#define TRN_NAMED_ROW(type, name, field, of_kind, text)                                            \
    .key = (name), .offset = offsetof(type, field), .size = sizeof(((type *)0)->field),            \
    .kind = (of_kind), .initial = (text)
#define TRN_RANGE(lowest, highest) .low = (lowest), .high = (highest)
#define TRN_FINITE TRN_RANGE(-DBL_MAX, DBL_MAX)
#define TRN_WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})
#define TRN_AUTO(value) TRN_WORDS("auto"), .word_value = (value)
#define TRN_UNLIMITED TRN_WORDS("unlimited|infinity|inf"), .word_value = INFINITY

/* A default that differs in one of a repeated section's copies: {2, "colour", "0.4, 0.3, 0.2"}. */
typedef struct trn_override {
    int32_t number; /* From 1, as in the section's name. */
    const char *key, *initial;
} trn_override;

typedef struct trn_section {
    const char *name;
    const char *help;
    size_t size; /* Of the struct of values. */
    const trn_row *rows;
    size_t row_count;

    /* If not 0, there are sections name1 to nameN, and the values are an array of N structs. */
    int32_t repeats;
    const trn_override *overrides;
    size_t override_count;
} trn_section;

#define TRN_ROWS(array) .rows = (array), .row_count = TRN_COUNT(array)
#define TRN_OVERRIDES(array) .overrides = (array), .override_count = TRN_COUNT(array)

#define TRN_DECLARE_SECTION(section) extern const trn_section section;
TRN_SECTIONS(TRN_DECLARE_SECTION)

/* For accessors: fills a section's struct, or array of structs. The defaults if `settings` is NULL.
 */
#define TRN_SECTION_VALUES(settings, section, values)                                              \
    trn_section_values(settings, &(section), (unsigned char *)(values))
void trn_section_values(const terrain_settings *settings, const trn_section *section,
                        unsigned char *values);

/* For accessors: where two settings conflict, lowers `*value` to `limit` and logs `reason`.
 * Conflicts are settled when values are used, so that the order of setting them cannot matter. */
void trn_settings_hold_below(const terrain_settings *settings, double *value, double limit,
                             const char *reason);

#endif
