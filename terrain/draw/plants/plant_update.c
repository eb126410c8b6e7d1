/* Decides which cells a view needs, orders them, and takes in those that have come. */
#include "draw/plants/plant_changes.h"
#include "lod/relief_levels.h"
#include "world/for_renderers.h"

/* Cells are ordered this much farther off than they are needed. */
static const float foresight = 1.15F;
/* The finest tiles are loaded for plants up to this many of their widths from the eye. */
static const double fetched_tiles = 4;
/* Below this share of their reach, plants that do not fit are left out. */
static const float least_afforded = 1e-3F;

enum {
    PAGES_AN_UPDATE = 96,
    /* The kinds take turns to be searched, as cells are ordered well ahead of need. */
    FRAMES_A_SEARCH = 6,
    /* Frames after which cells that no view wants are freed. */
    FRAMES_KEPT = 32
};

typedef struct cell_want {
    trn_kind_cells *kind;
    trn_plant_cell *cell; /* NULL for the kind's art. */
    trn_cell_grade grade;
    float distance, urgency;
} cell_want;

typedef struct cell_search {
    terrain_plants *plants;
    const terrain_view *view;
    trn_frustum frustum;
    float nearest_ground, fetched_reach;
    bool settling, thorough; /* A thorough search takes in every kind. */
    bool awaited, crowded;   /* Something in view is not ready; there is no room for more cells. */
    trn_kind_cells *kind;
    trn_plant_ranges ranges, surround_ranges;
    cell_want wants[TRN_PLANT_TASKS]; /* Most urgent first. */
    int32_t want_count;
} cell_search;

static uint64_t count_views(const terrain_renderer *renderer)
{
    uint64_t count = 1;
    for (const terrain_view *view = renderer->views->next; view; view = view->next)
        count++;
    return count;
}

static void add_want(cell_search *search, cell_want want)
{
    const int32_t room = TRN_PLANT_TASKS - search->plants->workers.busy;
    int32_t place = search->want_count;
    search->want_count = trn_least(place + 1, room);
    for (; place > 0 && search->wants[place - 1].urgency > want.urgency; place--)
        if (place < room)
            search->wants[place] = search->wants[place - 1];
    if (place < room)
        search->wants[place] = want;
}

static void consider_cell(cell_search *search, trn_plant_cell *cell, const trn_plant_ranges *ranges,
                          float distance, bool shows)
{
    const bool exact = search->kind->blades || (cell->level == 0 && distance < ranges->exact);
    const trn_cell_grade grade = exact                                           ? TRN_CELL_EXACT
                                 : distance + cell->side < search->fetched_reach ? TRN_CELL_FETCHED
                                                                                 : TRN_CELL_ROUGH;
    const bool improves =
        cell->contents.estimated && (grade > cell->grade || distance < 0.4F * cell->made_from ||
                                     (cell->hasty && search->view->lod.settled));
    const bool hidden = cell->replaced && !cell->stale;
    if (cell->ready && !cell->stale && (hidden || !(improves || (exact && grade > cell->grade)))) {
        search->kind->awaited |= shows && cell->ordered;
        return;
    }
    search->kind->awaited |= shows;
    const float urgency = (distance + cell->side) / ranges->reach * (cell->replaced ? 4.0F : 1.0F) *
                          (shows ? 1.0F : 8.0F);
    if (!cell->ordered && (shows || !search->settling))
        add_want(search, (cell_want){search->kind, cell, grade, distance, urgency});
}

/* Cells take longer to make than patches do, so a narrow lens has them a little to each side. */
static const trn_plant_ranges *ranges_of(const cell_search *search, const trn_plant_cell *cell,
                                         float distance)
{
    const trn_split_criteria *criteria = &search->view->lod.criteria;
    if (!trn_sight_is_narrow(&criteria->sight))
        return &search->ranges;
    const float height = search->ranges.radius * search->kind->rules.size[1];
    const trn_box box = trn_cell_box(cell, criteria->eye.position, 4 * height + distance / 32);
    return trn_is_in_sight(criteria, &box) ? &search->ranges : &search->surround_ranges;
}

