#include "lod/lod.h"

#include "lod/mesh_update.h"

enum {
    MOST_FUTILE_WAITS = 16
};

static const float lead_seconds = 0.25F;
static const float page_lead_seconds = 0.75F;
static const float catch_up_seconds = 1;
/* Less than this is rounding in the host's matrices, as when the eye only turns. */
static const double least_travel = 1e-5;

bool trn_lod_init(trn_lod *lod, trn_residency *residency, terrain_error *error)
{
    lod->residency = lod->tree.residency = residency;
    lod->search = (trn_page_search){.eye = &lod->page_eye,
                                    .cone = &lod->criteria.cone,
                                    .sight = &lod->criteria.sight,
                                    .tree = &lod->tree};
    residency->views++;
    lod->stream = trn_stream_open(residency->world, error);
    return lod->stream && trn_page_set_init(&lod->pages[0], residency, TRN_POOL_SLOPES, error) &&
           trn_page_set_init(&lod->pages[1], residency, TRN_POOL_IMAGES, error);
}

void trn_lod_free(trn_lod *lod)
{
    if (lod->stream)
        trn_stream_close(lod->stream);
    trn_page_set_free(&lod->pages[0], lod->residency);
    trn_page_set_free(&lod->pages[1], lod->residency);
    trn_fine_shading_free(&lod->fine, &lod->residency->fine);
    trn_patch_tree_free(&lod->tree);
    lod->residency->views--;
}

static void take_surface(trn_lod *lod, const trn_world_state *state)
{
    const trn_map *map = trn_world_map(lod->residency->world);
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    trn_drawn_surface_make(&lod->tree.surface, map, state, &lod->roughness);
    if (lod->tree.count > 0) {
        const trn_fine_lattice *lattice = &trn_world_ground(lod->residency->world)->fine.lattice;
        trn_patch_tree_outdate(&lod->tree,
                               &(trn_change){trn_fine_whole(lattice), TRN_CHANGED_SAMPLES, 0});
        return;
    }
    /* The top tile is always in RAM, and the first to get a slot. */
    const trn_tile_key top = {TRN_LAYER_HEIGHTS, heights->levels - 1, 0, 0};
    trn_patch_tree_plant(
        &lod->tree, trn_residency_fetch(lod->residency, TRN_POOL_HEIGHTS, top, 0, &lod->wants));
}

static bool same_shape(const trn_surface_values *a, const trn_surface_values *b)
{
    return a->smoothing == b->smoothing && a->height_scale == b->height_scale &&
           a->height_bias == b->height_bias && a->detail_height == b->detail_height &&
           a->detail_size == b->detail_size;
}

static void take_edits(trn_lod *lod, trn_lod_frame *now)
{
    terrain_world *world = lod->residency->world;
    trn_patch_tree *tree = &lod->tree;
    trn_change change;
    for (uint64_t revision = lod->edit_revision; trn_world_next_change(world, &revision, &change);)
        trn_patch_tree_outdate(tree, &change);
    /* Ground may have risen into a narrow sight. */
    now->search_pages |=
        tree->families[TRN_ROOT].outdated && trn_sight_is_narrow(&lod->criteria.sight);
    now->measuring = trn_patch_tree_remeasure(tree, now->instant);
    /* Starting again is the one way to a closed mesh that is sure to fit. */
    if (tree->lacks_fine_page) {
        trn_patch_tree_merge_below(tree, TRN_ROOT);
        tree->lacks_fine_page = false;
        trn_patch_tree_measure(tree, TRN_ROOT);
        now->instant = now->whole = now->renew_all = true;
    }
    while (trn_world_next_change(world, &lod->edit_revision, &change))
        if (lod->draws_fine_edits)
            trn_fine_shading_take_edit(&lod->fine, tree, &change);
}

static bool take_changes(trn_lod *lod, const trn_world_state *state, trn_lod_frame *now,
                         terrain_error *error)
{
    bool reshaped = lod->tree.count == 0 || lod->detail_revision != state->detail.revision ||
                    lod->draws_fine_edits != trn_fine_pool_is_open(&lod->residency->fine);
    lod->draws_fine_edits = trn_fine_pool_is_open(&lod->residency->fine);
    if (lod->values_revision != state->values_revision) {
        const int32_t limit = trn_family_limit(&state->values.tessellation);
        /* One to spare, as selection writes a patch past the last that it keeps. */
        if (limit >= lod->tree.capacity && !trn_patch_tree_reserve(&lod->tree, limit + 1, error))
            return false;
        reshaped |= !same_shape(&lod->values.surface, &state->values.surface);
        now->renew_all = now->search_pages = true;
        trn_budget_reconsider(&lod->budget);
        lod->values = state->values;
        lod->values_revision = state->values_revision;
    }
    if (reshaped)
        take_surface(lod, state);
    take_edits(lod, now);
    lod->detail_revision = state->detail.revision;
    return true;
}

