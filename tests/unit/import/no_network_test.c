/* No file makes the importer use the network. Every address here is that of the test's own listener
 * on the loopback interface, which counts its visitors. */
#include <arpa/inet.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

#include "source_writers.h"

static int listener;
static char address[64];
static atomic_int visitors;

static void *answer(void *unused)
{
    static const char REPLY[] = "HTTP/1.0 404 Not Found\r\n\r\n";
    for (int visitor; (visitor = accept(listener, NULL, NULL)) >= 0; close(visitor)) {
        char request[2048];
        visitors++;
        if (recv(visitor, request, sizeof request, 0) > 0)
            send(visitor, REPLY, sizeof REPLY - 1, MSG_NOSIGNAL);
    }
    return unused;
}

/* Puts the listener's address for each '@'. */
static const char *write_with_address(import_fixture *f, const char *name, const char *text)
{
    char whole[2048] = "";
    for (; *text; text++)
        (void)snprintf(whole + strlen(whole), sizeof whole - strlen(whole), "%s",
                       *text == '@' ? address : (const char[]){*text, '\0'});
    return scratch_write_text(&f->scratch, name, whole);
}

#define VRT(contents) "<VRTDataset rasterXSize='37' rasterYSize='23'>" contents "</VRTDataset>"
#define BAND(source)                                                                               \
    "<VRTRasterBand dataType='Float32' band='1'><SimpleSource>" source                             \
    "</SimpleSource></VRTRasterBand>"
#define VRT_OF(name) VRT(BAND("<SourceFilename relativeToVRT='1'>" name "</SourceFilename>"))
#define SERVICE                                                                                    \
    "<GDAL_WMS><Service name='TMS'><ServerUrl>@/${z}/${x}/${y}.png</ServerUrl></Service>"          \
    "<DataWindow><UpperLeftX>0</UpperLeftX><UpperLeftY>9</UpperLeftY><LowerRightX>9</"             \
    "LowerRightX><LowerRightY>0</LowerRightY>"                                                     \
    "<TileLevel>0</TileLevel><TileCountX>1</TileCountX><TileCountY>1</TileCountY></DataWindow></"  \
    "GDAL_WMS>"

static void the_listener_hears_gdal_s_own_programs(void **state)
{
    write_with_address(*state, "a.vrt", VRT_OF("/vsicurl/@/a.tif"));
    run_command(*state, "gdalinfo -checksum a.vrt 2>&1 || true");
    assert_true(atomic_exchange(&visitors, 0) > 0);
}

static void a_vrt_may_name_only_local_files(void **state)
{
    import_fixture *f = *state;
    static const char *const FILES[] = {
        VRT_OF("/vsicurl/@/a.tif"),
        VRT_OF("@/a.tif"),
        VRT_OF("/vsicurl_streaming/@/a.tif"),
        VRT_OF("/vsicurl?url=@/a.tif"),
        VRT_OF("/vsizip//vsicurl/@/a.zip/a.tif"),
        VRT_OF("/vsizip/vsicurl/@/a.zip/a.tif"),
        VRT_OF("/vsizip/{/vsicurl/@/a.zip}/a.tif"),
        VRT_OF("/vsisubfile/0_99,/vsicurl/@/a.tif"),
        VRT_OF("WMS:@/"),
        VRT_OF("NETCDF:\"@/a.nc\":z"),
        VRT_OF("vrt://@/a.tif"),
        VRT_OF("inner.vrt"),
        VRT_OF("service.tif"),
        VRT("<VRTRasterBand band='1'><SimpleSource sourcefilename='@/a.tif'/></VRTRasterBand>"),
        VRT("<VRTRasterBand band='1' "
            "subClass='VRTRawRasterBand'><SourceFilename>/vsicurl_streaming/@/a</SourceFilename></"
            "VRTRasterBand>"),
        VRT(BAND("<SourceFilename relativeToVRT='1'>plain.vrt</SourceFilename><OpenOptions><OOI "
                 "key='ROOT_PATH'>@</OOI></OpenOptions>")),
        "<VRTDataset rasterXSize='9' rasterYSize='9' subClass='VRTWarpedDataset'><VRTRasterBand "
        "band='1' subClass='VRTWarpedRasterBand'/>"
        "<GDALWarpOptions><SourceDataset>@/a.tif</SourceDataset></GDALWarpOptions></VRTDataset>",
        SERVICE};
    TIFF_FILE(f, "local.tif", UTM);
    write_with_address(f, "plain.vrt", VRT_OF("local.tif"));
    write_with_address(f, "inner.vrt", FILES[0]);
    write_with_address(f, "service.tif", SERVICE);
    for (size_t i = 0; i < COUNT(FILES); i++) {
        assert_refused(f, LIST(write_with_address(f, "a.vrt", FILES[i])), TERRAIN_ERROR_FORMAT,
                       LIST(""));
        run_command(f,
                    "python3 -m zipfile -c a.zip a.vrt inner.vrt service.tif plain.vrt local.tif");
        assert_refused(f, LIST(path_of(f, "a.zip")), TERRAIN_ERROR_FORMAT, LIST(""));
        assert_int_equal(visitors, 0);
    }
    set(f, "imagery", write_with_address(f, "a.vrt", FILES[0]));
    assert_refused(f, LIST(path_of(f, "local.tif")), TERRAIN_ERROR_FORMAT,
                   LIST("never uses the network"));
    assert_int_equal(visitors, 0);
}

