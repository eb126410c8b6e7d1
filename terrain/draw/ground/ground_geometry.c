#include "draw/ground/ground_geometry.h"

#include "trn_shader.h"

#define SHARED trn_shader_common_glsl, trn_shader_pages_glsl, trn_shader_detail_glsl
#define SURFACE SHARED, trn_shader_surface_glsl, trn_shader_morph_glsl, trn_shader_vertex_glsl
#define SAMPLERS                                                                                   \
    {                                                                                              \
        "trn_heights", "trn_slopes", "trn_curvatures", "trn_pictures", "trn_page_table",           \
            "trn_detail"                                                                           \
    }
#define FRAGMENT SHARED, trn_shader_srgb_glsl, trn_shader_shading_glsl, trn_shader_ground_frag

const trn_geometry_stages trn_tessellated_stages = {
    .pieces =
        {
            [TRN_STAGE_VERTEX] = {trn_shader_patch_vert},
            [TRN_STAGE_CONTROL] = {trn_shader_patch_tesc},
            [TRN_STAGE_EVALUATION] = {SURFACE, trn_shader_patch_tese},
            [TRN_STAGE_FRAGMENT] = {FRAGMENT},
        },
    .samplers = SAMPLERS};

const trn_geometry_stages trn_grid_stages = {
    .pieces =
        {
            [TRN_STAGE_VERTEX] = {SURFACE, trn_shader_grid_vert},
            [TRN_STAGE_FRAGMENT] = {FRAGMENT},
        },
    .samplers = SAMPLERS};

enum {
    GRID_SIDE = TRN_PATCH_CELLS + 1,
    GRID_VERTICES = GRID_SIDE * GRID_SIDE,
    GRID_TRIANGLES = 2 * TRN_PATCH_CELLS * TRN_PATCH_CELLS,
    GRID_CORNERS = 3 * GRID_TRIANGLES,
    /* Every diagonal points at the middle, as morphing needs in the corner cells. */
    GRID_DIAGONALS = 0xCC33
};

/* The shared vertices, then each triangle's own; the triangles' indices, then their lines'. */
typedef struct patch_grid {
    float places[GRID_VERTICES + GRID_CORNERS][2];
    uint32_t indices[3 * GRID_CORNERS];
} patch_grid;

static void make_grid(patch_grid *made)
{
    /* Anticlockwise from above, starting at the north-west corner. */
    static const int ring[4] = {0, GRID_SIDE, GRID_SIDE + 1, 1};
    for (int corner = 0; corner < GRID_CORNERS; corner++) {
        const int cell = corner / 6;
        const int turn = !(GRID_DIAGONALS >> cell & 1) + 2 * (corner / 3 % 2) + corner % 3;
        made->indices[corner] = (uint32_t)(cell / TRN_PATCH_CELLS * GRID_SIDE +
                                           cell % TRN_PATCH_CELLS + ring[turn % 4]);
    }
    for (int corner = 0; corner < GRID_CORNERS; corner++) {
        made->indices[GRID_CORNERS + 2 * corner] = made->indices[corner];
        made->indices[GRID_CORNERS + 2 * corner + 1] =
            made->indices[corner - corner % 3 + (corner + 1) % 3];
    }
    for (int i = 0; i < GRID_VERTICES + GRID_CORNERS; i++) {
        const int vertex = i < GRID_VERTICES ? i : (int)made->indices[i - GRID_VERTICES];
        const int row = vertex / GRID_SIDE;
        made->places[i][0] = (float)(vertex % GRID_SIDE);
        made->places[i][1] = (float)row;
    }
}

bool trn_backend_create(trn_backend *backend, trn_device *device, const trn_host *host,
                        terrain_error *error)
{
    *backend = (trn_backend){device, host, .grid_indices.use = TRN_INDEX_BUFFER};
    patch_grid made;
    make_grid(&made);
    return device->call->write_buffer(device, &backend->grid_vertices, made.places,
                                      sizeof made.places, "the patches' buffers", error) &&
           device->call->write_buffer(device, &backend->grid_indices, made.indices,
                                      sizeof made.indices, "the patches' buffers", error);
}

void trn_backend_destroy(trn_backend *backend)
{
    trn_buffer_free(backend->device, &backend->grid_vertices);
    trn_buffer_free(backend->device, &backend->grid_indices);
}

