#include "common/json.h"

#include <stdlib.h>

#include "common/console.h"
#include "common/decimal.h"

static _Noreturn void run_out_of_memory(void)
{
    exit(console_fail(&(terrain_error){TERRAIN_ERROR_MEMORY, "Out of memory."}));
}

/* The length of the well-formed UTF-8 sequence at `bytes`, or 0. */
static size_t sequence_length(const unsigned char *bytes)
{
    const unsigned lead = bytes[0];
    if (lead < 0xC2 || lead > 0xF4)
        return lead < 0x80;
    const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    /* The second byte's range shuts out overlong forms, surrogates and what is past U+10FFFF. */
    if (bytes[1] < (lead == 0xE0   ? 0xA0
                    : lead == 0xF0 ? 0x90
                                   : 0x80) ||
        bytes[1] > (lead == 0xED   ? 0x9F
                    : lead == 0xF4 ? 0x8F
                                   : 0xBF))
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

cJSON *json_text(const char *text)
{
    static const char replacement[3] = "\xEF\xBF\xBD";
    char *valid = calloc(strlen(text) + 1, sizeof replacement);
    if (!valid)
        run_out_of_memory();
    for (char *out = valid; *text;) {
        const size_t length = sequence_length((const unsigned char *)text);
        const size_t written = length > 0 ? length : sizeof replacement;
        memcpy(out, length > 0 ? text : replacement, written);
        out += written;
        text += length > 0 ? length : 1;
    }
    cJSON *item = cJSON_CreateString(valid);
    free(valid);
    return item;
}

cJSON *json_number(double number)
{
    return cJSON_CreateRaw(decimal_of(number).text);
}

cJSON *json_float(float number)
{
    return cJSON_CreateRaw(decimal_of_float(number).text);
}

void json_add(cJSON *to, const char *name, cJSON *item)
{
    if (!(name ? cJSON_AddItemToObject(to, name, item) : cJSON_AddItemToArray(to, item)))
        run_out_of_memory();
}

void json_write_line(FILE *file, cJSON *object)
{
    char *text = cJSON_Print(object);
    if (!text)
        run_out_of_memory();
    /* Strings have their tabs and line breaks escaped, so these are only layout. */
    for (const char *at = text; *at; at++)
        if (*at != '\n' && !(*at == '\t' && at[-2] == '{'))
            (void)fputc(*at == '\t' ? ' ' : *at, file);
    (void)fputc('\n', file);
    cJSON_free(text);
    cJSON_Delete(object);
}
