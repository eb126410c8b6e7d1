#include "viewer/viewer.h"

#include "common/map_output.h"
#include "system/fail.h"
#include "viewer/places.h"

#include <SDL.h>
#include <math.h>

static const char *const default_map = "generated:8193";
static const double readout_seconds = 0.2;
/* Where nothing waits for the display, this keeps the viewer from spinning. */
static const double shortest_frame = 0.002;
/* By then, shadows and plants have caught up with a change. */
static const int64_t frames_to_settle = 4;

static double seconds_now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static bool apply_settings(void *user, const terrain_settings *settings, terrain_error *error)
{
    viewer *self = user;
    self->quiet_frames = 0;
    self->thumbnails.fresh_layers = 0;
    return !self->scene || scene_configure(self->scene, settings, error);
}

bool viewer_check(viewer *self, bool done, const terrain_error *error)
{
    if (!done)
        overlay_fail(&self->overlay, error);
    return done;
}

static bool list_settings(viewer *self, terrain_error *error)
{
    while (terrain_settings_name(self->tuning.current, self->setting_count, NULL, 0) > 0)
        self->setting_count++;
    self->setting_list = SDL_calloc(self->setting_count, sizeof *self->setting_list);
    if (!self->setting_list)
        return DEMO_FAIL(error, TERRAIN_ERROR_MEMORY, "There is no memory to list the settings.");
    for (size_t i = 0; i < self->setting_count; i++) {
        TERRAIN_INIT(&self->setting_list[i]);
        if (!terrain_settings_describe(self->tuning.current, i, &self->setting_list[i], error))
            return false;
    }
    return true;
}

static bool start_with(viewer *self, const path_list *paths, terrain_error *error)
{
    const viewer_desc *desc = &self->desc;
    const tuning_desc settings = {.line = desc->line,
                                  .file_is_default = desc->config_is_default,
                                  .map = map_key_of(paths),
                                  .apply = apply_settings,
                                  .user = self};
    if (!tuning_start(&self->tuning, &settings, error) ||
        !window_open(&self->window, desc->size, desc->frames > 0, error))
        return false;
    self->panel.hidden = self->window.width < 640;
    self->last_frame = seconds_now();
    if (!list_settings(self, error) || !ui_start(&self->window, error) ||
        !curves_create(&self->curves, error) || !viewer_open(self, paths, false, error))
        return false;
    self->waiting->edits = desc->edits;
    return true;
}

bool viewer_start(viewer *self, const viewer_desc *desc, terrain_error *error)
{
    *self = (viewer){.desc = *desc};
    const command_line *line = desc->line;
    path_list paths = {0};
    const bool given = line->operand_count > 0;
    const bool started = path_list_add(&paths, given ? line->operands : &default_map,
                                       given ? line->operand_count : 1, error) &&
                         start_with(self, &paths, error);
    path_list_clear(&paths);
    return started;
}

void viewer_stop(viewer *self)
{
    self->exporting.cancelled = true;
    exporting_finish(&self->exporting);
    terrain_error error;
    viewer_check(self, work_keep_copy(&self->work, INFINITY, &error), &error);
    opening_destroy(self->waiting);
    opening_destroy(self->busy);
    opening_destroy(self->failed);
    if (self->scene) {
        thumbnails_clear(&self->thumbnails);
        gl_target_destroy(&self->picture);
        scene_destroy(self->scene);
    }
    opening_destroy(self->shown);
    path_list_clear(&self->dropped);
    path_list_clear(&self->chooser.names);
    SDL_free(self->setting_list);
    curves_destroy(&self->curves);
    ui_stop();
    tuning_stop(&self->tuning);
    window_close(&self->window);
}

static void note_changes(viewer *self, double elapsed)
{
    const camera before = self->camera;
    const camera_ground ground = viewer_ground(self);
    const camera_input steering = input_take(&self->input, elapsed);
    camera_advance(&self->camera, &ground, &steering, elapsed);
    const camera *now = &self->camera;
    const bool moved = self->cut || now->heading != before.heading || now->pitch != before.pitch ||
                       now->eye[0] != before.eye[0] || now->eye[1] != before.eye[1] ||
                       now->eye[2] != before.eye[2];
    if (moved)
        memset(self->costs.ways, 0, sizeof self->costs.ways);
    terrain_area area;
    if (terrain_poll_changed_areas(ground.world, &self->revision, TERRAIN_CHANGE_ANY, &area, 1) ||
        moved)
        self->quiet_frames = 0;
}

