#include "graphics.h"

#include <cglm/mat4.h>
#include <math.h>

#include "game_shader.h"

enum {
    SHADOW_SIDE = 2048,
    BALL_VERTICES = 6 * 24 * 12
};

_Static_assert(TARGET_COUNT <= TERRAIN_FIRST_TEXTURE_UNIT, "terrain leaves these units alone");

static const double to_sun[3] = {0.48, 0.8, 0.36};
/* Metres from the player: across the sun's rays, and along them. */
static const double shadow_reach = 60, shadow_depth = 2000;

static GLuint link_program(const char *vertex, const char *fragment, terrain_error *error)
{
    const GLuint program = glCreateProgram();
    for (int stage = 0; stage < 2; stage++) {
        const GLuint shader = glCreateShader(stage ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, stage ? &fragment : &vertex, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    GLint linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        glGetProgramInfoLog(program, sizeof error->message, NULL, error->message);
    return linked ? program : 0;
}

/* Each target stays bound to the unit of its number. */
static void attach(const game_graphics *graphics, GLenum target, GLint format, GLsizei width,
                   GLsizei height)
{
    const bool depth = format == GL_DEPTH_COMPONENT24;
    glActiveTexture(GL_TEXTURE0 + target);
    glBindTexture(GL_TEXTURE_2D, graphics->targets[target]);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                 GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glFramebufferTexture(GL_FRAMEBUFFER,
                         depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + target,
                         graphics->targets[target], 0);
}

static void make_shadow_buffer(game_graphics *graphics)
{
    glGenFramebuffers(1, &graphics->shadow_buffer);
    glBindFramebuffer(GL_FRAMEBUFFER, graphics->shadow_buffer);
    attach(graphics, TARGET_SHADOW, GL_DEPTH_COMPONENT24, SHADOW_SIDE, SHADOW_SIDE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

static void resize_g_buffer(game_graphics *graphics, int32_t width, int32_t height)
{
    static const GLint formats[] = {GL_RGBA8, GL_RGBA16F, GL_RGBA32F, GL_DEPTH_COMPONENT24};
    glBindFramebuffer(GL_FRAMEBUFFER, graphics->g_buffer);
    for (GLenum target = TARGET_ALBEDO; target <= TARGET_DEPTH; target++)
        attach(graphics, target, formats[target], width, height);
    glDrawBuffers(
        3, (const GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2});
    graphics->width = width;
    graphics->height = height;
}

bool graphics_open(game_graphics *graphics, terrain_world *world, terrain_gl_loader loader,
                   terrain_error *error)
{
    glGenVertexArrays(1, &graphics->no_vertices);
    glBindVertexArray(graphics->no_vertices);
    glGenTextures(TARGET_COUNT, graphics->targets);
    glGenFramebuffers(1, &graphics->g_buffer);
    make_shadow_buffer(graphics);
    graphics->ball_program = link_program(game_shader_ball_vert, game_shader_ball_frag, error);
    graphics->light_program = link_program(game_shader_light_vert, game_shader_light_frag, error);
    if (!graphics->ball_program || !graphics->light_program)
        return false;

    TERRAIN_DECLARE(terrain_renderer_desc, desc);
    desc.world = world;
    desc.get_proc_address = loader;
    graphics->renderer = terrain_renderer_create(&desc, error);
    if (!graphics->renderer)
        return false;
    graphics->view = terrain_view_create(graphics->renderer, error);
    graphics->ground =
        terrain_shading_create(graphics->renderer, "gbuffer.glsl", game_shader_gbuffer_glsl, error);
    graphics->plants = terrain_plants_create(graphics->renderer, error);
    return graphics->view && graphics->ground && graphics->plants;
}

void graphics_close(game_graphics *graphics)
{
    terrain_renderer_destroy(graphics->renderer);
}

static terrain_camera sun_camera(const double eye[3])
{
    TERRAIN_DECLARE(terrain_camera, sun);
    sun.width = sun.height = SHADOW_SIDE;
    const double target[3] = {eye[0] - to_sun[0], eye[1] - to_sun[1], eye[2] - to_sun[2]};
    terrain_camera_look_at(&sun, eye, target, NULL, 60, 1, 2);
    /* By whole texels, or the shadows' edges would crawl as the player walks. */
    for (int axis = 12; axis < 14; axis++)
        sun.view[axis] -= remainder(sun.view[axis], 2 * shadow_reach / SHADOW_SIDE);
    const double orthographic[16] = {
        [0] = 1 / shadow_reach, [5] = 1 / shadow_reach, [10] = -1 / shadow_depth, [15] = 1};
    memcpy(sun.projection, orthographic, sizeof orthographic);
    return sun;
}

/* The shaders work in offsets from the eye, as terrain's do, so floats are enough for them. */
static void set_matrix(GLuint program, const char *name, const terrain_camera *camera,
                       const double eye[3])
{
    mat4 view, projection, product;
    for (int i = 0; i < 16; i++) {
        double element = camera->view[i];
        for (int axis = 0; axis < 3 && i >= 12; axis++)
            element += camera->view[4 * axis + i % 4] * eye[axis];
        view[i / 4][i % 4] = (float)element;
        projection[i / 4][i % 4] = (float)camera->projection[i];
    }
    glm_mat4_mul(projection, view, product);
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, product[0]);
}

/* Draws the plants, the ground and the balls, as the pass's camera sees them. */
static bool draw_scene(const game_graphics *graphics, const game_state *game, GLuint framebuffer,
                       const terrain_pass *pass, terrain_error *error)
{
    const double *eye = game->player.eye;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, pass->camera->width, pass->camera->height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(graphics->ball_program);
    set_matrix(graphics->ball_program, "clip_from_offset", pass->camera, eye);

    /* Our program and vertex array are still bound after this. */
    if (!terrain_plants_draw(graphics->plants, graphics->view, pass, error) ||
        !terrain_view_draw(graphics->view, pass, error))
        return false;
    for (int i = 0; i < game->physics.ball_count; i++) {
        const dReal *centre = dGeomGetPosition(game->physics.balls[i]);
        glUniform4f(glGetUniformLocation(graphics->ball_program, "ball"),
                    (float)(centre[0] - eye[0]), (float)(centre[1] - eye[1]),
                    (float)(centre[2] - eye[2]), BALL_RADIUS);
        glDrawArrays(GL_TRIANGLES, 0, BALL_VERTICES);
    }
    return true;
}

static void draw_light(const game_graphics *graphics, const terrain_camera *sun,
                       const double eye[3])
{
    const GLuint program = graphics->light_program;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDisable(GL_DEPTH_TEST);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "albedos"), TARGET_ALBEDO);
    glUniform1i(glGetUniformLocation(program, "normals"), TARGET_NORMAL);
    glUniform1i(glGetUniformLocation(program, "positions"), TARGET_POSITION);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), TARGET_SHADOW);
    glUniform3f(glGetUniformLocation(program, "to_sun"), (float)to_sun[0], (float)to_sun[1],
                (float)to_sun[2]);
    set_matrix(program, "sun_from_offset", sun, eye);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void set_ground_uniforms(void *user, uint32_t program)
{
    (void)user;
    glUniform1f(glGetUniformLocation(program, "wetness"), 0.1F);
}

