#include "draw/plants/blade_pass.h"

enum {
    BLADES_A_RUN = 48,
    /* Blades have 1, 2 or 4 segments, and 1, 3 or 7 triangles. */
    BLADE_CUTS = 3,
    BLADE_TRIANGLES = 11,
    VERTEX_NUMBERS_A_BLADE = 16,
    BLADES_A_TUFT = 63
};

/* A blade is straight while it is at most this many pixels long. */
static const float straight_pixels = 50;
/* Thinner ones would flicker. */
static const float least_width_pixels = 1.9F;
/* Blades a square metre. */
static const float most_blades = 1200;

typedef struct tile_blades {
    trn_blade_run first;
    uint32_t count;
} tile_blades;

static bool make_blade_indices(terrain_plants *plants, terrain_error *error)
{
    uint32_t indices[3 * BLADE_TRIANGLES * BLADES_A_RUN], *next = indices;
    for (uint32_t cut = BLADE_CUTS; cut-- > 0;)
        for (uint32_t blade = 0; blade < BLADES_A_RUN; blade++)
            for (uint32_t corner = 0; corner < 3 * ((2U << cut) - 1); corner++)
                *next++ = blade * VERTEX_NUMBERS_A_BLADE + corner / 3 + corner % 3;
    terrain_device *device = plants->renderer->device;
    return device->call->write_buffer(device, &plants->blade_indices, indices, sizeof indices,
                                      "blades of grass", error);
}

/* The sites round one tile of a cell. */
typedef struct tile_ground {
    float low, high, most_density, mean_density;
} tile_ground;

static tile_ground survey_tile(const trn_plant_cell *cell, int32_t column, int32_t row)
{
    const int32_t gaps = TRN_GRASS_SITES - 1, rounding = (1 << cell->level) - 1;
    tile_ground ground = {INFINITY, -INFINITY, 0, 0};
    float count = 0;
    for (int32_t j = row * gaps >> cell->level; j <= ((row + 1) * gaps + rounding) >> cell->level;
         j++) {
        for (int32_t i = column * gaps >> cell->level;
             i <= ((column + 1) * gaps + rounding) >> cell->level; i++) {
            float site[2];
            memcpy(site, cell->contents.texels[j * TRN_GRASS_SITES + i].words, sizeof site);
            ground = (tile_ground){trn_minf(ground.low, site[0]), trn_maxf(ground.high, site[0]),
                                   trn_maxf(ground.most_density, site[1]),
                                   ground.mean_density + trn_maxf(site[1], 0)};
            count++;
        }
    }
    ground.mean_density /= count;
    return ground;
}

static bool list_tile(trn_plant_drawing *drawing, const trn_plant_sweep *sweep, int32_t column,
                      int32_t row, terrain_error *error)
{
    const trn_plant_cell *cell = sweep->cell;
    const double x = cell->x + column * (double)TRN_GRASS_TILE,
                 z = cell->z + row * (double)TRN_GRASS_TILE;
    trn_plant_cell tile = {
        .x = x, .z = z, .side = TRN_GRASS_TILE, .low = cell->low, .high = cell->high};
    const float margin = sweep->ranges.radius * sweep->kind->rules.size[1];
    const trn_box roughly = trn_cell_box(&tile, sweep->frustum->origin, margin);
    const trn_box from_eye = trn_cell_box(&tile, sweep->eye->position, 0);
    if (trn_eye_distance(sweep->eye, &from_eye) >= sweep->ranges.reach ||
        !trn_box_shows(sweep->frustum, &roughly))
        return true;
    const tile_ground ground = survey_tile(cell, column, row);
    tile.low = ground.low;
    tile.high = ground.high;
    const trn_box grown = trn_cell_box(&tile, sweep->frustum->origin, margin);
    trn_box box = trn_cell_box(&tile, sweep->eye->position, 0);
    const float distance = trn_eye_distance(sweep->eye, &box);
    if (distance >= sweep->ranges.reach || !trn_box_shows(sweep->frustum, &grown))
        return true;

    const float full = drawing->uniforms.blades.y, straight = drawing->uniforms.plant_ranges.x;
    const float blades =
        full * ground.most_density * trn_minf(trn_kept_at(&sweep->ranges, distance), 1);
    const double *anchor = drawing->pass.view->anchor;
    const uint32_t seed =
        trn_scramble((uint32_t)(x / TRN_GRASS_TILE) + (uint32_t)sweep->kind->number);
    trn_blade_run run = {{(float)(x - anchor[0]), (float)(z - anchor[2]),
                          (float)(cell->x - anchor[0]), (float)(cell->z - anchor[2])},
                         {cell->side, sweep->eased},
                         .first_texel = cell->contents.pages[0].first_texel,
                         .seed = trn_scramble(seed + (uint32_t)(z / TRN_GRASS_TILE)),
                         .segments = 4 * distance < straight ? 4
                                     : distance < straight   ? 2
                                                             : 1};
    tile_blades *place = trn_scratch_add(&drawing->plants->picked, drawing->plants->memory.host,
                                         sizeof *place, error);
    if (!place)
        return false;
    *place = (tile_blades){run, (uint32_t)blades};
    box.half[0] = box.half[2] = 0;
    const float middle = trn_eye_distance(sweep->eye, &box);
    if (trn_box_shows(
            sweep->frustum,
            &(trn_box){{grown.centre[0], grown.centre[1], grown.centre[2]}, {0, box.half[1], 0}}))
        drawing->counts.blades += (uint32_t)(full * ground.mean_density *
                                             trn_minf(trn_kept_at(&sweep->ranges, middle), 1));
    return true;
}

