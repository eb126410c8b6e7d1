#include "system/fail.h"

#include <stdarg.h>
#include <stdio.h>

void demo_set_error(terrain_error *error, terrain_code code, const char *format, ...)
{
    if (!error)
        return;
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}
