#include "base/path.h"

#include <string.h>
#include <unistd.h>

bool trn_path_is_absolute(const char *path, size_t length)
{
    return length > 0 && path[0] == '/';
}

const char *trn_path_name(const char *path)
{
    const char *separator = strrchr(path, '/');
    return separator ? separator + 1 : path;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
void trn_path_use_slashes(char *path)
{
    (void)path;
}

bool trn_os_current_folder(char *path, size_t capacity)
{
    return getcwd(path, capacity) != NULL;
}
