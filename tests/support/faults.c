#include "support/faults.h"

#include <stdio.h>
#include <stdlib.h>

#include <terrain/file.h>

/* Aligned as malloc's own blocks are. */
typedef struct block_header {
    _Alignas(16) size_t bytes;
} block_header;

typedef struct open_file {
    terrain_file *on_disk; /* NULL for the bytes in memory. */
} open_file;

static bool inject(test_faults *faults, _Atomic uint64_t *counter, uint64_t fault)
{
    const uint64_t number = ++*counter;
    const bool due = fault != 0 && (number == fault || (number > fault && faults->keep_failing));
    if (due)
        faults->injected++;
    return due;
}

static void *allocate(void *user, size_t bytes)
{
    test_faults *faults = user;
    if (inject(faults, &faults->allocations, faults->fail_allocation))
        return NULL;
    block_header *header = malloc(sizeof *header + bytes);
    if (!header)
        return NULL;
    header->bytes = bytes;
    faults->live_blocks++;
    const uint64_t live = atomic_fetch_add(&faults->live_bytes, bytes) + bytes;
    uint64_t peak = faults->peak_bytes;
    while (peak < live && !atomic_compare_exchange_weak(&faults->peak_bytes, &peak, live))
        continue;
    return header + 1;
}

static void release(void *user, void *block)
{
    test_faults *faults = user;
    block_header *header = (block_header *)block - 1;
    faults->live_blocks--;
    faults->live_bytes -= header->bytes;
    free(header);
}

static void lock_log(test_faults *faults)
{
    while (atomic_flag_test_and_set(&faults->log_lock))
        continue;
}

static void log_message(void *user, terrain_log_level level, const char *message)
{
    test_faults *faults = user;
    lock_log(faults);
    const size_t used = strlen(faults->log);
    (void)snprintf(faults->log + used, sizeof faults->log - used, "%s\n", message);
    atomic_flag_clear(&faults->log_lock);
    faults->messages[level]++;
}

static void *open_path(void *user, const char *path, uint64_t *length)
{
    test_faults *faults = user;
    open_file *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    *length = faults->memory_length;
    file->on_disk = faults->memory ? NULL : terrain_file_open(path, NULL, length, NULL);
    if (!faults->memory && !file->on_disk) {
        free(file);
        return NULL;
    }
    faults->open_files++;
    return file;
}

static bool read_bytes(void *user, void *handle, uint64_t offset, void *bytes, size_t count)
{
    test_faults *faults = user;
    const open_file *file = handle;
    const bool fails = inject(faults, &faults->reads, faults->fail_read);
    if (fails)
        count = faults->short_read ? count / 2 : 0;
    faults->bytes_read += count;
    if (file->on_disk)
        return terrain_file_read(file->on_disk, offset, bytes, count, NULL) && !fails;
    if (offset > faults->memory_length || count > faults->memory_length - offset)
        return false;
    memcpy(bytes, faults->memory + offset, count);
    return !fails;
}

static void close_handle(void *user, void *handle)
{
    test_faults *faults = user;
    open_file *file = handle;
    terrain_file_close(file->on_disk);
    free(file);
    faults->open_files--;
}

void faults_init(test_faults *faults)
{
    *faults = (test_faults){.hooks = {.size = sizeof faults->hooks,
                                      .allocate = allocate,
                                      .release = release,
                                      .allocator_user = faults,
                                      .log = log_message,
                                      .log_user = faults,
                                      .open_file = open_path,
                                      .read_file = read_bytes,
                                      .close_file = close_handle,
                                      .file_user = faults}};
    atomic_flag_clear(&faults->log_lock);
}

bool faults_clean(const test_faults *faults)
{
    return faults->live_blocks == 0 && faults->open_files == 0;
}

int faults_logged(test_faults *faults, const char *text)
{
    int count = 0;
    lock_log(faults);
    for (const char *at = strstr(faults->log, text); at && *at; at = strstr(at + 1, text))
        count++;
    atomic_flag_clear(&faults->log_lock);
    return count;
}
