/* Any file of saved edits is refused and changes nothing, or leaves ground that can be queried,
 * saved again and undone. */
#include <math.h>
#include <stdlib.h>

#include <terrain/terrain.h>

#include "support/faults.h"

/* As the seeds have it. */
enum {
    WIDTH = 200,
    HEIGHT = 70
};

static void require(bool holds)
{
    if (!holds)
        abort();
}

static bool read_flat(void *user, const terrain_lattice *lattice, float *heights,
                      terrain_error *error)
{
    (void)user, (void)error;
    memset(heights, 0, (size_t)lattice->column_count * (size_t)lattice->row_count * sizeof(float));
    return true;
}

static void run_at_once(void *user, void (*job)(void *argument), void *argument)
{
    (void)user;
    job(argument);
}

static void check_ground(terrain_world *world, terrain_rect changed)
{
    static float heights[WIDTH * HEIGHT];
    require(terrain_read_shaped_samples(world, changed, heights, NULL, NULL));
    for (int32_t i = 0; i < changed.width * changed.height; i++)
        require(isfinite(heights[i]));
    const double from[3] = {changed.column, 1, changed.row};
    const double to[3] = {changed.column + changed.width, -1, changed.row + changed.height};
    const terrain_answer answer = terrain_cast_segment(world, from, to, TERRAIN_WAIT, NULL);
    require(answer == TERRAIN_GROUND || answer == TERRAIN_MISS);
    for (int i = 0; i <= 16; i++) {
        const double x = from[0] + (to[0] - 1 - from[0]) * i / 16,
                     z = from[2] + (to[2] - 1 - from[2]) * i / 16;
        float y, normal[3], weights[TERRAIN_MAX_LAYERS];
        terrain_height_at(world, x, z, TERRAIN_WAIT, &y, normal);
        terrain_material_at(world, x, z, TERRAIN_WAIT, weights);
        require(isfinite(y) && isfinite(normal[1]));
    }
}

static terrain_world *make_world(test_faults *faults)
{
    faults_init(faults);
    faults->hooks.submit_job = run_at_once;
    const terrain_source source = {.size = sizeof source,
                                   .width = WIDTH,
                                   .height = HEIGHT,
                                   .read = read_flat,
                                   .max_height = 1};
    const terrain_world_desc desc = {
        .size = sizeof desc, .source = &source, .hooks = &faults->hooks};
    terrain_world *world = terrain_world_create(&desc, NULL);
    require(world != NULL);
    return world;
}

/* Undoing leaves nothing, and what was saved before that loads as the same bytes. */
static void check_round_trip(terrain_world *world)
{
    terrain_bytes saves[2];
    require(terrain_save_edits_to_memory(world, &saves[0], NULL) && terrain_undo(world, NULL));
    TERRAIN_DECLARE(terrain_edit_info, info);
    require(terrain_get_edit_info(world, &info, NULL) && info.fine_edits == 0 && info.shapes == 0);
    require(terrain_restore_edits_from_memory(world, saves[0].data, saves[0].length, NULL) &&
            terrain_save_edits_to_memory(world, &saves[1], NULL));
    require(saves[0].length == saves[1].length &&
            memcmp(saves[0].data, saves[1].data, saves[0].length) == 0);
    terrain_free_bytes(world, &saves[0]);
    terrain_free_bytes(world, &saves[1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A world takes far longer to make than a file to refuse, so it serves until it is edited. */
    static test_faults faults;
    static terrain_world *world;
    world = world ? world : make_world(&faults);
    faults.memory = size > 0 ? data : (const uint8_t *)"";
    faults.memory_length = size;

    terrain_error error = {0};
    const bool loaded = terrain_load_edits(world, "input", &error) ||
                        terrain_apply_changes(world, data, size, NULL);
    uint64_t revision = 0;
    terrain_rect changed;
    const bool moved = terrain_poll_changes(world, &revision, &changed);
    TERRAIN_DECLARE(terrain_edit_info, info);
    const bool edited = terrain_get_edit_info(world, &info, NULL) && (moved || info.edit_count > 0);
    require(loaded || (!edited && error.code != TERRAIN_OK && strstr(error.message, "input")));
    require(faults.open_files == 0);
    if (loaded && size > 0) {
        check_ground(world, moved ? changed : (terrain_rect){0, 0, WIDTH, HEIGHT});
        check_round_trip(world);
        terrain_world_destroy(world);
        world = NULL;
        require(faults_clean(&faults));
    }
    return 0;
}
