#include "gl/gl_program.h"

#include <stdio.h>
#include <stdlib.h>

#include "gl/gl_device.h"

enum {
    LOG_BYTES = 900
};

static const char es_precision[] = "precision highp float;\n"
                                   "precision highp int;\n"
                                   "precision highp sampler2D;\n"
                                   "precision highp usampler2D;\n"
                                   "precision highp sampler2DArray;\n"
                                   "precision highp usampler2DArray;\n"
                                   "precision highp sampler2DShadow;\n"
                                   "precision highp sampler2DArrayShadow;\n";

int trn_gl_stage_source(const terrain_pipeline_desc *desc, bool es, terrain_stage stage,
                        const char *texts[TRN_GL_MOST_TEXTS])
{
    static const char *const versions[2][2] = {{"#version 330 core\n", "#version 400 core\n"},
                                               {"#version 300 es\n", "#version 320 es\n"}};
    if (!desc->texts[stage][0])
        return 0;
    int count = 0;
    texts[count++] = versions[es][desc->texts[TERRAIN_STAGE_CONTROL][0] != NULL];
    texts[count++] = stage == TERRAIN_STAGE_FRAGMENT && desc->extensions ? desc->extensions : "";
    texts[count++] = es ? es_precision : "";
    for (int i = 0; i < TERRAIN_MAX_TEXTS && desc->texts[stage][i]; i++)
        texts[count++] = desc->texts[stage][i];
    return count;
}

/* Drivers start a message with "0:12(3):", "0(12) :" or "ERROR: 0:12:". Make that "name:12:". */
static void cite_lines(const char *name, const char *log, char cited[LOG_BYTES])
{
    size_t length = 0;
    cited[0] = '\0';
    while (*log && length < LOG_BYTES) {
        const char *end = log + strcspn(log, "\n");
        const char *place = log + strspn(log, "ERORWANIG: ");
        const size_t digits = strspn(place, "0123456789");
        int written = 0;
        if (digits > 0 && (place[digits] == ':' || place[digits] == '(')) {
            char *rest = NULL;
            const long line = strtol(place + digits + 1, &rest, 10);
            rest += strspn(rest, "(0123456789) ");
            written = snprintf(cited + length, LOG_BYTES - length, "\n%s:%ld%.*s", name, line,
                               (int)(end - rest), rest);
        } else {
            written = snprintf(cited + length, LOG_BYTES - length, "\n%.*s", (int)(end - log), log);
        }
        length += (size_t)written;
        log = *end ? end + 1 : end;
    }
}

/* `name` is the host's shading, if that may be to blame. */
static bool refuse_program(const char *name, const char *verb, const char *log,
                           terrain_error *error)
{
    if (!name)
        return TRN_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                        "This driver does not %s one of terrain's shaders:\n%s", verb, log);
    char cited[LOG_BYTES];
    cite_lines(name, log, cited);
    return TRN_FAIL(error, TERRAIN_ERROR_GRAPHICS, "The shading \"%s\" does not %s:%s", name, verb,
                    cited);
}

static bool attach_stage(const trn_gl_context *gl, GLuint program,
                         const terrain_pipeline_desc *desc, terrain_stage stage,
                         terrain_error *error)
{
    static const GLenum types[TERRAIN_STAGE_COUNT] = {
        GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER, GL_FRAGMENT_SHADER};
    const GladGLContext *api = &gl->api;
    const char *texts[TRN_GL_MOST_TEXTS];
    const int count = trn_gl_stage_source(desc, gl->es, stage, texts);
    if (count == 0)
        return true;
    const GLuint shader = api->CreateShader(types[stage]);
    if (!shader)
        return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "OpenGL could not make a shader.");
    api->ShaderSource(shader, count, texts, NULL);
    api->CompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[LOG_BYTES] = "";
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->AttachShader(program, shader);
    api->DeleteShader(shader);
    return compiled || refuse_program(stage == TERRAIN_STAGE_FRAGMENT ? desc->host_name : NULL,
                                      "compile", log, error);
}

static bool link_program(const GladGLContext *api, GLuint program,
                         const terrain_pipeline_desc *desc, terrain_error *error)
{
    static const char *const captured = "trn_position";
    if (desc->captures)
        api->TransformFeedbackVaryings(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    api->LinkProgram(program);
    GLint linked = GL_FALSE;
    char log[LOG_BYTES] = "";
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    api->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || refuse_program(desc->host_name, "link", log, error);
}

/* GLSL 3.30 cannot state these itself. */
static void assign_slots(const GladGLContext *api, GLuint program,
                         const terrain_pipeline_desc *desc)
{
    GLint earlier = 0;
    api->GetIntegerv(GL_CURRENT_PROGRAM, &earlier);
    api->UseProgram(program);
    for (GLint slot = 0; slot < TERRAIN_TEXTURE_SLOTS; slot++)
        if (desc->samplers[slot].name)
            api->Uniform1i(api->GetUniformLocation(program, desc->samplers[slot].name),
                           TERRAIN_FIRST_TEXTURE_UNIT + slot);
    api->UseProgram(earlier && api->IsProgram((GLuint)earlier) ? (GLuint)earlier : 0);
    for (GLuint slot = 0; slot < TERRAIN_BLOCK_SLOTS; slot++) {
        const GLuint index = desc->blocks[slot]
                                 ? api->GetUniformBlockIndex(program, desc->blocks[slot])
                                 : GL_INVALID_INDEX;
        if (index != GL_INVALID_INDEX)
            api->UniformBlockBinding(program, index, TERRAIN_FIRST_UNIFORM_BINDING + slot);
    }
}

terrain_handle trn_gl_make_pipeline(terrain_device *device, const terrain_pipeline_desc *desc,
                                    terrain_error *error)
{
    const trn_gl_context *gl = &trn_gl_of(device)->gl;
    const GLuint program = gl->api.CreateProgram();
    bool ok = program || TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "OpenGL could not make a program.");
    for (terrain_stage stage = 0; stage < TERRAIN_STAGE_COUNT && ok; stage++)
        ok = attach_stage(gl, program, desc, stage, error);
    if (!ok || !link_program(&gl->api, program, desc, error)) {
        gl->api.DeleteProgram(program);
        return 0;
    }
    assign_slots(&gl->api, program, desc);
    return program;
}
