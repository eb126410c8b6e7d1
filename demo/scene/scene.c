#include "scene/scene.h"

#include <math.h>
#include <stdlib.h>

#include "gl/timer.h"
#include "scene/cascades.h"
#include "scene/finish.h"
#include "scene/plinth.h"
#include "scene/scene_settings.h"
#include "scene/scenery.h"
#include "system/fail.h"

struct scene {
    terrain_renderer *renderer;
    scenery shown;
    scene_cascades cascades; /* Zeroed while there are no shadows. */
    scene_finish finish;
    plinth plinth;
    gl_timer timer;

    scene_format format; /* Its size is the last frame's. */
    double sea_level, exposure;
    bool wireframe;
    bool reconfigured;        /* Since the last frame. */
    uint64_t ground_revision; /* That the shadows were drawn for. */
};

static int32_t choose_samples(const terrain_settings *settings)
{
    const double samples = terrain_settings_get_number(settings, "scene.msaa");
    if (!(samples > 1))
        return 1;
    GLint colour = 1, depth = 1;
    glGetIntegerv(GL_MAX_COLOR_TEXTURE_SAMPLES, &colour);
    glGetIntegerv(GL_MAX_DEPTH_TEXTURE_SAMPLES, &depth);
    return (int32_t)fmin(samples, fmin(colour, depth));
}

static bool configure_shadows(scene *self, const terrain_settings *settings, terrain_error *error)
{
    const bool wanted =
        self->format.photographic && !scene_setting_is(settings, "scene.shadows", "off");
    const bool light = gl_is_software() && scene_setting_is(settings, "scene.shadows", "auto");
    if (wanted && self->cascades.texture && light == self->cascades.light)
        return true;
    scene_cascades_destroy(&self->cascades);
    return !wanted || scene_cascades_create(&self->cascades, light, error);
}

bool scene_configure(scene *self, const terrain_settings *settings, terrain_error *error)
{
    if (gl_is_es() && terrain_settings_get_number(settings, "scene.msaa") > 1)
        return DEMO_FAIL(
            error, TERRAIN_ERROR_GRAPHICS,
            "scene.msaa needs multisampled textures, which WebGL and OpenGL ES 3.0 lack.");
    if (!scenery_configure(&self->shown, settings, error))
        return false;
    const bool debugging = !scene_setting_is(settings, "debug.view", "off");
    self->sea_level = terrain_settings_get_number(settings, "scene.sea_level");
    self->exposure = terrain_settings_get_number(settings, "scene.exposure");
    self->format.samples = choose_samples(settings);
    self->format.sea = !scene_setting_is(settings, "scene.sea_level", "off");
    self->format.photographic = scene_setting_is(settings, "look.style", "natural") && !debugging;
    self->wireframe = scene_setting_is(settings, "debug.wireframe", "on");
    self->reconfigured = true;
    return configure_shadows(self, settings, error) && terrain_look_prepare(self->renderer, error);
}

static bool start(scene *self, terrain_world *world, const terrain_settings *settings,
                  terrain_gl_loader get_proc_address, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_renderer_desc, desc);
    desc.world = world;
    desc.get_proc_address = get_proc_address;
    /* In a browser, each question about the state can wait for another process. */
    desc.skip_state_restore = gl_is_es();
    self->renderer = terrain_renderer_create(&desc, error);
    return self->renderer && scenery_create(&self->shown, world, self->renderer, error) &&
           scene_configure(self, settings, error);
}

scene *scene_create(terrain_world *world, const terrain_settings *settings,
                    terrain_gl_loader get_proc_address, terrain_error *error)
{
    scene *self = calloc(1, sizeof *self);
    if (!self) {
        demo_set_error(error, TERRAIN_ERROR_MEMORY, "There is no memory for the scene.");
        return NULL;
    }
    self->format.reversed_depth = GLAD_GL_VERSION_4_5 || GLAD_GL_ARB_clip_control;
    scene_finish_create(&self->finish);
    gl_timer_create(&self->timer);
    if (start(self, world, settings, get_proc_address, error))
        return self;
    scene_destroy(self);
    return NULL;
}

void scene_destroy(scene *self)
{
    if (!self)
        return;
    terrain_renderer_destroy(self->renderer);
    scene_cascades_destroy(&self->cascades);
    scene_finish_destroy(&self->finish);
    plinth_destroy(&self->plinth);
    gl_timer_destroy(&self->timer);
    free(self);
}

static bool draw_casters(void *shown, const terrain_pass *pass, terrain_error *error)
{
    return scenery_draw(shown, pass, error);
}

