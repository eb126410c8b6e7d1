/* A plant in one texel of the pool, as shaders/plants/impostor.vert reads it too:
 *   x and z across its cell, in 16 bits each;
 *   y, as a float;
 *   the yaw in 10 bits, the scale's logarithm in 13, a number of its own in 8, the variant in 1;
 *   the rank as a share of its cell's greatest in 16, and x and z of its up in 8 each. */
#ifndef TRN_DRAW_PLANTS_PLANT_RECORD_H
#define TRN_DRAW_PLANTS_PLANT_RECORD_H

#include <math.h>
#include <terrain/scatter.h>

#include "base/numbers.h"
#include "draw/plants/plant_pool.h"

#define TRN_TURN 6.283185307179586

static inline uint32_t trn_quantise(double value, double most)
{
    return (uint32_t)trn_fclamp(value + 0.5, 0, most);
}

static inline uint32_t trn_bits_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline trn_pool_texel trn_record_of(const terrain_plant *plant, const terrain_area *cell,
                                           float rank_limit)
{
    const double steps = 65535 / (cell->x1 - cell->x0);
    return (trn_pool_texel){{trn_quantise((plant->position[0] - cell->x0) * steps, 65535) |
                                 trn_quantise((plant->position[2] - cell->z0) * steps, 65535) << 16,
                             trn_bits_of_float((float)plant->position[1]),
                             (trn_quantise(plant->yaw / TRN_TURN * 1024, 1024) & 1023) |
                                 trn_quantise((log2f(plant->scale) + 6) * 512, 8191) << 10 |
                                 plant->variation << 23,
                             trn_quantise(plant->rank / rank_limit * 65536, 65535) |
                                 trn_quantise(127 + 127 * plant->up[0], 254) << 16 |
                                 trn_quantise(127 + 127 * plant->up[2], 254) << 24}};
}

/* x and z are from the cell's corner. */
static inline void trn_record_place(const trn_pool_texel *record, float side, float place[3])
{
    place[0] = (float)(record->words[0] & 65535) * (side / 65535);
    memcpy(&place[1], &record->words[1], sizeof *place);
    place[2] = (float)(record->words[0] >> 16) * (side / 65535);
}

static inline float trn_record_scale(const trn_pool_texel *record)
{
    return exp2f((float)(record->words[2] >> 10 & 8191) / 512 - 6);
}

static inline float trn_record_rank(const trn_pool_texel *record, int32_t level)
{
    return (float)(record->words[3] & 65535) / (float)(65536 << 2 * level);
}

static inline int32_t trn_record_variant(const trn_pool_texel *record)
{
    return (int32_t)(record->words[2] >> 31);
}

/* The yaw, x and z of its up, and its own number from 0 to 1. */
static inline void trn_record_stance(const trn_pool_texel *record, float stance[4])
{
    stance[0] = (float)(record->words[2] & 1023) * (float)(TRN_TURN / 1024);
    stance[1] = (float)(record->words[3] >> 16 & 255) / 127 - 1;
    stance[2] = (float)(record->words[3] >> 24) / 127 - 1;
    stance[3] = (float)(record->words[2] >> 23 & 255) / 255;
}

#endif
