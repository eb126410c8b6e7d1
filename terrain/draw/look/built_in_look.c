#include "draw/look/built_in_look.h"

#include "draw/shader_source.h"
#include "material/climate.h"
#include "material/daylight.h"

enum {
    USUAL_ANISOTROPY = 4
};

/* What the sunlit land round a place throws on to it, as a share of the sunlight on level ground.
 */
static const float bounce_shares[3] = {0.4F, 0.32F, 0.22F};

void trn_look_init(trn_look *look, terrain_device *device, terrain_world *world, bool restore_state)
{
    look->device = device;
    look->world = world;
    look->restore_state = restore_state;
    look->light_block = look->materials_block =
        (terrain_buffer){TERRAIN_BUFFER_UNIFORM, .streamed = true};
}

void trn_look_free(trn_look *look)
{
    trn_buffer_free(look->device, &look->light_block);
    trn_buffer_free(look->device, &look->materials_block);
    trn_layer_textures_destroy(&look->textures, look->device);
    for (size_t i = 0; i < TRN_COUNT(look->fill_pipelines); i++)
        look->device->call->release(look->device, TERRAIN_RESOURCE_PIPELINE,
                                    look->fill_pipelines[i]);
}

static trn_vec4 widen(const float vector[3])
{
    return (trn_vec4){vector[0], vector[1], vector[2], 0};
}

static void fit_light(trn_look *look, const trn_world_state *state)
{
    const terrain_light light = look->light =
        trn_light_for(&state->values.look.light, &state->land);
    const float level =
        fmaxf(light.sun_direction[1], 0) * (float)fmin(state->values.look.light.sky_strength, 1);
    float bounce[3];
    for (int c = 0; c < 3; c++)
        bounce[c] = bounce_shares[c] * level * light.sun_colour[c];
    look->light_uniforms = (trn_light_uniforms){
        .sun = widen(light.sun_direction),
        .sun_colour = widen(light.sun_colour),
        .sky_colour = widen(light.sky_colour),
        .bounce_colour = widen(bounce),
        .haze_colour = widen(light.haze_colour),
        .haze = {light.haze_density, light.haze_base, 1 / light.haze_thickness, 0},
        .height_range = {state->land.low, state->land.high, 0, 0}};
}

/* The woods' colour is a factor on that of the first layer that has them. */
static void fit_woods(trn_material_uniforms *materials, const float canopy[3])
{
    for (int32_t layer = 0; layer < materials->counts.x && canopy[0] + canopy[1] + canopy[2] > 0;
         layer++) {
        const trn_vec4 mean = materials->means[layer];
        if (materials->traits[layer].z > 0 && mean.x * mean.y * mean.z > 0) {
            materials->woods =
                (trn_vec4){canopy[0] / mean.x, canopy[1] / mean.y, canopy[2] / mean.z, 0};
            return;
        }
    }
}

/* After a failure the textures may be of another size than the rules expect, or lack a layer. */
static void fit_materials(trn_look *look)
{
    const trn_layer_textures *textures = &look->textures;
    trn_material_uniforms *materials = &look->materials;
    *materials = look->rules;
    materials->counts.y = textures->colours.width;
    materials->counts.z = ilogb(fmax(textures->colours.width, 1));
    materials->variation.z = log2f(fmaxf((float)textures->colours.width, 1));
    const trn_layer_means grey = {{0.2F, 0.2F, 0.2F}, 0.9F};
    for (int32_t layer = 0; layer < TERRAIN_MAX_LAYERS; layer++) {
        const bool made = textures->revisions[layer] != 0;
        trn_fit_colours(materials, layer, made ? &textures->means[layer] : &grey,
                        made ? textures->slices[layer] : TRN_HUMMOCKS_SLICE);
    }
    fit_woods(materials, look->canopy);
    look->materials_sent = false;
    look->revision++;
    look->rules_revision++;
}

