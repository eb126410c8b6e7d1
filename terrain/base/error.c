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

bool trn_check_path(const char *path, terrain_error *error)
{
    if (!path)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The path is NULL.");
    if (path[0] == '\0')
        return TRN_FAIL(error, TERRAIN_ERROR_IO, "The path is empty.");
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