void trn_backend_choose(trn_backend *backend, trn_backend_choice choice)
{
    if (backend->chosen && backend->choice == choice)
        return;
    backend->chosen = true;
    backend->choice = choice;
    backend->in_use = TERRAIN_BACKEND_VERTEX;
    if (choice == TRN_CHOOSE_VERTEX) {
        trn_log(backend->host, TERRAIN_LOG_INFO, "Back end: vertex, as tessellation.backend asks.");
        return;
    }
    trn_device *device = backend->device;
    if (!backend->probed)
        backend->tessellates =
            device->call->probe_tessellator(device, &backend->tessellator, &backend->why_not);
    backend->probed = true;
    if (!backend->tessellates) {
        trn_log(backend->host, choice == TRN_CHOOSE_AUTO ? TERRAIN_LOG_INFO : TERRAIN_LOG_WARNING,
                "Back end: vertex. %s", backend->why_not.message);
        return;
    }
    backend->in_use = TERRAIN_BACKEND_TESSELLATION;
    trn_log(backend->host, TERRAIN_LOG_INFO, "Back end: tessellation, as %s drew a test patch.",
            device->name);
}

void trn_backend_give_up(trn_backend *backend, const terrain_error *why)
{
    backend->tessellates = backend->chosen = false;
    backend->why_not = *why;
    trn_backend_choose(backend, backend->choice);
}

trn_geometry trn_vertex_geometry(const trn_values *values)
{
    const trn_surface_values *surface = &values->surface;
    const uint32_t switches = (surface->smoothing == TRN_SMOOTHING_CUBIC ? TRN_CUBIC : 0U) |
                              (surface->detail_height != 0 ? TRN_DETAIL : 0U) |
                              (surface->normals == TRN_NORMALS_PIXEL ? TRN_PIXEL_NORMALS : 0U);
    return (trn_geometry){&trn_grid_stages, switches, GRID_DIAGONALS};
}

trn_geometry trn_backend_geometry(const trn_backend *backend, const trn_values *values)
{
    trn_geometry geometry = trn_vertex_geometry(values);
    if (backend->in_use == TERRAIN_BACKEND_VERTEX)
        return geometry;
    geometry.stages = &trn_tessellated_stages;
    geometry.diagonals = backend->tessellator.diagonals;
    if (values->tessellation.spacing == TRN_SPACING_FRACTIONAL_EVEN)
        geometry.switches |= TRN_FRACTIONAL_EVEN;
    else if (values->tessellation.spacing == TRN_SPACING_FRACTIONAL_ODD)
        geometry.switches |= TRN_FRACTIONAL_ODD;
    else if (backend->tessellator.stitches)
        geometry.switches |= TRN_STITCHES;
    return geometry;
}

bool trn_backend_submit(const trn_backend *backend, const trn_geometry *geometry,
                        trn_grid_form form, trn_handle patches, int32_t first, int32_t count,
                        terrain_error *error)
{
    static const trn_vertex_layout record = {
        sizeof(trn_patch), 1, {{TRN_UINTS, 4, 0}}};
    static const trn_vertex_layout place = {
        2 * sizeof(float), 1, {{TRN_FLOATS, 2, 0}}};
    trn_device *device = backend->device;
    const trn_vertex_stream records = {&record, patches, first};
    if (count == 0)
        return true;
    if (geometry->stages == &trn_grid_stages) {
        const bool lines = form == TRN_GRID_LINES, indexed = form != TRN_GRID_UNINDEXED;
        const trn_draw_call call = {.primitive = lines ? TRN_LINES : TRN_TRIANGLES,
                                    .vertices = {&place, backend->grid_vertices.handle, 0},
                                    .instances = records,
                                    .indices = indexed ? backend->grid_indices.handle : 0,
                                    .first = lines     ? GRID_CORNERS
                                             : indexed ? 0
                                                       : GRID_VERTICES,
                                    .count = lines ? 2 * GRID_CORNERS : GRID_CORNERS,
                                    .instance_count = count};
        return device->call->draw(device, &call, error);
    }
    const int32_t batch = device->software ? TRN_SOFTWARE_DRAW_VERTICES / 64 : count;
    trn_draw_call call = {TRN_PATCHES, .patch_points = 1, .vertices = records};
    for (; call.first < count; call.first += batch) {
        call.count = trn_least(count - call.first, batch);
        if (!device->call->draw(device, &call, error))
            return false;
    }
    return true;
}

uint64_t trn_count_triangles(const trn_geometry *geometry, const trn_patch *patches, int32_t count)
{
    const uint64_t side = TRN_PATCH_CELLS + (geometry->switches & TRN_FRACTIONAL_ODD ? 1 : 0);
    uint64_t triangles = 2 * side * side * (uint64_t)count;
    if (geometry->switches & (TRN_STITCHES | TRN_FRACTIONAL_EVEN | TRN_FRACTIONAL_ODD))
        for (int32_t i = 0; i < count; i++)
            for (int edge = 0; edge < 4; edge++)
                triangles -= patches[i].edges[edge] == 0 ? 2 : 0;
    return triangles;
}
