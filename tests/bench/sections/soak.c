/* A long run of everything at once, under small budgets: memory must stay flat and within them. */
#include "bench/bench.h"
#include "bench/hills.h"
#include "bench/methods/product.h"
#include "bench/process.h"
#include "support/faults.h"
#include "support/random.h"

#include <terrain/terrain.h>

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    WIDTH = 96,
    HEIGHT = 54,
    QUARTERS = 4,
    ASKERS = 2,
    /* Frames between events. They share no factor, so the events meet in every order. */
    TELEPORT_EVERY = 101,
    SETTING_EVERY = 37,
    EDIT_EVERY = 5,
    /* Edits are kept outside the budgets, so they return to a few places. */
    EDIT_SITES = 8,
    EDIT_SIDE = 24,
    /* The undo history fills this in the first quarter. */
    HISTORY_BYTES = 4 << 20
};

typedef struct soak {
    product *drawn;
    int32_t side;
    test_random random;
    double seconds;
    atomic_bool stop;
    _Atomic uint64_t queries, wrong_answers, seeds;
} soak;

static void change_setting(soak *self)
{
    static const char *const choices[][3] = {{"tessellation.backend", "auto", "vertex"},
                                             {"tessellation.mode", "screen", "distance"},
                                             {"tessellation.mode", "screen", "length"},
                                             {"tessellation.mode", "screen", "uniform"},
                                             {"tessellation.spacing", "integer", "fractional_even"},
                                             {"tessellation.spacing", "integer", "fractional_odd"},
                                             {"tessellation.max_error_pixels", "2", "0.25"},
                                             {"tessellation.far_distance", "unlimited", "3000"},
                                             {"tessellation.max_triangles", "4000000", "2000"},
                                             {"tessellation.morph", "on", "off"},
                                             {"surface.smoothing", "cubic", "linear"},
                                             {"surface.normals", "pixel", "vertex"},
                                             {"surface.height_scale", "1", "0.9"},
                                             {"surface.detail_height", "0", "0.3"}};
    const char *const *choice = choices[random_below(&self->random, COUNT(choices))];
    product_change(self->drawn, choice[0], choice[1 + random_below(&self->random, 2)]);
}

static viewpoint place_at(const soak *self, double seconds)
{
    return hills_flight(self->side, 0.35 * self->side, seconds);
}

static double lap_seconds(const soak *self)
{
    return 2 * M_PI * 0.35 * self->side / FLIGHT_SPEED;
}

static void edit_site(soak *self, int32_t site)
{
    const viewpoint over = place_at(self, lap_seconds(self) * site / EDIT_SITES);
    const terrain_rect rect = {(int32_t)over.eye[0], (int32_t)over.eye[2], EDIT_SIDE, EDIT_SIDE};
    float heights[EDIT_SIDE * EDIT_SIDE];
    uint8_t holes[EDIT_SIDE * EDIT_SIDE];
    MUST(terrain_read_samples(self->drawn->world, rect, heights, holes, &error));
    for (size_t i = 0; i < COUNT(heights); i++) {
        heights[i] += (float)random_between(&self->random, -0.1, 0.1);
        holes[i] = random_below(&self->random, 200) == 0;
    }
    MUST(terrain_write_samples(self->drawn->world, rect, heights, holes, &error));
}

/* The ground changes as it is asked about, but no answer may leave its range of heights. */
static void *ask_questions(void *argument)
{
    soak *self = argument;
    test_random random = {++self->seeds};
    for (; !self->stop; self->queries += 2) {
        const double x = random_between(&random, 0, self->side - 1);
        const double z = random_between(&random, 0, self->side - 1);
        const terrain_wait wait = random_below(&random, 8) ? TERRAIN_NO_WAIT : TERRAIN_WAIT;
        float height = NAN;
        const terrain_answer answer =
            terrain_height_at(self->drawn->world, x, z, wait, &height, NULL);
        self->wrong_answers += answer == TERRAIN_OUTSIDE || answer == TERRAIN_INVALID ||
                               answer == TERRAIN_UNREADABLE ||
                               (answer != TERRAIN_HOLE && !(height > -100 && height < 2000));
        const double origin[3] = {x, 3000, z}, down[3] = {0, -1, 0};
        terrain_hit hit;
        if (terrain_cast_ray(self->drawn->world, origin, down, INFINITY, wait, &hit) ==
            TERRAIN_GROUND)
            self->wrong_answers += !(hit.position[1] > -100 && hit.position[1] < 2000);
        sleep_until_ms(now_ms() + 5);
    }
    return NULL;
}

