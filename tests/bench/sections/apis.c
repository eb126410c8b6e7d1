/* The same moving frames with OpenGL and with Vulkan, which take turns. */
#include "bench/bench.h"
#include "bench/methods/api_host.h"

#include <math.h>
#include <stdlib.h>
#include <terrain/query.h>

enum {
    OPENGL,
    VULKAN,
    APIS,
    TURN_FRAMES = 24,
    /* A turn starts with an idle GPU, and a frame's time is read two frames later. */
    RUN_UP_FRAMES = 4
};

static const double WALKING_SPEED = 1.5, STANDING_HEIGHT = 1.7;
static const char *const api_names[APIS] = {"opengl", "vulkan"};

typedef struct api_trial {
    const char *name;
    bool close;
    const char *const *changes; /* Settings and their values, in turn. */
} api_trial;

/* Sums over the views. */
typedef struct api_cost {
    double gpu_ms, cpu_ms, submit_ms, allocations;
} api_cost;

/* One API's frames from one view. */
typedef struct api_samples {
    double *gpu_ms, *cpu_ms, *submit_ms;
    size_t count;
    double allocations;
} api_samples;

static view_list load_close_views(const bench *self, terrain_world *world)
{
    if (self->options.close_views)
        return views_load(self->options.close_views, world);
    view_list views = self->views;
    for (viewpoint *view = views.at; view < views.at + views.count; view++) {
        float ground = 0;
        terrain_height_at(world, view->eye[0], view->eye[2], TERRAIN_WAIT, &ground, NULL);
        view->target[1] += ground + STANDING_HEIGHT - view->eye[1];
        view->eye[1] = ground + STANDING_HEIGHT;
    }
    return views;
}

static void take_turn(api_host *host, const viewpoint *path, int32_t first, api_samples *samples)
{
    for (int32_t frame = first; frame < first + TURN_FRAMES; frame++) {
        const double gpu_ms = api_host_await(host), start = now_ms();
        const uint64_t allocations = host->counter.allocations;
        api_host_frame(host, &path[frame], frame * FRAME_SECONDS, 0);
        if (samples && frame >= first + RUN_UP_FRAMES) {
            samples->cpu_ms[samples->count] = now_ms() - start;
            samples->gpu_ms[samples->count] = gpu_ms;
            samples->submit_ms[samples->count++] = host->submit_ms;
            samples->allocations += (double)(host->counter.allocations - allocations);
        }
    }
    api_host_finish(host);
}

/* Settles both, and returns the percentage of the pixels that differ by more than 8 of 255. */
static double compare_pictures(const bench *self, api_host hosts[APIS], const viewpoint *place,
                               size_t number)
{
    uint8_t *pictures[APIS];
    for (int api = 0; api < APIS; api++) {
        api_host_frame(&hosts[api], place, 0, TERRAIN_UPDATE_SETTLE);
        pictures[api] = api_host_picture(&hosts[api]);
        bench_keep_picture(self, api_names[api], number, pictures[api]);
    }
    const size_t pixels = (size_t)self->options.width * (size_t)self->options.height;
    size_t differing = 0;
    for (size_t i = 0; i < 4 * pixels; i += 4) {
        const uint8_t *a = pictures[OPENGL] + i, *b = pictures[VULKAN] + i;
        differing += abs(a[0] - b[0]) > 8 || abs(a[1] - b[1]) > 8 || abs(a[2] - b[2]) > 8;
    }
    if (stage_coverage(&self->stage, pictures[OPENGL]) == 0 || differing > pixels / 50)
        give_up("The APIs' pictures %zu are empty, or differ in %zu pixels.", number + 1,
                differing);
    free(pictures[OPENGL]);
    free(pictures[VULKAN]);
    return 100.0 * (double)differing / (double)pixels;
}

