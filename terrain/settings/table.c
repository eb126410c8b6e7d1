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
    return section_start(NULL) + TERRAIN_MAX_HOST_SETTINGS * sizeof(trn_host_value);
}

size_t trn_setting_count(const terrain_settings *settings)
{
    size_t count = 0;
    for (trn_setting setting = {0}; trn_next_setting(settings, &setting);)
        count++;
    return count;
}

static const trn_section *section_at(const terrain_settings *settings, size_t index)
{
    const size_t own = TRN_COUNT(sections) - 1;
    if (index < own)
        return sections[index];
    return index == own && settings && settings->host_section.name ? &settings->host_section : NULL;
}

bool trn_next_setting(const terrain_settings *settings, trn_setting *setting)
{
    if (!setting->section) {
        *setting = (trn_setting){.section = sections[0], .row = sections[0]->rows, .number = 1};
        return true;
    }
    setting->index++;
    if (++setting->row < setting->section->rows + setting->section->row_count)
        return true;
    setting->start += setting->section->size;
    if (++setting->number > count_copies(setting->section)) {
        setting->section = section_at(settings, ++setting->section_index);
        setting->number = 1;
    }
    setting->row = setting->section ? setting->section->rows : NULL;
    return setting->section != NULL;
}

const char *trn_setting_initial(const trn_setting *setting)
{
    for (size_t i = 0; i < setting->section->override_count; i++) {
        const trn_override *other = &setting->section->overrides[i];
        if (other->number == setting->number && strcmp(other->key, setting->row->key) == 0)
            return other->initial;
    }
    return setting->row->initial;
}

void trn_add_section_name(trn_text *text, const trn_setting *setting)
{
    trn_add(text, setting->section->name);
    if (setting->section->repeats > 0)
        trn_add_number(text, setting->number);
}

bool trn_setting_assign(terrain_settings *settings, const trn_setting *setting, trn_span value,
                        terrain_error *error)
{
    char reason[512];
    trn_text reason_text = trn_text_in(reason, sizeof reason);
    if (trn_value_parse(setting->row, value, settings->values + setting->start, &reason_text))
        return true;
    char section[TRN_NAME_BYTES];
    trn_text section_text = trn_text_in(section, sizeof section);
    trn_add_section_name(&section_text, setting);
    return TRN_FAIL(error, TERRAIN_ERROR_SETTING, "%s.%s cannot be \"%.*s\": it %s.", section,
                    setting->row->key, TRN_SHOW(value), reason);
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
    for (trn_setting setting = {0}; trn_next_setting(NULL, &setting);)
        if (setting.section == section)
            (void)trn_value_parse(setting.row, trn_span_of(trn_setting_initial(&setting)),
                                  values + (setting.start - start), &unheard);
}

void trn_settings_reset(terrain_settings *settings)
{
    for (trn_setting setting = {0}; trn_next_setting(settings, &setting);)
        (void)trn_setting_assign(settings, &setting, trn_span_of(trn_setting_initial(&setting)),
                                 NULL);
}

terrain_settings *trn_settings_create(const trn_host *host, terrain_error *error)
{
    terrain_settings *settings =
        trn_allocate(host, 1, sizeof *settings + trn_values_size(), true, error);
    if (!settings)
        return NULL;
    settings->host = *host;
    trn_settings_reset(settings);
    return settings;
}

void terrain_settings_copy(terrain_settings *to, const terrain_settings *from)
{
    if (!to || !from || to == from)
        return;
    memcpy(to->values, from->values, trn_values_size());
    memcpy(to->host_rows, from->host_rows, sizeof to->host_rows);
    to->host_section = from->host_section;
    to->host_section.rows = to->host_rows;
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