static bool draw_shadows(scene *self, const scene_frame *frame, const terrain_camera *camera,
                         const terrain_light *light, terrain_error *error)
{
    if (!self->cascades.texture || light->sun_colour[0] == 0)
        return terrain_look_set_shadows(self->renderer, NULL, error);

    TERRAIN_DECLARE(terrain_view_stats, stats);
    TERRAIN_DECLARE(terrain_plants_stats, growth);
    if (!terrain_view_get_stats(self->shown.view, &stats, error) ||
        !terrain_plants_get_stats(self->shown.plants, &growth, error))
        return false;
    scene_outlook outlook = {.land = &self->shown.land};
    outlook.clearance =
        scene_land_below(&self->shown.land, frame->eye, scene_frame_wait(frame), outlook.ground);
    for (int axis = 0; axis < 3; ++axis) {
        outlook.forward[axis] = -camera->view[4 * axis + 2];
        outlook.sun[axis] = light->sun_direction[axis];
    }
    terrain_area edits[16];
    outlook.edits = edits;
    outlook.edit_count = terrain_poll_changed_areas(self->shown.land.world, &self->ground_revision,
                                                    TERRAIN_CHANGE_SURFACE | TERRAIN_CHANGE_PLANTS,
                                                    edits, sizeof edits / sizeof *edits);
    outlook.cut = self->reconfigured || frame->update_flags;
    outlook.changing =
        !stats.settled || outlook.edit_count > 0 || stats.tiles_uploaded > 0 || !growth.settled;
    if (!scene_cascades_update(&self->cascades, &outlook, draw_casters, &self->shown, error))
        return false;
    self->reconfigured = false;
    const terrain_shadows shadows = scene_cascades_shadows(&self->cascades);
    return terrain_look_set_shadows(self->renderer, &shadows, error);
}

/* Only the library's own passes, on black. */
static bool draw_bare(scene *self, const scene_frame *frame, terrain_error *error)
{
    glBindFramebuffer(GL_FRAMEBUFFER, frame->framebuffer);
    glViewport(0, 0, frame->width, frame->height);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 1});
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){1});
    const terrain_pass pass = {.size = sizeof pass, .no_cull = frame->no_cull};
    return scenery_draw(&self->shown, &pass, error);
}

static bool draw_ground(scene *self, const scene_frame *frame, const terrain_camera *camera,
                        const terrain_light *light, terrain_error *error)
{
    self->format.width = frame->width;
    self->format.height = frame->height;
    if (!scene_finish_begin(&self->finish, &self->format, error))
        return false;
    TERRAIN_DECLARE(terrain_pass, pass);
    pass.no_cull = frame->no_cull;
    pass.linear_output = self->format.photographic;
    if (self->format.reversed_depth)
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    const scene_stage stage = {camera,
                               light,
                               &self->shown.land,
                               frame->eye,
                               scene_frame_wait(frame),
                               pass.linear_output,
                               self->format.sea};
    /* Every pass draws the wireframe, so a second one would darken it. */
    const bool undersides = frame->undersides && !self->wireframe;
    const bool drawn = scenery_draw(&self->shown, &pass, error) &&
                       (!frame->plinth || plinth_draw(&self->plinth, &stage, error)) &&
                       (!undersides || plinth_draw_undersides(&self->plinth, &stage, self->renderer,
                                                              self->shown.view, error));
    if (self->format.reversed_depth)
        glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    return drawn;
}

bool scene_draw(scene *self, const scene_frame *frame, terrain_error *error)
{
    const bool reversed = self->format.reversed_depth && !frame->bare;
    TERRAIN_DECLARE(terrain_camera, camera);
    camera.reversed_depth = camera.zero_to_one_depth = reversed;
    TERRAIN_DECLARE(terrain_light, light);
    /* The update fills caches on the GPU, which is part of the frame's cost. */
    gl_timer_begin(&self->timer);
    if (!scenery_update(&self->shown, frame, &camera, error) ||
        !terrain_look_get_light(self->renderer, &light, error))
        return false;
    if (frame->width < 1 || frame->height < 1)
        return true;

    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    const bool drawn = frame->bare ? draw_bare(self, frame, error)
                                   : draw_shadows(self, frame, &camera, &light, error) &&
                                         draw_ground(self, frame, &camera, &light, error);
    if (drawn && !frame->bare) {
        const scene_finish_inputs inputs = {.camera = &camera,
                                            .light = &light,
                                            .eye = frame->eye,
                                            .near_plane = self->shown.near_plane,
                                            .sea_level = self->sea_level,
                                            .exposure = self->exposure,
                                            .seconds = self->shown.seconds};
        scene_finish_draw(&self->finish, &inputs, frame->framebuffer);
    }
    gl_timer_end(&self->timer);
    return drawn;
}

terrain_renderer *scene_renderer(const scene *self)
{
    return self->renderer;
}

const scene_land *scene_get_land(const scene *self)
{
    return &self->shown.land;
}

terrain_view *scene_view(const scene *self)
{
    return self->shown.view;
}

terrain_plants *scene_plants(const scene *self)
{
    return self->shown.plants;
}

double scene_gpu_ms(scene *self)
{
    return gl_timer_ms(&self->timer);
}