static void follow_sight(trn_lod *lod, const trn_eye *eye, bool cut, trn_lod_frame *now)
{
    trn_split_criteria *criteria = &lod->criteria;
    trn_sight *sight = &criteria->sight;
    const trn_sight former = *sight;
    memcpy(criteria->eye.sides, eye->sides, sizeof eye->sides);
    trn_gaze_follow(&lod->gaze, eye, now->seconds, cut);
    /* So that a still does not depend on what came before it. */
    if (now->settling)
        *sight = (trn_sight){0};
    if (!trn_sight_follow(sight, &lod->gaze, eye, criteria->lead))
        return;
    const bool narrow = trn_sight_is_narrow(sight) || trn_sight_is_narrow(&former);
    const bool refocused = trn_lengths_differ(former.surround_focal, sight->surround_focal);
    now->renew_all |= refocused;
    now->moved |= narrow || refocused;
    now->search_pages |= narrow || refocused;
    if (narrow && !now->renew_all && lod->tree.count > 0)
        trn_expire_sighted_wishes(criteria, &former, &lod->tree);
    /* Texels keep their size on screen through a zoom. */
    for (int kind = 0; kind < 2 && former.focal > 0; kind++)
        lod->pages[kind].eased_reach *= narrow ? sight->focal / former.focal : 1;
}

static void follow_eye(trn_lod *lod, const trn_eye *eye, bool cut, trn_lod_frame *now)
{
    trn_split_criteria *criteria = &lod->criteria;
    double travel = trn_eye_travel(&criteria->eye, eye);
    const bool lens_changed = trn_eye_metric_differs(&criteria->eye, eye);
    if (travel > least_travel || lens_changed ||
        trn_lengths_differ(criteria->eye.focal, eye->focal))
        criteria->eye = *eye;
    else
        travel = 0;

    /* The lead follows the speed smoothly, or uneven frame times would stir the mesh. */
    const float aim = now->seconds > 0 ? (float)travel / now->seconds * lead_seconds : 0;
    float lead = criteria->lead + (aim - criteria->lead) * trn_minf(now->seconds / lead_seconds, 1);
    if (cut || travel == 0 || !lod->values.tessellation.morph)
        lead = 0;
    criteria->odometer += travel + fabsf(lead - criteria->lead);
    criteria->lead = lead;

    const bool turned = trn_cone_follow(&criteria->cone, eye, cut);
    now->moved |= travel > 0 || turned || lens_changed;
    now->renew_all |= lens_changed || (turned && lod->budget.pressure > 0);
    criteria->eye.range = eye->range;
    now->search_pages |= lens_changed || turned || cut || eye->range > lod->search.range;
    /* An odometer that has grown huge could no longer count small steps. */
    if (criteria->odometer > 1e9) {
        criteria->odometer = 0;
        now->renew_all = true;
    }
    follow_sight(lod, eye, cut, now);
}

static void search_pages(trn_lod *lod, trn_lod_frame *now)
{
    const trn_map *map = trn_world_map(lod->residency->world);
    const trn_split_criteria *criteria = &lod->criteria;
    if (!now->search_pages && lod->page_views == lod->residency->views &&
        trn_eye_travel(&lod->page_eye, &criteria->eye) < lod->search.margin / 2)
        return;
    now->search_pages = false;
    lod->page_views = lod->residency->views;
    lod->page_eye = criteria->eye;

    double finest = INFINITY;
    for (trn_layer layer = 0; layer < TRN_LAYER_COUNT; layer++)
        if (map->layers[layer].levels > 0)
            finest = fmin(finest, trn_layer_texel(map, layer));
    const float tile = (float)finest * TRN_TILE_CELLS;
    lod->search.margin =
        trn_minf(tile / 4 + criteria->lead * page_lead_seconds / lead_seconds, 2 * tile);
    lod->search.reach = 2 * criteria->eye.focal / (float)lod->values.streaming.texel_pixels;
    /* With room to spare, for hosts that fit the far plane anew in each frame. */
    lod->search.range = 1.05F * criteria->eye.range;
    trn_patch_tree_bounds(&lod->tree, &lod->search.low, &lod->search.high);
    for (int kind = 0; kind < 2; kind++)
        trn_page_set_choose(&lod->pages[kind], lod->residency, &lod->search);
}

