/* Whether moving focus points costs in proportion to their number. */
#include "bench/bench.h"
#include "bench/maps.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

static const double radius = 200, metres_a_tick = 5;

typedef struct walker {
    double x, z, heading;
} walker;

/* The median CPU time of a tick in which every point moves. */
static double time_tick(const bench *owner, uint32_t count)
{
    terrain_world *world = maps_open(owner->map_path, NULL, owner->options.settings, NULL);
    TERRAIN_DECLARE(terrain_world_info, info);
    MUST(terrain_world_get_info(world, &info, &error));
    walker *walkers = NEW(walker, count);
    test_random random = {count};
    for (uint32_t i = 0; i < count; i++) {
        walkers[i].x = random_between(&random, 0, info.width * info.spacing_x);
        walkers[i].z = random_between(&random, 0, info.height * info.spacing_z);
        walkers[i].heading = random_between(&random, 0, 6.2832);
    }
    const size_t ticks = 2 * (size_t)owner->options.rounds + 1;
    double *times = NEW(double, ticks + 1);
    for (size_t tick = 0; tick <= ticks; tick++) {
        const double start = thread_ms(), way = (double)tick * metres_a_tick;
        for (uint32_t i = 0; i < count; i++)
            MUST(terrain_world_set_focus(world, i, walkers[i].x + way * cos(walkers[i].heading),
                                         walkers[i].z + way * sin(walkers[i].heading), radius,
                                         &error));
        times[tick] = thread_ms() - start;
        /* The first tick makes the points. */
        while (tick == 0 && terrain_world_get_info(world, &info, NULL) && info.tiles_pending > 0)
            sleep_until_ms(now_ms() + 10);
    }
    const double usual = median(times + 1, ticks);
    free(times);
    free(walkers);
    terrain_world_destroy(world);
    return usual;
}

void section_crowd(bench *self)
{
    report_table(&self->report, "crowd", "A tick that moves every focus point");
    double least = 0;
    for (uint32_t count = 500; count <= 50000; count *= 10) {
        const double ms = time_tick(self, count), each = ms / count;
        char name[32];
        snprintf(name, sizeof name, "%u points", (unsigned)count);
        report_row(&self->report, name, FIGURES({"tick_ms", ms}, {"each_us", 1e3 * each}));
        if (least == 0)
            least = each;
        else
            report_target(&self->report, each / least, AT_MOST, 1.5,
                          "Moving one of %s, over one of 500", name);
    }
}
