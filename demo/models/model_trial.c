#include "models/model_trial.h"

#if !defined(__linux__) || defined(MODELS_ABSENT)
void model_trial_serve(int argc, char **argv)
{
    (void)argc;
    (void)argv;
}

bool model_try_import(const char *path, terrain_error *error)
{
    (void)path;
    (void)error;
    return true;
}
#else
#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gl/fail.h"
#include "models/model_import.h"

enum {
    MOST_SECONDS = 20,
    MOST_MIB = 1024,
    VERDICT_FILE = 3
};

static const char trial_option[] = "--try-model";

typedef struct trial_verdict {
    terrain_error error;
    bool imported;
} trial_verdict;

/* On top of what the process has mapped, where the system tells that. */
static void limit_memory(void)
{
    FILE *file = fopen("/proc/self/statm", "r");
    char text[64];
    if (file && fgets(text, sizeof text, file)) {
        const rlim_t bytes =
            strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + ((rlim_t)MOST_MIB << 20);
        (void)setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
    }
    if (file)
        (void)fclose(file);
}

void model_trial_serve(int argc, char **argv)
{
    if (argc != 3 || strcmp(argv[1], trial_option) != 0)
        return;
    /* A crash is an answer here, for no handler to report. */
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGALRM};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        (void)signal(fatal[i], SIG_DFL);
    (void)alarm(MOST_SECONDS);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory();
    trial_verdict verdict = {0};
    verdict.imported = model_import(argv[2], &verdict.error) != NULL;
    _exit(write(VERDICT_FILE, &verdict, sizeof verdict) < 0);
}

/* This program, started afresh: a mere fork could inherit a lock that another thread holds. */
static pid_t start_trial(const char *path, int to_parent)
{
    char *const arguments[] = {"/proc/self/exe", (char *)trial_option, (char *)path, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return -1;
    pid_t child = -1;
    const bool started = posix_spawn_file_actions_adddup2(&actions, to_parent, VERDICT_FILE) == 0 &&
                         posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ) == 0;
    (void)posix_spawn_file_actions_destroy(&actions);
    return started ? child : -1;
}

bool model_try_import(const char *path, terrain_error *error)
{
    int ends[2];
    if (pipe(ends) != 0)
        return GL_FAIL(error, TERRAIN_ERROR_IO, "Cannot try %s: %s.", path, strerror(errno));
    const pid_t child = start_trial(path, ends[1]);
    (void)close(ends[1]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    trial_verdict verdict;
    const bool answered = read(ends[0], &verdict, sizeof verdict) == (ssize_t)sizeof verdict;
    (void)close(ends[0]);
    if (child < 0)
        return GL_FAIL(error, TERRAIN_ERROR_MEMORY, "Cannot start a process to try %s in.", path);
    if (!answered)
        return GL_FAIL(error, TERRAIN_ERROR_FORMAT,
                       "%s is damaged, nested too deeply, or takes over %d seconds to read.", path,
                       MOST_SECONDS);
    return verdict.imported || GL_FAIL(error, verdict.error.code, "%s", verdict.error.message);
}
#endif
