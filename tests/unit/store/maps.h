/* Made-up maps, and the ways of turning them into stores. Each call fails the test if it fails. */
#ifndef TESTS_UNIT_STORE_MAPS_H
#define TESTS_UNIT_STORE_MAPS_H

#include <terrain/bake.h>

#include "bake/source_store.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct test_map {
    int32_t width, height;
    float *heights;
} test_map;

static inline float *map_at(const test_map *map, int32_t column, int32_t row)
{
    return &map->heights[(size_t)row * (size_t)map->width + (size_t)column];
}

static inline size_t map_samples(const test_map *map)
{
    return (size_t)map->width * (size_t)map->height;
}

/* All zero. Free `heights` with free. */
test_map flat_map(int32_t width, int32_t height);
/* Hills with noise on them, the same on every machine. */
test_map rough_map(int32_t width, int32_t height);
/* Makes voids of the samples within `radius` of a point. */
void cut_disc(test_map *map, int32_t column, int32_t row, int32_t radius);

terrain_source array_source(const test_map *map);
/* Its callback fails if it is asked for a lattice that breaks the contract. */
terrain_source callback_source(test_map *map);

/* Random pixels. Free them with free. */
uint8_t *noisy_pixels(int32_t width, int32_t height);
terrain_image image_of(terrain_image_role role, int32_t width, int32_t height, const uint8_t *rgba);

/* A small source with a bit of everything: the one that tests/fixtures/v1.terrain was baked from,
 * at a precision of 0.125. Must stay in place. */
typedef struct full_source {
    test_map map;
    uint8_t *pixels;
    terrain_image colour, splat;
    const terrain_image *images[2];
    terrain_georeference georeference;
    terrain_source source;
} full_source;

void full_source_init(full_source *full);
void full_source_free(full_source *full);

/* `setting` is a line of the [import] section, or NULL. */
terrain_settings *import_settings(const char *setting);
trn_store *open_source(const terrain_source *source, const char *setting);
void bake_source(const terrain_source *source, const char *setting, const char *path);
trn_store *open_file(const char *path);
trn_store *bake_and_open(test_scratch *scratch, const terrain_source *source, const char *setting);

/* Valid until the next call. */
const trn_tile *read_tile(const trn_store *store, trn_tile_key key);
void assert_error(const terrain_error *error, terrain_code code, const char *text);

/* Steps through every tile of a map; start from a key of zeros, which is the first. */
bool next_key(const trn_map *map, trn_tile_key *key);

#endif
