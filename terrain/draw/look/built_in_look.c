#include "draw/look/built_in_look.h"

#include "draw/look/layer_textures.h"
#include "draw/look/shadow_cascades.h"
#include "draw/renderer.h"
#include "material/climate.h"
#include "material/daylight.h"

enum {
    USUAL_ANISOTROPY = 4
};

struct trn_look {
    terrain_renderer *renderer;
    trn_look_values values;
    trn_land_survey stored_land;
    trn_given_pictures given[TERRAIN_MAX_LAYERS];
    trn_cascades cascades;

    trn_look_textures textures;
    bool textures_tried;   /* Since what they are made from last changed. */
    bool textures_current; /* And the attempt succeeded. */

    terrain_light light;
    trn_look_uniforms uniforms;
    trn_buffer block;
};

trn_look *trn_look_create(terrain_renderer *renderer, terrain_error *error)
{
    trn_look *look = TRN_NEW(renderer->host, trn_look, 1, error);
    if (!look)
        return NULL;
    look->renderer = renderer;
    trn_world_freeze(renderer->world);
    look->stored_land = trn_survey_land(renderer->world);
    trn_world_thaw(renderer->world);
    look->block = (trn_buffer){TRN_UNIFORM_BUFFER, .streamed = true};
    return look;
}

void trn_look_destroy(trn_look *look)
{
    if (!look)
        return;
    const terrain_renderer *renderer = look->renderer;
    trn_buffer_free(renderer->device, &look->block);
    trn_look_textures_destroy(&look->textures, renderer->device);
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; ++i)
        trn_given_pictures_set(&look->given[i], renderer->host, NULL, NULL);
    trn_free(renderer->host, look);
}

static trn_vec4 widen(const float vector[3])
{
    return (trn_vec4){vector[0], vector[1], vector[2], 0};
}

static void fit_uniforms(trn_look *look)
{
    const trn_land_survey land =
        trn_land_as_drawn(look->stored_land, &look->renderer->values.surface);
    const terrain_light light = look->light = trn_light_for(&look->values.light, &land);
    trn_look_uniforms *uniforms = &look->uniforms;
    uniforms->sun = widen(light.sun_direction);
    uniforms->sun_colour = widen(light.sun_colour);
    uniforms->sky_colour = widen(light.sky_colour);
    uniforms->haze_colour = widen(light.haze_colour);
    uniforms->haze = (trn_vec4){light.haze_density, light.haze_base, 1 / light.haze_thickness, 0};
    uniforms->height_range = (trn_vec4){land.low, land.high, 0, 0};
    trn_climate_fit(&look->values, &land, look->textures.facts, uniforms);
}

static bool is_high_quality(const trn_look *look)
{
    const trn_quality quality = look->values.look.quality;
    return quality == TRN_QUALITY_HIGH ||
           (quality == TRN_QUALITY_AUTO && !look->renderer->device->software);
}

void trn_look_configure(trn_look *look)
{
    const trn_look_values *values = &look->renderer->values.look;
    if (!trn_look_textures_agree(&look->values, values))
        look->textures_tried = look->textures_current = false;
    look->values = *values;
    fit_uniforms(look);
}

bool trn_look_prepare(trn_look *look, terrain_error *error)
{
    if (look->textures_tried || look->values.look.style != TRN_STYLE_NATURAL)
        return true;
    const terrain_renderer *renderer = look->renderer;
    renderer->device->call->begin_uploads(renderer->device, renderer->restore_state);
    look->textures_current = trn_look_textures_make(
        &look->textures, renderer->device, renderer->host, &look->values, look->given, error);
    if (look->textures.count == 0)
        trn_look_textures_make_generated(&look->textures, renderer->device, renderer->host,
                                         &look->values);
    renderer->device->call->end_uploads(renderer->device);
    /* With no textures at all there is nothing to draw with, so the next pass tries again. */
    look->textures_tried = look->textures.count > 0;
    fit_uniforms(look);
    return look->textures_current;
}

