#include "import/mosaic_reader.h"

enum {
    LARGEST_PARALLEL_BLOCK_BYTES = 16 << 20,
    MOST_RESAMPLED_AT_ONCE = 1 << 20,
    OUTLINE_SIDE = 9,
    OUTLINE_POINTS = OUTLINE_SIDE * OUTLINE_SIDE
};

/* Consecutive pieces of one grid. */
typedef struct piece_span {
    const trn_mosaic_piece *first, *end;
} piece_span;

trn_mosaic_reader *trn_mosaic_reader_create(const terrain_hooks *hooks, const trn_mosaic *mosaic,
                                            terrain_error *error)
{
    trn_mosaic_reader *reader = IMPORT_NEW(hooks, trn_mosaic_reader, 1, error);
    if (!reader)
        return NULL;
    reader->mosaic = mosaic;
    reader->pool.hooks = hooks;
    reader->block_width = reader->block_height = 1;
    for (const trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count;
         piece++) {
        const trn_sample_layout *layout = &piece->raster->layout;
        reader->sequential |= layout->in_order || trn_is_in_archive(piece->raster->path) ||
                              trn_block_bytes(layout) > LARGEST_PARALLEL_BLOCK_BYTES;
        if (!layout->in_order) {
            reader->block_width = trn_greater(reader->block_width, layout->block_width);
            reader->block_height = trn_greater(reader->block_height, layout->block_height);
        }
    }
    return reader;
}

void trn_mosaic_reader_destroy(trn_mosaic_reader *reader)
{
    if (!reader)
        return;
    trn_pool_empty(&reader->pool);
    trn_import_free(reader->pool.hooks, reader);
}

static void make_void(const trn_sample_window *window)
{
    const size_t count = trn_rect_samples(window->rect) * (size_t)window->channels;
    for (size_t i = 0; i < count; i++)
        window->values[i] = NAN;
}

/* `window` is on the pieces' grid, and stands for the rectangle `on_mosaic`. */
static bool copy_pieces(trn_mosaic_reader *reader, piece_span pieces,
                        const trn_sample_window *window, terrain_rect on_mosaic,
                        terrain_error *error)
{
    for (const trn_mosaic_piece *piece = pieces.first; piece < pieces.end; piece++) {
        if (trn_rect_common(piece->place, window->rect).width == 0)
            continue;
        trn_sample_findings findings = {.samples = TRN_NO_EXTREMES};
        trn_pool_entry *entry = trn_pool_take(&reader->pool, piece, NULL);
        const bool read =
            trn_piece_read(reader->mosaic, piece, &entry->decoder, window, &findings, error);
        const terrain_rect all = piece->footprint;
        const terrain_rect last = {all.column + all.width - 1, all.row + all.height - 1, 1, 1};
        const bool finished = reader->sequential && trn_rect_common(last, on_mosaic).width > 0;
        trn_pool_give_back(&reader->pool, entry, read && !finished);
        if (!read)
            return false;
        if (reader->observe)
            reader->observe(reader->observer, piece, &findings);
    }
    return true;
}

static trn_pool_entry *take_warper(trn_mosaic_reader *reader, piece_span pieces,
                                   terrain_error *error)
{
    const trn_mosaic *mosaic = reader->mosaic;
    const trn_mosaic_grid *grid = &mosaic->grids[pieces.first->grid];
    trn_pool_entry *entry = trn_pool_take(&reader->pool, NULL, grid);
    if (!entry->warper)
        entry->warper = trn_warper_create(reader->pool.hooks, &grid->samples, grid->centre,
                                          &mosaic->samples, mosaic->centre, error);
    if (entry->warper)
        return entry;
    trn_pool_give_back(&reader->pool, entry, false);
    return NULL;
}

/* The samples of the pieces that a rectangle of the mosaic needs. Sets `*partly` if some of the
 * rectangle lies outside what their system covers. */
static terrain_rect find_source(trn_warper *warper, piece_span pieces, terrain_rect rect,
                                bool *partly)
{
    trn_plane_point points[OUTLINE_POINTS];
    for (int32_t i = 0; i < OUTLINE_POINTS; i++)
        points[i] = trn_rect_lattice_point(rect, OUTLINE_SIDE, i);
    trn_warper_move(warper, false, points, OUTLINE_POINTS);
    trn_plane_box box = TRN_EMPTY_PLANE_BOX;
    int32_t lost = 0;
    for (int32_t i = 0; i < OUTLINE_POINTS; i++) {
        trn_box_include(&box, points[i], 0);
        lost += !isfinite(points[i].x);
    }
    *partly = lost > 0 && lost < OUTLINE_POINTS;
    /* Room for the filter, and for the outline's bulge between its points. */
    const double margin = 2 + fmax(box.high.x - box.low.x, box.high.y - box.low.y) / 256;
    const trn_plane_box tight = box;
    trn_box_include(&box, tight.low, margin);
    trn_box_include(&box, tight.high, margin);
    terrain_rect needed = {0, 0, 0, 0};
    for (const trn_mosaic_piece *piece = pieces.first; piece < pieces.end; piece++)
        needed = trn_rect_around(needed, trn_rect_common(piece->place, trn_box_samples(box)));
    return needed;
}

