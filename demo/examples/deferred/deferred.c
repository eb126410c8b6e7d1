/* A deferred renderer that keeps terrain's materials: gravel and cracked mud at dusk, two torches,
 * and a scorch mark. docs/shading.md explains it. */
#include <SDL.h>
#include <glad/gl.h>
#include <math.h>
#include <terrain/terrain.h>

#include "deferred_shader.h"

enum {
    WIDTH = 640,
    HEIGHT = 360,
    TARGETS = 4
};

static void check(bool ok, const char *message)
{
    if (!ok) {
        SDL_Log("%s", message);
        exit(1);
    }
}

static terrain_gl_function find_gl(const char *name)
{
    return (terrain_gl_function)SDL_GL_GetProcAddress(name);
}

static terrain_world *create_world(void)
{
    static const char *const values[][2] = {{"surface.relief", "1"},
                                            {"layer1.material", "gravel"},
                                            {"layer2.material", "cracked_mud"},
                                            {"layer2.cover", "0.4"},
                                            {"layer3.material", "off"},
                                            {"layer4.material", "off"},
                                            {"layer5.material", "off"},
                                            {"light.sun_elevation", "-2"},
                                            {"light.sky_strength", "0.3"}};
    static float heights[65 * 65];
    for (int row = 0; row < 65; row++)
        for (int column = 0; column < 65; column++)
            heights[65 * row + column] = sinf(0.3f * (float)row) * cosf(0.2f * (float)column);
    const terrain_source source = {sizeof source,  .width = 65,    .height = 65,
                                   .spacing_x = 4, .spacing_z = 4, .heights = heights};

    terrain_error error;
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    check(settings != NULL, error.message);
    for (size_t i = 0; i < SDL_arraysize(values); i++)
        check(terrain_settings_set(settings, values[i][0], values[i][1], &error), error.message);
    const terrain_world_desc desc = {sizeof desc, .source = &source, .settings = settings};
    terrain_world *world = terrain_world_create(&desc, &error);
    check(world != NULL, error.message);
    terrain_settings_destroy(settings);
    return world;
}

/* Its textures stay bound to units 0 to 3, which terrain leaves to the host. */
static GLuint create_g_buffer(void)
{
    GLuint framebuffer, textures[TARGETS], depth;
    GLenum attachments[TARGETS];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenTextures(TARGETS, textures);
    for (GLenum i = 0; i < TARGETS; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + i;
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, WIDTH, HEIGHT, 0, GL_RGBA, GL_FLOAT, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D, textures[i], 0);
    }
    glDrawBuffers(TARGETS, attachments);
    glGenRenderbuffers(1, &depth);
    glBindRenderbuffer(GL_RENDERBUFFER, depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, WIDTH, HEIGHT);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
    check(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE,
          "The driver refuses the G-buffer.");
    return framebuffer;
}

/* It stays in use, as terrain puts the host's state back after each call. */
static GLuint use_lighting_program(void)
{
    const char *texts[2] = {deferred_shader_torches_vert, deferred_shader_torches_frag};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &texts[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    check(linked, "The lighting shaders do not compile.");
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "g_buffer"), TARGETS, (const GLint[]){0, 1, 2, 3});
    GLuint no_vertices;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    return program;
}

/* Shading works from the eye. Subtracting in doubles keeps that precise on a map of any size. */
static void place_from_eye(terrain_world *world, double x, double z, double above,
                           const double eye[3], float offset[3])
{
    double point[3];
    terrain_relief_at(world, x, z, TERRAIN_WAIT, point, NULL);
    point[1] += above;
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (float)(point[axis] - eye[axis]);
}

static void set_scorch(void *scorch, uint32_t program)
{
    glUniform4fv(glGetUniformLocation(program, "scorch"), 1, scorch);
}

int main(int argc, char **argv)
{
    (void)argc, (void)argv;
    check(SDL_Init(SDL_INIT_VIDEO) == 0, SDL_GetError());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window = SDL_CreateWindow("terrain, deferred", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    check(context && gladLoadGL(find_gl), SDL_GetError());
    const GLuint g_buffer = create_g_buffer(), lighting = use_lighting_program();

    terrain_error error;
    terrain_world *world = create_world();
    const terrain_renderer_desc gl = {sizeof gl, .world = world, .get_proc_address = find_gl};
    terrain_renderer *renderer = terrain_renderer_create(&gl, &error);
    terrain_view *view = renderer ? terrain_view_create(renderer, &error) : NULL;
    check(view != NULL, error.message);
    float scorch[4] = {0, 0, 0, 0.8f}, torches[2][3], ground;
    terrain_pass pass = {sizeof pass, .set_uniforms = set_scorch, .user = scorch};
    pass.shading = terrain_shading_create(renderer, "fill_g_buffer.glsl",
                                          deferred_shader_fill_g_buffer_glsl, &error);
    check(pass.shading != NULL, error.message);
    terrain_height_at(world, 128, 128, TERRAIN_WAIT, &ground, NULL);

    double then = 0;
    while (!SDL_QuitRequested()) {
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        const double now = SDL_GetTicks() / 1000.0;
        const double eye[3] = {128 + 0.6 * sin(now / 3), ground + 1.7, 131};
        terrain_camera camera = {sizeof camera, .width = WIDTH, .height = HEIGHT};
        terrain_camera_look_at(&camera, eye, (const double[]){128, ground, 128}, NULL, 60, 0.1,
                               INFINITY);
        check(terrain_view_update(view, &camera, now - then, 0, &error), error.message);

        place_from_eye(world, 128, 128, 0, eye, scorch);
        glBindFramebuffer(GL_FRAMEBUFFER, g_buffer);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        check(terrain_view_draw(view, &pass, &error), error.message);

        for (int i = 0; i < 2; i++)
            place_from_eye(world, i ? 130 : 126, 128 + 0.3 * sin(now + i), 0.8, eye, torches[i]);
        glUniform3fv(glGetUniformLocation(lighting, "torches"), 2, (const float *)torches);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        SDL_GL_SwapWindow(window);
        then = now;
    }

    terrain_renderer_destroy(renderer);
    terrain_world_destroy(world);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return 0;
}
