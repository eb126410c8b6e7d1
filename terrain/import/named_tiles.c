/* Places tiles that have no coordinates by the numbers in their names, as in hills_x0_y1.png.
 * Programs differ in which number comes first, whether rows count from the north, and whether
 * neighbours share an edge. The samples along the edges say which it is. */
#include <stdlib.h>

#include "import/mosaic_layout.h"
#include "import/source_text.h"

enum {
    MOST_NUMBERS = 32, /* In a path; earlier ones must be the same in all. */
    EDGE_POINTS = 48,
    MOST_COMPARED = 128
};

typedef enum tile_side {
    WEST,
    EAST,
    NORTH,
    SOUTH
} tile_side;

typedef struct name_number {
    size_t start, end; /* With any dash before it. */
    long value;
    bool dashed;
} name_number;

typedef struct named_tile {
    long index[2];
    float edges[4][2][EDGE_POINTS]; /* By side: the outermost samples, and those next to them. */
} named_tile;

typedef struct tile_arrangement {
    bool transposed; /* index[0] counts rows. */
    bool from_south;
    double across, inside; /* The mean step over the seams, and beside them. */
} tile_arrangement;

/* The last numbers of the path, from its end. */
static size_t find_numbers(const char *path, name_number numbers[MOST_NUMBERS])
{
    size_t count = 0;
    for (size_t end = (size_t)(trn_source_extension(path) - path);
         end > 0 && count < MOST_NUMBERS;) {
        size_t start = end;
        while (start > 0 && path[start - 1] >= '0' && path[start - 1] <= '9')
            start--;
        const bool dashed = start < end && start > 0 && path[start - 1] == '-';
        if (start < end)
            numbers[count++] = (name_number){
                start - dashed, end, end - start < 9 ? strtol(path + start, NULL, 10) : 0, dashed};
        end = start < end ? start - dashed : end - 1;
    }
    return count;
}

static bool differ_only_in_numbers(const char *a, const name_number *in_a, const char *b,
                                   const name_number *in_b, size_t count)
{
    size_t from_a = 0;
    size_t from_b = 0;
    for (size_t i = count; i-- > 0; from_a = in_a[i].end, from_b = in_b[i].end)
        if (in_a[i].start - from_a != in_b[i].start - from_b ||
            memcmp(a + from_a, b + from_b, in_a[i].start - from_a) != 0)
            return false;
    return strcmp(a + from_a, b + from_b) == 0;
}

/* 0 for a column, 1 for a row, and -1 if the letters before the number say neither. */
static int axis_of(const char *path, name_number number)
{
    const size_t end = number.start - (number.start > 0 && strchr("_ =", path[number.start - 1]));
    const size_t lengths[2] = {trn_ending_among(path, end, "x|u|c|col|column"),
                               trn_ending_among(path, end, "y|z|r|row")};
    const size_t start = end - lengths[0] - lengths[1];
    const char before = (char)(start > 0 ? path[start - 1] | ('a' ^ 'A') : '_');
    if (start == end || (before >= 'a' && before <= 'z'))
        return -1;
    return lengths[1] > 0;
}

static bool refuse_tiles(const trn_mosaic *mosaic, const char *reason, terrain_error *error)
{
    return IMPORT_REFUSE(
        error,
        "%s and %s have no georeferencing, and %s. Name tiles as in map_x0_y0.png, "
        "or give each a world file; or open one file alone.",
        mosaic->pieces[0].raster->path, mosaic->pieces[1].raster->path, reason);
}

