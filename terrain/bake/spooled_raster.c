#include "bake/spooled_raster.h"

#include <math.h>

#include "tiles/lattice.h"

enum {
    SAMPLE_BYTES = 4,
    PIECE_SAMPLES = TRN_PIECE_SIDE * TRN_PIECE_SIDE,
    RUN = 16 /* Pieces that share a write. */
};

typedef union piece_samples {
    float heights[PIECE_SAMPLES];
    uint8_t bytes[PIECE_SAMPLES * SAMPLE_BYTES];
} piece_samples;

static int32_t pieces_per_span(trn_spool_axis axis)
{
    return trn_divide_up(axis.span, TRN_PIECE_SIDE);
}

static int32_t piece_at(trn_spool_axis axis, int32_t sample)
{
    return sample / axis.span * pieces_per_span(axis) + sample % axis.span / TRN_PIECE_SIDE;
}

static int32_t piece_start(trn_spool_axis axis, int32_t index)
{
    const int32_t per_span = pieces_per_span(axis);
    return trn_least(index / per_span * axis.span + index % per_span * TRN_PIECE_SIDE,
                     axis.samples);
}

static terrain_rect piece_rect(const trn_spooled_raster *raster, int32_t x, int32_t z)
{
    const int32_t column = piece_start(raster->x, x), row = piece_start(raster->z, z);
    return (terrain_rect){column, row, piece_start(raster->x, x + 1) - column,
                          piece_start(raster->z, z + 1) - row};
}

/* The pieces that a rectangle of samples touches. */
static terrain_rect pieces_of(const trn_spooled_raster *raster, terrain_rect rect)
{
    const int32_t x = piece_at(raster->x, rect.column), z = piece_at(raster->z, rect.row);
    return (terrain_rect){x, z, piece_at(raster->x, rect.column + rect.width - 1) - x + 1,
                          piece_at(raster->z, rect.row + rect.height - 1) - z + 1};
}

/* Here and below, x and z count pieces. */
static int64_t span_number(const trn_spooled_raster *raster, int32_t x, int32_t z)
{
    return trn_cell_number(&raster->spans, x / pieces_per_span(raster->x),
                           z / pieces_per_span(raster->z));
}

static uint64_t entry_place(const trn_spooled_raster *raster, int32_t x, int32_t z)
{
    const int32_t across = pieces_per_span(raster->x), down = pieces_per_span(raster->z);
    const int64_t entry = (span_number(raster, x, z) * down + z % down) * across + x % across;
    return raster->index + (uint64_t)entry * sizeof(trn_extent);
}

/* How many pieces from `x` on have their entries side by side. */
static int32_t run_length(const trn_spooled_raster *raster, int32_t x, int32_t end)
{
    const int32_t across = pieces_per_span(raster->x);
    return trn_least(RUN, trn_least(end - x, across - x % across));
}

bool trn_spooled_create(trn_baker *baker, trn_spooled_raster *raster, trn_coverage coverage,
                        int32_t shift, int32_t margin, terrain_error *error)
{
    const trn_spool_axis x = raster->x, z = raster->z;
    const trn_cell_layout grid = {trn_divide_up(x.samples, x.span),
                                  trn_divide_up(z.samples, z.span), (int64_t)x.span << shift,
                                  (int64_t)z.span << shift};
    if (!trn_cells_near(&baker->memory, coverage, (int64_t)margin << shift, grid, &raster->spans,
                        error))
        return false;
    const int64_t entries = raster->spans.count * pieces_per_span(x) * pieces_per_span(z);
    return trn_bytes_reserve_zeros(baker->spool, (uint64_t)entries * sizeof(trn_extent),
                                   &raster->index, error);
}

uint32_t trn_spooled_blank(const trn_spooled_raster *raster)
{
    return raster->pixels ? 0 : trn_float_bits(NAN);
}

terrain_rect trn_spooled_bounds(const trn_spooled_raster *raster)
{
    return (terrain_rect){0, 0, raster->x.samples, raster->z.samples};
}

terrain_rect trn_spooled_span(const trn_spooled_raster *raster, int32_t x, int32_t z)
{
    const terrain_rect span = {x * raster->x.span, z * raster->z.span, raster->x.span,
                               raster->z.span};
    return trn_overlap(span, trn_spooled_bounds(raster));
}

static void copy_overlap(uint8_t *to, terrain_rect to_rect, const uint8_t *from,
                         terrain_rect from_rect)
{
    const terrain_rect both = trn_overlap(to_rect, from_rect);
    for (int32_t row = both.row; row < both.row + both.height; row++)
        memcpy(to + trn_place_in(to_rect, both.column, row) * SAMPLE_BYTES,
               from + trn_place_in(from_rect, both.column, row) * SAMPLE_BYTES,
               (size_t)both.width * SAMPLE_BYTES);
}