static bool is_watching_cost(const viewer *self)
{
    return !self->panel.hidden && self->panel.tab == TAB_COST;
}

static bool draw_map(viewer *self, double elapsed, bool settle, terrain_error *error)
{
    scene_frame frame = {.field_of_view = CAMERA_FIELD_OF_VIEW,
                         .width = self->window.width,
                         .height = self->window.height,
                         .elapsed = elapsed,
                         .framebuffer = self->picture.framebuffer,
                         .plinth = true,
                         .undersides = !is_watching_cost(self) && (self->work.may_have_holes ||
                                                                   viewer_map_info(self).voids > 0),
                         .update_flags = (self->cut ? TERRAIN_UPDATE_CUT : 0u) |
                                         (settle ? TERRAIN_UPDATE_SETTLE : 0u)};
    memcpy(frame.eye, self->camera.eye, sizeof frame.eye);
    camera_target(&self->camera, frame.target);
    self->cut = false;
    self->frames_drawn++;
    self->quiet_frames++;
    return scene_draw(self->scene, &frame, error);
}

static void draw_nothing(void)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0.12f, 0.16f, 0.2f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static bool write_screenshot(viewer *self, const char *path, terrain_error *error)
{
    terrain_output *output = map_output_open(path, TERRAIN_FILE_PNG, self->shown->map.world,
                                             self->tuning.current, error);
    const bool written = output && window_commit_png(&self->window, output, error);
    terrain_output_close(output);
    return written;
}

static void take_screenshot(viewer *self)
{
    terrain_error error = {TERRAIN_ERROR_MEMORY, "There is no memory for a screenshot."};
    char *path = places_screenshot();
    if (path && write_screenshot(self, path, &error))
        overlay_notice(&self->overlay, "Wrote %s", path);
    else
        overlay_fail(&self->overlay, &error);
    SDL_free(path);
    self->wants_screenshot = false;
}

/* A frame of a run with --frames, which any failure ends. */
static void draw_counted(viewer *self, double elapsed)
{
    const bool last = self->frames_drawn + 1 == self->desc.frames;
    const char *screenshot = last ? self->desc.screenshot : NULL;
    const bool drawn = draw_map(self, elapsed, screenshot != NULL, &self->failure) &&
                       (!screenshot || write_screenshot(self, screenshot, &self->failure));
    self->stopped = last || !drawn;
}

/* A software renderer takes so long over a picture that the interface would crawl. So while the
 * user is busy with it, and nothing in the picture changes, the last one is shown again. */
static bool draw_in_software(viewer *self, double elapsed, terrain_error *error)
{
    const int32_t width = self->window.width, height = self->window.height;
    gl_target *kept = &self->picture;
    if (kept->desc.width != width || kept->desc.height != height) {
        gl_target_destroy(kept);
        self->quiet_frames = 0;
        if (!gl_target_create(kept, &(gl_target_desc){.width = width, .height = height}, error))
            return false;
    }
    const bool busy = self->last_frame - self->last_input < 2 || self->in_dialog;
    const bool ready = self->in_dialog || viewer_view_stats(self).settled;
    if (busy && ready && !is_watching_cost(self) &&
        self->quiet_frames >= (self->in_dialog ? 1 : frames_to_settle)) {
        self->last_readout += elapsed;
        SDL_Delay(10);
    } else if (!draw_map(self, elapsed, self->cut && viewer_patience(self) == TERRAIN_WAIT,
                         error)) {
        /* It settles after a cut, since a few tiles a frame would take a minute. */
        return false;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, kept->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, width, height);
    return true;
}

