#include "bench/sections/slow_link.h"

#include "bench/program.h"

#include <terrain/file.h>

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

typedef struct link_file {
    terrain_file *file;
    uint64_t length;
} link_file;

typedef struct link_reply {
    struct link_reply *next;
    terrain_read *read; /* NULL once it is cancelled. It takes its time in the pipe all the same. */
    const link_file *from;
    double due;
} link_reply;

struct slow_link {
    link_desc desc;
    terrain_hooks hooks;
    pthread_t courier;
    pthread_mutex_t mutex;
    pthread_cond_t asked;
    link_reply *first, **end;
    double pipe_free_at;
    link_traffic traffic;
    bool closing;
};

/* Returns when the reply will have come. Hold the mutex. */
static double book(slow_link *self, size_t bytes)
{
    const double sending = self->desc.megabits > 0 ? (double)bytes * 8e-3 / self->desc.megabits : 0;
    self->traffic.requests++;
    self->traffic.bytes += (double)bytes;
    return self->pipe_free_at = fmax(now_ms() + self->desc.delay_ms, self->pipe_free_at) + sending;
}

static void make_round_trip(slow_link *self, size_t bytes)
{
    pthread_mutex_lock(&self->mutex);
    const double due = book(self, bytes);
    pthread_mutex_unlock(&self->mutex);
    sleep_until_ms(due);
}

static void *open_async(void *user, const char *path, terrain_error *unused)
{
    (void)unused;
    slow_link *self = user;
    link_file *opened = NEW(link_file, 1);
    MUST(opened->file = terrain_file_open(path, NULL, &opened->length, &error));
    pthread_mutex_lock(&self->mutex);
    self->traffic.file_bytes = fmax(self->traffic.file_bytes, (double)opened->length);
    pthread_mutex_unlock(&self->mutex);
    return opened;
}

static void *open_file(void *user, const char *path, uint64_t *length)
{
    link_file *opened = open_async(user, path, NULL);
    *length = opened->length;
    make_round_trip(user, 0);
    return opened;
}

static bool read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count)
{
    make_round_trip(user, count);
    return terrain_file_read(((link_file *)file)->file, offset, bytes, count, NULL);
}

static void close_file(void *user, void *file)
{
    (void)user;
    terrain_file_close(((link_file *)file)->file);
    free(file);
}

static size_t bytes_of(const terrain_read *read, const link_file *from)
{
    return read->count < from->length ? read->count : (size_t)from->length;
}

static void begin_read(void *user, void *file, terrain_read *read)
{
    slow_link *self = user;
    link_reply *reply = NEW(link_reply, 1);
    pthread_mutex_lock(&self->mutex);
    *reply = (link_reply){NULL, read, file, book(self, bytes_of(read, file))};
    *self->end = reply;
    self->end = &reply->next;
    pthread_cond_signal(&self->asked);
    pthread_mutex_unlock(&self->mutex);
}

static void cancel_read(void *user, void *file, terrain_read *read)
{
    (void)file;
    slow_link *self = user;
    pthread_mutex_lock(&self->mutex);
    link_reply *reply = self->first;
    while (reply && reply->read != read)
        reply = reply->next;
    const bool found = reply != NULL;
    if (found)
        reply->read = NULL;
    self->traffic.cancelled += found;
    pthread_mutex_unlock(&self->mutex);
    if (found)
        terrain_read_finish(read, TERRAIN_READ_CANCELLED, NULL);
}

static void deliver(const link_reply *reply)
{
    terrain_read *read = reply->read;
    read->file_length = reply->from->length;
    MUST(terrain_file_read(reply->from->file, read->offset, read->bytes,
                           bytes_of(read, reply->from), &error));
    terrain_read_finish(read, TERRAIN_READ_DONE, NULL);
}

static void *carry_replies(void *user)
{
    slow_link *self = user;
    pthread_mutex_lock(&self->mutex);
    while (self->first || !self->closing) {
        link_reply *reply = self->first;
        if (!reply) {
            pthread_cond_wait(&self->asked, &self->mutex);
            continue;
        }
        pthread_mutex_unlock(&self->mutex);
        sleep_until_ms(reply->due);
        pthread_mutex_lock(&self->mutex);
        self->first = reply->next;
        self->end = self->first ? self->end : &self->first;
        pthread_mutex_unlock(&self->mutex);
        if (reply->read)
            deliver(reply);
        free(reply);
        pthread_mutex_lock(&self->mutex);
    }
    pthread_mutex_unlock(&self->mutex);
    return NULL;
}

slow_link *link_create(link_desc desc)
{
    slow_link *self = NEW(slow_link, 1);
    self->desc = desc;
    self->end = &self->first;
    self->hooks = desc.blocks ? (terrain_hooks){.open_file = open_file,
                                                .read_file = read_file,
                                                .close_file = close_file,
                                                .file_user = self}
                              : (terrain_hooks){.open_async = open_async,
                                                .begin_read = begin_read,
                                                .cancel_read = cancel_read,
                                                .close_async = close_file,
                                                .async_user = self};
    self->hooks.size = sizeof self->hooks;
    pthread_mutex_init(&self->mutex, NULL);
    pthread_cond_init(&self->asked, NULL);
    if (pthread_create(&self->courier, NULL, carry_replies, self) != 0)
        give_up("Cannot start the link's thread.");
    return self;
}

void link_destroy(slow_link *self)
{
    pthread_mutex_lock(&self->mutex);
    self->closing = true;
    pthread_cond_signal(&self->asked);
    pthread_mutex_unlock(&self->mutex);
    pthread_join(self->courier, NULL);
    pthread_cond_destroy(&self->asked);
    pthread_mutex_destroy(&self->mutex);
    free(self);
}

const terrain_hooks *link_hooks(const slow_link *self)
{
    return &self->hooks;
}

link_traffic link_take_traffic(slow_link *self)
{
    pthread_mutex_lock(&self->mutex);
    const link_traffic traffic = self->traffic;
    self->traffic = (link_traffic){.file_bytes = traffic.file_bytes};
    pthread_mutex_unlock(&self->mutex);
    return traffic;
}
