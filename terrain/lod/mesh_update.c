#include "lod/mesh_update.h"

#include "lod/refine.h"

enum {
    MOST_FAMILIES = 1 << 20,
    /* As trn_refinement counts it, for a picture 1,080 pixels high. It is about a millisecond. */
    WORK_AN_UPDATE = 11000,
    WORK_OF_UPLOAD = 700
};

/* Half of what the tessellator can, as a patch whose weight eases needs twice its level. */
static const float relief_segments_a_cell = 8;

/* Each split turns one patch into four. */
int32_t trn_family_limit(const trn_tessellation_values *values)
{
    const int32_t segments = TRN_PATCH_CELLS + (values->spacing == TRN_SPACING_FRACTIONAL_ODD);
    const int32_t families = (values->max_triangles / (2 * segments * segments) - 1) / 3;
    return families < 1 ? 1 : families < MOST_FAMILIES ? families : MOST_FAMILIES;
}

static trn_edge_rule rule_for_lens(const trn_lod *lod, float focal)
{
    const trn_map *map = trn_world_map(lod->residency->world);
    const trn_vertex_lattice *lattice = &lod->tree.surface.lattice;
    trn_edge_rule rule = trn_edge_rule_make(
        &lod->values.tessellation, focal, trn_budget_density(&lod->budget),
        fmax(map->spacing_x, map->spacing_z),
        hypot(lattice->last[0] * lattice->unit[0], lattice->last[1] * lattice->unit[1]));
    const trn_cache_plan *caches = &lod->caches;
    rule.relief_reach = caches->relief_reach;
    rule.relief_cell_pixels = (float)trn_max(lattice->unit[0], lattice->unit[1]) *
                              relief_segments_a_cell * focal / caches->relief_start;
    return rule;
}

static void make_rules(trn_lod *lod)
{
    const trn_map *map = trn_world_map(lod->residency->world);
    lod->criteria.rule = rule_for_lens(lod, lod->criteria.sight.focal);
    lod->criteria.surround_rule = rule_for_lens(lod, lod->criteria.sight.surround_focal);
    lod->criteria.aside = trn_budget_aside(&lod->budget);
    lod->criteria.least_distance =
        trn_budget_least_cells(&lod->budget) * (float)fmax(map->spacing_x, map->spacing_z);
}

static float load_of(const trn_patch_tree *tree, const trn_refinement *job)
{
    return trn_maxf((float)tree->count / (float)job->family_limit,
                    trn_maxf((float)tree->tiles_held / (float)job->tile_limit,
                             (float)tree->fine_held / (float)job->fine_limit));
}

/* The budgets that have kept a patch from splitting, or have shrunk below what is in use. */
static uint32_t budgets_exceeded(const trn_lod *lod, const trn_refinement *job)
{
    uint32_t budgets = job->refused;
    if (lod->tree.count > job->family_limit)
        budgets |= TERRAIN_BUDGET_TRIANGLES;
    if (lod->tree.tiles_held > job->tile_limit)
        budgets |= trn_residency_budget(lod->residency, TRN_POOL_HEIGHTS);
    if (lod->tree.fine_held > job->fine_limit)
        budgets |= TERRAIN_BUDGET_EDITS;
    return budgets;
}

/* It follows the picture's size. It also stays above what the eye's motion lately has called for,
 * so that only a sudden burst of work is spread, and a fast flight loses no detail. */
static int64_t allowed_work(const trn_lod *lod)
{
    const trn_eye *eye = &lod->criteria.eye;
    const float corner_pixels = eye->focal * (eye->flat_radius > 0 ? 1 : tanf(eye->half_angle));
    /* A narrow lens has a second to catch up, and draws several times the triangles anyway. */
    const double scale = trn_fclamp(corner_pixels / 1100, 1, 4) *
                         (trn_sight_is_narrow(&lod->criteria.sight) ? 2 : 1);
    const int32_t for_uploads =
        WORK_OF_UPLOAD * trn_least(lod->uploads, WORK_AN_UPDATE / 2 / WORK_OF_UPLOAD);
    return (int64_t)(WORK_AN_UPDATE * scale) - for_uploads + lod->usual_work * 5 / 4;
}

