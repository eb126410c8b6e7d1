/* The calls for focus points and readiness. */
#include <math.h>

#include "stream/readiness.h"
#include "world/world_parts.h"

static bool makes_sense(trn_disc place)
{
    return isfinite(hypot(place.x, place.z)) && place.radius >= 0;
}

bool terrain_world_set_focus(terrain_world *world, uint32_t id, double x, double z, double radius,
                             terrain_error *error)
{
    const trn_disc place = {x, z, radius};
    if (!trn_world_given(world, error))
        return false;
    if (!makes_sense(place))
        return TRN_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                        "A focus needs a finite place, and a radius of 0 or more.");
    trn_streamer *streamer = &world->ground.streamer;
    trn_mutex_lock(&world->configuring);
    bool changed = false;
    const bool placed = trn_set_focus(&world->focus_points, streamer, id, place, &changed, error);
    trn_mutex_unlock(&world->configuring);
    /* With the cache full, each waking has a worker search it for room. */
    if (changed)
        trn_streamer_wake(streamer);
    else
        trn_streamer_retry(streamer);
    return placed;
}

void terrain_world_clear_focus(terrain_world *world, uint32_t id)
{
    if (!world)
        return;
    trn_mutex_lock(&world->configuring);
    trn_clear_focus(&world->focus_points, &world->ground.streamer, id);
    trn_mutex_unlock(&world->configuring);
    trn_streamer_wake(&world->ground.streamer);
}

static terrain_readiness readiness_of(terrain_world *world, trn_disc place, bool explain)
{
    if (!world || !makes_sense(place))
        return TERRAIN_PLACE_INVALID;
    trn_streamer_retry(&world->ground.streamer);
    return trn_readiness_of(&world->focus_points.claims, &world->ground.streamer, place, explain);
}

terrain_readiness terrain_world_readiness(terrain_world *world, double x, double z, double radius)
{
    return readiness_of(world, (trn_disc){x, z, radius}, true);
}

bool terrain_world_is_ready(terrain_world *world, double x, double z, double radius)
{
    const terrain_readiness readiness = readiness_of(world, (trn_disc){x, z, radius}, false);
    return readiness == TERRAIN_PLACE_READY || readiness == TERRAIN_PLACE_UNREADABLE;
}
