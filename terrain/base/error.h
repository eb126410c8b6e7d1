/* Reporting failures, and checking the public structs. */
#ifndef TRN_BASE_ERROR_H
#define TRN_BASE_ERROR_H

#include <terrain/core.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define TRN_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define TRN_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define TRN_PRINTF(text, first)
#endif

#define TRN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

void trn_set_error(terrain_error *error, terrain_code code, const char *format, ...)
    TRN_PRINTF(3, 4);

/* For `return TRN_FAIL(error, code, format, ...)`. A macro, so that analysers see the false. */
#define TRN_FAIL(...) (trn_set_error(__VA_ARGS__), false)

/* "Cannot VERB PATH", with the reason that errno holds. */
void trn_set_io_error(terrain_error *error, const char *verb, const char *path);
static inline bool trn_fail_io(terrain_error *error, const char *verb, const char *path)
{
    trn_set_io_error(error, verb, path);
    return false;
}

/* Fails for a path that is NULL, empty or too long. */
bool trn_check_path(const char *path, terrain_error *error);

/* Copy a public struct from the caller, and to the caller. Both fail if the caller's is NULL or was
 * never initialised. */
#define TRN_TAKE(ours, theirs, name, error)                                                        \
    trn_copy_checked((unsigned char *)(ours), (const unsigned char *)(theirs),                     \
                     (const size_t *)(theirs), sizeof *(ours), name, error)
#define TRN_GIVE(theirs, ours, name, error)                                                        \
    trn_copy_checked((unsigned char *)(theirs), (const unsigned char *)(ours),                     \
                     (const size_t *)(theirs), sizeof *(ours), name, error)
bool trn_copy_checked(unsigned char *to, const unsigned char *from, const size_t *callers_size,
                      size_t size, const char *name, terrain_error *error);

#endif
