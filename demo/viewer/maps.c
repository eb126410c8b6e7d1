/* Changing the map on screen. The old one stays until the new one can be drawn. */
#include "viewer/viewer.h"

#include "common/cameras.h"
#include "gl/fail.h"
#include "viewer/places.h"

static void forget_failure(viewer *self)
{
    opening_destroy(self->failed);
    self->failed = NULL;
}

void viewer_dismiss_error(viewer *self)
{
    self->overlay.error.code = TERRAIN_OK;
    forget_failure(self);
}

bool viewer_open(viewer *self, const path_list *paths, bool keep_camera, terrain_error *error)
{
    opening *next = opening_create(paths, &self->tuning, error);
    if (!next)
        return false;
    next->keep_camera = keep_camera;
    viewer_cancel_opening(self);
    forget_failure(self);
    self->waiting = next;
    return true;
}

void viewer_cancel_opening(viewer *self)
{
    if (self->busy)
        self->busy->cancelled = true;
    opening_destroy(self->waiting);
    self->waiting = NULL;
}

static terrain_world_info info_of(const opening *opened)
{
    TERRAIN_DECLARE(terrain_world_info, info);
    terrain_world_get_info(opened->map.world, &info, NULL);
    return info;
}

terrain_world_info viewer_map_info(const viewer *self)
{
    return info_of(self->shown);
}

camera_ground viewer_ground(const viewer *self)
{
    const terrain_world_info info = viewer_map_info(self);
    return (camera_ground){
        .world = self->shown->map.world,
        .size_x = (info.width - 1) * info.spacing_x,
        .size_z = (info.height - 1) * info.spacing_z,
        .sea_level = terrain_settings_get_number(self->tuning.current, "scene.sea_level")};
}

void viewer_go_home(viewer *self)
{
    const camera_pose pose = camera_starting(self->shown->map.world);
    camera_place(&self->camera, pose.eye, pose.target);
    self->cut = true;
}

static bool same_grid(const opening *one, const opening *other)
{
    const terrain_world_info a = info_of(one), b = info_of(other);
    return a.width == b.width && a.height == b.height && a.spacing_x == b.spacing_x &&
           a.spacing_z == b.spacing_z;
}

static bool show(viewer *self, opening *opened)
{
    if (!opened->map.world)
        return false;
    terrain_settings *settings = tuning_for_map(&self->tuning, opened->key, &opened->error);
    scene *made = settings
                      ? scene_create(opened->map.world, settings, window_gl_loader, &opened->error)
                      : NULL;
    if (made)
        tuning_change_map(&self->tuning, opened->key, settings);
    terrain_settings_destroy(settings);
    if (!made)
        return false;
    const bool keep_camera = opened->keep_camera && same_grid(opened, self->shown);
    if (self->scene)
        scene_destroy(self->scene);
    opening_destroy(self->shown);
    self->scene = made;
    self->shown = opened;
    self->cut = true;
    if (!keep_camera)
        viewer_go_home(self);

    char title[160];
    SDL_snprintf(title, sizeof title, "%s - terrain", opened->name);
    SDL_SetWindowTitle(self->window.handle, title);
    const terrain_world_info info = viewer_map_info(self);
    self->overlay.error.code = TERRAIN_OK;
    char *saved = places_map_settings(opened->key);
    const bool has_own = places_exists(saved);
    overlay_notice(&self->overlay, "Opened %s: %d x %d samples%s%s", opened->name, info.width,
                   info.height, has_own ? ", with its settings in " : "", has_own ? saved : "");
    SDL_free(saved);
    return true;
}

/* Takes `failed` over. */
static void report_failure(viewer *self, opening *failed)
{
    if (self->waiting) {
        opening_destroy(failed);
        return;
    }
    /* A cancellation that the viewer did not ask for is Ctrl-C's. */
    const bool interrupted = !failed->cancelled && failed->error.code == TERRAIN_ERROR_CANCELLED;
    self->failed = failed;
    map_close(&failed->map);
    if (interrupted || !self->scene) {
        self->stopped = true;
        self->failure = failed->error;
    } else if (failed->cancelled) {
        overlay_notice(&self->overlay, "Cancelled %s", failed->name);
        forget_failure(self);
    } else {
        overlay_fail(&self->overlay, &failed->error);
    }
}

void viewer_poll_opening(viewer *self)
{
    if (self->busy && self->busy->finished) {
        opening *done = self->busy;
        self->busy = NULL;
        if (done->cancelled)
            gl_set_error(&done->error, TERRAIN_ERROR_CANCELLED, "Cancelled %s.", done->name);
        if (done->cancelled || !show(self, done))
            report_failure(self, done);
    }
    if (!self->busy && self->waiting) {
        self->busy = self->waiting;
        self->waiting = NULL;
        opening_start(self->busy);
    }
}

/* The map that the user asked for last, and has not given up. */
static const opening *latest_map(const viewer *self)
{
    if (self->waiting)
        return self->waiting;
    if (self->busy && !self->busy->cancelled)
        return self->busy;
    return self->failed ? self->failed : self->shown;
}

static bool reopen_if_needed(viewer *self, const opening *map, terrain_error *error)
{
    terrain_settings *settings = tuning_for_map(&self->tuning, map->key, error);
    bool good = settings != NULL;
    if (good && tuning_needs_reopening(map->settings, settings)) {
        const char *edits = map->edits;
        good = viewer_open(self, &map->paths, map == self->shown || map->keep_camera, error);
        if (good)
            self->waiting->edits = edits;
    }
    terrain_settings_destroy(settings);
    return good;
}

bool viewer_load_settings(viewer *self, const char *path, const path_list *for_map)
{
    const opening *map = latest_map(self);
    const map_key key = for_map ? map_key_of(for_map) : map ? map->key : self->tuning.desc.map;
    terrain_error error;
    if (!tuning_load(&self->tuning, path, key, &error) ||
        (map && !for_map && !reopen_if_needed(self, map, &error))) {
        overlay_fail(&self->overlay, &error);
        return false;
    }
    viewer_dismiss_error(self);
    overlay_notice(&self->overlay, "Loaded settings from %s", self->tuning.file.path);
    return true;
}
