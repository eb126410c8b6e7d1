/* Errors, memory and locks. The importer has its own, as it sees only the public headers. */
#ifndef TRN_IMPORT_IMPORT_SUPPORT_H
#define TRN_IMPORT_IMPORT_SUPPORT_H

#include <stdatomic.h>

#include <terrain/file.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define IMPORT_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define IMPORT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define IMPORT_PRINTF(text, first)
#endif

#define IMPORT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* What the importer refuses. docs/limits.md states the same figures. */
enum {
    TRN_MAX_SOURCE_FILES = 65536,
    TRN_MAX_BANDS = 1024,
    TRN_MAX_BLOCK_MIB = 512,  /* A tile, or a strip that must be decoded at once. */
    TRN_MAX_WHOLE_MIB = 1024, /* A file that must be decoded at once. */
    TRN_MAX_SIDECAR_BYTES = 16 << 20
};

void trn_import_set_error(terrain_error *error, terrain_code code, const char *format, ...)
    IMPORT_PRINTF(3, 4);
/* For `return IMPORT_FAIL(error, code, format, ...)`. A macro, so that analysers see the false. */
#define IMPORT_FAIL(...) (trn_import_set_error(__VA_ARGS__), false)
#define IMPORT_REFUSE(error, ...) IMPORT_FAIL(error, TERRAIN_ERROR_FORMAT, __VA_ARGS__)

/* Zeroed memory from the hooks, or from malloc if they have no allocator. */
void *trn_import_allocate(const terrain_hooks *hooks, size_t count, size_t size,
                          terrain_error *error);
#define IMPORT_NEW(hooks, type, count, error)                                                      \
    ((type *)trn_import_allocate(hooks, count, sizeof(type), error))
void trn_import_free(const terrain_hooks *hooks, void *block);
char *trn_import_copy_text(const terrain_hooks *hooks, const char *text, terrain_error *error);

/* Returns `items`, or a larger array in its place, with room for one more than `count`. NULL leaves
 * `items` as it was. The array must have come from here, one item at a time. */
void *trn_import_grow(const terrain_hooks *hooks, void *items, size_t count, size_t size,
                      terrain_error *error);

typedef struct trn_path_list {
    char **paths;
    size_t count;
} trn_path_list;

bool trn_path_list_add(const terrain_hooks *hooks, trn_path_list *list, const char *path,
                       terrain_error *error);
void trn_path_list_sort(trn_path_list *list);
void trn_path_list_free(const terrain_hooks *hooks, trn_path_list *list);

/* For sections of a few instructions. Zero is unlocked. */
static inline void trn_spin_lock(atomic_bool *lock)
{
    while (atomic_exchange(lock, true))
        continue;
}

static inline void trn_spin_unlock(atomic_bool *lock)
{
    atomic_store(lock, false);
}

#endif
