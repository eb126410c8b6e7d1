/* The dearest update after a jump of the camera, beside the updates of a fast flight. */
#include "bench/maps.h"
#include "bench/sections/paced_view.h"

#include <math.h>
#include <stdlib.h>

typedef struct flight_costs {
    double mean, dear; /* CPU time: the mean, and the 99th percentile. */
    double dear_gpu;
} flight_costs;

static flight_costs fly(const bench *owner, paced_view *view)
{
    terrain_world *ground = maps_open(owner->map_path, NULL, owner->options.settings, NULL);
    const size_t frames = (size_t)owner->options.moving_frames, count = owner->views.count * frames;
    double *cpu = NEW(double, 2 * count), *gpu = cpu + count, total = 0;
    for (size_t i = 0; i < count; i++) {
        const viewpoint *start = &owner->views.at[i / frames];
        if (i % frames == 0)
            paced_view_update(view, start, FIELD_OF_VIEW, TERRAIN_UPDATE_SETTLE);
        const viewpoint place =
            views_fly_on(ground, start, (double)(i % frames + 1) * FRAME_SECONDS);
        const update_cost cost = paced_view_update(view, &place, FIELD_OF_VIEW, 0);
        total += cpu[i] = cost.cpu;
        gpu[i] = cost.gpu;
    }
    const flight_costs costs = {total / (double)count, quantile(cpu, count, 0.99),
                                quantile(gpu, count, 0.99)};
    free(cpu);
    terrain_world_destroy(ground);
    return costs;
}

typedef struct jump_costs {
    double worst, worst_gpu, frames; /* Each is the mean over the jumps. */
} jump_costs;

/* From each view to the next, until it has settled or the time is up. */
static jump_costs jump(const bench *owner, paced_view *view, uint32_t flags)
{
    const size_t count = owner->views.count;
    paced_view_update(view, &owner->views.at[count - 1], FIELD_OF_VIEW, TERRAIN_UPDATE_SETTLE);
    jump_costs costs = {0};
    for (size_t i = 0; i < count; i++) {
        update_cost worst = {0};
        int32_t frames = 0;
        do {
            const update_cost cost =
                paced_view_update(view, &owner->views.at[i], FIELD_OF_VIEW, frames++ ? 0 : flags);
            worst = (update_cost){fmax(worst.cpu, cost.cpu), fmax(worst.gpu, cost.gpu)};
        } while (!product_stats(view->drawn).settled && frames < 8 * owner->options.moving_frames);
        costs.worst += worst.cpu / (double)count;
        costs.worst_gpu += worst.gpu / (double)count;
        costs.frames += frames / (double)count;
    }
    return costs;
}

/* A view keeps its materials' caches once a pass has used them. */
static void draw_materials(const bench *owner, paced_view *view)
{
    paced_view_update(view, &owner->views.at[0], FIELD_OF_VIEW, TERRAIN_UPDATE_SETTLE);
    MUST(terrain_view_draw(view->drawn->view, NULL, &error));
}

static void measure(bench *self, bool natural, int32_t scale)
{
    static const char *const natural_look[] = {
        "look.style", "natural", "look.quality", "high", "surface.relief", "1", NULL};
    paced_view view = paced_view_open(self, natural ? natural_look : NULL, scale);
    if (natural)
        draw_materials(self, &view);
    const flight_costs usual = fly(self, &view);
    for (uint32_t flags = 0; flags <= TERRAIN_UPDATE_CUT; flags++) {
        const jump_costs costs = jump(self, &view, flags);
        char *name = format_text("%s, %d rows, %s", natural ? "natural" : "plain",
                                 view.camera.height, flags ? "cut" : "no cut");
        report_row(&self->report, name,
                   FIGURES({"worst_ms", costs.worst}, {"flight_mean_ms", usual.mean},
                           {"flight_p99_ms", usual.dear}, {"worst_gpu_ms", costs.worst_gpu},
                           {"flight_p99_gpu_ms", usual.dear_gpu},
                           {"frames_to_settle", costs.frames}));
        report_target(&self->report, costs.worst / usual.mean, AT_MOST, 4,
                      "Teleport over a flight's mean update: %s", name);
        report_target(&self->report, costs.worst / usual.dear, AT_MOST, 4,
                      "Teleport over a flight's 99th percentile: %s", name);
        free(name);
    }
    product_destroy(view.drawn);
}

void section_teleport(bench *self)
{
    report_table(&self->report, "teleport", "The dearest update after a jump to the next view");
    for (int32_t scale = 1; scale <= 2; scale++) {
        measure(self, false, scale);
        /* Filling the materials' caches in software would take an hour. */
        if (!self->stage.software)
            measure(self, true, scale);
    }
}
