/* The layers and the relief at a point, worked out as the shaders do it. */
#ifndef TRN_MATERIAL_MATERIAL_QUERIES_H
#define TRN_MATERIAL_MATERIAL_QUERIES_H

#include "material/as_c.h"
#include "stream/ground_reader.h"

/* A place on the smooth surface, and what the map says of it. */
typedef struct trn_ground_site {
    trn_site site;
    double position[3];
    trn_slope slope; /* Of the surface itself; the site's normal is that of shading. */
    bool seems_void; /* The answer is an estimate, and would likely be a hole. */
    float imagery;   /* Its coverage. */
} trn_ground_site;

static inline uint32_t trn_to_fixed_point(double metres)
{
    return (uint32_t)(uint64_t)(metres * 1024 + 0.5);
}

/* This is all that may wait for storage, and so let the ground or its settings change. With
 * TERRAIN_OUTSIDE or TERRAIN_INVALID there is no site. */
terrain_answer trn_read_site(trn_ground_reader *reader, const trn_material_uniforms *rules,
                             double x, double z, bool with_imagery, trn_ground_site *found);

/* Fills in all the weights, and returns the strongest layer, from 0. */
int32_t trn_weigh_layers(const trn_material_uniforms *rules, const trn_site *site,
                         float weights[TERRAIN_MAX_LAYERS]);

/* Moves the site's position by the relief, whose `range` is trn_relief_range's. `normal` is
 * optional, and comes as the smooth surface's. */
void trn_displace(const trn_material_inputs *inputs, const trn_surface *surface, float range,
                  trn_ground_site *at, float normal[3]);

#endif
