#include "base/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void *default_allocate(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

static void default_release(void *user, void *block)
{
    (void)user;
    free(block);
}

bool trn_host_init(trn_host *host, const terrain_hooks *hooks, terrain_error *error)
{
    terrain_hooks *own = &host->hooks;
    *own = (terrain_hooks){.size = sizeof *own};
    if (hooks && !TRN_TAKE(own, hooks, "terrain_hooks", error))
        return false;
    if (!own->allocate != !own->release)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Give both of the hooks allocate and release, or neither.");
    if (!own->open_file != !own->read_file || !own->open_file != !own->close_file)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Give all of the hooks open_file, read_file and close_file, or none.");
    if (!own->open_async != !own->begin_read || !own->open_async != !own->cancel_read ||
        !own->open_async != !own->close_async)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Give all of the hooks open_async, begin_read, cancel_read and "
                        "close_async, or none.");
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
    own->never_wait = own->no_threads = true;
#endif
    if (!own->allocate) {
        own->allocate = default_allocate;
        own->release = default_release;
    }
    return true;
}

void *trn_allocate(const trn_host *host, size_t count, size_t size, bool zero, terrain_error *error)
{
    const bool fits = size == 0 || count <= PTRDIFF_MAX / size;
    const size_t bytes = fits && count * size > 0 ? count * size : 1;
    void *block = fits ? host->hooks.allocate(host->hooks.allocator_user, bytes) : NULL;
    if (!block)
        trn_set_error(error, TERRAIN_ERROR_MEMORY, "Out of memory: no room for %zu x %zu bytes.",
                      count, size);
    else if (zero)
        memset(block, 0, bytes);
    return block;
}

void trn_free(const trn_host *host, void *block)
{
    if (block)
        host->hooks.release(host->hooks.allocator_user, block);
}

char *trn_copy_text(const trn_host *host, const char *text, terrain_error *error)
{
    const size_t bytes = strlen(text) + 1;
    char *copy = TRN_RESERVE(host, char, bytes, error);
    if (copy)
        memcpy(copy, text, bytes);
    return copy;
}

void trn_log(const trn_host *host, terrain_log_level level, const char *format, ...)
{
    if (!host->hooks.log)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    host->hooks.log(host->hooks.log_user, level, message);
}
