/* A pass over the plants: blades, models and impostors, in that order, which is near to far. */
#include "draw/plants/blade_pass.h"
#include "draw/plants/impostor_pass.h"
#include "draw/plants/model_pass.h"

/* The wind's waves all repeat in this many seconds. */
static const double wind_period = 64;
/* Metres a second at which the shaders' push is 1, and the most that it can be. */
static const double brisk_wind = 8, strongest_push = 3;
/* Metres between the crests of gusts. */
static const double gust_lengths[2] = {31, 9};
/* An orthographic pass leaves out a kind whose largest plants span fewer pixels. */
static const float least_flat_pixels = 4;

static void describe_air(trn_plant_drawing *drawing)
{
    const terrain_plants *plants = drawing->plants;
    trn_plant_uniforms *uniforms = &drawing->uniforms;
    const double from = plants->values.wind_from * TRN_TURN / 360;
    const double x = -sin(from), z = cos(from);
    const double push = trn_min(plants->values.wind / brisk_wind, strongest_push);
    uniforms->wind = (trn_vec4){
        (float)(x * push), (float)(z * push),
        (float)(fmod(plants->seconds, wind_period) / wind_period * TRN_TURN), (float)push};
    uniforms->gusts = (trn_vec4){(float)round(8192 * x / gust_lengths[0]),
                                 (float)round(8192 * z / gust_lengths[0]),
                                 (float)round(8192 * (x + 0.4 * z) / gust_lengths[1]),
                                 (float)round(8192 * (z - 0.4 * x) / gust_lengths[1])};
    const double *anchor = drawing->pass.view->anchor;
    uniforms->plant_size.w = (float)plants->bender_count;
    for (size_t i = 0; i < plants->bender_count; i++) {
        const double *at = plants->benders[i].position;
        uniforms->benders[i] =
            (trn_vec4){(float)(at[0] - anchor[0]), (float)(at[1] - anchor[1]),
                       (float)(at[2] - anchor[2]), (float)plants->benders[i].radius};
    }
    const trn_eye *eye = &drawing->pass.camera.lod;
    uniforms->plant_view =
        (trn_vec4){-eye->forward[0], -eye->forward[1], -eye->forward[2],
                   eye->flat_radius > 0 ? -eye->focal / eye->flat_radius : eye->focal};
}

static bool shows_art(const trn_plant_drawing *drawing, const trn_kind_cells *kind)
{
    if (kind->rules.form == TERRAIN_PLANT_OFF || kind->blades || !trn_art_of(kind))
        return false;
    const float size =
        trn_ranges_in_view(drawing->plants, kind, drawing->pass.view).radius * kind->rules.size[1];
    const float focal = drawing->uniforms.plant_view.w;
    return focal > 0 || drawing->pass.own_camera || -focal * size >= least_flat_pixels;
}

/* So that no frame stalls when the first of them comes into view. A software renderer is better off
 * compiling only what it needs. */
static bool compile_ahead(const trn_render_pass *pass, bool blades, terrain_error *error)
{
    const terrain_device *device = pass->view->renderer->device;
    return (device->software && !device->rehearsing) ||
           (trn_pass_pipeline(pass, &trn_model_stages, 0, error) &&
            trn_pass_pipeline(pass, &trn_impostor_stages, 0, error) &&
            (!blades || trn_pass_pipeline(pass, &trn_blade_stages, 0, error)));
}

static bool draw_kinds(trn_plant_drawing *drawing, terrain_error *error)
{
    const trn_kind_cells *kinds = drawing->plants->kinds, *end = kinds + TERRAIN_MAX_PLANT_KINDS;
    const bool blades = drawing->pass.own_camera || !drawing->pass.given.depth_only;
    bool drawn = compile_ahead(&drawing->pass, blades, error);
    for (const trn_kind_cells *kind = kinds; drawn && kind < end; kind++)
        drawn = !(blades && kind->blades) || trn_draw_blades(drawing, kind, error);
    /* Of our own shaders, only the blades' read the ground's pages. */
    if (drawing->pass.shading->kind != TRN_SHADING_HOST)
        memset(drawing->pass.bindings.textures, 0,
               TRN_SLOT_PLANT_POOL * sizeof(terrain_texture_binding));
    for (const trn_kind_cells *kind = kinds; drawn && kind < end; kind++)
        drawn = !shows_art(drawing, kind) || trn_art_of(kind)->mesh ||
                trn_draw_models(drawing, kind, error);
    for (const trn_kind_cells *kind = kinds; drawn && kind < end; kind++)
        drawn = !shows_art(drawing, kind) || trn_art_of(kind)->mesh ||
                trn_draw_impostors(drawing, kind, error);
    return drawn;
}

/* The map styles and the debug views show only the ground. */
static bool suits_shading(const trn_render_pass *pass)
{
    const terrain_shading *shading = pass->shading;
    return shading->kind != TRN_SHADING_DEBUG &&
           (shading->kind != TRN_SHADING_LOOK || trn_shading_uses_material(shading));
}

bool terrain_plants_draw(terrain_plants *plants, terrain_view *view, const terrain_pass *pass,
                         terrain_error *error)
{
    if (!plants || !view || view->renderer != plants->renderer)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Drawing plants needs them, and a view of their renderer.");
    if (plants->memory.pool.page_count == 0)
        return true;
    trn_plant_drawing drawing = {.plants = plants};
    if (!trn_pass_begin(&drawing.pass, view, pass, NULL, error))
        return false;
    if (drawing.pass.empty)
        return true;
    terrain_device *device = plants->renderer->device;
    const bool wanted = suits_shading(&drawing.pass);
    drawing.pass.raster.two_sided = true;
    drawing.pass.bindings.textures[TRN_SLOT_PLANT_POOL] =
        trn_bind_texture(&plants->memory.pool.texture, TERRAIN_FILTER_NEAREST);
    describe_air(&drawing);
    trn_timer_stamp(&plants->timer, device);
    bool drawn = !wanted || draw_kinds(&drawing, error);
    trn_timer_stamp(&plants->timer, device);
    trn_pass_end(&drawing.pass);
    for (int32_t i = 0; wanted && drawn && i < TERRAIN_MAX_PLANT_KINDS; i++) {
        const trn_kind_cells *kind = &plants->kinds[i];
        drawn = !shows_art(&drawing, kind) || !trn_art_of(kind)->mesh ||
                trn_draw_plant_meshes(&drawing, kind, pass, error);
    }

    terrain_plants_stats *stats = &plants->stats;
    if (drawing.pass.own_camera) {
        stats->models = drawing.counts.models;
        stats->impostors = drawing.counts.impostors;
        stats->blades = drawing.counts.blades;
        stats->triangles = drawing.counts.triangles;
    }
    stats->draw_ms += 1e3 * (trn_seconds() - drawing.pass.start);
    return drawn;
}
