/* Reports a program's own failures as terrain reports its. */
#ifndef DEMO_SYSTEM_FAIL_H
#define DEMO_SYSTEM_FAIL_H

#include <terrain/core.h>

/* `error` may be NULL. */
#if defined(__MINGW32__) && !defined(__clang__)
__attribute__((format(gnu_printf, 3, 4)))
#elif defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
void demo_set_error(terrain_error *error, terrain_code code, const char *format, ...);

/* For `return DEMO_FAIL(error, code, format, ...)`. */
#define DEMO_FAIL(...) (demo_set_error(__VA_ARGS__), false)

#endif