static void run_frame(soak *self, stage *scene, int32_t frame)
{
    const bool teleport = frame % TELEPORT_EVERY == 0;
    self->seconds = teleport ? random_between(&self->random, 0, lap_seconds(self))
                             : self->seconds + FRAME_SECONDS;
    if (frame % SETTING_EVERY == 0)
        change_setting(self);
    if (frame % EDIT_EVERY == 0)
        edit_site(self, random_below(&self->random, EDIT_SITES));
    const viewpoint place = place_at(self, self->seconds);
    if (teleport)
        MUST(terrain_world_set_focus(self->drawn->world, 1, place.eye[0], place.eye[2], 100,
                                     &error));
    const uint32_t cut = frame % 2 ? TERRAIN_UPDATE_CUT : TERRAIN_UPDATE_SETTLE;
    const terrain_camera camera = stage_camera(scene, &place, 1, INFINITY);
    stage_frame(scene, &self->drawn->base, &camera, teleport ? cut : 0);
}

/* The peaks of a quarter of the run, in MiB. */
typedef struct peaks {
    double ram, gpu, allocated, resident;
} peaks;

static peaks run_frames(soak *self, stage *scene, const test_faults *counter, int32_t first,
                        int32_t end)
{
    peaks most = {0};
    for (int32_t frame = first; frame < end; frame++) {
        run_frame(self, scene, frame);
        const method_memory tiles = self->drawn->base.memory(&self->drawn->base);
        most.ram = fmax(most.ram, tiles.ram_mib);
        most.gpu = fmax(most.gpu, tiles.gpu_mib);
        most.allocated = fmax(most.allocated, (double)counter->live_bytes / MIB);
        if (frame % TELEPORT_EVERY == 0 || frame == first)
            most.resident = fmax(most.resident, resident_mib());
    }
    const terrain_settings *settings = self->drawn->settings;
    if (most.ram > terrain_settings_get_number(settings, "streaming.ram_mb") ||
        most.gpu > terrain_settings_get_number(settings, "streaming.gpu_mb"))
        give_up("Tiles took %.1f MiB of RAM and %.1f on the GPU: over budget.", most.ram, most.gpu);
    return most;
}

static void run_quarters(soak *self, bench *owner, const test_faults *counter)
{
    const int64_t frames = owner->options.soak_frames;
    peaks quarters[QUARTERS];
    report_table(&owner->report, "soak",
                 "Soak under budgets of 32 and 16 MiB: the peaks of each quarter");
    for (int i = 0; i < QUARTERS; i++) {
        const int32_t first = (int32_t)(frames * i / QUARTERS);
        const int32_t end = (int32_t)(frames * (i + 1) / QUARTERS);
        quarters[i] = run_frames(self, &owner->stage, counter, first, end);
        char *name = format_text("frames %d to %d", first + 1, end);
        report_row(&owner->report, name,
                   FIGURES({"ram_tiles_mib", quarters[i].ram}, {"gpu_tiles_mib", quarters[i].gpu},
                           {"allocated_mib", quarters[i].allocated},
                           {"resident_mib", quarters[i].resident},
                           {"tiles_loaded", (double)product_info(self->drawn).tiles_loaded},
                           {"queries", (double)self->queries}));
        free(name);
    }
    /* The first quarter fills the caches and compiles the shaders. */
    report_target(&owner->report, quarters[3].allocated / quarters[1].allocated, AT_MOST, 1.02,
                  "Soak: allocated memory, last quarter over second");
    report_target(&owner->report, quarters[3].resident / quarters[1].resident, AT_MOST, 1.05,
                  "Soak: resident memory, last quarter over second");
}

void section_soak(bench *self)
{
    test_faults counter;
    faults_init(&counter);
    const char *const changes[] = {"streaming.ram_mb", "32", "streaming.gpu_mb", "16", NULL};
    soak run = {.side = self->options.large_side, .random = {9}};
    run.drawn = product_create(&(product_desc){bench_large_world(self), NULL,
                                               self->options.settings, changes, &counter.hooks});
    terrain_set_history_budget(run.drawn->world, HISTORY_BYTES);
    stage_resize(&self->stage, WIDTH, HEIGHT);
    pthread_t askers[ASKERS];
    for (int i = 0; i < ASKERS; i++)
        if (pthread_create(&askers[i], NULL, ask_questions, &run) != 0)
            give_up("Cannot start a thread.");

    run_quarters(&run, self, &counter);

    run.stop = true;
    for (int i = 0; i < ASKERS; i++)
        pthread_join(askers[i], NULL);
    product_destroy(run.drawn);
    stage_resize(&self->stage, self->options.width, self->options.height);
    if (run.wrong_answers)
        give_up("%llu queries got a wrong answer.", (unsigned long long)run.wrong_answers);
    if (counter.messages[TERRAIN_LOG_ERROR])
        give_up("terrain logged errors:\n%s", counter.log);
    if (!faults_clean(&counter))
        give_up("terrain left a block allocated or a file open.");
}
