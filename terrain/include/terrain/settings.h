/* Settings: named values, set in code or read from an INI file. docs/settings.md lists them.
 * Names are "section.key". Names and words match in any letter case, and numbers read and print
 * alike in every locale. One thread at a time may change a settings object. */
#ifndef TERRAIN_SETTINGS_H
#define TERRAIN_SETTINGS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct terrain_settings terrain_settings;

/* Makes settings that hold the defaults. `hooks` may be NULL. */
TERRAIN_API terrain_settings *terrain_settings_create(const terrain_hooks *hooks,
                                                      terrain_error *error);
TERRAIN_API void terrain_settings_destroy(terrain_settings *settings);
/* Copies every value, and the host's own section. */
TERRAIN_API void terrain_settings_copy(terrain_settings *to, const terrain_settings *from);

#define TERRAIN_MAX_HOST_SETTINGS 32

/* One setting of the host's own. It takes a word, a number, or either. */
typedef struct terrain_host_setting {
    const char *key;
    const char *initial; /* The default, as a user would write it. */
    const char *help;    /* Whole sentences, for the printed file. */
    /* Optional, and ends with NULL. "off|no" is one word with two spellings; the first is printed.
     */
    const char *const *words;
    double low, high; /* The numbers that it takes, both ends included; none unless low < high. */
} terrain_host_setting;

/* Gives `settings` one section of the host's own, which is then read, checked, printed and saved as
 * terrain's are. The texts are not copied, and must outlive the settings and every copy of them.
 * Until a host adds a section named "scene", a file's [scene] is passed over, and saving keeps it.
 */
TERRAIN_API bool terrain_settings_add_section(terrain_settings *settings, const char *name,
                                              const char *help, const terrain_host_setting *rows,
                                              size_t row_count, terrain_error *error);

/* These four change nothing when they fail. A file changes only the settings that it names. */
TERRAIN_API bool terrain_settings_set(terrain_settings *settings, const char *name,
                                      const char *value, terrain_error *error);
TERRAIN_API bool terrain_settings_set_number(terrain_settings *settings, const char *name,
                                             double value, terrain_error *error);
TERRAIN_API bool terrain_settings_load(terrain_settings *settings, const char *path,
                                       terrain_error *error);
/* `origin` names the text in messages. */
TERRAIN_API bool terrain_settings_parse(terrain_settings *settings, const char *text, size_t length,
                                        const char *origin, terrain_error *error);

/* Writes the value as terrain_settings_set takes it. Like snprintf, returns the whole length;
 * that is 0 for an unknown name. */
TERRAIN_API size_t terrain_settings_get(const terrain_settings *settings, const char *name,
                                        char *text, size_t capacity);
/* On is 1, off is 0 and unlimited is infinity. NaN for any other word, and for an unknown name. */
TERRAIN_API double terrain_settings_get_number(const terrain_settings *settings, const char *name);
/* Lists the settings: writes the name of the one at `index`, from 0. Like snprintf, returns the
 * whole length; that is 0 past the last. */
TERRAIN_API size_t terrain_settings_name(const terrain_settings *settings, size_t index, char *text,
                                         size_t capacity);

/* What an editor needs to know of a setting. The pointers stay valid for ever; for a host's own
 * section they are the host's. */
typedef struct terrain_setting_info {
    size_t size;
    char name[128];
    const char *help, *section_help;
    const char *initial;      /* The default. */
    char allowed[256];        /* For people: "unlimited or a number from 1 to 64". */
    const char *const *words; /* As in terrain_host_setting, but never NULL. */
    bool words_only;
    int32_t numbers; /* How many a value has: 0 for words, lists and paths, 3 for a colour. */
    bool whole;
    double low, high;
} terrain_setting_info;

/* Describes the setting at `index`, as terrain_settings_name counts. Fails past the last. */
TERRAIN_API bool terrain_settings_describe(const terrain_settings *settings, size_t index,
                                           terrain_setting_info *info, terrain_error *error);

/* Writes all settings as a commented INI file. Like snprintf, returns the whole length. */
TERRAIN_API size_t terrain_settings_print(const terrain_settings *settings, char *text,
                                          size_t capacity);
/* Makes the file at `path` say what `settings` say, atomically. An existing file keeps its
 * comments and order; only the values that differ change. */
TERRAIN_API bool terrain_settings_save(const terrain_settings *settings, const char *path,
                                       terrain_error *error);

/* Reads exactly `count` numbers by the settings' rules. Spaces, commas, semicolons or "x" part
 * them. Where that gives too many, commas are decimal marks ("12,5;33"). One that could as well
 * part thousands ("1,500") is refused, unless another number shows that it does not ("1,500 0,25").
 * "nan" and "inf" are numbers. A failure spoils `numbers`. */
TERRAIN_API bool terrain_parse_numbers(const char *text, double *numbers, size_t count,
                                       terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
