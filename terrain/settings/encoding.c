#include "settings/encoding.h"

#include "base/os_text.h"

char *trn_decode_text(const trn_host *host, trn_span bytes, const char *origin,
                      terrain_error *error)
{
    size_t length = trn_length(bytes);
    /* Two bytes of UTF-16 become at most three of UTF-8. */
    const size_t capacity = length + length / 2;
    char *text = TRN_NEW(host, char, capacity + 1, error);
    if (!text)
        return NULL;
    if (trn_skip(&bytes, "\xFF\xFE"))
        length = trn_os_utf16_to_utf8(bytes.start, length - 2, false, text, capacity);
    else if (trn_skip(&bytes, "\xFE\xFF"))
        length = trn_os_utf16_to_utf8(bytes.start, length - 2, true, text, capacity);
    else
        memcpy(text, bytes.start, length);
    if (strlen(text) == length)
        return text;
    trn_free(host, text);
    trn_set_error(error, TERRAIN_ERROR_FORMAT,
                  "%s is not text, or is UTF-16 that is damaged or has no byte order mark. Save it "
                  "as UTF-8.",
                  origin);
    return NULL;
}
