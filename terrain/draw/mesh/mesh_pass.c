/* The passes that draw or capture meshes. */
#include "draw/mesh/mesh_programs.h"
#include "draw/mesh/mesh_submit.h"
#include "draw/render_pass.h"

typedef struct mesh_call {
    trn_render_pass pass;
    const terrain_mesh_group *const *groups;
    size_t group_count;
    trn_mesh_context setting;
    const trn_capture *capture;
    bool lines;
} mesh_call;

static bool take_group(const mesh_call *made, size_t number, terrain_mesh_group *group,
                       terrain_error *error)
{
    return TRN_TAKE(group, made->groups ? made->groups[number] : NULL, "terrain_mesh_group", error);
}

static bool check_groups(const mesh_call *made, const terrain_view *view, terrain_error *error)
{
    for (size_t number = 0; number < made->group_count; number++) {
        terrain_mesh_group group;
        if (!take_group(made, number, &group, error))
            return false;
        if (!group.mesh || (view && group.mesh->renderer != view->renderer))
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Group %zu needs a mesh of the view's own renderer.", number);
        if (group.layer < 0 || group.layer > TERRAIN_MAX_LAYERS)
            return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                            "Layers are numbered from 1 to %d, but group %zu has %d.",
                            TERRAIN_MAX_LAYERS, number, group.layer);
        if (!trn_group_check(&group, group.mesh->shape.bone_count, number, error))
            return false;
    }
    return true;
}

/* What every instance of the mesh starts from. */
static trn_placed_instance model_of(const mesh_call *made, const terrain_mesh *mesh)
{
    const trn_mesh_values *values = &made->pass.view->lod.values.mesh;
    const bool own = mesh->surface != TERRAIN_MESH_BY_SETTINGS;
    const trn_mesh_surface surface =
        own ? (trn_mesh_surface)(mesh->surface - TERRAIN_MESH_FLAT) : values->surface;
    const float strength = own ? mesh->phong_strength : (float)values->phong_strength;
    const trn_curve_blend blends[] = {
        [TRN_MESH_FLAT] = {0, 0}, [TRN_MESH_PHONG] = {strength, strength}, [TRN_MESH_PN] = {1, 0}};
    return (trn_placed_instance){.shape = &mesh->shape, .blend = blends[surface]};
}

static void make_setting(mesh_call *made)
{
    const terrain_view *view = made->pass.view;
    const trn_frustum *frustum = &made->pass.frustum;
    const trn_map *map = trn_world_map(view->renderer->world);
    trn_mesh_context *setting = &made->setting;
    *setting =
        (trn_mesh_context){.placement = &view->renderer->placement,
                           .anchor = view->anchor,
                           .eye = view->lod.criteria.eye,
                           .rule = {view->lod.criteria.rule, view->lod.values.tessellation.spacing,
                                    (float)fmax(map->spacing_x, map->spacing_z)}};
    setting->rule.ground.relief_reach = 0;
    for (int axis = 0; axis < 3; axis++)
        setting->eye.position[axis] -= view->anchor[axis];
    for (int i = 0; i < frustum->plane_count; i++) {
        double distance = frustum->planes[i][3];
        for (int axis = 0; axis < 3; axis++) {
            setting->planes[i][axis] = frustum->planes[i][axis];
            distance += frustum->planes[i][axis] * (view->anchor[axis] - frustum->origin[axis]);
        }
        setting->planes[i][3] = (float)distance;
    }
}

static bool tessellates(const mesh_call *made)
{
    const terrain_renderer *renderer = made->pass.view->renderer;
    return renderer->backend.in_use == TERRAIN_BACKEND_TESSELLATION &&
           !renderer->meshes->patches_refused;
}

/* A bound on the triangles that tessellation adds; fills the tally too, unless that is NULL.
 * Instances count whether or not they are in the frustum, so that all passes agree. */
static double count_demand(const mesh_call *made, trn_segment_tally *tally)
{
    const trn_spacing spacing = made->setting.rule.spacing;
    double added = 0;
    terrain_mesh_group group;
    for (size_t number = 0; number < made->group_count && take_group(made, number, &group, NULL);
         number++) {
        trn_placed_instance placed = model_of(made, group.mesh);
        for (size_t i = 0; i < group.count; i++) {
            if (!trn_instance_place(&placed, &made->setting, &group, i) ||
                placed.record.segments <= 1)
                continue;
            added += (double)placed.shape->patch_count *
                     trn_patch_triangles(spacing, placed.record.segments);
            if (tally)
                trn_instance_tally(&placed, &made->setting, i, tally);
        }
    }
    return added;
}

