/* The places where a kind might stand, before the ground has a say.
 *
 * The plane is cut into square beds. Each has an endless list of places, drawn evenly at random,
 * and a denser kind takes more of each list. A place gives way to any earlier one that is too near,
 * in its own bed or the next: Matern's second hard-core process ("Spatial variation", 1960). So any
 * bed can be worked out alone, and nothing marks its border. */
#ifndef TRN_SCATTER_CANDIDATES_H
#define TRN_SCATTER_CANDIDATES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TRN_MAX_CANDIDATES = 256,
    TRN_BED_STEPS = 65536 /* Places along a bed's side. */
};

typedef struct trn_pattern {
    uint64_t seed;
    double bed;    /* Its side in metres, which is a power of two. */
    float spacing; /* In steps. */
    int32_t count;
    /* The share of the kind's density that the places before each one make up. */
    float shares[TRN_MAX_CANDIDATES + 1];
} trn_pattern;

typedef struct trn_bed {
    int32_t column, row;
    uint32_t key;
} trn_bed;

/* `density` is above 0. */
void trn_make_pattern(trn_pattern *pattern, uint64_t seed, double density, double spacing);

trn_bed trn_bed_at(const trn_pattern *pattern, int32_t column, int32_t row);

/* Chris Wellons's "lowbias32". */
static inline uint32_t trn_scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

/* Steps along x in the low half, and along z in the high half. */
static inline uint32_t trn_candidate_place(trn_bed bed, int32_t index)
{
    return trn_scramble(bed.key + (uint32_t)index * 0x9E3779B9U);
}

bool trn_has_room(const trn_pattern *pattern, trn_bed bed, int32_t index);

#endif