/* These may be refused or passed over. */
static void nor_may_a_sidecar_or_a_system_lead_elsewhere(void **state)
{
    import_fixture *f = *state;
    static const char *const FILES[][2] = {
        {"a.tif.msk", VRT_OF("/vsicurl_streaming/@/a.tif")},
        {"a.tif.ovr", SERVICE},
        {"a.aux", VRT_OF("/vsicurl_streaming/@/a.tif")},
        {"a.tif.aux.xml",
         "<PAMDataset><Metadata domain='OVERVIEWS'><MDI "
         "key='OVERVIEW_FILE'>/vsicurl_streaming/@/a.tif</MDI></Metadata></PAMDataset>"},
        {"a.tif.aux.xml", "<PAMDataset><SRS>@/system</SRS></PAMDataset>"},
        {"a.tif.aux.xml", "<PAMDataset><SRS>/vsicurl_streaming/@/system</SRS></PAMDataset>"},
        {"a.prj", "@/system"},
        {"a.vrt", VRT("<SRS>@/system</SRS>" BAND(
                      "<SourceFilename relativeToVRT='1'>a.tif</SourceFilename>"))}};
    TIFF_FILE(f, "a.tif", .transform = GRID(0, 0, 30));
    for (size_t i = 0; i < COUNT(FILES); i++) {
        write_with_address(f, "a.vrt", VRT_OF("a.tif"));
        const char *sidecar = write_with_address(f, FILES[i][0], FILES[i][1]);
        for (const char *const *name = LIST("a.tif", "a.vrt"); *name; name++)
            if (try_paths(f, LIST(path_of(f, *name))))
                assert_map(f, WIDTH, HEIGHT, pattern, 0);
        assert_int_equal(visitors, 0);
        assert_int_equal(remove(sidecar), 0);
    }
}

/* NAD27 comes to NAD83 by a grid, which PROJ would fetch from the listener. */
static void nor_is_a_datum_grid_fetched(void **state)
{
    import_fixture *f = *state;
    open_paths(
        f, LIST(TIFF_FILE(f, "a.tif", .transform = GRID(5e5, 4e6, 30), .keys = PROJECTED(26712)),
                TIFF_FILE(f, "b.tif", .transform = GRID(5e5 + 2000, 4e6, 30),
                          .keys = PROJECTED(26912))));
    assert_true(f->info.width > 2 * WIDTH);
    assert_int_equal(visitors, 0);
}

int main(void)
{
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof place;
    pthread_t thread;
    listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (struct sockaddr *)&place, size) != 0 || listen(listener, 8) != 0 ||
        getsockname(listener, (struct sockaddr *)&place, &size) != 0 ||
        pthread_create(&thread, NULL, answer, NULL) != 0) {
        perror("The listener");
        return 1;
    }
    (void)snprintf(address, sizeof address, "http://127.0.0.1:%d", ntohs(place.sin_port));
    setenv("no_proxy", "127.0.0.1", 1);
    setenv("PROJ_NETWORK_ENDPOINT", address, 1);
    setenv("PROJ_NETWORK", "ON", 1);

    const struct CMUnitTest tests[] = {IMPORT_TEST(the_listener_hears_gdal_s_own_programs),
                                       IMPORT_TEST(a_vrt_may_name_only_local_files),
                                       IMPORT_TEST(nor_may_a_sidecar_or_a_system_lead_elsewhere),
                                       IMPORT_TEST(nor_is_a_datum_grid_fetched)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    shutdown(listener, SHUT_RDWR);
    pthread_join(thread, NULL);
    return failures;
}
