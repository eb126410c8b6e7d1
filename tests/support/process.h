/* This process and its children, on every system. A call that cannot do its job fails the running
 * test. For threads and the clock, tests use base/thread.h. */
#ifndef TESTS_SUPPORT_PROCESS_H
#define TESTS_SUPPORT_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void process_sleep(double seconds);
/* Of the environment. A NULL value removes it. */
void process_set_variable(const char *name, const char *value);
void process_change_folder(const char *path);

#define PROCESS_NO_LIMIT UINT64_MAX
/* Makes writes past this length of a file fail, as on a full disk. Windows cannot, and gives false.
 */
bool process_limit_file_size(uint64_t bytes);

typedef struct test_child {
    intptr_t process, output;
} test_child;

/* `arguments` ends with NULL. The first is the program's path. */
test_child child_start(const char *const *arguments);
/* Waits for some of its standard output. Returns how many bytes came: 0 at the end. */
size_t child_read(test_child *child, void *bytes, size_t capacity);
void child_kill(test_child *child);

enum {
    CHILD_KILLED = -1,
    CHILD_CRASHED = -2
};

/* Call it once, last. Returns the exit status, or one of those two. */
int child_wait(test_child *child);

#endif
