/* Random numbers by integer arithmetic alone. Take one a statement, as compilers evaluate
 * arguments in different orders. */
#ifndef TESTS_SAME_BITS_SEEDED_H
#define TESTS_SAME_BITS_SEEDED_H

#include <stdint.h>

/* From 0 to 1, by Knuth's linear congruential generator of MMIX. */
static inline double next_share(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*state >> 11) / 9007199254740992.0;
}

#endif
