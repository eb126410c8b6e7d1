#include "common/command_line.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/console.h"
#include "scene/scene_settings.h"
#include "system/fail.h"

enum {
    MAX_OPTIONS = 32,
    OPERAND = 1,      /* What getopt_long returns for one. */
    FIRST_CODE = 256, /* For options with no letter. */
    MAX_PICTURE_SIDE = 16384
};

typedef struct option_table {
    command_option options[MAX_OPTIONS];
    struct option for_getopt[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
    int count;
} option_table;

static void add_options(option_table *table, const command_option *options)
{
    for (; options && options->name && table->count < MAX_OPTIONS; options++) {
        table->options[table->count] = *options;
        table->for_getopt[table->count] =
            (struct option){.name = options->name,
                            .has_arg = options->value ? required_argument : no_argument,
                            .val = options->letter ? options->letter : FIRST_CODE + table->count};
        table->count++;
        char *end = table->letters + strlen(table->letters);
        end[0] = options->letter;
        end[1] = options->letter && options->value ? ':' : '\0';
    }
}

static const command_option *find_option(const option_table *table, int code)
{
    for (int i = 0; i < table->count; i++)
        if (table->for_getopt[i].val == code)
            return &table->options[i];
    return NULL;
}

static bool take_option(const command_option *option, terrain_error *error)
{
    if (!option->value) {
        *option->flag = true;
        return true;
    }
    if (!*optarg)
        return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT, "--%s needs a value.", option->name);
    *option->value = optarg;
    return true;
}

bool command_line_parse(command_line *line, int argc, char **argv, const command_option *options,
                        terrain_error *error)
{
    *line = (command_line){.assignments = calloc((size_t)argc + 1, sizeof(char *)),
                           .operands = calloc((size_t)argc + 1, sizeof(char *))};
    if (!line->assignments || !line->operands)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory.");
    const char *assignment = NULL;
    /* Operands come in their order, and a missing value is told from an unknown option. */
    option_table table = {.letters = "-:"};
    add_options(&table, (const command_option[]){{"config", .value = &line->config, .once = true},
                                                 {"set", .value = &assignment},
                                                 {"help", .flag = &line->help, .letter = 'h'},
                                                 {"version", .flag = &line->version},
                                                 {0}});
    add_options(&table, options);

    for (int at = optind, code = 0;
         (code = getopt_long(argc, argv, table.letters, table.for_getopt, NULL)) != -1;
         at = optind) {
        if (code == OPERAND) {
            line->operands[line->operand_count++] = optarg;
            continue;
        }
        const command_option *option = find_option(&table, code);
        if (!option)
            return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                             code == ':' ? "%s needs a value." : "There is no option %s here.",
                             argv[at]);
        if (option->once && option->value && *option->value)
            return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Give --%s only once.", option->name);
        if (!take_option(option, error))
            return false;
        if (option->value != &assignment)
            continue;
        if (!strchr(optarg, '='))
            return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                             "--set takes section.key=value, not \"%s\".", optarg);
        line->assignments[line->assignment_count++] = optarg;
    }
    while (optind < argc)
        line->operands[line->operand_count++] = argv[optind++];
    return true;
}

void command_line_free(command_line *line)
{
    free(line->assignments);
    free(line->operands);
}

bool command_line_assign(const command_line *line, terrain_settings *settings, terrain_error *error)
{
    for (size_t i = 0; i < line->assignment_count; i++) {
        const char *assignment = line->assignments[i];
        const size_t length = strcspn(assignment, "=");
        char name[256];
        (void)snprintf(name, sizeof name, "%.*s", (int)length, assignment);
        if (!terrain_settings_set(settings, name, assignment + length + 1, error))
            return false;
    }
    return true;
}

terrain_settings *command_line_settings(const command_line *line, terrain_error *error)
{
    terrain_settings *settings = terrain_settings_create(console_hooks(), error);
    if (settings && scene_settings_add(settings, error) &&
        (!line->config || terrain_settings_load(settings, line->config, error)) &&
        command_line_assign(line, settings, error))
        return settings;
    terrain_settings_destroy(settings);
    return NULL;
}

bool command_line_numbers(const char *text, double *numbers, size_t count)
{
    bool good = terrain_parse_numbers(text, numbers, count, NULL);
    for (size_t i = 0; good && i < count; i++)
        good = isfinite(numbers[i]);
    return good;
}

bool command_line_is_whole(double number, double low, double high)
{
    return number >= low && number <= high && number == floor(number);
}

bool command_line_size(const char *text, int32_t *width, int32_t *height, terrain_error *error)
{
    double sides[2];
    if (!command_line_numbers(text, sides, 2) ||
        !command_line_is_whole(sides[0], 1, MAX_PICTURE_SIDE) ||
        !command_line_is_whole(sides[1], 1, MAX_PICTURE_SIDE))
        return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                         "--size takes WIDTHxHEIGHT, each from 1 to %d, not \"%s\".",
                         MAX_PICTURE_SIDE, text);
    *width = (int32_t)sides[0];
    *height = (int32_t)sides[1];
    return true;
}
