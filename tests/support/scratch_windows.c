/* The program's manifest makes Windows' narrow calls take UTF-8. */
#include "support/scratch.h"

#include <stdio.h>
#include <sys/utime.h>
#include <time.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <terrain/file.h>

#include "support/test.h"

/* The name fits no ANSI code page, so every test also tests such names. */
void scratch_create(test_scratch *scratch)
{
    char root[MAX_PATH];
    assert_in_range(GetTempPathA(sizeof root, root), 1, sizeof root - 1);
    scratch->paths_given = 0;
    for (unsigned long number = GetCurrentProcessId() * 100;; number++) {
        const int length = snprintf(scratch->folder, sizeof scratch->folder,
                                    "%sterrain-höhe-地形-%lu", root, number);
        assert_in_range(length, 1, sizeof scratch->folder - 1);
        if (CreateDirectoryA(scratch->folder, NULL))
            break;
        assert_int_equal(GetLastError(), ERROR_ALREADY_EXISTS);
    }
    for (char *at = strchr(scratch->folder, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
}

static void remove_tree(const char *path);

static bool remove_entry(void *folder, const char *name)
{
    char path[TERRAIN_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    remove_tree(path);
    return true;
}

static void remove_tree(const char *path)
{
    if (GetFileAttributesA(path) & FILE_ATTRIBUTE_DIRECTORY)
        assert_true(terrain_folder_list(path, remove_entry, (void *)path, NULL) &&
                    RemoveDirectoryA(path));
    else
        assert_true(SetFileAttributesA(path, FILE_ATTRIBUTE_NORMAL) && DeleteFileA(path));
}

void scratch_remove(test_scratch *scratch)
{
    remove_tree(scratch->folder);
}

void scratch_age(const char *path, int seconds)
{
    const time_t then = time(NULL) - seconds;
    assert_int_equal(_utime(path, &(struct _utimbuf){then, then}), 0);
}

void scratch_resize(const char *path, uint64_t length)
{
    HANDLE file = CreateFileA(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    assert_true(SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = (LONGLONG)length}, NULL, 0) &&
                SetEndOfFile(file) && CloseHandle(file));
}

void scratch_link(const char *existing, const char *path)
{
    assert_true(CreateHardLinkA(path, existing, NULL));
}
