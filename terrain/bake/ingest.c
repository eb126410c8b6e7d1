#include "bake/ingest.h"

#include "bake/backdrop_fit.h"
#include "tiles/blocks.h"
#include "tiles/lattice.h"

enum {
    /* Samples in one read: the usual, and the most. */
    USUAL_WIDTH = 2048,
    USUAL_SAMPLES = 1 << 20,
    MOST_SAMPLES = 9 << 20,
    LEAST_ROWS = 16,
    LANES = 64
};

typedef struct height_totals {
    trn_mutex mutex;
    float low, high;
    uint64_t heights;       /* Samples that are not void. */
    trn_node_ranges *nodes; /* NULL without a backdrop. */
} height_totals;

typedef struct ingest_pass {
    trn_bake_pass pass;
    trn_layer layer;
    bool sequential;
    trn_coverage coverage;
    trn_spooled_raster raster;
    height_totals *totals;
} ingest_pass;

/* The least multiple of `block` from `wanted` up, but no more than the map has. */
static int32_t whole_blocks(int32_t wanted, int32_t block, int32_t samples)
{
    block = trn_least(trn_most(block, 1), samples);
    return trn_least(trn_divide_up(wanted, block) * block, samples);
}

static trn_spooled_raster plan_raster(const trn_baker *baker, trn_layer layer, bool sequential)
{
    const trn_layer_info *info = &baker->file.map.layers[layer];
    const bool pixels = layer != TRN_LAYER_HEIGHTS;
    const int32_t block_width = sequential ? info->width : baker->desc.block_width;
    const int32_t block_height = pixels ? 1 : baker->desc.block_height;
    int32_t across = whole_blocks(USUAL_WIDTH, block_width, info->width);
    const int32_t rows = trn_most(LEAST_ROWS, trn_least(USUAL_SAMPLES / across, TRN_PIECE_SIDE));
    int32_t down = whole_blocks(rows, block_height, info->height);
    if ((int64_t)across * down > USUAL_SAMPLES)
        across = whole_blocks(trn_most(USUAL_SAMPLES / down, 1), block_width, info->width);
    if ((int64_t)across * down > MOST_SAMPLES) {
        down = MOST_SAMPLES / across;
        if (block_height > 0 && down > block_height)
            down -= down % block_height;
    }
    return (trn_spooled_raster){
        .x = {info->width, across}, .z = {info->height, down}, .pixels = pixels};
}

static void count_heights(height_totals *totals, const float *heights, size_t count)
{
    float low[LANES], high[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        low[lane] = INFINITY, high[lane] = -INFINITY;
    uint32_t voids = 0;
    for (size_t start = 0; start < count; start += LANES) {
        const size_t lanes = count - start < LANES ? count - start : LANES;
        for (size_t lane = 0; lane < lanes; lane++) {
            /* A comparison with NaN is false, so voids leave the range alone. */
            const float height = heights[start + lane];
            low[lane] = trn_minf(height, low[lane]);
            high[lane] = trn_maxf(height, high[lane]);
            voids += isnan(height) != 0;
        }
    }
    trn_mutex_lock(&totals->mutex);
    for (size_t lane = 0; lane < LANES; lane++) {
        totals->low = trn_minf(totals->low, low[lane]);
        totals->high = trn_maxf(totals->high, high[lane]);
    }
    totals->heights += count - voids;
    trn_mutex_unlock(&totals->mutex);
}

static bool ingest_span(trn_bake_worker *worker, int32_t x, int32_t z, terrain_error *error)
{
    const ingest_pass *self = (const ingest_pass *)worker->pass;
    const trn_source *source = self->pass.baker->source;
    const terrain_rect rect = trn_spooled_span(&self->raster, x, z);
    uint8_t *samples = (uint8_t *)worker->scratch;
    float *heights = (float *)worker->scratch;
    int32_t *coordinates =
        (int32_t *)worker->scratch + trn_area(trn_spooled_span(&self->raster, 0, 0));
    if (self->sequential && !trn_begin_turn(worker))
        return false;
    if (self->raster.pixels ? !trn_source_pixels(source, self->layer, rect, samples, error)
                            : !trn_source_heights(source, rect, coordinates, heights, error))
        return false;
    if (self->sequential)
        trn_end_turn(worker);
    trn_blank_uncovered(self->coverage, rect, trn_spooled_blank(&self->raster), samples);
    height_totals *totals = self->totals;
    if (!self->raster.pixels)
        count_heights(totals, heights, trn_area(rect));
    if (totals->nodes) {
        trn_mutex_lock(&totals->mutex);
        trn_widen_node_ranges(totals->nodes, &self->pass.baker->file.backdrop, rect, heights);
        trn_mutex_unlock(&totals->mutex);
    }
    return trn_spooled_write(&self->raster, worker, rect, rect, samples, error);
}

bool trn_ingest(trn_baker *baker, trn_layer layer, trn_coverage coverage, double work,
                trn_spooled_raster *raster, terrain_error *error)
{
    const bool sequential = baker->desc.sequential || layer != TRN_LAYER_HEIGHTS;
    *raster = plan_raster(baker, layer, sequential);
    if (!trn_spooled_create(baker, raster, coverage, 0, 0, error))
        return false;
    const terrain_rect span = trn_spooled_span(raster, 0, 0);
    height_totals totals = {.low = INFINITY, .high = -INFINITY};
    if (!raster->pixels && baker->file.backdrop.across > 0) {
        totals.nodes = trn_keep_for_bake(&baker->memory, 1, sizeof *totals.nodes, error);
        if (!totals.nodes)
            return false;
        trn_clear_node_ranges(totals.nodes);
    }
    const ingest_pass self = {
        {.baker = baker,
         .run = ingest_span,
         .tasks = raster->spans,
         .scratch_bytes = (trn_area(span) + (size_t)(span.width + span.height)) * sizeof(float),
         .batch_frames = TRN_SPOOL_BATCH_FRAMES,
         .work = work},
        layer,
        sequential,
        coverage,
        *raster,
        &totals};
    trn_mutex_init(&totals.mutex);
    const bool done = trn_run_bake_pass(&self.pass, error);
    trn_mutex_destroy(&totals.mutex);
    if (!done || raster->pixels)
        return done;
    if (totals.low > totals.high)
        return TRN_FAIL(error, TERRAIN_ERROR_FORMAT,
                        "The map has no heights: all of its %d x %d samples are voids.",
                        raster->x.samples, raster->z.samples);
    /* Adding 0 turns -0 into 0; which of the two won depends on the order of the workers. */
    baker->file.map.min_height = totals.low + 0.0F;
    baker->file.map.max_height = totals.high + 0.0F;
    baker->file.map.voids =
        (uint64_t)raster->x.samples * (uint64_t)raster->z.samples - totals.heights;
    if (totals.nodes)
        trn_fit_backdrop(&baker->file.backdrop, totals.nodes);
    return true;
}
