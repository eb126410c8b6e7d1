#include "viewer/tuning.h"

#include "common/console.h"
#include "system/fail.h"

static terrain_settings *duplicate(const terrain_settings *settings, terrain_error *error)
{
    terrain_settings *copy = settings ? terrain_settings_create(console_hooks(), error) : NULL;
    terrain_settings_copy(copy, settings);
    return copy;
}

/* The defaults, if `path` is NULL. */
static terrain_settings *read_file(const char *path, terrain_error *error)
{
    return command_line_settings(&(command_line){.config = path}, error);
}

static bool watch_file(tuning *self, const char *path, terrain_error *error)
{
    return watch_start(&self->file, path) ||
           DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory.");
}

/* A file that the user chose is often a game's, which needs its heights' scale saved in it. */
static map_scope scope_of(const tuning *self)
{
    return self->desc.file_is_default ? MAP_SCOPE_IMPORT_AND_HEIGHTS : MAP_SCOPE_IMPORT;
}

static bool counts_for(map_key given_with, map_key map)
{
    return given_with == map || given_with == GENERATED_MAP_KEY;
}

/* Gives `to` the values in `from` of those settings by which the file describes `map`. */
static bool copy_described(const tuning *self, map_key map, terrain_settings *to,
                           const terrain_settings *from, terrain_error *error)
{
    terrain_settings *defaults = read_file(NULL, error);
    if (!defaults)
        return false;
    for (setting_name name = {0}; map_settings_next(from, scope_of(self), &name);)
        if (counts_for(self->map_of_file, map) &&
            !setting_equal(self->from_file, defaults, name.text))
            setting_copy(to, from, name.text);
    terrain_settings_destroy(defaults);
    return true;
}

/* New settings for `map`, from all but the keys. */
static terrain_settings *compose(const tuning *self, map_key map, terrain_error *error)
{
    const command_line *line = self->desc.line;
    terrain_settings *of_map = map_settings_recall(map, error);
    terrain_settings *whole = of_map ? duplicate(self->from_file, error) : NULL;
    if (whole && copy_described(self, map, of_map, self->from_file, error) &&
        (!counts_for(self->map_of_line, map) || command_line_assign(line, of_map, error)) &&
        command_line_assign(line, whole, error)) {
        map_settings_copy(whole, of_map, scope_of(self));
    } else {
        terrain_settings_destroy(whole);
        whole = NULL;
    }
    terrain_settings_destroy(of_map);
    return whole;
}

bool tuning_start(tuning *self, const tuning_desc *desc, terrain_error *error)
{
    *self = (tuning){.desc = *desc, .map_of_file = desc->map, .map_of_line = desc->map};
    const char *path = desc->line->config;
    if (path && !watch_file(self, path, error))
        return false;
    self->from_file = read_file(path, error);
    self->loaded = self->from_file ? compose(self, desc->map, error) : NULL;
    self->current = duplicate(self->loaded, error);
    return self->current != NULL;
}

void tuning_stop(tuning *self)
{
    watch_stop(&self->file);
    terrain_settings_destroy(self->from_file);
    terrain_settings_destroy(self->loaded);
    terrain_settings_destroy(self->current);
}

/* Takes `wanted` over. */
static bool adopt(tuning *self, terrain_settings *wanted, terrain_error *error)
{
    const bool applied = self->desc.apply(self->desc.user, wanted, error);
    if (applied)
        terrain_settings_copy(self->current, wanted);
    else
        self->desc.apply(self->desc.user, self->current, NULL);
    terrain_settings_destroy(wanted);
    return applied;
}

bool tuning_load(tuning *self, const char *path, map_key map, terrain_error *error)
{
    const bool same_file = path == self->file.path;
    tuning next = *self;
    next.from_file = read_file(path, error);
    if (!next.from_file)
        return false;
    next.desc.file_is_default &= same_file;
    if (!same_file || !map_settings_equal(next.from_file, self->from_file, scope_of(&next)))
        next.map_of_file = map;
    next.loaded = compose(&next, self->desc.map, error);

    terrain_settings *wanted = duplicate(next.loaded, error);
    char name[sizeof(setting_name)];
    for (size_t i = 0; wanted && terrain_settings_name(wanted, i, name, sizeof name) > 0; i++)
        if (!setting_equal(self->current, self->loaded, name) &&
            setting_equal(next.loaded, self->loaded, name))
            setting_copy(wanted, self->current, name);
    const bool adopted = wanted && adopt(self, wanted, error);
    terrain_settings_destroy(adopted ? self->from_file : next.from_file);
    terrain_settings_destroy(adopted ? self->loaded : next.loaded);
    if (adopted)
        *self = next;
    return adopted && (same_file || watch_file(self, path, error));
}

