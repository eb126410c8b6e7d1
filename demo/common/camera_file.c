#include "common/camera_file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "common/number_lines.h"
#include "system/fail.h"

bool camera_list_add(camera_list *self, camera_pose pose, terrain_error *error)
{
    if (self->count == self->capacity) {
        camera_pose *larger = realloc(self->poses, (2 * self->count + 1) * sizeof pose);
        if (!larger)
            return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory.");
        self->poses = larger;
        self->capacity = 2 * self->count + 1;
    }
    self->poses[self->count++] = pose;
    return true;
}

bool camera_looks_somewhere(const camera_pose *pose)
{
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance = hypot(distance, pose->target[axis] - pose->eye[axis]);
    return isfinite(distance) && distance > 0;
}

static bool read_poses(camera_list *self, line_reader *reader, terrain_error *error)
{
    double numbers[LINES_MAX_NUMBERS];
    line_result result = LINE_END;
    while ((result = lines_next(reader, numbers, error)) == LINE_READ) {
        const camera_pose pose = {{numbers[0], numbers[1], numbers[2]},
                                  {numbers[3], numbers[4], numbers[5]}};
        if (!camera_looks_somewhere(&pose))
            return DEMO_FAIL(error, TERRAIN_ERROR_FORMAT,
                             "%s, line %lld: The eye and the target must be finite, and differ.",
                             reader->name, reader->line);
        if (!camera_list_add(self, pose, error))
            return false;
    }
    return result == LINE_END &&
           (self->count > 0 ||
            DEMO_FAIL(error, TERRAIN_ERROR_FORMAT, "%s holds no camera.", reader->name));
}

bool camera_list_read(camera_list *self, const char *path, terrain_error *error)
{
    line_reader reader = {.file = fopen(path, "rb"), .name = path, .columns = "EX EY EZ TX TY TZ"};
    if (!reader.file)
        return DEMO_FAIL(error, TERRAIN_ERROR_IO, "Cannot open %s: %s.", path, strerror(errno));
    const bool read = read_poses(self, &reader, error);
    (void)fclose(reader.file);
    return read;
}
