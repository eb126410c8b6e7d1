#include "base/os_text.h"

#include <stdint.h>
#include <windows.h>

size_t trn_os_utf16_to_utf8(const char *bytes, size_t count, bool big_endian, char *text,
                            size_t capacity)
{
    if (count == 0)
        return 0;
    /* Windows takes only aligned units, in its own byte order. */
    wchar_t *units = count % 2 == 0 ? HeapAlloc(GetProcessHeap(), 0, count) : NULL;
    if (!units)
        return SIZE_MAX;
    for (size_t i = 0; i < count; i++)
        ((char *)units)[i ^ big_endian] = bytes[i];
    const int length = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, (int)(count / 2),
                                           text, (int)capacity, NULL, NULL);
    HeapFree(GetProcessHeap(), 0, units);
    return length > 0 ? (size_t)length : SIZE_MAX;
}
