/* What a player who travels asks of a slow link, and how often it leaves the picture short. */
#include "bench/bench.h"
#include "bench/hills.h"
#include "bench/maps.h"
#include "bench/methods/product.h"
#include "bench/sections/slow_link.h"

#include <terrain/query.h>

#include <math.h>
#include <stdlib.h>

static const double WALKING_SPEED = 1.5;

typedef struct journey {
    bench *run;
    const char *path;
    terrain_world
        *guide; /* Gives the heights for the path, so that the link carries none of them. */
    bool in_hills;
} journey;

/* Straight on from the first view, and never nearer to the ground than it starts. */
static viewpoint cross_map(const journey *self, double metres)
{
    viewpoint place = self->run->views.at[0];
    const double east = place.target[0] - place.eye[0], south = place.target[2] - place.eye[2];
    const double share = metres / hypot(east, south);
    float then = 0, now = 0;
    terrain_height_at(self->guide, place.eye[0], place.eye[2], TERRAIN_WAIT, &then, NULL);
    terrain_height_at(self->guide, place.eye[0] + share * east, place.eye[2] + share * south,
                      TERRAIN_WAIT, &now, NULL);
    const double shift[3] = {share * east, fmaxf(now - then, 0), share * south};
    for (int axis = 0; axis < 3; axis++) {
        place.eye[axis] += shift[axis];
        place.target[axis] += shift[axis];
    }
    return place;
}

static void move_to(const journey *self, const product *drawn, double metres, double seconds,
                    uint32_t flags)
{
    const int32_t side = self->run->options.large_side;
    const viewpoint place = self->in_hills ? hills_flight(side, 0.35 * side, metres / FLIGHT_SPEED)
                                           : cross_map(self, metres);
    const terrain_camera camera = stage_camera(&self->run->stage, &place, 1, INFINITY);
    MUST(terrain_view_update(drawn->view, &camera, seconds, flags, &error));
}

/* Returns the share of frames that were short of detail. */
static double fly(const journey *self, const product *drawn, int32_t frames)
{
    double due = now_ms(), short_frames = 0;
    for (int32_t frame = 1; frame <= frames; frame++) {
        due = fmax(due + 1e3 * FRAME_SECONDS, now_ms());
        sleep_until_ms(due);
        move_to(self, drawn, frame * FRAME_SECONDS * FLIGHT_SPEED, FRAME_SECONDS, 0);
        const terrain_view_stats stats = product_stats(drawn);
        short_frames += stats.tiles_pending > 0 || stats.budget_bound;
    }
    return short_frames / frames;
}

/* A minute's walk meets few tiles, so each step stands for a second, and waits for its own. */
static void walk(const journey *self, const product *drawn, int32_t seconds)
{
    for (int32_t second = 1; second <= seconds; second++) {
        move_to(self, drawn, second * WALKING_SPEED, 1, 0);
        while (product_info(drawn).tiles_pending > 0)
            sleep_until_ms(now_ms() + 1);
    }
}

static void travel(const journey *self, const char *name, link_desc desc, bool flies)
{
    const int32_t steps = self->run->options.flight_frames;
    slow_link *link = link_create(desc);
    product *drawn = product_create(&(product_desc){
        .path = self->path, .settings = self->run->options.settings, .hooks = link_hooks(link)});
    move_to(self, drawn, 0, 0, TERRAIN_UPDATE_SETTLE);
    const link_traffic first = link_take_traffic(link);
    const double start = now_ms();
    double short_share = NAN;
    if (flies)
        short_share = fly(self, drawn, steps);
    else
        walk(self, drawn, steps);
    const link_traffic traffic = link_take_traffic(link);
    /* A machine that cannot keep up 60 Hz gives the link more time than it would have. */
    const double rate = flies ? 1e3 * steps / (now_ms() - start) : NAN;
    const double minutes = steps * (flies ? FRAME_SECONDS : 1) / 60;
    char *row = format_text("%s, %s", self->in_hills ? "hills" : "the map", name);
    report_row(&self->run->report, row,
               FIGURES({"first_requests", first.requests}, {"first_mib", first.bytes / MIB},
                       {"requests_a_minute", traffic.requests / minutes},
                       {"mib_a_minute", traffic.bytes / MIB / minutes},
                       {"cancelled", traffic.cancelled}, {"frames_a_second", rate},
                       {"short_of_detail_percent", 100 * short_share}));
    free(row);
    product_destroy(drawn);
    link_destroy(link);
}

void section_travel(bench *self)
{
    const link_desc slow = {50, 20, false}, instant = {0, 0, false};
    terrain_world *guide = maps_open(self->map_path, NULL, self->options.settings, NULL);
    const journey journeys[] = {{self, self->map_path, guide, false},
                                {self, bench_large_world(self), NULL, true}};
    report_table(&self->report, "travel", "Travel over a link of 50 ms and 20 Mbit/s");
    for (size_t i = 0; i < COUNT(journeys); i++) {
        travel(&journeys[i], "walking", slow, false);
        travel(&journeys[i], "flying", slow, true);
        travel(&journeys[i], "flying with no delay", instant, true);
    }
    terrain_world_destroy(guide);
}
