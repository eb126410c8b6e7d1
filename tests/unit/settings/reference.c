/* Makes data/terrain.ini and the tables of docs/settings.md from the settings' own descriptions.
 *     settings-reference write|check SOURCE_ROOT */
#include <stdio.h>

#include "base/reader.h"
#include "scene/scene_settings.h"
#include "settings/table.h"
#include "settings/value.h"

static const char marker[] = "<!-- The rest is written by the target settings-reference. -->\n";

static void add_code_cell(trn_text *text, const char *code)
{
    trn_add(text, *code ? " `" : "");
    trn_add(text, code);
    trn_add(text, *code ? "` |" : " |");
}

static void add_heading(trn_text *text, const trn_section *section)
{
    char heading[128];
    if (section->repeats > 0)
        (void)snprintf(heading, sizeof heading, "\n## [%s1] to [%s%d]\n\n", section->name,
                       section->name, (int)section->repeats);
    else
        (void)snprintf(heading, sizeof heading, "\n## [%s]\n\n", section->name);
    trn_add(text, heading);
    trn_add(text, section->help);
    trn_add(text, "\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n");
}

static void add_overrides(trn_text *text, const trn_section *section)
{
    if (section->override_count > 0)
        trn_add(text, "\n| Section | Defaults of its own |\n|---|---|");
    for (int32_t number = 1; number <= section->repeats; number++) {
        const trn_setting setting = {.section = section, .number = number};
        bool begun = false;
        for (size_t i = 0; i < section->override_count; i++) {
            if (section->overrides[i].number != number)
                continue;
            if (!begun) {
                trn_add(text, "\n| `");
                trn_add_section_name(text, &setting);
                trn_add(text, "` |");
            }
            trn_add(text, begun ? "; `" : " `");
            trn_add(text, section->overrides[i].key);
            trn_add(text, " = ");
            trn_add(text, section->overrides[i].initial);
            trn_add(text, "`");
            begun = true;
        }
        trn_add(text, begun ? " |" : "");
    }
    trn_add(text, section->override_count > 0 ? "\n" : "");
}

static void add_tables(trn_text *text, const terrain_settings *settings)
{
    for (trn_setting setting = {0}; trn_next_setting(settings, &setting);) {
        if (setting.number > 1)
            continue;
        if (setting.row == setting.section->rows)
            add_heading(text, setting.section);
        trn_add(text, "|");
        add_code_cell(text, setting.row->key);
        add_code_cell(text, setting.row->initial);
        trn_add(text, " ");
        trn_add_allowed(text, setting.row);
        trn_add(text, " | ");
        trn_add(text, setting.row->help);
        trn_add(text, " |\n");
        if (setting.row == setting.section->rows + setting.section->row_count - 1)
            add_overrides(text, setting.section);
    }
}

static bool replace(const char *path, const char *text, terrain_error *error)
{
    FILE *file = fopen(path, "wb");
    const bool written = file && fputs(text, file) >= 0;
    return (file && fclose(file) == 0 && written) ||
           TRN_FAIL(error, TERRAIN_ERROR_IO, "Cannot write %s.", path);
}

/* With `after`, the file's own text stays up to the end of that. */
static bool update(const trn_host *host, const char *root, const char *name, const char *after,
                   const char *made, bool write, terrain_error *error)
{
    static char wanted[1 << 18];
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/%s", root, name);
    size_t length = 0;
    char *old = (char *)trn_read_whole(host, path, sizeof wanted, &length, error);
    if (!old)
        return false;
    const char *kept = strstr(old, after);
    trn_text text = trn_text_in(wanted, sizeof wanted);
    trn_add_span(&text, (trn_span){old, kept ? kept : old + length});
    trn_add(&text, after);
    trn_add(&text, made);
    const bool current = strcmp(old, wanted) == 0;
    trn_free(host, old);
    if (write && !current)
        return replace(path, wanted, error);
    return current || TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                               "%s is out of date. Build the target settings-reference.", path);
}

int main(int argc, char **argv)
{
    static char file[1 << 17];
    static char tables[1 << 17];
    if (argc != 3)
        return 2;
    const bool write = strcmp(argv[1], "write") == 0;
    terrain_error error;
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    const bool made = settings && scene_settings_add(settings, &error);
    terrain_settings_print(settings, file, sizeof file);
    trn_text text = trn_text_in(tables, sizeof tables);
    add_tables(&text, settings);
    const bool done =
        made && update(&settings->host, argv[2], "data/terrain.ini", "", file, write, &error) &&
        update(&settings->host, argv[2], "docs/settings.md", marker, tables, write, &error);
    if (!done)
        (void)fprintf(stderr, "%s\n", error.message);
    terrain_settings_destroy(settings);
    return done ? 0 : 1;
}
