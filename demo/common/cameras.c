#include "common/cameras.h"

#include <math.h>

#include <terrain/query.h>

enum {
    GRID = 9,
    BEARINGS = 8,
    REACH_CELLS = 300 /* Far enough to show the land's shape, and near enough to show its detail. */
};

static const double pi = 3.14159265358979323846;

static terrain_world_info info_of(terrain_world *world)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    (void)terrain_world_get_info(world, &info, NULL);
    return info;
}

static double ground_at(terrain_world *world, const terrain_world_info *info, terrain_wait wait,
                        double x, double z)
{
    float height = 0;
    (void)terrain_height_at(world, fmin(fmax(x, 0), (info->width - 1) * info->spacing_x),
                            fmin(fmax(z, 0), (info->height - 1) * info->spacing_z), wait, &height,
                            NULL);
    return height;
}

/* Of a coarse grid's inner points, the one that lies deepest among its neighbours. */
static void find_valley(terrain_world *world, const terrain_world_info *info, terrain_wait wait,
                        double place[2])
{
    const double step_x = (info->width - 1) * info->spacing_x / (GRID + 1);
    const double step_z = (info->height - 1) * info->spacing_z / (GRID + 1);
    place[0] = step_x * (GRID + 1) / 2;
    place[1] = step_z * (GRID + 1) / 2;
    /* A callback would have to make a whole tile for each point. */
    if (!info->exact || wait == TERRAIN_NO_WAIT)
        return;
    float heights[GRID][GRID];
    uint8_t holes[GRID][GRID];
    const terrain_heightfield field = {.size = sizeof field,
                                       .x = step_x,
                                       .z = step_z,
                                       .step_x = step_x,
                                       .step_z = step_z,
                                       .width = GRID,
                                       .height = GRID,
                                       .heights = (float *)heights,
                                       .holes = (uint8_t *)holes};
    if (terrain_read_heightfield(world, &field, TERRAIN_WAIT) != TERRAIN_GROUND)
        return;
    double best = 0;
    for (int row = 1; row + 1 < GRID; row++)
        for (int column = 1; column + 1 < GRID; column++) {
            double relief = 0;
            for (int near_row = row - 1; near_row <= row + 1; near_row++)
                for (int near_column = column - 1; near_column <= column + 1; near_column++)
                    if (!holes[row][column] && !holes[near_row][near_column])
                        relief += fmaxf(heights[near_row][near_column] - heights[row][column], 0);
            if (relief > best) {
                best = relief;
                place[0] = (column + 1) * step_x;
                place[1] = (row + 1) * step_z;
            }
        }
}

static camera_pose find_start(terrain_world *world, terrain_wait wait)
{
    const terrain_world_info info = info_of(world);
    const double extent[] = {(info.width - 1) * info.spacing_x, (info.height - 1) * info.spacing_z};
    const double cell = fmax(info.spacing_x, info.spacing_z);
    const double reach =
        fmax(fmin(0.45 * fmax(extent[0], extent[1]), REACH_CELLS * cell), 2 * cell);
    double place[2];
    find_valley(world, &info, wait, place);
    /* Keep the map's rim out of the foreground. */
    for (int axis = 0; axis < 2; axis++) {
        const double margin = fmin(2 * reach, extent[axis] / 2);
        place[axis] = fmin(fmax(place[axis], margin), extent[axis] - margin);
    }

    const double middle = ground_at(world, &info, wait, place[0], place[1]);
    camera_pose pose = {.target = {place[0], middle, place[1]}};
    double lowest = INFINITY;
    double highest = middle;
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        /* South comes first, so that level ground is seen with north ahead. */
        const double x = reach * sin(2 * pi * bearing / BEARINGS);
        const double z = reach * cos(2 * pi * bearing / BEARINGS);
        const double outer = ground_at(world, &info, wait, place[0] + x, place[1] + z);
        if (outer < lowest) {
            lowest = outer;
            pose.eye[0] = place[0] + x;
            pose.eye[2] = place[1] + z;
        }
        highest = fmax(highest, outer);
    }
    const double half_way =
        ground_at(world, &info, wait, (place[0] + pose.eye[0]) / 2, (place[1] + pose.eye[2]) / 2);
    highest = fmax(highest, half_way);
    pose.eye[1] = highest + 0.2 * reach;
    pose.target[1] = (middle + highest) / 2;
    return pose;
}

camera_pose camera_starting(terrain_world *world)
{
    return find_start(world, TERRAIN_WAIT);
}

camera_pose camera_starting_at_once(terrain_world *world)
{
    return find_start(world, TERRAIN_NO_WAIT);
}

camera_pose camera_framing(terrain_world *world, const terrain_settings *settings,
                           double field_of_view, double aspect)
{
    const terrain_world_info info = info_of(world);
    const double scale = terrain_settings_get_number(settings, "surface.height_scale");
    const double bias = terrain_settings_get_number(settings, "surface.height_bias");
    const double half_x = (info.width - 1) * info.spacing_x / 2;
    const double half_y = fabs(((double)info.max_height - info.min_height) * scale) / 2;
    const double half_z = (info.height - 1) * info.spacing_z / 2;
    const double middle_y = (((double)info.min_height + info.max_height) / 2 - bias) * scale;

    /* Push the frustum's planes in until they touch the map's box, but for a margin. */
    const double rise = sin(pi / 4);
    const double run = cos(pi / 4);
    const double slope = tan(field_of_view * pi / 360) * 0.94;
    double top = 0;
    double bottom = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double y = corner & 1 ? half_y : -half_y;
        const double z = corner & 2 ? half_z : -half_z;
        const double nearer = y * rise + z * run;
        const double above = y * run - z * rise;
        top = fmax(top, nearer * slope + above);
        bottom = fmax(bottom, nearer * slope - above);
    }
    const double nearest = half_y * rise + half_z * run;
    const double for_sides = nearest + fmax(half_x / (aspect * slope), 0.05 * nearest);
    const double distance =
        fmax(fmax((top + bottom) / (2 * slope), for_sides), fmax(info.spacing_x, info.spacing_z));
    const double target_y = middle_y + (top - bottom) / 2 * run;
    const double target_z = half_z - (top - bottom) / 2 * rise;
    return (camera_pose){.eye = {half_x, target_y + distance * rise, target_z + distance * run},
                         .target = {half_x, target_y, target_z}};
}
