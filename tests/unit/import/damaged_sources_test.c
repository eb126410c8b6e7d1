/* Files that are cut short, lie about their size or are of another kind, and memory that runs out.
 */
#include <unistd.h>

#include <tinyexr.h>
#include <zlib.h>

#include "source_writers.h"

static double shades(int32_t column, int32_t row, int32_t band)
{
    return pattern(column, row) + band;
}

/* Standard error goes to a file meanwhile, which must stay empty. */
static void assert_no_cut_opens(import_fixture *f, const char *path, const char *cut_name)
{
    size_t length = 0;
    uint8_t *bytes = scratch_read(path, &length);
    FILE *printed = tmpfile();
    assert_non_null(printed);
    const int usual = dup(STDERR_FILENO);
    dup2(fileno(printed), STDERR_FILENO);
    size_t kept = 0;
    while (kept < length &&
           !try_paths(f, LIST(scratch_write(&f->scratch, cut_name, bytes, kept))) &&
           f->error.code == TERRAIN_ERROR_FORMAT && strstr(f->error.message, cut_name))
        kept += kept + 400 < length ? 53 : 7;
    dup2(usual, STDERR_FILENO);
    close(usual);
    free(bytes);
    if (kept < length)
        fail_msg("%s, cut to %zu of %zu bytes, gave: %s", path, kept, length, f->error.message);
    assert_int_equal(lseek(fileno(printed), 0, SEEK_END), 0);
    (void)fclose(printed);
}

static void a_file_cut_anywhere_is_refused_in_silence(void **state)
{
    import_fixture *f = *state;
    assert_no_cut_opens(f, TIFF_FILE(f, "a.tif", .transform = GRID(0, 0, 9), .nodata = "-12345.5"),
                        "cut.tif");
    assert_no_cut_opens(f,
                        TIFF_FILE(f, "b.tif", .tile = 16, .compression = COMPRESSION_LZW,
                                  .mask = true, .mode = "w8"),
                        "cut.tif");
    assert_no_cut_opens(f, write_png(f, "c.png", 1, 16, shades), "cut.png");
}

static void a_cloud_optimised_file_cut_short_is_refused(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "a.tif", .value = holed_pattern, .mask = true, .transform = GRID(0, 0, 9));
    run_command(f, "gdal_translate -q -of COG -co COMPRESS=ZSTD a.tif cog.tif && "
                   "head -c -100 cog.tif >cut.tif");
    open_map(f, path_of(f, "cog.tif"));
    assert_map(f, WIDTH, HEIGHT, holed_pattern, 0);
    assert_refused(f, LIST(path_of(f, "cut.tif")), TERRAIN_ERROR_FORMAT, LIST("cut short"));
}

static double hill_code(int32_t column, int32_t row, int32_t band)
{
    (void)band;
    return round(hills(column, row));
}

/* A flipped bit is either noticed, or lies where it changes no height. */
static void assert_no_flip_misleads(import_fixture *f, const char *name, size_t first,
                                    size_t from_end)
{
    size_t length = 0;
    uint8_t *bytes = scratch_read(path_of(f, name), &length);
    print_message("%s\n", name);
    open_map(f, path_of(f, name));
    int refused = 0;
    for (size_t i = 0; i < 40; i++) {
        const size_t at = first + (length - first - from_end) * i / 40;
        bytes[at] ^= (uint8_t)(1 << i % 8);
        if (try_paths(f, LIST(scratch_write(&f->scratch, name, bytes, length))))
            assert_map(f, WIDTH, HEIGHT, hills, 0.5);
        else
            refused += f->error.code == TERRAIN_ERROR_FORMAT;
        bytes[at] ^= (uint8_t)(1 << i % 8);
    }
    free(bytes);
    assert_in_range(refused, 30, 40);
}

static void checksums_are_verified(void **state)
{
    import_fixture *f = *state;
    set(f, "height_unit", "metres");
    write_png(f, "a.png", 1, 16, hill_code);
    assert_no_flip_misleads(f, "a.png", 8, 0);
    for (uint16_t predictor = 1; predictor <= 3; predictor += 2) {
        TIFF_FILE(f, "a.tif", .value = hills, .compression = COMPRESSION_ADOBE_DEFLATE,
                  .predictor = predictor, .strip_rows = HEIGHT);
        assert_no_flip_misleads(f, "a.tif", 8, 200);
    }
    write_exr(f, "a.exr", LIST("A", "Y"), false, TINYEXR_COMPRESSIONTYPE_ZIP);
    assert_no_flip_misleads(f, "a.exr", 400, 0);

    TIFF_FILE(f, "b.tif", .value = hills);
    run_command(
        f, "python3 -m zipfile -c packed.zip b.tif && gzip -k b.tif && python3 -c \""
           "import zipfile; z = zipfile.ZipFile('stored.zip', 'w'); z.write('b.tif'); z.close()\"");
    assert_no_flip_misleads(f, "packed.zip", 40, 80);
    assert_no_flip_misleads(f, "stored.zip", 40, 80);
    assert_no_flip_misleads(f, "b.tif.gz", 20, 0);
}