static void keep_budget(mesh_call *made)
{
    const double budget = made->pass.view->lod.values.tessellation.max_triangles;
    if (!tessellates(made) || count_demand(made, NULL) <= budget)
        return;
    trn_segment_tally tally = {{0}};
    count_demand(made, &tally);
    made->setting.rule.ground.density *=
        trn_tally_density(&tally, made->setting.rule.spacing, budget);
}

static trn_mesh_part part_for(const mesh_call *made, const trn_placed_instance *placed)
{
    /* An instance whose every factor is 1 skips the tessellator. Even spacing has no such factor.
     */
    const bool whole =
        placed->record.segments <= 1 && made->setting.rule.spacing != TRN_SPACING_FRACTIONAL_EVEN;
    if (whole || !tessellates(made))
        return placed->mirrored ? TRN_PART_MIRRORED_TRIANGLES : TRN_PART_TRIANGLES;
    return placed->mirrored ? TRN_PART_MIRRORED_PATCHES : TRN_PART_PATCHES;
}

static uint32_t switches_for(const mesh_call *made, const terrain_mesh_group *group)
{
    const terrain_mesh *mesh = group->mesh;
    const bool pixel_normals = made->pass.view->lod.values.surface.normals == TRN_NORMALS_PIXEL;
    const bool cubic = made->pass.view->lod.values.surface.smoothing == TRN_SMOOTHING_CUBIC;
    return TRN_MESH | (cubic ? TRN_CUBIC : 0U) | (group->poses ? TRN_SKINNED : 0U) |
           (mesh->heights.handle ? TRN_DISPLACED : 0U) |
           (mesh->heights.handle && pixel_normals ? TRN_PIXEL_NORMALS : 0U);
}

static uint32_t spacing_switch(const mesh_call *made)
{
    const uint32_t spacings[] = {[TRN_SPACING_FRACTIONAL_EVEN] = TRN_FRACTIONAL_EVEN,
                                 [TRN_SPACING_FRACTIONAL_ODD] = TRN_FRACTIONAL_ODD};
    return spacings[made->setting.rule.spacing];
}

/* Both programs, wherever the group's instances are now. */
static bool rehearse_group(const mesh_call *made, const terrain_mesh_group *group,
                           terrain_error *error)
{
    const uint32_t switches = switches_for(made, group);
    return trn_pass_pipeline(&made->pass, &trn_mesh_coarse_stages, switches, error) &&
           (!tessellates(made) || trn_pass_pipeline(&made->pass, &trn_mesh_patch_stages,
                                                    switches | spacing_switch(made), error));
}

/* Turns the run's patches into triangles, if the driver refuses to compile the former. */
static bool use_mesh_program(mesh_call *made, trn_instance_run *run, uint32_t switches,
                             terrain_error *error)
{
    const terrain_renderer *renderer = made->pass.view->renderer;
    if (run->part >= TRN_PART_TRIANGLES)
        return trn_pass_use(&made->pass, &trn_mesh_coarse_stages, switches, error);
    terrain_error why;
    if (trn_pass_use(&made->pass, &trn_mesh_patch_stages, switches | spacing_switch(made), &why))
        return true;
    if (why.code != TERRAIN_ERROR_GRAPHICS)
        return TRN_FAIL(error, why.code, "%s", why.message);
    run->part += TRN_PART_TRIANGLES;
    const bool used = use_mesh_program(made, run, switches, error);
    if (used && !renderer->meshes->patches_refused) {
        renderer->meshes->patches_refused = true;
        trn_log(renderer->host, TERRAIN_LOG_WARNING, "Meshes are drawn coarse. %s", why.message);
    }
    return used;
}

static bool send_mesh_uniforms(mesh_call *made, const terrain_mesh_group *group,
                               trn_curve_blend blend, terrain_error *error)
{
    const terrain_mesh *mesh = group->mesh;
    terrain_device *device = mesh->renderer->device;
    terrain_buffer *block = &mesh->renderer->meshes->block;
    trn_mesh_uniforms uniforms = trn_uniforms_for_mesh(
        &made->setting, &mesh->shape, blend, trn_most(mesh->heights.width, mesh->heights.height));
    uniforms.mesh_material = (trn_vec4){(float)group->layer - 1,
                                        (float)made->pass.view->lod.values.mesh.blend_height, 0, 0};
    const bool sent =
        device->call->write_buffer(device, block, &uniforms, sizeof uniforms, "uniforms", error);
    made->pass.bindings.blocks[TRN_BLOCK_GEOMETRY] = block->handle;
    return sent;
}

