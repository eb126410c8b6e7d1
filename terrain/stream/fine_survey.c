/* Questions about the fine edits in a rectangle, which cost by its outline and not by its area. */
#include "stream/fine_samples.h"

typedef struct fine_square {
    const trn_fine_node *node;
    int32_t x, z, shift; /* x and z count such squares. */
} fine_square;

static fine_square child_of(fine_square at, int child)
{
    return (fine_square){at.node->children[child], 2 * at.x + (child & 1), 2 * at.z + (child >> 1),
                         at.shift - 1};
}

static bool reaches(fine_square at, trn_fine_rect rect)
{
    return at.node && trn_fine_rects_meet(trn_fine_square(at.x, at.z, at.shift), rect);
}

/* The smallest node that holds all of a rectangle that is on the map. */
static fine_square node_round(const trn_fine_tree *tree, trn_fine_rect rect)
{
    const int32_t differing = (rect.x0 ^ rect.x1) | (rect.z0 ^ rect.z1);
    fine_square at = {&tree->root, 0, 0, tree->root_shift};
    while (at.node && at.shift > TRN_PLOT_SHIFT && differing >> (at.shift - 1) == 0)
        at = child_of(at, (rect.x0 >> (at.shift - 1) & 1) | (rect.z0 >> (at.shift - 1) & 1) << 1);
    return at;
}

/* Nodes of `least_shift` are taken whole. */
static void survey_node(fine_square at, trn_fine_rect rect, int32_t least_shift,
                        trn_fine_summary *summary)
{
    if (!reaches(at, rect))
        return;
    const trn_fine_rect own = trn_fine_square(at.x, at.z, at.shift);
    const trn_fine_rect part = trn_fine_overlap(own, rect);
    if (at.shift <= least_shift || memcmp(&own, &part, sizeof own) == 0) {
        trn_merge_fine_summary(summary, &at.node->summary);
    } else if (at.shift > TRN_PLOT_SHIFT) {
        for (int child = 0; child < 4; child++)
            survey_node(child_of(at, child), rect, least_shift, summary);
    } else {
        const int32_t shift = TRN_FINE_PAGE_SHIFT;
        for (int32_t z = part.z0 >> shift; at.node->pages && z <= part.z1 >> shift; z++)
            for (int32_t x = part.x0 >> shift; x <= part.x1 >> shift; x++)
                trn_merge_fine_summary(summary, &at.node->pages[trn_page_in_plot(x, z)].summary);
        for (int32_t i = 0; i < at.node->span_count; i++)
            if (trn_fine_rects_meet(at.node->spans[i].rect, rect))
                trn_merge_fine_summary(summary, &at.node->spans[i].summary);
    }
}

trn_fine_summary trn_survey_fine(const trn_fine_tree *tree, trn_fine_rect rect)
{
    trn_fine_summary summary = {0};
    rect = trn_fine_overlap(rect, trn_fine_whole(&tree->lattice));
    if (trn_fine_rect_is_empty(rect))
        return summary;
    /* A node under an eighth of the rectangle's size is not worth looking into. */
    int32_t least_shift = 0;
    while (trn_least(rect.x1 - rect.x0, rect.z1 - rect.z0) >> least_shift > 8)
        least_shift++;
    survey_node(node_round(tree, rect), rect, least_shift, &summary);
    return summary;
}

typedef struct piece_visit {
    trn_fine_rect rect;
    int32_t shift;
    trn_piece_fn visit;
    void *user;
} piece_visit;

/* Returns whether it met a piece. */
static bool visit_node(const piece_visit *v, fine_square at)
{
    if (!reaches(at, v->rect) || !(at.node->summary.holds & TRN_HOLDS_SHAPE))
        return false;
    const bool one_will_do = at.shift <= v->shift;
    bool met = false;
    if (at.shift > TRN_PLOT_SHIFT) {
        for (int child = 0; child < 4 && !(met && one_will_do); child++)
            met |= visit_node(v, child_of(at, child));
        return met;
    }
    for (int32_t i = 0; i < at.node->span_count; i++) {
        const trn_plot_span *entry = &at.node->spans[i];
        if (!trn_fine_rects_meet(entry->rect, v->rect))
            continue;
        const int32_t last = entry->span->style.is_pad ? entry->span->piece_count - 1 : entry->last;
        for (int32_t piece = entry->first; piece <= last; piece++) {
            v->visit(v->user, entry->span, piece);
            if (one_will_do)
                return true;
        }
        met = true;
    }
    return met;
}

void trn_visit_pieces(const trn_fine_tree *tree, trn_fine_rect rect, int32_t shift,
                      trn_piece_fn visit, void *user)
{
    const piece_visit v = {trn_fine_overlap(rect, trn_fine_whole(&tree->lattice)), shift, visit,
                           user};
    if (!trn_fine_rect_is_empty(v.rect))
        visit_node(&v, node_round(tree, v.rect));
}
