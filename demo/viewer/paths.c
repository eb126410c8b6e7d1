#include "viewer/paths.h"

#include "system/fail.h"

#include <SDL_stdinc.h>
#include <terrain/file.h>

bool path_list_add(path_list *self, const char *const *paths, size_t count, terrain_error *error)
{
    char **grown = SDL_realloc(self->paths, (self->count + count + 1) * sizeof *grown);
    bool added = grown != NULL;
    if (grown)
        self->paths = grown;
    for (size_t i = 0; added && i < count; i++) {
        grown[self->count] = SDL_strdup(paths[i]);
        added = grown[self->count++] != NULL;
    }
    if (!added)
        path_list_clear(self);
    return added ||
           DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory for the map's paths.");
}

void path_list_clear(path_list *self)
{
    for (size_t i = 0; i < self->count; i++)
        SDL_free(self->paths[i]);
    SDL_free(self->paths);
    *self = (path_list){0};
}

const char *const *path_list_items(const path_list *self)
{
    return (const char *const *)self->paths;
}

void path_list_name(const path_list *self, char *name, size_t capacity)
{
    char shown[TERRAIN_PATH_BYTES];
    terrain_path_for_display(self->paths[0], shown);
    const char *last = shown;
    for (const char *at = last; *at; at++)
        if ((*at == '/' || *at == '\\') && at[1])
            last = at + 1;
    if (self->count == 1)
        SDL_strlcpy(name, last, capacity);
    else
        SDL_snprintf(name, capacity, "%s and %d more", last, (int)self->count - 1);
}