static void describe_blades(trn_plant_drawing *drawing, const trn_plant_sweep *sweep)
{
    const trn_plant_kind *rules = &sweep->kind->rules;
    const float focal = trn_plant_focal(drawing->plants, drawing->pass.view);
    const float blades = trn_minf(rules->density * BLADES_A_TUFT, most_blades);
    trn_plant_uniforms *uniforms = &drawing->uniforms;
    /* Sparse grass stands in large tufts, with bare ground between. */
    uniforms->plant_size.y = rules->density < 3 ? 5 : 2;
    uniforms->blades = (trn_vec4){TRN_GRASS_TILE, blades * TRN_GRASS_TILE * TRN_GRASS_TILE,
                                  rules->size[0], rules->size[1]};
    uniforms->plant_ranges =
        (trn_vec4){(rules->size[0] + rules->size[1]) / 2 * focal / straight_pixels,
                   least_width_pixels / focal, sweep->ranges.thinning, sweep->ranges.reach};
}

/* Blades with the most segments are the nearest, and so go first. */
static bool draw_blade_runs(trn_plant_drawing *drawing, terrain_error *error)
{
    terrain_plants *plants = drawing->plants;
    const tile_blades *tiles = plants->picked.items;
    int32_t ends[BLADE_CUTS] = {0};
    plants->streamed.count = 0;
    for (int32_t cut = 0; cut < BLADE_CUTS; cut++) {
        for (size_t i = 0; i < plants->picked.count; i++) {
            trn_blade_run run = tiles[i].first;
            for (; run.segments == 4U >> cut && run.first_blade < tiles[i].count;
                 run.first_blade += BLADES_A_RUN) {
                trn_blade_run *place =
                    trn_scratch_add(&plants->streamed, plants->memory.host, sizeof run, error);
                if (!place)
                    return false;
                *place = run;
            }
        }
        ends[cut] = (int32_t)plants->streamed.count;
    }
    if (plants->streamed.count == 0)
        return true;
    terrain_device *device = plants->renderer->device;
    bool drawn = trn_plants_send_instances(plants, &plants->streamed, sizeof(trn_blade_run), error);
    terrain_draw_call call = {
        .instances = {trn_blade_stages.instances, plants->instances.handle, 0},
        .indices = plants->blade_indices.handle};
    for (int32_t cut = 0; cut < BLADE_CUTS && drawn; cut++) {
        call.count = 3 * BLADES_A_RUN * ((8 >> cut) - 1);
        call.instance_count = ends[cut] - call.instances.first;
        drawn = call.instance_count == 0 || device->call->draw(device, &call, error);
        drawing->counts.triangles += (uint64_t)call.instance_count * (uint64_t)call.count / 3;
        call.first += call.count;
        call.instances.first = ends[cut];
    }
    return drawn;
}

bool trn_draw_blades(trn_plant_drawing *drawing, const trn_kind_cells *kind, terrain_error *error)
{
    terrain_plants *plants = drawing->plants;
    trn_plant_sweep sweep;
    trn_sweep_begin(&sweep, plants, kind, drawing->pass.view, &drawing->pass.frustum);
    describe_blades(drawing, &sweep);
    plants->picked.count = 0;
    while (trn_sweep_next(&sweep, sweep.ranges.reach)) {
        const int32_t across = 1 << sweep.cell->level;
        for (int32_t row = 0; row < across; row++)
            for (int32_t column = 0; column < across; column++)
                if (!list_tile(drawing, &sweep, column, row, error))
                    return false;
    }
    return plants->picked.count == 0 ||
           ((plants->blade_indices.room || make_blade_indices(plants, error)) &&
            (drawing->pass.given.depth_only ||
             trn_look_bind_materials(&plants->renderer->look, &drawing->pass.bindings, error)) &&
            trn_plants_use(drawing, &trn_blade_stages, error) && draw_blade_runs(drawing, error));
}
