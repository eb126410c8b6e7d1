#include "http/http_system.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <wchar.h>
#include <windows.h>

#include <wincrypt.h>

static unsigned __stdcall enter_thread(void *argument)
{
    const trn_http_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool trn_http_thread_start(trn_http_thread *thread, void (*run)(void *), void *argument)
{
    thread->run = run;
    thread->argument = argument;
    InitializeSRWLock((SRWLOCK *)&thread->lock);
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void trn_http_thread_join(trn_http_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void trn_http_lock(trn_http_thread *thread)
{
    AcquireSRWLockExclusive((SRWLOCK *)&thread->lock);
}

void trn_http_unlock(trn_http_thread *thread)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&thread->lock);
}

double trn_http_seconds(void)
{
    LARGE_INTEGER now, frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

/* Wine's Schannel accepts any certificate. libcurl checks them itself if it is given authorities.
 */
size_t trn_http_copy_authorities(char *text, size_t capacity)
{
    memset(text, 0, capacity);
    if (!GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version"))
        return 0;
    HCERTSTORE store = CertOpenSystemStoreW(0, L"ROOT");
    size_t used = 0;
    for (PCCERT_CONTEXT each = NULL;
         store && (each = CertEnumCertificatesInStore(store, each)) != NULL;) {
        DWORD length = 0;
        if (!CryptBinaryToStringA(each->pbCertEncoded, each->cbCertEncoded,
                                  CRYPT_STRING_BASE64HEADER, NULL, &length))
            continue;
        if (used + length <= capacity)
            CryptBinaryToStringA(each->pbCertEncoded, each->cbCertEncoded,
                                 CRYPT_STRING_BASE64HEADER, text + used, &length);
        used += length;
    }
    if (store)
        CertCloseStore(store, 0);
    return used + 1;
}

/* `path` is absolute. On a drive it is spelt so that it may be longer than MAX_PATH. */
static HANDLE open_file(const char *path, DWORD access, DWORD disposition)
{
    wchar_t wide[TERRAIN_PATH_BYTES + 4] = L"\\\\?\\";
    wchar_t *start = path[0] && path[1] == ':' ? wide + 4 : wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, start, TERRAIN_PATH_BYTES))
        return INVALID_HANDLE_VALUE;
    for (wchar_t *slash = wide; (slash = wcschr(slash, L'/')) != NULL;)
        *slash = L'\\';
    return CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       disposition, FILE_ATTRIBUTE_NORMAL, NULL);
}

/* The file has the rights of its folder, which terrain_folder_create made for this user alone. */
bool trn_http_create_file(const char *path, const uint8_t *bytes, size_t count)
{
    HANDLE file = open_file(path, GENERIC_WRITE, CREATE_NEW);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_EXISTS;
    DWORD written = 0;
    const bool whole = WriteFile(file, bytes, (DWORD)count, &written, NULL) && written == count;
    return CloseHandle(file) && whole;
}

void trn_http_touch_file(const char *path)
{
    HANDLE file = open_file(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
}