/* A walk that stopped early has not seen all that the mesh awaits, and a tile that left the list
 * would have its read cancelled. Those not seen again sink, and then go. */
static void carry_wants_over(trn_lod *lod)
{
    const trn_atlas_slots *heights = &lod->residency->pools[TRN_POOL_HEIGHTS];
    for (int32_t i = 0; i < lod->mesh_want_count && lod->behind; i++) {
        const trn_wanted *former = &lod->mesh_wants[i];
        if (former->need > 0.01F && trn_atlas_slots_find(heights, former->key) == TRN_NO_SLOT)
            trn_wanted_tiles_add(&lod->wants, former->key, 0.8F * former->need);
    }
    lod->mesh_want_count = lod->wants.count;
    memcpy(lod->mesh_wants, lod->wants.list, (size_t)lod->wants.count * sizeof(trn_wanted));
}

bool trn_update_mesh(trn_lod *lod, trn_lod_frame *now)
{
    trn_refinement job = {.criteria = &lod->criteria,
                          .wants = &lod->wants,
                          .family_limit = trn_family_limit(&lod->values.tessellation),
                          .tile_limit = trn_residency_share(lod->residency, TRN_POOL_HEIGHTS),
                          /* The rest is for edits, which cannot be refused. */
                          .fine_limit =
                              trn_most(trn_residency_fine_share(lod->residency) * 3 / 4, 1)};
    if (job.tile_limit > lod->tile_limit)
        trn_budget_reconsider(&lod->budget);
    lod->tile_limit = job.tile_limit;
    /* Budgets are hard, so one that has shrunk cannot wait for easing. */
    const bool whole = now->whole || load_of(&lod->tree, &job) > 1;
    const bool instant = now->instant || whole || !lod->values.tessellation.morph;
    const int64_t allowed = job.work_left = whole ? INT64_MAX : allowed_work(lod);
    job.seconds = instant ? INFINITY : now->seconds * lod->gaze.haste;
    job.worst_first = !whole && (lod->behind || now->instant || now->renew_all ||
                                 trn_sight_is_narrow(&lod->criteria.sight));
    job.uploads_kept = now->sight_awaits && !whole ? lod->residency->uploads_left * 3 / 4 : 0;
    bool renew_all = now->renew_all || (now->restart_budget && lod->budget.pressure > 0);
    if (now->restart_budget)
        lod->budget = (trn_budget_pressure){0};
    now->renew_all = now->restart_budget = false;

    do {
        make_rules(lod);
        if (renew_all)
            trn_expire_wishes(&lod->tree);
        trn_refine(&lod->tree, &job);
        lod->behind = job.work_left <= 0;
        /* Merges that are still to come may make room. */
        if (lod->behind)
            job.refused = 0;
        const uint32_t exceeded = budgets_exceeded(lod, &job);
        if (exceeded)
            lod->pressed_by = exceeded;
        renew_all = instant && exceeded && trn_budget_press(&lod->budget);
    } while (renew_all);
    const int64_t work = allowed - job.work_left;
    if (!whole && !now->instant && !lod->criteria.cut_unfinished)
        lod->usual_work += (work - lod->usual_work) / 128;
    carry_wants_over(lod);
    lod->criteria.cut_unfinished &= !whole && (lod->wants.count > 0 || work > allowed / 8);
    lod->pressure_changed =
        !lod->behind && trn_budget_follow(&lod->budget, job.refused != 0, load_of(&lod->tree, &job),
                                          now->moved, now->seconds);
    return job.changed || (job.refused && !instant) || lod->pressure_changed ||
           trn_budget_may_relax(&lod->budget, load_of(&lod->tree, &job));
}
