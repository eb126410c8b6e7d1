#include "base/os_file.h"

#include <wchar.h>

#include "base/common_windows.h"

enum {
    MOST_BYTES_A_CALL = 1 << 30,
    /* FileRenameInfoEx and its flags, which only the headers for Windows 10 name. */
    RENAME_WITH_FLAGS = 22,
    REPLACE_IF_EXISTS = 1,
    POSIX_SEMANTICS = 2
};

/* Others may replace or remove an open file, as on POSIX. Without FILE_FLAG_OVERLAPPED, Windows
 * would serve the threads that share a handle one at a time. */
static HANDLE open_handle(const wchar_t *path, DWORD access, DWORD disposition)
{
    return CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       disposition, FILE_ATTRIBUTE_NORMAL | FILE_FLAG_OVERLAPPED, NULL);
}

trn_os_file trn_os_open(const char *path, uint64_t *length)
{
    wchar_t wide[TRN_WIDE_PATH];
    if (!trn_widen_path(path, wide))
        return TRN_NO_FILE;
    HANDLE file = open_handle(wide, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        trn_windows_fail();
        const DWORD attributes = GetFileAttributesW(wide);
        if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
            errno = EISDIR;
        return TRN_NO_FILE;
    }
    LARGE_INTEGER size;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileSizeEx(file, &size)) {
        CloseHandle(file);
        errno = ESPIPE;
        return TRN_NO_FILE;
    }
    *length = (uint64_t)size.QuadPart;
    return (trn_os_file)file;
}

trn_os_file trn_os_create(const char *path)
{
    wchar_t wide[TRN_WIDE_PATH];
    if (!trn_widen_path(path, wide))
        return TRN_NO_FILE;
    HANDLE file = open_handle(wide, GENERIC_READ | GENERIC_WRITE, CREATE_NEW);
    if (file != INVALID_HANDLE_VALUE)
        return (trn_os_file)file;
    trn_windows_fail();
    /* A file that was removed while open may hold its name until it is closed, and denies even a
     * look at it. In a folder that we may not write to, the name is simply not found. */
    if (errno == EACCES && (GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES ||
                            GetLastError() == ERROR_ACCESS_DENIED))
        errno = EEXIST;
    return TRN_NO_FILE;
}

trn_os_file trn_os_open_to_write(const char *path)
{
    wchar_t wide[TRN_WIDE_PATH];
    if (!trn_widen_path(path, wide))
        return TRN_NO_FILE;
    HANDLE file = open_handle(wide, GENERIC_WRITE, OPEN_EXISTING);
    return file != INVALID_HANDLE_VALUE || trn_windows_fail() ? (trn_os_file)file : TRN_NO_FILE;
}

void trn_os_close(trn_os_file file)
{
    CloseHandle((HANDLE)file);
}

/* Reads into `in`, or if that is NULL writes from `out`. */
static bool transfer(HANDLE file, uint64_t offset, uint8_t *in, const uint8_t *out, size_t count)
{
    HANDLE finished = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (!finished)
        return trn_windows_fail();
    bool ok = true;
    for (size_t done = 0; ok && done < count;) {
        const DWORD wanted = (DWORD)min(count - done, MOST_BYTES_A_CALL);
        OVERLAPPED request = {.hEvent = finished};
        request.Offset = (DWORD)(offset + done);
        request.OffsetHigh = (DWORD)((offset + done) >> 32);
        const BOOL at_once = in ? ReadFile(file, in + done, wanted, NULL, &request)
                                : WriteFile(file, out + done, wanted, NULL, &request);
        DWORD moved = 0;
        ok = (at_once || GetLastError() == ERROR_IO_PENDING) &&
             GetOverlappedResult(file, &request, &moved, TRUE);
        if (ok && moved == 0)
            SetLastError(ERROR_HANDLE_EOF);
        ok = (ok && moved > 0) || trn_windows_fail();
        done += moved;
    }
    CloseHandle(finished);
    return ok;
}

bool trn_os_read(trn_os_file file, uint64_t offset, uint8_t *bytes, size_t count)
{
    return transfer((HANDLE)file, offset, bytes, NULL, count);
}

bool trn_os_write(trn_os_file file, uint64_t offset, const uint8_t *bytes, size_t count)
{
    return transfer((HANDLE)file, offset, NULL, bytes, count);
}

uint64_t trn_os_modified(trn_os_file file)
{
    FILETIME time = {0};
    GetFileTime((HANDLE)file, NULL, NULL, &time);
    return (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

bool trn_os_flush(trn_os_file file)
{
    return FlushFileBuffers((HANDLE)file) || trn_windows_fail();
}

/* Works on NTFS since Windows 10, for a map that is baked again while a world streams from it. */
static bool replace_open_file(const wchar_t *from, const wchar_t *to)
{
    struct {
        DWORD flags;
        HANDLE root;
        DWORD name_bytes;
        wchar_t name[TRN_WIDE_PATH];
    } request = {.flags = REPLACE_IF_EXISTS | POSIX_SEMANTICS,
                 .name_bytes = (DWORD)(wcslen(to) * sizeof *to)};
    wmemcpy(request.name, to, wcslen(to));
    HANDLE file = open_handle(from, DELETE, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const bool replaced = SetFileInformationByHandle(
        file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, &request, sizeof request);
    CloseHandle(file);
    return replaced;
}

bool trn_os_rename(const char *from, const char *to)
{
    wchar_t wide_from[TRN_WIDE_PATH], wide_to[TRN_WIDE_PATH];
    if (!trn_widen_path(from, wide_from) || !trn_widen_path(to, wide_to))
        return false;
    if (MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        return true;
    trn_windows_fail();
    return errno == EACCES && replace_open_file(wide_from, wide_to);
}

bool trn_os_remove(const char *path)
{
    wchar_t wide[TRN_WIDE_PATH];
    return trn_widen_path(path, wide) && (DeleteFileW(wide) || trn_windows_fail());
}

bool trn_os_may_write(const char *path)
{
    wchar_t wide[TRN_WIDE_PATH];
    if (!trn_widen_path(path, wide))
        return false;
    const bool writable = !(GetFileAttributesW(wide) & FILE_ATTRIBUTE_READONLY);
    errno = EACCES;
    return writable;
}

void trn_os_copy_permissions(const char *from, const char *to)
{
    wchar_t wide[TRN_WIDE_PATH];
    DWORD descriptor[4096];
    DWORD needed = 0;
    if (trn_widen_path(from, wide) &&
        GetFileSecurityW(wide, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor, &needed) &&
        trn_widen_path(to, wide))
        SetFileSecurityW(wide, DACL_SECURITY_INFORMATION, descriptor);
}

uint32_t trn_os_process_id(void)
{
    return GetCurrentProcessId();
}
