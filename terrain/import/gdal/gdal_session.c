#include "import/gdal/gdal_session.h"

#include <stdio.h>

#include <cpl_http.h>

/* Formats whose files hold their own samples, and VRT, which gdal_vetting.c looks into. Others can
 * name further files or servers in ways that nothing here checks. */
static const char *const DRIVERS[] = {
    "GTiff",       "VRT",     "AAIGrid", "GRASSASCIIGrid", "XYZ",      "EHdr", "ENVI",
    "DTED",        "SRTMHGT", "USGSDEM", "Terragen",       "Leveller", "HF2",  "BT",
    "HFA",         "AIG",     "GSAG",    "GSBG",           "GS7BG",    "SAGA", "RST",
    "netCDF",      "PNG",     "JPEG",    "WEBP",           "BMP",      "TGA",  "PNM",
    "JP2OpenJPEG", NULL};

static const char *const OPTIONS[][2] = {
    /* Behind gdal_vetting.c: no URL may be opened as a file, and a VRT runs no code. */
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"},
    {"GDAL_VRT_ENABLE_PYTHON", "NO"},
    /* GDAL's own threads would have none of these options. */
    {"GDAL_NUM_THREADS", "1"},
    /* Each of our threads opens a VRT for itself, and must get sources of its own too. */
    {"VRT_SHARED_SOURCE", "0"},
    /* Leave nothing beside an archive, and remember nothing of one that may be replaced. */
    {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"},
    {"CPL_VSIL_GZIP_SAVE_INFO", "NO"},
    {"GDAL_PAM_ENABLED", "YES"},
    /* Sidecars are then found under just the names that are vetted, and huge folders cost nothing.
     */
    {"GDAL_DISABLE_READDIR_ON_OPEN", "TRUE"},
    {"GTIFF_REPORT_COMPD_CS", "YES"},
    /* GDAL passes over a world file that it cannot read, so gdal_sidecars.c takes those. */
    {"GDAL_GEOREF_SOURCES", "PAM,INTERNAL"},
    {"GDAL_ERROR_ON_LIBJPEG_WARNING", "TRUE"},
    {"DTED_VERIFY_CHECKSUM", "YES"}};

static void CPL_STDCALL note_error(CPLErr level, CPLErrorNum number, const char *message)
{
    trn_gdal_session *session = CPLGetErrorHandlerUserData();
    if (level < CE_Failure || session->failed)
        return;
    session->failed = true;
    session->out_of_memory = number == CPLE_OutOfMemory;
    (void)snprintf(session->complaint, sizeof session->complaint, "%s", message);
}

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_user, CPLHTTPFetchWriteFunc write,
                                   void *write_user, void *user)
{
    (void)url, (void)options, (void)progress, (void)progress_user;
    (void)write, (void)write_user, (void)user;
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("The importer does not use the network.");
    return result;
}

static void start_gdal(void)
{
    static atomic_bool lock;
    static bool started;
    trn_spin_lock(&lock);
    if (!started)
        GDALAllRegister();
    started = true;
    trn_spin_unlock(&lock);
    /* Or PROJ might fetch the datum grids that a file's system calls for. */
    if (OSRGetPROJEnableNetwork())
        OSRSetPROJEnableNetwork(FALSE);
}

void trn_gdal_begin(trn_gdal_session *session)
{
    *session = (trn_gdal_session){.host_options = CPLGetThreadLocalConfigOptions()};
    CPLPushErrorHandlerEx(note_error, session);
    start_gdal();
    session->failed = false; /* A plugin that does not load is no fault of the file. */
    CPLHTTPPushFetchCallback(refuse_fetch, NULL);
    for (size_t i = 0; i < IMPORT_COUNT(OPTIONS); i++)
        CPLSetThreadLocalConfigOption(OPTIONS[i][0], OPTIONS[i][1]);
}

void trn_gdal_end(trn_gdal_session *session)
{
    CPLSetThreadLocalConfigOptions((const char *const *)session->host_options);
    CSLDestroy(session->host_options);
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
}

bool trn_gdal_check(const trn_gdal_session *session, bool succeeded, const char *path,
                    terrain_error *error)
{
    return (succeeded && !session->failed) ||
           IMPORT_FAIL(error, session->out_of_memory ? TERRAIN_ERROR_MEMORY : TERRAIN_ERROR_FORMAT,
                       "%s cannot be read, and may be cut short or damaged. GDAL says: %s", path,
                       session->failed ? session->complaint : "nothing more.");
}

bool trn_gdal_is_allowed(GDALDriverH driver)
{
    return CSLFindString((char **)DRIVERS, GDALGetDriverShortName(driver)) >= 0;
}

trn_gdal_file_name trn_gdal_name(const char *path, bool marked_text)
{
    trn_gdal_file_name name;
    const bool service = path[strcspn(path, ":/\\")] == ':' && CPLIsFilenameRelative(path);
    (void)snprintf(name.text, sizeof name.text, "%s%s%s", marked_text ? "/vsisubfile/3," : "",
                   service ? "./" : "", path);
    return name;
}

GDALDatasetH trn_gdal_open(const char *path, bool marked_text)
{
    return GDALOpenEx(trn_gdal_name(path, marked_text).text,
                      GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR | GDAL_OF_INTERNAL, DRIVERS, NULL,
                      NULL);
}
