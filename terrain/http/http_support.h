/* Errors, memory and hashes. terrain::http has its own, as it sees only the public headers. */
#ifndef TRN_HTTP_HTTP_SUPPORT_H
#define TRN_HTTP_HTTP_SUPPORT_H

#include <terrain/core.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define HTTP_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define HTTP_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define HTTP_PRINTF(text, first)
#endif

#define HTTP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

void trn_http_set_error(terrain_error *error, terrain_code code, const char *format, ...)
    HTTP_PRINTF(3, 4);
/* For `return HTTP_FAIL(error, code, format, ...)`. A macro, so that analysers see the false. */
#define HTTP_FAIL(...) (trn_http_set_error(__VA_ARGS__), false)
#define HTTP_OUT_OF_MEMORY(error)                                                                  \
    HTTP_FAIL(error, TERRAIN_ERROR_MEMORY, "Out of memory: no room for an HTTP request.")

void trn_http_warn(const terrain_hooks *hooks, const char *format, ...) HTTP_PRINTF(2, 3);

/* Zeroed memory from the hooks, or from malloc if they have no allocator. */
void *trn_http_allocate(const terrain_hooks *hooks, size_t count, size_t size,
                        terrain_error *error);
#define HTTP_NEW(hooks, type, count, error)                                                        \
    ((type *)trn_http_allocate(hooks, count, sizeof(type), error))
/* `block` may be NULL, and may hold `hooks`. */
void trn_http_free(const terrain_hooks *hooks, void *block);
/* Returns `items`, or a larger array in its place, with room for one more than `count`. NULL leaves
 * `items` as it was. */
void *trn_http_make_room(const terrain_hooks *hooks, void *items, size_t count, size_t *capacity,
                         size_t size);

/* Goes on from an earlier hash, or from 0. */
uint64_t trn_http_hash(uint64_t hash, const void *bytes, size_t count);

/* These two ignore the case of ASCII letters. `part` is in lower case. */
bool trn_text_starts_with(const char *text, const char *part);
bool trn_text_mentions(const char *text, const char *part);

#endif
