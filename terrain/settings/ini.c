#include "settings/ini.h"

#include "base/path.h"
#include "base/reader.h"
#include "settings/encoding.h"
#include "settings/names.h"
#include "settings/value.h"

/* The section of terrain-demo and terrain-tool. A game loads the file that was tuned in those, so
 * it is passed over unless the host has added it. */
static const char programs_section[] = "scene";

typedef struct ini_reader {
    trn_ini *ini;
    const char *origin;
    trn_span folder;
    trn_span rest;
    int32_t line;
    const char *line_end;
    trn_span section;     /* The name in the last heading; empty before the first. */
    trn_mention *heading; /* Of that section's first setting; NULL if it has none here. */
    terrain_error error;
} ini_reader;

static bool fail_line(ini_reader *self, trn_span line, const char *expected)
{
    return TRN_FAIL(&self->error, TERRAIN_ERROR_FORMAT, "Expected %s, but found \"%.*s\".",
                    expected, TRN_SHOW(line));
}

static bool is_blank_or_comment(trn_span text)
{
    text = trn_trim(text);
    return trn_find(text, ";#") == text.start;
}

static trn_span take_line(ini_reader *self)
{
    self->line++;
    /* Files that were joined have a mark at the start of each part. */
    trn_skip(&self->rest, TRN_BYTE_ORDER_MARK);
    const trn_span line = {self->rest.start, trn_find(self->rest, "\r\n")};
    self->rest.start = self->line_end = line.end;
    trn_skip(&self->rest, "\r");
    trn_skip(&self->rest, "\n");
    return trn_trim(line);
}

static bool is_passed_over(const ini_reader *self, trn_span section)
{
    const char *added = self->ini->settings->host_section.name;
    return trn_same_word(trn_trim(section), trn_span_of(programs_section)) &&
           !(added && strcmp(added, programs_section) == 0);
}

static bool take_heading(ini_reader *self, trn_span line)
{
    const char *close = trn_find(line, "]");
    if (close == line.end || !is_blank_or_comment((trn_span){close + 1, line.end}))
        return fail_line(self, line, "a [section] on a line of its own");
    self->section = (trn_span){line.start + 1, close};
    self->heading = NULL;
    if (is_passed_over(self, self->section))
        return true;
    trn_setting first;
    if (!trn_find_section(self->ini->settings, self->section, &first, &self->error))
        return false;
    self->heading = &self->ini->mentions[first.index];
    return true;
}

/* Within quotes, a quote is written twice. Narrows `written` to end at the closing one. */
static bool unquote(ini_reader *self, trn_span *written, trn_text *value)
{
    const char quote[] = {*written->start, '\0'};
    for (trn_span rest = {written->start + 1, written->end};;) {
        const char *next = trn_find(rest, quote);
        if (next == rest.end)
            return fail_line(self, *written, "a closing quote");
        trn_add_span(value, (trn_span){rest.start, next});
        rest.start = next + 1;
        if (!trn_skip(&rest, quote)) {
            written->end = rest.start;
            return is_blank_or_comment(rest) ||
                   fail_line(self, trn_trim(rest), "nothing but a comment after the quotes");
        }
        trn_add(value, quote);
    }
}

/* A path may hold ; and #, so there a comment needs a space before it. */
static const char *find_comment(trn_span text, bool in_path)
{
    const char *mark = trn_find(text, ";#");
    while (in_path && mark < text.end && mark[-1] != ' ' && mark[-1] != '\t')
        mark = trn_find((trn_span){mark + 1, text.end}, ";#");
    return mark;
}

