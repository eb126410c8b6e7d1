#include "import/import_support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void trn_import_set_error(terrain_error *error, terrain_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (error) {
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        error->code = code;
    }
    va_end(arguments);
}

void *trn_import_allocate(const terrain_hooks *hooks, size_t count, size_t size,
                          terrain_error *error)
{
    void *block = NULL;
    const size_t bytes = count * size > 0 ? count * size : 1;
    if (size == 0 || count <= PTRDIFF_MAX / size)
        block = hooks->allocate ? hooks->allocate(hooks->allocator_user, bytes) : malloc(bytes);
    if (block)
        return memset(block, 0, bytes);
    trn_import_set_error(error, TERRAIN_ERROR_MEMORY,
                         "Out of memory: the import has no room for %zu x %zu bytes.", count, size);
    return NULL;
}

void trn_import_free(const terrain_hooks *hooks, void *block)
{
    if (block && hooks->release)
        hooks->release(hooks->allocator_user, block);
    else
        free(block);
}

char *trn_import_copy_text(const terrain_hooks *hooks, const char *text, terrain_error *error)
{
    char *copy = IMPORT_NEW(hooks, char, strlen(text) + 1, error);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void *trn_import_grow(const terrain_hooks *hooks, void *items, size_t count, size_t size,
                      terrain_error *error)
{
    /* The room doubles, so an array is full exactly when its count is a power of two. */
    if (items && (count & (count - 1)) != 0)
        return items;
    void *grown = trn_import_allocate(hooks, count > 0 ? 2 * count : 1, size, error);
    if (grown && items) {
        memcpy(grown, items, count * size);
        trn_import_free(hooks, items);
    }
    return grown;
}

bool trn_path_list_add(const terrain_hooks *hooks, trn_path_list *list, const char *path,
                       terrain_error *error)
{
    char **paths = trn_import_grow(hooks, list->paths, list->count, sizeof *paths, error);
    if (!paths)
        return false;
    list->paths = paths;
    paths[list->count] = trn_import_copy_text(hooks, path, error);
    if (!paths[list->count])
        return false;
    list->count++;
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void trn_path_list_sort(trn_path_list *list)
{
    if (list->count > 1)
        qsort(list->paths, list->count, sizeof *list->paths, by_name);
}

void trn_path_list_free(const terrain_hooks *hooks, trn_path_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        trn_import_free(hooks, list->paths[i]);
    trn_import_free(hooks, list->paths);
    *list = (trn_path_list){.count = 0};
}
