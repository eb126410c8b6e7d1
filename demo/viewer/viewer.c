#include "viewer/viewer.h"

#include "common/map_output.h"
#include "gl/loader.h"
#include "viewer/places.h"

#include <SDL.h>

static const char *const default_map = "generated:8193";
static const double readout_seconds = 0.2;
/* Where nothing waits for the display, this keeps the viewer from spinning. */
static const double shortest_frame = 0.002;

static double seconds_now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static bool apply_settings(void *user, const terrain_settings *settings, terrain_error *error)
{
    const viewer *self = user;
    return !self->scene || scene_configure(self->scene, settings, error);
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
    self->canvas = canvas_create(error);
    self->last_frame = seconds_now();
    if (!self->canvas || !viewer_open(self, paths, false, error))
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
    opening_destroy(self->waiting);
    opening_destroy(self->busy);
    opening_destroy(self->failed);
    if (self->scene)
        scene_destroy(self->scene);
    opening_destroy(self->shown);
    path_list_clear(&self->dropped);
    canvas_destroy(self->canvas);
    tuning_stop(&self->tuning);
    window_close(&self->window);
}

static bool draw_map(viewer *self, double elapsed, bool settle, terrain_error *error)
{
    const camera_ground ground = viewer_ground(self);
    const camera_input steering = input_take(&self->input, elapsed);
    camera_advance(&self->camera, &ground, &steering, elapsed);

    scene_frame frame = {.field_of_view = CAMERA_FIELD_OF_VIEW,
                         .width = self->window.width,
                         .height = self->window.height,
                         .elapsed = elapsed,
                         .update_flags = (self->cut ? TERRAIN_UPDATE_CUT : 0u) |
                                         (settle ? TERRAIN_UPDATE_SETTLE : 0u)};
    memcpy(frame.eye, self->camera.eye, sizeof frame.eye);
    camera_target(&self->camera, frame.target);
    self->cut = false;
    self->frames_drawn++;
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

/* Another setting may mend a frame that cannot be drawn, so the viewer carries on. */
static void draw_attended(viewer *self, double elapsed)
{
    terrain_error error;
    /* Tiles arrive a few a frame, which at a software renderer's pace would take a minute. */
    if (draw_map(self, elapsed, self->cut && gl_is_software(), &error))
        return;
    draw_nothing();
    if (self->overlay.error.code == TERRAIN_OK)
        overlay_fail(&self->overlay, &error);
}

static void draw(viewer *self, double now, double elapsed)
{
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
    } else if (now - self->last_readout >= readout_seconds) {
        const double frames = (double)(self->frames_drawn - self->frames_at_readout);
        viewer_write_readout(self, (now - self->last_readout) / frames);
        self->last_readout = now;
        self->frames_at_readout = self->frames_drawn;
    }
    overlay_draw(&self->overlay, self->canvas, &self->window, self->busy, self->tuning.current);
    SDL_GL_SwapWindow(self->window.handle);
}

bool viewer_step(viewer *self)
{
    const double now = seconds_now(), elapsed = now - self->last_frame;
    self->last_frame = now;
    self->overlay.notice_seconds -= SDL_min(elapsed, 1);
    for (SDL_Event event; SDL_PollEvent(&event);)
        viewer_handle(self, &event);
    if (watch_poll(&self->tuning.file, now))
        viewer_load_settings(self, self->tuning.file.path, NULL);
    viewer_poll_opening(self);
    if (self->stopped)
        return false;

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
