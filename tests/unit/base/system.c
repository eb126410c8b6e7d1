/* What terrain asks of the operating system, on each alike. It needs nothing but terrain/base, not
 * even cmocka, so that .ci/checks/mingw can link it for Windows. It works in the current folder. */
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/drafts.h"
#include "base/jobs.h"
#include "base/os_folder.h"
#include "base/path.h"
#include "base/reader.h"

#define FOLDER "system test \xE5\xB1\xB1 \xF0\x9F\x8F\x94"
#define NAME "H\xC3\xB6he's \xD0\xB3\xD0\xBE\xD1\x80\xD0\xB0.bin"
#define PATH FOLDER "/" NAME
#define CHECK(condition) check(condition, #condition, __LINE__)

enum {
    JOBS = 64,
    BLOCK = 4096,
    ROUNDS = 500
};

static trn_host host;
static terrain_error error;

static void check(bool holds, const char *condition, int line)
{
    if (!holds) {
        (void)fprintf(stderr, "Line %d: not so: %s. %s\n", line, condition, error.message);
        exit(EXIT_FAILURE);
    }
}

static bool try_writing(const char *path, const char *text)
{
    const terrain_output_desc desc = {.size = sizeof desc, .path = path};
    terrain_output *output = terrain_output_open(&desc, &error);
    const bool written = output && terrain_output_write(output, text, strlen(text), &error) &&
                         terrain_output_commit(output, &error);
    terrain_output_close(output);
    return written;
}

static void write_text(const char *path, const char *text)
{
    CHECK(try_writing(path, text));
}

/* As a bake makes its spool. */
static trn_os_file nameless_file(void)
{
    char name[sizeof PATH + TRN_DRAFT_SUFFIX_BYTES];
    const trn_os_file file = trn_create_draft(PATH, name);
    CHECK(file != TRN_NO_FILE && trn_os_remove(name));
    return file;
}

static bool holds_text(const char *path, const char *text)
{
    size_t length = 0;
    uint8_t *bytes = trn_read_whole(&host, path, 100, &length, &error);
    const bool same = bytes && strcmp((const char *)bytes, text) == 0;
    trn_free(&host, bytes);
    return same;
}

static bool count_name(void *user, const char *name)
{
    CHECK(name[0] == '.' || strcmp(name, NAME) == 0);
    *(int *)user += name[0] != '.';
    return true;
}

static void check_that_only_the_file_is_left(void)
{
    int count = 0;
    CHECK(trn_os_list(FOLDER, count_name, &count) && count == 1);
}

static void test_replacing_a_file_that_is_being_read(void)
{
    write_text(PATH, "old");
    trn_reader reader;
    CHECK(trn_reader_open(&reader, &host, PATH, &error));
    const bool replaced = try_writing(PATH, "newer");
    uint8_t bytes[3];
    CHECK(trn_reader_read(&reader, 0, bytes, 3, &error) && memcmp(bytes, "old", 3) == 0);
    CHECK(!trn_os_read(reader.file, 1, bytes, 3) && errno == EIO);
    trn_reader_close(&reader);
#ifndef _WIN32 /* Not every Windows can. */
    CHECK(replaced);
#endif
    CHECK(holds_text(PATH, replaced ? "newer" : "old"));
    write_text(PATH, "newest");
    CHECK(holds_text(PATH, "newest"));
    check_that_only_the_file_is_left();
}

static void test_temporary_files_side_by_side(void)
{
    trn_os_file files[3];
    for (uint8_t i = 0; i < 3; i++) {
        files[i] = nameless_file();
        CHECK(trn_os_write(files[i], 0, &i, 1));
    }
    for (uint8_t i = 0; i < 3; i++) {
        uint8_t byte = 9;
        CHECK(trn_os_read(files[i], 0, &byte, 1) && byte == i);
        trn_os_close(files[i]);
    }
    check_that_only_the_file_is_left();
}

static void test_failures_name_their_cause(void)
{
    uint64_t length = 0;
    CHECK(trn_os_open(FOLDER "/absent", &length) == TRN_NO_FILE && errno == ENOENT);
    CHECK(trn_os_open(FOLDER, &length) == TRN_NO_FILE && errno == EISDIR);
    CHECK(trn_os_create(PATH) == TRN_NO_FILE && errno == EEXIST);
    CHECK(trn_os_create(FOLDER "/absent/file") == TRN_NO_FILE && errno == ENOENT);
    CHECK(!trn_os_list(FOLDER "/absent", count_name, NULL) && errno == ENOENT);
}

static void test_status_and_mapping(void)
{
    write_text(PATH, "mapped");
    terrain_file_status status;
    CHECK(trn_os_stat(FOLDER, &status) && status.folder);
    CHECK(trn_os_stat(PATH, &status) && !status.folder && status.length == 6);
    CHECK(llabs((long long)(status.modified / 1000000000) - (long long)time(NULL)) < 3600);
    uint64_t length = 0;
    const trn_os_file file = trn_os_open(PATH, &length);
    uint8_t *mapping = trn_os_map(file, 6);
    CHECK(mapping && length == 6);
    trn_os_trim(mapping, 6);
    CHECK(mapping && memcmp(mapping, "mapped", 6) == 0);
    trn_os_unmap(mapping, 6);
    trn_os_close(file);
}