uint32_t trn_look_variant(const trn_look *look)
{
    const trn_style_values *values = &look->values.look;
    const trn_layer_info *maps = trn_world_map(look->renderer->world)->layers;
    return trn_look_pack((trn_look_features){
        .style = values->style,
        .layers = look->textures.count,
        .high_quality = is_high_quality(look),
        .shadows = look->cascades.count > 0,
        .splat =
            values->splat && (maps[TRN_LAYER_SPLAT_0].levels || maps[TRN_LAYER_SPLAT_1].levels),
        .imagery = values->imagery > 0 && maps[TRN_LAYER_COLOUR].levels});
}

float trn_look_widest_textured_pixel(const trn_look *look)
{
    /* As look_come_close has it. */
    return look->values.look.style == TRN_STYLE_NATURAL ? 2 / (25.6F * look->uniforms.land.y) : 0;
}

bool trn_look_bind(trn_look *look, const double eye[3], trn_bindings *bindings,
                   terrain_error *error)
{
    trn_device *device = look->renderer->device;
    trn_cascades_describe(&look->cascades, eye, &look->uniforms);
    if (!device->call->write_buffer(device, &look->block, &look->uniforms, sizeof look->uniforms,
                                    "uniforms", error))
        return false;
    bindings->blocks[TRN_BLOCK_LOOK] = look->block.handle;
    if (look->values.look.style != TRN_STYLE_NATURAL)
        return true;
    const int32_t anisotropy = look->values.look.anisotropy;
    bindings->anisotropy = anisotropy ? anisotropy : is_high_quality(look) ? USUAL_ANISOTROPY : 1;
    trn_texture_binding *textures = bindings->textures;
    textures[TRN_SLOT_COLOURS] = trn_bind_texture(&look->textures.colours, TRN_FILTER_ANISOTROPIC);
    textures[TRN_SLOT_SURFACES] =
        trn_bind_texture(&look->textures.surfaces, TRN_FILTER_ANISOTROPIC);
    textures[TRN_SLOT_NOISES] = trn_bind_texture(&look->textures.noises, TRN_FILTER_ANISOTROPIC);
    textures[TRN_SLOT_SHADOWS] = (trn_texture_binding){
        look->cascades.texture, true,
        look->cascades.reversed ? TRN_FILTER_REVERSED_SHADOW : TRN_FILTER_SHADOW};
    return true;
}

static bool check_renderer(const terrain_renderer *renderer, terrain_error *error)
{
    return renderer || TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The look needs a renderer.");
}

bool terrain_look_prepare(terrain_renderer *renderer, terrain_error *error)
{
    if (!check_renderer(renderer, error) || !trn_renderer_sync(renderer, error))
        return false;
    trn_look *look = renderer->look;
    look->textures_tried = look->textures_current;
    return trn_look_prepare(look, error);
}

bool terrain_look_set_textures(terrain_renderer *renderer, int32_t layer,
                               const terrain_layer_textures *textures, terrain_error *error)
{
    if (!check_renderer(renderer, error))
        return false;
    if (layer < 1 || layer > TERRAIN_MAX_LAYERS)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "Layers are numbered from 1 to %d, not %d.",
                        TERRAIN_MAX_LAYERS, layer);
    trn_look *look = renderer->look;
    if (!trn_given_pictures_set(&look->given[layer - 1], renderer->host, textures, error))
        return false;
    look->textures_tried = look->textures_current = false;
    return true;
}

bool terrain_look_set_shadows(terrain_renderer *renderer, const terrain_shadows *shadows,
                              terrain_error *error)
{
    return check_renderer(renderer, error) &&
           trn_cascades_set(&renderer->look->cascades, shadows, &renderer->placement, error);
}

bool terrain_look_get_light(terrain_renderer *renderer, terrain_light *light, terrain_error *error)
{
    return check_renderer(renderer, error) && trn_renderer_sync(renderer, error) &&
           TRN_GIVE(light, &renderer->look->light, "terrain_light", error);
}
