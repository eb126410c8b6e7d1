#include "support/kills.h"

#include <stdio.h>
#include <stdlib.h>

#include "support/process.h"
#include "support/test.h"

static const char victim_option[] = "--victim";
static const char *program;

void kills_serve(int argc, char **argv, bool (*work)(const char *path))
{
    program = argv[0];
    if (argc == 3 && strcmp(argv[1], victim_option) == 0)
        _Exit(!work(argv[2]));
}

void kills_may_begin(void)
{
    assert_true(putchar('!') != EOF && fflush(stdout) == 0);
}

void kill_during_work(const char *path, test_random *random, double seconds)
{
    test_child victim = child_start((const char *[]){program, victim_option, path, NULL});
    char ready = 0;
    assert_int_equal(child_read(&victim, &ready, 1), 1);
    process_sleep(random_between(random, 0, seconds));
    child_kill(&victim);
    const int status = child_wait(&victim);
    assert_true(status == 0 || status == CHILD_KILLED);
}
