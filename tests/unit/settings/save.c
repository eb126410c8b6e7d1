/* Saving settings over files that people have written. */
#include <stdio.h>
#include <stdlib.h>

#include <terrain/file.h>

#include "base/error.h"
#include "fixture.h"
#include "support/kills.h"
#include "support/process.h"

static void assert_file(const char *path, const char *expected)
{
    char *text = (char *)scratch_read(path, NULL);
    assert_string_equal(text, expected);
    free(text);
}

static void save_and_read_back(fixture *self, const char *path)
{
    assert_ok(terrain_settings_save(self->settings, path, &self->error), self->error);
    terrain_settings *loaded = terrain_settings_create(NULL, NULL);
    assert_ok(terrain_settings_load(loaded, path, &self->error), self->error);
    assert_same_settings(loaded, self->settings);
    terrain_settings_destroy(loaded);
}

static void only_what_differs_changes(void **state)
{
    fixture *self = *state;
    const char *path = scratch_write_text(&self->scratch, "a.ini",
                                          "\xEF\xBB\xBF; mine\r\n[Surface]\r\n"
                                          "  Height_Scale=2.50 ; stays\r\n"
                                          "height_bias = 1\r\nheight_bias = \"2\"  # last\r\n\r\n"
                                          "; about import\r\n[import]\r\nimagery = ; none\r\n"
                                          "splat_0 =");
    set(self, "surface.height_scale", "2.5");
    set(self, "surface.smoothing", "linear");
    set(self, "import.imagery", scratch_path(&self->scratch, "a;b.png"));
    set(self, "import.splat_0", "/c.png");
    set(self, "import.band", "3");
    set(self, "debug.freeze", "on");
    save_and_read_back(self, path);
    assert_file(path, "\xEF\xBB\xBF; mine\r\n[Surface]\r\n"
                      "  Height_Scale=2.50 ; stays\r\n"
                      "height_bias = 1\r\nheight_bias = 0  # last\r\nsmoothing = linear\r\n\r\n"
                      "; about import\r\n[import]\r\nimagery = \"a;b.png\" ; none\r\n"
                      "splat_0 = /c.png\r\nband = 3\r\n"
                      "[debug]\r\nfreeze = on\r\n");
}

static void any_file_ends_up_saying_what_the_settings_say(void **state)
{
    fixture *self = *state;
    static const char *const pieces[] = {
        "[debug]",
        "[debug]\nview=level",
        "[debug] ; a\nfreeze = yes#b",
        "",
        "; c",
        "[import]\nsplat_1=",
        "[import]\nsplat_1 = '' ;d",
        "[import]\nband:2\n[surface]",
        "[surface]\nheight_bias = 1\r",
    };
    static const char *const changes[][3] = {
        {"debug.view", "off", "level"},    {"debug.freeze", "off", "on"},
        {"import.splat_1", "", "/e \"f"},  {"import.band", "auto", "5"},
        {"surface.height_bias", "0", "1"}, {"streaming.gpu_mb", "128", "9"},
    };
    test_random random = {2};
    for (int round = 0; round < 60; round++) {
        char text[256] = "";
        for (int count = random_below(&random, 5); count > 0; count--)
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s",
                           pieces[random_below(&random, TRN_COUNT(pieces))], count > 1 ? "\n" : "");
        for (size_t i = 0; i < TRN_COUNT(changes); i++)
            set(self, changes[i][0], changes[i][1 + random_below(&random, 2)]);
        save_and_read_back(self, scratch_write_text(&self->scratch, "a.ini", text));
    }
}

static void a_new_file_keeps_relative_paths_true(void **state)
{
    fixture *self = *state;
    char home[TERRAIN_PATH_BYTES];
    assert_true(terrain_file_resolve(".", home, NULL));
    process_change_folder(self->scratch.folder);
    assert_true(terrain_folder_create("game", NULL));
    scratch_write_text(&self->scratch, "beside.png", "found");
    set(self, "import.imagery", "beside.png");
    set(self, "import.splat_0", "game/within.png");
    assert_ok(terrain_settings_save(self->settings, "game/new.ini", &self->error), self->error);
    process_change_folder(home);

    assert_true(
        terrain_settings_load(self->settings, scratch_path(&self->scratch, "game/new.ini"), NULL));
    assert_value(self->settings, "import.splat_0", scratch_path(&self->scratch, "game/within.png"));
    char path[SCRATCH_PATH_BYTES];
    terrain_settings_get(self->settings, "import.imagery", path, sizeof path);
    assert_file(path, "found");
}

