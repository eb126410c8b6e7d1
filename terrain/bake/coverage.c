#include "bake/coverage.h"

#include <stdlib.h>

#include "tiles/lattice.h"

typedef union trn_kept_block {
    union trn_kept_block *older;
    uint64_t alignment;
} trn_kept_block;

/* Neighbours in one row. */
typedef struct trn_cell_run {
    int32_t z, first, last;
    int64_t number; /* Of the first. */
} trn_cell_run;

void *trn_keep_for_bake(trn_bake_memory *memory, size_t count, size_t size, terrain_error *error)
{
    const size_t header = (sizeof(trn_kept_block) + size - 1) / size;
    trn_kept_block *block = trn_allocate(&memory->host, count + header, size, false, error);
    if (!block)
        return NULL;
    block->older = memory->newest;
    memory->newest = block;
    return block + 1;
}

void trn_free_bake_memory(trn_bake_memory *memory)
{
    while (memory->newest) {
        trn_kept_block *block = memory->newest;
        memory->newest = block->older;
        trn_free(&memory->host, block);
    }
}

static int by_column(const void *a, const void *b)
{
    return ((const terrain_rect *)a)->column - ((const terrain_rect *)b)->column;
}

static int32_t within(int64_t value, int32_t last)
{
    return value < 0 ? 0 : value > last ? last : (int32_t)value;
}

bool trn_take_coverage(trn_bake_memory *memory, const terrain_rect *areas, size_t count,
                       terrain_rect bounds, trn_coverage *coverage, terrain_error *error)
{
    *coverage = (trn_coverage){0};
    if (count == 0)
        return true;
    terrain_rect *kept = trn_keep_for_bake(memory, count, sizeof *kept, error);
    if (!kept)
        return false;
    for (const terrain_rect *area = areas; area < areas + count; area++) {
        terrain_rect part = {within(area->column, bounds.width), within(area->row, bounds.height),
                             0, 0};
        part.width = within((int64_t)area->column + area->width, bounds.width) - part.column;
        part.height = within((int64_t)area->row + area->height, bounds.height) - part.row;
        if (part.width > 0 && part.height > 0)
            kept[coverage->count++] = part;
    }
    qsort(kept, coverage->count, sizeof *kept, by_column);
    coverage->areas = kept;
    return true;
}

void trn_blank_uncovered(trn_coverage coverage, terrain_rect rect, uint32_t blank, uint8_t *samples)
{
    size_t first = coverage.count, end = 0;
    for (size_t i = 0; i < coverage.count; i++) {
        const terrain_rect both = trn_overlap(coverage.areas[i], rect);
        if (both.width == rect.width && both.height == rect.height)
            return;
        if (both.width > 0 && both.height > 0) {
            first = end == 0 ? i : first;
            end = i + 1;
        }
    }
    const int32_t east = rect.column + rect.width;
    for (int32_t row = rect.row; coverage.areas && row < rect.row + rect.height; row++) {
        int32_t column = rect.column;
        /* The row's end counts as one more area. */
        for (size_t i = first < end ? first : end; i <= end; i++) {
            const terrain_rect area = i < end ? coverage.areas[i] : (terrain_rect){east, row, 0, 1};
            if (row < area.row || row >= area.row + area.height)
                continue;
            for (; column < area.column; column++)
                memcpy(samples + trn_place_in(rect, column, row) * sizeof blank, &blank,
                       sizeof blank);
            column = trn_most(column, area.column + area.width);
        }
    }
}

/* The first and last cell of each area, as a rectangle of cells. */
static terrain_rect cells_of(terrain_rect area, int64_t margin, trn_cell_layout grid)
{
    const int32_t x = within((area.column - margin) / grid.width, grid.across - 1);
    const int32_t z = within((area.row - margin) / grid.height, grid.down - 1);
    return (terrain_rect){
        x, z, within((area.column + area.width - 1 + margin) / grid.width, grid.across - 1) - x + 1,
        within((area.row + area.height - 1 + margin) / grid.height, grid.down - 1) - z + 1};
}