static bool add_piece(const trn_spooled_raster *raster, trn_bake_worker *worker, terrain_rect rect,
                      terrain_rect held, const uint8_t *samples, terrain_error *error)
{
    piece_samples cut;
    copy_overlap(cut.bytes, rect, samples, held);
    trn_packer content = {.bytes = worker->codec->content};
    if (raster->pixels)
        trn_pack_pixels(&content, cut.bytes, rect.width, rect.height, false);
    else
        trn_pack_floats(&content, &worker->codec->work, cut.heights, rect.width, rect.height);
    return trn_pack_frame(worker->codec, &content, TRN_FOR_NOW, &worker->batch, error);
}

/* Writes the batch, which holds `count` pieces from (x, z) eastwards. */
static bool write_run(const trn_spooled_raster *raster, trn_bake_worker *worker, int32_t x,
                      int32_t z, trn_extent *extents, int32_t count, terrain_error *error)
{
    trn_shared_bytes *spool = worker->pass->baker->spool;
    const size_t bytes = worker->batch.used;
    const uint64_t start = trn_bytes_reserve(spool, bytes);
    worker->batch.used = 0;
    for (int32_t i = 0; i < count; i++)
        extents[i].offset += start;
    return trn_bytes_write(spool, start, worker->batch.bytes, bytes, error) &&
           trn_bytes_write(spool, entry_place(raster, x, z), (const uint8_t *)extents,
                           (size_t)count * sizeof *extents, error);
}

bool trn_spooled_write(const trn_spooled_raster *raster, trn_bake_worker *worker, terrain_rect part,
                       terrain_rect held, const uint8_t *samples, terrain_error *error)
{
    _Static_assert(RUN * (sizeof(piece_samples) + 256) <=
                       (TRN_SPOOL_BATCH_FRAMES - 1) * TRN_MAX_FRAME_BYTES,
                   "A run fits the batch.");
    const terrain_rect pieces = pieces_of(raster, part);
    const int32_t end = pieces.column + pieces.width;
    trn_extent extents[RUN];
    memset(extents, 0, sizeof extents);
    for (int32_t z = pieces.row; z < pieces.row + pieces.height; z++)
        for (int32_t x = pieces.column, count = 0; x < end; x += count) {
            count = run_length(raster, x, end);
            for (int32_t i = 0; i < count; i++) {
                extents[i].offset = worker->batch.used;
                if (!add_piece(raster, worker, piece_rect(raster, x + i, z), held, samples, error))
                    return false;
                extents[i].length = (uint32_t)(worker->batch.used - extents[i].offset);
            }
            if (!write_run(raster, worker, x, z, extents, count, error))
                return false;
        }
    return true;
}

static bool fail_damaged(terrain_error *error)
{
    return TRN_FAIL(error, TERRAIN_ERROR_IO,
                    "The bake's temporary file did not read back as it was written.");
}

static bool read_piece(const trn_spooled_raster *raster, trn_bake_worker *worker, trn_extent extent,
                       terrain_rect rect, piece_samples *cut, terrain_error *error)
{
    trn_codec *codec = worker->codec;
    if (extent.length == 0) {
        const uint32_t blank = trn_spooled_blank(raster);
        for (size_t i = 0; i < trn_area(rect); i++)
            memcpy(cut->bytes + i * SAMPLE_BYTES, &blank, SAMPLE_BYTES);
        return true;
    }
    if (extent.length > sizeof codec->frame)
        return fail_damaged(error);
    if (!trn_bytes_read(worker->pass->baker->spool, extent.offset, codec->frame, extent.length,
                        error))
        return false;
    trn_unpacker content = trn_unpack_frame(codec, codec->frame, extent.length);
    const bool whole =
        raster->pixels
            ? trn_unpack_pixels(&content, cut->bytes, rect.width, rect.height, false)
            : trn_unpack_floats(&content, &codec->work, cut->heights, rect.width, rect.height);
    return whole || fail_damaged(error);
}

bool trn_spooled_read(const trn_spooled_raster *raster, trn_bake_worker *worker, terrain_rect rect,
                      uint8_t *samples, terrain_error *error)
{
    const terrain_rect pieces = pieces_of(raster, rect);
    const int32_t end = pieces.column + pieces.width;
    trn_extent extents[RUN];
    piece_samples cut;
    for (int32_t z = pieces.row; z < pieces.row + pieces.height; z++)
        for (int32_t x = pieces.column, count = 0; x < end; x += count) {
            count = run_length(raster, x, end);
            memset(extents, 0, sizeof extents);
            if (span_number(raster, x, z) >= 0 &&
                !trn_bytes_read(worker->pass->baker->spool, entry_place(raster, x, z),
                                (uint8_t *)extents, (size_t)count * sizeof *extents, error))
                return false;
            for (int32_t i = 0; i < count; i++) {
                const terrain_rect held = piece_rect(raster, x + i, z);
                if (!read_piece(raster, worker, extents[i], held, &cut, error))
                    return false;
                copy_overlap(samples, rect, cut.bytes, held);
            }
        }
    return true;
}
