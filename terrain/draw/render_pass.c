#include "draw/render_pass.h"

#include "base/thread.h"

/* Lines are drawn this many pixels' worth nearer than their triangles. */
static const double wire_lift = 4;

static bool take_pass(trn_render_pass *pass, terrain_view *view, const terrain_pass *given,
                      terrain_error *error)
{
    if (!view)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "A pass needs a view.");
    pass->view = view;
    pass->given = (terrain_pass){0};
    if (given && !TRN_TAKE(&pass->given, given, "terrain_pass", error))
        return false;
    if (pass->given.shading && pass->given.shading->renderer != view->renderer)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "The shading is another renderer's.");
    if (!view->asked)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Call terrain_view_update before drawing a view.");
    pass->camera = view->camera;
    if (pass->given.camera &&
        !trn_camera_take(&pass->camera, pass->given.camera, &view->renderer->placement, error))
        return false;
    pass->own_camera = trn_cameras_agree(&pass->camera, &view->camera);
    pass->empty = !view->updated || view->camera.width == 0 || pass->camera.width == 0;
    return true;
}

static terrain_shading *choose_shading(const trn_render_pass *pass, bool capture)
{
    terrain_renderer *renderer = pass->view->renderer;
    if (capture || pass->given.depth_only)
        return &renderer->own_shadings[capture ? TRN_SHADING_CAPTURE : TRN_SHADING_DEPTH];
    if (pass->view->lod.values.debug.view != TRN_DEBUG_OFF)
        return &renderer->own_shadings[TRN_SHADING_DEBUG];
    for (terrain_shading *each = renderer->shadings; each; each = each->next)
        if (each == pass->given.shading)
            return each;
    return &renderer->own_shadings[TRN_SHADING_LOOK];
}

static void find_frustum(trn_render_pass *pass)
{
    terrain_device *device = pass->view->renderer->device;
    /* Shadow passes often clamp depth, to keep the casters that lie before their near plane. */
    const bool clips_depth = !device->call->clamps_depth(device);
    trn_camera_frustum(pass->own_camera ? &pass->view->detail_camera : &pass->camera, clips_depth,
                       &pass->frustum);
    if (pass->given.no_cull)
        pass->frustum.plane_count = 0;
    /* Measuring adds a third to the cost of culling, for a figure that changes slowly. */
    pass->frustum.measure = pass->own_camera && pass->view->eased_updates % 8 == 0;
    pass->frustum.cull_hidden = pass->view->lod.values.tessellation.cull_hidden &&
                                !pass->given.no_cull && !pass->shading->sees_through &&
                                !pass->given.keep_blend_state;
    pass->frustum.relief_margin = pass->view->lod.caches.relief_range;
    pass->frustum.relief_reach = pass->view->lod.caches.relief_reach;
    memcpy(pass->frustum.relief_centre, pass->view->relief_centre,
           sizeof pass->view->relief_centre);
    pass->frustum.keep_holes = pass->given.no_cull || pass->shading->kind == TRN_SHADING_CAPTURE;
}

static void choose_raster_state(trn_render_pass *pass)
{
    const terrain_colour_mode shaded = pass->shading->kind == TRN_SHADING_HOST
                                           ? TERRAIN_COLOUR_ALL_TARGETS
                                           : TERRAIN_COLOUR_FIRST_TARGET;
    pass->raster = (terrain_raster_state){
        .depth = pass->given.keep_depth_state ? TERRAIN_DEPTH_HOSTS : TERRAIN_DEPTH_WRITE,
        .colour = pass->given.depth_only ? TERRAIN_COLOUR_NONE : shaded,
        .reversed_depth = pass->camera.reversed,
        .two_sided = pass->given.two_sided,
        .keeps_blending = pass->given.keep_blend_state,
        .clockwise = pass->camera.mirrored};
}

static bool choose_bindings(trn_render_pass *pass, terrain_error *error)
{
    trn_look *look = &pass->view->renderer->look;
    terrain_bindings *bindings = &pass->bindings;
    *bindings = trn_view_ground_bindings(pass->view);
    trn_caches_bind(&pass->view->caches, bindings);
    if (pass->shading->kind == TRN_SHADING_HOST) {
        bindings->set_uniforms = pass->given.set_uniforms;
        bindings->user = pass->given.user;
    }
    return (!trn_shading_uses_light(pass->shading) ||
            trn_look_bind_light(look, pass->camera.eye, bindings, error)) &&
           (!trn_shading_uses_material(pass->shading) ||
            trn_look_bind_materials(look, bindings, error));
}

