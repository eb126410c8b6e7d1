#include "draw/shading.h"

#include "draw/renderer.h"
#include "trn_shader.h"

/* Two strings in one block: the text with its #extension lines blanked, and then those. */
static char *copy_glsl(const trn_host *host, const char *glsl, terrain_error *error)
{
    const size_t length = strlen(glsl);
    char *copy = TRN_NEW(host, char, 2 * length + 3, error);
    if (!copy)
        return NULL;
    memcpy(copy, glsl, length + 1);
    char *extensions = copy + length + 1;
    for (char *line = copy; *line; line += strspn(line, "\n")) {
        const size_t count = strcspn(line, "\n");
        if (strncmp(line + strspn(line, " \t"), "#extension", 10) == 0) {
            memcpy(extensions, line, count);
            extensions[count] = '\n';
            extensions += count + 1;
            memset(line, ' ', count);
        }
        line += count;
    }
    return copy;
}

static bool names_material(const char *glsl)
{
    return strstr(glsl, "terrain_material") || strstr(glsl, "TerrainMaterial");
}

static bool names_light(const char *glsl)
{
    return names_material(glsl) || strstr(glsl, "terrain_sun_") || strstr(glsl, "terrain_sky_") ||
           strstr(glsl, "terrain_shadow") || strstr(glsl, "terrain_haze");
}

bool trn_shading_uses_light(const terrain_shading *shading)
{
    return shading->kind == TRN_SHADING_LOOK || shading->calls_light;
}

bool trn_shading_uses_material(const terrain_shading *shading)
{
    return shading->kind == TRN_SHADING_LOOK
               ? shading->renderer->look.values.style == TRN_STYLE_NATURAL
               : shading->calls_material;
}

uint32_t trn_forms_of_shading(trn_shading_kind kind)
{
    if (kind == TRN_SHADING_DEPTH || kind == TRN_SHADING_CAPTURE)
        return kind == TRN_SHADING_CAPTURE ? TRN_CAPTURED : 0U;
    return TRN_SHADED | (kind == TRN_SHADING_DEBUG ? TRN_DEBUG : 0U);
}

trn_shade_text trn_shade_text_for(trn_shading_kind kind, bool natural)
{
    static const trn_shade_text texts[] = {
        [TRN_SHADING_WIRE] = {.pieces = {trn_shader_wire_glsl}},
        [TRN_SHADING_DEBUG] = {.pieces = {trn_shader_debug_glsl}},
        [TRN_SHADING_LOOK] = {.uses_light = true,
                              .pieces = {trn_shader_map_styles_glsl, trn_shader_look_glsl}},
        /* The host's text comes last, so nothing in it can change ours. */
        [TRN_SHADING_HOST] = {.uses_light = true, .uses_material = true, .pieces = {"#line 1\n"}}};
    trn_shade_text text = texts[kind];
    text.uses_material |= kind == TRN_SHADING_LOOK && natural;
    return text;
}

static terrain_handle link_variant(const terrain_shading *shading, const trn_program *variant,
                                   terrain_error *error)
{
    trn_shade_text text = trn_shade_text_for(shading->kind, trn_shading_uses_material(shading));
    text.name = shading->name;
    text.code = shading->code;
    if (shading->glsl && !shading->code) {
        text.extensions = shading->glsl + strlen(shading->glsl) + 1;
        text.uses_light = shading->calls_light;
        text.uses_material = shading->calls_material;
        text.pieces[1] = shading->glsl;
    }
    const trn_program_desc desc = {variant->stages, variant->switches,
                                   .shade = text.pieces[0] ? &text : NULL};
    return trn_make_pipeline(shading->renderer->device, desc, error);
}

static trn_program variant_of(const terrain_shading *shading, const trn_geometry_stages *stages,
                              uint32_t switches)
{
    switches |= trn_forms_of_shading(shading->kind);
    if (!(switches & TRN_SHADED))
        switches &= ~(uint32_t)TRN_PIXEL_NORMALS;
    else if (shading->renderer->placement.z_up)
        switches |= TRN_Z_UP;
    static const uint32_t styles[] = {TRN_NATURAL, TRN_HILLSHADE, TRN_HEIGHT_TINT, 0};
    const trn_look *look = &shading->renderer->look;
    const bool material = trn_shading_uses_material(shading);
    if (shading->kind == TRN_SHADING_LOOK)
        switches |= styles[look->values.style];
    if (!material || switches & TRN_MESH)
        switches &= ~(uint32_t)(TRN_CACHED | TRN_DISTANT);
    switches |= trn_look_switches(look, material || shading->calls_light, material);
    return (trn_program){.stages = stages, .switches = switches};
}

static terrain_handle keep_program(terrain_shading *shading, trn_program program)
{
    terrain_device *device = shading->renderer->device;
    trn_program *place = &shading->programs[shading->oldest];
    shading->oldest = (shading->oldest + 1) % TRN_KEPT_PROGRAMS;
    device->call->release(device, TERRAIN_RESOURCE_PIPELINE, place->pipeline);
    *place = program;
    return program.pipeline;
}

terrain_handle trn_shading_pipeline(terrain_shading *shading, const trn_geometry_stages *stages,
                                    uint32_t switches, terrain_error *error)
{
    trn_program wanted = variant_of(shading, stages, switches);
    for (int i = 0; i < TRN_KEPT_PROGRAMS; i++) {
        const trn_program *kept = &shading->programs[i];
        if (kept->stages == stages && kept->switches == wanted.switches)
            return kept->pipeline;
    }
    wanted.pipeline = link_variant(shading, &wanted, error);
    return wanted.pipeline ? keep_program(shading, wanted) : 0;
}

