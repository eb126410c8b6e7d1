/* Opening a map, settling a view and loading a save, from the disk and over a slow link. */
#include "bench/bench.h"
#include "bench/maps.h"
#include "bench/methods/product.h"
#include "bench/sections/slow_link.h"
#include "support/random.h"

#include <terrain/terrain.h>

#include <math.h>
#include <stdlib.h>

enum {
    CRATERS = 200,
    CRATER_SIDE = 5
};

static const double DELAY_MS = 50, LIMIT_MS = 3000;

typedef struct link_way {
    const char *name;
    link_desc link; /* With no delay, there is none. */
} link_way;

typedef struct link_result {
    double open_ms, open_requests;
    double settle_ms, requests, share; /* Of the view that is worst in each. */
    double save_ms, save_requests;
} link_result;

/* The order of the triangles does not count. */
static void add_to_sum(void *user, const double origin[3], const float *triangles, size_t count)
{
    uint64_t *sum = user;
    for (size_t triangle = 0; triangle < count; triangle++) {
        uint64_t hash = 1, bits = 0;
        for (size_t i = 0; i < 9; i++) {
            const double coordinate = origin[i % 3] + triangles[9 * triangle + i];
            memcpy(&bits, &coordinate, sizeof bits);
            hash = (hash ^ bits ^ hash >> 29) * UINT64_C(0x9E3779B97F4A7C15);
        }
        *sum += hash;
    }
}

static link_traffic traffic_of(slow_link *link)
{
    return link ? link_take_traffic(link) : (link_traffic){NAN, NAN, NAN, NAN};
}

/* Returns the mesh's sum. The time includes the opening, and leaves out the making of shaders. */
static uint64_t settle_view(bench *self, slow_link *link, size_t view, link_result *result)
{
    product *drawn = product_create(&(product_desc){.path = self->map_path,
                                                    .settings = self->options.settings,
                                                    .hooks = link ? link_hooks(link) : NULL});
    const terrain_camera camera =
        stage_camera(&self->stage, &self->views.at[view], self->views.near_plane, INFINITY);
    const double start = now_ms();
    drawn->base.update(&drawn->base, &camera, TERRAIN_UPDATE_SETTLE);
    result->settle_ms = fmax(result->settle_ms, now_ms() - start + result->open_ms);
    uint64_t sum = 0;
    drawn->base.capture(&drawn->base, add_to_sum, &sum);
    product_destroy(drawn);
    const link_traffic traffic = traffic_of(link);
    result->requests = fmax(result->requests, traffic.requests);
    result->share = fmax(result->share, traffic.bytes / traffic.file_bytes);
    return sum;
}

static void save_craters(const bench *self, const char *path)
{
    terrain_world *world = maps_open(self->map_path, NULL, self->options.settings, NULL);
    TERRAIN_DECLARE(terrain_world_info, info);
    MUST(terrain_world_get_info(world, &info, &error));
    test_random random = {1};
    for (int crater = 0; crater < CRATERS; crater++) {
        const int32_t column = random_below(&random, info.width - CRATER_SIDE);
        const int32_t row = random_below(&random, info.height - CRATER_SIDE);
        const terrain_rect rect = {column, row, CRATER_SIDE, CRATER_SIDE};
        float heights[CRATER_SIDE * CRATER_SIDE];
        MUST(terrain_read_samples(world, rect, heights, NULL, &error));
        for (size_t i = 0; i < COUNT(heights); i++)
            heights[i] -= 4;
        MUST(terrain_write_samples(world, rect, heights, NULL, &error));
    }
    MUST(terrain_save_edits(world, path, &error));
    terrain_world_destroy(world);
}

/* A world can be drawn as soon as it is made, so its opening is all that the first frame awaits. */
static void open_and_load(const bench *self, slow_link *link, const char *save, link_result *result)
{
    const double start = now_ms();
    terrain_world *world =
        maps_open(self->map_path, NULL, self->options.settings, link ? link_hooks(link) : NULL);
    result->open_ms = now_ms() - start;
    result->open_requests = traffic_of(link).requests;
    MUST(terrain_load_edits(world, save, &error));
    result->save_ms = now_ms() - start - result->open_ms;
    terrain_world_destroy(world);
    result->save_requests = traffic_of(link).requests;
}

static void report_way(report *out, const link_way *way, link_result result)
{
    report_row(out, way->name,
               FIGURES({"open_round_trips", result.open_requests}, {"open_ms", result.open_ms},
                       {"settle_ms", result.settle_ms}, {"requests", result.requests},
                       {"percent_of_file", 100 * result.share}, {"save_ms", result.save_ms},
                       {"save_requests", result.save_requests}));
    if (way->link.delay_ms == 0 || way->link.megabits > 0)
        return;
    report_target(out, result.open_requests, AT_MOST, 4, "%s: round trips to open", way->name);
    report_target(out, result.settle_ms / LIMIT_MS, AT_MOST, 1, "%s: settling over 3 s", way->name);
    report_target(out, result.share, AT_MOST, 0.5, "%s: share of the file", way->name);
    report_target(out, result.save_ms / LIMIT_MS, AT_MOST, 1, "%s: the save over 3 s", way->name);
}

void section_link(bench *self)
{
    const link_way ways[] = {{"disk", {0, 0, false}},
                             {"finishing later", {DELAY_MS, 0, false}},
                             {"blocking", {DELAY_MS, 0, true}},
                             {"finishing later, 20 Mbit/s", {DELAY_MS, 20, false}}};
    char *save = format_text("%s/craters.edits", self->options.work);
    save_craters(self, save);
    link_result results[COUNT(ways)];
    uint64_t meshes[MAX_VIEWS] = {0};
    for (size_t i = 0; i < COUNT(ways); i++) {
        slow_link *link = ways[i].link.delay_ms > 0 ? link_create(ways[i].link) : NULL;
        results[i] = (link_result){.requests = NAN, .share = NAN};
        open_and_load(self, link, save, &results[i]);
        for (size_t view = 0; view < self->views.count; view++) {
            const uint64_t mesh = settle_view(self, link, view, &results[i]);
            if (link && mesh != meshes[view])
                give_up("View %zu has another mesh with reads that are %s.", view + 1,
                        ways[i].name);
            meshes[view] = mesh;
        }
        if (link)
            link_destroy(link);
    }
    report_table(&self->report, "link", "Loading at 50 ms a request, for the worst view");
    for (size_t i = 0; i < COUNT(ways); i++)
        report_way(&self->report, &ways[i], results[i]);
    free(save);
}
