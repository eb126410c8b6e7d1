/* The commands that answer each line of standard input. */
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include <terrain/query.h>

#include "common/decimal.h"
#include "common/number_lines.h"
#include "tool/tool.h"

/* Prints the answer, unless it is only an estimate. */
typedef terrain_answer (*answer_fn)(terrain_world *world, const double *numbers);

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

static terrain_answer answer_ray(terrain_world *world, const double *numbers)
{
    terrain_hit hit;
    const terrain_answer answer =
        terrain_cast_ray(world, numbers, numbers + 3, INFINITY, TERRAIN_WAIT, &hit);
    for (int axis = 0; answer == TERRAIN_GROUND && axis < 3; axis++)
        (void)printf("%s%s", axis > 0 ? " " : "", decimal_of(hit.position[axis]).text);
    if (answer == TERRAIN_MISS || answer == TERRAIN_INVALID)
        (void)fputs("miss", stdout);
    return answer;
}

static bool answer_lines(tool *self, const char *columns, answer_fn answer_line)
{
    if (!tool_open_map(self))
        return false;
    line_reader reader = {.file = STDIN_FILENO, .name = "standard input", .columns = columns};
    for (;;) {
        double numbers[LINES_MAX_NUMBERS];
        const line_result result = lines_next(&reader, numbers, &self->error);
        if (result != LINE_READ)
            return result == LINE_END;
        const terrain_answer answer = answer_line(self->map.world, numbers);
        if (answer == TERRAIN_NOT_LOADED || answer == TERRAIN_UNREADABLE)
            return GL_FAIL(&self->error, TERRAIN_ERROR_FORMAT,
                           "standard input, line %lld: That part of the map cannot be read.",
                           reader.line);
        (void)putchar('\n');
    }
}

bool tool_sample(tool *self)
{
    return answer_lines(self, "X Z", answer_height);
}

bool tool_raycast(tool *self)
{
    return answer_lines(self, "OX OY OZ DX DY DZ", answer_ray);
}
