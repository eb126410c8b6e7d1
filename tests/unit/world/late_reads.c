#include "unit/world/late_reads.h"

int late_map_setup(void **state)
{
    late_map *map = *state = calloc(1, sizeof(late_map));
    assert_non_null(map);
    scratch_create(&map->scratch);
    map->truth = rough_map(LATE_SIDE, LATE_SIDE);
    /* Whole numbers are baked exactly. */
    for (size_t i = 0; i < map_samples(&map->truth); i++)
        map->truth.heights[i] = roundf(map->truth.heights[i] * 16);
    const terrain_source source = array_source(&map->truth);
    memcpy(map->path, scratch_path(&map->scratch, "late.terrain"), sizeof map->path);
    bake_source(&source, "precision = 1", map->path);
    map->bytes = scratch_read(map->path, &map->length);
    return 0;
}

int late_map_teardown(void **state)
{
    late_map *map = *state;
    scratch_remove(&map->scratch);
    free(map->truth.heights);
    free(map->bytes);
    free(map);
    return 0;
}

static void *open_async(void *user, const char *path, terrain_error *error)
{
    late_reads *self = user;
    if (strcmp(path, "forbidden") == 0)
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "That name is not allowed.");
    if (strcmp(path, LATE_URL) != 0)
        return NULL;
    self->open_files++;
    return self;
}

static void close_async(void *user, void *file)
{
    (void)file;
    late_reads *self = user;
    self->open_files--;
}

static void answer(late_reads *self, terrain_read *read)
{
    const uint64_t bad = self->bad_byte;
    if (self->result != TERRAIN_READ_DONE &&
        (bad == 0 || (read->offset <= bad && bad < read->offset + read->count))) {
        terrain_read_finish(read, (terrain_read_result)self->result, "The server says no.");
        return;
    }
    const size_t count = read->first && read->count > self->length ? self->length : read->count;
    assert_true(read->offset + count <= self->length && (!read->first || read->offset == 0));
    memcpy(read->bytes, self->file + read->offset, count);
    read->file_length = read->first ? self->length : 0;
    self->bytes += count;
    terrain_read_finish(read, TERRAIN_READ_DONE, NULL);
}

static void begin_read(void *user, void *file, terrain_read *read)
{
    (void)file;
    late_reads *self = user;
    self->begun++;
    if (self->at_once) {
        answer(self, read);
        return;
    }
    trn_mutex_lock(&self->mutex);
    assert_true(self->held_count < MOST_HELD_READS);
    self->held[self->held_count++] = read;
    self->most_held = trn_most(self->most_held, self->held_count);
    trn_mutex_unlock(&self->mutex);
}

/* Takes that read, or for NULL the oldest. */
static terrain_read *take_held(late_reads *self, const terrain_read *read)
{
    trn_mutex_lock(&self->mutex);
    int at = 0;
    while (read && at < self->held_count && self->held[at] != read)
        at++;
    terrain_read *taken = at < self->held_count ? self->held[at] : NULL;
    for (self->held_count -= taken != NULL; at < self->held_count; at++)
        self->held[at] = self->held[at + 1];
    trn_mutex_unlock(&self->mutex);
    return taken;
}

static void cancel_read(void *user, void *file, terrain_read *read)
{
    (void)file;
    late_reads *self = user;
    if (!take_held(self, read))
        return;
    self->cancelled++;
    terrain_read_finish(read, TERRAIN_READ_CANCELLED, NULL);
}

late_reads *late_create(const uint8_t *file, size_t length, bool browser)
{
    late_reads *self = calloc(1, sizeof *self);
    assert_non_null(self);
    faults_init(&self->faults);
    trn_mutex_init(&self->mutex);
    self->file = file;
    self->length = length;
    self->hooks = self->faults.hooks;
    self->hooks.open_async = open_async;
    self->hooks.begin_read = begin_read;
    self->hooks.cancel_read = cancel_read;
    self->hooks.close_async = close_async;
    self->hooks.async_user = self;
    self->hooks.never_wait = self->hooks.no_threads = browser;
    return self;
}

void late_destroy(late_reads *self)
{
    terrain_world_destroy(self->world);
    assert_true(faults_clean(&self->faults) && self->held_count == 0 && self->open_files == 0);
    assert_int_equal(faults_logged(&self->faults, "secret"), 0);
    trn_mutex_destroy(&self->mutex);
    free(self);
}

terrain_opening *late_begin(late_reads *self, const char *settings)
{
    terrain_settings *own = terrain_settings_create(NULL, NULL);
    /* Time must not decide how much a call does. */
    assert_true(terrain_settings_set(own, "streaming.work_ms", "60000", NULL) &&
                terrain_settings_parse(own, settings, strlen(settings), "test", NULL));
    const terrain_world_desc desc = {
        .size = sizeof desc, .path = LATE_URL, .settings = own, .hooks = &self->hooks};
    terrain_opening *opening = terrain_opening_begin(&desc, NULL);
    terrain_settings_destroy(own);
    return opening;
}

int late_open(late_reads *self, const char *settings)
{
    terrain_opening *opening = late_begin(self, settings);
    int round_trips = 0;
    for (; !terrain_opening_poll(opening); round_trips++)
        assert_int_equal(late_answer(self), 1);
    terrain_error error;
    assert_ok(self->world = terrain_opening_end(opening, &error), error);
    self->begun = 0;
    self->bytes = 0;
    return round_trips;
}

int late_answer(late_reads *self)
{
    const int count = self->held_count;
    for (int i = 0; i < count; i++) {
        terrain_read *read = take_held(self, NULL);
        if (read)
            answer(self, read);
    }
    return count;
}

void nap_since(double start)
{
    assert_true(trn_seconds() < start + 60);
    nap();
}

void late_drain(late_reads *self)
{
    for (const double start = trn_seconds(); info_of(self->world).tiles_pending > 0;)
        if (late_answer(self) == 0)
            nap_since(start);
}