bool tuning_press(tuning *self, const binding *key, bool backwards, const binding_context *context,
                  terrain_error *error)
{
    terrain_settings *wanted = duplicate(self->current, error);
    if (wanted && binding_apply(key, backwards, context, wanted, error))
        return adopt(self, wanted, error);
    terrain_settings_destroy(wanted);
    return false;
}

bool tuning_set(tuning *self, const char *name, const char *value, terrain_error *error)
{
    terrain_settings *wanted = duplicate(self->current, error);
    if (wanted && terrain_settings_set(wanted, name, value, error))
        return adopt(self, wanted, error);
    terrain_settings_destroy(wanted);
    return false;
}

bool tuning_save(tuning *self, const char *path, terrain_error *error)
{
    const map_key map = self->desc.map;
    terrain_settings *saved = duplicate(self->current, error);
    if (!saved)
        return false;
    /* A viewer that started frozen would have nothing to show. */
    terrain_settings_set(saved, "debug.freeze", "off", NULL);
    map_settings_copy(saved, self->from_file, scope_of(self));
    const bool written = copy_described(self, map, saved, self->current, error) &&
                         map_settings_remember(map, self->current, scope_of(self), error) &&
                         terrain_settings_save(saved, path, error);
    terrain_settings_destroy(saved);
    return written && watch_file(self, path, error) &&
           tuning_load(self, self->file.path, self->map_of_file, error);
}

bool tuning_is_unsaved(const tuning *self)
{
    /* An answer to a refused map is remembered at once, with no save. */
    terrain_settings *remembered = map_settings_recall(self->desc.map, NULL);
    const bool import_is_kept =
        remembered && map_settings_equal(remembered, self->current, MAP_SCOPE_IMPORT);
    terrain_settings_destroy(remembered);
    char name[sizeof(setting_name)];
    for (size_t i = 0; terrain_settings_name(self->current, i, name, sizeof name) > 0; i++)
        if (strstr(name, "debug.") != name &&
            !(import_is_kept && strstr(name, "import.") == name) &&
            !setting_equal(self->current, self->loaded, name))
            return true;
    return false;
}

terrain_settings *tuning_for_map(const tuning *self, map_key map, terrain_error *error)
{
    if (map == self->desc.map)
        return duplicate(self->current, error);
    terrain_settings *of_map = compose(self, map, error);
    terrain_settings *wanted = of_map ? duplicate(self->current, error) : NULL;
    if (wanted)
        map_settings_copy(wanted, of_map, scope_of(self));
    terrain_settings_destroy(of_map);
    return wanted;
}

void tuning_change_map(tuning *self, map_key map, const terrain_settings *settings)
{
    if (map == self->desc.map)
        return;
    self->desc.map = map;
    map_settings_copy(self->loaded, settings, scope_of(self));
    terrain_settings_copy(self->current, settings);
    if (self->map_of_file == GENERATED_MAP_KEY)
        self->map_of_file = map;
    if (self->map_of_line == GENERATED_MAP_KEY)
        self->map_of_line = map;
}

bool tuning_is_for_opening(const char *name)
{
    return strstr(name, "import.") == name || strcmp(name, "streaming.ram_mb") == 0 ||
           strcmp(name, "streaming.gpu_mb") == 0;
}

bool tuning_needs_reopening(const terrain_settings *a, const terrain_settings *b)
{
    char name[sizeof(setting_name)];
    for (size_t i = 0; terrain_settings_name(a, i, name, sizeof name) > 0; i++)
        if (tuning_is_for_opening(name) && !setting_equal(a, b, name))
            return true;
    return false;
}
