#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

#include <terrain/file.h>

#include "support/test.h"

int scratch_setup(void **state)
{
    *state = malloc(sizeof(test_scratch));
    if (!*state)
        return -1;
    scratch_create(*state);
    return 0;
}

int scratch_teardown(void **state)
{
    scratch_remove(*state);
    free(*state);
    return 0;
}

const char *scratch_path(test_scratch *scratch, const char *name)
{
    char whole[SCRATCH_PATH_BYTES];
    const int length = snprintf(whole, sizeof whole, "%s/%s", scratch->folder, name);
    assert_in_range(length, 1, sizeof whole - 1);
    return memcpy(scratch->paths[scratch->paths_given++ % SCRATCH_PATHS], whole, sizeof whole);
}

const char *scratch_write(test_scratch *scratch, const char *name, const uint8_t *bytes,
                          size_t count)
{
    const char *path = scratch_path(scratch, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_write_text(test_scratch *scratch, const char *name, const char *text)
{
    return scratch_write(scratch, name, (const uint8_t *)text, strlen(text));
}

static bool count_entry(void *count, const char *name)
{
    (void)name;
    ++*(int *)count;
    return true;
}

int scratch_count(const test_scratch *scratch)
{
    int count = 0;
    assert_true(terrain_folder_list(scratch->folder, count_entry, &count, NULL));
    return count;
}

bool scratch_exists(const char *path)
{
    terrain_file_status status;
    return terrain_file_get_status(path, &status, NULL);
}

uint8_t *scratch_read(const char *path, size_t *length)
{
    terrain_file_status status;
    terrain_error error;
    assert_ok(terrain_file_get_status(path, &status, &error), error);
    const size_t count = (size_t)status.length;
    FILE *file = fopen(path, "rb");
    uint8_t *bytes = calloc(count + 1, 1);
    assert_non_null(file);
    assert_non_null(bytes);
    assert_int_equal(fread(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
    if (length)
        *length = count;
    return bytes;
}
