/* The one section of settings that a host may add to terrain's. */
#include "settings/names.h"
#include "settings/value.h"

static bool is_name(const char *name)
{
    const size_t length = name ? strlen(name) : 0;
    return length > 0 && length < TRN_NAME_BYTES &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

/* Also gives the setting its default in `values`. */
static bool describe(const terrain_host_setting *rows, size_t index, trn_row *row,
                     trn_host_value *values, terrain_error *error)
{
    const terrain_host_setting *given = &rows[index];
    if (!is_name(given->key) || !given->initial || !given->help)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Setting %zu needs a default, help, and a key of a-z, 0-9 and _.", index);
    for (size_t i = 0; i < index; i++)
        if (strcmp(rows[i].key, given->key) == 0)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Two settings are named %s.",
                            given->key);
    const size_t start = index * sizeof *values;
    *row = (trn_row){.key = given->key,
                     .offset = start + offsetof(trn_host_value, word),
                     .size = sizeof values->word,
                     .initial = given->initial,
                     .help = given->help,
                     TRN_RANGE(given->low, given->high),
                     .words = given->words,
                     .number_offset = start + offsetof(trn_host_value, number),
                     .kind = given->low < given->high ? TRN_WORD_OR_NUMBER : TRN_WORD};
    trn_text unheard = {0};
    return trn_value_parse(row, trn_span_of(row->initial), (unsigned char *)values, &unheard) ||
           TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "%s does not take its own default, \"%s\".",
                    row->key, row->initial);
}

bool terrain_settings_add_section(terrain_settings *settings, const char *name, const char *help,
                                  const terrain_host_setting *rows, size_t row_count,
                                  terrain_error *error)
{
    if (!settings || !is_name(name) || !help || !rows || row_count == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A section needs settings, help, rows, and a name of a-z, 0-9 and _.");
    if (row_count > TERRAIN_MAX_HOST_SETTINGS)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "[%s] has %zu settings; the limit is %d.", name,
                        row_count, TERRAIN_MAX_HOST_SETTINGS);
    trn_setting first;
    if (settings->host_section.name || trn_find_section(NULL, trn_span_of(name), &first, NULL))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The settings already have a section [%s].",
                        settings->host_section.name ? settings->host_section.name : name);

    trn_host_value values[TERRAIN_MAX_HOST_SETTINGS];
    memset(values, 0, sizeof values);
    for (size_t i = 0; i < row_count; i++)
        if (!describe(rows, i, &settings->host_rows[i], values, error))
            return false;
    memcpy(settings->values + trn_values_size() - sizeof values, values, sizeof values);
    settings->host_section = (trn_section){.name = name,
                                           .help = help,
                                           .size = sizeof values,
                                           .rows = settings->host_rows,
                                           .row_count = row_count};
    return true;
}
