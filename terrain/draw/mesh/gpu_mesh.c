#include "draw/mesh/gpu_mesh.h"

#include "draw/mesh/mesh_check.h"
#include "draw/mesh/refined_mesh.h"
#include "draw/mesh/shape_builder.h"

int trn_part_indices(trn_mesh_part part, const trn_mesh_patch *patch,
                     uint32_t indices[TRN_PATCH_POINTS])
{
    if (part == TRN_PART_LINES) {
        for (int i = 0; i < 6; i++)
            indices[i] = patch->corners[(i + 1) / 2 % 3];
        return 6;
    }
    const bool mirrored = part == TRN_PART_MIRRORED_PATCHES || part == TRN_PART_MIRRORED_TRIANGLES;
    for (int k = 0; k < 3; k++) {
        const int from = mirrored ? 2 - k : k;
        indices[k] = patch->corners[from];
        indices[3 + 2 * k] = patch->across[from][mirrored];
        indices[4 + 2 * k] = patch->across[from][!mirrored];
    }
    return part < TRN_PART_TRIANGLES ? TRN_PATCH_POINTS : 3;
}

static size_t list_indices(terrain_mesh *mesh, uint32_t *indices)
{
    const terrain_device *device = mesh->renderer->device;
    const trn_mesh_part end = device->draws_wireframe ? TRN_PART_LINES : TRN_PART_COUNT;
    size_t count = 0;
    for (trn_mesh_part part = device->tessellates ? 0 : TRN_PART_TRIANGLES; part < end; part++) {
        mesh->part_starts[part] = count;
        for (uint32_t i = 0; i < mesh->shape.patch_count; i++)
            count += (size_t)trn_part_indices(part, &mesh->shape.patches[i], &indices[count]);
    }
    return count;
}

static bool upload_shape(terrain_mesh *mesh, terrain_error *error)
{
    const terrain_renderer *renderer = mesh->renderer;
    terrain_device *device = renderer->device;
    const trn_shape *shape = &mesh->shape;
    const size_t most_a_patch = 2 * TRN_PATCH_POINTS + 2 * 3 + 6;
    uint32_t *indices =
        TRN_RESERVE(renderer->host, uint32_t, most_a_patch * (shape->patch_count + 1), error);
    const bool written = indices &&
                         device->call->write_buffer(device, &mesh->vertices, shape->vertices,
                                                    shape->vertex_count * sizeof *shape->vertices,
                                                    "a mesh's vertices", error) &&
                         device->call->write_buffer(device, &mesh->indices, indices,
                                                    list_indices(mesh, indices) * sizeof *indices,
                                                    "a mesh's triangles", error);
    trn_free(renderer->host, indices);
    return written;
}

static bool upload_heights(terrain_mesh *mesh, const trn_float_picture *heights,
                           terrain_error *error)
{
    const trn_host *host = mesh->renderer->host;
    terrain_device *device = mesh->renderer->device;
    trn_float_picture slopes;
    if (!trn_mesh_slopes_make(&slopes, heights, host, error))
        return false;
    mesh->heights =
        (terrain_texture){TERRAIN_TEXEL_R32F, heights->columns, .height = heights->rows};
    mesh->slopes.format = TERRAIN_TEXEL_RG16F;
    device->call->begin_uploads(device, true);
    const bool made =
        device->call->make_texture(device, &mesh->heights, "a mesh's heights", error) &&
        trn_float_picture_upload(&slopes, &mesh->slopes, device, host, "a mesh's heights", error);
    if (made)
        trn_texture_fill(device, &mesh->heights, 0, 0, heights->values);
    device->call->end_uploads(device);
    trn_free(host, slopes.values);
    return made;
}

static void destroy_meshes(terrain_renderer *renderer)
{
    trn_meshes *meshes = renderer->meshes;
    while (meshes->first)
        terrain_mesh_destroy(meshes->first);
    trn_buffer_free(renderer->device, &meshes->instances);
    trn_buffer_free(renderer->device, &meshes->loose_vertices);
    trn_buffer_free(renderer->device, &meshes->block);
    trn_texture_free(renderer->device, &meshes->poses);
    trn_free(renderer->host, meshes);
    renderer->meshes = NULL;
}

static bool prepare_renderer(terrain_renderer *renderer, terrain_error *error)
{
    if (renderer->meshes)
        return true;
    trn_meshes *meshes = TRN_NEW(renderer->host, trn_meshes, 1, error);
    if (!meshes)
        return false;
    meshes->instances.streamed = meshes->loose_vertices.streamed = true;
    meshes->block = (terrain_buffer){TERRAIN_BUFFER_UNIFORM, .streamed = true};
    renderer->meshes = meshes;
    renderer->destroy_meshes = destroy_meshes;
    return true;
}

terrain_mesh *terrain_mesh_create(terrain_renderer *renderer, const terrain_mesh_desc *desc,
                                  terrain_error *error)
{
    terrain_mesh_desc own;
    if (!renderer) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "A mesh needs a renderer.");
        return NULL;
    }
    if (!TRN_TAKE(&own, desc, "terrain_mesh_desc", error) ||
        !trn_mesh_check(&own, renderer->device->max_texture_size, error) ||
        !prepare_renderer(renderer, error))
        return NULL;
    terrain_mesh *mesh = TRN_NEW(renderer->host, terrain_mesh, 1, error);
    if (!mesh)
        return NULL;
    *mesh = (terrain_mesh){.renderer = renderer,
                           .next = renderer->meshes->first,
                           .surface = own.surface,
                           .phong_strength = own.phong_strength,
                           .indices.use = TERRAIN_BUFFER_INDEX};
    renderer->meshes->first = mesh;

    trn_float_picture heights;
    void *refined = NULL;
    const bool made = trn_mesh_heights_make(&heights, &own, renderer->host, error) &&
                      trn_refine_mesh(&own, &refined, renderer->host, error) &&
                      trn_shape_make(&mesh->shape, &own, &heights, renderer->host, error) &&
                      upload_shape(mesh, error) &&
                      (!heights.values || upload_heights(mesh, &heights, error));
    trn_free(renderer->host, refined);
    trn_free(renderer->host, heights.values);
    if (made)
        return mesh;
    terrain_mesh_destroy(mesh);
    return NULL;
}

void terrain_mesh_destroy(terrain_mesh *mesh)
{
    if (!mesh)
        return;
    const terrain_renderer *renderer = mesh->renderer;
    terrain_mesh **link = &renderer->meshes->first;
    while (*link != mesh)
        link = &(*link)->next;
    *link = mesh->next;
    trn_buffer_free(renderer->device, &mesh->vertices);
    trn_buffer_free(renderer->device, &mesh->indices);
    trn_texture_free(renderer->device, &mesh->heights);
    trn_texture_free(renderer->device, &mesh->slopes);
    trn_shape_free(&mesh->shape, renderer->host);
    trn_free(renderer->host, mesh);
}
