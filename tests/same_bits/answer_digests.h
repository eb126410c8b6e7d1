/* Asks a world many questions of each kind, and hashes every bit of the answers. */
#ifndef TESTS_SAME_BITS_ANSWER_DIGESTS_H
#define TESTS_SAME_BITS_ANSWER_DIGESTS_H

#include <terrain/terrain.h>

typedef enum question {
    ASK_SAMPLES,
    ASK_HEIGHTS,
    ASK_RAYS,
    ASK_MATERIALS,
    ASK_RELIEF,
    ASK_PLANTS,
    QUESTION_COUNT
} question;

typedef struct answer_digest {
    uint64_t hash;
    size_t found; /* The answers that were ground, or the plants. */
} answer_digest;

const char *question_name(question asked);
answer_digest digest_answers(terrain_world *world, terrain_area area, question asked);

#endif
