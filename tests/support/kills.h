/* Kills at random moments. The victim is the test's own program, started again. */
#ifndef TESTS_SUPPORT_KILLS_H
#define TESTS_SUPPORT_KILLS_H

#include <stdbool.h>

#include "support/random.h"

/* How many kills a test should see land in the middle of the work. Windows is slow to start
 * victims. */
#ifdef _WIN32
#define KILLS_WANTED 2
#else
#define KILLS_WANTED 15
#endif

/* Call it first in main. In a victim it exits, with success if `work` returned true. */
void kills_serve(int argc, char **argv, bool (*work)(const char *path));
/* `work` calls this once it has prepared. */
void kills_may_begin(void);

/* Runs `work` in a victim, and kills that at some time within `seconds` of kills_may_begin. */
void kill_during_work(const char *path, test_random *random, double seconds);

#endif
