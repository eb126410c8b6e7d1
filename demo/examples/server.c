/* A game server's use of terrain, with no graphics: it keeps the ground in RAM round its players,
 * stands them on it, asks who sees whom, and digs a shaft that outlasts the process.
 *
 *     example-server EDITS [MAP.terrain]
 *
 * EDITS is loaded if it exists, and saved at the end. */
#include <stdio.h>
#include <stdlib.h>
#include <terrain/terrain.h>

enum {
    PLAYERS = 3,
    TICKS = 100,
    SHAFT_SIDE = 4
};

static const double focus_radius = 200, eye_height = 1.7, stride = 0.25;

static void print_log(void *user, terrain_log_level level, const char *message)
{
    (void)user, (void)level;
    (void)fprintf(stderr, "terrain: %s\n", message);
}

static bool check_read(terrain_answer answer, terrain_error *error)
{
    if (answer == TERRAIN_UNREADABLE)
        *error = (terrain_error){TERRAIN_ERROR_IO, "The ground round the players cannot be read."};
    return answer != TERRAIN_UNREADABLE;
}

static bool walk(terrain_world *world, double eyes[PLAYERS][3], terrain_error *error)
{
    for (int tick = 0; tick < TICKS; tick++)
        for (uint32_t player = 0; player < PLAYERS; player++) {
            double *eye = eyes[player];
            eye[0] += stride;
            if (!terrain_world_set_focus(world, player, eye[0], eye[2], focus_radius, error))
                return false;
            /* A tick never waits for storage: until the ground has arrived, an estimate will do.
             * Only where the players end up must be exact. */
            const terrain_wait wait = tick + 1 < TICKS ? TERRAIN_NO_WAIT : TERRAIN_WAIT;
            float ground = 0;
            const terrain_answer answer =
                terrain_height_at(world, eye[0], eye[2], wait, &ground, NULL);
            if (wait == TERRAIN_WAIT && !check_read(answer, error))
                return false;
            eye[1] = ground + eye_height;
        }
    return true;
}

static bool report(terrain_world *world, double eyes[PLAYERS][3], terrain_error *error)
{
    for (int player = 0; player < PLAYERS; player++) {
        const double *eye = eyes[player];
        const int next = (player + 1) % PLAYERS;
        const terrain_answer sight =
            terrain_cast_segment(world, eye, eyes[next], TERRAIN_WAIT, NULL);
        if (!check_read(sight, error))
            return false;
        printf("Player %d at %.2f %.2f %.2f %s player %d\n", player, eye[0], eye[1], eye[2],
               sight == TERRAIN_GROUND ? "cannot see" : "sees", next);
    }
    return true;
}

/* Lowers the samples round a place by a metre, and prints what clients would have to be sent. */
static bool dig(terrain_world *world, const terrain_world_info *map, const double place[3],
                terrain_error *error)
{
    const terrain_rect shaft = {(int32_t)(place[0] / map->spacing_x) - 1,
                                (int32_t)(place[2] / map->spacing_z) - 1, SHAFT_SIDE, SHAFT_SIDE};
    uint64_t revision = 0;
    terrain_rect changed;
    terrain_poll_changes(world, &revision, &changed); /* Catch up with the loaded edits. */

    float heights[SHAFT_SIDE * SHAFT_SIDE];
    if (!terrain_read_samples(world, shaft, heights, NULL, error))
        return false;
    for (int i = 0; i < SHAFT_SIDE * SHAFT_SIDE; i++)
        heights[i] -= 1;
    if (!terrain_write_samples(world, shaft, heights, NULL, error))
        return false;
    if (terrain_poll_changes(world, &revision, &changed))
        printf("Changed %d x %d samples at %d, %d\n", changed.width, changed.height, changed.column,
               changed.row);
    return true;
}

static bool serve(terrain_world *world, const char *edits, terrain_error *error)
{
    TERRAIN_DECLARE(terrain_world_info, map);
    terrain_file_status saved;
    if (!terrain_world_get_info(world, &map, error) ||
        (terrain_file_get_status(edits, &saved, NULL) && !terrain_load_edits(world, edits, error)))
        return false;

    const double x = (map.width - 1) * map.spacing_x / 2, z = (map.height - 1) * map.spacing_z / 2;
    double eyes[PLAYERS][3] = {{x, 0, z}, {x, 0, z + 3 * map.spacing_z}, {x / 2, 0, z / 2}};
    return walk(world, eyes, error) && report(world, eyes, error) &&
           dig(world, &map, eyes[0], error) && terrain_save_edits(world, edits, error);
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        (void)fprintf(stderr, "Usage: example-server EDITS [MAP.terrain]\n");
        return 2;
    }
    TERRAIN_DECLARE(terrain_hooks, hooks);
    hooks.log = print_log;
    TERRAIN_DECLARE(terrain_source, source);
    TERRAIN_DECLARE(terrain_world_desc, desc);
    desc.hooks = &hooks;

    terrain_error error;
    terrain_generator *generator = NULL;
    if (argc == 3) {
        desc.path = argv[2];
    } else {
        generator = terrain_generator_create(2049, 1, &hooks, &source, &error);
        desc.source = &source;
    }
    terrain_world *world = desc.path || generator ? terrain_world_create(&desc, &error) : NULL;
    const bool served = world && serve(world, argv[1], &error);
    if (!served)
        (void)fprintf(stderr, "%s\n", error.message);
    terrain_world_destroy(world);
    terrain_generator_destroy(generator);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
