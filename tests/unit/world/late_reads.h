/* A world whose map is read by hooks that finish later, at the moments that the test chooses. */
#ifndef TESTS_UNIT_WORLD_LATE_READS_H
#define TESTS_UNIT_WORLD_LATE_READS_H

#include "base/thread.h"
#include "unit/world/test_worlds.h"

#define LATE_URL "https://me:secret@maps.example/late.terrain?signature=secret"

enum {
    LATE_SIDE = 2049,
    MOST_HELD_READS = 64
};

typedef struct late_reads {
    test_faults faults;
    terrain_hooks hooks;
    terrain_world *world;
    const uint8_t *file;
    size_t length;

    /* Reads are answered inside begin_read if so, and else held. */
    _Atomic bool at_once;
    /* The result of reads that touch the bad byte, or of all reads if that is 0. */
    _Atomic int result;
    _Atomic uint64_t bad_byte;

    trn_mutex mutex;
    terrain_read *held[MOST_HELD_READS]; /* Oldest first. */
    _Atomic int held_count, most_held;
    _Atomic int begun, cancelled, open_files;
    _Atomic uint64_t bytes;
} late_reads;

/* cmocka's group set-up and tear-down, which bake the map. The state is a late_map. */
typedef struct late_map {
    test_scratch scratch;
    test_map truth;
    char path[SCRATCH_PATH_BYTES];
    uint8_t *bytes;
    size_t length;
} late_map;

int late_map_setup(void **state);
int late_map_teardown(void **state);

/* A `browser` has no threads, and never waits. */
late_reads *late_create(const uint8_t *file, size_t length, bool browser);
/* Destroys its world, and checks that nothing is left open, held or allocated. */
void late_destroy(late_reads *self);
terrain_opening *late_begin(late_reads *self, const char *settings);
/* Makes `world`, and returns the number of round trips that it took. */
int late_open(late_reads *self, const char *settings);

/* One round trip: answers the reads that are held now, and returns how many they were. */
int late_answer(late_reads *self);
/* Answers until no tile is pending. */
void late_drain(late_reads *self);
/* For a loop that waits: naps, and fails the test after a minute. */
void nap_since(double start);

#endif
