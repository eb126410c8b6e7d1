/* What a frame costs the CPU while the camera moves, and whether that grows with the world. */
#include "bench/bench.h"
#include "bench/hills.h"
#include "bench/maps.h"
#include "bench/methods/product.h"
#include "support/faults.h"

#include <math.h>
#include <stdlib.h>

static const char *const backends[] = {"tessellation", "vertex"};

/* One renderer's frames so far. */
typedef struct trip {
    product *drawn;
    test_faults counter;
    frame_cost *costs;
    double *cpu_times;
    size_t count;
    double allocations, triangles;
} trip;

static void trip_begin(trip *self, product_desc desc, size_t frames)
{
    *self = (trip){.costs = NEW(frame_cost, frames), .cpu_times = NEW(double, frames)};
    faults_init(&self->counter);
    desc.hooks = &self->counter.hooks;
    self->drawn = product_create(&desc);
}

/* A trip's first frame settles, and is not counted. */
static void trip_frame(trip *self, stage *scene, const terrain_camera *camera, bool first)
{
    if (first) {
        stage_frame(scene, &self->drawn->base, camera, TERRAIN_UPDATE_SETTLE);
        return;
    }
    const uint64_t before = self->counter.allocations;
    const frame_cost cost = stage_busy_frame(scene, &self->drawn->base, camera);
    self->allocations += (double)(self->counter.allocations - before);
    self->triangles += (double)product_stats(self->drawn).triangles;
    self->cpu_times[self->count] = cost.update + (scene->software ? 0 : cost.submit);
    self->costs[self->count++] = cost;
}

typedef struct trip_summary {
    double cpu_ms, gpu_ms, allocations;
} trip_summary;

static trip_summary trip_end(trip *self, report *out, const char *name)
{
    const frame_cost usual = cost_quantile(self->costs, self->count, 0.5);
    const double frames = (double)self->count;
    const trip_summary summary = {median(self->cpu_times, self->count), usual.gpu,
                                  self->allocations / frames};
    report_row(out, name,
               FIGURES({"update_ms", usual.update}, {"submit_ms", usual.submit},
                       {"cpu_ms", summary.cpu_ms},
                       {"cpu_p99_ms", quantile(self->cpu_times, self->count, 0.99)},
                       {"gpu_ms", usual.gpu}, {"triangles", self->triangles / frames},
                       {"allocations", self->allocations}));
    product_destroy(self->drawn);
    free(self->costs);
    free(self->cpu_times);
    return summary;
}

static void move_over_map(bench *self, terrain_world *ground, const char *backend)
{
    const int32_t frames = self->options.moving_frames;
    const char *const changes[] = {"tessellation.backend", backend, NULL};
    trip moving;
    trip_begin(&moving, (product_desc){self->map_path, NULL, self->options.settings, changes, NULL},
               self->views.count * (size_t)frames);
    for (size_t view = 0; view < self->views.count; view++)
        for (int32_t frame = 0; frame <= frames; frame++) {
            const viewpoint place =
                views_fly_on(ground, &self->views.at[view], frame * FRAME_SECONDS);
            const terrain_camera camera =
                stage_camera(&self->stage, &place, self->views.near_plane, INFINITY);
            trip_frame(&moving, &self->stage, &camera, frame == 0);
        }
    const trip_summary summary = trip_end(&moving, &self->report, backend);
    report_target(&self->report, summary.cpu_ms / summary.gpu_ms, AT_MOST_ON_GPU, 1,
                  "CPU time over GPU time, moving, %s", backend);
    report_target(&self->report, summary.allocations, AT_MOST, 0, "Allocations a frame, moving, %s",
                  backend);
}

void section_moving(bench *self)
{
    report_table(&self->report, "moving", "At 300 m/s from each view, medians of the frames");
    terrain_world *ground = maps_open(self->map_path, NULL, self->options.settings, NULL);
    for (size_t i = 0; i < COUNT(backends); i++)
        if (bench_has_backend(self, backends[i]))
            move_over_map(self, ground, backends[i]);
    terrain_world_destroy(ground);
}

void section_area(bench *self)
{
    report_table(&self->report, "area", "The same flight and view distance in two sizes of world");
    const int32_t frames = self->options.moving_frames;
    int32_t sides[2] = {self->options.small_side, (self->options.small_side - 1) * 16 + 1};
    /* All that is in view lies inside the smaller world. */
    const double radius = sides[0] / 10.0, distance = sides[0] * 0.35;
    char *far = format_text("%.0f", distance);
    const char *const changes[] = {"tessellation.far_distance", far, NULL};
    trip trips[2];
    for (int i = 0; i < 2; i++) {
        const terrain_source source = hills_source(&sides[i]);
        trip_begin(&trips[i], (product_desc){NULL, &source, self->options.settings, changes, NULL},
                   (size_t)frames);
    }
    for (int32_t frame = 0; frame <= frames; frame++)
        for (int i = 0; i < 2; i++) {
            const viewpoint place = hills_flight(sides[i], radius, frame * FRAME_SECONDS);
            const terrain_camera camera = stage_camera(&self->stage, &place, 1, distance);
            trip_frame(&trips[i], &self->stage, &camera, frame == 0);
        }
    double times[2];
    for (int i = 0; i < 2; i++) {
        char *name = format_text("%d samples a side", sides[i]);
        times[i] = trip_end(&trips[i], &self->report, name).cpu_ms;
        free(name);
    }
    report_target(&self->report, times[1] / times[0], AT_MOST, 1.5,
                  "CPU time with 256 times the area");
    free(far);
}
