/* What edits cost the CPU, in the call and in the view's next update, beside an update in flight.
 */
#include "bench/bench.h"
#include "bench/hills.h"
#include "bench/maps.h"
#include "bench/methods/product.h"
#include "support/random.h"

#include <terrain/terrain.h>

#include <math.h>
#include <stdlib.h>

enum {
    ROAD_POINTS = 101,
    SMALL_EDITS = 100,
    PROBES = 20000
};

typedef struct workshop {
    bench *run;
    product *drawn;
    test_random random;
    double extent[2], place[2]; /* The map's, and where the work is done. */
    terrain_camera camera;
    terrain_shape_point points[ROAD_POINTS];
    terrain_shape road;
    uint32_t road_id;
} workshop;

typedef struct edit_cost {
    double call, update, worst; /* Medians, and the 99th percentile of their sum. */
} edit_cost;

static double ground_at(const workshop *self, double x, double z)
{
    float y = 0;
    terrain_height_at(self->drawn->world, x, z, TERRAIN_WAIT, &y, NULL);
    return y;
}

/* The eye is 15 m up and 40 m back, as an editor's might be. */
static void open_workshop(workshop *self, bench *run, const terrain_source *source)
{
    const char *const changes[] = {"streaming.expect_edits", "on", NULL};
    *self = (workshop){.run = run, .random = {1}};
    self->drawn = product_create(&(product_desc){source ? NULL : run->map_path, source,
                                                 run->options.settings, changes, NULL});
    const terrain_world_info info = product_info(self->drawn);
    self->extent[0] = (info.width - 1) * info.spacing_x;
    self->extent[1] = (info.height - 1) * info.spacing_z;
    const double x = self->place[0] = self->extent[0] / 2, z = self->place[1] = self->extent[1] / 2;
    const double y = ground_at(self, x, z);
    const viewpoint view = {{x, fmax(y, ground_at(self, x, z + 40)) + 15, z + 40}, {x, y, z}};
    self->camera = stage_camera(&run->stage, &view, 0.5, INFINITY);
}

static double timed_update(const workshop *self, const terrain_camera *camera, uint32_t flags)
{
    const double start = thread_ms();
    self->drawn->base.update(&self->drawn->base, camera, flags);
    const double spent = thread_ms() - start;
    glFinish();
    return spent;
}

static edit_cost time_edits(workshop *self, const char *name,
                            void (*edit)(workshop *self, int32_t frame))
{
    const size_t frames = (size_t)self->run->options.moving_frames;
    double *times = NEW(double, 3 * frames);
    timed_update(self, &self->camera, TERRAIN_UPDATE_SETTLE);
    for (size_t frame = 0; frame < frames; frame++) {
        const double start = thread_ms();
        edit(self, (int32_t)frame);
        times[frame] = thread_ms() - start;
        times[frames + frame] = timed_update(self, &self->camera, 0);
        times[2 * frames + frame] = times[frame] + times[frames + frame];
    }
    const edit_cost cost = {median(times, frames), median(times + frames, frames),
                            quantile(times + 2 * frames, frames, 0.99)};
    report_row(
        &self->run->report, name,
        FIGURES({"call_ms", cost.call}, {"update_ms", cost.update}, {"both_p99_ms", cost.worst}));
    free(times);
    return cost;
}

static double time_flight(const workshop *self)
{
    const view_list *views = &self->run->views;
    const int32_t frames = self->run->options.moving_frames;
    double *times = NEW(double, views->count *(size_t)frames);
    size_t count = 0;
    for (size_t view = 0; view < views->count; view++)
        for (int32_t frame = 0; frame <= frames; frame++) {
            const viewpoint place =
                views_fly_on(self->drawn->world, &views->at[view], frame * FRAME_SECONDS);
            const terrain_camera camera =
                stage_camera(&self->run->stage, &place, views->near_plane, INFINITY);
            times[count] = timed_update(self, &camera, frame ? 0 : TERRAIN_UPDATE_SETTLE);
            count += frame > 0 && frame < frames;
        }
    const double usual = median(times, count);
    report_row(&self->run->report, "No edit, at 300 m/s",
               FIGURES({"call_ms", NAN}, {"update_ms", usual},
                       {"both_p99_ms", quantile(times, count, 0.99)}));
    free(times);
    return usual;
}

static void dab_somewhere(workshop *self, int32_t frame)
{
    const terrain_brush brush = {sizeof brush, .radius = 10, .falloff = 1, .strength = 0.05};
    MUST(terrain_dab(self->drawn->world, &brush, self->place[0] + 12 * sin(frame / 20.0),
                     self->place[1], &error));
}

static void write_small_squares(workshop *self, int32_t frame)
{
    const terrain_world_info info = product_info(self->drawn);
    const int32_t reach = (info.width < info.height ? info.width : info.height) / 8 + 1;
    for (int i = 0; i < SMALL_EDITS; i++) {
        const terrain_rect rect = {
            info.width / 2 - random_below(&self->random, reach < 100 ? reach : 100),
            info.height / 2 - random_below(&self->random, reach < 100 ? reach : 100), 3, 3};
        float heights[9];
        MUST(terrain_read_samples(self->drawn->world, rect, heights, NULL, &error));
        heights[4] += frame % 2 ? 0.2F : -0.2F;
        MUST(terrain_write_samples(self->drawn->world, rect, heights, NULL, &error));
    }
}

