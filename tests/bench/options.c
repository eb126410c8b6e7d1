#include "bench/options.h"

#include "bench/program.h"
#include "common/command_line.h"
#include "common/console.h"
#include "system/fail.h"

#include <stdio.h>
#include <stdlib.h>

#define SECTIONS                                                                                   \
    "compare,sweep,moving,area,open,scale,queries,ogre,flight,link,travel,soak,edits,scope,"       \
    "teleport,crowd,"                                                                              \
    "apis"
#define METHODS "tessellation,vertex,grid,quadtree,floor"

static const char usage[] =
    "usage: terrain-bench MAP [options]     MAP is a .terrain file or generated:SIDE[,SEED]\n"
    "  --views FILE        an eye and a target on each line (default: four made for the map)\n"
    "  --close-views FILE  the same from standing height (default: the views, brought down)\n"
    "  --sections A,B      of " SECTIONS "\n"
    "  --methods A,B       of " METHODS "\n"
    "  --normals KIND      only pixel, or only vertex\n"
    "  --set NAME=VALUE    a setting of terrain's; surface.smoothing is linear unless set so\n"
    "  --size WxH          the viewport (1920x1080)\n"
    "  --rounds N          timings of each frame (31 on a GPU, 3 in software)\n"
    "  --error PIXELS      the error that the baselines must match (default: terrain's)\n"
    "  --grid PIXELS, --quadtree PIXELS    settings found before, to skip the search\n"
    "  --ogre-error PIXELS OGRE's own setting (3)\n"
    "  --small-side N, --large-side N      of the worlds made here (4097, 32769)\n"
    "  --moving-frames N, --flight-frames N, --soak-frames N    (240, 3600, 100000)\n"
    "  --per-view          also print the comparison for each view\n"
    "  --pictures          write each method's frames as PNG\n"
    "  --out FOLDER        for results.json, sweep.svg and pictures (default: the work folder)\n"
    "  --work FOLDER       for baked worlds (terrain-bench.work)\n"
    "  --reuse             keep the baked worlds that are already there\n";

bool options_choose(const char *list, const char *name)
{
    if (!list)
        return true;
    char *padded_list = format_text(",%s,", list), *padded_name = format_text(",%s,", name);
    const bool found = strstr(padded_list, padded_name) != NULL;
    free(padded_list);
    free(padded_name);
    return found;
}

static bool check_list(const char *list, const char *known, terrain_error *error)
{
    if (!list)
        return true;
    char *copy = format_text("%s", list), *rest = copy;
    bool good = true;
    while (rest && good)
        good = options_choose(known, strsep(&rest, ","));
    free(copy);
    return good || DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT, "\"%s\" is not a choice among %s.",
                             list, known);
}

/* Fills either `whole` or `real`. */
typedef struct number_option {
    const char *name;
    int32_t *whole;
    double *real;
    double least;
    const char *text;
} number_option;

static bool take_number(const number_option *option, terrain_error *error)
{
    const double most = 1e8;
    double value = 0;
    if (!option->text)
        return true;
    if (!command_line_numbers(option->text, &value, 1) || value < option->least ||
        (option->whole && !command_line_is_whole(value, option->least, most)))
        return DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT, "--%s takes a %s from %g up, not \"%s\".",
                         option->name, option->whole ? "whole number" : "number", option->least,
                         option->text);
    if (option->whole)
        *option->whole = (int32_t)value;
    else
        *option->real = value;
    return true;
}

static bool read_options(options *self, command_line *line, terrain_error *error)
{
    number_option numbers[] = {{"rounds", .whole = &self->rounds, .least = 1},
                               {"error", .real = &self->error, .least = 0.01},
                               {"grid", .real = &self->grid, .least = 0.1},
                               {"quadtree", .real = &self->quadtree, .least = 0.1},
                               {"ogre-error", .real = &self->ogre_error, .least = 0.1},
                               {"small-side", .whole = &self->small_side, .least = 65},
                               {"large-side", .whole = &self->large_side, .least = 257},
                               {"moving-frames", .whole = &self->moving_frames, .least = 1},
                               {"flight-frames", .whole = &self->flight_frames, .least = 1},
                               {"soak-frames", .whole = &self->soak_frames, .least = 4}};
    const char *size = NULL;
    const command_option others[] = {{"views", .value = &self->views},
                                     {"close-views", .value = &self->close_views},
                                     {"sections", .value = &self->sections},
                                     {"methods", .value = &self->methods},
                                     {"normals", .value = &self->normals},
                                     {"size", .value = &size},
                                     {"out", .value = &self->out},
                                     {"work", .value = &self->work},
                                     {"per-view", .flag = &self->per_view},
                                     {"pictures", .flag = &self->pictures},
                                     {"reuse", .flag = &self->reuse},
                                     {"child", .flag = &self->child},
                                     {0}};
    command_option known[COUNT(numbers) + COUNT(others)];
    for (size_t i = 0; i < COUNT(numbers); i++)
        known[i] = (command_option){numbers[i].name, .value = &numbers[i].text};
    memcpy(known + COUNT(numbers), others, sizeof others);

    bool good = command_line_parse(line, self->argument_count, self->arguments, known, error);
    for (size_t i = 0; good && i < COUNT(numbers); i++)
        good = take_number(&numbers[i], error);
    return good && (!size || command_line_size(size, &self->width, &self->height, error)) &&
           check_list(self->sections, SECTIONS, error) &&
           check_list(self->methods, METHODS, error) &&
           check_list(self->normals, "pixel,vertex", error) &&
           (line->help || line->version || line->operand_count == 1 ||
            DEMO_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Give one MAP."));
}

/* The program's name is never an assignment, so the list has room for one more. */
static terrain_settings *make_settings(command_line *line)
{
    memmove(line->assignments + 1, line->assignments,
            line->assignment_count++ * sizeof *line->assignments);
    line->assignments[0] = "surface.smoothing=linear";
    terrain_settings *settings = NULL;
    MUST(settings = command_line_settings(line, &error));
    return settings;
}

options options_parse(int count, char **arguments)
{
    options self = {.arguments = arguments,
                    .argument_count = count,
                    .work = "terrain-bench.work",
                    .width = 1920,
                    .height = 1080,
                    .ogre_error = 3,
                    .small_side = 4097,
                    .large_side = 32769,
                    .moving_frames = 240,
                    .flight_frames = 3600,
                    .soak_frames = 100000};
    command_line line;
    terrain_error problem;
    if (!read_options(&self, &line, &problem))
        exit(console_fail_usage("terrain-bench", &problem));
    if (line.help || line.version) {
        puts(line.help ? usage : terrain_version());
        exit(0);
    }
    self.settings = make_settings(&line);
    self.map = line.operands[0];
    self.out = self.out ? self.out : self.work;
    command_line_free(&line);
    return self;
}
