#include "settings/encoding.h"

static uint32_t unit_at(const char *bytes, bool big_endian)
{
    return (uint32_t)(uint8_t)bytes[!big_endian] << 8 | (uint8_t)bytes[big_endian];
}

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return out;
}

static size_t from_utf16(trn_span bytes, bool big_endian, char *text)
{
    char *out = text;
    for (const char *in = bytes.start; bytes.end - in >= 2; in += 2) {
        uint32_t code = unit_at(in, big_endian);
        if (code >> 10 == 0xD800 >> 10 && bytes.end - in >= 4) {
            in += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(in, big_endian) & 0x3FF));
        }
        out = put_utf8(out, code);
    }
    return (size_t)(out - text);
}

char *trn_decode_text(const trn_host *host, trn_span bytes, const char *origin,
                      terrain_error *error)
{
    size_t length = trn_length(bytes);
    const uint32_t mark = length >= 2 && length % 2 == 0 ? unit_at(bytes.start, true) : 0;
    char *text = TRN_NEW(host, char, length + length / 2 + 1, error);
    if (!text)
        return NULL;
    if (mark == 0xFEFF || mark == 0xFFFE)
        length = from_utf16(bytes, mark == 0xFEFF, text);
    else
        memcpy(text, bytes.start, length);
    if (strlen(text) == length)
        return text;
    trn_free(host, text);
    trn_set_error(error, TERRAIN_ERROR_FORMAT,
                  "%s holds zero bytes: it is not text, or is UTF-16 with no byte order mark. Save "
                  "it as UTF-8.",
                  origin);
    return NULL;
}
