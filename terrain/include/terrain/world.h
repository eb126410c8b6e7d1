/* A world: one map, its settings and its cache of tiles. It needs no graphics.
 * Every call here but terrain_world_destroy is safe from any thread. */
#ifndef TERRAIN_WORLD_H
#define TERRAIN_WORLD_H

#include "source.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct terrain_world terrain_world;

typedef struct terrain_world_desc {
    size_t size;
    const char *path;                 /* Give either a .terrain file */
    const terrain_source *source;     /* or heights of your own. */
    const terrain_settings *settings; /* Copied. Default: the defaults. */
    const terrain_hooks *hooks;
    /* Optional, and copied: the files and folders that the map was made from. Nothing that is
     * saved from this world will replace one. */
    const char *const *inputs;
    size_t input_count;
} terrain_world_desc;

/* Reads the map's header and its coarsest tile; the rest streams in when it is needed. */
TERRAIN_API terrain_world *terrain_world_create(const terrain_world_desc *desc,
                                                terrain_error *error);
/* Cancels the reads that finish later, and waits for the others. Destroy the world's renderers
 * first. */
TERRAIN_API void terrain_world_destroy(terrain_world *world);

/* Makes a world without waiting for reads that finish later. Any other map is opened at once, in
 * terrain_opening_begin. Use an opening from one thread at a time. */
typedef struct terrain_opening terrain_opening;

TERRAIN_API terrain_opening *terrain_opening_begin(const terrain_world_desc *desc,
                                                   terrain_error *error);
/* Begins the next read if the last has finished, so call it often, but not from a hook. True once
 * the opening has succeeded or failed. */
TERRAIN_API bool terrain_opening_poll(terrain_opening *opening);
/* Frees the opening, and gives its world or its error. One that is not done is cancelled, and fails
 * with TERRAIN_ERROR_CANCELLED. */
TERRAIN_API terrain_world *terrain_opening_end(terrain_opening *opening, terrain_error *error);

/* Applies new settings: to queries at once, and to each view at its next update. The import
 * settings and the memory budgets count only when a world is made. */
TERRAIN_API bool terrain_world_configure(terrain_world *world, const terrain_settings *settings,
                                         terrain_error *error);

/* Replaces the built-in noise that surface.detail_height scales. `heights` is a tiling picture of
 * side * side values from 0 to 1, and is copied; `side` is a power of two from 2 to 2048.
 * NULL brings the noise back. */
TERRAIN_API bool terrain_world_set_detail(terrain_world *world, const float *heights, int32_t side,
                                          terrain_error *error);

/* What can keep a request from being met. Statistics give the ones that do as a set of bits. */
typedef enum terrain_budget {
    TERRAIN_BUDGET_RAM = 1,        /* streaming.ram_mb */
    TERRAIN_BUDGET_GPU_MEMORY = 2, /* streaming.gpu_mb */
    TERRAIN_BUDGET_TRIANGLES = 4,  /* tessellation.max_triangles */
    TERRAIN_BUDGET_GPU_TILES = 8,  /* The most tiles that a GPU can hold. No setting raises it. */
    TERRAIN_BUDGET_CACHE = 16,     /* look.cache_mb */
    TERRAIN_BUDGET_EDITS = 32,     /* streaming.edits_gpu_mb */
    TERRAIN_BUDGET_32_BITS = 0x7FFFFFFF
} terrain_budget;

/* For messages: the setting behind one budget, such as "streaming.ram_mb". Never NULL. */
TERRAIN_API const char *terrain_budget_name(terrain_budget budget);

typedef struct terrain_world_info {
    size_t size;
    int32_t width, height;        /* Samples. */
    double spacing_x, spacing_z;  /* Metres. */
    float min_height, max_height; /* Bound the samples that are not void, before scale and bias. */
    uint64_t voids;               /* In the source, however they were treated. */
    bool exact;                   /* False for a callback: the range is a bound, voids unknown. */
    uint32_t image_roles;         /* Bit 1 << role for each terrain_image_role that it has. */
    const terrain_georeference *georeference; /* NULL if none. Lives as long as the world. */
    /* The full paths of the .terrain file, if there is one, and then of the descriptor's inputs.
     * Give them to terrain_output_open. They live as long as the world. */
    const char *const *inputs;
    size_t input_count;

    uint32_t tiles_resident;
    uint32_t tiles_pending; /* On their way. A tile that cannot be read counts for 1.5 s. */
    uint32_t tiles_failed;  /* Their last read failed, so detail is missing. They are retried. */
    uint64_t tiles_loaded;  /* Since the world was made. */
    uint64_t ram_bytes;     /* Held by tiles; never above streaming.ram_mb. */
    /* TERRAIN_BUDGET_RAM while focus points, queries or views want more tiles than fit. */
    uint32_t binding_budgets;
    /* The hooks have said TERRAIN_READ_CHANGED, so no more tiles will come. Open the map again. */
    bool file_changed;
} terrain_world_info;

TERRAIN_API bool terrain_world_get_info(terrain_world *world, terrain_world_info *info,
                                        terrain_error *error);

/* Convert between {x, z} in metres and the georeference's {east, north}. False without one. */
TERRAIN_API bool terrain_world_to_geo(const terrain_world *world, const double xz[2],
                                      double geo[2]);
TERRAIN_API bool terrain_world_from_geo(const terrain_world *world, const double geo[2],
                                        double xz[2]);

/* Keeps full detail in RAM within `radius` metres of a place, as far as the budget allows: for
 * other players, or a teleport's target. `id` is yours to choose; setting it again moves it. */
TERRAIN_API bool terrain_world_set_focus(terrain_world *world, uint32_t id, double x, double z,
                                         double radius, terrain_error *error);
TERRAIN_API void terrain_world_clear_focus(terrain_world *world, uint32_t id);

typedef enum terrain_readiness {
    TERRAIN_PLACE_READY = 0,       /* Full detail is in RAM, so every query there is exact. */
    TERRAIN_PLACE_LOADING = 1,     /* Ask again later. */
    TERRAIN_PLACE_UNREADABLE = 2,  /* All has come but tiles that have failed for 1.5 s or more. */
    TERRAIN_PLACE_OVER_BUDGET = 3, /* TERRAIN_BUDGET_RAM leaves no room for all of it. */
    TERRAIN_PLACE_NOT_WANTED = 4,  /* Nothing has asked for all of it: set a focus there. */
    TERRAIN_PLACE_INVALID = 5,     /* No world, a place that is not finite, or a negative radius. */
    TERRAIN_READINESS_32_BITS = 0x7FFFFFFF
} terrain_readiness;

/* Whether the ground within `radius` metres of a place is in RAM, and if not, why. It asks for no
 * tiles. */
TERRAIN_API terrain_readiness terrain_world_readiness(terrain_world *world, double x, double z,
                                                      double radius);
/* Whether there is nothing more to wait for: the place is ready, or unreadable. */
TERRAIN_API bool terrain_world_is_ready(terrain_world *world, double x, double z, double radius);

#ifdef __cplusplus
}
#endif
#endif