void trn_look_configure(trn_look *look, const trn_world_state *state)
{
    look->values = state->values.look.look;
    fit_light(look, state);
    if (memcmp(look->picture_revisions, state->picture_revisions, sizeof look->picture_revisions) !=
        0) {
        memcpy(look->picture_revisions, state->picture_revisions, sizeof look->picture_revisions);
        look->textures_tried = false;
    }
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding, and is only copied.
    if (memcmp(&look->rules, &state->materials, sizeof look->rules) != 0) {
        look->rules = state->materials;
        fit_materials(look);
    }
}

void trn_look_set_canopy(trn_look *look, const float colour[3])
{
    if (look->canopy[0] == colour[0] && look->canopy[1] == colour[1] &&
        look->canopy[2] == colour[2])
        return;
    memcpy(look->canopy, colour, sizeof look->canopy);
    fit_materials(look);
}

bool trn_look_prepare(trn_look *look, terrain_error *error)
{
    if (look->textures_tried)
        return true;
    look->unreported.code = TERRAIN_OK;
    if (memcmp(look->textures.revisions, look->picture_revisions, sizeof look->picture_revisions) !=
        0) {
        look->device->call->begin_uploads(look->device, look->restore_state);
        trn_layer_textures_update(&look->textures, look->device, look->world,
                                  look->picture_revisions, look->rules.counts.y, &look->unreported);
        look->device->call->end_uploads(look->device);
        fit_materials(look);
    }
    look->textures_tried = look->textures.colours.handle != 0;
    return look->textures_tried || trn_look_report(look, error);
}

bool trn_look_report(trn_look *look, terrain_error *error)
{
    const terrain_code code = look->unreported.code;
    look->unreported.code = TERRAIN_OK;
    return code == TERRAIN_OK || TRN_FAIL(error, code, "%s", look->unreported.message);
}

bool trn_look_is_high_quality(const trn_look *look)
{
    return look->values.quality == TRN_QUALITY_HIGH ||
           (look->values.quality == TRN_QUALITY_AUTO && !look->device->software);
}

uint32_t trn_look_switches(const trn_look *look, bool uses_light, bool uses_material)
{
    const uint32_t shadows = TRN_SHADOWS | (trn_look_is_high_quality(look) ? TRN_HIGH_QUALITY : 0U);
    return (uses_light && look->cascades.count > 0 ? shadows : 0U) |
           (uses_material && look->rules.imagery.x > 0 ? TRN_IMAGERY : 0U);
}

bool trn_look_bind_light(trn_look *look, const double eye[3], terrain_bindings *bindings,
                         terrain_error *error)
{
    trn_cascades_describe(&look->cascades, eye, &look->light_uniforms);
    const bool sent =
        look->device->call->write_buffer(look->device, &look->light_block, &look->light_uniforms,
                                         sizeof look->light_uniforms, "uniforms", error);
    bindings->blocks[TRN_BLOCK_LIGHT] = look->light_block.handle;
    bindings->textures[TRN_SLOT_SHADOWS] = (terrain_texture_binding){
        look->cascades.texture, true,
        look->cascades.reversed ? TERRAIN_FILTER_REVERSED_SHADOW : TERRAIN_FILTER_SHADOW};
    return sent;
}

bool trn_look_bind_materials(trn_look *look, terrain_bindings *bindings, terrain_error *error)
{
    look->materials_sent =
        look->materials_sent ||
        look->device->call->write_buffer(look->device, &look->materials_block, &look->materials,
                                         sizeof look->materials, "uniforms", error);
    bindings->blocks[TRN_BLOCK_MATERIALS] = look->materials_block.handle;
    const int32_t usual = trn_look_is_high_quality(look) ? USUAL_ANISOTROPY : 1;
    /* With anisotropic filtering, Mesa's software renderer takes minutes over one frame. */
    if (!look->device->software)
        bindings->anisotropy = look->values.anisotropy ? look->values.anisotropy : usual;
    bindings->textures[TRN_SLOT_COLOURS] =
        trn_bind_texture(&look->textures.colours, TERRAIN_FILTER_ANISOTROPIC);
    bindings->textures[TRN_SLOT_SURFACES] =
        trn_bind_texture(&look->textures.surfaces, TERRAIN_FILTER_ANISOTROPIC);
    return look->materials_sent;
}
