#include "import/formats/point_lines.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "import/import_options.h"
#include "import/source_text.h"

enum {
    CHUNK_BYTES = 32 << 10,
    LINE_BYTES = 512,
    MOST_COLUMNS = 12,
    MOST_TITLES = 32
};

typedef struct point_parser {
    const char *path;
    trn_point_lines *lines;
    char text[LINE_BYTES], heading[LINE_BYTES];
    size_t length, titles;
    size_t order[3]; /* The columns of x, y and height. */
    uint64_t number;
} point_parser;

/* 0 to 2 for a name of x, y or height, else 3. Only its first word counts, as in "X (m)". */
static size_t axis_named(const char *name)
{
    static const char *const NAMES[] = {"x|lon|long|longitude|e|east|easting|rechtswert",
                                        "y|lat|latitude|n|north|northing|hochwert",
                                        "z|h|height|elev|elevation|alt|altitude|depth"};
    char word[16];
    (void)snprintf(word, sizeof word, "%.*s", (int)strcspn(name, " _(["), name);
    size_t axis = 0;
    while (axis < 3 && !trn_is_among(word, NAMES[axis]))
        axis++;
    return axis;
}

static void read_height_name(trn_point_lines *lines, const char *name)
{
    const size_t word = strcspn(name, " _([");
    const char *unit = name + word + strspn(name + word, " _([");
    if (trn_ending_among(unit, strcspn(unit, " _"), "in") == 2) /* As in "height in feet". */
        unit += 2 + strspn(unit + 2, " _");
    lines->depths = trn_ending_among(name, word, "depth") > 0;
    (void)snprintf(lines->unit, sizeof lines->unit, "%.*s", (int)strcspn(unit, ")]"), unit);
    if (isnan(trn_unit_in_metres(lines->unit)))
        lines->unit[0] = '\0';
}

/* A heading counts if it has a name for each column, and names x and y. */
static void read_heading(point_parser *parser)
{
    const char *marks = strpbrk(parser->heading, ",;\t") ? ",;\t" : " ";
    const char *names[MOST_COLUMNS + 1];
    size_t count = 0;
    size_t order[4] = {MOST_COLUMNS, MOST_COLUMNS, MOST_COLUMNS, MOST_COLUMNS};
    char *name = parser->heading + strspn(parser->heading, "#/ ");
    for (; *name && count <= MOST_COLUMNS; name += strspn(name, " ")) {
        names[count] = name;
        name += strcspn(name, marks);
        if (*name)
            *name++ = '\0';
        const size_t axis = axis_named(names[count]);
        order[axis] = order[axis] < count ? order[axis] : count;
        count++;
    }
    if (order[2] == MOST_COLUMNS)
        order[2] = order[3];
    if (count != parser->lines->columns || order[0] >= count || order[1] >= count ||
        order[2] >= count)
        return;
    memcpy(parser->order, order, sizeof parser->order);
    read_height_name(parser->lines, names[order[2]]);
}

/* Takes off a byte order mark, quotes, and blanks and separators at the ends. */
static char *tidy_line(point_parser *parser, bool *ends_open)
{
    char *text = parser->text;
    size_t length = parser->length;
    for (size_t i = 0; i < length; i++)
        text[i] = (char)(text[i] == '"' || text[i] == '\x1a' ? ' ' : text[i]);
    *ends_open = false;
    while (length > 0 && strchr(" \t,;", text[length - 1]))
        *ends_open |= text[--length] != ' ';
    text[length] = '\0';
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return text + strspn(text, " \t");
}

static bool take_line(point_parser *parser, terrain_error *error)
{
    trn_point_lines *lines = parser->lines;
    double numbers[MOST_COLUMNS];
    bool ends_open;
    const char *text = tidy_line(parser, &ends_open);
    if (!*text || (*text == '#' && lines->columns > 0))
        return true;
    const bool first = lines->columns == 0;
    for (size_t count = 3; lines->columns == 0 && count <= MOST_COLUMNS; count++)
        if (terrain_parse_numbers(text, numbers, count, NULL))
            lines->columns = count;
    if (lines->columns == 0) {
        (void)snprintf(parser->heading, sizeof parser->heading, "%s", text);
        /* The rows of a narrow ESRI, GRASS or Surfer grid would pass for points. */
        const size_t word = strcspn(text, " \t:");
        const bool grid = word > 0 && trn_ending_among(text, word, "ncols|cols|dsaa") == word;
        return (!grid && ++parser->titles <= MOST_TITLES) ||
               IMPORT_REFUSE(error, "%s does not start with lines of x, y and height.",
                             parser->path);
    }
    if (first)
        read_heading(parser);
    terrain_error fault = {.code = TERRAIN_OK};
    if (!terrain_parse_numbers(text, numbers, lines->columns, &fault)) {
        /* A spreadsheet leaves the cell of a missing height empty. */
        if (!ends_open || !terrain_parse_numbers(text, numbers, lines->columns - 1, NULL))
            return IMPORT_REFUSE(error, "Line %" PRIu64 " of %s is no point. %s", parser->number,
                                 parser->path, fault.message);
        numbers[lines->columns - 1] = NAN;
    }
    const double point[3] = {numbers[parser->order[0]], numbers[parser->order[1]],
                             numbers[parser->order[2]]};
    if (!(fabs(point[0]) + fabs(point[1]) < 1e30))
        return IMPORT_REFUSE(error, "Line %" PRIu64 " of %s has no place.", parser->number,
                             parser->path);
    return lines->take(lines->user, point, error);
}

bool trn_read_point_lines(const trn_source_file *file, trn_point_lines *lines, terrain_error *error)
{
    point_parser parser = {.path = file->path, .lines = lines, .order = {0, 1, 2}, .number = 1};
    char bytes[CHUNK_BYTES + 1];
    char before = 0;
    for (uint64_t at = 0; at <= file->length; at += CHUNK_BYTES) {
        const bool last = file->length - at < CHUNK_BYTES;
        const size_t count = last ? (size_t)(file->length - at) : CHUNK_BYTES;
        if (!trn_source_read(file, at, bytes, count, error))
            return false;
        bytes[count] = '\n';
        for (size_t i = 0; i < count + last; before = bytes[i++])
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                if (!take_line(&parser, error))
                    return false;
                parser.number += bytes[i] == '\r' || before != '\r';
                parser.length = 0;
            } else if (bytes[i] != '\0' && parser.length + 1 < LINE_BYTES) {
                parser.text[parser.length++] = bytes[i];
            } else {
                return IMPORT_REFUSE(error, "Line %" PRIu64 " of %s is too long, or is not text.",
                                     parser.number, file->path);
            }
    }
    return true;
}
