/* The settings of all sections as one list, and where a settings object keeps each. */
#ifndef TRN_SETTINGS_TABLE_H
#define TRN_SETTINGS_TABLE_H

#include "base/host.h"
#include "settings/section.h"
#include "settings/text.h"

enum {
    TRN_NAME_BYTES = 64
};

struct terrain_settings {
    trn_host host;
    _Alignas(double) unsigned char values[]; /* The sections' structs, one after another. */
};

/* A place in the list. Visit all with: for (trn_slot slot = {0}; trn_next_slot(&slot);) */
typedef struct trn_slot {
    const trn_section *section;
    const trn_row *row;
    int32_t number; /* Which copy of the section, from 1. */
    size_t start;   /* Of that copy's struct, in `values`. */
    size_t index;   /* In the whole list. */
    size_t section_index;
} trn_slot;

bool trn_next_slot(trn_slot *slot);
size_t trn_slot_count(void);
size_t trn_values_size(void);

const char *trn_slot_initial(const trn_slot *slot);
/* "surface" or "layer2". */
void trn_add_section_name(trn_text *text, const trn_slot *slot);

/* Changes nothing when it fails. */
bool trn_slot_set(terrain_settings *settings, const trn_slot *slot, trn_span value,
                  terrain_error *error);
/* Settings that hold the defaults. Free them with terrain_settings_destroy. */
terrain_settings *trn_settings_create(const trn_host *host, terrain_error *error);

#endif
