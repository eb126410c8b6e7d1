#include "draw/ground/ground_geometry.h"

#include "trn_shader.h"

#define GROUND_SHARED                                                                              \
    trn_shader_common_glsl, trn_shader_pages_glsl, trn_shader_fine_edits_glsl,                     \
        trn_shader_detail_glsl
#define GROUND_VERTEX                                                                              \
    GROUND_SHARED, trn_shader_surface_glsl, trn_shader_morph_glsl, trn_shader_cache_glsl,          \
        trn_shader_relief_lattice_glsl, trn_shader_relief_vertex_glsl,                             \
        trn_shader_vertex_outputs_glsl, trn_shader_vertex_glsl
#define GROUND_FRAGMENT                                                                            \
    GROUND_SHARED, trn_shader_srgb_glsl, trn_shader_shading_glsl, trn_shader_ground_frag
/* The detail picture holds the value, and its slope along x and z for each repeat. */
#define GROUND_SAMPLERS                                                                            \
    .samplers = {{"trn_detail", TERRAIN_SAMPLER_2D},                                               \
                 {"trn_near_cache", TERRAIN_SAMPLER_UINT_ARRAY},                                   \
                 {"trn_far_cache", TERRAIN_SAMPLER_ARRAY}}
#define GRID_TRAITS                                                                                \
    .pieces = {[TERRAIN_STAGE_VERTEX] = {GROUND_VERTEX, trn_shader_grid_vert},                     \
               [TERRAIN_STAGE_FRAGMENT] = {GROUND_FRAGMENT}},                                      \
    .vertices = &trn_grid_layout, GROUND_SAMPLERS

static const terrain_vertex_layout plain_records = {sizeof(trn_patch), 1, {{TERRAIN_UINTS, 4, 0}}};
static const terrain_vertex_layout relief_records = {
    sizeof(trn_relief_patch), 2, {{TERRAIN_UINTS, 4, 0}, {TERRAIN_UINTS, 1, sizeof(trn_patch)}}};

const trn_geometry_stages trn_tessellated_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {trn_shader_patch_vert},
               [TERRAIN_STAGE_CONTROL] = {trn_shader_levels_glsl, trn_shader_patch_tesc},
               [TERRAIN_STAGE_EVALUATION] = {GROUND_VERTEX, trn_shader_patch_tese},
               [TERRAIN_STAGE_FRAGMENT] = {GROUND_FRAGMENT}},
    .vertices = &plain_records,
    .patch_points = 1,
    GROUND_SAMPLERS};

const trn_geometry_stages trn_tessellated_relief_stages = {
    .pieces = {[TERRAIN_STAGE_VERTEX] = {trn_shader_patch_vert},
               [TERRAIN_STAGE_CONTROL] = {GROUND_SHARED, trn_shader_surface_glsl,
                                          trn_shader_levels_glsl, trn_shader_relief_patch_tesc},
               [TERRAIN_STAGE_EVALUATION] = {GROUND_VERTEX, trn_shader_patch_tese},
               [TERRAIN_STAGE_FRAGMENT] = {GROUND_FRAGMENT}},
    .vertices = &relief_records,
    .patch_points = 1,
    GROUND_SAMPLERS};

const trn_geometry_stages trn_grid_stages = {GRID_TRAITS, .instances = &plain_records};
const trn_geometry_stages trn_grid_relief_stages = {GRID_TRAITS, .instances = &relief_records};

bool trn_backend_create(trn_backend *backend, terrain_device *device, const trn_host *host,
                        terrain_error *error)
{
    /* Until the probe says otherwise, the tessellator is taken to cut as the grids do. If it
     * does not, morphing is a little less smooth for those frames, and nothing cracks. */
    *backend =
        (trn_backend){.device = device, .host = host, .tessellator = {TRN_GRID_DIAGONALS, true}};
    if (!device->tessellates) {
        backend->probe = TRN_PROBE_FAILED;
        trn_set_error(&backend->why_not, TERRAIN_ERROR_GRAPHICS, "%s", device->why_no_tessellation);
    }
    return trn_patch_grids_make(&backend->grids, device, host, error);
}

void trn_backend_destroy(trn_backend *backend)
{
    trn_texture_free(backend->device, &backend->probe_picture);
    trn_buffer_free(backend->device, &backend->grids.vertices);
    trn_buffer_free(backend->device, &backend->grids.indices);
}

/* Want of memory says nothing of the tessellator, so the next update tries again. */
static bool probe(trn_backend *backend, terrain_error *error)
{
    backend->probe = trn_probe_tessellator(backend->device, &backend->probe_picture,
                                           &backend->tessellator, &backend->why_not);
    if (backend->probe != TRN_PROBE_FAILED || backend->why_not.code != TERRAIN_ERROR_MEMORY)
        return true;
    backend->probe = TRN_PROBE_AWAITED;
    return TRN_FAIL(error, TERRAIN_ERROR_MEMORY, "%s", backend->why_not.message);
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
    terrain_device *device = backend->device;
    if (backend->probe == TRN_PROBE_AWAITED && !device->reads_late)
        (void)probe(backend, NULL);
    if (backend->probe == TRN_PROBE_FAILED) {
        trn_log(backend->host, choice == TRN_CHOOSE_AUTO ? TERRAIN_LOG_INFO : TERRAIN_LOG_WARNING,
                "Back end: vertex. %s", backend->why_not.message);
        return;
    }
    backend->in_use = TERRAIN_BACKEND_TESSELLATION;
    if (backend->probe == TRN_PROBE_PASSED)
        trn_log(backend->host, TERRAIN_LOG_INFO, "Back end: tessellation, as %s drew a test patch.",
                device->name);
}

