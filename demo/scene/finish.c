#include "scene/finish.h"

#include <math.h>
#include <stdio.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

#include "gl/program.h"
#include "scene_shaders.h"
#include "system/fail.h"

enum {
    NOISE_SIDE = 256,
    EDGE_REACH = 8,
    SOURCE_BYTES = 32768
};

/* The shaders' noise repeats within this many metres. */
static const double SEA_PERIOD = 8192;

static float fractal_noise(int x, int y)
{
    float sum = 0, strength = 0.5f;
    for (int cells = 4; cells <= 64; cells *= 2) {
        const float scale = (float)cells / NOISE_SIDE;
        sum += strength * stb_perlin_noise3((float)x * scale + 0.37f * (float)cells,
                                            (float)y * scale, 0.4f + (float)cells, cells, cells, 0);
        strength *= 0.55f;
    }
    return sum;
}

void scene_finish_create(scene_finish *finish)
{
    *finish = (scene_finish){0};
    glGenVertexArrays(1, &finish->vertices);
    glGenTextures(1, &finish->noise);
    glBindTexture(GL_TEXTURE_2D, finish->noise);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16F, NOISE_SIDE, NOISE_SIDE, 0, GL_RED, GL_FLOAT, NULL);
    for (int y = 0; y < NOISE_SIDE; ++y) {
        float row[NOISE_SIDE];
        for (int x = 0; x < NOISE_SIDE; ++x)
            row[x] = fractal_noise(x, y);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, y, NOISE_SIDE, 1, GL_RED, GL_FLOAT, row);
    }
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static void destroy_target(scene_finish *finish)
{
    glDeleteFramebuffers(1, &finish->framebuffer);
    glDeleteTextures(1, &finish->colour);
    glDeleteTextures(1, &finish->depth);
    finish->framebuffer = finish->colour = finish->depth = 0;
}

void scene_finish_destroy(scene_finish *finish)
{
    destroy_target(finish);
    glDeleteProgram(finish->program);
    glDeleteVertexArrays(1, &finish->vertices);
    glDeleteTextures(1, &finish->noise);
}

static GLenum texture_kind(const scene_format *format)
{
    return format->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
}

static GLuint attach(const scene_format *format, GLenum attachment, GLenum storage, GLenum channels)
{
    const GLenum kind = texture_kind(format);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    if (format->samples > 1) {
        glTexImage2DMultisample(kind, format->samples, storage, format->width, format->height,
                                GL_TRUE);
    } else {
        glTexImage2D(kind, 0, (GLint)storage, format->width, format->height, 0, channels,
                     storage == GL_DEPTH_COMPONENT24 ? GL_UNSIGNED_INT : GL_FLOAT, NULL);
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    return texture;
}

static bool make_target(scene_finish *finish, const scene_format *format, terrain_error *error)
{
    destroy_target(finish);
    glGenFramebuffers(1, &finish->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, finish->framebuffer);
    finish->colour = attach(format, GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_RGBA);
    finish->depth = attach(format, GL_DEPTH_ATTACHMENT,
                           format->reversed_depth ? GL_DEPTH_COMPONENT32F : GL_DEPTH_COMPONENT24,
                           GL_DEPTH_COMPONENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return true;
    destroy_target(finish);
    return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                     "The driver cannot make a picture of %dx%d with %d samples a pixel; try a "
                     "smaller size or scene.msaa.",
                     format->width, format->height, format->samples);
}

static bool make_program(scene_finish *finish, const scene_format *format, terrain_error *error)
{
    char fragment[SOURCE_BYTES];
    snprintf(fragment, sizeof fragment,
             "%s#define SAMPLES %d\n#define REVERSED_DEPTH %d\n#define SEA %d\n"
             "#define PHOTOGRAPHIC %d\n%s%s%s%s%s%s%s",
             gl_is_es() ? "" : "#extension GL_ARB_texture_gather : enable\n", format->samples,
             format->reversed_depth, format->sea, format->photographic, scene_shaders_srgb_glsl,
             scene_shaders_haze_glsl, scene_shaders_picture_glsl, scene_shaders_edges_glsl,
             scene_shaders_sky_glsl, scene_shaders_sea_glsl, scene_shaders_finish_frag);
    glDeleteProgram(finish->program);
    finish->program = gl_program_create(&(gl_program_desc){.name = "finish",
                                                           .vertex = scene_shaders_screen_vert,
                                                           .fragment = fragment},
                                        error);
    return finish->program != 0;
}

bool scene_finish_begin(scene_finish *finish, const scene_format *format, terrain_error *error)
{
    const scene_format old = finish->format;
    const bool same_storage =
        old.samples == format->samples && old.reversed_depth == format->reversed_depth;
    if (!same_storage || old.width != format->width || old.height != format->height)
        destroy_target(finish);
    if (!same_storage || old.sea != format->sea || old.photographic != format->photographic) {
        glDeleteProgram(finish->program);
        finish->program = 0;
    }
    finish->format = *format;
    if ((!finish->framebuffer && !make_target(finish, format, error)) ||
        (!finish->program && !make_program(finish, format, error)))
        return false;

    glBindFramebuffer(GL_FRAMEBUFFER, finish->framebuffer);
    glViewport(0, 0, format->width, format->height);
    /* Colours need no clearing, as it is the depth that tells where the sky shows. */
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){format->reversed_depth ? 0 : 1});
    return true;
}

