/* Draws the grass, trees and stones that scatter.h places. They share the ground's views, passes
 * and shading; docs/plants.md shows how. With OpenGL, keep the renderer's context current. */
#ifndef TERRAIN_PLANTS_H
#define TERRAIN_PLANTS_H

#include "plant_model.h"
#include "scatter.h"

#define TERRAIN_MAX_BENDERS 16
/* The level of detail that follows a model's own. */
#define TERRAIN_PLANT_IMPOSTOR TERRAIN_PLANT_MAX_LEVELS

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the models, and the plants round the eyes of one renderer's views. */
typedef struct terrain_plants terrain_plants;

/* A renderer can have one, and destroys it with itself. Nothing grows until plants.grow is on. */
TERRAIN_API terrain_plants *terrain_plants_create(terrain_renderer *renderer, terrain_error *error);
TERRAIN_API void terrain_plants_destroy(terrain_plants *plants);

/* Gives [plantN] a model, or with NULL its generated one again. If the model is refused, the last
 * good one stays. It takes some tens of milliseconds. */
TERRAIN_API bool terrain_plants_set_model(terrain_plants *plants, int32_t kind,
                                          const terrain_plant_model *model, terrain_error *error);

/* Something that grass bends away from, such as a foot or a wheel. */
typedef struct terrain_bender {
    double position[3]; /* In the host's space. */
    double radius;      /* Metres, and more than 0. */
} terrain_bender;

typedef struct terrain_plants_frame {
    size_t size;
    double seconds; /* The game's clock, which moves the wind and eases new plants in. */
    uint32_t flags; /* terrain_update_flags. */
    const terrain_bender *benders;
    size_t bender_count; /* Up to TERRAIN_MAX_BENDERS. */
} terrain_plants_frame;

/* Once a frame for each view, after its terrain_view_update and, with Vulkan, before any pass: asks
 * for the plants that it needs, and takes in those that are ready. Only settling waits. */
TERRAIN_API bool terrain_plants_update(terrain_plants *plants, terrain_view *view,
                                       const terrain_plants_frame *frame, terrain_error *error);

/* Like terrain_view_draw, and best before it, as plants hide ground. The built-in look draws them
 * only in the natural style. A depth pass with a camera of its own gets no blades of grass. */
TERRAIN_API bool terrain_plants_draw(terrain_plants *plants, terrain_view *view,
                                     const terrain_pass *pass, terrain_error *error);

/* The fields are terrain_plant's, rounded too finely to see. */
typedef struct terrain_visible_plant {
    uint64_t id;
    double position[3]; /* In the map's space. */
    float up[3];
    float yaw, scale;
    float growth; /* Multiplies the scale. It falls from 1 to 0 as distance thins the plant out. */
    int32_t kind;
    int32_t level; /* Of its model, from 0, or TERRAIN_PLANT_IMPOSTOR. */
} terrain_visible_plant;

/* For hosts that draw their own: the plants in the view's frustum, blades aside, by kind. Returns
 * how many there are, and writes the first `capacity`. */
TERRAIN_API size_t terrain_plants_in_view(terrain_plants *plants, terrain_view *view,
                                          terrain_visible_plant *visible, size_t capacity);

typedef struct terrain_plants_stats {
    size_t size;
    bool settled;      /* Nothing that the last update wanted in view is awaited or easing in. */
    bool budget_bound; /* plants.memory_mb is bringing their reach in. */
    /* Of the last pass with a view's own camera. Impostors are culled by the cell, so some of them
     * are just out of view. Blades are placed by the GPU, so their number is an estimate. */
    uint32_t models, impostors, blades;
    uint64_t triangles;
    uint64_t bytes;            /* For where they stand; never above plants.memory_mb. */
    double update_ms, draw_ms; /* As a view's. */
    double gpu_ms;             /* The part of the view's that is plants. */
} terrain_plants_stats;

TERRAIN_API bool terrain_plants_get_stats(terrain_plants *plants, terrain_plants_stats *stats,
                                          terrain_error *error);

#ifdef __cplusplus
}
#endif
#endif
