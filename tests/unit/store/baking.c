/* How a bake reads its source, shares out its work and reports on it. */
#include <stdio.h>
#include <stdlib.h>

#include "bake/baker.h"
#include "support/faults.h"
#include "unit/store/maps.h"

/* Watches the reads of a callback source. */
typedef struct read_watcher {
    terrain_source watched;
    terrain_bake_desc desc;
    uint8_t *asked; /* For each sample. */
    atomic_int inside, next_row, faults, calls_left;
} read_watcher;

static bool fits_blocks(const int32_t *list, int32_t count, int32_t block, int32_t samples)
{
    const int32_t end = list[0] + count;
    return list[count - 1] == end - 1 &&
           (block == 0 || (list[0] % block == 0 && (end % block == 0 || end == samples)));
}

static bool watch(void *user, const terrain_lattice *lattice, float *heights, terrain_error *error)
{
    read_watcher *self = user;
    const terrain_source *source = &self->watched;
    if (--self->calls_left == 0)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT, "The strip is damaged.");
    const bool alone = self->inside++ == 0;
    if (self->desc.sequential)
        self->faults += !alone || lattice->column_count != source->width ||
                        atomic_fetch_add(&self->next_row, lattice->row_count) != lattice->rows[0];
    self->faults +=
        !fits_blocks(lattice->columns, lattice->column_count, self->desc.block_width,
                     source->width) ||
        !fits_blocks(lattice->rows, lattice->row_count, self->desc.block_height, source->height);
    for (int32_t j = 0; j < lattice->row_count; j++)
        for (int32_t i = 0; i < lattice->column_count; i++)
            self->asked[lattice->rows[j] * source->width + lattice->columns[i]]++;
    const bool read = source->read(source->user, lattice, heights, error);
    self->inside--;
    return read;
}

typedef struct bake_fixture {
    test_scratch scratch;
    full_source full;
    const char *path;
    uint8_t *expected; /* As one worker bakes it. */
    size_t length;
} bake_fixture;

static int set_up(void **state)
{
    static bake_fixture self;
    scratch_create(&self.scratch);
    self.path = scratch_path(&self.scratch, "a " SCRATCH_QUOTED("map") " \xe5\xb1\xb1.terrain");
    self.full.map = rough_map(2200, 140);
    cut_disc(&self.full.map, 1000, 120, 60);
    self.full.pixels = noisy_pixels(300, 200);
    self.full.colour = image_of(TERRAIN_IMAGE_COLOUR, 300, 200, self.full.pixels);
    self.full.images[0] = &self.full.colour;
    self.full.source = callback_source(&self.full.map);
    self.full.source.images = self.full.images;
    self.full.source.image_count = 1;
    const terrain_bake_desc desc = {
        .size = sizeof desc, .source = &self.full.source, .path = self.path};
    if (!trn_bake_file(&desc, 1, NULL))
        return -1;
    self.expected = scratch_read(self.path, &self.length);
    *state = &self;
    return 0;
}

static int tear_down(void **state)
{
    bake_fixture *self = *state;
    full_source_free(&self->full);
    free(self->expected);
    scratch_remove(&self->scratch);
    return 0;
}

static void assert_only_the_expected_file(const bake_fixture *self)
{
    size_t length = 0;
    uint8_t *bytes = scratch_read(self->path, &length);
    assert_int_equal(length, self->length);
    assert_true(memcmp(bytes, self->expected, length) == 0);
    assert_int_equal(scratch_count(&self->scratch), 1);
    free(bytes);
}

/* `failing_call` counts from 1; 0 for none. */
static bool bake_watched(const bake_fixture *self, terrain_bake_desc desc, int32_t workers,
                         int failing_call, terrain_error *error)
{
    read_watcher watching = {
        .watched = self->full.source, .desc = desc, .calls_left = failing_call};
    const size_t samples = map_samples(&self->full.map);
    watching.asked = calloc(samples, sizeof *watching.asked);
    assert_non_null(watching.asked);
    terrain_source source = self->full.source;
    source.read = watch;
    source.user = &watching;
    desc.size = sizeof desc;
    desc.source = &source;
    desc.path = self->path;
    if (failing_call == 0 && !desc.progress)
        assert_int_equal(remove(self->path), 0);
    const bool baked = trn_bake_file(&desc, workers, error);
    size_t once = 0;
    for (size_t i = 0; i < samples; i++)
        once += watching.asked[i] == 1;
    free(watching.asked);
    assert_true(!baked || once == samples);
    assert_int_equal(watching.faults, 0);
    assert_only_the_expected_file(self);
    return baked;
}

static void any_workers_and_any_blocks_give_the_same_file(void **state)
{
    const terrain_bake_desc shapes[] = {{.block_width = 256, .block_height = 128},
                                        {.block_width = 101, .block_height = 37},
                                        {.block_width = 2200, .block_height = 1},
                                        {.block_height = 7, .sequential = true},
                                        {.block_width = INT32_MAX, .block_height = INT32_MAX}};
    terrain_error error;
    for (size_t i = 0; i < TRN_COUNT(shapes); i++)
        assert_ok(bake_watched(*state, shapes[i], 2 + (int32_t)i, 0, &error), error);
}

