#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include <terrain/file.h>

void trn_set_error(terrain_error *error, terrain_code code, const char *format, ...)
{
    if (!error)
        return;
    /* The arguments may include the old message. */
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error->code = code;
    memcpy(error->message, message, strlen(message) + 1);
}

void trn_set_io_error(terrain_error *error, const char *verb, const char *path)
{
    trn_set_error(error, TERRAIN_ERROR_IO, "Cannot %s %s: %s.", verb, path, strerror(errno));
}

/* The length of "scheme://" at the start of a path, or 0. One letter is a drive of Windows. */
static size_t measure_scheme(const char *path)
{
    const size_t letters =
        strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    return letters > 1 && strncmp(path + letters, "://", 3) == 0 ? letters + 3 : 0;
}

bool terrain_path_is_url(const char *path)
{
    const size_t length = path ? measure_scheme(path) : 0;
    bool is_url = length == strlen("http://") || length == strlen("https://");
    for (size_t i = 0; is_url && i + strlen("://") < length; i++)
        is_url = (path[i] | 0x20) == "https"[i];
    return is_url;
}

void terrain_path_for_display(const char *path, char shown[TERRAIN_PATH_BYTES])
{
    path = path ? path : "";
    const size_t scheme = measure_scheme(path);
    const char *host = path + scheme;
    const char *end = host + (scheme > 0 ? strcspn(host, "?#") : strlen(host));
    for (const char *at = host; scheme > 0 && at < end && *at != '/'; at++)
        if (*at == '@')
            host = at + 1;
    /* A port that is no number is the start of a password that holds a bare /, ? or #. */
    const char *colon = host + strcspn(host, "[:/?#");
    if (terrain_path_is_url(path) && *colon == ':' &&
        !strchr("/?#", colon[1 + strspn(colon + 1, "0123456789")]))
        end = host;
    (void)snprintf(shown, TERRAIN_PATH_BYTES, "%.*s%.*s", (int)scheme, path, (int)(end - host),
                   host);
}

bool trn_check_path(const char *path, terrain_error *error)
{
    if (!path)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The path is NULL.");
    if (path[0] == '\0')
        return TRN_FAIL(error, TERRAIN_ERROR_IO, "The path is empty.");
    if (terrain_path_is_url(path)) {
        char shown[TERRAIN_PATH_BYTES];
        terrain_path_for_display(path, shown);
        return TRN_FAIL(error, TERRAIN_ERROR_IO,
                        "%.800s is a URL, but this needs a file on this computer.", shown);
    }
    return strlen(path) < TERRAIN_PATH_BYTES ||
           TRN_FAIL(error, TERRAIN_ERROR_IO, "The path %.200s... is longer than %d bytes.", path,
                    TERRAIN_PATH_BYTES - 1);
}

bool trn_copy_checked(unsigned char *to, const unsigned char *from, const size_t *callers_size,
                      size_t size, const char *name, terrain_error *error)
{
    if (!callers_size)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The %s is NULL.", name);
    if (*callers_size != size)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "The %s was not initialised with TERRAIN_DECLARE or TERRAIN_INIT.", name);
    memcpy(to, from, size);
    memcpy(to, &size, sizeof size);
    return true;
}
