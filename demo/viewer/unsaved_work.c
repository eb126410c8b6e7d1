#include "viewer/unsaved_work.h"

#include "system/fail.h"
#include "viewer/places.h"

#include <SDL.h>
#include <time.h>

static uint64_t edit_count(terrain_world *world)
{
    TERRAIN_DECLARE(terrain_edit_info, info);
    terrain_get_edit_info(world, &info, NULL);
    return info.edit_count;
}

typedef struct copy_search {
    unsaved_work *work;
    const char *folder;
    char prefix[32];
} copy_search;

static bool consider_copy(void *user, const char *name)
{
    const copy_search *search = user;
    const char *extension = strrchr(name, '.');
    char path[TERRAIN_PATH_BYTES];
    terrain_file_status status;
    SDL_snprintf(path, sizeof path, "%s%s", search->folder, name);
    if (strstr(name, search->prefix) == name && extension && strcmp(extension, ".edits") == 0 &&
        terrain_file_get_status(path, &status, NULL) &&
        status.modified >= search->work->left_over_time) {
        SDL_strlcpy(search->work->left_over, path, sizeof path);
        search->work->left_over_time = status.modified;
    }
    return true;
}

void work_start(unsaved_work *self, terrain_world *world, uint64_t map, const char *file)
{
    *self = (unsaved_work){
        .world = world, .saved_count = edit_count(world), .may_have_holes = file != NULL};
    SDL_strlcpy(self->file, file ? file : "", sizeof self->file);
    char *folder = places_data_folder();
    if (!folder)
        return;
    copy_search search = {.work = self, .folder = folder};
    SDL_snprintf(search.prefix, sizeof search.prefix, "unsaved-%016" SDL_PRIx64, map);
    terrain_folder_list(folder, consider_copy, &search, NULL);
    SDL_snprintf(self->copy, sizeof self->copy, "%s%s-%" SDL_PRIx64 ".edits", folder, search.prefix,
                 SDL_GetPerformanceCounter() ^ (Uint64)time(NULL) << 32);
    SDL_free(folder);
}

bool work_is_unsaved(const unsaved_work *self)
{
    return self->world && edit_count(self->world) != self->saved_count;
}

bool work_move(unsaved_work *self, terrain_world *world, terrain_error *error)
{
    const bool unsaved = work_is_unsaved(self);
    terrain_bytes bytes = {0};
    terrain_error why;
    const bool moved = edit_count(self->world) == 0 ||
                       (terrain_save_edits_to_memory(self->world, &bytes, &why) &&
                        terrain_restore_edits_from_memory(world, bytes.data, bytes.length, &why));
    terrain_free_bytes(self->world, &bytes);
    if (!moved && unsaved)
        return DEMO_FAIL(error, why.code, "The map stays as it was, to keep your unsaved edits. %s",
                         why.message);
    if (!moved)
        self->file[0] = '\0'; /* The next save must not replace edits that are not on screen. */
    self->world = world;
    self->saved_count = unsaved ? UINT64_MAX : edit_count(world);
    self->copied_count = UINT64_MAX;
    return true;
}

static void note_saved(unsaved_work *self, const char *path)
{
    if (path != self->file)
        SDL_strlcpy(self->file, path, sizeof self->file);
    self->saved_count = edit_count(self->world);
    if (self->copy[0])
        terrain_file_remove(self->copy, NULL);
}

void work_abandon(unsaved_work *self)
{
    if (self->world)
        note_saved(self, "");
}

bool work_keep_copy(unsaved_work *self, double now, terrain_error *error)
{
    if (now < self->next_copy || !work_is_unsaved(self))
        return true;
    /* Another viewer of this map may have taken the copy for left over, and removed it. */
    if (edit_count(self->world) == self->copied_count && places_exists(self->copy))
        return true;
    const Uint64 started = SDL_GetTicks64();
    const bool kept = self->copy[0]
                          ? terrain_save_edits(self->world, self->copy, error)
                          : DEMO_FAIL(error, TERRAIN_ERROR_IO,
                                      "There is no data folder to keep unsaved edits in.");
    if (kept)
        self->copied_count = edit_count(self->world);
    /* However large the edits grow, copying takes at most about a tenth of the time. */
    self->next_copy = now + (kept ? (double)(SDL_GetTicks64() - started) / 100 : 30);
    return kept;
}

bool work_save(unsaved_work *self, const char *path, terrain_error *error)
{
    if (!terrain_save_edits(self->world, path, error))
        return false;
    note_saved(self, path);
    return true;
}

bool work_open(unsaved_work *self, const char *path, terrain_error *error)
{
    if (!terrain_restore_edits(self->world, path, error))
        return false;
    self->may_have_holes = true;
    note_saved(self, path);
    return true;
}

bool work_recover(unsaved_work *self, terrain_error *error)
{
    if (!terrain_restore_edits(self->world, self->left_over, error))
        return false;
    self->saved_count = UINT64_MAX;
    self->file[0] = '\0';
    self->may_have_holes = true;
    self->next_copy = 0;
    return work_keep_copy(self, 0, error) && terrain_file_remove(self->left_over, error);
}
