#include "unit/world/test_worlds.h"

#include "support/process.h"

static terrain_settings *parse(const char *text)
{
    terrain_error error;
    terrain_settings *settings = terrain_settings_create(NULL, &error);
    assert_ok(settings && terrain_settings_parse(settings, text, strlen(text), "test", &error),
              error);
    return settings;
}

terrain_world *make_world(const terrain_source *source, const char *settings,
                          const terrain_hooks *hooks)
{
    terrain_error error;
    terrain_settings *parsed = parse(settings);
    const terrain_world_desc desc = {
        .size = sizeof desc, .source = source, .settings = parsed, .hooks = hooks};
    terrain_world *world = terrain_world_create(&desc, &error);
    terrain_settings_destroy(parsed);
    assert_ok(world, error);
    return world;
}

terrain_world *make_array_world(const test_map *map, const char *settings)
{
    const terrain_source source = array_source(map);
    return make_world(&source, settings, NULL);
}

void configure(terrain_world *world, const char *settings)
{
    terrain_error error;
    terrain_settings *parsed = parse(settings);
    assert_ok(terrain_world_configure(world, parsed, &error), error);
    terrain_settings_destroy(parsed);
}

terrain_world_info info_of(terrain_world *world)
{
    terrain_error error;
    TERRAIN_DECLARE(terrain_world_info, info);
    assert_ok(terrain_world_get_info(world, &info, &error), error);
    return info;
}

void fill_rect(terrain_world *world, terrain_rect rect, float height)
{
    terrain_error error;
    const test_map values = flat_map(rect.width, rect.height);
    uint8_t *holes = test_malloc(map_samples(&values));
    for (size_t i = 0; i < map_samples(&values); i++) {
        values.heights[i] = height;
        holes[i] = (uint8_t)(isnan(height) != 0);
    }
    const bool written =
        terrain_write_samples(world, rect, isnan(height) ? NULL : values.heights, holes, &error);
    test_free(holes);
    free(values.heights);
    assert_ok(written, error);
}

test_map samples_of(terrain_world *world, bool voids)
{
    terrain_error error;
    const terrain_world_info info = info_of(world);
    const test_map map = flat_map(info.width, info.height);
    uint8_t *holes = test_malloc(map_samples(&map));
    const terrain_rect all = {0, 0, map.width, map.height};
    assert_ok(terrain_read_samples(world, all, map.heights, holes, &error), error);
    for (size_t i = 0; voids && i < map_samples(&map); i++)
        map.heights[i] = holes[i] ? NAN : map.heights[i];
    test_free(holes);
    return map;
}

void assert_same_samples(terrain_world *a, terrain_world *b)
{
    for (int voids = 0; voids < 2; voids++) {
        const test_map one = samples_of(a, voids), other = samples_of(b, voids);
        assert_int_equal(map_samples(&one), map_samples(&other));
        assert_memory_equal(one.heights, other.heights, map_samples(&one) * sizeof(float));
        free(one.heights);
        free(other.heights);
    }
}

trn_tile_state state_of(terrain_world *world, trn_tile_key key)
{
    const trn_tile *tile = NULL;
    const trn_tile_state state = trn_world_pin(world, key, &tile);
    if (state == TRN_TILE_READY)
        trn_world_unpin(world, tile);
    return state;
}

void copy_tile(terrain_world *world, trn_tile_key key, trn_tile *copy)
{
    terrain_error error;
    trn_stream *stream = trn_stream_open(world, &error);
    assert_ok(stream, error);
    trn_stream_want(stream, &(trn_wanted){key, 1}, 1);
    trn_stream_wait(stream);
    const trn_tile *tile = NULL;
    assert_int_equal(trn_world_pin(world, key, &tile), TRN_TILE_READY);
    trn_world_freeze(world);
    *copy = *tile;
    trn_world_thaw(world);
    trn_world_unpin(world, tile);
    trn_stream_close(stream);
}

void nap(void)
{
    process_sleep(0.0002);
}

void settle(terrain_world *world)
{
    while (info_of(world).tiles_pending > 0)
        nap();
}
