/* A host of terrain::http that the Python tests steer. Each line of standard input is a command,
 * with tabs between its words. The answer is a line of results, "ok" or "error", and a message. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <terrain/http.h>
#include <terrain/terrain.h>

#include "base/thread.h"
#include "support/faults.h"

enum {
    MOST_WORDS = 200,
    LINE_BYTES = 65536
};

typedef struct steered_host {
    test_faults faults;
    terrain_http *http;
    terrain_file *file;
    terrain_opening *opening;
    terrain_world *world;
    char *words[MOST_WORDS + 1]; /* The command's arguments. */
    size_t count;
    terrain_error error;
} steered_host;

static void log_line(void *user, terrain_log_level level, const char *message)
{
    (void)user;
    (void)fprintf(stderr, "%d %s\n", (int)level, message);
    (void)fflush(stderr);
}

static double number(const steered_host *self, size_t index)
{
    return index < self->count ? strtod(self->words[index], NULL) : 0;
}

static bool close_all(steered_host *self)
{
    terrain_file_close(self->file);
    terrain_world_destroy(self->opening ? terrain_opening_end(self->opening, NULL) : self->world);
    self->file = NULL;
    self->opening = NULL;
    self->world = NULL;
    return true;
}

static bool destroy(steered_host *self)
{
    close_all(self);
    terrain_http_destroy(self->http);
    self->http = NULL;
    (void)printf(" %" PRIu64 " %" PRIu64, (uint64_t)self->faults.live_blocks,
                 (uint64_t)self->faults.injected);
    return true;
}

/* CACHE CACHE_BYTES CA_FILE STALL_SECONDS ATTEMPTS WHOLE_FILE_BYTES FAILING_ALLOCATION */
static bool create(steered_host *self)
{
    faults_init(&self->faults);
    self->faults.hooks.log = log_line;
    self->faults.fail_allocation = (uint64_t)number(self, 6);
    TERRAIN_DECLARE(terrain_http_desc, desc);
    desc.hooks = &self->faults.hooks;
    desc.cache_folder = self->words[0];
    desc.cache_bytes = (uint64_t)number(self, 1);
    desc.ca_file = self->words[2][0] ? self->words[2] : NULL;
    desc.stall_seconds = number(self, 3);
    desc.attempts = (uint32_t)number(self, 4);
    desc.whole_file_bytes = (uint64_t)number(self, 5);
    self->http = terrain_http_create(&desc, &self->error);
    return self->http != NULL;
}

/* SERVER HEADER..., in which < and > stand for a carriage return and a line feed. */
static bool set_headers(steered_host *self)
{
    for (size_t i = 1; i < self->count; i++)
        for (char *at = self->words[i]; (at = strpbrk(at, "<>")) != NULL;)
            *at = *at == '<' ? '\r' : '\n';
    return terrain_http_set_headers(self->http, self->words[0],
                                    (const char *const *)self->words + 1, self->count - 1,
                                    &self->error);
}

static bool open_file(steered_host *self)
{
    close_all(self);
    uint64_t length = 0;
    self->file =
        terrain_file_open(self->words[0], terrain_http_hooks(self->http), &length, &self->error);
    return self->file && printf(" %" PRIu64, length) > 0;
}

typedef struct threaded_read {
    trn_thread thread;
    terrain_file *file;
    uint64_t offset;
    size_t count;
    uint8_t *bytes;
    terrain_error error;
} threaded_read;

static void run_read(void *argument)
{
    threaded_read *read = argument;
    (void)terrain_file_read(read->file, read->offset, read->bytes, read->count, &read->error);
}

/* OFFSET COUNT ..., all at once. Answers with their bytes in hexadecimal. */
static bool read_ranges(steered_host *self)
{
    const size_t count = self->count / 2;
    threaded_read *reads = calloc(count + 1, sizeof *reads);
    for (size_t i = 0; i < count; i++) {
        reads[i] = (threaded_read){.file = self->file,
                                   .offset = (uint64_t)number(self, 2 * i),
                                   .count = (size_t)number(self, 2 * i + 1)};
        reads[i].bytes = malloc(reads[i].count);
        if (!trn_thread_start(&reads[i].thread, run_read, &reads[i], NULL))
            abort();
    }
    for (size_t i = 0; i < count; i++) {
        trn_thread_join(&reads[i].thread);
        if (reads[i].error.code != TERRAIN_OK)
            self->error = reads[i].error;
        (void)putchar(' ');
        for (size_t at = 0; self->error.code == TERRAIN_OK && at < 2 * reads[i].count; at++)
            (void)putchar("0123456789abcdef"[reads[i].bytes[at / 2] >> (at % 2 ? 0 : 4) & 15]);
        free(reads[i].bytes);
    }
    free(reads);
    return self->error.code == TERRAIN_OK;
}

