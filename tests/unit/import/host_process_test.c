/* Process-wide choices of the host change nothing. */
#include <locale.h>

#include <cpl_conv.h>
#include <gdal.h>

#include "source_writers.h"

static void CPL_STDCALL count_error(CPLErr level, CPLErrorNum number, const char *message)
{
    (void)level, (void)number, (void)message;
    ++*(int *)CPLGetErrorHandlerUserData();
}

static void the_host_may_use_gdal_itself(void **state)
{
    import_fixture *f = *state;
    int errors = 0;
    GDALAllRegister();
    CPLPushErrorHandlerEx(count_error, &errors);
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "NO");
    scratch_write_text(
        &f->scratch, "a.tif.aux.xml",
        "<PAMDataset><PAMRasterBand band=\"1\"><Scale>2</Scale></PAMRasterBand></PAMDataset>");
    open_map(f, TIFF_FILE(f, "a.tif", UTM));
    assert_place(f, 0, 0, 5e5 + 15, 4e6 - 15);
    assert_near(f->info.max_height, 252, 0);
    assert_refused(f, LIST(scratch_write_text(&f->scratch, "b.vrt", "<VRTDataset")),
                   TERRAIN_ERROR_FORMAT, LIST("b.vrt"));

    assert_int_equal(errors, 0);
    CPLError(CE_Failure, CPLE_AppDefined, "The host's own.");
    assert_int_equal(errors, 1);
    assert_string_equal(CPLGetConfigOption("GDAL_PAM_ENABLED", ""), "NO");
    assert_null(CPLGetConfigOption("CPL_VSIL_CURL_ALLOWED_FILENAME", NULL));
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", NULL);
    CPLPopErrorHandler();
}

static void the_host_may_have_a_decimal_comma(void **state)
{
    import_fixture *f = *state;
    TIFF_FILE(f, "in.tif", .value = holed_pattern, .hole = -0.5, .nodata = "-0.5");
    run_command(
        f, "gdal_translate -q -a_scale 0.25 -a_srs '+proj=tmerc +lon_0=9.5 +k=0.5' in.tif a.tif");
    scratch_write_text(&f->scratch, "a.tfw", "2.5\n0\n0\n-2.5\n0\n0\n");
    const char *other =
        TIFF_FILE(f, "b.tif", .transform = GRID(10, 60, 0.001), .keys = PROJECTED(32612));
    /* Only for a moment: glibc leaks when a library calls newlocale while LOCPATH is set. */
    setenv("LOCPATH", LOCALES, 1);
    const bool found = setlocale(LC_ALL, "de_DE") != NULL;
    unsetenv("LOCPATH");
    if (!found && !setlocale(LC_ALL, "de_DE.UTF-8"))
        skip();

    open_map(f, path_of(f, "a.tif"));
    assert_int_equal(f->info.voids, 16 * 16);
    assert_near(f->info.max_height, 31.5, 0);
    assert_near(f->info.spacing_x, 5, 1e-6);
    assert_ok(terrain_export_geotiff(f->world, path_of(f, "out.tif"), NULL, NULL, &f->error),
              f->error);
    open_map(f, path_of(f, "out.tif"));
    assert_near(f->info.spacing_x, 5, 1e-6);
    assert_refused(f, LIST(other), TERRAIN_ERROR_FORMAT, LIST("import.cell_size=55.8"));
    follow_advice(f, "cell_size");
    open_map(f, other);
    assert_near(f->info.spacing_z, 111.41, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {IMPORT_TEST(the_host_may_use_gdal_itself),
                                       IMPORT_TEST(the_host_may_have_a_decimal_comma)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
