#include <terrain/settings.h>

#include "settings/ini.h"
#include "settings/names.h"
#include "settings/number.h"
#include "settings/print.h"
#include "settings/value.h"

terrain_settings *terrain_settings_create(const terrain_hooks *hooks, terrain_error *error)
{
    trn_host host;
    return trn_host_init(&host, hooks, error) ? trn_settings_create(&host, error) : NULL;
}

void terrain_settings_destroy(terrain_settings *settings)
{
    if (settings)
        trn_free(&settings->host, settings);
}

static bool find(const terrain_settings *settings, const char *name, trn_setting *setting,
                 terrain_error *error)
{
    if (!settings || !name)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The settings or the name is NULL.");
    return trn_find_setting(settings, trn_span_of(""), trn_span_of(name), setting, error);
}

bool terrain_settings_set(terrain_settings *settings, const char *name, const char *value,
                          terrain_error *error)
{
    if (!value)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The value is NULL.");
    trn_setting setting;
    return find(settings, name, &setting, error) &&
           trn_setting_assign(settings, &setting, trn_span_of(value), error);
}

bool terrain_settings_set_number(terrain_settings *settings, const char *name, double value,
                                 terrain_error *error)
{
    char digits[32];
    trn_text text = trn_text_in(digits, sizeof digits);
    trn_add_number(&text, value);
    return terrain_settings_set(settings, name, digits, error);
}

/* Keeps what was read only if all of it was good. */
static bool finish_reading(terrain_settings *settings, trn_ini *ini, bool read)
{
    if (read)
        terrain_settings_copy(settings, ini->settings);
    trn_ini_close(ini, &settings->host);
    return read;
}

bool terrain_settings_load(terrain_settings *settings, const char *path, terrain_error *error)
{
    if (!settings)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The settings are NULL.");
    trn_ini ini;
    const bool read = trn_ini_load(&ini, settings, path, error);
    return finish_reading(settings, &ini, read);
}

bool terrain_settings_parse(terrain_settings *settings, const char *text, size_t length,
                            const char *origin, terrain_error *error)
{
    if (!settings || (!text && length > 0))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The settings or the text is NULL.");
    const trn_span none = trn_span_of("");
    trn_ini ini;
    const bool read = trn_ini_read(&ini, settings, text ? (trn_span){text, text + length} : none,
                                   origin ? origin : "settings", none, error);
    return finish_reading(settings, &ini, read);
}

size_t terrain_settings_get(const terrain_settings *settings, const char *name, char *text,
                            size_t capacity)
{
    trn_text value = trn_text_in(text, capacity);
    trn_setting setting;
    if (find(settings, name, &setting, NULL))
        trn_add_value(&value, setting.row, settings->values + setting.start);
    return value.length;
}

double terrain_settings_get_number(const terrain_settings *settings, const char *name)
{
    char text[TRN_PATH_BYTES];
    terrain_settings_get(settings, name, text, sizeof text);
    if (strcmp(text, "on") == 0)
        return 1;
    if (strcmp(text, "off") == 0)
        return 0;
    if (strcmp(text, "unlimited") == 0)
        return INFINITY;
    double number = 0;
    return terrain_parse_numbers(text, &number, 1, NULL) ? number : NAN;
}

size_t terrain_settings_name(const terrain_settings *settings, size_t index, char *text,
                             size_t capacity)
{
    trn_text name = trn_text_in(text, capacity);
    for (trn_setting setting = {0}; settings && trn_next_setting(settings, &setting);)
        if (setting.index == index) {
            trn_add_section_name(&name, &setting);
            trn_add(&name, ".");
            trn_add(&name, setting.row->key);
            break;
        }
    return name.length;
}

bool terrain_settings_describe(const terrain_settings *settings, size_t index,
                               terrain_setting_info *info, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_setting_info, ours);
    trn_setting setting;
    if (terrain_settings_name(settings, index, ours.name, sizeof ours.name) == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "There is no setting number %zu.", index);
    if (!find(settings, ours.name, &setting, error))
        return false;
    trn_describe_row(setting.row, &ours);
    ours.section_help = setting.section->help;
    ours.initial = trn_setting_initial(&setting);
    return TRN_GIVE(info, &ours, "terrain_setting_info", error);
}

size_t terrain_settings_print(const terrain_settings *settings, char *text, size_t capacity)
{
    trn_text file = trn_text_in(text, capacity);
    if (settings)
        trn_add_ini_file(&file, settings, &(trn_destination){.folder = trn_span_of("")});
    return file.length;
}
