#include "unit/world/watched_world.h"

float watched_height(int32_t column, int32_t row)
{
    return (float)(abs(column % 200 - 100) + abs(row % 74 - 37)) / 4;
}

static trn_tile_key key_of(const terrain_lattice *lattice)
{
    int32_t level = 0;
    while (1 << level < lattice->columns[1] - lattice->columns[0])
        level++;
    return trn_height_key(level,
                          ((lattice->columns[0] >> level) + TRN_TILE_BORDER) / TRN_TILE_CELLS,
                          ((lattice->rows[0] >> level) + TRN_TILE_BORDER) / TRN_TILE_CELLS);
}

static bool read_heights(void *user, const terrain_lattice *lattice, float *heights,
                         terrain_error *error)
{
    watched *self = user;
    const trn_tile_key key = key_of(lattice);
    const int count = self->read_count++;
    if (count >= 0 && count < WATCHED_READS)
        self->reads[count] = key;
    self->waiting++;
    while (self->stalled)
        nap();
    self->waiting--;
    if (self->offline || trn_tile_id(key) == self->broken)
        return TRN_FAIL(error, TERRAIN_ERROR_IO, "The disc is scratched.");
    for (int32_t j = 0; j < lattice->row_count; j++)
        for (int32_t i = 0; i < lattice->column_count; i++)
            *heights++ = watched_height(lattice->columns[i], lattice->rows[j]);
    return true;
}

static void submit_job(void *user, void (*job)(void *argument), void *argument)
{
    watched *self = user;
    if (self->style == INLINE_JOBS) {
        job(argument);
        return;
    }
    assert_true(self->job_count < WATCHED_JOBS);
    trn_thread *thread = &self->jobs[self->job_count++];
    *thread = (trn_thread){.run = job, .argument = argument};
    if (self->style == THREAD_A_JOB)
        assert_true(trn_thread_start(thread, job, argument, NULL));
}

void run_jobs(watched *self)
{
    for (int i = 0; i < self->job_count; i++)
        if (self->style == THREAD_A_JOB)
            trn_thread_join(&self->jobs[i]);
        else
            self->jobs[i].run(self->jobs[i].argument);
    self->job_count = 0;
}

static void finish_jobs(void *user)
{
    run_jobs(user);
}

watched *watched_create(int32_t side, const char *settings, job_style style)
{
    watched *self = test_calloc(1, sizeof *self);
    faults_init(&self->faults);
    self->style = style;
    self->read_count = -1;
    terrain_hooks hooks = self->faults.hooks;
    if (style != OWN_THREADS) {
        hooks.submit_job = submit_job;
        hooks.finish_jobs = finish_jobs;
        hooks.job_user = self;
    }
    const terrain_source source = {.size = sizeof source,
                                   .width = side,
                                   .height = side,
                                   .read = read_heights,
                                   .user = self,
                                   .max_height = 35,
                                   .max_slope = 0.25F};
    self->world = make_world(&source, settings, &hooks);
    return self;
}

void watched_destroy(watched *self)
{
    terrain_world_destroy(self->world);
    assert_true(faults_clean(&self->faults));
    test_free(self);
}

void want_row(trn_stream *stream, int32_t row, int32_t first, int32_t count, float need)
{
    trn_wanted wanted[TRN_MAX_WANTED];
    for (int32_t i = 0; i < count; i++)
        wanted[i] = (trn_wanted){trn_height_key(0, first + i, row),
                                 need * (1 - (float)i / (float)count / 2)};
    trn_stream_want(stream, wanted, count);
}

trn_stream *open_stream(const watched *self)
{
    terrain_error error;
    trn_stream *stream = trn_stream_open(self->world, &error);
    assert_ok(stream, error);
    return stream;
}
