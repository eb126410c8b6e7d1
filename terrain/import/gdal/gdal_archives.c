/* Files in zip, gzip and tar archives, through GDAL's virtual file systems. */
#include "import/formats/zlib_check.h"
#include "import/gdal/gdal_session.h"
#include "import/gis_archives.h"
#include "import/source_text.h"

static bool is_zip(const char *archive)
{
    return trn_is_among(trn_source_extension(archive), ".zip");
}

static bool list_members(trn_importer *importer, const char *archive, trn_path_list *members,
                         terrain_error *error)
{
    char root[TERRAIN_PATH_BYTES];
    char path[TERRAIN_PATH_BYTES];
    const bool lone = !trn_is_named(archive, ".zip|.tar|.tgz");
    /* GDAL would take a name that starts with "vsi" for another of its file systems. */
    if (!trn_format_path(
            root, error, "%s%s%s", lone ? "/vsigzip/" : (is_zip(archive) ? "/vsizip/" : "/vsitar/"),
            CPLIsFilenameRelative(archive) && strchr("v{", *archive) ? "./" : "", archive))
        return false;
    if (lone)
        return trn_path_list_add(&importer->hooks, members, root, error);
    char **names = VSIReadDirRecursive(root);
    bool listed =
        names || IMPORT_REFUSE(error, "The archive %s is empty, cut short or damaged.", archive);
    for (size_t i = 0; listed && names[i]; i++)
        listed = !*trn_source_name(names[i]) ||
                 (trn_format_path(path, error, "%s/%s", root, names[i]) &&
                  trn_path_list_add(&importer->hooks, members, path, error));
    CSLDestroy(names);
    return listed;
}

bool trn_gis_list_archive(trn_importer *importer, const char *archive, trn_path_list *members,
                          terrain_error *error)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    const bool listed = list_members(importer, archive, members, error);
    trn_gdal_end(&session);
    return listed;
}

trn_archive_member *trn_gis_open_member(const char *path, uint64_t *length)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    VSILFILE *file = VSIFOpenL(path, "rb");
    if (file && VSIFSeekL(file, 0, SEEK_END) == 0)
        *length = VSIFTellL(file);
    trn_gdal_end(&session);
    return (trn_archive_member *)file;
}

bool trn_gis_read_member(trn_archive_member *member, uint64_t offset, void *bytes, size_t count)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    VSILFILE *file = (VSILFILE *)member;
    const bool read =
        VSIFSeekL(file, offset, SEEK_SET) == 0 && VSIFReadL(bytes, 1, count, file) == count;
    trn_gdal_end(&session);
    return read && !session.failed;
}

void trn_gis_close_member(trn_archive_member *member)
{
    trn_gdal_session session;
    trn_gdal_begin(&session);
    VSIFCloseL((VSILFILE *)member);
    trn_gdal_end(&session);
}

/* A zip's directory is at its end. Each entry starts "PK\1\2" and has its CRC-32 16 bytes on. */
static bool is_listed(const uint8_t *end_of_zip, size_t length, uint32_t crc)
{
    const uint8_t wanted[4] = {(uint8_t)crc, (uint8_t)(crc >> 8), (uint8_t)(crc >> 16),
                               (uint8_t)(crc >> 24)};
    for (size_t end = length; end >= 20; end--)
        if (memcmp(end_of_zip + end - 4, wanted, 4) == 0 &&
            memcmp(end_of_zip + end - 20, "PK\1\2", 4) == 0)
            return true;
    return false;
}

/* GDAL verifies a member's checksum only if it is compressed, and is read in one go. */
static bool check_zip(trn_importer *importer, const trn_source_file *zip, bool *right,
                      terrain_error *error)
{
    trn_path_list members = {.count = 0};
    bool read = trn_gis_list_archive(importer, zip->path, &members, error);
    const uint64_t most = (1 << 20) + 1024 * (uint64_t)members.count;
    const size_t length = (size_t)(zip->length < most ? zip->length : most);
    uint8_t *end = read ? IMPORT_NEW(&importer->hooks, uint8_t, length, error) : NULL;
    read = end && trn_source_read(zip, zip->length - length, end, length, error);
    for (size_t i = 0; read && *right && i < members.count; i++) {
        trn_source_file member;
        uint32_t crc = 0;
        read = trn_source_open(&member, &importer->hooks, members.paths[i], error) &&
               trn_check_bytes(importer, &member, 0, member.length, NULL, &crc, error);
        *right = is_listed(end, length, crc);
        trn_source_close(&member);
    }
    trn_import_free(&importer->hooks, end);
    trn_path_list_free(&importer->hooks, &members);
    return read;
}

bool trn_gis_check_archive(trn_importer *importer, const char *archive, terrain_error *error)
{
    if (trn_is_among(trn_source_extension(archive), ".tar"))
        return true; /* It has no checksum of its contents. */
    trn_source_file file;
    trn_zlib_check gzip = {.status = Z_OK};
    bool right = true;
    const bool read =
        trn_source_open(&file, &importer->hooks, archive, error) &&
        (is_zip(archive) ? check_zip(importer, &file, &right, error)
                         : trn_check_bytes(importer, &file, 0, file.length, &gzip, NULL, error));
    right = (trn_zlib_check_finish(&gzip) || is_zip(archive)) && right;
    trn_source_close(&file);
    return read &&
           (right ||
            IMPORT_REFUSE(error, "%s is cut short or damaged: a checksum is wrong.", archive));
}
