/* Reading settings from INI text, and remembering where each stands in it. */
#ifndef TRN_SETTINGS_INI_H
#define TRN_SETTINGS_INI_H

#include "settings/table.h"

enum {
    TRN_MAX_SETTINGS_BYTES = 1 << 20
};

/* Where the text names a setting for the last time. */
typedef struct trn_mention {
    int32_t line;   /* 0 if it never does. */
    trn_span value; /* With its quotes. */
    /* In a section's first setting: the end of the last line under its heading that is no comment.
     */
    const char *section_end;
} trn_mention;

typedef struct trn_ini {
    char *text;                 /* UTF-8. */
    terrain_settings *settings; /* What the text leaves them as. */
    trn_mention *mentions;      /* By the setting's index. */
} trn_ini;

/* Reads `bytes` on top of `base`, with its hooks. Relative paths get `folder` before them. Always
 * call trn_ini_close afterwards. */
bool trn_ini_read(trn_ini *ini, const terrain_settings *base, trn_span bytes, const char *origin,
                  trn_span folder, terrain_error *error);
/* The same for a file, whose relative paths start from its own folder. */
bool trn_ini_load(trn_ini *ini, const terrain_settings *base, const char *path,
                  terrain_error *error);
void trn_ini_close(trn_ini *ini, const trn_host *host);

#endif
