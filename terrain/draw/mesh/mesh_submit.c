#include "draw/mesh/mesh_submit.h"

#include "draw/mesh/mesh_programs.h"

enum {
    LOOSE_TRIANGLES = 32
};

static bool make_room_for_poses(terrain_device *device, terrain_texture *poses, int32_t columns,
                                int32_t rows, terrain_error *error)
{
    if (poses->handle && columns <= poses->width && rows <= poses->height)
        return true;
    trn_texture_free(device, poses);
    *poses = (terrain_texture){TERRAIN_TEXEL_RGBA32F, trn_most(columns, poses->width),
                               trn_most(trn_least(2 * rows, TRN_INSTANCE_RUN), poses->height),
                               .streamed = true};
    return device->call->make_texture(device, poses, "the meshes' poses", error);
}

static bool send_poses(const terrain_mesh *mesh, const float *poses, int32_t count,
                       terrain_error *error)
{
    terrain_device *device = mesh->renderer->device;
    terrain_texture *texture = &mesh->renderer->meshes->poses;
    const terrain_texture_area area = {.rect = {0, 0, 4 * mesh->shape.bone_count, count}};
    device->call->begin_uploads(device, mesh->renderer->restore_state);
    const bool has_room = make_room_for_poses(device, texture, area.rect.width, count, error);
    if (has_room)
        device->call->write_texture(device, texture, area, poses);
    device->call->end_uploads(device);
    return has_room;
}

bool trn_mesh_bind(const terrain_mesh *mesh, const float *poses, int32_t count,
                   terrain_bindings *bindings, terrain_error *error)
{
    if (poses && !send_poses(mesh, poses, count, error))
        return false;
    terrain_texture_binding *textures = bindings->textures;
    textures[TRN_SLOT_MESH_HEIGHTS] = trn_bind_texture(&mesh->heights, TERRAIN_FILTER_NEAREST);
    textures[TRN_SLOT_MESH_SLOPES] = trn_bind_texture(&mesh->slopes, TERRAIN_FILTER_TILING);
    textures[TRN_SLOT_MESH_POSES] =
        trn_bind_texture(&mesh->renderer->meshes->poses, TERRAIN_FILTER_NEAREST);
    return true;
}

static bool is_tessellated(const trn_instance_run *run)
{
    return run->part < TRN_PART_TRIANGLES;
}

/* Draws `count` of the mesh's triangles, for one instance. */
static terrain_draw_call call_for(const trn_instance_run *run, uint32_t first, uint32_t count,
                                  int32_t instance)
{
    const terrain_mesh *mesh = run->mesh;
    const bool lines = run->part == TRN_PART_LINES;
    const uint32_t each = is_tessellated(run) ? TRN_PATCH_POINTS : lines ? 6 : 3;
    return (terrain_draw_call){.primitive = is_tessellated(run) ? TERRAIN_PATCHES
                                            : lines             ? TERRAIN_LINES
                                                                : TERRAIN_TRIANGLES,
                               .patch_points = TRN_PATCH_POINTS,
                               .vertices = {&trn_mesh_vertex_layout, mesh->vertices.handle, 0},
                               .instances = {&trn_mesh_instance_layout,
                                             mesh->renderer->meshes->instances.handle, instance},
                               .indices = mesh->indices.handle,
                               .first =
                                   (int32_t)(mesh->part_starts[run->part] + (size_t)first * each),
                               .count = (int32_t)(count * each),
                               .instance_count = 1};
}

/* For a device that captures no indexed draw: gives the call vertices of its own. */
static bool drop_indices(const trn_instance_run *run, uint32_t first, uint32_t count,
                         terrain_draw_call *call, terrain_error *error)
{
    const terrain_renderer *renderer = run->mesh->renderer;
    const trn_shape *shape = &run->mesh->shape;
    trn_mesh_vertex vertices[3 * LOOSE_TRIANGLES];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t indices[TRN_PATCH_POINTS];
        trn_part_indices(run->part, &shape->patches[first + i], indices);
        for (uint32_t k = 0; k < 3; k++)
            vertices[3 * i + k] = shape->vertices[indices[k]];
    }
    terrain_buffer *buffer = &renderer->meshes->loose_vertices;
    const bool written = renderer->device->call->write_buffer(renderer->device, buffer, vertices,
                                                              3 * (size_t)count * sizeof *vertices,
                                                              "a mesh's vertices", error);
    call->vertices.buffer = buffer->handle;
    call->indices = 0;
    call->first = 0;
    return written;
}

static bool submit_in_pieces(const trn_instance_run *run, int32_t instance, terrain_error *error)
{
    terrain_device *device = run->mesh->renderer->device;
    const bool loose = !device->captures_indexed_draws;
    const uint32_t each = is_tessellated(run)
                              ? trn_patch_triangles(run->spacing, run->instances[instance].segments)
                              : 1;
    const uint32_t piece = loose ? LOOSE_TRIANGLES : TRN_PIECE_TRIANGLES / each;
    const uint32_t total = run->mesh->shape.patch_count;
    for (uint32_t first = 0; first < total; first += piece) {
        const uint32_t count = total - first < piece ? total - first : piece;
        terrain_draw_call call = call_for(run, first, count, instance);
        if ((loose && !drop_indices(run, first, count, &call, error)) ||
            !device->call->draw(device, &call, error))
            return false;
    }
    return true;
}

bool trn_mesh_submit(const trn_instance_run *run, terrain_error *error)
{
    terrain_device *device = run->mesh->renderer->device;
    if (!device->call->write_buffer(device, &run->mesh->renderer->meshes->instances, run->instances,
                                    (size_t)run->count * sizeof(trn_instance),
                                    "the meshes' instances", error))
        return false;
    if (!run->captured && !(is_tessellated(run) && device->software)) {
        terrain_draw_call call = call_for(run, 0, run->mesh->shape.patch_count, 0);
        call.instance_count = run->count;
        return device->call->draw(device, &call, error);
    }
    bool submitted = true;
    for (int32_t i = 0; submitted && i < run->count; i++)
        submitted = submit_in_pieces(run, i, error);
    return submitted;
}
