#include "models/trial_process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    VERDICT_FILE = 3
};

/* On top of what the process has mapped, where the system tells that. */
static void limit_memory(void)
{
    FILE *file = fopen("/proc/self/statm", "r");
    char text[64];
    if (file && fgets(text, sizeof text, file)) {
        const rlim_t bytes = strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) +
                             ((rlim_t)TRIAL_MOST_MIB << 20);
        (void)setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
    }
    if (file)
        (void)fclose(file);
}

void trial_process_begin(void)
{
    /* A crash is an answer here, for no handler to report. */
    const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGALRM};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        (void)signal(fatal[i], SIG_DFL);
    (void)alarm(TRIAL_MOST_SECONDS);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory();
}

void trial_process_answer(const trial_verdict *verdict)
{
    _exit(write(VERDICT_FILE, verdict, sizeof *verdict) < 0);
}

/* A mere fork could inherit a lock that another thread holds. */
static pid_t start_trial(const char *path, int to_parent)
{
    char *const arguments[] = {"/proc/self/exe", TRIAL_OPTION, (char *)path, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return -1;
    pid_t child = -1;
    const bool started = posix_spawn_file_actions_adddup2(&actions, to_parent, VERDICT_FILE) == 0 &&
                         posix_spawn(&child, arguments[0], &actions, NULL, arguments, environ) == 0;
    (void)posix_spawn_file_actions_destroy(&actions);
    return started ? child : -1;
}

trial_outcome trial_process_run(const char *path, trial_verdict *verdict)
{
    int ends[2];
    if (pipe(ends) != 0)
        return TRIAL_NOT_STARTED;
    const pid_t child = start_trial(path, ends[1]);
    (void)close(ends[1]);
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    const bool answered = read(ends[0], verdict, sizeof *verdict) == (ssize_t)sizeof *verdict;
    (void)close(ends[0]);
    return child < 0 ? TRIAL_NOT_STARTED : answered ? TRIAL_ANSWERED : TRIAL_DIED;
}
