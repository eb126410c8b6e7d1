#include "viewer/curves.h"

#include "gl/program.h"
#include "viewer_shaders.h"

enum {
    /* At the most segments that curve.tesc asks for, llvmpipe can take this many in one draw. */
    SPANS_A_DRAW = 64,
    STRAIGHT_POINTS = 49
};

bool curves_create(curves *self, terrain_error *error)
{
    glGenVertexArrays(1, &self->vertex_array);
    glGenBuffers(1, &self->buffer);
    gl_program_desc desc = {.name = "curves",
                            .vertex = viewer_shaders_curve_vert,
                            .fragment = viewer_shaders_curve_frag};
    self->programs[0] = gl_program_create(&desc, error);
    if (!self->programs[0] || !gl_has_tessellation())
        return self->programs[0] != 0;
    desc.control = viewer_shaders_curve_tesc;
    desc.evaluation = viewer_shaders_curve_tese;
    self->programs[1] = gl_program_create(&desc, error);
    return self->programs[1] != 0;
}

void curves_destroy(curves *self)
{
    if (!self->vertex_array)
        return;
    glDeleteProgram(self->programs[0]);
    glDeleteProgram(self->programs[1]);
    glDeleteBuffers(1, &self->buffer);
    glDeleteVertexArrays(1, &self->vertex_array);
}

static void lay_on_ground(const curve_canvas *onto, terrain_shape_point point, float seen[3])
{
    float height = 0;
    const terrain_answer answer =
        terrain_height_at(onto->world, point.x, point.z, TERRAIN_NO_WAIT, &height, NULL);
    const bool no_ground = answer == TERRAIN_OUTSIDE || answer == TERRAIN_HOLE;
    double view[3];
    camera_to_view(onto->camera, (double[]){point.x, no_ground ? point.y : height, point.z}, view);
    for (int i = 0; i < 3; i++)
        seen[i] = (float)view[i];
}

static void bind(const curve_canvas *onto, bool tessellated, uint32_t colour)
{
    const GLuint program = onto->curves->programs[tessellated];
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "half_size"), (float)onto->width / 2,
                (float)onto->height / 2);
    glUniform3f(glGetUniformLocation(program, "colour"), (float)(colour >> 24) / 255,
                (float)(colour >> 16 & 255) / 255, (float)(colour >> 8 & 255) / 255);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(onto->curves->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, onto->curves->buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    if (tessellated)
        glPatchParameteri(GL_PATCH_VERTICES, 4);
}

void curves_draw(const curve_canvas *onto, const terrain_shape_point *points, size_t count,
                 uint32_t colour)
{
    const bool tessellated = onto->tessellated && onto->curves->programs[1];
    bind(onto, tessellated, colour);
    for (size_t first = 0; first + 1 < count; first += SPANS_A_DRAW) {
        const size_t left = count - 1 - first, spans = left < SPANS_A_DRAW ? left : SPANS_A_DRAW;
        /* Each span also has the point before it and the one after, which give its tangents. */
        float seen[SPANS_A_DRAW + 3][3], patches[SPANS_A_DRAW][4][3];
        for (size_t i = 0; i < spans + 3; i++) {
            const size_t index = first + i == 0 ? 0 : first + i - 1;
            lay_on_ground(onto, points[index < count ? index : count - 1], seen[i]);
        }
        for (size_t i = 0; i < spans; i++)
            memcpy(patches[i], seen + i, sizeof patches[i]);
        const size_t vertices = tessellated ? 4 * spans : spans + 1;
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices * sizeof seen[0]),
                     tessellated ? (void *)patches : (void *)(seen + 1), GL_STREAM_DRAW);
        glDrawArrays(tessellated ? GL_PATCHES : GL_LINE_STRIP, 0, (GLsizei)vertices);
    }
    glBindVertexArray(0);
}

void curves_draw_straight(const curve_canvas *onto, terrain_shape_point from,
                          terrain_shape_point to, uint32_t colour)
{
    terrain_shape_point points[STRAIGHT_POINTS];
    for (int i = 0; i < STRAIGHT_POINTS; i++) {
        const double t = (double)i / (STRAIGHT_POINTS - 1);
        points[i] =
            (terrain_shape_point){from.x + (to.x - from.x) * t, from.y + (to.y - from.y) * t,
                                  from.z + (to.z - from.z) * t};
    }
    curves_draw(onto, points, STRAIGHT_POINTS, colour);
}
