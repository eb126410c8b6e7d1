/* Fills the voids of a map that is never seen whole. A void is filled at the coarsest level that
 * holds it: with the mean of the nearest heights 1, 4, 16... samples away along its row and column,
 * up to that level's step, or else from the samples round it in the level above.
 * Finer levels inherit the result, so that every tile agrees on it. */
#include "tiles/callback_tiles.h"

#include <math.h>

#include "tiles/lattice.h"

/* One level's part of the work. */
typedef struct fill_level {
    int32_t level;
    terrain_rect rect;
    trn_sample_request request;
    float *heights;
} fill_level;

static terrain_rect rect_above(terrain_rect rect)
{
    const int32_t column = trn_most(rect.column, 0) / 2, row = trn_most(rect.row, 0) / 2;
    return (terrain_rect){column, row, (rect.column + rect.width) / 2 - column + 1,
                          (rect.row + rect.height) / 2 - row + 1};
}

/* The two places in the level above between which a coordinate lies; the same if it is there. */
typedef struct parents {
    int32_t first, second;
    float along;
} parents;

static parents parents_of(int32_t index, int32_t level, int32_t samples, int32_t first_above)
{
    index = trn_most(index, 0);
    const int32_t second = (index + 1) / 2 - first_above;
    if (index % 2 == 0 || trn_lattice_point(index, level, samples) == samples - 1)
        return (parents){second, second, 0};
    const int32_t span = trn_lattice_point(index + 1, level, samples) - ((index - 1) << level);
    return (parents){second - 1, second, (float)(1 << level) / (float)span};
}

static float between(float first, float second, float along)
{
    return along > 0 ? first + (second - first) * along : first;
}

/* Fills every void from `above`, and marks as pending those that `above` does not hold. Returns the
 * rectangle round the pending ones. */
static terrain_rect inherit(const trn_source *source, const fill_level *above,
                            const fill_level *here, uint8_t *pending)
{
    int32_t west = INT32_MAX, north = INT32_MAX, east = -1, south = -1;
    for (int32_t j = 0, at = 0; j < here->rect.height; j++)
        for (int32_t i = 0; i < here->rect.width; i++, at++) {
            pending[at] = (bool)isnan(here->heights[at]);
            if (!pending[at])
                continue;
            here->heights[at] = (source->map.min_height + source->map.max_height) / 2;
            if (above->heights) {
                const parents x = parents_of(here->rect.column + i, here->level,
                                             source->given.width, above->rect.column);
                const parents z = parents_of(here->rect.row + j, here->level, source->given.height,
                                             above->rect.row);
                const float *one = above->heights + z.first * above->rect.width;
                const float *two = above->heights + z.second * above->rect.width;
                here->heights[at] = between(between(one[x.first], one[x.second], x.along),
                                            between(two[x.first], two[x.second], x.along), z.along);
                pending[at] = x.first != x.second || z.first != z.second;
            }
            if (pending[at]) {
                west = trn_least(west, i), east = trn_most(east, i);
                north = trn_least(north, j), south = j;
            }
        }
    return east < 0 ? (terrain_rect){0}
                    : (terrain_rect){west, north, east - west + 1, south - north + 1};
}

/* Adds the heights at an offset from `part` of a level to the sums. */
static bool add_neighbours(const trn_source *source, trn_callback_work *work,
                           const fill_level *here, terrain_rect part, int32_t east, int32_t south,
                           terrain_error *error)
{
    trn_sample_request request = {.width = part.width, .height = part.height};
    for (int32_t i = 0; i < part.width; i++)
        request.columns[i] = trn_lattice_point(here->request.columns[part.column + i] + east, 0,
                                               source->given.width);
    for (int32_t j = 0; j < part.height; j++)
        request.rows[j] =
            trn_lattice_point(here->request.rows[part.row + j] + south, 0, source->given.height);
    if (!trn_read_request(source, &request, work->neighbours, error))
        return false;
    for (size_t i = 0; i < trn_area(part); i++)
        if (!isnan(work->neighbours[i])) {
            work->sums[i] += work->neighbours[i];
            work->counts[i]++;
        }
    return true;
}

/* Returns whether any void is still pending. */
static bool take_means(trn_callback_work *work, const fill_level *here, terrain_rect part)
{
    bool left = false;
    for (int32_t j = 0, from = 0; j < part.height; j++)
        for (int32_t i = 0; i < part.width; i++, from++) {
            const int32_t at = (part.row + j) * here->rect.width + part.column + i;
            if (work->pending[at] && work->counts[from] > 0) {
                here->heights[at] = work->sums[from] / (float)work->counts[from];
                work->pending[at] = false;
            }
            left |= work->pending[at];
        }
    return left;
}

static bool fill_one_level(const trn_source *source, trn_callback_work *work,
                           const fill_level *above, const fill_level *here, terrain_error *error)
{
    const terrain_rect part = inherit(source, above, here, work->pending);
    bool left = part.width > 0;
    for (int32_t reach = 1; left && reach <= 1 << here->level; reach *= 4) {
        memset(work->sums, 0, trn_area(part) * sizeof *work->sums);
        memset(work->counts, 0, trn_area(part));
        if (!add_neighbours(source, work, here, part, -reach, 0, error) ||
            !add_neighbours(source, work, here, part, reach, 0, error) ||
            !add_neighbours(source, work, here, part, 0, -reach, error) ||
            !add_neighbours(source, work, here, part, 0, reach, error))
            return false;
        left = take_means(work, here, part);
    }
    return true;
}

bool trn_callback_fill(const trn_source *source, trn_callback_work *work, int32_t level,
                       terrain_rect rect, float *heights, terrain_error *error)
{
    const int32_t top = source->map.layers[TRN_LAYER_HEIGHTS].levels - 1;
    fill_level above = {0};
    for (int32_t now = top; now >= level; now--) {
        fill_level here = {.level = now, .rect = rect};
        for (int32_t below = level; below < now; below++)
            here.rect = rect_above(here.rect);
        here.request = trn_request_for(source, now, here.rect);
        here.heights = now == level ? heights : work->levels[now % 2];
        if ((now > level && !trn_read_request(source, &here.request, here.heights, error)) ||
            !fill_one_level(source, work, &above, &here, error))
            return false;
        above = here;
    }
    return true;
}