static void a_png_s_inner_checksum_counts_too(void **state)
{
    import_fixture *f = *state;
    size_t length = 0;
    uint8_t *png = scratch_read(write_png(f, "a.png", 1, 16, hill_code), &length);
    /* The stream's checksum ends before its chunk's, which ends 12 bytes before the file does. */
    png[length - 17] ^= 1;
    const uLong crc = crc32(0, png + 37, (uInt)(length - 16 - 37));
    for (size_t i = 0; i < 4; i++)
        png[length - 13 - i] = (uint8_t)(crc >> 8 * i);
    assert_refused(f, LIST(scratch_write(&f->scratch, "a.png", png, length)), TERRAIN_ERROR_FORMAT,
                   LIST("checksum"));
    free(png);
}

static void a_damaged_block_is_refused(void **state)
{
    import_fixture *f = *state;
    size_t length = 0;
    uint8_t *bytes =
        scratch_read(TIFF_FILE(f, "a.tif", .compression = COMPRESSION_ADOBE_DEFLATE), &length);
    memset(bytes + 10, 0xff, 50);
    assert_refused(f, LIST(scratch_write(&f->scratch, "b.tif", bytes, length)),
                   TERRAIN_ERROR_FORMAT, LIST("b.tif is damaged"));
    free(bytes);
}

/* A header of one block of 16-bit samples, in 64 bytes. */
static const char *write_claim(import_fixture *f, uint32_t side, uint32_t block,
                               uint32_t compression, bool tiled)
{
    const uint32_t fields[][2] = {{256, side},
                                  {257, side},
                                  {258, 16},
                                  {259, compression},
                                  {262, 1},
                                  {tiled ? 322 : 273, tiled ? block : 8},
                                  {tiled ? 323 : 278, block},
                                  {tiled ? 324 : 279, tiled ? 8 : 64},
                                  {tiled ? 325 : 284, tiled ? 64 : 1}};
    uint8_t bytes[72 + 2 + COUNT(fields) * 12 + 4] = {'I', 'I', 42, 0, 72, [72] = COUNT(fields)};
    for (size_t i = 0; i < COUNT(fields); i++) {
        const uint32_t entry[3] = {fields[i][0] | TIFF_LONG << 16, 1, fields[i][1]};
        for (size_t byte = 0; byte < 12; byte++)
            bytes[74 + i * 12 + byte] = (uint8_t)(entry[byte / 4] >> byte % 4 * 8);
    }
    return scratch_write(&f->scratch, "claim.tif", bytes, sizeof bytes);
}

static void assert_claim_refused(import_fixture *f, const char *path, terrain_code code,
                                 const char *words)
{
    assert_refused(f, LIST(path), code, LIST(words));
    assert_true(f->faults.peak_bytes < 1 << 20);
}

static void a_header_that_claims_too_much_is_refused_before_any_work(void **state)
{
    import_fixture *f = *state;
    assert_claim_refused(f, write_claim(f, 5000000, 5000000, COMPRESSION_LZW, false),
                         TERRAIN_ERROR_LIMIT, "4194305");
    assert_claim_refused(f, write_claim(f, 99, 1 << 15, COMPRESSION_LZW, true), TERRAIN_ERROR_LIMIT,
                         "512 MiB");
    assert_claim_refused(f, write_claim(f, 60000, 60000, COMPRESSION_LERC, false),
                         TERRAIN_ERROR_LIMIT, "512 MiB");
    assert_claim_refused(f, write_claim(f, 60000, 60000, COMPRESSION_ZSTD, false),
                         TERRAIN_ERROR_FORMAT, "limit");
    assert_claim_refused(f, write_claim(f, 60000, 60000, COMPRESSION_NONE, false),
                         TERRAIN_ERROR_FORMAT, "limit");
    assert_claim_refused(f, write_claim(f, 4000000, 256, COMPRESSION_ZSTD, true),
                         TERRAIN_ERROR_FORMAT, "limit");
    assert_claim_refused(f, write_claim(f, 64, 16, COMPRESSION_ZSTD, true), TERRAIN_ERROR_FORMAT,
                         "damaged");
    assert_claim_refused(f, write_claim(f, 16, 16, 34712, true), TERRAIN_ERROR_FORMAT,
                         "compression 34712");

    size_t length = 0;
    uint8_t *png = scratch_read(write_png(f, "a.png", 1, 16, shades), &length);
    png[18] = png[22] = 0x20;
    assert_claim_refused(f, scratch_write(&f->scratch, "a.png", png, length), TERRAIN_ERROR_FORMAT,
                         "limit");
    png[18] = png[22] = 0xc0;
    assert_claim_refused(f, scratch_write(&f->scratch, "a.png", png, length), TERRAIN_ERROR_LIMIT,
                         "1024 MiB");
    free(png);
}

