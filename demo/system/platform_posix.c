#include "system/platform.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

void platform_start(void)
{
    /* A limit on file size is then an error like a full disk, which leaves no draft behind. */
    (void)signal(SIGXFSZ, SIG_IGN);
}

bool platform_close_own_console(void)
{
    return false;
}

bool platform_errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

ptrdiff_t platform_read_some(FILE *file, char *bytes, size_t capacity)
{
    return read(fileno(file), bytes, capacity);
}

double platform_seconds(void)
{
    struct timespec now = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void platform_sleep(double seconds)
{
    const time_t whole = (time_t)seconds;
    (void)nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool platform_cache_folder(const char *ending, char *path, size_t capacity)
{
#ifdef __APPLE__
    const char *within = "/Library/Caches";
#else
    const char *within = "/.cache";
#endif
    /* The XDG Base Directory Specification says to ignore a path that is not absolute. */
    const char *start = getenv("XDG_CACHE_HOME");
    if (start && start[0] == '/')
        within = "";
    else
        start = getenv("HOME");
    return start && start[0] &&
           snprintf(path, capacity, "%s%s/terrain%s", start, within, ending) < (int)capacity;
}

const char *platform_path_name(const char *path)
{
    const char *separator = strrchr(path, '/');
    return separator ? separator + 1 : path;
}

bool platform_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

bool platform_path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
