/* The trial's child process, around a stand-in for assimp that does what a file's name says. */
#include <stdlib.h>

#include "models/model_import.h"
#include "models/model_trial.h"
#include "support/test.h"
#include "system/fail.h"

static int overflow_stack(const volatile int *before)
{
    const volatile int here[256] = {*before + 1};
    return here[0] < 0 ? 0 : overflow_stack(here) + here[1];
}

const struct aiScene *model_import(const char *path, terrain_error *error)
{
    if (strcmp(path, "nested.obj") == 0)
        exit(overflow_stack(&(int){0}));
    if (strcmp(path, "good.obj") == 0)
        return (const void *)path;
    demo_set_error(error, TERRAIN_ERROR_LIMIT, "%s is refused.", path);
    return NULL;
}

static void the_verdict_comes_back(void **state)
{
    (void)state;
    terrain_error error;
    assert_ok(model_try_import("good.obj", &error), error);
    assert_false(model_try_import("my trees\\höhe 木 %PATH% &.obj", &error));
    assert_int_equal(error.code, TERRAIN_ERROR_LIMIT);
    assert_string_equal(error.message, "my trees\\höhe 木 %PATH% &.obj is refused.");
}

static void a_crash_is_an_error(void **state)
{
    (void)state;
    terrain_error error;
    assert_false(model_try_import("nested.obj", &error));
    assert_non_null(strstr(error.message, "nested too deeply"));
}

int main(int argc, char **argv)
{
    model_trial_serve(argc, argv);
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_verdict_comes_back),
                                       cmocka_unit_test(a_crash_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