static void a_bad_tag_that_does_not_matter_is_passed_over(void **state)
{
    import_fixture *f = *state;
    size_t length = 0;
    uint8_t *bytes = scratch_read(TIFF_FILE(f, "a.tif", .mode = "wl"), &length);
    /* The planar configuration becomes a resolution unit of 0. */
    uint8_t *entry = memmem(bytes, length, "\x1c\1\3\0\1\0\0\0\1", 9);
    assert_non_null(entry);
    entry[0] = 0x28;
    entry[8] = 0;
    open_map(f, scratch_write(&f->scratch, "b.tif", bytes, length));
    assert_map(f, WIDTH, HEIGHT, pattern, 0);
    free(bytes);
}

static void other_kinds_of_file_are_named(void **state)
{
    import_fixture *f = *state;
    static const char *const FILES[][3] = {
        {"N44W072.hgt.zip", "PK\3\4", "damaged"},
        {"map.tif", "\x1f\x8b\x08", "Unpack"},
        {"map.7z", "7z", "Unpack"},
        {"map.tif", "<html>Log in</html>", "another kind"},
        {"map.bil", "0123", ".hdr"},
        {"it's.gif", "GIF89a....", "it'\\''s.gif' converted.tif"},
        {"map.r16", "", "empty"}};
    for (size_t i = 0; i < COUNT(FILES); i++)
        assert_refused(f, LIST(scratch_write_text(&f->scratch, FILES[i][0], FILES[i][1])),
                       TERRAIN_ERROR_FORMAT, LIST(FILES[i][0], FILES[i][2]));
    assert_refused(f, LIST(path_of(f, "absent.tif")), TERRAIN_ERROR_IO, LIST("absent.tif"));
    assert_refused(f, (const char *const[]){NULL}, TERRAIN_ERROR_ARGUMENT, LIST("no paths"));
    assert_null(terrain_import_open(NULL, NULL));
}

static void each_allocation_may_fail(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "a.tif", .transform = GRID(0, 0, 9), .mask = true, .nodata = "1");
    write_png(f, "b.png", 1, 16, shades);
    scratch_write_text(&f->scratch, "b.pgw", "10 0 0 -10 338 -4.5");
    scratch_write_text(&f->scratch, "b.png.aux.xml", "<PAMDataset></PAMDataset>");
    set(f, "height_unit", "metres");
    set(f, "splat_0", write_png(f, "splat.png", 4, 8, shades));
    set(f, "imagery",
        TIFF_FILE(f, "picture.tif", .format = SAMPLEFORMAT_UINT, .bits = 8,
                  .photometric = PHOTOMETRIC_PALETTE));
    const char *const *paths = LIST(f->scratch.folder);
    f->desc.paths = paths;
    f->desc.path_count = 1;
    const int files = scratch_count(&f->scratch);
    uint64_t nth = 1;
    for (;; nth++) {
        faults_init(&f->faults);
        f->faults.fail_allocation = nth;
        const bool baked = terrain_import_bake(&f->desc, path_of(f, "map.terrain"), &f->error);
        assert_true(faults_clean(&f->faults));
        if (baked)
            break;
        if (f->error.code != TERRAIN_ERROR_MEMORY)
            fail_msg("Allocation %d: %s", (int)nth, f->error.message);
        assert_int_equal(scratch_count(&f->scratch), files);
    }
    assert_int_equal(f->faults.injected, 0);
    assert_true(nth > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(a_file_cut_anywhere_is_refused_in_silence),
        IMPORT_TEST(a_cloud_optimised_file_cut_short_is_refused),
        IMPORT_TEST(checksums_are_verified),
        IMPORT_TEST(a_png_s_inner_checksum_counts_too),
        IMPORT_TEST(a_damaged_block_is_refused),
        IMPORT_TEST(a_header_that_claims_too_much_is_refused_before_any_work),
        IMPORT_TEST(a_bad_tag_that_does_not_matter_is_passed_over),
        IMPORT_TEST(other_kinds_of_file_are_named),
        IMPORT_TEST(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
