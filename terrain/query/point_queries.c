/* Heights and normals at points. Nearly all of the time goes in waiting for memory, so a batch
 * finds a group's samples and starts fetching them before it uses any. */
#include "base/hints.h"
#include "query/ground_queries.h"

enum {
    GROUP = 32,
    GROUPS_PER_LOCK = 32
};

typedef struct located_point {
    trn_cell_point place;
    int32_t slot; /* Negative if the point is off the map, or its tile is not resident. */
} located_point;

static inline located_point find_point(const trn_ground_reader *reader, double x, double z)
{
    const trn_surface *surface = &reader->ground->surface;
    if (!trn_on_map(surface, x, z))
        return (located_point){.slot = -1};
    const trn_cell_point place = trn_locate(surface, x, z);
    return (located_point){place, trn_find_resident(reader, trn_tile_of(place, 0))};
}

static inline terrain_answer answer_resident(const trn_ground_reader *reader, located_point at,
                                             float *height, float *normal)
{
    double y;
    trn_slope slope;
    const terrain_answer answer =
        trn_resident_ground_at(reader, at.slot, at.place, &y, normal ? &slope : NULL);
    *height = (float)y;
    if (normal)
        trn_normal_of(slope, normal);
    return answer;
}

static terrain_answer answer_otherwise(trn_ground_reader *reader, double x, double z, float *height,
                                       float *normal)
{
    double y;
    trn_slope slope;
    const terrain_answer answer = trn_ground_at(reader, x, z, &y, &slope);
    *height = (float)y;
    if (normal)
        trn_normal_of(slope, normal);
    return answer;
}

/* The cell's north-west sample if the guess is right, and else some other sample. */
static inline const float *guess_corner(trn_live_ground *ground, double x, double z)
{
    const int32_t column = (int32_t)trn_fclamp(x * ground->columns_a_metre, 0, TERRAIN_MAX_SIDE);
    const int32_t row = (int32_t)trn_fclamp(z * ground->rows_a_metre, 0, TERRAIN_MAX_SIDE);
    const int32_t slot = atomic_load_explicit(trn_cache_guess(&ground->streamer.cache,
                                                              (uint32_t)column >> TRN_TILE_SHIFT,
                                                              (uint32_t)row >> TRN_TILE_SHIFT),
                                              memory_order_relaxed);
    return &ground->streamer.cache.tiles[slot].ground.heights[trn_corner_index(column, row)];
}

terrain_answer trn_height_at(trn_live_ground *ground, double x, double z, terrain_wait wait,
                             float *height, float normal[3])
{
    float unwanted;
    height = height ? height : &unwanted;
    /* No load gets past a lock, but a prefetch does, and so overlaps the previous call's wait. */
    const float *corner = guess_corner(ground, x, z);
    TRN_PREFETCH(corner);
    TRN_PREFETCH(corner + TRN_TILE_SIDE);
    trn_ground_reader reader = trn_begin_reading(ground, wait);
    const located_point at = find_point(&reader, x, z);
    const terrain_answer answer = at.slot >= 0 ? answer_resident(&reader, at, height, normal)
                                               : answer_otherwise(&reader, x, z, height, normal);
    trn_end_reading(&reader);
    return answer;
}

/* The group is the first `count` of the points that are `left`. */
static void answer_group(trn_ground_reader *reader, const double *xz, size_t count, size_t left,
                         float *heights, float *normals, uint8_t *answers)
{
    located_point points[GROUP];
    const int32_t margin = reader->ground->surface.plain ? 0 : 1;
    bool all_resident = true;
    for (size_t i = 0; i < count; i++) {
        points[i] = find_point(reader, xz[2 * i], xz[2 * i + 1]);
        all_resident &= points[i].slot >= 0;
        if (points[i].slot < 0)
            continue;
        /* Not in a function of its own, which GCC would take to have no effect, and drop. */
        const float *corner =
            trn_corner_of(&trn_tile_in_slot(reader, points[i].slot)->ground, points[i].place);
        for (int32_t j = -margin; j <= 1 + margin; j++) {
            TRN_PREFETCH(corner + j * TRN_TILE_SIDE - margin);
            TRN_PREFETCH(corner + j * TRN_TILE_SIDE + 1 + margin);
        }
    }
    for (size_t i = 0; i < count; i++)
        if (points[i].slot >= 0)
            answers[i] = (uint8_t)answer_resident(reader, points[i], &heights[i],
                                                  normals ? &normals[3 * i] : NULL);
    /* These come last, because a load may evict the others' tiles. */
    for (size_t i = 0; !all_resident && i < count; i++)
        if (points[i].slot < 0) {
            trn_look_ahead_in_points(reader, xz + 2 * i, left - i);
            answers[i] = (uint8_t)answer_otherwise(reader, xz[2 * i], xz[2 * i + 1], &heights[i],
                                                   normals ? &normals[3 * i] : NULL);
        }
}

size_t trn_heights_at(trn_live_ground *ground, const double *xz, size_t count, terrain_wait wait,
                      float *heights, float *normals, uint8_t *answers)
{
    size_t on_ground = 0;
    trn_ground_reader reader = trn_begin_reading(ground, wait);
    for (size_t first = 0; first < count; first += GROUP) {
        const size_t size = count - first < GROUP ? count - first : GROUP;
        float unwanted_heights[GROUP];
        uint8_t unwanted_answers[GROUP];
        uint8_t *kinds = answers ? answers + first : unwanted_answers;
        if (first > 0 && first % ((size_t)GROUP * GROUPS_PER_LOCK) == 0)
            trn_pause_reading(&reader);
        answer_group(&reader, xz + 2 * first, size, count - first,
                     heights ? heights + first : unwanted_heights,
                     normals ? normals + 3 * first : NULL, kinds);
        for (size_t i = 0; i < size; i++)
            on_ground += kinds[i] == TERRAIN_GROUND;
    }
    trn_end_reading(&reader);
    return on_ground;
}