/* Cells out of view are made too, but last, so that turning round finds them there. */
// NOLINTNEXTLINE(misc-no-recursion): the tree is under 40 deep.
static bool search_cell(cell_search *search, trn_plant_cell *cell, bool needed,
                        terrain_error *error)
{
    terrain_plants *plants = search->plants;
    if (cell->x > plants->land.extent[0] || cell->z > plants->land.extent[1])
        return true;
    const trn_eye *eye = &search->view->lod.criteria.eye;
    const trn_box box = trn_cell_box(cell, eye->position, 0);
    const float distance = trn_maxf(trn_eye_distance(eye, &box), search->nearest_ground);
    const trn_plant_ranges *ranges = ranges_of(search, cell, distance);
    const bool holds = cell->level <= TRN_TOP_CELL_LEVEL;
    if (cell->level >= TRN_TOP_CELL_LEVEL && distance >= foresight * ranges->reach)
        return true;
    /* What is near may cast a shadow into the view. */
    const float height = search->ranges.radius * search->kind->rules.size[1];
    const trn_box grown = trn_cell_box(cell, search->frustum.origin, 4 * height);
    const bool shows = needed && trn_box_shows(&search->frustum, &grown);
    if (holds)
        consider_cell(search, cell, ranges, distance,
                      cell->level < TRN_TOP_CELL_LEVEL ? needed : shows);
    const float split = trn_minf(ldexpf(ranges->split, cell->level), ranges->reach);
    if (cell->level == 0 || !cell->ready || (holds && distance >= foresight * split))
        return true;
    cell->split_in = plants->updates;
    if (!cell->children) {
        const bool room = plants->memory.cell_count + 4 <= trn_most_plant_cells(plants);
        search->crowded |= !room;
        if (!room || (search->settling && !shows))
            return true;
        if (!trn_cell_split(cell, &plants->memory, &plants->land, error))
            return false;
    }
    for (int i = 0; i < 4 && cell->children; i++)
        trn_cell_read_ahead(&cell->children[i]);
    for (int i = 0; i < 4 && cell->children; i++)
        if (!search_cell(search, &cell->children[i], shows, error))
            return false;
    return true;
}

static bool search_kinds(cell_search *search, terrain_error *error)
{
    search->want_count = 0;
    search->awaited = search->crowded = false;
    const uint64_t frame = search->plants->updates / count_views(search->plants->renderer);
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS; i++) {
        trn_kind_cells *kind = search->kind = &search->plants->kinds[i];
        if (kind->rules.form == TERRAIN_PLANT_OFF)
            continue;
        if (search->thorough || (frame + (uint64_t)i) % FRAMES_A_SEARCH == 0) {
            search->ranges = trn_ranges_in_view(search->plants, kind, search->view);
            search->surround_ranges = trn_ranges_in_surround(search->plants, kind, search->view);
            kind->awaited = false;
            if (!search_cell(search, &kind->root, true, error))
                return false;
        }
        search->awaited |= kind->awaited;
        if (kind->found && !trn_art_of(kind) && kind->rules.form > TERRAIN_PLANT_GRASS) {
            search->awaited = true;
            if (!kind->art_ordered)
                add_want(search, (cell_want){.kind = kind});
        }
    }
    return true;
}

static void order_want(const cell_search *search, const cell_want *want)
{
    terrain_plants *plants = search->plants;
    trn_plant_cell *cell = want->cell;
    trn_plant_task task = {.urgency = want->urgency,
                           .kind = want->kind,
                           .cell = cell,
                           .form = want->kind->rules.form,
                           .climate = plants->climate,
                           .high_quality = plants->high_quality};
    if (cell) {
        task.order =
            (trn_cell_order){want->kind->number,
                             cell->level,
                             {cell->x, cell->z, cell->x + cell->side, cell->z + cell->side},
                             want->kind->blades,
                             want->grade};
        cell->ordered = true;
        cell->stale = false;
        cell->hasty = !search->view->lod.settled && !search->settling;
        cell->grade = want->grade;
        cell->made_from = want->distance;
    } else {
        want->kind->art_ordered = true;
    }
    trn_workers_submit(&plants->workers, &task);
}

