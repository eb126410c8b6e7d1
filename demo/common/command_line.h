/* The programs' command lines: their own options, --config, --set, --help and --version. */
#ifndef DEMO_COMMON_COMMAND_LINE_H
#define DEMO_COMMON_COMMAND_LINE_H

#include <terrain/settings.h>

/* Give `value` for an option that takes one, or else `flag`. A list ends with a zeroed option. */
typedef struct command_option {
    const char *name; /* Without the dashes. */
    const char **value;
    bool *flag;
    char letter; /* Optional. */
    bool once;   /* A second value is refused, where it would else replace the first. */
} command_option;

typedef struct command_line {
    const char *config;       /* NULL if none was given; a program may put its default here. */
    const char **assignments; /* Each "section.key=value". */
    size_t assignment_count;
    const char **operands; /* What is not an option: the MAP. */
    size_t operand_count;
    bool help, version;
} command_line;

/* Skips argv[0]. A failure is bad usage. Always call command_line_free afterwards. */
bool command_line_parse(command_line *line, int argc, char **argv, const command_option *options,
                        terrain_error *error);
void command_line_free(command_line *line);

/* New settings: the defaults, then the file, then each --set. */
terrain_settings *command_line_settings(const command_line *line, terrain_error *error);
/* Applies each --set alone. */
bool command_line_assign(const command_line *line, terrain_settings *settings,
                         terrain_error *error);

/* Reads an option's value: exactly `count` finite numbers. */
bool command_line_numbers(const char *text, double *numbers, size_t count);
/* Whether `number` is whole, and from `low` to `high`. */
bool command_line_is_whole(double number, double low, double high);
/* Reads the value of --size: "1920x1080". */
bool command_line_size(const char *text, int32_t *width, int32_t *height, terrain_error *error);

#endif
