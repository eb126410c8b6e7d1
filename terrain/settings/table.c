#include "settings/table.h"

#include "settings/number.h"
#include "settings/value.h"

#define ADDRESS(section) &(section),
static const trn_section *const sections[] = {TRN_SECTIONS(ADDRESS) NULL};

static int32_t count_copies(const trn_section *section)
{
    return section->repeats > 0 ? section->repeats : 1;
}

static size_t section_size(const trn_section *section)
{
    return section->size * (size_t)count_copies(section);
}

/* Where a section's values start; for NULL, where the last one's end. */
static size_t section_start(const trn_section *section)
{
    size_t start = 0;
    for (size_t i = 0; sections[i] && sections[i] != section; i++)
        start += section_size(sections[i]);
    return start;
}

size_t trn_values_size(void)
{
    return section_start(NULL);
}

size_t trn_slot_count(void)
{
    size_t count = 0;
    for (trn_slot slot = {0}; trn_next_slot(&slot);)
        count++;
    return count;
}

bool trn_next_slot(trn_slot *slot)
{
    if (!slot->section) {
        *slot = (trn_slot){.section = sections[0], .row = sections[0]->rows, .number = 1};
        return true;
    }
    slot->index++;
    if (++slot->row < slot->section->rows + slot->section->row_count)
        return true;
    slot->start += slot->section->size;
    if (++slot->number > count_copies(slot->section)) {
        slot->section = sections[++slot->section_index];
        slot->number = 1;
    }
    slot->row = slot->section ? slot->section->rows : NULL;
    return slot->section != NULL;
}

const char *trn_slot_initial(const trn_slot *slot)
{
    for (size_t i = 0; i < slot->section->override_count; i++) {
        const trn_override *other = &slot->section->overrides[i];
        if (other->number == slot->number && strcmp(other->key, slot->row->key) == 0)
            return other->initial;
    }
    return slot->row->initial;
}

void trn_add_section_name(trn_text *text, const trn_slot *slot)
{
    trn_add(text, slot->section->name);
    if (slot->section->repeats > 0)
        trn_add_number(text, slot->number);
}

bool trn_slot_set(terrain_settings *settings, const trn_slot *slot, trn_span value,
                  terrain_error *error)
{
    char reason[512];
    trn_text reason_text = trn_text_in(reason, sizeof reason);
    if (trn_value_parse(slot->row, value, settings->values + slot->start, &reason_text))
        return true;
    char section[TRN_NAME_BYTES];
    trn_text section_text = trn_text_in(section, sizeof section);
    trn_add_section_name(&section_text, slot);
    return TRN_FAIL(error, TERRAIN_ERROR_SETTING, "%s.%s cannot be \"%.*s\": it %s.", section,
                    slot->row->key, TRN_SHOW(value), reason);
}

void trn_section_values(const terrain_settings *settings, const trn_section *section,
                        unsigned char *values)
{
    const size_t start = section_start(section);
    if (settings) {
        memcpy(values, settings->values + start, section_size(section));
        return;
    }
    memset(values, 0, section_size(section));
    trn_text unheard = {0};
    for (trn_slot slot = {0}; trn_next_slot(&slot);)
        if (slot.section == section)
            (void)trn_value_parse(slot.row, trn_span_of(trn_slot_initial(&slot)),
                                  values + (slot.start - start), &unheard);
}

terrain_settings *trn_settings_create(const trn_host *host, terrain_error *error)
{
    terrain_settings *settings =
        trn_allocate(host, 1, sizeof *settings + trn_values_size(), false, error);
    if (!settings)
        return NULL;
    settings->host = *host;
    for (size_t i = 0; sections[i]; i++)
        trn_section_values(NULL, sections[i], settings->values + section_start(sections[i]));
    return settings;
}

void trn_settings_hold_below(const terrain_settings *settings, double *value, double limit,
                             const char *reason)
{
    if (*value <= limit)
        return;
    *value = limit;
    if (settings)
        trn_log(&settings->host, TERRAIN_LOG_WARNING, "%s", reason);
}