/* A still must not depend on which worker is first, so rough cells are never made at the same time
 * as those that load tiles. */
static void order_wants(const cell_search *search)
{
    const bool rough = search->want_count > 0 && search->wants[0].grade == TRN_CELL_ROUGH;
    for (int32_t i = 0; i < search->want_count; i++)
        if (!search->settling || (search->wants[i].grade == TRN_CELL_ROUGH) == rough)
            order_want(search, &search->wants[i]);
}

static void prune_kinds(terrain_plants *plants, uint64_t updates_kept)
{
    for (int32_t i = 0; i < TERRAIN_MAX_PLANT_KINDS && plants->updates >= updates_kept; i++)
        trn_cells_prune(&plants->kinds[i].root, &plants->memory,
                        plants->updates + 1 - updates_kept);
}

static bool take_art(terrain_plants *plants, const trn_plant_task *task, double seconds,
                     terrain_error *error)
{
    task->kind->art_ordered = false;
    if (!trn_art_upload(task->art, plants->renderer, error)) {
        trn_art_destroy(task->art, plants->renderer->device, plants->memory.host);
        return false;
    }
    task->kind->generated = task->art;
    task->kind->art_shown_at = seconds;
    return true;
}

/* Returns whether there was room. */
static bool take_cell(terrain_plants *plants, const trn_plant_task *task, double seconds)
{
    terrain_device *device = plants->renderer->device;
    task->kind->found |= task->contents.count > 0;
    if (trn_cell_take(task->cell, &plants->memory, device, &task->contents, seconds))
        return true;
    trn_free(plants->memory.host, task->contents.texels);
    if (plants->afforded < least_afforded)
        return trn_cell_take(task->cell, &plants->memory, device, &(trn_cell_contents){.low = 1},
                             seconds);
    task->cell->stale = true;
    return false;
}

static bool collect_tasks(cell_search *search, double seconds, terrain_error *error)
{
    terrain_plants *plants = search->plants;
    terrain_device *device = plants->renderer->device;
    trn_plant_task task = {0};
    bool collected = true;
    device->call->begin_uploads(device, plants->renderer->restore_state);
    for (int32_t pages = 0; collected && (pages < PAGES_AN_UPDATE || search->settling) &&
                            trn_workers_collect(&plants->workers, &task);) {
        plants->last_arrival = seconds;
        pages += task.cell ? trn_pages_for(task.contents.count) : PAGES_AN_UPDATE;
        if (task.cell) {
            task.cell->ordered = false;
            task.cell->stale |= task.error.code != TERRAIN_OK || task.contents.premature;
        }
        if (task.error.code != TERRAIN_OK) {
            task.kind->art_ordered &= task.cell != NULL;
            collected = TRN_FAIL(error, task.error.code, "%s", task.error.message);
        } else if (task.contents.premature) {
            collected =
                !search->settling || TRN_FAIL(error, TERRAIN_ERROR_WOULD_WAIT,
                                              "The plants cannot settle yet, as their ground is "
                                              "still being read. Try again later.");
        } else if (task.cell) {
            search->crowded |= !take_cell(plants, &task, seconds);
        } else {
            device->call->end_uploads(device);
            collected = take_art(plants, &task, seconds, error);
            device->call->begin_uploads(device, plants->renderer->restore_state);
        }
    }
    device->call->end_uploads(device);
    return collected;
}

/* When memory runs out, what no view wants goes first, and then everything comes in closer. */
static void fit_budget(terrain_plants *plants, bool crowded, bool settling)
{
    const uint64_t frames = !crowded ? FRAMES_KEPT : settling ? 1 : FRAMES_A_SEARCH + 1;
    const trn_cell_memory *memory = &plants->memory;
    if (crowded || plants->updates % FRAMES_KEPT == 0)
        prune_kinds(plants, frames * count_views(plants->renderer));
    const double used = trn_max(1 - (double)memory->pool.unused_count / memory->pool.page_count,
                                (double)memory->cell_count / (double)trn_most_plant_cells(plants));
    if (crowded && used > 0.7)
        plants->afforded *= 0.9F;
    else if (crowded)
        plants->afforded *= 0.99F;
    else if (used < 0.5)
        plants->afforded = trn_minf(plants->afforded * 1.002F, 1);
}

