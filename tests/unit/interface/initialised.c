/* The `size` field tells a struct that was initialised from one that was not. */
#include <stdlib.h>

#include <terrain/query.h>

#include "support/test.h"

static const float heights[6] = {1, 2, 3, 4, 5, 6};

static terrain_world *open_source(const terrain_source *source, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_world_desc, desc);
    desc.source = source;
    return terrain_world_create(&desc, error);
}

static void describe(terrain_source *source)
{
    TERRAIN_INIT(source);
    source->width = 3;
    source->height = 2;
    source->heights = heights;
}

static void a_struct_that_was_never_initialised_is_refused(void **state)
{
    (void)state;
    const size_t sizes[] = {0, 1, sizeof(terrain_source) - 1, 1 << 16, SIZE_MAX - 7};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        terrain_source source;
        describe(&source);
        source.size = sizes[i];
        terrain_error error;
        assert_null(open_source(&source, &error));
        assert_non_null(strstr(error.message, "terrain_source was not initialised"));
    }
}

static void init_sets_one_struct_wherever_it_lies(void **state)
{
    (void)state;
    terrain_source *sources = malloc(2 * sizeof *sources);
    assert_non_null(sources);
    memset(sources, 0xFF, 2 * sizeof *sources);
    terrain_source *next = sources;
    TERRAIN_INIT(next++); // NOLINT(bugprone-macro-repeated-side-effects): sizeof has none.
    assert_true(next == sources + 1 && sources[0].size == sizeof *sources);
    assert_true(sources[0].width == 0 && sources[0].image_count == 0);
    assert_true(sources[1].size == SIZE_MAX);
    free(sources);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_that_was_never_initialised_is_refused),
        cmocka_unit_test(init_sets_one_struct_wherever_it_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