/* Draws at most TRN_INSTANCE_RUN instances. */
static bool draw_some(mesh_call *made, const terrain_mesh_group *group, size_t first, size_t count,
                      terrain_error *error)
{
    const terrain_mesh *mesh = group->mesh;
    trn_meshes *meshes = mesh->renderer->meshes;
    int32_t counts[TRN_PART_LINES] = {0};
    int32_t pose_rows = 0;
    trn_placed_instance placed = model_of(made, mesh);
    for (size_t i = 0; i < count; i++) {
        if (!trn_instance_place(&placed, &made->setting, group, first + i) ||
            trn_instance_is_outside(&placed, &made->setting))
            continue;
        const trn_mesh_part part = part_for(made, &placed);
        placed.record.pose_row = (float)i;
        pose_rows = (int32_t)i + 1;
        meshes->runs[part][counts[part]++] = placed.record;
    }
    if (pose_rows == 0)
        return true;

    const size_t pose_floats = 16 * (size_t)mesh->shape.bone_count;
    if (!trn_mesh_bind(mesh, group->poses ? &group->poses[first * pose_floats] : NULL, pose_rows,
                       &made->pass.bindings, error) ||
        !send_mesh_uniforms(made, group, placed.blend, error))
        return false;
    const uint32_t switches = switches_for(made, group);
    for (trn_mesh_part part = 0; part < TRN_PART_LINES; part++) {
        if (counts[part] == 0)
            continue;
        trn_instance_run run = {.mesh = mesh,
                                .part = made->lines ? TRN_PART_LINES : part,
                                .spacing = made->setting.rule.spacing,
                                .instances = meshes->runs[part],
                                .count = counts[part],
                                .captured = made->capture != NULL};
        if (!use_mesh_program(made, &run, switches, error) || !trn_mesh_submit(&run, error))
            return false;
    }
    return true;
}

static bool draw_groups(mesh_call *made, terrain_error *error)
{
    bool drawn = true;
    for (size_t number = 0; drawn && number < made->group_count; number++) {
        terrain_mesh_group group;
        drawn = take_group(made, number, &group, error) &&
                (!group.mesh->renderer->device->rehearsing || rehearse_group(made, &group, error));
        for (size_t first = 0; drawn && first < group.count; first += TRN_INSTANCE_RUN) {
            const size_t left = group.count - first;
            drawn = draw_some(made, &group, first,
                              left < TRN_INSTANCE_RUN ? left : TRN_INSTANCE_RUN, error);
        }
    }
    return drawn;
}

static bool begin_meshes(mesh_call *made, terrain_view *view, const terrain_pass *given,
                         terrain_error *error)
{
    if (!check_groups(made, view, error) ||
        !trn_pass_begin(&made->pass, view, given, made->capture, error))
        return false;
    if (!made->pass.empty && made->group_count > 0) {
        make_setting(made);
        keep_budget(made);
    }
    return true;
}

bool terrain_mesh_draw(terrain_view *view, const terrain_pass *pass,
                       const terrain_mesh_group *const *groups, size_t group_count,
                       terrain_error *error)
{
    mesh_call made = {.groups = groups, .group_count = group_count};
    if (!begin_meshes(&made, view, pass, error))
        return false;
    if (made.pass.empty)
        return true;
    bool drawn = draw_groups(&made, error);
    if (drawn && trn_pass_turn_to_wire(&made.pass)) {
        made.lines = !view->renderer->device->draws_wireframe;
        drawn = draw_groups(&made, error);
    }
    trn_pass_end(&made.pass);
    return drawn;
}

bool terrain_mesh_capture(terrain_view *view, const terrain_pass *pass,
                          const terrain_mesh_group *const *groups, size_t group_count,
                          terrain_triangles_fn receive, void *user, terrain_error *error)
{
    const trn_capture capture = {receive, user, TRN_PIECE_TRIANGLES};
    mesh_call made = {.groups = groups, .group_count = group_count, .capture = &capture};
    if (!begin_meshes(&made, view, pass, error))
        return false;
    if (made.pass.empty)
        return true;
    const bool captured = draw_groups(&made, error);
    trn_pass_end(&made.pass);
    return captured;
}
