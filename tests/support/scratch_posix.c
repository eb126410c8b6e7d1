#include "support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "support/test.h"

void scratch_create(test_scratch *scratch)
{
    const char *root = getenv("TMPDIR");
    scratch->paths_given = 0;
    const int length = snprintf(scratch->folder, sizeof scratch->folder, "%s/terrain-test-XXXXXX",
                                root && *root ? root : "/tmp");
    assert_in_range(length, 1, sizeof scratch->folder - 1);
    assert_non_null(mkdtemp(scratch->folder));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void scratch_remove(test_scratch *scratch)
{
    assert_int_equal(nftw(scratch->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

void scratch_age(const char *path, int seconds)
{
    const time_t then = time(NULL) - seconds;
    assert_int_equal(utime(path, &(struct utimbuf){then, then}), 0);
}

void scratch_resize(const char *path, uint64_t length)
{
    assert_int_equal(truncate(path, (off_t)length), 0);
}

void scratch_link(const char *existing, const char *path)
{
    assert_int_equal(link(existing, path), 0);
}
