#include "draw/plants/plant_sweep.h"

/* Those of a kind with no art yet. */
static const int32_t usual_levels = 3;
/* Each level reaches this many times as far as the one before. The last of three or more is too
 * crude to be seen much larger than an impostor. */
static const float level_step = 2.6F, coarsest_step = 1.3F;

void trn_sweep_begin(trn_plant_sweep *sweep, const terrain_plants *plants,
                     const trn_kind_cells *kind, const terrain_view *view,
                     const trn_frustum *frustum)
{
    sweep->plants = plants;
    sweep->kind = kind;
    sweep->eye = &view->lod.criteria.eye;
    sweep->frustum = frustum;
    sweep->stack[0] = &kind->root;
    sweep->depth = kind->rules.form != TERRAIN_PLANT_OFF;
    sweep->ranges = sweep->depth ? trn_ranges_in_view(plants, kind, view) : (trn_plant_ranges){0};
}

/* A cell takes over from its parent with the same plants, and then lets its others grow. */
static void ease_cell(trn_plant_sweep *sweep, const trn_plant_cell *cell)
{
    const bool first = cell->level == TRN_TOP_CELL_LEVEL;
    const float own = cell->level > 0 ? 1 / (float)(1 << 2 * cell->level) : 1.25F;
    const float inherited = first ? 0 : 1 / (float)(4 << 2 * cell->level);
    const trn_plant_cell *top = cell;
    while (top->level < TRN_TOP_CELL_LEVEL)
        top = top->parent;
    sweep->eased = trn_eased_in(sweep->plants, top->shown_at);
    if (sweep->kind->generated)
        sweep->eased =
            trn_minf(sweep->eased, trn_eased_in(sweep->plants, sweep->kind->art_shown_at));
    sweep->rank_limit =
        (inherited + (own - inherited) * trn_eased_in(sweep->plants, cell->shown_at)) *
        sweep->eased;
}

bool trn_sweep_next(trn_plant_sweep *sweep, float farthest)
{
    while (sweep->depth > 0) {
        const trn_plant_cell *cell = sweep->stack[--sweep->depth];
        if (!cell->replaced && cell->contents.count == 0)
            continue;
        const trn_box box = trn_cell_box(cell, sweep->eye->position, 0);
        const float margin = 1.6F * sweep->ranges.radius * sweep->kind->rules.size[1];
        const trn_box grown = trn_cell_box(cell, sweep->frustum->origin, margin);
        sweep->distance = trn_eye_distance(sweep->eye, &box);
        if (sweep->distance >= farthest || !trn_box_shows(sweep->frustum, &grown))
            continue;
        if (!cell->replaced) {
            sweep->cell = cell;
            ease_cell(sweep, cell);
            return true;
        }
        const int nearest = (box.centre[0] < 0) | (box.centre[2] < 0) << 1;
        for (int i = 3; i >= 0; i--) {
            trn_cell_read_ahead(&cell->children[i ^ nearest]);
            sweep->stack[sweep->depth++] = &cell->children[i ^ nearest];
        }
    }
    return false;
}

static float level_at(const trn_plant_sweep *sweep, float distance)
{
    const trn_plant_art *art = trn_art_of(sweep->kind);
    float level = 0, start = sweep->ranges.impostors;
    const int32_t count = art ? art->level_count : usual_levels;
    for (int32_t i = 0; i < count; i++) {
        level += (float)trn_fclamp((distance / start - 1) / TRN_LEVEL_BLEND, 0, 1);
        start /= i == 0 && count > 2 ? coarsest_step : level_step;
    }
    return level;
}

bool trn_sweep_plant(const trn_plant_sweep *sweep, int32_t index, float farthest,
                     trn_swept_plant *plant)
{
    const trn_plant_cell *cell = sweep->cell;
    const trn_pool_texel *record = &cell->contents.texels[index];
    const double *eye = sweep->eye->position, *origin = sweep->frustum->origin;
    const float *place = plant->place;
    trn_record_place(record, cell->side, plant->place);
    const trn_box root = {.centre = {(float)(cell->x - eye[0]) + place[0], place[1] - (float)eye[1],
                                     (float)(cell->z - eye[2]) + place[2]}};
    if (sweep->eye->flat_radius == 0 && trn_dot(root.centre, root.centre) > farthest * farthest)
        return false;
    plant->distance = trn_eye_distance(sweep->eye, &root);
    plant->scale = trn_record_scale(record);
    plant->growth = trn_growth_at(&sweep->ranges, plant->distance,
                                  trn_record_rank(record, cell->level), sweep->rank_limit);
    plant->level = level_at(sweep, plant->distance / plant->scale);
    const float half = 0.55F * sweep->ranges.radius * plant->scale;
    const trn_box box = {{(float)(cell->x - origin[0]) + place[0],
                          place[1] - (float)origin[1] + 0.8F * half,
                          (float)(cell->z - origin[2]) + place[2]},
                         {half, half, half}};
    return plant->growth > 0 && trn_box_shows(sweep->frustum, &box);
}

static terrain_visible_plant describe_plant(const trn_plant_sweep *sweep, int32_t index,
                                            const trn_swept_plant *plant)
{
    const trn_plant_cell *cell = sweep->cell;
    const trn_plant_art *art = trn_art_of(sweep->kind);
    float stance[4];
    trn_record_stance(&cell->contents.texels[index], stance);
    const int32_t level = (int32_t)lroundf(plant->level);
    const bool impostor = level > 0 && level == (art ? art->level_count : usual_levels);
    const float rise = sqrtf(trn_maxf(1 - stance[1] * stance[1] - stance[2] * stance[2], 0));
    return (terrain_visible_plant){
        .id = cell->contents.ids[index],
        .position = {cell->x + plant->place[0], plant->place[1], cell->z + plant->place[2]},
        .up = {stance[1], rise, stance[2]},
        .yaw = stance[0],
        .scale = plant->scale,
        .growth = plant->growth,
        .kind = sweep->kind->number,
        .level = impostor ? TERRAIN_PLANT_IMPOSTOR : level};
}

size_t terrain_plants_in_view(terrain_plants *plants, terrain_view *view,
                              terrain_visible_plant *visible, size_t capacity)
{
    if (!plants || !view || view->renderer != plants->renderer || !view->updated)
        return 0;
    trn_frustum frustum;
    trn_camera_frustum(&view->detail_camera, true, &frustum);
    size_t count = 0;
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        trn_plant_sweep sweep;
        trn_sweep_begin(&sweep, plants, &plants->kinds[i], view, &frustum);
        while (!sweep.kind->blades && trn_sweep_next(&sweep, sweep.ranges.reach)) {
            for (int32_t index = 0; index < sweep.cell->contents.count; index++) {
                trn_swept_plant plant;
                if (!trn_sweep_plant(&sweep, index, sweep.ranges.reach, &plant))
                    continue;
                if (visible && count < capacity)
                    visible[count] = describe_plant(&sweep, index, &plant);
                count++;
            }
        }
    }
    return count;
}
