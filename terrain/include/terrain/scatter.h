/* Where plants and stones stand. Nothing is stored: each is a function of the place, the settings
 * and the edits, so a server and its clients agree to the last bit. These calls work from any
 * thread, with no graphics. Kinds are described by the settings [plant1] to [plant16], and nothing
 * grows until plants.grow is on. See docs/plants.md. */
#ifndef TERRAIN_SCATTER_H
#define TERRAIN_SCATTER_H

#include "edit.h"
#include "query.h"

#define TERRAIN_MAX_PLANT_KINDS 16
/* A set of kinds has one bit for each. Kinds count from 1. */
#define TERRAIN_KIND_BIT(kind) (1u << ((kind)-1))
#define TERRAIN_ALL_KINDS_BUT_GRASS 0u

#ifdef __cplusplus
extern "C" {
#endif

/* Which generated art a kind has, and what its `auto` settings stand for. */
typedef enum terrain_plant_form {
    TERRAIN_PLANT_OFF = 0,
    TERRAIN_PLANT_CUSTOM = 1, /* Only the host's own model. */
    TERRAIN_PLANT_GRASS = 2,  /* Each plant is a tuft of blades. */
    TERRAIN_PLANT_CONIFER = 3,
    TERRAIN_PLANT_BROADLEAF = 4,
    TERRAIN_PLANT_BUSH = 5,
    TERRAIN_PLANT_STONE = 6,
    TERRAIN_PLANT_FORM_32_BITS = 0x7FFFFFFF
} terrain_plant_form;

typedef struct terrain_plant {
    /* Never 0. It lasts through edits and reloading, for as long as the seeds and the kind's
     * density and spacing stay the same. */
    uint64_t id;
    double position[3]; /* Of the root, on the ground and its relief. */
    float up[3];        /* A unit vector: the stem's direction. */
    float yaw;          /* Radians about `up`, from 0 to 2 pi. */
    /* Its height in metres, or a stone's width. For a custom kind, a factor on the model. */
    float scale;
    /* From 0 to 1. Those with a rank below r are an even share r of all, to keep from afar. */
    float rank;
    uint32_t variation; /* Random bits, for choosing among models or colours. */
    int32_t kind;       /* N, of [plantN]. */
} terrain_plant;

/* Finds the plants of some `kinds` whose roots have x0 <= x < x1 and z0 <= z < z1, so that areas
 * side by side share none. They come by kind, and in the same order every time.
 *
 * `*count` gets how many there are, and the first `capacity` of them are written to `plants`. The
 * answer is TERRAIN_GROUND when the list is exact. With TERRAIN_NOT_LOADED or TERRAIN_UNREADABLE it
 * was estimated from coarser data. Relief needs its pictures, as terrain_relief_at says. */
TERRAIN_API terrain_answer terrain_plants_in_area(terrain_world *world, terrain_area area,
                                                  uint32_t kinds, terrain_wait wait,
                                                  terrain_plant *plants, size_t capacity,
                                                  size_t *count);

/* TERRAIN_PLANT_OFF for a kind that grows nowhere in this world. */
TERRAIN_API terrain_plant_form terrain_plant_form_of(terrain_world *world, int32_t kind);

/* Steers a kind by a grey picture that is stretched over the whole map, north row first: 0 is
 * bare, and 255 has the kind's full density. The pixels are copied, and a side may have up to
 * 8,192. It takes the place of plantN.density_picture until it is set to NULL. */
TERRAIN_API bool terrain_set_density_picture(terrain_world *world, int32_t kind,
                                             const uint8_t *pixels, int32_t width, int32_t height,
                                             terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
