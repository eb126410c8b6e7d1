#include "http/http_support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void trn_http_set_error(terrain_error *error, terrain_code code, const char *format, ...)
{
    if (!error)
        return;
    /* The arguments may include the old message. */
    terrain_error made = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
}

void trn_http_warn(const terrain_hooks *hooks, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (hooks->log)
        hooks->log(hooks->log_user, TERRAIN_LOG_WARNING, message);
}

void *trn_http_allocate(const terrain_hooks *hooks, size_t count, size_t size, terrain_error *error)
{
    void *block = NULL;
    const size_t bytes = count > 0 ? count * size : 1;
    if (count <= PTRDIFF_MAX / size)
        block = hooks->allocate ? hooks->allocate(hooks->allocator_user, bytes) : malloc(bytes);
    if (block)
        return memset(block, 0, bytes);
    (void)HTTP_OUT_OF_MEMORY(error);
    return NULL;
}

void trn_http_free(const terrain_hooks *hooks, void *block)
{
    if (block && hooks->release)
        hooks->release(hooks->allocator_user, block);
    else
        free(block);
}

void *trn_http_make_room(const terrain_hooks *hooks, void *items, size_t count, size_t *capacity,
                         size_t size)
{
    if (count < *capacity)
        return items;
    const size_t wanted = 2 * count + 64;
    void *grown = trn_http_allocate(hooks, wanted, size, NULL);
    if (!grown)
        return NULL;
    if (items)
        memcpy(grown, items, count * size);
    trn_http_free(hooks, items);
    *capacity = wanted;
    return grown;
}

/* FNV-1a (Fowler, Noll and Vo). Its starting value is taken out of the result, so that 0 starts. */
uint64_t trn_http_hash(uint64_t hash, const void *bytes, size_t count)
{
    const uint64_t start = UINT64_C(0xcbf29ce484222325);
    hash ^= start;
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash ^ start;
}

bool trn_text_starts_with(const char *text, const char *part)
{
    for (; *part; text++, part++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *part)
            return false;
    return true;
}

bool trn_text_mentions(const char *text, const char *part)
{
    while (*text && !trn_text_starts_with(text, part))
        text++;
    return *text != '\0';
}