static void set_vector(GLuint program, const char *name, const float value[3])
{
    glUniform3fv(glGetUniformLocation(program, name), 1, value);
}

static void set_number(GLuint program, const char *name, double value)
{
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

static void set_texture(GLuint program, const char *name, GLint unit, GLenum kind, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(kind, texture);
    glUniform1i(glGetUniformLocation(program, name), unit);
}

static void set_camera(GLuint program, const terrain_camera *camera)
{
    const double scales[3] = {1 / camera->projection[0], 1 / camera->projection[5], -1};
    float rays[9];
    for (int axis = 0; axis < 3; ++axis)
        for (int i = 0; i < 3; ++i)
            rays[3 * axis + i] = (float)(scales[axis] * camera->view[4 * i + axis]);
    glUniformMatrix3fv(glGetUniformLocation(program, "rays"), 1, GL_FALSE, rays);

    float to_pixels[9];
    for (int i = 0; i < 3; ++i) {
        const double *column = &camera->view[4 * i];
        to_pixels[3 * i] =
            (float)((camera->projection[0] * column[0] - column[2]) * camera->width / 2);
        to_pixels[3 * i + 1] =
            (float)((camera->projection[5] * column[1] - column[2]) * camera->height / 2);
        to_pixels[3 * i + 2] = (float)-column[2];
    }
    glUniformMatrix3fv(glGetUniformLocation(program, "to_pixels"), 1, GL_FALSE, to_pixels);
    glUniform2i(glGetUniformLocation(program, "last_pixel"), camera->width - 1, camera->height - 1);
    glUniform2f(glGetUniformLocation(program, "pixel_size"), 1 / (float)camera->width,
                1 / (float)camera->height);
    glUniform1f(glGetUniformLocation(program, "pixel_angle"),
                (float)(2 * scales[1] / camera->height));
}

static void set_uniforms(GLuint program, const scene_finish_inputs *inputs)
{
    set_camera(program, inputs->camera);

    const terrain_light *light = inputs->light;
    const double *eye = inputs->eye;
    set_vector(program, "sun", light->sun_direction);
    set_vector(program, "sun_colour", light->sun_colour);
    set_vector(program, "sky_colour", light->sky_colour);
    set_vector(program, "haze_colour", light->haze_colour);
    set_vector(program, "haze",
               (const float[]){light->haze_density, (float)(eye[1] - light->haze_base),
                               light->haze_thickness});
    set_vector(program, "eye_over_sea",
               (const float[]){(float)fmod(eye[0], SEA_PERIOD), (float)(eye[1] - inputs->sea_level),
                               (float)fmod(eye[2], SEA_PERIOD)});
    set_number(program, "seconds", fmod(inputs->seconds, SEA_PERIOD));
    set_number(program, "near_plane", inputs->near_plane);
    set_number(program, "exposure", inputs->exposure);
    glUniform1i(glGetUniformLocation(program, "edge_reach"), EDGE_REACH);
}

void scene_finish_draw(const scene_finish *finish, const scene_finish_inputs *inputs,
                       GLuint framebuffer)
{
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glUseProgram(finish->program);
    set_uniforms(finish->program, inputs);
    set_texture(finish->program, "noise", 2, GL_TEXTURE_2D, finish->noise);
    set_texture(finish->program, "depths", 1, texture_kind(&finish->format), finish->depth);
    set_texture(finish->program, "colours", 0, texture_kind(&finish->format), finish->colour);
    glBindVertexArray(finish->vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBindVertexArray(0);
    glUseProgram(0);
}