/* 10 km long if the map is, with a point every 100 m, and its middle at (x, z). */
static uint32_t lay_road(workshop *self, double x, double z, double heading)
{
    const double step = fmin(100, fmin(self->extent[0], self->extent[1]) / ROAD_POINTS);
    for (int i = 0; i < ROAD_POINTS; i++) {
        const double along = step * (i - (ROAD_POINTS - 1) / 2.0),
                     aside = step / 5 * sin(along / step);
        self->points[i] =
            (terrain_shape_point){x + along * cos(heading) - aside * sin(heading), NAN,
                                  z + along * sin(heading) + aside * cos(heading)};
    }
    self->road = (terrain_shape){sizeof self->road,
                                 .points = self->points,
                                 .point_count = ROAD_POINTS,
                                 .shoulder = 6,
                                 .width = 8,
                                 .banking = 0.05,
                                 .layer = 2};
    uint32_t id = 0;
    MUST(id = terrain_add_shape(self->drawn->world, &self->road, &error));
    return id;
}

static void lay_own_road(workshop *self)
{
    self->road_id = lay_road(self, self->place[0], self->place[1], 0.3);
    MUST(terrain_get_shape(self->drawn->world, self->road_id, &self->road, self->points,
                           ROAD_POINTS, &error));
}

static void drag_point(workshop *self, int32_t frame)
{
    self->points[ROAD_POINTS / 2].z = self->place[1] + 8 * sin(frame / 10.0);
    self->points[ROAD_POINTS / 2].y = NAN;
    MUST(terrain_change_shape(self->drawn->world, self->road_id, &self->road, &error));
}

static void time_each_kind(bench *run)
{
    workshop self;
    open_workshop(&self, run, NULL);
    const double flying = time_flight(&self);
    const edit_cost dab = time_edits(&self, "A dab of 10 m radius", dab_somewhere);
    MUST(terrain_revert(self.drawn->world, NULL, &error));
    lay_own_road(&self);
    const edit_cost drag = time_edits(&self, "Dragging a point of a 10 km road", drag_point);
    MUST(terrain_revert(self.drawn->world, NULL, &error));
    time_edits(&self, "100 writes of 3 x 3 samples", write_small_squares);
    report_target(&run->report, dab.call / flying, AT_MOST, 1, "A dab over an update in flight");
    report_target(&run->report, drag.call / flying, AT_MOST, 1,
                  "A step of a drag over an update in flight");
    report_target(&run->report, fmax(dab.worst, drag.worst) / (1e3 * FRAME_SECONDS), AT_MOST, 0.25,
                  "Their worst frame's CPU time, update included, over 1/60 s");
    product_destroy(self.drawn);
}

static double time_queries_on_road(workshop *self)
{
    double best = INFINITY;
    for (int pass = 0; pass < 5; pass++) {
        const double start = thread_ms();
        for (int i = 0; i < PROBES; i++)
            ground_at(self, self->place[0] + i % 50 / 10.0, self->place[1] + i % 97 / 20.0);
        best = fmin(best, (thread_ms() - start) * 1e6 / PROBES);
    }
    return best;
}

typedef struct road_network {
    double drag_ms, query_ns, saved_bytes, ram_mib;
} road_network;

/* The other roads keep away from the one that is dragged, so that the area changed is the same. */
static road_network time_among_roads(bench *run, int32_t side, int roads)
{
    const terrain_source source = hills_source(&side);
    workshop self;
    open_workshop(&self, run, &source);
    for (int i = 1; i < roads; i++)
        lay_road(
            &self,
            self.place[0] + fmin(self.extent[0], 16000) * random_between(&self.random, -0.2, 0.2),
            self.place[1] + fmin(self.extent[1], 16000) * random_between(&self.random, 0.25, 0.5),
            random_between(&self.random, -0.05, 0.05));
    lay_own_road(&self);
    char *name = format_text("The drag among %d roads, %d samples a side", roads, side);
    const edit_cost drag = time_edits(&self, name, drag_point);
    free(name);
    terrain_bytes saved;
    TERRAIN_DECLARE(terrain_edit_info, info);
    MUST(terrain_save_edits_to_memory(self.drawn->world, &saved, &error) &&
         terrain_get_edit_info(self.drawn->world, &info, &error));
    const road_network found = {drag.call + drag.update, time_queries_on_road(&self),
                                (double)saved.length, (double)info.edit_bytes / MIB};
    terrain_free_bytes(self.drawn->world, &saved);
    product_destroy(self.drawn);
    return found;
}

void section_edits(bench *self)
{
    report_table(&self->report, "edits",
                 "Edits in front of the eye, one a frame: medians of the CPU's time");
    time_each_kind(self);
    const int32_t side = self->options.large_side, few = side < 4097 ? 2 : 100;
    const road_network networks[] = {time_among_roads(self, side, few),
                                     time_among_roads(self, side, 10 * few),
                                     time_among_roads(self, (side - 1) * 16 + 1, few)};
    static const char *const names[] = {"Some roads", "Ten times as many", "256 times the area"};
    report_table(&self->report, "roads", "Those three worlds");
    for (size_t i = 0; i < COUNT(networks); i++)
        report_row(&self->report, names[i],
                   FIGURES({"height_on_road_ns", networks[i].query_ns},
                           {"saved_bytes", networks[i].saved_bytes},
                           {"edits_mib", networks[i].ram_mib}));
    report_target(&self->report, networks[1].drag_ms / networks[0].drag_ms, AT_MOST, 1.5,
                  "A drag with ten times the roads");
    report_target(&self->report, networks[2].saved_bytes / networks[0].saved_bytes, AT_MOST, 1.2,
                  "A save's size with 256 times the area");
}