/* Counts the runs and cells, and lists the runs too if `runs` is given. */
static void sweep_rows(const terrain_rect *areas, size_t count, trn_cell_run *runs,
                       trn_cell_set *cells)
{
    cells->count = 0;
    cells->run_count = 0;
    for (int32_t z = 0, next = 0; z < cells->down; z = next) {
        trn_cell_run run = {.last = -2};
        next = cells->down;
        for (const terrain_rect *area = areas; area < areas + count; area++) {
            if (area->row + area->height > z + 1)
                next = trn_least(next, trn_most(area->row, z + 1));
            if (z < area->row || z >= area->row + area->height)
                continue;
            if (area->column > run.last + 1) {
                run = (trn_cell_run){z, area->column, area->column - 1, cells->count};
                cells->run_count++;
            }
            run.last = trn_most(run.last, area->column + area->width - 1);
            cells->count = run.number + run.last - run.first + 1;
            if (runs)
                runs[cells->run_count - 1] = run;
        }
    }
}

bool trn_cells_near(trn_bake_memory *memory, trn_coverage coverage, int64_t margin,
                    trn_cell_layout grid, trn_cell_set *cells, terrain_error *error)
{
    *cells = (trn_cell_set){grid.across, grid.down, (int64_t)grid.across * grid.down, NULL, 0};
    if (!coverage.areas)
        return true;
    terrain_rect *areas = TRN_RESERVE(&memory->host, terrain_rect, coverage.count, error);
    if (!areas)
        return false;
    for (size_t i = 0; i < coverage.count; i++)
        areas[i] = cells_of(coverage.areas[i], margin, grid);
    sweep_rows(areas, coverage.count, NULL, cells);
    trn_cell_run *runs = trn_keep_for_bake(memory, cells->run_count, sizeof *runs, error);
    if (runs)
        sweep_rows(areas, coverage.count, runs, cells);
    trn_free(&memory->host, areas);
    cells->runs = runs;
    return runs != NULL;
}

/* The first run that ends at or after a cell, if it is in that cell's row. */
static const trn_cell_run *run_from(const trn_cell_set *cells, int32_t x, int32_t z)
{
    size_t low = 0;
    for (size_t high = cells->run_count; low < high;) {
        const size_t middle = (low + high) / 2;
        const trn_cell_run *run = &cells->runs[middle];
        if (run->z < z || (run->z == z && run->last < x))
            low = middle + 1;
        else
            high = middle;
    }
    return low < cells->run_count && cells->runs[low].z == z ? &cells->runs[low] : NULL;
}

int64_t trn_cell_number(const trn_cell_set *cells, int32_t x, int32_t z)
{
    if (!cells->runs)
        return (int64_t)z * cells->across + x;
    const trn_cell_run *run = run_from(cells, x, z);
    return run && run->first <= x ? run->number + x - run->first : -1;
}

int32_t trn_next_cell(const trn_cell_set *cells, int32_t x, int32_t z)
{
    if (!cells->runs)
        return x < cells->across ? x : INT32_MAX;
    const trn_cell_run *run = run_from(cells, x, z);
    return run ? trn_most(run->first, x) : INT32_MAX;
}

void trn_numbered_cell(const trn_cell_set *cells, int64_t number, int32_t *x, int32_t *z)
{
    if (!cells->runs) {
        *x = (int32_t)(number % cells->across);
        *z = (int32_t)(number / cells->across);
        return;
    }
    size_t low = 0;
    for (size_t high = cells->run_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (cells->runs[middle].number <= number)
            low = middle;
        else
            high = middle;
    }
    *x = cells->runs[low].first + (int32_t)(number - cells->runs[low].number);
    *z = cells->runs[low].z;
}