bool graphics_draw(game_graphics *graphics, const game_state *game, int32_t width, int32_t height,
                   double seconds, uint32_t flags, terrain_error *error)
{
    if (width == 0 || height == 0)
        return true;
    if (width != graphics->width || height != graphics->height)
        resize_g_buffer(graphics, width, height);
    TERRAIN_DECLARE(terrain_camera, camera);
    camera.width = width;
    camera.height = height;
    player_camera(&game->player, &camera);
    const terrain_camera sun = sun_camera(game->player.eye);

    TERRAIN_DECLARE(terrain_pass, shadows);
    shadows.camera = &sun;
    shadows.depth_only = shadows.two_sided = true;
    TERRAIN_DECLARE(terrain_pass, surfaces);
    surfaces.camera = &camera;
    surfaces.shading = graphics->ground;
    surfaces.set_uniforms = set_ground_uniforms;

    /* The grass parts round the player's feet. */
    const double *eye = game->player.eye;
    const terrain_bender feet = {{eye[0], eye[1] - 1.8, eye[2]}, 0.8};
    graphics->seconds += seconds;
    const terrain_plants_frame growth = {sizeof growth, graphics->seconds, flags, &feet, 1};

    if (!terrain_view_update(graphics->view, &camera, seconds, flags, error) ||
        !terrain_plants_update(graphics->plants, graphics->view, &growth, error) ||
        !draw_scene(graphics, game, graphics->shadow_buffer, &shadows, error) ||
        !draw_scene(graphics, game, graphics->g_buffer, &surfaces, error))
        return false;
    draw_light(graphics, &sun, game->player.eye);
    return true;
}
