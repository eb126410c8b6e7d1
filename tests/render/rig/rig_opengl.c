#include "render/rig/rig_api.h"

#include <stdlib.h>

static gl_context *context;

static bool start(terrain_error *error)
{
    const gl_context_desc desc = {.es = getenv("TERRAIN_TEST_ES") != NULL,
                                  .debug.report = rig_note_complaint};
    context = gl_context_create(&desc, error);
    if (context)
        print_message("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    return context != NULL;
}

static void stop(void)
{
    gl_context_destroy(context);
}

void rig_use_loader(rig *self, terrain_gl_loader loader)
{
    terrain_error error;
    const terrain_renderer_desc renderer = {
        .size = sizeof renderer, .world = self->world, .get_proc_address = loader};
    terrain_renderer_destroy(self->renderer);
    assert_ok(self->renderer = terrain_renderer_create(&renderer, &error), error);
    assert_ok(self->view = terrain_view_create(self->renderer, &error), error);
}

static void open_renderer(rig *self)
{
    rig_use_loader(self, gl_context_loader);
}

static void close_renderer(rig *self)
{
    gl_target_destroy(&self->target);
    terrain_renderer_destroy(self->renderer);
}

static void next_frame(rig *self)
{
    (void)self;
}

static void clear(rig *self)
{
    const gl_target_desc desc = {.width = self->camera.width, .height = self->camera.height};
    if (self->target.desc.width != desc.width || self->target.desc.height != desc.height) {
        terrain_error error;
        gl_target_destroy(&self->target);
        assert_ok(gl_target_create(&self->target, &desc, &error), error);
    }
    gl_target_bind(&self->target);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){self->camera.reversed_depth ? 0 : 1});
}

static void keep_equal_depth(rig *self)
{
    (void)self;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_EQUAL);
}

static bool read_picture(rig *self, uint8_t *rgba, terrain_error *error)
{
    return gl_target_read(&self->target, rgba, error);
}

const rig_api rig_opengl = {start,      stop,  open_renderer,    close_renderer,
                            next_frame, clear, keep_equal_depth, read_picture};
