/* A temporary folder, and whole files. Each call fails the running test if it cannot do its job. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SCRATCH_PATH_BYTES = 512,
    SCRATCH_PATHS = 16
};

/* For a name with quotes in it. Windows allows only single ones. */
#ifdef _WIN32
#define SCRATCH_QUOTED(word) "'" word "'"
#else
#define SCRATCH_QUOTED(word) "\"" word "\""
#endif

typedef struct test_scratch {
    char folder[SCRATCH_PATH_BYTES / 2];
    char paths[SCRATCH_PATHS][SCRATCH_PATH_BYTES];
    unsigned paths_given;
} test_scratch;

void scratch_create(test_scratch *scratch);
/* Removes the folder and all that is in it. */
void scratch_remove(test_scratch *scratch);
/* The same two as cmocka's set-up and tear-down; the state is a test_scratch. */
int scratch_setup(void **state);
int scratch_teardown(void **state);

/* The path of `name` in the folder. It lasts until SCRATCH_PATHS more have been given. */
const char *scratch_path(test_scratch *scratch, const char *name);
/* Writes a file in the folder, and returns its scratch_path. */
const char *scratch_write(test_scratch *scratch, const char *name, const uint8_t *bytes,
                          size_t count);
const char *scratch_write_text(test_scratch *scratch, const char *name, const char *text);
/* The files and folders directly in the folder. */
int scratch_count(const test_scratch *scratch);

/* Makes any file look as if it was last written that long ago. */
void scratch_age(const char *path, int seconds);
/* Cuts any file short, or adds zeros to it. */
void scratch_resize(const char *path, uint64_t length);
/* A hard link, which unlike a symbolic one needs no special rights on Windows. */
void scratch_link(const char *existing, const char *path);
bool scratch_exists(const char *path);
/* Any whole file, with a zero after it. Free it with free. `length` may be NULL. */
uint8_t *scratch_read(const char *path, size_t *length);

#endif
