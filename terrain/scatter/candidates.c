#include "scatter/candidates.h"

/* With fewer places a bed would show; with more, looking for room would be slow. */
static const double LEAST_PLANTS_A_BED = 4;
static const double WIDEST_BED = 4096;
/* Places that find room more rarely than this are not worth trying. */
static const double LEAST_CHANCE = 0.03;

void trn_make_pattern(trn_pattern *pattern, uint64_t seed, double density, double spacing)
{
    double bed = 0.5;
    while (bed < WIDEST_BED && (density * bed * bed < LEAST_PLANTS_A_BED || bed < 4 * spacing))
        bed *= 2;
    *pattern =
        (trn_pattern){.seed = seed, .bed = bed, .spacing = (float)(spacing / bed * TRN_BED_STEPS)};
    const double crowding = 3.141592653589793 * spacing * spacing / (bed * bed);
    /* A place gives way to half of its equals in the other beds, which hardly counts. */
    double chance = 1, share = 0;
    while (pattern->count < TRN_MAX_CANDIDATES && chance > LEAST_CHANCE) {
        share += chance / (density * bed * bed);
        pattern->shares[++pattern->count] = (float)share;
        chance *= 1 - crowding;
    }
}

trn_bed trn_bed_at(const trn_pattern *pattern, int32_t column, int32_t row)
{
    /* The finaliser of SplitMix64. */
    uint64_t bits =
        pattern->seed * 0x9E3779B97F4A7C15U + ((uint64_t)(uint32_t)row << 32 | (uint32_t)column);
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (trn_bed){column, row, (uint32_t)(bits >> 32)};
}

/* Whether any of a bed's first `count` places is near (x, z), in steps from that bed's corner. */
static bool is_crowded(trn_bed bed, int32_t count, int32_t x, int32_t z, float spacing)
{
    int32_t crowded = 0;
    for (int32_t i = 0; i < count; i++) {
        const uint32_t place = trn_candidate_place(bed, i);
        const float across = (float)((int32_t)(place & 0xFFFF) - x);
        const float down = (float)((int32_t)(place >> 16) - z);
        crowded |= across * across + down * down < spacing * spacing;
    }
    return crowded;
}

/* Which neighbour along an axis is within reach: -1, 1, or 0 for neither. */
static int32_t side_in_reach(int32_t steps, float spacing)
{
    return (float)steps < spacing ? -1 : (float)(TRN_BED_STEPS - steps) < spacing;
}

bool trn_has_room(const trn_pattern *pattern, trn_bed bed, int32_t index)
{
    if (pattern->spacing == 0)
        return true;
    const uint32_t place = trn_candidate_place(bed, index);
    const int32_t x = (int32_t)(place & 0xFFFF), z = (int32_t)(place >> 16);
    if (is_crowded(bed, index, x, z, pattern->spacing))
        return false;
    const int32_t east = side_in_reach(x, pattern->spacing),
                  south = side_in_reach(z, pattern->spacing);
    for (int32_t corner = 1; corner < 4; corner++) {
        if ((corner & 1 && !east) || (corner & 2 && !south))
            continue;
        const int32_t across = corner & 1 ? east : 0, down = corner & 2 ? south : 0;
        const trn_bed next = trn_bed_at(pattern, bed.column + across, bed.row + down);
        /* Between equals, the beds' keys decide. */
        if (is_crowded(next, index + (next.key <= bed.key), x - across * TRN_BED_STEPS,
                       z - down * TRN_BED_STEPS, pattern->spacing))
            return false;
    }
    return true;
}
