#include "common/console.h"

#include <errno.h>
#include <stdio.h>

#include "common/progress.h"
#include "system/fail.h"

static void log_message(void *user, terrain_log_level level, const char *message)
{
    static const char *const labels[] = {"", "warning: ", "error: "};
    (void)user;
    (void)fprintf(stderr, "%s%s%s\n", progress_eraser(), labels[level], message);
    (void)fflush(stderr);
}

const terrain_hooks *console_hooks(void)
{
    static const terrain_hooks hooks = {.size = sizeof hooks, .log = log_message};
    return &hooks;
}

int console_fail(const terrain_error *error)
{
    (void)fflush(stdout);
    log_message(NULL, TERRAIN_LOG_ERROR, error->message);
    return error->code == TERRAIN_ERROR_CANCELLED ? EXIT_CANCELLED : EXIT_BAD_INPUT;
}

int console_fail_usage(const char *program, const terrain_error *error)
{
    console_fail(error);
    (void)fprintf(stderr, "See %s --help.\n", program);
    return EXIT_BAD_USAGE;
}

bool console_flush(terrain_error *error)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    return DEMO_FAIL(error, TERRAIN_ERROR_IO, "Cannot write to standard output: %s.",
                     strerror(errno));
}