static bool update_cells(terrain_plants *plants, const terrain_view *view, uint32_t flags,
                         terrain_error *error)
{
    const trn_map *map = trn_world_map(plants->renderer->world);
    const trn_eye *eye = &view->lod.criteria.eye;
    cell_search search = {
        plants,
        view,
        .nearest_ground =
            eye->flat_radius > 0 ? 0 : trn_nearest_ground(&view->lod.tree, eye->position),
        .fetched_reach =
            (float)(fetched_tiles * TRN_TILE_CELLS * trn_min(map->spacing_x, map->spacing_z)),
        .settling = flags & TERRAIN_UPDATE_SETTLE,
        .thorough = flags || plants->changed};
    plants->changed = false;
    trn_camera_frustum(&view->detail_camera, true, &search.frustum);
    const double seconds = flags ? -INFINITY : plants->seconds;
    do {
        plants->updates++;
        if (search.settling && plants->workers.busy > 0)
            trn_jobs_finish(plants->workers.jobs);
        search.crowded = false;
        if (!collect_tasks(&search, seconds, error))
            return false;
        const bool full = search.crowded;
        if (!search_kinds(&search, error))
            return false;
        order_wants(&search);
        search.crowded = (search.crowded || full) && plants->afforded >= least_afforded;
        fit_budget(plants, search.crowded, search.settling);
    } while (search.settling && (search.awaited || search.crowded));
    plants->stats.settled = !search.awaited && trn_eased_in(plants, plants->last_arrival) == 1;
    return true;
}

static bool take_frame(terrain_plants *plants, const terrain_plants_frame *frame,
                       terrain_error *error)
{
    bool usable = isfinite(frame->seconds) && frame->bender_count <= TERRAIN_MAX_BENDERS &&
                  (frame->benders || frame->bender_count == 0) &&
                  !(frame->flags & ~(uint32_t)(TERRAIN_UPDATE_CUT | TERRAIN_UPDATE_SETTLE));
    for (size_t i = 0; usable && i < frame->bender_count; i++) {
        const terrain_bender *bender = &frame->benders[i];
        usable = bender->radius > 0 && isfinite(bender->position[0] + bender->position[1] +
                                                bender->position[2] + bender->radius);
    }
    if (!usable)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A frame of plants needs a finite time, known flags, and at most %d "
                        "benders, each finite and with a radius above 0.",
                        TERRAIN_MAX_BENDERS);
    plants->seconds = frame->seconds;
    plants->bender_count = frame->bender_count;
    for (size_t i = 0; i < frame->bender_count; i++) {
        plants->benders[i].radius = frame->benders[i].radius;
        terrain_point_from_host(&plants->renderer->placement, frame->benders[i].position,
                                plants->benders[i].position);
    }
    return true;
}

bool terrain_plants_update(terrain_plants *plants, terrain_view *view,
                           const terrain_plants_frame *frame, terrain_error *error)
{
    const double start = trn_seconds();
    if (!plants || !view || view->renderer != plants->renderer || !view->asked)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "Updating plants needs a view of their renderer, after its own update.");
    terrain_plants_frame own;
    if (!TRN_TAKE(&own, frame, "terrain_plants_frame", error) ||
        !trn_device_may_update(plants->renderer->device, error) || !take_frame(plants, &own, error))
        return false;
    trn_timer_next_frame(&plants->timer);
    plants->stats = (terrain_plants_stats){.settled = true};
    const bool updated =
        !view->updated ||
        (trn_plants_follow_world(plants, error) &&
         (plants->memory.pool.page_count == 0 || update_cells(plants, view, own.flags, error)));
    plants->stats.update_ms = 1e3 * (trn_seconds() - start);
    return updated;
}
