/* What terrain_output refuses to replace, and how it replaces the rest. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <terrain/bake.h>
#include <terrain/file.h>

#include "base/error.h"
#include "support/scratch.h"
#include "support/test.h"

#define BYTES(text) text, sizeof(text) - 1

enum {
    NEVER_WRITTEN = -1
};

static terrain_error error;

static terrain_output *open_output(const char *path, terrain_file_kind kind, const char *input)
{
    const terrain_output_desc desc = {.size = sizeof desc,
                                      .path = path,
                                      .kind = kind,
                                      .inputs = &input,
                                      .input_count = input != NULL};
    return terrain_output_open(&desc, &error);
}

static bool write_new(const char *path, terrain_file_kind kind, const char *input)
{
    terrain_output *output = open_output(path, kind, input);
    const bool written = output && terrain_output_write(output, "n", 1, &error) &&
                         terrain_output_write(output, "ew", 2, &error) &&
                         terrain_output_commit(output, &error);
    terrain_output_close(output);
    return written;
}

static void assert_holds(const char *path, const char *bytes, size_t count)
{
    size_t length = 0;
    uint8_t *found = scratch_read(path, &length);
    assert_int_equal(length, count);
    assert_memory_equal(found, bytes, count);
    free(found);
}

static void assert_refused(bool written, const char *text)
{
    assert_false(written);
    assert_int_equal(error.code, TERRAIN_ERROR_IO);
    if (!strstr(error.message, text))
        fail_msg("Expected \"%s\" in: %s", text, error.message);
}

static void an_input_is_kept_under_any_name(void **state)
{
    const char *input = scratch_write(*state, "a.tif", (const uint8_t *)BYTES("II*\0old"));
    const char *hard = scratch_path(*state, "hard.tif");
    scratch_link(input, hard);
#ifdef _WIN32
    const char *names[] = {input, hard, scratch_path(*state, ".\\A.TIF"),
                           scratch_path(*state, "absent\\..//a.tif.")};
#else
    const char *soft = scratch_path(*state, "soft.tif");
    assert_true(symlink("a.tif", soft) == 0 && symlink(".", scratch_path(*state, "here")) == 0);
    const char *names[] = {input, hard, soft, scratch_path(*state, "here/./here//a.tif")};
#endif
    const int files = scratch_count(*state);
    for (size_t i = 0; i < TRN_COUNT(names); i++)
        for (size_t j = 0; j < TRN_COUNT(names); j++)
            assert_refused(write_new(names[i], TERRAIN_FILE_TIFF, names[j]),
                           "the map is read from");
    assert_holds(input, BYTES("II*\0old"));
    assert_int_equal(scratch_count(*state), files);
}

static void a_mosaics_folder_takes_no_tiff(void **state)
{
    test_scratch *scratch = *state;
    const char *folder = scratch_path(scratch, "tiles");
    assert_true(terrain_folder_create(scratch_path(scratch, "tiles/below/further"), &error));
    assert_refused(write_new(scratch_path(scratch, "tiles/new.tif"), TERRAIN_FILE_TIFF, folder),
                   "one of its tiles");
    assert_ok(write_new(scratch_path(scratch, "tiles/new.terrain"), TERRAIN_FILE_MAP, folder),
              error);
    assert_ok(write_new(scratch_path(scratch, "beside.tif"), TERRAIN_FILE_TIFF, folder), error);
}

static void only_a_file_of_the_same_kind_is_replaced(void **state)
{
    static const struct {
        const char *name, *bytes;
        size_t count;
        int kind;
    } files[] = {{"misnamed.png", BYTES("\x89TERRAIN\1\0\0\0"), TERRAIN_FILE_MAP},
                 {"damaged.terrain", BYTES("\0\0\0\0"), TERRAIN_FILE_MAP},
                 {"slot1.sav", BYTES("TRNEDITS\1\0\0\0"), TERRAIN_FILE_EDITS},
                 {"a.txt", BYTES("\xEF\xBB\xBF; Mine\r\n\r\n[Look]\r\n"), TERRAIN_FILE_SETTINGS},
                 {"b.txt", BYTES("surface.height_scale = 2\n"), TERRAIN_FILE_SETTINGS},
                 {"wide", BYTES("\xFF\xFE[\0l\0o\0o\0k\0]\0"), TERRAIN_FILE_SETTINGS},
                 {"comments.ini", BYTES("; Nothing yet\n"), TERRAIN_FILE_SETTINGS},
                 {"little", BYTES("II*\0\10\0\0\0"), TERRAIN_FILE_TIFF},
                 {"big.terrain", BYTES("MM\0+\0\10\0\0"), TERRAIN_FILE_TIFF},
                 {"picture", BYTES("\x89PNG\r\n\x1A\n"), TERRAIN_FILE_PNG},
                 {"mesh", BYTES("ply\nformat ascii 1.0\n"), TERRAIN_FILE_PLY},
                 {"object", BYTES(" {\"a\": 1}"), TERRAIN_FILE_JSON},
                 {"array", BYTES("[\n{}]"), TERRAIN_FILE_JSON},
                 {"photo", BYTES("\xFF\xD8\xFF\xE0"), NEVER_WRITTEN},
                 {"N44W072.HGT", BYTES("\1\x20\1\x21"), NEVER_WRITTEN},
                 {"heights.r16", BYTES("ABABABAB"), NEVER_WRITTEN},
                 {"points.xyz", BYTES("0 0 5\n"), NEVER_WRITTEN},
                 {"grid", BYTES("ncols 2\nnrows 2\n"), NEVER_WRITTEN},
                 {"tiles", BYTES("PK\3\4"), NEVER_WRITTEN},
                 {"mosaic", BYTES("<VRTDataset>"), NEVER_WRITTEN}};
    for (size_t i = 0; i < TRN_COUNT(files); i++)
        for (int kind = TERRAIN_FILE_TEXT; kind <= TERRAIN_FILE_JSON; kind++) {
            const char *path = scratch_write(*state, files[i].name, (const uint8_t *)files[i].bytes,
                                             files[i].count);
            if (write_new(path, (terrain_file_kind)kind, NULL) != (kind == files[i].kind))
                fail_msg("Writing kind %d over %s went the wrong way.", kind, files[i].name);
            if (kind == files[i].kind)
                assert_holds(path, BYTES("new"));
            else
                assert_holds(path, files[i].bytes, files[i].count);
        }
    assert_int_equal(scratch_count(*state), TRN_COUNT(files));
    const char *notes = scratch_write_text(*state, "notes.txt", "Buy milk.\n");
    assert_refused(write_new(notes, TERRAIN_FILE_MAP, NULL),
                   "which is a text file, with a .terrain");
    assert_ok(write_new(notes, TERRAIN_FILE_TEXT, NULL), error);
    assert_ok(write_new(scratch_write_text(*state, "empty.tif", ""), TERRAIN_FILE_MAP, NULL),
              error);
}

/* Windows has no such modes. */
static void assert_private(const char *path)
{
#ifdef _WIN32
    (void)path;
#else
    struct stat status;
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0600);
#endif
}