void trn_shading_forget_programs(terrain_shading *shading)
{
    for (int i = 0; i < TRN_KEPT_PROGRAMS; i++)
        keep_program(shading, (trn_program){0});
}

/* If the text links without tessellation, the fault was the driver's and not the host's. */
static trn_program link_first(const terrain_shading *shading, terrain_error *error)
{
    terrain_renderer *renderer = shading->renderer;
    terrain_error why;
    trn_geometry geometry = trn_backend_geometry(&renderer->backend, &renderer->values);
    trn_program first = variant_of(shading, geometry.stages, geometry.switches);
    first.pipeline = link_variant(shading, &first, &why);
    if (first.pipeline)
        return first;
    geometry = trn_vertex_geometry(&renderer->values);
    first = variant_of(shading, geometry.stages, geometry.switches);
    first.pipeline = link_variant(shading, &first, error);
    if (first.pipeline && renderer->backend.in_use == TERRAIN_BACKEND_TESSELLATION)
        trn_backend_give_up(&renderer->backend, &why);
    return first;
}

static bool take_glsl(terrain_shading *shading, const char *glsl, terrain_error *error)
{
    terrain_renderer *renderer = shading->renderer;
    /* Windows editors start a file with a byte order mark, which compilers refuse. */
    if (strncmp(glsl, "\xEF\xBB\xBF", 3) == 0)
        glsl += 3;
    char *copy = copy_glsl(renderer->host, glsl, error);
    if (!copy)
        return false;

    const terrain_shading trial = {renderer,
                                   .kind = shading->kind,
                                   .name = shading->name,
                                   .glsl = copy,
                                   .code = shading->code,
                                   .calls_light = names_light(copy),
                                   .calls_material = names_material(copy)};
    const trn_program first = link_first(&trial, error);
    if (!first.pipeline) {
        trn_free(renderer->host, copy);
        return false;
    }
    trn_shading_forget_programs(shading);
    trn_free(renderer->host, shading->glsl);
    shading->glsl = copy;
    shading->calls_light = trial.calls_light;
    shading->calls_material = trial.calls_material;
    shading->sees_through = strstr(copy, "discard") || strstr(copy, "gl_FragDepth");
    keep_program(shading, first);
    return true;
}

static bool can_compile(const terrain_renderer *renderer, const char *glsl, terrain_error *error)
{
    if (!renderer || !glsl)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "A shading needs a renderer and its GLSL.");
    return !renderer->device->takes_spirv ||
           TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                    "This renderer compiles no GLSL. Compile the shading with terrain_add_shading "
                    "in CMake, and make it with terrain_vulkan_shading_create.");
}

bool terrain_shading_replace(terrain_shading *shading, const char *glsl, terrain_error *error)
{
    return can_compile(shading ? shading->renderer : NULL, glsl, error) &&
           take_glsl(shading, glsl, error);
}

static terrain_shading *create_shading(terrain_renderer *renderer, const char *name,
                                       const char *glsl, terrain_handle code, terrain_error *error)
{
    terrain_shading *shading = TRN_NEW(renderer->host, terrain_shading, 1, error);
    if (!shading) {
        renderer->device->call->release(renderer->device, TERRAIN_RESOURCE_SHADING, code);
        return NULL;
    }
    shading->renderer = renderer;
    shading->code = code;
    shading->kind = TRN_SHADING_HOST;
    shading->next = renderer->shadings;
    renderer->shadings = shading;
    shading->name = trn_copy_text(renderer->host, name ? name : "shading", error);
    if (shading->name && take_glsl(shading, glsl, error))
        return shading;
    terrain_shading_destroy(shading);
    return NULL;
}

terrain_shading *terrain_shading_create(terrain_renderer *renderer, const char *name,
                                        const char *glsl, terrain_error *error)
{
    return can_compile(renderer, glsl, error) ? create_shading(renderer, name, glsl, 0, error)
                                              : NULL;
}

terrain_shading *terrain_device_shading_create(terrain_renderer *renderer, const char *name,
                                               const char *glsl, terrain_handle code,
                                               terrain_error *error)
{
    if (renderer && glsl && code && renderer->device->takes_spirv)
        return create_shading(renderer, name, glsl, code, error);
    if (renderer)
        renderer->device->call->release(renderer->device, TERRAIN_RESOURCE_SHADING, code);
    trn_set_error(error, TERRAIN_ERROR_ARGUMENT,
                  "A compiled shading needs a renderer that takes SPIR-V, its GLSL and its code.");
    return NULL;
}

terrain_handle terrain_device_shading_code(const terrain_renderer *renderer,
                                           const terrain_shading *shading)
{
    return shading && shading->renderer == renderer ? shading->code : 0;
}

void terrain_shading_destroy(terrain_shading *shading)
{
    if (!shading)
        return;
    terrain_renderer *renderer = shading->renderer;
    terrain_shading **link = &renderer->shadings;
    while (*link != shading)
        link = &(*link)->next;
    *link = shading->next;
    trn_shading_forget_programs(shading);
    renderer->device->call->release(renderer->device, TERRAIN_RESOURCE_SHADING, shading->code);
    trn_free(renderer->host, shading->name);
    trn_free(renderer->host, shading->glsl);
    trn_free(renderer->host, shading);
}