static bool update_thumbnails(viewer *self, terrain_error *error)
{
    if (self->panel.wants_layers)
        thumbnails_update_layers(&self->thumbnails, self->editor.world);
    self->panel.wants_layers = false;
    return self->overlay.hide_statistics || self->editor.in_stroke || ui_is_busy() ||
           thumbnails_update_overview(&self->thumbnails, self->scene, viewer_patience(self), error);
}

/* Another setting may mend a frame that cannot be drawn, so the viewer carries on. */
static void draw_attended(viewer *self, double elapsed)
{
    terrain_error error;
    if (update_thumbnails(self, &error) &&
        (gl_is_software() ? draw_in_software(self, elapsed, &error)
                          : draw_map(self, elapsed, false, &error)))
        return;
    draw_nothing();
    if (self->overlay.error.code == TERRAIN_OK)
        overlay_fail(&self->overlay, &error);
}

static void update_readout(viewer *self, double now)
{
    const int64_t frames = self->frames_drawn - self->frames_at_readout;
    if (frames > 0 && now - self->last_readout >= readout_seconds) {
        self->frame_seconds = (now - self->last_readout) / (double)frames;
        self->last_readout = now;
        self->frames_at_readout = self->frames_drawn;
    } else if (frames > 0 && !gl_is_software()) {
        return;
    }
    viewer_write_readout(self, self->frame_seconds);
}

static void draw(viewer *self, double now, double elapsed)
{
    const int64_t frames_before = self->frames_drawn;
    if (self->scene)
        note_changes(self, elapsed);
    if (!self->scene)
        draw_nothing();
    else if (self->desc.frames > 0)
        draw_counted(self, elapsed);
    else
        draw_attended(self, elapsed);
    if (self->wants_screenshot)
        take_screenshot(self);

    if (!self->scene) {
        self->last_readout = now;
    } else {
        viewer_draw_outlines(self);
        update_readout(self, now);
    }
    viewer_run_interface(self, true);
    SDL_GL_SwapWindow(self->window.handle);
    if (self->frames_drawn > frames_before)
        viewer_record_cost(self, seconds_now() - now);
}

static void look_after_work(viewer *self, double now, double elapsed)
{
    terrain_error error;
    editor *tool = &self->editor;
    if (!viewer_check(self, editor_hold(tool, elapsed, &error), &error) ||
        (!tool->pressed && !ui_is_busy()))
        editor_release(tool);
    if (!tool->in_stroke)
        viewer_check(self, work_keep_copy(&self->work, now, &error), &error);

    exporting *job = &self->exporting;
    if (job->thread && job->finished) {
        if (exporting_finish(job) || job->error.code == TERRAIN_ERROR_CANCELLED)
            overlay_notice(&self->overlay, "%s %s", job->error.code ? "Cancelled" : "Wrote",
                           job->path);
        else
            overlay_fail(&self->overlay, &job->error);
    }

    char title[160];
    SDL_snprintf(title, sizeof title, "%s%s - terrain", work_is_unsaved(&self->work) ? "*" : "",
                 self->shown->name);
    if (strcmp(title, SDL_GetWindowTitle(self->window.handle)) != 0)
        SDL_SetWindowTitle(self->window.handle, title);
}

bool viewer_step(viewer *self)
{
    const double now = seconds_now(), elapsed = now - self->last_frame;
    self->last_frame = now;
    self->overlay.notice_seconds -= SDL_min(elapsed, 1);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        viewer_handle(self, &event);
        self->last_input = now;
    }
    if (watch_poll(&self->tuning.file, now))
        viewer_load_settings(self, self->tuning.file.path, NULL);
    viewer_poll_opening(self);
    if (self->stopped)
        return false;
    if (self->scene)
        look_after_work(self, now, elapsed);

    if (window_measure(&self->window))
        overlay_notice(&self->overlay, "Window %dx%d", self->window.width, self->window.height);
    const bool attended = self->desc.frames == 0;
    const bool hidden = attended && SDL_GetWindowFlags(self->window.handle) & SDL_WINDOW_MINIMIZED;
    if (!hidden)
        draw(self, now, elapsed);
    if (hidden || !self->scene)
        SDL_Delay(20);
    else if (attended && seconds_now() - now < shortest_frame)
        SDL_Delay(2);
    return !self->stopped;
}
