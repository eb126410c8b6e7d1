/* Making a world, at once or while its first reads are on their way. */
#include <terrain/file.h>

#include "bake/source_store.h"
#include "world/world_settings.h"

struct terrain_opening {
    trn_host host;
    terrain_world *world; /* NULL once it has failed. */
    trn_values values;
    bool done;
    terrain_error error;
};

/* In full, so that it still names the same file if the working folder changes. A path that only
 * the host's file hooks know stays as it is, but for the secrets of a URL. */
static bool add_input(terrain_world *world, const char *path, terrain_error *error)
{
    if (!path)
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT, "One of the world's inputs is NULL.");
    char full[TERRAIN_PATH_BYTES];
    if (!terrain_file_resolve(path, full, NULL))
        terrain_path_for_display(path, full);
    const char *copy = trn_copy_text(&world->host, full, error);
    if (copy)
        world->inputs[world->input_count++] = copy;
    return copy != NULL;
}

static bool copy_inputs(terrain_world *world, const terrain_world_desc *desc, terrain_error *error)
{
    world->inputs = TRN_RESERVE(&world->host, const char *, desc->input_count + 1, error);
    bool copied = world->inputs && (!desc->path || add_input(world, desc->path, error));
    for (size_t i = 0; copied && i < desc->input_count; i++)
        copied = add_input(world, desc->inputs ? desc->inputs[i] : NULL, error);
    return copied;
}

static bool start_world(terrain_world *world, trn_source_promise promise, const trn_values *values,
                        terrain_error *error)
{
    if (!trn_live_ground_start(&world->ground, &world->host, world->store, promise,
                               &values->streaming, error))
        return false;
    trn_store_end_opening(world->store);
    trn_editor_init(&world->editor, &world->ground);
    world->layers.stored_land =
        trn_survey_land(world->ground.streamer.map, world->ground.streamer.top);
    return trn_world_apply_values(world, values, error);
}

static void conclude(terrain_opening *opening, bool succeeded)
{
    opening->done = true;
    if (succeeded)
        return;
    terrain_world_destroy(opening->world);
    opening->world = NULL;
}

static void start_or_fail(terrain_opening *opening, const terrain_source *source,
                          const terrain_settings *settings)
{
    terrain_world *world = opening->world;
    const trn_source_promise promise =
        trn_promise_of(source, settings, trn_store_map(world->store));
    conclude(opening, start_world(world, promise, &opening->values, &opening->error));
}

bool terrain_opening_poll(terrain_opening *opening)
{
    if (!opening || opening->done)
        return true;
    const trn_store_state state = trn_store_advance(opening->world->store, &opening->error);
    if (state == TRN_STORE_OPEN)
        start_or_fail(opening, NULL, NULL);
    else if (state == TRN_STORE_FAILED)
        conclude(opening, false);
    return opening->done;
}

static void open_map(terrain_opening *opening, const terrain_world_desc *desc, bool defers)
{
    terrain_world *world = opening->world;
    terrain_error *error = &opening->error;
    if (copy_inputs(world, desc, error))
        world->store =
            desc->path ? trn_store_begin(&world->host, desc->path, defers, error)
                       : trn_store_open_source(&world->host, desc->source, desc->settings, error);
    if (!world->store)
        conclude(opening, false);
    else if (desc->source)
        start_or_fail(opening, desc->source, desc->settings);
    else
        terrain_opening_poll(opening);
}

static terrain_opening *begin(const terrain_world_desc *desc, bool defers, terrain_error *error)
{
    terrain_world_desc own;
    trn_host host;
    if (!TRN_TAKE(&own, desc, "terrain_world_desc", error) ||
        !trn_host_init(&host, own.hooks, error))
        return NULL;
    if (!own.path == !own.source) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT,
                      "Give a world either a path or a source, and not both.");
        return NULL;
    }
    terrain_opening *opening = TRN_NEW(&host, terrain_opening, 1, error);
    terrain_world *world = opening ? TRN_NEW(&host, terrain_world, 1, error) : NULL;
    if (!world) {
        trn_free(&host, opening);
        return NULL;
    }
    opening->host = world->host = host;
    opening->world = world;
    trn_mutex_init(&world->configuring);
    trn_mutex_init(&world->layers.building);
    trn_settings_values(own.settings, &opening->values);
    open_map(opening, &own, defers);
    return opening;
}

terrain_opening *terrain_opening_begin(const terrain_world_desc *desc, terrain_error *error)
{
    return begin(desc, true, error);
}

terrain_world *terrain_opening_end(terrain_opening *opening, terrain_error *error)
{
    if (!opening) {
        trn_set_error(error, TERRAIN_ERROR_ARGUMENT, "The opening is NULL.");
        return NULL;
    }
    if (!opening->done)
        conclude(opening, TRN_FAIL(&opening->error, TERRAIN_ERROR_CANCELLED,
                                   "The opening of the map was ended before it was done."));
    terrain_world *world = opening->world;
    if (!world && error)
        *error = opening->error;
    trn_free(&opening->host, opening);
    return world;
}

terrain_world *terrain_world_create(const terrain_world_desc *desc, terrain_error *error)
{
    terrain_opening *opening = begin(desc, false, error);
    return opening ? terrain_opening_end(opening, error) : NULL;
}
