/* Lines of numbers, as people type them and spreadsheets save them. */
#ifndef DEMO_COMMON_NUMBER_LINES_H
#define DEMO_COMMON_NUMBER_LINES_H

#include <stdio.h>

#include <terrain/core.h>

enum {
    LINES_MAX_NUMBERS = 6
};

typedef struct line_reader {
    FILE *file;
    const char *name;    /* For messages. */
    const char *columns; /* "X Z": a word for each number that a line has. */
    bool takes_utf16;    /* With a byte order mark. What is not ASCII in it then reads as 0xFF. */
    unsigned first_byte;
    long long line;
    size_t taken, held;
    bool after_return;
    char buffer[16384];
} line_reader;

typedef enum line_result {
    LINE_READ,
    LINE_END,
    LINE_FAILED
} line_result;

/* Skips blank lines, # comments, and a heading that names the columns. Flushes standard output
 * before it waits, so that another program can ask one question at a time. */
line_result lines_next(line_reader *reader, double numbers[LINES_MAX_NUMBERS],
                       terrain_error *error);
/* The next line as it stands, without its ending. `line` has room for `limit` bytes and a zero. */
line_result lines_next_text(line_reader *reader, char *line, size_t limit, terrain_error *error);

#endif
