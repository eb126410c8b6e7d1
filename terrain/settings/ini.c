/* inih finds the headings and keys. It is given each line without its indentation, which it would
 * take as continuing the line above, and without its value, which it would cut at 199 bytes or at
 * a semicolon within quotes. That also makes it deaf to the options that a host may have set. */
#include "settings/ini.h"

#include <ini.h>

#include "base/file.h"
#include "base/path.h"
#include "settings/encoding.h"
#include "settings/names.h"
#include "settings/value.h"

typedef struct reading {
    trn_ini *ini;
    const char *origin;
    trn_span folder;
    trn_span rest;
    int32_t line;
    const char *line_end;
    trn_span after_key;
    trn_mention *heading; /* The first slot's, of the section being read. */
    bool awaiting_key;
    terrain_error error;
} reading;

static bool fail_line(reading *self, trn_span line, const char *expected)
{
    return TRN_FAIL(&self->error, TERRAIN_ERROR_FORMAT, "Expected %s, but found \"%.*s\".",
                    expected, TRN_SHOW(line));
}

static bool is_blank_or_comment(trn_span text)
{
    text = trn_trim(text);
    return trn_find(text, ";#") == text.start;
}

static trn_span take_line(reading *self)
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

/* Cuts `line` down to what inih is to see. */
static bool begin_heading(reading *self, trn_span *line)
{
    const char *close = trn_find(*line, "]");
    if (close == line->end || !is_blank_or_comment((trn_span){close + 1, line->end}))
        return fail_line(self, *line, "a [section] on a line of its own");
    trn_slot first;
    if (!trn_find_section((trn_span){line->start + 1, close}, &first, &self->error))
        return false;
    self->heading = &self->ini->mentions[first.index];
    line->end = close + 1;
    return true;
}

static bool begin_key(reading *self, trn_span *line)
{
    const char *equals = trn_find(*line, "=:;#");
    if (equals == line->end || *equals == ';' || *equals == '#')
        return fail_line(self, *line, "key = value, a [section], or a comment after ; or #");
    self->after_key = (trn_span){equals + 1, line->end};
    self->awaiting_key = true;
    line->end = equals + 1;
    return true;
}

static char *give_line(char *buffer, int capacity, void *user)
{
    reading *self = user;
    if (self->awaiting_key)
        trn_set_error(&self->error, TERRAIN_ERROR_FORMAT, "The key is too long to be a setting.");
    while (self->error.code == TERRAIN_OK && self->rest.start < self->rest.end) {
        trn_span line = take_line(self);
        if (is_blank_or_comment(line))
            continue;
        if (!(*line.start == '[' ? begin_heading(self, &line) : begin_key(self, &line)))
            break;
        if (self->heading)
            self->heading->section_end = self->line_end;
        trn_text text = trn_text_in(buffer, (size_t)capacity);
        for (; line.start < line.end; line.start++)
            if (*line.start != ' ' || text.length == 0 || line.start[-1] != ' ')
                trn_add_span(&text, (trn_span){line.start, line.start + 1});
        return buffer;
    }
    return NULL;
}

/* Within quotes, a quote is written twice. Narrows `written` to end at the closing one. */
static bool unquote(reading *self, trn_span *written, trn_text *value)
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

static bool take_value(reading *self, const trn_slot *slot)
{
    /* Room for more than any setting takes, so that a value which is cut short is refused. */
    char value[2 * TRN_PATH_BYTES];
    trn_text text = trn_text_in(value, sizeof value);
    trn_span written = trn_trim(self->after_key);
    if (written.start < written.end && (*written.start == '"' || *written.start == '\'')) {
        if (!unquote(self, &written, &text))
            return false;
    } else {
        written.end = find_comment(written, slot->row->kind == TRN_PATH);
        written = trn_trim(written);
        trn_add_span(&text, written);
    }
    if (text.length >= sizeof value)
        return TRN_FAIL(&self->error, TERRAIN_ERROR_LIMIT,
                        "The value of %s is too long; the limit is %d bytes.", slot->row->key,
                        TRN_PATH_BYTES - 1);

    char whole[sizeof value];
    text = trn_text_in(whole, sizeof whole);
    if (trn_is_relative_path(slot->row, trn_span_of(value)))
        trn_add_span(&text, self->folder);
    trn_add(&text, value);
    if (!trn_slot_set(self->ini->settings, slot, trn_span_of(whole), &self->error))
        return false;

    trn_mention *mention = &self->ini->mentions[slot->index];
    if (mention->line > 0)
        trn_log(&self->ini->settings->host, TERRAIN_LOG_WARNING,
                "%s:%d: %s was already set on line %d. The later value counts.", self->origin,
                (int)self->line, slot->row->key, (int)mention->line);
    mention->line = self->line;
    mention->value = written;
    return true;
}

static int take_key(void *user, const char *section, const char *key, const char *unused)
{
    (void)unused;
    reading *self = user;
    self->awaiting_key = false;
    trn_slot slot;
    return trn_find_slot(trn_span_of(section), trn_span_of(key), &slot, &self->error) &&
           take_value(self, &slot);
}

bool trn_ini_read(trn_ini *ini, const trn_host *host, const terrain_settings *base, trn_span bytes,
                  const char *origin, trn_span folder, terrain_error *error)
{
    *ini = (trn_ini){0};
    if (trn_length(bytes) > TRN_MAX_SETTINGS_BYTES)
        return TRN_FAIL(error, TERRAIN_ERROR_LIMIT, "%s has %zu bytes; the limit is %d.", origin,
                        trn_length(bytes), TRN_MAX_SETTINGS_BYTES);
    ini->text = trn_decode_text(host, bytes, origin, error);
    ini->settings = ini->text ? trn_settings_create(host, error) : NULL;
    ini->mentions = ini->settings ? TRN_NEW(host, trn_mention, trn_slot_count(), error) : NULL;
    if (!ini->mentions)
        return false;
    terrain_settings_copy(ini->settings, base);

    reading self = {.ini = ini, .origin = origin, .folder = folder, .rest = trn_span_of(ini->text)};
    const int result = ini_parse_stream(give_line, &self, take_key, &self);
    if (self.error.code != TERRAIN_OK)
        return TRN_FAIL(error, self.error.code, "%s:%d: %s", origin, (int)self.line,
                        self.error.message);
    return result == 0 || TRN_FAIL(error, result < 0 ? TERRAIN_ERROR_MEMORY : TERRAIN_ERROR_FORMAT,
                                   "%s could not be read as an INI file.", origin);
}

bool trn_ini_load(trn_ini *ini, const trn_host *host, const terrain_settings *base,
                  const char *path, terrain_error *error)
{
    *ini = (trn_ini){0};
    size_t length = 0;
    char *bytes = (char *)trn_read_whole(host, path, TRN_MAX_SETTINGS_BYTES, &length, error);
    const bool read = bytes && trn_ini_read(ini, host, base, (trn_span){bytes, bytes + length},
                                            path, (trn_span){path, trn_path_name(path)}, error);
    trn_free(host, bytes);
    return read;
}

void trn_ini_close(trn_ini *ini, const trn_host *host)
{
    trn_free(host, ini->text);
    trn_free(host, ini->mentions);
    terrain_settings_destroy(ini->settings);
}
