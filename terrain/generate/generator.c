/* The built-in world as a source: how large its cells are, and where in the landscape it lies. */
#include <stdio.h>
#include <stdlib.h>

#include "generate/landscape.h"

struct terrain_generator {
    terrain_hooks hooks;
    trn_landscape landscape;
};

/* A small map gets larger cells, so that it still holds whole mountains. */
static float spacing_for(int32_t side)
{
    return side > 1024 ? 8.0f : side > 512 ? 16.0f : 32.0f;
}

/* The variance of the heights in the 8 km round a landscape's centre. */
static float central_relief(uint32_t seed)
{
    enum {
        SIDE = TRN_LANES,
        COUNT = SIDE * SIDE
    };
    int32_t lines[SIDE];
    for (int32_t i = 0; i < SIDE; i++)
        lines[i] = i;
    const terrain_lattice lattice = {lines, lines, SIDE, SIDE};
    trn_landscape landscape;
    float heights[COUNT];
    trn_landscape_init(&landscape, seed, SIDE / 2, 8000.0f / SIDE);
    trn_landscape_read(&landscape, &lattice, heights);

    float mean = 0, variance = 0;
    for (int i = 0; i < COUNT; i++)
        mean += heights[i] / COUNT;
    for (int i = 0; i < COUNT; i++)
        variance += (heights[i] - mean) * (heights[i] - mean) / COUNT;
    return variance;
}

/* Picks among a seed's landscapes, so that no map has a plain in its middle. */
static uint32_t most_mountainous(uint32_t seed)
{
    uint32_t best = 0;
    float best_relief = -1;
    for (uint32_t i = 0; i < 32; i++) {
        const uint32_t candidate = trn_scramble(seed) + i;
        const float relief = central_relief(candidate);
        if (relief > best_relief) {
            best = candidate;
            best_relief = relief;
        }
    }
    return best;
}

static bool read_heights(void *user, const terrain_lattice *lattice, float *heights,
                         terrain_error *error)
{
    (void)error;
    const terrain_generator *generator = user;
    trn_landscape_read(&generator->landscape, lattice, heights);
    return true;
}

static terrain_generator *fail(terrain_error *error, terrain_code code, const char *message)
{
    if (error) {
        error->code = code;
        (void)snprintf(error->message, sizeof error->message, "%s", message);
    }
    return NULL;
}

terrain_generator *terrain_generator_create(int32_t side, uint32_t seed, const terrain_hooks *hooks,
                                            terrain_source *source, terrain_error *error)
{
    if (side < 1 || side > TERRAIN_MAX_SIDE) {
        char message[80];
        (void)snprintf(message, sizeof message,
                       "A generated world has from 1 to %d samples a side, not %d.",
                       TERRAIN_MAX_SIDE, (int)side);
        return fail(error, side < 1 ? TERRAIN_ERROR_ARGUMENT : TERRAIN_ERROR_LIMIT, message);
    }
    if (!source || source->size != sizeof *source || (hooks && hooks->size != sizeof *hooks))
        return fail(error, TERRAIN_ERROR_ARGUMENT,
                    "The terrain_source is NULL, or it or the terrain_hooks was not initialised "
                    "with TERRAIN_DECLARE or TERRAIN_INIT.");
    const terrain_hooks own = hooks ? *hooks : (terrain_hooks){0};
    if (!own.allocate != !own.release)
        return fail(error, TERRAIN_ERROR_ARGUMENT,
                    "Give both of the hooks allocate and release, or neither.");
    terrain_generator *generator = own.allocate
                                       ? own.allocate(own.allocator_user, sizeof *generator)
                                       : malloc(sizeof *generator);
    if (!generator)
        return fail(error, TERRAIN_ERROR_MEMORY, "Out of memory: no room for a generator.");
    const float spacing = spacing_for(side);
    *generator = (terrain_generator){.hooks = own};
    trn_landscape_init(&generator->landscape, most_mountainous(seed), side / 2, spacing);
    *source = (terrain_source){.size = sizeof *source,
                               .width = side,
                               .height = side,
                               .spacing_x = spacing,
                               .spacing_z = spacing,
                               .read = read_heights,
                               .user = generator,
                               .min_height = TRN_LANDSCAPE_LOWEST,
                               .max_height = TRN_LANDSCAPE_HIGHEST};
    return generator;
}

void terrain_generator_destroy(terrain_generator *generator)
{
    if (generator && generator->hooks.release)
        generator->hooks.release(generator->hooks.allocator_user, generator);
    else
        free(generator);
}