static void paths_are_saved_as_every_system_reads_them(void **state)
{
#ifdef _WIN32
    static const char picture[] = "game\\photos\\a.png", file[] = "game\\new.ini";
#else
    static const char picture[] = "game/photos/a.png", file[] = "game/new.ini";
#endif
    fixture *self = *state;
    assert_true(terrain_folder_create(scratch_path(&self->scratch, "game"), NULL));
    set(self, "import.imagery", scratch_path(&self->scratch, picture));
    const char *path = scratch_path(&self->scratch, file);
    save_and_read_back(self, path);
    char *text = (char *)scratch_read(path, NULL);
    assert_non_null(strstr(text, "imagery = photos/a.png"));
    free(text);
}

static void a_failed_save_leaves_the_file_whole(void **state)
{
    fixture *self = *state;
    const char *path = scratch_write_text(&self->scratch, "a.ini", "not settings");
    assert_false(terrain_settings_save(self->settings, path, &self->error));
    assert_error(&self->error, TERRAIN_ERROR_FORMAT, "a.ini:1:");
    assert_file(path, "not settings");

    path = scratch_write_text(&self->scratch, "a.ini", "debug.freeze = on");
    if (process_limit_file_size(4)) {
        const bool saved = terrain_settings_save(self->settings, path, &self->error);
        process_limit_file_size(PROCESS_NO_LIMIT);
        assert_false(saved);
        assert_error(&self->error, TERRAIN_ERROR_IO, "a.ini");
    }

    for (uint64_t nth = 1;; nth++) {
        assert_file(path, "debug.freeze = on");
        assert_int_equal(scratch_count(&self->scratch), 1);
        self->faults.fail_allocation = self->faults.allocations + nth;
        if (terrain_settings_save(self->settings, path, &self->error))
            break;
        assert_error(&self->error, TERRAIN_ERROR_MEMORY, "memory");
    }
    assert_file(path, "debug.freeze = off");
}

static bool keep_saving(const char *path)
{
    terrain_settings *settings = terrain_settings_create(NULL, NULL);
    kills_may_begin();
    for (bool frozen = false;; frozen = !frozen)
        if (!terrain_settings_set(settings, "debug.freeze", frozen ? "on" : "off", NULL) ||
            !terrain_settings_save(settings, path, NULL))
            return false;
}

static void a_kill_leaves_the_old_file_or_the_new(void **state)
{
    fixture *self = *state;
    static const char old[] = "; Mine.\ndebug.freeze = on\n",
                      new[] = "; Mine.\ndebug.freeze = off\n";
    const char *path = scratch_write_text(&self->scratch, "a.ini", old);
    test_random random = {8};
    /* Until many kills have come in the middle of a save, which their drafts show. */
    for (int round = 0; scratch_count(&self->scratch) <= KILLS_WANTED; round++) {
        assert_true(round < 20000);
        kill_during_work(path, &random, 0.005);
        char *text = (char *)scratch_read(path, NULL);
        assert_true(strcmp(text, old) == 0 || strcmp(text, new) == 0);
        free(text);
    }
    save_and_read_back(self, path);
}

static void a_save_removes_its_abandoned_drafts_and_nothing_else(void **state)
{
    fixture *self = *state;
    static const char *const kept[] = {"a.ini.part",       "a.ini.7.part",   "a.ini.7-.part",
                                       "a.ini.7-0.partly", "b.ini.7-0.part", "a.ini2.7-0.part",
                                       "a.ini.7-0"};
    for (size_t i = 0; i < TRN_COUNT(kept); i++)
        scratch_age(scratch_write_text(&self->scratch, kept[i], "x"), 4000);
    const char *recent = scratch_write_text(&self->scratch, "a.ini.8-0.part", "x");
    const char *abandoned = scratch_write_text(&self->scratch, "a.ini.7-0.part", "x");
    scratch_age(recent, 3000);
    scratch_age(abandoned, 4000);
    save_and_read_back(self, scratch_path(&self->scratch, "a.ini"));
    assert_true(scratch_exists(recent) && !scratch_exists(abandoned));
    assert_int_equal(scratch_count(&self->scratch), TRN_COUNT(kept) + 2);
}

int main(int argc, char **argv)
{
    kills_serve(argc, argv, keep_saving);
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(only_what_differs_changes),
        FIXTURE_TEST(any_file_ends_up_saying_what_the_settings_say),
        FIXTURE_TEST(a_new_file_keeps_relative_paths_true),
        FIXTURE_TEST(paths_are_saved_as_every_system_reads_them),
        FIXTURE_TEST(a_failed_save_leaves_the_file_whole),
        FIXTURE_TEST(a_kill_leaves_the_old_file_or_the_new),
        FIXTURE_TEST(a_save_removes_its_abandoned_drafts_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
