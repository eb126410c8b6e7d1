#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "source_writers.h"

static bool note_progress(void *user, double fraction)
{
    *(double *)user = fraction;
    return true;
}

static bool was_baked(import_fixture *f)
{
    double reached = -1;
    f->desc.progress = note_progress;
    f->desc.progress_user = &reached;
    open_map(f, path_of(f, "map.tif"));
    f->desc.progress = NULL;
    f->desc.progress_user = NULL;
    return reached > 0;
}

/* The files that match; `last` may be NULL. */
static size_t find(import_fixture *f, const char *wildcard, char last[SCRATCH_PATH_BYTES])
{
    glob_t found = {0};
    glob(path_of(f, wildcard), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    if (last && count > 0)
        (void)snprintf(last, SCRATCH_PATH_BYTES, "%s", found.gl_pathv[count - 1]);
    globfree(&found);
    return count;
}

/* With imagery, even a small map is kept. */
static void prepare(import_fixture *f)
{
    static char folder[SCRATCH_PATH_BYTES];
    (void)snprintf(folder, sizeof folder, "%s", path_of(f, "new/cache"));
    f->desc.cache_folder = folder;
    TIFF_FILE(f, "map.tif", .bits = 32);
    set(f, "imagery", TIFF_FILE(f, "picture.tif", .gain = 0.001));
    assert_true(was_baked(f));
    assert_false(was_baked(f));
}

static void a_bake_is_reused_until_something_changes(void **state)
{
    import_fixture *f = *state;
    prepare(f);
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_warned(f, "no georeferencing");
    assert_int_equal(faults_logged(&f->faults, "taken as metres"), 0);
    assert_non_null(strstr(f->report.assumptions, "taken as metres"));
    assert_true(terrain_settings_set(f->settings, "surface.height_scale", "2", NULL));
    assert_false(was_baked(f));

    TIFF_FILE(f, "map.tif", .bias = 5);
    assert_true(was_baked(f));
    assert_near(f->info.min_height, 5, 0);
    scratch_write_text(&f->scratch, "map.tfw", "9\n0\n0\n-9\n0\n0\n");
    assert_true(was_baked(f));
    assert_near(f->info.spacing_x, 9, 0);
    TIFF_FILE(f, "picture.tif", .gain = 0.002);
    assert_true(was_baked(f));

    static const char *const CHANGES[][2] = {
        {"voids", "fill"},       {"voids", "3"},  {"precision", "0.1"}, {"cell_size", "2"},
        {"height_unit", "feet"}, {"nodata", "7"}, {"band", "1"},        {"height_range", "0,1"}};
    for (size_t i = 0; i < COUNT(CHANGES); i++) {
        set(f, CHANGES[i][0], CHANGES[i][1]);
        assert_true(was_baked(f));
    }
    assert_false(was_baked(f));
    assert_int_equal(find(f, "new/cache/*", NULL), 2);
}

static void a_damaged_entry_is_baked_again(void **state)
{
    import_fixture *f = *state;
    prepare(f);
    close_map(f);
    char path[SCRATCH_PATH_BYTES];
    assert_int_equal(find(f, "new/cache/*.terrain", path), 1);
    size_t length = 0;
    uint8_t *bytes = scratch_read(path, &length);
    bytes[length / 2] ^= 1;
    assert_int_equal(rename(scratch_write(&f->scratch, "damaged", bytes, length), path), 0);
    free(bytes);
    assert_true(was_baked(f));
    assert_false(was_baked(f));
    scratch_write_text(&f->scratch, path + strlen(f->scratch.folder) + 1, "<html></html>");
    assert_true(was_baked(f));
    assert_false(was_baked(f));
    assert_int_equal(remove(path), 0);
    assert_true(was_baked(f));
}

static void a_source_of_the_same_size_and_time_is_seen_to_be_new(void **state)
{
    import_fixture *f = *state;
    prepare(f);
    TIFF_FILE(f, "new.tif", .bias = 5);
    run_command(f, "touch -r map.tif new.tif && cp -p new.tif map.tif");
    assert_true(was_baked(f));
    assert_near(f->info.min_height, 5, 0);
}

static void the_maps_opened_longest_ago_leave_a_full_cache(void **state)
{
    import_fixture *f = *state;
    prepare(f);
    char path[SCRATCH_PATH_BYTES];
    size_t length = 0;
    find(f, "new/cache/*.terrain", path);
    free(scratch_read(path, &length));
    f->desc.cache_bytes = length * 5 / 2;
    scratch_write_text(&f->scratch, "new/cache/mine.terrain", "Not the cache's own.");
    for (const char *const *name = LIST("b.tif", "c.tif", "d.tif"); *name; name++) {
        open_map(f, TIFF_FILE(f, *name, .bits = 32));
        run_command(f, "touch -d '1 minute ago' new/cache/*.txt");
        assert_false(was_baked(f));
        assert_int_equal(find(f, "new/cache/*", NULL), 5);
    }
    f->desc.cache_bytes = 1;
    open_map(f, path_of(f, "b.tif"));
    assert_int_equal(find(f, "new/cache/*", NULL), 3);
}

static void only_large_maps_are_kept(void **state)
{
    import_fixture *f = *state;
    f->desc.cache_folder = f->scratch.folder;
    open_map(f, TIFF_FILE(f, "map.tif", .bits = 32));
    assert_int_equal(scratch_count(&f->scratch), 1);
    TIFF_FILE(f, "map.tif", .width = 2048, .height = 1024, .format = SAMPLEFORMAT_INT, .bits = 8);
    assert_true(was_baked(f));
    assert_false(was_baked(f));
}

static void a_cache_that_cannot_be_written_costs_only_time(void **state)
{
    import_fixture *f = *state;
    prepare(f);
    f->desc.cache_folder = scratch_write_text(&f->scratch, "file", "No folder.");
    assert_true(was_baked(f));
    assert_warned(f, "will not be kept");
}

static bool take_cache_away(void *user, double fraction)
{
    import_fixture *f = user;
    if (fraction > 0)
        run_command(f, "rm -rf new");
    return true;
}

static void so_does_a_cache_that_fails_midway(void **state)
{
    import_fixture *f = *state;
    prepare(f);
    f->desc.progress = take_cache_away;
    f->desc.progress_user = f;
    open_map(f, TIFF_FILE(f, "map.tif", .bits = 32));
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_warned(f, "will not be kept");
}

static bool stop_at(void *user, double fraction)
{
    return fraction < *(const double *)user;
}

static void no_temporary_file_is_left(void **state)
{
    import_fixture *f = *state;
    const char *path = TIFF_FILE(f, "map.tif", .width = 300, .height = 300);
    assert_int_equal(setenv("TMPDIR", f->scratch.folder, 1), 0);
    open_map(f, path);
    assert_int_equal(scratch_count(&f->scratch), 1);
    static double stops[] = {0, 0.01};
    f->desc.progress = stop_at;
    for (size_t i = 0; i < COUNT(stops); i++) {
        f->desc.progress_user = &stops[i];
        assert_refused(f, LIST(path), TERRAIN_ERROR_CANCELLED, LIST("cancelled"));
        assert_int_equal(scratch_count(&f->scratch), 1);
    }
    assert_int_equal(setenv("TMPDIR", path_of(f, "absent"), 1), 0);
    f->desc.progress = NULL;
    assert_refused(f, LIST(path), TERRAIN_ERROR_IO, LIST("absent"));
    unsetenv("TMPDIR");
}

static bool die_midway(void *user, double fraction)
{
    (void)user;
    return fraction == 0 || raise(SIGKILL) != 0;
}

static void what_a_kill_leaves_goes_with_a_later_import(void **state)
{
    import_fixture *f = *state;
    const char *path = TIFF_FILE(f, "map.tif", .width = 300, .height = 300);
    assert_int_equal(setenv("TMPDIR", f->scratch.folder, 1), 0);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        const terrain_import_desc desc = {
            .size = sizeof desc, .paths = &path, .path_count = 1, .progress = die_midway};
        _exit(!terrain_import_open(&desc, NULL));
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    glob_t left;
    assert_int_equal(glob(path_of(f, "terrain-import.*"), 0, NULL, &left), 0);
    assert_int_equal(left.gl_pathc, 2);
    /* For all that another process knows, they are still in use. */
    open_map(f, path);
    assert_int_equal(scratch_count(&f->scratch), 3);
    for (size_t i = 0; i < left.gl_pathc; i++)
        scratch_age(left.gl_pathv[i], 4000);
    globfree(&left);
    open_map(f, path);
    assert_int_equal(scratch_count(&f->scratch), 1);
    unsetenv("TMPDIR");
}

static void a_baked_file_opens_as_it_is_and_never_replaces_a_source(void **state)
{
    import_fixture *f = *state;
    const char *const *paths = LIST(TIFF_FILE(f, "map.tif", .bits = 32));
    open_paths(f, paths);
    assert_false(terrain_import_bake(&f->desc, path_of(f, "./map.tif"), &f->error));
    assert_non_null(strstr(f->error.message, "Will not replace"));
    /* As when the name after -o is forgotten, and the first tile takes its place. */
    assert_false(terrain_import_bake(&f->desc, TIFF_FILE(f, "other.tif", .bits = 32), &f->error));
    assert_non_null(strstr(f->error.message, "Will not replace"));
    const char *baked = path_of(f, "map.baked");
    assert_ok(terrain_import_bake(&f->desc, baked, &f->error), f->error);
    open_map(f, baked);
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    assert_refused(f, LIST(paths[0], baked), TERRAIN_ERROR_FORMAT, LIST("on its own"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_bake_is_reused_until_something_changes),
        IMPORT_TEST(a_damaged_entry_is_baked_again),
        IMPORT_TEST(a_source_of_the_same_size_and_time_is_seen_to_be_new),
        IMPORT_TEST(the_maps_opened_longest_ago_leave_a_full_cache),
        IMPORT_TEST(so_does_a_cache_that_fails_midway),
        IMPORT_TEST(only_large_maps_are_kept),
        IMPORT_TEST(a_cache_that_cannot_be_written_costs_only_time),
        IMPORT_TEST(a_baked_file_opens_as_it_is_and_never_replaces_a_source),
        IMPORT_TEST(what_a_kill_leaves_goes_with_a_later_import),
        IMPORT_TEST(no_temporary_file_is_left)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