static trn_sample_window part_of(const trn_sample_window *window, terrain_rect rect)
{
    const size_t first = (size_t)(rect.row - window->rect.row) * window->row_samples +
                         (size_t)(rect.column - window->rect.column);
    return (trn_sample_window){rect, window->channels,
                               window->values + first * (size_t)window->channels,
                               window->row_samples};
}

static bool resample_pieces(trn_mosaic_reader *reader, piece_span pieces,
                            const trn_sample_window *window, terrain_error *error);

static bool resample_halves(trn_mosaic_reader *reader, piece_span pieces,
                            const trn_sample_window *window, terrain_error *error)
{
    terrain_rect halves[2] = {window->rect, window->rect};
    if (window->rect.width > window->rect.height) {
        halves[0].width /= 2;
        halves[1].width -= halves[0].width;
        halves[1].column += halves[0].width;
    } else {
        halves[0].height /= 2;
        halves[1].height -= halves[0].height;
        halves[1].row += halves[0].height;
    }
    const trn_sample_window parts[2] = {part_of(window, halves[0]), part_of(window, halves[1])};
    return resample_pieces(reader, pieces, &parts[0], error) &&
           resample_pieces(reader, pieces, &parts[1], error);
}

/* The pieces become metres and voids first, and are joined, so that no seam shows between them. */
static bool resample_pieces(trn_mosaic_reader *reader, piece_span pieces,
                            const trn_sample_window *window, terrain_error *error)
{
    trn_pool_entry *entry = take_warper(reader, pieces, error);
    if (!entry)
        return false;
    bool partly = false;
    const terrain_rect needed = find_source(entry->warper, pieces, window->rect, &partly);
    trn_pool_give_back(&reader->pool, entry, true);

    /* A thin rectangle that is turned, or one across the source's own edge, needs far too much. */
    const size_t wanted = trn_rect_samples(window->rect);
    const size_t floats = trn_rect_samples(needed) * (size_t)window->channels;
    const bool too_much = floats > 2 * (size_t)MOST_RESAMPLED_AT_ONCE ||
                          trn_rect_samples(needed) > 4 * wanted + 65536;
    if (wanted > 1 && (too_much || (partly && wanted > 1024)))
        return resample_halves(reader, pieces, window, error);
    if (floats == 0 || too_much)
        return true;

    const trn_sample_window source = {needed, window->channels,
                                      IMPORT_NEW(reader->pool.hooks, float, floats, error),
                                      (size_t)needed.width};
    if (!source.values)
        return false;
    make_void(&source);
    entry = copy_pieces(reader, pieces, &source, window->rect, error)
                ? take_warper(reader, pieces, error)
                : NULL;
    const bool resampled = entry && trn_warper_resample(entry->warper, &source, window, error);
    if (entry)
        trn_pool_give_back(&reader->pool, entry, true);
    trn_import_free(reader->pool.hooks, source.values);
    return resampled;
}

bool trn_mosaic_read(trn_mosaic_reader *reader, const trn_mosaic_piece *only, terrain_rect rect,
                     float *values, terrain_error *error)
{
    const trn_mosaic *mosaic = reader->mosaic;
    trn_sample_window window = {rect, trn_mosaic_channels(mosaic), NULL, (size_t)rect.width};
    window.values = values;
    make_void(&window);
    const trn_mosaic_piece *end = only ? only + 1 : mosaic->pieces + mosaic->count;
    for (piece_span pieces = {.end = only ? only : mosaic->pieces}; pieces.end < end;) {
        terrain_rect covered = {0, 0, 0, 0};
        for (pieces.first = pieces.end; pieces.end < end && pieces.end->grid == pieces.first->grid;
             pieces.end++)
            covered = trn_rect_around(covered, trn_rect_common(pieces.end->footprint, rect));
        if (covered.width == 0)
            continue;
        const trn_sample_window part = part_of(&window, covered);
        if (mosaic->grids[pieces.first->grid].resampled
                ? !resample_pieces(reader, pieces, &part, error)
                : !copy_pieces(reader, pieces, &part, covered, error))
            return false;
    }
    return true;
}
