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

void terrain_settings_copy(terrain_settings *to, const terrain_settings *from)
{
    if (to && from)
        memmove(to->values, from->values, trn_values_size());
}

static bool find(const terrain_settings *settings, const char *name, trn_slot *slot,
                 terrain_error *error)
{
    if (!settings || !name)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The settings or the name is NULL.");
    return trn_find_slot(trn_span_of(""), trn_span_of(name), slot, error);
}

bool terrain_settings_set(terrain_settings *settings, const char *name, const char *value,
                          terrain_error *error)
{
    if (!value)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The value is NULL.");
    trn_slot slot;
    return find(settings, name, &slot, error) &&
           trn_slot_set(settings, &slot, trn_span_of(value), error);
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
    const bool read = trn_ini_load(&ini, &settings->host, settings, path, error);
    return finish_reading(settings, &ini, read);
}

bool terrain_settings_parse(terrain_settings *settings, const char *text, size_t length,
                            const char *origin, terrain_error *error)
{
    if (!settings || (!text && length > 0))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The settings or the text is NULL.");
    const trn_span none = trn_span_of("");
    trn_ini ini;
    const bool read =
        trn_ini_read(&ini, &settings->host, settings, text ? (trn_span){text, text + length} : none,
                     origin ? origin : "settings", none, error);
    return finish_reading(settings, &ini, read);
}

size_t terrain_settings_get(const terrain_settings *settings, const char *name, char *text,
                            size_t capacity)
{
    trn_text value = trn_text_in(text, capacity);
    trn_slot slot;
    if (find(settings, name, &slot, NULL))
        trn_add_value(&value, slot.row, settings->values + slot.start);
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
    trn_span rest = trn_span_of(text);
    double number = 0;
    return trn_read_number(&rest, '.', &number) && rest.start == rest.end ? number : NAN;
}

size_t terrain_settings_print(const terrain_settings *settings, char *text, size_t capacity)
{
    trn_text file = trn_text_in(text, capacity);
    if (settings)
        trn_add_ini_file(&file, settings, &(trn_destination){.folder = trn_span_of("")});
    return file.length;
}
