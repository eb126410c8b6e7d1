#include "bench/sections/view_errors.h"

#include "bench/maps.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

void view_meters_create(view_meters *self, const bench *owner)
{
    *self = (view_meters){.view_count = owner->views.count};
    terrain_world *world = maps_open(owner->map_path, NULL, owner->options.settings, NULL);
    MUST(surface_grid_read(&self->samples, world, 1, NULL, 0, &error));
    terrain_world_destroy(world);
    for (size_t view = 0; view < self->view_count; view++) {
        self->cameras[view] =
            stage_camera(&owner->stage, &owner->views.at[view], owner->views.near_plane, INFINITY);
        self->meters[view] = mesh_error_create(&self->samples, &self->cameras[view]);
        if (!self->meters[view])
            give_up("The map is too large to measure errors on.");
    }
}

void view_meters_destroy(view_meters *self)
{
    for (size_t view = 0; view < self->view_count; view++)
        mesh_error_destroy(self->meters[view]);
    surface_grid_free(&self->samples);
}

typedef struct batch {
    struct batch *next;
    double origin[3];
    size_t count;
    float triangles[];
} batch;

/* Measuring a mesh takes far longer than capturing it, so each view gets a thread. */
typedef struct measuring_job {
    pthread_t thread;
    mesh_error *meter;
    batch *batches;
    mesh_error_result found;
} measuring_job;

static void keep_batch(void *user, const double origin[3], const float *triangles, size_t count)
{
    measuring_job *self = user;
    const size_t bytes = 9 * count * sizeof *triangles;
    batch *kept = allocate(1, sizeof *kept + bytes);
    *kept = (batch){self->batches, {origin[0], origin[1], origin[2]}, count};
    memcpy(kept->triangles, triangles, bytes);
    self->batches = kept;
}

static void *measure_batches(void *argument)
{
    measuring_job *self = argument;
    for (batch *each = self->batches, *next = NULL; each; each = next) {
        mesh_error_add(self->meter, each->origin, each->triangles, each->count);
        next = each->next;
        free(each);
    }
    self->found = mesh_error_take(self->meter);
    return NULL;
}

static mesh_error_result measure_unculled(view_meters *self, method *drawn, size_t view)
{
    drawn->update(drawn, &self->cameras[view], TERRAIN_UPDATE_SETTLE);
    drawn->no_cull = true;
    drawn->capture(drawn, mesh_error_add, self->meters[view]);
    drawn->no_cull = false;
    return mesh_error_take(self->meters[view]);
}

void view_meters_measure(view_meters *self, method *drawn, const char *name,
                         view_error errors[MAX_VIEWS])
{
    measuring_job jobs[MAX_VIEWS];
    const size_t count = self->view_count;
    for (size_t view = 0; view < count; view++) {
        jobs[view] = (measuring_job){.meter = self->meters[view]};
        drawn->update(drawn, &self->cameras[view], TERRAIN_UPDATE_SETTLE);
        drawn->capture(drawn, keep_batch, &jobs[view]);
        if (pthread_create(&jobs[view].thread, NULL, measure_batches, &jobs[view]) != 0)
            give_up("Cannot start a thread.");
    }
    for (size_t view = 0; view < count; view++) {
        pthread_join(jobs[view].thread, NULL);
        const mesh_error_result culled = jobs[view].found;
        mesh_error_result found = culled.uncovered ? measure_unculled(self, drawn, view) : culled;
        if (found.uncovered > 0)
            give_up("%s leaves %llu samples of view %zu with no triangle.", name,
                    (unsigned long long)found.uncovered, view + 1);
        found.triangles = culled.triangles;
        errors[view] = (view_error){found, culled.uncovered > 0};
    }
}
