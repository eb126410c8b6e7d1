#include "base/os_text.h"

#include <iconv.h>
#include <stdint.h>

size_t trn_os_utf16_to_utf8(const char *bytes, size_t count, bool big_endian, char *text,
                            size_t capacity)
{
    iconv_t decoder = iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)decoder == -1)
        return SIZE_MAX;
    char *in = (char *)bytes;
    size_t room = capacity;
    const bool decoded = iconv(decoder, &in, &count, &text, &room) != SIZE_MAX;
    (void)iconv_close(decoder);
    return decoded ? capacity - room : SIZE_MAX;
}