bool trn_backend_follow_probe(trn_backend *backend, terrain_error *error)
{
    if (backend->probe != TRN_PROBE_AWAITED || backend->in_use != TERRAIN_BACKEND_TESSELLATION)
        return true;
    if (!probe(backend, error))
        return false;
    backend->chosen = backend->probe == TRN_PROBE_AWAITED;
    trn_backend_choose(backend, backend->choice);
    return true;
}

void trn_backend_give_up(trn_backend *backend, const terrain_error *why)
{
    backend->probe = TRN_PROBE_FAILED;
    backend->chosen = false;
    backend->why_not = *why;
    trn_backend_choose(backend, backend->choice);
}

trn_geometry trn_vertex_geometry(const trn_values *values)
{
    const trn_surface_values *surface = &values->surface;
    const uint32_t switches = (surface->smoothing == TRN_SMOOTHING_CUBIC ? TRN_CUBIC : 0U) |
                              (surface->detail_height != 0 ? TRN_DETAIL : 0U) |
                              (surface->normals == TRN_NORMALS_PIXEL ? TRN_PIXEL_NORMALS : 0U);
    return (trn_geometry){&trn_grid_stages, switches, TRN_GRID_DIAGONALS};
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

const trn_geometry_stages *trn_stages_for(const trn_geometry *geometry, const trn_patch_run *run)
{
    if (!(run->switches & TRN_RELIEF))
        return geometry->stages;
    return geometry->stages == &trn_grid_stages ? &trn_grid_relief_stages
                                                : &trn_tessellated_relief_stages;
}

bool trn_backend_submit(const trn_backend *backend, const trn_geometry *geometry,
                        trn_grid_form form, terrain_handle buffer, const trn_patch_run *run,
                        int32_t most_triangles, terrain_error *error)
{
    terrain_device *device = backend->device;
    const bool tessellated = geometry->stages != &trn_grid_stages;
    if (tessellated && device->software)
        most_triangles = TRN_SOFTWARE_DRAW_VERTICES;
    const int32_t side = (1 << run->level_bits) + 1;
    const int32_t each_draw =
        most_triangles ? trn_most(most_triangles / (2 * side * side), 1) : run->count;
    for (int32_t done = 0; done < run->count; done += each_draw) {
        const terrain_vertex_stream records = {run->switches & TRN_RELIEF ? &relief_records
                                                                          : &plain_records,
                                               buffer, run->first + done};
        const int32_t count = trn_least(run->count - done, each_draw);
        terrain_draw_call call = {TERRAIN_PATCHES, .patch_points = 1, .vertices = records,
                                  .count = count};
        if (!tessellated) {
            call = trn_patch_grid_call(&backend->grids, run->level_bits, form);
            call.instances = records;
            call.instance_count = count;
        }
        if (!device->call->draw(device, &call, error))
            return false;
    }
    return true;
}

static bool has_coarse_edges(const trn_geometry *geometry)
{
    return geometry->switches & (TRN_STITCHES | TRN_FRACTIONAL_EVEN | TRN_FRACTIONAL_ODD);
}

uint64_t trn_count_triangles(const trn_geometry *geometry, const trn_patch *patches, int32_t count)
{
    const uint64_t side = TRN_PATCH_CELLS + (geometry->switches & TRN_FRACTIONAL_ODD ? 1 : 0);
    uint64_t resting_edges = 0;
    for (int32_t i = 0; i < count && has_coarse_edges(geometry); i++) {
        uint32_t edges;
        memcpy(&edges, patches[i].edges, sizeof edges);
        /* Sets the top bit of each byte that is 0, and adds those bits up. */
        const uint32_t zeros = ~(((edges & 0x7F7F7F7FU) + 0x7F7F7F7FU) | edges) & 0x80808080U;
        resting_edges += (zeros >> 7) * 0x01010101U >> 24;
    }
    return 2 * (side * side * (uint64_t)count - resting_edges);
}

uint64_t trn_count_relief_triangles(const trn_geometry *geometry, const trn_relief_patch *patch)
{
    const uint64_t spare = geometry->switches & TRN_FRACTIONAL_ODD ? 1 : 0;
    const uint64_t side = (1U << trn_level_bits(patch->levels, TRN_INNER_LEVEL)) + spare;
    if (geometry->stages == &trn_grid_stages)
        return 2 * side * side;
    /* The cells inside the outer ring, and the ring's four strips. */
    uint64_t triangles = 2 * (side - 2) * (side - 2) + 4 * (side - 2);
    for (int edge = 0; edge < 4; edge++) {
        const int32_t bits = trn_level_bits(patch->levels, edge);
        triangles +=
            (1U << (has_coarse_edges(geometry) ? bits : trn_most(bits, TRN_LEAST_LEVEL_BITS))) +
            spare;
    }
    return triangles;
}