static bool take_value(ini_reader *self, const trn_setting *setting, trn_span written)
{
    /* Room for more than any setting takes, so that a value which is cut short is refused. */
    char value[2 * TRN_PATH_BYTES];
    trn_text text = trn_text_in(value, sizeof value);
    if (written.start < written.end && (*written.start == '"' || *written.start == '\'')) {
        if (!unquote(self, &written, &text))
            return false;
    } else {
        written.end = find_comment(written, setting->row->kind == TRN_PATH);
        written = trn_trim(written);
        trn_add_span(&text, written);
    }
    if (text.length >= sizeof value)
        return TRN_FAIL(&self->error, TERRAIN_ERROR_LIMIT,
                        "The value of %s is too long; the limit is %d bytes.", setting->row->key,
                        TRN_PATH_BYTES - 1);

    char whole[sizeof value];
    text = trn_text_in(whole, sizeof whole);
    if (trn_is_relative_path(setting->row, trn_span_of(value)))
        trn_add_span(&text, self->folder);
    trn_add(&text, value);
    if (!trn_setting_assign(self->ini->settings, setting, trn_span_of(whole), &self->error))
        return false;

    trn_mention *mention = &self->ini->mentions[setting->index];
    if (mention->line > 0)
        trn_log(&self->ini->settings->host, TERRAIN_LOG_WARNING,
                "%s:%d: %s was already set on line %d. The later value counts.", self->origin,
                (int)self->line, setting->row->key, (int)mention->line);
    mention->line = self->line;
    mention->value = written;
    return true;
}

static bool take_key(ini_reader *self, trn_span line)
{
    const char *equals = trn_find(line, "=:;#");
    if (equals == line.end || *equals == ';' || *equals == '#')
        return fail_line(self, line, "key = value, a [section], or a comment after ; or #");
    const trn_span key = {line.start, equals};
    const trn_span before_dot = {key.start, trn_find(key, ".")};
    const bool whole_name = trn_length(self->section) == 0 && before_dot.end < key.end;
    if (is_passed_over(self, whole_name ? before_dot : self->section))
        return true;
    trn_setting setting;
    return trn_find_setting(self->ini->settings, self->section, key, &setting, &self->error) &&
           take_value(self, &setting, trn_trim((trn_span){equals + 1, line.end}));
}

static bool take_lines(ini_reader *self)
{
    while (self->rest.start < self->rest.end) {
        const trn_span line = take_line(self);
        if (is_blank_or_comment(line))
            continue;
        if (!(*line.start == '[' ? take_heading(self, line) : take_key(self, line)))
            return false;
        if (self->heading)
            self->heading->section_end = self->line_end;
    }
    return true;
}

bool trn_ini_read(trn_ini *ini, const terrain_settings *base, trn_span bytes, const char *origin,
                  trn_span folder, terrain_error *error)
{
    const trn_host *host = &base->host;
    *ini = (trn_ini){0};
    if (trn_length(bytes) > TRN_MAX_SETTINGS_BYTES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "%s has %zu bytes; the limit is %d.", origin,
                        trn_length(bytes), TRN_MAX_SETTINGS_BYTES);
    ini->text = trn_decode_text(host, bytes, origin, error);
    ini->settings = ini->text ? trn_settings_create(host, error) : NULL;
    ini->mentions =
        ini->settings ? TRN_NEW(host, trn_mention, trn_setting_count(base), error) : NULL;
    if (!ini->mentions)
        return false;
    terrain_settings_copy(ini->settings, base);

    ini_reader self = {.ini = ini,
                       .origin = origin,
                       .folder = folder,
                       .rest = trn_span_of(ini->text),
                       .section = trn_span_of("")};
    return take_lines(&self) || TRN_FAIL(error, self.error.code, "%s:%d: %s", origin,
                                         (int)self.line, self.error.message);
}

bool trn_ini_load(trn_ini *ini, const terrain_settings *base, const char *path,
                  terrain_error *error)
{
    *ini = (trn_ini){0};
    size_t length = 0;
    char *bytes = (char *)trn_read_whole(&base->host, path, TRN_MAX_SETTINGS_BYTES, &length, error);
    const bool read = bytes && trn_ini_read(ini, base, (trn_span){bytes, bytes + length}, path,
                                            (trn_span){path, trn_path_name(path)}, error);
    trn_free(&base->host, bytes);
    return read;
}

void trn_ini_close(trn_ini *ini, const trn_host *host)
{
    trn_free(host, ini->text);
    trn_free(host, ini->mentions);
    terrain_settings_destroy(ini->settings);
}
