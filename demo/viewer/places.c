#include "viewer/places.h"

#include <SDL.h>
#include <terrain/file.h>

static char *join(const char *start, const char *end)
{
    char *path = NULL;
    return start && SDL_asprintf(&path, "%s%s", start, end) >= 0 ? path : NULL;
}

bool places_exists(const char *path)
{
    terrain_file_status status;
    return path && terrain_file_get_status(path, &status, NULL);
}

static bool is_writable(const char *path)
{
    SDL_RWops *file = path ? SDL_RWFromFile(path, "r+b") : NULL;
    if (file)
        SDL_RWclose(file);
    return file != NULL;
}

char *places_data_folder(void)
{
    return SDL_GetPrefPath("", "terrain");
}

static char *in_data_folder(const char *name)
{
    char *folder = places_data_folder();
    char *path = join(folder, name);
    SDL_free(folder);
    return path;
}

/* The installation's own file, or else the one that the program was built with. */
static char *shipped_file(const char *installed_at, const char *built_with)
{
    char *programs = SDL_GetBasePath();
    char *installed = join(programs, installed_at);
    SDL_free(programs);
    if (places_exists(installed))
        return installed;
    SDL_free(installed);
    return places_exists(built_with) ? SDL_strdup(built_with) : NULL;
}

char *places_font(void)
{
    return shipped_file(VIEWER_INSTALLED_DATA "/font.ttf", VIEWER_FONT);
}

char *places_default_settings(void)
{
    char *shipped = shipped_file(VIEWER_INSTALLED_DATA "/terrain.ini", VIEWER_SOURCE_SETTINGS);
    char *own = is_writable(shipped) ? NULL : places_user_settings();
    const bool use_own = places_exists(own);
    SDL_free(use_own ? shipped : own);
    return use_own ? own : shipped;
}

char *places_user_settings(void)
{
    return in_data_folder("terrain.ini");
}

char *places_map_settings(uint64_t key)
{
    char name[32];
    SDL_snprintf(name, sizeof name, "map-%016" SDL_PRIx64 ".ini", key);
    return in_data_folder(name);
}

char *places_screenshot(void)
{
    char name[32];
    int number = 0;
    do
        SDL_snprintf(name, sizeof name, "terrain-%04d.png", ++number);
    while (places_exists(name));
    return SDL_strdup(name);
}