static void another_library_can_write_the_draft(void **state)
{
    const char *path = scratch_write_text(*state, "out.tif", "old");
    assert_int_equal(chmod(path, 0600), 0);
    for (int commit = 0; commit < 2; commit++) {
        terrain_output *output = open_output(path, TERRAIN_FILE_TIFF, NULL);
        const char *draft = terrain_output_draft(output, &error);
        assert_private(draft);
        /* Some libraries remove a file before they create it. */
        assert_int_equal(remove(draft), 0);
        FILE *file = fopen(draft, "wb");
        assert_true(file && fputs("new", file) >= 0 && fclose(file) == 0);
        assert_holds(path, BYTES("old"));
        assert_true(!commit || terrain_output_commit(output, &error));
        terrain_output_close(output);
        assert_holds(path, commit ? "new" : "old", 3);
        assert_private(path);
        assert_int_equal(scratch_count(*state), 1);
    }
}

static void a_bake_keeps_its_inputs_and_other_kinds(void **state)
{
    const float height = 1;
    const terrain_source source = {
        .size = sizeof source, .width = 1, .height = 1, .heights = &height};
    const char *input = scratch_write(*state, "heights", (const uint8_t *)BYTES("\0\1"));
    terrain_bake_desc desc = {
        .size = sizeof desc, .source = &source, .path = input, .inputs = &input, .input_count = 1};
    assert_refused(terrain_bake(&desc, &error), "the map is read from it");
    desc.path = scratch_write(*state, "a.tif", (const uint8_t *)BYTES("II*\0"));
    assert_refused(terrain_bake(&desc, &error), "which is a TIFF file");
    assert_holds(desc.path, BYTES("II*\0"));
}

static void a_failed_write_cannot_be_committed(void **state)
{
    const char *path = scratch_write_text(*state, "out.png", "old");
    terrain_output *output = open_output(path, TERRAIN_FILE_PNG, NULL);
    assert_non_null(terrain_output_draft(output, &error));
    assert_false(terrain_output_write(output, "new", 3, &error));
    assert_false(terrain_output_commit(output, &error));
    terrain_output_close(output);
    assert_holds(path, BYTES("old"));
    assert_null(open_output(NULL, TERRAIN_FILE_PNG, NULL));
    assert_null(open_output(path, TERRAIN_FILE_32_BITS, NULL));
    assert_int_equal(error.code, TERRAIN_ERROR_ARGUMENT);
}

