/* Saving settings into a file that a person also edits: only the values that differ change. */
#include <errno.h>
#include <stdio.h>

#include <terrain/file.h>

#include "base/path.h"
#include "base/reader.h"
#include "settings/ini.h"
#include "settings/print.h"
#include "settings/value.h"

typedef struct ini_writer {
    const terrain_settings *settings;
    trn_destination destination;
    trn_ini old; /* Its text is NULL if there is no file yet. */
    const char *newline;
} ini_writer;

static bool differs(const ini_writer *self, const trn_setting *setting)
{
    char values[2][TRN_PATH_BYTES];
    for (int i = 0; i < 2; i++) {
        const terrain_settings *settings = i == 0 ? self->settings : self->old.settings;
        trn_text text = trn_text_in(values[i], sizeof values[i]);
        trn_add_value(&text, setting->row, settings->values + setting->start);
    }
    return strcmp(values[0], values[1]) != 0;
}

static bool is_missing(const ini_writer *self, const trn_setting *setting)
{
    return self->old.mentions[setting->index].line == 0 && differs(self, setting);
}

static const char *section_end(const ini_writer *self, const trn_setting *setting)
{
    return self->old.mentions[setting->index - (size_t)(setting->row - setting->section->rows)]
        .section_end;
}

/* Where in the old text a setting's value changes or its line goes; NULL if nowhere. */
static const char *place_of_change(const ini_writer *self, const trn_setting *setting)
{
    const trn_mention *mention = &self->old.mentions[setting->index];
    if (!differs(self, setting))
        return NULL;
    return mention->line > 0 ? mention->value.start : section_end(self, setting);
}

/* The earliest change that is not before `from`; NULL if there is none. */
static const char *next_change(const ini_writer *self, const char *from)
{
    const char *next = NULL;
    for (trn_setting setting = {0}; trn_next_setting(self->settings, &setting);) {
        const char *place = place_of_change(self, &setting);
        if (place && place >= from && (!next || place < next))
            next = place;
    }
    return next;
}

static void add_line(trn_text *text, const ini_writer *self, const trn_setting *setting)
{
    trn_add(text, self->newline);
    trn_add(text, setting->row->key);
    trn_add(text, " = ");
    trn_add_ini_value(text, self->settings, setting, &self->destination);
}

/* Makes the changes that belong at `place`, and returns where the old text goes on. */
static const char *add_changes(trn_text *text, const ini_writer *self, const char *place)
{
    const char *rest = place;
    for (trn_setting setting = {0}; trn_next_setting(self->settings, &setting);) {
        const trn_mention *mention = &self->old.mentions[setting.index];
        if (mention->line == 0 || place_of_change(self, &setting) != place)
            continue;
        rest = mention->value.end;
        trn_add(text, rest == place && place[-1] == '=' ? " " : "");
        trn_add_ini_value(text, self->settings, &setting, &self->destination);
        trn_add(text, *rest == ';' || *rest == '#' ? " " : "");
    }
    for (trn_setting setting = {0}; trn_next_setting(self->settings, &setting);)
        if (section_end(self, &setting) == place && is_missing(self, &setting))
            add_line(text, self, &setting);
    return rest;
}

static void add_new_sections(trn_text *text, const ini_writer *self)
{
    size_t headed = SIZE_MAX;
    for (trn_setting setting = {0}; trn_next_setting(self->settings, &setting);) {
        if (section_end(self, &setting) || !is_missing(self, &setting))
            continue;
        if (headed != setting.start) {
            trn_add(text, headed == SIZE_MAX ? "" : self->newline);
            trn_add(text, text->length > 0 ? self->newline : "");
            trn_add(text, "[");
            trn_add_section_name(text, &setting);
            trn_add(text, "]");
            headed = setting.start;
        }
        add_line(text, self, &setting);
    }
    trn_add(text, headed == SIZE_MAX ? "" : self->newline);
}

static void add_file(trn_text *text, const ini_writer *self)
{
    if (!self->old.text) {
        trn_add_ini_file(text, self->settings, &self->destination);
        return;
    }
    const char *rest = self->old.text;
    for (const char *place = next_change(self, rest); place;) {
        trn_add_span(text, (trn_span){rest, place});
        rest = add_changes(text, self, place);
        place = *place ? next_change(self, place + 1) : NULL;
    }
    trn_add(text, rest);
    add_new_sections(text, self);
}

static bool write_file(const ini_writer *self, const char *path, terrain_error *error)
{
    const trn_host *host = &self->settings->host;
    trn_text text = {0};
    add_file(&text, self);
    char *bytes = TRN_RESERVE(host, char, text.length + 1, error);
    if (!bytes)
        return false;
    text = trn_text_in(bytes, text.length + 1);
    add_file(&text, self);
    TERRAIN_DECLARE(terrain_output_desc, desc);
    desc.path = path;
    desc.kind = TERRAIN_FILE_SETTINGS;
    desc.hooks = &host->hooks;
    terrain_output *output = terrain_output_open(&desc, error);
    const bool written = output && terrain_output_write(output, bytes, text.length, error) &&
                         terrain_output_commit(output, error);
    terrain_output_close(output);
    trn_free(host, bytes);
    return written;
}

static bool is_absent(const char *path)
{
    uint64_t length = 0;
    const trn_os_file file = trn_os_open(path, &length);
    if (file == TRN_NO_FILE)
        return errno == ENOENT;
    trn_os_close(file);
    return false;
}

bool terrain_settings_save(const terrain_settings *settings, const char *path, terrain_error *error)
{
    if (!settings || !path)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The settings or the path is NULL.");
    char current_folder[TRN_PATH_BYTES];
    if (!trn_os_current_folder(current_folder, sizeof current_folder))
        return TRN_FAIL(error, TERRAIN_ERROR_IO,
                        "Cannot save %s: the current folder is unknown: %s.", path,
                        strerror(errno));
    /* Spelt as the settings' paths are, which it is compared with. */
    char place[TERRAIN_PATH_BYTES];
    (void)snprintf(place, sizeof place, "%s", path);
    trn_path_use_slashes(place);
    trn_path_use_slashes(current_folder);
    /* What is about to be replaced is on the disk, whatever the hooks would read. */
    trn_host host = settings->host;
    host.hooks.open_file = NULL;
    host.hooks.log = NULL;

    ini_writer self = {.settings = settings,
                       .destination = {{place, trn_path_name(place)}, current_folder}};
    /* What the file leaves out has its default. */
    terrain_settings *defaults = trn_settings_create(&host, error);
    terrain_settings_copy(defaults, settings);
    if (defaults)
        trn_settings_reset(defaults);
    bool saved = defaults && (is_absent(path) || trn_ini_load(&self.old, defaults, path, error));
    terrain_settings_destroy(defaults);
    self.newline = self.old.text && strstr(self.old.text, "\r\n") ? "\r\n" : "\n";
    saved = saved && write_file(&self, path, error);
    trn_ini_close(&self.old, &host);
    return saved;
}
