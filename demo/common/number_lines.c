#include "common/number_lines.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>

#include <terrain/settings.h>

#include "common/console.h"
#include "system/fail.h"
#include "system/platform.h"

enum {
    MAX_LINE_BYTES = 4096
};

static line_result fill(line_reader *reader, terrain_error *error)
{
    if (!console_flush(error))
        return LINE_FAILED;
    const ptrdiff_t count = platform_read_some(reader->file, reader->buffer, sizeof reader->buffer);
    reader->taken = 0;
    reader->held = count > 0 ? (size_t)count : 0;
    if (count >= 0)
        return count > 0 ? LINE_READ : LINE_END;
    demo_set_error(error, TERRAIN_ERROR_IO, "Cannot read %s: %s.", reader->name, strerror(errno));
    return LINE_FAILED;
}

static line_result refuse(const line_reader *reader, const char *reason, terrain_error *error)
{
    demo_set_error(error, TERRAIN_ERROR_FORMAT, "%s, line %lld: %s", reader->name, reader->line,
                   reason);
    return LINE_FAILED;
}

static line_result take_byte(line_reader *reader, unsigned *byte, terrain_error *error)
{
    const line_result result = reader->taken < reader->held ? LINE_READ : fill(reader, error);
    if (result == LINE_READ)
        *byte = (unsigned char)reader->buffer[reader->taken++];
    return result;
}

/* A byte, or a unit of UTF-16 as a byte. Its mark and a no-break space become blanks. */
static line_result take_letter(line_reader *reader, char *letter, terrain_error *error)
{
    unsigned unit = 0, second = 0;
    line_result result = take_byte(reader, &unit, error);
    if (reader->takes_utf16 && reader->first_byte == 0)
        reader->first_byte = unit;
    if (result == LINE_READ && reader->first_byte >= 0xFE) {
        result = take_byte(reader, &second, error);
        unit = reader->first_byte == 0xFE ? unit << 8 | second : second << 8 | unit;
        unit = unit == 0xFEFF || unit == 0xA0 ? ' ' : unit < 0x80 ? unit : 0xFF;
    }
    *letter = (char)unit;
    return result;
}

line_result lines_next_text(line_reader *reader, char *line, size_t limit, terrain_error *error)
{
    reader->line++;
    for (size_t length = 0;;) {
        line[length] = '\0';
        char byte = 0;
        const line_result result = take_letter(reader, &byte, error);
        if (result != LINE_READ)
            return result == LINE_END && length > 0 ? LINE_READ : result;
        const bool ends_last_line = byte == '\n' && reader->after_return;
        reader->after_return = byte == '\r';
        if (ends_last_line)
            continue;
        if (byte == '\r' || byte == '\n')
            return LINE_READ;
        if (byte == '\0')
            return refuse(reader, "This is UTF-16, or not text. Save it as UTF-8.", error);
        if (length == limit) {
            char reason[80];
            (void)snprintf(reason, sizeof reason, "The line is longer than the limit of %d bytes.",
                           (int)limit);
            return refuse(reader, reason, error);
        }
        line[length++] = byte;
    }
}

/* A spreadsheet's failed cell, such as #N/A or #DIV/0!. Skipping its row as a comment would pair
 * every later answer with the wrong question. */
static bool is_failed_cell(const char *hash)
{
    const size_t word = strspn(hash + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    const char *after = hash + 1 + word;
    if (word > 0 && (*after == '!' || *after == '?'))
        after++;
    else if (strncmp(hash, "#N/A", 1 + word) != 0 || word != 3)
        return false;
    return strchr(" \t,;\"", *after);
}

/* Leaves only numbers and what parts them. */
static void drop_decoration(char *line)
{
    static const char *const blanks[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\"", "\t"};
    char *hash = strchr(line, '#');
    if (hash && !is_failed_cell(hash))
        *hash = '\0';
    for (size_t i = 0; i < sizeof blanks / sizeof *blanks; i++)
        for (char *at = strstr(line, blanks[i]); at; at = strstr(at, blanks[i]))
            memset(at, ' ', strlen(blanks[i]));
    /* A spreadsheet's empty columns. */
    for (size_t length = strlen(line); length > 0 && strchr(" ,;", line[length - 1]);)
        line[--length] = '\0';
}

static bool names_columns(const char *line, const char *columns)
{
    for (;; line++, columns++) {
        line += strspn(line, " ,;");
        columns += strspn(columns, " ");
        if (toupper((unsigned char)*line) != *columns || !*columns)
            return !*line && !*columns;
    }
}

line_result lines_next(line_reader *reader, double numbers[LINES_MAX_NUMBERS], terrain_error *error)
{
    size_t count = 1;
    for (const char *letter = reader->columns; *letter; letter++)
        count += *letter == ' ';
    char line[MAX_LINE_BYTES + 1];
    do {
        const line_result result = lines_next_text(reader, line, MAX_LINE_BYTES, error);
        if (result != LINE_READ)
            return result;
        drop_decoration(line);
    } while (names_columns(line, "") || names_columns(line, reader->columns));

    terrain_error fault;
    if (terrain_parse_numbers(line, numbers, count, &fault))
        return LINE_READ;
    demo_set_error(error, TERRAIN_ERROR_FORMAT, "%s, line %lld: %s A line is %s.", reader->name,
                   reader->line, fault.message, reader->columns);
    return LINE_FAILED;
}