/* A host with no threads to spare: its jobs run only when it is asked to finish them. */
typedef struct idle_host {
    void (*job)(void *argument);
    void *argument;
    int queued, submitted;
} idle_host;

static void submit_job(void *user, void (*job)(void *argument), void *argument)
{
    idle_host *host = user;
    *host = (idle_host){job, argument, host->queued + 1, host->submitted + 1};
}

static void finish_jobs(void *user)
{
    for (idle_host *host = user; host->queued > 0; host->queued--)
        host->job(host->argument);
}

static void the_hosts_jobs_are_used(void **state)
{
    idle_host host = {0};
    const terrain_hooks hooks = {.size = sizeof hooks,
                                 .submit_job = submit_job,
                                 .finish_jobs = finish_jobs,
                                 .job_user = &host};
    terrain_error error;
    assert_ok(bake_watched(*state, (terrain_bake_desc){.hooks = &hooks, .sequential = true}, 4, 0,
                           &error),
              error);
    assert_true(host.submitted > 0);
}

static void a_failing_source_stops_every_worker(void **state)
{
    for (int call = 1; call <= 3; call++) {
        terrain_error error;
        assert_false(
            bake_watched(*state, (terrain_bake_desc){.sequential = call > 1}, 4, call, &error));
        assert_error(&error, TERRAIN_ERROR_FORMAT, "The strip is damaged.");
    }
}

static _Thread_local bool on_calling_thread;

typedef struct progress {
    double cancel_at, last;
    int calls, faults;
} progress;

static bool note_progress(void *user, double fraction)
{
    progress *self = user;
    self->faults += !on_calling_thread || fraction < self->last || fraction > 1 ||
                    self->last >= self->cancel_at;
    self->last = fraction;
    self->calls++;
    return fraction < self->cancel_at;
}

static void progress_rises_on_the_calling_thread_and_can_cancel(void **state)
{
    on_calling_thread = true;
    const double moments[] = {1e-9, 0.4, 0.7, 0.97, 1, 2};
    for (size_t i = 0; i < TRN_COUNT(moments); i++) {
        progress seen = {.cancel_at = moments[i]};
        test_faults faults;
        faults_init(&faults);
        const terrain_bake_desc desc = {
            .hooks = &faults.hooks, .progress = note_progress, .progress_user = &seen};
        terrain_error error;
        const bool baked = bake_watched(*state, desc, 3, 0, &error);
        assert_int_equal(seen.faults, 0);
        assert_true(faults_clean(&faults));
        assert_true(baked == (moments[i] > 1));
        if (baked)
            assert_true(seen.last == 1 && seen.calls > 5);
        else
            assert_error(&error, TERRAIN_ERROR_CANCELLED, "cancelled");
    }
}

static bool read_zeros(void *user, const terrain_lattice *lattice, float *heights,
                       terrain_error *error)
{
    (void)user, (void)error;
    memset(heights, 0,
           (size_t)lattice->column_count * (size_t)lattice->row_count * sizeof *heights);
    return true;
}

static bool stop_soon(void *user, double fraction)
{
    (void)user;
    return fraction == 0;
}

/* The first pass is the one whose buffers follow the source's shape. */
static void memory_is_bounded_for_any_width_and_any_workers(void **state)
{
    const bake_fixture *self = *state;
    const int32_t widths[] = {65537, TERRAIN_MAX_SIDE};
    for (size_t i = 0; i < 2 * TRN_COUNT(widths); i++) {
        test_faults faults;
        faults_init(&faults);
        idle_host host = {0};
        faults.hooks.submit_job = submit_job;
        faults.hooks.finish_jobs = finish_jobs;
        faults.hooks.job_user = &host;
        const terrain_source source = {
            .size = sizeof source, .width = widths[i / 2], .height = 65537, .read = read_zeros};
        const terrain_bake_desc desc = {.size = sizeof desc,
                                        .source = &source,
                                        .path = self->path,
                                        .hooks = &faults.hooks,
                                        .progress = stop_soon,
                                        .block_width = 512,
                                        .block_height = 512,
                                        .sequential = i % 2};
        terrain_error error;
        assert_false(trn_bake_file(&desc, 256, &error));
        assert_int_equal(error.code, TERRAIN_ERROR_CANCELLED);
        assert_in_range(faults.peak_bytes, 1, 128 << 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_workers_and_any_blocks_give_the_same_file),
        cmocka_unit_test(the_hosts_jobs_are_used),
        cmocka_unit_test(a_failing_source_stops_every_worker),
        cmocka_unit_test(progress_rises_on_the_calling_thread_and_can_cancel),
        cmocka_unit_test(memory_is_bounded_for_any_width_and_any_workers),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