/* The first turn only warms up. */
static void time_view(const bench *self, api_host hosts[APIS], const viewpoint *start, double speed,
                      api_cost costs[APIS])
{
    const int32_t turns = 1 + (self->options.moving_frames + TURN_FRAMES - 1) / TURN_FRAMES;
    const size_t frames = (size_t)turns * TURN_FRAMES;
    viewpoint *path = NEW(viewpoint, frames);
    for (size_t i = 0; i < frames; i++)
        path[i] = views_fly_on(hosts[OPENGL].world, start,
                               (double)i * FRAME_SECONDS * speed / FLIGHT_SPEED);
    api_samples samples[APIS];
    for (int api = 0; api < APIS; api++) {
        double *room = NEW(double, 3 * frames);
        samples[api] = (api_samples){room, room + frames, room + 2 * frames, 0, 0};
    }
    for (int32_t turn = 0; turn < turns; turn++)
        for (int api = 0; api < APIS; api++)
            take_turn(&hosts[api], path, turn * TURN_FRAMES, turn ? &samples[api] : NULL);
    for (int api = 0; api < APIS; api++) {
        const api_samples *taken = &samples[api];
        costs[api].gpu_ms += median(taken->gpu_ms, taken->count);
        costs[api].cpu_ms += median(taken->cpu_ms, taken->count);
        costs[api].submit_ms += median(taken->submit_ms, taken->count);
        costs[api].allocations += taken->allocations / (double)taken->count;
        free(taken->gpu_ms);
    }
    free(path);
}

static void report_trial(report *out, const char *name, const api_cost costs[APIS], double views,
                         double differing)
{
    for (int api = 0; api < APIS; api++) {
        char *row = format_text("%s, %s", name, api_names[api]);
        report_row(out, row,
                   FIGURES({"gpu_ms", costs[api].gpu_ms / views},
                           {"cpu_ms", costs[api].cpu_ms / views},
                           {"submit_ms", costs[api].submit_ms / views},
                           {"allocations", costs[api].allocations / views},
                           {"differing_percent", api == VULKAN ? differing : NAN}));
        free(row);
    }
    report_target(out, costs[VULKAN].gpu_ms / costs[OPENGL].gpu_ms, AT_MOST_ON_GPU, 1.1,
                  "GPU time, Vulkan over OpenGL, %s", name);
    report_target(out, costs[VULKAN].cpu_ms / costs[OPENGL].cpu_ms, AT_MOST_ON_GPU, 1,
                  "CPU time, Vulkan over OpenGL, %s", name);
}

static void run_trial(bench *self, const vk_context *vulkan, const api_trial *trial,
                      size_t *pictures)
{
    terrain_settings *settings = NULL;
    MUST(settings = terrain_settings_create(NULL, &error));
    terrain_settings_copy(settings, self->options.settings);
    for (const char *const *change = trial->changes; *change; change += 2)
        MUST(terrain_settings_set(settings, change[0], change[1], &error));
    api_host *hosts = NEW(api_host, APIS);
    for (int api = 0; api < APIS; api++)
        api_host_create(&hosts[api], &self->stage, api == VULKAN ? vulkan : NULL, self->map_path,
                        settings);

    const view_list views = trial->close ? load_close_views(self, hosts[0].world) : self->views;
    api_cost costs[APIS] = {0};
    double differing = 0;
    for (size_t i = 0; i < views.count; i++) {
        differing = fmax(differing, compare_pictures(self, hosts, &views.at[i], (*pictures)++));
        time_view(self, hosts, &views.at[i], trial->close ? WALKING_SPEED : FLIGHT_SPEED, costs);
    }
    report_trial(&self->report, trial->name, costs, (double)views.count, differing);
    for (int api = 0; api < APIS; api++)
        api_host_destroy(&hosts[api]);
    free(hosts);
    terrain_settings_destroy(settings);
}

void section_apis(bench *self)
{
    static const char *const plain[] = {"look.style", "plain", NULL};
    static const char *const natural[] = {
        "look.style", "natural", "surface.smoothing", "cubic", "surface.relief", "1", "plants.grow",
        "on",         NULL};
    static const api_trial trials[] = {{"standard views, plain", false, plain},
                                       {"close views, plain", true, plain},
                                       {"standard views, natural", false, natural},
                                       {"close views, natural", true, natural}};
    vk_context vulkan;
    terrain_error why;
    if (vk_context_create(&vulkan, NULL, &why)) {
        char *title =
            format_text("OpenGL beside Vulkan, which is on %s", vulkan.properties.deviceName);
        report_table(&self->report, "apis", title);
        size_t pictures = 0;
        for (size_t i = 0; i < COUNT(trials); i++)
            run_trial(self, &vulkan, &trials[i], &pictures);
        free(title);
        /* The other sections rely on the state that the stage starts with. */
        stage_destroy(&self->stage);
        stage_create(&self->stage, self->options.width, self->options.height);
    } else {
        fprintf(stderr, "The APIs are not compared. %s\n", why.message);
    }
    vk_context_destroy(&vulkan);
}
