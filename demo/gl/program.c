#include "gl/program.h"

#include "system/fail.h"

static const char es_precision[] =
    "precision highp float; precision highp int; precision highp sampler2D;\n"
    "precision highp sampler2DArray; precision highp sampler2DShadow;\n"
    "precision highp sampler2DArrayShadow;\n";

static const char *version_line(bool tessellated)
{
    if (gl_is_es())
        return tessellated ? "#version 320 es\n" : "#version 300 es\n";
    return tessellated ? "#version 400 core\n" : "#version 330 core\n";
}

static bool add_stage(GLuint program, const gl_program_desc *desc, GLenum type, const char *stage,
                      const char *text, terrain_error *error)
{
    if (!text)
        return true;
    const char *const parts[] = {version_line(desc->evaluation != NULL),
                                 gl_is_es() ? es_precision : "", desc->common ? desc->common : "",
                                 "\n#line 1\n", text};
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, sizeof parts / sizeof parts[0], parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[sizeof error->message] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        demo_set_error(error, TERRAIN_ERROR_GRAPHICS, "The %s shader of %s does not compile: %s",
                       stage, desc->name, log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool link_stages(GLuint program, const gl_program_desc *desc, terrain_error *error)
{
    if (desc->captured)
        glTransformFeedbackVaryings(program, 1, &desc->captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[sizeof error->message] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return DEMO_FAIL(error, TERRAIN_ERROR_GRAPHICS, "The shaders of %s do not link: %s", desc->name,
                     log);
}

GLuint gl_program_create(const gl_program_desc *desc, terrain_error *error)
{
    const GLuint program = glCreateProgram();
    if (add_stage(program, desc, GL_VERTEX_SHADER, "vertex", desc->vertex, error) &&
        add_stage(program, desc, GL_TESS_CONTROL_SHADER, "control", desc->control, error) &&
        add_stage(program, desc, GL_TESS_EVALUATION_SHADER, "evaluation", desc->evaluation,
                  error) &&
        add_stage(program, desc, GL_FRAGMENT_SHADER, "fragment", desc->fragment, error) &&
        link_stages(program, desc, error))
        return program;
    glDeleteProgram(program);
    return 0;
}