static void test_identity_and_folders(void)
{
    const char *input = FOLDER "/../" PATH;
    const terrain_output_desc desc = {
        .size = sizeof desc, .path = PATH, .inputs = &input, .input_count = 1};
    CHECK(!terrain_output_open(&desc, &error) && strstr(error.message, "is read from"));
    CHECK(!terrain_folder_create(PATH, &error) && error.code == TERRAIN_ERROR_IO);
    CHECK(terrain_folder_create("nest/of/folders", &error));
    write_text("nest/of/folders/a", "a");
    terrain_file_status one, other;
    CHECK(terrain_file_get_status("nest/of/folders/a", &one, &error));
    CHECK(terrain_file_get_status(PATH, &other, &error) && one.identity[1] != other.identity[1]);
    CHECK(terrain_file_remove("nest/of/folders/a", &error));
    CHECK(terrain_file_remove("nest/of/folders/a", &error));
    int count = 0;
    CHECK(terrain_folder_list(FOLDER, count_name, &count, &error) && count == 1);
    CHECK(!terrain_file_get_status("nest/of/folders/a", &one, &error));
}

static void test_paths(void)
{
    char path[TERRAIN_PATH_BYTES], folder[TERRAIN_PATH_BYTES];
    CHECK(trn_os_absolute(FOLDER "/../" PATH, path) && trn_path_is_absolute(path, strlen(path)));
    CHECK(strcmp(trn_path_name(path), NAME) == 0 && !strstr(path, ".."));
    CHECK(!trn_path_is_absolute(PATH, strlen(PATH)));
    CHECK(trn_os_current_folder(folder, sizeof folder) && strstr(path, folder));
    terrain_file_status status;
    CHECK(trn_os_temporary_folder(folder) && trn_os_stat(folder, &status) && status.folder);

    /* Beyond the 260 characters that Windows takes by default. */
    (void)snprintf(folder, sizeof folder, "%0200d", 0);
    (void)snprintf(path, sizeof path, "%0200d/%0200d", 0, 1);
    CHECK(trn_os_make_folder(folder));
    write_text(path, "far");
    CHECK(holds_text(path, "far"));
    trn_os_remove(path);
    CHECK(!trn_os_stat(path, &status) && errno == ENOENT);
}

typedef struct file_sharers {
    trn_os_file file;
    atomic_uint next;
    trn_rwlock lock;
    int pair[2]; /* Equal whenever the lock is free. */
} file_sharers;

static void work(void *argument)
{
    file_sharers *shared = argument;
    const unsigned number = atomic_fetch_add(&shared->next, 1);
    uint8_t written[BLOCK], read[BLOCK];
    memset(written, (int)number, BLOCK);
    CHECK(trn_os_write(shared->file, (uint64_t)number * BLOCK, written, BLOCK));
    for (int round = 0; round < ROUNDS; round++) {
        trn_write_lock(&shared->lock);
        shared->pair[0]++;
        shared->pair[1]++;
        trn_write_unlock(&shared->lock);
        trn_read_lock(&shared->lock);
        CHECK(shared->pair[0] == shared->pair[1]);
        trn_read_unlock(&shared->lock);
    }
    CHECK(trn_os_read(shared->file, (uint64_t)number * BLOCK, read, BLOCK));
    CHECK(memcmp(read, written, BLOCK) == 0);
}

static void test_threads_share_a_file_and_a_lock(void)
{
    const double start = trn_seconds();
    file_sharers shared = {.next = 0};
    trn_rwlock_init(&shared.lock);
    shared.file = nameless_file();
    trn_jobs *jobs = trn_jobs_create(&host, 4, work, &shared, &error);
    CHECK(jobs != NULL);
    for (int job = 0; job < JOBS; job++)
        trn_jobs_submit(jobs);
    trn_jobs_destroy(jobs);
    CHECK(shared.pair[0] == JOBS * ROUNDS);
    trn_os_close(shared.file);
    trn_rwlock_destroy(&shared.lock);
    CHECK(trn_seconds() > start && trn_core_count() >= 1);
}

int main(void)
{
    CHECK(trn_host_init(&host, NULL, &error) && trn_os_make_folder(FOLDER));
    test_replacing_a_file_that_is_being_read();
    test_temporary_files_side_by_side();
    test_failures_name_their_cause();
    test_status_and_mapping();
    test_identity_and_folders();
    test_paths();
    test_threads_share_a_file_and_a_lock();
    trn_os_remove(PATH);
    puts("The system behaves as terrain expects.");
    return EXIT_SUCCESS;
}
