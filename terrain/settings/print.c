#include "settings/print.h"

#include "settings/value.h"

enum {
    COMMENT_COLUMNS = 98
};

static void add_quoted(trn_text *text, const char *value)
{
    trn_span rest = trn_span_of(value);
    if (trn_find(rest, ";#\"'") == rest.end && trn_length(trn_trim(rest)) == trn_length(rest)) {
        trn_add(text, value);
        return;
    }
    trn_add(text, "\"");
    for (; rest.start < rest.end; rest.start++)
        trn_add(text, *rest.start == '"' ? "\"\"" : (const char[]){*rest.start, '\0'});
    trn_add(text, "\"");
}

void trn_add_ini_value(trn_text *text, const terrain_settings *settings, const trn_setting *setting,
                       const trn_destination *destination)
{
    char value[TRN_PATH_BYTES];
    trn_text value_text = trn_text_in(value, sizeof value);
    trn_add_value(&value_text, setting->row, settings->values + setting->start);

    char moved[3 * TRN_PATH_BYTES];
    trn_text moved_text = trn_text_in(moved, sizeof moved);
    const size_t folder = trn_length(destination->folder);
    const bool inside = folder > 0 && strncmp(value, destination->folder.start, folder) == 0 &&
                        trn_is_relative_path(setting->row, trn_span_of(value + folder));
    if (folder > 0 && !inside && trn_is_relative_path(setting->row, trn_span_of(value))) {
        trn_add(&moved_text, destination->current_folder);
        trn_add(&moved_text, "/");
    }
    trn_add(&moved_text, inside ? value + folder : value);
    add_quoted(text, moved);
}

/* Wraps the words, and drops the marks that only Markdown needs. */
static void add_comment(trn_text *text, const char *words)
{
    size_t line_start = text->length;
    trn_add(text, ";");
    while (*words) {
        const size_t length = strcspn(words, " \r\n");
        if (text->length - line_start + length >= COMMENT_COLUMNS) {
            trn_add(text, "\n;");
            line_start = text->length - 1;
        }
        trn_add(text, " ");
        for (size_t i = 0; i < length; i++)
            trn_add_span(text, (trn_span){words + i, words + i + (words[i] != '`')});
        words += length + (words[length] != '\0');
    }
    trn_add(text, "\n");
}

static void add_help(trn_text *text, const trn_setting *setting)
{
    char help[1024];
    trn_text help_text = trn_text_in(help, sizeof help);
    trn_add(&help_text, setting->row->help);
    trn_add(&help_text, " Takes ");
    trn_add_allowed(&help_text, setting->row);
    trn_add(&help_text, ".");
    trn_add(text, "\n");
    add_comment(text, help);
}

void trn_add_ini_file(trn_text *text, const terrain_settings *settings,
                      const trn_destination *destination)
{
    add_comment(text, "Settings for terrain. Any of them may be left out. A comment starts with ; "
                      "or #, and a relative path starts from this file's folder.");
    for (trn_setting setting = {0}; trn_next_setting(settings, &setting);) {
        /* The copies of a repeated section would all say the same. */
        const bool explain = setting.number == 1;
        if (setting.row == setting.section->rows) {
            trn_add(text, "\n[");
            trn_add_section_name(text, &setting);
            trn_add(text, "]\n");
            if (explain)
                add_comment(text, setting.section->help);
        }
        if (explain)
            add_help(text, &setting);
        trn_text measure = {0};
        trn_add_ini_value(&measure, settings, &setting, destination);
        trn_add(text, setting.row->key);
        trn_add(text, measure.length > 0 ? " = " : " =");
        trn_add_ini_value(text, settings, &setting, destination);
        trn_add(text, "\n");
    }
}
