/* The settings of all sections as one list, and where a settings object keeps each. */
#ifndef TRN_SETTINGS_TABLE_H
#define TRN_SETTINGS_TABLE_H

#include "base/host.h"
#include "settings/section.h"
#include "settings/text.h"

enum {
    TRN_NAME_BYTES = 64
};

/* The value of one of the host's own settings. */
typedef struct trn_host_value {
    int word;
    double number;
} trn_host_value;

struct terrain_settings {
    trn_host host;
    trn_section host_section; /* Its name is NULL if the host has added none. */
    trn_row host_rows[TERRAIN_MAX_HOST_SETTINGS];
    /* The sections' structs, one after another, and then the host's values. */
    _Alignas(double) unsigned char values[];
};

/* A place in the list. Visit all with:
 *     for (trn_setting setting = {0}; trn_next_setting(settings, &setting);) */
typedef struct trn_setting {
    const trn_section *section;
    const trn_row *row;
    int32_t number; /* Which copy of the section, from 1. */
    size_t start;   /* Of that copy's struct, in `values`. */
    size_t index;   /* In the whole list. */
    size_t section_index;
} trn_setting;

/* If `settings` is NULL, the list has terrain's own sections alone. */
bool trn_next_setting(const terrain_settings *settings, trn_setting *setting);
size_t trn_setting_count(const terrain_settings *settings);
size_t trn_values_size(void);

const char *trn_setting_initial(const trn_setting *setting);
/* "surface" or "layer2". */
void trn_add_section_name(trn_text *text, const trn_setting *setting);

/* Changes nothing when it fails. */
bool trn_setting_assign(terrain_settings *settings, const trn_setting *setting, trn_span value,
                        terrain_error *error);
/* Gives every setting its default. */
void trn_settings_reset(terrain_settings *settings);
/* Settings that hold the defaults. Free them with terrain_settings_destroy. */
terrain_settings *trn_settings_create(const trn_host *host, terrain_error *error);

#endif
