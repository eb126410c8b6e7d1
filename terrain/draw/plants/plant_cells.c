#include "draw/plants/plant_cells.h"

static trn_plant_cell new_cell(trn_plant_cell *parent, double x, double z, float side,
                               int32_t level)
{
    return (trn_plant_cell){parent,       .x = x,         .z = z,
                            .side = side, .level = level, .ready = level > TRN_TOP_CELL_LEVEL};
}

void trn_cells_plant_root(trn_kind_cells *kind, const trn_land_survey *land, int32_t memory_mb)
{
    int32_t level = TRN_TOP_CELL_LEVEL + 1;
    const double finest = trn_cell_side_for(&kind->rules, kind->blades, memory_mb);
    while (ldexp(finest, level) <= trn_maxf(land->extent[0], land->extent[1]))
        level++;
    kind->root = new_cell(NULL, 0, 0, (float)ldexp(finest, level), level);
    kind->root.low = land->low;
    kind->root.high = land->high;
}

bool trn_cell_split(trn_plant_cell *cell, trn_cell_memory *memory, const trn_land_survey *land,
                    terrain_error *error)
{
    cell->children = TRN_NEW(memory->host, trn_plant_cell, 4, error);
    if (!cell->children)
        return false;
    memory->cell_count += 4;
    cell->replaced = cell->level > TRN_TOP_CELL_LEVEL;
    const float half = cell->side / 2;
    for (int i = 0; i < 4; i++) {
        trn_plant_cell *child = &cell->children[i];
        *child = new_cell(cell, cell->x + (i & 1 ? half : 0), cell->z + (i & 2 ? half : 0), half,
                          cell->level - 1);
        child->low = cell->low;
        child->high = cell->high;
        child->ready |= child->x > land->extent[0] || child->z > land->extent[1];
    }
    return true;
}

static void empty_cell(trn_plant_cell *cell, trn_cell_memory *memory)
{
    for (int32_t i = 0; i < trn_pages_for(cell->contents.count); i++)
        trn_plant_pool_release(&memory->pool, cell->contents.pages[i].first_texel);
    trn_free(memory->host, cell->contents.texels);
    cell->contents = (trn_cell_contents){0};
}

static void fit_heights(trn_plant_cell *cell)
{
    /* A rough cell has only its plants to go by. */
    if (cell->contents.low <= cell->contents.high) {
        const bool alone = !cell->children && cell->contents.count > 1;
        cell->low = trn_minf(cell->contents.low, alone ? INFINITY : cell->low);
        cell->high = trn_maxf(cell->contents.high, alone ? -INFINITY : cell->high);
    }
    for (trn_plant_cell *above = cell->parent; above; above = above->parent) {
        above->low = trn_minf(above->low, cell->low);
        above->high = trn_maxf(above->high, cell->high);
    }
}

bool trn_cell_take(trn_plant_cell *cell, trn_cell_memory *memory, terrain_device *device,
                   const trn_cell_contents *contents, double seconds)
{
    const int32_t pages = trn_pages_for(contents->count);
    if (pages > memory->pool.unused_count + trn_pages_for(cell->contents.count))
        return false;
    empty_cell(cell, memory);
    cell->contents = *contents;
    for (int32_t i = 0; i < pages; i++) {
        const trn_pool_texel *texels = &contents->texels[i * TRN_POOL_PAGE];
        const int32_t count = trn_least(contents->count - i * TRN_POOL_PAGE, TRN_POOL_PAGE);
        contents->pages[i] =
            (trn_cell_page){trn_plant_pool_put(&memory->pool, device, texels, count),
                            trn_record_rank(texels, cell->level)};
    }
    fit_heights(cell);
    if (!cell->ready)
        cell->shown_at = seconds;
    cell->ready = true;

    trn_plant_cell *family = cell->parent->children;
    if (!cell->parent->replaced && family[0].ready && family[1].ready && family[2].ready &&
        family[3].ready) {
        cell->parent->replaced = true;
        for (int i = 0; i < 4; i++)
            family[i].shown_at = seconds;
    }
    return true;
}

/* Returns whether the cell can go. */
// NOLINTNEXTLINE(misc-no-recursion): the tree is under 40 deep.
static bool prune_cell(trn_plant_cell *cell, trn_cell_memory *memory, uint64_t oldest)
{
    bool idle = true;
    for (int i = 0; i < 4 && cell->children; i++)
        idle &= prune_cell(&cell->children[i], memory, oldest);
    if (cell->children && idle && cell->split_in < oldest) {
        for (int i = 0; i < 4; i++)
            empty_cell(&cell->children[i], memory);
        trn_free(memory->host, cell->children);
        memory->cell_count -= 4;
        cell->children = NULL;
        cell->replaced = false;
    }
    return !cell->children && !cell->ordered;
}

void trn_cells_prune(trn_plant_cell *root, trn_cell_memory *memory, uint64_t oldest)
{
    prune_cell(root, memory, oldest);
}

// NOLINTNEXTLINE(misc-no-recursion): as above.
void trn_cells_outdate(trn_plant_cell *root, const terrain_area *area)
{
    if (area->x1 < root->x || area->x0 > root->x + root->side || area->z1 < root->z ||
        area->z0 > root->z + root->side)
        return;
    root->stale = root->level <= TRN_TOP_CELL_LEVEL;
    for (int i = 0; i < 4 && root->children; i++)
        trn_cells_outdate(&root->children[i], area);
}
