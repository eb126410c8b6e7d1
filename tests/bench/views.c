#include "bench/views.h"

#include "bench/program.h"
#include "common/camera_file.h"

#include <terrain/query.h>

#include <math.h>
#include <stdlib.h>

static void read_views(view_list *views, const char *path)
{
    camera_list cameras = {0};
    MUST(camera_list_read(&cameras, path, &error));
    if (cameras.count > MAX_VIEWS)
        give_up("\"%s\" has over %d views.", path, MAX_VIEWS);
    for (; views->count < cameras.count; views->count++) {
        viewpoint *view = &views->at[views->count];
        memcpy(view->eye, cameras.poses[views->count].eye, sizeof view->eye);
        memcpy(view->target, cameras.poses[views->count].target, sizeof view->target);
    }
    free(cameras.poses);
}

static void make_views(view_list *views, terrain_world *world, const terrain_world_info *info)
{
    /* In shares of the map's side, but for `cells`, which adds to the eye's height. */
    static const struct {
        double x, z, rise, cells, target_x, target_z, drop;
    } plans[] = {{0.1, 0.1, 0, 3, 0.6, 0.6, 0.05},
                 {0.5, 0.9, 0.005, 3, 0.5, 0.3, 0.01},
                 {0.9, 0.2, 0.08, 3, 0.3, 0.6, 0.09},
                 {0.3, 0.55, 0, 6, 0.9, 0.45, 0.05}};
    const double east = (info->width - 1) * info->spacing_x;
    const double south = (info->height - 1) * info->spacing_z;
    for (size_t i = 0; i < COUNT(plans); i++) {
        const double x = plans[i].x * east, z = plans[i].z * south;
        float ground = 0;
        terrain_height_at(world, x, z, TERRAIN_WAIT, &ground, NULL);
        const double y = ground + plans[i].rise * east + plans[i].cells * info->spacing_x;
        views->at[views->count++] = (viewpoint){
            {x, y, z},
            {plans[i].target_x * east, y - plans[i].drop * east, plans[i].target_z * south}};
    }
}

view_list views_load(const char *path, terrain_world *world)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    MUST(terrain_world_get_info(world, &info, &error));
    view_list views = {.near_plane = info.spacing_x / 3};
    if (path)
        read_views(&views, path);
    else
        make_views(&views, world, &info);
    return views;
}

viewpoint views_fly_on(terrain_world *world, const viewpoint *start, double seconds)
{
    const double east = start->target[0] - start->eye[0], south = start->target[2] - start->eye[2];
    const double heading = atan2(south, east), turned = heading + TURN_RATE * seconds;
    const double radius = FLIGHT_SPEED / TURN_RATE, reach = hypot(east, south);
    const double x = start->eye[0] + radius * (sin(turned) - sin(heading));
    const double z = start->eye[2] - radius * (cos(turned) - cos(heading));
    float then = 0, now = 0;
    terrain_height_at(world, start->eye[0], start->eye[2], TERRAIN_WAIT, &then, NULL);
    terrain_height_at(world, x, z, TERRAIN_WAIT, &now, NULL);
    const double climb = fmaxf(now - then, 0);
    return (viewpoint){
        {x, start->eye[1] + climb, z},
        {x + reach * cos(turned), start->target[1] + climb, z + reach * sin(turned)}};
}