static terrain_world_desc describe_world(steered_host *self)
{
    close_all(self);
    TERRAIN_DECLARE(terrain_world_desc, desc);
    desc.path = self->words[0];
    desc.hooks = terrain_http_hooks(self->http);
    return desc;
}

static bool open_world(steered_host *self)
{
    const terrain_world_desc desc = describe_world(self);
    self->world = terrain_world_create(&desc, &self->error);
    return self->world != NULL;
}

static bool begin_opening(steered_host *self)
{
    const terrain_world_desc desc = describe_world(self);
    self->opening = terrain_opening_begin(&desc, &self->error);
    return self->opening && printf(" %d", terrain_opening_poll(self->opening)) > 0;
}

static bool describe(steered_host *self)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    return terrain_world_get_info(self->world, &info, &self->error) &&
           printf(" %d %d %d %s", info.width, info.height, info.file_changed, info.inputs[0]) > 0;
}

/* WAIT X Z ... Answers for each point with its height, or with why there is none. */
static bool sample(steered_host *self)
{
    for (size_t i = 1; i + 1 < self->count; i += 2) {
        float height = 0;
        const terrain_answer answer =
            terrain_height_at(self->world, number(self, i), number(self, i + 1),
                              number(self, 0) > 0 ? TERRAIN_WAIT : TERRAIN_NO_WAIT, &height, NULL);
        if (answer == TERRAIN_GROUND)
            (void)printf(" %.9g", (double)height);
        else
            (void)printf(answer == TERRAIN_UNREADABLE   ? " unreadable"
                         : answer == TERRAIN_NOT_LOADED ? " not-loaded"
                                                        : " none");
    }
    return true;
}

/* X Z RADIUS. Answers with the place's terrain_readiness. */
static bool focus(steered_host *self)
{
    const double x = number(self, 0), z = number(self, 1), radius = number(self, 2);
    return terrain_world_set_focus(self->world, 1, x, z, radius, &self->error) &&
           printf(" %d", (int)terrain_world_readiness(self->world, x, z, radius)) > 0;
}

static bool give_stats(steered_host *self)
{
    TERRAIN_DECLARE(terrain_http_stats, stats);
    return terrain_http_get_stats(self->http, &stats, &self->error) &&
           printf(" %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64, stats.requests,
                  stats.retries, stats.connections, stats.bytes_fetched,
                  stats.bytes_from_cache) > 0;
}

static bool identify(steered_host *self)
{
    return printf(" %" PRIu64, terrain_http_identity(self->words[0])) > 0;
}

static float hills(int32_t column, int32_t row, uint32_t seed)
{
    const uint32_t noise =
        ((uint32_t)column * 7919U + (uint32_t)row * 104729U + seed) * 2654435761U;
    return (float)((column + 2 * row) % 900) + (float)((noise ^ noise >> 15) * 2246822519U >> 28);
}

/* PATH SIDE SEED. */
static bool bake(steered_host *self)
{
    const int32_t side = (int32_t)number(self, 1);
    float *heights = malloc((size_t)side * (size_t)side * sizeof *heights);
    for (int32_t i = 0; i < side * side; i++)
        heights[i] = hills(i % side, i / side, (uint32_t)number(self, 2));
    TERRAIN_DECLARE(terrain_source, source);
    source.heights = heights;
    source.width = source.height = side;
    source.spacing_x = source.spacing_z = 1;
    TERRAIN_DECLARE(terrain_bake_desc, desc);
    desc.source = &source;
    desc.path = self->words[0];
    const bool baked = terrain_bake(&desc, &self->error);
    free(heights);
    return baked;
}

static void answer(steered_host *self, char *line)
{
    static const struct {
        const char *name;
        bool (*run)(steered_host *self);
    } commands[] = {{"create", create},       {"destroy", destroy},  {"headers", set_headers},
                    {"open", open_file},      {"read", read_ranges}, {"world", open_world},
                    {"begin", begin_opening}, {"info", describe},    {"sample", sample},
                    {"focus", focus},         {"close", close_all},  {"stats", give_stats},
                    {"identity", identify},   {"bake", bake}};
    line[strcspn(line, "\n")] = '\0';
    self->count = 0;
    for (char *tab = line; self->count < MOST_WORDS && (tab = strchr(tab, '\t')) != NULL;) {
        *tab++ = '\0';
        self->words[self->count++] = tab;
    }
    self->error = (terrain_error){.code = TERRAIN_OK};
    bool done = false;
    for (size_t i = 0; i < TRN_COUNT(commands); i++)
        if (strcmp(line, commands[i].name) == 0)
            done = commands[i].run(self);
    (void)printf("\t%s\t%s\n", done ? "ok" : "error", self->error.message);
    (void)fflush(stdout);
}

int main(void)
{
    static steered_host self;
    static char line[LINE_BYTES];
    while (fgets(line, sizeof line, stdin))
        answer(&self, line);
    close_all(&self);
    terrain_http_destroy(self.http);
    return self.faults.live_blocks == 0 ? 0 : 1;
}
