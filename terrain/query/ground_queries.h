/* The calls of terrain/query.h, on a world's ground. The world has checked that it is there. */
#ifndef TRN_QUERY_GROUND_QUERIES_H
#define TRN_QUERY_GROUND_QUERIES_H

#include "stream/ground_reader.h"

terrain_answer trn_height_at(trn_live_ground *ground, double x, double z, terrain_wait wait,
                             float *height, float normal[3]);
size_t trn_heights_at(trn_live_ground *ground, const double *xz, size_t count, terrain_wait wait,
                      float *heights, float *normals, uint8_t *answers);

/* `unit` has a length of 1. `hit` is optional, and is written only on a hit. */
terrain_answer trn_cast_ray(trn_live_ground *ground, const double origin[3], const double unit[3],
                            double length, terrain_wait wait, terrain_hit *hit);

terrain_answer trn_read_heightfield(trn_live_ground *ground, const terrain_heightfield *field,
                                    terrain_wait wait);
/* `rect` is inside the map, and not empty. */
bool trn_read_samples(trn_live_ground *ground, terrain_rect rect, float *heights, uint8_t *holes,
                      terrain_error *error);
/* Lays fine edits over what that has read. No edit may be under way. */
void trn_shape_samples(const trn_fine_tree *fine, terrain_rect rect, float *heights,
                       uint8_t *holes);

#endif
