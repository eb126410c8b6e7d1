#include "draw/mesh/weld.h"

/* Places this close, as a share of the largest coordinate, are one: sin(2 pi) is not quite 0. */
static const float place_tolerance = 1e-6F;
static const float weight_tolerance = 1e-3F;
static const float cell_tolerances = 16;

/* Open addressing. A slot holds an index + 1, or 0. */
typedef struct table {
    uint32_t *slots;
    uint32_t mask;
} table;

static uint32_t first_slot(const table *found, uint32_t a, uint32_t b, uint32_t c)
{
    const uint64_t golden = 0x9E3779B97F4A7C15U;
    return (uint32_t)(((a * golden + b) * golden + c) * golden >> 36) & found->mask;
}

static void clear(const table *found)
{
    memset(found->slots, 0, ((size_t)found->mask + 1) * sizeof *found->slots);
}

static float weight_of(const trn_mesh_vertex *vertex, uint8_t bone)
{
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += vertex->bones[i] == bone ? vertex->weights[i] : 0;
    return sum;
}

static bool are_one(const trn_mesh_vertex *a, const trn_mesh_vertex *b, float tolerance)
{
    bool one = glms_vec3_norm_inf(glms_vec3_sub(a->position, b->position)) <= tolerance;
    for (int i = 0; one && i < 4; i++)
        one = fabsf(weight_of(a, a->bones[i]) - weight_of(b, a->bones[i])) <= weight_tolerance;
    return one;
}

static uint32_t slot_at(const table *found, vec3s place, float tolerance)
{
    uint32_t cell[3];
    for (int i = 0; i < 3; i++)
        cell[i] = (uint32_t)(int32_t)floorf(place.raw[i] / (cell_tolerances * tolerance));
    return first_slot(found, cell[0], cell[1], cell[2]);
}

/* Looks in every cell that the tolerance reaches. */
static const trn_mesh_vertex *find_twin(const trn_shape *shape, const table *found,
                                        const trn_mesh_vertex *vertex, float tolerance)
{
    for (int corner = 0; corner < 8; corner++) {
        vec3s place = vertex->position;
        for (int i = 0; i < 3; i++)
            place.raw[i] += corner >> i & 1 ? tolerance : -tolerance;
        for (uint32_t slot = slot_at(found, place, tolerance); found->slots[slot];
             slot = (slot + 1) & found->mask)
            if (are_one(&shape->vertices[found->slots[slot] - 1], vertex, tolerance))
                return &shape->vertices[found->slots[slot] - 1];
    }
    return NULL;
}

static void weld_vertices(trn_shape *shape, const terrain_mesh_desc *desc, const table *found)
{
    float tolerance = FLT_MIN;
    for (size_t i = 0; i < 3 * desc->triangle_count; i++)
        tolerance =
            fmaxf(tolerance,
                  place_tolerance * glms_vec3_norm_inf(shape->vertices[desc->indices[i]].position));
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        trn_mesh_vertex *vertex = &shape->vertices[i];
        vertex->weld = vertex->index;
        /* No triangle uses a vertex so far out, and its cell would overflow. */
        if (place_tolerance * glms_vec3_norm_inf(vertex->position) > tolerance)
            continue;
        const trn_mesh_vertex *twin = find_twin(shape, found, vertex, tolerance);
        if (twin) {
            vertex->weld = twin->index;
            vertex->position = twin->position;
            memcpy(vertex->bones, twin->bones, sizeof vertex->bones);
            memcpy(vertex->weights, twin->weights, sizeof vertex->weights);
            continue;
        }
        uint32_t slot = slot_at(found, vertex->position, tolerance);
        while (found->slots[slot])
            slot = (slot + 1) & found->mask;
        found->slots[slot] = i + 1;
    }
}

static void list_patches(trn_shape *shape, const terrain_mesh_desc *desc)
{
    for (size_t i = 0; i < desc->triangle_count; i++) {
        const uint32_t *corners = &desc->indices[3 * i];
        trn_mesh_patch patch;
        bool collapsed = false;
        for (int k = 0; k < 3; k++) {
            patch.corners[k] = corners[k];
            patch.across[k][0] = corners[(k + 1) % 3];
            patch.across[k][1] = corners[(k + 2) % 3];
            collapsed |=
                shape->vertices[corners[k]].weld == shape->vertices[corners[(k + 1) % 3]].weld;
        }
        if (!collapsed)
            shape->patches[shape->patch_count++] = patch;
    }
}

/* Edge 3 * patch + k faces the patch's corner k. */
typedef struct edge {
    uint32_t ends[2];
    uint32_t low, high; /* What it is known by. */
    bool descends;
} edge;

static edge edge_of(const trn_shape *shape, uint32_t index, bool by_weld)
{
    edge made;
    uint32_t names[2];
    for (uint32_t end = 0; end < 2; end++) {
        made.ends[end] = shape->patches[index / 3].corners[(index + 1 + end) % 3];
        names[end] = by_weld ? (uint32_t)shape->vertices[made.ends[end]].weld : made.ends[end];
    }
    made.descends = names[0] > names[1];
    made.low = names[made.descends];
    made.high = names[!made.descends];
    return made;
}

static void take_ends(trn_shape *shape, uint32_t index, const edge *own, const edge *other)
{
    const bool opposed = own->descends != other->descends;
    uint32_t *across = shape->patches[index / 3].across[index % 3];
    across[0] = other->ends[opposed];
    across[1] = other->ends[!opposed];
}

static void pair_edges(trn_shape *shape, const table *found, bool *paired, bool by_weld)
{
    clear(found);
    for (uint32_t index = 0; index < 3 * shape->patch_count; index++) {
        if (paired[index])
            continue;
        const edge own = edge_of(shape, index, by_weld);
        uint32_t slot = first_slot(found, own.low, own.high, 0);
        for (; found->slots[slot]; slot = (slot + 1) & found->mask) {
            const uint32_t waiting = found->slots[slot] - 1;
            const edge other = edge_of(shape, waiting, by_weld);
            if (other.low != own.low || other.high != own.high)
                continue;
            if (!paired[waiting]) {
                take_ends(shape, index, &own, &other);
                take_ends(shape, waiting, &other, &own);
                paired[index] = paired[waiting] = true;
            }
            break;
        }
        found->slots[slot] = index + 1;
    }
}

bool trn_weld(trn_shape *shape, const terrain_mesh_desc *desc, const trn_host *host,
              terrain_error *error)
{
    const size_t edges = 3 * desc->triangle_count;
    size_t size = 2;
    while (size < 2 * edges || size < 2 * desc->vertex_count)
        size *= 2;
    const table found = {TRN_NEW(host, uint32_t, size, error), (uint32_t)size - 1};
    bool *paired = TRN_NEW(host, bool, edges, error);
    const bool made = found.slots && paired;
    if (made) {
        weld_vertices(shape, desc, &found);
        list_patches(shape, desc);
        /* Where more than two triangles meet, those that share their vertices belong together. */
        pair_edges(shape, &found, paired, false);
        pair_edges(shape, &found, paired, true);
    }
    trn_free(host, found.slots);
    trn_free(host, paired);
    return made;
}