/* Returns whether shading is still changing. */
static bool refine_shading(trn_lod *lod, trn_lod_frame *now)
{
    if (lod->draws_fine_edits) {
        /* The first edit comes before any choice of pages, and must show at once all the same. */
        const bool all = now->settling || lod->fine.reach == 0;
        lod->fine.must_choose |= now->search_pages;
        trn_fine_shading_choose(&lod->fine, &lod->tree, &lod->criteria,
                                (float)lod->values.streaming.texel_pixels);
        trn_fine_shading_fetch(&lod->fine, lod->residency, all, &lod->wants);
    }
    search_pages(lod, now);
    bool easing = lod->fine.pending;
    for (int kind = 0; kind < 2; kind++) {
        trn_page_set_fetch(&lod->pages[kind], lod->residency, now->settling, &lod->wants);
        easing |= trn_page_set_fade(&lod->pages[kind], lod->residency,
                                    now->instant ? INFINITY : now->seconds);
    }
    return easing;
}

static bool step(trn_lod *lod, trn_lod_frame *now, terrain_error *error)
{
    const trn_world_state *state = trn_world_freeze(lod->residency->world);
    lod->wants.count = 0;
    /* Even a loading screen goes in batches, to let edits in and keep the loaders fed. */
    trn_residency_begin(lod->residency, state,
                        now->settling ? TRN_MAX_WANTED : state->values.streaming.uploads_per_frame,
                        &lod->wants);
    const int32_t uploads = lod->residency->uploads_left;
    const bool taken = take_changes(lod, state, now, error);
    if (taken) {
        lod->caches = trn_plan_caches(state, &lod->tree.surface.lattice, &lod->criteria.eye,
                                      lod->criteria.sight.surround_focal);
        const bool mesh_easing = trn_update_mesh(lod, now);
        const bool shading_easing = refine_shading(lod, now);
        lod->uploads = uploads - lod->residency->uploads_left;
        lod->margin = trn_find_relief_margin(state, lod->residency, lod->criteria.eye.position);
        lod->settled = !mesh_easing && !shading_easing && !now->measuring && !lod->gaze.zooming &&
                       lod->wants.count == 0 && lod->wants.unreadable == 0 &&
                       !lod->residency->crowded;
    }
    trn_world_thaw(lod->residency->world);
    trn_stream_want(lod->stream, lod->wants.list, lod->wants.count);
    return taken;
}

bool trn_lod_update(trn_lod *lod, const trn_eye *eye, double elapsed, trn_pace pace,
                    terrain_error *error)
{
    const bool cut = pace != TRN_PACE_EASE || lod->tree.count == 0;
    if (cut) {
        lod->catch_up = catch_up_seconds;
        lod->fine.coverage = 1;
        lod->mesh_want_count = 0;
        lod->uploads = INT32_MAX;
        lod->criteria.cut_unfinished = true;
        trn_budget_reconsider(&lod->budget);
    }
    trn_lod_frame now = {.seconds = (float)fmin(elapsed, 1),
                         .instant = lod->catch_up > 0,
                         .settling = pace == TRN_PACE_SETTLE,
                         .whole = pace == TRN_PACE_SETTLE,
                         .sight_awaits =
                             cut || (lod->wants.count > 0 && lod->wants.list[0].need >= 1),
                         .renew_all = lod->pressure_changed,
                         .restart_budget = pace == TRN_PACE_SETTLE};
    follow_eye(lod, eye, cut, &now);
    /* So that what is drawn after a cut does not depend on what came before it. */
    if (cut)
        lod->tree.shown = (trn_shown_list){.entries = lod->tree.shown.entries, .eye_was_cut = true};
    /* Once an update, and not once a step, or a settling one might never end. */
    lod->wants.unreadable = 0;
    for (int kind = 0; kind < 2; kind++)
        trn_page_set_retry(&lod->pages[kind]);
    /* While other renderers pin more than their share, a tile loads and still cannot be had. */
    uint64_t awaited = 0;
    for (int futile = 0; futile < MOST_FUTILE_WAITS;) {
        if (!step(lod, &now, error))
            return false;
        if (!now.settling || lod->wants.count == 0)
            break;
        futile = lod->wants.ids[0] == awaited ? futile + 1 : 0;
        awaited = lod->wants.ids[0];
        if (!trn_world_may_wait(lod->residency->world, error))
            return false;
        trn_stream_wait(lod->stream);
    }
    lod->catch_up = lod->settled ? 0 : lod->catch_up - now.seconds;
    return true;
}

uint32_t trn_lod_missing_tiles(const trn_lod *lod)
{
    return (uint32_t)lod->wants.unreadable;
}

uint32_t trn_lod_binding_budgets(const trn_lod *lod)
{
    uint32_t budgets = lod->budget.pressure > 0 ? lod->pressed_by : 0;
    for (int kind = 0; kind < 2; kind++)
        if (lod->pages[kind].coverage < 1)
            budgets |= trn_residency_budget(lod->residency, lod->pages[kind].pool);
    if (lod->draws_fine_edits && lod->fine.coverage < 1)
        budgets |= TERRAIN_BUDGET_EDITS;
    if (lod->wants.count > 0 && trn_world_short_of_ram(lod->residency->world))
        budgets |= TERRAIN_BUDGET_RAM;
    return budgets;
}
