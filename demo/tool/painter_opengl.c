#include <stdlib.h>

#include "gl/context.h"
#include "gl/target.h"
#include "scene/scene.h"
#include "system/fail.h"
#include "tool/painter.h"

typedef struct opengl_painter {
    painter base;
    gl_context *context;
    gl_target target;
    scene *scene;
} opengl_painter;

static bool draw(painter *base, const scene_frame *frame, terrain_error *error)
{
    opengl_painter *self = (opengl_painter *)base;
    scene_frame aimed = *frame;
    aimed.framebuffer = self->target.framebuffer;
    if (!scene_draw(self->scene, &aimed, error))
        return false;
    glFinish();
    base->gpu_ms = scene_gpu_ms(self->scene);
    return true;
}

static bool read_picture(painter *base, uint8_t *rgba, terrain_error *error)
{
    return gl_target_read(&((opengl_painter *)base)->target, rgba, error);
}

static void destroy(painter *base)
{
    opengl_painter *self = (opengl_painter *)base;
    scene_destroy(self->scene);
    gl_target_destroy(&self->target);
    gl_context_destroy(self->context);
    free(self);
}

painter *painter_create_opengl(const painter_desc *desc, terrain_error *error)
{
    opengl_painter *self = calloc(1, sizeof *self);
    if (!self) {
        demo_set_error(error, TERRAIN_ERROR_MEMORY, "There is no memory to draw with OpenGL.");
        return NULL;
    }
    const gl_target_desc target = {.width = desc->width, .height = desc->height};
    self->context = gl_context_create(NULL, error);
    if (self->context && gl_target_create(&self->target, &target, error))
        self->scene = scene_create(desc->world, desc->settings, gl_context_loader, error);
    if (!self->scene) {
        destroy(&self->base);
        return NULL;
    }
    self->base = (painter){.draw = draw,
                           .read = read_picture,
                           .destroy = destroy,
                           .view = scene_view(self->scene),
                           .plants = scene_plants(self->scene),
                           .device_name = (const char *)glGetString(GL_RENDERER)};
    return &self->base;
}
