#include "base/os_folder.h"

#include <stdio.h>

#include "base/common_windows.h"

/* Windows counts tenths of a microsecond from 1601. */
static uint64_t nanoseconds(LARGE_INTEGER time)
{
    return 100 * ((uint64_t)time.QuadPart - 116444736000000000U);
}

/* A handle follows links; the flag lets it be a folder's. */
static HANDLE open_to_ask(const char *path)
{
    wchar_t wide[TRN_WIDE_PATH];
    if (!trn_widen_path(path, wide))
        return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        trn_windows_fail();
    return file;
}

static bool describe(HANDLE file, terrain_file_status *status)
{
    *status = (terrain_file_status){.stream = GetFileType(file) != FILE_TYPE_DISK};
    if (status->stream)
        return true;
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &found) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return trn_windows_fail();
    status->folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    status->length = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    status->modified = nanoseconds(times.LastWriteTime);
    status->changed = nanoseconds(times.ChangeTime);
    status->identity[0] = found.dwVolumeSerialNumber;
    status->identity[1] = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
    return true;
}

bool trn_os_stat(const char *path, terrain_file_status *status)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const bool known = describe(file, status);
    CloseHandle(file);
    return known;
}

bool trn_os_follow_links(const char *path, char target[TERRAIN_PATH_BYTES])
{
    wchar_t wide[TRN_WIDE_PATH];
    if (!trn_widen_path(path, wide))
        return false;
    const DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        HANDLE file = open_to_ask(path);
        if (file == INVALID_HANDLE_VALUE)
            return false;
        const bool found =
            trn_wide_path_fits(GetFinalPathNameByHandleW(file, wide, TRN_WIDE_PATH, 0));
        CloseHandle(file);
        if (!found)
            return false;
    }
    return trn_narrow(wide, target, TERRAIN_PATH_BYTES);
}

bool trn_os_absolute(const char *path, char absolute[TERRAIN_PATH_BYTES])
{
    wchar_t wide[TRN_WIDE_PATH];
    return trn_widen_path(path, wide) &&
           trn_wide_path_fits(GetLongPathNameW(wide, wide, TRN_WIDE_PATH)) &&
           trn_narrow(wide, absolute, TERRAIN_PATH_BYTES);
}

bool trn_os_list(const char *folder, bool (*visit)(void *user, const char *name), void *user)
{
    char text[TERRAIN_PATH_BYTES];
    wchar_t pattern[TRN_WIDE_PATH];
    errno = ENAMETOOLONG;
    if (snprintf(text, sizeof text, "%s\\*", folder) >= TERRAIN_PATH_BYTES ||
        !trn_widen_path(text, pattern))
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE listing = FindFirstFileW(pattern, &entry);
    /* An empty drive has not even "." in it. */
    if (listing == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || trn_windows_fail();
    bool listed = true;
    while ((listed = trn_narrow(entry.cFileName, text, sizeof text)) && visit(user, text))
        if (!FindNextFileW(listing, &entry)) {
            listed = GetLastError() == ERROR_NO_MORE_FILES || trn_windows_fail();
            break;
        }
    FindClose(listing);
    return listed;
}

/* It inherits its rights, which in a user's own folders keep others out. */
bool trn_os_make_folder(const char *path)
{
    wchar_t wide[TRN_WIDE_PATH];
    terrain_file_status status;
    return trn_widen_path(path, wide) &&
           (trn_os_stat(path, &status) || CreateDirectoryW(wide, NULL) || trn_windows_fail() ||
            errno == EEXIST);
}

bool trn_os_temporary_folder(char path[TERRAIN_PATH_BYTES])
{
    wchar_t wide[TRN_WIDE_PATH];
    return trn_wide_path_fits(GetTempPathW(TRN_WIDE_PATH, wide)) &&
           trn_narrow(wide, path, TERRAIN_PATH_BYTES);
}

uint8_t *trn_os_map(trn_os_file file, size_t length)
{
    HANDLE section = CreateFileMappingW((HANDLE)file, NULL, PAGE_READONLY, 0, 0, NULL);
    uint8_t *mapping = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, length) : NULL;
    if (!mapping)
        trn_windows_fail();
    if (section)
        CloseHandle(section);
    return mapping;
}

/* Unlocking pages that are not locked takes them out of the working set. */
void trn_os_trim(uint8_t *mapping, size_t length)
{
    VirtualUnlock(mapping, length);
}

void trn_os_unmap(uint8_t *mapping, size_t length)
{
    (void)length;
    UnmapViewOfFile(mapping);
}
