/* Arguments, the environment and paths are UTF-8 already, by demo/windows/program.manifest. */
#include "system/platform.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The drivers of laptops with two GPUs look for these, and then choose the faster. */
__declspec(dllexport) DWORD NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;

#ifdef __MINGW32__
/* Windows' shells leave it to the program to expand tiles\*.tif. MSVC links setargv.obj instead. */
int _dowildcard = -1; /* NOLINT(bugprone-reserved-identifier) */
#endif

/* The console belongs to the shell, which gets it back as it was. */
static UINT old_code_page;
static DWORD old_mode;

static void restore_console(void)
{
    (void)fflush(NULL);
    SetConsoleOutputCP(old_code_page);
    if (old_mode)
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), old_mode);
}

void platform_start(void)
{
    (void)_setmode(_fileno(stdin), _O_BINARY);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    (void)_setmode(_fileno(stderr), _O_BINARY);
    /* Unbuffered, printf would hand a console the bytes of one letter apart. */
    (void)setvbuf(stdout, NULL, _IOFBF, 4096);
    (void)setvbuf(stderr, NULL, _IOFBF, 4096);

    old_code_page = GetConsoleOutputCP();
    if (!SetConsoleOutputCP(CP_UTF8))
        return;
    /* The progress bar erases itself with an escape sequence. */
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &old_mode))
        SetConsoleMode(errors, old_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    (void)atexit(restore_console);
}

bool platform_close_own_console(void)
{
    DWORD users[2];
    return GetConsoleProcessList(users, 2) == 1 && platform_errors_go_to_terminal() &&
           FreeConsole();
}

/* _isatty would count NUL as one. */
bool platform_errors_go_to_terminal(void)
{
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

ptrdiff_t platform_read_some(FILE *file, char *bytes, size_t capacity)
{
    return _read(_fileno(file), bytes, (unsigned)capacity);
}

double platform_seconds(void)
{
    return (double)GetTickCount64() / 1000;
}

void platform_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1000));
}

bool platform_cache_folder(const char *ending, char *path, size_t capacity)
{
    const DWORD length = GetEnvironmentVariableA("LOCALAPPDATA", path, (DWORD)capacity);
    return length > 0 && length < capacity &&
           snprintf(path + length, capacity - length, "/terrain/cache%s", ending) <
               (int)(capacity - length);
}

const char *platform_path_name(const char *path)
{
    for (const char *separator; (separator = strpbrk(path, "/\\:"));)
        path = separator + 1;
    return path;
}

bool platform_path_is_absolute(const char *path)
{
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

bool platform_path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && _stricmp(dot, extension) == 0;
}
