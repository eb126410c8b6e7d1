/* Changing the map on screen. The old one stays until the new one can be drawn. */
#include "viewer/viewer.h"

#include "common/cameras.h"
#include "system/fail.h"
#include "viewer/places.h"

static void forget_failure(viewer *self)
{
    opening_destroy(self->failed);
    self->failed = NULL;
    if (self->question == QUESTION_SETTINGS)
        self->question = QUESTION_NONE;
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
    next->http = &self->desc.http;
    viewer_cancel_opening(self);
    forget_failure(self);
    self->waiting = next;
    return true;
}

void viewer_open_answered(viewer *self)
{
    opening *failed = self->failed;
    self->failed = NULL;
    terrain_error error;
    if (viewer_check(self, viewer_open(self, &failed->paths, failed->keep_camera, &error),
                     &error)) {
        map_settings_copy(self->waiting->settings, failed->settings, MAP_SCOPE_IMPORT);
        self->waiting->edits = failed->edits;
        self->waiting->answered = true;
        self->overlay.error.code = TERRAIN_OK;
    }
    forget_failure(self);
    opening_destroy(failed);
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

terrain_wait viewer_patience(const viewer *self)
{
    return self->shown->map.http && self->desc.frames == 0 ? TERRAIN_NO_WAIT : TERRAIN_WAIT;
}

void viewer_go_home(viewer *self)
{
    terrain_world *world = self->shown->map.world;
    const camera_pose pose = viewer_patience(self) == TERRAIN_WAIT ? camera_starting(world)
                                                                   : camera_starting_at_once(world);
    camera_place(&self->camera, pose.eye, pose.target);
    self->cut = true;
}

static bool same_grid(const opening *one, const opening *other)
{
    const terrain_world_info a = info_of(one), b = info_of(other);
    return a.width == b.width && a.height == b.height && a.spacing_x == b.spacing_x &&
           a.spacing_z == b.spacing_z;
}

/* The edits go along if it is the same map, and have else been saved or given up. */
static bool hand_over_work(viewer *self, opening *opened)
{
    editor_release(&self->editor);
    if (opened->keep_camera)
        return work_move(&self->work, opened->map.world, &opened->error);
    work_abandon(&self->work);
    work_start(&self->work, opened->map.world, map_key_of_ground(&opened->paths), opened->edits);
    if (self->work.left_over[0] && self->desc.frames == 0)
        self->question = QUESTION_RECOVERY;
    return true;
}

static void remember_answer(viewer *self, const opening *opened)
{
    terrain_error error;
    map_settings_copy(self->tuning.current, opened->settings, MAP_SCOPE_IMPORT);
    viewer_check(self,
                 map_settings_remember(opened->key, opened->settings, MAP_SCOPE_IMPORT, &error),
                 &error);
}

static bool show(viewer *self, opening *opened)
{
    if (!opened->map.world)
        return false;
    terrain_settings *settings = tuning_for_map(&self->tuning, opened->key, &opened->error);
    scene *made = settings
                      ? scene_create(opened->map.world, settings, window_gl_loader, &opened->error)
                      : NULL;
    if (made && !hand_over_work(self, opened)) {
        scene_destroy(made);
        made = NULL;
        if (self->scene)
            map_settings_copy(self->tuning.current, self->shown->settings, MAP_SCOPE_IMPORT);
    }
    if (made)
        tuning_change_map(&self->tuning, opened->key, settings);
    terrain_settings_destroy(settings);
    if (!made)
        return false;
    const bool keep_camera = opened->keep_camera && same_grid(opened, self->shown);
    editor_use_world(&self->editor, opened->map.world);
    thumbnails_clear(&self->thumbnails);
    self->revision = 0;
    if (self->scene)
        scene_destroy(self->scene);
    opening_destroy(self->shown);
    self->scene = made;
    self->shown = opened;
    self->cut = true;
    if (!keep_camera)
        viewer_go_home(self);

    const terrain_world_info info = viewer_map_info(self);
    self->overlay.error.code = TERRAIN_OK;
    if (opened->answered)
        remember_answer(self, opened);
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
    if (!failed->cancelled && self->desc.frames == 0 && strstr(failed->error.message, " import.")) {
        overlay_fail(&self->overlay, &failed->error);
        self->question = QUESTION_SETTINGS;
    } else if (interrupted || !self->scene) {
        self->stopped = true;
        self->failure = failed->error;
    } else if (failed->cancelled) {
        overlay_notice(&self->overlay, "Cancelled %s", failed->name);
        forget_failure(self);
    } else {
        overlay_fail(&self->overlay, &failed->error);
    }
}

/* Whether a map that has opened must wait, for the user or for an export of the old one. */
static bool must_wait(viewer *self, const opening *done)
{
    if (self->question != QUESTION_NONE || self->exporting.thread)
        return true;
    if (!done->map.world || done->cancelled || done->keep_camera || done->may_drop_work ||
        !work_is_unsaved(&self->work))
        return false;
    viewer_ask_about_work(self, LEAVING_FOR_MAP);
    return true;
}

static void reopen_if_changed(viewer *self)
{
    if (!self->shown || self->busy || self->waiting || self->last_frame < self->reopen_after ||
        !viewer_map_info(self).file_changed)
        return;
    self->reopen_after = self->last_frame + 30;
    terrain_error error;
    viewer_check(self, viewer_open(self, &self->shown->paths, true, &error), &error);
}

void viewer_poll_opening(viewer *self)
{
    reopen_if_changed(self);
    if (self->busy && self->busy->finished && !must_wait(self, self->busy)) {
        opening *done = self->busy;
        self->busy = NULL;
        if (done->cancelled)
            demo_set_error(&done->error, TERRAIN_ERROR_CANCELLED, "Cancelled %s.", done->name);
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
        const char *edits = map == self->shown ? NULL : map->edits;
        good = viewer_open(self, &map->paths, map == self->shown || map->keep_camera, error);
        if (good)
            self->waiting->edits = edits;
    }
    terrain_settings_destroy(settings);
    return good;
}

void viewer_set(viewer *self, const char *name, const char *value)
{
    terrain_error error;
    if (self->panel.refused_value)
        viewer_dismiss_error(self);
    const bool taken =
        tuning_set(&self->tuning, name, value, &error) &&
        (!tuning_is_for_opening(name) || reopen_if_needed(self, self->shown, &error));
    self->panel.refused_value = !taken;
    if (viewer_check(self, taken, &error))
        overlay_notice(&self->overlay, "%s = %s", name, value);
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
    /* With no map on screen, the question of how to open one has to stay. */
    if (self->scene || self->question != QUESTION_SETTINGS)
        viewer_dismiss_error(self);
    overlay_notice(&self->overlay, "Loaded settings from %s", self->tuning.file.path);
    return true;
}
