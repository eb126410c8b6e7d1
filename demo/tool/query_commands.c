/* The commands that answer each line of standard input. */
#include <math.h>
#include <stdio.h>

#include <terrain/material.h>

#include "common/decimal.h"
#include "common/number_lines.h"
#include "scene/scene_settings.h"
#include "tool/tool.h"

/* Prints the answer, unless it is only an estimate. */
typedef terrain_answer (*answer_fn)(terrain_world *world, const double *numbers);

static void print_point(const double point[3])
{
    for (int axis = 0; axis < 3; axis++)
        (void)printf("%s%s", axis > 0 ? " " : "", decimal_of(point[axis]).text);
}

static terrain_answer answer_height(terrain_world *world, const double *numbers)
{
    float height = 0;
    const terrain_answer answer =
        terrain_height_at(world, numbers[0], numbers[1], TERRAIN_WAIT, &height, NULL);
    if (answer == TERRAIN_GROUND)
        (void)fputs(decimal_of_float(height).text, stdout);
    else if (answer == TERRAIN_HOLE || answer == TERRAIN_OUTSIDE || answer == TERRAIN_INVALID)
        (void)fputs(answer == TERRAIN_HOLE ? "hole" : "outside", stdout);
    return answer;
}

static terrain_answer answer_materials(terrain_world *world, const double *numbers)
{
    float weights[TERRAIN_MAX_LAYERS];
    const terrain_answer answer =
        terrain_material_at(world, numbers[0], numbers[1], TERRAIN_WAIT, weights);
    if (answer == TERRAIN_UNREADABLE || answer_height(world, numbers) != TERRAIN_GROUND)
        return answer;
    for (int32_t layer = 0; layer < terrain_layer_count(world); layer++)
        (void)printf(" %s", decimal_of_float(weights[layer]).text);
    return answer;
}

static terrain_answer answer_relief(terrain_world *world, const double *numbers)
{
    double position[3];
    const terrain_answer answer =
        terrain_relief_at(world, numbers[0], numbers[1], TERRAIN_WAIT, position, NULL);
    if (answer != TERRAIN_GROUND)
        return answer == TERRAIN_UNREADABLE ? answer : answer_height(world, numbers);
    print_point(position);
    return answer;
}

static terrain_answer answer_ray(terrain_world *world, const double *numbers)
{
    terrain_hit hit;
    const terrain_answer answer =
        terrain_cast_ray(world, numbers, numbers + 3, INFINITY, TERRAIN_WAIT, &hit);
    if (answer == TERRAIN_GROUND)
        print_point(hit.position);
    if (answer == TERRAIN_MISS || answer == TERRAIN_INVALID)
        (void)fputs("miss", stdout);
    return answer;
}

static bool answer_lines(tool *self, const char *columns, answer_fn answer_line)
{
    if (!tool_open_map(self) ||
        !scene_configure_world(self->map.world, self->map_desc.settings, &self->error))
        return false;
    line_reader reader = {.file = stdin, .name = "standard input", .columns = columns};
    for (;;) {
        double numbers[LINES_MAX_NUMBERS];
        const line_result result = lines_next(&reader, numbers, &self->error);
        if (result != LINE_READ)
            return result == LINE_END;
        const terrain_answer answer = answer_line(self->map.world, numbers);
        if (answer == TERRAIN_NOT_LOADED || answer == TERRAIN_UNREADABLE)
            return DEMO_FAIL(&self->error, TERRAIN_ERROR_FORMAT,
                             "standard input, line %lld: That part of the map cannot be read.",
                             reader.line);
        (void)putchar('\n');
    }
}

bool tool_sample(tool *self)
{
    const tool_options *options = &self->options;
    if (options->materials && options->relief)
        return TOOL_FAIL_USAGE(self, "Give --materials or --relief, not both.");
    return answer_lines(self, "X Z",
                        options->materials ? answer_materials
                        : options->relief  ? answer_relief
                                           : answer_height);
}

bool tool_raycast(tool *self)
{
    return answer_lines(self, "OX OY OZ DX DY DZ", answer_ray);
}
