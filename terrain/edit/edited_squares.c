#include "edit/edited_squares.h"

#include "tiles/bytes.h"

void trn_squares_free(trn_edited_squares *edits, const trn_host *host)
{
    for (int32_t i = 0; i < edits->count; i++)
        trn_free(host, edits->squares[i]);
    trn_free(host, edits->squares);
    trn_tile_index_free(&edits->index, host);
    *edits = (trn_edited_squares){0};
}

bool trn_squares_reserve(trn_edited_squares *edits, const trn_host *host, int32_t more,
                         terrain_error *error)
{
    if (edits->count + more <= edits->capacity)
        return true;
    const int32_t capacity = trn_most(edits->count + more, 2 * edits->capacity + 32);
    if (!trn_tile_index_reserve(&edits->index, host, (size_t)capacity, error))
        return false;
    trn_edited_square **squares = TRN_RESERVE(host, trn_edited_square *, (size_t)capacity, error);
    if (!squares)
        return false;
    for (int32_t i = 0; i < edits->count; i++)
        squares[i] = edits->squares[i];
    trn_free(host, edits->squares);
    edits->squares = squares;
    edits->capacity = capacity;
    return true;
}

void trn_squares_put(trn_edited_squares *edits, const trn_host *host, trn_edited_square *square)
{
    int32_t at = trn_tile_index_find(&edits->index, trn_tile_id(square->key));
    if (at >= 0) {
        trn_free(host, edits->squares[at]);
    } else {
        at = edits->count++;
        edits->fine_count += square->key.level == 0;
        trn_tile_index_put(&edits->index, trn_tile_id(square->key), at);
    }
    edits->squares[at] = square;
}

trn_edited_square *trn_squares_find(const trn_edited_squares *edits, trn_tile_key key)
{
    const int32_t at = edits->count > 0 ? trn_tile_index_find(&edits->index, trn_tile_id(key)) : -1;
    return at < 0 ? NULL : edits->squares[at];
}

void trn_square_difference(const trn_edited_square *square, trn_square_samples *difference)
{
    const trn_unedited_samples *map = square->unedited;
    *difference = square->samples;
    for (int32_t j = 0; j < TRN_SQUARE_SIDE; j++) {
        difference->sets_hole[j] &= difference->holes[j] ^ map->holes[j];
        difference->holes[j] &= difference->sets_hole[j];
        /* Where a void was made ground, the map has no height of its own to go back to. */
        uint32_t kept = difference->sets_hole[j] & map->holes[j];
        const uint32_t set = difference->sets_height[j];
        for (int32_t i = 0, at = j * TRN_SQUARE_SIDE; (set | kept) && i < TRN_SQUARE_SIDE;
             i++, at++)
            if (!(set >> i & 1))
                difference->heights[at] = map->heights[at];
            else if (trn_float_bits(difference->heights[at]) != trn_float_bits(map->heights[at]))
                kept |= 1U << i;
        difference->sets_height[j] = kept;
    }
}

/* Along one axis: the tile's samples from `first` to `last`, border included, lie in the square. */
typedef struct square_overlap {
    int32_t first, last;
    int32_t shift, rim; /* From the tile's numbering to the square's, and the map's end in that. */
} square_overlap;

static square_overlap overlap_of(int32_t samples, int32_t level, int32_t square, int32_t tile)
{
    const int32_t shift = tile * TRN_TILE_CELLS - square * TRN_SQUARE_SIDE;
    const int32_t rim = trn_level_sample(samples - 1, level) - square * TRN_SQUARE_SIDE;
    square_overlap along = {-TRN_TILE_BORDER, TRN_TILE_CELLS + TRN_TILE_BORDER, shift, rim};
    /* A square on the rim also holds the copies that clamping makes beyond it. */
    if (square > 0)
        along.first = trn_most(along.first, -shift);
    if (rim >= TRN_SQUARE_SIDE)
        along.last = trn_least(along.last, TRN_SQUARE_SIDE - 1 - shift);
    return along;
}

static void apply_samples(const trn_square_samples *samples, square_overlap across,
                          square_overlap down, trn_height_tile *tile)
{
    for (int32_t j = down.first; j <= down.last; j++) {
        const int32_t row = trn_clamp(j + down.shift, 0, down.rim);
        const uint32_t heights = samples->sets_height[row], holes = samples->sets_hole[row];
        const int32_t start = trn_sample_index(0, j);
        /* With no branch on the flag, which scattered edits would make a guess. */
        for (int32_t i = across.first; heights && i <= across.last; i++) {
            const int32_t column = trn_clamp(i + across.shift, 0, across.rim);
            const float *const sources[2] = {&tile->heights[start + i],
                                             &samples->heights[row * TRN_SQUARE_SIDE + column]};
            tile->heights[start + i] = *sources[heights >> column & 1];
        }
        for (int32_t i = across.first; holes && i <= across.last; i++) {
            const int32_t column = trn_clamp(i + across.shift, 0, across.rim), at = start + i;
            if (holes >> column & 1 && (samples->holes[row] >> column & 1) != trn_is_hole(tile, at))
                tile->holes[at >> 3] ^= (uint8_t)(1 << (at & 7));
        }
    }
}

void trn_square_apply(const trn_edited_square *square, const trn_map *map, trn_tile_key key,
                      trn_height_tile *tile)
{
    const trn_layer_info *heights = &map->layers[TRN_LAYER_HEIGHTS];
    const trn_tile_key own = square->key;
    apply_samples(&square->samples, overlap_of(heights->width, key.level, own.x, key.x),
                  overlap_of(heights->height, key.level, own.z, key.z), tile);
    if (own.x / TRN_SQUARES_A_TILE != key.x || own.z / TRN_SQUARES_A_TILE != key.z)
        return;
    for (int32_t block = 0; block < TRN_SQUARE_BLOCKS * TRN_SQUARE_BLOCKS; block++)
        if (square->sets_block >> block & 1) {
            const int32_t at =
                trn_block_index(own.x * TRN_SQUARE_BLOCKS + block % TRN_SQUARE_BLOCKS,
                                own.z * TRN_SQUARE_BLOCKS + block / TRN_SQUARE_BLOCKS);
            tile->blocks[at] = square->blocks[block];
            tile->block_holes[at] = square->block_holes[block];
        }
}

void trn_squares_apply(const trn_edited_squares *edits, const trn_map *map, trn_tile_key key,
                       trn_height_tile *tile)
{
    const int32_t x0 = key.x * TRN_SQUARES_A_TILE, z0 = key.z * TRN_SQUARES_A_TILE;
    for (int32_t z = trn_most(z0 - 1, 0); z <= z0 + TRN_SQUARES_A_TILE; z++)
        for (int32_t x = trn_most(x0 - 1, 0); x <= x0 + TRN_SQUARES_A_TILE; x++) {
            const trn_edited_square *square =
                trn_squares_find(edits, trn_height_key(key.level, x, z));
            if (square)
                trn_square_apply(square, map, key, tile);
        }
}
