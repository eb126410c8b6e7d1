#include "base/path.h"

#include <string.h>

#include "base/common_windows.h"

static bool is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

static bool has_drive(const char *path)
{
    const int letter = path[0] | 0x20;
    return letter >= 'a' && letter <= 'z' && path[1] == ':';
}

/* Whatever would be spoilt by a folder in front of it. */
bool trn_path_is_absolute(const char *path, size_t length)
{
    return (length > 0 && is_separator(path[0])) || (length > 1 && has_drive(path));
}

const char *trn_path_name(const char *path)
{
    const char *name = has_drive(path) ? path + 2 : path;
    for (const char *letter = name; *letter; letter++)
        if (is_separator(*letter))
            name = letter + 1;
    return name;
}

void trn_path_use_slashes(char *path)
{
    /* After this prefix, Windows takes no slashes. */
    if (strncmp(path, "\\\\?\\", 4) != 0)
        for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\'))
            *at = '/';
}

bool trn_os_current_folder(char *path, size_t capacity)
{
    wchar_t wide[TRN_WIDE_PATH];
    return trn_wide_path_fits(GetCurrentDirectoryW(TRN_WIDE_PATH, wide)) &&
           trn_narrow(wide, path, capacity);
}
