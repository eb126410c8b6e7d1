#include "support/flight.h"

#include <math.h>
#include <stdlib.h>

#include <terrain/query.h>

#include "support/mesh_error.h"
#include "support/motion.h"

static void aim(const flight_plan *plan, terrain_world *world, int32_t frame,
                terrain_camera *camera)
{
    const double way[2] = {cos(plan->heading), sin(plan->heading)};
    const double flown = plan->speed * frame / 60;
    double eye[3] = {plan->x + way[0] * flown, 0, plan->z + way[1] * flown};
    float ground = 0;
    terrain_height_at(world, eye[0], eye[2], TERRAIN_WAIT, &ground, NULL);
    eye[1] = ground + plan->height;
    const double target[3] = {eye[0] + way[0], eye[1] - 0.2, eye[2] + way[1]};
    terrain_camera_look_at(camera, eye, target, NULL, 60, 0.1, INFINITY);
}

static double error_of(const captured *mesh, const surface_grid *grid, const terrain_camera *camera)
{
    mesh_error *meter = mesh_error_create(grid, camera);
    if (!meter)
        abort();
    mesh_error_add(meter, mesh->origin, mesh->corners[0], mesh->count);
    const double percentile = mesh_error_take(meter).percentile;
    mesh_error_destroy(meter);
    return percentile;
}

bool flight_measure(const flight_plan *plan, terrain_world *world, terrain_view *view,
                    flight_report *report, terrain_error *error)
{
    *report = (flight_report){0};
    surface_grid grid = {0};
    captured meshes[2] = {0};
    TERRAIN_DECLARE(terrain_camera, camera);
    TERRAIN_DECLARE(terrain_view_stats, stats);
    camera.width = plan->width;
    camera.height = plan->rows;
    camera.zero_to_one_depth = true; /* For Vulkan. A capture is the same either way. */
    bool ok = plan->error_every == 0 || surface_grid_read(&grid, world, 1, NULL, 0, error);
    for (int32_t frame = 0; ok && frame < plan->frames; frame++) {
        captured *mesh = &meshes[frame & 1];
        aim(plan, world, frame, &camera);
        if (plan->begin_frame)
            plan->begin_frame(plan->user);
        ok = terrain_view_update(view, &camera, 1 / 60.0, frame ? 0 : TERRAIN_UPDATE_SETTLE,
                                 error) &&
             captured_take(mesh, view, NULL, error) && terrain_view_get_stats(view, &stats, error);
        if (!ok || frame == 0)
            continue;
        const double jump = motion_pixels(&meshes[~frame & 1], mesh, &camera);
        report->worst_jump = fmax(report->worst_jump, jump);
        report->frames_changed += !stats.settled || jump > 0.05;
        report->tiles_uploaded += stats.tiles_uploaded;
        if (plan->error_every && frame % plan->error_every == 0)
            report->worst_error = fmax(report->worst_error, error_of(mesh, &grid, &camera));
    }
    surface_grid_free(&grid);
    captured_free(&meshes[0]);
    captured_free(&meshes[1]);
    return ok;
}