/* Sets `*labelled` if the names say that index[0] is the column. */
static bool read_names(const trn_mosaic *mosaic, named_tile *tiles, bool *labelled)
{
    const char *first = mosaic->pieces[0].raster->path;
    name_number model[MOST_NUMBERS];
    name_number numbers[MOST_NUMBERS];
    const size_t count = find_numbers(first, model);
    bool varies[MOST_NUMBERS] = {false};
    bool has_sign[MOST_NUMBERS] = {false}; /* A dash that all names have only separates. */
    for (size_t i = 1; i < mosaic->count; i++) {
        const char *path = mosaic->pieces[i].raster->path;
        if (find_numbers(path, numbers) != count ||
            !differ_only_in_numbers(first, model, path, numbers, count))
            return false;
        for (size_t n = 0; n < count; n++) {
            has_sign[n] |= numbers[n].dashed != model[n].dashed;
            varies[n] |= has_sign[n] || numbers[n].value != model[n].value;
        }
    }
    size_t which[2] = {MOST_NUMBERS, MOST_NUMBERS}; /* The numbers that are the two indexes. */
    size_t found = 0;
    for (size_t n = count; n-- > 0;)
        if (varies[n] && found++ < 2)
            which[found - 1] = n;
    if (found == 0 || found > 2)
        return false;
    const int axis = axis_of(first, model[which[0]]);
    *labelled = axis >= 0 && (found == 1 || axis_of(first, model[which[1]]) == 1 - axis);
    /* UDIM, as texturing programs number tiles: from 1001, in rows of ten. */
    bool udim = found == 1 && !*labelled;
    for (size_t i = 0; i < mosaic->count; i++) {
        find_numbers(mosaic->pieces[i].raster->path, numbers);
        for (size_t n = 0; n < found; n++)
            tiles[i].index[*labelled && axis == 1 ? 1 - n : n] =
                numbers[which[n]].value * (has_sign[which[n]] && numbers[which[n]].dashed ? -1 : 1);
        udim = udim && tiles[i].index[0] > 1000 && tiles[i].index[0] <= 2000;
    }
    for (size_t i = 0; udim && i < mosaic->count; i++) {
        tiles[i].index[1] = (tiles[i].index[0] - 1001) / 10;
        tiles[i].index[0] = (tiles[i].index[0] - 1001) % 10;
    }
    return true;
}

static bool read_edges(const trn_importer *importer, const trn_mosaic *mosaic,
                       const trn_mosaic_piece *piece, named_tile *tile, terrain_error *error)
{
    trn_block_decoder decoder = {.hooks = &importer->hooks, .raster = piece->raster};
    trn_sample_findings findings = {.samples = TRN_NO_EXTREMES};
    const int32_t sizes[2] = {piece->place.width, piece->place.height};
    bool read = true;
    for (int32_t i = 0; read && i < 4 * 2 * EDGE_POINTS; i++) {
        const tile_side side = (tile_side)(i / (2 * EDGE_POINTS));
        const int32_t depth = i % 2;
        const int32_t point = i / 2 % EDGE_POINTS;
        const bool upright = side == WEST || side == EAST;
        const int32_t along = (sizes[upright] - 1) * point / (EDGE_POINTS - 1);
        const int32_t in = side == WEST || side == NORTH ? depth : sizes[!upright] - 1 - depth;
        float sample[4] = {NAN, 0, 0, 0};
        const trn_sample_window window = {{upright ? in : along, upright ? along : in, 1, 1},
                                          trn_mosaic_channels(mosaic),
                                          sample,
                                          1};
        read = trn_piece_read(mosaic, piece, &decoder, &window, &findings, error);
        tile->edges[side][depth][point] = sample[0] + sample[1] + sample[2];
    }
    trn_decoder_close(&decoder);
    return read;
}

static tile_arrangement measure_seams(const named_tile *tiles, size_t count, bool transposed,
                                      bool from_south)
{
    tile_arrangement way = {transposed, from_south, 0, 0};
    double points = 0;
    for (size_t pair = 0; pair < count * count; pair++) {
        const named_tile *a = &tiles[pair / count];
        const named_tile *b = &tiles[pair % count];
        const long east = b->index[transposed] - a->index[transposed];
        const long south = (b->index[!transposed] - a->index[!transposed]) * (from_south ? -1 : 1);
        if (east < 0 || south < 0 || east + south != 1)
            continue;
        const float(*near)[EDGE_POINTS] = a->edges[east ? EAST : SOUTH];
        const float(*far)[EDGE_POINTS] = b->edges[east ? WEST : NORTH];
        for (int i = 0; i < EDGE_POINTS; i++) {
            const double inside =
                (fabsf(near[0][i] - near[1][i]) + fabsf(far[0][i] - far[1][i])) / 2;
            if (isnan(inside))
                continue;
            way.across += fabsf(near[0][i] - far[0][i]);
            way.inside += inside;
            points++;
        }
    }
    way.across /= points;
    way.inside /= points;
    return way;
}

