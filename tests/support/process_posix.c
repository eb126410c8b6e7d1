#include "support/process.h"

#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/test.h"

void process_sleep(double seconds)
{
    const int64_t wait = (int64_t)(1e9 * seconds);
    nanosleep(&(struct timespec){(time_t)(wait / 1000000000), (long)(wait % 1000000000)}, NULL);
}

void process_set_variable(const char *name, const char *value)
{
    assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

void process_change_folder(const char *path)
{
    assert_int_equal(chdir(path), 0);
}

bool process_limit_file_size(uint64_t bytes)
{
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    limit.rlim_cur = bytes == PROCESS_NO_LIMIT ? limit.rlim_max : (rlim_t)bytes;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
    return true;
}

test_child child_start(const char *const *arguments)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    posix_spawn_file_actions_t actions;
    assert_int_equal(posix_spawn_file_actions_init(&actions), 0);
    assert_int_equal(posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO), 0);
    pid_t process = 0;
    assert_int_equal(
        posix_spawnp(&process, arguments[0], &actions, NULL, (char *const *)arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    return (test_child){process, ends[0]};
}

size_t child_read(test_child *child, void *bytes, size_t capacity)
{
    const ssize_t count = read((int)child->output, bytes, capacity);
    assert_true(count >= 0);
    return (size_t)count;
}

void child_kill(test_child *child)
{
    assert_int_equal(kill((pid_t)child->process, SIGKILL), 0);
}

int child_wait(test_child *child)
{
    int status = 0;
    assert_int_equal(waitpid((pid_t)child->process, &status, 0), child->process);
    close((int)child->output);
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    return WTERMSIG(status) == SIGKILL ? CHILD_KILLED : CHILD_CRASHED;
}