static void choose_uniforms(trn_render_pass *pass)
{
    const terrain_view *view = pass->view;
    const double *eye = pass->camera.eye;
    pass->uniforms = view->uniforms;
    pass->uniforms_sent = false;
    const double *unit = view->lod.tree.surface.lattice.unit;
    const double units = pass->given.least_relief_segment / trn_max(unit[0], unit[1]);
    if (units > 1) {
        const float level = (float)trn_min(ceil(log2(units)), TRN_VERTEX_LATTICE_BITS);
        pass->uniforms.relief.z = trn_maxf(pass->uniforms.relief.z, level);
        pass->uniforms.relief.w = trn_maxf(pass->uniforms.relief.w, level);
    }
    trn_camera_matrix(&pass->camera, view->anchor, 0, pass->uniforms.clip_from_offset);
    pass->uniforms.pass_eye =
        (trn_vec4){(float)(eye[0] - view->anchor[0]), (float)(eye[1] - view->anchor[1]),
                   (float)(eye[2] - view->anchor[2]), pass->given.linear_output};
}

bool trn_pass_begin(trn_render_pass *pass, terrain_view *view, const terrain_pass *given,
                    const trn_capture *capture, terrain_error *error)
{
    pass->start = trn_seconds();
    if (capture && !capture->receive)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "A capture needs a function to receive it.");
    if (!take_pass(pass, view, given, error))
        return false;
    if (pass->empty)
        return true;
    terrain_renderer *renderer = view->renderer;
    terrain_device *device = renderer->device;
    if (!trn_device_works(device, error))
        return false;
    if (device->needs_zero_to_one_depth && !pass->camera.zero_to_one && !capture)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "This renderer's depth runs from 0 to 1. Give the camera such a "
                        "projection, and set its zero_to_one_depth.");
    pass->shading = choose_shading(pass, capture != NULL);
    if (trn_shading_uses_material(pass->shading) && !trn_view_prepare_materials(view, error))
        return false;
    /* Relief reads the layers' pictures whatever the shading, so their failures are told too. */
    if (!capture && !pass->given.depth_only && view->lod.caches.relief_range > 0 &&
        !trn_look_report(&renderer->look, error))
        return false;
    find_frustum(pass);
    choose_uniforms(pass);
    choose_raster_state(pass);

    terrain_device_pass desc = {.restore_state = renderer->restore_state};
    if (capture)
        desc = (terrain_device_pass){true,          false,        capture->receive,
                                     capture->user, view->anchor, capture->most_triangles};
    if (!device->call->begin_pass(device, &desc, error) || !choose_bindings(pass, error)) {
        device->call->end_pass(device);
        return false;
    }
    if (!capture)
        trn_timer_stamp(&view->timer, device);
    return true;
}

void trn_pass_end(trn_render_pass *pass)
{
    if (pass->empty)
        return;
    terrain_view *view = pass->view;
    terrain_device *device = view->renderer->device;
    const bool timed = pass->shading->kind != TRN_SHADING_CAPTURE;
    if (timed)
        trn_timer_stamp(&view->timer, device);
    device->call->end_pass(device);
    if (timed)
        view->draw_seconds += trn_seconds() - pass->start;
}

terrain_handle trn_pass_pipeline(const trn_render_pass *pass, const trn_geometry_stages *stages,
                                 uint32_t switches, terrain_error *error)
{
    const terrain_view *view = pass->view;
    const uint32_t cached =
        view->caches.far.shape.levels > 0 && !view->lod.caches.too_blurred ? TRN_CACHED : 0U;
    terrain_device *device = pass->view->renderer->device;
    const terrain_handle pipeline = trn_shading_pipeline(
        pass->shading, stages, switches | cached | trn_edited_switch(pass->view->renderer), error);
    const bool ready =
        pipeline && (!device->call->ready_pipeline ||
                     device->call->ready_pipeline(device, pipeline, &pass->raster, error));
    return ready ? pipeline : 0;
}

bool trn_pass_use(trn_render_pass *pass, const trn_geometry_stages *stages, uint32_t switches,
                  terrain_error *error)
{
    terrain_renderer *renderer = pass->view->renderer;
    terrain_device *device = renderer->device;
    const terrain_handle pipeline = trn_pass_pipeline(pass, stages, switches, error);
    if (!pipeline || (!pass->uniforms_sent &&
                      !device->call->write_buffer(device, &renderer->view_block, &pass->uniforms,
                                                  sizeof pass->uniforms, "uniforms", error)))
        return false;
    pass->uniforms_sent = true;
    pass->bindings.blocks[TRN_BLOCK_VIEW] = renderer->view_block.handle;
    device->call->use_pipeline(device, pipeline, &pass->raster, &pass->bindings);
    return true;
}

bool trn_pass_turn_to_wire(trn_render_pass *pass)
{
    terrain_renderer *renderer = pass->view->renderer;
    if (!pass->view->lod.values.debug.wireframe || pass->given.depth_only)
        return false;
    pass->shading = &renderer->own_shadings[TRN_SHADING_WIRE];
    trn_camera_matrix(&pass->camera, pass->view->anchor, wire_lift,
                      pass->uniforms.clip_from_offset);
    pass->uniforms_sent = false;
    pass->bindings.set_uniforms = NULL;
    pass->raster.depth = TERRAIN_DEPTH_TEST_ONLY;
    pass->raster.keeps_blending = false;
    pass->raster.colour = TERRAIN_COLOUR_FIRST_TARGET;
    pass->raster.wireframe = renderer->device->draws_wireframe;
    return true;
}