#ifdef _WIN32
static void a_device_is_written_to_and_never_replaced(void **state)
{
    (void)state;
    assert_ok(write_new("NUL", TERRAIN_FILE_PNG, NULL), error);
    terrain_file_status status;
    assert_true(terrain_file_get_status("NUL", &status, &error) && status.stream);
}

static void a_write_protected_file_is_kept(void **state)
{
    const char *path = scratch_write_text(*state, "out.png", "old");
    assert_int_equal(_chmod(path, _S_IREAD), 0);
    assert_refused(write_new(path, TERRAIN_FILE_PNG, NULL), "out.png");
    assert_holds(path, BYTES("old"));
}
#else
static void links_are_written_through_and_modes_kept(void **state)
{
    assert_true(terrain_folder_create(scratch_path(*state, "real"), &error));
    const char *target = scratch_path(*state, "real/map.terrain");
    const char *first = scratch_path(*state, "first"),
               *second = scratch_path(*state, "real/second");
    assert_true(symlink("real/second", first) == 0 && symlink("map.terrain", second) == 0);
    assert_ok(write_new(first, TERRAIN_FILE_MAP, NULL), error);
    const mode_t modes[] = {0600, 0664, 0750};
    for (size_t i = 0; i < TRN_COUNT(modes); i++) {
        assert_true(truncate(target, 1) == 0 && chmod(target, modes[i]) == 0);
        assert_ok(write_new(first, TERRAIN_FILE_MAP, NULL), error);
        assert_holds(target, BYTES("new"));
        struct stat status;
        assert_true(lstat(target, &status) == 0 && (status.st_mode & 0777) == modes[i]);
        assert_true(lstat(first, &status) == 0 && S_ISLNK(status.st_mode));
    }
    const char *loop = scratch_path(*state, "loop");
    assert_int_equal(symlink("loop", loop), 0);
    assert_refused(write_new(loop, TERRAIN_FILE_MAP, NULL), "symbolic links");
    assert_refused(write_new(scratch_path(*state, "real"), TERRAIN_FILE_MAP, NULL), "directory");
}

static void a_link_into_a_mosaics_folder_takes_no_tiff(void **state)
{
    const char *folder = scratch_path(*state, "tiles"), *link = scratch_path(*state, "out.tif");
    assert_true(terrain_folder_create(folder, &error));
    assert_int_equal(symlink("tiles/new.tif", link), 0);
    assert_refused(write_new(link, TERRAIN_FILE_TIFF, folder), "one of its tiles");
}

static void a_pipe_is_written_to_and_never_replaced(void **state)
{
    const char *path = scratch_path(*state, "pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    const int reading = open(path, O_RDONLY | O_NONBLOCK);
    assert_ok(write_new(path, TERRAIN_FILE_PNG, NULL), error);
    char bytes[8];
    assert_int_equal(read(reading, bytes, sizeof bytes), 3);
    assert_memory_equal(bytes, "new", 3);
    const float height = 1;
    const terrain_source source = {
        .size = sizeof source, .width = 1, .height = 1, .heights = &height};
    const terrain_bake_desc desc = {.size = sizeof desc, .source = &source, .path = path};
    assert_refused(terrain_bake(&desc, &error), "pipe or a device");
    close(reading);
    terrain_file_status status;
    assert_true(terrain_file_get_status(path, &status, &error) && status.stream);
}
#endif

#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, scratch_setup, scratch_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(an_input_is_kept_under_any_name),
        IN_SCRATCH(a_mosaics_folder_takes_no_tiff),
        IN_SCRATCH(only_a_file_of_the_same_kind_is_replaced),
        IN_SCRATCH(another_library_can_write_the_draft),
        IN_SCRATCH(a_bake_keeps_its_inputs_and_other_kinds),
        IN_SCRATCH(a_failed_write_cannot_be_committed),
#ifdef _WIN32
        IN_SCRATCH(a_device_is_written_to_and_never_replaced),
        IN_SCRATCH(a_write_protected_file_is_kept),
#else
        IN_SCRATCH(links_are_written_through_and_modes_kept),
        IN_SCRATCH(a_link_into_a_mosaics_folder_takes_no_tiff),
        IN_SCRATCH(a_pipe_is_written_to_and_never_replaced),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