static bool arrange(trn_mosaic *mosaic, const named_tile *tiles, tile_arrangement way,
                    terrain_error *error)
{
    long least[2] = {tiles->index[way.transposed], tiles->index[!way.transposed]};
    long most[2] = {least[0], least[1]};
    int32_t full[2] = {0, 0};
    for (size_t i = 0; i < 2 * mosaic->count; i++) {
        const size_t axis = i % 2;
        const long index = tiles[i / 2].index[axis != way.transposed];
        const terrain_rect size = mosaic->pieces[i / 2].place;
        least[axis] = index < least[axis] ? index : least[axis];
        most[axis] = index > most[axis] ? index : most[axis];
        full[axis] = trn_greater(full[axis], axis == 0 ? size.width : size.height);
    }
    /* Where the edges are level, only the customary size of 2^n + 1 tells. */
    const bool shared =
        way.inside > 0 ? way.across < way.inside / 10
                       : !(way.across > 0) && full[0] > 2 && ((full[0] - 1) & (full[0] - 2)) == 0;
    terrain_rect extent = {0, 0, 0, 0};
    for (size_t i = 0; i < mosaic->count; i++) {
        terrain_rect *place = &mosaic->pieces[i].place;
        double start[2];
        for (size_t axis = 0; axis < 2; axis++) {
            const long index = tiles[i].index[axis != way.transposed];
            if (index < most[axis] && (axis == 0 ? place->width : place->height) != full[axis])
                return refuse_tiles(mosaic, "the tiles differ in size", error);
            start[axis] =
                fmin((double)(index - least[axis]) * (full[axis] - shared), TRN_FARTHEST_SAMPLE);
        }
        place->column = (int32_t)start[0];
        place->row = way.from_south ? -(int32_t)start[1] - place->height : (int32_t)start[1];
        extent = trn_rect_around(extent, *place);
    }
    for (trn_mosaic_piece *piece = mosaic->pieces; piece < mosaic->pieces + mosaic->count; piece++)
        piece->footprint = piece->place = trn_rect_moved(piece->place, -extent.column, -extent.row);
    mosaic->width = extent.width;
    mosaic->height = extent.height;
    mosaic->grids[0].footprint = trn_mosaic_rect(mosaic);
    mosaic->grid_count = 1;
    return true;
}

static bool place_tiles(trn_importer *importer, trn_mosaic *mosaic, named_tile *tiles,
                        terrain_error *error)
{
    bool labelled = false;
    if (!read_names(mosaic, tiles, &labelled))
        return refuse_tiles(mosaic, "their names do not number them as tiles", error);
    const size_t compared = mosaic->count < MOST_COMPARED ? mosaic->count : MOST_COMPARED;
    for (size_t i = 0; i < compared; i++)
        if (!trn_carry_on(importer, error) ||
            !read_edges(importer, mosaic, &mosaic->pieces[i], &tiles[i], error))
            return false;

    tile_arrangement best = measure_seams(tiles, compared, false, false);
    for (int way = 1; way < (labelled ? 2 : 4); way++) {
        const tile_arrangement other = measure_seams(tiles, compared, way / 2, way % 2);
        if (other.across < 0.7 * best.across)
            best = other;
    }
    const bool meet = best.across <= 3 * best.inside;
    if (!meet && !labelled)
        return refuse_tiles(mosaic, "their edges do not meet in any order", error);
    trn_assume(importer,
               "Tiles such as %s are placed by their names, with rows counted from the %s.%s",
               mosaic->pieces->raster->path, best.from_south ? "south" : "north",
               meet ? "" : " Their edges do not meet.");
    return arrange(mosaic, tiles, best, error);
}

bool trn_place_by_names(trn_importer *importer, trn_mosaic *mosaic, terrain_error *error)
{
    named_tile *tiles = IMPORT_NEW(&importer->hooks, named_tile, mosaic->count, error);
    const bool placed =
        tiles &&
        (mosaic->count == 1 ? arrange(mosaic, tiles, (tile_arrangement){.across = 0}, error)
                            : place_tiles(importer, mosaic, tiles, error));
    trn_import_free(&importer->hooks, tiles);
    return placed;
}
