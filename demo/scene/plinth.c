#include "scene/plinth.h"

#include "gl/program.h"
#include "scene_shaders.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_POSTS = 2048, /* Along one side. */
    SHADER_BYTES = 4096
};

/* The angle between two posts, as the eye sees them. */
static const double post_radians = 0.008;

static const char *with_stripes(const char *shader, char text[SHADER_BYTES])
{
    (void)snprintf(text, SHADER_BYTES, "%s%s", scene_shaders_void_stripes_glsl, shader);
    return text;
}

static bool create(plinth *self, terrain_error *error)
{
    char text[SHADER_BYTES];
    self->program = gl_program_create(
        &(gl_program_desc){.name = "plinth",
                           .vertex = scene_shaders_plinth_vert,
                           .fragment = with_stripes(scene_shaders_plinth_frag, text)},
        error);
    if (!self->program)
        return false;
    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    return true;
}

void plinth_destroy(plinth *self)
{
    if (!self->vertex_array)
        return;
    glDeleteProgram(self->program);
    glDeleteBuffers(1, &self->buffer);
    glDeleteVertexArrays(1, &self->vertex_array);
}

static void draw_part(const plinth *self, GLenum mode, const void *vertices, int count, float light)
{
    glUniform1f(glGetUniformLocation(self->program, "side_light"), light);
    glBufferData(GL_ARRAY_BUFFER, count * (GLsizeiptr)sizeof(float[4]), vertices, GL_STREAM_DRAW);
    glDrawArrays(mode, 0, count);
}

static bool may_have_voids(terrain_world *world)
{
    TERRAIN_DECLARE(terrain_world_info, map);
    TERRAIN_DECLARE(terrain_edit_info, edits);
    terrain_world_get_info(world, &map, NULL);
    terrain_get_edit_info(world, &edits, NULL);
    return map.voids > 0 || edits.fine_edits & TERRAIN_CHANGE_SURFACE;
}

/* One of the two sides that lie across axis `across`. From outside it is earth. From inside only a
 * void shows it, so it is striped, and is kept a little low lest it stand over the drawn rim. */
static void draw_side(const plinth *self, const scene_stage *stage, int across, bool at_end,
                      double floor_height)
{
    const scene_land *land = stage->land;
    const double *eye = stage->eye;
    const int along = 2 - across;
    double at[3] = {0};
    at[across] = at_end ? land->high[across] : 0;
    const bool outside = at_end ? eye[across] > at[across] : eye[across] < 0;
    if (!outside && !may_have_voids(land->world))
        return;
    float posts[MOST_POSTS][2][4];
    int count = 0;
    for (bool last = false; !last; count++) {
        last = at[along] >= land->high[along] || count == MOST_POSTS - 1;
        if (last)
            at[along] = land->high[along];
        float height = 0;
        const bool hole = terrain_height_at(land->world, at[0], at[2], stage->wait, &height,
                                            NULL) == TERRAIN_HOLE;
        const float x = (float)(at[0] - eye[0]), z = (float)(at[2] - eye[2]);
        const double range = fmax(hypotf(hypotf(x, z), (float)(height - eye[1])), 100);
        const double rim = hole      ? floor_height
                           : outside ? height
                                     : height - 2 * post_radians * range;
        const float foot = (float)(floor_height - eye[1]),
                    top = (float)(fmax(rim, floor_height) - eye[1]);
        memcpy(posts[count], (float[]){x, top, z, 1, x, foot, z, 1}, sizeof *posts);
        /* On multiples of a power of two, so that posts stay put while the eye moves. */
        const double step = exp2(ceil(log2(post_radians * range)));
        at[along] = (floor(at[along] / step) + 1) * step;
    }
    draw_part(self, GL_TRIANGLE_STRIP, posts, 2 * count, !outside ? -1 : across == 0 ? 0.6f : 1);
}

static void set_matrix(GLuint program, const char *name, const double matrix[16])
{
    float numbers[16];
    for (int i = 0; i < 16; i++)
        numbers[i] = (float)matrix[i];
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, numbers);
}

static void set_encoding(void *linear, uint32_t program)
{
    glUniform1i(glGetUniformLocation(program, "linear_output"), *(const bool *)linear);
}

bool plinth_draw_undersides(plinth *self, const scene_stage *stage, terrain_renderer *renderer,
                            terrain_view *view, terrain_error *error)
{
    if (!may_have_voids(stage->land->world))
        return true;
    char text[SHADER_BYTES];
    if (!self->underside)
        self->underside = terrain_shading_create(
            renderer, "underside", with_stripes(scene_shaders_underside_glsl, text), error);
    if (!self->underside)
        return false;
    bool linear = stage->linear;
    const terrain_pass pass = {.size = sizeof pass,
                               .shading = self->underside,
                               .set_uniforms = set_encoding,
                               .user = &linear,
                               .two_sided = true};
    /* Pushed back, the upper side fails the depth test against its own first drawing. */
    const float away = stage->camera->reversed_depth ? -1 : 1;
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(away, 4 * away);
    const bool drawn = terrain_view_draw(view, &pass, error);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return drawn;
}

bool plinth_draw(plinth *self, const scene_stage *stage, terrain_error *error)
{
    if (!self->program && !create(self, error))
        return false;
    const scene_land *land = stage->land;
    const double *eye = stage->eye;
    const double size = fmax(fmax(land->high[0], land->high[2]), 1);
    const double floor_height =
        land->low[1] - fmax(0.1 * (land->high[1] - land->low[1]), fmin(fmax(0.02 * size, 20), 300));
    const float *haze = stage->light->haze_colour;
    /* The floor has to melt into the horizon, in the styles without haze too. */
    const double density = fmax(stage->linear ? stage->light->haze_density / 2 : 0,
                                0.1 / (size + fabs(eye[1] - floor_height)));

    const GLuint program = self->program;
    glUseProgram(program);
    set_matrix(program, "view", stage->camera->view);
    set_matrix(program, "projection", stage->camera->projection);
    glUniform4f(glGetUniformLocation(program, "map"), (float)-eye[0], (float)-eye[2],
                (float)(land->high[0] - eye[0]), (float)(land->high[2] - eye[2]));
    glUniform4f(glGetUniformLocation(program, "haze"), haze[0], haze[1], haze[2], (float)density);
    glUniform1i(glGetUniformLocation(program, "linear_output"), stage->linear);
    glUniform1i(glGetUniformLocation(program, "has_surrounding"), !stage->has_sea);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(stage->camera->reversed_depth ? GL_GREATER : GL_LESS);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(self->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    for (int side = 0; side < 4; side++)
        draw_side(self, stage, side & 2, side & 1, floor_height);
    const float below = (float)(floor_height - eye[1]);
    const float fan[6][4] = {{0, below, 0, 1}, {-below, 0, 0, 0}, {0, 0, -below, 0},
                             {below, 0, 0, 0}, {0, 0, below, 0},  {-below, 0, 0, 0}};
    if (below < 0)
        draw_part(self, GL_TRIANGLE_FAN, fan, 6, 0);
    glBindVertexArray(0);
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
    return true;
}
